"""A run's folder: `run.json` says what was played, the parts hold it, the tables are exports."""

from __future__ import annotations

import json
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NoReturn

from pydantic import Field, ValidationError

from explorer.core.errors import FileError, RulesError
from explorer.core.files import PathLike, as_path, read_bytes, write_atomically
from explorer.core.own import source_of
from explorer.core.seating import MAX_SEED, checked_players
from explorer.lab import tables
from explorer.lab.running.cache import code_digest
from explorer.lab.running.job import MOST_GAMES, Job
from explorer.lab.running.parts import GAMES_IN_A_PART, write_part
from explorer.lab.running.stores import InFolder, Store
from explorer.record.ruleset import Lookup, RuleSet
from explorer.record.stored import Stored, StoredPlayer, StoredRules, check_all_given

if TYPE_CHECKING:
    import pandas as pd

FORMAT, VERSION = "rules-explorer-run", 1
MANIFEST = "run.json"
_EXPORTS = ["codebook.csv", *(f"{n}.{kind}" for n in tables.NAMES for kind in ("parquet", "csv"))]


class Manifest(Stored):
    format: Literal["rules-explorer-run"]
    version: int
    explorer_version: str
    code: str
    games: Annotated[int, Field(ge=1, le=MOST_GAMES)]  # asked for; the parts say how many are done
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    rotate: bool
    players: list[StoredPlayer]
    metrics: dict[str, str]  # what each of the user's own means
    own_code: list[str]  # as text, which is never run
    rules: StoredRules
    parts: Annotated[str, Field(pattern=r"^parts-[0-9a-f]{8}$")]

    @classmethod
    def of(cls, job: Job, games: int) -> Manifest:
        from importlib.metadata import version

        return cls(
            format="rules-explorer-run",
            version=VERSION,
            explorer_version=version("rules-explorer"),
            code=code_digest(),
            games=games,
            seed=job.seed,
            rotate=job.rotate,
            players=[StoredPlayer.of(player) for player in job.players],
            metrics=job.meanings,
            own_code=[source_of(code) for code in job.own_code],
            rules=StoredRules.of(job.rules),
            parts=f"parts-{secrets.token_hex(4)}",
        )

    def write(self, folder: Path) -> None:
        write_atomically(folder / MANIFEST, self.model_dump_json(indent=1) + "\n")


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise FileError(f"{folder} is not a saved run: it has no {MANIFEST}. Check the name.")
    try:
        data = json.loads(read_bytes(path, 50 * 10**6))
    except FileError:
        raise
    except (ValueError, RecursionError):
        raise FileError(f"{path} is damaged: it is not whole JSON. Save the run again.") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise FileError(f"{path} does not describe a run of Rules Explorer. Check the name.")
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise FileError(f"{path} was saved by a newer Rules Explorer. Upgrade to open it.")
    try:
        return Manifest.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise FileError(f"{path} is damaged at {place}: {fault['msg']}.") from None


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise FileError(f"Cannot write in {folder}: {cause}. Choose another folder.") from None


def _claim(folder: Path) -> Manifest | None:
    """Make sure that a folder can take a run, and return the one that it has."""
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    if (folder / MANIFEST).exists():
        return read_manifest(folder)
    for name in _EXPORTS:
        if (folder / name).exists():
            raise FileError(f"{folder} has a {name} that is not a run's. Choose another folder.")
    return None


def resumed(job: Job, count: int, out: PathLike) -> InFolder:
    """The store in an output folder, with whatever an earlier try at this job left there."""
    folder, manifest = as_path(out).absolute(), Manifest.of(job, count)
    old = _claim(folder)
    if old:
        manifest.parts, manifest.games = old.parts, max(count, old.games)
    with _writing(folder):
        store = InFolder(job, count, folder / manifest.parts, repair=True)
        if old and any(store.folder.glob("*.gz")):
            _check_same(store, old, manifest)
        manifest.write(folder)
        store.folder.mkdir(exist_ok=True)
    return store


def _check_same(store: InFolder, old: Manifest, new: Manifest) -> None:
    def refuse(what: str) -> NoReturn:
        raise FileError(
            f"{store.folder.parent} holds a run with {what}. Give the same arguments to go on "
            "with it, or choose another folder."
        )

    if old.seed != new.seed:
        refuse(f"another seed ({old.seed})")
    if (old.players, old.rotate) != (new.players, new.rotate):
        refuse("other players")
    if old.metrics.keys() != new.metrics.keys():
        refuse("other metrics")
    played = old.rules.as_played(store.job.rules.design, len(old.players))
    for name, value in played.items():
        if new.rules.params.get(name, value) != value:
            refuse(f"other rules ({name}={value!r})")
    if _without_source(old.rules.model_copy(update={"params": played})) != _without_source(
        new.rules
    ):
        refuse("other rules")
    if old.code != new.code or not store.job.built_in:
        # Text cannot tell whether code still does the same, but replaying some games can.
        for record in islice(store.records(), max(store.done - 3, 0), None):
            again = store.job.play(record.head["game"]["game"])
            if (again.head, again.details()) != (record.head, record.details()):
                refuse("games that now play out differently, so a rule, bot or metric has changed")


