"""Where the harbours, the white lines and the Wall lie on a map. Called through `ahead`."""

from collections.abc import Mapping, Sequence
from math import dist
from typing import Any

import numpy as np
import shapely

from explorer.maps.board import Point, Ring
from explorer.maps.geometry import Land, shapes_of

_OFFSHORE = 42  # in the map's units


def moorings(
    land: Land,
    labels: Mapping[str, Point],
    ports: Mapping[str, Point | None],
    white_lines: Sequence[Sequence[str]],
    gate: str,
    scenery: tuple[Ring, Ring] | None,
    unit: float,
    lettered: bool,
) -> dict[str, Any]:
    """`ports` have their anchorages, and `scenery` the Wall and the ice, where these are drawn."""
    shapes = shapes_of(land)
    tree, taken = shapely.STRtree(list(shapes.values())), [at for at in ports.values() if at]

    def offshore(name: str, reach: float, northward: float) -> Point:
        """A free spot of sea beside a territory, or one on its own land if it has no coast."""
        ring, centre = shapes[name].buffer(reach, quad_segs=3).boundary, labels[name]
        spots = shapely.line_interpolate_point(ring, np.linspace(0, 1, 48), normalized=True)
        _, clear = tree.query_nearest(spots, return_distance=True, all_matches=False)
        at = shapely.get_coordinates(spots)
        if taken:
            apart = np.linalg.norm(at[:, None] - np.array(taken), axis=2).min(axis=1)
            clear = np.minimum(clear, apart / 2)
        best: Point = centre[0] + reach * 0.8, centre[1] + reach * 0.8
        if clear.max() > reach / 4:
            free = [(x, y) for x, y in at[clear >= 0.9 * clear.max()].round(1).tolist()]
            best = min(free, key=lambda spot: dist(spot, centre) - northward * spot[1])
        taken.append(best)
        return best

    if scenery:
        wall, north = scenery
    else:
        x, y = offshore(gate, _OFFSHORE * 1.5, 2)
        north = [(x + 70 * dx, y + 20 * dy) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        wall = north[:2]
    south = -0.5 * lettered  # a boat keeps clear of the name above
    anchorages = {port: at or offshore(port, _OFFSHORE * unit, south) for port, at in ports.items()}
    moored = [*anchorages.items(), (gate, shapely.LineString(wall).centroid.coords[0])]
    return {
        "wall": wall,
        "north": north,
        "beyond": shapely.Polygon(north).centroid.coords[0],
        "anchorages": anchorages,
        "crossings": [_between(shapes[one], shapes[other]) for one, other in white_lines],
        "piers": [_between(shapes[name], shapely.Point(at)) for name, at in moored],
    }


def _between(one: Any, other: Any) -> Ring:
    return list(shapely.shortest_line(one, other).coords)
