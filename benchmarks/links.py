"""Direct edges beside lasso neighbourhoods with StARS, and lagged links beside PCMCI."""

import tempfile
import warnings
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec

import networkx as nx
import numpy as np
from scipy.stats import false_discovery_control
from sklearn.linear_model import lasso_path
from statsmodels.regression.linear_model import GLSAR

import temporalmicro as tm
from benchmarks.accuracy.webs import gaussian_web, gompertz
from benchmarks.harness import Case, afresh
from temporalmicro.stats.design import harmonics

HAS_PCMCI = find_spec("tigramite") is not None


def _clr(study: tm.Study) -> np.ndarray:
    logs = np.log(study.counts.toarray() + 1.0)
    return (logs - logs.mean(axis=0)).T


def _neighbourhoods(values: np.ndarray, penalties: np.ndarray) -> np.ndarray:
    values = (values - values.mean(axis=0)) / values.std(axis=0).clip(1e-9)
    chosen = np.zeros((values.shape[1], values.shape[1], len(penalties)), bool)
    for taxon, others in enumerate(~np.eye(values.shape[1], dtype=bool)):
        chosen[taxon, others] = lasso_path(values[:, others], values[:, taxon], alphas=penalties)[1] != 0
    return chosen | chosen.transpose(1, 0, 2)


def stars(study: tm.Study, n_subsamples: int = 20) -> set[frozenset]:
    """Meinshausen and Bühlmann's neighbourhoods at the least penalty that is stable, as in SPIEC-EASI."""
    values, rng, penalties = _clr(study), np.random.default_rng(0), np.geomspace(0.9, 0.09, 10)
    with warnings.catch_warnings(action="ignore"):
        parts = (rng.permutation(values)[: int(0.8 * len(values))] for _ in range(n_subsamples))
        often = np.mean([_neighbourhoods(part, penalties) for part in parts], axis=0)
        instability = np.maximum.accumulate((4 * often * (1 - often)).mean(axis=(0, 1)))
        chosen = _neighbourhoods(values, penalties)[:, :, max(0, (instability <= 0.05).sum() - 1)]
    return {frozenset(study.feature_ids[pair]) for pair in np.argwhere(chosen)}


def pcmci(study: tm.Study, max_lag: int = 2) -> set[tuple[str, str]]:
    """PCMCI with partial correlation, on centred log ratios, at a false discovery rate of 0.05."""
    from tigramite.data_processing import DataFrame
    from tigramite.independence_tests.parcorr import ParCorr
    from tigramite.pcmci import PCMCI

    p = PCMCI(DataFrame(_clr(study)), ParCorr()).run_pcmci(tau_min=1, tau_max=max_lag, pc_alpha=0.05)["p_matrix"]
    pairs = np.argwhere(~np.eye(len(p), dtype=bool))
    q = false_discovery_control(p[*pairs.T, 1:], axis=None).reshape(len(pairs), -1)
    return {tuple(study.feature_ids[pair]) for pair in pairs[q.min(axis=1) <= 0.05]}


def cosinor(study: tm.Study) -> list[np.ndarray]:
    """Each feature's annual wave, without the comparison of their phases."""
    design = np.c_[np.ones(study.shape[1]), harmonics(study.days)]
    return [GLSAR(values, design).iterative_fit().params for values in _clr(study).T]


def _write(writer, graph: nx.Graph) -> None:
    with tempfile.TemporaryDirectory() as folder:
        writer(graph, f"{folder}/network.graphml")


def cases(size: str) -> Iterator[Case]:
    seed = int(np.random.default_rng().integers(2**31))
    if size == "small":
        study = gaussian_web(seed, memory=0.6)[0]
        peers = {"lasso with StARS": partial(stars, study)}
        yield Case("network with direct edges", "100 × 120", afresh(tm.network, study), peers, 10)
        study = gompertz(seed, 100)[0]
        peers = {"PCMCI": partial(pcmci, study)} if HAS_PCMCI else {}
        yield Case("lagged network", "100 × 150", afresh(tm.lagged_network, study), peers, 50)
        study = tm.simulate.seasons(seed=seed)[0]
        peers = {"statsmodels cosinor with AR(1) errors": partial(cosinor, study)}
        yield Case("succession", "300 × 144", afresh(tm.succession, study), peers)
        graphs = tm.seasonal_networks(study)
        yield Case("compare_networks", "300 × 144", partial(tm.compare_networks, graphs, study=study))
    elif size == "usual":
        study = tm.simulate.seasons(5000, 120, depth=2_000_000, seed=seed)[0]
        yield Case("network with direct edges", "5,000 × 120", afresh(tm.network, study))
        yield Case("lagged network", "5,000 × 120", afresh(tm.lagged_network, study))
        graph = tm.network(study)
        edges, peers = f"{len(graph.edges):,} edges", {"networkx": partial(_write, nx.write_graphml_xml, graph)}
        yield Case("GraphML", edges, partial(_write, tm.write_graph, graph), peers, 5)
        yield Case(
            "edge table", edges, partial(tm.edge_table, graph), {"networkx": partial(nx.to_pandas_edgelist, graph)}, 1
        )
    elif size == "real":
        yield Case("lagged network", "stool", afresh(tm.lagged_network, tm.datasets.stool()))
