"""The whole job beside the first release, which is unpacked from the repository's history."""

import compileall
import os
import subprocess
import sys
import tarfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import temporalmicro as tm
from benchmarks.harness import Case

RELEASE, ROOT = "916adee", Path(__file__).parents[1]
# Features, samples, series, and how many times faster than the release the job should be.
SHAPES = {
    "small": [(300, 144, 1, 1.0)],
    "usual": [(1_500, 1_000, 1, 3.0), (300, 1_050, 175, 3.0)],
    "large": [(15_000, 120, 1, 2.5)],
}
NETWORKS = {"small": (300, 144), "usual": (1_000, 1_000)}


def unpacked(folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", RELEASE, "temporalmicro"], cwd=ROOT, check=True, capture_output=True)
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as tar:
        tar.extractall(folder, filter="data")
    return folder


def run(source: Path, *arguments: object, **environment: str) -> None:
    command = [sys.executable, "-m", "temporalmicro", *map(str, arguments)]
    subprocess.run(command, cwd=source, check=True, capture_output=True, env=os.environ | environment)


def written(study: tm.Study, folder: Path) -> list[object]:
    """The arguments that read this study from text files, as both releases can."""
    tm.write_tsv(study, folder / "table.tsv")
    sheet = study.environment.assign(date=study.time, subject=study.series)
    sheet.to_csv(folder / "sheet.tsv", sep="\t")
    factors = ["--environment", *study.environment] if len(study.environment.columns) else []
    columns = ["--time", "date", "--series", "subject", *factors]
    return [folder / "table.tsv", "--metadata", folder / "sheet.tsv", *columns]


# Answers each line of input by building the network of a study that it has not seen.
_NETWORK_SERVER = """
import sys, temporalmicro as tm
m, n, seed = map(int, sys.argv[1:])
study = tm.simulate.seasons(m, n, seed=seed)[0]
tm.network(study)
thinned = [study.take(samples=[at for at in range(n) if at != left_out]) for left_out in range(6)]
print(flush=True)
for _ in sys.stdin:
    tm.network(thinned.pop())
    print(flush=True)
"""


def networking(source: Path, arguments: tuple[int, ...], cleanup: ExitStack) -> Callable[[], None]:
    """A call that builds one network, in a warm process of that release."""
    command = [sys.executable, "-c", _NETWORK_SERVER, *map(str, arguments)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    server = cleanup.enter_context(subprocess.Popen(command, cwd=source, bufsize=0, **pipes))
    server.stdout.readline()

    def call() -> None:
        server.stdin.write(b"\n")
        if not server.stdout.readline():
            raise RuntimeError(f"The network of {source} failed.")

    return call


def cases(size: str) -> Iterator[Case]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        old = unpacked(folder / "release")

        def job(what: str, arguments: list[object], target: float) -> Case:
            ours = partial(run, ROOT, "run", *arguments, "--out", folder / "ours")
            theirs = partial(run, old, "run", *arguments, "--out", folder / "theirs")
            return Case("run", what, ours, {"release 0.1.0": theirs}, target)

        def cold(source: Path) -> None:
            with TemporaryDirectory() as cache:
                run(source, "demo", "--out", Path(cache, "demo"), NUMBA_CACHE_DIR=cache)

        for source in (ROOT, old):  # so that neither is timed while it compiles
            compileall.compile_dir(source / "temporalmicro", quiet=1)  # as pip does
            run(source, "demo", "--out", folder / f"demo-{source.name}")
        if size == "small":
            yield Case(
                "demo, compiling everything",
                "300 × 144",
                partial(cold, ROOT),
                {"release 0.1.0": partial(cold, old)},
                1.0,
            )
        if size == "real":
            source, factors = tm.datasets.fetch("blanes/blphy10years.rds"), tm.datasets.blanes().environment
            yield job(
                "Blanes, 0.2 µm",
                [source, "--time", "Date", "--select", "fraction == 0.2", "--environment", *factors],
                1.5,
            )
        if size in NETWORKS:
            with ExitStack() as cleanup:
                given = *NETWORKS[size], int(np.random.default_rng().integers(2**31))
                ours, theirs = (networking(source, given, cleanup) for source in (ROOT, old))
                yield Case("network", "{:,} × {:,}".format(*given), ours, {"release 0.1.0": theirs}, 4)
        for m, n, n_series, target in SHAPES.get(size, ()):
            seed, years = int(np.random.default_rng().integers(2**31)), 6 if n_series == 1 else 1
            study, _ = tm.simulate.seasons(m, n, n_series=n_series, years=years, seed=seed)
            yield job(f"{m:,} × {n:,}" + f", {n_series} subjects" * (n_series > 1), written(study, folder), target)
        if size == "large":
            study, _ = tm.simulate.guilds(12_000, 100, 120, independent=0.3, seed=seed)
            yield job("12,000 × 120, in 100 guilds", written(study, folder), 2.5)
