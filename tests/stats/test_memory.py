"""The Kalman filter against dense linear algebra, and what surrogates keep."""

import numpy as np
import pytest
from scipy.linalg import block_diag
from scipy.ndimage import gaussian_filter1d

from temporalmicro.stats import memory
from temporalmicro.stats.memory import MODELS
from temporalmicro.stats.surrogates import surrogates


def uneven_gaps(rng, lengths=(9, 1, 14)):
    return np.concatenate([np.r_[np.inf, rng.lognormal(0, 1, n - 1)] for n in lengths])


def covariance(model, gaps):
    times = [np.cumsum(np.r_[0, gaps[at][1:]]) for at in memory.series_of(gaps)]
    blocks = [memory.autocorrelations(np.abs(t - t[:, None]).ravel())[model].reshape(len(t), -1) for t in times]
    return block_diag(*blocks) + (1 - MODELS["share"][model]) * np.eye(len(gaps))


@pytest.mark.parametrize("missing", [[], [0, 4, 20]])
def test_residuals_and_likelihoods_are_those_of_dense_gls(missing):
    rng = np.random.default_rng(0)
    gaps = uneven_gaps(rng)
    row, design = rng.normal(size=(1, len(gaps))), rng.normal(size=(2, len(gaps)))
    row[0, missing] = np.nan
    known, series = np.isfinite(row[0]), np.cumsum(np.isinf(gaps))
    full, expected = np.vstack([series == np.unique(series)[:, None], design]).T[known], []
    for model in range(len(MODELS)):
        root = np.linalg.cholesky(covariance(model, gaps)[np.ix_(known, known)])
        x, y = np.linalg.solve(root, full), np.linalg.solve(root, row[0, known])
        rest = y - x @ np.linalg.lstsq(x, y)[0]
        assert np.allclose(memory.whiten(row, model, gaps, design)[0, known], rest)
        determinants = 2 * np.log(np.diag(root)).sum() + np.linalg.slogdet(x.T @ x)[1]
        expected.append(-(determinants + (len(y) - x.shape[1]) * np.log(rest @ rest)) / 2)
    assert np.ptp(memory.log_likelihoods(row, gaps, design)[0] - expected) < 1e-6


@pytest.mark.parametrize("model", [0, 7, len(MODELS) - 3])
def test_states_and_draws_follow_the_covariance(model):
    rng = np.random.default_rng(1)
    gaps = uneven_gaps(rng)
    rows, total = memory.draw_rows(np.full(20_000, model), gaps, rng), covariance(model, gaps)
    assert np.abs(np.cov(rows.T) - total).max() < 0.06
    latent = total - (1 - MODELS["share"][model]) * np.eye(len(gaps))
    states = [latent[t - 1, :t] @ np.linalg.solve(total[:t, :t], rows[0, :t]) for t in range(1, len(gaps) + 1)]
    assert np.allclose(memory.filtered_states(rows[:1], model, gaps)[0], states)


def test_a_subject_who_lacks_the_taxon_says_nothing_about_its_memory():
    rng, gaps = np.random.default_rng(2), np.tile(np.r_[np.inf, np.ones(9)], 3)
    rows = rng.normal(size=(5, 30))
    rows[:, 20:] = 0
    assert np.allclose(memory.fit_memory(rows, gaps), memory.fit_memory(rows[:, :20], gaps[:20]))


def chance_correlation(rows, gaps):
    unit = memory.unit_rows(memory.whiten(rows, memory.WHITE_NOISE, gaps))
    return (unit @ unit.T)[np.triu_indices(len(rows), 1)].std()


@pytest.mark.parametrize(("length", "n_series", "width"), [(24, 1, 2), (6, 40, 1), (100, 1, 0.1), (100, 2, 3)])
@pytest.mark.parametrize("floor", [-np.inf, 0.1])
def test_surrogates_keep_values_and_memory(length, n_series, width, floor):
    rng, gaps = np.random.default_rng(3), np.tile(np.r_[np.inf, np.ones(length - 1)], n_series)
    rows = gaussian_filter1d(rng.normal(size=(300, len(gaps))), width).clip(floor).astype(np.float32)
    fake = surrogates(rows, memory.fit_memory(rows, gaps), gaps, rng)
    assert fake.dtype == rows.dtype
    assert all(np.array_equal(np.sort(fake[:, at]), np.sort(rows[:, at])) for at in memory.series_of(gaps))
    assert 0.7 < chance_correlation(fake, gaps) / chance_correlation(rows, gaps) < 1.2


def test_zeros_stay_in_shallow_samples_and_missing_values_in_place():
    rng, gaps, limits = np.random.default_rng(4), np.r_[np.inf, np.ones(59)], np.geomspace(0.1, 5, 60)
    rows = rng.lognormal(size=(500, 60))
    rows[rows < limits], rows[:9, 7] = 0, np.nan
    fake = surrogates(rows, memory.fit_memory(rows, gaps), gaps, rng, limits=limits)
    assert np.array_equal(np.isnan(fake), np.isnan(rows))
    assert np.abs((fake == 0).mean(axis=0) - (rows == 0).mean(axis=0)).max() < 0.15
