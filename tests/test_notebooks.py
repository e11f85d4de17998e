"""Every notebook runs, and the committed package is what the notebooks export."""

import json
import multiprocessing
import re
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest
from nbdev.test import test_nb as run_notebook

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted(path for path in (ROOT / "nbs").rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)


# Each notebook gets a fresh process, forked from one that has already imported the slow libraries.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["nbdev.test", "pandas", "scipy.sparse", "numba", "networkx", "matplotlib.figure", "h5py"])
NEEDS_DATA = re.compile(r"\b(blanes|stool|l4|fetch)\(|TEMPORALMICRO_DATA")


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.relative_to(ROOT / "nbs").as_posix())
def test_notebook_runs(path, request):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    if any(cell["cell_type"] == "code" and NEEDS_DATA.search("".join(cell["source"])) for cell in cells):
        request.getfixturevalue("data")
    with ProcessPoolExecutor(1, FORKS) as process:
        passed, _ = process.submit(run_notebook, path).result()
    assert passed, f"`nbdev-test {path.relative_to(ROOT)}` shows why"


def modules(root):
    return {path.relative_to(root): path.read_bytes() for path in (root / "temporalmicro").rglob("*.py")}


def test_package_is_what_the_notebooks_export(tmp_path):
    for folder in ("nbs", "temporalmicro"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    subprocess.run([Path(sys.executable).with_name("nbdev-export")], cwd=tmp_path, check=True)
    committed, exported = modules(ROOT), modules(tmp_path)
    stale = [str(name) for name in committed.keys() | exported.keys() if committed.get(name) != exported.get(name)]
    assert not stale, "run `make export`"
