"""What the readers of the games' own kinds of board share."""

import os
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any, TypeVar

from explorer.core.errors import FileError, RulesError, suggest
from explorer.core.files import File, Unreadable, opened
from explorer.core.sheets import Known, Row, Sheet, is_pandas, read_sheet
from explorer.maps.values import MAX_NAME, MapError, checked_name, quoted, tidy, too_many

MAX_BYTES = 5 * 10**6
B = TypeVar("B")


def title_of(name: str) -> str:
    return tidy("".join(each for each in tidy(name) if each.isprintable())) or "Own map"


@contextmanager
def explained(source: object) -> Iterator[None]:
    """Add to a fault which map it is in."""
    try:
        yield
    except (MapError, Unreadable) as error:
        cause = error.cause if isinstance(error, Unreadable) else error
        if isinstance(source, File):
            raise FileError(f"Cannot load the map {source.name}. {cause}") from None
        raise RulesError(f"Cannot use this map. {cause}") from None


def load_kind(
    source: Any,
    game: str,
    key: str,
    from_table: Callable[[Any, str], B],
    from_data: Callable[[Mapping[Any, Any], str], B],
) -> B:
    """A game's board from a file or a DataFrame, or from stored data with a `name` and `key`."""
    if isinstance(source, str | os.PathLike | File):
        file = opened(source, MAX_BYTES)
        with explained(file):
            return from_table(file, title_of(PurePath(file.name).stem[:MAX_NAME]))
    with explained(source):
        if isinstance(source, Mapping):
            for part in source:
                if part not in ("name", key):
                    hint = suggest(str(part), ("name", key))
                    raise MapError(f"It has no use for {quoted(part)}. {hint}")
            return from_data(
                source, checked_name("Its title", "map", source.get("name", "Own map"))
            )
        if is_pandas(source):
            return from_table(source, title_of(""))
        raise MapError(
            f"{quoted(source)} is no board for this game. Give the name of a file, such as "
            f"rx.map_template('mine.csv', start_from={game!r}) writes."
        )


def stored_sheet(data: Mapping[Any, Any], key: str, columns: tuple[str, ...], most: int) -> Sheet:
    """The records under `key` in a saved game or a rule file, as the table that they came from."""
    records = data.get(key)
    if not isinstance(records, list | tuple) or not all(isinstance(r, Mapping) for r in records):
        raise MapError(f"Its {key} must be a list, each of them with named values.")
    if len(records) > most:
        raise too_many(key, most)
    table = [Row(0, columns)]
    for number, record in enumerate(records, start=1):
        if stray := [column for column in record if column not in columns]:
            hint = suggest(str(stray[0]), columns)
            raise MapError(f"Row {number}: it has no use for {quoted(stray[0])}. {hint}")
        table.append(Row(number, tuple(map(record.get, columns))))
    return Sheet("", table, lambda cell: isinstance(cell, str) and cell in columns)


def glance(source: Any, known: Known, encoding: str | None) -> list[Row]:
    """A table's rows, by which to tell its kind. There are none if it is no table."""
    try:
        with warnings.catch_warnings(action="ignore"):  # its own reader gives them
            return read_sheet(source, known, encoding, MAX_BYTES).all_rows
    except RulesError:
        return []
