"""Who plays whom, and from which seat."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice
from math import lcm

from explorer.core.chance import Stream

Lineup = tuple[int, ...]  # the entrant in each seat

_ORDERS_TRIED = 12


def lineups(entrants: int, seats: int, games: int, seed: int) -> list[Lineup]:
    return list(islice(_cycles(entrants, seats, Stream(seed, 0, "line-ups")), games))


def _cycles(entrants: int, seats: int, chance: Stream) -> Iterator[Lineup]:
    """The entrants stand in a ring, and each game takes some neighbours.

    In as many games as there are entrants, each has every seat once. The ring is then drawn again,
    in an order that brings together those who have met least.
    """
    # Striding round the ring keeps everyone's count of games level within a cycle too.
    starts = [
        (at + at // lcm(entrants, seats)) % entrants for at in range(0, entrants * seats, seats)
    ]
    met: Counter[frozenset[int]] = Counter()

    def cycle() -> list[Lineup]:
        ring = list(range(entrants))
        chance.shuffle(ring)
        return [tuple(ring[(at + seat) % entrants] for seat in range(seats)) for at in starts]

    def meetings(games: list[Lineup]) -> list[frozenset[int]]:
        return [frozenset(pair) for game in games for pair in combinations(game, 2)]

    while True:
        tried = (cycle() for _ in range(_ORDERS_TRIED if entrants > seats else 1))
        best = min(tried, key=lambda games: sum(met[pair] for pair in meetings(games)))
        met.update(meetings(best))
        yield from best
