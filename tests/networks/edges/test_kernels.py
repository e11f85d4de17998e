"""Each fast routine beside a naive one."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import mutual_info_score

import temporalmicro as tm
from temporalmicro.networks.edges import binned, calibrated, pairs
from temporalmicro.networks.edges.evidence import gather_evidence
from temporalmicro.networks.edges.scores import normal_scores
from temporalmicro.networks.edges.variables import network_variables
from temporalmicro.stats import memory

seeds = st.integers(0, 10_000)


def one_series(n):
    return np.r_[np.inf, np.ones(n - 1)]


@given(seeds)
def test_scores_are_means_of_the_normal_over_each_rank(seed):
    values = np.random.default_rng(seed).integers(6, size=20).astype(float)
    low, high = (
        stats.norm.ppf(np.mean(compare(values, values[:, None]), axis=1)) for compare in (np.less, np.less_equal)
    )
    assert np.allclose(normal_scores(values[None], one_series(20))[0], stats.truncnorm.mean(low, high))


def test_a_zero_says_less_in_a_shallow_sample():
    scores = normal_scores(np.array([[0, 0, 0, 2, 3, 4, np.nan]]), one_series(7), np.array([9, 2.5, 1, 1, 1, 1, 1]))[0]
    assert scores[0] == pytest.approx(0) and scores[2] < scores[1] < 0 and np.isnan(scores[6])
    assert np.nansum(scores) == pytest.approx(0)


@given(seeds)
def test_pair_statistics_match_pearson_on_shared_samples(seed):
    rng = np.random.default_rng(seed)
    scores, steps = rng.normal(size=(2, 25)), one_series(25)
    scores[:, rng.random(25) < 0.3] = np.nan
    rows, known = memory.unit_rows(memory.whiten(scores, memory.WHITE_NOISE, steps)), np.isfinite(scores)
    white = pairs.residuals(rows, known, steps, np.ones(25))
    test = pairs.pair_statistics(white, np.array([[0], [1]]))
    x, y = stats.zscore(scores[:, known[0]], axis=1)
    r, g = np.mean(x * y), max(stats.skew(x) * stats.skew(y) * np.mean(x * y), 0)
    inflation = max(np.mean((x * y) ** 2) * (1 + g / 3) / (1 + 2 * r**2 + g) + white.echoes[0] @ white.echoes[1], 1)
    assert test.n[0] == len(x) and test.r[0] == pytest.approx(r)
    assert test.freedom[0] == pytest.approx((len(x) - 1) / inflation)
    assert pairs.textbook_p(r, len(x) - 2) == pytest.approx(stats.pearsonr(x, y).pvalue)


def test_screening_loses_no_edge_of_the_full_procedure(monkeypatch):
    monkeypatch.setattr(calibrated, "tiles", lambda first, second: pairs.tiles(first, second, size=37))
    variables = network_variables(tm.simulate.seasons(120, 40, gaps=0)[0])
    evidence = gather_evidence(variables)
    edges = calibrated.calibrated_edges(evidence, alpha=0.05)
    every_pair = np.array(np.triu_indices(len(evidence.scores), 1))
    tests = calibrated._tests(evidence, every_pair, reach=1)
    p = np.maximum(tests["p"], calibrated._least_p(variables)[every_pair].max(axis=0))
    q = stats.false_discovery_control(p)
    assert edges.n_pairs == len(q) and len(edges.table) > 50
    assert np.allclose(np.sort(edges.table["q"]), np.sort(q[q <= 0.05]))


def intervals(values, bins):
    return np.minimum(((values - values.min()) / np.ptp(values) * bins).astype(int), bins - 1)


def test_binned_information_and_p_match_brute_force():
    rng = np.random.default_rng(0)
    rows = rng.lognormal(size=(8, 24)) + rng.lognormal(size=24) * np.linspace(0, 2, 8)[:, None]
    mutual, p = binned.binned_tests(rows[:4], rows[4:], np.ones((4, 4), bool), 4, 4999, alpha=1, seed=0)
    for i, j in np.ndindex(4, 4):
        x, y = intervals(rows[i], 4), intervals(rows[4 + j], 4)
        assert mutual[i, j] == pytest.approx(mutual_info_score(x, y))
        shuffled = np.vstack([y, rng.permuted(np.tile(y, (5000, 1)), axis=1)])
        entropy = stats.entropy(np.einsum("ta,ptb->pab", np.eye(4)[x], np.eye(4)[shuffled]).reshape(-1, 16), axis=1)
        expected = np.mean(entropy <= entropy[0] + 1e-9)
        assert p[i, j] == pytest.approx(expected, abs=4 * np.sqrt(2 * expected / 5000))


def test_stopping_early_changes_no_verdict():
    rows, wanted = np.random.default_rng(0).lognormal(size=(160, 30)), np.ones((80, 80), bool)
    quick, full = (binned.binned_tests(rows[:80], rows[80:], wanted, 4, 999, alpha, 0)[1] for alpha in (0.01, 1))
    assert (full <= 0.01).sum() > 10 and np.array_equal(quick <= 0.01, full <= 0.01)
    assert np.array_equal(quick[full <= 0.01], full[full <= 0.01])
