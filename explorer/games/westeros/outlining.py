"""Outlines for a user's Westeros: the stock ones while they fit, and else generated ones."""

import json
from typing import Any

import numpy as np
import shapely

from explorer.maps.land import outlined

from .board import WESTEROS

# In the units of the stock drawing, which the picture's symbols suit.
_WIDTH = 1_100  # between the farthest positions
_SHAPE, _MOST_STRETCH = 1.3, 1.5  # the width to a height of 1 that suits the app, and its limit
_ISLAND, _STRAIT = 48, 22  # its radius, and the water round it
_FARTHEST = 250  # that it may lie from its position, or from a neighbour's shore
_MOST_CHANGES = 5


def drawn(checked: str) -> tuple[bool, dict[str, Any]]:
    """Whether the stock outlines fit a board that is given as JSON, and its data with outlines."""
    if data := _on_the_stock_map(json.loads(checked)):
        return True, data
    return False, _widened(json.loads(checked))


def _widened(data: dict[str, Any]) -> dict[str, Any]:
    """A name is much wider than high, so a tall board is widened, as the stock one is."""
    places = data["territories"]
    across, up = np.ptp([(place["x"], place["y"]) for place in places], axis=0).tolist()
    stretch = min(max(_SHAPE * up / (across or 1), 1), _MOST_STRETCH)
    moved = [place | {"x": place["x"] * stretch} for place in places]
    wide = outlined(data | {"territories": moved}, _WIDTH)
    for place, given in zip(wide["territories"], places, strict=True):
        place["x"] = given["x"]
    return wide


def _on_the_stock_map(data: dict[str, Any]) -> dict[str, Any] | None:
    """Territories are known by their positions. A few may be gone, or a few added as islands."""
    gone = {(place["x"], place["y"]): place for place in WESTEROS.places.values()}
    names, new = {}, []
    for place in data["territories"]:
        if stock := gone.pop((place["x"], place["y"]), None):
            names[stock["name"]] = place["name"]
            place |= {key: stock[key] for key in ("label", "rings", "anchorage") if key in stock}
        else:
            new.append(place)
    touching = {
        tuple(sorted((names[one], names[other])))
        for one in names
        for other in WESTEROS.by_land[one]
        if other in names
    }
    by_land = {*map(tuple, data["borders"])} - {*map(tuple, data["white_lines"])}
    if (gone and new) or len(gone) + len(new) > _MOST_CHANGES or not touching <= by_land:
        return None
    data["lanes"] = [border for border in data["borders"] if tuple(border) not in touching]
    return data if not new or _raise_islands(new, data) else None


def _raise_islands(places: list[dict[str, Any]], data: dict[str, Any]) -> bool:
    """Draw each in the open sea that is nearest to its position, if there is any near."""
    stock = WESTEROS.places.values()
    positions, labels = [(p["x"], p["y"], 1) for p in stock], [p["label"] for p in stock]
    to_drawing = np.linalg.lstsq(positions, labels, rcond=None)[0]
    taken = [shapely.Polygon(p["rings"][0]) for p in stock]
    taken += [shapely.Point(p["anchorage"]).buffer(20) for p in stock if "anchorage" in p]
    taken.append(shapely.Polygon(WESTEROS.scenery["beyond_the_wall"]))
    barred = shapely.union_all(shapely.buffer(taken, _ISLAND + _STRAIT, quad_segs=3))
    for place in places:
        spot = wanted = shapely.Point(np.array([place["x"], place["y"], 1]) @ to_drawing)
        if barred.contains(wanted):
            spot = shapely.Point(shapely.shortest_line(wanted, barred.boundary).coords[1])
        near = {end for border in data["borders"] if place["name"] in border for end in border}
        shores = [
            shapely.Polygon(each["rings"][0])
            for each in data["territories"]
            if each["name"] in near and "rings" in each
        ]
        if shapely.distance(spot, [wanted, *shores]).max() > _FARTHEST:
            return False
        island = spot.buffer(_ISLAND, quad_segs=6)
        place["label"] = round(spot.x), round(spot.y)
        place["rings"] = [shapely.get_coordinates(island).round(1).tolist()]
        barred = barred.union(island.buffer(_ISLAND + _STRAIT))
    return True
