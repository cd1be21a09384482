"""A Monopoly board of one's own: a table with a row for each square, from Go."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from explorer.core.errors import warn_user
from explorer.core.params import as_whole
from explorer.core.sheets import Row, Sheet, heading, read_sheet
from explorer.core.words import counted, humanised, listed
from explorer.maps.board import some_of
from explorer.maps.kinds import load_kind, stored_sheet
from explorer.maps.values import (
    MAX_NAME,
    SWITCHES,
    MapError,
    checked_choice,
    checked_name,
    field_of,
    folded,
    is_blank,
    quoted,
    too_many,
)

from .board import COLUMNS, RENTS, STOCK, Square, Track

FEWEST_SQUARES, MOST_SQUARES = 8, 400
MOST_DOLLARS = 10**6
MOST_RAILROADS = 40  # each doubles the rent

_FIELDS = {
    "name": ("squarename", "property", "space", "title", "square"),
    "kind": ("type",),
    "group": ("colour", "color", "colourgroup", "colorgroup", "set"),
    "price": ("cost",),
    "house_cost": ("houseprice", "priceperhouse", "buildcost"),
    "rent": ("baserent", "rent0"),
    **{
        RENTS[n]: tuple(
            f"{before}{n}{after}"
            for before in ("", "rent", "rentwith")
            for after in ("house", "houses", *[""] * bool(before))
        )
        for n in range(1, 5)
    },
    "rent_hotel": ("hotel", "rentwithhotel", "rent5"),
    "advance_card": ("advance", "card"),
    "position": ("index", "number", "no", "order"),
}
_SPELLINGS = {each: field for field, more in _FIELDS.items() for each in (heading(field), *more)}
_KINDS = {heading(square.kind): square.kind for square in STOCK.squares} | {
    "start": "go", "property": "street", "station": "railroad", "railway": "railroad",
    "chest": "community_chest", "supertax": "luxury_tax", "parking": "free_parking",
}  # fmt: skip
_DEEDS = ("street", "railroad", "utility")
_OF_A_STREET = ("house_cost", *RENTS)
_TICKS = SWITCHES | {"x": True, "✓": True}
_GROUPS = {heading(group): group for group in STOCK.groups}


def _field(cell: object) -> str | None:
    """'Rent (2 houses)' is told by what is in its brackets, and 'Price (USD)' is not."""
    whole = heading(str(cell)[:MAX_NAME].replace("(", ""))
    return _SPELLINGS.get(whole) or _SPELLINGS.get(heading(cell))


def is_heading(cell: object) -> bool:
    return _field(cell) is not None


def fits(table: Sequence[Row]) -> bool:
    """Whether a table is meant for Monopoly, though it may lack a column."""
    for row in table[:50]:
        cells = row.cells[:50]
        if len({*map(_field, cells)} & {"kind", "price", *_OF_A_STREET}) > 1:
            return not any(field[0] == "neighbors" for field in map(field_of, cells) if field)
    return False


def load_board(source: Any, encoding: str | None = None) -> Track:
    return load_kind(
        source,
        "monopoly",
        "squares",
        lambda table, name: _board(read_sheet(table, is_heading, encoding), name),
        lambda data, name: _board(stored_sheet(data, "squares", COLUMNS, MOST_SQUARES), name),
    )


def _board(sheet: Sheet, name: str) -> Track:
    notes: list[str] = []
    columns = _columns(sheet, notes)
    if len(sheet.rows) > MOST_SQUARES:
        raise too_many("squares", MOST_SQUARES)
    lines = [_Line(row, columns, sheet.separator) for row in sheet.rows]
    if "position" in columns:
        lines = _by_position(lines)
    groups = dict(_GROUPS)
    squares = [line.square(index, groups) for index, line in enumerate(lines)]
    wheres = [line.where for line in lines]
    _check_kinds(squares, wheres)
    _check_names(squares, wheres)
    if unused := [each for line in lines for each in line.unused]:
        notes.append(
            f"Left out {counted(len(unused), 'value')}: {some_of(unused, 4)}. Only streets have "
            "groups, houses and rents of their own. Taxes and other rents are parameters."
        )
    if "advance_card" not in columns:
        squares = _with_cards(squares, notes)
    track = Track(name, tuple(squares))
    _check_cards(track, wheres)
    larger = [group for group, names in track.color_groups.items() if len(names) > 1]
    for group, (street, *others) in track.color_groups.items():
        if not others and (alike := get_close_matches(group, larger, 1, 0.75)):
            where = wheres[track.deeds[street].index]
            notes.append(f"{where} makes {group} a group of one. Did you mean {alike[0]}?")
    for note in notes:
        warn_user(f"The map {name}: {note[0].lower()}{note[1:]}")
    return track


def _columns(sheet: Sheet, notes: list[str]) -> dict[str, int]:
    number, cells = sheet.header
    fields = [*map(_field, cells)]
    if fields.count("name") > 1:  # beside a column of names, "square" gives their numbers
        fields = [
            "position" if heading(c) == "square" else f for c, f in zip(cells, fields, strict=True)
        ]
    columns: dict[str, int] = {}
    for at, field in enumerate(fields):
        if field and columns.setdefault(field, at) != at:
            raise MapError(f"Row {number}: two columns are headed {field}. Remove one.")
    if missing := [field for field in ("name", "price") if field not in columns]:
        raise MapError(
            f"Row {number}: the header has no column {listed(missing, 'or')}. "
            "rx.map_template('mine.csv', start_from='monopoly') writes a file to start from."
        )
    if unread := [quoted(c) for c, field in zip(cells, fields, strict=True) if c and not field]:
        notes.append(f"Left out {counted(len(unread), 'column')}: {some_of(unread)}.")
    for row in sheet.rows:
        if not all(map(is_blank, row.cells[len(cells) :])):
            raise MapError(
                f"Row {row.number}: it has more cells than the header. Put quotation marks round "
                "a name or a number that holds a comma, and give every column a heading."
            )
    return columns


class _Line:
    """One square's row."""

    def __init__(self, row: Row, columns: Mapping[str, int], separator: str) -> None:
        self.where, self._separator = f"Row {row.number}", separator
        cells = ((field, row.cell(at)) for field, at in columns.items())
        self._cells = {
            field: cell
            for field, cell in cells
            if not is_blank(cell) and (field == "name" or quoted(cell) not in ("'-'", "'–'"))
        }
        self.unused: list[str] = []

    def square(self, index: int, groups: dict[str, str]) -> Square:
        """`groups` gathers the first spelling of each group."""
        name = checked_name(self.where, "square", self._cells.get("name"))
        kind = self._kind(name)
        card = checked_choice(self.where, "advance_card", self._cells.get("advance_card"), _TICKS)
        square = Square(index, name, kind, advance_card=bool(card) and kind != "go")
        if kind in _DEEDS:
            square = replace(square, price=self.number("price", 1), group=kind)
        if kind == "street":
            cost, rents = self.number("house_cost", 1), tuple(self.number(r, 0) for r in RENTS)
            return replace(square, group=self._group(groups), house_cost=cost, rent=rents)
        for field in ("group", *_OF_A_STREET, *["price"] * (kind not in _DEEDS)):
            word = heading(quoted(self._cells.get(field, 0)))
            if word.strip("0") and _KINDS.get(word) != kind:
                self.unused.append(f"{field} in {self.where.lower()}")
        return square

    def _kind(self, name: str) -> str:
        """Without one, a square goes by its group or its name, and one with rents is a street."""
        if "kind" in self._cells:
            written = checked_name(self.where, "kind", self._cells["kind"])
            if kind := _KINDS.get(heading(folded(written))):
                return kind
            named = _KINDS.get(heading(name), "")
            if heading(written) == "tax" and named.endswith("tax"):
                return named
            cause = f"{quoted(written)} is no kind of square"
        elif kind := _KINDS.get(heading(quoted(self._cells.get("group")))):
            return kind
        elif "house_cost" in self._cells:
            return "street"
        elif kind := _KINDS.get(heading(name)):
            return kind
        else:
            cause = f"{name} has no kind"
        raise MapError(
            f"{self.where}: {cause}. Write {listed(dict.fromkeys(_KINDS.values()), 'or')}."
        )

    def _group(self, groups: dict[str, str]) -> str:
        group = checked_name(self.where, "street's group", self._cells.get("group"))
        plain = re.sub(r"[\s_-]", "", folded(group))
        group = groups.setdefault(plain, group)
        if group in _DEEDS[1:]:
            raise MapError(
                f"{self.where}: a street cannot be in the group {group}. Change its kind or group."
            )
        return group

    def number(self, field: str, least: int) -> int:
        if field not in self._cells:
            raise MapError(f"{self.where}: its {field} is missing. Give it one.")
        cell = self._cells[field]
        number = self._written(cell) if isinstance(cell, str) else as_whole(cell)
        if number is None or not least <= number <= MOST_DOLLARS:
            raise MapError(
                f"{self.where}: {field} must be a whole number from {least} to {MOST_DOLLARS:,}, "
                f"in plain digits, not {quoted(cell)}."
            )
        return number

    def _written(self, cell: str) -> int | None:
        """Such as $1,200, 60.00 or 6.0E+01. With semicolons, the comma is the decimal mark."""
        digits = re.sub(r"[$£€¥\s']", "", folded(cell[:MAX_NAME]))
        if re.fullmatch(r"[0-9](\.[0-9]+)?e\+?[0-9]{1,2}", digits):
            return as_whole(float(digits))
        thousands = "." if self._separator == ";" else ","
        grouped = rf"[1-9][0-9]{{0,2}}(?:[{thousands}][0-9]{{3}})+"
        found = re.fullmatch(rf"\+?({grouped}|[0-9]+)(?:[.,]00?)?", digits)
        return int(found[1].replace(thousands, "")) if found else None


