"""Exact probability, worked out through a rule set's own functions."""

from explorer.odds.arena import duel, matchups
from explorer.odds.battles import battle, conquest_table, roll
from explorer.odds.squares import landing

__all__ = ["battle", "conquest_table", "duel", "landing", "matchups", "roll"]
