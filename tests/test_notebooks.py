"""Every notebook runs, and the committed package is what the notebooks export."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted(path for path in (ROOT / "nbs").rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)


def nbdev(command, *arguments, cwd=ROOT):
    done = subprocess.run(
        [Path(sys.executable).with_name(command), *arguments], cwd=cwd, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.relative_to(ROOT / "nbs").as_posix())
def test_notebook_runs(path, request):
    source = path.read_text(encoding="utf-8")
    if any(sign in source for sign in ("blanes(", "stool(", "l4(", "TEMPORALMICRO_DATA")) and path.stem != "index":
        request.getfixturevalue("data")
    nbdev("nbdev-test", path)


def modules(root):
    return {path.relative_to(root): path.read_bytes() for path in (root / "temporalmicro").rglob("*.py")}


def test_package_is_what_the_notebooks_export(tmp_path):
    for folder in ("nbs", "temporalmicro"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    nbdev("nbdev-export", cwd=tmp_path)
    committed, exported = modules(ROOT), modules(tmp_path)
    stale = [str(name) for name in committed.keys() | exported.keys() if committed.get(name) != exported.get(name)]
    assert not stale, "run `make export`"
