"""Monopoly bots. One class plays every style, through its settings."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, ClassVar

from explorer.engine.base import RANDOM
from explorer.engine.bots import Strategy
from explorer.engine.params import Param
from explorer.engine.view import View
from explorer.games.monopoly.appraisal import (
    PREMIUM,
    WELL_BUILT,
    payback,
    worst_rent,
    worth_of_deeds,
)
from explorer.games.monopoly.bargaining import OFFER, Bargainer
from explorer.games.monopoly.board import COLOR_GROUPS, DEEDS, HOTEL
from explorer.games.monopoly.building import LiftNow, lift_cost, next_cost, shortage
from explorer.games.monopoly.deals import bot_may_offer, offers_made, tradable_deeds
from explorer.games.monopoly.debts import GIVE_UP, RaiseCash
from explorer.games.monopoly.deeds import Bid, Buy
from explorer.games.monopoly.goods import Side
from explorer.games.monopoly.menu import END, ROLL, Menu
from explorer.games.monopoly.state import MonopolyState

Order = tuple[Any, ...]
DEAL_EVERY = 3  # rounds between searches for a deal
DANGEROUS_RENT = 200  # above this, jail is the safest place on the board


class MonopolyBot(Bargainer):
    """Buys what it can afford, trades to complete colour groups, and builds where rent rises most.

    It remembers its `estate` until a deed changes hands: its full `groups`, and the groups that it
    `shares` with other players and could complete by trading.
    """

    SETTINGS: ClassVar[tuple[Param, ...]] = (
        Param("reserve", 60, "Dollars that it keeps back on a board without buildings.", 0, 2000),
        Param("rent_cover", 0.25, "The share of the worst rent that it also keeps back.", 0, 2),
        Param("deed_appetite", 1.0, "What it would pay for a deed, against its worth.", 0, 3),
        Param("jail", "adaptive", "Leave jail at once, stay, or stay only when rents are high.",
              choices=("adaptive", "pay", "stay")),
    )  # fmt: skip

    def reserve(self, view: View) -> int:
        worst = worst_rent(view.monopoly, self.seat)
        return int(self.settings.reserve + self.settings.rent_cover * worst)

    def budget(self, view: View, seat: int) -> int:
        return int(max(view.monopoly.cash[seat] - self.settings.reserve, 0))

    def estate(self, view: View) -> dict[str, Any]:
        owner = view.monopoly.owner
        estate: dict[str, Any] | None = self.memory.get("estate")
        holders = list(owner.values())
        if estate is None or estate["holders"] != holders:
            estate = self.memory["estate"] = {"holders": holders, "groups": [], "shares": []}
            for group, names in COLOR_GROUPS.items():
                held = list(map(owner.get, names))
                if self.seat in held and None not in held:
                    estate["groups" if held.count(self.seat) == len(held) else "shares"] += [group]
        return estate

    def on_before_rolling(self, view: View, question: Menu) -> Any:
        return self.way_out_of_jail(view) if self.seat in view.monopoly.jailed else ROLL

    def way_out_of_jail(self, view: View) -> str:
        state, habit = view.monopoly, self.settings.jail
        if habit == "stay" or (habit != "pay" and worst_rent(state, self.seat) > DANGEROUS_RENT):
            return ROLL
        if state.cards_of(self.seat):
            return "use_release_card"
        # Leaving at once wins about two moves, a third of a lap's salary, and chances to buy.
        worth = view.params.go_salary / 3 + 10 * (len(DEEDS) - len(state.owner))
        fine = view.params.jail_fine
        willing = habit == "pay" or fine <= worth
        return "pay_fine" if willing and fine <= state.cash[self.seat] else ROLL

    def on_after_moving(self, view: View, question: Menu) -> Any:
        estate, state = self.estate(view), view.monopoly
        if self.is_time_to_deal(view, estate) and (offer := self.next_offer(view, question)):
            return offer
        if (estate["groups"] or state.mortgaged) and state.cash[self.seat] > self.settings.reserve:
            return self.next_improvement(view, estate["groups"]) or END
        return END

    def is_time_to_deal(self, view: View, estate: dict[str, Any]) -> bool:
        return bool(estate["shares"]) and (view.core.round + self.seat) % DEAL_EVERY == 0

    def next_improvement(self, view: View, groups: list[str]) -> Order | None:
        """Clear its full groups of mortgages, then build, then lift its other mortgages."""
        state: MonopolyState = view.monopoly
        seat, owner = self.seat, state.owner
        to_lift, urgent = None, False
        for deed in state.mortgaged:
            if owner[deed] == seat and not urgent:
                to_lift, urgent = deed, DEEDS[deed].group in groups
        street = self.best_street(view, groups) if groups and not urgent else None
        if street:
            cost, order = next_cost(state, street), ("build", street)
        elif to_lift:
            cost, order = lift_cost(state, to_lift), ("lift_mortgage", to_lift)
        else:
            return None
        if (short := cost + self.reserve(view) - state.cash[seat]) > 0:
            pressing = urgent or (street and state.level.get(street, 0) < WELL_BUILT)
            return self.spare_mortgage(state, groups, short) if pressing else None
        return None if street and view.rules.building_obstacle(view, seat, street) else order

    def best_street(self, view: View, groups: list[str]) -> str | None:
        """Where the next building that the bank can supply earns most for its cost."""
        state: MonopolyState = view.monopoly
        built, params = state.level.get, view.params
        best, choice = 0.0, None
        for group in groups:
            street, level = "", HOTEL - 1 + params.hotels_per_street
            for name in COLOR_GROUPS[group]:
                if built(name, 0) < level:
                    street, level = name, built(name, 0)
            if street and (rate := payback(street, level, params.extra_hotel_houses)) > best:
                best, choice = (best, choice) if shortage(state, level) else (rate, street)
        return choice

    def spare_mortgage(self, state: MonopolyState, groups: list[str], short: int) -> Order | None:
        """Mortgage a deed outside its full groups, if such deeds can raise what it is short of."""
        for deed, holder in state.owner.items():
            if holder == self.seat and deed not in state.mortgaged:
                group = DEEDS[deed].group
                is_spare = group not in groups and group != "railroad"
                if is_spare and (short := short - state.principal(deed)) <= 0:
                    return "mortgage", deed
        return None

    def proposals(self, view: View) -> Iterator[Side]:
        """Ask for the streets that it lacks: in a swap that completes both groups, or for cash."""
        owner, seat = view.monopoly.owner, self.seat
        split: dict[str, dict[int, list[str]]] = {}
        for group in sorted(self.estate(view)["shares"], key=PREMIUM.__getitem__, reverse=True):
            split[group] = {}
            for name in COLOR_GROUPS[group]:
                split[group].setdefault(owner[name], []).append(name)
        for group, holders in split.items():
            for partner, wanted in holders.items():
                if partner != seat:
                    for other, theirs in split.items():
                        if (
                            other != group
                            and len(holders) == len(theirs) == 2
                            and partner in theirs
                        ):
                            yield Side(seat, partner, {"deeds": theirs[seat]}, {"deeds": wanted})
                    if self.budget(view, seat) > sum(DEEDS[name].price for name in wanted) / 2:
                        yield Side(seat, partner, {}, {"deeds": wanted})
        yield from super().proposals(view)

    def limit(self, view: View, deed: str) -> int:
        """The most that it would pay for a deed."""
        state: MonopolyState = view.monopoly
        worth, price = worth_of_deeds(view, self.seat, (deed,)), DEEDS[deed].price
        if worth > 2 * price:  # it completes a group, which is worth mortgaging for
            funds = (state.cash[self.seat] + state.means(self.seat)) // 2
        else:
            funds = state.cash[self.seat] - self.reserve(view)
        return int(min(self.settings.deed_appetite * (price + worth) / 2, funds))

    def on_buy_deed(self, view: View, question: Buy) -> bool:
        return self.limit(view, question.deed) >= question.price

    def on_bid(self, view: View, question: Bid) -> int | None:
        limit, leader = self.limit(view, question.deed), question.leader
        if limit < question.low or leader in view.rules.team(view, self.seat):
            return None
        return min(question.low + max((limit - question.low) // 2, 10), limit)

    def on_lift_now(self, view: View, question: LiftNow) -> bool:
        spare = view.monopoly.cash[self.seat] - question.cost - self.reserve(view)
        in_a_group = DEEDS[question.deed].group in self.estate(view)["groups"]
        return bool(spare >= (0 if in_a_group else 4 * question.cost))

    def on_raise_cash(self, view: View, question: RaiseCash) -> Any:
        """Mortgage lone deeds, then bare groups, and only then sell buildings."""
        state: MonopolyState = view.monopoly
        if question.is_hopeless:
            offers = islice(self.rescues(view, question), offers_made(view, self.seat), None)
            return next(offers, GIVE_UP) if bot_may_offer(view, self.seat) else GIVE_UP
        own = [deed for deed, holder in state.owner.items() if holder == self.seat]
        built = [deed for deed in own if deed in state.level]
        busy = {DEEDS[street].group for street in built}
        free = [d for d in own if d not in state.mortgaged and DEEDS[d].group not in busy]
        if free:
            return "mortgage", min(free, key=lambda deed: view.rules.rent(view, deed, 7))
        return "sell_building", max(built, key=state.level.__getitem__)

    def rescues(self, view: View, question: RaiseCash) -> Iterator[Order]:
        """Sales of a deed to someone who values it enough to cover the debt."""
        state: MonopolyState = view.monopoly
        short = question.debt - state.means(self.seat)
        for buyer in state.solvent():
            budget = self.budget(view, buyer)
            if buyer in (self.seat, question.creditor) or budget < short:
                continue
            for deed in tradable_deeds(state, self.seat):
                price = short + (0 if deed in state.mortgaged else state.principal(deed))
                details = buyer, {"deeds": [deed]}, {"cash": price}
                bargain = price <= budget and price < worth_of_deeds(view, buyer, (deed,))
                if bargain and OFFER.allows(question, details):
                    yield OFFER.name, *details


AGGRESSIVE = {"reserve": 0, "rent_cover": 0.0, "deed_appetite": 1.3, "rivalry": 0.3}
CAUTIOUS = {"reserve": 250, "rent_cover": 0.6, "rivalry": 0.8}

BOTS = {
    "balanced": Strategy(MonopolyBot, "Buys, trades for colour groups and builds, with a reserve."),
    "aggressive": Strategy(MonopolyBot, "Spends every dollar, and overbids.", AGGRESSIVE),
    "cautious": Strategy(MonopolyBot, "Keeps a large reserve, and drives hard bargains.", CAUTIOUS),
    "random": RANDOM,
}
