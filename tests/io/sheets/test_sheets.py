"""Sample sheets, dates and factors."""

import numpy as np
import pandas as pd
import pytest

import temporalmicro as tm

CLEAN = "sample,date,site,temp\nS1,2015-06-27,Bé,12.5\nS2,2015-07-03,Bé,-1.5\nS3,2016-01-14,Bé,\n"
DATES = pd.to_datetime(["2015-06-27", "2015-07-03", "2016-01-14"])


def table(ids=("S1", "S2", "S3")):
    return pd.DataFrame([range(1, len(ids) + 1)], ["ASV1"], list(ids))


def times(cells, name="date", **options):
    ids = [f"S{number}" for number in range(len(cells))]
    return tm.load(table(ids), pd.DataFrame({name: cells}, ids), time=name, **options).time[ids]


SPELLINGS = {
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "upper-case header": CLEAN.replace("sample,date,site,temp", "SAMPLE, DATE , Site,Temp"),
    "title": "Field sheet,,,\nExported,2016-02-01\n\n" + CLEAN,
    "units and notes": CLEAN.replace("temp\n", "temp\n,,,°C\n#A remark, with, many, more, commas\n"),
    "q2 types": CLEAN.replace("temp\n", "temp\n#q2:types,categorical,categorical,numeric\n").replace(",", "\t"),
    "IDs last": "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.splitlines()),
    "unnamed notes": CLEAN.replace("temp\n", "temp,\n").replace(".5\n", ".5,calm\n"),
    "samples as columns": "\n".join(map(",".join, zip(*(line.split(",") for line in CLEAN.splitlines())))),
    "typographic minus": CLEAN.replace("-1.5", "−1.5"),
    "decomposed accent": CLEAN.replace("é", "e\u0301", 1),
    "gap as NA": CLEAN.replace(",\n", ",NA\n"),
    "gap as a code": CLEAN.replace(",\n", ",-999\n"),
}


@pytest.mark.parametrize("name", SPELLINGS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_every_spelling_gives_the_same_sheet(tmp_path, name, encoding):
    (path := tmp_path / "sheet.csv").write_text(SPELLINGS[name], encoding)
    study = tm.load(table(), path, time="date", series="site", environment=["temp"])
    assert study.time.tolist() == DATES.tolist() and set(study.series) == {"Bé"}
    np.testing.assert_array_equal(study.environment["temp"], [12.5, -1.5, np.nan])


@pytest.mark.parametrize(
    "form",
    ["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m/%d/%y", "%Y/%m/%d", "%Y_%m_%d", "%Y%m%d", "%d %b %Y", "%d-%b-%y"]
    + ["%B %d, %Y", "%d%b%Y", "%a, %d %B %Y", "%Y-%b-%d", "%Y-%m-%dT%H:%M:%SZ", "%m/%d/%Y %I:%M %p"],
)
def test_date_spellings(form):
    assert (
        times(DATES.strftime(form)).tolist() == times(DATES.strftime(form), date_format=form).tolist() == DATES.tolist()
    )


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["7-6-2015", "8-7-2015"], "more than one way.*date_format"),
        (["15-06-27", "15-07-03"], "more than one way"),
        (["30-Nov-13", "28-Dec-20"], "more than one way"),  # in whichever year this is read
        (["13/06/2015", "06/14/2015"], "no one date_format"),
        (["2015-07-06", "13/06/2015"], "swapped"),
        (["150627", "150703"], "date_format"),
        (["2015-02-30", "2015-03-01"], "row 'S0'"),
        (["Jun-15", "Jul-15"], "row 'S0'"),
        (["1", "2", "soon"], "row 'S2'"),
        (["", "NA"], "empty"),
    ],
)
def test_doubtful_dates_are_refused(cells, cause):
    with pytest.raises(tm.InputError, match=cause):
        times(cells)


@pytest.mark.parametrize("first", ["sample", "Probe"])
def test_unquoted_decimal_commas_do_not_shift_the_columns(tmp_path, first):
    (path := tmp_path / "sheet.csv").write_text(f"{first},site,day,temp\nS1,A,1,12,5\nS2,A,2,14,5\n")
    with pytest.raises(tm.InputError, match="Line 2 .* has 5 cells"):
        tm.load(table(), path, time="day")


def test_other_kinds_of_time():
    assert times([42182, 42188, 42383]).tolist() == times([42182, 42188, 42383], "t", date_format="excel").tolist()
    assert times([42182.5]).tolist() == [pd.Timestamp("2015-06-27 12:00")]
    assert times([42182, 42188], "minutes").tolist() == [42182, 42188]
    assert times(["Day-3", "Day-10"]).tolist() == [3, 10] and times(["D-3", "D10"]).tolist() == [-3, 10]
    assert times([40126, 131215], date_format="%y%m%d").iloc[0] == pd.Timestamp("2004-01-26")
    assert times(["2015-06-07 23:00+02:00", "2015-12-07 10:00+01:00"]).dt.hour.tolist() == [21, 9]
    assert times(["7/6/2015 12:05 am", "NA"], date_format="%d/%m/%Y").iloc[0] == pd.Timestamp("2015-06-07 00:05")
    with pytest.raises(tm.InputError, match="does not fit"):
        times(["06/27/2015"], date_format="%d/%m/%Y")


