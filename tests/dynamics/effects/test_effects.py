"""What the four tests promise of their tables, and what they refuse."""

import numpy as np
import pandas as pd
import pytest

import temporalmicro as tm

DATES = pd.date_range("2015-01-01", periods=48, freq="MS")
STORM = {"storm": ("2016-06-15", "2016-12-15")}


def study_of(signals, time, series=None, n_features=60, seed=0, **columns):
    """The first features follow the signals, on the log scale."""
    rng = np.random.default_rng(seed)
    logs = rng.normal(0, 0.3, (n_features, len(time)))
    logs[: len(signals)] += signals
    study = tm.Study.from_arrays(rng.poisson(1000 * np.exp(logs)), time, series)
    return study.replace(samples=study.samples.join(pd.DataFrame(columns, sorted(study.sample_ids))))


@pytest.fixture(scope="module")
def ponds():
    """Six ponds, in which a feature each has a cycle, a trend, a response and a level that depends on the shade."""
    month, pond = np.tile(np.arange(48), 6), np.repeat(np.arange(6), 48)
    signals = [np.cos(2 * np.pi * (month - 6) / 12), month / 24, -2.0 * (month >= 18) * (month < 24), 2.0 * (pond % 2)]
    return study_of(signals, np.tile(DATES, 6), pond, shade=np.where(pond % 2, "yes", "no")).with_events(STORM)


TESTS = {
    "cycles": (tm.cycles, 0, 2),
    "trends": (tm.trends, 1, 2),
    "responses": (lambda x, **options: tm.responses(x, **options).loc["storm"], 2, -2),
    "compare_groups": (lambda x, **options: tm.compare_groups(x, "shade", **options).loc["level"], 3, 2),
}


@pytest.mark.parametrize("name", TESTS)
def test_tables(ponds, name):
    run, row, size = TESTS[name]
    table = run(ponds, n_jobs=1)
    assert "Benjamini" in table.attrs["methods"]
    assert table.index.equals(ponds.feature_ids) and list(table.columns[:5]) == ["effect", "low", "high", "p", "q"]
    assert table["q"].iloc[row] < 0.01 and table["effect"].iloc[row] == pytest.approx(size / np.log(2), rel=0.15)
    assert (table["low"] <= table["effect"]).all() and (table["effect"] <= table["high"]).all()
    shuffled = run(ponds.take(np.random.default_rng(0).permutation(60)), n_jobs=2).loc[table.index]
    np.testing.assert_allclose(shuffled[["effect", "p"]], table[["effect", "p"]], rtol=1e-6)


@pytest.mark.parametrize("name", TESTS)
def test_clusters_proportions_and_rare_features(ponds, name):
    run, row, _ = TESTS[name]
    clusters = tm.Clusters(ponds, np.where(np.arange(60) < 8, np.arange(60), -1))
    table = run(clusters)
    assert table.index.name == "cluster" and table.loc[clusters.labels.iloc[row], "q"] < 0.01
    counts = ponds.counts.toarray()
    counts[-1, 2:] = 0
    table = run(ponds.replace(counts=counts / counts.sum(axis=0), totals=None))
    assert table["q"].iloc[row] < 0.01 and table.iloc[-1].isna().all()


def test_adjusting_removes_what_a_covariate_explains(caplog):
    warmth = np.linspace(0, 3, 48) + np.random.default_rng(1).normal(0, 0.7, 48)
    study = study_of([warmth], np.arange(48), warmth=np.r_[np.nan, warmth[1:]])
    assert tm.trends(study)["effect"].iloc[0] > 2.5 and abs(tm.trends(study, adjust="warmth")["effect"].iloc[0]) < 1.2
    assert "Dropped 1 sample: no value for 'warmth'" in caplog.text
    with pytest.raises(tm.InputError, match="cannot be told apart"):
        tm.trends(study, adjust=["time"])


def test_a_season_is_no_trend():
    study = study_of([2 * np.sin(2 * np.pi * np.arange(24) / 12)], DATES[:24])
    assert abs(tm.trends(study)["effect"].iloc[0]) < 1.2


def test_peaks_over_new_year_and_year_by_year():
    month = np.arange(48)
    height = np.where((month >= 18) & (month < 30), 3, 2)
    study = study_of([height * np.cos(2 * np.pi * month / 12)], DATES)
    row, years = tm.cycles(study).iloc[0], tm.cycles(study, each=True).loc[("f00", "all")]
    assert min(row["peak"], 366 - row["peak"]) < 12 and row["strength"] > 0.8 and row["repeats"] >= 4
    assert years.loc[years["height"].idxmax(), "time"].round("D") in DATES[23:26]


