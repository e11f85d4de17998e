"""The baseline: its distance from the truth in simulations, and its steadiness on real tables, in log units."""

from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np

import temporalmicro as tm
from benchmarks.accuracy.crowded import CASES, autoregressive, crowded
from benchmarks.accuracy.trial import Trial
from temporalmicro.stats.baseline import rival_baselines

Simulated = tuple[tm.Study, np.ndarray]


def sequenced(logs: np.ndarray, rng: np.random.Generator, depth: float = 30_000, series=None) -> Simulated:
    """Reads of taxa with these log courses and levels of their own, and the true baseline."""
    amounts = np.exp(logs + rng.normal(0, 1, (len(logs), 1)))
    truth = depth * rng.lognormal(0, 0.4, logs.shape[1]) / amounts.sum(axis=0)
    return tm.Study.from_arrays(rng.poisson(amounts * truth), series=series), truth


def error(study: tm.Study, truth: np.ndarray) -> float:
    """The s.d. of the log of the baseline over the true one."""
    return float(np.log(tm.baseline(study).to_numpy() / truth).std())


def filled(seed: int, *case: int, **options) -> Simulated:
    simulated = crowded(*case, seed=seed, **options)
    return simulated.study, simulated.baseline


def among_steady(seed: int, n_guilds: int, steady: float, kinship: float = 0, memory: float = 0, n: int = 60):
    """Guilds of equal amplitudes, whose curves correlate by `kinship`, beside taxa that have only their noise."""
    rng = np.random.default_rng(seed)
    curves = np.sqrt(1 - kinship) * autoregressive(rng, n_guilds, n, 0.6)
    curves += np.sqrt(kinship) * autoregressive(rng, 1, n, 0.6)
    shared = curves[rng.integers(n_guilds, size=400)] * (rng.random((400, 1)) > steady)
    return sequenced(shared + 0.5 * autoregressive(rng, 400, n, memory), rng)


def seasonal(seed: int, n_guilds: int, n: int, steady: float = 0.3, memory: float = 0) -> Simulated:
    """Guilds of unequal size that peak at some time of year and drift, sampled every three weeks."""
    rng = np.random.default_rng(seed)
    angles = 2 * np.pi * (np.arange(n) * 21 / 365 + rng.random((n_guilds, 1)))
    curves = rng.uniform(0.5, 1.5, (n_guilds, 1)) * np.cos(angles) + 0.7 * autoregressive(rng, n_guilds, n, 0.6)
    guilds = rng.choice(n_guilds, size=300, p=rng.dirichlet(np.full(n_guilds, 2)))
    shared = curves[guilds] * (rng.random((300, 1)) > steady)
    return sequenced(shared + 0.5 * autoregressive(rng, 300, n, memory), rng)


def unrelated(seed: int, n_taxa: int, memory: float = 0.6) -> Simulated:
    """Independent taxa, one of which blooms a thousandfold for five samples."""
    rng = np.random.default_rng(seed)
    logs = autoregressive(rng, n_taxa, 60, memory) * rng.uniform(0.3, 1.2, (n_taxa, 1))
    logs[0, 30:35] += 7
    return sequenced(logs, rng)


def one_driver(seed: int) -> Simulated:
    """Every taxon answers one driver, up or down."""
    rng = np.random.default_rng(seed)
    return sequenced(rng.normal(size=(200, 1)) * autoregressive(rng, 1, 60, 0.6) + rng.normal(0, 0.5, (200, 60)), rng)


def steady_but_for_a_bloom(seed: int) -> Simulated:
    """Three guilds that always move, and a larger one that is steady except in one sample."""
    rng = np.random.default_rng(seed)
    logs = np.vstack([autoregressive(rng, 3, 60, 0.6), np.zeros(60)]).repeat([60, 60, 60, 90], axis=0)
    logs[180:, 20] += 5
    return sequenced(logs + rng.normal(0, 0.4, logs.shape), rng, depth=1e6)


def two_groups(seed: int) -> Simulated:
    """24 subjects with levels of their own and five visits; in half of them a tenth of the taxa are 12 times higher."""
    rng = np.random.default_rng(seed)
    logs = rng.normal(0, 0.8, (200, 24)).repeat(5, axis=1) + rng.normal(0, 0.5, (200, 120))
    logs[:20, 60:] += np.log(12)
    return sequenced(logs, rng, series=np.arange(24).repeat(5) + 10)


