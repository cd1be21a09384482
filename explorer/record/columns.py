"""Plain values as typed columns: the fields of events, the parts of answers, a board's places."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from pydantic_core import from_json, to_json

if TYPE_CHECKING:
    import pandas as pd

Columns = dict[str, list[Any]]

LIST = "list of "  # a type that is followed by that of its items
MOST_SPREAD = 30  # columns made from one field
_LONG = 1000  # rows
_NONE, _NUMBERS = type(None), {bool, int, float}


def as_json(value: Any) -> str:
    return to_json(value).decode()


def columns_of(rows: Sequence[Mapping[str, Any]]) -> Columns:
    """Rows as columns, with None where a row lacks a field."""
    with suppress(KeyError):  # rows are usually alike, and then no loop in Python need touch them
        if rows and sum(map(len, rows)) == len(rows[0]) * len(rows):
            return {name: [*map(itemgetter(name), rows)] for name in rows[0]}
    columns: Columns = defaultdict(lambda: [None] * len(rows))
    for at, row in enumerate(rows):
        for name, value in row.items():
            columns[name][at] = value
    return dict(columns)


def scalar_type(kinds: set[type]) -> str:
    gaps, kinds = _NONE in kinds, kinds - {_NONE}
    if kinds - _NUMBERS:
        return "str"
    if kinds == {bool}:
        return "boolean" if gaps else "bool"
    if float in kinds or (gaps and not kinds):
        return "float64"
    return "Int64" if gaps else "int64"


@dataclass
class _Seen:
    """What one field has held."""

    kinds: set[type] = field(default_factory=set)
    items: set[type] = field(default_factory=set)  # within its lists and dicts
    keys: set[str] = field(default_factory=set)
    longest: int = 0

    def add(self, values: list[Any]) -> None:
        self.kinds |= (kinds := set(map(type, values)))
        if list in kinds:
            lists = [each for each in values if type(each) is list]
            self.items.update(map(type, chain.from_iterable(lists)))
            self.longest = max(self.longest, *map(len, lists))
        if dict in kinds:
            for each in filter(None, values):
                if type(each) is dict:
                    self.keys.update(k for k, v in each.items() if type(v) in _NUMBERS)
                    self.items.update(map(type, each.values()))

    @property
    def type(self) -> str:
        if self.kinds - {_NONE} == {list} and self.items in (set(), {int}, {str}):
            return LIST + scalar_type(self.items)
        return scalar_type(self.kinds)

    @property
    def spread(self) -> Sequence[int | str]:
        """The positions or keys whose numbers get a column each."""
        found = range(self.longest) if self.type == LIST + "int64" else sorted(self.keys)
        return found if len(found) <= MOST_SPREAD else ()


class Layout:
    """A table's columns and types, learnt from all its blocks so that every batch of them agrees.

    Values are as JSON gives them. A list of whole numbers or of text becomes a tuple, and anything
    else that is nested becomes JSON text. The numbers in a list or dict also get a column each.
    """

    def __init__(self, names: Iterable[str], fixed: Mapping[str, str], counts: bool = False):
        """With `counts`, an absent number is 0, except in a `fixed` column.

        That has the type given, whatever its values; "" leaves the type to them.
        """
        self._fixed, self._counts = fixed, counts
        self._seen: dict[str, _Seen] = defaultdict(_Seen, {name: _Seen() for name in names})
        self._rows, self._filled = 0, Counter[str]()

    def learn(self, block: Columns) -> None:
        self._rows += _length(block)
        for name, values in block.items():
            self._seen[name].add(values)
            self._filled[name] += len(values)

    def sources(self) -> dict[str, tuple[str, int | str | None, str]]:
        """For each column: its field, its position or key within that if any, and its type."""
        found: dict[str, tuple[str, int | str | None, str]] = {}
        for name, seen in self._seen.items():
            if self._filled[name] < self._rows and not self._is_count(name):
                seen.kinds.add(_NONE)
            found[name] = name, None, self._fixed.get(name) or seen.type
            for key in seen.spread:
                column = f"{name}_{key + 1 if isinstance(key, int) else key}"
                if column not in self._seen:
                    found[column] = name, key, "float64" if float in seen.items else "Int64"
        return found

    def frame(self, blocks: Sequence[Columns]) -> pd.DataFrame:
        import pandas as pd

        series, lengths = {}, [*map(_length, blocks)]
        values: list[Any] = []
        for column, (name, key, kind) in self.sources().items():
            if key is not None:  # of the field just before
                series[column] = _series(_within(values, key), kind)
                continue
            absent = 0 if self._is_count(name) and kind != "str" else None
            values = []
            for block, length in zip(blocks, lengths, strict=True):
                values += block.get(name) or [absent] * length
            whole = values
            if kind == "str" and self._seen[name].kinds & {list, dict}:
                whole = [as_json(v) if type(v) in (list, dict) else v for v in values]
            series[column] = _series(whole, kind)
        return pd.DataFrame(series, copy=False)

    def _is_count(self, name: str) -> bool:
        return self._counts and name not in self._fixed


def _series(values: list[Any], kind: str) -> pd.Series[Any]:
    import pandas as pd

    if kind.startswith(LIST):
        return pd.Series([None if v is None else tuple(v) for v in values], dtype=object)
    if len(values) > _LONG and kind in ("str", "Int64", "int64"):
        import pyarrow as pa  # several times as fast, where a short table need not load it

        with suppress(pa.ArrowException):  # the values are of mixed types
            array = pa.array(values, pa.large_string() if kind == "str" else pa.int64())
            dtype = pd.api.types.pandas_dtype(kind)
            return array.to_pandas(types_mapper=lambda _: None if kind == "int64" else dtype)  # type: ignore[no-any-return]
    return pd.Series(values, dtype=kind)


def _length(block: Columns) -> int:
    return len(next(iter(block.values()), ()))


def _within(values: list[Any], key: int | str) -> list[Any]:
    if isinstance(key, int):
        return [each[key] if each and key < len(each) else None for each in values]
    found = (each.get(key) if type(each) is dict else None for each in values)
    return [each if type(each) in _NUMBERS else None for each in found]


def typed(rows: Sequence[Mapping[str, Any]], names: Iterable[str]) -> pd.DataFrame:
    """Rows of plain data as a table that has at least these columns."""
    block, layout = from_json(to_json(columns_of(rows))), Layout(names, {})
    layout.learn(block)
    return layout.frame([block]) if block else layout.frame([]).reindex(range(len(rows)))
