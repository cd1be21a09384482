"""Upright boxes, for keeping labels apart, and the little that is asked of an outline."""

from collections.abc import Sequence
from itertools import pairwise
from math import fsum
from typing import Any, NamedTuple

import numpy as np

from explorer.maps.board import Ring


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def meets(self, other: "Box") -> bool:
        return min(self._common(other)) >= 0

    def overlap(self, other: "Box") -> float:
        """The area that both cover."""
        across, up = self._common(other)
        return max(across, 0) * max(up, 0)

    def _common(self, other: "Box") -> tuple[float, float]:
        across = min(self.right, other.right) - max(self.left, other.left)
        return across, min(self.top, other.top) - max(self.bottom, other.bottom)

    def grid(self, step: float) -> tuple[Any, Any]:
        """The x and the y of points so far apart."""
        x, y = np.meshgrid(np.arange(self.left, self.right, step), np.arange(*self[1::2], step))
        return x.ravel(), y.ravel()


def text_box(centre: Sequence[float], words: str, size: int) -> Box:
    """About where a centred line of text stands."""
    (x, y), across, up = centre, len(words) * size * 0.29, size * 0.6
    return Box(x - across, y - up, x + across, y + up)


def bounds(rings: Sequence[Ring]) -> Box:
    x, y = zip(*(point for ring in rings for point in ring), strict=True)
    return Box(min(x), min(y), max(x), max(y))


def area(rings: Sequence[Ring]) -> float:
    return fsum(
        abs(fsum(x * next_y - next_x * y for (x, y), (next_x, next_y) in pairwise([*r, r[0]]))) / 2
        for r in rings
    )


def inside(rings: Sequence[Ring], x: Any, y: Any) -> Any:
    """Which points lie within an outline: those from which a line east crosses it an odd time."""
    x0, y0 = np.concatenate(rings).T[:, :, None]
    x1, y1 = np.concatenate([[*ring[1:], ring[0]] for ring in rings]).T[:, :, None]
    west = ((x - x0) * (y1 - y0) < (x1 - x0) * (y - y0)) == (y1 > y0)
    return (((y0 > y) != (y1 > y)) & west).sum(axis=0) % 2 == 1
