"""Positions of the combined game."""

import explorer as rx
from tests.helpers import Scripted
from tests.scrabbleship.positions import table_with

GAME = "scrabbleshipopolyrisk"


def share_out(table, **holders):
    """The last two seats share the world, one army a territory, but for what is named."""
    risk = table.risk
    for index, name in enumerate(risk.owner):
        risk.owner[name], risk.armies[name] = table.seats[-1 - index % 2], 1
    for name, (seat, armies) in holders.items():
        risk.owner[name], risk.armies[name] = seat, armies
    return table


def front_line(attack_ships=0, defense_ships=0, **params):
    """Blue's Alaska faces Orange's Kamchatka, where each has posted so many ships."""
    table = Scripted(rx.rules(GAME, **params))
    share_out(table, Alaska=(0, 9), Kamchatka=(1, 5), Peru=(0, 1), Japan=(1, 1))
    state = table.scrabbleship
    for seat, ships in enumerate((attack_ships, defense_ships)):
        state.posts.update(dict.fromkeys(state.fleets[seat][:ships], "Kamchatka"))
    return table


def with_fleets(fleets=None, **params):
    """Four players with small, known fleets. Blue holds Alaska, and Orange Kamchatka."""
    return share_out(table_with(GAME, 4, fleets, **params), Alaska=(0, 9), Kamchatka=(1, 5))
