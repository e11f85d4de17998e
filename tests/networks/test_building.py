import json
import logging

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import temporalmicro as tm
from temporalmicro.core.seasons import season_years

METHODS = ["calibrated", "paper"]


@pytest.fixture(scope="module")
def study():
    return tm.simulate.seasons(100, 72)[0]


def with_factors(study, **columns):
    return study.with_environment(pd.DataFrame(columns, index=study.sample_ids))


@pytest.mark.parametrize("method", METHODS)
def test_row_order_and_threads_change_nothing(study, method):
    reordered = study.take(features=np.random.default_rng(0).permutation(100))
    reordered = reordered.replace(environment=study.environment.iloc[:, ::-1])
    assert nx.utils.graphs_equal(tm.network(study, method, n_jobs=1), tm.network(reordered, method, n_jobs=2))


@given(st.integers(0, 10_000), st.sampled_from(METHODS))
@example(292, "calibrated")
def test_any_small_table_gives_a_sound_graph(seed, method):
    rng = np.random.default_rng(seed)
    m, n = rng.choice([1, 2, 3, 12]), rng.choice([1, 2, 7, 8, 9, 20, 55])
    counts = rng.poisson(rng.choice([1, 6, 200]) * rng.lognormal(size=(m, n))) * (
        rng.random((m, n)) < rng.choice([0.3, 1])
    )
    counts[-1], counts[0, 0] = counts[0], 1
    table = counts / 1000 if rng.random() < 0.3 else counts
    study = tm.Study.from_arrays(table, series=rng.integers(rng.choice([1, 2, 30]), size=n))
    gappy = np.where(rng.random(n) < rng.random(), np.nan, counts[0])
    study = with_factors(study, gappy=gappy, twin=gappy, flag=rng.random(n) < 0.1, blank=np.nan)
    graph = tm.network(study, method)
    assert bool(graph.graph["note"]) == (not graph.edges) and not list(nx.selfloop_edges(graph))
    assert graph.graph["n_untested_pairs"] >= 0 and json.dumps(graph.graph, allow_nan=False)
    for *_, edge in graph.edges(data=True):
        assert 0 < edge["weight"] < np.inf and 0 < edge["p"] <= edge["q"] + 1e-12 <= 1 + 1e-9 and 8 <= edge["n"] <= n
    assert (
        tm.topology(graph, tm.negative_control(study, graph, n_surrogates=1), n_random=1)["nodes"].eq(len(graph)).all()
    )


@pytest.mark.parametrize("method", METHODS)
def test_gaps_are_handled_pair_by_pair_and_the_rest_is_counted(study, method, caplog):
    share, position = (study.to_frame().iloc[0] / study.depth).to_numpy(), np.arange(72)
    echo, glimpse = np.where(position % 3, share, np.nan), np.where(position < 5, share, np.nan)
    with caplog.at_level(logging.INFO):
        graph = tm.network(with_factors(study, echo=echo, glimpse=glimpse, flat=3.0), method)
    edge = graph.edges[study.feature_ids[0], "echo"]
    assert (edge["n"], edge["sign"]) == (48, 1) and not graph["glimpse"] and "flat" not in graph
    assert graph.graph["n_constant"] == 1 and graph.graph["n_untested_pairs"] >= len(graph) - 1
    assert "'flat'" in caplog.text and "too sparse" in caplog.text


def test_the_papers_filter_and_thresholds(study):
    graph = tm.network(study.rarefy(400), "paper", calendar=True)
    common = (study.rarefy(400).to_frame() >= 5).sum(axis=1) >= 3
    assert {node for node, kind in graph.nodes(data="kind") if kind == "taxon"} == set(common.index[common])
    for u, v, p in graph.edges(data="p"):
        assert p <= (0.05 if graph.nodes[u]["kind"] == graph.nodes[v]["kind"] == "factor" else 0.01)


def test_one_shared_run_is_one_coincidence():
    counts = np.random.default_rng(0).poisson(100, (100, 60))
    counts[:2] = 0
    counts[:2, 20:23] = [200, 900, 400]
    assert not tm.network(tm.Study.from_arrays(counts)).has_edge("f000", "f001")


@pytest.mark.parametrize("method", METHODS)
def test_edges_are_labelled_by_their_driver(method):
    rng, dates = np.random.default_rng(0), pd.date_range("2010-01-15", periods=120, freq="30D")
    cycle, (salinity, hidden) = 1.4 * np.cos(2 * np.pi * dates.day_of_year / 365), rng.normal(size=(2, 120))
    logs = rng.normal(size=(80, 120))
    logs[:18] += 3 * np.repeat([cycle, salinity, hidden], 6, axis=0)
    study = tm.Study.from_arrays(rng.poisson(500 * np.exp(0.2 * logs)), dates)
    study = with_factors(
        study, salinity=np.where(rng.random(120) < 0.15, np.nan, salinity), temperature=cycle + logs[-1]
    )
    graph = tm.network(study, method)
    for start, cause in [(0, "annual cycle"), (6, "salinity"), (12, "none")]:
        labels = [
            label for *_, label in graph.subgraph(study.feature_ids[start : start + 6]).edges(data="explained_by")
        ]
        assert labels.count(cause) >= 13


