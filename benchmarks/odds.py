"""The speed of exact odds, in CPU time, beside icepool's in the same run."""

from collections.abc import Callable
from functools import cache
from statistics import median
from typing import Any

import icepool

import explorer as rx
from benchmarks.timing import REPEATS, Rows, timed
from explorer.odds.combat import counting, dice


def _icepool_battle(size: int) -> float:
    @cache
    def losses(attack: int, defense: int) -> Any:
        def compare(mine: tuple[int, ...], theirs: tuple[int, ...]) -> tuple[int, int]:
            wins = [a > d for a, d in zip(mine[::-1], theirs[::-1], strict=False)]
            return wins.count(False), wins.count(True)

        return icepool.map(compare, icepool.d6.pool(attack), icepool.d6.pool(defense))

    def roll(a: int, d: int) -> Any:
        if not (a and d):
            return a, d
        return losses(min(a, 3), min(d, 2)).map(lambda lost, killed: (a - lost, d - killed))

    ends = icepool.Die([(size, size)]).map(roll, repeat=2 * size)  # every roll costs an army
    return float(ends.marginals[1].probability(0))


def odds() -> Rows:
    def cold(name: str, size: int, **support: int) -> float:
        dice.score_counts.cache_clear()
        counting._COUNTED.clear()
        return rx.odds.battle(rx.rules(name), size, size, **support).win

    def milliseconds(work: Callable[[], object], repeats: int = REPEATS) -> float:
        return 1000 * median(timed(work) for _ in range(repeats))

    if abs(cold("risk", 100) - _icepool_battle(100)) > 1e-12:
        raise AssertionError("The two disagree, so their times cannot be compared.")
    ours = milliseconds(lambda: cold("risk", 100))
    theirs = milliseconds(lambda: _icepool_battle(100), repeats=3)
    ships = {"attack_ships": 7, "defense_ships": 7}
    cold("scrabbleshipopolyrisk", 1)
    yield "Exact battle, with no table kept", "Milliseconds"
    yield "100 v 100", f"{ours:.1f}"
    yield "100 v 100 in icepool", f"{theirs:,.0f} ({theirs / ours:.0f} times as long)"
    yield "1,000 v 1,000", f"{milliseconds(lambda: cold('risk', 1000)):.0f}"
    at_sea = milliseconds(lambda: cold("scrabbleshipopolyrisk", 10, **ships))
    yield "10 v 10 with seven ships a side", f"{at_sea:.0f}"