def _by_position(lines: list[_Line]) -> list[_Line]:
    """A table with numbered squares may have been sorted by something else."""
    numbered: dict[int, _Line] = {}
    for line in lines:
        if (other := numbered.setdefault(line.number("position", 0), line)) is not line:
            raise MapError(
                f"{line.where}: it has the position of {other.where.lower()}. Give each square its "
                "own, or remove that column."
            )
    return [numbered[number] for number in sorted(numbered)]


def _check_kinds(squares: Sequence[Square], wheres: Sequence[str]) -> None:
    if len(squares) < FEWEST_SQUARES:
        raise MapError(f"It has {counted(len(squares), 'square')}. A board needs {FEWEST_SQUARES}.")
    if squares[0].kind != "go":
        raise MapError(f"{wheres[0]}: a board begins at Go, so the first square's kind must be go.")
    for kind, most in (("go", 1), ("jail", 1), ("railroad", MOST_RAILROADS)):
        if len(found := [wheres[each.index] for each in squares if each.kind == kind]) > most:
            raise MapError(
                f"{found[most]}: a board may have {counted(most, 'square')} of the kind {kind}, "
                f"and has {len(found)}, beginning in {found[0].lower()}."
            )
    if not any(square.kind == "jail" for square in squares):
        raise MapError("It has no jail, to which doubles and cards send players. Add one.")
    if not any(square.price for square in squares):
        raise MapError("It has no street, railroad or utility, so nothing can be bought. Add one.")


