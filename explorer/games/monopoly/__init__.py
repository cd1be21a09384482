"""Monopoly, on the US board from before 2008."""

from explorer.engine.base import BASE
from explorer.engine.design import Turn
from explorer.games.monopoly import building, deals, debts, deeds, jail, mortgages, squares, turn
from explorer.games.monopoly.bots import BOTS
from explorer.games.monopoly.events import EVENTS
from explorer.games.monopoly.params import PARAMS
from explorer.games.monopoly.state import MonopolyState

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
)