def replicated(seed: int) -> Simulated:
    """Three guilds and some independent taxa, in three replicates that share nine tenths of their noise."""
    rng = np.random.default_rng(seed)
    shared = 0.75 * autoregressive(rng, 200, 30, 0.5)
    shared[:120] += 1.2 * autoregressive(rng, 3, 30, 0.6).repeat(40, axis=0) * rng.uniform(0.6, 1.4, (120, 1))
    study, truth = sequenced(np.tile(shared, 3) + rng.normal(0, 0.25, (200, 90)), rng)
    return tm.Study.from_arrays(study.counts, np.tile(np.arange(30), 3), np.arange(3).repeat(30)), truth


def patterns(seed: int, n_patterns: int, n_times: int) -> Simulated:
    """Ananke's patterns, whose counts are not closed. The last two of the six are the steady ones."""
    study, _ = tm.simulate.patterns(n_times, seed=seed)
    return tm.Study.from_arrays(study.counts[: 100 * n_patterns]), np.ones(n_times)


def crash(seed: int, share: float) -> Simulated:
    """This share of the taxa fall, each by its own amount, for nine samples."""
    rng, n_hit = np.random.default_rng(seed), round(200 * share)
    logs = 0.6 * autoregressive(rng, 200, 40, 0.6)
    logs[:n_hit, 16:25] -= rng.uniform(1.5, 4, (n_hit, 1))
    return sequenced(logs, rng)


def opposite_trends(seed: int) -> Simulated:
    """Two small groups of noisy taxa, one rising and one falling, among quiet ones."""
    rng = np.random.default_rng(seed)
    trends = 3 * rng.choice([-1, 1], (40, 1)) * np.linspace(-0.5, 0.5, 200) + 0.4 * autoregressive(rng, 40, 200, 0.4)
    return sequenced(np.vstack([trends, rng.normal(1, 0.3, (120, 200))]), rng)


def dying_out(seed: int) -> Simulated:
    """A quarter of the taxa fall 150-fold, each at a time of its own, among quiet ones."""
    rng = np.random.default_rng(seed)
    logs = -5.0 * (np.arange(200) >= rng.integers(40, 120, (40, 1))) + 0.4 * autoregressive(rng, 40, 200, 0.4)
    return sequenced(np.vstack([logs, rng.normal(0, 0.3, (120, 200))]), rng, depth=200_000)


def three_drivers(seed: int) -> Simulated:
    """A third of the taxa answer three drivers, each in its own way, and the rest are unrelated."""
    rng = np.random.default_rng(seed)
    logs = 0.5 * autoregressive(rng, 300, 100, 0.5)
    logs[:100] += rng.normal(0.4, 0.8, (100, 3)) @ autoregressive(rng, 3, 100, 0.6)
    return sequenced(logs, rng)


def continuum(seed: int) -> Simulated:
    """Every taxon answers five drivers, each in its own way."""
    rng = np.random.default_rng(seed)
    logs = rng.normal(0, 0.5, (300, 5)) @ autoregressive(rng, 5, 60, 0.6)
    return sequenced(logs + 0.5 * autoregressive(rng, 300, 60, 0.5), rng)


def all_year_round(seed: int, share: float = 0.3) -> Simulated:
    """This share of the taxa peak each at its own time of year, the rest are unrelated, and one blooms."""
    rng, n_seasonal = np.random.default_rng(seed), round(300 * share)
    logs = 0.7 * autoregressive(rng, 300, 72, 0.5)
    logs[:n_seasonal] += 1.5 * np.cos(2 * np.pi * (np.arange(72) / 12 + rng.random((n_seasonal, 1))))
    logs[-1, 30:40] += 6
    return sequenced(logs, rng)


def wide_walks(seed: int) -> Simulated:
    """Unrelated taxa that drift over three orders of magnitude."""
    rng = np.random.default_rng(seed)
    return sequenced(rng.normal(0, 0.35, (150, 80)).cumsum(axis=1), rng)


def comings_and_goings(seed: int, floor: float) -> Simulated:
    """An extinction, an arrival, a season and a brief bloom, each of which falls to `floor`. Nothing is steady."""
    rng, time = np.random.default_rng(seed), np.arange(60)
    last, first, peak = rng.integers(20, 40, 3)
    courses = np.array([time < last, time > first, np.sin(time * np.pi / 12) ** 2, 3 * (abs(time - peak) < 2)])
    return sequenced(np.log(courses + floor).repeat(30, axis=0) + rng.normal(0, 0.25, (120, 60)), rng)


