"""`run.json`, which says what a folder's games are, and opening a folder by it."""

from __future__ import annotations

import json
import secrets
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn

from pydantic import Field, ValidationError

from explorer.core.design import Design
from explorer.core.errors import FileError, RulesError
from explorer.core.files import PathLike, as_path, read_bytes, write_atomically
from explorer.core.own import source_of
from explorer.core.seating import MAX_SEED, checked_players
from explorer.lab.running.cache import code_digest
from explorer.lab.running.job import MOST_GAMES, Job
from explorer.lab.running.recording import checked_record
from explorer.lab.running.stores import InFolder
from explorer.record.ruleset import Lookup, RuleSet
from explorer.record.stored import Stored, StoredPlayer, StoredRules, check_all_given

FORMAT, VERSION = "rules-explorer-run", 1
MANIFEST = "run.json"
_PARAMS_AND_CODE: Any = {
    "params": True,
    "title": True,
    "note": True,
    "own_rules": {"__all__": {"source", "text", "fingerprint", "uses"}},
}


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
    record: list[Annotated[str, Field(pattern=r"^\w+$")]] = Field(
        []
    )  # left out of the file if empty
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
            players=StoredPlayer.all(job.players),
            metrics=job.meanings,
            record=list(job.record),
            own_code=[source_of(code) for code in job.own_code],
            rules=StoredRules.of(job.rules),
            parts=f"parts-{secrets.token_hex(4)}",
        )

    def difference(self, other: Manifest, design: Design) -> str:
        """What this run has that the other has not, the user's code apart. Empty if nothing."""
        if self.seed != other.seed:
            return f"another seed ({self.seed})"
        if (self.players, self.rotate) != (other.players, other.rotate):
            return "other players"
        if self.metrics.keys() != other.metrics.keys():
            return "other metrics"
        if self.record != other.record:
            return f"other tables recorded (record={self.record})"
        ours, theirs = (m.rules.as_played(design, len(m.players)) for m in (self, other))
        for name, value in ours.items():
            if theirs.get(name, value) != value:
                return f"other rules ({name}={value!r})"
        rest = [m.rules.model_dump(exclude=_PARAMS_AND_CODE) for m in (self, other)]
        return "" if (ours, rest[0]) == (theirs, rest[1]) else "other rules"

    def same_own_code(self, other: Manifest) -> bool:
        return (self.own_code, self.rules.own_rules) == (other.own_code, other.rules.own_rules)

    def write(self, folder: Path) -> None:
        text = self.model_dump_json(indent=1, exclude=None if self.record else {"record"})
        write_atomically(folder / MANIFEST, text + "\n")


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
        record = checked_record(rules.design, manifest.record)
    except (ValueError, LookupError, TypeError) as error:
        raise FileError(f"Cannot open the run in {folder}. {error}") from None
    metrics = {name: _absent_metric(meaning) for name, meaning in manifest.metrics.items()}
    job = Job(rules, players, manifest.seed, manifest.rotate, metrics, record)
    store = InFolder(job, manifest.games, folder).read(manifest.parts)
    if not store.done:
        raise FileError(f"{store.folder} holds no games. Simulate into {folder} again.")
    return store


def _absent_metric(meaning: str) -> Any:
    def metric(table: object) -> NoReturn:
        raise RulesError("Files hold no code, so this metric cannot be worked out again.")

    metric.__doc__ = meaning
    return metric
