"""Westeros: a solo campaign for six houses, with gold, ships, sieges, treachery and the undead."""

from explorer.combat.rules import combat
from explorer.engine.base import BASE
from explorer.engine.design import Turn
from explorer.games.westeros import (
    alliances,
    arms,
    battles,
    conquest,
    moving,
    muster,
    navy,
    setup,
    ships,
    sieges,
    spending,
    treachery,
    turn,
    undead,
)
from explorer.games.westeros.board import WESTEROS
from explorer.games.westeros.bots import BOTS
from explorer.games.westeros.events import EVENTS
from explorer.games.westeros.params import PARAMS, SUPPORT, check_ties_end
from explorer.games.westeros.state import NEUTRAL, UNDEAD, Realm

DESIGN = BASE.extend(
    name="westeros",
    title="Westeros",
    about="Six houses muster, bribe, sail and besiege, until one rules or all are allied.",
    params=PARAMS,
    defaults={"max_rounds": 500},
    outcomes=("conquest", "alliance"),
    featured=("knight_cost", "citadel_bonus", "siege_turns", "muster", "victory_share", "undead"),
    checks=[check_ties_end],
    support=SUPPORT,
    chapters=[
        setup.chapter,
        turn.chapter,
        muster.chapter,
        moving.chapter,
        spending.chapter,
        treachery.chapter,
        battles.chapter,
        combat,
        arms.chapter,
        sieges.chapter,
        ships.chapter,
        navy.chapter,
        undead.chapter,  # before the alliances, since both listen for the end of a round
        alliances.chapter,
        conquest.chapter,
        turn.chronicle,
    ],
    events=EVENTS,
    sections={"westeros": Realm},
    setup=("set_up_westeros",),
    turns={"westeros": Turn("Westeros", "westeros_turn", "plays_westeros")},
    bots=BOTS,
    seat_counts=range(6, 7),
    default_seats=6,
    seat_names=tuple(house.name for house in WESTEROS.houses),
    outsiders={NEUTRAL: "Neutrals", UNDEAD: "Undead"},
    board=WESTEROS,
)
