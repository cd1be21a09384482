"""The parts of a Westeros map that never change: harbours, white lines, the Wall and names."""

from math import dist
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import shapely

from explorer.maps.board import Point
from explorer.maps.picture import Atlas, path

from .board import THE_GIFT, WesterosBoard

TOWN, CITADEL, NAVY = "⌂", "♜", "#17344d"
# In the map's units. Every board is drawn about as large as the stock one.
KEY_HEIGHT, LETTER = 46, 27
_OFFSHORE, _SPOTS_APART, _BADGE_BELOW = 42, 8, 12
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

        self._land = shapely.STRtree(list(self.areas.values()))
        given = {port: board.places[port].get("anchorage") for port in board.ports}
        self._taken: list[Point] = [at for at in given.values() if at]
        ice = {"fill": "toself", "fillcolor": "#f4f8fb", "line": {"color": "#8aa3b5", "width": 1}}
        if board.scenery and board.gate == THE_GIFT:
            wall, north = board.scenery["wall"], board.scenery["beyond_the_wall"]
        else:
            x, y = self._offshore(board.gate, _OFFSHORE * 1.5, northmost=True)
            north = [(x + 70 * dx, y + 20 * dy) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
            wall = north[:2]
        self.beyond = tuple(shapely.Polygon(north).centroid.coords[0])
        self.anchorages: dict[str, Point] = {
            port: at or self._offshore(port, _OFFSHORE * self.unit) for port, at in given.items()
        }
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

        white = {frozenset(line) for line in board.white_lines}
        self._lanes = [lane for lane in board.lanes if frozenset(lane) not in white]
        crossings = [_between(self.areas[a], self.areas[b]) for a, b in board.white_lines]
        moored = [
            *self.anchorages.items(),
            (board.gate, shapely.LineString(wall).centroid.coords[0]),
        ]
        piers = [_between(self.areas[name], shapely.Point(at)) for name, at in moored]
        lines = path(crossings) | {"line": {"color": "white", "width": 2.5}}
        self.under = [
            path(piers) | {"line": {"color": NAVY, "width": 0.8, "dash": "2px,2px"}},
            path([north]) | ice,
        ]
        self.over = [path([wall]) | {"line": {"color": NAVY, "width": 3}}]
        self.over += [self.lanes] if self._lanes else []
        (self.under if self.lettered else self.over).insert(0, lines)

    def _offshore(self, name: str, reach: float, northmost: bool = False) -> Point:
        """A free spot of sea beside a territory, or one on its own land if it has no coast."""
        area, centre = self.areas[name], self.labels[name]
        ring = area.buffer(reach, quad_segs=3).boundary
        spots = shapely.line_interpolate_point(ring, np.linspace(0, 1, 48), normalized=True)
        _, clear = self._land.query_nearest(spots, return_distance=True, all_matches=False)
        at = shapely.get_coordinates(spots)
        if self._taken:
            apart = np.linalg.norm(at[:, None] - np.array(self._taken), axis=2).min(axis=1)
            clear = np.minimum(clear, apart / 2)
        best: Point = centre[0] + reach * 0.8, centre[1] + reach * 0.8
        if clear.max() > reach / 4:
            free = [(x, y) for x, y in at[clear >= 0.9 * clear.max()].round(1).tolist()]
            north = 2 if northmost else -0.5 * self.lettered  # a boat keeps clear of the name above
            best = min(free, key=lambda spot: dist(spot, centre) - north * spot[1])
        self._taken.append(best)
        return best

    def beside(self, names: list[str], across: float, up: float) -> list[Point]:
        scale = 1 if self.lettered else self.unit * self._badge / 15  # to clear the badge
        across, up = across * scale, up * scale
        return [(self.labels[name][0] + across, self.labels[name][1] + up) for name in names]


def _between(one: Any, other: Any) -> list[Point]:
    return list(shapely.shortest_line(one, other).coords)


def _spots(centre: Point, reach: float) -> list[Point]:
    steps = np.arange(-reach, reach + 1, _SPOTS_APART).tolist()
    near = [(0, 0), *((dx, dy) for dx in steps for dy in steps if dx**2 + dy**2 <= reach**2)]
    return [(round(centre[0] + dx), round(centre[1] + dy + reach / 7)) for dx, dy in near]


_sheets: WeakKeyDictionary[WesterosBoard, Sheet] = WeakKeyDictionary()


def sheet_of(board: WesterosBoard) -> Sheet:
    if board not in _sheets:
        _sheets[board] = Sheet(board)
    return _sheets[board]
