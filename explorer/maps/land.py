"""Land for a user's map: outlines round its positions, and which territories have a coast."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
import shapely

from explorer.maps.outlines import with_outlines
from explorer.maps.values import MapError


def outlined(data: Mapping[str, Any], width: float) -> dict[str, Any]:
    """A map's data with outlines round its territories' x and y, which are scaled to a width."""
    places = data["territories"]
    with _drawing():
        points = np.array([(place["x"], place["y"]) for place in places])
        points = (points - points.min(0)) / np.ptp(points, axis=0).max() * width
        names = (place["name"] for place in places)
        return with_outlines(data, dict(zip(names, points.tolist(), strict=True)))


def with_coasts(data: Mapping[str, Any], width: float) -> dict[str, Any]:
    drawn = outlined(data, width)
    with _drawing():
        _mark_coasts(drawn["territories"])
    return drawn


@contextmanager
def _drawing() -> Iterator[None]:
    try:
        yield
    except (shapely.errors.ShapelyError, ValueError) as error:
        raise MapError(
            "No outlines can be drawn round its positions. Spread x and y more evenly, or leave "
            "them out."
        ) from error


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
