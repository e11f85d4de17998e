"""Pattern labels on simulations whose truth is known."""

import numpy as np
import pandas as pd
import pytest

import temporalmicro as tm
from benchmarks.accuracy import patterns

ROWS = 60
_EVERY_THIRD = np.arange(0, 5 * 365, 3)
DESIGNS = {
    "monthly": np.arange(48) * 30,
    "mostly spring": _EVERY_THIRD[np.random.default_rng(0).random(609) < np.where(_EVERY_THIRD % 365 < 150, 0.3, 0.06)],
    "one busy month": np.unique(np.r_[np.arange(0, 1500, 35), np.arange(700, 730)]),
}


def noise(rng, days, memory, size):
    values, carried = rng.normal(size=(ROWS, len(days))), memory ** (np.diff(days) / np.diff(days).mean())
    for k, a in enumerate(carried, 1):
        values[:, k] = a * values[:, k - 1] + np.sqrt(1 - a**2) * values[:, k]
    return np.exp(size * values)


def dated(days):
    return pd.Timestamp("2010-03-01") + pd.to_timedelta(days, "D")


def study_of(courses, time, rng, depths=None, **options):
    """The courses among a steady background, sequenced to uneven depths."""
    depths = rng.lognormal(5.3, 0.6, len(time)) if depths is None else depths
    expected = np.vstack([courses, np.ones((max(12, 3 * len(courses)), len(time)))]) * depths
    return tm.Study.from_arrays(rng.poisson(expected), time=time, **options)


def labelled(courses, days, rng, **options):
    return tm.label_patterns(study_of(courses, dated(days), rng, **options)).head(len(courses))


@pytest.mark.parametrize("n_times", [25, 100, 500])
def test_the_papers_six_patterns(n_times):
    right = []
    for seed in range(5):
        study, truth = tm.simulate.patterns(n_times, seed=seed)
        clusters = tm.Clusters(study, pd.factorize(truth)[0])
        found = tm.label_patterns(clusters)["pattern"]
        right += [name.startswith(label) for name, label in zip(truth[clusters.representatives], found)]
    assert np.mean(right) >= 0.95


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("pattern", ["arrival", "extinction", "conditionally rare"])
def test_events_and_their_dates(design, pattern):
    rng, days = np.random.default_rng(1), DESIGNS[design]
    event = np.searchsorted(days, rng.uniform(0.2, 0.8, (ROWS, 1)) * days[-1])
    compare = {"arrival": np.greater_equal, "extinction": np.less, "conditionally rare": np.equal}[pattern]
    found = labelled((0.01 + compare(np.arange(len(days)), event)) * noise(rng, days, 0.3, 0.4), days, rng)
    assert ((found["pattern"] == pattern) & (found["when"] == dated(days)[event[:, 0]])).mean() >= 0.9


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("sharpness", [1, 6])
def test_the_peak_day_is_not_drawn_to_busy_months(design, sharpness):
    rng, days = np.random.default_rng(2), DESIGNS[design]
    peaks = np.linspace(1, 365, ROWS)
    season = np.exp(sharpness * (np.cos(2 * np.pi * (dated(days).day_of_year.to_numpy() - peaks[:, None]) / 365) - 1))
    found = labelled((0.01 + season) * noise(rng, days, 0.3, 0.4), days, rng)
    assert (found["pattern"] == "seasonal").mean() >= 0.95
    assert abs((found["peak_day"] - peaks + 182.5) % 365 - 182.5).quantile(0.9) < 18


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize(("memory", "size"), [(0, 0.2), (0, 1), (0.8, 0.7), (0.95, 1)])
def test_noise_is_given_no_story(design, memory, size):
    rng, days = np.random.default_rng(3), DESIGNS[design]
    found = labelled(noise(rng, days, memory, size), days, rng)["pattern"]
    assert found.isin(["stationary", "irregular"] if memory else ["stationary"]).mean() >= 0.9


def test_one_summer_is_not_a_season_and_a_month_is_not_a_year():
    rng, days = np.random.default_rng(4), np.arange(0, 365, 4)
    phases = rng.uniform(0, 7, (ROWS, 1))
    hump = np.exp(2 * np.sin(2 * np.pi * days / 365 + phases))
    assert not labelled(hump * noise(rng, days, 0, 0.2), days, rng)["pattern"].isin(["seasonal", "periodic"]).any()
    tidal = labelled(np.exp(np.sin(2 * np.pi * days / 29.5 + phases)) * noise(rng, days, 0, 0.2), days, rng)
    assert (tidal["pattern"] == "periodic").all() and np.allclose(tidal["period"], 29.5, atol=0.5)


def test_deeper_sequencing_is_no_arrival_and_a_takeover_is_no_extinction():
    rng, days = np.random.default_rng(5), DESIGNS["monthly"]
    found = labelled(np.full((ROWS, 48), 0.01), days, rng, depths=np.where(days < 700, 5, 2000))
    assert "arrival" not in set(found["pattern"])
    takeover = np.vstack([1e4 * (days > 700), np.ones((3, 48))])
    assert labelled(takeover, days, rng)["pattern"].tolist() == ["arrival", *["stationary"] * 3]


def test_each_series_is_judged_by_itself():
    time = np.tile(np.arange(30), 2)
    first = np.arange(60) < 30
    courses = np.array([time >= 10, (time >= 10) == first, (time >= 20) & first])
    study = study_of(courses, time, np.random.default_rng(6), series=np.where(first, "A", "B"))
    found = tm.label_patterns(study).head(3)
    assert found["pattern"].tolist() == ["arrival", "mixed", "arrival"]
    np.testing.assert_equal(found["when"].to_numpy(), [10, np.nan, 20])
    apart = tm.label_patterns(study, by_series=True)["pattern"].head(6).tolist()
    assert apart == ["arrival", "arrival", "arrival", "extinction", "arrival", "undetermined"]


