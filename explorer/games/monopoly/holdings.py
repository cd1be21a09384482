"""What follows from who owns which deed, worked out afresh only when a deed changes hands."""

from collections.abc import Mapping
from functools import cache
from operator import itemgetter

from explorer.games.monopoly.board import COLOR_GROUPS

Share = Mapping[int, tuple[str, ...]]  # a colour group's streets, by the seats that hold them

_DEAREST_FIRST = [
    (group, frozenset(names), itemgetter(*names)) for group, names in reversed(COLOR_GROUPS.items())
]


class Holdings:
    """A survey of `owner`. Nothing in it depends on the order in which the deeds were bought."""

    __slots__ = ("_deeds", "grouped", "groups", "owner", "shares")

    def __init__(self, owner: Mapping[str, int]) -> None:
        self.owner = {**owner}
        self.groups: dict[
            int, tuple[str, ...]
        ] = {}  # by seat: its full colour groups, dearest first
        self.grouped: set[str] = set()  # the streets of everyone's full colour groups
        self.shares: dict[int, list[Share]] = {}  # by seat: groups that trading could complete
        self._deeds: dict[int, frozenset[str]] = {}
        sold = self.owner.keys()
        for group, streets, holders_of in _DEAREST_FIRST:
            if sold >= streets:
                share = _share(group, holders := holders_of(owner))
                if len(share) == 1:
                    self.groups[holders[0]] = *self.groups.get(holders[0], ()), group
                    self.grouped |= streets
                else:
                    for seat in share:
                        self.shares.setdefault(seat, []).append(share)

    def deeds(self, seat: int) -> frozenset[str]:
        """A seat's deeds. They have no order, so sum them or pick by a key without ties."""
        if seat not in self._deeds:
            held = [deed for deed, holder in self.owner.items() if holder == seat]
            self._deeds[seat] = frozenset(held)
        return self._deeds[seat]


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
