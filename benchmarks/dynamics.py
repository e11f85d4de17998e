"""Cycles, trends, responses and groups. The peers loop over the features, and do not allow for memory."""

import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import signal, stats
from statsmodels.regression.mixed_linear_model import MixedLM

import temporalmicro as tm
from benchmarks.accuracy.dynamics import World, date
from benchmarks.harness import Case, afresh

SIZES = {
    "small": [(400, 72, 1)],
    "usual": [(20_000, 120, 1), (1500, 1000, 1), (5000, 60, 4)],
    "large": [(200_000, 120, 1)],
}
COHORTS = {"small": [(24, 5, 200)], "usual": [(200, 6, 300)], "large": [(24, 5, 20_000)]}


def clr(study: tm.Study) -> np.ndarray:
    logs = np.log(study.counts.toarray() + 0.5)
    return logs - logs.mean(axis=0)


def lomb_scargle(study: tm.Study) -> list[np.ndarray]:
    days, annual = study.days, np.array([2 * np.pi / 365.25])
    return [signal.lombscargle(days, row - row.mean(), annual, normalize=True) for row in clr(study)]


def mann_kendall(study: tm.Study) -> list[float]:
    days = study.days
    return [stats.kendalltau(days, row).pvalue for row in clr(study)]


def mann_whitney(study: tm.Study) -> list[float]:
    during = study.time.between(*study.events.loc[0, ["start", "end"]]).to_numpy()
    return [stats.mannwhitneyu(row[during], row[~during]).pvalue for row in clr(study)]


def mixed_models(study: tm.Study) -> list[np.ndarray]:
    """A random intercept for each subject, with group, time and their product."""
    treated, time = (study.samples["treatment"] == "treated").to_numpy(), study.days / study.days.max()
    design, subjects = np.c_[np.ones(len(time)), treated, time, treated * time], study.series.to_numpy()
    with warnings.catch_warnings(action="ignore"):
        return [MixedLM(row, design, subjects).fit().pvalues for row in clr(study)]


def over_time(study: tm.Study, name: str, peers: bool = True) -> Iterator[Case]:
    name = f"{name}, {study.shape[0]:,} × {study.shape[1]:,}"
    tests = [(tm.trends, "SciPy Mann–Kendall", mann_kendall)]
    tests += [(tm.cycles, "SciPy Lomb–Scargle", lomb_scargle)] * study.has_dates
    tests += [(tm.responses, "SciPy Mann–Whitney", mann_whitney)] * (len(study.events) > 0)
    for test, peer, loop in tests:
        yield Case(test.__name__, name, afresh(test, study), {peer: partial(loop, study)} if peers else {})


def cases(size: str) -> Iterator[Case]:
    if size == "real":
        yield from over_time(tm.datasets.blanes(), "Blanes")
        yield from over_time(tm.datasets.mice(), "mice")
        return
    rng = np.random.default_rng()
    for n_features, n_times, n_series in SIZES[size]:
        world = World(n_times=n_times, n_taxa=n_features, n_series=n_series, reads=5)
        study = world.study(world.months(rng), np.zeros((world.n_affected, n_times)), rng)
        yield from over_time(study.with_events({"event": (date(30), date(40))}), f"{n_series} series", size != "large")
    for n_subjects, n_visits, n_features in COHORTS[size]:
        study = tm.simulate.cohort(n_subjects, n_visits, n_features, seed=int(rng.integers(2**31)))[0]
        peer = {} if size == "large" else {"statsmodels mixed models": partial(mixed_models, study)}
        name = f"{n_features:,} features, {n_subjects} subjects × {n_visits} visits"
        yield Case("compare_groups", name, afresh(tm.compare_groups, study, "treatment"), peer, target=100)
