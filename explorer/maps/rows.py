"""Maps as tables: a row for each territory, a matrix of neighbours, or a list of borders."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from explorer.core.params import as_whole
from explorer.core.sheets import Row, Sheet, heading
from explorer.core.words import listed
from explorer.maps.board import Board
from explorer.maps.draft import Draft
from explorer.maps.values import SWITCHES, MapError, by_field, field_of, folded, quoted

_REQUIRED = ("territory", "region", "region_bonus", "neighbors")
_ENDS = re.compile(r"source|target|from|to|(territory|country|node|name)(1|2|a|b)")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_TOTALS = ("total", "totals", "sum", "all")
_MATRIX_WITHIN = 8  # rows from the top, and columns from the left


def is_heading(cell: object) -> bool:
    known = field_of(cell)
    return known[0] in _REQUIRED if known else bool(_ENDS.fullmatch(heading(cell)))


def read_table(sheet: Sheet, name: str) -> Draft:
    draft = Draft(name)
    fields = {known[0] for cell in sheet.header.cells if (known := field_of(_unnumbered(cell)))}
    if "neighbors" not in fields and (matrix := _find_matrix(sheet.all_rows)):
        _read_matrix(draft, *matrix)
    elif borders := _find_borders(sheet, fields):
        _read_borders(draft, borders)
    else:
        read_territories(draft, sheet)
    return draft


def read_territories(draft: Draft, sheet: Sheet) -> list[tuple[str, Row, dict[str, Any]]]:
    """Add a territory for each row. Gives each row with its territory's name and fields."""
    header, columns = sheet.header.cells, _columns(sheet.header)
    spill = _neighbor_columns(header, columns.pop("neighbors"))
    draft.unread = [
        str(cell)
        for at, cell in enumerate(header)
        if cell and at not in (*columns.values(), *spill)
    ]
    entries = []
    for row in sheet.rows:
        values = {field: row.cell(at) for field, at in columns.items()}
        beyond = [cell for cell in row.cells[len(header) :] if cell is not None]
        if beyond and spill[-1] != len(header) - 1:
            raise MapError(
                f"Row {row.number}: it has more cells than the header, ending in "
                f"{quoted(beyond[-1])}. Put the list of neighbours in double quotes."
            )
        for axis in () if sheet.separator == ";" else "xy":
            if isinstance(values.get(axis), str) and _THOUSANDS.fullmatch(values[axis]):
                raise MapError(
                    f"Row {row.number}: the comma in {axis}, {values[axis]!r}, could mark "
                    "thousands or decimals. Leave it out, or write a point."
                )
        lists = [row.cell(at) for at in spill if row.cell(at) is not None] + beyond
        entries.append((row, values, lists))
    # Rows that differ only in their neighbours are one territory, as under a merged cell.
    runs = [list(run) for _, run in groupby(entries, lambda entry: repr(entry[1]))]
    found = []
    _fill_regions([run[0][1] for run in runs])
    for run in runs:
        first, values, _ = run[0]
        name = draft.add_territory(f"Row {first.number}", values)
        for row, _, lists in run:
            found.append((name, row, values))
            for each in lists:
                draft.add_neighbors(f"Row {row.number}", name, each)
    return found


def _fill_regions(territories: Sequence[dict[str, Any]]) -> None:
    """If no region is named twice, each holds the rows down to the next one."""
    named = Counter(
        folded(str(each["region"])) for each in territories if each.get("region") is not None
    )
    if named and max(named.values()) == 1:
        region = None
        for each in territories:
            region = each["region"] = region if each["region"] is None else each["region"]


def _unnumbered(cell: object) -> str:
    """'Neighbour 2' is one more column of neighbours."""
    bare = str(cell).strip().rstrip("0123456789")
    return bare if (field_of(bare) or ("",))[0] == "neighbors" else str(cell)


def _fields(header: Row, skipped: Mapping[int, str]) -> dict[str, int]:
    places: dict[str, int] = {}
    for index, cell in enumerate(header.cells):
        if index not in skipped and (known := field_of(title := _unnumbered(cell))):
            if known[0] != "neighbors" and known in map(field_of, places):
                raise MapError(
                    f"Row {header.number}: two columns are headed {known[0]}. Remove one."
                )
            places.setdefault(title, index)
    return by_field(dict(reversed(places.items())))


def _columns(header: Row) -> dict[str, int]:
    columns = _fields(header, {})
    if not any(name in columns for name in _REQUIRED):
        raise MapError(
            f"No row has the headings {listed(_REQUIRED)}, and it is no matrix or list of borders. "
            "rx.map_template('my_map.csv') writes a file to start from."
        )
    if "territory" not in columns and ("id" in columns or header.cells[0] is None):
        columns["territory"] = columns.pop("id", 0)  # as pandas writes an index
    needed = ["territory", "neighbors", *["region"] * ("region_bonus" in columns)]
    if missing := [name for name in needed if name not in columns]:
        found = ", ".join(quoted(cell) for cell in header.cells[:12] if cell is not None)
        raise MapError(
            f"Row {header.number}: the header has no column {listed(missing, 'or')}, only {found}. "
            "Add or rename one."
        )
    return columns


def _neighbor_columns(header: Sequence[Any], first: int) -> list[int]:
    """Neighbours may run on under further headings of theirs, or under none."""
    found = [first]
    for index in range(first + 1, len(header)):
        again = (field_of(_unnumbered(header[index])) or ("",))[0] == "neighbors"
        if again or (header[index] is None and index - 1 == found[-1]):
            found.append(index)
    return found


