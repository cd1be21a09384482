"""The bots of Westeros. One class plays every style, through its settings."""

from typing import Any

from explorer.engine.base import RANDOM
from explorer.engine.bots import Bot, Strategy
from explorer.engine.errors import IllegalMove
from explorer.engine.params import Param
from explorer.engine.questions import Choice, Question
from explorer.engine.view import View
from explorer.games.westeros.alliances import NOTICE, PROPOSE, Diplomacy, Overture, Proposal
from explorer.games.westeros.arms import aid_against, can_kill
from explorer.games.westeros.attacks import AboutHost, Attack, Occupy, PressOn
from explorer.games.westeros.budget import Budget
from explorer.games.westeros.campaign import Campaign, Order
from explorer.games.westeros.judgement import chance, powers
from explorer.games.westeros.muster import Muster
from explorer.games.westeros.ships import Crew, Fleet, aboard
from explorer.games.westeros.state import Force, Realm

Plan = dict[str, Any]

_NEAR_A_WIN = 0.6  # of the territories that win
_NEVER = 100  # the `alarm` of a bot that makes no alliance


class HouseBot(Bot):
    """Marches to its fronts, attacks at good odds, and allies against a house that pulls ahead.

    It weighs the houses once a turn. The plan that it remembers has the `leader`, if there is
    one, and the orders that it has yet to give.
    """

    SETTINGS = (
        Param("min_odds", 0.65, "The lowest chance of conquest at which it attacks.", 0, 1),
        Param("alarm", 1.5, "It allies against a house with this many times the next one's power.",
              1, _NEVER),
        Param("loyalty", 3.0, "How much it minds the gold that a betrayal costs.", 0, 100),
        Param("treachery", 1.0, "How much it values what a bribe can win.", 0, 10),
        Param("seafaring", 1.0, "How readily it builds ships.", 0, 10),
        Param("patience", 150, "The round from which it would settle for a shared win.", 1, 2001),
    )  # fmt: skip

    def plan(self, view: View) -> Plan:
        plan: Plan | None = self.memory.get("westeros")
        if plan is None or plan["turn"] != view.core.turns:
            leader = self.leader(view, plan["leader"] if plan else None)
            plan = self.memory["westeros"] = {"turn": view.core.turns, "leader": leader}
        return plan

    def leader(self, view: View, before: int | None) -> int | None:
        """The house that the others must stop. It stays that until another has caught up."""
        power, alarm = powers(view), self.settings.alarm
        second, first = sorted(power)[-2:]
        seat = power.index(first)
        if seat == before or first > alarm * second:
            return seat if alarm < _NEVER else None
        near = view.westeros.count(seat) >= _NEAR_A_WIN * view.rules.territories_to_win(view)
        return seat if near and alarm < _NEVER else None

    def campaign(self, view: View) -> Campaign:
        leader = self.plan(view)["leader"]
        hostility = [1.0] * len(view.seats) + [1.2, 1.2]  # the last are the undead and the neutrals
        if leader is not None:
            hostility[leader] = 2.0
        hostility[self.seat] = 0.0
        for one, other in view.westeros.alliances:
            if one == self.seat or other == self.seat:
                hostility[one] = hostility[other] = 0.0
        return Campaign(view, self.seat, hostility)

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

    def friends(self, view: View) -> list[int]:
        """The houses with which it would like to be allied."""
        leader = self.plan(view)["leader"]
        if self.is_weary(view):
            return list(view.seats)
        return [] if leader in (None, self.seat) else [s for s in view.seats if s != leader]

    def on_diplomacy(self, view: View, question: Diplomacy) -> Overture | None:
        allies, friends = view.westeros.allies(self.seat), self.friends(view)
        for other in view.seats:
            if other != self.seat and (other in friends) != (other in allies):
                action = NOTICE if other in allies else PROPOSE
                if not question.bar(action, other):
                    return action, other, 0
        return None

    def on_alliance(self, view: View, question: Proposal) -> bool:
        return question.proposer in self.friends(view)

    def on_peace(self, view: View, question: Choice) -> bool:
        return self.is_weary(view)

    def on_muster(self, view: View, question: Muster) -> str:
        campaign = self.campaign(view)
        return max(
            question.options, key=lambda each: (len(campaign.foes(each)), question.due[each])
        )

    def on_move(self, view: View, question: Question) -> Any:
        plan = self.plan(view)
        if "voyages" not in plan:
            marches, plan["voyages"] = self.campaign(view).marches()
            if marches:
                return marches
        return self.next_legal(question, plan["voyages"])

    def on_spend(self, view: View, question: Question) -> Any:
        plan, settings = self.plan(view), self.settings
        if "budget" not in plan:
            budget = Budget(self.campaign(view), settings.treachery, settings.seafaring)
            plan["budget"] = budget.orders
        return self.next_legal(question, plan["budget"])

    def on_berth(self, view: View, question: Choice) -> Any:
        return max(question.options, key=view.westeros.troops.get)

    def on_attack(self, view: View, question: Attack) -> Order | None:
        realm: Realm = view.westeros
        campaign, plan, seat, troops = self.campaign(view), self.plan(view), self.seat, realm.troops
        if "stacks" not in plan:
            stacks = [
                each for each, owner in realm.owner.items() if owner == seat and troops[each] > 1
            ]
            plan["stacks"] = [*realm.besieged(seat), *sorted(stacks, key=troops.__getitem__)]
            plan["tries"] = 3 * len(plan["stacks"])  # an attack that is called off changes nothing
        stacks = plan["stacks"]
        while stacks and plan["tries"]:
            origin = stacks[-1]
            if realm.owner[origin] != seat:
                order = self.sally(campaign, origin)
            elif origin in realm.gained or troops[origin] < 2:
                order = None
            else:
                order = self.assault(view, origin) if origin in realm.sieges else None
                order = order or self.best_attack(campaign, origin)
            if order and can_kill(view, *question.match(order[0], order[1], order[2:5])):
                plan["tries"] -= 1
                return order
            stacks.pop()
        return None

    def sally(self, campaign: Campaign, territory: str) -> Order | None:
        """Break out at fair odds, or at poor ones when the next turn would be too late."""
        view, realm = campaign.view, campaign.realm
        if territory not in realm.besieged(self.seat):
            return None
        force = realm.force(view.board.citadels[territory])
        desperate = realm.sieges[territory][1] + 1 >= view.params.siege_turns
        enough = self.settings.min_odds / (4 if desperate else 1)
        return (
            (territory, territory, *force) if campaign.chance(force, territory) >= enough else None
        )

    def assault(self, view: View, territory: str) -> Order | None:
        """Besiegers storm the citadel if that is all but sure, and the siege has long to run."""
        realm: Realm = view.westeros
        (troops, knights, catapults), citadel = (
            realm.force(territory),
            view.board.citadels[territory],
        )
        force, left = (
            (troops - 1, knights, catapults),
            view.params.siege_turns - realm.sieges[territory][1],
        )
        aid = aid_against(realm, self.seat, force, citadel, True)
        sure = chance(view, aid, troops - 1, realm.troops[citadel]) > _worth_storming(left)
        return (territory, territory, *force) if sure else None

    def best_attack(self, campaign: Campaign, origin: str) -> Order | None:
        view, realm, min_odds = campaign.view, campaign.realm, self.settings.min_odds
        owner, hostility = realm.owner, campaign.hostility
        spare = realm.troops[origin] - 1 - 2 * campaign.garrison(origin)  # enough to hold a siege
        if spare < 1:
            return None
        force = spare, realm.knights[origin], realm.catapults[origin]
        prizes = [
            (
                campaign.prize(target)
                if hostility[owner[target]]
                else self.temptation(campaign, target),
                target,
                0,
            )
            for target in campaign.adjacent[origin]
            if owner[target] != self.seat
        ]
        load = force
        if realm.ships.get(origin) and (ships := min(realm.ready_ships(origin), force[0])):
            room = view.rules.capacity(view.params, ships)
            load = min(force[0], room[0]), min(force[1], room[1]), min(force[2], room[2])
            prizes += [(campaign.prize(each), each, ships) for each in campaign.foes_by_sea(origin)]
        best, choice = 0.0, None
        for prize, target, ships in sorted(prizes, reverse=True):
            if prize <= best:
                break
            sent = load if ships else force
            odds = campaign.chance(sent, target)
            if odds >= min_odds and odds * prize > best:
                stop_at = 0 if ships else min(sent[0] // 4, 3)
                best, choice = odds * prize, (origin, target, *sent, ships, stop_at)
        return choice

    def temptation(self, campaign: Campaign, target: str) -> float:
        """What betraying an ally here would gain, beyond the gold that it would cost."""
        view, realm, seat = campaign.view, campaign.realm, self.seat
        ally, leader = realm.owner[target], self.plan(view)["leader"]
        if leader not in (None, ally, seat) or self.is_weary(view):
            return 0.0
        urge = 2 if leader is None else 4
        cost = 0 if seat in realm.oathbreakers else view.rules.income(view, seat)
        cost *= 3 if view.params.betrayal_costs_troops else 1
        return float(urge * campaign.worth[target] - self.settings.loyalty * (cost + 1))

    def on_occupy(self, view: View, question: Occupy) -> Force:
        """Go forward in force, unless the fighting is all behind."""
        campaign, (troops, knights, catapults) = self.campaign(view), question.most
        behind = campaign.threat(question.origin)
        ahead = campaign.foes(question.target) or campaign.garrison(question.target)
        if not ahead and campaign.foes(question.origin):
            return question.least, 0, 0
        kept = max(min(behind, troops // 4), 2 * campaign.garrison(question.origin))
        return max(troops - kept, question.least), knights, catapults

    def on_stand(self, view: View, question: AboutHost) -> str:
        """Stay in the field, and keep the land, unless that battle looks lost."""
        odds = chance(
            view, question.aid(False), question.force[0], view.westeros.troops[question.target]
        )
        return "citadel" if odds > 0.5 else "field"

    def on_approach(self, view: View, question: AboutHost) -> str:
        odds = chance(
            view, question.aid(True), question.force[0], view.westeros.troops[question.target]
        )
        return "assault" if odds > _worth_storming(view.params.siege_turns) else "besiege"

    def on_crew(self, view: View, question: Crew) -> Fleet | None:
        """Meet a fleet with every ship, if the crews have a fair chance of sinking it."""
        if not question.enemy:
            return question.options[0]
        fleet = question.options[1]
        assert fleet
        first, theirs = fleet[0], question.enemy[0]
        aid = theirs[1], first[1], theirs[2], first[2], False, False, False, False
        crews = sum(ship[0] for ship in question.enemy)
        at_sea = chance(view, aid, crews, aboard(fleet)[0])
        ashore = self.campaign(view).chance(aboard(question.enemy), question.port)
        return fleet if at_sea < ashore else None

    def on_press_on(self, view: View, question: PressOn) -> str:
        return "withdraw" if question.attackers * 2 < question.defenders else "roll"


def _worth_storming(turns_left: int) -> float:
    """The chance at which an assault beats waiting. With one turn to wait, none does."""
    return 0.85 + 0.2 / max(turns_left, 1)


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
}
