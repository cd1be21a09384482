"""What bots think that deeds and houses are worth."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from explorer.core.params import Params
from explorer.core.rules import Rules
from explorer.core.view import View

from .board import HOTEL, LEVELS, Track, track_of
from .state import MonopolyState
from .tariff import tariff_of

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


class Tables:
    """What bots look up under one rule set, in plain dicts, which are quicker than fixed ones."""

    def __init__(self, rules: Rules) -> None:
        track, params = track_of(rules), rules.params
        tariff = tariff_of(track, params)
        scale = (params.rent_percent / 100) ** 0.5  # where rents are high, cash is short too
        # A deed's price, the rest of its group, and its premium to whoever has 0, 1... of those.
        self.deeds: dict[str, tuple[int, list[str], list[float]]] = {}
        for group, names in track.groups.items():
            totals = [_premium(track, params, group, held) for held in range(len(names) + 1)]
            steps = [(more - fewer) * scale for fewer, more in pairwise(totals)]
            for name in names:
                self.deeds[name] = track.prices[name], [n for n in names if n != name], steps
        # The rest go by a street's level. A full street has no `payback`.
        most, extra = HOTEL - 1 + params.hotels_per_street, params.extra_hotel_houses
        self.paybacks = {
            street: [payback(track, street, n, extra) if n < most else 0 for n in LEVELS]
            for street in track.built_rent
        }
        self.costs, self.rents = {**tariff.next_building}, {**track.built_rent}
        self.proceeds = {  # of selling its buildings and mortgaging it
            deed: [loan + resale for resale in tariff.resale.get(deed, (0,))]
            for deed, loan in tariff.loan.items()
        }


def tables(view: View) -> Tables:
    try:
        found: Tables = view.rule_set.memo[Tables]
    except KeyError:
        found = view.rule_set.memo[Tables] = Tables(view.rule_set)
    return found


def _premium(track: Track, params: Params, group: str, held: int) -> float:
    """What so many deeds of a group are worth beyond their prices."""
    if group in track.color_groups and held == len(track.groups[group]):
        return _when_full(track)[group]
    if held < 2:
        return 0
    if group == "railroad":
        return float(held * params.railroad_rent * (2 ** (held - 1) - 1) / 2)
    if group == "utility":
        return float(7 * (params.both_utilities_multiplier - params.one_utility_multiplier))
    return _when_full(track)[group] * ALL_BUT_ONE


def worth_of_deeds(
    view: View, seat: int, deeds: Sequence[str], without: Sequence[str] = ()
) -> float:
    """What these deeds add to a seat's own, once it has parted with some of those."""
    state: MonopolyState = view.monopoly
    appraisals, owner, total = tables(view).deeds, state.owner, 0.0
    added: tuple[str, ...] = ()
    for name in deeds:
        price, others, premiums = appraisals[name]
        held = 0
        for other in others:
            if (owner.get(other) == seat and other not in without) or other in added:
                held += 1
        added += (name,)
        total = total + price + premiums[held]
        if name in state.mortgaged:
            total -= state.tariff.lift_cost[name]
    return total


def promise_of_deeds(view: View, buyer: int, deeds: Sequence[str]) -> float:
    """What deeds may yet come to, where their worth to a buyer does not show it: the bank still
    has a part of the group, or the buyer has none."""
    state, track, total = view.monopoly, view.monopoly.track, 0.0
    for name in deeds:
        group, unsold, is_new = track.group_of[name], False, not state.bankrupt[buyer]
        for other in group:
            if other not in state.owner:
                unsold = True
            elif state.owner[other] == buyer:
                is_new = False
        if unsold or is_new:
            deed = track.deeds[name]
            total += _when_full(track).get(deed.group, 3 * deed.price) / len(group)
    return total and float(OPEN_GROUP * total * (view.params.rent_percent / 100) ** 0.5)


def payback(track: Track, street: str, level: int, extra_hotel_houses: int) -> float:
    """The rent that a dollar of building adds to each visit, looking ahead to three houses."""
    goal = max(level + 1, WELL_BUILT)
    houses = extra_hotel_houses if level >= HOTEL else goal - level
    rents = track.built_rent[street]
    return (rents[goal] - rents[level]) / houses / track.deeds[street].house_cost


def worst_rent(view: View, seat: int) -> int:
    """The highest rent that others' buildings could cost a seat."""
    state: MonopolyState = view.monopoly
    worst, owner, rents = 0, state.owner, tables(view).rents
    for street, level in state.level.items():
        if owner[street] != seat and (rent := rents[street][level]) > worst:
            worst = rent
    percent: int = state.params.rent_percent
    return worst * percent // 100
