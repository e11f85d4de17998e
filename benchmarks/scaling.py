"""Ten times the samples, or the subjects, should cost at most ten times the time.

Each stage is set beside ten runs of itself on a tenth of the input, so a ratio of 1 or more meets that.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

import temporalmicro as tm
from benchmarks.accuracy.dynamics import World, date
from benchmarks.harness import Case, afresh

N_FEATURES, N_VISITS = 300, 6
# The samples of one series, and the subjects of a cohort.
SIZES = {"small": (1000, 200), "large": (4000, 1500)}


def simulated(n_times: int, n_series: int, rng: np.random.Generator) -> tm.Study:
    """Six years, with an event, two factors and two groups of subjects."""
    world = World(0.5 ** (n_times / 72), n_times, N_FEATURES, n_series, synchrony=0.3 * (n_series > 1), reads=20)
    months = world.months(rng) * 72 / n_times
    study = world.study(months, np.zeros((world.n_affected, n_times)), rng)
    sheet = study.samples
    sheet["arm"] = sheet["series"] % 2
    factors = pd.DataFrame(rng.normal(size=(len(sheet), 2)), sheet.index, ["rain", "wind"])
    return study.replace(samples=sheet, environment=factors, events={"event": (date(30), date(40))})


def _of_clusters(stage: Callable[[tm.Clusters], object], study: tm.Study) -> object:
    return stage(tm.Clusters(study, np.arange(N_FEATURES) % 10))


def _control(study: tm.Study) -> object:
    return tm.negative_control(study, n_surrogates=1)


STAGES: dict[str, Callable[[tm.Study], object]] = {
    **{name: getattr(tm, name) for name in ("diversity", "ordinate", "turnover", "shifts", "odd_samples")},
    **{name: getattr(tm, name) for name in ("label_patterns", "cycles", "trends", "responses", "find_guilds")},
    "compare_groups": partial(tm.compare_groups, groups="arm"),
    "cross_factors": partial(_of_clusters, tm.cross_factors),
    "succession": partial(_of_clusters, tm.succession),
    **{name: getattr(tm, name) for name in ("network", "seasonal_networks", "lagged_network")},
    "network and its control": _control,
    "analyse": tm.analyse,
}


def _ten_times(call: Callable[[], object]) -> None:
    for _ in range(10):
        call()


def cases(size: str) -> Iterator[Case]:
    if size not in SIZES:
        return
    rng, (n_samples, n_subjects) = np.random.default_rng(), SIZES[size]
    pairs = {
        f"{n_samples:,} samples": [simulated(n_samples // part, 1, rng) for part in (1, 10)],
        f"{n_subjects:,} subjects × {N_VISITS}": [simulated(N_VISITS, n_subjects // part, rng) for part in (1, 10)],
    }
    for name, (whole, tenth) in pairs.items():
        for stage, run in STAGES.items():
            if stage != "compare_groups" or len(whole.series_slices) > 1:
                peers = {"ten runs on a tenth": partial(_ten_times, afresh(run, tenth))}
                yield Case(stage, f"{N_FEATURES} × {name}", afresh(run, whole), peers, target=1)
