"""From a checked draft to a map that can be played: positions, outlines, cards and coasts."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import numpy as np
import shapely

from explorer.core.errors import warn_user
from explorer.maps.board import OwnMap, Point, WorldCopy, world
from explorer.maps.draft import Draft
from explorer.maps.layout import laid_out
from explorer.maps.outlines import with_outlines
from explorer.maps.values import CARDS, MapError

_WIDTH = 300  # of every map as it is drawn, whatever the unit of its positions


def built(draft: Draft) -> OwnMap:
    board = _built(json.dumps(draft.checked()))
    for note in draft.notes:
        warn_user(f"The map {board.name}: {note[0].lower()}{note[1:]}")
    return board


@lru_cache(maxsize=8)  # a saved game holds its map once for each change of rules
def _built(checked: str) -> OwnMap:
    data = json.loads(checked)
    places = {place["name"]: place for place in data["territories"]}
    given = {name: (each["x"], each["y"]) for name, each in places.items() if each["x"] is not None}
    regions = {name: place["region"] for name, place in places.items()}
    positions = laid_out(regions, data["borders"], given)
    for name, place in places.items():
        place["x"], place["y"] = positions[name]
    _deal_symbols(list(places.values()))
    data["by_sea"] = data["lanes"]
    if copy := _as_the_world(data):
        return copy
    data = outlined(data, positions, _WIDTH)
    with _drawing():
        _mark_coasts(data["territories"])
    return OwnMap(data)


def outlined(data: Mapping[str, Any], at: Mapping[str, Point], width: float) -> dict[str, Any]:
    """A map's data with outlines round these positions, which are scaled to a width."""
    with _drawing():
        return with_outlines(data, _to_scale(at, width))


@contextmanager
def _drawing() -> Iterator[None]:
    try:
        yield
    except (shapely.errors.ShapelyError, ValueError) as error:
        raise MapError(
            "No outlines can be drawn round its positions. Spread x and y more evenly, or leave "
            "them out."
        ) from error


def _as_the_world(data: dict[str, Any]) -> OwnMap | None:
    """The map in the world's outlines, if nothing has moved and all that touch are neighbours."""
    known, places = world().places, data["territories"]
    if {each["name"]: (each["x"], each["y"]) for each in places} != {
        name: each["label"] for name, each in known.items()
    }:
        return None
    touching = {tuple(sorted(ends)) for *ends, lane in world().graph.edges(data="lane") if not lane}
    if not touching <= set(map(tuple, data["borders"])) - set(map(tuple, data["lanes"])):
        return None
    for place in places:
        drawn = known[place["name"]]
        place.update(label=drawn["label"], rings=drawn["rings"])
        place["coast"] = drawn["coast"] if place["coast"] is None else place["coast"]
    return WorldCopy(data | {"lanes": [e for e in data["borders"] if tuple(e) not in touching]})


def _to_scale(positions: Mapping[str, Point], width: float) -> dict[str, Point]:
    points = np.array(list(positions.values()))
    points = (points - points.min(0)) / np.ptp(points, axis=0).max() * width
    return {name: (x, y) for name, (x, y) in zip(positions, points.tolist(), strict=True)}


def _deal_symbols(places: list[dict[str, Any]]) -> None:
    """Give each card without a symbol the rarest so far, so that regions and the deck are even."""
    dealt = Counter(place["card"] for place in places)
    for place in sorted(places, key=lambda place: (place["region"], place["name"])):
        if place["card"] is None:
            place["card"] = min(CARDS, key=dealt.__getitem__)
            dealt[place["card"]] += 1


def _mark_coasts(places: list[dict[str, Any]]) -> None:
    """A territory has a coast if it meets open water, and not just a narrow channel."""
    if all(place["coast"] is not None for place in places):
        return
    shapes = shapely.make_valid([shapely.Polygon(place["rings"][0]) for place in places])
    reach = np.sqrt(shapely.area(shapes)) / 10
    land = shapely.union_all(
        shapely.buffer(shapely.simplify(shapes, reach / 4), reach, quad_segs=2)
    )
    shores = shapely.STRtree(shapely.get_parts(shapely.boundary(land)))
    coastal = set(shores.query(shapes, "dwithin", reach * 1.3)[0].tolist())
    for number, place in enumerate(places):
        if place["coast"] is None:
            place["coast"] = number in coastal
