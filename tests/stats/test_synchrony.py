"""An average and its exceptions, against the correlation matrix written out."""

import numpy as np
import pytest

from temporalmicro.stats import synchrony as module
from temporalmicro.stats.memory import centred


def measured(rng, n_series=12, shared=0.6):
    """Uneven visits, some within one occasion. The first two series are twins, and the third goes its own way."""
    times = np.concatenate([np.sort(rng.choice(40, 25, replace=False)) / 3 for _ in range(n_series)])
    series, gaps = np.arange(n_series).repeat(25), np.where(np.arange(len(times)) % 25, 1, np.inf)
    common, twins = rng.normal(size=(2, 400, 40))[:, :, module._occasion_codes(times)]
    rows = rng.normal(size=common.shape) + shared * common * (series != 2) + 2 * twins * (series < 2)
    rows[:20, series == 4] = np.nan
    return module.synchrony(centred(rows, gaps) + 0 * rows, gaps, times)


def dense(found):
    between = (found.average + found.excess.toarray()) * (1 - np.eye(found.excess.shape[0]))
    return between[np.ix_(found.series, found.series)] * (found.occasions[:, None] == found.occasions)


@pytest.mark.parametrize("seed", range(3))
def test_products_and_roots_are_those_of_the_matrix(seed):
    rng = np.random.default_rng(seed)
    found, other = measured(np.random.default_rng(seed)), measured(np.random.default_rng(seed), shared=0)
    matrix, rows = dense(found), rng.normal(size=(5, len(found.series)))
    assert found.average + found.excess[0, 1] > 0.6 and found.average + found.excess[2, 5] < 0.08
    assert np.allclose(found.matrix.toarray(), matrix)
    assert np.allclose(found.in_step(rows), np.vecdot(rows @ matrix, rows))
    assert np.isclose(found.overlap(other), (matrix * dense(other)).sum())
    values, vectors = np.linalg.eigh(matrix + np.eye(len(matrix)))
    root = (vectors * np.sqrt(values.clip(0))) @ vectors.T
    assert np.allclose(found.impose(rows), rows @ (root / np.linalg.norm(root, axis=0)), atol=1e-6)


def test_batches_keep_the_average_and_the_twins(monkeypatch):
    whole = measured(np.random.default_rng(0))
    monkeypatch.setattr(module, "_BATCH", 5)
    batched = measured(np.random.default_rng(0))
    assert np.isclose(batched.average, whole.average) and np.isclose(batched.excess[0, 1], whole.excess[0, 1])
    assert abs(batched.excess - batched.excess.T).max() < 1e-12 and not batched.excess[:5, 5:].nnz
