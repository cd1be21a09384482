"""What bots think that deeds and houses are worth."""

from collections.abc import Sequence
from functools import cache, lru_cache

from explorer.core.view import View

from .board import BUILT_RENT, COLOR_GROUPS, DEEDS, GROUP_OF, GROUPS, HOTEL
from .state import MonopolyState

VICTORY = 1e6  # dollars
WELL_BUILT = 3  # houses: where rents rise most for the money
ALL_BUT_ONE = 0.15  # of a full group's premium, for a group of three that lacks one street
OPEN_GROUP = 0.4  # of a street's part of that premium, while anyone might complete the group

# A full group is worth, beyond its deeds, most of one visit to each of its streets well built.
PREMIUM = {
    group: 0.7 * sum(DEEDS[name].rent[WELL_BUILT] for name in names)
    for group, names in COLOR_GROUPS.items()
}


@lru_cache
def _premiums(railroad_rent: int, utility_rise: int, rent_percent: int) -> dict[str, list[float]]:
    """What the first deed of each group is worth beyond its price, then the second, and so on."""

    def premium(group: str, held: int) -> float:
        if held < 2:
            return 0
        if group == "railroad":
            return float(held * railroad_rent * (2 ** (held - 1) - 1) / 2)
        if group == "utility":
            return 7 * utility_rise
        return PREMIUM[group] * (1 if held == len(GROUPS[group]) else ALL_BUT_ONE)

    scale = (rent_percent / 100) ** 0.5  # where rents are high, cash is short too
    return {
        group: [(premium(group, n + 1) - premium(group, n)) * scale for n in range(len(names))]
        for group, names in GROUPS.items()
    }


def worth_of_deeds(
    view: View, seat: int, deeds: Sequence[str], without: Sequence[str] = ()
) -> float:
    """What these deeds add to a seat's own, once it has parted with some of those."""
    state: MonopolyState = view.monopoly
    params, owner, total = view.params, state.owner, 0.0
    added: list[str] = []
    for name in deeds:
        deed, held = DEEDS[name], 0
        for other in GROUP_OF[name]:
            if other in added or (owner.get(other) == seat and other not in without):
                held += 1
        added.append(name)
        total += deed.price
        if held:
            rise = params.both_utilities_multiplier - params.one_utility_multiplier
            total += _premiums(params.railroad_rent, rise, params.rent_percent)[deed.group][held]
        if name in state.mortgaged:
            total -= state.tariff.lift_cost[name]
    return total


def promise_of_deeds(view: View, buyer: int, deeds: Sequence[str]) -> float:
    """What deeds may yet come to, where their worth to a buyer does not show it: the bank still
    has a part of the group, or the buyer has none."""
    state, total = view.monopoly, 0.0
    for name in deeds:
        holders = [*map(state.owner.get, GROUP_OF[name])]
        if None in holders or (buyer not in holders and not state.bankrupt[buyer]):
            total += PREMIUM.get(DEEDS[name].group, 3 * DEEDS[name].price) / len(holders)
    return float(OPEN_GROUP * total * (view.params.rent_percent / 100) ** 0.5)


@cache
def payback(street: str, level: int, extra_hotel_houses: int) -> float:
    """The rent that a dollar of building adds to each visit, looking ahead to three houses."""
    goal = max(level + 1, WELL_BUILT)
    houses = extra_hotel_houses if level >= HOTEL else goal - level
    rents = BUILT_RENT[street]
    return (rents[goal] - rents[level]) / houses / DEEDS[street].house_cost


def worst_rent(state: MonopolyState, seat: int) -> int:
    """The highest rent that others' buildings could cost a seat."""
    worst, owner = 0, state.owner
    for street, level in state.level.items():
        if owner[street] != seat and (rent := BUILT_RENT[street][level]) > worst:
            worst = rent
    return worst and state.scaled(worst)
