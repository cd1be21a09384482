"""What follows from who owns which deed, brought up to date as deeds change hands."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Protocol

from .board import Track

Streets = tuple[str, ...]
Share = Mapping[int, Streets]  # a colour group's streets, by the seats that hold them


@lru_cache(maxsize=16)
def _layout(track: Track) -> tuple[dict[str, int], dict[str, tuple[int, Streets]]]:
    """Each deed's rank by what it earns alone; and its price and colour group, if it has one."""
    deeds = track.deeds
    ranked = sorted(deeds, key=lambda name: (not deeds[name].house_cost, deeds[name].price))
    facts = {name: (d.price, track.color_groups.get(d.group, ())) for name, d in deeds.items()}
    return {name: rank for rank, name in enumerate(ranked)}, facts


class Holdings:
    """A survey of its own copy of `owner`. Read it through `holdings`, which checks that copy.

    Nothing in it depends on the order in which the deeds changed hands.
    """

    def __init__(self, track: Track) -> None:
        ranks, self._facts = _layout(track)
        self.track, self._rank = track, ranks.__getitem__
        self.owner: dict[str, int] = {}
        self.groups: dict[int, tuple[Streets, ...]] = {}  # by seat: its full groups, dearest first
        self.grouped: set[str] = set()  # the streets of everyone's full colour groups
        self.shares: dict[int, list[Share]] = {}  # by seat: groups that trading could complete
        self._deeds: dict[int, list[str]] = {}
        self._unsorted: set[int] = set()  # the seats whose `_deeds` are out of order
        self._prices: dict[int, int] = {}
        self._sold: dict[Streets, Share | None]  # None while the bank has a street of the group
        self._sold = dict.fromkeys(reversed(track.color_groups.values()))

    def deeds(self, seat: int) -> Sequence[str]:
        """A seat's deeds, beginning with those that earn least when they stand alone."""
        if seat in self._unsorted:
            self._unsorted.remove(seat)
            self._deeds[seat].sort(key=self._rank)
        return self._deeds.get(seat, ())

    def prices(self) -> Mapping[int, int]:
        """The sum of the printed prices of each owner's deeds."""
        return self._prices

    def move(self, deeds: Iterable[str], seat: int | None) -> None:
        """Note that these deeds are now a seat's, or the bank's."""
        owner, prices, regroup = self.owner, self._prices, False
        for deed in deeds:
            price, streets = self._facts[deed]
            if deed in owner:
                giver = owner.pop(deed)
                self._deeds[giver].remove(deed)
                prices[giver] -= price
                if not prices[giver]:
                    del prices[giver]
            if seat is not None:
                owner[deed] = seat
                self._deeds.setdefault(seat, []).append(deed)
                self._unsorted.add(seat)
                prices[seat] = prices.get(seat, 0) + price
            if streets and ((share := self._share(streets)) or seat is None):
                self._sold[streets], regroup = share, True
                if share and len(share) == 1:
                    self.grouped.update(streets)
                elif deed in self.grouped:
                    self.grouped.difference_update(streets)
        if regroup:
            self._regroup()

    def _share(self, streets: Streets) -> Share | None:
        owner = self.owner
        for street in streets:
            if street not in owner:
                return None
        share: dict[int, Streets] = {}
        for street in streets:
            seat = owner[street]
            share[seat] = (*share[seat], street) if seat in share else (street,)
        return share

    def _regroup(self) -> None:
        groups: dict[int, tuple[Streets, ...]] = {}
        shares: dict[int, list[Share]] = {}
        for streets, share in self._sold.items():
            if share:
                for seat in share:
                    if len(share) == 1:
                        groups[seat] = (*groups[seat], streets) if seat in groups else (streets,)
                    elif seat in shares:
                        shares[seat].append(share)
                    else:
                        shares[seat] = [share]
        self.groups, self.shares = groups, shares

    def catch_up(self, owner: Mapping[str, int]) -> None:
        """Note every deed whose owner is another than it thought."""
        moved: dict[int | None, list[str]] = {}
        for deed in self.owner | dict(owner):
            if owner.get(deed) != self.owner.get(deed):
                moved.setdefault(owner.get(deed), []).append(deed)
        for seat, deeds in moved.items():
            self.move(deeds, seat)


class _Surveyed(Protocol):
    owner: dict[str, int]
    survey: Holdings


def holdings(state: _Surveyed) -> Holdings:
    """Users' rules and edits change `owner` directly, so the survey is checked against it."""
    if state.survey.owner != state.owner:
        state.survey.catch_up(state.owner)
    return state.survey
