"""The vocabulary of dice: a side's pool, a throw of both, and the scores that they can show."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import comb, prod
from operator import add
from typing import NamedTuple

Scores = tuple[int, ...]
Losses = tuple[int, int]  # the attacker's, the defender's


class Pool(NamedTuple):
    """One side's dice. It keeps the best `len(bonuses)` and adds the bonuses, highest first."""

    sides: tuple[int, ...]
    bonuses: tuple[int, ...]

    @property
    def keep(self) -> int:
        return len(self.bonuses)

    @property
    def ways(self) -> int:
        return prod(self.sides)

    def scores(self, faces: Iterable[int]) -> Scores:
        return tuple(map(add, sorted(faces, reverse=True), self.bonuses))

    def with_dice(self, count: int, keep: bool = False) -> "Pool":
        """This pool with more dice like its last. Unless kept, they only replace worse dice."""
        more_bonuses = self.bonuses[-1:] * count if keep else ()
        return Pool(self.sides + self.sides[-1:] * count, self.bonuses + more_bonuses)


class Throw(NamedTuple):
    attack: Pool
    defense: Pool


def pool(count: int, sides: int, bonus: int = 0) -> Pool:
    return Pool((sides,) * count, (bonus,) * count)


def distinct_scores(dice: Pool) -> int:
    """At most how many different scores a pool can show."""
    return comb(max(dice.sides, default=1) + dice.keep - 1, dice.keep)


@lru_cache(maxsize=512)
def score_counts(dice: Pool) -> dict[Scores, int]:
    """In how many ways a pool shows each score. Dropped dice are forgotten as they are rolled."""
    best: dict[Scores, int] = {(): 1}
    for sides in dice.sides:
        rolled: Counter[Scores] = Counter()
        for faces, ways in best.items():
            for face in range(1, sides + 1):
                rolled[tuple(sorted((*faces, face), reverse=True)[: dice.keep])] += ways
        best = rolled
    return {dice.scores(faces): ways for faces, ways in best.items()}
