"""Outlines for a map that has only rough positions.

Each territory is seeded at its position and half-way along each border that can be drawn. The
Voronoi cells of its seeds, cut to a coast, are its shape. Water then parts any two shapes that are
not neighbours, and neighbours that share no visible edge get a lane.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from statistics import median
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.spatial import KDTree
from shapely.ops import polylabel

from explorer.maps.board import Point

Array = NDArray[np.float64]
Pair = tuple[int, int]
Shape = Any  # shapely ships no types

# Lengths are in units of a territory's room: the distance to the position nearest its own.
_CLEARANCE = 0.4  # no border of others passes closer to a position than this
_LONGEST_BORDER = 4.0
_STRAIT = 0.16  # the water between the ends of a sea lane
_SHORE = 0.6
_CHANNEL = 0.05
_VISIBLE_EDGE = 0.06
_WOBBLE = 0.05
_CROWDED = 0.2  # of the typical room: closer positions are moved apart
# A border crosses the sea if it is so many times as long as is usual, both there and on the map.
_BY_SEA, _BY_SEA_ALONE = 1.8, 1.45  # the second if no third territory borders both its ends
_SEEDS = (0.1, 0.2, 0.3, 0.38, 0.46)  # along a border, from either end
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def with_outlines(
    data: Mapping[str, Any],
    positions: Mapping[str, Point],
    coasts: Sequence[Sequence[Point]] = (),
    claims: Mapping[str, Sequence[Point]] | None = None,
) -> dict[str, Any]:
    """A map's data with each territory's `rings` and `label`, and the `lanes`: what `Board` takes.

    `positions` has finite (x, y) for each territory, with y growing north, in any unit. Any `lanes`
    in the data stay lanes. `coasts` are rings of land, which together must hold every position;
    without them, land is grown round the borders. `claims` are more points that a territory holds.
    """
    names = [territory["name"] for territory in data["territories"]]
    index = {name: number for number, name in enumerate(names)}
    given = np.array([positions[name] for name in names], dtype=float)
    origin, unit = np.median(given, axis=0), _typical_room(given)

    def scaled(points: Iterable[Point]) -> Array:
        return np.asarray((np.array(list(points), dtype=float) - origin) / unit)

    centres = _spread(np.clip((given - origin) / unit, -1e6, 1e6))
    room = _room(centres)
    by_sea = {_pair(index[one], index[other]) for one, other in data.get("lanes", ())}
    by_land = {_pair(index[one], index[other]) for one, other in data["borders"]} - by_sea
    drawn = sorted(by_land) if coasts else _drawable(by_land, centres, room)
    if coasts:
        land = shapely.union_all([shapely.Polygon(scaled(ring)) for ring in coasts])
        if adrift := [n for n in names if not shapely.contains_xy(land, *centres[index[n]])]:
            raise ValueError(f"The coasts leave {', '.join(adrift)} at sea.")
    else:
        land = _grown_land(drawn, centres, room)
    held = [(index[name], at) for name, more in (claims or {}).items() for at in scaled(more)]
    shapes = _shapes(land, _seeds(drawn, centres, room, held), centres, room, bool(coasts))
    shapes = _parted(shapes, by_land, by_sea, centres, room)
    touching = {pair for pair in by_land if _share_an_edge(shapes, pair, room)}

    # Positions in a very large or very small unit keep the scaled one, in which rounding is safe.
    ordinary = 1e-3 < unit < 1e6 and np.abs(origin).max() < 1e6 * unit
    offset, size = (origin, unit) if ordinary else (0.0, 1.0)
    digits = 4 - math.floor(math.log10(size))

    def placed(shape: Shape) -> list[list[float]]:
        points: list[list[float]] = (
            (shapely.get_coordinates(shape) * size + offset).round(digits).tolist()
        )
        return points

    territories = [
        {**each, "label": placed(polylabel(shape, space / 20))[0], "rings": [placed(shape)]}
        for each, shape, space in zip(data["territories"], shapes, room, strict=True)
    ]
    lanes = [[names[one], names[other]] for one, other in sorted(by_sea | by_land - touching)]
    return {**data, "territories": territories, "lanes": lanes}


def _pair(one: int, other: int) -> Pair:
    return min(one, other), max(one, other)


def _room(points: Array) -> Array:
    if len(points) < 2:
        return np.ones(len(points))
    return np.asarray(KDTree(points).query(points, k=2)[0][:, 1])


def _typical_room(points: Array) -> float:
    span = float(np.abs(points).max()) or 1.0  # squares of very large or small numbers overflow
    return float(np.median(_room(np.unique((points / span).round(12), axis=0)))) * span


def _spread(points: Array) -> Array:
    """Move positions that crowd an earlier one to the next free place on a spiral round it."""
    taken: dict[Pair, list[Point]] = {}
    tried: Counter[Pair] = Counter()

    def square(at: Point) -> Pair:
        return math.floor(at[0] / _CROWDED), math.floor(at[1] / _CROWDED)

    def is_free(at: Point) -> bool:
        column, row = square(at)
        around = [(column + across, row + up) for across in (-1, 0, 1) for up in (-1, 0, 1)]
        return all(math.dist(at, p) >= _CROWDED for each in around for p in taken.get(each, ()))

    spread = []
    for x, y in points.tolist():
        home, at = square((x, y)), (x, y)
        while not is_free(at):
            tried[home] += 1
            radius, angle = 0.5 * math.sqrt(tried[home]), tried[home] * _GOLDEN_ANGLE
            at = x + radius * math.cos(angle), y + radius * math.sin(angle)
        taken.setdefault(square(at), []).append(at)
        spread.append(at)
    return np.array(spread)


def _drawable(borders: Iterable[Pair], centres: Array, room: Array) -> list[Pair]:
    """The borders that are short, pass no other position, and cross no shorter border."""
    by_length = sorted((math.dist(*centres[list(pair)]), pair) for pair in borders)
    spokes: dict[int, dict[int, float]] = {}
    for length, (one, other) in by_length:
        spokes.setdefault(one, {})[other] = spokes.setdefault(other, {})[one] = length
    middle = by_length[len(by_length) // 2][0] if by_length else 0

    def is_short(length: float, one: int, other: int) -> bool:
        ends = (one, other)
        beside = [far for a in ends for b, far in islice(spokes[a].items(), 12) if b not in ends]
        alone = spokes[one].keys().isdisjoint(spokes[other])
        usual = max(median(beside or [length]), middle) * (_BY_SEA_ALONE if alone else _BY_SEA)
        return bool(length <= min(usual, _LONGEST_BORDER * max(room[one], room[other], 1)))

    short = [pair for length, pair in by_length if is_short(length, *pair)]
    if not short:
        return []
    lines = shapely.linestrings(centres[np.array(short)])
    tree = shapely.STRtree(lines)
    passed = tree.query(shapely.points(centres), "dwithin", room * _CLEARANCE).T.tolist()
    blocked = {line for place, line in passed if place not in short[line]}
    drawn = []
    for line, pair in enumerate(short):
        if line not in blocked:
            drawn.append(pair)
            blocked.update(tree.query(lines[line], "crosses").tolist())
    return drawn


def _grown_land(drawn: list[Pair], centres: Array, room: Array) -> Shape:
    discs = shapely.buffer(shapely.points(centres), np.clip(room, 0.5, 1.5) * _SHORE, quad_segs=4)
    parts = list(discs)
    if drawn:
        ends = np.array(drawn)
        parts += list(shapely.convex_hull(shapely.union(discs[ends[:, 0]], discs[ends[:, 1]])))
        faces = shapely.get_parts(shapely.polygonize(shapely.linestrings(centres[ends])))
        parts += [face for face in faces if len(face.exterior.coords) <= 5]  # larger ones are seas
    return shapely.union_all(parts)


def _seeds(
    drawn: list[Pair], centres: Array, room: Array, held: list[tuple[int, Array]]
) -> tuple[NDArray[np.int64], Array]:
    """The owner and the place of each seed. None comes near another territory's position."""
    along = [
        (near, centres[near] + share * (centres[far] - centres[near]))
        for pair in drawn
        for near, far in (pair, pair[::-1])
        for share in _SEEDS
    ]
    seeds = [*enumerate(centres), *along, *held]
    owners, points = np.array([owner for owner, _ in seeds]), np.array([at for _, at in seeds])
    distance, nearest = KDTree(centres).query(points)
    kept = (nearest == owners) | (distance > room[nearest] * _CLEARANCE)
    # Seeds in a perfect grid would give cells that meet only at a corner.
    turns = np.arange(len(points)) * _GOLDEN_ANGLE
    points = points + 1e-3 * np.column_stack([np.cos(turns), np.sin(turns)])
    return owners[kept], points[kept]