def test_seasons_of_every_kind(study):
    month = study.time.dt.month
    assert set(month[tm.season_labels(study) == "winter"]) == {1, 2, 3}
    assert set(month[tm.season_labels(study, "meteorological") == "winter"]) == {12, 1, 2}
    assert set(month[tm.season_labels(study, "southern") == "summer"]) == {1, 2, 3}
    assert list(tm.seasonal_networks(study, seasons={"wet": [11, 12, 1, 2], "dry": range(6, 9)})) == ["wet", "dry"]
    sheet = study.samples.assign(phase=np.where(month > 6, "Summer", "Winter"))
    assert list(tm.seasonal_networks(study.replace(samples=sheet), seasons="phase")) == ["Winter", "Summer"]
    years = season_years(study, "meteorological") - study.time.dt.year
    assert years.eq(month == 12).all()


def test_equal_size_is_repeated_by_the_control(study):
    graphs = tm.seasonal_networks(study, seasons={"a": range(1, 5), "b": range(5, 13)}, equal_size=True, latitude=50)
    assert graphs["a"].graph["n_samples"] == graphs["b"].graph["n_samples"] == (study.time.dt.month < 5).sum()
    one, two = (tm.negative_control(study, graphs, n_surrogates=2, n_jobs=n_jobs) for n_jobs in (1, 2))
    assert one.surrogates.equals(two.surrogates) and one.summary()["expected_by_chance"].max() <= 2
    assert tm.edge_series(study, graphs["b"], "DX1", "day length").shape == (graphs["b"].graph["n_samples"], 4)


def test_calendar_factors():
    dates = pd.to_datetime(["2020-12-20", "2021-03-21", "2021-06-21"])
    factors = tm.calendar_factors(tm.Study.from_arrays(np.ones((1, 3), int), dates), latitude=80)
    assert np.allclose(factors[["DX1", "DX2"]], [[1, 0], [0, 1], [-1, 0]], atol=0.01)
    assert factors["serial day"].tolist() == [0, 91, 183] and factors["day length"].iloc[[0, 2]].tolist() == [0, 24]


def test_a_study_without_times_is_taken_in_order_of_id(study, caplog):
    timeless = study.replace(time=None)
    with caplog.at_level(logging.INFO):
        graph = tm.network(timeless)
    assert "no times" in caplog.text and graph.edges
    assert nx.utils.graphs_equal(graph, tm.network(timeless.take(samples=np.arange(72)[::-1])))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "pearson"}, "calibrated"),
        ({"alpha": 5}, "alpha"),
        ({"bins": 1}, "bins"),
        ({"method": "paper", "permutations": 20}, "Raise permutations"),
        ({"factors": ["pH"]}, "temperature"),
        ({"latitude": 120}, "latitude"),
        ({"seasons": "monsoon"}, "column"),
        ({"seasons": {"a": [1, 2], "b": [2]}}, "twice"),
        ({"seasons": {"a": [13]}}, "1 to 12"),
        ({"adjust": ["pH"]}, "temperature"),
        ({"method": "paper", "adjust": "temperature"}, "cannot adjust"),
        ({"colour": "red"}, "colour"),
    ],
)
def test_bad_options_are_named(study, options, message):
    with pytest.raises(tm.InputError, match=message):
        tm.seasonal_networks(study, **options)


def test_bad_studies_are_refused(study):
    with pytest.raises(tm.InputError, match="need dates"):
        tm.seasonal_networks(tm.Study.from_arrays(study.counts))
    with pytest.raises(tm.InputError, match="merge_replicates"):
        tm.network(tm.Study.from_arrays(study.counts, time=np.arange(72) // 2))
    with pytest.raises(tm.InputError, match="both a feature and a factor"):
        tm.network(with_factors(study, ASV001=np.arange(72)))
    with pytest.raises(tm.InputError, match="holds proportions"):
        tm.network(tm.Study.from_arrays(study.proportions()), min_count=20)
    with pytest.raises(tm.InputError, match="disagree"):
        tm.negative_control(study.take(features=np.arange(50)), tm.network(study))


@pytest.mark.parametrize("n_features", [20, 40, 300])
def test_the_simulator_is_seeded_and_its_truth_fits(n_features):
    (study, truth), (again, _) = (tm.simulate.seasons(n_features, 48, n_series=2, seed=3) for _ in range(2))
    assert study.to_frame().equals(again.to_frame()) and study.shape == (n_features, 48)
    assert truth.features.index.equals(study.feature_ids) and study.features["sequence"].is_unique
    assert all(truth.labels[study.features["otu"] == otu].nunique() == 2 for otu in truth.discordant_otus)


def test_a_control_is_the_same_with_and_without_the_variables_at_hand():
    study = tm.simulate.seasons(60, 60)[0]
    graph = tm.network(study)
    fresh, copied = (tm.negative_control(study, one, n_surrogates=1) for one in (graph, graph.copy()))
    assert fresh.matched.equals(copied.matched) and fresh.surrogates.equals(copied.surrogates)
    with pytest.raises(tm.InputError, match="disagree"):
        tm.negative_control(study.take(range(30)), graph)
