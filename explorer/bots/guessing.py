"""Guesses: two seats answer unseen by each other, and what is best hangs on the other's answer.

A habit that is best against the rival's habit would be beaten by the next one, round and round. So
the payoffs of each pair of answers are read from random games, and the bots draw from the mix
against which no answer gains: an equilibrium.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from explorer.bots.habits import Guess
from explorer.bots.practice import Notes
from explorer.bots.worth import Worth, at_stake

Array = NDArray[np.float64]
Move = tuple[str, str]  # a topic, and a sort of option
Meeting = tuple[Move, Move, float]  # a seat's move, its rival's, and what the seat gained

_CLEAR = 3.0  # standard errors
_FEWEST = 5  # meetings of two moves
_STEPS = 2000
_SELDOM = 0.05


def guesses(
    games: Sequence[Notes], sealed: Collection[tuple[str, str]], worth: Worth, a_round: int
) -> dict[str, Guess]:
    """`sealed` are the pairs of topics of which the second is asked in the dark."""
    meetings: list[Meeting] = []
    slack: dict[str, float] = {}
    for pair in sorted(sealed):
        # The sooner the effect is read, the less the dice blur it.
        for turns in (None, a_round, 10**6):
            sides = [*zip(*_meetings(games, pair, worth, turns), strict=True)]
            if sides and all(stakes := [_Payoffs(side).at_stake() for side in sides]):
                meetings += (*sides[0], *sides[1])
                slack |= zip(pair, stakes, strict=True)
                break
    if not meetings:
        return {}
    payoffs, mixes = _Payoffs(meetings), defaultdict[str, dict[str, float]](dict)
    for (about, sort), share in zip(payoffs.moves, payoffs.equilibrium().tolist(), strict=True):
        mixes[about][sort] = round(share, 3)
    return {about: Guess(mix, round(slack[about], 3)) for about, mix in mixes.items()}


def _meetings(
    games: Sequence[Notes], pair: tuple[str, str], worth: Worth, turns: int | None
) -> Iterator[tuple[Meeting, Meeting]]:
    """As each of the two saw it, judged so many turns later, or else by the next question."""
    for game in games:
        for (first, before, _), (second, between, after) in pairwise(game.asked):
            if (first.topic, second.topic) != pair or first.seat == second.seat:
                continue
            if before.standings == between.standings:  # or else the first answer closed a bout
                last = len(game.positions) - 1
                end = after if turns is None else game.positions[min(first.turn + turns, last)]
                a, b = (
                    (worth.of(end, seat) - (start := worth.of(before, seat))) / at_stake(start)
                    for seat in (first.seat, second.seat)
                )
                moves = (first.topic, first.sort), (second.topic, second.sort)
                yield (moves[0], moves[1], a), (moves[1], moves[0], b)


class _Payoffs:
    """What each row's move gains against each column's. It is NaN where they have hardly met."""

    def __init__(self, meetings: Sequence[Meeting]) -> None:
        self.moves = sorted({move for each in meetings for move in each[:2]})
        gains, size = defaultdict(list), len(self.moves)
        for mine, theirs, gain in meetings:
            gains[self.moves.index(mine), self.moves.index(theirs)].append(gain)
        self.means, self.variances = np.full((2, size, size), np.nan)
        for cell, found in gains.items():
            if len(found) >= _FEWEST:
                self.means[cell], self.variances[cell] = np.mean(found), np.var(found) / len(found)
        self.kin = np.array([[a[0] == b[0] for b in self.moves] for a in self.moves])

    def at_stake(self) -> float:
        """What a right guess gains; or 0 if some move is as good as any, whatever the rival's."""
        means, variances, met = self.means, self.variances, ~np.isnan(self.means).all(axis=1)
        behind = means[None] - means[:, None]  # by move, better move and the rival's
        beaten = behind > _CLEAR * np.sqrt(variances[None] + variances[:, None]) + 1e-9
        if not (met.any() and beaten.any(axis=(1, 2))[met].all()):
            return 0.0
        return float(np.nanmax(behind[met], axis=(1, 2)).min() / 2)

    def equilibrium(self) -> Array:
        """Each move's share of its topic, by regret matching. An even mix wins any doubt."""
        means = np.nan_to_num(self.means).round(6)
        regrets, total = np.zeros((2, len(means)))
        for step in range(1, _STEPS + 1):
            mix = self._shares(regrets + 1e-12)
            regrets = np.maximum(regrets + self._leads(means, mix), 0)
            total += step * mix
        found = self._shares(total)
        for even in (
            self._shares(np.ones(len(means))),
            self._shares(np.where(found > _SELDOM, 1.0, 1e-12)),
        ):
            errors = np.sqrt(np.nan_to_num(self.variances) @ even**2)
            if (self._leads(means, even) <= _CLEAR * errors + 1e-6).all():
                return even
        return found

    def _shares(self, weights: Array) -> Array:
        return np.asarray(weights / (self.kin @ weights))

    def _leads(self, means: Array, mix: Array) -> Array:
        """What each move gains against the mix, beyond what its topic's mix does."""
        gains = means @ mix
        return np.asarray(gains - self.kin @ (mix * gains))
