"""What takes shapely to draw a map: its regions' borders, its lanes and its open water.

All go from plain data to plain data, and are called through `ahead`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import shapely
from shapely.ops import substring

from explorer.maps.board import Point, Ring

Land = Mapping[str, Sequence[Ring]]
Span = tuple[float, float]

_BENDS = (0.12, -0.12, 0.25, -0.25, 0.45, -0.45)  # of a lane, as shares of its length


def shapes_of(land: Land) -> dict[str, Any]:
    return {
        name: shapely.make_valid(shapely.MultiPolygon([(ring, []) for ring in rings]))
        for name, rings in land.items()
    }


def region_borders(land: Land, regions: Sequence[Sequence[str]], gap: float) -> list[Ring]:
    """The rings round each region. Slivers as narrow as `gap` are closed."""
    shapes = shapes_of(land)
    merged = [
        shapely.union_all([shapes[name].buffer(gap, quad_segs=1) for name in members]).simplify(gap)
        for members in regions
    ]
    return [
        np.round(part.exterior.coords, 3).tolist()
        for region in merged
        for part in shapely.get_parts(region)
        if not part.is_empty
    ]


def lanes(
    land: Land,
    routes: Sequence[tuple[str, str, list[Ring]]],
    inset: float,
    frame: tuple[Span, Span] | None,
) -> list[Ring]:
    """Each route's legs, from shore to shore.

    Within the `frame`, if there is one, a lane bends to cross less of other territories' land.
    """
    shapes = shapes_of(land)
    tree = shapely.STRtree(list(shapes.values()))

    def lane(origin: Any, target: Any, route: list[Ring]) -> list[Ring]:
        def trespass(line: Any) -> float:
            near = tree.geometries[tree.query(line)]
            crossed = [each for each in near if each is not origin and each is not target]
            over = shapely.length(shapely.intersection(crossed, line)).sum() if crossed else 0
            return float(3 * over + line.length)

        legs = [shapely.LineString(leg) for leg in route]
        if len(legs) > 1:
            return [_trimmed(legs[0], origin, None, inset), _trimmed(legs[1], None, target, inset)]
        if frame:
            (left, right), (bottom, top) = frame
            bent = [_arc(route[0][0], route[0][1], bend) for bend in _BENDS]
            legs += filter(shapely.box(left, bottom, right, top).covers, bent)
        return [_trimmed(min(legs, key=trespass) if frame else legs[0], origin, target, inset)]

    return [leg for one, other, route in routes for leg in lane(shapes[one], shapes[other], route)]


def _arc(start: Point, end: Point, bend: float) -> Any:
    one, other, along = complex(*start), complex(*end), np.linspace(0, 1, 15)
    points = one + (other - one) * (along + 4j * bend * along * (1 - along))
    return shapely.LineString(np.column_stack([points.real, points.imag]))


def _trimmed(line: Any, origin: Any, target: Any, inset: float) -> Ring:
    """The part of a line from just inside one shape to just inside another."""

    def inside(shape: Any) -> list[float]:
        points = shapely.points(shapely.get_coordinates(line.intersection(shape)))
        return list(shapely.line_locate_point(line, points))

    start = max(inside(origin), default=0) if origin else 0
    stop = min(inside(target), default=line.length) if target else line.length
    start, stop = max(min(start, stop) - inset, 0), max(start, stop) + inset
    return [
        (x, y) for x, y in shapely.get_coordinates(substring(line, start, stop)).round(3).tolist()
    ]


def open_water(
    land: Land, badges: Sequence[Point], frame: tuple[Span, Span], hull: float
) -> list[Point]:
    """Spots where a marker so wide lies clear of the land, and of the badges on it."""
    (left, right), (bottom, top) = frame
    across = np.arange(left + 0.55 * hull, right - 0.55 * hull, hull / 3)
    up = np.arange(bottom + 0.3 * hull, top - 0.3 * hull, hull / 3)
    x, y = (each.ravel() for each in np.meshgrid(across, up))
    hulls = shapely.box(x - 0.45 * hull, y - 0.22 * hull, x + 0.45 * hull, y + 0.22 * hull)
    taken = [*shapes_of(land).values(), *(shapely.Point(at).buffer(hull / 2, 2) for at in badges)]
    clear = np.ones(len(x), bool)
    clear[shapely.STRtree(taken).query(hulls, "intersects")[0]] = False
    # A map with little sea lends its rim.
    if clear.sum() < 100:
        clear |= (x == across[0]) | (x == across[-1]) | (y == up[0]) | (y == up[-1])
    return [(round(a, 3), round(b, 3)) for a, b in np.column_stack([x, y])[clear].tolist()]
