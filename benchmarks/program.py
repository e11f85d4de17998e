"""The package as a whole: starting, compiling, reshaping a study, saving it, and the main job through each door."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import biom
import h5py
import numpy as np
from scipy import sparse

import temporalmicro as tm
from benchmarks.harness import Case

FEATURES = {"small": 200, "usual": 2_000, "large": 20_000}


def shell(*arguments: object, **environment: str) -> None:
    subprocess.run(list(map(str, arguments)), check=True, capture_output=True, env=os.environ | environment)


command = partial(shell, Path(sys.executable).with_name("temporalmicro"))


def starting(folder: Path) -> Iterator[Case]:
    def cold_demo() -> None:
        with TemporaryDirectory() as cache:
            command("demo", "--out", folder / "demo", NUMBA_CACHE_DIR=cache)

    numpy = {"import numpy": partial(shell, sys.executable, "-c", "import numpy")}
    yield Case("import", "", partial(shell, sys.executable, "-c", "import temporalmicro"), numpy, target=0.5)
    yield Case("`--help`", "", partial(command, "run", "--help"), numpy, target=0.5)
    yield Case("demo, compiling everything", "300 × 144", cold_demo)
    yield Case("demo", "300 × 144", partial(command, "demo", "--out", folder / "demo"))


def reshaping(study: tm.Study, shape: str, folder: Path) -> Iterator[Case]:
    known = study.features.fillna("").to_dict("records")
    table = biom.Table(sparse.csr_matrix(study.counts), study.feature_ids, study.sample_ids, known)
    depth = int(study.depth.min())

    def save_biom() -> None:
        with h5py.File(folder / "table.biom", "w") as file:
            table.to_hdf5(file, "benchmark")

    rarefy = {"biom": partial(table.subsample, depth)}
    yield Case("filter", shape, partial(study.filter, min_prevalence=0.5))
    collapse = {"biom": partial(table.collapse, lambda _, about: about["genus"], norm=False, axis="observation")}
    yield Case("collapse", shape, partial(study.collapse, "genus"), collapse)
    yield Case("rarefy", shape, partial(study.rarefy, depth), rarefy)
    yield Case("save a study", shape, partial(study.save, folder / "study.h5"), {"biom": save_biom})
    reopen = {"biom": partial(biom.load_table, folder / "table.biom")}
    yield Case("open a study", shape, partial(tm.load, folder / "study.h5"), reopen)


def main_job(study: tm.Study, shape: str, folder: Path, arguments: list[object]) -> Iterator[Case]:
    yield Case("analyse", shape, partial(tm.analyse, study))
    analysis = tm.analyse(study)
    yield Case("save an analysis", shape, partial(analysis.save, folder / "analysis.h5"))
    yield Case("open an analysis", shape, partial(tm.load_analysis, folder / "analysis.h5"))
    yield Case("report", shape, partial(tm.report, analysis, folder / "report.html"))
    yield Case("run, from the shell", shape, partial(command, "run", *arguments, "--out", folder / "out"))


def cases(size: str) -> Iterator[Case]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        if size == "small":
            yield from starting(folder)
        if size == "real":
            study = tm.datasets.blanes().select(fraction=0.2)
            arguments = [tm.datasets.fetch("blanes/blphy10years.rds"), "--time", "Date", "--select", "fraction == 0.2"]
            yield from main_job(study, "Blanes, 0.2 µm", folder, [*arguments, "--environment", *study.environment])
            return
        study = tm.simulate.seasons(n_features=FEATURES[size], seed=int(np.random.default_rng().integers(2**31)))[0]
        shape = f"{study.shape[0]:,} × {study.shape[1]}"
        yield from reshaping(study, shape, folder)
        study.save(folder / "study.h5")
        yield from main_job(study, shape, folder, [folder / "study.h5"])
