"""A map of hexagons, on which distance can also be measured across gaps."""

from collections.abc import Iterator, Mapping
from functools import cache
from math import cos, pi, sin, sqrt
from typing import Any

from explorer.core.fixed import fixed
from explorer.maps.board import Board, GridRows, Point, Ring, packaged

Place = tuple[int, int]  # axial: q grows east, and r south-east

_FORWARD = ((1, 0), (0, 1), (1, -1))  # with their opposites, the six axial directions
_RADIUS = 1 / sqrt(3)  # neighbouring centres are 1 apart


def hexagon(center: Point, scale: float = 1) -> Ring:
    """The corners of a tile, point upwards."""
    reach, angles = _RADIUS * scale, [pi / 6 + corner * pi / 3 for corner in range(6)]
    x, y = center
    return [(round(x + reach * cos(a), 3), round(y + reach * sin(a), 3)) for a in angles]


def around(place: Place, steps: int) -> Iterator[Place]:
    """The other places at most so far away."""
    for east in range(-steps, steps + 1):
        for down in range(max(-steps, -steps - east), min(steps, steps - east) + 1):
            if east or down:
                yield place[0] + east, place[1] + down


class HexBoard(Board):
    """Regions of axial `hexes`. A tile is named by its region's letter and a number, as B7."""

    def __init__(self, layout: Mapping[str, Any]) -> None:
        self._layout = fixed(dict(layout))
        names: dict[Place, str] = {}
        tiles = []
        for region in layout["regions"]:
            for number, (q, r) in enumerate(region["hexes"], start=1):
                name = names[q, r] = f"{region['letter']}{number}"
                center = (q + r / 2, round(-r * sqrt(3) / 2, 3))
                rings = [hexagon(center)]
                tiles.append(
                    {"name": name, "region": region["name"], "label": center, "rings": rings}
                )
        borders = [
            (name, names[q + east, r + down])
            for (q, r), name in names.items()
            for east, down in _FORWARD
            if (q + east, r + down) in names
        ]
        regions = [{"name": region["name"], "bonus": 0} for region in layout["regions"]]
        parts = {"regions": regions, "territories": tiles, "borders": borders, "lanes": []}
        super().__init__({"name": layout["name"], **parts})
        self.centers: dict[str, Point] = {tile["name"]: tile["label"] for tile in tiles}
        self.colors: dict[str, str] = {each["name"]: each["color"] for each in layout["regions"]}
        self.letters: dict[str, str] = {each["name"]: each["letter"] for each in layout["regions"]}
        self._numbers = {place: number for number, place in enumerate(names)}
        self._axial = {name: place for place, name in names.items()}
        self._within: dict[tuple[str, int], tuple[str, ...]] = {}

    def distance(self, one: str, other: str) -> int:
        """Steps in a straight line, whether or not there are tiles between."""
        (q, r), (far_q, far_r) = self._axial[one], self._axial[other]
        return max(abs(q - far_q), abs(r - far_r), abs(q + r - far_q - far_r))

    def within(self, tile: str, steps: int) -> tuple[str, ...]:
        """The other tiles at most so far away."""
        if (tile, steps) not in self._within:
            numbers, tiles = self._numbers, self.territories
            if 3 * steps**2 < len(tiles):
                places = numbers.keys() & around(self._axial[tile], int(steps))
                near = [tiles[number] for number in sorted(numbers[each] for each in places)]
            else:
                near = [each for each in tiles if 0 < self.distance(tile, each) <= steps]
            self._within[tile, steps] = tuple(near)
        return self._within[tile, steps]

    def to_data(self) -> dict[str, Any]:
        """Its letters, with every second row shifted right. `rules.with_map` takes it back."""
        top = min(r for _, r in self._numbers)
        letters = {(r - top, q + (r - top) // 2): t[0] for t, (q, r) in self._axial.items()}
        rows, columns = zip(*letters, strict=True)
        across = range(min(columns), max(columns) + 1)
        grid = ["".join(letters.get((r, c), ".") for c in across) for r in range(max(rows) + 1)]
        return {"name": self.name, "grid": grid}

    def rows(self) -> GridRows:
        key = [f"{letter} is {biome}" for biome, letter in seabed().letters.items()]
        remarks = ["A letter is a hex and a dot is none. Every second row is shifted right.", *key]
        return GridRows(self.to_data()["grid"], remarks, shifted=True)

    def __reduce__(self) -> tuple[object, ...]:
        return HexBoard, (self._layout,)


@cache
def seabed() -> HexBoard:
    return HexBoard(packaged(__package__))
