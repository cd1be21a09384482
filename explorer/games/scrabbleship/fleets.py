"""Hiding the fleets, and firing at them."""

from explorer.core.book import Chapter
from explorer.core.table import Table
from explorer.core.view import View

from .grid import EMPTY, TILES, mask_of
from .plays import Play
from .questions import HideFleet, berths_of, random_layout
from .state import WordState

setting_up = Chapter("Setting up Scrabbleship")
firing = Chapter("Firing at ships")


@setting_up.rule("S1")
def set_up_scrabbleship(table: Table) -> None:
    """All share one word board of {grid_size} by {grid_size} squares. Beneath it, square for
    square, each player has a secret sea.

    [grid_size=10] Ruling: Its premium squares are those of rows and columns 3 to 12 of the full
    board.
    """
    state: WordState = table.scrabbleship
    seats = table.seats
    state.letters, state.bag = EMPTY * state.grid.area, list(TILES)
    state.racks, state.berths = [[] for _ in seats], [{} for _ in seats]
    state.fleets, state.wrecks = [[] for _ in seats], [[] for _ in seats]
    state.points, state.winnings, state.searched = ([0 for _ in seats] for _ in range(3))
    for seat in seats:
        table.rules.fill_rack(table, seat)
    table.emit("tiles_dealt")
    for seat in seats:
        table.rules.hide_fleet(table, seat)


@setting_up.rule("S2")
def hide_fleet(table: Table, seat: int) -> None:
    """Each player hides five ships in their sea, across or down and without overlap. They are
    {carrier_length}, {battleship_length}, {cruiser_length}, {submarine_length} and
    {destroyer_length} squares long.

    [extra_ships] Ruling: Each also hides extra ships, {extra_ships} in all, of {frigate_length}
    and {corvette_length} squares by turns.
    """
    state: WordState = table.scrabbleship
    layout = table.ask(seat, HideFleet()) or random_layout(table.params, table.chance["fleets"])
    for kind, run in berths_of(table.params, layout).items():
        ship = f"{table.name(seat)}'s {kind}"
        state.fleets[seat].append(ship)
        state.lengths[ship], state.berths[seat][ship] = len(run), tuple(run)
    table.emit("fleet_hidden", seat, layout=layout)


@firing.rule("S5")
def squares_fired_at(view: View, play: Play) -> list[int]:
    """[shot=whole_word] Ruling: A play fires at every square of every word that it forms, under
    old tiles as well as new.

    [shot=new_tiles] Ruling: A play fires only at the squares of its new tiles.
    """
    if view.params.shot == "new_tiles":
        return list(play.tiles)
    return [square for run in play.runs for square in run]


@firing.rule("S5")
def fire(table: Table, seat: int, squares: list[int]) -> None:
    """Every opponent's ship is hit on each of those squares that it lies on, so a word can strike
    several ships and several players. The player's own ships are safe, and no square of a ship is
    hit twice."""
    state: WordState = table.scrabbleship
    aimed, mask = set(squares), mask_of(squares)
    for owner in table.rules.opposing_fleets(table, seat):
        for ship, berth in list(state.berths[owner].items()):
            if not aimed.isdisjoint(berth):
                old = state.hits.get(ship, ())
                if new := [square for square in berth if square in aimed and square not in old]:
                    table.rules.hit_ship(table, seat, owner, ship, new)
        state.searched[owner] |= mask


@firing.rule()
def opposing_fleets(view: View, seat: int) -> list[int]:
    # The seats whose ships this one's words can hit. Variants take some away.
    return [other for other in view.seats if other != seat and view.scrabbleship.fleets[other]]


@firing.rule("S6")
def hit_ship(table: Table, seat: int, owner: int, ship: str, squares: list[int]) -> None:
    """A ship sinks when all its squares are hit. Everyone sees hits and wrecks, but only its
    owner knows where the rest of a ship lies.

    Ruling: As in Battleship, the owner says which ship was hit.
    """
    state: WordState = table.scrabbleship
    state.hits[ship] = tuple(sorted([*state.hits.get(ship, ()), *squares]))
    names = tuple([state.grid.names[square] for square in squares])
    sunk = not state.unhit(ship)
    if sunk:
        state.take_ship(owner, ship)
        state.wrecks[owner].append(ship)
    table.emit("ship_hit", seat, owner=owner, ship=ship, squares=names)
    if sunk:
        table.emit("ship_sunk", seat, owner=owner, ship=ship)
