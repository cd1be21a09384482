"""The deals across the boards that a bot thinks of. `Bargainer` adds the cash."""

from collections.abc import Iterator
from dataclasses import replace

from explorer.core.view import View
from explorer.games.monopoly.assets import tradable_deeds
from explorer.games.monopoly.bargaining import fair_price
from explorer.games.monopoly.deals import partners
from explorer.games.monopoly.goods import Side

from .appraisal import pressure, pressure_on
from .promises import promised_peace

CONTRACT_ROUNDS = 3
HARMLESS = 10  # a neighbour's armies against which it buys no truce


def deals_across_boards(view: View, seat: int) -> Iterator[Side]:
    bankrupt, land = view.monopoly.bankrupt, view.risk
    team, others = view.rules.team(view, seat), partners(view, seat)
    rivals, has_land = [other for other in others if other not in team], land.count(seat)
    for other in others:
        if bankrupt[seat] != bankrupt[other]:
            yield from _contracts(view, seat, other, rivals)
        if not has_land and land.count(other) > 1:
            weakest = min(land.held(other), key=land.armies.__getitem__)
            yield Side(seat, other, {}, {"territories": (weakest,)})
        elif land.hands[other] and not view.rules.uses_cards(view, other):
            yield Side(seat, other, {}, {"risk_cards": len(land.hands[other])})
    if has_land:
        yield from _land_deals(view, seat)
        yield from _truces(view, seat, rivals)


def contract_rounds(view: View) -> int:
    return int(min(CONTRACT_ROUNDS, view.params.promise_rounds))


def _contracts(view: View, seat: int, other: int, rivals: list[int]) -> Iterator[Side]:
    """A bankrupt player fights the employer's strongest rival, for a deed or for wages."""
    bankrupt = view.monopoly.bankrupt[seat]
    soldier, employer = (seat, other) if bankrupt else (other, seat)
    targets = [each for each in rivals if each != other and pressure(view, soldier, each)]
    if not targets:
        return
    rounds = contract_rounds(view)
    service = {"mercenary": (max(targets, key=view.risk.count), rounds)}
    if not bankrupt:
        hire = Side(employer, soldier, {}, service)
        if (wage := int(fair_price(view, hire) / rounds)) > 0:
            yield replace(hire, gives={"payment": (wage, rounds)})
        yield hire
        return
    mortgaged = view.monopoly.mortgaged
    deeds = [each for each in tradable_deeds(view.monopoly, employer) if each not in mortgaged]
    if deeds:
        yield Side(soldier, employer, service, {"deeds": (deeds[0],)})
    yield Side(soldier, employer, service, {})


def _land_deals(view: View, seat: int) -> Iterator[Side]:
    """Buy the one territory that it lacks in a continent."""
    owner = view.risk.owner
    for region in view.board.regions.values():
        lacking = None
        for territory in region.territories:
            if owner[territory] != seat:
                if lacking is not None:
                    break
                lacking = territory
        else:
            if lacking is not None and owner[lacking] in view.seats:
                yield Side(seat, owner[lacking], {}, {"territories": (lacking,)})


def _truces(view: View, seat: int, rivals: list[int]) -> Iterator[Side]:
    """Buy peace from its most dangerous neighbour, while there are others to fight."""
    landed = [other for other in rivals if other in view.risk.owner.values()]
    if len(landed) > 1 and not promised_peace(view, seat):
        threats = dict.fromkeys(landed, 0) | pressure_on(view, seat)
        danger = max(landed, key=threats.__getitem__)
        if threats[danger] > HARMLESS and threats[danger] > pressure(view, seat, danger):
            yield Side(seat, danger, {}, {"truce": min(2, view.params.promise_rounds)})
