"""Subnautica War in the app: playing by clicking the map, and the arena for the Odds tab."""

from explorer.widgets.subnautica.arena import ArenaPanel, MatchupPanel
from explorer.widgets.subnautica.orders import AimDefenders, GiveOrder
from explorer.widgets.subnautica.placing import PickTile, PlaceRecruits

CONTROLS = {"draft": PickTile, "recruit": PlaceRecruits, "order": GiveOrder, "aim": AimDefenders}
ODDS = (ArenaPanel, MatchupPanel)
