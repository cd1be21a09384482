"""Riskopoly: Risk and Monopoly side by side, with a bridge of money, armies and deals."""

from explorer.core.lazy import Later
from explorer.games import monopoly, risk

from . import economy, goods, one_board, promises, teams, victory
from .bots import BOTS
from .events import EVENTS
from .fitting import fit_map
from .params import PARAMS, PRESETS, check_prices, check_teams
from .state import RiskopolyState

DESIGN = risk.DESIGN.merge(monopoly.DESIGN).extend(
    name="riskopoly",
    title="Riskopoly",
    about="Monopoly's money buys Risk's armies, and land pays at Go. Win on either board.",
    params=PARAMS,
    without=["victory_territories"],
    defaults={"house_supply": 0, "hotel_supply": 0},
    outcomes=("conquest", "bankruptcy"),
    featured=("army_cost", "army_refund", "starting_cash", "go_per_territory", "victory_share"),
    presets=PRESETS,
    checks=[check_prices, check_teams],
    chapters=[
        economy.at_go,
        economy.chapter,
        one_board.chapter,
        goods.chapter,
        promises.chapter,
        teams.chapter,
        victory.chapter,
    ],
    events=EVENTS,
    sections={"riskopoly": RiskopolyState},
    setup=("form_teams", *monopoly.DESIGN.setup, *risk.DESIGN.setup),
    turns={**monopoly.DESIGN.turns, **risk.DESIGN.turns},
    bots=BOTS,
    fit_map=fit_map,
    art=[Later(__name__, "picture.ART")],
    screens=[Later(__name__, "screen.SCREEN")],
    workbenches=[Later(__name__, "workbench.WORKBENCH")],
)