def scarce(seed: int, n_guilds: int) -> Simulated:
    """Seasonal guilds among steady taxa, read so thinly and unevenly that most counts are small."""
    study, truth = seasonal(seed, n_guilds, 60)
    rng = np.random.default_rng(seed)
    kept = 0.05 * rng.lognormal(0, 1, 60).clip(max=20)
    return tm.Study.from_arrays(rng.binomial(study.counts.toarray(), kept)), truth * kept


def perfectly_still(seed: int) -> Simulated:
    """A guild with noise of its own, beside three times as many taxa that have none."""
    rng = np.random.default_rng(seed)
    return sequenced(
        np.vstack([2 * np.cos(np.arange(60) / 2) + rng.normal(0, 0.5, (40, 60)), np.zeros((120, 60))]), rng
    )


def _errors(simulate: Callable[[int], Simulated], seed: int) -> dict[str, float]:
    study, truth = simulate(seed)
    return {"error": error(study, truth), "error of the depth": np.log(study.totals / truth).std()}


def _rivals(simulate: Callable[[int], Simulated], seed: int) -> dict[str, float]:
    study, truth = simulate(seed)
    rivals = [rival[0] for rival in rival_baselines(study)]
    errors = [np.log(sizes / truth).std() for sizes in (tm.baseline(study).to_numpy(), *rivals)]
    return {"has rivals": bool(rivals), "the truth is among them": min(errors) < 0.3}


@cache
def _real(name: str) -> tm.Study:
    if name == "mice":
        return tm.datasets.mice().filter(min_depth=1000).replace(absolute=None)
    return {"stool": tm.datasets.stool, "Blanes": tm.datasets.blanes, "L4": tm.datasets.l4}[name]()


def _halves(own_depths: bool, seed: int) -> dict[str, float]:
    """How far two halves of the 150 commonest taxa disagree."""
    scores = {}
    for name in ("stool", "Blanes", "L4", "mice"):
        study = _real(name)
        common = np.random.default_rng(seed).permutation(np.argsort(-study.reads.to_numpy())[:150])
        halves = (study.take(half) for half in (common[::2], common[1::2]))
        first, second = (tm.baseline(half.replace(totals=None) if own_depths else half) for half in halves)
        scores[name] = np.log((first / second)[first * second > 0]).std()
    return scores | {"mean": np.mean(list(scores.values()))}


def _against_qpcr(seed: int) -> dict[str, float]:
    study = _real("mice")
    load = tm.datasets.mice().amounts.iloc[:, 0].reindex(study.sample_ids)
    off, plain = np.log(tm.baseline(study) / study.totals * load), np.log(load)
    settled = study.days > 2
    return {
        "error over the depth's": off.std() / plain.std(),
        "the same after day 2": off[settled].std() / plain[settled].std(),
    }


def _planted_bloom(seed: int) -> dict[str, float]:
    """One more taxon takes nine tenths of eight samples of a real table."""
    study = _real("stool")
    bloom = np.zeros(study.shape[1], dtype=int)
    at = np.random.default_rng(seed).integers(study.shape[1] - 8) + np.arange(8)
    bloom[at] = 9 * study.totals.to_numpy()[at]
    moved = np.log(tm.baseline(study.replace(totals=study.totals.to_numpy() + bloom)) / tm.baseline(study))
    return {"share of the bloom removed": 1 - (moved.iloc[at].mean() - moved.median()) / np.log(10)}


def _failed_sample(seed: int) -> dict[str, float]:
    study = _real("stool")
    return {"baseline over depth": (tm.baseline(study) / study.totals)[study.days == 28].item()}


