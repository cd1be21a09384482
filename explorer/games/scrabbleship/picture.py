"""The word board with its premiums, tiles, ships and hits; beside it, each rack and sea."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from math import ceil
from typing import Any, NamedTuple

from explorer.core.lazy import Later
from explorer.core.view import View
from explorer.core.words import counted, listed
from explorer.draw.scene import Art, Picture, Scene
from explorer.draw.spec import INK, Spec, Trace, board, look, text
from explorer.maps.picture import SEA, path

from .grid import EMPTY, VALUES, Grid, members
from .state import WordState

Box = tuple[float, float, float, float]  # left, top, right, bottom

SIDE = 15.0  # the board's width in the figure's units, however many squares it has
_PIXELS = 22  # to a unit, at which the sizes of text and symbols suit
_PANEL, _GAP = 4.9, 0.45  # a player's sea and rack
_PLAIN, _TILE, _NEW_TILE, _TILE_EDGE = "#f4f6f4", "#f0d9a4", "#ffc94d", "#8a6d3b"
_LEGAL, _REFUSED, _HIT, _SEARCHED = "#b9e6c9", "#f3b6ae", "#c1121f", "#b4c6d3"
PREMIUMS = {
    "l": ("2L", "Double letter", "#d9ebf7"),
    "L": ("3L", "Triple letter", "#b5d5ee"),
    "w": ("2W", "Double word", "#fbe3e0"),
    "W": ("3W", "Triple word", "#f5bfb8"),
}
_CORNERS = ((-1, 1), (1, 1), (1, -1), (-1, -1), (0, 1), (0, -1))  # where each seat's hits show


@dataclass(frozen=True)
class Trial:
    """What a person is trying out, as `scene.extra`."""

    tiles: Mapping[int, str] = field(default_factory=dict)
    legal: bool = True
    ships: Sequence[Sequence[int]] = ()
    cursor: range | None = None  # the square that they chose, stepping the way that they will go


class Frame(NamedTuple):
    """Where a grid is drawn."""

    grid: Grid
    left: float
    top: float
    width: float

    def centre(self, square: int) -> tuple[float, float]:
        (row, column), cell = divmod(square, self.grid.size), self.width / self.grid.size
        return round(self.left + (column + 0.5) * cell, 3), round(self.top - (row + 0.5) * cell, 3)

    def box(self, first: int, last: int, inset: float = 0.0) -> Box:
        (left, top), (right, bottom) = self.centre(first), self.centre(last)
        half = (0.5 - inset) * self.width / self.grid.size
        return left - half, top + half, right + half, bottom - half

    def squares(self, squares: Iterable[int], inset: float = 0.0) -> list[Box]:
        return [self.box(square, square, inset) for square in squares]

    def runs(self, runs: Iterable[Sequence[int]], inset: float) -> list[Box]:
        return [self.box(run[0], run[-1], inset) for run in runs]

    @property
    def whole(self) -> Box:
        return self.box(0, self.grid.area - 1)


def _boxes(boxes: Iterable[Box], fill: str = "", edge: str = "", width: float = 1.0) -> Trace:
    rounded = ([round(side, 3) for side in box] for box in boxes)
    rings = ([(a, b), (c, b), (c, d), (a, d), (a, b)] for a, b, c, d in rounded)
    trace = path(rings) | {"line": {"color": edge or fill, "width": width if edge else 0}}
    return trace | ({"fill": "toself", "fillcolor": fill} if fill else {})


def _points(points: Sequence[tuple[float, float]], **style: Any) -> Trace:
    x, y = [point[0] for point in points], [point[1] for point in points]
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, "hoverinfo": "skip"} | style


def _labels(labels: Mapping[tuple[float, float], str], size: float, **font: Any) -> Trace:
    words = list(labels.values())
    return _points(list(labels), mode="text", text=words, textfont={"size": size, **font})


def draw(scene: Scene) -> Spec:
    state: WordState = scene.view.scrabbleship
    frame, trial = Frame(state.grid, 0, SIDE, SIDE), scene.extra or Trial()
    traces = [
        *_empty_board(frame, scene.small),
        *_tiles(frame, state, trial, scene.small),
        *_ships(frame, scene, trial),
        _hover(frame, scene.view, trial),
    ]
    if scene.small:
        return board(traces, (-0.1, SIDE + 0.1), (-0.1, SIDE + 0.1))
    # Beside other boards there is no width to spare.
    beside = len(scene.view.rule_set.design.turns) == 1
    panels, right, bottom = (_panels_beside if beside else _panels_beneath)(scene.view)
    x, y = (-0.9, right), (bottom, SIDE + 0.8)
    room = [round((high - low) * _PIXELS) for low, high in (x, y)]
    return board(traces + panels, x, y, hoverdistance=18, meta={"drawn_for": room})


@cache
def _empty_board(frame: Frame, small: bool) -> list[Trace]:
    grid = frame.grid
    colours = {".": _PLAIN} | {kind: colour for kind, (_, _, colour) in PREMIUMS.items()}
    traces = [_boxes([frame.whole], "#c9d1cf", "#6f7b80")]
    for kind, colour in colours.items():
        squares = [square for square, premium in enumerate(grid.premiums) if premium == kind]
        traces.append(_boxes(frame.squares(squares, 0.025), colour))
    if small:
        return traces
    premiums = {
        frame.centre(square): PREMIUMS[kind][0]
        for square, kind in enumerate(grid.premiums)
        if kind in PREMIUMS
    }
    edges = {(frame.centre(s)[0], SIDE + 0.4): grid.names[s][0] for s in grid.line(0, 1)}
    edges |= {(-0.45, frame.centre(s)[1]): grid.names[s][1:] for s in grid.line(0, grid.size)}
    return [*traces, _labels(premiums, 8, color="#6b757b"), _labels(edges, 10)]


def _tiles(frame: Frame, state: WordState, trial: Trial, small: bool) -> list[Trace]:
    """A blank is drawn in lower case. The newest tiles are brighter."""
    lying = {square: tile for square, tile in enumerate(state.letters) if tile != EMPTY}
    old = [square for square in lying if square not in state.last_word]
    tiles = lying | dict(trial.tiles)
    size = (7 if small else 14) * SIDE / frame.grid.size
    fills = (old, _TILE), (state.last_word, _NEW_TILE)
    return [
        *(
            _boxes(frame.squares(squares, 0.04), colour, _TILE_EDGE, 0.6)
            for squares, colour in (*fills, (trial.tiles, _LEGAL if trial.legal else _REFUSED))
        ),
        _labels({frame.centre(s): tile for s, tile in tiles.items()}, size, color=INK, weight=700),
    ]


def _ships(frame: Frame, scene: Scene, trial: Trial) -> list[Trace]:
    """The ships that the viewer may see, hits on those afloat, and what this step struck."""
    view, state, grid = scene.view, scene.view.scrabbleship, frame.grid
    traces, cell = [], frame.width / grid.size
    for seat, hidden in enumerate(state.berths):
        berths = [*(hidden or {}).values(), *(trial.ships if seat == view.viewer else ())]
        colour, inset = look(seat).colour, 0.07 if view.viewer is not None else 0.05 + 0.03 * seat
        traces.append(_boxes(frame.runs(berths, inset), "", colour, 1 if scene.small else 2))
    for seat, ships in enumerate(state.fleets):
        right, up = (0.33 * cell * way for way in _CORNERS[seat])
        hits = [frame.centre(square) for ship in ships for square in state.hits.get(ship, ())]
        marker: dict[str, Any] = {"symbol": look(seat).symbol, "color": look(seat).colour}
        marker |= {"size": 4 if scene.small else 8, "line": {"color": INK, "width": 0.8}}
        traces.append(_points([(x + right, y + up) for x, y in hits], marker=marker))
    event, struck = scene.event, []
    if event and event.kind == "ship_hit":
        struck = frame.squares(grid.squares[name] for name in event.squares)
    elif event and event.kind == "ship_sunk":
        struck = frame.runs([state.hits[event.ship]], 0)
    traces.append(_boxes(struck, "rgba(193,18,31,0.25)", _HIT, 1.5 if scene.small else 3))
    if cursor := trial.cursor:
        (x, y), across = frame.centre(cursor[0]), cursor.step == 1
        arrow = {"symbol": f"triangle-{'right' if across else 'down'}", "color": INK, "size": 9}
        tip = (x + 0.58 * cell, y) if across else (x, y - 0.58 * cell)
        traces.append(_boxes(frame.squares(cursor[:1]), "", INK, 2))
        traces.append(_points([] if trial.tiles else [tip], marker=arrow))
    return traces


def _hover(frame: Frame, view: View, trial: Trial) -> Trace:
    state: WordState = view.scrabbleship
    grid = frame.grid
    stories = [
        [f"<b>{name}</b> {PREMIUMS[kind][1] if kind in PREMIUMS else ''}"]
        for name, kind in zip(grid.names, grid.premiums, strict=True)
    ]
    for square, tile in enumerate(state.letters):
        if tile != EMPTY:
            what = f"A blank as {tile.upper()}" if tile.islower() else tile
            stories[square].append(f"{what}, {counted(VALUES[tile], 'point')}")
    for seat, ships in enumerate(state.fleets):
        for ship in (*ships, *state.wrecks[seat]):
            hits = state.hits.get(ship, ())
            for square in (state.berths[seat] or {}).get(ship, hits):
                fate = ", hit" * (square in hits) if ship in ships else ", sunk"
                stories[square].append(f"{text(ship)} ({state.lengths[ship]} long){fate}")
    rivals = [seat for seat, ships in enumerate(state.fleets) if ships and seat != view.viewer]
    for square, story in enumerate(stories):
        if tried := [view.name(seat) for seat in rivals if state.searched[seat] >> square & 1]:
            story.append(f"Already fired at: {text(listed(tried))}")
    first = trial.cursor[:1] if trial.cursor else ()
    return _points(
        [frame.centre(square) for square in range(grid.area)],
        marker={"opacity": 0, "size": 10},
        customdata=grid.names,
        hovertext=["<br>".join(story) for story in stories],
        # The story of the square that was just clicked would cover the word.
        hoverinfo=["none" if square in first else "text" for square in range(grid.area)],
    )


def _panels_beside(view: View) -> tuple[list[Trace], float, float]:
    """Each player's name, rack and sea; then how far they reach to the right and down."""
    state: WordState = view.scrabbleship
    columns = 1 + (len(view.seats) > 2)
    height, traces = (SIDE + 0.9) / ceil(len(view.seats) / columns), []
    for seat, ships in enumerate(state.fleets):
        row, column = divmod(seat, columns)
        left, top = SIDE + _GAP + column * (_PANEL + _GAP), SIDE + 0.7 - row * height
        traces += [
            _title(
                view, seat, f" {counted(len(ships), 'ship')}" * view.core.set_up, left, top - 0.35
            ),
            *_rack(view, seat, (left, top - 0.7, left + _PANEL, top - 1.8), 10),
            *_sea(state, seat, Frame(state.grid, left, top - 1.9, min(_PANEL, height - 2.05))),
        ]
    return traces, SIDE + columns * (_PANEL + _GAP) + 0.1, -0.2


