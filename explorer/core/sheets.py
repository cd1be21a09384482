"""Tables as people save them: the one reader for maps, boards, word lists, tallies and play-tests.

    sheet = read_sheet(source, known=lambda cell: heading(cell) in ("winner", "rounds"))
    for row in sheet.rows:
        ... row.cells ...                   # in the order of `sheet.header.cells`
        ... f"Row {row.number}: ..."        # as a spreadsheet numbers it

`source` is a path, an uploaded or pasted `File(name, content)`, or a DataFrame. A file is xlsx, or
text in any encoding with commas, semicolons, tabs or bars; its content tells which. Empty rows,
remarks, a title above the header and repeats of the header are set aside.

A blank cell is None. Any other is stripped text or, from a workbook or a DataFrame, the value that
it holds: what a cell means is for the caller to judge. A fault raises `Unreadable`, a `FileError`.
"""

import csv
import io
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from os import PathLike
from statistics import median_low
from typing import Any, NamedTuple

from explorer.core.errors import RulesError
from explorer.core.files import File, Unreadable, decoded, opened
from explorer.core.workbooks import Cells, as_workbook, read_workbook

Known = Callable[[Any], object]  # whether a cell is a heading that the caller knows

MAX_BYTES = 50 * 10**6  # unpacked
MAX_ROWS = 2**20  # a spreadsheet's own limit; empty ones count
MAX_CELLS = 5 * 10**6
WRITTEN = {".csv": ",", ".tsv": "\t", ".txt": "\t", ".xlsx": ""}
_MAX_LINE = 10**6
_TOP = 50  # the header is among so many rows that are not empty
_FORMULA = re.compile(r"'*[=+\-@]")
_INVISIBLE = " \t\n\r\xa0\u200b\u200e\u200f\u202a\u202c\u2060\u3000\ufeff\xad"


class Row(NamedTuple):
    number: int
    cells: tuple[Any, ...]

    def cell(self, column: int) -> Any:
        return self.cells[column] if column < len(self.cells) else None


class Sheet:
    """`header` is the row with the most known headings, or else the first of the usual width.

    `rows` are those beneath it. `all_rows` has the title and the header too, for a table that may
    have none. `separator` is that of a text file: with ";", a comma in a number is a decimal mark.
    """

    def __init__(self, name: str, rows: list[Row], known: Known | None, separator: str = ""):
        self.name, self.all_rows, self.separator = name, rows, separator
        top = rows[:_TOP]
        self.header = max(top, key=lambda row: _likeness(row, known), default=Row(1, ()))
        if top and not _likeness(self.header, known):
            usual = median_low(map(_width, top))
            self.header = next(row for row in top if _width(row) >= usual)

    @cached_property
    def rows(self) -> list[Row]:
        number, cells = self.header
        return [row for row in self.all_rows if row.number > number and row.cells != cells]


def heading(cell: object) -> str:
    """The form in which headings are compared: 'Region bonus (armies)' is 'regionbonus'."""
    return re.sub(r"\(.*\)|[\W_]", "", str(cell)[:200].casefold())


def read_sheet(
    source: Any, known: Known | None = None, encoding: str | None = None, limit: int = MAX_BYTES
) -> Sheet:
    """A table. `known` helps to find its header, its separator, and its sheet in a workbook."""
    if not isinstance(source, str | PathLike | File):
        return _frame_sheet(source, known)
    file = opened(source, limit)
    if not is_workbook(file):
        return text_sheet(file.name, decoded(file, encoding), known)

    def merit(cells: Cells) -> tuple[int, bool]:
        top = list(islice(_filled(file.name, cells), _TOP))
        return max((_likeness(row, known) for row in top), default=0), len(top) > 1

    rows = read_workbook(file, limit, merit, lambda cells: list(_filled(file.name, cells)))
    return Sheet(file.name, rows, known)


def is_workbook(file: File) -> bool:
    if file.content.startswith(b"\xd0\xcf\x11\xe0"):
        cause = "It is an old xls workbook, or has a password. Save it as CSV (UTF-8) or xlsx."
        raise Unreadable(file.name, cause)
    return file.content.startswith(b"PK\x03\x04")


