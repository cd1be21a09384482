"""Setting up."""

from itertools import cycle, islice

from explorer.core.book import Chapter
from explorer.core.table import Table

from .board import ISLANDERS, WesterosBoard
from .state import BEYOND_THE_WALL, DEEDS, NEUTRAL, Realm

chapter = Chapter("Setting up")


@chapter.rule("W1")
def set_up_westeros(table: Table) -> None:
    """Six houses each hold their home region, with a citadel on their seat; Baratheon has a
    second at King's Landing. Neutrals hold the Stormlands, the Riverlands and the Vale.

    Ruling: The order of play is Stark, Baratheon, Lannister, Tyrell, Martell and the Iron
    Islanders. Baratheon's home is the Crownlands. Regions give no bonus, and there are no cards,
    missions or closing move.
    """
    realm: Realm = table.westeros
    board: WesterosBoard = table.board
    seats = {house.name: seat for seat, house in enumerate(board.houses)}
    realm.owner = {name: seats.get(each["house"], NEUTRAL) for name, each in board.places.items()}
    places = [*board.territories, *board.citadels.values(), BEYOND_THE_WALL]
    realm.troops, realm.knights, realm.catapults = (dict.fromkeys(places, 0) for _ in range(3))
    table.rules.starting_forces(table)
    table.rules.starting_fleets(table)
    for deed in DEEDS:
        table.tally(0, deed, 0)  # so that every game has every column


@chapter.rule("W3")
def starting_forces(table: Table) -> None:
    """Ruling: A territory's first garrison is {starting_yields} times its yield, and never empty.
    Every house starts with {starting_gold} gold, and musters on its first turn too."""
    realm: Realm = table.westeros
    realm.gold = [table.params.starting_gold for _ in table.seats]
    for territory in realm.owner:
        troops = table.rules.troop_yield(table, territory) * table.params.starting_yields
        realm.troops[territory] = max(troops, 1)


@chapter.rule("W5")
def starting_fleets(table: Table) -> None:
    """The Iron Islanders start with a fleet of {islander_ships}, and each other house with
    {starting_ships}. Ships begin and end every turn in a port."""
    realm: Realm = table.westeros
    realm.ships = dict.fromkeys(table.board.ports, 0)
    for house in table.board.houses:
        islanders = house.name == ISLANDERS
        ships = table.params.islander_ships if islanders else table.params.starting_ships
        for port in islice(cycle(house.ships), ships):
            realm.ships[port] += 1
