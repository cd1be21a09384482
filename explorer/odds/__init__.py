"""Exact probability, worked out through a rule set's own functions."""

from explorer.odds.arena import duel, matchups
from explorer.odds.battles import battle, conquest_table, roll
from explorer.odds.bribery import treachery
from explorer.odds.checks import check
from explorer.odds.paths import path
from explorer.odds.samples import sample
from explorer.odds.spaces import sample_space
from explorer.odds.squares import landing
from explorer.odds.transitions import transition

__all__ = [
    "battle",
    "check",
    "conquest_table",
    "duel",
    "landing",
    "matchups",
    "path",
    "roll",
    "sample",
    "sample_space",
    "transition",
    "treachery",
]