def test_proportions_short_series_and_no_clusters():
    study = study_of([np.arange(30) >= 12], np.arange(30), np.random.default_rng(7))
    shares = tm.Study.from_arrays(100 * study.proportions().toarray())
    assert tm.label_patterns(shares).iloc[0][["pattern", "when"]].tolist() == ["arrival", 12]
    assert set(tm.label_patterns(study.take(samples=range(5)))["pattern"]) == {"undetermined"}
    assert tm.label_patterns(tm.Clusters(study, [-1] * 13)).shape == (0, 10)
    with pytest.raises(tm.InputError, match="ClusterTree"):
        tm.label_patterns(tm.cluster(study))


def test_the_peak_of_a_lopsided_season_is_not_its_middle():
    rng, days = np.random.default_rng(8), np.arange(0, 5 * 365, 14)
    peaks = np.linspace(1, 365, ROWS)
    since = (dated(days).day_of_year.to_numpy() - peaks[:, None]) % 365
    season = np.exp(-since / 60) + np.exp((since - 365) / 12)
    found = labelled((0.01 + season) * noise(rng, days, 0, 0.4), days, rng)
    assert abs((found["peak_day"] - peaks + 182.5) % 365 - 182.5).median() < 20


def test_labels_and_cycles_give_one_peak():
    rng, days = np.random.default_rng(13), np.arange(0, 5 * 365, 14)
    since = (days - np.linspace(1, 365, ROWS)[:, None]) % 365
    study = study_of((0.01 + np.exp(-since / 60)) * noise(rng, days, 0.3, 0.8), dated(days), rng)
    apart = (tm.label_patterns(study)["peak_day"] - tm.cycles(study)["peak"]).head(ROWS)
    assert abs((apart + 182.5) % 365 - 182.5).quantile(0.9) < 6


@pytest.mark.parametrize(("length", "pattern"), [(7, "conditionally rare"), (30, "episode")])
def test_a_brief_episode_of_a_rare_taxon_is_a_bloom(length, pattern):
    rng, days = np.random.default_rng(14), np.arange(190)
    course = np.select([days < 120, days < 120 + length], [0.01, 3], 0.03)
    assert (labelled(course * noise(rng, days, 0.3, 0.5), days, rng)["pattern"] == pattern).mean() >= 0.9


def test_an_episode_has_its_start_its_end_and_how_far_it_recovered():
    rng, days = np.random.default_rng(9), np.arange(100)
    course = np.select([days < 30, days < 50], [1, 1 / 16], 1 / 2)
    found = labelled(course * noise(rng, days, 0.3, 0.3), days, rng)
    assert (found["pattern"] == "episode").mean() >= 0.9
    assert (found["when"].mode()[0], found["end"].mode()[0]) == tuple(dated([30, 49]))
    assert abs(found["recovered"].median() - 0.75) < 0.05 and abs(found["effect"].median() + 4) < 0.3


def test_a_patchy_taxon_that_is_never_seen_again_is_extinct():
    rng, days = np.random.default_rng(10), np.arange(150)
    found = labelled((rng.random((ROWS, 150)) < 0.7) * (days < 90) * noise(rng, days, 0.8, 1), days, rng)
    assert ((found["pattern"] == "extinction") & found["when"].between(*dated([84, 90]))).mean() >= 0.9


def test_a_lake_sampled_in_summer_has_no_dated_winter_peak_and_a_bloom_may_miss_a_year():
    rng, days = np.random.default_rng(11), np.arange(0, 4 * 365, 7)
    days = days[dated(days).month.isin(range(5, 11))]
    angle = 2 * np.pi * (dated(days).day_of_year.to_numpy() - 210) / 365
    winter = labelled(np.exp(-2 * np.cos(angle)) * noise(rng, days, 0, 0.3), days, rng)
    assert (winter["pattern"] == "seasonal").all() and winter["peak_day"].dropna().between(110, 315).all()
    blooms = 0.02 + (days > 365) * np.exp(8 * (np.cos(angle) - 1))
    summer = labelled(blooms * noise(rng, days, 0.5, 0.5), days, rng)
    assert (abs(summer["peak_day"] - 210) < 15).mean() >= 0.9


def test_a_common_taxons_spike_does_not_make_it_rare():
    counts = np.random.default_rng(12).poisson(100, (30, 60))
    counts[0], counts[0, 20] = 700, 70_000
    assert tm.label_patterns(tm.Study.from_arrays(counts))["pattern"].iloc[0] != "conditionally rare"


def test_humps_odd_samples_and_cohorts():
    assert patterns.lone_humps(0)["a cycle"] <= 0.05
    assert patterns.with_odd_samples(0)["same label"] >= 0.95
    scores = patterns.cohort(0)
    assert scores["rise found"] >= 0.9 and scores["any shape in the rest"] <= 0.15


def test_labels_do_not_depend_on_row_order_or_threads():
    study, _ = tm.simulate.guilds(600, 10, 40)
    shuffled = study.take(np.random.default_rng(0).permutation(600))
    first, second = tm.label_patterns(study, n_jobs=1), tm.label_patterns(shuffled, n_jobs=2)
    pd.testing.assert_frame_equal(first, second.loc[first.index], rtol=1e-4)


def test_the_taxa_lost_to_salmonella(data):
    scores = patterns.stool(0)
    assert scores["lost taxa: that, or an episode that ends then"] >= 0.9 and scores["common taxa with a cycle"] < 0.005
