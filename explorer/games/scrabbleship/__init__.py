"""Scrabbleship: Battleship in which the shots are Scrabble words."""

from explorer.core.base import BASE
from explorer.core.design import Design, Turn
from explorer.core.lazy import Later

from . import fleets, running_out, scoring, turn, victory
from .bots import BOTS
from .events import EVENTS, FLEET_LOST
from .fitting import MAP_NAMES, fit_map, map_rows
from .params import PARAMS, SMALL_BOARD, check_fleet_fits
from .state import WordState
from .word_files import words_of

# The board without a way to win. A game that takes it up adds the rule `plays_scrabbleship`.
WORD_BOARD = Design().extend(
    params=PARAMS,
    checks=[check_fleet_fits],
    chapters=[fleets.setting_up, turn.chapter, fleets.firing, scoring.chapter, running_out.chapter],
    events=EVENTS,
    sections={"scrabbleship": WordState},
    setup=("set_up_scrabbleship",),
    words=words_of,
    fit_map=fit_map,
    map_rows=map_rows,
    map_names=MAP_NAMES,
    art=[Later(__name__, "picture.ART")],
    screens=[Later(__name__, "screen.SCREEN")],
    workbenches=[Later(__name__, "workbench.WORKBENCH")],
    turns={"scrabbleship": Turn("Scrabbleship", "scrabbleship_turn", "plays_scrabbleship")},
)

DESIGN = BASE.merge(WORD_BOARD).extend(
    name="scrabbleship",
    title="Scrabbleship",
    slowness=8,
    about="Lay words anywhere on the board to hit the ships hidden beneath. The last fleet wins.",
    outcomes=("last_fleet",),
    featured=("rack_size", "shot", "extra_ships", "grid_size", "when_tiles_run_out"),
    presets={"small_board": SMALL_BOARD},
    chapters=[victory.chapter],
    events=[FLEET_LOST],
    bots=BOTS,
)
