"""Subnautica War in the app: playing by clicking the map, and the arena for the Odds tab."""

from importlib.resources import files

from explorer.app.screen import Screen

from ..goal import GOAL
from .arena import ArenaPanel, MatchupPanel, exact_figures
from .cards import CreaturesTab
from .orders import AimDefenders, GiveOrder
from .placing import PickTile, PlaceRecruits

SCREEN = Screen(
    goal=GOAL,
    controls={"draft": PickTile, "recruit": PlaceRecruits, "order": GiveOrder, "aim": AimDefenders},
    odds=(ArenaPanel, MatchupPanel),
    tabs=(CreaturesTab,),
    exact_figures=exact_figures,
    style=(files(__name__) / "style.css").read_text("utf-8"),
)
