"""Reading and writing tables, beside pandas, biom-format and rdata."""

import os
import tempfile
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import biom
import h5py
import numpy as np
import pandas as pd
import rdata
from scipy import sparse

import temporalmicro as tm
from benchmarks.harness import Case

SHAPES = {"small": (2_000, 100), "usual": (20_000, 200), "large": (200_000, 500)}


def made_up(n_features: int, n_samples: int) -> tm.Study:
    """A table with about 12 samples a feature, as amplicon tables have."""
    rng = np.random.default_rng(0)
    reads = partial(rng.geometric, 0.02)
    counts = sparse.random_array((n_features, n_samples), density=12 / n_samples, rng=rng, data_sampler=reads)
    features = pd.DataFrame(index=[f"ASV{number}" for number in range(n_features)])
    return tm.Study.from_arrays(counts, features=features)


def with_pandas(path: Path, separator: str = "\t") -> sparse.csr_array:
    return sparse.csr_array(pd.read_csv(path, sep=separator, index_col=0).to_numpy())


def with_rdata(path: Path) -> object:
    with warnings.catch_warnings(action="ignore"):
        return rdata.read_rds(path)


def write_with_biom(table: biom.Table, path: Path) -> None:
    with h5py.File(path, "w") as root:
        table.to_hdf5(root, "benchmark")


def made_up_cases(size: str, folder: Path) -> Iterator[Case]:
    study = made_up(*SHAPES[size])
    shape = "{:,} × {:,}".format(*study.shape)
    tsv, packed, hdf5, scratch = (folder / name for name in ("table.tsv", "table.tsv.gz", "table.biom", "scratch"))
    tm.write_tsv(study, tsv)
    table = biom.Table(sparse.csr_matrix(study.counts), study.feature_ids.tolist(), study.sample_ids.tolist())
    write_with_biom(table, hdf5)
    yield Case("load TSV", shape, partial(tm.load, tsv), {"pandas": partial(with_pandas, tsv)})
    yield Case("load BIOM", shape, partial(tm.load, hdf5), {"biom-format": partial(biom.load_table, hdf5)})
    peers = {"biom-format": partial(write_with_biom, table, scratch)}
    yield Case("write BIOM", shape, partial(tm.write_biom, study, scratch), peers)
    if size == "large":
        return
    peers = {"pandas": partial(study.to_frame().to_csv, scratch, sep="\t"), "biom-format": table.to_tsv}
    yield Case("write TSV", shape, partial(tm.write_tsv, study, scratch), peers)
    tm.write_tsv(study, packed)
    yield Case("load TSV, gzip", shape, partial(tm.load, packed), {"pandas": partial(with_pandas, packed)})
    study.to_frame().T.to_csv(wide := folder / "wide.csv")
    yield Case("load CSV, samples as rows", shape, partial(tm.load, wide), {"pandas": partial(with_pandas, wide, ",")})
    (study.to_frame() / study.totals).to_csv(shares := folder / "shares.tsv", sep="\t")
    yield Case("load TSV of proportions", shape, partial(tm.load, shares), {"pandas": partial(with_pandas, shares)})
    (json := folder / "json.biom").write_text(table.to_json("benchmark"))
    yield Case("load BIOM JSON", shape, partial(tm.load, json), {"biom-format": partial(biom.load_table, json)})


def real_cases(data: Path) -> Iterator[Case]:
    if (path := data / "blanes/blphy10years.rds").exists():
        yield Case("load phyloseq RDS", "Blanes", partial(tm.load, path), {"rdata": partial(with_rdata, path)})
    if (path := data / "blanes/asv_counts.tsv").exists():
        yield Case("load TSV", "Blanes", partial(tm.load, path), {"pandas": partial(with_pandas, path)})
        files = {"taxonomy": path.with_name("taxonomy.tsv"), "sequences": path.with_name("asv_seqs.fasta")}
        load = partial(tm.load, path, path.with_name("metadata.tsv"), time="Date", series="fraction", **files)
        yield Case("load TSV, sheet, taxonomy and FASTA", "Blanes", load)
    if (path := data / "formats/dada2/seqtab_nochim.csv").exists():
        yield Case("load DADA2 CSV", "4,598 × 30", partial(tm.load, path), {"pandas": partial(with_pandas, path, ",")})


def cases(size: str) -> Iterator[Case]:
    if size != "real":
        with tempfile.TemporaryDirectory() as folder:
            yield from made_up_cases(size, Path(folder))
    elif data := os.environ.get("TEMPORALMICRO_DATA"):
        yield from real_cases(Path(data))
