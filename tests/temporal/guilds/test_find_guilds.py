"""What `find_guilds` recovers, what it leaves as noise, and what it refuses."""

import json
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.metrics import adjusted_mutual_info_score

import temporalmicro as tm
from benchmarks.accuracy import guild_simulations as simulations
from benchmarks.accuracy.crowded import CASES, crowded
from benchmarks.accuracy.guilds import NULLS, null, with_strangers


def ami(study, truth):
    return adjusted_mutual_info_score(truth, tm.find_guilds(study).labels, average_method="max")


def noise_share(study):
    return (tm.find_guilds(study).labels == -1).mean()


def as_proportions(study):
    return tm.Study.from_arrays(study.proportions(), study.time, study.series)


@pytest.mark.parametrize(
    ("n_times", "replicates", "target"), [(10, 3, 0.85), (25, 7, 0.95), (100, 3, 0.99), (1000, 1, 0.99)]
)
def test_the_papers_patterns(n_times, replicates, target):
    assert np.median([ami(*tm.simulate.patterns(n_times, seed=100 + seed)) for seed in range(replicates)]) >= target


def test_the_harder_simulation_as_counts_and_as_proportions():
    study, truth = tm.simulate.guilds(seed=100)
    assert ami(study, truth) > 0.97
    assert ami(as_proportions(study), truth) > 0.97


def test_guilds_in_short_series_at_different_levels():
    study, truth = tm.simulate.guilds(400, 10, n_times=12, n_series=6, reads_per_feature=200, seed=101)
    rng = np.random.default_rng(0)
    kept = np.repeat(rng.uniform(0.1, 1, (400, 6)), 12, axis=1)
    assert ami(study.replace(counts=rng.binomial(study.counts.toarray(), kept), totals=None), truth) > 0.9


def test_a_difference_between_series_is_no_guild():
    study, _ = tm.simulate.guilds(300, 0, n_times=30, n_series=2, seed=102)
    counts = study.counts.toarray()
    counts[:100, :30] *= 20
    counts[100:200, 30:] = 0
    assert noise_share(study.replace(counts=counts, totals=None)) >= 0.95


@pytest.mark.parametrize("kind", NULLS)
def test_independent_features_are_noise(kind):
    """A false guild turns up in about one table in twenty, so one of two tables may have one."""
    found = (tm.find_guilds(NULLS[kind](seed)[0]) for seed in (103, 104))
    assert any(guilds.n_clusters == len(guilds.parameters["tentative"]) <= 1 for guilds in found)


def test_random_walks_that_happen_to_trend_alike_are_seldom_proven():
    assert np.mean([null(simulations.random_walks, seed)["proven"] for seed in range(12)]) < 0.4


def test_rare_features_are_not_grouped_by_depth_in_a_table_of_proportions():
    assert noise_share(as_proportions(simulations.rare_features(0)[0])) >= 0.9


@pytest.mark.parametrize(("n_guilds", "autocorrelation"), [(10, 0), (20, 0.8)])
def test_independent_features_among_guilds_are_noise(n_guilds, autocorrelation):
    study, truth = tm.simulate.guilds(1000, n_guilds, independent=0.3, autocorrelation=autocorrelation, seed=104)
    noise = tm.find_guilds(study).labels == -1
    assert noise[truth < 0].mean() >= 0.95 and noise[truth >= 0].mean() < 0.05


def test_independent_features_beside_three_dominant_guilds_are_noise():
    kept = []
    for seed in range(107, 143):
        study, truth = tm.simulate.guilds(300, 3, 60, independent=0.3, seed=seed)
        noise = tm.find_guilds(study).labels == -1
        kept.append(noise[truth < 0].mean() >= 0.95 and noise[truth >= 0].mean() < 0.05)
    assert np.mean(kept) >= 5 / 6


