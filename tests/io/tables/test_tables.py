"""Count tables as people save them: each must equal the clean table, or be refused with its cause."""

import bz2
import gzip
import lzma
import tracemalloc
import zipfile

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import temporalmicro as tm

CLEAN = "otu,S1,S2,S3\na,1,2500,0\nbé,0,12,7\nc,10,0,3\n"
EXPECTED = pd.DataFrame([[1, 2500, 0], [0, 12, 7], [10, 0, 3]], ["a", "bé", "c"], ["S1", "S2", "S3"])
SHEET = pd.DataFrame({"day": [0, 1, 2]}, ["S1", "S2", "S3"])


@pytest.fixture
def load(tmp_path):
    def load(content, *args, **options):
        (path := tmp_path / "table.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
        return tm.load(path, *args, **options)

    return load


def assert_clean(study):
    assert study.has_depth and study.to_frame().to_dict() == EXPECTED.to_dict()


SPELLINGS = {
    **{f"separator {mark!r}": CLEAN.replace(",", mark) for mark in ("\t", ";", " ", "   ", "|", ", ", " ; ")},
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    **{module.__name__: module.compress(CLEAN.encode()) for module in (gzip, bz2, lzma)},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,,\n  \n"),
    "title": "Lake survey, 2015\n\n" + CLEAN,
    "padded title": "Lake survey,,,\nExported,2015-06-07,,\n" + CLEAN,
    "comment": "# Constructed from biom file\n#OTU ID" + CLEAN[3:] + "# the end\n",
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "all quoted": EXPECTED.to_csv(quoting=1),
    "write.table": 'Lake survey of 2015\n"S1" "S2" "S3"\n"a" 1 2500 0\n"bé" 0 12 7\n"c" 10 0 3\n',
    "write.table, tabs": CLEAN[4:].replace(",", "\t"),
    "row numbers": EXPECTED.rename_axis("name").reset_index().to_csv(),
    "IDs last": EXPECTED.assign(OTU=EXPECTED.index).to_csv(index=False),
    "floats": EXPECTED.astype(float).to_csv(float_format="%.2f"),
    "exponents": EXPECTED.astype(float).to_csv(float_format="%e"),
    "decimal commas": EXPECTED.astype(float).to_csv(sep=";", decimal=","),
    "thousands commas": CLEAN.replace("2500", '"2,500"'),
    "thousands spaces": CLEAN.replace(",", ";").replace("2500", "2\u202f500"),
    "pivot table": "Row Labels,S1,S2,S3,Grand Total\na,1,2500,,2501\nbé,,12,7,19\nc,10,,3,13\n"
    "Grand Total,11,2512,10,2533",
    "sum by another name": EXPECTED.assign(Size=EXPECTED.sum(axis=1)).to_csv(),
    "annotated": EXPECTED.assign(taxonomy='Bacteria;"Firmicutes";Bacilli', Confidence=0.9).to_csv(),
    "a stray column": EXPECTED.assign(share=0.25).to_csv(),
    "samples as rows": EXPECTED.T.to_csv(),
    "shared": "label\tGroup\tnumOtus\ta\tbé\tc\td\nunique\tS1\t4\t1\t0\t5\t5\n"
    + EXPECTED.T.assign(label=0.03, n=3)
    .reset_index()[["label", "index", "n", "a", "bé", "c"]]
    .to_csv(sep="\t", header=False, index=False),
    "count_table": "#Compressed Format\n#1,S1\nRepresentative_Sequence\ttotal\tS1\tS2\tS3\n"
    "a\t2501\t1,1\t2,2500\nbé\t19\t2,12\t3,7\nc\t13\t1,10\t3,3\n",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_same_table(load, name):
    assert_clean(load(SPELLINGS[name], SHEET))


@pytest.mark.parametrize("cell", ["-7", "inf", "NaN", "NA", "seven", "7 reads", "1_0", "1e999", "#REF!", ""])
def test_a_bad_count_is_named(load, cell):
    with pytest.raises(tm.InputError, match=r"table.txt: Row 'bé' \(line 3\), column 'S3'"):
        load(CLEAN.replace(",7", f",{cell}"))


@pytest.mark.parametrize("value", [-7, np.inf, np.nan, "seven"])
def test_a_bad_count_in_a_frame_is_named(value):
    with pytest.raises(tm.InputError, match="Row 'bé', column 'S3'"):
        tm.load(EXPECTED.assign(S3=[0, value, 3]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("otu,S1,S2\n", "no rows"),
        (CLEAN[:-3], "Line 4 .* has 3 cells"),
        (CLEAN.replace("0,12", "0,0,12"), "Line 3 .* has 5 cells"),
        ("name\tS1\tS2\na\t1\t2\tBacteria;Firmicutes\n", "has 4 cells"),
        (EXPECTED.to_csv(index=False), "first column is the sample 'S1'"),
        (CLEAN.replace("c,", "a,"), "feature .* duplicates: 'a'"),
        (CLEAN.replace("S3", "S1"), "sample .* duplicates: 'S1'"),
        (CLEAN.replace("c,", ","), "no ID"),
        (CLEAN.replace(",", ";").replace("2500", "2.500"), "could be 2.5 or 2500"),
        (EXPECTED.assign(S3="failed").to_csv(), "column 'S3': 'failed'"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], "cut short"),
        (b"\x89HDF\r\n\x1a\n broken", "damaged"),
        (b"PK\x03\x04 broken", "damaged"),
        (">a\nACGT\n", "tabulate"),
        (SPELLINGS["count_table"][:-4], "Line 6"),
    ],
)
def test_refusals_name_the_cause(load, content, cause):
    with pytest.raises(tm.InputError, match=f"table.txt: .*{cause}"):
        load(content, SHEET)


def test_ids_stay_as_typed(load):
    ids = ["007", "1.10", "1e5", "NA", "nan", "TRUE", "#5"]
    study = load(pd.DataFrame(np.eye(7, dtype=int), ids, ids).to_csv())
    assert study.feature_ids.tolist() == study.sample_ids.tolist() == ids


def test_orientation_is_decided_by_ids_or_else_announced(load, caplog):
    table = pd.DataFrame(np.ones((3, 2), int), ["p", "q", "r"], ["x", "y"])
    assert load(table.set_axis(["ASV_1", "ASV_2"], axis=1).to_csv()).shape == (2, 3)
    assert load(table.to_csv(), taxonomy=pd.DataFrame({"Genus": "Vibrio"}, ["x", "y"])).shape == (2, 3)
    assert load(table.to_csv(index_label="Sample ID")).shape == load(table.to_csv(), samples_as="rows").shape == (2, 3)
    assert "Assumed" not in caplog.text
    assert load(table.to_csv()).shape == (3, 2) and "samples_as='rows'" in caplog.text


@pytest.mark.parametrize("shape", [(3, 8), (8, 3)])
def test_orientation_when_both_sides_are_numbered(load, shape):
    table = pd.DataFrame(np.ones(shape, int), range(1, shape[0] + 1), range(1, shape[1] + 1))
    sheet = pd.DataFrame({"day": range(shape[1])}, table.columns)
    assert load(table.to_csv(), sheet).shape == load(table.T.to_csv(), sheet).shape == shape


def test_one_file_may_hold_the_sheet_too(load):
    text = "Date,site,PO4,x,y\n2015-06-07,A,0.5,1,2\n2015-06-07,B,<0.2,3,4\n2015-06-01,A,0.1,5,6\n"
    study = load(text, time="date", series="site", environment=["PO4"])
    assert study.counts.toarray().tolist() == [[5, 1, 3], [6, 2, 4]] and study.has_dates
    assert study.environment["PO4"].tolist() == [0.1, 0.5, 0.1]


def test_empty_samples_and_features_are_kept_and_announced(load, caplog):
    assert load("otu,S1,S2\na,1,0\nb,0,0\n").shape == (2, 2) and "no reads in 1 sample ('S2')" in caplog.text


def test_frames_of_any_type():
    frames = [EXPECTED.astype(kind) for kind in (float, "float16", "Int64", str, pd.SparseDtype(int, 0))]
    for frame in (*frames, EXPECTED.T, EXPECTED.rename_axis("otu").reset_index(), EXPECTED.assign(Genus=None)):
        assert_clean(tm.load(frame, SHEET))


def test_workbook_and_zip(tmp_path):
    with pd.ExcelWriter(book := tmp_path / "survey.xlsx") as writer:
        pd.DataFrame(["A cover"]).to_excel(writer, sheet_name="cover", index=False)
        EXPECTED.to_excel(writer, sheet_name="counts", startrow=2, startcol=1)
        SHEET.assign(date=pd.date_range("2015-06-07 09:30", periods=3)).to_excel(writer, sheet_name="Samples")
    assert_clean(study := tm.load(book, f"{book}#samples", time="date"))
    assert study.time.iloc[0] == pd.Timestamp("2015-06-07 09:30")
    with pytest.raises(tm.InputError, match="no worksheet 'other'"):
        tm.load(f"{book}#other")
    with zipfile.ZipFile(tmp_path / "table.zip", "w") as archive:
        archive.writestr("../table.csv", CLEAN)
    assert_clean(tm.load(tmp_path / "table.zip"))
    assert {path.name for path in tmp_path.iterdir()} == {"survey.xlsx", "table.zip"}


def test_limits(load, monkeypatch):
    monkeypatch.setattr("temporalmicro.io.tables.layout.MAX_LINE", 1000)
    monkeypatch.setattr("temporalmicro.io.files.MAX_WHOLE_FILE", 1000)
    for content in (b"x" * 5000, b"{" + b" " * 5000):
        with pytest.raises(tm.InputError, match="limit"):
            load(gzip.compress(content))


@pytest.mark.parametrize("write", ["write_tsv", "write_biom"])
def test_a_large_table_is_never_dense(tmp_path, write):
    rng = np.random.default_rng(0)
    places = rng.integers(40_000, size=100_000), rng.integers(500, size=100_000)
    study = tm.Study.from_arrays(sparse.csr_array((rng.integers(1, 999, 100_000), places), (40_000, 500)))
    getattr(tm, write)(study, tmp_path / "table")
    tm.load(tmp_path / "table")  # imports and compiling are not the table's doing
    tracemalloc.start()
    loaded, peak = tm.load(tmp_path / "table"), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (loaded.counts != study.counts).nnz == 0 and peak < 40_000 * 500 * 8 / 3
