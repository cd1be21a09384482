"""Scrabbleship on a real table."""

from collections import Counter
from string import ascii_uppercase

from explorer.core.rules import Rules
from explorer.draw.kit import Kit, Mat, Piece, Tray, square, words

from .grid import BLANK, TILES, VALUES, Grid, grid_of
from .picture import PREMIUMS

_SQUARE, _EDGE, _SEA = 22, 7, 160

_KEY = ("hide_fleet", "squares_fired_at", "word_dollars")


def kit(rules: Rules) -> Kit:
    grid = grid_of(rules.params.grid_size, rules.design.side_boards.get("scrabbleship"))
    tiles = [
        Piece(letter * (letter != BLANK), [str(VALUES[letter] or "")], "#f7e9c6", copies)
        for letter, copies in Counter(TILES).items()
    ]
    sea = _squares("A secret sea: draw your ships here", grid, _SEA / grid.size, premiums=False)
    return Kit(
        turn=["scrabbleship_turn"],
        key=_KEY,
        mats=[
            _squares("The word board", grid, _SQUARE, premiums=True),
            sea._replace(copies=max(rules.design.seat_counts)),
        ],
        trays=[Tray("Letters", tiles, _SQUARE - 2, _SQUARE - 2)],
    )


def _squares(title: str, grid: Grid, side: float, premiums: bool) -> Mat:
    elements = []
    for number, kind in enumerate(grid.premiums):
        x, y = (_EDGE + side * each for each in reversed(divmod(number, grid.size)))
        _, name, colour = PREMIUMS[kind] if premiums and kind in PREMIUMS else ("", "", "white")
        elements.append(square(x, y, side, side, colour))
        elements.append(words(x + side / 2, y + side / 2, name.split(), 3.6))
    for line in range(grid.size):
        middle = _EDGE + side * (line + 0.5)
        elements.append(words(middle, _EDGE / 2, [ascii_uppercase[line]], 3.6, "bold"))
        elements.append(words(_EDGE / 2, middle, [str(line + 1)], 3.6, "bold"))
    return Mat(title, _EDGE + side * grid.size + 1, _EDGE + side * grid.size + 1, elements)