def _panels_beneath(view: View) -> tuple[list[Trace], float, float]:
    """One rack, the person's own or else the mover's, over a row of seas."""
    state: WordState = view.scrabbleship
    pitch, traces = SIDE / max(len(view.seats), 4), []
    holder = view.viewer if view.viewer in view.seats else view.core.seat
    if state.racks and holder is not None:
        traces.append(_title(view, holder, "'s rack", 0, -0.7))
        traces += _rack(view, holder, (6, -0.15, SIDE, -1.35), 12)
    for seat in range(len(state.fleets)):
        traces.append(_title(view, seat, "", seat * pitch, -1.7))
        traces += _sea(state, seat, Frame(state.grid, seat * pitch, -2.1, pitch - 0.35))
    return traces, SIDE + 0.1, -1.85 - pitch


def _title(view: View, seat: int, more: str, left: float, middle: float) -> Trace:
    seen, name = look(seat), text(view.name(seat)[:10])
    title = f'<span style="color:{seen.colour}">{seen.glyph}</span> <b>{name}</b>{more}'
    return _labels({(left, middle): title}, 10) | {"textposition": "middle right"}


def _rack(view: View, seat: int, room: Box, size: float) -> list[Trace]:
    """Tiles that the viewer may not see are face down. The others have their values beneath."""
    left, top, right, bottom = room
    rack = sorted(tile or "" for tile in view.scrabbleship.racks[seat])
    places = max(len(rack), view.params.rack_size, 7)
    pitch, height = (right - left) / places, top - bottom
    tiles = {left + (place + 0.5) * pitch: tile for place, tile in enumerate(rack)}
    letters = {(x, top - 0.32 * height): tile for x, tile in tiles.items()}
    values = {(x, top - 0.75 * height): str(VALUES.get(t, 0)) for x, t in tiles.items() if t}
    outlines = [(x - pitch / 2, top, x + pitch / 2, bottom) for x in tiles]
    return [
        _boxes(outlines, _TILE, _TILE_EDGE, 0.6),
        _labels(letters, size * min(9 / places, 1), color=INK, weight=700),
        _labels(values, 8.5 * min(9 / places, 1), color="#5c4520"),
    ]


