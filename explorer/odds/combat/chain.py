"""A battle as a Markov chain over (attackers, defenders), solved one diagonal at a time.

Every roll that counts lowers attackers + defenders, so the cells of one diagonal do not depend on
each other. Only elementwise arithmetic is used, which gives the same bits on every machine.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.odds.combat.dice import Losses

Grid = NDArray[np.float64]


class Chain:
    """With `a` attackers and `d` defenders, a roll falls as `counts[throws[a - 1][d - 1]]` says.

    The last row and column of `throws` stand for all larger forces too.
    """

    def __init__(
        self,
        counts: Sequence[Mapping[Losses, int]],
        throws: Sequence[Sequence[int]],
        attackers: int,
        defenders: int,
    ) -> None:
        self._attackers, self._defenders = attackers, defenders
        decisive = [sorted(filter(any, each)) for each in counts]
        # A roll may cost more than a side has, so the grid has a margin below 0 armies.
        self._top = min(max(lost for each in decisive for lost, _ in each), attackers)
        self._left = min(max(killed for each in decisive for _, killed in each), defenders)
        self._width = self._left + 1 + defenders
        shape = max(map(len, decisive)), len(counts)
        self._chances, self._steps = np.zeros(shape), np.zeros(shape, np.intp)
        for throw, (ways, moves) in enumerate(zip(counts, decisive, strict=True)):
            total = sum(ways[losses] for losses in moves)
            self._chances[: len(moves), throw] = [ways[losses] / total for losses in moves]
            self._steps[: len(moves), throw] = [
                min(lost, attackers) * self._width + min(killed, defenders)
                for lost, killed in moves
            ]
        more = attackers - len(throws), defenders - len(throws[0])
        margins = (self._top + 1, more[0]), (self._left + 1, more[1])
        small = np.array(throws, np.min_scalar_type(len(counts)))
        self._throws = np.pad(small, margins, "edge").ravel()

    def endings(
        self,
        attackers: Grid | None = None,
        defenders: int | None = None,
        stop_at: int = 0,
        until_defenders: int = 0,
    ) -> Grid:
        """The chance of ending in each state, by the attackers and the defenders left.

        `attackers` gives the chance of starting with 0, 1, 2... armies, if not with all of them.
        The battle ends when the attackers are down to `stop_at`, or the defenders to
        `until_defenders`.
        """
        top, left, defenders = self._top, self._left, defenders or self._defenders
        flat, whole, grid = self._blank()
        if attackers is None:
            grid[-1, defenders] = 1.0
        else:
            grid[:, defenders] = attackers
        totals = range(self._attackers + defenders, stop_at + until_defenders + 1, -1)
        for here, onward, chances in self._diagonals(totals, stop_at, until_defenders, defenders):
            np.add.at(flat, onward.ravel(), (chances * flat[here]).ravel())
        grid[stop_at + 1 :, until_defenders + 1 :] = 0
        whole[top] += whole[:top].sum(axis=0)
        whole[:, left] += whole[:, :left].sum(axis=1)
        grid[0, :2] = 0, grid[0, :2].sum()  # a roll that would wipe out both spares a defender
        return grid

    def conquests(self) -> Grid:
        """The attacker's chance of winning from each state."""
        flat, whole, grid = self._blank()
        whole[self._top + 1 :, : self._left + 1] = 1.0
        totals = range(2, self._attackers + self._defenders + 1)
        for here, onward, chances in self._diagonals(totals, 0, 0, self._defenders):
            flat[here] = sum(chances * flat[onward])
        return np.minimum(grid, 1.0)

    def _blank(self) -> tuple[Grid, Grid, Grid]:
        """The same cells in a line, as a grid with its margins, and as a grid without."""
        flat = np.zeros(self._throws.size)
        whole = flat.reshape(-1, self._width)
        return flat, whole, whole[self._top :, self._left :]

    def _diagonals(
        self, totals: range, stop_at: int, until_defenders: int, defenders: int
    ) -> Iterator[tuple[slice, NDArray[Any], Grid]]:
        """The cells in which the battle goes on, where their rolls lead, and how probably."""
        stride, corner = self._width - 1, self._top * self._width + self._left
        for total in totals:
            fewest = max(stop_at + 1, total - defenders)
            most = min(self._attackers, total - until_defenders - 1)
            span = corner + total + fewest * stride, corner + total + most * stride + 1, stride
            throws = self._throws[slice(*span)].astype(np.intp)
            onward = np.arange(*span) - self._steps.take(throws, axis=1)
            yield slice(*span), onward, self._chances.take(throws, axis=1)
