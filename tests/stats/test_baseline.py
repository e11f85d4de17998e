import logging

import numpy as np
import pandas as pd
import pytest

import temporalmicro as tm
from benchmarks.accuracy.baseline import SIMULATIONS, error, unrelated
from benchmarks.accuracy.crowded import CASES, crowded
from temporalmicro.stats.abundance import log_abundance, pooled_abundance, pooled_log_abundance
from temporalmicro.stats.baseline import feature_baselines, library_baselines, rival_baselines
from temporalmicro.stats.closure import closure

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def stacked(first: tm.Study, second: tm.Study) -> tm.Study:
    counts = np.vstack([first.counts.toarray(), second.counts.toarray()])
    genes = ["16S"] * first.shape[0] + ["18S"] * second.shape[0]
    features = pd.DataFrame({"gene": genes}, index=[f"f{i:04}" for i in range(len(counts))])
    return tm.Study.from_arrays(counts, features=features, marker="gene")


@pytest.mark.parametrize("case", CASES)
def test_guilds_that_fill_the_table_give_the_baseline_away(case):
    simulated = [crowded(*case, seed=seed) for seed in range(3)]
    assert np.median([error(one.study, one.baseline) for one in simulated]) < 0.3
    assert np.median([np.log(one.study.totals / one.baseline).std() for one in simulated]) > 0.35


@pytest.mark.parametrize(
    "name",
    [
        "3 equal guilds, 30% steady",
        "two groups of subjects",
        "six patterns",
        "opposite trends",
        "taxa that die out one by one",
        "two thirds of the taxa crash",
    ],
)
def test_steady_taxa_are_found(name):
    simulate, most = SIMULATIONS[name]
    assert np.median([error(*simulate(seed)) for seed in range(3)]) < 1.5 * most


@pytest.mark.parametrize("name", ["3 seasonal guilds, 20 samples", "10 seasonal guilds, 40 samples, slow noise"])
def test_a_shared_season_does_not_hide_the_steady_taxa(name):
    simulate, _ = SIMULATIONS[name]
    assert sum(error(*simulate(seed)) > 0.25 for seed in range(12)) <= 2


def test_two_equal_guilds_are_rivals():
    simulated = crowded(2, amplitudes=(1, 1), unevenness=0.3, depth=1e6)
    rivals = rival_baselines(simulated.study)
    still = [simulated.baseline * np.exp(curve) for curve in simulated.curves[:2]]
    assert len(rivals) == 2
    assert all(min(np.log(rival[0] / sizes).std() for rival in rivals) < 0.2 for sizes in still)


def test_row_order_and_rare_features_do_not_matter():
    study, _ = tm.simulate.guilds(600, 5, 40, independent=0.3, reads_per_feature=5)
    shuffled = study.take(np.random.default_rng(0).permutation(600))
    for other in (shuffled, study.filter(min_prevalence=0.2)):
        assert np.array_equal(tm.baseline(other), tm.baseline(study))


def test_proportions_give_the_baseline_of_their_reads():
    study = crowded(2, depth=5000).study
    shares = tm.Study.from_arrays(study.proportions())
    assert np.log(tm.baseline(shares) * study.totals / tm.baseline(study)).std() < 0.05


def test_stray_reads_cannot_raise_a_failed_sample():
    counts = unrelated(0, 200)[0].counts.toarray()
    counts[:, 5] = 0
    counts[counts.sum(axis=1).argsort()[:10], 5] = 250
    assert 25 < tm.baseline(tm.Study.from_arrays(counts)).iloc[5] < 2500


