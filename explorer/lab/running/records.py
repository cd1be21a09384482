"""What is kept of one simulated game, as plain data."""

import gzip
import json
from collections.abc import Sequence
from numbers import Integral, Real
from operator import itemgetter
from typing import Any, NamedTuple, Self

from pydantic_core import from_json, to_json

from explorer.record.columns import Columns

Row = dict[str, Any]

_SCALARS = {bool, int, float, str, type(None)}

GAME_COLUMNS = {
    "game": "The game's number. With the seed it fixes every die.",
    "winner": "The winner's seat. Missing if nobody won, or if the win was shared.",
    "outcome": "How the game ended. 'unfinished' means that it reached the round limit.",
    "rounds": "Rounds played. An unfinished game would have run longer.",
    "turns": "Turns played, counting one player's turn on one board as one.",
    "unfinished": "Whether the game reached the round limit without ending.",
    "leader": "The seat that led at the end, which in an unfinished game is no winner.",
    "lead_changes": "How often the lead changed hands between the ends of two rounds.",
    "comeback": "Whether the winner was behind at the halfway round. Missing without a winner.",
    "decided_round": "The round from whose end the winner led for good. Missing without a winner.",
    "first_elimination": "The round in which a player first dropped out. Missing if none did.",
}


class Record(NamedTuple):
    """One game, as plain data. The long tables stay packed until someone reads them."""

    head: dict[str, Any]
    packed: bytes

    @classmethod
    def of(cls, head: dict[str, Any], details: dict[str, Columns]) -> Self:
        # Several times as fast as json.dumps, which would take a tenth of a short game's time.
        return cls(head, gzip.compress(to_json(details, fallback=plain) + b"\n", 1, mtime=0))

    def details(self) -> dict[str, Columns]:
        details: dict[str, Columns] = from_json(gzip.decompress(self.packed))
        return details

    def same_as(self, other: "Record") -> bool:
        """Where they differ they are compared again as text, in which a NaN equals itself.

        The games of release 0.1 have no places.
        """
        if self == other:
            return True
        late = set() if "places" in self.head and "places" in other.head else {"places"}
        ours, theirs = (
            [{key: each.head[key] for key in each.head.keys() - late}, each.details()]
            for each in (self, other)
        )
        text = json.JSONEncoder(sort_keys=True).encode
        return ours == theirs or text(ours) == text(theirs)


def as_columns(rows: Sequence[Row]) -> Columns:
    """Rows as columns, without nested fields. A count that a row lacks is 0."""
    last = rows[-1] if rows else {}
    try:  # rows are usually alike, and then no loop in Python need touch them
        if sum(map(len, rows)) == len(last) * len(rows):
            return {name: [*map(itemgetter(name), rows)] for name in last if _is_flat(last[name])}
    except KeyError:
        pass
    examples: Row = {}
    for row in rows:
        examples |= row
    columns = {}
    for name, example in examples.items():
        if _is_flat(example):
            absent = type(example)() if isinstance(example, int | float) else None
            columns[name] = [row.get(name, absent) for row in rows]
    return columns


def _is_flat(value: object) -> bool:
    return not isinstance(value, (dict, list, tuple))


def plain_columns(rows: Sequence[Row]) -> Columns:
    return {name: [*map(plain, values)] for name, values in as_columns(rows).items()}


def plain(value: Any) -> Any:
    if type(value) in _SCALARS:
        return value
    if type(value).__name__ == "bool":  # numpy's
        return bool(value)
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    return str(value)
