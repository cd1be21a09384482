"""A seabed of one's own: a grid of the biomes' letters, with every second row shifted right."""

from functools import lru_cache
from typing import Any

from explorer.core.words import counted
from explorer.maps.grids import Legend, Marks, read_grid, stored_grid
from explorer.maps.kinds import load_kind
from explorer.maps.values import MapError, too_many

from .hexes import HexBoard, Place, around, seabed
from .tables import short_name

FEWEST_TILES, MOST_TILES = 4, 5_000  # two players draft two each

_LETTERS = seabed().letters
LEGEND = Legend(
    {
        spelling.upper(): letter
        for biome, letter in _LETTERS.items()
        for spelling in (letter, biome, short_name(biome))
    },
    "A place is a dot or a blank for no hex, or a biome's letter: "
    + ", ".join(f"{letter} {short_name(biome)}" for biome, letter in _LETTERS.items())
    + ".",
)


def load_board(source: Any, encoding: str | None = None) -> HexBoard:
    return load_kind(
        source,
        "subnautica",
        "grid",
        lambda table, name: _board(name, read_grid(table, LEGEND, encoding)),
        lambda data, name: _board(name, stored_grid(data, "grid", LEGEND)),
    )


def _board(name: str, grid: Marks) -> HexBoard:
    hexes = {
        (mark.column - (mark.row + grid.first_indented) // 2, mark.row): mark
        for mark in grid.marks
        if mark.meaning
    }
    if len(hexes) > MOST_TILES:
        raise too_many("hexes", MOST_TILES)
    if len(hexes) < FEWEST_TILES:
        raise MapError(
            f"It has {counted(len(hexes), 'tile')}, and the draft of two players needs "
            f"{FEWEST_TILES}. {LEGEND.help}"
        )
    mainland = max(_islands(set(hexes)), key=lambda island: (len(island), min(island)))
    if adrift := [mark for place, mark in hexes.items() if place not in mainland]:
        raise MapError(
            f"Row {adrift[0].line}, column {adrift[0].column + 1}: this hex is not connected to "
            f"the rest. Join it up or remove it; {len(adrift):,} of {len(hexes):,} are cut off. "
            "Every second row counts as shifted half a hex to the right."
        )
    return _built(name, tuple((place, mark.meaning) for place, mark in hexes.items()))


def _islands(places: set[Place]) -> list[set[Place]]:
    islands = []
    while places:
        island = [places.pop()]
        for place in island:
            near = places.intersection(around(place, 1))
            places -= near
            island += near
        islands.append(set(island))
    return islands


@lru_cache(maxsize=8)  # a saved game holds its map once for each change of rules
def _built(name: str, hexes: tuple[tuple[Place, str], ...]) -> HexBoard:
    regions = [
        {"name": biome, "letter": letter, "color": seabed().colors[biome], "hexes": places}
        for biome, letter in _LETTERS.items()
        if (places := [place for place, each in hexes if each == letter])
    ]
    return HexBoard({"name": name, "regions": regions})