# The simulator, and the largest mean error allowed.
SIMULATIONS: dict[str, tuple[Callable[[int], Simulated], float]] = {
    **{f"{k} guilds, {m} independent": (lambda seed, case=(k, m): filled(seed, *case), 0.25) for k, m in CASES},
    "2 guilds, many zeros": (lambda seed: filled(seed, 2, 0, unevenness=1.5, depth=10_000), 0.35),
    "3 guilds, 24 samples": (lambda seed: filled(seed, 3, 0, n_samples=24), 0.4),
    "3 equal guilds, 30% steady": (partial(among_steady, n_guilds=3, steady=0.3), 0.1),
    "3 equal guilds, 15% steady": (partial(among_steady, n_guilds=3, steady=0.15), 0.15),
    "3 related guilds, 60% steady": (partial(among_steady, n_guilds=3, steady=0.6, kinship=0.7), 0.1),
    "20 guilds, 30% steady, slow noise": (partial(among_steady, n_guilds=20, steady=0.3, memory=0.8), 0.15),
    "3 seasonal guilds, 20 samples": (partial(seasonal, n_guilds=3, n=20), 0.25),
    "10 seasonal guilds, 40 samples, slow noise": (partial(seasonal, n_guilds=10, n=40, memory=0.8), 0.1),
    "6 seasonal guilds, none steady": (partial(seasonal, n_guilds=6, n=60, steady=0), 0.65),
    "1 guild, 60 independent, 24 samples": (lambda seed: filled(seed, 1, 60, n_samples=24), 0.3),
    "2 precise guilds, 150 samples": (lambda seed: filled(seed, 2, 0, n_samples=150, noise=0.1, depth=1e6), 0.15),
    "3 noisy guilds": (lambda seed: filled(seed, 3, 0, noise=0.8), 0.45),
    "4 equal guilds, none steady": (partial(among_steady, n_guilds=4, steady=0), 0.65),
    "3 seasonal guilds, few reads": (partial(scarce, n_guilds=3), 0.3),
    "a guild beside perfectly still taxa": (perfectly_still, 0.1),
    "a third of the taxa crash": (partial(crash, share=0.3), 0.1),
    "opposite trends": (opposite_trends, 0.1),
    "peaks all year round, and a bloom": (all_year_round, 0.15),
    "every taxon peaks in its own month": (partial(all_year_round, share=1), 0.3),
    "taxa that die out one by one": (dying_out, 0.1),
    "a third follow three drivers": (three_drivers, 0.15),
    "all follow five drivers": (continuum, 0.15),
    "wide random walks": (wide_walks, 0.5),
    "two thirds of the taxa crash": (partial(crash, share=0.65), 0.3),
    "guilds that vanish, none steady": (partial(comings_and_goings, floor=1e-4), 0.5),
    "guilds that dwindle, none steady": (partial(comings_and_goings, floor=0.02), 0.7),
    "the steady taxa bloom once": (steady_but_for_a_bloom, 0.45),
    "one driver of all": (one_driver, 0.3),
    "200 unrelated, a bloom": (partial(unrelated, n_taxa=200), 0.08),
    "100 unrelated and slow, a bloom": (partial(unrelated, n_taxa=100, memory=0.95), 0.15),
    "10 unrelated, a bloom": (partial(unrelated, n_taxa=10), 0.45),
    "two groups of subjects": (two_groups, 0.2),
    "3 guilds in three replicates": (replicated, 0.3),
    "six patterns, 15 samples": (partial(patterns, n_patterns=6, n_times=15), 0.2),
    "six patterns": (partial(patterns, n_patterns=6, n_times=100), 0.15),
    "four patterns, none steady": (partial(patterns, n_patterns=4, n_times=100), 0.35),
}


def trials() -> Iterator[Trial]:
    for name, (simulate, most) in SIMULATIONS.items():
        yield Trial(name, partial(_errors, simulate), at_most={"error": most}, repeats=12)
    undecided = partial(_rivals, lambda seed: filled(seed, 1, 60, amplitudes=(1, 1)))
    yield Trial("one equal guild, 60 independent", undecided, at_least={"the truth is among them": 0.5}, repeats=20)
    decided = partial(_rivals, partial(among_steady, n_guilds=1, steady=0.67))
    yield Trial("one equal guild, two thirds steady", decided, at_most={"has rivals": 0.05})
    yield Trial("halves of real tables", partial(_halves, False), at_most={"mean": 0.4}, repeats=5)
    yield Trial("halves that know only their own reads", partial(_halves, True), repeats=5)
    yield Trial("mice against qPCR", _against_qpcr, at_most={"error over the depth's": 1}, repeats=1)
    yield Trial("a bloom planted in the stool", _planted_bloom, at_least={"share of the bloom removed": 0.8}, repeats=5)
    bounds = {"baseline over depth": 0.01}, {"baseline over depth": 1}
    yield Trial("the failed stool sample of day 28", _failed_sample, *bounds, repeats=1)
