"""What the combined game adds to its three kits."""

from explorer.core.rules import Rules
from explorer.draw.kit import Kit, Tray, for_each_seat
from explorer.games.scrabbleship.params import fleet

_KEY = ("assign_ships", "ships_aid", "ship_dice", "pay_into_monopoly")


def kit(rules: Rules) -> Kit:
    ships = {name.capitalize(): 1 for name in fleet(rules.params)}
    markers = Tray("Ships, to post on the map", for_each_seat(rules, ships), 21, 14)
    return Kit(turn=["order_of_boards"], key=_KEY, trays=[markers])
