"""Positions on the seabed, set up by hand."""

import explorer as rx
from explorer.games.subnautica.hexes import seabed
from explorer.games.subnautica.orders import Command
from explorer.games.subnautica.state import FREE
from tests.helpers import Scripted

BOARD = seabed()
_TILES = {place: name for name, place in BOARD._axial.items()}

# Five tiles in a straight line through the Crash Zone, and one that touches only A and B of them.
A, B, C, D, E = (_TILES[q, 4] for q in range(5))
ASIDE = _TILES[1, 3]
HOMES = "M1", "G25"  # far away, so that neither side is wiped out by a test's fight


def stack(*wounded, **counts):
    """`stack(("reaper", 4), biter=2)` is a reaper with 4 wounds and two whole biters."""
    whole = [(species, 0) for species, count in counts.items() for _ in range(count)]
    return tuple(sorted([*wounded, *whole]))


def position(mine=None, theirs=None, rules=None, homes=True, **params):
    """Seats 0 and 1 hold these stacks, by tile, and by default a far warper each."""
    table = Scripted((rules or rx.rules("subnautica")).tweak(**params), 2)
    sea = table.subnautica
    sea.owner = dict.fromkeys(BOARD.territories, FREE)
    sea.stacks = dict.fromkeys(BOARD.territories, ())
    for seat, stacks in enumerate((mine or {}, theirs or {})):
        home = {HOMES[seat]: stack(warper=1)} if homes else {}
        for tile, creatures in (home | stacks).items():
            sea.put(tile, seat, creatures)
    return table


def land(biome, tiles, **counts):
    """The first tiles of a biome, each with this stack, or else a warper."""
    garrison = stack(**counts) or stack(warper=1)
    return dict.fromkeys(BOARD.regions[biome].territories[:tiles], garrison)


def give(table, *orders, seat=0):
    """Carry out orders within one turn."""
    for order in orders:
        table.script = [order, *table.script]
        checked = table.ask(seat, Command())
        table.run(checked[0], seat, *checked[1:], answers=table.script)
        assert not list(table.faults())
    return table.subnautica
