"""Subnautica War in the app: playing by clicking the map, and the arena for the Odds tab."""

from explorer.widgets.subnautica.arena import ArenaPanel, MatchupPanel, exact_figures
from explorer.widgets.subnautica.orders import AimDefenders, GiveOrder
from explorer.widgets.subnautica.placing import PickTile, PlaceRecruits

__all__ = ["CONTROLS", "ODDS", "exact_figures"]

CONTROLS = {"draft": PickTile, "recruit": PlaceRecruits, "order": GiveOrder, "aim": AimDefenders}
ODDS = (ArenaPanel, MatchupPanel)
