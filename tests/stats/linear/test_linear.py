"""The fit against statsmodels, and its p-values under the null."""

import numpy as np
import pytest
import statsmodels.api as sm

from temporalmicro.stats.linear import fitting
from temporalmicro.stats.linear.inference import Tester as Inference
from temporalmicro.stats.linear.inference import contrast_estimators
from temporalmicro.stats.linear.noise import Noise, Scales, subject_noise


def first_coefficient(fit):
    return Inference(fit).estimate(contrast_estimators(fit, np.eye(fit.roots.shape[2])[:1])[0])


@pytest.mark.parametrize("seed", range(3))
def test_one_row_under_one_covariance_is_weighted_least_squares(seed):
    rng = np.random.default_rng(seed)
    variances, nuisance, tested = rng.uniform(0.5, 2, 60), rng.normal(size=(60, 2)), rng.uniform(size=(60, 2))
    row = rng.uniform(-1, 1, 60) * np.sqrt(variances) + tested[:, 0]
    scales = Scales(np.sqrt([np.ones(60), variances]))
    # The first candidate is always white, and is ruled out here.
    noise = Noise(scales, np.array([1e6, 0]), np.array([1e-9, 1]), 60, np.zeros(60))
    repeated = np.c_[nuisance, nuisance.sum(axis=1)]
    ours = fitting.fit_rows(row[None], np.zeros(1), noise, repeated, tested, first_coefficient).iloc[0]
    peer = sm.WLS(row, np.c_[tested, nuisance], 1 / variances).fit()
    assert ours["effect"] == pytest.approx(peer.params[0])
    assert ours[["low", "high"]].tolist() == pytest.approx(peer.conf_int()[0], abs=0.02)
    assert np.log(ours["p"]) == pytest.approx(np.log(peer.pvalues[0]), rel=0.05)


@pytest.mark.parametrize("kind", ["spikes", "noisy minority"])
def test_tails_hold_for_a_small_group(kind):
    rng, small = np.random.default_rng(0), np.arange(60) < 6
    rows = rng.normal(size=(4000, 60))
    rows = 0.1 * rows + (rng.random(rows.shape) < 0.07) if kind == "spikes" else rows * np.where(small, 3, 1)
    noise, tested = subject_noise(np.ones(60), small), small[:, None] * 1.0
    p = fitting.fit_rows(rows, np.zeros(4000), noise, np.ones((60, 1)), tested, first_coefficient)["p"]
    assert (p < 0.002).mean() < 0.008
