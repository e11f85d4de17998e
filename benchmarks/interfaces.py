"""The figures of what happened and when, and what each option that asks for more adds to a run."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import temporalmicro as tm
from benchmarks.harness import Case
from benchmarks.program import command
from benchmarks.release import written
from temporalmicro.views.figures.canvas import image_source

# Features, samples and series.
SHAPES = {"small": (200, 144, 4), "large": (5_000, 720, 12)}


def _drawn(plot, *arguments: object) -> None:
    image_source(plot(*arguments, ax=Figure()))


def figures(study: tm.Study, shape: str) -> Iterator[Case]:
    guilds, cycles = tm.find_guilds(study), tm.cycles(study)
    inputs = {
        tm.plot_community: [study],
        tm.plot_diversity: [study],
        tm.plot_ordination: [study],
        tm.plot_turnover: [study],
        tm.plot_patterns: [guilds],
        tm.plot_preservation: [tm.preservation(guilds)],
        tm.plot_curves: [cycles, study],
        tm.plot_effects: [cycles, study],
    }
    for plot, arguments in inputs.items():
        yield Case(plot.__name__, shape, partial(_drawn, plot, *arguments))
    yield Case("combine", shape, partial(tm.combine, {"16S": study, "18S": study}))


def options(study: tm.Study, shape: str, folder: Path) -> Iterator[Case]:
    rng, table = np.random.default_rng(), written(study, folder)
    sheet = pd.read_csv(folder / "sheet.tsv", sep="\t", index_col=0)
    arms, cells = pd.factorize(sheet["subject"])[0] % 2, rng.lognormal(20, 0.3, len(sheet))
    sheet.assign(arm=arms, cells=cells, batch=rng.choice(["a", "b"], len(sheet))).to_csv(folder / "sheet.tsv", sep="\t")
    start, end = study.time.quantile([0.4, 0.5])
    (folder / "events.csv").write_text(f"name,start,end\nstorm,{start:%Y-%m-%d},{end:%Y-%m-%d}\n")
    genes = pd.DataFrame({"gene": rng.choice(["16S", "18S"], study.shape[0])}, study.feature_ids)
    study.features.join(genes).to_csv(folder / "taxa.csv")
    extras = {
        "no option": [],
        "--events": ["--events", folder / "events.csv"],
        "--groups": ["--groups", "arm"],
        "--adjust": ["--adjust", "batch"],
        "--period": ["--period", 180],
        "--absolute": ["--absolute", "cells"],
        "--marker": ["--taxonomy", folder / "taxa.csv", "--marker", "gene"],
        "--max-lag": ["--max-lag", 4],
    }
    for name, extra in extras.items():
        yield Case(f"run, {name}", shape, partial(command, "run", *table, *extra, "--out", folder / "out"))


def cases(size: str) -> Iterator[Case]:
    if size in SHAPES:
        m, n, n_series = SHAPES[size]
        study, _ = tm.simulate.seasons(m, n, n_series=n_series, seed=int(np.random.default_rng().integers(2**31)))
        shape = f"{m:,} × {n:,}, {n_series} series"
        yield from figures(study, shape)
        with TemporaryDirectory() as folder:
            yield from options(study, shape, Path(folder))