def test_guilds_that_hang_on_a_rival_baseline_are_found_aloud(caplog):
    tm.find_guilds(crowded(2, amplitudes=(1, 1), unevenness=0.3, depth=1e6).study)
    assert "cannot decide which of two large groups stands still" in caplog.text


def test_a_few_guilds_that_fill_the_table():
    assert np.mean([ami(*crowded(*case, seed=7)[:2]) for case in CASES]) > 0.9
    assert ami(*simulations.four_patterns(50, seed=7)) > 0.85


def test_a_cohort_of_short_series():
    assert ami(*simulations.cohort(6, n_subjects=40, n_visits=4, seed=0)) > 0.8


def test_each_marker_has_its_own_depth():
    rng = np.random.default_rng(0)
    depths = rng.lognormal(0, 1, (2, 50)).repeat(40, axis=0)
    features = pd.DataFrame({"gene": np.repeat(["16S", "18S"], 40)})
    study = tm.Study.from_arrays(rng.poisson(depths * rng.lognormal(4, 0.4, (80, 50))), features=features)
    assert noise_share(study.replace(marker="gene")) > 0.9


def test_a_fall_of_the_whole_community_is_a_guild_only_with_amounts():
    fall = np.where((np.arange(40) >= 10) & (np.arange(40) < 18), 0.01, 1)
    study = tm.Study.from_arrays(fall * np.random.default_rng(0).lognormal(10, 0.3, (30, 40)))
    guilds = tm.find_guilds(study.replace(absolute=True))
    assert (guilds.labels == 0).all() and not guilds.parameters["tentative"]
    assert noise_share(study) > 0.8


def test_a_failed_sample_is_left_out_aloud(caplog):
    guilds = tm.find_guilds(simulations.spoilt_sample("failed", 0)[0])
    assert "very few features" in caplog.text and guilds.study.shape[1] == 60


def test_evidence_is_graded_and_saved():
    study, truth = tm.simulate.guilds(200, 8, 60, independent=0.2, reads_per_feature=200)
    guilds = tm.find_guilds(study)
    table, members = tm.describe(guilds, stability=False).drop(-1), guilds.to_frame()
    assert table["q"].median() < 0.01 and table["tentative"].equals(table["q"] > 0.05)
    assert members["probability"].notna().equals(guilds.labels >= 0)
    assert members["probability"][truth >= 0].median() > 0.9
    assert json.loads(json.dumps(guilds.parameters)) == guilds.parameters


def test_a_pair_and_a_brief_bloom_are_found():
    labels = tm.find_guilds(simulations.brief_bloom(0)[0]).labels.to_numpy()
    assert labels[0] == labels[1] >= 0 and np.mean(labels[2:22] == labels[2]) > 0.8 and labels[2] not in (-1, labels[0])
    assert (labels[22:] == -1).mean() > 0.98


