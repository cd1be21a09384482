"""Boards that are drawn as a grid of marks, in a text file, a CSV file or a workbook."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import gcd
from typing import Any, NamedTuple

from explorer.core import sheets
from explorer.core.errors import warn_user
from explorer.core.files import File, decoded
from explorer.core.sheets import Row
from explorer.maps.values import MapError, quoted

MAX_SIDE = 1_000  # rows, and columns
NONE = dict.fromkeys(".·-_", "")  # the marks for an empty place


class Mark(NamedTuple):
    row: int  # in the grid, from 0
    column: int
    meaning: str  # "" for an empty place
    line: int  # its row in the file


class Marks(NamedTuple):
    marks: list[Mark]
    first_indented: bool = False  # rows 0, 2, 4... are drawn half a place to the right
    in_cells: bool = False  # of a table, where a blank moves nothing


class Legend(NamedTuple):
    meanings: Mapping[str, str]  # a mark is looked up as it is written, and then in capitals
    help: str

    def meaning(self, cell: object) -> str | None:
        mark = cell if isinstance(cell, str) else ""
        return self.meanings.get(mark, self.meanings.get(mark.upper(), NONE.get(mark)))

    def fits(self, rows: Sequence[Row]) -> bool:
        """Whether a table is meant as such a grid, though it may hold slips."""
        cells = [cell for row in rows[-50:] for cell in row.cells[:50] if isinstance(cell, str)]
        marks = ((self._marks_in(cell[:MAX_SIDE]), cell[:MAX_SIDE]) for cell in cells)
        known = [self.meaning(m) for ms, cell in marks if not _is_title(ms, cell, self) for m in ms]
        return bool(known) and 2 * known.count(None) < max(sum(map(bool, known)), 1)

    def _marks_in(self, text: str) -> list[str]:
        if self.meaning(text) is not None:
            return [text]
        words = text.split()
        return [m for word in words for m in ([word] if self.meaning(word) is not None else word)]


def read_grid(source: Any, legend: Legend, encoding: str | None = None) -> Marks:
    """`source` is a `File` or a DataFrame. Empty rows, remarks and a title are set aside."""
    if not isinstance(source, File) or sheets.is_workbook(source):
        sheet = sheets.read_sheet(source, lambda cell: legend.meaning(cell))
        return _from_cells(sheet.all_rows, legend)
    text = decoded(source, encoding, "rx.load_map(path, encoding='cp1252')")
    lines = [
        (number, line.partition(" #")[0].rstrip().replace("\xa0", " "))
        for number, line in enumerate(text.split("\n"), start=1)
        if line.strip(" \t\xa0,;") and not re.match(r'\s*"?(#|```)', line)
    ]
    if 2 * sum(bool(re.search(r"[,;|\t]", line)) for _, line in lines) >= len(lines) > 0:
        return _from_cells(sheets.text_sheet(source.name, text).all_rows, legend)
    return from_lines(lines, legend)


def from_lines(lines: Sequence[tuple[int, str]], legend: Legend) -> Marks:
    """Numbered lines in which each character is a place, or in which spaces part the places."""
    _check_size(len(lines), max((len(line) for _, line in lines), default=0) // 4)
    while lines and _is_title(legend._marks_in(lines[0][1]), lines[0][1], legend):
        lines = lines[1:]
    lines = _unlabelled(lines, legend)
    words = [(number, list(re.finditer(r"\S+", line))) for number, line in lines]
    found = [word[0] for _, row in words for word in row]
    if any(len(word) > 1 and legend.meaning(word) for word in found):  # such as TW, for a place
        return _marks([(n, list(enumerate(w[0] for w in row))) for n, row in words], legend)
    if 5 * sum(len(word) - 1 for word in found) > len(found) - len(lines):
        return _marks([(number, list(enumerate(line))) for number, line in lines], legend)
    return _spaced(words, legend)


def _unlabelled(lines: Sequence[tuple[int, str]], legend: Legend) -> Sequence[tuple[int, str]]:
    """Without the letters or numbers of the columns, and the numbers of the rows."""
    if lines and _names_columns(lines[0][1].split(), legend):
        lines = lines[1:]
    labels = [found for _, line in lines if (found := re.match(r" *(\d+) +", line))]
    if not lines or len(labels) < len(lines) or not _counts_up([each[1] for each in labels]):
        return lines
    widest = max(label.end(1) for label in labels)
    padded = all(label.end() > widest for label in labels)
    return [
        (number, line[(widest if padded else label.end(1)) + 1 :])
        for (number, line), label in zip(lines, labels, strict=True)
    ]


def _spaced(words: list[tuple[int, list[re.Match[str]]]], legend: Legend) -> Marks:
    """Where a mark stands tells its column, since a blank may stand for an empty place."""
    in_order = _marks([(n, list(enumerate(w[0] for w in row))) for n, row in words], legend)
    gaps = [(n, b.start() - a.start()) for n, row in words for a, b in pairwise(row)]
    pitch = gcd(*(gap for _, gap in gaps)) or 2
    left = min((row[0].start() for _, row in words), default=0)
    indents = [(row[0].start() - left) % pitch for _, row in words]
    even, odd = set(indents[::2]), set(indents[1::2])
    if pitch > 1 and len(even) == 1 and len(odd) <= 1:
        rows = [(n, [((w.start() - left) // pitch, w[0]) for w in row]) for n, row in words]
        return Marks(_marks(rows, legend).marks, bool(indents[0]))
    if len({len(row) for _, row in words}) <= 1:
        return in_order
    least = min(gap for _, gap in gaps)
    uneven = [number for number, gap in gaps if gap % least]
    uneven += [words[at][0] for at, indent in enumerate(indents) if indent != indents[at % 2]]
    raise MapError(
        f"Row {uneven[0]}: its spaces do not line up with those of the other rows. Put one space "
        "between places, and a dot for each empty one."
    )


def _from_cells(rows: list[Row], legend: Legend) -> Marks:
    def filled(row: Row) -> list[Any]:
        return [cell for cell in row.cells if cell is not None]

    def is_heading(cells: list[Any]) -> bool:
        if _names_columns(cells, legend):
            return True
        line = " ".join(map(str, cells))
        # One known place makes it a row of the grid, in which the others are slips.
        if any(map(legend.meaning, cells)) or not _is_title(cells, line, legend):
            return False
        if len(cells) > 2:
            warn_user(f"Left out the map's row {quoted(line)} as a heading. {legend.help}")
        return True

    _check_size(len(rows), 0)
    while rows and is_heading(filled(rows[0])):
        rows = rows[1:]
    first = int(_counts_up([row.cell(0) for row in rows]))
    cells = [(row.number, list(enumerate(row.cells[first:]))) for row in rows]
    return _marks(cells, legend)._replace(in_cells=True)


_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def _names_columns(cells: list[Any], legend: Legend) -> bool:
    lettered = len(cells) > 2 and "".join(map(str, cells)).upper() in _ALPHABET
    return (lettered or _counts_up(cells)) and any(legend.meaning(c) is None for c in cells)


def _counts_up(cells: list[Any]) -> bool:
    """Whether these are the numbers of the rows or the columns."""
    written = [str(cell) for cell in cells]
    return any(written == [str(start + n) for n in range(len(cells))] for start in (0, 1))


def _is_title(marks: Sequence[Any], line: str, legend: Legend) -> bool:
    """Only plain prose is, so that a slip in the first row never drops that row."""
    strange = sum(legend.meaning(mark) is None for mark in marks)
    return 4 * strange > len(marks) and bool(re.search("[A-Z][a-z]+ |[A-Z][a-z]{2}", line))


def _check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > MAX_SIDE:
        raise MapError(f"It has more than the limit of {MAX_SIDE:,} rows or columns.")


def _marks(rows: Sequence[tuple[int, Sequence[tuple[int, Any]]]], legend: Legend) -> Marks:
    marks = []
    for row, (line, cells) in enumerate(rows):
        for column, cell in cells:
            if cell is None or cell == " ":
                continue
            if (meaning := legend.meaning(cell)) is None:
                raise MapError(
                    f"Row {line}, column {column + 1}: {quoted(cell)} means nothing here. "
                    f"{legend.help} Begin a title or a remark with '# '."
                )
            _check_size(0, column + 1)
            marks.append(Mark(row, column, meaning, line))
    return Marks(marks)


def stored_grid(data: Mapping[Any, Any], key: str, legend: Legend) -> Marks:
    """The rows under `key` in a saved game or a rule file. Each character is a place."""
    rows = data.get(key)
    if not isinstance(rows, list | tuple) or not all(isinstance(row, str) for row in rows):
        raise MapError(f"Its {key} must be a list of rows, each of them text.")
    _check_size(len(rows), max(map(len, rows), default=0))
    return _marks([(n, list(enumerate(row))) for n, row in enumerate(rows, start=1)], legend)