@pytest.mark.parametrize("seed", range(40))
def test_any_small_or_sparse_table_has_a_finite_baseline(seed):
    rng = np.random.default_rng(seed)
    m, n = rng.choice([1, 2, 3, 9, 40]), rng.choice([1, 2, 3, 7, 30])
    counts = rng.poisson(rng.lognormal(rng.uniform(-3, 6), 2, (m, 1)) * rng.lognormal(0, seed % 3, (m, n)))
    counts[0, 0] += 1
    counts[:, 1:] *= rng.random(n - 1) > 0.1
    if seed % 5 == 0:
        counts = counts[:, :1].repeat(n, axis=1)
    study = tm.Study.from_arrays(counts, series=rng.integers(rng.choice([1, 3, n]), size=n))
    sizes = tm.baseline(study if seed % 4 else study.replace(time=None))
    assert np.isfinite(sizes).all() and ((sizes > 0) == (study.totals > 0)).all()
    assert np.isfinite(log_abundance(study).values).all()
    assert np.isfinite(closure(study, np.arange(m)).correlation(*np.triu_indices(m, 1))).all()


def test_each_marker_has_its_own_baseline():
    first, second = unrelated(0, 60)[0], unrelated(1, 40)[0]
    study = stacked(first, second)
    assert np.allclose(tm.baseline(study), np.c_[tm.baseline(first), tm.baseline(second)])
    assert np.allclose(log_abundance(study, np.array([70])).values, log_abundance(second, np.array([10])).values)
    assert closure(study, np.array([0, 70])).correlation(0, 1) == 0
    for scale in ("proportions", "shares", "zscores", "clr"):
        assert np.allclose(tm.profiles(study, scale=scale).iloc[60:], tm.profiles(second, scale=scale))


def test_a_cluster_of_two_markers_adds_abundances_not_reads():
    study = stacked(unrelated(0, 60)[0], unrelated(1, 40)[0])
    rows = np.array([3, 70])
    clusters = tm.Clusters(study, np.isin(np.arange(100), rows) - 1)
    expected = (study.counts[rows].toarray() / feature_baselines(study, rows)).sum(axis=0)
    logs = pooled_log_abundance(clusters)
    assert np.allclose(pooled_abundance(clusters), expected) and np.allclose(logs.reads / logs.depths, expected)
    assert np.allclose(tm.cluster_profiles(clusters), study.proportions()[rows].sum(axis=0))


def test_measured_totals_give_amounts_and_gaps_are_filled_aloud(caplog):
    study = tm.Study.from_arrays([[10, 20, 40, 10], [90, 180, 360, 90]])
    study = study.replace(absolute=pd.Series([1e3, np.nan, 1e5, 1e5], study.sample_ids))
    with caplog.at_level(logging.INFO, "temporalmicro"):
        assert np.allclose(tm.profiles(study, "f0", "amounts"), [100, 1e3, 1e4, 1e4])
    assert "No measured total for 1 sample" in caplog.text
    assert np.allclose(log_abundance(study).reads, study.counts.toarray())
    assert "measured total" in tm.baseline(study).attrs["methods"]


def test_amounts_are_not_normalised():
    study = tm.Study.from_arrays([[5e6, 4e4, 6e6], [2e6, 3e4, 1e6]], absolute=True)
    assert (library_baselines(study) == 1).all()
    assert np.allclose(tm.profiles(study, scale="amounts"), study.to_frame())


def test_the_tree_follows_amounts_only_when_asked():
    rng = np.random.default_rng(0)
    amounts = rng.lognormal(10, 0.05, (10, 30)) * rng.lognormal(0, 1, 30)
    study = tm.Study.from_arrays(amounts, absolute=True)
    assert np.array_equal(tm.cluster(study).cut(0.3).labels, tm.cluster(study.replace(absolute=None)).cut(0.3).labels)
    assert tm.cluster(study, transform="amounts").parameters["transform"] == "amounts"
    with pytest.raises(tm.InputError, match="absolute="):
        tm.cluster(study.replace(absolute=None), transform="amounts")


def test_a_guild_is_not_taken_for_the_baseline_beside_taxa_that_do_not_move_at_all():
    rng = np.random.default_rng(0)
    guild = 2 * np.cos(np.arange(60) / 2) + rng.normal(0, 0.5, (40, 60))
    study = tm.Study.from_arrays(rng.poisson(300 * np.exp(np.vstack([guild, np.zeros((120, 60))]))))
    assert np.log(tm.baseline(study)).std() < 0.1
