"""Exact probability, worked out through a rule set's own functions."""

from explorer.odds.battles import battle, conquest_table, roll
from explorer.odds.squares import landing

__all__ = ["battle", "conquest_table", "landing", "roll"]
