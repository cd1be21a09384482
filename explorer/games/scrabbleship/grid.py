"""The tiles, and the grid that the word board and the seas share.

A square is a number, counted along the rows from the top left. People call it by its column's
letter and its row's number, as H8. A set of squares can be the bits of one integer, a `Mask`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import itemgetter, or_
from string import ascii_uppercase
from typing import Any

from explorer.core.errors import IllegalMove
from explorer.core.fixed import Fixed, FixedDict
from explorer.maps.board import GridRows, packaged

_DATA = packaged(__package__)

BLANK, EMPTY = "?", "."
ACROSS, DOWN = "across", "down"
TILES: tuple[str, ...] = tuple(
    letter for letter, tile in _DATA["tiles"].items() for _ in range(tile["count"])
)
# On the board a blank is the lower-case form of the letter that it stands for.
VALUES: dict[str, int] = dict.fromkeys(ascii_uppercase.lower(), 0) | {
    letter: tile["value"] for letter, tile in _DATA["tiles"].items()
}

STOCK: tuple[str, ...] = tuple(_DATA["premiums"])
MARKS = {"W": "TW", "w": "DW", "L": "TL", "l": "DL"}  # as a file has them

Mask = int


def mask_of(squares: Iterable[int]) -> Mask:
    mask = 0
    for square in squares:
        mask |= 1 << square
    return mask


def members(mask: int) -> Iterator[int]:
    """The positions of the bits that are set, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


@dataclass(unsafe_hash=True)
class Premiums(Fixed):
    """A user's word board. W and w triple and double a word, and L and l a letter."""

    name: str
    grid: tuple[str, ...]

    def to_data(self) -> dict[str, Any]:
        return {"name": self.name, "premiums": list(self.grid)}

    def rows(self) -> GridRows:
        key = "TW triples a word and DW doubles it. TL and DL do so to a letter. A dot is plain."
        marks = [[MARKS.get(square, square) for square in row] for row in self.grid]
        return GridRows(marks, [key], shifted=False)

    def __reduce__(self) -> tuple[object, ...]:
        return Premiums, (self.name, self.grid)

    def __repr__(self) -> str:
        size, plain = len(self.grid), sum(row.count(EMPTY) for row in self.grid)
        return f"{self.name}: {size} by {size} squares, {size * size - plain} with premiums"


