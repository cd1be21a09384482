"""Monopoly bots. One class plays every style, through its settings."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, islice
from math import floor
from typing import Any, ClassVar

from explorer.bots.random import RANDOM
from explorer.bots.thinker import THINKER
from explorer.core.bots import Strategy, checks_itself
from explorer.core.params import Param
from explorer.core.view import View

from .appraisal import WELL_BUILT, payback, worst_rent, worth_of_deeds
from .assets import tradable_deeds
from .bargaining import Bargainer, Order
from .board import HOTEL
from .building import next_cost
from .deals import OfferDeal, bot_may_offer, offers_made
from .debts import GIVE_UP, RaiseCash
from .deeds import Bid, Buy
from .goods import Side
from .holdings import Holdings, holdings
from .jail import must_roll
from .menu import END, ROLL, Menu
from .mortgages import LiftNow
from .state import MonopolyState

DEAL_EVERY = 3  # rounds between searches for a deal
DANGEROUS_RENT = 200  # above this, jail is the safest place on the board


def _first_owned(state: MonopolyState, seat: int, deeds: Iterable[str]) -> str | None:
    for deed in deeds:
        if state.owner[deed] == seat:
            return deed
    return None


class MonopolyBot(Bargainer):
    """Buys what it can afford, trades for colour groups, and builds where rent rises most."""

    SETTINGS: ClassVar[tuple[Param, ...]] = (
        Param("reserve", 20, "Dollars that it keeps back on a board without buildings.", 0, 2000),
        Param("rent_cover", 0.05, "The share of the worst rent that it also keeps back.", 0, 2),
        Param("deed_appetite", 1.0, "What it would pay for a deed, against its worth.", 0, 3),
        Param("jail", "adaptive", "Leave jail at once, stay, or stay only when rents are high.",
              choices=("adaptive", "pay", "stay")),
    )  # fmt: skip

    def reserve(self, view: View) -> int:
        settings, state = self.settings, view.monopoly
        cover = floor(settings.rent_cover * worst_rent(state, self.seat)) if state.level else 0
        reserve: int = settings.reserve + cover
        return reserve

    def budget(self, view: View, seat: int) -> int:
        spare: int = view.monopoly.cash[seat] - self.settings.reserve
        return spare if spare > 0 else 0

    @checks_itself
    def on_before_rolling(self, view: View, question: Menu) -> Any:
        in_jail = self.seat in view.monopoly.jailed
        return question.check(self.way_out_of_jail(view)) if in_jail else ROLL

    def way_out_of_jail(self, view: View) -> str:
        state, habit = view.monopoly, self.settings.jail
        if habit == "stay" or (habit != "pay" and worst_rent(state, self.seat) > DANGEROUS_RENT):
            return ROLL
        if state.cards_of(self.seat):
            return "use_release_card"
        # Leaving at once wins about two moves, a third of a lap's salary, and chances to buy.
        worth = view.params.go_salary / 3 + 10 * (len(state.track.deeds) - len(state.owner))
        fine = view.params.jail_fine
        willing = (habit == "pay" or fine <= worth) and not must_roll(view, self.seat)
        return "pay_fine" if willing and fine <= state.cash[self.seat] else ROLL

    @checks_itself
    def on_after_moving(self, view: View, question: Menu) -> Any:
        state: MonopolyState = view.monopoly
        seat, held = self.seat, None
        if (view.core.round + seat) % DEAL_EVERY == 0:
            held = holdings(state)
            if self.has_ideas(held) and (offer := self.next_offer(view, question)):
                return offer
        if (cash := state.cash[seat]) <= self.settings.reserve:
            return END
        held = held or holdings(state)
        if seat in held.groups or state.mortgaged:
            target, for_groups = self.memory.get("target", (0, None))
            if cash >= target or held.groups.get(seat) != for_groups:
                order = self.next_improvement(view, held)
                return question.check(order) if order else END
        return END

    def has_ideas(self, held: Holdings) -> bool:
        """A quick test that `proposals` may yield something."""
        return self.seat in held.shares

    def next_improvement(self, view: View, held: Holdings) -> Order | None:
        """Clear its full groups of mortgages, then build, then lift its other mortgages."""
        state: MonopolyState = view.monopoly
        groups = held.groups.get(self.seat)
        in_groups = (
            groups and state.mortgaged and filter(held.grouped.__contains__, state.mortgaged)
        )
        if in_groups and (deed := _first_owned(state, self.seat, in_groups)):
            order, cost, pressing = ("lift_mortgage", deed), state.tariff.lift_cost[deed], True
        elif groups and (deed := self.best_street(view, groups)):
            order, cost = ("build", deed), next_cost(state, deed)
            pressing = state.level.get(deed, 0) < WELL_BUILT
        elif deed := _first_owned(state, self.seat, reversed(state.mortgaged)):
            order, cost, pressing = ("lift_mortgage", deed), state.tariff.lift_cost[deed], False
        else:
            return None
        needed, cash = cost + self.reserve(view), state.cash[self.seat]
        if needed <= cash:
            return order
        if pressing and (spares := self.spares(state, held)):
            needed -= sum(map(state.tariff.loan.__getitem__, spares))
            if needed <= cash:
                return "mortgage", spares[-1]
        self.memory["target"] = needed, groups  # it saves up, and thinks no more until then
        return None

    def spares(self, state: MonopolyState, held: Holdings) -> list[str]:
        """The deeds that it would mortgage to build: those that earn little."""
        return [*filterfalse(state.mortgaged.__contains__, held.minor_deeds(self.seat))]

    def best_street(self, view: View, groups: Sequence[str]) -> str | None:
        """Where the next building that the rules allow earns most for its cost."""
        state, params = view.monopoly, view.params
        built, track, most = state.level, state.track, HOTEL - 1 + params.hotels_per_street
        best, choice = 0.0, None
        for group in groups:
            street, level = "", most
            for name in track.color_groups[group]:
                if (here := built.get(name, 0)) < level:
                    street, level = name, here
            rate = payback(track, street, level, params.extra_hotel_houses) if street else 0
            if rate > best and not view.rules.building_obstacle(view, self.seat, street):
                best, choice = rate, street
        return choice

    def proposals(self, view: View) -> Iterator[Side]:
        """Ask for the streets that it lacks: in a swap that completes both groups, or to buy."""
        seat, shares = self.seat, holdings(view.monopoly).shares.get(self.seat, ())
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
        prices = sum(map(view.monopoly.track.prices.__getitem__, wish.gets["deeds"]))
        if self.budget(view, self.seat) > prices:
            yield wish

    def limit(self, view: View, deed: str) -> int:
        """The most that it would pay for a deed."""
        state: MonopolyState = view.monopoly
        worth, price = worth_of_deeds(view, self.seat, (deed,)), state.track.prices[deed]
        if worth > 2 * price:  # it completes a group, which is worth mortgaging for
            funds = (state.cash[self.seat] + state.means(self.seat)) // 2
        else:
            funds = state.cash[self.seat] - self.reserve(view)
        wanted: int = floor(self.settings.deed_appetite * (price + worth) / 2)
        return wanted if wanted < funds else funds

    def on_buy_deed(self, view: View, question: Buy) -> bool:
        return self.limit(view, question.deed) >= question.price

    def on_bid(self, view: View, question: Bid) -> int | None:
        limit, leader = self.limit(view, question.deed), question.leader
        if limit < question.low or leader in view.rules.team(view, self.seat):
            return None
        return min(question.low + max((limit - question.low) // 2, 10), limit)

    def on_lift_now(self, view: View, question: LiftNow) -> bool:
        spare = view.monopoly.cash[self.seat] - question.cost - self.reserve(view)
        in_a_group = question.deed in holdings(view.monopoly).grouped
        return bool(spare >= (0 if in_a_group else 4 * question.cost))

    def on_raise_cash(self, view: View, question: RaiseCash) -> Any:
        """Mortgage lone deeds, then bare groups, and only then sell buildings."""
        state: MonopolyState = view.monopoly
        self.memory.pop("target", None)
        if question.is_hopeless:
            offers = islice(self.rescues(view, question), offers_made(view, self.seat), None)
            return next(offers, GIVE_UP) if bot_may_offer(view, self.seat) else GIVE_UP
        held, built, bare = holdings(state), state.level, None
        mortgaged, grouped = state.mortgaged, held.grouped
        for deed in held.deeds(self.seat):
            if deed not in built and deed not in mortgaged:
                if deed not in grouped:
                    return "mortgage", deed
                if not bare and not state.has_buildings_in_group(deed):
                    bare = deed
        if bare:
            return "mortgage", bare
        return "sell_building", max(filter(built.get, held.deeds(self.seat)), key=built.__getitem__)

    def rescues(self, view: View, question: RaiseCash) -> Iterator[Order]:
        """Sales of a deed to someone who values it enough to cover the debt."""
        state: MonopolyState = view.monopoly
        short = question.debt - state.means(self.seat)
        for buyer in state.solvent():
            budget = self.budget(view, buyer)
            if buyer in (self.seat, question.creditor) or budget < short:
                continue
            for deed in tradable_deeds(state, self.seat):
                price = short + (0 if deed in state.mortgaged else state.tariff.loan[deed])
                offer = OfferDeal.name, buyer, {"deeds": [deed]}, {"cash": price}
                bargain = price <= budget and price < worth_of_deeds(view, buyer, (deed,))
                if bargain and question.allows(offer):
                    yield offer


AGGRESSIVE = {"reserve": 0, "rent_cover": 0.0, "deed_appetite": 1.3, "rivalry": 0.3}
CAUTIOUS = {"reserve": 250, "rent_cover": 0.6, "rivalry": 0.8}

BOTS = {
    "balanced": Strategy(MonopolyBot, "Buys, trades for colour groups and builds, with a reserve."),
    "aggressive": Strategy(MonopolyBot, "Spends every dollar, and overbids.", AGGRESSIVE),
    "cautious": Strategy(MonopolyBot, "Keeps a large reserve, and drives hard bargains.", CAUTIOUS),
    "random": RANDOM,
    "thinker": THINKER,
}
