"""Cycles, trends, responses and groups: false discovery rate, power and coverage, at a nominal 0.05."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

import temporalmicro as tm
from benchmarks.accuracy.trial import Trial

MONTH = 365.25 / 12
FDR, COVERAGE = 0.10, 0.90


@dataclass(frozen=True)
class World:
    """Monthly samples of taxa whose log noise has s.d. 1. The first 15% of the taxa are affected."""

    memory: float = 0.5
    n_times: int = 72
    n_taxa: int = 400
    n_series: int = 1
    synchrony: float = 0  # the share of the latent variance that all series have in common
    white: float = 0  # the share of the variance that has no memory
    reads: float = 200  # of a typical taxon in a sample
    n_odd: int = 0  # samples whose taxa are shuffled
    shocks: float = 1000  # degrees of freedom of the innovations: few give heavy tails
    mixed: bool = False  # each taxon has a memory of its own, up to `memory`, and an s.d. of its own
    size: float = 1  # of the effects

    @property
    def n_affected(self) -> int:
        return round(0.15 * self.n_taxa)

    def months(self, rng: np.random.Generator) -> np.ndarray:
        return np.arange(self.n_times) + rng.uniform(-0.35, 0.35, self.n_times)

    def noise(self, months: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """Taxa × series × times."""
        shape = (self.n_taxa, self.n_series + 1, self.n_times)
        latent = rng.standard_t(self.shocks, shape) * np.sqrt(1 - 2 / self.shocks)
        memory = self.memory * (rng.random((self.n_taxa, 1)) ** 0.5 if self.mixed else 1)
        for t, gap in enumerate(np.diff(months), 1):
            latent[..., t] = memory**gap * latent[..., t - 1] + np.sqrt(1 - memory ** (2 * gap)) * latent[..., t]
        latent = np.sqrt(self.synchrony) * latent[:, :1] + np.sqrt(1 - self.synchrony) * latent[:, 1:]
        noise = np.sqrt(1 - self.white) * latent + np.sqrt(self.white) * rng.standard_normal(latent.shape)
        return noise * (rng.lognormal(-0.1, 0.4, (self.n_taxa, 1, 1)) if self.mixed else 1)

    def study(self, months: np.ndarray, signal: np.ndarray, rng: np.random.Generator) -> tm.Study:
        """`signal` is affected taxa × times, or has a middle axis for the series."""
        logs = self.noise(months, rng) + rng.normal(0, 1, (self.n_taxa, 1, 1))
        logs += rng.normal(0, 0.5, (self.n_taxa, self.n_series, 1))
        logs[: self.n_affected] += signal.reshape(self.n_affected, -1, self.n_times)
        amounts = np.exp(logs.clip(max=12)).reshape(self.n_taxa, -1)
        for column in rng.choice(amounts.shape[1], self.n_odd, replace=False):
            amounts[:, column] = rng.permutation(amounts[:, column]) * rng.lognormal(0, 2, self.n_taxa)
        counts = rng.poisson(self.reads * amounts * rng.lognormal(0, 0.4, amounts.shape[1]))
        series = np.repeat(np.arange(self.n_series), self.n_times)
        return tm.Study.from_arrays(counts, np.tile(date(months), self.n_series), series)


def date(months: Any) -> Any:
    return pd.Timestamp("2010-01-01") + pd.to_timedelta(months * MONTH, "D").round("min")


def scores(table: pd.DataFrame, true_effects: np.ndarray) -> dict[str, float]:
    """`true_effects` are the natural logs of the first rows' folds; the other rows have none."""
    found, real = (table["q"] <= 0.05).to_numpy(), np.arange(len(table)) < len(true_effects)
    truth, affected = true_effects / np.log(2), table[real]
    covered = (affected["low"] <= truth) & (truth <= affected["high"])
    return {"FDR": found[~real].sum() / max(found.sum(), 1), "power": found[real].mean(), "coverage": covered.mean()}


def signs(world: World) -> np.ndarray:
    return world.size * (-1.0) ** np.arange(world.n_affected)


