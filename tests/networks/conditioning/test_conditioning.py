import numpy as np
import pytest

from temporalmicro.networks.conditioning import selection
from temporalmicro.networks.conditioning.partial import partial_tests, weighted_tests
from temporalmicro.networks.conditioning.selection import NOBODY, Fits, select
from temporalmicro.stats.design import residuals
from temporalmicro.stats.memory import unit_rows


@pytest.fixture(params=range(3))
def rows(request):
    rng = np.random.default_rng(request.param)
    return unit_rows(
        (np.eye(30) + rng.normal(size=(30, 30)) * (rng.random((30, 30)) < 0.1)) @ rng.normal(size=(30, 80))
    )


def naive_r(rows, a, b, held):
    return np.vecdot(*unit_rows(residuals(rows[[a, b]], rows[held].T)))


def test_selection_matches_a_regression_for_each_candidate(rows):
    chosen = select(rows, np.arange(5), np.full((5, 1), 29), lambda block: np.arange(30) != block[:, None], 3, 80)
    for target, picks in enumerate(chosen):
        held = [29]
        while len(held) <= 12:
            r = {row: naive_r(rows, target, row, held) ** 2 for row in range(30) if row not in (target, *held)}
            if -(79 - len(held)) * np.log1p(-max(r.values())) < 9:
                break
            held.append(max(r, key=r.get))
        assert picks[picks != NOBODY].tolist() == held[1:]


def test_partial_correlations_match_least_squares(rows):
    pairs, sets = np.array([[0, 1], [2, 3], [4, 5]]), np.array([[6, 7, 8], [NOBODY, 9, 9], [NOBODY] * 3])
    expected = [naive_r(rows, *pair, held[held != NOBODY]) for pair, held in zip(pairs, sets)]
    assert np.allclose(partial_tests(rows, pairs, sets, 80).r, expected, atol=1e-4)


def test_one_shared_spike_is_no_evidence():
    rows = np.random.default_rng(0).normal(size=(2, 100))
    rows[:, 0] = 20
    test = partial_tests(unit_rows(rows), np.array([[0, 1]]), np.array([[NOBODY]]), 100)
    assert test.r[0] > 0.7 and test.z[0] < 2.5


def test_weighted_tests_are_plain_ones_on_scaled_rows(rows):
    pairs, sets = np.array([[0, 1], [2, 3]]), np.array([[6, 7], [NOBODY, 9]])
    weights, shared = np.random.default_rng(0).uniform(0.3, 2, (3, 80)), [20, 21, 22]
    found = weighted_tests(rows, pairs, sets, 77, weights, rows[shared])
    for k, (pair, held) in enumerate(zip(pairs, sets)):
        expected = partial_tests(rows * weights[pair[0]], pair[None], np.r_[held, shared][None], 80)
        assert np.allclose(np.array(found)[:, k], np.ravel(expected))


def test_fits_from_products_are_least_squares(rows):
    sets, beside = np.array([[5, 6], [7, NOBODY]]), np.linalg.qr(rows[20:23].T)[0].T
    recipe, squares = Fits(rows, sets).recipe(beside)
    for target, held in enumerate(rows[at[at != NOBODY]] for at in sets):
        left = rows[target] - np.linalg.lstsq(np.vstack([held, beside]).T, rows[target])[0][: len(held)] @ held
        assert np.allclose((recipe @ rows)[target], left, atol=1e-4) and abs(squares[target] - left @ left) < 1e-4


@pytest.mark.parametrize("seed", range(3))
def test_a_sketch_chooses_what_the_rows_would(seed, monkeypatch):
    """Each target follows what a near-copy of its given row has of its own, which only the lengths reveal."""
    rng = np.random.default_rng(seed)
    given, own, noise, others = rng.normal(size=(4, 100, 700))
    rows = unit_rows(np.vstack([given + 0.3 * own + noise, given, given + 0.3 * own, others]))

    def chosen():
        targets = np.arange(100)
        return select(rows, targets, 100 + targets[:, None], lambda block: np.arange(400) != block[:, None], 4, 700)

    sketched = chosen()[:, 0]
    monkeypatch.setattr(selection, "_SKETCH", 700)
    assert (sketched == chosen()[:, 0]).mean() > 0.97 and (sketched == 200 + np.arange(100)).mean() > 0.95
