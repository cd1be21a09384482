"""A word board of one's own: a square grid of premiums."""

from collections import Counter
from typing import Any

from explorer.maps.grids import Legend, Marks, read_grid, stored_grid
from explorer.maps.kinds import load_kind
from explorer.maps.values import MapError

from .grid import EMPTY, MARKS, Premiums

SMALLEST, LARGEST = 7, 26  # the longest ship, and a letter for each column

LEGEND = Legend(
    {
        spelling: kind
        for kind, mark in MARKS.items()
        for short in (mark, f"{3 if kind.isupper() else 2}{kind.upper()}")
        for spelling in (kind, short, f"{short}S")
    }
    | dict.fromkeys("*★", "w"),  # the star at the centre
    "A square is TW, DW, TL or DL (or 3W, 2W, 3L or 2L), or a dot if it is plain.",
)


def load_board(source: Any, encoding: str | None = None) -> Premiums:
    return load_kind(
        source,
        "scrabbleship",
        "premiums",
        lambda table, name: _board(name, read_grid(table, LEGEND, encoding)),
        lambda data, name: _board(name, stored_grid(data, "premiums", LEGEND)),
    )


def _board(name: str, grid: Marks) -> Premiums:
    """A blank is plain too. A row of nothing else counts only where the square needs it."""
    if grid.in_cells and grid.marks:
        top, across = grid.marks[0].line, [mark.column for mark in grid.marks]
        if grid.marks[-1].line - top == max(across) - min(across):
            grid = grid._replace(marks=[mark._replace(row=mark.line - top) for mark in grid.marks])
    size = max((mark.row + 1 for mark in grid.marks), default=0)
    if not SMALLEST <= size <= LARGEST:
        raise MapError(
            f"A word board has {SMALLEST} to {LARGEST} rows, and this has {size}. A row without "
            f"premiums needs its dots. {LEGEND.help}"
        )
    columns = {mark.column for mark in grid.marks}
    left = min(min(columns), max(max(columns) + 1 - size, 0))  # of a table that stands off the edge
    width = max(columns) + 1 - left
    filled = Counter(mark.line for mark in grid.marks)
    dotted = sum(not mark.meaning for mark in grid.marks) > size
    usual = Counter(filled.values()).most_common(1)[0][0]
    # Among dots, a missing one would move the rest of its row.
    if dotted and not grid.in_cells and (odd := [n for n in filled if filled[n] != usual]):
        raise MapError(f"Row {odd[0]}: it has {filled[odd[0]]} squares, and most have {usual}.")
    if width != size:
        last = next(mark for mark in grid.marks if mark.column == max(columns))
        raise MapError(
            f"Row {last.line}: it has {width} squares, but there are {size} rows. A word board is "
            "square. Write a dot for each plain square."
        )
    kinds = {(mark.row, mark.column - left): mark.meaning for mark in grid.marks}
    rows = ("".join(kinds.get((r, c)) or EMPTY for c in range(size)) for r in range(size))
    return Premiums(name, tuple(rows))
