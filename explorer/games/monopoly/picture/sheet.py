"""The empty board: where each square lies, and what is printed on it."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from colorsys import hls_to_rgb
from functools import lru_cache
from math import ceil
from textwrap import wrap
from typing import Any

from explorer.core.words import short
from explorer.draw.spec import INK, Spec, Trace, board, text
from explorer.maps.picture import path

from ..board import STOCK, Square, Track

Point = tuple[float, float]

DEPTH = 1.65  # of a square, whose width is 1 on the stock board
SIDE = 9 + 2 * DEPTH
MIDDLE = SIDE / 2
PIXELS = 440  # the side that the sizes of text and symbols suit
BAND = 0.3  # the depth of a street's coloured band
PAPER, FELT = "#fbfaf3", "#cfe6d0"
GROUP_COLOURS = {
    "brown": "#8b4f33", "light_blue": "#a9def9", "pink": "#d93a96", "orange": "#f7941d",
    "red": "#ed1b24", "yellow": "#fde910", "green": "#1fa85a", "dark_blue": "#0a5fb4",
    "railroad": "#3a3a3a", "utility": "#b9b9b9", "purple": "#7b3fa0", "blue": "#2f7de1",
    "black": "#1c1c1c", "white": "#ffffff", "grey": "#8c8c8c", "gray": "#8c8c8c",
}  # fmt: skip
_LETTERS = 64  # so many letters of size 1 fit across a stock square
_LEGIBLE = 0.55  # squares narrower than this tell their names and prices only when pointed at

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


def on_the_board(traces: Sequence[Trace], pixels: float = PIXELS) -> Spec:
    edge = (-0.06, SIDE + 0.06)
    return board(traces, edge, edge, hoverdistance=16, meta={"drawn_for": [pixels, pixels]})


def _hyphenated(word: str, room: int) -> str:
    """A word that is too long for a line, in parts of about equal length."""
    if len(word) <= room:
        return word
    each = ceil(len(word) / ceil(len(word) / (room - 1)))
    return "- ".join(word[at : at + each] for at in range(0, len(word), each))


def _own_colour(number: int) -> str:
    """Hues at the golden angle, so that neighbouring groups differ however many there are."""
    parts = hls_to_rgb((0.48 + 0.382 * number) % 1, (0.38, 0.72, 0.55)[number % 3], 0.55)
    return "#" + bytes(round(255 * part) for part in parts).hex()


class Sheet:
    """Every board fills the same frame, with a quarter of its squares on each side."""

    def __init__(self, track: Track) -> None:
        self.track, squares = track, range(track.size)
        self._corners = [track.size * side // 4 for side in range(5)]
        self._width = 9 / (ceil(track.size / 4) - 1)  # of the narrowest square
        self.zoom = min(self._width, 1)
        self.colours = {
            group: GROUP_COLOURS.get(group.casefold()) or _own_colour(number)
            for number, group in enumerate(track.groups)
        }
        self.ground = [
            patch([box(0, 0, SIDE, SIDE)], FELT, 1.5),
            patch(map(self.outline, squares), PAPER),
        ]
        self.bands = [
            patch(
                [self.outline(track.deeds[name].index, 1 - BAND / DEPTH) for name in names],
                self.colours[group],
            )
            for group, names in track.color_groups.items()
        ]
        self.captions = self._captions()
        self.cell, self.cell_walls = self._jail()
        self._spots = self._hover_spots()

    def place(self, square: int) -> tuple[int, int, int]:
        """A square's side, its steps from that side's corner, and the squares between corners."""
        side = bisect(self._corners, square) - 1
        start, end = self._corners[side : side + 2]
        return side, square - start, end - start - 1

    def spot(self, square: int, along: float = 0.5, inward: float = 0.5) -> Point:
        """A point of a square: `along` the way of play, and `inward` from the edge, each 0 to 1."""
        side, step, count = self.place(square)
        x = SIDE - (DEPTH + (step - 1 + along) * 9 / count if step else DEPTH * along)
        y = DEPTH * inward
        for _ in range(side):
            x, y = y, SIDE - x
        return round(x, 3), round(y, 3)

    def is_corner(self, square: int) -> bool:
        return square in self._corners

    def is_sideways(self, square: int) -> bool:
        """Whether a square lies on the left or right edge."""
        return self.place(square)[0] % 2 == 1 and not self.is_corner(square)

    def outline(self, square: int, start: float = 0) -> list[Point]:
        """A square, or its inner part."""
        corners = (0, start), (1, start), (1, 1), (0, 1), (0, start)
        return [self.spot(square, along, inward) for along, inward in corners]

    def beside(self, square: int) -> Point:
        """A place on the felt next to a square. Those at an inner corner keep out of its way."""
        _, step, count = self.place(square)
        along = {count: 0.28, 1: 0.72, 0: 1 + 0.23 / DEPTH}.get(step, 0.5)
        return self.spot(square, along, 1 + 0.23 / DEPTH)

    def _centre(self, square: int) -> Point:
        return self.spot(square, 0.5, 0.41 if self.track.squares[square].house_cost else 0.5)

    def foot(self, square: int) -> Point:
        """Where a square has room for a figure or for tokens, clear of its name."""
        if self.is_sideways(square) or self.is_corner(square):
            x, y = self._centre(square)
            return x, y - (0.53 if self.is_corner(square) else 0.29 * self.zoom)
        return self.spot(square, 0.5, 0.18)

    def font(self, size: float) -> float:
        return size * max(self.zoom, 0.8)

    def if_legible(self, texts: Sequence[str]) -> Sequence[str]:
        return texts if self.zoom >= _LEGIBLE else [""] * len(texts)

    def _captions(self) -> Trace:
        places, sizes = [], []
        for index in range(self.track.size):
            x, y = self._centre(index)
            if self.is_corner(index):
                places.append((x, y + (0 if self.track.squares[index].rent else 0.22)))
            elif self.is_sideways(index):
                places.append((x, y + 0.21 * self.zoom))
            else:
                places.append(self.spot(index, 0.5, 0.56))
            sizes.append(10 if self.is_corner(index) else self.font(8))
        return words(places, [*map(self._caption, self.track.squares)], sizes)

    def _caption(self, square: Square) -> str:
        """A square's name, cut to its room."""
        index, name = square.index, square.name.removesuffix(" Avenue").replace("Railroad", "RR")
        sideways, corner = self.is_sideways(index), self.is_corner(index)
        if self.zoom < _LEGIBLE and not corner:
            return ""
        printed = STOCK.squares[min(index, STOCK.size - 1)].name == square.name
        if (printed and self.track.size == STOCK.size) or (corner and square.kind == "go"):
            name = _SHORT.get(square.name) or text(short(name, 20)).replace(" ", "<br>")
            return name.replace("<br>", " ") if sideways else name
        across = DEPTH - BAND * bool(square.rent) if sideways or corner else self._width
        room = int(across * _LETTERS / (10 if corner else self.font(8)))
        if sideways:
            return text(short(name, room))
        parts = " ".join(_hyphenated(word, room) for word in name.split())
        lines, most = wrap(parts, room), 2 if corner else 3
        if len(lines) > most:
            lines[most - 1] = f"{lines[most - 1].removesuffix('-')[: room - 1]}…"
        return "<br>".join(map(text, lines[:most]))

    def _jail(self) -> tuple[Point, list[Point]]:
        """Where prisoners stand, and their cell. Visitors stay at the square's foot."""
        jail = self.track.jail
        xs, ys = zip(*self.outline(jail), strict=True)
        if self.is_corner(jail):
            x, y = min(xs), min(ys)
            return (x + DEPTH / 2, y + 0.8), box(x + 0.12, y + 0.52, max(xs) - 0.12, max(ys) - 0.12)
        if self.is_sideways(jail):
            middle = (min(ys) + max(ys)) / 2
            return (max(xs) - 0.3, middle + 0.2 * self.zoom), box(min(xs), middle, max(xs), max(ys))
        return self.spot(jail, 0.5, 0.82), self.outline(jail, 0.36)

    def hover(self, stories: Sequence[str]) -> Trace:
        """An invisible layer that gives each square its story, and reports clicks by its name."""
        return self._spots | {"meta": list(stories)}

    def _hover_spots(self) -> Trace:
        grid = [(along, inward) for inward in (0.5, 0.15, 0.85) for along in (0.5, 0.2, 0.8)]
        squares = [square for square in self.track.squares for _ in grid]
        places = [self.spot(square.index, *each) for square in self.track.squares for each in grid]
        trace = points(places, "lines", line={"width": 0})
        del trace["hoverinfo"]
        return trace | {
            "customdata": [square.name for square in squares],
            "hovertemplate": [f"%{{meta[{square.index}]}}<extra></extra>" for square in squares],
        }


sheet_of = lru_cache(maxsize=16)(Sheet)
