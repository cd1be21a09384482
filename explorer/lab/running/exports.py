"""A run's tables as Parquet and CSV files, written a batch at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from explorer.core.files import write_atomically
from explorer.core.garbage import collecting_rarely
from explorer.lab import tables
from explorer.lab.codebook import codebook
from explorer.lab.running.job import Job
from explorer.lab.running.manifest import Manifest
from explorer.lab.running.records import Record
from explorer.lab.running.stores import Store
from explorer.record.columns import LIST, Layout, as_json

if TYPE_CHECKING:
    import pandas as pd


def file_names(run: Job | Manifest, csv: bool = True) -> list[str]:
    kinds = ("parquet", "csv") if csv else ("parquet",)
    return ["codebook.csv", *(f"{n}.{kind}" for n in _tables_of(run) for kind in kinds)]


def _tables_of(run: Job | Manifest) -> list[str]:
    rules = run.rules.design if isinstance(run, Job) else run.rules
    return tables.names_of(run.record, rules.own_game)


@collecting_rarely()
def export(store: Store, folder: Path, csv: bool, tick: Callable[[], object]) -> list[str]:
    """Write every table and the codebook. It reads the games twice, and ticks at each."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    def records() -> Iterator[Record]:
        for record in store.records():
            tick()
            yield record

    job = store.job
    layouts = tables.layouts(job.rules.design, _tables_of(job), records)
    with ExitStack() as files:
        writers: dict[str, Any] = {}
        for name, batch in tables.batches(layouts, records):
            if first := name not in writers:
                writer = pq.ParquetWriter(folder / f"{name}.parquet", _schema(layouts[name]))
                writers[name] = files.enter_context(writer)
            rows = pa.Table.from_pandas(batch, writers[name].schema, preserve_index=False)
            writers[name].write_table(rows)
            if csv:
                as_text(batch).to_csv(
                    folder / f"{name}.csv",
                    mode="a",
                    encoding="utf-8-sig" if first else "utf-8",
                    index=False,
                    header=first,
                    lineterminator="\n",
                )
    write_csv(codebook(job, layouts), folder / "codebook.csv")
    return file_names(job, csv)


def _schema(layout: Layout) -> Any:
    """The types of lists are stated, since a batch may have nothing but empty ones."""
    import pyarrow as pa

    schema = pa.Schema.from_pandas(layout.frame([]), preserve_index=False)
    for at, (name, (_, _, kind)) in enumerate(layout.sources().items()):
        if kind.startswith(LIST):
            item = pa.string() if kind == LIST + "str" else pa.int64()
            schema = schema.set(at, pa.field(name, pa.list_(item)))
    return schema


def write_csv(table: pd.DataFrame, path: Path) -> Path:
    text = as_text(table).to_csv(index=False, lineterminator="\n")
    return write_atomically(path, text.encode("utf-8-sig"))  # the mark tells Excel the encoding


_FORMULA = r"^([=+\-@\t\r])"


def as_text(table: pd.DataFrame) -> pd.DataFrame:
    """A table whose text no spreadsheet takes for a formula."""
    safe = table.copy(deep=False)
    for name, kind in table.dtypes.items():
        if kind == "object":
            safe[name] = table[name].map(lambda v: as_json(v) if type(v) is tuple else v)
        elif kind == "str" and table[name].str.match(_FORMULA).any():
            safe[name] = table[name].str.replace(_FORMULA, r"'\1", regex=True)
    safe.columns = table.columns.astype("str").str.replace(_FORMULA, r"'\1", regex=True)
    return safe
