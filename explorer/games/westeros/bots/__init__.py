"""The bots of Westeros. One class plays every style, through its settings."""

from typing import Any

from explorer.bots.player import Player
from explorer.bots.random import RANDOM
from explorer.bots.thinker import THINKER
from explorer.core.bots import Strategy, checks_itself
from explorer.core.errors import IllegalMove
from explorer.core.params import Param
from explorer.core.questions import Choice, Question
from explorer.core.view import View

from ..alliances import NOTICE, PROPOSE, Diplomacy, Proposal
from ..attacks import Attack
from ..fights import aid_at_sea
from ..fleets import Crew, Fleet, aboard, crews
from ..hosts import AboutHost, Occupy, PressOn
from ..muster import Muster
from ..state import Force
from .budget import Budget
from .campaign import Campaign, Order, Plan
from .judgement import judgement_of
from .marches import plan_moves
from .offensive import attack_from, stacks_of, worth_storming

_NEAR_A_WIN = 0.6  # of the territories that win
_NEVER = 100  # the `alarm` of a bot that makes no alliance


class HouseBot(Player):
    """Marches to its fronts, attacks at good odds, and allies against a house that pulls ahead.

    It weighs the houses once a turn. The plan that it remembers has the `leader`, if there is
    one, and the orders that it has yet to give.
    """

    SETTINGS = (
        Param("min_odds", 0.65, "The lowest chance of conquest at which it attacks.", 0, 1),
        Param("min_stack", 8, "Fewer troops than this wait for more, four rounds in five.", 1, 50),
        Param("alarm", 1.5, "It allies against a house with this many times the next one's power.",
              1, _NEVER),
        Param("loyalty", 3.0, "How much it minds the gold that a betrayal costs.", 0, 100),
        Param("treachery", 1.0, "How much it values what a bribe can win.", 0, 10),
        Param("seafaring", 1.0, "How readily it builds ships.", 0, 10),
        Param("patience", 150, "The round from which it would settle for a shared win.", 1, 2001),
    )  # fmt: skip

    _campaign: Campaign | None = None  # a cache, checked at each use, so no part of the memory

    def plan(self, view: View) -> Plan:
        plan: Plan | None = self.memory.get("westeros")
        if plan is None or plan["turn"] != view.core.turns:
            leader = self.leader(view, plan["leader"] if plan else None)
            plan = self.memory["westeros"] = {"turn": view.core.turns, "leader": leader}
        return plan

    def leader(self, view: View, before: int | None) -> int | None:
        """The house that the others must stop. It stays that until another has caught up."""
        if (alarm := self.settings.alarm) >= _NEVER:
            return None
        power = judgement_of(view.rule_set).powers(view.westeros)
        second, first = sorted(power)[-2:]
        seat = power.index(first)
        if seat == before or first > alarm * second:
            return seat
        near = view.westeros.count(seat) >= _NEAR_A_WIN * view.rules.territories_to_win(view)
        return seat if near else None

    def campaign(self, view: View) -> Campaign:
        """The last one, if all that it was made from is unchanged."""
        last = self._campaign
        if not (
            last
            and last.plan is self.memory.get("westeros")
            and last.plan["turn"] == view.core.turns
            and last.view is view
            and last.rules is view.rule_set
            and last.alliances == last.realm.alliances
        ):
            last = self._campaign = Campaign(view, self.seat, self.plan(view), self.settings)
        return last

    def next_legal(self, question: Question, orders: list[Order]) -> Any:
        """The next planned order that can be given: the rules may have changed in mid-turn."""
        while orders:
            try:
                return question.check(orders.pop(0))
            except IllegalMove:
                continue
        return None

    def is_weary(self, view: View) -> bool:
        return bool(view.round >= self.settings.patience)

    def friends(self, view: View) -> set[int]:
        """The houses with which it would like to be allied."""
        leader = self.plan(view)["leader"]
        if self.is_weary(view):
            return {*view.seats} - {self.seat}
        return set() if leader in (None, self.seat) else {*view.seats} - {self.seat, leader}

    @checks_itself
    def on_diplomacy(self, view: View, question: Diplomacy) -> Any:
        plan, realm = self.plan(view), view.westeros
        if "overtures" not in plan:
            allies, plan["overtures"] = realm.allies(self.seat), []
            for other in sorted(self.friends(view).symmetric_difference(allies)):
                action = NOTICE if other in allies else PROPOSE
                if realm.lives(other) and not question.bar(action, other):
                    plan["overtures"].append((action, other, 0))
        return self.next_legal(question, plan["overtures"])

    def on_alliance(self, view: View, question: Proposal) -> bool:
        return question.proposer in self.friends(view)

    def on_peace(self, view: View, question: Choice) -> bool:
        return self.is_weary(view)

    def objection(self, view: View, question: Question) -> str:
        if self.is_weary(view):
            return ""
        if not isinstance(question, Proposal):
            return "We are not yet tired of the war." if question.kind == "peace" else ""
        if self.settings.alarm >= _NEVER:
            return "We make no alliances."
        plan = self.memory.get("westeros", {})
        leader = plan.get("leader")
        if plan.get("turn") != view.core.turns:
            leader = self.leader(view, leader)
        if leader is None:
            return "We ally only against a house that pulls ahead, and none has yet."
        if leader == self.seat:
            return "We have pulled ahead, and need no ally."
        if leader != question.proposer:
            return ""
        held, goal = view.westeros.count(leader), view.rules.territories_to_win(view)
        return (
            f"You are the house to stop: you are the strongest, with {held} of the {goal} "
            "territories that win."
        )

    def on_muster(self, view: View, question: Muster) -> str:
        foes = self.campaign(view).holdings()
        best: str = max(
            question.options, key=lambda each: (len(foes.get(each, ())), question.due[each])
        )
        return best

    @checks_itself
    def on_move(self, view: View, question: Question) -> Any:
        plan = self.plan(view)
        if "voyages" not in plan:
            marches, plan["voyages"] = plan_moves(self.campaign(view))
            if marches:
                return question.check(marches)
        return self.next_legal(question, plan["voyages"])

    @checks_itself
    def on_spend(self, view: View, question: Question) -> Any:
        plan = self.plan(view)
        if "budget" not in plan:
            plan["budget"] = Budget(self.campaign(view)).orders
        return self.next_legal(question, plan["budget"])

    def on_berth(self, view: View, question: Choice) -> Any:
        return max(question.options, key=view.westeros.troops.get)

    @checks_itself
    def on_attack(self, view: View, question: Attack) -> Any:
        campaign = self.campaign(view)
        plan = campaign.plan
        if "stacks" not in plan:
            plan["stacks"] = stacks_of(campaign)
        stacks = plan["stacks"]
        tries = plan.get("tries", 3 * len(stacks))  # an attack that is called off changes nothing
        while stacks and tries:
            if order := attack_from(campaign, stacks[-1]):
                try:
                    order, plan["tries"] = question.check(order), tries - 1
                    return order
                except IllegalMove:  # the rough odds can miss that no roll would kill
                    pass
            stacks.pop()
        return None

    def on_occupy(self, view: View, question: Occupy) -> Force:
        """Go forward in force, unless the fighting is all behind."""
        campaign, (troops, knights, catapults) = self.campaign(view), question.most
        realm, origin, target = campaign.realm, question.origin, question.target
        if not (campaign.is_front(target) or target in realm.sieges) and campaign.is_front(origin):
            return question.least, 0, 0
        guard = campaign.threat(origin, troops // 4)
        if origin in realm.sieges:
            guard = max(guard, 2 * realm.garrison(origin))
        return max(troops - guard, question.least), knights, catapults

    def on_stand(self, view: View, question: AboutHost) -> str:
        """Stay in the field, and keep the land, unless that battle looks lost."""
        odds = judgement_of(view.rule_set).tolls.chance(*question.match(citadel=False))
        return "citadel" if odds > 0.5 else "field"

    def on_approach(self, view: View, question: AboutHost) -> str:
        odds = judgement_of(view.rule_set).tolls.chance(*question.match(citadel=True))
        return "assault" if odds > worth_storming(view.params.siege_turns) else "besiege"

    def on_crew(self, view: View, question: Crew) -> Fleet | None:
        """Meet a fleet with every ship, if the crews have a fair chance of sinking it."""
        fleet, enemy = question.full_fleet, question.enemy
        if not enemy:
            return fleet
        campaign = self.campaign(view)
        at_sea = campaign.tolls.chance(aid_at_sea(enemy[0], fleet[0]), crews(enemy), crews(fleet))
        return fleet if at_sea < campaign.chance(aboard(enemy), question.port) else None

    def on_press_on(self, view: View, question: PressOn) -> str:
        return "withdraw" if question.attackers * 2 < question.defenders else "roll"


BOTS = {
    "balanced": Strategy(HouseBot, "Attacks at fair odds, and allies against the leader."),
    "aggressive": Strategy(
        HouseBot,
        "Attacks at poor odds, betrays freely and never settles.",
        {"min_odds": 0.45, "loyalty": 0.0, "patience": 2001},
    ),
    "cautious": Strategy(
        HouseBot,
        "Attacks at good odds, keeps its word and settles early.",
        {"min_odds": 0.85, "loyalty": 100.0, "patience": 30},
    ),
    "selfish": Strategy(HouseBot, "Never allies.", {"alarm": float(_NEVER), "patience": 2001}),
    "random": RANDOM,
    "thinker": THINKER,
}