def test_a_daily_cycle():
    hours = np.arange(0, 96, 3)
    wave = [1.5 * np.cos(2 * np.pi * (hours - 15) / 24)]
    dated = study_of(wave, pd.Timestamp("2020-05-01") + pd.to_timedelta(hours, "h"))
    assert tm.cycles(study_of(wave, hours), 24)["peak"].iloc[0] == pytest.approx(15, abs=1)
    assert tm.cycles(dated, "24h")["peak"].iloc[0] == pytest.approx(15 / 24, abs=0.05)


def test_controls_tell_a_response_from_the_weather():
    day, tank = np.tile(np.arange(30), 6), np.repeat(np.arange(6), 30)
    during = (day >= 10) & (day < 18)
    events = {"dose": [(10, 17, name) for name in "012"]}
    table = tm.responses(study_of([2.0 * during * (tank < 3), 2.0 * during], day, tank), events).loc["dose"]
    assert table["q"].iloc[0] < 0.01 and table["n_agree"].iloc[0] == 3 and abs(table["effect"].iloc[1]) < 1


def test_a_cohort_whose_first_visit_is_the_start_of_treatment():
    week, subject = np.tile([0, 2, 4, 8], 12), np.repeat(np.arange(12), 4)
    table = tm.responses(study_of([-2.0 * (week > 0)], week, subject), {"drug": (0, 8)}).loc["drug"]
    assert table["q"].iloc[0] < 0.01 and table["outcome"].iloc[0] == "undetermined"


def test_a_rebound_is_not_called_a_fall():
    day = np.arange(60)
    row = tm.responses(study_of([3.0 * (day > 30)], day), {"diet": (20, 30)}).iloc[0]
    assert row["effect"] > 0 or row["q"] > 0.05


def test_three_groups_and_a_difference_that_comes_and_goes():
    week, subject = np.tile(np.arange(5), 18), np.repeat(np.arange(18), 5)
    arm = np.array(["a", "b", "placebo"])[subject % 3]
    study = study_of([2.0 * (arm == "b") + (arm == "a"), (arm == "a") * week * (4 - week) / 2], week, subject, arm=arm)
    table = tm.compare_groups(study, "arm", reference="placebo")
    assert table.loc[("level", "f00"), ["group", "reference"]].tolist() == ["b", "placebo"]
    assert table.loc[("course", "f01"), "shape"] == "bend" and table.loc[("course", "f01"), "q"] < 0.01


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: tm.cycles(x.select("time < '2016-03-01'")), "seen to repeat"),
        (lambda x: tm.cycles(x.take(samples=x.time.dt.month == 7)), "same one or two points"),
        (lambda x: tm.cycles(x, period=-1), "period must be"),
        (lambda x: tm.cycles(study_of([[0]], np.arange(20))), "Give period="),
        (lambda x: tm.trends(x.to_frame()), "needs a Study"),
        (lambda x: tm.trends(x.take(samples=np.arange(4))), "at least 6 samples"),
        (lambda x: tm.trends(x, adjust=["salinity"]), "not known"),
        (lambda x: tm.responses(x.with_events(None)), "no events"),
        (lambda x: tm.responses(x, {"late": ("2030-01-01", "2030-02-01")}), "No series was sampled"),
        (lambda x: tm.compare_groups(x, "time"), "changes within"),
        (lambda x: tm.compare_groups(x, "series"), "two groups of at least two"),
        (lambda x: tm.compare_groups(x, "shade", adjust="shade"), "cannot be told apart"),
        (lambda x: tm.compare_groups(x, "shade", reference="maybe"), "not known"),
    ],
)
def test_refusals(ponds, call, message):
    with pytest.raises(tm.InputError, match=message):
        call(ponds)


def test_zeros_do_not_shrink_the_difference_between_groups():
    study, truth = tm.simulate.cohort(80, fold=30, affected=0.15)
    course = tm.compare_groups(study, "treatment").loc["course"][truth == "course"][1::2]  # those that fall
    assert -1.15 < course["effect"].median() / np.log2(30) < -0.82
    assert (course["low"] <= -np.log2(30)).mean() > 0.7


def test_every_test_says_that_it_left_out_an_odd_sample(caplog):
    rng = np.random.default_rng(0)
    logs = rng.normal(0, 1, (80, 1)) + rng.normal(0, 0.3, (80, 40))
    logs[:, 10] = rng.normal(0, 1, 80)
    study = tm.Study.from_arrays(rng.poisson(200 * np.exp(logs)))
    assert tm.trends(study).equals(tm.trends(study)) and caplog.text.count("left out of this test as odd") == 2
