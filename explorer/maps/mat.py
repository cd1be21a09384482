"""A map at a size that pieces can stand on."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap

from explorer.core.rules import Rules
from explorer.draw.kit import Mat, shape, square, words
from explorer.draw.spec import Trace, tint
from explorer.maps.board import Board, Point
from explorer.maps.overview import region_colours
from explorer.maps.picture import SEA, Atlas

_DARK = 'fill="none" stroke="#33424d"'
_KEY_ENTRY = 62, 8  # a region's room in the key beneath the map
_LEAST, _MOST = 2.5, 4.2  # the sizes of names


class MapMat:
    """`across` is the width of a middling territory. Add to `under` and `over`, then `finish`."""

    def __init__(self, board: Board, sheet: Atlas, across: float = 40) -> None:
        self._board, self._sheet, self._scale = board, sheet, across / sheet.width
        self._width, self._height = self.at((sheet.x[1], sheet.y[0]))
        self.colours = {name: tint(colour, 0.5) for name, colour in region_colours(board).items()}
        self.under: list[str] = []
        self.over: list[str] = []

    def at(self, point: Point) -> Point:
        x, y = point[0] - self._sheet.x[0], self._sheet.y[1] - point[1]
        return x * self._scale, y * self._scale

    def line(self, trace: Trace, style: str) -> str:
        points = zip(trace["x"], trace["y"], strict=True)
        return shape((p if p[0] is None else self.at(p) for p in points), style)

    def finish(self, rules: Rules, captions: Mapping[str, Sequence[str]] | None = None) -> Mat:
        """`captions` go beneath the territories' names."""
        board, sheet = self._board, self._sheet
        edge = 'stroke="#66737d" stroke-width="0.4"'
        in_a_row = max(int(self._width // _KEY_ENTRY[0]), 1)
        height = self._height + _KEY_ENTRY[1] * -(-len(board.regions) // in_a_row) + 4
        elements = [
            square(0, 0, self._width, self._height, tint(SEA, 0.5)),
            *self.under,
            *(
                self.line(sheet.outline(board.regions[name].territories), f'fill="{fill}" {edge}')
                for name, fill in self.colours.items()
            ),
            self.line(sheet.region_borders, f'{_DARK} stroke-width="0.9"'),
            self.line(sheet.lanes, f'{_DARK} stroke-width="0.9" stroke-dasharray="2.5 1.5"'),
            *self.over,
            *(self._name(name, (captions or {}).get(name, ())) for name in board.territories),
            *self._key(rules, in_a_row),
        ]
        return Mat(board.name, self._width, height, elements)

    def _name(self, name: str, captions: Sequence[str]) -> str:
        across = self._sheet.areas[name] ** 0.5 * self._scale
        lines = wrap(name, 13, break_long_words=False, max_lines=4)
        size = min(max(1.2 * across / max(map(len, lines)), _LEAST), _MOST)
        x, y = self.at(self._sheet.labels[name])
        below = 1.16 * size * len(lines) / 2
        named = words(x, y - 1.5 * len(captions), lines, size, "halo bold")
        return named + words(x, y + below + 0.3, captions, 2.7, "halo")

    def _key(self, rules: Rules, in_a_row: int) -> Iterator[str]:
        for number, (name, region) in enumerate(self._board.regions.items()):
            row, column = divmod(number, in_a_row)
            x, y = 2 + column * _KEY_ENTRY[0], self._height + 3 + row * _KEY_ENTRY[1]
            bonus = f" {rules.params[region.param]:+}" if region.param in rules.params else ""
            yield square(x, y, 6, 6, self.colours[name])
            yield words(x + 8, y + 3, wrap(name + bonus, 26, max_lines=2), 3.2, "left")
