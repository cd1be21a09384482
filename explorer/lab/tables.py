"""Records as tidy tables, built a batch of games at a time, and the codebook that explains them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from itertools import islice
from typing import TYPE_CHECKING, Any

from explorer.core.design import Design
from explorer.core.words import humanised
from explorer.lab.running.records import GAME_COLUMNS, Columns, Record

if TYPE_CHECKING:
    import pandas as pd

Records = Callable[[], Iterable[Record]]
_BATCH = 200

_GAME, _SEAT = GAME_COLUMNS["game"], "The seat, from 0 in order of play."
MEANINGS: dict[str, Mapping[str, str]] = {
    "games": GAME_COLUMNS,
    "players": {
        "game": _GAME,
        "seat": _SEAT,
        "name": "The seat's colour or house.",
        "bot": "The bot that played this seat.",
        "won": "Whether this seat won, alone or with allies. False in an unfinished game.",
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
# Columns whose type must not depend on whether a run happens to have a gap in them.
_OPTIONAL = dict.fromkeys(("winner", "decided_round", "first_elimination", "defender"), "Int64")
_OPTIONAL["comeback"] = "boolean"


def _games(record: Record) -> Columns:
    return {name: [value] for name, value in (record.head["game"] | record.head["own"]).items()}


def _players(record: Record) -> Columns:
    head = record.head
    seats = range(len(head["bots"]))
    columns = {
        "game": [head["game"]["game"]] * len(seats),
        "seat": list(seats),
        "name": head["names"],
        "bot": head["bots"],
        "won": [seat in head["winners"] for seat in seats],
    }
    start = {f"start_{name}": values for name, values in head["start"].items()}
    return _beside(columns | start, head["tallies"])


def _rounds(record: Record) -> Columns:
    game, seats = record.head["game"], range(len(record.head["bots"]))
    columns = {
        "game": [game["game"]] * (game["rounds"] * len(seats)),
        "round": [round for round in range(1, game["rounds"] + 1) for _ in seats],
        "seat": [*seats] * game["rounds"],
    }
    return _beside(columns, record.details()["rounds"])


def _battles(record: Record) -> Columns:
    battles = record.details()["battles"]
    return _beside({"game": [record.head["game"]["game"]] * len(battles.get("round", ()))}, battles)


def _beside(columns: Columns, more: Columns) -> Columns:
    return columns | {f"{n}_tally" if n in columns else n: values for n, values in more.items()}


_BLOCKS = {"games": _games, "players": _players, "rounds": _rounds, "battles": _battles}


def column_types(table: str, records: Records) -> dict[str, str]:
    """The pandas type of each column over the whole run, so that all its batches agree."""
    seen: dict[str, set[type]] = {name: set() for name in MEANINGS[table]}
    for record in records():
        for name, values in _BLOCKS[table](record).items():
            seen.setdefault(name, set()).update(map(type, values))
    fixed = {name: kind for name, kind in _OPTIONAL.items() if name in MEANINGS[table]}
    return {name: fixed.get(name) or _dtype(kinds) for name, kinds in seen.items()}


def _dtype(kinds: set[type]) -> str:
    gaps, kinds = type(None) in kinds, kinds - {type(None)}
    if str in kinds:
        return "str"
    if kinds == {bool}:
        return "boolean" if gaps else "bool"
    if float in kinds or (gaps and not kinds):
        return "float64"
    return "Int64" if gaps else "int64"


def batches(table: str, records: Records) -> Iterator[pd.DataFrame]:
    """The table in pieces of the same columns and types. There is always at least one."""
    import pandas as pd

    types, source, first = column_types(table, records), iter(records()), True
    while (batch := list(islice(source, _BATCH))) or first:
        first = False
        columns: Columns = {name: [] for name in types}
        for block in map(_BLOCKS[table], batch):
            for name, values in columns.items():
                absent = None if types[name] == "str" else 0  # a count that never began
                values += block.get(name) or [absent] * len(block["game"])
        yield pd.DataFrame({n: pd.Series(values, dtype=types[n]) for n, values in columns.items()})


def whole_table(table: str, records: Records) -> pd.DataFrame:
    import pandas as pd

    return pd.concat(batches(table, records), ignore_index=True)


def standing_meaning(design: Design, name: str) -> str | None:
    """What a game says that one of its figures means."""
    declared = design.columns
    matches = (text for pattern, text in declared.items() if fnmatchcase(name, pattern))
    return declared.get(name) or next(matches, None)


def codebook(
    design: Design, own: Mapping[str, str], types: Mapping[str, Mapping[str, Any]]
) -> pd.DataFrame:
    import pandas as pd

    rows = [
        (table, column, str(kind), *_explained(design, own, table, column))
        for table, columns in types.items()
        for column, kind in columns.items()
        if table != "battles" or "battle" in design.events
    ]
    return pd.DataFrame(rows, columns=["table", "column", "type", "known", "meaning"])


def _explained(design: Design, own: Mapping[str, str], table: str, column: str) -> tuple[str, str]:
    """When a column's value is known, and what it means."""
    during = (
        "at the end" if table == "games" or (table, column) == ("players", "won") else "in play"
    )
    if column in MEANINGS[table]:
        settled = column in ("game", "seat", "name", "bot")
        return "at the start" if settled else during, MEANINGS[table][column]
    if table == "games":
        return during, own.get(column, "A metric of your own.")
    if table == "battles":
        aid = design.support.get(column)
        return during, aid.help if aid else f"{humanised(column)}, as the battle reported it."
    if table == "players" and column.startswith("start_"):
        name = column.removeprefix("start_")
        meaning = standing_meaning(design, name) or f"{humanised(name)}."
        return "at the start", f"After the set-up: {meaning[:1].lower()}{meaning[1:]}"
    span = "so far" if table == "rounds" else "over the game"
    meaning = standing_meaning(design, column) or f"The seat's tally of {column!r} {span}."
    return "at the end" if table == "players" else during, meaning
