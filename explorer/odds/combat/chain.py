"""A battle as a Markov chain over (attackers, defenders), solved one diagonal at a time.

Every roll that counts lowers attackers + defenders, so the cells of one diagonal do not depend on
each other. Only elementwise arithmetic is used, which gives the same bits on every machine.
"""

from collections.abc import Callable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from explorer.odds.combat.dice import Losses

Grid = NDArray[np.float64]
Moves = Callable[[int, int], Mapping[Losses, float]]


class Chain:
    """`moves(a, d)` gives the chance of each loss, and is the same beyond `front` armies."""

    def __init__(self, moves: Moves, attackers: int, defenders: int, front: int) -> None:
        self._attackers, self._defenders = attackers, defenders
        rows, columns = min(attackers, front), min(defenders, front)
        cells = [moves(a, d) for a in range(1, rows + 1) for d in range(1, columns + 1)]
        self._losses = sorted({losses for cell in cells for losses in cell})
        self._weights = np.array([[cell.get(each, 0.0) for cell in cells] for each in self._losses])
        row = np.clip(np.arange(attackers + 1), 1, rows).astype(np.int16) - 1
        column = np.clip(np.arange(defenders + 1), 1, columns).astype(np.int16) - 1
        self._cell = (row[:, None] * columns + column).ravel()
        # A move that cannot happen in a cell has no weight there, but must still index in bounds.
        self._offsets = [lost * (defenders + 1) + killed for lost, killed in self._losses]
        self._margin = max(self._offsets)

    def endings(self, attackers: Grid | None = None) -> Grid:
        """The chance of passing through each state. Row 0 and column 0 are the endings.

        `attackers` gives the chance of starting with 0, 1, 2... armies, if not with all of them.
        """
        flat, grid = self._blank()
        if attackers is None:
            grid[-1, -1] = 1.0
        else:
            grid[:, -1] = attackers
        for start, stop, weights in self._diagonals(upward=False):
            flows = weights * flat[start : stop : self._defenders]
            for offset, flow in zip(self._offsets, flows, strict=True):
                flat[start - offset : stop - offset : self._defenders] += flow
        return grid

    def conquests(self) -> Grid:
        """The attacker's chance of winning from each state."""
        flat, grid = self._blank()
        grid[1:, 0] = 1.0
        for start, stop, weights in self._diagonals(upward=True):
            here = flat[start : stop : self._defenders]
            for offset, weight in zip(self._offsets, weights, strict=True):
                here += weight * flat[start - offset : stop - offset : self._defenders]
        return np.minimum(grid, 1.0)

    def _blank(self) -> tuple[Grid, Grid]:
        flat = np.zeros(self._margin + self._cell.size)
        return flat, flat[self._margin :].reshape(self._attackers + 1, self._defenders + 1)

    def _diagonals(self, upward: bool) -> Iterator[tuple[int, int, Grid]]:
        stride, totals = self._defenders, range(2, self._attackers + self._defenders + 1)
        for total in totals if upward else reversed(totals):
            fewest, most = max(1, total - stride), min(self._attackers, total - 1)
            start, stop = fewest * stride + total, most * stride + total + 1
            weights = self._weights.take(self._cell[start:stop:stride], axis=1)
            yield start + self._margin, stop + self._margin, weights
