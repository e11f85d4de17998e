import re
import subprocess
import sys

import networkx as nx
import pandas as pd
import pytest

import temporalmicro as tm
from temporalmicro.cli import main
from temporalmicro.runtime.parallel import progress


def run(*arguments):
    return main(["run", *map(str, arguments)])


@pytest.fixture
def mice(tmp_path):
    study = tm.simulate.patterns(n_times=16, n_each=5)[0]
    study.to_frame().to_csv(tmp_path / "table.csv")
    pd.DataFrame(
        {"day": range(16), "week": [day // 2 for day in range(16)], "mouse": [*"ab" * 8]}, study.sample_ids
    ).to_csv(tmp_path / "sheet.csv")
    return tmp_path / "table.csv", "--metadata", tmp_path / "sheet.csv", "--out", tmp_path / "out"


def test_help_imports_nothing_heavy():
    script = "import sys; from temporalmicro.cli import main; main([]); assert 'numpy' not in sys.modules"
    assert "demo" in subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout


def test_blanes_from_its_text_files(data, tmp_path):
    folder = data / "blanes"
    files = ["--metadata", folder / "metadata.tsv", "--taxonomy", folder / "taxonomy.tsv", "--out", tmp_path]
    options = ["--time", "Date", "--select", "fraction == 0.2", "--environment", "Temperature,NO3", "PO4"]
    assert run(folder / "asv_counts.tsv", *files, *options) == 0
    analysis = tm.load_analysis(tmp_path / "study.h5")
    assert analysis.study.shape == (5091, 120) and list(analysis.study.environment) == ["Temperature", "NO3", "PO4"]
    assert nx.read_graphml(tmp_path / "networks/winter.graphml").size() == analysis.networks["winter"].size() > 0
    assert pd.read_csv(tmp_path / "tables/guild_members.csv")["genus"].notna().any()
    assert 1e5 < (tmp_path / "report.html").stat().st_size < 1e7


def test_reads_go_through_otus(data, tmp_path):
    (tmp_path / "days.csv").write_text("sample,day\n" + "".join(f"F3D{day},{day}\n" for day in (1, 3, 5, 7, 8, 9)))
    options = ["--metadata", tmp_path / "days.csv", "--time", "day", "--truncate", 240, "--seasons", "none"]
    assert run(*data.glob("reads/F3D*"), *options, "--out", tmp_path / "out") == 0
    analysis = tm.load_analysis(tmp_path / "out/study.h5")
    assert analysis.study.shape[1] == 6 and all(node.startswith("OTU_") for node in analysis.networks["all"])


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ([], "--time and a column such as 'day'"),
        (["--time", "day"], "--series 'mouse' to keep them apart, or with --single-series"),
        (["--time", "week", "--single-series"], "--merge-replicates"),
        (["--time", "hour"], "'hour'"),
        (["--time", "day", "--truncate", 5], "--truncate does not apply to a table"),
        (["--time", "day", "--series", "mouse", "--min-prevalence", 10], "from 0 to 1"),
    ],
)
def test_errors_name_options_and_write_nothing(mice, options, advice, capsys):
    assert run(*mice, *options) == 1
    assert advice in capsys.readouterr().err and not mice[-1].exists()


def test_the_advice_works_and_an_input_is_never_replaced(mice, capsys):
    assert run(*mice, "--time", "week", "--single-series", "--merge-replicates", "--quiet") == 0
    assert capsys.readouterr() == ("", "") and tm.load(mice[-1] / "study.h5").shape[1] == 8
    assert run(mice[-1] / "study.h5", "--select", "week < 6", "--out", mice[-1]) == 1


def test_events_amounts_and_a_title_reach_the_report_in_the_shells_words(mice, tmp_path):
    sheet = pd.read_csv(mice[2], index_col=0)
    sheet.assign(qPCR=1e8).to_csv(mice[2])
    (tmp_path / "events.csv").write_text("name,start,end,mouse\ndrug,6,10,a\n")
    options = ["--events", tmp_path / "events.csv", "--absolute", "qPCR", "--title", "Two mice", "--max-lag", 1]
    assert run(*mice, "--time", "day", "--series", "mouse", *options) == 0
    analysis, page = tm.load_analysis(mice[-1]), (mice[-1] / "report.html").read_text("utf-8")
    assert analysis.study.is_absolute and "responses" in analysis.tables and "<h1>Two mice</h1>" in page
    words = page[page.index("<main>") : page.index("</main>")]
    assert "--sequences" in words and not re.findall(r" (?:sequences|seasons|period|time)=|\w\(\)", words)


def test_the_files_and_notices_are_the_same_on_any_number_of_cores(mice):
    def outcome(n_jobs):
        options = [*mice, "--time", "day", "--series", "mouse", "--n-jobs", n_jobs]
        command = [sys.executable, "-m", "temporalmicro", "run", *map(str, options)]
        said = subprocess.run(command, check=True, capture_output=True, text=True).stderr.splitlines()
        files = {path: path.read_bytes() for path in mice[-1].rglob("*.*") if path.suffix != ".h5"}
        return [line for line in said if not line.startswith("Compiling")], files

    assert outcome(1) == outcome(2)
    analysis = tm.load_analysis(mice[-1])
    assert analysis.guilds.study is analysis.tree.study is analysis.filtered


def test_quiet_hides_progress_bars(monkeypatch, caplog):
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    items = [1, 2]
    with caplog.at_level("ERROR", "temporalmicro"):
        assert progress(items, "Working") is items
    assert progress(items, "Working") is not items


def test_no_room_for_a_thread_gives_our_own_message(mice, monkeypatch, capsys):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("threading.Thread.start", refuse)
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)
    assert run(*mice, "--time", "day", "--series", "mouse") == 1
    assert "out of memory" in capsys.readouterr().err


def test_a_library_with_no_room_to_load_gives_our_own_message(mice, monkeypatch, capsys):
    def refuse(name):
        raise ImportError("failed to map segment from shared object")

    monkeypatch.setattr("temporalmicro.cli.import_module", refuse)
    with pytest.raises(ImportError):
        run(*mice, "--time", "day", "--series", "mouse")
    monkeypatch.setattr("temporalmicro.cli.available_memory", lambda: 10**6)
    assert run(*mice, "--time", "day", "--series", "mouse") == 1
    assert "out of memory" in capsys.readouterr().err
