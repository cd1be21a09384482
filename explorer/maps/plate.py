"""The rulebook's map, as plain SVG, which prints and needs no script."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple
from weakref import WeakKeyDictionary

from explorer.core.rules import Rules
from explorer.core.words import counted
from explorer.draw.printed import Cell, Drawing, Grid, Heading, Part, Prose
from explorer.draw.spec import INK, Trace, tint
from explorer.maps.board import Board
from explorer.maps.lettering import LINE, Label, zooms
from explorer.maps.overview import region_colours, region_labels
from explorer.maps.picture import SEA, atlas

_WIDTH = 2_000  # whole numbers are fine enough on this scale, and keep the page light
_SIZES = (36, 30, 25, 21)  # of names; the last prints at about 6 points
_PAGE = 0.85  # the drawing's greatest height, as a share of the page's width
_MOST_LISTED = 200  # territories
_FEATURES = ("citadel", "town", "port")


class _Lettering(NamedTuple):
    labels: list[Label]
    size: float  # in the map's units
    numbers: dict[str, int]  # of the territories that have no room for their names
    unnamed: int  # how many have room for neither


def map_plate(rules: Rules) -> Iterator[Part]:
    board: Board = rules.design.board
    yield Heading("The map")
    if board not in _drawn:
        names = _lettering(board)
        _drawn[board] = _svg(board, names), names
    svg, names = _drawn[board]
    yield Drawing(f"The map: {board.name}", svg)
    notes = [
        board.lanes and "A dashed line joins territories that are neighbours without touching.",
        names.numbers and "A number stands for a name in the table below.",
        names.unnamed and f"There is no room to name {counted(names.unnamed, 'territory')}.",
    ]
    if told := " ".join(note for note in notes if isinstance(note, str)):
        yield Prose(told)
    colours, rows = _colours(board), []
    bonuses = any(region.param in rules.params for region in board.regions.values())
    for name, region in board.regions.items():
        members = [
            (f"{names.numbers[each]}\xa0" if each in names.numbers else "")
            + _with_features(board, each)
            for each in region.territories
        ]
        listing = ", ".join(members) if len(board.territories) <= _MOST_LISTED else len(members)
        bonus = [Cell(str(rules.params.get(region.param, 0)))] * bonuses
        rows.append([Cell(name, colours[name]), *bonus, Cell(str(listing))])
    yield Grid(["Region", *["Bonus"] * bonuses, "Territories"], rows)


def _lettering(board: Board) -> _Lettering:
    """The largest type in which all names fit; or else the smallest, with numbers for the rest."""
    sheet = atlas(board)
    scale = _WIDTH / max(sheet.x[1] - sheet.x[0], (sheet.y[1] - sheet.y[0]) / _PAGE)
    # A drawn map is known by its shapes and colours, and needs its room for the territories.
    regions = region_labels(board, sheet) if board.generated else []

    def fitting(labels: list[Label], size: int) -> list[Label]:
        needed = zooms(labels, size * 0.88, scale)  # print is set closer than a screen
        return [label for label, zoom in zip(labels, needed, strict=True) if zoom == 1]

    for size in _SIZES:
        names = [label._replace(least=1) for label in sheet.name_labels(size, scale)]
        if len(shown := fitting(regions + names, size)) == len(regions + names):
            return _Lettering(shown, size / scale, {}, 0)
    # A number may crowd out a further name, which then needs a number too.
    order = [name for region in board.regions.values() for name in region.territories]
    at = {sheet.labels[name]: name for name in order}
    waiting: set[str] = set()
    while len(order) <= _MOST_LISTED:
        numbers = {name: n for n, name in enumerate(filter(waiting.__contains__, order), start=1)}
        figures = [Label([str(number)], sheet.labels[name]) for name, number in numbers.items()]
        rest = [label for label in names if at[label.at] not in waiting]
        shown = fitting(figures + regions + rest, size)
        if not (more := {at[label.at] for label in rest if label not in shown}):
            return _Lettering(shown, size / scale, numbers, sum(f not in shown for f in figures))
        waiting |= more
    return _Lettering(shown, size / scale, {}, len(order) - sum(not e.bold for e in shown))


def _with_features(board: Board, name: str) -> str:
    features = [each for each in _FEATURES if board.places[name].get(each)]
    features += filter(None, [board.places[name].get("house")])
    return f"{name} ({', '.join(features)})" if features else name


def _colours(board: Board) -> dict[str, str]:
    """Pale, to spare ink and let the names be read."""
    return {name: tint(colour, 0.6) for name, colour in region_colours(board).items()}


_drawn: WeakKeyDictionary[Board, tuple[str, _Lettering]] = WeakKeyDictionary()


def _svg(board: Board, names: _Lettering) -> str:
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

    size = names.size * scale

    def lettered(label: Label) -> str:
        (x, y), first = at(*label.at), (1 - len(label.lines) - label.rise) / 2
        spans = "".join(
            f'<tspan x="{x}" y="{y + round(((first + row) * LINE * 0.88 + 0.35) * size)}">'
            f"{escape(line)} </tspan>"
            for row, line in enumerate(label.lines)
        )
        return f'<text font-weight="bold">{spans}</text>' if label.bold else f"<text>{spans}</text>"

    height = round((top - bottom) * scale)
    land = 'stroke="#66737d" stroke-width="1.5"'
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" role="img" '
            f'aria-label="{escape(board.name)}" stroke-linejoin="round">',
            f'<rect width="{_WIDTH}" height="{height}" fill="{tint(SEA, 0.6)}"/>',
            *(
                path(sheet.outline(board.regions[name].territories), f'fill="{colour}" {land}')
                for name, colour in _colours(board).items()
            ),
            path(sheet.region_borders, 'fill="none" stroke="#33424d" stroke-width="3"'),
            path(
                sheet.lanes, 'fill="none" stroke="#33424d" stroke-width="4" stroke-dasharray="9 6"'
            ),
            f'<g font-family="sans-serif" font-size="{size:.0f}" text-anchor="middle" fill="{INK}" '
            'stroke="white" stroke-opacity="0.7" stroke-width="4" paint-order="stroke">',
            *map(lettered, names.labels),
            "</g></svg>",
        ]
    )
