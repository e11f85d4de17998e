"""False and true edges of the calibrated rule, mostly on data made here and not by the package's own simulator."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy.ndimage import gaussian_filter1d

import temporalmicro as tm
from benchmarks.accuracy.crowded import CASES, crowded, false_edge_share
from benchmarks.accuracy.trial import Trial


def wandering(rng, n_rows, steps, phi):
    values = rng.normal(size=(n_rows, len(steps)))
    for t in range(1, len(steps)):
        kept = phi ** steps[t]
        values[:, t] = kept * values[:, t - 1] + np.sqrt(1 - kept**2) * values[:, t]
    return values


def unrelated(
    n, seed, m=300, phi=0.0, spread=1.0, depth=5e4, depth_range=1, uneven=0, n_series=1, twist="", plant=None
):
    """Taxa that go their own ways, except that `plant` ties each of the first 20 odd rows to the row before."""
    rng = np.random.default_rng([n, seed])
    steps, series = rng.lognormal(0, uneven, n), np.arange(n) * n_series // n
    time, steps = np.cumsum(steps), np.where(np.diff(series, prepend=-1), np.inf, steps)
    z = wandering(rng, m, steps, phi)
    if twist == "smooth":
        z = 3 * gaussian_filter1d(z, len(steps) ** 0.5 / 3, axis=1)
    if twist == "trends":
        z = 0.4 * z + rng.normal(0, 2, (m, 1)) * np.linspace(-1, 1, n)
    if twist == "steps":
        z = 0.3 * z + 2 * (np.arange(n) > rng.integers(n, size=(m, 1)))
    if plant:
        z[1:40:2] = plant(z[0:40:2], z[1:40:2])
    spread = rng.uniform(0.05, 2, (m, 1)) if twist == "steady and wild" else spread
    cells = np.exp(rng.normal(size=(m, n_series))[:, series] + spread * z)
    if twist == "bloom":
        cells[0] = 20 * cells.sum(axis=0) * np.exp(-(((np.arange(n) - n / 2) / (n / 10)) ** 2))
    if twist == "absences":
        cells *= wandering(rng, m, steps, phi) > rng.uniform(-1, 1.5, (m, 1))
    if twist == "runs":
        since = np.arange(n) - rng.integers(n, size=(m - 100, 1))
        cells[100:] *= (since >= 0) & (since < rng.choice([3, 5, 7, n], (m - 100, 1)))
    if twist == "contaminated":
        cells[rng.random(m) < 0.4, n // 2] *= 300
    if twist == "failed":
        cells[rng.permutation(m) >= m / 10, n // 2] = 0
        depth = np.where(np.arange(n) == n // 2, depth / 30, depth)
    counts = rng.poisson(cells / cells.sum(axis=0) * depth * depth_range ** rng.uniform(-0.5, 0.5, n))
    if twist == "reagents":  # they give about as many reads to a poor library as to a good one
        counts[:20] = rng.poisson(30 * np.exp(0.5 * z[:20]))
    study = tm.Study.from_arrays(counts / counts.sum(axis=0) if twist == "proportions" else counts, time, series)
    if twist != "factors":
        return study
    factors = wandering(rng, 15, steps, np.linspace(0, 0.97, 15)) + rng.normal(0, 2, (15, n_series))[:, series]
    factors[::3], factors[4], factors[14] = np.exp(factors[::3]), factors[4] > 0, time
    factors[rng.random(factors.shape) < rng.uniform(0, 0.35, (15, 1))] = np.nan
    return study.with_environment(pd.DataFrame(factors.T, study.sample_ids).add_prefix("factor "))


NULLS = {
    "white noise": {},
    "memory": {"phi": 0.8},
    "long memory": {"phi": 0.95},
    "shallow": {"depth": 1500, "depth_range": 30},
    "shallow with memory": {"depth": 1000, "depth_range": 10, "phi": 0.8, "spread": 1.5},
    "counting noise only": {"spread": 0, "depth": 5000, "depth_range": 50},
    "bloom": {"twist": "bloom", "phi": 0.8, "depth": 1e4},
    "uneven": {"phi": 0.8, "uneven": 1.5, "depth": 5000},
    "three series": {"phi": 0.8, "n_series": 3},
    "eight series": {"phi": 0.8, "n_series": 8, "depth": 3000},
    "factors": {"twist": "factors", "phi": 0.8, "n_series": 2, "uneven": 0.5},
    "proportions": {"twist": "proportions", "depth": 1000, "depth_range": 30},
    "steady and wild": {"twist": "steady and wild", "phi": 0.8, "depth": 2e5},
    "absences": {"twist": "absences", "phi": 0.8, "depth_range": 10},
    "runs": {"twist": "runs", "spread": 0.5},
    "smooth curves": {"twist": "smooth", "depth": 2e5},
    "trends": {"twist": "trends"},
    "steps": {"twist": "steps"},
    "random walks": {"phi": 0.995, "spread": 6},
    "one contaminated sample": {"twist": "contaminated", "depth": 1e4, "spread": 1.5},
    "one failed sample": {"twist": "failed", "phi": 0.5},
    "reagents": {"twist": "reagents", "depth_range": 30},
    "eight taxa": {"m": 8, "phi": 0.5},
}


CALM = {"structure": False, "autocorrelation": 0, "depth_range": 1, "uneven": 0}
SEAS = {
    "white noise": {},
    "memory": {"autocorrelation": 0.8},
    "shallow": {"depth": 1500, "depth_range": 30},
    "bloom": {"bloom": True},
    "uneven": {"autocorrelation": 0.8, "uneven": 1},
    "three series": {"n_series": 3},
}
SEAS["all at once"] = {name: value for sea in SEAS.values() for name, value in sea.items()}


def correlated(x, noise, r=0.7):
    return r * x + np.sqrt(1 - r**2) * noise


def u_shaped(x, noise):
    return 0.85 * (x**2 - 1) / np.sqrt(2) + 0.53 * noise


def with_dates(counts, days_apart):
    dates = pd.Timestamp("2005-01-01") + pd.to_timedelta(np.arange(counts.shape[1]) * days_apart, "D")
    return tm.Study.from_arrays(counts, dates)


def replicates(seed, n_times, n_sites, n_copies):
    """Unrelated taxa and factors at a few sites, each of which was sampled several times over."""
    rng, n_series = np.random.default_rng(seed), n_sites * n_copies
    z = np.hstack([wandering(rng, 310, np.ones(n_times), 0.5) for _ in range(n_sites)] * n_copies)
    counts = rng.poisson(100 * np.exp(z[:300] + rng.normal(0, 0.4, z[:300].shape)))
    study = tm.Study.from_arrays(counts, np.tile(range(n_times), n_series), np.repeat(range(n_series), n_times))
    return study.with_environment(pd.DataFrame(z[300:].T, study.sample_ids).add_prefix("factor "))


def cohort(seed, r, n_subjects=200, n_visits=6, m=200, phi=0.3):
    """Subjects with levels of their own, seen about every two months. The first 60 taxa are 30 pairs."""
    rng, subject = np.random.default_rng(seed), np.repeat(range(n_subjects), n_visits)
    days = rng.integers(365, size=(n_subjects, 1)) + rng.integers(45, 75, (n_subjects, n_visits)).cumsum(axis=1)
    z = wandering(rng, m, np.where(np.diff(subject, prepend=-1), np.inf, 1), phi)
    z[1:60:2] = correlated(z[0:60:2], z[1:60:2], r)
    cells = np.exp(rng.normal(size=(m, n_subjects))[:, subject] + z)
    dates = pd.Timestamp("2015-01-01") + pd.to_timedelta(days.ravel(), "D")
    return tm.Study.from_arrays(rng.poisson(2e5 * cells / cells.sum(axis=0)), dates, subject)


def two_markers(seed, n=60):
    """Two libraries of unrelated taxa, each with depths of its own."""
    parts = [unrelated(n, 2 * seed + k, m=120, phi=0.5, depth=1e4, depth_range=30).counts.toarray() for k in (0, 1)]
    study = tm.Study.from_arrays(np.vstack(parts))
    return study.replace(features=study.features.assign(gene=np.repeat(["16S", "18S"], 120)), marker="gene")


def confounded(seed, n=90):
    """Twenty pairs among taxa of which some depend on the sequencing run, and some on a skewed dose."""
    rng = np.random.default_rng(seed)
    run, dose, z = rng.integers(4, size=n), rng.lognormal(size=n), rng.normal(size=(200, n))
    z[1:40:2] = correlated(z[0:40:2], z[1:40:2])
    z[30:70] += rng.normal(0, 1.5, (40, 4))[:, run]
    z[70:100] += rng.choice([-1.5, 1.5], (30, 1)) * np.log(dose)
    study = tm.Study.from_arrays(rng.poisson(500 * np.exp(0.6 * z)))
    return study.replace(samples=study.samples.assign(run=[f"run {k}" for k in run], dose=dose))


def planted(study, graphs, n_pairs=20):
    """How many of the planted pairs are in any of the graphs, and how many other edges they have."""
    ids, edges = study.feature_ids, {frozenset(edge) for graph in graphs for edge in graph.edges}
    found = sum(frozenset(pair) in edges for pair in zip(ids[0 : 2 * n_pairs : 2], ids[1 : 2 * n_pairs : 2]))
    return {"found": found, "false": len(edges) - found}


def _network(study, **options):
    return tm.network(study, explain=False, n_jobs=1, **options)


def _null(name, simulate, sizes=(24, 60, 120)):
    def run(seed):
        return {f"false edges, {n} samples": len(_network(simulate(n, seed)).edges) for n in sizes}

    return Trial(f"null: {name}", run, at_most={f"false edges, {n} samples": 2 for n in sizes}, repeats=5)


def _sea(n, seed, options):
    return tm.simulate.seasons(300, n, seed=seed, **CALM | options)[0]


def _power(seed, n, **options):
    study = unrelated(n, seed, **options)
    return planted(study, [_network(study)])


def _adjusted(seed):
    study = confounded(seed)
    return planted(study, [_network(study, adjust=["run", "dose"])])


def _cohort(seed):
    study = cohort(seed, r=0.4)
    graphs = tm.seasonal_networks(study, explain=False, n_jobs=1).values()
    scores = pd.DataFrame([planted(study, [graph], 30) for graph in graphs]).mean()
    found = planted(study, graphs, 30)["found"]
    return {"found": found, "found in one season": scores["found"], "FDR": scores["false"] / scores.sum()}


def lone_pair_power(simulate, build):
    """The share of pairs planted at `detectable_r` whose p-value would have passed had they been alone."""
    study = simulate(np.mean([graph.graph["detectable_r"] for graph in build(simulate(0))]))
    passed = [
        sum(p <= graph.graph["alpha"] / graph.graph["n_pairs"] for *_, p in graph.edges(data="p"))
        for graph in build(study)
    ]
    return np.mean(passed)


def _detectable(seed):
    def one_series(r):
        return unrelated(60, seed, m=150, phi=0.5, depth=1e6, plant=partial(correlated, r=r))

    def by_season(study):
        return tm.seasonal_networks(study, explain=False, n_jobs=1).values()

    return {
        "power in one series": lone_pair_power(one_series, lambda study: [_network(study)]) / 20,
        "power in a cohort": lone_pair_power(partial(cohort, seed, n_subjects=100, m=100), by_season) / 30,
    }


def _crowded(seed):
    studies = (crowded(*case, seed) for case in CASES)
    return {"FDR": np.mean([false_edge_share(_network(one.study), one.labels) for one in studies])}


def _whole_sea(seed):
    study, truth = tm.simulate.seasons(300, 144, seed=seed)
    score = truth.score(_network(study))
    return {"FDR": score["false"] / (score["true"] + score["false"]), "true edges": score["true"]}


def _noisy_spell(seed):
    """A guild of 40 among 200 taxa, all of which are five times as noisy in a fifth of the samples."""
    rng = np.random.default_rng(seed)
    logs = rng.normal(size=(200, 100))
    logs[:40] += 1.5 * rng.normal(size=100)
    logs *= np.where(np.arange(100) < 20, 1, 0.2)
    graph = _network(tm.Study.from_arrays(rng.poisson(2000 * np.exp(logs))))
    return {"FDR": np.mean([max(edge) >= "f040" for edge in graph.edges])}


def _smooth_factor(seed):
    rng, factor = np.random.default_rng(seed), np.sin(np.arange(72) / 2)
    logs = rng.normal(0, 0.6, (150, 72))
    logs[:10] += 1.5 * factor
    study = tm.Study.from_arrays(rng.poisson(200 * np.exp(0.5 * logs)))
    graph = _network(study.with_environment(pd.DataFrame({"light": factor}, study.sample_ids)))
    return {"followers found": sum(graph.has_edge("light", taxon) for taxon in study.feature_ids[:10])}


def badly_measured(n, seed):
    """Unrelated taxa, whose total was measured with an error of 35%."""
    rng = np.random.default_rng(seed)
    cells = rng.lognormal(rng.normal(0, 1, (150, 1)), 0.5, (150, n))
    study = tm.Study.from_arrays(rng.poisson(50_000 * cells / cells.sum(axis=0)))
    return study.replace(absolute=pd.Series(cells.sum(axis=0) * rng.lognormal(0, 0.3, n), study.sample_ids))


def weather(n, seed, n_series=1, phi=0.95, m=20):
    """A few unrelated taxa, and unrelated factors that are the same for all series."""
    rng, times = np.random.default_rng(seed), np.tile(range(n // n_series), n_series)
    study = tm.Study.from_arrays(rng.poisson(rng.lognormal(5, 0.7, (m, n))), times, np.arange(n) * n_series // n)
    factors = gaussian_filter1d(wandering(rng, 15, np.ones(n // n_series), phi), 3 * phi + 0.01)[:, times]
    return study.with_environment(pd.DataFrame(factors.T, study.sample_ids).add_prefix("factor "))


def _blanes(seed):
    graphs = tm.seasonal_networks(tm.datasets.blanes().select(fraction=0.2), explain=False, n_jobs=1)
    return {"edges": sum(len(graph.edges) for graph in graphs.values())}


def trials() -> Iterator[Trial]:
    for name, options in NULLS.items():
        yield _null(name, partial(unrelated, **options))
    for name, options in SEAS.items():
        yield _null(f"sea, {name}", partial(_sea, options=options), (24, 120))
    yield _null("a year of smooth curves", partial(unrelated, m=150, **NULLS["smooth curves"]), (12, 16))
    yield _null("drift over years", lambda n, seed: with_dates(unrelated(n, seed, phi=0.9).counts, 30.4))
    yield _null("five replicates", lambda n, seed: replicates(seed, n // 5, 1, 5), (60,))
    yield _null("duplicates at four sites", lambda n, seed: replicates(seed, n // 8, 4, 2), (120,))
    yield _null("smooth factors", weather, (12, 24, 60, 120))
    yield _null("one weather for five plots", partial(weather, n_series=5, phi=0, m=200), (120,))
    yield _null("two markers", lambda n, seed: two_markers(seed, n), (60,))
    yield _null("a badly measured total", badly_measured, (120,))
    yield _null("cohort", lambda n, seed: cohort(seed, 0, n // 6, phi=0.8), (600,))
    powers = {
        "r = 0.7, 60 samples": (16, {"n": 60, "plant": correlated}),
        "r = 0.7 with memory, 120 samples": (19, {"n": 120, "phi": 0.8, "plant": correlated}),
        "r = 0.7 with many zeros": (
            10,
            {"n": 120, "depth": 5000, "depth_range": 10, "spread": 1.5, "plant": correlated},
        ),
        "U-shaped, 120 samples": (18, {"n": 120, "plant": u_shaped}),
        "U-shaped with memory": (16, {"n": 120, "phi": 0.8, "plant": u_shaped}),
    }
    for name, (least, options) in powers.items():
        yield Trial(f"20 pairs: {name}", partial(_power, **options), {"found": least}, {"false": 2.5})
    yield Trial("20 pairs: adjusted for run and dose", _adjusted, {"found": 16}, {"false": 2.5})
    yield Trial("30 pairs: seasons of 200 subjects × 6 visits", _cohort, {"found": 27}, {"FDR": 0.08}, repeats=3)
    powers = dict.fromkeys(["power in one series", "power in a cohort"], 0.8)
    yield Trial("pairs at detectable_r", _detectable, powers, repeats=8)
    yield Trial("10 followers of a smooth factor", _smooth_factor, {"followers found": 5})
    yield Trial("a few guilds fill the table", _crowded, at_most={"FDR": 0.1}, repeats=4)
    yield Trial("a guild, and a noisy spell", _noisy_spell, repeats=5)
    yield Trial("a whole sea", _whole_sea, at_most={"FDR": 0.07}, repeats=5)
    yield Trial("Blanes, four seasons", _blanes, {"edges": 1200}, repeats=1)
