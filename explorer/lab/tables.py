"""Records as tidy tables, built a batch of games at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from explorer.core.design import Design
from explorer.core.garbage import collecting_rarely
from explorer.lab.running.recording import DECISIONS, EVENTS, POSITIONS, event_fields, table_names
from explorer.lab.running.records import GAME_COLUMNS, Record
from explorer.record.columns import Columns, Layout

if TYPE_CHECKING:
    import pandas as pd

Records = Callable[[], Iterable[Record]]
Details = Callable[[], dict[str, Columns]]
_BATCH_GAMES, _BATCH_ROWS = 200, 100_000

_GAME, _SEAT = GAME_COLUMNS["game"], "The seat, from 0 in order of play."
MEANINGS: dict[str, Mapping[str, str]] = {
    "games": GAME_COLUMNS,
    "players": {
        "game": _GAME,
        "seat": _SEAT,
        "name": "The seat's name.",
        "bot": "The bot that played this seat.",
        "won": "Whether this seat won, alone or with allies. False in an unfinished game.",
        "place": "The finishing place, from 1: winners, those still in by their standing, then the "
        "others by how long they lasted. Equals share a place. In an unfinished game, as it stood.",
    },
    "rounds": {
        "game": _GAME,
        "round": "The round at whose end this row was taken. The last row is the game's end.",
        "seat": _SEAT,
        "in_play": "Whether the seat still took turns.",
    },
    "battles": {
        "game": _GAME,
        "round": "The round in which the battle was fought.",
        "attacker": "The attacker's seat.",
        "defender": "The defender's seat. Missing if the defender had none, as a neutral has not.",
        "origin": "Where the attack came from.",
        "target": "The place that was attacked.",
        "attackers": "The attacking force at the start.",
        "defenders": "The defending force at the start.",
        "attacker_losses": "What the attacker lost.",
        "defender_losses": "What the defender lost.",
        "won": "Whether the attacker took the place.",
    },
}
NAMES = tuple(MEANINGS)
_ROUND = "The round, from 1. The set-up is 0."
RECORDED: dict[str, Mapping[str, str]] = {
    EVENTS: {"game": _GAME, "round": _ROUND, "seat": "The seat that the event concerns, if any."},
    DECISIONS: {
        "game": _GAME,
        "round": _ROUND,
        "seat": "The seat that was asked.",
        "kind": "The kind of question. A bot answers it with its method on_<kind>.",
        "options": "How many options it had, passing included, and an amount within an order "
        "counting as one. Missing where they cannot be listed, or take a search and 'options' "
        "was not recorded.",
        "passed": "Whether the seat passed, or said that it was done.",
    },
    POSITIONS: {"game": _GAME, "round": MEANINGS["rounds"]["round"], "territory": "Its name."},
}
# Columns whose type must not depend on whether a run happens to have a gap in them.
_FIXED = {
    "games": dict.fromkeys(("winner", "decided_round", "first_elimination"), "Int64")
    | {"comeback": "boolean"},
    "players": {"place": ""},  # the games of release 0.1 have none
    "battles": {"defender": "Int64"},
    EVENTS: {"seat": "Int64"},
    DECISIONS: {"kind": "str", "options": "Int64", "passed": "bool"},
    POSITIONS: {"territory": "str"},
}


def names_of(record: Iterable[str], own_game: object) -> list[str]:
    """The tables of a run. A user's own game has no battles."""
    return [*(name for name in NAMES if name != "battles" or not own_game), *table_names(record)]


def family_of(table: str) -> str:
    return EVENTS if table.startswith(EVENTS) else table


def _games(head: dict[str, Any], details: Details) -> Columns:
    return {name: [value] for name, value in (head["game"] | head["own"]).items()}


def _players(head: dict[str, Any], details: Details) -> Columns:
    seats = range(len(head["bots"]))
    columns = {
        "game": [head["game"]["game"]] * len(seats),
        "seat": list(seats),
        "name": head["names"],
        "bot": head["bots"],
        "won": [seat in head["winners"] for seat in seats],
    }
    if "places" in head:
        columns["place"] = head["places"]
    start = {f"start_{name}": values for name, values in head["start"].items()}
    return _beside(columns | start, head["tallies"])


def _rounds(head: dict[str, Any], details: Details) -> Columns:
    game, seats = head["game"], range(len(head["bots"]))
    columns = {
        "game": [game["game"]] * (game["rounds"] * len(seats)),
        "round": [round for round in range(1, game["rounds"] + 1) for _ in seats],
        "seat": [*seats] * game["rounds"],
    }
    return _beside(columns, details()["rounds"])


def _beside(columns: Columns, more: Columns) -> Columns:
    return columns | {f"{n}_tally" if n in columns else n: values for n, values in more.items()}


_BLOCKS = {"games": _games, "players": _players, "rounds": _rounds}


def _blocks(record: Record, names: Iterable[str]) -> Iterator[tuple[str, Columns]]:
    """One game's rows in each of these tables. Its details are unpacked once, if at all."""
    head, details = record.head, cache(record.details)
    for name in names:
        if name in _BLOCKS:
            yield name, _BLOCKS[name](head, details)
        else:
            rows = details()[name]
            yield name, _beside({"game": [head["game"]["game"]] * len(rows.get("round", ()))}, rows)


def layouts(design: Design, names: Sequence[str], records: Records) -> dict[str, Layout]:
    """The columns and types of these tables over the whole run."""
    found = {name: _blank(design, name) for name in names}
    for record in records():
        for name, block in _blocks(record, names):
            found[name].learn(block)
    return found


def _blank(design: Design, table: str) -> Layout:
    family = family_of(table)
    columns = [name for name in (MEANINGS | RECORDED)[family] if name != "place"]
    if family == EVENTS:
        columns += event_fields(design)[table.removeprefix(EVENTS)]
    return Layout(columns, _FIXED.get(family, {}), counts=table in NAMES)


def batches(tables: Mapping[str, Layout], records: Records) -> Iterator[tuple[str, pd.DataFrame]]:
    """The tables in pieces, all in one reading of the games. Each table has at least one."""
    waiting: dict[str, list[Columns]] = {name: [] for name in tables}
    rows = 0
    for record in records():
        if rows > _BATCH_ROWS or any(len(each) == _BATCH_GAMES for each in waiting.values()):
            yield from ((name, tables[name].frame(blocks)) for name, blocks in waiting.items())
            waiting, rows = {name: [] for name in tables}, 0
        for name, block in _blocks(record, tables):
            waiting[name].append(block)
            rows += len(block["game"])
    yield from ((name, tables[name].frame(blocks)) for name, blocks in waiting.items())


@collecting_rarely()
def whole_table(design: Design, table: str, records: Records) -> pd.DataFrame:
    import pandas as pd

    pieces = batches(layouts(design, [table], records), records)
    return pd.concat((piece for _, piece in pieces), ignore_index=True)
