"""The Monopoly board: a position on it, and the long-run shares of its squares."""

from explorer.figures.monopoly.position import draw
from explorer.figures.monopoly.shares import ranking_spec, shares_spec
from explorer.figures.scene import Picture

PICTURE = Picture("Monopoly", draw, ("net_worth", "cash", "deeds", "houses", "hotels"))

__all__ = ["PICTURE", "ranking_spec", "shares_spec"]
