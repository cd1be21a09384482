"""The cells of an xlsx workbook, as a person sees them. `core.sheets` is the way in."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from explorer.core.files import File, Unreadable

Cells = Iterator[tuple[int, Sequence[Any]]]  # each row with its number

_MOST_SHEETS = 50
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})""")


def read_workbook(
    file: File, limit: int, merit: Callable[[Cells], Any], take: Callable[[Cells], Any]
) -> Any:
    """`take` of the sheet with the most `merit`. Among equals it is the first that is visible."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > limit:
                raise Unreadable(
                    file.name,
                    f"It unpacks to more than the limit of {limit // 10**6} MB. "
                    "Copy the table alone to a new file.",
                )
            with warnings.catch_warnings(action="ignore"):  # on styles, which we never read
                written, worked_out = (
                    openpyxl.load_workbook(io.BytesIO(file.content), True, data_only=values)
                    for values in (False, True)
                )
                best = max(
                    list(zip(written.worksheets, worked_out.worksheets, strict=True))[
                        :_MOST_SHEETS
                    ],
                    key=lambda pair: (merit(_cells(*pair)), pair[0].sheet_state == "visible"),
                )
                # Only by loading every cell at once would openpyxl tell which are merged.
                return take(_unmerged(_cells(*best), archive.read(best[0]._worksheet_path)))
    except Unreadable:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        cause = "It is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV."
        raise Unreadable(file.name, cause) from error


def _cells(written: Any, worked_out: Any) -> Cells:
    for sheet in (written, worked_out):
        sheet.reset_dimensions()  # some programs state them wrongly
    for number, rows in enumerate(zip(written.rows, worked_out.rows, strict=True), start=1):
        yield number, list(map(_value, *rows))


def _value(written: Any, worked_out: Any) -> Any:
    value = worked_out.value
    if written.data_type == "f" and (value is None or worked_out.data_type == "e"):
        return None if worked_out.data_type == "str" else written.value  # a name such as =A1
    if type(value) is int and re.fullmatch("00+", worked_out.number_format or ""):
        return str(value).zfill(len(worked_out.number_format))  # 7, shown as 007
    return value


def _unmerged(rows: Cells, xml: bytes) -> Cells:
    """A cell that is merged down over several rows stands in each that holds anything else."""
    from openpyxl.utils import column_index_from_string

    starts: dict[int, list[tuple[int, int]]] = {}
    for letters, top, bottom in _MERGED.findall(xml):
        column = column_index_from_string(letters.decode()) - 1
        starts.setdefault(int(top), []).append((column, int(bottom)))
    running: dict[int, tuple[int, Any]] = {}  # by column, the last row and the value
    for number, row in rows:
        cells = list(row)
        if any(cell is not None for cell in cells):
            running = {column: each for column, each in running.items() if each[0] >= number}
            for column, (_, value) in running.items():
                cells += [None] * (column + 1 - len(cells))
                cells[column] = value
        running |= {c: (last, cells[c]) for c, last in starts.get(number, ()) if c < len(cells)}
        yield number, cells


def as_workbook(rows: Iterable[Sequence[Any]]) -> bytes:
    """One sheet under a bold header, in which no text is ever a formula."""
    import openpyxl
    from openpyxl.styles import Font

    book = openpyxl.Workbook()
    sheet = book.active
    sheet.freeze_panes = "A2"
    for row in rows:
        sheet.append(list(row))
    for cells in sheet.columns:
        column = sheet.column_dimensions[cells[0].column_letter]
        column.width = min(max(len(str(cell.value or "")) for cell in cells), 58) + 3
        if all(isinstance(cell.value, str | None) for cell in cells):
            column.number_format = "@"  # so that a new name 007 stays 007
        for cell in cells:
            cell.font = Font(bold=cell.row == 1)
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