def test_a_large_table_needs_no_square_matrix():
    study, truth = tm.simulate.guilds(10_000, 100, n_times=50, reads_per_feature=200, seed=105)
    tracemalloc.start()
    guilds = tm.find_guilds(study, n_jobs=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000**2 and adjusted_mutual_info_score(truth, guilds.labels) > 0.95


def test_row_order_threads_and_empty_rows_change_nothing():
    study, _ = tm.simulate.guilds(2500, 30, n_times=30, independent=0.3, seed=106)
    labels = tm.find_guilds(study, n_jobs=1).labels
    shuffled = study.take(features=np.random.default_rng(0).permutation(2500))
    features = pd.DataFrame(index=[*shuffled.feature_ids, "empty"])
    padded = shuffled.replace(counts=np.vstack([shuffled.counts.toarray(), np.zeros(30, int)]), features=features)
    again = tm.find_guilds(padded, n_jobs=2).labels
    assert again["empty"] == -1 and again[labels.index].equals(labels)


@settings(max_examples=25)
@given(
    arrays(int, st.tuples(st.integers(1, 50), st.just(8)), elements=st.sampled_from([0, 1, 50, 10**9])),
    st.sampled_from([None, [0] * 7 + [1], [0] * 4 + [1] * 4, [0, 0, 1, 1, 2, 2, 3, 3]]),
)
@pytest.mark.filterwarnings("error")
def test_any_small_table_gets_guilds_of_two_or_more(counts, series):
    counts[0] += 1
    guilds = tm.find_guilds(tm.Study.from_arrays(counts, series=series))
    assert (guilds.summary()["size"].drop(-1, errors="ignore") >= 2).all()
    assert (guilds.labels[counts.sum(axis=1) == 0] == -1).all()
    assert tm.stability(guilds, 3).between(0, 1).all()


def test_bad_input_is_refused(monkeypatch):
    study, _ = tm.simulate.guilds(30, 3, n_times=10)
    with pytest.raises(tm.InputError, match="at least 4 steps"):
        tm.find_guilds(study.take(samples=range(4)))
    with pytest.raises(tm.InputError, match="needs a Study"):
        tm.find_guilds(study.to_frame())
    with pytest.raises(tm.InputError, match="alpha"):
        tm.find_guilds(study, alpha=5)
    with pytest.raises(tm.InputError, match="one sample at each time"):
        tm.find_guilds(tm.Study.from_arrays(study.counts, np.arange(10) // 2))
    monkeypatch.setattr("temporalmicro.runtime.memory.available_memory", lambda: 10**6)
    with pytest.raises(tm.InputError, match="GB.*min_prevalence"):
        tm.find_guilds(study)


@pytest.mark.parametrize("sizes", [(20, 20), (10,) * 10, (150, 60, 50, 40)])
def test_few_or_small_guilds_are_neither_split_nor_lost(sizes):
    assert ami(*simulations.sized_guilds(sizes, 0)) > 0.9


def test_a_dominant_guild_keeps_its_pattern_and_its_cohesion():
    rng, time, truth = np.random.default_rng(0), np.arange(48), np.repeat([0, 1, -1], [60, 15, 20])
    courses = np.array([1 + 0.8 * np.sin(time * np.pi / 6), 0.02 + 3 * (time == 20), np.ones(48)])
    means = courses[truth] * rng.lognormal(5, 0.5, (95, 1)) * rng.lognormal(0, 0.15, (95, 48))
    guilds = tm.find_guilds(tm.Study.from_arrays(rng.poisson(means)))
    table = tm.describe(guilds).loc[guilds.labels.iloc[[0, 60]]]
    assert table["pattern"].tolist() == ["seasonal", "conditionally rare"]
    assert table["cohesion"].min() > 0.85
    assert table["tentative"].tolist() == [False, True]  # one sample is no proof


def test_independent_features_added_to_a_real_table_are_noise(data):
    study = tm.datasets.blanes().filter(min_samples=3)
    assert (tm.find_guilds(with_strangers(study, 200, seed=0)).labels.iloc[-200:] == -1).mean() > 0.92


def test_a_short_real_series_gets_guilds_that_are_marked_and_that_hold(data, caplog):
    study = tm.datasets.stool().take(samples=range(20))
    assert tm.held_out_cohesion(study) > 1.3 * tm.held_out_cohesion(study, lambda half: tm.cluster(half).cut())
    guilds = tm.find_guilds(study)
    marked = tm.describe(guilds, stability=False).query("tentative").index.tolist()
    assert marked and marked == guilds.parameters["tentative"] and guilds.noise_share < 0.4
    assert "are tentative" in caplog.text


def test_no_stool_guild_is_of_sequences_seen_on_one_day(data):
    study = tm.datasets.stool()
    guilds = tm.find_guilds(study)
    labels = guilds.labels
    assert len(guilds.parameters["tentative"]) < guilds.n_clusters / 2
    days_seen = (study.to_frame() > 0).sum(axis=1)[labels >= 0].groupby(labels).median()
    assert days_seen.min() > 1
    assert days_seen.drop(guilds.parameters["tentative"]).min() > 2
