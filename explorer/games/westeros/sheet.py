"""The parts of a Westeros map that never change: harbours, white lines, the Wall and names."""

from functools import cached_property
from math import ceil
from weakref import WeakKeyDictionary

import numpy as np

from explorer.draw.spec import Trace
from explorer.maps.ahead import ahead
from explorer.maps.board import Point
from explorer.maps.lettering import LINE, lettering, zooms
from explorer.maps.picture import Atlas, path

from .board import THE_GIFT, WesterosBoard

TOWN, CITADEL, NAVY = "⌂", "♜", "#17344d"
# In the map's units. Every board is drawn about as large as the stock one.
KEY_HEIGHT, LETTER = 46, 27
_SPOTS_APART, _BADGE_BELOW = 8, 12
BADGE, _NAME = 0.8, 10  # a badge's share of its usual size, and a name's pixels
_PIXELS = [490, 460]  # the room that the sizes of symbols and plates suit
_ROOMY = 90  # across a territory that has room for a boat of full size
_SHORT_NAMES = {  # for the stock outlines
    "Mountains of the Moon": "Mts of the Moon",
    "Crackclaw Point": "Crackclaw",
    "Searoad Marshes": "Searoad",
    "Golden Tooth": "G. Tooth",
}


class Sheet(Atlas):
    def __init__(self, board: WesterosBoard) -> None:
        super().__init__(board)
        self.lettered = not board.generated  # whether every name is known to have room
        self.drop = _BADGE_BELOW * self.lettered
        self.unit = min(self.width / _ROOMY, 1)
        self.castles = dict.fromkeys(board.territories, "") | dict.fromkeys(board.towns, TOWN)
        self.castles |= dict.fromkeys(board.citadels, CITADEL)
        short = _SHORT_NAMES if self.lettered else {}
        self.titles = {name: sign + short.get(name, name) for name, sign in self.castles.items()}

        ports = {port: board.places[port].get("anchorage") for port in board.ports}
        stock = board.scenery and board.gate == THE_GIFT
        scenery = (board.scenery["wall"], board.scenery["beyond_the_wall"]) if stock else None
        map_ = self.land, self.labels, ports, board.white_lines, board.gate, scenery
        drawn = ahead(__package__, "moorings.moorings")(*map_, self.unit, self.lettered)
        wall, north, self.beyond = drawn["wall"], drawn["north"], tuple(drawn["beyond"])
        self.anchorages: dict[str, Point] = {p: tuple(at) for p, at in drawn["anchorages"].items()}
        # Clicks go to the nearest spot, so each boat and anchor is covered with its port's spots.
        self.boats = {port: _spots(at, 28 * self.unit) for port, at in self.anchorages.items()}
        self.anchors = {port: _spots(at, 16 * self.unit) for port, at in self.anchorages.items()}
        afloat = self.anchorages.values()
        across = [*self.x, *(x + reach for x, _ in afloat for reach in (-30, 48))]
        across += [x for x, _ in north]
        up = [*self.y, *(y + reach for _, y in afloat for reach in (-20, 30))]
        wide = max(1_250, max(up) - min(up) + KEY_HEIGHT)  # for the key; a tall map is shrunk
        spare = 0 if self.lettered else max(wide - max(across) + min(across), 0) / 2
        self.x = min(across) - spare, max(across) + spare
        self.y = min(up) - KEY_HEIGHT, max(*up, self.beyond[1] + LETTER)
        across_in_pixels = round((self.x[1] - self.x[0]) * self._scale)  # which its names count on
        self.drawn_for = _PIXELS if self.lettered else [across_in_pixels, _PIXELS[1]]

        white = {frozenset(line) for line in board.white_lines}
        self._lanes = [lane for lane in board.lanes if frozenset(lane) not in white]
        ice = {"fill": "toself", "fillcolor": "#f4f8fb", "line": {"color": "#8aa3b5", "width": 1}}
        lines = path(drawn["crossings"]) | {"line": {"color": "white", "width": 2.5}}
        self.under = [
            path(drawn["piers"]) | {"line": {"color": NAVY, "width": 0.8, "dash": "2px,2px"}},
            path([north]) | ice,
        ]
        self.over = [path([wall]) | {"line": {"color": NAVY, "width": 3}}]
        self.over += [self.lanes] if self._lanes else []
        (self.under if self.lettered else self.over).insert(0, lines)

    @cached_property
    def captions(self) -> list[Trace]:
        """For generated outlines: each name beneath its badge, or else above it, or on zooming."""
        badge, scale, centres = self._badge * BADGE, self._scale, list(self.labels.values())
        beneath = self.name_labels(_NAME, scale, ceil((badge - 1) / (_NAME * LINE)))
        needed = zooms(beneath, _NAME, scale, centres, badge)
        labels = [label for label, zoom in zip(beneath, needed, strict=True) if zoom == 1]
        labels += [e._replace(rise=-e.rise) for e, n in zip(beneath, needed, strict=True) if n > 1]
        return lettering(labels, zooms(labels, _NAME, scale, centres, badge), _NAME, scale)

    def beside(self, names: list[str], across: float, up: float) -> list[Point]:
        scale = 1 if self.lettered else self.unit * self._badge / 15  # to clear the badge
        across, up = across * scale, up * scale
        return [(self.labels[name][0] + across, self.labels[name][1] + up) for name in names]


def _spots(centre: Point, reach: float) -> list[Point]:
    steps = np.arange(-reach, reach + 1, _SPOTS_APART).tolist()
    near = [(0, 0), *((dx, dy) for dx in steps for dy in steps if dx**2 + dy**2 <= reach**2)]
    return [(round(centre[0] + dx), round(centre[1] + dy + reach / 7)) for dx, dy in near]


_sheets: WeakKeyDictionary[WesterosBoard, Sheet] = WeakKeyDictionary()


def sheet_of(board: WesterosBoard) -> Sheet:
    if board not in _sheets:
        _sheets[board] = Sheet(board)
    return _sheets[board]
