"""What each constant and term of the baseline, the guilds and the edge test is for: a trial, with it and without."""

from collections.abc import Iterator
from functools import cache, partial
from importlib import import_module
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks.accuracy.trial import Trial
from temporalmicro.runtime.once import once_each
from temporalmicro.stats import baseline
from temporalmicro.stats.synchrony import synchrony

NEVER = 1e9
NOISE, FALSE_24, FALSE_60, FALSE_120 = "independents in noise", *(f"false edges, {n} samples" for n in (24, 60, 120))


# For each area: the name, what takes its place, and the trial and score that notice.
BASELINE = [
    ("witnesses.FEW_READS", 1e-6, "3 seasonal guilds, few reads", "error"),
    (
        "components.log_likelihoods",
        lambda *_, **__: np.zeros((1, 1)),
        "10 seasonal guilds, 40 samples, slow noise",
        "error",
    ),
    ("components.synchrony", lambda rows, *at: synchrony(rows[:0], *at), "3 guilds in three replicates", "error"),
    ("components.NOISE_MARGIN", 1, "3 noisy guilds", "error"),
    ("blocs._WIDTH", 0.01, "2 guilds, 0 independent", "error"),
    ("blocs._SCATTER_WIDTH", 100, "1 guild, 60 independent, 24 samples", "error"),
    ("blocs._FEWEST_VOTES", 1, "halves of real tables", "mean"),
    ("origin._REACH", 0, "2 guilds, 0 independent", "error"),
    ("origin._GUILD_MEMORY", 0, "4 equal guilds, none steady", "error"),
    ("origin._QUIET", 0.01, "a guild beside perfectly still taxa", "error"),
    ("origin._NONE_STILL", 1, "3 related guilds, 60% steady", "error"),
    ("origin._ASTRAY", NEVER, "every taxon peaks in its own month", "error"),
    ("origin._evenness", lambda _: 1, "taxa that die out one by one", "error"),
    ("origin._CONFIDENCE", 1, "3 equal guilds, 30% steady", "error"),
    ("origin._independence", lambda *_: 0, "3 equal guilds, 15% steady", "error"),
    ("plateaus.EVIDENCE", NEVER, "four patterns, none steady", "error"),
    ("plateaus.GAP", 0, "3 seasonal guilds, few reads", "error"),
    ("plateaus.COVERED", 0, "four patterns, none steady", "error"),
    ("plateaus.STRAY", NEVER, "six patterns", "error"),
    ("fitting._BRIEF", 0, "the steady taxa bloom once", "error"),
    ("fitting._MISFIT", NEVER, "mice against qPCR", "error over the depth's"),
    ("retreat._TURNOVER", 1e-9, "a third follow three drivers", "error"),
    ("retreat._LIKES", 0.02, "a bloom planted in the stool", "share of the bloom removed"),
    ("retreat._SHIFT", NEVER, "halves of real tables", "mean"),
]
GUILDS = [
    ("shapes._LEAST_VARIATION", 1e-6, "no guilds: rare, in uneven depths", "noise"),
    ("search._FIT_RANGE", (0.5, 0.5), "a pair and a brief bloom", "AMI"),
    ("search._SEPARATION", 0, "ten guilds of ten", "AMI"),
    ("search._FRINGE", 0, "6 guilds in 30 subjects × 5 visits", "AMI"),
    ("search._FEW", 0, "ten guilds of ten", "AMI"),
    ("search._UNLIKE", 0, "a pair and a brief bloom", "AMI"),
    ("search._ALIKE", NEVER, "precise members that swing unequally", "AMI"),
    ("evidence._MOST_TRIES", 1, "no guilds: random walks", "proven"),
    ("evidence._log_placings", lambda _: NEVER, "real: stool, unfiltered", "guilds proven"),
    ("evidence._MEMBER_FREEDOM", NEVER, "40 guilds", "AMI"),
    ("evidence._IMAGINARY_GROUPS", np.full(3, 0.1), "8 guilds and 30% independent, 20 times", NOISE),
    ("finding._LEAST_COHESION", 0, "six patterns, 100 times", "AMI"),
    ("finding._LEAST_FIT", 0, "real: Blanes", "added independents in noise"),
    ("finding._LEAST_REAL", 0, "8 guilds and 30% independent, 20 times", NOISE),
    ("finding._AS_COHESIVE", 0, "six patterns, 25 times", "AMI"),
    ("finding._STRANGERS", NEVER, "real: Blanes", "added independents in noise"),
    ("finding._ENOUGH_SAMPLES", 0, "real: 20 days of stool", "cohesion over the paper's"),
    ("finding._LEAST_PROBABILITY", 0, "six patterns, 10 times", "AMI"),
    ("finding._FAILED_RICHNESS", 0, "no guilds: one failed sample", "noise"),
    (
        "finding._rests_on_one_sample",
        lambda _, groups, __: np.zeros(groups.n_groups, bool),
        "no guilds: one sample in which 40 features leap",
        "proven",
    ),
    ("finding.STEADY_SPREAD", 0, "a quiet guild beside steady features", "AMI"),
    ("finding._TIGHT", NEVER, "a quiet guild beside steady features", "AMI"),
    ("finding._CLEAR_GAP", 0, "no guilds: hardly varying under a bloom", "noise"),
]
EDGES = [
    ("evidence.MIN_SAMPLES_TO_FOLD", NEVER, "20 pairs: U-shaped, 120 samples", "found"),
    ("evidence._SLOW", NEVER, "null: smooth factors", FALSE_60),
    ("evidence._FALSE_CYCLES", 0, "a whole sea", "true edges"),
    ("evidence._gentler", lambda models, _: models, "10 followers of a smooth factor", "followers found"),
    ("evidence._depth_covariates", lambda given: given.adjust[:0], "null: reagents", FALSE_120),
    ("pairs._unevenness", lambda r, *_: 1 + 0 * r, "null: shallow with memory", FALSE_120),
    ("pairs._series_echoes", lambda rows, _: rows[:, :0], "null: five replicates", FALSE_60),
    ("calibrated._least_p", lambda given: np.zeros(len(given.nodes)), "null: runs", FALSE_24),
    ("calibrated._least_p_of_trends", lambda given: 0 * given.tied, "null: smooth factors", FALSE_24),
    ("variables.closure", lambda *_: SimpleNamespace(correlation=None), "null: eight taxa", FALSE_120),
]
SURROGATES = [("surrogates.normality", lambda rows: np.ones(len(rows)), "no guilds: slow and sparse", "proven")]
AREAS = [
    ("baseline", "stats.depth", BASELINE),
    ("guilds", "temporal.guilds", GUILDS),
    ("guilds", "stats", SURROGATES),
    ("edges", "networks.edges", EDGES),
]


