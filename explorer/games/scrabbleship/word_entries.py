"""Which parts of a user's file are meant as words: a list, a table, or words with definitions."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from explorer.core.files import Unreadable
from explorer.core.sheets import Row, Sheet, heading, text_sheet

FIX = "Save it as plain text, with one word on each line."
_HEADINGS = ("word", "words", "wordlist", "vocabulary", "spellingwords")
_TOTALS = ("total", "totals", "sum", "grandtotal")
_SAMPLE = 200  # lines
_UNSEEN = re.compile(r"[\u0300-\u036f\u00ad\u200b-\u200f\ufeff]")  # accents, and what is invisible
_BULLET = re.compile(r"(\d+[.):]?|[-*•])\s+")
_SEPARATOR = re.compile(r"[\t,;|]")
_EXPLAINED = re.compile(r"[^\s,;|]+?(?:\s*[:=(\[<]|\s+[-–—]\s|\s+(?=[^\s,;|]))(.*)")
_MARK = r"[:=]|\s[-–—]\s"
_GLOSSED = re.compile(rf"\w+\s*({_MARK})")
_FILLER = re.compile(r"\b(a|an|the|to|of|or)\b", re.IGNORECASE)


class Entries(NamedTuple):
    """What should be words, what was set aside as a heading or a total, and any doubt."""

    meant: list[str]
    aside: Sequence[str] = ()
    doubt: str = ""


def spelled(entry: str) -> str:
    """An entry as tiles spell it, in capitals and without accents, or "" if they cannot."""
    if not entry.isascii():
        entry = _UNSEEN.sub("", unicodedata.normalize("NFKD", entry))
    entry = entry.upper()
    return entry if entry.isascii() and entry.isalpha() else ""


def is_heading(cell: object) -> bool:
    return heading(cell) in _HEADINGS


def text_entries(name: str, text: str) -> Entries:
    lines = [bare for line in text.split("\n") if (bare := line.strip()) and bare[0] != "#"]
    if len(lines) < 2:
        found = [_bare(each) for each in re.findall(r"[^\s,;|\"\[\]]+", "".join(lines))]
        return Entries([] if len(found) < 10 and any(map(is_heading, found)) else found)
    if not all(map(str.isalpha, lines)):
        lines = [line[m.end() :] if (m := _BULLET.match(line)) else line for line in lines]
    sample = lines[:: len(lines) // _SAMPLE + 1]
    if 2 * sum(map(_is_explained, sample)) > len(sample):
        # Only where a mark ends each entry can a phrase be told from its first word.
        marked = 2 * sum(bool(_GLOSSED.match(line)) for line in sample) > len(sample)
        ends = re.compile(rf"{_MARK}|[,;|(\[<]" if marked else r"[\s,;|:=(\[<]")
        return _listed([ends.split(line, maxsplit=1)[0] for line in lines])
    if 2 * sum(bool(_SEPARATOR.search(line.strip(",;"))) for line in sample) > len(sample):
        return sheet_entries(text_sheet(name, text, is_heading))
    if 2 * sum(len(line.split()) > 1 for line in sample) > len(sample):
        rows = [Row(number, tuple(line.split())) for number, line in enumerate(lines, start=1)]
        return sheet_entries(Sheet(name, rows, is_heading))
    first = _pieces(lines[0])
    if not all(_bare(piece).isalpha() for piece in first if piece):
        first = [lines[0].partition("#")[0]]  # a title, such as "Animals, week 3"
    return _listed([*first, *(piece for line in lines[1:] for piece in _pieces(line))])


def _pieces(line: str) -> list[str]:
    if line.isalpha():
        return [line]
    if glossed := _GLOSSED.match(line):  # no part of a definition is a word of the list
        word, rest = line[: glossed.start(1)], line[glossed.end() :]
        if _FILLER.search(rest):
            return [word]
    return _SEPARATOR.split(line.partition("#")[0])


def _is_explained(line: str) -> bool:
    """Whether a word is followed by its definition, and not by more words."""
    if not (found := _EXPLAINED.match(line)) or "\t" in line:
        return False
    if re.fullmatch(r"\w+ +[\d .]+", line):  # a table, which may end in a total
        return False
    word, rest = line[: found.start(1)], found[1]
    marked = not word.strip().isalpha() or not re.sub(r"[\s,;|'-]", "", rest).isalpha()
    return marked or word.isupper() != rest.isupper() or bool(_FILLER.search(rest))


def _bare(cell: object) -> str:
    """Without quotes, or the slash and flags with which a spelling dictionary follows a word."""
    text = str(cell)
    return text if text.isalpha() else text.partition("/")[0].strip().strip("\"'[]").strip()


def _listed(cells: Sequence[Any]) -> Entries:
    """Words one after another, perhaps under a heading."""
    entries = [entry for cell in cells if cell is not None and (entry := _bare(cell))]
    first = next((at for at, entry in enumerate(entries[:5]) if entry.isalpha()), None)
    if first is None:
        return Entries(entries)
    top, rest = entries[first], entries[first + 1 :]
    if is_heading(top):
        return Entries(entries[:first] + rest, [top])
    if len(rest) > 2 and not top.islower() and all(map(str.islower, rest)):
        return Entries(
            entries, doubt=f"{top!r} was taken as a word. If it is a heading, remove it."
        )
    return Entries(entries)


def sheet_entries(sheet: Sheet) -> Entries:
    """The columns headed "word", or else the one that holds words."""
    header, rows, aside = sheet.header, sheet.rows, []
    widths = Counter(
        sum(cell is not None for cell in row.cells) for row in sheet.all_rows[:_SAMPLE]
    )
    if not widths or max(widths) == 1:
        return _listed([cell for row in sheet.all_rows for cell in row.cells])
    columns = [at for at, cell in enumerate(header.cells) if cell and is_heading(cell)]
    if not columns:
        numeric = [at for at in range(len(header.cells)) if _numbers(rows[:_SAMPLE], at)]
        if any(header.cell(at) and _number(header.cell(at)) is None for at in numeric):
            aside = [str(cell) for cell in header.cells if cell]
        else:
            rows = sheet.all_rows
        columns = _wordy_columns(rows[:_SAMPLE])
    if len(columns) > 1 and not any(map(is_heading, header.cells)):
        if len(columns) == 2 and max(widths) == widths.most_common(1)[0][0] and widths[1] < 2:
            raise Unreadable(
                sheet.name,
                f"It has several words on a line, as in row {rows[-1].number}, so it is not clear "
                f"which are meant. {FIX} Or head their column 'word'.",
            )
        found = _listed([cell for row in rows for cell in row.cells if _number(cell) is None])
        return found._replace(doubt="Its lines hold several words each, and all were taken.")
    if _is_total(rows, columns[0]):
        last = rows[-1].cell(columns[0])
        rows, aside = [row for row in rows if row.cell(columns[0]) != last], [*aside, str(last)]
    cells = [row.cell(at) for row in rows for at in columns]
    return Entries([entry for cell in cells if cell is not None and (entry := _bare(cell))], aside)


def _wordy_columns(rows: list[Row]) -> list[int]:
    """Those in which many rows have a word of their own, unlike a column of kinds or of remarks."""
    counts = [
        len({cell for row in rows if (cell := row.cell(at)) and _bare(cell)[1:].isalpha()})
        for at in range(min(max((len(row.cells) for row in rows), default=1), 100))
    ]
    wordy = [at for at, count in enumerate(counts) if 2 * count > len(rows)]
    return wordy or [counts.index(max(counts))]


def _number(cell: object) -> float | None:
    text = str(cell).replace(",", ".")
    return float(text) if re.fullmatch(r"-?\d{1,15}(\.\d+)?([eE][+-]?\d\d?)?", text) else None


def _numbers(rows: Sequence[Row], column: int) -> list[float]:
    """A column's numbers, if it holds nothing else."""
    found = [_number(cell) for row in rows if (cell := row.cell(column)) is not None]
    return [] if None in found else [each for each in found if each is not None]


def _is_total(rows: Sequence[Row], words: int) -> bool:
    """Whether the last row is called a total and exceeds the others, or adds up three or more."""
    if len(rows) < 2:
        return False
    named = heading(rows[-1].cell(words)) in _TOTALS
    for at, cell in enumerate(rows[-1].cells[:100]):
        if named and str(cell).upper().startswith("=SUM"):
            return True
        if total := _number(cell):
            numbers = [number for row in rows[:-1] if (number := _number(row.cell(at)))]
            adds_up = len(numbers) > 2 and abs(sum(numbers) - total) < 1e-6 * abs(total)
            if numbers and (total > max(numbers) or len(rows) == 2) and (named or adds_up):
                return True
    return False
