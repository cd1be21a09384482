"""What bots think that deeds and houses are worth."""

from collections.abc import Sequence
from functools import lru_cache

from explorer.core.view import View

from .board import HOTEL, Track
from .state import MonopolyState

VICTORY = 1e6  # dollars
WELL_BUILT = 3  # houses: where rents rise most for the money
ALL_BUT_ONE = 0.15  # of a full group's premium, for a group of three that lacks one street
OPEN_GROUP = 0.4  # of a street's part of that premium, while anyone might complete the group


@lru_cache
def _when_full(track: Track) -> dict[str, float]:
    """A full group is worth, beyond its deeds, most of one visit to each street well built."""
    return {
        group: 0.7 * sum(track.deeds[name].rent[WELL_BUILT] for name in names)
        for group, names in track.color_groups.items()
    }


@lru_cache
def _premiums(
    track: Track, railroad_rent: int, utility_rise: int, rent_percent: int
) -> dict[str, list[float]]:
    """What the first deed of each group is worth beyond its price, then the second, and so on."""

    def premium(group: str, held: int) -> float:
        if held < 2:
            return 0
        if group == "railroad":
            return float(held * railroad_rent * (2 ** (held - 1) - 1) / 2)
        if group == "utility":
            return 7 * utility_rise
        return _when_full(track)[group] * (1 if held == len(track.groups[group]) else ALL_BUT_ONE)

    scale = (rent_percent / 100) ** 0.5  # where rents are high, cash is short too
    return {
        group: [(premium(group, n + 1) - premium(group, n)) * scale for n in range(len(names))]
        for group, names in track.groups.items()
    }


def worth_of_deeds(
    view: View, seat: int, deeds: Sequence[str], without: Sequence[str] = ()
) -> float:
    """What these deeds add to a seat's own, once it has parted with some of those."""
    state: MonopolyState = view.monopoly
    params, track, owner, total = view.params, state.track, state.owner, 0.0
    added: list[str] = []
    for name in deeds:
        deed, group, held = track.deeds[name], track.group_of[name], 0
        for other in group:
            if other in added or (owner.get(other) == seat and other not in without):
                held += 1
        added.append(name)
        total += deed.price
        if held:
            rise = params.both_utilities_multiplier - params.one_utility_multiplier
            premiums = _premiums(track, params.railroad_rent, rise, params.rent_percent)
            total += premiums[deed.group][held]
        elif len(group) == 1 and deed.rent:
            total += _when_full(track)[deed.group] * (params.rent_percent / 100) ** 0.5
        if name in state.mortgaged:
            total -= state.tariff.lift_cost[name]
    return total


def promise_of_deeds(view: View, buyer: int, deeds: Sequence[str]) -> float:
    """What deeds may yet come to, where their worth to a buyer does not show it: the bank still
    has a part of the group, or the buyer has none."""
    state, track, total = view.monopoly, view.monopoly.track, 0.0
    for name in deeds:
        holders = [*map(state.owner.get, track.group_of[name])]
        if None in holders or (buyer not in holders and not state.bankrupt[buyer]):
            deed = track.deeds[name]
            total += _when_full(track).get(deed.group, 3 * deed.price) / len(holders)
    return float(OPEN_GROUP * total * (view.params.rent_percent / 100) ** 0.5)


@lru_cache(maxsize=4096)
def payback(track: Track, street: str, level: int, extra_hotel_houses: int) -> float:
    """The rent that a dollar of building adds to each visit, looking ahead to three houses."""
    goal = max(level + 1, WELL_BUILT)
    houses = extra_hotel_houses if level >= HOTEL else goal - level
    rents = track.built_rent[street]
    return (rents[goal] - rents[level]) / houses / track.deeds[street].house_cost


@lru_cache
def _built_rents(track: Track) -> dict[str, tuple[int, ...]]:
    return {**track.built_rent}  # a plain dict is read twice as fast as a fixed one


def worst_rent(state: MonopolyState, seat: int) -> int:
    """The highest rent that others' buildings could cost a seat."""
    worst, owner, rents = 0, state.owner, _built_rents(state.track)
    for street, level in state.level.items():
        if owner[street] != seat and (rent := rents[street][level]) > worst:
            worst = rent
    percent: int = state.params.rent_percent
    return worst * percent // 100