def _check_names(squares: Sequence[Square], wheres: Sequence[str]) -> None:
    """Answers and clicks tell a deed by its name."""
    named: dict[str, Square] = {}
    for square in squares:
        first = named.setdefault(folded(square.name), square)
        if first is not square and (first.price or square.price):
            raise MapError(
                f"{wheres[square.index]}: {square.name} is in {wheres[first.index].lower()} too. "
                "A deed needs a name of its own."
            )


def _with_cards(squares: list[Square], notes: list[str]) -> list[Square]:
    """The printed cards lead to the deeds that lie about as far round this board."""
    deeds = [square.index for square in squares if square.price]
    aims = [each.index * len(squares) / STOCK.size for each in STOCK.squares if each.advance_card]
    chosen = {min(deeds, key=lambda index: abs(index - aim)) for aim in aims}
    names = listed(squares[index].name for index in sorted(chosen))
    notes.append(f"It has no column advance_card, so Chance cards lead to Go, and to {names}.")
    return [replace(square, advance_card=square.index in chosen) for square in squares]


def _check_cards(track: Track, wheres: Sequence[str]) -> None:
    """No run of cards may lead from one card to another for ever."""
    for square in track.squares:
        if square.advance_card and square.kind in track.decks:
            raise MapError(
                f"{wheres[square.index]}: a card cannot lead to {humanised(square.kind)}, where "
                "cards are drawn. Clear its advance_card."
            )
    for first in (1, 2) if track.size % 3 == 0 else ():
        if all(square.kind == "chance" for square in track.squares[first::3]):
            raise MapError(
                f"{wheres[first]}: from here every third square is Chance, so the card that goes "
                "back three squares would lead round for ever. Change one of them."
            )