def _shapes(
    land: Shape, seeds: tuple[NDArray[np.int64], Array], centres: Array, room: Array, islands: bool
) -> list[Shape]:
    """Cut the land along the lines between different owners' seeds."""
    owners, points = seeds
    lines = [land.boundary]
    for part in shapely.get_parts(land) if islands else [land]:
        here = shapely.contains_xy(part, *centres.T)[owners]  # no territory reaches over the sea
        if len(set(owners[here].tolist())) > 1:
            frontiers = _frontiers(owners[here], points[here], part.envelope.buffer(1), room)
            lines.append(frontiers.intersection(part.buffer(0.01)) if islands else frontiers)
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all(lines, grid_size=1e-3)]))
    places, found = shapely.STRtree(faces).query(shapely.points(centres), "within")
    return list(faces[found[np.argsort(places)]])


def _frontiers(owners: NDArray[np.int64], points: Array, frame: Shape, room: Array) -> Shape:
    cells = shapely.get_parts(
        shapely.voronoi_polygons(shapely.multipoints(points), extend_to=frame, ordered=True)
    )
    corners, cell = shapely.get_coordinates(cells, return_index=True)
    rounded, owner_of = [tuple(each) for each in corners.round(7).tolist()], owners[cell].tolist()
    sides: dict[tuple[Any, ...], list[int]] = {}
    for start in np.flatnonzero(cell[:-1] == cell[1:]).tolist():
        sides.setdefault(tuple(sorted(rounded[start : start + 2])), []).append(owner_of[start])
    between: dict[Pair, list[Any]] = {}
    for side, either in sides.items():
        if len(set(either)) == 2:
            between.setdefault(_pair(min(either), max(either)), []).append(side)
    return shapely.MultiLineString(
        [
            _wavy(line, min(room[one], room[other]))
            for (one, other), edges in between.items()
            for line in shapely.get_parts(shapely.line_merge(shapely.MultiLineString(edges)))
        ]
    )


