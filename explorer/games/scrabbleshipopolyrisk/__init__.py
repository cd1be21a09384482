"""Scrabbleshipopolyrisk: Riskopoly and Scrabbleship, joined by ships that add dice to battles."""

from explorer.core.lazy import Later
from explorer.games import riskopoly, scrabbleship
from explorer.games.scrabbleship.params import SMALL_BOARD

from . import goods, joining, navy
from .bots import BOTS
from .events import EVENTS
from .fitting import fit_map
from .state import NavyState

DESIGN = riskopoly.DESIGN.merge(scrabbleship.WORD_BOARD).extend(
    name="scrabbleshipopolyrisk",
    title="Scrabbleshipopolyrisk",
    slowness=3,
    about="Monopoly buys Risk's armies, ships add dice to its battles, and words sink the ships. "
    "Best with 3 to 5 players.",
    params=[*navy.PARAMS, joining.TURN_ORDER],
    outcomes=("conquest", "bankruptcy"),
    featured=("army_cost", "ship_die", "max_ship_dice", "starting_cash", "victory_share"),
    presets={**riskopoly.DESIGN.presets, "small_board": SMALL_BOARD},
    checks=[navy.check_there_is_a_coast],
    chapters=[joining.rounds, navy.chapter, joining.chapter, goods.chapter],
    events=EVENTS,
    sections={"scrabbleship": NavyState},
    support=navy.SUPPORT,
    bots=BOTS,
    fit_map=fit_map,
    art=[Later(__name__, "picture.ART")],
    screens=[Later(__name__, "screen.SCREEN")],
    workbenches=[Later(__name__, "workbench.WORKBENCH")],
)
