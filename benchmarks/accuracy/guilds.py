"""What guilds recover, what they leave as noise and how steady they are; and the eps tree on the paper's patterns."""

import os
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_mutual_info_score

import temporalmicro as tm
from benchmarks.accuracy import guild_simulations as simulations
from benchmarks.accuracy.crowded import CASES, autoregressive, crowded
from benchmarks.accuracy.trial import Trial

Simulator = Callable[[int], Any]  # from a seed to a study and its true labels


def planted(*sizes: int, **options: Any) -> Simulator:
    return lambda seed: tm.simulate.guilds(*sizes, seed=seed, **options)


NULLS: dict[str, Simulator] = {
    "white": planted(300, 0),
    "slow": planted(300, 0, autocorrelation=0.8),
    "slow and short": planted(300, 0, 25, autocorrelation=0.8, noise=1),
    "slow and sparse": planted(300, 0, autocorrelation=0.8, noise=1.5, reads_per_feature=3),
    "bloom in shallow samples": planted(300, 0, bloom=True, reads_per_feature=5),
    "hardly varying under a bloom": planted(300, 0, noise=0.1, reads_per_feature=2000, bloom=True),
    "rare, in uneven depths": simulations.rare_features,
    "five features": planted(5, 0, 30),
    "30 subjects × 5 visits": partial(simulations.cohort, 0, 30, 5),
    "one failed sample": partial(simulations.spoilt_sample, "failed"),
    "one contaminated sample": partial(simulations.spoilt_sample, "contaminated"),
    "one sample in which 40 features leap": partial(simulations.spoilt_sample, "spiked"),
}
RECOVERIES: dict[str, tuple[Simulator, float]] = {
    "six patterns, 10 times": (partial(tm.simulate.patterns, 10, 100), 0.85),
    "six patterns, 25 times": (partial(tm.simulate.patterns, 25, 100), 0.95),
    "six patterns, 100 times": (partial(tm.simulate.patterns, 100, 100), 0.99),
    "four patterns, none steady": (partial(simulations.four_patterns, 50), 0.95),
    "40 guilds": (planted(1500, 40), 0.97),
    "a pair and a brief bloom": (simulations.brief_bloom, 0.9),
    "a quiet guild beside steady features": (simulations.quiet_guild, 0.9),
    "ten guilds of ten": (partial(simulations.sized_guilds, (10,) * 10), 0.95),
    "one large guild and three small": (partial(simulations.sized_guilds, (150, 60, 50, 40)), 0.95),
    "precise members that swing unequally": (partial(crowded, 3, 0, noise=0.1, depth=1e6), 0.95),
    "6 guilds in 30 subjects × 5 visits": (partial(simulations.cohort, 6, 30, 5), 0.9),
    **{f"crowded: {k} guilds, {others} independent": (partial(crowded, k, others), 0.85) for k, others in CASES},
}
MIXTURES: dict[str, tuple[Simulator, float]] = {
    "10 guilds and 30% independent": (planted(500, 10, independent=0.3), 0.95),
    "20 guilds and 30% slow independent": (planted(600, 20, independent=0.3, autocorrelation=0.8), 0.95),
    "10 guilds and 30% slow independent, 40 times": (planted(500, 10, 40, independent=0.3, autocorrelation=0.8), 0.9),
    "8 guilds and 30% independent, 20 times": (planted(400, 8, 20, independent=0.3), 0.8),
    "3 guilds and 30% independent": (planted(300, 3, 60, independent=0.3), 0.9),
    "2 guilds and 30% independent": (planted(300, 2, 60, independent=0.3), 0.9),
}
REAL = {"stool": cache(tm.datasets.stool), "Blanes": cache(tm.datasets.blanes)}
BOG = Path(os.environ.get("TEMPORALMICRO_DATA", "")) / "bog/trout_bog.tsv.gz"


@cache
def trout_bog() -> tm.Study:
    """The upper layer of the lake."""
    study = tm.load(BOG, sample_names="{site}{date}.{replicate}", time="date", series="site")
    return study.select(site="TBE").merge_replicates()


def ami(truth: Any, labels: Any) -> float:
    return adjusted_mutual_info_score(truth, labels, average_method="max")


def recovery(simulate: Simulator, seed: int) -> dict[str, float]:
    study, truth = simulate(seed)[:2]
    return {"AMI": ami(truth, tm.find_guilds(study, seed=seed).labels)}


def null(simulate: Simulator, seed: int) -> dict[str, float]:
    guilds = tm.find_guilds(simulate(seed)[0], seed=seed)
    return {"noise": (guilds.labels < 0).mean(), "proven": guilds.n_clusters - len(guilds.parameters["tentative"])}


def mixture(simulate: Simulator, seed: int) -> dict[str, float]:
    study, truth = simulate(seed)
    noise = tm.find_guilds(study, seed=seed).labels < 0
    return {"independents in noise": noise[truth < 0].mean(), "members in noise": noise[truth >= 0].mean()}