class Grid(Fixed):
    """A board of one size, cut from the middle of `rows` of premiums. Get it from `grid_of`."""

    def __init__(self, size: int, rows: Sequence[str]) -> None:
        self.size, self.area = size, size * size
        self.everywhere: Mask = (1 << self.area) - 1
        self.steps = {ACROSS: 1, DOWN: size}
        margin = (len(rows) - size) // 2
        self.premiums = "".join(row[margin:][:size] for row in rows[margin:][:size])
        self.letter_factor = [{"l": 2, "L": 3}.get(premium, 1) for premium in self.premiums]
        self.word_factor = [{"w": 2, "W": 3}.get(premium, 1) for premium in self.premiums]
        self.names = [f"{a}{row + 1}" for row in range(size) for a in ascii_uppercase[:size]]
        self.squares = {name: square for square, name in enumerate(self.names)}
        across = [range(row * size, (row + 1) * size) for row in range(size)]
        self.lines = (*across, *(range(column, self.area, size) for column in range(size)))
        self.line_masks = {line: mask_of(line) for line in self.lines}
        self.read_lines = itemgetter(*(slice(r.start, r.stop, r.step) for r in self.lines))
        self._starts = [self._starts_for(length) for length in range(size + 1)]
        self._berths: dict[int, dict[range, Mask]] = {}
        self._through: dict[tuple[int, int], dict[range, Mask]] = {}
        self._reach: dict[tuple[int, int], Mask] = {}

    def line(self, square: int, step: int) -> range:
        """The row (for a step of 1) or the column through a square."""
        row, column = divmod(square, self.size)
        return self.lines[row if step == 1 else self.size + column]

    def berths(self, length: int) -> dict[range, Mask]:
        """Every straight run of so many squares."""
        if length not in self._berths:
            starts = range(self.size - length + 1)
            runs = [line[start : start + length] for line in self.lines for start in starts]
            self._berths[length] = FixedDict({run: mask_of(run) for run in runs})
        return self._berths[length]

    def berths_through(self, square: int, length: int) -> dict[range, Mask]:
        if (square, length) not in self._through:
            berths, runs = self.berths(length), []
            for line in self.line(square, 1), self.line(square, self.size):
                first = max(line.index(square) - length + 1, 0)
                runs += [line[start:][:length] for start in range(first, line.index(square) + 1)]
            fitting = {run: berths[run] for run in runs if len(run) == length}
            self._through[square, length] = FixedDict(fitting)
        return self._through[square, length]

    def possible_berths(self, length: int, hits: Sequence[int], searched: Mask) -> list[range]:
        """The berths that cover all of a ship's hits, and no other square that was searched."""
        hit = mask_of(hits)
        known = searched | hit
        berths = self.berths_through(hits[0], length) if hits else self.berths(length)
        return [run for run, mask in berths.items() if mask & known == hit]

    def within_reach(self, square: int, length: int) -> Mask:
        """The squares that a ship of this length could share with this one."""
        if (square, length) not in self._reach:
            self._reach[square, length] = reduce(or_, self.berths_through(square, length).values())
        return self._reach[square, length]

    def room_for(self, length: int, water: Mask) -> Mask:
        """The squares of the water on which a ship of this length could lie."""
        room = 0
        for step, starts in self._starts[length].items():
            for place in range(length):
                starts &= water >> place * step
            for place in range(length):
                room |= starts << place * step
        return room

    def beside(self, squares: Mask, step: int) -> Mask:
        """The other squares that are one step before or after any of these."""
        pairs = self._starts[2][step]
        return ((squares & pairs) << step | (squares >> step) & pairs) & ~squares

    def _starts_for(self, length: int) -> dict[int, Mask]:
        """By step, the squares from which a run of this length stays on the board."""
        fitting = self.size - length + 1
        first_column = self.everywhere // ((1 << self.size) - 1)
        return {1: first_column * ((1 << fitting) - 1), self.size: (1 << fitting * self.size) - 1}

    def run(self, square: object, direction: object, length: int, what: str) -> range:
        """The squares that something takes up, from an answer's first square and direction."""
        start, way = self.square(square), _direction(direction)
        line = self.line(start, self.steps[way])
        run = line[line.index(start) :][:length]
        if len(run) < length:
            raise IllegalMove(
                f"{what} needs {length} squares, but from {self.names[start]} {way} "
                f"there are only {len(run)} before the edge."
            )
        return run

    def place(self, run: range) -> tuple[str, str]:
        """A run as an answer gives it: its first square and its direction."""
        return self.names[run[0]], ACROSS if run.step == 1 else DOWN

    def square(self, name: object) -> int:
        if isinstance(name, str):
            tidy = name if name in self.squares else re.sub(r"\s", "", name).upper()
            if tidy in self.squares:
                return self.squares[tidy]
        raise IllegalMove(
            f"There is no square {name!r}. Give a column and a row, from A1 to {self.names[-1]}."
        )

    def span(self, squares: Iterable[int]) -> str:
        """A run of squares, by its two ends."""
        first, *rest = (self.names[square] for square in squares)
        return f"{first}–{rest[-1]}" if rest else first


def _direction(given: object) -> str:
    if isinstance(given, str) and (tidy := given.strip().lower()) in (ACROSS, DOWN):
        return tidy
    raise IllegalMove(f"The direction must be 'across' or 'down', not {given!r}.")


@lru_cache(maxsize=32)
def grid_of(size: int, premiums: Premiums | None = None) -> Grid:
    """Without `premiums`, the stock ones, and plain squares on a larger board."""
    if premiums:
        return Grid(size, premiums.grid)
    return Grid(size, STOCK if size <= len(STOCK) else [EMPTY * size] * size)
