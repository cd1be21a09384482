"""Subnautica War: a diceless war of sea creatures on a map of hexes."""

from explorer.boards.hexes import seabed
from explorer.engine.base import BASE
from explorer.engine.design import Turn
from explorer.games.subnautica import draft, fighting, powers, recruiting, turn, victory
from explorer.games.subnautica.bots import BOTS
from explorer.games.subnautica.events import EVENTS
from explorer.games.subnautica.params import PARAMS
from explorer.games.subnautica.state import Seabed

DESIGN = BASE.extend(
    name="subnautica",
    title="Subnautica War",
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
    board=seabed(),
)
