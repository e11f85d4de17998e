"""The quick searches for steps, waves and absences, against trying every candidate."""

import numpy as np
import pytest
from scipy.special import xlogy

from temporalmicro.dynamics.patterns.changes import _final_absence, _step_correlations
from temporalmicro.dynamics.patterns.criterion import Schedule, a_few
from temporalmicro.dynamics.patterns.waves import _best_sines, _position, _wave
from temporalmicro.stats.design import residuals


@pytest.fixture(params=[(70,), (30, 45, 20)])
def schedule(request):
    rng = np.random.default_rng(0)
    series = [np.sort(rng.choice(200.0 * np.linspace(0, 1, 120), n, replace=False)) for n in request.param]
    return Schedule(np.concatenate(series), np.concatenate([np.diff(days, prepend=-np.inf) for days in series]))


def test_running_sums_give_the_correlation_with_every_step(schedule):
    rows = schedule.standard(np.random.default_rng(1).normal(size=(6, len(schedule.days))))
    last = np.unique(schedule.days)[:-1]
    expected = rows @ schedule.standard(1.0 * (schedule.days > last[:, None])).T
    assert np.allclose(_step_correlations(rows, schedule, last), expected, atol=1e-5)


def test_the_best_sine_is_that_of_least_squares(schedule):
    rows, cycles = (
        schedule.standard(np.random.default_rng(2).normal(size=(6, len(schedule.days)))),
        np.arange(12, 130) / 8,
    )
    waves = np.exp(2j * np.pi * np.outer(cycles, _position(schedule)))
    left = [residuals(rows, schedule.standard(np.array([wave.real, wave.imag])).T) for wave in waves]
    curves = schedule.standard(_wave(_position(schedule), _best_sines(rows, schedule, cycles)))
    assert np.allclose(np.vecdot(rows, curves), np.sqrt(1 - np.vecdot(left, left).min(axis=0)), atol=1e-4)


def test_an_absence_starts_at_the_likeliest_boundary():
    rng, n = np.random.default_rng(3), 60
    seen = rng.random((300, n)) < np.where(np.arange(n) < rng.integers(5, n, (300, 1)), 0.7, 0.02)
    before, hits = np.arange(1, n), seen.cumsum(axis=1)[:, :-1]
    strays = seen.sum(axis=1, keepdims=True) - hits
    sides = (hits, before), (before - hits, before), (strays, n - before), (n - before - strays, n - before)
    fits = np.where(strays <= a_few(n), sum(xlogy(count, count / size) for count, size in sides), -np.inf)
    assert np.allclose(fits[np.arange(300), _final_absence(seen)[0] - 1], fits.max(axis=1))
