"""Subnautica War: a diceless war of sea creatures on a map of hexes."""

from explorer.core.base import BASE
from explorer.core.design import Turn
from explorer.core.lazy import Later

from . import draft, fighting, powers, recruiting, turn, victory
from .bots import BOTS
from .events import EVENTS
from .fitting import fit_map, map_rows
from .hexes import seabed
from .params import PARAMS
from .state import Seabed

DESIGN = BASE.extend(
    name="subnautica",
    title="Subnautica War",
    slowness=10,
    about="Twelve sea creatures fight for twelve biomes, without dice.",
    params=PARAMS,
    defaults={"max_rounds": 100},
    outcomes=("conquest",),
    featured=("army_cap_turns", "army_cap", "reaper_hp", "biter_swarm_bonus", "victory_share"),
    chapters=[
        fighting.creatures,
        draft.chapter,
        turn.chapter,
        recruiting.chapter,
        turn.moving,
        turn.attacking,
        fighting.chapter,
        powers.chapter,
        victory.chapter,
    ],
    events=EVENTS,
    sections={"subnautica": Seabed},
    setup=("draft_tiles",),
    turns={"subnautica": Turn("Subnautica", "subnautica_turn", "plays_subnautica")},
    bots=BOTS,
    art=[Later(__name__, "picture.ART")],
    screens=[Later(__name__, "screen.SCREEN")],
    workbenches=[Later(__name__, "workbench.WORKBENCH")],
    odds={name: Later(__name__, f"arena.{name}") for name in ("duel", "matchups")},
    assumptions={"duel": Later(__name__, "arena.ASSUMED")},
    board=seabed(),
    fit_map=fit_map,
    map_rows=map_rows,
    map_names={"subnautica": "The stock seabed"},
)
