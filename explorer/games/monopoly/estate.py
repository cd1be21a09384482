"""A bot's survey of its deeds, which stands until one of the board's deeds changes hands."""

from collections.abc import Mapping
from functools import cached_property

from explorer.games.monopoly.appraisal import PREMIUM
from explorer.games.monopoly.board import COLOR_GROUPS, DEEDS

_BEST_FIRST = sorted(COLOR_GROUPS.items(), key=lambda each: PREMIUM[each[0]], reverse=True)
_STREETS = {group: frozenset(names) for group, names in COLOR_GROUPS.items()}


class Estate:
    """It follows from `owner` alone, so it is a cache and no part of a bot's memory."""

    def __init__(self, owner: Mapping[str, int], seat: int) -> None:
        self.owner, self.seat = dict(owner), seat
        self.deeds = [deed for deed, holder in owner.items() if holder == seat]
        own = set(self.deeds)
        self.groups = [group for group, streets in _STREETS.items() if streets <= own]

    def earning_power(self, deed: str) -> tuple[bool, bool, int]:
        """Sorts deeds by what it costs to lose their rent."""
        square = DEEDS[deed]
        return square.group in self.groups, not square.house_cost, square.price

    @cached_property
    def spares(self) -> list[str]:
        """The deeds that it would mortgage to build: those that earn little."""
        earners = (*self.groups, "railroad")
        return [deed for deed in self.deeds if DEEDS[deed].group not in earners]

    @cached_property
    def shares(self) -> list[dict[int, list[str]]]:
        """The colour groups that it could complete by trading, best first: streets by holder."""
        begun, shares = {DEEDS[deed].group for deed in self.deeds}, []
        for group, names in _BEST_FIRST:
            if group in begun and group not in self.groups and self.owner.keys() >= _STREETS[group]:
                holders: dict[int, list[str]] = {}
                for name in names:
                    holders.setdefault(self.owner[name], []).append(name)
                shares.append(holders)
        return shares
