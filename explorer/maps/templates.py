"""Writing a board as a table for a person to edit."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from explorer.core.errors import FileError, RulesError
from explorer.core.files import File, PathLike, as_path, write_atomically
from explorer.core.rules import Rules
from explorer.core.sheets import WRITTEN, read_sheet, written
from explorer.core.words import listed
from explorer.maps.board import GridRows
from explorer.maps.loading import load_map
from explorer.maps.rows import table_of


def write_template(path: PathLike, source: Any) -> Path:
    """`source` is a rule set, whose game says how its board is written, or else a map."""
    target = as_path(path)
    if target.suffix.lower() not in WRITTEN:
        raise FileError(
            f"A template's name ends in {listed(WRITTEN, 'or')}, and {target} does not."
        )
    rows: Iterable[Sequence[Any]]
    if not isinstance(source, Rules):
        rows = source.rows() if hasattr(type(source), "rows") else table_of(load_map(source), {})
    elif source.design.map_rows:
        rows = source.design.map_rows(source)
    else:
        raise RulesError(f"{source.design.title} cannot be played on another map.")
    if isinstance(rows, GridRows) and target.suffix.lower() == ".txt":
        content = rows.text.encode()
    else:
        content = written(rows, target.suffix.lower())
    if not os.path.lexists(target):
        return write_atomically(target, content)
    if not _holds(target, content):
        raise FileError(f"{target} exists, and may hold your work. Choose another name.")
    return target


def _holds(path: Path, content: bytes) -> bool:
    """Whether a file holds this table. A workbook's bytes differ each time that it is written."""
    try:
        old, new = read_sheet(path), read_sheet(File(str(path), content))
    except RulesError:
        return False
    # The first release wrote fewer columns, and a notebook that made such a file is run again.
    width = max(len(old.header.cells), 6)
    return [row.cells for row in old.all_rows] == [row.cells[:width] for row in new.all_rows]
