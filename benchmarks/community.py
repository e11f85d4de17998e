"""Pattern labels and the community as a whole, beside the nearest thing in scikit-bio, SciPy or scikit-learn."""

import warnings
from functools import partial

import numpy as np

import temporalmicro as tm
from benchmarks.harness import Case, afresh

# Features, samples in each series, and series.
SHAPES = {"small": [(2000, 120, 1)], "usual": [(20_000, 120, 1), (2000, 6, 150)], "large": [(2000, 1000, 1)]}


def _peer_diversity(study):
    from skbio.diversity import alpha_diversity

    counts = study.counts.toarray().T
    return [alpha_diversity(name, counts) for name in ("sobs", "shannon", "simpson", "inv_simpson", "pielou_e")]


def _peer_distances(study):
    from skbio.diversity import beta_diversity

    return beta_diversity("braycurtis", study.proportions().toarray().T.copy(), validate=False)


def _peer_ordination(study):
    from skbio.stats.ordination import pcoa

    with warnings.catch_warnings(action="ignore"):
        return pcoa(_peer_distances(study), dimensions=3)


def _peer_turnover(study):
    """Dissimilarity against time apart, with no test."""
    lags = np.abs(study.days - study.days[:, None])[np.triu_indices(study.shape[1], 1)]
    return np.polyfit(lags, _peer_distances(study).condensed_form(), 1)


def _peer_shifts(study, width=4):
    """PERMANOVA's F between the samples before and after each gap, with no permutations."""
    from skbio.stats.distance import permanova

    distances, sides = _peer_distances(study), [0] * width + [1] * width
    windows = (distances.ids[at : at + 2 * width] for at in range(study.shape[1] - 2 * width))
    return [permanova(distances.filter(ids), sides, permutations=0) for ids in windows]


def _peer_outliers(study):
    from sklearn.neighbors import LocalOutlierFactor

    return LocalOutlierFactor(6, metric="precomputed").fit_predict(_peer_distances(study).data)


def _peer_periodograms(study):
    """One of the nine shapes that are tried, on at most 200 frequencies."""
    from scipy.signal import lombscargle

    days = study.days
    cycles = np.linspace(2, max(len(np.unique(days)) / 4, 3), min(len(days), 200))
    logs = np.log1p(study.counts.toarray())
    return [lombscargle(days, row - row.mean(), 2 * np.pi * cycles / np.ptp(days)) for row in logs]


def _peer_preservation(clusters, n_draws=200, most=30):
    """The mean correlation within each cluster, and within random sets of its size."""
    logs, rng = np.log1p(clusters.study.counts.toarray()), np.random.default_rng(0)
    sizes = np.bincount(clusters.labels[clusters.labels >= 0]).clip(2, most).repeat(1 + n_draws)
    with warnings.catch_warnings(action="ignore"):
        return [np.corrcoef(logs[rng.integers(len(logs), size=size)]).mean() for size in sizes]


PEERS = {
    tm.diversity: ("scikit-bio", _peer_diversity),
    tm.ordinate: ("scikit-bio", _peer_ordination),
    tm.turnover: ("scikit-bio and NumPy", _peer_turnover),
    tm.shifts: ("scikit-bio PERMANOVA", _peer_shifts),
    tm.odd_samples: ("scikit-learn local outlier factor", _peer_outliers),
    tm.label_patterns: ("SciPy Lomb–Scargle", _peer_periodograms),
}


def cases(size):
    for n_features, n_times, n_series in SHAPES.get(size, []):
        study, truth = tm.simulate.guilds(n_features, 40, n_times, n_series=n_series, reads_per_feature=2)
        name = f"{n_features:,} × {study.shape[1]:,}" + f" in {n_series} series" * (n_series > 1)
        for stage, (peer, call) in PEERS.items():
            yield Case(stage.__name__, name, afresh(stage, study), {peer: partial(call, study)})
        if n_series == 1:
            guilds = tm.Clusters(study, truth)
            peers = {"NumPy loop": partial(_peer_preservation, guilds)}
            yield Case("preservation", name, partial(tm.preservation, guilds), peers)
            yield Case("baseline", name, afresh(tm.baseline, study))
