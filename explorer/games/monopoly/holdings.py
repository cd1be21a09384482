"""What follows from who owns which deed, worked out afresh only when a deed changes hands."""

from collections.abc import Mapping
from functools import cache
from operator import itemgetter

from .board import COLOR_GROUPS, DEEDS, PRICES

Share = Mapping[int, tuple[str, ...]]  # a colour group's streets, by the seats that hold them

_UNSOLD: Mapping[str, int | None] = dict.fromkeys(DEEDS)
_DEAREST_FIRST = [(group, itemgetter(*names)) for group, names in reversed(COLOR_GROUPS.items())]
_BY_EARNINGS = sorted(DEEDS, key=lambda deed: (not DEEDS[deed].house_cost, PRICES[deed]))


class Holdings:
    """A survey of `owner`. Nothing in it depends on the order in which the deeds were bought."""

    __slots__ = ("_deeds", "_prices", "grouped", "groups", "owner", "shares")

    def __init__(self, owner: Mapping[str, int]) -> None:
        self.owner = {**owner}
        self.groups: dict[int, tuple[str, ...]] = {}  # by seat: its full groups, dearest first
        self.grouped: set[str] = set()  # the streets of everyone's full colour groups
        self.shares: dict[int, list[Share]] = {}  # by seat: groups that trading could complete
        self._deeds: dict[int, list[str]] = {}
        self._prices: dict[int, int] = {}
        everything = {**_UNSOLD, **owner}
        for group, holders_of in _DEAREST_FIRST:
            holders = holders_of(everything)
            if None in holders:
                continue
            share = _share(group, holders)
            if len(share) == 1:
                self.groups[holders[0]] = *self.groups.get(holders[0], ()), group
                self.grouped.update(COLOR_GROUPS[group])
            else:
                for seat in share:
                    self.shares.setdefault(seat, []).append(share)

    def deeds(self, seat: int) -> list[str]:
        """A seat's deeds, beginning with those that earn least when they stand alone."""
        if seat not in self._deeds:
            owner = self.owner
            self._deeds[seat] = [deed for deed in _BY_EARNINGS if owner.get(deed) == seat]
        return self._deeds[seat]

    def prices(self) -> Mapping[int, int]:
        """The sum of the printed prices of each owner's deeds."""
        if not self._prices:
            prices = dict.fromkeys(self.owner.values(), 0)
            for deed, seat in self.owner.items():
                prices[seat] += PRICES[deed]
            self._prices = prices
        return self._prices


@cache
def _share(group: str, holders: tuple[int, ...]) -> Share:
    streets = list(zip(COLOR_GROUPS[group], holders, strict=True))
    return {seat: tuple(name for name, holder in streets if holder == seat) for seat in holders}


_latest = Holdings({})


def holdings(owner: Mapping[str, int]) -> Holdings:
    """Rules and edits change `owner` directly, so the last survey is checked against it."""
    global _latest
    survey = _latest
    if survey.owner != owner:
        survey = _latest = Holdings(owner)
    return survey
