"""Monopoly bots. One class plays every style, through its settings."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from math import floor
from typing import Any, ClassVar

from explorer.bots.random import RANDOM
from explorer.bots.thinker import THINKER
from explorer.core.bots import Strategy, checks_itself
from explorer.core.errors import IllegalMove
from explorer.core.params import Param
from explorer.core.view import View

from .appraisal import WELL_BUILT, Tables, tables, worst_rent, worth_of_deeds
from .assets import tradable_deeds
from .bargaining import Bargainer, Order
from .board import LEVELS
from .deals import OfferDeal, bot_may_offer, offers_made
from .debts import GIVE_UP, RaiseCash
from .deeds import Bid, Buy
from .goods import Side
from .holdings import Holdings, Streets, holdings
from .jail import must_roll
from .menu import END, ROLL, Menu
from .mortgages import LiftNow
from .state import MonopolyState

DEAL_EVERY = 3  # rounds between searches for a deal
RICH = 1200  # dollars, with which it seeks a further colour group
DANGEROUS_RENT = 200  # above this, jail is the safest place on the board


def _best_site(
    known: Tables, built: Mapping[str, int], groups: Sequence[Streets]
) -> tuple[str, int, int]:
    """The street where the next building earns most for its cost, its level, and that cost."""
    best, choice = 0.0, ("", 0, 0)
    for group in groups:
        street, level = "", len(LEVELS)
        for name in group:
            if name not in built:
                street, level = name, 0
                break
            if built[name] < level:
                street, level = name, built[name]
        if (rate := known.paybacks[street][level]) > best:
            best, choice = rate, (street, level, known.costs[street][level])
    return choice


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
        reserve: int = self.settings.reserve
        if (cover := self.settings.rent_cover) and view.monopoly.level:
            reserve += floor(cover * worst_rent(view, self.seat))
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
        if habit == "stay" or (habit != "pay" and worst_rent(view, self.seat) > DANGEROUS_RENT):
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
            if self.has_ideas(state, held) and (offer := self.next_offer(view, question)):
                return offer
        if (cash := state.cash[seat]) <= self.settings.reserve:
            return END
        held = held or holdings(state)
        if seat in held.groups or state.mortgaged:
            target, for_groups = self.memory.get("target", (0, None))
            if cash >= target or held.groups.get(seat) != for_groups:
                return self.next_improvement(view, question, held) or END
        return END

    def has_ideas(self, state: MonopolyState, held: Holdings) -> bool:
        """Whether to look for a deal. Once it has a full group, houses are the better buy."""
        seat = self.seat
        return seat in held.shares and (seat not in held.groups or state.cash[seat] >= RICH)

    def next_improvement(self, view: View, menu: Menu, held: Holdings) -> Order | None:
        """Clear its full groups of mortgages, then build, then lift its other mortgages."""
        state: MonopolyState = view.monopoly
        seat, owner = self.seat, state.owner
        pledged, pressing = "", False  # its first mortgage in a full group, or else its latest
        for deed in state.mortgaged:
            if owner[deed] == seat:
                pledged = deed
                if pressing := deed in held.grouped:
                    break
        groups = () if pressing else held.groups.get(seat, ())
        while groups:
            street, level, cost = _best_site(tables(view), state.level, groups)
            if not street:
                break
            needed = cost + self.reserve(view)
            if needed <= state.cash[seat]:
                if menu.permits("build", street):
                    return "build", street
            elif not view.rules.building_obstacle(view, seat, street):
                return self.save_up(state, menu, held, needed, pressing=level < WELL_BUILT)
            groups = tuple([group for group in groups if street not in group])  # that one is barred
        if not pledged:
            return None
        needed = state.tariff.lift_cost[pledged] + self.reserve(view)
        if needed > state.cash[seat]:
            return self.save_up(state, menu, held, needed, pressing)
        return ("lift_mortgage", pledged) if menu.permits("lift_mortgage", pledged) else None

    def save_up(
        self, state: MonopolyState, menu: Menu, held: Holdings, needed: int, pressing: bool
    ) -> Order | None:
        """For a pressing need it mortgages deeds that earn little, if they would bring enough."""
        spare, grouped, railroads = "", held.grouped, state.track.railroads
        for deed in held.deeds(self.seat) if pressing else ():
            if deed not in grouped and deed not in railroads and deed not in state.mortgaged:
                spare, needed = deed, needed - state.tariff.loan[deed]
        if spare and needed <= state.cash[self.seat]:
            return ("mortgage", spare) if menu.permits("mortgage", spare) else None
        self.memory["target"] = needed, held.groups.get(self.seat)  # it thinks no more until then
        return None

    def best_street(self, view: View, groups: Sequence[Streets]) -> str | None:
        """The best site on which the rules allow a building."""
        while groups and (street := _best_site(tables(view), view.monopoly.level, groups)[0]):
            if not view.rules.building_obstacle(view, self.seat, street):
                return street
            groups = [group for group in groups if street not in group]
        return None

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

    def purchases(self, view: View, wish: Side) -> Iterator[Side]:
        """Ways to pay for the deeds that it wishes to get."""
        left = self.budget(view, self.seat)
        for deed in wish.gets["deeds"]:
            left -= view.monopoly.track.prices[deed]
        if left > 0:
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
        deed, price, state = question.deed, question.price, view.monopoly
        can_spare = price <= state.cash[self.seat] - self.reserve(view)
        if can_spare and self.settings.deed_appetite >= 1 and deed in state.track.built_rent:
            return True  # a street is worth its price at least
        return self.limit(view, deed) >= price

    def on_bid(self, view: View, question: Bid) -> int | None:
        limit, leader = self.limit(view, question.deed), question.leader
        if limit < question.low or leader in view.rules.team(view, self.seat):
            return None
        return min(question.low + max((limit - question.low) // 2, 10), limit)

    def on_lift_now(self, view: View, question: LiftNow) -> bool:
        spare = view.monopoly.cash[self.seat] - question.cost - self.reserve(view)
        in_a_group = question.deed in holdings(view.monopoly).grouped
        return bool(spare >= (0 if in_a_group else 4 * question.cost))

    @checks_itself
    def on_raise_cash(self, view: View, question: RaiseCash) -> Any:
        self.memory.pop("target", None)
        if order := self.sacrifice(view, question.debt):
            return order if question.permits(*order) else question.check(order)
        if bot_may_offer(view, self.seat):
            for offer in islice(self.rescues(view, question), offers_made(view, self.seat), None):
                return offer
        return question.check(GIVE_UP)

    def sacrifice(self, view: View, debt: int) -> tuple[str, str] | None:
        """Mortgage lone deeds, then bare groups, and only then sell buildings, the highest first.

        None if all of that would not be enough.
        """
        state: MonopolyState = view.monopoly
        held, built, proceeds = holdings(state), state.level, tables(view).proceeds
        short, lone, bare, highest, height = debt - state.cash[self.seat], "", "", "", 0
        mortgaged = {*state.mortgaged}
        for deed in held.deeds(self.seat):
            if deed in built:
                short -= proceeds[deed][level := built[deed]]
                if level > height:
                    highest, height = deed, level
            elif deed not in mortgaged:
                short -= proceeds[deed][0]
                if deed not in held.grouped:
                    lone = lone or deed
                elif not bare and not state.has_buildings_in_group(deed):
                    bare = deed
                if lone and short <= 0:
                    break
        if short > 0:
            return None
        return ("mortgage", lone or bare) if lone or bare else ("sell_building", highest)

    def rescues(self, view: View, question: RaiseCash) -> Iterator[Order]:
        """Sales of a deed to someone who values it enough to cover the debt, as checked."""
        state: MonopolyState = view.monopoly
        short = question.debt - state.means(self.seat)
        for buyer in state.solvent():
            budget = self.budget(view, buyer)
            if buyer in (self.seat, question.creditor) or budget < short:
                continue
            for deed in tradable_deeds(state, self.seat):
                price = short + (0 if deed in state.mortgaged else state.tariff.loan[deed])
                if price <= budget and price < worth_of_deeds(view, buyer, (deed,)):
                    offer = OfferDeal.name, buyer, {"deeds": [deed]}, {"cash": price}
                    with suppress(IllegalMove):
                        yield question.check(offer)


BALANCED = {"reserve": 100, "rent_cover": 0.0}
AGGRESSIVE = {"reserve": 0, "rent_cover": 0.0, "deed_appetite": 1.3, "rivalry": 0.3}
CAUTIOUS = {"reserve": 250, "rent_cover": 0.6, "rivalry": 0.8}

BOTS = {
    "balanced": Strategy(
        MonopolyBot, "Buys, trades for colour groups and builds, with a reserve.", BALANCED
    ),
    "aggressive": Strategy(MonopolyBot, "Spends every dollar, and overbids.", AGGRESSIVE),
    "cautious": Strategy(MonopolyBot, "Keeps a large reserve, and drives hard bargains.", CAUTIOUS),
    "random": RANDOM,
    "thinker": THINKER,
}
