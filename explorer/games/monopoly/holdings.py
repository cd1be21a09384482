"""What follows from who owns which deed, worked out afresh only when a deed changes hands."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from operator import itemgetter
from typing import Protocol

from .board import STOCK, Track

Share = Mapping[int, tuple[str, ...]]  # a colour group's streets, by the seats that hold them


class _Layout:
    """What every survey of one board needs."""

    __slots__ = ("by_earnings", "dearest_first", "prices", "unsold")

    def __init__(self, track: Track) -> None:
        deeds, self.prices = track.deeds, {**track.prices}
        self.unsold: Mapping[str, int | None] = dict.fromkeys(deeds)
        self.by_earnings = sorted(deeds, key=lambda n: (not deeds[n].house_cost, deeds[n].price))
        # The first name comes twice if it is alone, so that the getter still gives a tuple.
        self.dearest_first = [
            (group, names, itemgetter(*names, *names[: len(names) == 1]), _sharer(names))
            for group, names in reversed(track.color_groups.items())
        ]


_layout = lru_cache(maxsize=16)(_Layout)


def _sharer(names: tuple[str, ...]) -> Callable[[tuple[int, ...]], Share]:
    @lru_cache(maxsize=1024)
    def share(holders: tuple[int, ...]) -> Share:
        streets = list(zip(names, holders, strict=False))
        return {seat: tuple(name for name, each in streets if each == seat) for seat in holders}

    return share


class Holdings:
    """A survey of `owner`. Nothing in it depends on the order in which the deeds were bought."""

    __slots__ = (
        "_deeds",
        "_layout",
        "_minor",
        "_prices",
        "grouped",
        "groups",
        "owner",
        "shares",
        "track",
    )

    def __init__(self, owner: Mapping[str, int], track: Track) -> None:
        self.owner, self.track = {**owner}, track
        self._layout = layout = _layout(track)
        self.groups: dict[int, tuple[str, ...]] = {}  # by seat: its full groups, dearest first
        self.grouped: set[str] = set()  # the streets of everyone's full colour groups
        self.shares: dict[int, list[Share]] = {}  # by seat: groups that trading could complete
        self._deeds: dict[int, list[str]] = {}
        self._minor: dict[int, list[str]] = {}
        self._prices: dict[int, int] = {}
        everything = {**layout.unsold, **owner}
        for group, names, holders_of, share_of in layout.dearest_first:
            holders = holders_of(everything)
            if None in holders:
                continue
            share = share_of(holders)
            if len(share) == 1:
                self.groups[holders[0]] = *self.groups.get(holders[0], ()), group
                self.grouped.update(names)
            else:
                for seat in share:
                    self.shares.setdefault(seat, []).append(share)

    def deeds(self, seat: int) -> list[str]:
        """A seat's deeds, beginning with those that earn least when they stand alone."""
        if seat not in self._deeds:
            owner, deeds = self.owner, self._layout.by_earnings
            self._deeds[seat] = [deed for deed in deeds if deed in owner and owner[deed] == seat]
        return self._deeds[seat]

    def minor_deeds(self, seat: int) -> list[str]:
        """Those of `deeds` that are neither railroads nor in a full colour group."""
        if seat not in self._minor:
            kept = self.grouped.union(self.track.railroads)
            self._minor[seat] = [deed for deed in self.deeds(seat) if deed not in kept]
        return self._minor[seat]

    def prices(self) -> Mapping[int, int]:
        """The sum of the printed prices of each owner's deeds."""
        if not self._prices:
            prices, printed = dict.fromkeys(self.owner.values(), 0), self._layout.prices
            for deed, seat in self.owner.items():
                prices[seat] += printed[deed]
            self._prices = prices
        return self._prices


_latest = Holdings({}, STOCK)


class _Owned(Protocol):
    owner: dict[str, int]
    track: Track


def holdings(state: _Owned) -> Holdings:
    """Rules and edits change `owner` directly, so the last survey is checked against it."""
    global _latest
    survey = _latest
    if survey.owner != state.owner or survey.track is not state.track:
        survey = _latest = Holdings(state.owner, state.track)
    return survey
