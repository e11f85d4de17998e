"""Communities with known guilds that the package's own simulators do not cover."""

import numpy as np
import pandas as pd

import temporalmicro as tm
from benchmarks.accuracy.crowded import autoregressive


def sequenced(logs: np.ndarray, rng: np.random.Generator, depth: float = 30_000, n_series: int = 1) -> tm.Study:
    """Reads of features with these log courses and levels of their own."""
    amounts = np.exp(logs + rng.normal(0, 1, (len(logs), 1)))
    load, n_times = amounts.sum(axis=0), logs.shape[1] // n_series
    counts = rng.poisson(amounts / load * depth * rng.lognormal(0, 0.4, len(load)))
    series = np.repeat([f"s{i:03}" for i in range(n_series)], n_times) if n_series > 1 else None
    return tm.Study.from_arrays(counts, np.tile(np.arange(n_times), n_series), series)


def four_patterns(n_times: int, seed: int) -> tuple[tm.Study, pd.Series]:
    """The paper's patterns without the two stationary ones, so that nothing stands still."""
    study, truth = tm.simulate.patterns(n_times, seed=seed)
    moving = study.take(features=np.arange(400))
    return moving.replace(totals=None), truth.iloc[:400]


def nested_guilds(seed: int, kinship: float = 0.55) -> tuple[tm.Study, np.ndarray, np.ndarray]:
    """Four groups of five guilds, whose curves correlate by `kinship`; and each feature's guild and group."""
    rng = np.random.default_rng(seed)
    guild = np.repeat(np.arange(20), rng.integers(8, 30, 20))
    curves = np.sqrt(kinship) * autoregressive(rng, 4, 80, 0.6).repeat(5, axis=0) + np.sqrt(
        1 - kinship
    ) * autoregressive(rng, 20, 80, 0.5)
    return sequenced(curves[guild] + rng.normal(0, 0.3, (len(guild), 80)), rng), guild, guild // 5


def cohort(n_guilds: int, n_subjects: int, n_visits: int, seed: int) -> tuple[tm.Study, np.ndarray]:
    """Short series of subjects who each have levels of their own and lack some features. A third are independent."""
    rng, m = np.random.default_rng(seed), 240
    truth = np.where(np.arange(m) % 3 == 0, -1, rng.integers(max(n_guilds, 1), size=m)) if n_guilds else np.full(m, -1)
    parts = []
    for _ in range(n_subjects):
        shared, own = autoregressive(rng, n_guilds + 1, n_visits, 0.6)[truth], autoregressive(rng, m, n_visits, 0.6)
        level = rng.normal(0, 1, (m, 1)) - 30 * (rng.random((m, 1)) < 0.3)
        parts.append(level + np.where(truth[:, None] < 0, own, 0.85 * shared + 0.5 * own))
    return sequenced(np.hstack(parts), rng, 10_000, n_subjects), truth


def rare_features(seed: int) -> tuple[tm.Study, np.ndarray]:
    """Independent features, most of them seldom seen, in samples of very uneven depth."""
    rng = np.random.default_rng(seed)
    means = rng.lognormal(-2, 2.5, (1000, 1)) * rng.lognormal(0, 1.2, 60) * rng.lognormal(0, 0.7, (1000, 60))
    return tm.Study.from_arrays(rng.poisson(means)), np.full(1000, -1)


def sized_guilds(sizes: tuple[int, ...], seed: int) -> tuple[tm.Study, np.ndarray]:
    """Guilds of these sizes, with no memory, in a table of amounts."""
    rng, truth = np.random.default_rng(seed), np.repeat(np.arange(len(sizes)), sizes)
    logs = rng.normal(size=(len(sizes), 40))[truth] + rng.normal(4, 1, (len(truth), 1))
    return tm.Study.from_arrays(np.exp(rng.normal(logs, 0.4))).replace(absolute=True), truth


def brief_bloom(seed: int) -> tuple[tm.Study, np.ndarray]:
    """Twenty features that bloom for two samples, and a pair in fixed proportion, among independent features."""
    rng, truth = np.random.default_rng(seed), np.repeat([0, 1, -1], [2, 20, 278])
    means = rng.lognormal(4, 0.7, (300, 80))
    means[1] = 3 * means[0]
    means[truth == 1, 40:42] *= 100
    return tm.Study.from_arrays(rng.poisson(means)), truth


def random_walks(seed: int) -> tuple[tm.Study, np.ndarray]:
    """Independent features that drift without bound."""
    rng = np.random.default_rng(seed)
    return sequenced(rng.normal(0, 0.2, (200, 60)).cumsum(axis=1), rng), np.full(200, -1)


def quiet_guild(seed: int) -> tuple[tm.Study, np.ndarray]:
    """A guild that swings only a little, steady features, and erratic ones."""
    rng, truth = np.random.default_rng(seed), np.repeat([0, 1, -1], [40, 80, 60])
    logs = rng.normal(0, np.where(truth < 0, 1.2, 0.07)[:, None], (180, 60))
    logs[:40] += 0.35 * np.sin(np.arange(60) / 3)
    return sequenced(logs, rng, 1e6), truth


def spoilt_sample(kind: str, seed: int) -> tuple[tm.Study, np.ndarray]:
    """Independent features, and one sample that "failed", was "contaminated" with new sequences, or "spiked"."""
    rng = np.random.default_rng(seed)
    study = sequenced(0.7 * autoregressive(rng, 200, 60, 0.5), rng)
    counts, spoilt = np.vstack([study.counts.toarray(), np.zeros((30, 60), int)]), rng.integers(60)
    if kind == "failed":
        counts[:, spoilt] = 0
        counts[rng.choice(230, 12, replace=False), spoilt] = rng.integers(20, 500, 12)
    elif kind == "spiked":
        counts[:40, spoilt] *= 100
    else:
        counts[200:, spoilt] = rng.integers(20, 2000, 30)
    return tm.Study.from_arrays(counts), np.full(230, -1)