def test_three_columns_and_sample_names():
    sheet = pd.DataFrame({"Y": [2015, 2015, 2016], "M": ["June", "7", "jan"], "D": [27.0, 3, 14]}, table().columns)
    assert tm.load(table(), sheet, time=["y", "m", "d"]).time.tolist() == DATES.tolist()
    for form, date_format in [("PML_39_%Y_%m_%d", None), ("X%Y.%m.%d", None), ("S1234_%d%m%y_3", "%d%m%y")]:
        study = tm.load(table(DATES.strftime(form)), time="sample_id", date_format=date_format)
        assert study.time.tolist() == DATES.tolist()
    assert tm.load(table(["X10", "X2"]), time="sample_id").time.tolist() == [2, 10]
    with pytest.raises(tm.InputError, match="several dates"):
        tm.load(table(["150627_160101"]), time="sample_id", date_format="%y%m%d")


def test_ids_that_r_rewrote(caplog):
    sheet = pd.DataFrame({"day": [1, 2, 3]}, ["007", "a-b", "c"])
    assert tm.load(table(["X007", "a.b", "c"]), sheet).sample_ids.tolist() == ["007", "a-b", "c"]
    assert "R rewrote" in caplog.text
    with pytest.raises(tm.InputError, match="Cannot tell"):
        tm.load(table(["a.b", "c"]), sheet.rename({"007": "a b"}))
    with pytest.raises(tm.InputError, match="table has '7', '8'; the sheet has '007'"):
        tm.load(table(["7", "8"]), sheet)


def test_samples_on_one_side_and_duplicates(caplog):
    study = tm.load(table(), pd.DataFrame({"day": [1, 2, 3]}, ["S2", "S1", "S9"]), time="day")
    assert study.to_frame().iloc[0].to_dict() == {"S2": 2, "S1": 1} and study.dropped["id"].tolist() == ["S3"]
    assert "'S9'" in caplog.text and "'S3'" in caplog.text
    with pytest.raises(tm.InputError, match="duplicates: 'S1'"):
        tm.load(table(), pd.DataFrame({"day": [1, 2, 3]}, ["S1", "S1", "S2"]))


@pytest.mark.parametrize(
    "sheet",
    [
        pd.DataFrame({"day": [3, 2, 1]}, [1, 2, 3]),
        pd.DataFrame({"day": [3, 2, 1], "sample": [1, 2, 3]}),
        pd.DataFrame({"bottle": [3, 2, 1], "day": [1, 2, 3]}),
        pd.DataFrame({"sample": [3, 2, 1], "day": [1, 2, 3]}, [1, 2, 3]),
    ],
)
def test_numbered_samples_do_not_match_days_or_row_numbers(sheet):
    assert tm.load(table("123"), sheet, time="day").time.to_dict() == {"1": 3, "2": 2, "3": 1}


def test_factors(caplog):
    sheet = pd.DataFrame({"PO4": ["<0.05", "n.d.", "0.3"], "flat": 1, "sky": ["1", "2", "fog"]}, table().columns)
    factors = tm.load(table(), sheet, environment=["PO4", "flat"]).environment
    np.testing.assert_array_equal(factors, [[0.025, 1], [np.nan, 1], [0.3, 1]])
    assert all(text in caplog.text for text in ("<0.05", "n.d.", "one value"))
    assert tm.load(table(), sheet, environment="PO4", below_limit="zero").environment.iloc[0, 0] == 0
    with pytest.raises(tm.InputError, match="Column 'sky', row 'S3': 'fog'"):
        tm.load(table(), sheet, environment=["sky"])
    with pytest.raises(tm.InputError, match="no column 'NO3'.*'PO4'"):
        tm.load(table(), sheet, environment=["NO3"])


def test_a_dated_sheet_joins_by_nearest_date(caplog):
    sheet = pd.DataFrame({"date": DATES + pd.Timedelta("14h"), "site": ["A", "B", "A"]}, table().columns)
    buoy = pd.DataFrame(
        {"Date": ["27/6/2015", "28/6/2015", "1/7/2015", "5/7/2015"], "temp": [1, 2, 3, 4], "year": 2015}
    )

    def joined(factors, **options):
        environment = tm.load(table(), sheet, time="date", environment=factors, **options).environment
        assert environment.columns.tolist() == ["temp"]
        return environment["temp"].sort_index().fillna(0).tolist()

    assert joined(buoy) == [1, 3, 0] and "1 sample found no match: 'S3'" in caplog.text
    assert joined(buoy, tolerance="1D") == [1, 0, 0]
    assert joined(buoy.assign(site=["B", "A", "A", "B"]), series="site") == [2, 4, 0]
    assert joined(pd.concat([buoy, buoy.assign(temp=5)])) == [3, 4, 0]
    assert joined(pd.DataFrame({"temp": [7, 8]}, ["S3", "S1"])) == [8, 0, 7]
    with pytest.raises(tm.InputError, match="differ in 'depth'"):
        joined(pd.concat([buoy.assign(depth=0), buoy.assign(depth=50, temp=5)]))
    with pytest.raises(tm.InputError, match="No sample finds a row"):
        joined(buoy.assign(Date="2001-01-01"))
