"""Maps as tables, with a row for each territory: CSV, xlsx and DataFrames."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from explorer.core.words import listed
from explorer.maps.board import Board
from explorer.maps.draft import Draft
from explorer.maps.values import MAX_BYTES, MapError, by_field, field_of, is_blank, quoted

Row = tuple[int, Sequence[Any]]  # with its number as a spreadsheet shows it

COLUMNS = ("territory", "region", "region_bonus", "neighbors", "x", "y")
_REQUIRED = COLUMNS[:4]
_HEADER_WITHIN = 50  # rows that are not empty
_MAX_ROWS = 2**20  # a spreadsheet's own limit; empty ones count
_MAX_CELLS = 5 * 10**6
_MAX_LINE = 10**6
_FORMULA = re.compile(r"'*[=+\-@]")
_THOUSANDS = re.compile(r"\s*-?[1-9]\d{0,2},\d{3}\s*")


def read_rows(rows: Iterable[Row], name: str, decimal_comma: bool = False) -> Draft:
    filled = _filled(rows)
    top = list(islice(filled, _HEADER_WITHIN))
    header = max(top, key=_likeness, default=(1, ()))
    columns, draft = _columns(header), Draft(name)
    spill = _neighbor_columns(header[1], columns["neighbors"])
    open_ended = len(spill) == len(header[1]) - columns["neighbors"]
    for rest in (top[top.index(header) + 1 :], filled):
        for number, cells in rest:
            values = {field: cells[at] for field, at in columns.items() if at < len(cells)}
            if _is_remark(cells) or list(cells) == list(header[1]):
                continue
            beyond = [cell for cell in cells[len(header[1]) :] if not is_blank(cell)]
            if beyond and not open_ended:
                raise MapError(
                    f"Row {number}: it has more cells than the header, ending in "
                    f"{quoted(beyond[-1])}. Put the list of neighbours in double quotes."
                )
            lists = [cell for at, cell in enumerate(cells) if at in spill and not is_blank(cell)]
            if len(lists + beyond) > 1:
                values["neighbors"] = ";".join(map(str, lists + beyond))
            elif lists or beyond:
                values["neighbors"] = (lists + beyond)[0]
            for axis in () if decimal_comma else "xy":
                if isinstance(values.get(axis), str) and _THOUSANDS.fullmatch(values[axis]):
                    raise MapError(
                        f"Row {number}: the comma in {axis}, {values[axis]!r}, could mark "
                        "thousands or decimals. Leave it out, or write a point."
                    )
            draft.add_territory(f"Row {number}", values)
    return draft


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    cells = 0
    for number, row in rows:
        cells += len(row)
        if number > _MAX_ROWS or cells > _MAX_CELLS:
            raise MapError(
                f"It has more than the limit of {_MAX_ROWS:,} rows or {_MAX_CELLS:,} cells, empty "
                "ones included. Copy the map alone to a new file."
            )
        if any(cell != "" and not is_blank(cell) for cell in row):
            yield number, row


def _is_remark(cells: Sequence[Any]) -> bool:
    """A comment or a code fence, alone in its row. A territory may be called #1."""
    first, *others = cells
    return isinstance(first, str) and first.startswith(("# ", "```")) and all(map(is_blank, others))


def _likeness(row: Row) -> int:
    """How many of the required headings a row has."""
    return len({known[0] for cell in row[1][:200] if (known := field_of(cell))} & {*_REQUIRED})


def _unnumbered(heading: object) -> str:
    """'Neighbour 2' is one more column of neighbours."""
    bare = str(heading).strip().rstrip("0123456789")
    return bare if (field_of(bare) or ("",))[0] == "neighbors" else str(heading)


def _columns(header: Row) -> dict[str, int]:
    number, cells = header
    places: dict[str, int] = {}
    for index, cell in enumerate(cells):
        known = field_of(heading := _unnumbered(cell))
        if known and known[0] != "neighbors" and known in map(field_of, places):
            raise MapError(f"Row {number}: two columns are headed {known[0]}. Remove one.")
        if known:
            places.setdefault(heading, index)
    columns: dict[str, int] = by_field(dict(reversed(places.items())))
    missing = [name for name in _REQUIRED if name not in columns]
    if len(missing) > 2:
        raise MapError(
            f"No row has the headings {listed(_REQUIRED)}. "
            "rx.map_template('my_map.csv') writes a file to start from."
        )
    if missing:
        found = ", ".join(quoted(cell) for cell in cells[:12] if not is_blank(cell))
        raise MapError(
            f"Row {number}: the header has no column {listed(missing, 'or')}, only {found}. "
            "Add or rename one."
        )
    return columns


def _neighbor_columns(header: Sequence[Any], first: int) -> set[int]:
    """Neighbours may run on under further headings of theirs, or under none."""
    found = {first}
    for index in range(first + 1, len(header)):
        again = (field_of(_unnumbered(header[index])) or ("",))[0] == "neighbors"
        if again or (is_blank(header[index]) and index - 1 in found):
            found.add(index)
    return found