def _without_source(rules: StoredRules) -> dict[str, Any]:
    """A user may mend the rule that stopped a run, and go on."""
    code = {"source", "text", "fingerprint", "uses"}
    return rules.model_dump(exclude={"own_rules": {"__all__": code}})


def stored_seed(out: PathLike) -> int | None:
    folder = as_path(out)
    return read_manifest(folder).seed if (folder / MANIFEST).exists() else None


def opened(path: PathLike, lookup: Lookup, given: RuleSet | None) -> InFolder:
    folder = as_path(path).absolute()
    folder = folder.parent if folder.name == MANIFEST else folder
    manifest = read_manifest(folder)
    try:
        rules = manifest.rules.rule_set(lookup, given, len(manifest.players))
        if given:
            check_all_given(rules, given)
        players = checked_players(rules, [each.player(rules) for each in manifest.players])
    except (ValueError, LookupError, TypeError) as error:
        raise FileError(f"Cannot open the run in {folder}. {error}") from None
    metrics = {name: _absent_metric(meaning) for name, meaning in manifest.metrics.items()}
    job = Job(rules, players, manifest.seed, manifest.rotate, metrics)
    store = InFolder(job, manifest.games, folder / manifest.parts, repair=False)
    if not store.done:
        raise FileError(f"{store.folder} holds no games. Simulate into {folder} again.")
    return store


def _absent_metric(meaning: str) -> Any:
    def metric(table: object) -> NoReturn:
        raise RulesError("Files hold no code, so this metric cannot be worked out again.")

    metric.__doc__ = meaning
    return metric


def save(store: Store, path: PathLike, csv: bool) -> Path:
    """Write a run, in place of any that the folder has. That one is whole until this one is."""
    folder = as_path(path)
    old = _claim(folder)
    home = store.folder.parent if isinstance(store, InFolder) else None
    if not (old and home and home.resolve() == folder.resolve()):
        manifest = Manifest.of(store.job, max(store.done, 1))
        if home:  # it was played by the code of that time
            manifest = read_manifest(home).model_copy(
                update={"parts": manifest.parts, "games": manifest.games}
            )
        with _writing(folder):
            (folder / manifest.parts).mkdir()
            records = store.records()
            while part := list(islice(records, GAMES_IN_A_PART)):
                write_part(folder / manifest.parts, part)
            manifest.write(folder)
            if old:
                shutil.rmtree(folder / old.parts, ignore_errors=True)
    export(store, folder, csv)
    return folder


def export(store: Store, folder: Path, csv: bool) -> None:
    """Write each table as one file, a batch at a time."""
    with _writing(folder):
        types = {name: _export_table(store, name, folder, csv) for name in tables.NAMES}
    write_csv(
        tables.codebook(store.job.rules.design, store.job.meanings, types), folder / "codebook.csv"
    )


def _export_table(store: Store, name: str, folder: Path, csv: bool) -> dict[str, Any]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    drafts = {kind: folder / f".{secrets.token_hex(8)}.part" for kind in ("parquet", "csv")}
    batches = tables.batches(name, store.records)
    batch: pd.DataFrame | None = next(batches)
    assert batch is not None
    types, schema = batch.dtypes, pa.Schema.from_pandas(batch, preserve_index=False)
    try:
        with (
            pq.ParquetWriter(drafts["parquet"], schema) as parquet,
            drafts["csv"].open("w", encoding="utf-8-sig", newline="") as text,
        ):
            header = True
            while batch is not None:
                parquet.write_table(pa.Table.from_pandas(batch, schema, preserve_index=False))
                if csv:
                    as_text(batch).to_csv(text, index=False, header=header, lineterminator="\n")
                batch, header = next(batches, None), False
        drafts["parquet"].replace(folder / f"{name}.parquet")
        if csv:
            drafts["csv"].replace(folder / f"{name}.csv")
        else:
            (folder / f"{name}.csv").unlink(missing_ok=True)  # it would be an earlier run's
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
    return {str(column): kind for column, kind in types.items()}


def write_csv(table: pd.DataFrame, path: Path) -> Path:
    text = as_text(table).to_csv(index=False, lineterminator="\n")
    return write_atomically(path, text.encode("utf-8-sig"))  # the mark tells Excel the encoding


_FORMULA = r"^([=+\-@\t\r])"


def as_text(table: pd.DataFrame) -> pd.DataFrame:
    """A table whose text no spreadsheet takes for a formula."""
    safe = table.copy(deep=False)
    for name in map(str, table.select_dtypes("str").columns):
        if table[name].str.match(_FORMULA).any():
            safe[name] = table[name].str.replace(_FORMULA, r"'\1", regex=True)
    safe.columns = table.columns.astype("str").str.replace(_FORMULA, r"'\1", regex=True)
    return safe
