"""The Monopoly board: a position on it, and the long-run shares of its squares."""

from explorer.core.lazy import Later
from explorer.draw.scene import Art, Picture

from .plate import landing_plate
from .position import draw
from .shares import ranking_spec, shares_spec

ART = Art(
    {"monopoly": Picture("Monopoly", draw, ("net_worth", "cash", "deeds", "houses", "hotels"))},
    plates=(landing_plate,),
    kit=Later("explorer.games.monopoly", "kit.kit"),
)

__all__ = ["ART", "ranking_spec", "shares_spec"]
