"""Where a bot expects ships to be, from the hits and misses that everyone has seen."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from operator import itemgetter

from .grid import Grid, Mask
from .state import Berth, WordState

Heat = list[float]  # by square, what firing at it is worth

HIT = 1_000_000  # the heat of a hit on an unharmed ship; whole numbers add up alike in any Python

_BITS = bytes.maketrans(b"01", b"\0\1")


def heat_of(state: WordState, grudges: Mapping[int, float], hunting: float) -> Heat:
    """`grudges` weighs each rival's fleet, and `hunting` the ships that are wounded."""
    grid, lengths, hits = state.grid, state.lengths, state.hits
    waters = []
    for rival, grudge in grudges.items():
        if unharmed := [lengths[ship] for ship in state.fleets[rival] if ship not in hits]:
            water = grid.room_for(min(unharmed), ~state.searched[rival])
            waters.append((water, int(HIT * grudge * sum(unharmed) / water.bit_count())))
    heat = _spread(grid, waters)
    for rival, grudge in grudges.items():
        worth, searched = HIT * grudge * hunting, state.searched[rival]
        for ship in state.fleets[rival]:
            if ship in hits:
                near = searched & grid.within_reach(hits[ship][0], lengths[ship])
                for square, chance in _rest_of_ship(grid, lengths[ship], hits[ship], near):
                    heat[square] += int(worth * chance)
    return heat


def _spread(grid: Grid, waters: list[tuple[Mask, int]]) -> Heat:
    """Give each square the shares of the waters that it is in, of which there are at most eight.

    A byte for each square says which those are, and picks their total from a table.
    """
    which, totals = 0, [0.0]
    for bit, (water, share) in enumerate(waters):
        which |= int.from_bytes(f"{water:b}".encode().translate(_BITS)) << bit
        totals += [total + share for total in totals]
    return list(itemgetter(*which.to_bytes(grid.area, "little"))(totals))


@lru_cache(maxsize=1_000)
def _rest_of_ship(grid: Grid, length: int, hits: Berth, searched: Mask) -> list[tuple[int, float]]:
    """The chance that each square holds more of a wounded ship. It changes only by shots nearby."""
    berths = grid.possible_berths(length, hits, searched)
    ways = Counter([square for berth in berths for square in berth if square not in hits])
    return [(square, count / len(berths)) for square, count in ways.items()]
