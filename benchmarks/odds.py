"""The speed of play and of exact odds, in CPU time, beside a yardstick measured in the same run."""

import random
import time
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from statistics import median
from typing import Any

import icepool

import explorer as rx
from explorer.combat import counting, dice
from explorer.engine.seating import checked_players, seat_players
from explorer.engine.table import Table, play_out

Rows = Iterator[tuple[str, ...]]
REPEATS, SECONDS = 7, 0.6


def yardstick(rng: random.Random) -> int:
    """The unit of speed: three dice against two, a hundred times, written the obvious way."""
    wins = 0
    for _ in range(100):
        attack = sorted([rng.randint(1, 6) for _ in range(3)], reverse=True)
        defense = sorted([rng.randint(1, 6) for _ in range(2)], reverse=True)
        wins += sum(a > d for a, d in zip(attack, defense))  # noqa: B905 (a keyword would slow it)
    return wins


def yardstick_seconds() -> float:
    rng = random.Random(0)
    return timed(lambda: [yardstick(rng) for _ in range(500)]) / 500


def timed(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def play() -> Rows:
    yield "Rule set", "Turns per yardstick", "Games", "Ended", "Median rounds", "Cost of recording"
    for name in rx.rule_sets():
        yield _play(name)


def _play(name: str) -> tuple[str, ...]:
    rules, numbers = rx.rules(name), count()
    players = checked_players(rules, None)

    def play_for(seconds: float) -> tuple[dict[int, Any], float]:
        ends, start = {}, time.process_time()
        while time.process_time() - start < seconds:
            number = next(numbers)
            ends[number] = play_out(Table(rules, seat_players(rules, players, 1, number))).core
        return ends, time.process_time() - start

    play_for(2 * SECONDS)  # fills the tables, as the first games of any run do
    speeds, costs, games = [], [], []
    for _ in range(REPEATS):
        unit = yardstick_seconds()
        ends, spent = play_for(SECONDS)
        speeds.append(sum(end.turns for end in ends.values()) / spent * unit)
        start = time.process_time()
        for number in ends:
            rx.Game(rules, seed=1, number=number).play()
        costs.append((time.process_time() - start) / spent)
        games += ends.values()
    ended = sum(bool(end.winners) for end in games) / len(games)
    return (
        f"`{name}`",
        f"{median(speeds):.2f} ({min(speeds):.2f} to {max(speeds):.2f})",
        f"{len(games):,}",
        f"{ended:.0%}",
        f"{median(end.round for end in games):g}",
        f"{median(costs):.1f} times",
    )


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
        counting.count_pairs.cache_clear()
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
