"""Guilds and their scores. The peers are given the number of groups, and test nothing against chance."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

import temporalmicro as tm
from benchmarks.harness import Case, afresh
from temporalmicro.temporal.guilds.shapes import guild_profiles

SIZES = {"small": (1500, 40), "usual": (20_268, 100), "large": (200_000, 1000)}


def ward(shapes: np.ndarray, n_groups: int) -> np.ndarray:
    return fcluster(linkage(shapes, "ward"), n_groups, "maxclust")


def ward_bootstrap(shapes: np.ndarray, n_groups: int) -> list[np.ndarray]:
    """The usual way to measure stability: cluster each of 20 resamples again."""
    draws = np.random.default_rng().integers(shapes.shape[1], size=(20, shapes.shape[1]))
    return [ward(shapes[:, columns], n_groups) for columns in draws]


def stages(study: tm.Study, name: str) -> Iterator[Case]:
    m, guilds = study.shape[0], tm.find_guilds(study)
    name = f"{name}, {m:,} × {study.shape[1]:,}: {guilds.n_clusters:,} guilds"
    # Ward holds every pair in memory, which at 200,000 features is 160 GB.
    shapes, k = guild_profiles(study) if m < 30_000 else None, guilds.n_clusters
    once = {} if shapes is None else {"one SciPy Ward linkage": partial(ward, shapes, k)}
    yield Case("find_guilds", name, afresh(tm.find_guilds, study), once)
    again = {"20 SciPy Ward linkages": partial(ward_bootstrap, shapes, k)} if m < 3000 else {}
    yield Case("stability", name, partial(tm.stability, guilds), again)
    yield Case("coarsen", name, partial(tm.coarsen, guilds))


def side_paths(seed: int) -> Iterator[Case]:
    study = tm.simulate.guilds(5000, 50, seed=seed)[0]
    studies = {
        "independent features": tm.simulate.guilds(5000, 0, autocorrelation=0.8, seed=seed)[0],
        "30 series": tm.simulate.guilds(5000, 50, 10, n_series=30, seed=seed)[0],
        "long series": tm.simulate.patterns(1000, seed=seed)[0],
        "many duplicates": tm.Study.from_arrays(study.counts[np.arange(5000) % 500], study.time),
        "proportions": tm.Study.from_arrays(study.proportions(), study.time),
    }
    for name, other in studies.items():
        yield Case("find_guilds", f"{name}, {other.shape[0]:,} × {other.shape[1]:,}", partial(tm.find_guilds, other))
    guilds = tm.find_guilds(studies["30 series"])
    yield Case("preservation", "30 series, 5,000 × 300", partial(tm.preservation, guilds))


def cases(size: str) -> Iterator[Case]:
    seed = int(np.random.default_rng().integers(2**31))
    if size == "real":
        for name, study in {"stool": tm.datasets.stool(), "Blanes": tm.datasets.blanes()}.items():
            yield from stages(study, name)
            yield Case("held_out_cohesion", name, partial(tm.held_out_cohesion, study))
        return
    n_features, n_guilds = SIZES[size]
    yield from stages(tm.simulate.guilds(n_features, n_guilds, 91, seed=seed)[0], f"{n_guilds:,} planted")
    if size == "small":
        yield from side_paths(seed)
