"""The empty board: where each square lies, and what is printed on it."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from explorer.draw.spec import INK, Spec, Trace, board
from explorer.maps.picture import path

from ..board import COLOR_GROUPS, DEEDS, SIZE, SQUARES

Point = tuple[float, float]

DEPTH = 1.65  # of a square, whose width is 1
SIDE = 9 + 2 * DEPTH
MIDDLE = SIDE / 2
PIXELS = 440  # the side that the sizes of text and symbols suit
BAND = 0.3  # the depth of a street's coloured band
PAPER, FELT = "#fbfaf3", "#cfe6d0"
GROUP_COLOURS = {
    "brown": "#8b4f33", "light_blue": "#a9def9", "pink": "#d93a96", "orange": "#f7941d",
    "red": "#ed1b24", "yellow": "#fde910", "green": "#1fa85a", "dark_blue": "#0a5fb4",
    "railroad": "#3a3a3a", "utility": "#b9b9b9",
}  # fmt: skip

_SHORT = {
    "Mediterranean Avenue": "Mediter-<br>ranean",
    "Community Chest": "Comm.<br>Chest",
    "Connecticut Avenue": "Connec-<br>ticut",
    "Kentucky Avenue": "Ken-<br>tucky",
    "Chance": "<b>?</b><br>Chance",
    "Jail": "<b>JAIL</b><br> ",
    "Go": "<b>GO</b><br>←",
    "Free Parking": "<b>FREE<br>PARKING</b>",
    "Go to Jail": "<b>GO TO<br>JAIL</b>",
    "St. Charles Place": "St. Charles",
    "St. James Place": "St. James",
    "Electric Company": "Electric Co.",
    "Pennsylvania Railroad": "Penn. RR",
    "Pennsylvania Avenue": "Penn. Ave",
    "North Carolina Avenue": "N. Carolina",
}


def spot(square: int, along: float = 0.5, inward: float = 0.5) -> Point:
    """A point of a square: `along` the way of play, and `inward` from the edge, each 0 to 1."""
    side, step = divmod(square, SIZE // 4)
    x = SIDE - (DEPTH + step - 1 + along if step else DEPTH * along)
    y = DEPTH * inward
    for _ in range(side):
        x, y = y, SIDE - x
    return round(x, 3), round(y, 3)


def is_corner(square: int) -> bool:
    return square % (SIZE // 4) == 0


def is_sideways(square: int) -> bool:
    """Whether a square lies on the left or right edge, and so is wider than it is high."""
    return square // (SIZE // 4) % 2 == 1 and not is_corner(square)


def outline(square: int, start: float = 0) -> list[Point]:
    """A square, or its inner part."""
    corners = (0, start), (1, start), (1, 1), (0, 1), (0, start)
    return [spot(square, along, inward) for along, inward in corners]


def box(left: float, bottom: float, right: float, top: float) -> list[Point]:
    return [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]


def patch(rings: Iterable[list[Point]], colour: str, width: float = 0.7) -> Trace:
    line = {"color": INK, "width": width}
    return path(rings) | {"fill": "toself", "fillcolor": colour, "line": line}


def points(places: Sequence[Point], mode: str, **more: Any) -> Trace:
    x, y = [place[0] for place in places], [place[1] for place in places]
    return {"type": "scatter", "mode": mode, "x": x, "y": y, "hoverinfo": "skip", **more}


def words(places: Sequence[Point], texts: Sequence[str], size: Any, colour: Any = INK) -> Trace:
    return points(places, "text", text=list(texts), textfont={"size": size, "color": colour})


@cache
def ground() -> list[Trace]:
    return [patch([box(0, 0, SIDE, SIDE)], FELT, 1.5), patch(map(outline, range(SIZE)), PAPER)]


@cache
def bands() -> list[Trace]:
    return [
        patch(
            [outline(DEEDS[name].index, 1 - BAND / DEPTH) for name in names], GROUP_COLOURS[group]
        )
        for group, names in COLOR_GROUPS.items()
    ]


@cache
def captions() -> Trace:
    """Each square's short name."""
    places, texts = [], []
    for square in SQUARES:
        name = square.name.removesuffix(" Avenue").replace("Railroad", "RR").replace(" ", "<br>")
        name, index = _SHORT.get(square.name, name), square.index
        if is_sideways(index):
            name = name.replace("<br>", " ")
        if is_sideways(index) or is_corner(index):
            x, y = foot(index)
            places.append((x, y + (0.75 if is_corner(index) else 0.5)))
        else:
            places.append(spot(index, 0.5, 0.56))
        texts.append(name)
    return words(places, texts, [10 if is_corner(index) else 8 for index in range(SIZE)])


def foot(square: int) -> Point:
    """Where a square has room for a figure or for tokens, clear of its name."""
    if is_sideways(square) or is_corner(square):
        x, y = spot(square, 0.5, 0.41 if SQUARES[square].house_cost else 0.5)
        return x, y - (0.53 if is_corner(square) else 0.29)
    return spot(square, 0.5, 0.18)


def hover(stories: Sequence[str]) -> Trace:
    """An invisible layer that gives each square its story, and reports clicks by its name."""
    return _spots() | {"meta": list(stories)}


@cache
def _spots() -> Trace:
    grid = [(along, inward) for inward in (0.5, 0.15, 0.85) for along in (0.5, 0.2, 0.8)]
    squares = [square for square in SQUARES for _ in grid]
    places = [spot(square.index, *each) for square in SQUARES for each in grid]
    trace = points(places, "lines", line={"width": 0})
    del trace["hoverinfo"]
    return trace | {
        "customdata": [square.name for square in squares],
        "hovertemplate": [f"%{{meta[{square.index}]}}<extra></extra>" for square in squares],
    }


def on_the_board(traces: Sequence[Trace], pixels: float = PIXELS) -> Spec:
    edge = (-0.06, SIDE + 0.06)
    return board(traces, edge, edge, hoverdistance=16, meta={"drawn_for": [pixels, pixels]})
