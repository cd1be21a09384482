"""Riskopoly bots: a Risk bot and a Monopoly bot that share one purse."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import Any, ClassVar

from explorer.bots.random import RANDOM
from explorer.bots.thinker import THINKER
from explorer.core.bots import Strategy
from explorer.core.params import Param
from explorer.core.view import View
from explorer.games.monopoly import bots as monopoly
from explorer.games.monopoly.appraisal import payback
from explorer.games.monopoly.bargaining import Order, fair_price
from explorer.games.monopoly.bots import MonopolyBot
from explorer.games.monopoly.deals import Consider
from explorer.games.monopoly.goods import Side
from explorer.games.monopoly.holdings import Holdings, holdings
from explorer.games.monopoly.menu import END, ROLL, Menu
from explorer.games.monopoly.state import MonopolyState
from explorer.games.risk import bots as risk
from explorer.games.risk.bots import Plan, RiskBot
from explorer.games.risk.questions import Attack, AttackOrder
from explorer.odds.combat.fight import fight

from .appraisal import ARMY, HORIZON, army_worth, powers, property_share
from .economy import armies_within_reach
from .goods import Withdraw, spare_by_territory
from .ideas import contract_rounds, deals_across_boards
from .pledges import PLEDGES
from .promises import ContractAttack, KeepPromise, promised_peace
from .prospects import best_dice, rent_ahead

SHARE_FOR_BARTER = 0.25  # of the armies that could move, the most that it pays for deeds


class RiskopolyBot(MonopolyBot, RiskBot):
    """Shares its spare cash between armies and property by what a dollar earns on each."""

    SETTINGS: ClassVar[tuple[Param, ...]] = (
        Param("militarism", 1.0, "How much it values an army, against the balanced bot.", 0, 20),
        Param("loyalty", 0.85, "The chance that it keeps a breakable promise each time.", 0, 1),
    )

    def reserve(self, view: View) -> int:
        return super().reserve(view) + self.owed(view, self.seat)

    def budget(self, view: View, seat: int) -> int:
        return max(super().budget(view, seat) - self.owed(view, seat), 0)

    def owed(self, view: View, seat: int) -> int:
        return view.riskopoly.owed(seat, view.round) if view.riskopoly.promises else 0

    def on_before_rolling(self, view: View, question: Menu) -> Any:
        if self.seat in view.monopoly.jailed:
            return self.way_out_of_jail(view)
        dice = best_dice(view, self.seat)
        return (ROLL, dice) if dice else ROLL

    def on_after_moving(self, view: View, question: Menu) -> Any:
        if self.memory.get("recruited") != view.core.turns:
            self.memory["recruited"] = view.core.turns
            if order := self.recruit(view):
                return order
        return super().on_after_moving(view, question)

    def recruit(self, view: View) -> Order | None:
        spare = view.monopoly.cash[self.seat] - self.reserve(view)
        if spare < view.params.army_cost or self.seat not in view.risk.owner.values():
            return None
        for_armies, for_property = self.army_return(view) ** 2, self.property_return(view) ** 2
        share = for_armies / (for_armies + for_property)
        # Round at random, so that a small share still buys a dear army now and then.
        purse = min(spare * share + self.chance.below(view.params.army_cost), spare)
        armies = armies_within_reach(view, self.seat, int(purse))
        if not armies or view.riskopoly.bought_this_turn:
            return None
        return "buy_armies", self.bases(view, self.plan(view), armies, 1)[0], armies

    def army_need(self, view: View) -> float:
        """An army's worth to it in dollars: more when a rival has more of them."""
        owner, armies = view.risk.owner, view.risk.armies
        forces = dict.fromkeys(owner.values(), 0)
        for territory, holder in owner.items():
            forces[holder] += armies[territory]
        outnumbered = min(max(forces.values()) / forces[self.seat], 2)
        return float(ARMY * outnumbered * self.settings.militarism)

    def army_return(self, view: View) -> float:
        """What a dollar spent on armies is worth."""
        return float(self.army_need(view) / view.params.army_cost)

    def property_return(self, view: View) -> float:
        """What a dollar kept for houses or deeds is worth."""
        state, held = view.monopoly, holdings(view.monopoly)
        street = self.best_street(view, held.groups.get(self.seat, ()))
        visits = 2 * HORIZON * (len(state.solvent()) - 1) / state.track.size
        level, extra = state.level.get(street, 0), view.params.extra_hotel_houses
        from_houses = (
            payback(state.track, street, level, extra) * visits * view.params.rent_percent / 100
            if street
            else 0
        )
        unsold = 1 - len(state.owner) / len(state.track.deeds)
        from_deeds = 1 + 1.5 * unsold + 0.5 * (self.seat in held.shares)
        return float(max(from_houses, from_deeds) * property_share(view))

    def on_after_attacking(self, view: View, question: Menu) -> Any:
        """Sell armies if they fetch more than they are worth, or before a rent could ruin it."""
        state, refund = view.monopoly, view.params.army_refund
        if not refund or self.memory.get("sold") == view.core.turns:
            return END
        short = rent_ahead(view, self.seat) - state.means(self.seat) if state.level else 0
        overpriced = refund > self.settings.militarism * ARMY and refund > self.army_need(view)
        if short <= 0 and not overpriced:
            return END
        self.memory["sold"] = view.core.turns
        spare = spare_by_territory(view, self.seat)
        territory = max(spare, key=lambda each: spare[each] - self.threat(view, each))
        surplus = spare[territory] - self.threat(view, territory) // 2
        needed = -(-short // refund)
        armies = needed if 0 < needed <= spare[territory] else surplus if overpriced else 0
        return ("sell_armies", territory, armies) if armies > 0 else END

    def powers(self, view: View) -> list[float]:
        return powers(view)

    def against(self, view: View, question: Consider) -> str:
        reason = super().against(view, question)
        if reason and "promise" in question.give:
            return f"A promise in words counts for nothing with me. {reason}"
        faithless = view.riskopoly.promises_broken.get(question.proposer)
        if reason and faithless and PLEDGES.keys() & question.give.keys():
            return f"You have broken your word before. {reason}"
        return reason

    def on_bankrupt_offers(self, view: View, question: Menu) -> Any:
        return self.next_offer(view, question) or END

    def has_ideas(self, state: MonopolyState, held: Holdings) -> bool:
        return True

    def proposals(self, view: View) -> Iterator[Side]:
        yield from super().proposals(view)
        yield from deals_across_boards(view, self.seat)

    def purchases(self, view: View, wish: Side) -> Iterator[Side]:
        """Make up what it lacks in cash with free rent, or with armies if it has the most."""
        yield from super().purchases(view, wish)
        lacking = fair_price(view, wish) - self.budget(view, self.seat)
        if lacking <= 0:
            return
        yield replace(wish, gives={"free_rent": contract_rounds(view)})
        armies = ceil(lacking / army_worth(view))
        can_spare = sum(spare_by_territory(view, self.seat).values()) * SHARE_FOR_BARTER
        if armies <= can_spare and self.army_need(view) <= ARMY:
            yield replace(wish, gives={"armies": armies})

    def survey(self, view: View) -> Plan:
        plan = super().survey(view)
        for promise in view.riskopoly.in_force("mercenary"):
            if promise.giver == self.seat:
                plan["prey"] = promise.detail
        return plan

    def on_attack(self, view: View, question: Attack) -> AttackOrder | None:
        if not view.riskopoly.promises or view.params.promises == "binding":
            return RiskBot.on_attack(self, view, question)
        plan = self.plan(view)
        if "loyal" not in plan:
            plan["loyal"] = self.chance.fraction() < self.settings.loyalty
        peace = promised_peace(view, self.seat) if plan["loyal"] else {}
        return RiskBot.on_attack(self, view, Attack({**peace, **question.spared}))

    def on_contract_attack(self, view: View, question: ContractAttack) -> Any:
        """It has passed this attack over, so make it as small as the rules allow."""
        armies, chance = view.risk.armies, fight(view.rule_set, {}).chance
        routes = [route for route in question.options if route]
        origin, target = max(routes, key=lambda way: chance(armies[way[0]] - 1, armies[way[1]]))
        self.plan(view)["held"].append(target)
        return (origin, target, None, 0, 1) if view.params.retreat else (origin, target, 1)

    def on_keep_promise(self, view: View, question: KeepPromise) -> bool:
        ruinous = question.amount > view.monopoly.means(self.seat)
        return not ruinous and bool(self.chance.fraction() < self.settings.loyalty)

    def on_withdraw(self, view: View, question: Withdraw) -> str:
        return max(question.spare, key=lambda each: question.spare[each] - self.threat(view, each))


BOTS = {
    "balanced": Strategy(RiskopolyBot, "Weighs armies against property at the current prices."),
    "aggressive": Strategy(
        RiskopolyBot,
        "Attacks at poor odds, spends every dollar, and often breaks its word.",
        risk.AGGRESSIVE | monopoly.AGGRESSIVE | {"loyalty": 0.5},
    ),
    "cautious": Strategy(
        RiskopolyBot,
        "Attacks at good odds, keeps a large reserve, and keeps its word.",
        risk.CAUTIOUS | monopoly.CAUTIOUS | {"loyalty": 1.0},
    ),
    "warlord": Strategy(
        RiskopolyBot, "Spends on armies.", {"militarism": 10.0, "deed_appetite": 0.5}
    ),
    "landlord": Strategy(
        RiskopolyBot, "Spends on property.", {"militarism": 0.1, "deed_appetite": 1.2}
    ),
    "random": RANDOM,
    "thinker": THINKER,
}
