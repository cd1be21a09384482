"""Monopoly, on the US board from before 2008."""

from explorer.core.base import BASE
from explorer.core.design import Turn
from explorer.core.lazy import Later

from . import building, deals, debts, deeds, jail, mortgages, squares, turn
from .bots import BOTS
from .events import EVENTS
from .fitting import MAP_NAMES, fit_map, map_rows
from .params import PARAMS
from .state import MonopolyState

DESIGN = BASE.extend(
    name="monopoly",
    title="Monopoly",
    about="Buy, trade and build until everyone else is bankrupt.",
    params=PARAMS,
    outcomes=("bankruptcy",),
    featured=("go_salary", "starting_cash", "rent_percent", "move_dice", "free_parking_jackpot"),
    chapters=[
        turn.chapter,
        squares.chapter,
        jail.chapter,
        deeds.chapter,
        building.chapter,
        mortgages.chapter,
        deals.chapter,
        debts.chapter,
    ],
    events=EVENTS,
    sections={"monopoly": MonopolyState},
    setup=("set_up_monopoly",),
    turns={"monopoly": Turn("Monopoly", "monopoly_turn", "plays_monopoly")},
    bots=BOTS,
    fit_map=fit_map,
    map_rows=map_rows,
    map_names=MAP_NAMES,
    art=[Later(__name__, "picture.ART")],
    screens=[Later(__name__, "screen.SCREEN")],
    workbenches=[Later(__name__, "workbench.WORKBENCH")],
    odds={
        "landing": Later(__name__, "shares.landing"),
        "transition": Later(__name__, "chain.board_chain"),
        "export_odds": Later(__name__, "chain.Squares"),
    },
    assumptions={"landing": Later(__name__, "landing.ASSUMED")},
)
