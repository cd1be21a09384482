"""Monopoly bots. One class plays every style, through its settings."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, ClassVar

from explorer.engine.base import RANDOM
from explorer.engine.bots import Strategy
from explorer.engine.params import Param
from explorer.engine.view import View
from explorer.games.monopoly.appraisal import (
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
from explorer.games.monopoly.estate import Estate
from explorer.games.monopoly.goods import Side
from explorer.games.monopoly.menu import END, ROLL, Menu
from explorer.games.monopoly.state import MonopolyState

Order = tuple[Any, ...]
DEAL_EVERY = 3  # rounds between searches for a deal
DANGEROUS_RENT = 200  # above this, jail is the safest place on the board


class MonopolyBot(Bargainer):
    """Buys what it can afford, trades for colour groups, and builds where rent rises most."""

    SETTINGS: ClassVar[tuple[Param, ...]] = (
        Param("reserve", 60, "Dollars that it keeps back on a board without buildings.", 0, 2000),
        Param("rent_cover", 0.25, "The share of the worst rent that it also keeps back.", 0, 2),
        Param("deed_appetite", 1.0, "What it would pay for a deed, against its worth.", 0, 3),
        Param("jail", "adaptive", "Leave jail at once, stay, or stay only when rents are high.",
              choices=("adaptive", "pay", "stay")),
    )  # fmt: skip

    _estate: Estate | None = None

    def reserve(self, view: View) -> int:
        worst = worst_rent(view.monopoly, self.seat)
        return int(self.settings.reserve + self.settings.rent_cover * worst)

    def budget(self, view: View, seat: int) -> int:
        return int(max(view.monopoly.cash[seat] - self.settings.reserve, 0))

    def estate(self, state: MonopolyState) -> Estate:
        estate = self._estate
        if estate is None or estate.owner != state.owner:
            estate = self._estate = Estate(state.owner, self.seat)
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
        state: MonopolyState = view.monopoly
        is_time = (view.core.round + self.seat) % DEAL_EVERY == 0
        if is_time and self.has_ideas(state) and (offer := self.next_offer(view, question)):
            return offer
        if state.cash[self.seat] > self.settings.reserve and not self.is_saving(state):
            estate = self.estate(state)
            if estate.groups or state.mortgaged:
                return self.next_improvement(view, estate) or END
        return END

    def is_saving(self, state: MonopolyState) -> bool:
        """Whether it still lacks the cash for what it last wanted, and has the same deeds."""
        target, deeds, deals = self.memory.get("saving", (0, 0, 0))
        if state.cash[self.seat] >= target or deals != state.deals.get(self.seat):
            return False
        return bool(deeds == len(self.estate(state).deeds))

    def has_ideas(self, state: MonopolyState) -> bool:
        """A quick test that `proposals` may yield something."""
        return bool(self.estate(state).shares)

    def next_improvement(self, view: View, estate: Estate) -> Order | None:
        """Clear its full groups of mortgages, then build, then lift its other mortgages."""
        state: MonopolyState = view.monopoly
        seat, owner, groups = self.seat, estate.owner, estate.groups
        to_lift, pressing = None, False
        for deed in state.mortgaged:
            if owner[deed] == seat:
                to_lift = deed
                if pressing := DEEDS[deed].group in groups:
                    break
        street = self.best_street(view, groups) if groups and not pressing else None
        if street:
            cost, order = next_cost(state, street), ("build", street)
            pressing = state.level.get(street, 0) < WELL_BUILT
        elif to_lift:
            cost, order = lift_cost(state, to_lift), ("lift_mortgage", to_lift)
        else:
            return None
        if (short := cost + self.reserve(view) - state.cash[seat]) > 0:
            for deed in estate.spares if pressing else ():
                if deed not in state.mortgaged and (short := short - state.principal(deed)) <= 0:
                    return "mortgage", deed
            target = state.cash[seat] + short
            self.memory["saving"] = target, len(estate.deeds), state.deals.get(seat)
            return None
        return None if street and view.rules.building_obstacle(view, seat, street) else order

    def best_street(self, view: View, groups: list[str]) -> str | None:
        """Where the next building that the bank can supply earns most for its cost."""
        state: MonopolyState = view.monopoly
        built, params = state.level.get, view.params
        best, choice = 0.0, None
        for group in groups:
            street, level = "", HOTEL - 1 + params.hotels_per_street
            for name in COLOR_GROUPS[group]:
                if (here := built(name, 0)) < level:
                    street, level = name, here
            if street and (rate := payback(street, level, params.extra_hotel_houses)) > best:
                best, choice = (best, choice) if shortage(state, level) else (rate, street)
        return choice

    def proposals(self, view: View) -> Iterator[Side]:
        """Ask for the streets that it lacks: in a swap that completes both groups, or to buy."""
        seat, shares = self.seat, self.estate(view.monopoly).shares
        for holders in shares:
            for partner, wanted in holders.items():
                if partner != seat:
                    for other in shares if len(holders) == 2 else ():
                        if other is not holders and other.keys() == holders.keys():
                            yield Side(seat, partner, {"deeds": other[seat]}, {"deeds": wanted})
                    yield from self.purchases(view, Side(seat, partner, {}, {"deeds": wanted}))
        yield from super().proposals(view)

    def purchases(self, view: View, wish: Side) -> Iterator[Side]:
        """Ways to pay for the deeds that it wishes to get."""
        prices = sum([DEEDS[name].price for name in wish.gets["deeds"]])
        if self.budget(view, self.seat) > prices:
            yield wish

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
        in_a_group = DEEDS[question.deed].group in self.estate(view.monopoly).groups
        return bool(spare >= (0 if in_a_group else 4 * question.cost))

    def on_raise_cash(self, view: View, question: RaiseCash) -> Any:
        """Mortgage lone deeds, then bare groups, and only then sell buildings."""
        state: MonopolyState = view.monopoly
        self.memory.pop("saving", None)
        if question.is_hopeless:
            offers = islice(self.rescues(view, question), offers_made(view, self.seat), None)
            return next(offers, GIVE_UP) if bot_may_offer(view, self.seat) else GIVE_UP
        estate, built = self.estate(state), state.level
        busy = [group for group in estate.groups if state.is_built_on(group)]
        free = [d for d in estate.deeds if d not in state.mortgaged and DEEDS[d].group not in busy]
        if free:
            return "mortgage", min(free, key=estate.earning_power)
        return "sell_building", max(filter(built.get, estate.deeds), key=built.__getitem__)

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
