"""The rulebook's map, as plain SVG, which prints and needs no script."""

from collections.abc import Iterator
from html import escape
from textwrap import wrap
from weakref import WeakKeyDictionary

from explorer.core.rules import Rules
from explorer.core.words import short
from explorer.draw.printed import Cell, Drawing, Grid, Heading, Part, Prose
from explorer.draw.spec import INK, Trace, tint
from explorer.maps.board import Board
from explorer.maps.picture import SEA, _region_colours, atlas

_WIDTH = 2_000  # whole numbers are fine enough on this scale, and keep the page light
_SMALLEST_NAME = 9
_MOST_LISTED = 60  # territories
_FEATURES = ("citadel", "town", "port")


def map_plate(rules: Rules) -> Iterator[Part]:
    board: Board = rules.design.board
    yield Heading("The map")
    if board not in _drawn:
        _drawn[board] = _svg(board)
    yield Drawing(f"The map: {board.name}", _drawn[board])
    if board.lanes:
        yield Prose("A dashed line joins territories that are neighbours without touching.")
    colours, rows = _colours(board), []
    bonuses = any(region.param in rules.params for region in board.regions.values())
    for name, region in board.regions.items():
        members = [_with_features(board, each) for each in region.territories]
        listing = ", ".join(members) if len(board.territories) <= _MOST_LISTED else len(members)
        bonus = [Cell(str(rules.params.get(region.param, 0)))] * bonuses
        rows.append([Cell(name, colours[name]), *bonus, Cell(str(listing))])
    yield Grid(["Region", *["Bonus"] * bonuses, "Territories"], rows)


def _with_features(board: Board, name: str) -> str:
    features = [each for each in _FEATURES if board.places[name].get(each)]
    return f"{name} ({', '.join(features)})" if features else name


def _colours(board: Board) -> dict[str, str]:
    """Pale, to spare ink and let the names be read."""
    colours = getattr(board, "colors", None) or _region_colours(board)
    return {name: tint(colour, 0.5) for name, colour in colours.items()}


_drawn: WeakKeyDictionary[Board, str] = WeakKeyDictionary()


def _svg(board: Board) -> str:
    sheet = atlas(board)
    (left, right), (bottom, top) = sheet.x, sheet.y
    scale = _WIDTH / (right - left)

    def at(x: float, y: float) -> tuple[int, int]:
        return round((x - left) * scale), round((top - y) * scale)

    def path(trace: Trace, style: str) -> str:
        moves, pen = [], None
        for x, y in zip(trace["x"], trace["y"], strict=True):
            to = None if x is None else at(x, y)
            if to and to != pen:
                moves.append(f"l{to[0] - pen[0]},{to[1] - pen[1]}" if pen else f"M{to[0]},{to[1]}")
            pen = to
        return f'<path d="{"".join(moves)}" {style}/>'

    def label(name: str) -> str:
        lines = wrap(short(name), 10, break_long_words=False) or [""]
        room = sheet.areas[name].area ** 0.5 * scale
        size = max(min(room * 1.7 / max(1, *map(len, lines)), room / 2.2, most), least)
        x, y = at(*sheet.labels[name])
        spans = "".join(
            f'<tspan x="{x}" y="{y + round((row - len(lines) / 2 + 0.85) * size)}">'
            f"{escape(line)} </tspan>"
            for row, line in enumerate(lines)
        )
        return f'<text font-size="{size:.0f}">{spans}</text>' if size >= _SMALLEST_NAME else ""

    height = round((top - bottom) * scale)
    least = _WIDTH / 110 if len(board.territories) <= _MOST_LISTED else 0
    most = max(_WIDTH / 90, height / 70)
    land = 'stroke="#66737d" stroke-width="1.5"'
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" role="img" '
            f'aria-label="{escape(board.name)}" stroke-linejoin="round">',
            f'<rect width="{_WIDTH}" height="{height}" fill="{tint(SEA, 0.6)}"/>',
            path(sheet.lanes, 'fill="none" stroke="#33424d" stroke-width="3" stroke-dasharray="9"'),
            *(
                path(sheet.outline(board.regions[name].territories), f'fill="{colour}" {land}')
                for name, colour in _colours(board).items()
            ),
            path(sheet.region_borders, 'fill="none" stroke="#33424d" stroke-width="3"'),
            f'<g font-family="sans-serif" text-anchor="middle" fill="{INK}" stroke="white" '
            'stroke-opacity="0.7" stroke-width="4" paint-order="stroke">',
            *map(label, board.territories),
            "</g></svg>",
        ]
    )
