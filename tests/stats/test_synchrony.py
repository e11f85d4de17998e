"""The layers of synchrony, against the correlation matrix written out."""

import numpy as np
import pytest

from temporalmicro.stats import synchrony as module
from temporalmicro.stats.memory import centred


def measured(seed, shared=0.6, n_series=12):
    """Uneven visits, some within one occasion. The first four series are two pairs of twins."""
    rng = np.random.default_rng(seed)
    times = np.concatenate([np.sort(rng.choice(40, 25, replace=False)) / 3 for _ in range(n_series)])
    series, gaps = np.arange(n_series).repeat(25), np.where(np.arange(len(times)) % 25, 1, np.inf)
    common, *twins = rng.normal(size=(3, 400, 40))[:, :, module._occasion_codes(times)]
    own = rng.normal(size=common.shape) * np.where(series < 4, 0.5, 1)
    rows = own + shared * common + 0.87 * np.select([series < 2, series < 4], twins)
    rows[:20, series == 4] = np.nan
    return module.synchrony(centred(rows, gaps) + 0 * rows, gaps, times)


def together(found, teams):
    cells = found.cells(teams)
    return (cells[:, None] == cells) & (found.series[:, None] != found.series)


@pytest.mark.parametrize("seed", range(3))
def test_twins_are_teams_above_what_all_share(seed):
    (teams, added), (everyone, average) = measured(seed).layers
    assert teams.tolist() == [0, 0, 1, 1, *range(2, 10)] and not everyone.any()
    assert average == pytest.approx(0.36 / 1.36, abs=0.05) and added == pytest.approx(0.75 / 1.36, abs=0.07)
    assert sum(share for _, share in measured(seed, shared=0).layers[1:]) < 0.01


def test_sums_and_draws_are_those_of_the_matrix():
    found = measured(0)
    rows = np.random.default_rng(0).normal(size=(5, len(found.series)))
    for teams, _ in found.layers:
        assert np.allclose(found.pair_sums(rows, rows, teams), np.vecdot(rows @ together(found, teams), rows))
    root, apart = found.impose(np.eye(len(found.series))), found.series[:, None] != found.series
    wanted = sum(correlation * together(found, teams) for teams, correlation in found.layers)
    assert np.allclose((root.T @ root)[apart], wanted[apart], atol=0.06)
    assert np.allclose(np.diag(root.T @ root), 1, atol=0.06)


def test_a_large_cohort_keeps_the_average(monkeypatch):
    monkeypatch.setattr(module, "_MOST_SERIES", 5)
    ((everyone, average),) = measured(0).layers
    assert not everyone.any() and 0.2 < average < 0.35