def _key(cell: object) -> str:
    return folded(str(cell)[:1000])


def _find_matrix(rows: list[Row]) -> tuple[Row, list[Row], int] | None:
    """A header that repeats the names in one of the first columns; its rows; and that column."""
    for at, header in enumerate(rows[:_MATRIX_WITHIN]):
        body = rows[at + 1 :]
        across = {_key(cell) for cell in header.cells if cell is not None}
        for column in range(_MATRIX_WITHIN if 1 < len(body) < 2 * len(across) else 0):
            down = {_key(row.cell(column)) for row in body}
            down -= {"0", "1"} if at else set()  # or any row of marks could pass for the header
            marks = [cell for cell in body[0].cells if _mark(cell) is not None]
            if 3 * len(down & across) > 2 * len(body) and 2 * len(marks) >= len(body) - 1:
                if _key(header.cell(column)) == _key(body[0].cell(column)):  # R writes no corner
                    header = Row(header.number, (None, *header.cells))
                return header, body, column
    return None


def _mark(cell: object) -> bool | None:
    """Whether a matrix's cell marks a border, or None if it is no mark. Any weight is one."""
    word = "" if cell is None else _key(cell)
    if re.fullmatch(r"\d+([.,]\d+)?(e[+-]?\d+)?", word):
        return bool(word.partition("e")[0].strip("0.,"))
    return (SWITCHES | {"": False, "-": False, ".": False, "x": True, "✓": True}).get(word)


def _read_matrix(draft: Draft, header: Row, rows: list[Row], column: int) -> None:
    if _key(last := rows[-1].cell(column)) in _TOTALS:
        rows = rows[:-1]
        draft.notes.append(f"Left out the last row, {quoted(last)}, as a total.")
    names = {_key(row.cell(column)) for row in rows}
    others = {}
    for at, cell in enumerate(header.cells):
        if at == column or cell is None or (_key(cell) not in names and field_of(cell)):
            continue
        # A column of marks under an unknown name is a slip, to be refused with a hint.
        marks = (_mark(row.cell(at)) is not None for row in rows)
        if _key(cell) in names or (_key(cell) not in _TOTALS and all(marks)):
            others[at] = cell
        elif _key(cell) not in _TOTALS:
            draft.unread.append(str(cell))
    columns = _fields(header, others) | {"territory": column}
    territories = [{field: row.cell(at) for field, at in columns.items()} for row in rows]
    _fill_regions(territories)
    for row, values in zip(rows, territories, strict=True):
        name = draft.add_territory(where := f"Row {row.number}", values)
        for at, other in others.items():
            if (cell := row.cell(at)) in (None, 0, "0") or _key(other) == folded(name):
                continue
            if (marked := _mark(cell)) is None:
                raise MapError(
                    f"{where}: under {quoted(other)}, write 1 for a border and 0 for none, not "
                    f"{quoted(cell)}."
                )
            if marked:
                draft.add_border(where, name, other)


def _find_borders(sheet: Sheet, fields: set[str]) -> list[Row]:
    """The two ends in each row, if the table is a list of borders."""
    header = sheet.header
    ends = [at for at, cell in enumerate(header.cells) if _ENDS.fullmatch(heading(cell))]
    if len(ends) == 2 and "neighbors" not in fields and not fields & {"region", "region_bonus"}:
        return [Row(row.number, tuple(map(row.cell, ends))) for row in sheet.rows]
    rows = [
        Row(row.number, tuple(cell for cell in row.cells if cell is not None))
        for row in (header, *sheet.rows)
    ]
    if len(rows) < 3 or any(len(row.cells) != 2 for row in rows):
        return []
    lists = any(";" in str(row.cells[1]) for row in rows)
    if lists or (fields and len({_key(row.cells[0]) for row in rows}) == len(rows)):
        return []  # a row for each territory, with its list of neighbours
    named = Counter(_key(cell) for row in rows for cell in row.cells)
    if max(named.values()) == 1 or fields - {"territory", "neighbors"}:
        return []
    # On a connected map, one end of any border is named again. No heading is.
    return rows if any(named[_key(cell)] > 1 for cell in rows[0].cells) else rows[1:]


def _read_borders(draft: Draft, rows: list[Row]) -> None:
    seen = set()
    for number, ends in rows:
        for end in ends:
            if end is not None and _key(end) not in seen:
                seen.add(_key(end))
                draft.add_territory(f"Row {number}", {"territory": end})
        draft.add_border(f"Row {number}", *ends)


def table_of(board: Board, bonuses: Mapping[str, Any]) -> Iterator[Sequence[Any]]:
    """A map as rows that read back as the same map. `bonuses` by parameter overrule its own."""
    order = list(board.regions)
    reordered = order != list(dict.fromkeys(board.region_of.values()))
    across: dict[str, list[str]] = {name: [] for name in board.places}
    for one, other in board.sea_lanes:
        across[one].append(other)
        across[other].append(one)
    yield [*_REQUIRED, "x", "y", "card", "coast", "by_sea", *["region_order"] * reordered]
    for name, place in board.places.items():
        region = board.regions[place["region"]]
        position = (place["x"], place["y"]) if "x" in place else place["label"]
        yield [
            name,
            region.name,
            bonuses.get(region.param, region.bonus),
            "; ".join(board.neighbors[name]),
            *(each if as_whole(each) is None else int(each) for each in position),
            place["card"],
            "yes" if place["coast"] else "no",
            "; ".join(sorted(across[name])) or None,
            *([order.index(region.name) + 1] if reordered else ()),
        ]
