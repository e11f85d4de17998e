"""Diversity, dissimilarity, ordination and turnover, against scikit-bio and on known histories."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

import temporalmicro as tm
from benchmarks.accuracy.community import verdict
from temporalmicro.dynamics.community import dissimilarity, ordination, turnover
from temporalmicro.dynamics.community.dissimilarity import METRICS, Span


def dissimilarities(study, metric="braycurtis"):
    return dissimilarity.dissimilarities(study, metric, Span(0, study.shape[1], study.shape[1]))[0]


@pytest.fixture(scope="module")
def study():
    return tm.simulate.guilds(120, 4, 30, n_series=2, reads_per_feature=10)[0]


def two_markers(study, deeper=1):
    counts = study.counts.toarray()
    counts[60:] *= deeper
    features = study.features.assign(gene=np.repeat(["16S", "18S"], 60))
    return study.replace(counts=counts, features=features, marker="gene", totals=None)


def test_diversity_is_scikit_bios(study):
    alpha = pytest.importorskip("skbio.diversity.alpha")
    peers = {"shannon": lambda x: alpha.shannon(x, base=np.e), "simpson": alpha.simpson, "richness": alpha.sobs}
    peers |= {"inverse_simpson": alpha.inv_simpson, "evenness": alpha.pielou_e}
    table = tm.diversity(study)
    for name, peer in peers.items():
        assert np.allclose(table[name], [peer(sample) for sample in study.counts.toarray().T])


@pytest.mark.filterwarnings("ignore::RuntimeWarning:skbio")
def test_ordination_is_scikit_bios(study):
    skbio = pytest.importorskip("skbio")
    distances = skbio.diversity.beta_diversity("braycurtis", study.proportions().toarray().T, validate=False)
    peer, ours = skbio.stats.ordination.pcoa(distances), tm.ordinate(study)
    assert np.allclose(ours[["PCo1", "PCo2", "PCo3"]].abs(), peer.samples.iloc[:, :3].abs())
    assert np.allclose(ours.attrs["explained"], peer.proportion_explained[:3])


def test_distances_are_scipys(study):
    shares, ratios = study.proportions().toarray().T, tm.profiles(study, scale="clr")[study.reads > 0].T
    peers = [pdist(shares, "braycurtis"), pdist(np.sqrt(shares)), pdist(ratios), pdist(shares > 0, "jaccard")]
    for metric, peer in zip(METRICS, peers):
        assert np.allclose(dissimilarities(study, metric), squareform(peer), atol=1e-6)


def test_one_markers_depth_does_not_touch_the_other(study):
    even, uneven = two_markers(study), two_markers(study, deeper=np.arange(1, 61))
    assert np.allclose(dissimilarities(even), dissimilarities(uneven))
    assert np.allclose(tm.diversity(even)["shannon"], tm.diversity(uneven)["shannon"])
    assert tm.diversity(even)["marker"].value_counts().tolist() == [60, 60]


def test_an_empty_or_failed_sample_spoils_no_other(study):
    counts = study.counts.toarray()
    counts[:, :2], counts[0, 1] = 0, 3
    broken = study.replace(counts=counts, totals=None)
    table = tm.diversity(broken)
    assert table["rarefied"].isna().tolist() == [True] * 2 + [False] * 58 and np.isnan(table["shannon"].iloc[0])
    assert table["rarefied"].min() > 20 and len(tm.ordinate(broken)) == 59


def test_the_turnover_curve_holds_each_pair_within_a_series_once(study):
    table, distances = tm.turnover(study), dissimilarities(study)
    within = np.concatenate([squareform(distances[at, at], checks=False) for at in study.series_slices.values()])
    assert table["n_pairs"].sum() == len(within)
    assert np.isclose(np.average(table["dissimilarity"], weights=table["n_pairs"]), within.mean())


@pytest.mark.parametrize(
    ("community", "recurs", "drifts"),
    [({"memory": 0.5}, 0, 0), ({"memory": 1}, 0, 1), ({"season": 1}, 1, 0), ({"season": 1, "dated": False}, 1, 0)],
)
def test_turnovers_verdict(community, recurs, drifts):
    found = pd.DataFrame([verdict(seed, **community) for seed in range(5)]).mean()
    assert np.allclose(found, [recurs, drifts], atol=0.25)


def test_one_year_cannot_recur_and_three_samples_tell_nothing():
    days = pd.date_range("2020", periods=50, freq="W")
    waves = np.cos(2 * np.pi * (np.arange(50) / 52 + np.arange(20)[:, None] / 20))
    year = tm.Study.from_arrays((300 * np.exp(waves)).astype(int), days)
    assert np.isnan(tm.turnover(year).attrs["p_recurs"])
    assert tm.turnover(year.take(samples=range(3))).attrs["verdict"] == "undetermined"


def test_bad_arguments_are_named(study):
    for call in (tm.diversity, tm.ordinate, tm.turnover, tm.shifts, tm.odd_samples):
        with pytest.raises(tm.InputError, match="needs a Study"):
            call(study.to_frame())
    with pytest.raises(tm.InputError, match="braycurtis"):
        tm.ordinate(study, "unifrac")
    with pytest.raises(tm.InputError, match="at least 3"):
        tm.ordinate(study.take(samples=[0, 1]))


@pytest.mark.parametrize("metric", METRICS)
def test_landmarks_give_nearly_the_same_map_and_curve(metric, monkeypatch):
    study, span = tm.simulate.guilds(150, 3, 300, reads_per_feature=3)[0], Span(5, 205, 30)
    found = dissimilarity.dissimilarities(study, metric, span)[0]
    assert np.allclose(found, dissimilarities(study, metric)[np.ix_(span.columns, span.columns[:30])], atol=1e-6)
    whole = tm.ordinate(study, metric, 2).filter(like="PCo"), tm.turnover(study, metric)
    for module in (ordination, turnover):
        monkeypatch.setattr(module, "MOST_LANDMARKS", 120)
    axes, curve = tm.ordinate(study, metric, 2), tm.turnover(study, metric)
    assert np.corrcoef(pdist(axes.filter(like="PCo")), pdist(whole[0]))[0, 1] > 0.97 and "120" in axes.attrs["methods"]
    assert curve["n_pairs"].sum() < 0.7 * whole[1]["n_pairs"].sum()
    assert abs(curve["dissimilarity"] / whole[1]["dissimilarity"] - 1)[:60].mean() < 0.02