def _wavy(line: Shape, room: float) -> Shape:
    """A frontier that wanders as a real one does, between the same two ends."""
    steps = round(line.length / room * 8)
    if not 2 < steps < 200 or line.is_closed:
        return line
    along = np.linspace(0, 1, steps + 1)
    points = shapely.get_coordinates(shapely.line_interpolate_point(line, along, normalized=True))
    x, y = (points / room).T
    waves = np.column_stack(
        [np.sin(7 * y + 3 * x) + np.sin(17 * y), np.sin(8 * x - 2 * y) + np.sin(15 * x)]
    )
    taper = np.minimum(np.minimum(along, 1 - along) * steps / 2, 1)
    points += waves * taper[:, None] * (room * _WOBBLE / 2)
    points[[0, -1]] = line.coords[0], line.coords[-1]
    return shapely.LineString(points)


def _parted(
    shapes: list[Shape], borders: set[Pair], lanes: set[Pair], centres: Array, room: Array
) -> list[Shape]:
    """Put a channel between shapes that meet, or nearly, and are not neighbours."""
    width = np.minimum(room, 2) * _CHANNEL
    parted = list(shapes)
    for one, other in shapely.STRtree(shapes).query(shapes, "dwithin", width).T.tolist():
        if one != other and _pair(one, other) not in borders:
            bank = shapes[other].buffer(min(width[one], width[other]), quad_segs=2)
            parted[one] = parted[one].difference(bank)
    for pair in lanes:
        for one, other in (pair, pair[::-1]):
            strait = min(room[one], room[other], 1) * _STRAIT
            parted[one] = parted[one].difference(shapes[other].buffer(strait, quad_segs=2))
    return [_one_ring(*each) for each in zip(parted, centres, width, strict=True)]


def _one_ring(shape: Shape, centre: Array, width: float) -> Shape:
    """The piece that holds the position, with a channel out from each hole."""
    while True:
        shape = min(shapely.get_parts(shape), key=shapely.Point(centre).distance)
        if not shape.interiors:
            return shape
        channel = shapely.shortest_line(shape.interiors[0], shape.exterior)
        shape = shape.difference(channel.buffer(width / 2, quad_segs=2))


def _share_an_edge(shapes: list[Shape], pair: Pair, room: Array) -> bool:
    one, other = pair
    shared = shapes[one].exterior.intersection(shapes[other].exterior)
    return bool(shared.length >= _VISIBLE_EDGE * min(room[one], room[other]))
