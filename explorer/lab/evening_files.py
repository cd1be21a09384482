"""A table of real games, as people keep it."""

import re
from collections.abc import Sequence
from datetime import date, datetime
from numbers import Real
from typing import Any, NamedTuple
from unicodedata import normalize

from explorer.core.files import Unreadable
from explorer.core.sheets import Row, Sheet, heading, read_sheet
from explorer.core.words import listed

MOST_GAMES, _MOST_ROUNDS = 20_000, 100_000
_HEADINGS = {
    "winner": "winner winners won wonby whowon victor winningplayer winningseat winnerseat",
    "rounds": "rounds round roundsplayed numberofrounds noofrounds numrounds nrounds totalrounds "
    "roundcount lengthinrounds lastround ofrounds",
    "players": "players numberofplayers noofplayers numplayers nplayers playercount seats "
    "whoplayed ofplayers",
    "date": "date dateplayed playedon day when evening night",
    "notes": "notes note comments comment remarks remark",
}
_COLUMNS = {word: name for name, words in _HEADINGS.items() for word in words.split()}
_SUMS = {"total", "totals", "grandtotal", "sum", "average", "avg", "mean", "median"}
_BLANKS = {"", "na", "nan", "null", "unknown"}  # as headings, so "?" and "n/a" too
_UNFINISHED = {"unfinished", "abandoned", "stopped", "notfinished", "didnotfinish", "dnf"}
_ORDINALS = "first 1st second 2nd third 3rd fourth 4th fifth 5th sixth 6th"
_NUMBER = re.compile(
    r"(?:about|ca?\.|~)?\s*\+?(\d{1,9}(?:[.,]\d\d?)?|\d(?:[.,]\d+)?e\+?0?\d)"
    r"\s*(?:rounds?|players?|people|persons?|p)?"
)
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_BETWEEN_NAMES = re.compile(
    r"[,;/&+|\n](?![^()]*\))|\s(?:and|vs?\.?|versus|[-–—])\s", re.IGNORECASE
)


class Evening(NamedTuple):
    row: int
    date: str
    players: int | None
    names: list[str]  # of the players, if they are listed
    winner: str
    rounds: float | None
    notes: str

    @property
    def finished(self) -> bool:
        return heading(self.winner) not in _UNFINISHED


def read_evenings(source: Any, encoding: str | None = None) -> list[Evening]:
    sheet = read_sheet(source, lambda cell: heading(cell) in _COLUMNS, encoding)
    columns, evenings = _columns(sheet), []
    if len(sheet.rows) > MOST_GAMES:
        raise Unreadable(sheet.name, f"It has more than the limit of {MOST_GAMES:,} games.")
    for row in sheet.rows:
        cells = {name: _cell(sheet, row, name, column) for name, column in columns.items()}
        if _is_game(row, cells):
            try:
                evenings.append(_evening(row.number, cells))
            except ValueError as error:
                raise Unreadable(sheet.name, f"Row {row.number}: {error}") from None
    if not evenings:
        raise Unreadable(sheet.name, "It has no games beneath its header.")
    return evenings


def _columns(sheet: Sheet) -> dict[str, int]:
    titles = [None if cell is None else heading(cell) for cell in sheet.header.cells]
    columns: dict[str, int] = {}
    for name in _HEADINGS:
        found = [at for at, title in enumerate(titles) if title == name]
        found = found or [
            at for at, title in enumerate(titles) if _COLUMNS.get(title or "") == name
        ]
        if len(found) > 1 and name in ("winner", "rounds", "players"):
            raise Unreadable(sheet.name, f"Two of its columns give the {name}. Keep one.")
        columns |= {name: found[0]} if found else {}
    if missing := [repr(name) for name in ("winner", "rounds") if name not in columns]:
        has = listed(f"{cell!s:.30}" for cell in sheet.header.cells[:12] if cell is not None)
        raise Unreadable(
            sheet.name,
            f"It has no column {listed(missing, 'or')}. Its headings are: {has or 'none'}. It "
            "needs winner and rounds, and may have players, date and notes.",
        )
    return columns


def _cell(sheet: Sheet, row: Row, name: str, column: int) -> Any:
    """Names or notes at the end of a typed line run on, since nobody quotes their commas."""
    last = column == len(sheet.header.cells) - 1
    if last and sheet.separator in (",", ";") and name in ("players", "notes"):
        parts = [cell for cell in row.cells[column:] if cell is not None]
        if name == "notes" or (parts and _count(parts[0]) is None):
            return f"{sheet.separator} ".join(parts) or None
    return row.cell(column)


