"""A saved tournament: gzipped JSON lines, of which the first is its head and each other a game."""

from __future__ import annotations

import gzip
import io
import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field, JsonValue, ValidationError

from explorer.core.errors import FileError, RulesError
from explorer.core.files import make_folder, read_bytes, write_atomically
from explorer.core.plain import decode, encode
from explorer.core.seating import MAX_SEED, checked_players
from explorer.core.state import freeze, thaw
from explorer.lab.running.exports import write_csv
from explorer.lab.tournaments.bouts import MOST_ENTRANTS, MOST_GAMES, Bout, Contest, Forfeit
from explorer.record.ruleset import Lookup, RuleSet
from explorer.record.stored import AbsentBot, Stored, StoredRules, check_all_given

if TYPE_CHECKING:
    import pandas as pd

FILE = "tournament.jsonl.gz"
_MOST_BYTES, _LONGEST_LINE = 10**9, 5 * 10**7

# The contest, each game's line-up and result, and the remarks on the entrants.
Played = tuple[Contest, Sequence[Sequence[str]], Sequence[Bout], Sequence[str]]


class _Head(Stored):
    format: Literal["rules-explorer tournament"] = "rules-explorer tournament"
    version: Literal[1] = 1
    rules: StoredRules
    entrants: Annotated[list[str], Field(min_length=2, max_length=MOST_ENTRANTS)]
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    seconds_a_move: float
    seats: int
    games: Annotated[int, Field(ge=1, le=MOST_GAMES)]
    remarks: list[str]


class _Game(Stored):
    lineup: list[str]
    outcome: str
    rounds: int
    winners: list[int]
    places: list[int]
    forfeits: list[Forfeit]
    answers: list[list[JsonValue]]  # by seat

    @classmethod
    def of(cls, lineup: Sequence[str], bout: Bout) -> _Game:
        answers = [[encode(thaw(e)) for e in tape] for tape in thaw(zlib.decompress(bout.tape))]
        result = {name: value for name, value in bout._asdict().items() if name in cls.model_fields}
        return cls(lineup=[*lineup], answers=answers, **result)

    def bout(self, head: _Head) -> Bout:
        named = {*self.winners, *(each.seat for each in self.forfeits)}
        sizes = {len(self.lineup), len(self.places), len(self.answers)}
        if (
            sizes != {head.seats}
            or named - {*range(head.seats)}
            or {*self.lineup} - {*head.entrants}
        ):
            raise ValueError("a game's seats do not match")
        tape = zlib.compress(
            freeze([[freeze(decode(e)) for e in seat] for seat in self.answers]), 1
        )
        return Bout(self.outcome, self.rounds, self.winners, self.places, self.forfeits, tape)


def write(folder: Path, played: Played, tables: Mapping[str, pd.DataFrame], replace: bool) -> Path:
    """The one file that holds it all comes first, so a save that fails half-way loses nothing."""
    content, path = _packed(*played), folder / FILE
    csvs = {folder / f"{name}.csv": table for name, table in tables.items()}
    if path.exists():
        if not replace and read_bytes(path, _MOST_BYTES) != content:
            raise FileError(
                f"{folder} holds another tournament. Choose another folder, or pass replace=True "
                "to replace it."
            )
    elif taken := [each.name for each in csvs if each.exists()]:
        raise FileError(f"{folder} has a {taken[0]} already. Choose another folder.")
    make_folder(folder)
    write_atomically(path, content)
    for csv, table in csvs.items():
        write_csv(table, csv)
    return folder


def _packed(
    contest: Contest,
    lineups: Sequence[Sequence[str]],
    bouts: Sequence[Bout],
    remarks: Sequence[str],
) -> bytes:
    head = _Head(
        rules=StoredRules.of(contest.rules),
        entrants=[*contest.entrants],
        seed=contest.seed,
        seconds_a_move=contest.seconds,
        seats=len(lineups[0]),
        games=len(bouts),
        remarks=[*remarks],
    )
    with gzip.GzipFile("", "wb", 4, content := io.BytesIO(), mtime=0) as file:
        for line in chain([head], map(_Game.of, lineups, bouts)):
            file.write(f"{line.model_dump_json()}\n".encode())
    return content.getvalue()


def read(folder: Path, lookup: Lookup, given: RuleSet | None) -> Played:
    path = folder if folder.name == FILE else folder / FILE
    content = read_bytes(path, _MOST_BYTES)
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as file:
            return _played(iter(partial(file.readline, _LONGEST_LINE), b""), lookup, given)
    except RulesError as error:
        raise FileError(f"Cannot open the tournament in {folder}. {error}") from None
    except ValidationError as error:
        newer = error.errors()[0]["loc"] == ("version",)
    except (EOFError, OSError, zlib.error, ValueError, LookupError, TypeError):
        newer = False
    if newer:
        raise FileError(f"{path} was saved by a newer Rules Explorer. Upgrade to open it.")
    raise FileError(f"{path} is truncated or damaged. Use another copy.")


def _played(lines: Iterator[bytes], lookup: Lookup, given: RuleSet | None) -> Played:
    head = _Head.model_validate_json(next(lines, b""))
    rules = head.rules.rule_set(lookup, given, head.seats)
    if given:
        check_all_given(rules, given)
    checked_players(rules, head.seats)
    lineups, bouts = [], []
    for _, line in zip(range(head.games), lines, strict=True):
        game = _Game.model_validate_json(line)
        lineups.append(game.lineup)
        bouts.append(game.bout(head))
    entrants = {name: AbsentBot(name) for name in head.entrants}
    return Contest(rules, entrants, head.seed, head.seconds_a_move), lineups, bouts, head.remarks