def read_csv(text: str, name: str) -> Draft:
    def likeness(separator: str) -> int:
        lines = text[:_MAX_LINE].lstrip().splitlines()[: 4 * _HEADER_WITHIN]
        return max((_likeness((0, line.split(separator, 200))) for line in lines), default=0)

    separator = max(",;\t|", key=likeness)
    return read_rows(_csv_rows(text.rstrip(",;\t\r\n \x1a"), separator), name, separator == ";")


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    number, file = 0, io.StringIO(text, newline=None)

    def lines() -> Iterator[str]:
        while line := file.readline(_MAX_LINE):
            if len(line) == _MAX_LINE:
                raise csv.Error
            yield line
        yield "\0"  # a row of its own, unless a quotation mark is still open

    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if cells == ["\0"]:
                return
            if cells and cells[-1].endswith("\0"):
                raise csv.Error
            number += 1
            yield number, [_unguarded(cell) if cell[:1] in ("'", "=") else cell for cell in cells]
    except csv.Error:
        raise MapError(
            f"Row {number + 1}: a quotation mark is never closed, or a cell is far too long. "
            "Mend that row."
        ) from None


def _unguarded(cell: str) -> str:
    """Undo the two ways of keeping a spreadsheet from changing text: '=A1 and ="007"."""
    if literal := re.fullmatch(r'="([\d.]+)"', cell):
        return literal[1]
    return cell[1:] if cell[0] == "'" and _FORMULA.match(cell) else cell


def read_xlsx(content: bytes, name: str) -> Draft:
    """The first sheet that has the headings."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
                raise MapError(
                    f"It unpacks to more than the limit of {MAX_BYTES // 10**6} MB. "
                    "Copy the map alone to a new file."
                )
        with warnings.catch_warnings(action="ignore"):  # on styles and features that we never read
            written, worked_out = (
                openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=values)
                for values in (False, True)
            )
            pairs = list(zip(written.worksheets, worked_out.worksheets, strict=True))[:50]

            def likeness(pair: tuple[Any, Any]) -> tuple[int, bool]:
                top = islice(_filled(_sheet_rows(*pair)), _HEADER_WITHIN)
                return max(map(_likeness, top), default=0), pair[0].sheet_state == "visible"

            return read_rows(_sheet_rows(*max(pairs, key=likeness)), name)
    except MapError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise MapError(
            "It is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV."
        ) from error


def _sheet_rows(written: Any, worked_out: Any) -> Iterator[Row]:
    for sheet in (written, worked_out):
        sheet.reset_dimensions()  # some programs state them wrongly
    for number, rows in enumerate(zip(written.rows, worked_out.rows, strict=True), start=1):
        yield number, list(map(_cell_value, *rows))


def _cell_value(written: Any, worked_out: Any) -> Any:
    value = worked_out.value
    if written.data_type == "f" and (value is None or worked_out.data_type == "e"):
        return None if worked_out.data_type == "str" else written.value  # a name such as =A1
    if type(value) is int and re.fullmatch("00+", worked_out.number_format or ""):
        return str(value).zfill(len(worked_out.number_format))  # 7, shown as 007
    return value


def read_frame(frame: Any, name: str) -> Draft:
    """Rows are numbered as in the file that the table would make."""
    table = frame.reset_index() if field_of(frame.index.name) else frame
    cells = table.astype(object).where(table.notna(), None).itertuples(index=False, name=None)
    return read_rows(enumerate([tuple(table.columns), *islice(cells, 10**5)], start=1), name)


def _table(board: Board) -> list[Sequence[Any]]:
    rows: list[Sequence[Any]] = [COLUMNS]
    for name, place in board.places.items():
        region = board.regions[place["region"]]
        position = (place["x"], place["y"]) if "x" in place else place["label"]
        numbers = [int(each) if each == int(each) else each for each in position]
        rows.append([name, region.name, region.bonus, "; ".join(board.neighbors[name]), *numbers])
    return rows


def as_csv(board: Board) -> bytes:
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in _table(board)
    )
    return file.getvalue().encode("utf-8-sig")  # the mark tells Excel the encoding


def as_xlsx(board: Board) -> bytes:
    import openpyxl
    from openpyxl.styles import Font

    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "Map", "A2"
    for letter, width in zip("ABCDEF", (22, 18, 14, 60, 8, 8), strict=True):
        sheet.column_dimensions[letter].width = width
    for letter in "ABD":
        sheet.column_dimensions[letter].number_format = "@"  # so that a new name 007 stays 007
    for row in _table(board):
        sheet.append(row)
    for cells in sheet.rows:
        for cell in cells:
            cell.font = Font(bold=cell.row == 1)
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"  # never a formula
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
