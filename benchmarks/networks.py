"""Building networks, beside Spearman with FDR and beside plain permutations."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import stats
from scipy.special import xlogy

import temporalmicro as tm
from benchmarks.accuracy.edges import cohort
from benchmarks.harness import Case, afresh
from temporalmicro.core.seasons import split_seasons
from temporalmicro.networks.edges.binned import default_bins
from temporalmicro.networks.edges.variables import network_variables


def fresh(n_features: int, n_samples: int, **options: object) -> tm.Study:
    seed = int(np.random.default_rng().integers(2**31))
    return tm.simulate.seasons(n_features, n_samples, depth=400 * n_features, seed=seed, **options)[0]


def values(study: tm.Study) -> np.ndarray:
    """What a peer is given: the filtered shares of the taxa, with no factors and no gaps."""
    variables = network_variables(study)
    return variables.counts / variables.totals[0]


def spearman(*tables: np.ndarray) -> None:
    for table in tables:
        p = stats.spearmanr(table, axis=1).pvalue
        stats.false_discovery_control(p[np.triu_indices(len(p), 1)])


def permutations(*tables: np.ndarray, n_permutations: int = 1000) -> None:
    """Every pair's joint table from one matrix product a permutation."""
    rng = np.random.default_rng(0)
    for table in tables:
        (m, n), bins = table.shape, default_bins(table.shape[1])
        scaled = (table - table.min(axis=1, keepdims=True)) / np.ptp(table, axis=1, keepdims=True)
        codes = np.minimum((scaled * bins).astype(int), bins - 1)
        hot = (codes == np.arange(bins)[:, None, None]).reshape(-1, n).astype(np.float32)
        clogc, as_large, real = xlogy(np.arange(n + 1), np.arange(n + 1)).astype(np.float32), np.zeros((m, m)), None
        for order in [np.arange(n), *(rng.permutation(n) for _ in range(n_permutations))]:
            joint = clogc.take((hot @ hot[:, order].T).astype(np.intp)).reshape(bins, m, bins, m).sum(axis=(0, 2))
            real = joint if real is None else real
            as_large += joint >= real - 1e-4


def calibrated(study: tm.Study, stage: str = "network", peer: bool = True) -> Case:
    peers = {"spearmanr + FDR": partial(spearman, values(study))} if peer else {}
    return Case(stage, "{:,} × {:,}".format(*study.shape), afresh(tm.network, study), peers)


def paper(study: tm.Study, peer: bool = True) -> Case:
    peers = {"1,000 NumPy permutations": partial(permutations, values(study))} if peer else {}
    return Case("network, paper", "{:,} × {:,}".format(*study.shape), partial(tm.network, study, "paper"), peers, 20)


def cases(size: str) -> Iterator[Case]:
    if size == "small":
        yield paper(fresh(378, 24))  # with five factors, the paper's 383 nodes
        yield calibrated(fresh(300, 144))
        yield calibrated(fresh(2000, 60))
    elif size == "usual":
        yield calibrated(study := fresh(5000, 120))
        yield calibrated(fresh(5000, 120, n_series=12), "network, 12 series")
        yield calibrated(fresh(1000, 1000))
        visits = cohort(int(np.random.default_rng().integers(2**31)), r=0.4, m=300)
        yield Case("seasonal networks", "300 × 200 subjects × 6", partial(tm.seasonal_networks, visits))
        control = partial(tm.negative_control, visits, tm.seasonal_networks(visits), n_surrogates=2)
        yield Case("negative control, 2 surrogates", "300 × 200 subjects × 6", control)
        yield paper(fresh(2000, 30), peer=False)
        yield Case("seasonal networks", "5,000 × 120", partial(tm.seasonal_networks, study))
        control = partial(tm.negative_control, study, tm.network(study), n_surrogates=2)
        yield Case("negative control, 2 surrogates", "5,000 × 120", control)
    elif size == "large":
        yield calibrated(fresh(20_000, 120), peer=False)
    else:
        study = tm.datasets.blanes().select(fraction=0.2)
        tables = [values(part) for part in split_seasons(study, "quarters").values()]
        yield Case("seasonal networks", "Blanes", partial(tm.seasonal_networks, study))
        peers = {"1,000 NumPy permutations": partial(permutations, *tables)}
        yield Case("seasonal networks, paper", "Blanes", partial(tm.seasonal_networks, study, "paper"), peers, 20)
        yield Case("negative control", "Blanes", partial(tm.negative_control, study, tm.seasonal_networks(study)))
        yield calibrated(tm.datasets.stool(), "network, stool")