def text_sheet(name: str, text: str, known: Known | None = None) -> Sheet:
    """A table from text that is already decoded."""
    text = text.rstrip(",;\t\r\n ")

    def merit(separator: str) -> tuple[int, int]:
        top: list[Row] = []
        with suppress(Unreadable):
            top += islice(_filled(name, _split(name, text[:_MAX_LINE], separator)), _TOP)
        alike = Counter(len(row.cells) for row in top if len(row.cells) > 1)
        best = max((_likeness(row, known) for row in top), default=0)
        return best, max(alike.values(), default=0)

    separator = max("\t;|,", key=merit)
    return Sheet(name, list(_filled(name, _split(name, text, separator))), known, separator)


def _split(name: str, text: str, separator: str) -> Cells:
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
        cause = "a quotation mark is never closed, or a cell is far too long. Mend that row."
        raise Unreadable(name, f"Row {number + 1}: {cause}") from None


def _unguarded(cell: str) -> str:
    """Undo the two ways of keeping a spreadsheet from changing text: '=A1 and ="007"."""
    if literal := re.fullmatch(r'="([\d.]+)"', cell):
        return literal[1]
    return cell[1:] if cell[0] == "'" and _FORMULA.match(cell) else cell


def is_pandas(value: object, kind: str = "DataFrame") -> bool:
    """Without loading pandas, which is slow, and which a browser lacks."""
    return "pandas" in sys.modules and isinstance(value, getattr(sys.modules["pandas"], kind))


def _frame_sheet(frame: Any, known: Known | None) -> Sheet:
    """Rows are numbered as in the file that it would make. An index of labels is a column."""
    if not is_pandas(frame):
        raise RulesError(f"Expected a file's name or a DataFrame, not a {type(frame).__name__}.")
    index, frame = frame.index, frame.iloc[: MAX_CELLS // max(frame.shape[1], 1) + 1]
    labelled = index.name is not None or index.dtype.kind not in "iu"
    columns = list(frame.columns)
    if labelled and not set(index.names) & set(columns):
        frame, columns = frame.reset_index(allow_duplicates=True), [*index.names, *columns]
    cells = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    rows = enumerate([tuple(columns), *cells], start=1)
    return Sheet("the table", list(_filled("the table", rows)), known)


def _filled(name: str, rows: Cells) -> Iterator[Row]:
    count = 0
    for number, raw in rows:
        count += len(raw)
        if number > MAX_ROWS or count > MAX_CELLS:
            raise Unreadable(
                name,
                f"It has more than the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells, empty "
                "ones included. Copy the table alone to a new file.",
            )
        cells = tuple([_tidy(cell) if isinstance(cell, str) else cell for cell in raw])
        filled = [cell for cell in cells if cell is not None]
        if filled and not _is_remark(filled):
            yield Row(number, cells)


def _tidy(cell: str) -> str | None:
    if "_x000" in cell:  # how Excel writes a line break, which pandas passes on
        cell = re.sub("_x000([9AD])_", lambda found: chr(int(found[1], 16)), cell)
    return cell.strip(_INVISIBLE).strip() or None


def _is_remark(filled: list[Any]) -> bool:
    """A comment alone in its row, Excel's hint, or Markdown's fence or rule. #1 is a name."""
    if not isinstance(first := filled[0], str) or first[0] not in "#`-:s":
        return False
    if len(filled) == 1 and re.match(r"#\s|```|sep=.?$", first):
        return True
    return all(isinstance(cell, str) and re.fullmatch(":?---+:?", cell) for cell in filled)


def _width(row: Row) -> int:
    return max(at for at, cell in enumerate(row.cells) if cell is not None)


def _likeness(row: Row, known: Known | None) -> int:
    return len({heading(c) for c in row.cells[:200] if known and c is not None and known(c)})


def written(rows: Iterable[Sequence[Any]], suffix: str) -> bytes:
    """A table as a file with one of the endings `WRITTEN`. No text becomes a formula."""
    if not (separator := WRITTEN[suffix]):
        return as_workbook(rows)
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return file.getvalue().encode("utf-8-sig")  # the mark tells Excel the encoding