def broad(seed: int) -> dict[str, float]:
    study, _, group = simulations.nested_guilds(seed)
    guilds = tm.find_guilds(study, seed=seed)
    return {"AMI": ami(group, tm.coarsen(guilds).labels), "AMI, n=4": ami(group, tm.coarsen(guilds, 4).labels)}


def with_strangers(study: tm.Study, n: int, seed: int) -> tm.Study:
    """A real table, and below it `n` independent features that are as common as its own."""
    rng = np.random.default_rng(seed)
    means = tm.baseline(study).to_numpy() * np.exp(autoregressive(rng, n, study.shape[1], 0.6))
    means *= rng.choice(study.reads, (n, 1)) / means.sum(axis=1, keepdims=True)
    return tm.Study.from_arrays(np.vstack([study.counts.toarray(), rng.poisson(means)]), study.time, study.series)


def steadiness(load: Callable[[], tm.Study], seed: int) -> dict[str, float]:
    """How the noise moves with the seed and the filter, and whether made-up independent features end up in it."""
    study = load().as_time_series().filter(min_samples=3)
    first, second = (tm.find_guilds(study, seed=one).labels < 0 for one in (seed, seed + 10**6))
    shares = [tm.find_guilds(study.filter(min_prevalence=p), seed=seed).noise_share for p in (0.1, 0.15, 0.2)]
    spiked = with_strangers(study, 100, seed)
    return {
        "moved by a new seed": (first != second).mean(),
        "range of noise share over filters": np.ptp(shares),
        "added independents in noise": (tm.find_guilds(spiked, seed=seed).labels.iloc[-100:] < 0).mean(),
    }


def proven_share(seed: int) -> dict[str, float]:
    guilds = tm.find_guilds(REAL["stool"](), seed=seed)
    return {"guilds proven": 1 - len(guilds.parameters["tentative"]) / guilds.n_clusters}


def _methods(seed: int) -> tuple[Callable[[tm.Study], tm.Clusters], ...]:
    return partial(tm.find_guilds, seed=seed), lambda half: tm.cluster(half).cut()


def cohesion(seed: int) -> dict[str, float]:
    scores = {name: [tm.held_out_cohesion(load(), method) for method in _methods(seed)] for name, load in REAL.items()}
    ratios = {name: ours / papers for name, (ours, papers) in scores.items()}
    return ratios | {"geometric mean": np.sqrt(np.prod([*ratios.values()]))}


def short_cohesion(seed: int) -> dict[str, float]:
    study = REAL["stool"]().take(samples=range(20))
    ours, papers = (tm.held_out_cohesion(study, method) for method in _methods(seed))
    return {"cohesion over the paper's": ours / papers}


def eps_tree(n_times: int, seed: int) -> dict[str, float]:
    study, patterns = tm.simulate.patterns(n_times, seed=seed)
    truth, tree = pd.factorize(patterns)[0], tm.cluster(study)
    best = max(ami(truth, tree.cut(eps).labels) for eps in tree.sweep().drop_duplicates().index)
    return {"best eps": best, "recommended eps": ami(truth, tree.cut().labels)}


def trials() -> Iterator[Trial]:
    for name, (simulate, target) in RECOVERIES.items():
        yield Trial(name, partial(recovery, simulate), at_least={"AMI": target}, repeats=15)
    for name, (simulate, target) in MIXTURES.items():
        yield Trial(
            name,
            partial(mixture, simulate),
            {"independents in noise": target},
            {"members in noise": 0.1 if target >= 0.9 else 0.2},
            15,
        )
    for name, simulate in NULLS.items():
        least = {} if "leap" in name else {"noise": 0.95}  # features that leap together are a tentative guild
        yield Trial(f"no guilds: {name}", partial(null, simulate), least, {"proven": 0.25}, 10)
    yield Trial("no guilds: random walks", partial(null, simulations.random_walks), {"noise": 0.95}, {"proven": 0.25})
    yield Trial("broad guilds: four groups of five", broad, at_least={"AMI": 0.95, "AMI, n=4": 0.95}, repeats=5)
    limits = {"moved by a new seed": 0.03, "range of noise share over filters": 0.15}
    for name, load in (REAL | {"Trout Bog": trout_bog} if BOG.exists() else REAL).items():
        yield Trial(f"real: {name}", partial(steadiness, load), {"added independents in noise": 0.95}, limits, 2)
    yield Trial("real: stool, unfiltered", proven_share, {"guilds proven": 0.6}, repeats=2)
    yield Trial("real: 20 days of stool", short_cohesion, {"cohesion over the paper's": 1.3}, repeats=2)
    targets = {"stool": 1.3, "Blanes": 1.3, "geometric mean": 2}
    yield Trial("real: held-out cohesion over the paper's", cohesion, at_least=targets, repeats=1)
    for n_times, least, most in (10, 0.8, 1), (25, 0.8, 1), (100, 0.8, 1), (500, 0.59, 0.79), (1000, 0.52, 0.72):
        bounds = {"best eps": least}, {"best eps": most, "recommended eps": 0.6}
        yield Trial(f"eps tree, {n_times:,} times", partial(eps_tree, n_times), *bounds, repeats=4)
