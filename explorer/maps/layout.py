"""Positions for territories that were given none, such that neighbours lie side by side.

This is sparse stress majorisation: each territory keeps its distance in borders from those near it
and from a few pivots. networkx's Kamada-Kawai layout looks alike, but compares all pairs, so its
time grows with the square of the map.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from explorer.maps.board import Point

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

_PIVOTS = 40
_NEAREST = 24
_ROUNDS = 150
_BETWEEN_REGIONS = 1.2  # a border's length; within a region it is 1
_ELBOW_ROOM = 0.8
_SCREEN = np.array([4, 3])


def laid_out(
    region_of: Mapping[str, str], borders: Sequence[Sequence[str]], given: Mapping[str, Point]
) -> dict[str, Point]:
    """A position for each territory of a connected map. Those that are `given` stay."""
    if len(set(given.values())) < 2:
        given = {}  # some editors write 0, 0 for all
    if len(given) == len(region_of):
        return dict(given)
    names = sorted(region_of)  # so that the order of a file's rows does not matter
    index = {name: number for number, name in enumerate(names)}
    ends = np.array([(index[one], index[other]) for one, other in borders]).T
    lengths = [1 if region_of[a] == region_of[b] else _BETWEEN_REGIONS for a, b in borders]
    graph = coo_array((lengths, tuple(ends)), shape=(len(names),) * 2).tocsr()
    pivots, from_pivots = _pivots(graph)
    fixed = np.array([name in given for name in names])
    if given:
        known = np.array([given[name] for name in names if name in given])
        unit = _typical_gap(known)
        points = _beside(graph, fixed, known / unit)
        springs = _near_springs(graph)
    else:
        unit, points = 10.0, _first_guess(from_pivots)
        springs = np.hstack([_near_springs(graph), _pivot_springs(pivots, from_pivots)])
    points = _uncrowded(_relaxed(points, springs, fixed), fixed)
    points = (points if given else _upright(points)) * unit
    digits = 2 - int(np.floor(np.log10(unit)))
    found = {n: (x, y) for n, (x, y) in zip(names, points.round(digits).tolist(), strict=True)}
    return found | dict(given)


def _typical_gap(points: Array) -> float:
    distinct = np.unique(points, axis=0)
    gap = float(np.median(KDTree(distinct).query(distinct, k=2)[0][:, 1]))
    return max(gap, 1e-9 * float(np.abs(points).max()), 1e-100)


def _nudges(count: int) -> Array:
    """Small steps in ever new directions, which part territories that have the same neighbours."""
    turns = np.arange(count) * np.pi * (3 - np.sqrt(5))
    return np.asarray(0.1 * np.column_stack([np.cos(turns), np.sin(turns)]))


def _pivots(graph: csr_array) -> tuple[Indices, Array]:
    """Territories far from each other, and their distances to all."""
    chosen, rows = [0], [dijkstra(graph, directed=False, indices=0)]
    while len(chosen) < min(_PIVOTS, graph.shape[0]):
        chosen.append(int(np.min(rows, axis=0).argmax()))
        rows.append(dijkstra(graph, directed=False, indices=chosen[-1]))
    return np.array(chosen), np.array(rows)


def _first_guess(from_pivots: Array) -> Array:
    squares = from_pivots.T**2
    centred = squares - squares.mean(0) - squares.mean(1, keepdims=True) + squares.mean()
    axes, weights, _ = np.linalg.svd(centred, full_matrices=False)
    points = axes[:, :2] * np.sqrt(weights[:2]) * np.where(axes[0, :2] > 0, -1, 1)
    return np.asarray(points * from_pivots.max() / np.ptp(points[:, 0]) + _nudges(len(points)))


def _beside(graph: csr_array, fixed: NDArray[np.bool_], known: Array) -> Array:
    """Start each new territory just outside the nearest one that has a position."""
    points = np.zeros((len(fixed), 2))
    points[fixed] = known
    far, _, nearest = dijkstra(
        graph, directed=False, indices=np.flatnonzero(fixed), min_only=True,
        return_predecessors=True,
    )  # fmt: skip
    outward = points[nearest] - known.mean(0) + _nudges(len(fixed))
    outward /= np.maximum(np.hypot(*outward.T), 1e-9)[:, None]
    return np.asarray(points[nearest] + far[:, None] * (outward + _nudges(len(fixed))))


def _near_springs(graph: csr_array) -> Array:
    """A spring is a column: the territory that it moves, the other end, its length and strength."""
    distances = dijkstra(graph, directed=False, limit=4)
    others = np.argsort(distances, axis=1, kind="stable")[:, 1 : _NEAREST + 1]
    moved = np.repeat(np.arange(len(others)), others.shape[1])
    lengths = distances[moved, others.ravel()]
    return np.array([moved, others.ravel(), lengths, lengths**-2])[:, np.isfinite(lengths)]


def _pivot_springs(pivots: Indices, from_pivots: Array) -> Array:
    """Each pivot pulls for the territories round it too."""
    pivot, moved = np.nonzero(from_pivots > 2)
    lengths = from_pivots[pivot, moved]
    stands_for = np.bincount(from_pivots.argmin(0), minlength=len(pivots))[pivot]
    return np.array([moved, pivots[pivot], lengths, np.minimum(stands_for / lengths**2, 0.25)])


def _relaxed(points: Array, springs: Array, fixed: NDArray[np.bool_]) -> Array:
    (moved, other), (length, strength) = springs[:2].astype(np.intp), springs[2:]
    total = np.bincount(moved, strength, len(points))
    at = points[:, 0] + 1j * points[:, 1]
    for _ in range(_ROUNDS):
        apart = at[moved] - at[other]
        wanted = strength * (at[other] + apart * (length / np.maximum(np.abs(apart), 1e-9)))
        sums = (np.bincount(moved, part, len(at)) for part in (wanted.real, wanted.imag))
        # Going only part of the way keeps two territories from swapping places for ever.
        at = np.where(fixed, at, 0.2 * at + 0.8 * (next(sums) + 1j * next(sums)) / total)
    return np.column_stack([at.real, at.imag])


def _uncrowded(points: Array, fixed: NDArray[np.bool_]) -> Array:
    """Push apart territories that would leave each other no room for a number."""
    points = points + _nudges(len(points)) * ~fixed[:, None] / 100
    for _ in range(40):
        gaps, others = KDTree(points).query(points, k=range(2, min(len(points), 7) + 1))
        push = np.maximum(_ELBOW_ROOM - gaps, 0) / np.maximum(gaps, 1e-9) / 2
        steps = ((points[:, None] - points[others]) * push[..., None]).sum(1)
        points = points + steps * ~fixed[:, None]
    return points


def _upright(points: Array) -> Array:
    """Turn the map to the angle at which it fills most of a screen."""
    angles = np.radians(np.arange(180))
    turned = [points @ [[np.cos(a), np.sin(a)], [-np.sin(a), np.cos(a)]] for a in angles]
    best = min(turned, key=lambda each: ((np.ptp(each, axis=0) + 1) / _SCREEN).max())
    return np.asarray(best - best.min(0))
