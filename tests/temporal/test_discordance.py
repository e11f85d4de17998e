"""Discordant groups: found when planted, and not found in counting noise."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency, dirichlet_multinomial, multinomial

import temporalmicro as tm


def grouped(counts, size, **options):
    study = tm.Study.from_arrays(counts, **options)
    return study, pd.Series(np.arange(len(counts)) // size, study.feature_ids)


@pytest.mark.parametrize("level", [-3, 0, 6])
@pytest.mark.parametrize("size", [2, 12])
def test_counting_noise_is_not_discordance(level, size):
    rng = np.random.default_rng(0)
    rides = np.repeat(rng.lognormal(level, 2, (300, 40)), size, axis=0)
    table = tm.discordant(*grouped(rng.poisson(rides * rng.lognormal(0, 2, (300 * size, 1))), size))
    assert not table["discordant"].any() and (table["p"] < 0.05).mean() < 0.05


def test_planted_groups_come_first_whatever_the_row_order():
    rng = np.random.default_rng(1)
    expected = np.repeat(rng.lognormal(rng.uniform(2, 8, (100, 1)), 1, (100, 40)), 3, axis=0)
    expected[0, 20:] = expected[2, :20] = 0
    expected[3:6] *= rng.lognormal(0, 0.7, (3, 40))
    study, groups = grouped(rng.poisson(expected), 3)
    table = tm.discordant(study, groups)
    assert table.index[table["discordant"]].tolist() == table.index[:2].tolist() == [0, 1]
    assert set(table.loc[0, ["first", "second"]]) == {"f000", "f002"}
    pd.testing.assert_frame_equal(table, tm.discordant(study.take(features=rng.permutation(300)), groups, n_jobs=1))


def test_the_measures_match_their_definitions():
    counts = np.random.default_rng(2).integers(50, 900, (3, 12))
    row = tm.discordant(*grouped(counts, 3)).iloc[0]
    test, totals, reads = chi2_contingency(counts), counts.sum(axis=0), counts.sum(axis=1)
    within = np.average((counts * (counts - 1)).sum(axis=0) / (totals * (totals - 1)), weights=totals)
    overall = (reads * (reads - 1)).sum() / (reads.sum() * (reads.sum() - 1))
    assert row["dispersion"] == pytest.approx(test.statistic / test.dof)
    assert row["disagreement"] == pytest.approx(within - overall, abs=1e-4)
    assert (row["members"], row["reads"]) == (3, counts.sum())


def test_subjects_with_different_variants_do_not_disagree_in_time():
    counts = np.random.default_rng(3).poisson(np.repeat([[500, 5], [5, 500]], 20, axis=1))
    assert tm.discordant(*grouped(counts, 2))["discordant"].item()
    assert not tm.discordant(*grouped(counts, 2, series=np.repeat(["A", "B"], 20)))["discordant"].item()


def test_every_way_of_naming_groups(caplog):
    features = pd.DataFrame({"family": "F", "genus": ["G", "G", None, None, "H", "H"]}, index=[*"abcdef"])
    counts = np.array([[90, 80, 0, 0], [0, 0, 70, 90], [9, 0, 9, 0], [0, 9, 0, 9], [5, 5, 5, 5], [0, 0, 0, 0]])
    study = tm.Study.from_arrays(counts, features=features)
    assert tm.discordant(study, "genus")["taxon"].to_dict() == {"G": "G"}
    assert "in no genus: 2 features" in caplog.text
    assert tm.discordant(study, tm.Clusters(study, [4, 4, 2, 2, -1, -1], "otus")).index.tolist() == [0, 1]
    assert tm.discordant(study, {"a": "x", "b": "y"}).empty
    shares = tm.discordant(tm.Study.from_arrays(counts / counts.sum(axis=0), features=features), "genus")
    assert shares["p"].isna().all() and shares["disagreement"].item() == pytest.approx(0.5, abs=0.01)
    with pytest.raises(tm.InputError, match="by='otu'"):
        tm.discordant(study, "otu")


def test_the_papers_two_otus_come_out_by_themselves(data):
    table = tm.discordant(tm.datasets.stool(), "otu")
    assert len(table) > 400 and {"6", "505"} <= set(table.index[:10])


def test_p_is_the_inverse_of_the_mean_likelihood_ratio():
    counts = np.array([[9, 2, 0, 7, 1], [1, 8, 3, 2, 9], [0, 1, 4, 0, 0]])
    shares, totals = counts.sum(axis=1) / counts.sum(), counts.sum(axis=0)
    fixed = multinomial.pmf(counts.T, totals, shares).prod()
    varying = [dirichlet_multinomial.pmf(counts.T, shares * 4.0**k, totals).prod() for k in range(-1, 9)]
    assert tm.discordant(*grouped(counts, 3))["p"].item() == pytest.approx(fixed / np.mean(varying))