def _is_game(row: Row, cells: dict[str, Any]) -> bool:
    """Not a sum, a line of prose, or a row that waits for its game."""
    filled = [cell for cell in row.cells if cell is not None]
    if heading(filled[0]) in _SUMS or heading(cells["winner"]) in _SUMS:
        return False
    if len(filled) == 1 and isinstance(filled[0], str) and len(filled[0].split()) > 2:
        return False
    return bool(_text(cells["winner"]) or _text(cells["rounds"]))


def _evening(row: int, cells: dict[str, Any]) -> Evening:
    length, who = _text(cells["rounds"]), _text(cells.get("players"))
    rounds, (count, names) = _number(length), _players(who)
    if length and not (rounds and rounds <= _MOST_ROUNDS):
        raise ValueError(
            f"{length!r:.40} is no number of rounds. Write one such as 12, or nothing."
        )
    numbered = any(re.fullmatch(r"-?\d[\d-]*(?:\s.*)?", name) for name in names)
    if count is not None and (count % 1 or not count or numbered):
        raise ValueError(f"{who!r:.40} is neither a number of players nor their names.")
    day, winner, notes = (_text(cells.get(name)) for name in ("date", "winner", "notes"))
    notes = cells["notes"] if isinstance(cells.get("notes"), str) else notes  # as it was typed
    return Evening(row, day, count and int(count), names, winner, rounds, notes)  # type: ignore[arg-type]


def _players(who: str) -> tuple[float | None, list[str]]:
    """Their number and their names, from either, or from both as in '2 (Ann, Bo)'."""
    if not who or (count := _count(who)) is not None:
        return count if who else None, []
    if (both := re.fullmatch(r"([^(:]+)[(:](.*?)\)?", who)) and (count := _count(both[1])):
        names = _names(both[2])
        return count, names if len(names) == count else []
    names = _names(who)
    return len(names), names


def _names(who: str) -> list[str]:
    names = [name for each in _BETWEEN_NAMES.split(who[:500]) if (name := each.strip())]
    return names if len(names) > 1 else re.findall(r"[^\s(]+(?:\s*\(.*?\))?", who[:500])


def _count(text: str) -> float | None:
    first, _, rest = text.strip().casefold().partition(" ")
    return _number(f"{_COUNTS.index(first) + 1 if first in _COUNTS else first} {rest}".strip())


def _text(cell: Any) -> str:
    if isinstance(cell, date):
        return (cell.date() if isinstance(cell, datetime) else cell).isoformat()
    if isinstance(cell, Real) and not isinstance(cell, bool):
        return f"{float(cell):.2f}".rstrip("0").rstrip(".")
    text = "" if cell is None else normalize("NFKC", str(cell))
    return "" if heading(text.replace("(", "")) in _BLANKS and text.isascii() else text


def _number(text: str) -> float | None:
    found = _NUMBER.fullmatch(text.casefold())
    return float(found[1].replace(",", ".")) if found else None


def winning_seats(
    evenings: Sequence[Evening], seat_names: Sequence[str], usual: int
) -> tuple[list[int | None], str]:
    """Each winner's seat, where the table tells it, and a remark if bare numbers leave a doubt."""
    counts = [each.players or usual for each in evenings]
    bare = [re.fullmatch(r"(?:seat\s*)?(\d)(?:[.,]0+)?", e.winner.casefold()) for e in evenings]
    numbers = [(int(found[1]), count) for found, count in zip(bare, counts, strict=True) if found]
    from_zero, from_one = (any(n == count * last for n, count in numbers) for last in (0, 1))
    seats: list[int | None] = []
    for evening, count, found in zip(evenings, counts, bare, strict=True):
        seat = _named_seat(evening, seat_names)
        if found and from_zero != from_one:
            seat = int(found[1]) - from_one
        seats.append(seat if seat is not None and 0 <= seat < count else None)
    doubt = "Winners given as bare numbers may count from 0 or from 1, so their seats are not used."
    return seats, f"{doubt} Write 1st, 2nd and so on." * bool(numbers and from_zero == from_one)


def _named_seat(evening: Evening, seat_names: Sequence[str]) -> int | None:
    """By the game's own name for a seat, by the order of play, or by the list of players."""
    listing, winner = [*map(heading, evening.names)], heading(evening.winner)
    at = listing.index(winner) if listing.count(winner) == 1 else None
    entry = "" if at is None else evening.names[at]
    asides = re.findall(r"\((.*?)\)", evening.winner + entry)  # "Ann (Blue)"
    for word in filter(None, map(heading, [evening.winner, *asides])):
        ordinals = _ORDINALS.split()
        if word in (own := [*map(heading, seat_names)]):
            return own.index(word)
        if (place := re.sub("player|seat", "", word)) in ordinals:
            return ordinals.index(place) // 2
        if numbered := re.fullmatch(r"(?:player|p)(\d)", word):
            return int(numbered[1]) - 1
    return at
