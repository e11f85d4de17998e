"""Temporal clusters beside SciPy and scikit-learn, and the steps that describe them."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse, stats
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.cluster import HDBSCAN

import temporalmicro as tm
from benchmarks.harness import Case
from temporalmicro.runtime.parallel import thread_map
from temporalmicro.temporal.tree.pairs import blocks

FEATURES = {"small": 2_000, "usual": 20_268, "large": 200_000}


def planted(m: int, n: int = 91, n_series: int = 1, copies: int = 1) -> tm.Clusters:
    """Groups of about 200 features at uneven dates, drawn afresh and in parts, so that only sparse counts are held."""
    rng = np.random.default_rng()
    courses, labels = rng.normal(size=(max(10, m // 200), n)), rng.integers(max(10, m // 200), size=m // copies)
    parts = []
    for rows in blocks(0, len(labels), 5000):
        logs = courses[labels[rows]]
        logs += rng.normal(0, 0.5, logs.shape) + rng.normal(2, 1.5, (len(logs), 1))
        parts.append(sparse.csr_array(rng.poisson(np.exp(logs))))
    dates = pd.Timestamp("2000-01-01") + pd.to_timedelta(np.cumsum(rng.integers(7, 60, n)), "D")
    study = tm.Study.from_arrays(sparse.vstack(parts * copies), time=dates, series=np.arange(n) % n_series)
    factors = pd.DataFrame(rng.normal(size=(n, 10)), study.sample_ids)
    return tm.Clusters(study.with_environment(factors), np.tile(labels, copies))


def points(study: tm.Study, distance: str = "sts") -> np.ndarray:
    """The coordinates that a peer needs."""
    scores = tm.profiles(study, scale="zscores").to_numpy()
    if distance == "sts":
        same_series = study.series.to_numpy()[1:] == study.series.to_numpy()[:-1]
        scores = np.diff(scores)[:, same_series] / np.diff(study.days)[same_series]
    return np.ascontiguousarray(scores[scores.any(axis=1)])


def single_linkage(study: tm.Study, distance: str = "sts") -> np.ndarray:
    return linkage(points(study, distance), "single", "cityblock" if distance == "manhattan" else "euclidean")


def product_pass(coordinates: np.ndarray) -> None:
    """The floor for any exact method: float32 matrix products over half of the pairs, with nothing done to them."""

    def strip(rows: slice) -> None:
        for columns in blocks(rows.stop, len(coordinates)):
            np.matmul(coordinates[rows], coordinates[columns].T)

    thread_map(strip, blocks(0, len(coordinates)))


def clustering(stage: str, study: tm.Study, target: float = 2, peers: bool = True, **options) -> Case:
    case = Case(stage, "{:,} × {:,}".format(*study.shape), lambda: tm.cluster(study, **options).sweep(), target=target)
    distance, min_samples = options.get("distance", "sts"), options.get("min_samples", 2)
    if peers and min_samples > 2:
        model = HDBSCAN(min_samples=min_samples, algorithm="brute", copy=False)
        case.peers["scikit-learn HDBSCAN"] = lambda: model.fit(points(study))
    elif peers:
        case.peers["SciPy single linkage"] = partial(single_linkage, study, distance)
    return case


def side_paths(m: int) -> Iterator[Case]:
    study = planted(m).study
    yield clustering("cluster, Manhattan", study, distance="manhattan")
    yield clustering("cluster, CLR", study, transform="clr")
    yield clustering("cluster, smoothed", study, smooth="90D")
    yield clustering("cluster, min_samples=10", study, min_samples=10)
    yield clustering("cluster, 30 series", planted(m, n=120, n_series=30).study)
    yield clustering("cluster, 10 copies of each", planted(m, copies=10).study)
    yield clustering("cluster, long series", planted(m // 3, n=1000).study)
    study = study.filter(min_reads=1)
    tree, peer = tm.cluster(study), single_linkage(study)
    height = np.median(peer[:, 2])
    peers = {"SciPy fcluster, numbered by reads": lambda: tm.Clusters(study, fcluster(peer, height, "distance"))}
    yield Case("cut", f"{m:,} features", partial(tree.cut, float(np.median(tree.heights))), peers)


def chi_square_loop(study: tm.Study, groups: pd.Series) -> list[float]:
    tables = (table.to_numpy() for _, table in study.to_frame().groupby(groups))
    return [stats.chi2_contingency(t[t.any(axis=1)][:, t.any(axis=0)]).pvalue for t in tables if t.any()]


def spearman_loop(clusters: tm.Clusters) -> list[float]:
    shares, factors = tm.cluster_profiles(clusters).to_numpy(), clusters.study.environment.to_numpy().T
    return [stats.spearmanr(row, factor, nan_policy="omit").pvalue for row in shares for factor in factors]


def meanings(clusters: tm.Clusters, groups: pd.Series, peers: bool = True) -> Iterator[Case]:
    study = clusters.study
    size = "{:,} clusters, {:,} × {:,}".format(clusters.n_clusters, *study.shape)
    yield Case("label_patterns", size, partial(tm.label_patterns, clusters))
    yield Case("member_fit", size, partial(tm.member_fit, clusters))
    if peers:
        yield Case("describe", size, partial(tm.describe, clusters))
    loop = {"SciPy chi2_contingency": partial(chi_square_loop, study, groups)} if peers else {}
    yield Case("discordant", f"{groups.nunique():,} groups", partial(tm.discordant, study, groups), loop)
    if len(study.environment.columns):
        loop = {"SciPy spearmanr": partial(spearman_loop, clusters)} if peers else {}
        yield Case("cross_factors", size, partial(tm.cross_factors, clusters), loop)
    yield Case("cross_communities", size, partial(tm.cross_communities, clusters, clusters.labels[:2000] // 3))


def cases(size: str) -> Iterator[Case]:
    if size == "real":
        for name, study, by in [("stool", tm.datasets.stool(), "otu"), ("Blanes", tm.datasets.blanes(), "genus")]:
            yield clustering(f"cluster, {name}", study)
            yield from meanings(tm.cluster(study).cut(), study.features[by])
        return
    clusters = planted(m := FEATURES[size])
    study = clusters.study
    if size == "large":  # SciPy would need 160 GB
        case = clustering("cluster, beside one product pass", study, target=1 / 1.25, peers=False)
        case.peers["float32 products"] = partial(product_pass, points(study).astype(np.float32))
        yield case
    else:
        yield clustering("cluster", study, target=10 if size == "usual" else 2)
        yield from side_paths(min(m, 6000))  # the peers' time grows with the square
    if size == "usual":
        yield clustering("cluster, Manhattan", study, peers=False, distance="manhattan")
        yield clustering("cluster, min_samples=10", study, peers=False, min_samples=10)
    yield from meanings(clusters, pd.Series(np.arange(m) // 5, study.feature_ids), peers=size != "large")
