"""What bots think that things on the map are worth, in dollars."""

from collections.abc import Sequence
from itertools import chain
from statistics import fmean

from explorer.core.view import View
from explorer.games.monopoly.appraisal import VICTORY

from .victory import team_territories, territories_to_win

ARMY = 30.0  # what an army is worth where it cannot be bought for less
RETURN = 250.0  # getting back onto a board
HORIZON = 8  # rounds that a bot looks ahead
ROUNDS_A_LAP = 5


def army_worth(view: View) -> float:
    params = view.params
    return float(max(min(params.army_cost, ARMY), params.army_refund))


def powers(view: View) -> list[float]:
    """What each seat has to win with: its cash and property, its armies, and those to come."""
    risk, army, keen = view.risk, army_worth(view), property_share(view)
    cash, assets = view.monopoly.cash, view.monopoly.assets
    totals = [cash[seat] + keen * (assets(seat) - cash[seat]) for seat in view.seats]
    to_come = HORIZON / 2 / view.params.territories_per_army
    for territory, holder in risk.owner.items():
        if holder >= 0:
            totals[holder] += army * (risk.armies[territory] + to_come)
    return totals


def property_share(view: View) -> float:
    """How much of its worth in Monopoly property keeps. Cheap armies end a game before it pays."""
    return float(min(view.params.army_cost / ARMY, 1))


def step_to_victory(view: View, seat: int, territories: int) -> float:
    """What so many more territories are worth for the part of a seat's way that they cover."""
    way = territories_to_win(view) - team_territories(view, seat)
    return fmean(powers(view)) * territories / max(way - territories / 2, 1)


def could_field(view: View, seat: int) -> float:
    """The armies that a seat could have for an attack within a few rounds, wherever it liked."""
    if view.monopoly.bankrupt[seat] or not view.risk.count(seat):
        return 0
    return float(view.monopoly.cash[seat] / view.params.army_cost + 2 * musters(view, seat))


def musters(view: View, seat: int) -> float:
    """About how many armies a seat's land brings in a round."""
    land = view.risk.count(seat) / view.params.territories_per_army
    return float(max(land, 3) + view.risk.region_bonus(seat))


def worth_of_land(view: View, seat: int, land: Sequence[str], gone: Sequence[str]) -> float:
    """What these territories add to a seat's own, once it has parted with some of those."""
    risk, params, army = view.risk, view.params, army_worth(view)
    owner, board = risk.owner, view.board
    lost = [owner[territory] for territory in gone].count(seat)
    if team_territories(view, seat) - lost + len(land) >= territories_to_win(view):
        return VICTORY
    a_round = len(land) * (
        army / params.territories_per_army + params.go_per_territory / ROUNDS_A_LAP
    )
    for name in dict.fromkeys(map(board.region_of.__getitem__, land)):
        region = board.regions[name]
        rest = (territory for territory in region.territories if territory not in land)
        if all(owner[territory] == seat and territory not in gone for territory in rest):
            a_round += params[region.param] * (army + params.go_continent_multiplier / ROUNDS_A_LAP)
    garrisons = army * sum(map(risk.armies.__getitem__, land))
    return float(garrisons + HORIZON / 2 * a_round + (0 if risk.count(seat) > lost else RETURN))


def pressure(view: View, seat: int, rival: int) -> int:
    """How many of a seat's armies could attack a rival."""
    owner, armies, neighbors = view.risk.owner, view.risk.armies, view.board.neighbors
    total = 0
    for origin, force in armies.items():
        if force > 1 and owner[origin] == seat:
            for target in neighbors[origin]:
                if owner[target] == rival:
                    total += force - 1
                    break
    return total


def pressure_on(view: View, seat: int) -> dict[int, int]:
    """The `pressure` of everyone next door on a seat, in one pass along its borders."""
    owner, armies, neighbors = view.risk.owner, view.risk.armies, view.board.neighbors
    around = chain.from_iterable(map(neighbors.__getitem__, view.risk.held(seat)))
    totals: dict[int, int] = {}
    for origin in dict.fromkeys(around):
        if armies[origin] > 1 and (holder := owner[origin]) != seat:
            totals[holder] = totals.get(holder, 0) + armies[origin] - 1
    return totals
