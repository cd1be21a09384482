"""Westeros: a solo campaign for six houses, with gold, ships, sieges, treachery and the undead."""

from explorer.core.base import BASE
from explorer.core.design import Turn
from explorer.core.lazy import Later
from explorer.odds.combat.rules import combat

from . import (
    alliances,
    arms,
    battles,
    conquest,
    events,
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
    war_events,
)
from .board import WESTEROS
from .bots import BOTS
from .fitting import fit_map, map_rows
from .params import PARAMS, SUPPORT, check_ties_end
from .state import NEUTRAL, UNDEAD, Realm

DESIGN = BASE.extend(
    name="westeros",
    title="Westeros",
    slowness=2,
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
    events=[*events.EVENTS, *war_events.EVENTS],
    sections={"westeros": Realm},
    setup=("set_up_westeros",),
    turns={"westeros": Turn("Westeros", "westeros_turn", "plays_westeros")},
    bots=BOTS,
    art=[Later(__name__, "picture.ART")],
    screens=[Later(__name__, "screen.SCREEN")],
    workbenches=[Later(__name__, "workbench.WORKBENCH")],
    odds={"treachery": Later(__name__, "treachery_odds.treachery")},
    assumptions={
        name: Later(__name__, f"assumptions.{name.upper()}")
        for name in ("battle", "path", "sea", "treachery")
    },
    seat_counts=range(6, 7),
    default_seats=6,
    seat_names=tuple(house.name for house in WESTEROS.houses),
    outsiders={NEUTRAL: "Neutrals", UNDEAD: "Undead"},
    board=WESTEROS,
    fit_map=fit_map,
    map_rows=map_rows,
    map_names={"westeros": "The stock Westeros"},
)
