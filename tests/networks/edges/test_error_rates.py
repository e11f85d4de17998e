"""False and true edges, on data made here and not by the package's own simulator."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import temporalmicro as tm
from benchmarks.accuracy import edges as simulated
from benchmarks.accuracy.crowded import crowded, false_edge_share
from benchmarks.accuracy.edges import NULLS, badly_measured, correlated, u_shaped, unrelated, weather, with_dates


@pytest.mark.parametrize("n", [24, 120])
@pytest.mark.parametrize("case", NULLS)
def test_unrelated_variables_give_next_to_no_edges(case, n):
    edges = [len(tm.network(unrelated(n, seed, **NULLS[case]), explain=False).edges) for seed in range(3)]
    assert np.mean(edges) <= 2


@pytest.mark.parametrize(("n_times", "n_sites", "n_copies"), [(30, 1, 2), (12, 1, 5), (15, 4, 2)])
def test_replicate_series_do_not_count_twice(n_times, n_sites, n_copies):
    study = simulated.replicates(0, n_times, n_sites, n_copies)
    assert len(tm.network(study).edges) <= 2
    row = tm.negative_control(study.take(features=np.arange(100)), method="paper", n_surrogates=2).summary().iloc[0]
    assert 0.6 < row["expected_by_chance"] / row["edges"] < 1.6


def planted_signs(study):
    graph, ids = tm.network(study, explain=False), study.feature_ids
    signs = [graph.edges[pair]["sign"] for pair in zip(ids[0:40:2], ids[1:40:2]) if graph.has_edge(*pair)]
    return signs, len(graph.edges) - len(signs)


@pytest.mark.parametrize("phi", [0, 0.8])
@pytest.mark.parametrize(("plant", "sign", "power"), [(correlated, 1, 0.95), (u_shaped, 0, 0.8)])
def test_planted_pairs_are_found_with_their_sign(plant, sign, power, phi):
    signs, false = zip(*(planted_signs(unrelated(120, seed, phi=phi, plant=plant)) for seed in range(4)))
    assert np.mean([found.count(sign) for found in signs]) >= 20 * power
    assert np.mean(false) <= 2.5


def test_twenty_pairs_among_five_thousand_features():
    signs, false = planted_signs(unrelated(120, 0, m=5000, depth=1e6, plant=lambda x, noise: -0.8 * x + 0.6 * noise))
    assert signs == [-1] * 20 and false <= 4


def test_a_large_guild_does_not_link_the_bystanders():
    rng = np.random.default_rng(0)
    logs = rng.normal(0, 0.6, (200, 100))
    logs[:50] += rng.normal(size=100)
    graph = tm.network(tm.Study.from_arrays(rng.poisson(300 * np.exp(logs))), explain=False)
    false = sum(max(edge) >= "f050" for edge in graph.edges)
    assert len(graph.edges) - false > 1200 and false < 0.07 * len(graph.edges)


def test_a_dominant_bloom_keeps_its_own_edge():
    rng = np.random.default_rng(0)
    cells, nitrate = rng.lognormal(0, 0.5, (100, 60)), rng.normal(size=60)
    cells[0] *= 100 * np.exp(2 * nitrate)
    study = tm.Study.from_arrays(rng.multinomial(100_000, (cells / cells.sum(axis=0)).T).T)
    graph = tm.network(study.with_environment(pd.DataFrame({"nitrate": nitrate}, study.sample_ids)))
    assert graph.has_edge("f000", "nitrate") and len(graph.edges) <= 3


def test_smooth_factors_are_not_linked_by_chance():
    assert sum(len(tm.network(weather(60, seed), explain=False).edges) for seed in range(3)) <= 3


def test_two_factors_that_only_rise_or_fall_are_not_linked():
    study, days = unrelated(16, 0, m=30), np.arange(16.0)
    factors = pd.DataFrame({"age": days, "pH": np.where(days == 5, np.nan, 7 - np.sqrt(days))}, study.sample_ids)
    assert not tm.network(study.with_environment(factors), explain=False).has_edge("age", "pH")


def test_blanes_keeps_its_edges_and_loses_them_when_shuffled(data):
    study = tm.datasets.blanes().select(fraction=0.2)
    edges = [len(graph.edges) for graph in tm.seasonal_networks(study).values()]
    assert sum(edges) >= 1200 and min(edges) >= 20
    counts = np.random.default_rng(0).permuted(study.counts.toarray(), axis=1)
    shuffled = tm.seasonal_networks(study.replace(counts=counts, totals=None))
    assert sum(len(graph.edges) for graph in shuffled.values()) <= 8


def test_the_control_counts_the_papers_false_edges():
    study = unrelated(48, 0, m=150, phi=0.8)
    row = tm.negative_control(study, method="paper", n_surrogates=3).summary().loc["all"]
    assert row["edges"] > 300 and 0.7 < row["expected_by_chance"] / row["edges"] < 1.5


@pytest.mark.parametrize(("n", "days_apart"), [(156, 7), (120, 14), (48, 30.4)])
def test_a_shared_annual_cycle_is_labelled_and_not_deleted(n, days_apart):
    rng, angle = np.random.default_rng(n), 2 * np.pi * np.arange(n) * days_apart / 365.25
    logs = rng.normal(0, 0.4, (100, n))
    logs[:4] += 1.2 * np.sin(angle)
    logs[4:6] += np.cos(angle) + rng.normal(0, 0.8, n)
    logs[6:8] += np.outer([1.3, -1.3], np.sin(angle)) + rng.normal(0, 0.9, n)  # opposite seasons hide a real edge
    labels = nx.get_edge_attributes(tm.network(with_dates(rng.poisson(300 * np.exp(logs)), days_apart)), "explained_by")
    assert [labels.get((f"f00{i}", f"f00{j}")) for j in range(4) for i in range(j)] == ["annual cycle"] * 6
    assert labels["f004", "f005"] == labels["f006", "f007"] == "none"


@pytest.mark.parametrize(("n", "days_apart"), [(24, 30.4), (120, 7)])
def test_drift_is_not_taken_for_an_annual_cycle(n, days_apart):
    studies = (with_dates(unrelated(n, seed, phi=0.9).counts, days_apart) for seed in range(3))
    assert np.mean([len(tm.network(study, explain=False).edges) for study in studies]) <= 2


def test_two_parts_of_a_whole_get_no_edge():
    graph = tm.network(unrelated(120, 0, m=2))
    assert not graph.edges and "three taxa or fewer" in graph.graph["note"]


def test_two_markers_of_unrelated_taxa_give_no_edges():
    assert sum(len(tm.network(simulated.two_markers(seed)).edges) for seed in range(3)) <= 4


def test_a_sample_that_one_marker_lacks_is_a_gap():
    study = simulated.two_markers(0)
    counts = study.counts.toarray()
    counts[120:, ::3], counts[1], counts[121] = 0, counts[0] + 1, counts[120] * 2
    counts[121, ::3] = 0
    study = study.replace(counts=counts, totals=None)
    graph = tm.network(study)
    assert len(graph.edges) <= 5 and all(n == 40 for a, _, n in graph.edges(data="n") if a >= "f120")
    assert tm.negative_control(study, graph, n_surrogates=1).summary()["expected_by_chance"].max() <= 3


def test_the_seasons_of_a_cohort_keep_their_power():
    study = simulated.cohort(0, r=0.45, m=100)
    graphs = tm.seasonal_networks(study)
    score = simulated.planted(study, graphs.values(), 30)
    assert score["found"] >= 27 and score["false"] <= 16
    assert sum(graph.graph["n_samples"] for graph in graphs.values()) == 1200
    assert all(0.3 < graph.graph["detectable_r"] < 0.45 for graph in graphs.values())
    assert tm.negative_control(study, graphs["fall"], n_surrogates=2).summary()["expected_by_chance"].max() <= 2


def test_adjusting_removes_what_a_run_and_a_dose_cause():
    study = simulated.confounded(0)
    graph = tm.network(study, adjust=["run", "dose"])
    score = simulated.planted(study, [graph])
    assert score["found"] >= 14 and score["false"] <= 6 and len(tm.network(study).edges) > 200
    row = tm.negative_control(study, graph, n_surrogates=2).summary().loc["all"]
    assert "run, dose" in graph.graph["methods"] and row["expected_false"] >= 0.05 * len(graph.edges)


def test_edges_that_hang_on_an_undecidable_baseline_are_dropped_and_counted(caplog):
    table = crowded(2, amplitudes=(1, 1))  # either guild could be the one that stands still
    with caplog.at_level("INFO"):
        graph = tm.network(table.study, explain=False)
    assert graph.graph["n_undecided"] > 1000 and false_edge_share(graph, table.labels) < 0.2
    assert "rival baseline" in caplog.text and "more than one baseline" in graph.graph["methods"]


def test_the_error_of_a_measured_total_links_no_taxa():
    graph = tm.network(badly_measured(120, seed=0))
    assert len(graph.edges) <= 5 and graph.graph["n_undecided"] > 100 and "measured total" in graph.graph["methods"]