# A rare taxon's fall ends at the limit of detection, so there the intervals do not cover the planted effect.
def cycle(world: World, seed: int) -> dict[str, float]:
    rng = np.random.default_rng(seed)
    months, peaks = world.months(rng), rng.random(world.n_affected)
    table = tm.cycles(world.study(months, world.size * np.cos(2 * np.pi * (months / 12 - peaks[:, None])), rng))
    low, high = (table[end].to_numpy()[: len(peaks)] for end in ("peak_low", "peak_high"))
    missed = (1 + 365.25 * peaks - low) % 365.25 > (high - low) % 365.25
    return scores(table, np.full(len(peaks), 2 * world.size)) | {"coverage of the peak": 1 - missed.mean()}


def trend(world: World, seed: int) -> dict[str, float]:
    rng = np.random.default_rng(seed)
    months, sizes = world.months(rng), 2.5 * signs(world)
    signal = np.outer(sizes, (months - months.mean()) / np.ptp(months))
    return scores(tm.trends(world.study(months, signal, rng)), sizes)


def step(world: World, seed: int, delay: int = 0, overrun: int = 0, stagger: int = 0) -> dict[str, float]:
    """A step of 2 for a seventh of the record. It may come late, outlast the event, or differ in time by series."""
    rng = np.random.default_rng(seed)
    months, sizes, length = world.months(rng), 2 * signs(world), max(world.n_times // 7, 2)
    starts = int(0.4 * world.n_times) + stagger * np.arange(world.n_series)
    since = np.arange(world.n_times) - starts[:, None]
    signal = sizes[:, None, None] * ((since >= delay) & (since < length + overrun))
    events = [(date(start - 0.5), date(start + length - 0.5), str(series)) for series, start in enumerate(starts)]
    return scores(tm.responses(world.study(months, signal, rng), {"event": events}).loc["event"], sizes)


def one_bloom(seed: int) -> dict[str, float]:
    """Three years, in one of which each affected taxon blooms."""
    rng, world = np.random.default_rng(seed), World(n_times=36, memory=0.3)
    months, when = world.months(rng), rng.uniform(3, 33, (world.n_affected, 1))
    table = tm.cycles(world.study(months, 6 * np.exp(-(((months - when) / 2) ** 2)), rng))
    return {"called cycles": (table["q"][: world.n_affected] <= 0.05).mean()}


def groups(seed: int, rarefy: int | None = None, keep: str | None = None, **options: Any) -> dict[str, float]:
    study, truth = tm.simulate.cohort(seed=seed, **options)
    study = study.select(keep) if keep else study
    table = tm.compare_groups(study.rarefy(rarefy, seed) if rarefy else study, "treatment")
    planted = np.log(options.get("fold", 12)) * (-1.0) ** np.arange((truth == "course").sum())
    found = table.loc["level", "q"] <= 0.05
    level = {"FDR of levels": found[truth == "nothing"].sum() / max(found.sum(), 1)}
    course = scores(table.loc["course"], planted)
    if keep:  # the effect is the change over the usual follow-up, which is then shorter than was planted
        del course["coverage"]
    sizes = np.log2(options.get("fold", 12)) * (-1.0) ** np.arange(len(truth))
    covered = (table.loc["level", "low"] <= sizes) & (sizes <= table.loc["level", "high"])
    levels = {"power for levels": found, "coverage of levels": covered}
    return course | level | {name: holds[truth == "level"].mean() for name, holds in levels.items()}


def cut_sixteenfold(study: tm.Study, start: float, end: float) -> pd.Index:
    """The features whose share fell sixteenfold in every series, from the days before an event to its second half."""
    shares, days = study.proportions().toarray(), study.days
    windows = (days > start - 4) & (days <= start), (days > (start + end) / 2) & (days <= end)
    means = [[shares[:, at][:, window[at]].mean(axis=1) for at in study.series_slices.values()] for window in windows]
    before, during = np.array(means) + 1 / study.totals.median()
    return study.feature_ids[(before >= 16 * during).all(axis=0)]


def mice(seed: int) -> dict[str, float]:
    study = tm.datasets.mice().filter(min_samples=4).as_time_series()
    cut, alone = cut_sixteenfold(study, 35.5, 42.5), study.with_events(None)

    def found(x: tm.Study, start: float, end: float) -> pd.Series:
        table = tm.responses(x, {"event": (start, end)}).loc["event"]
        return np.sign(table["effect"]).where(table["q"] <= 0.05, 0)

    return {
        "found": (found(study, 35.5, 42.5)[cut] < 0).mean(),
        "found, with no other event named": (found(alone, 35.5, 42.5)[cut] < 0).mean(),
        "sham": (found(study, 11.5, 18.5) != 0).mean(),
        "sham, with no other event named": (found(alone, 11.5, 18.5) != 0).mean(),
    }


def stool_shams(seed: int) -> dict[str, float]:
    """Nine days at random before the infection, and as many after it."""
    study, rng = tm.datasets.stool().filter(min_samples=10), np.random.default_rng(seed)
    starts = rng.choice(study.days[study.days < 135][10:]), rng.choice(study.days[study.days > 175][:-10])
    tables = [tm.responses(study, {"Salmonella": (151, 159), "sham": (start, start + 8)}) for start in starts]
    return {"sham": np.mean([(table.loc["sham", "q"] <= 0.05).mean() for table in tables])}


WORLDS = {
    "memory 0": World(0),
    "memory 0.5": World(0.5),
    "memory 0.8": World(0.8),
    "mixed memories up to 0.95": World(0.95, white=0.2, mixed=True),
    "rare taxa": World(reads=0.15, size=1.5),
    "heavy tails": World(shocks=3),
    "4 odd samples": World(n_odd=4),
    "24 samples": World(n_times=24, size=2),
    "20 taxa": World(n_taxa=20, size=1.5),
    "4 series": World(0.8, 36, 200, n_series=4),
    "4 series in step": World(0.8, 36, 200, n_series=4, synchrony=0.8, white=0.3, size=1.5),
}
COHORTS: dict[str, dict[str, Any]] = {
    "24 subjects × 5 visits": {"missed": 0},
    "30% of visits missed": {"missed": 0.3},
    "80 subjects, large effects": {"n_subjects": 80, "fold": 30, "affected": 0.15},
    "8 subjects": {"n_subjects": 8, "fold": 100},
    "100 reads a sample": {"n_subjects": 40, "rarefy": 100},
    "4 treated among 24": {"n_subjects": 40, "keep": "treatment == 'control' or subject < 'S09'", "rarefy": 500},
    "the treated leave early": {"keep": "treatment == 'control' or day < 70", "fold": 100},
}
POWER = {
    "cycles": {"memory 0": 0.95, "memory 0.5": 0.7, "memory 0.8": 0.8},
    "trends": {"memory 0": 0.9, "memory 0.5": 0.55},
    "responses": {"memory 0": 0.9, "memory 0.5": 0.7, "memory 0.8": 0.7},
}


def trials() -> Iterator[Trial]:
    for test, run in {"cycles": cycle, "trends": trend, "responses": step}.items():
        for name, world in WORLDS.items():
            least = {"power": POWER[test][name], "coverage": COVERAGE} if name in POWER[test] else {}
            yield Trial(f"{test}: {name}", partial(run, world), least, {"FDR": FDR}, 15)
    yield Trial("cycles: one bloom in three years", one_bloom, at_most={"called cycles": 0.02})
    shapes = {"3 samples late": {"delay": 3}, "5 samples too long": {"overrun": 5}, "for good": {"overrun": 72}}
    for name, shape in shapes.items():
        yield Trial(f"responses: {name}", partial(step, World(size=1.5), **shape), at_most={"FDR": FDR}, repeats=5)
    staggered = partial(step, WORLDS["4 series in step"], stagger=4)
    yield Trial("responses: at different times in 4 series", staggered, at_most={"FDR": FDR}, repeats=5)
    for name, options in COHORTS.items():
        least = {"power": 0.8} if name.startswith("24") else {}
        least |= {"coverage": COVERAGE, "coverage of levels": COVERAGE} if "keep" not in options else {}
        yield Trial(f"groups: {name}", partial(groups, **options), least, {"FDR": FDR, "FDR of levels": FDR}, 10)
    least = {"found": 0.9, "found, with no other event named": 0.9}
    yield Trial("real: vancomycin in mice", mice, least, {"sham": 0.02, "sham, with no other event named": 0.02}, 1)
    yield Trial("real: sham events in stool", stool_shams, at_most={"sham": 0.02}, repeats=4)