# These guard against what seldom happens, so a few runs may not show it.
_REPEATS = dict.fromkeys(["search._FIT_RANGE", "evidence._MOST_TRIES", "surrogates.normality"], 30)


def _afresh(trial: Trial, score: str, seed: int) -> float:
    with patch.multiple(baseline, _BY_CONTENT={}, _of_library=once_each(baseline._of_library.__wrapped__)):
        return trial.run(seed)[score]


@cache
def _trials_of(area: str) -> dict[str, Trial]:
    return {trial.name: trial for trial in import_module(f"benchmarks.accuracy.{area}").trials()}


def _harm(target: str, stand_in: Any, trial: Trial, score: str, seed: int) -> dict[str, float]:
    """How much worse the score is without it, on the same data."""
    as_it_is = _afresh(trial, score, seed)
    with patch(target, stand_in):
        without = _afresh(trial, score, seed)
    return {f"harm to {score}": (without - as_it_is) * (1 if score in trial.at_most else -1)}


def trials() -> Iterator[Trial]:
    for area, package, removals in AREAS:
        for name, stand_in, trial_name, score in removals:
            trial = _trials_of(area)[trial_name]
            run = partial(_harm, f"temporalmicro.{package}.{name}", stand_in, trial, score)
            yield Trial(
                f"`{name}`: {trial_name}", run, {f"harm to {score}": 0.001}, repeats=_REPEATS.get(name, trial.repeats)
            )
