"""Positions on the word board, set up by naming squares."""

import explorer as rx
from explorer.games.scrabbleship.grid import EMPTY, TILES
from tests.helpers import Scripted


def table_with(name="scrabbleship", players=3, fleets=None, **params):
    """A table with empty racks. Unless `fleets` says otherwise, each has one ship, on A1 and B1."""
    rules = rx.rules(name, **params) if isinstance(name, str) else name
    table = Scripted(rules, players)
    state = table.scrabbleship
    state.bag, state.racks = list(TILES), [[] for _ in table.seats]
    for seat in table.seats:
        set_fleet(table, seat, **(fleets or {}).get(seat, {"destroyer": "A1 B1"}))
    return table


def set_fleet(table, seat, **ships):
    state = table.scrabbleship
    berths = {f"{table.name(seat)}'s {kind}": squares(table, at) for kind, at in ships.items()}
    state.fleets[seat], state.berths[seat] = list(berths), berths
    state.lengths.update({ship: len(berth) for ship, berth in berths.items()})


def squares(table, names):
    return tuple(table.scrabbleship.grid.squares[name] for name in names.split())


def set_rack(table, seat, tiles):
    """Empty every rack into the bag, and give the seat these tiles from it."""
    state = table.scrabbleship
    for holder in table.seats:
        state.return_rack(holder)
    for tile in tiles:
        state.bag.remove(tile)
    state.racks[seat] = list(tiles)


def lay(table, seat, word, square, direction="across", rack=None):
    """Take a turn with a rack that is just the word's letters, and return the points."""
    set_rack(table, seat, word if rack is None else rack)
    before = table.scrabbleship.points[seat]
    table.run("scrabbleship_turn", seat, answers=[(word, square, direction)])
    assert not list(table.scrabbleship.faults())
    return table.scrabbleship.points[seat] - before


def shrink_bag(table, size):
    """Leave so many tiles in the bag. The rest go on the last seat's rack."""
    state = table.scrabbleship
    state.racks[-1] += state.bag[size:]
    del state.bag[size:]


def tiles_laid(table):
    return len(table.scrabbleship.letters.replace(EMPTY, ""))


def hits(table):
    state = table.scrabbleship
    return {ship: " ".join(state.grid.names[s] for s in at) for ship, at in state.hits.items()}
