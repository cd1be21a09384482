"""What the benchmarks share: the clock, the yardstick, and the form of a table."""

import random
import time
from collections.abc import Callable, Iterator

Rows = Iterator[tuple[str, ...]]  # the header first
REPEATS = 7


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
