"""What bots think that deeds and houses are worth."""

from collections.abc import Sequence
from functools import cache

from explorer.engine.view import View
from explorer.games.monopoly.board import BUILT_RENT, COLOR_GROUPS, DEEDS, GROUPS, HOTEL
from explorer.games.monopoly.building import lift_cost
from explorer.games.monopoly.state import MonopolyState

WELL_BUILT = 3  # houses: where rents rise most for the money
ALL_BUT_ONE = 0.15  # of a full group's premium, for a group of three that lacks one street

# A full group is worth, beyond its deeds, most of one visit to each of its streets well built.
PREMIUM = {
    group: 0.7 * sum(DEEDS[name].rent[WELL_BUILT] for name in names)
    for group, names in COLOR_GROUPS.items()
}


def premium(view: View, group: str, held: int) -> float:
    """What so many deeds of a group are worth beyond their prices."""
    if held < 2:
        return 0
    if group == "railroad":
        return float(held * view.params.railroad_rent * (2 ** (held - 1) - 1) / 2)
    if group == "utility":
        return float(
            7 * (view.params.both_utilities_multiplier - view.params.one_utility_multiplier)
        )
    return PREMIUM[group] * (1 if held == len(GROUPS[group]) else ALL_BUT_ONE)


def worth_of_deeds(
    view: View, seat: int, deeds: Sequence[str], without: Sequence[str] = ()
) -> float:
    """What these deeds add to a seat's own, once it has parted with some of those."""
    state: MonopolyState = view.monopoly
    total = 0.0
    held: dict[str, int] = {}
    for name in deeds:
        deed = DEEDS[name]
        group = deed.group
        if group not in held:
            held[group] = state.held_in(seat, group)
            for gone in without:
                held[group] -= DEEDS[gone].group == group
        held[group] += 1
        total += deed.price
        if held[group] > 1:
            more = premium(view, group, held[group]) - premium(view, group, held[group] - 1)
            total += more * (view.params.rent_percent / 100) ** 0.5  # cash is short too
        if name in state.mortgaged:
            total -= lift_cost(state, name)
    return total


@cache
def payback(street: str, level: int, extra_hotel_houses: int) -> float:
    """The rent that a dollar of building adds to each visit, looking ahead to three houses."""
    goal = max(level + 1, WELL_BUILT)
    houses = extra_hotel_houses if level >= HOTEL else goal - level
    rents = BUILT_RENT[street]
    return (rents[goal] - rents[level]) / houses / DEEDS[street].house_cost


def worst_rent(state: MonopolyState, seat: int) -> int:
    """The highest rent that others' buildings could cost a seat."""
    if not state.level:
        return 0
    worst, owner = 0, state.owner
    for street, level in state.level.items():
        if owner[street] != seat and (rent := BUILT_RENT[street][level]) > worst:
            worst = rent
    return state.scaled(worst)
