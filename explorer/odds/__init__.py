"""Exact probability, worked out through a rule set's own functions."""

from typing import TYPE_CHECKING

from explorer.core.lazy import loader as _loader

if TYPE_CHECKING:
    from explorer.odds.battles import battle, conquest_table, roll
    from explorer.odds.checks import check
    from explorer.odds.particular import duel, landing, matchups, treachery
    from explorer.odds.paths import path
    from explorer.odds.samples import sample
    from explorer.odds.spaces import sample_space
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

# These load when first used, since most bring numpy with them.
_LAZY = {
    "battle": "battles",
    "check": "checks",
    "conquest_table": "battles",
    "duel": "particular",
    "landing": "particular",
    "matchups": "particular",
    "path": "paths",
    "roll": "battles",
    "sample": "samples",
    "sample_space": "spaces",
    "transition": "transitions",
    "treachery": "particular",
}

if not TYPE_CHECKING:
    __getattr__ = _loader(__name__, _LAZY)

    def __dir__() -> list[str]:
        return __all__