def _sea(state: WordState, seat: int, frame: Frame) -> list[Trace]:
    """What has been fired at, the ships that the viewer may see, wrecks and hits."""
    wrecks = [state.hits[ship] for ship in state.wrecks[seat]]
    hits = [square for ship in state.fleets[seat] for square in state.hits.get(ship, ())]
    ships = (state.berths[seat] or {}).values()
    return [
        _boxes([frame.whole], SEA, "#6f7b80"),
        _boxes(frame.runs(_in_rows(frame.grid, state.searched[seat]), 0), _SEARCHED),
        _boxes(frame.runs(ships, 0.1), look(seat).colour, INK, 0.5),
        _boxes(frame.runs(wrecks, 0.2), "#4a4f54"),
        _boxes(frame.squares(hits, 0.1), _HIT, "white", 0.7),
    ]


def _in_rows(grid: Grid, mask: int) -> list[list[int]]:
    """A set of squares as unbroken runs along the rows, which take fewer points to draw."""
    numbered = enumerate(members(mask))
    runs = groupby(numbered, key=lambda each: (each[1] - each[0], each[1] // grid.size))
    return [[square for _, square in run] for _, run in runs]


ART = Art(
    {"scrabbleship": Picture("Scrabbleship", draw, ("ships", "points", "ship_squares", "cash"))},
    kit=Later(__package__, "kit.kit"),
)
