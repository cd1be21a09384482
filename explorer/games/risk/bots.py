"""Risk bots. One class plays all three styles, through its settings."""

from typing import Any

from explorer.combat.fight import fight
from explorer.engine.base import RANDOM
from explorer.engine.bots import Bot, Strategy
from explorer.engine.params import Param
from explorer.engine.questions import Question
from explorer.engine.view import View
from explorer.games.risk.cards import CardSet, Trade
from explorer.games.risk.questions import Attack, AttackOrder, Claim, Fortify, Move, Occupy, Place
from explorer.games.risk.state import NEUTRAL, UNCLAIMED, RiskState

Plan = dict[str, Any]


class RiskBot(Bot):
    """Builds up where a continent is within reach, and attacks while the exact odds are good.

    It surveys the map once a turn. The plan that it remembers has the `worth` of a territory in
    each continent, the `prey` that it would like to finish off, and its `stacks` that may attack.
    """

    SETTINGS = (
        Param("min_odds", 0.6, "The lowest chance of conquest at which it attacks.", 0, 1),
        Param("continent_focus", 1.0, "How much it prefers completing continents.", 0, 5),
        Param("guard", 0.2, "The share of a stack kept back while an enemy is next door.", 0, 0.9),
        Param("hoard_cards", False, "Keep escalating cards until it must trade them."),
    )

    def plan(self, view: View) -> Plan:
        plan: Plan | None = self.memory.get("risk")
        if plan is None or plan["turn"] != view.core.turns:
            plan = self.memory["risk"] = self.survey(view)
        return plan

    def survey(self, view: View) -> Plan:
        risk: RiskState = view.risk
        seat, owner, focus = self.seat, risk.owner, self.settings.continent_focus
        goal = view.rules.mission(view, seat) if view.params.missions else None
        worth = {}
        for name, region in view.board.regions.items():
            owners = [owner[territory] for territory in region.territories]
            size, bonus = len(owners), view.params[region.param]
            share = (owners.count(seat) + 1) / (size + 1)
            value = 1 + focus * share * share * (8 * max(bonus, 0) / size)
            if owners[0] != seat and owners[0] >= 0 and owners.count(owners[0]) == size:
                value += max(bonus, 0) / 2  # one conquest there costs its holder the bonus
            worth[name] = value * 3 if goal and name in goal else value
        prey = goal[1] if goal and goal[0] == "eliminate" else self.weakest_rival(view)
        keep = view.params.mission_garrison_size if goal == ("garrisons",) else 1
        return {"turn": view.core.turns, "worth": worth, "prey": prey, "keep": keep, "stacks": None}

    def weakest_rival(self, view: View) -> int | None:
        """A rival near enough to elimination to be worth finishing off."""
        owners = list(view.risk.owner.values())
        for seat in view.seats:
            if seat != self.seat and 0 < owners.count(seat) <= 3:
                return seat
        return None

    def on_claim(self, view: View, question: Claim) -> str:
        owner, board = view.risk.owner, view.board
        worth = self.survey(view)["worth"]

        def appeal(territory: str) -> float:
            friends = [owner[other] for other in board.neighbors[territory]].count(self.seat)
            return float(worth[board.region_of[territory]] + friends / 4 + self.chance.fraction())

        return max(view.risk.held(UNCLAIMED), key=appeal)  # type: ignore[no-any-return]

    def on_place(self, view: View, question: Place) -> tuple[str, int]:
        plan, armies = self.plan(view), question.armies
        plan["stacks"] = None
        if not view.core.set_up:
            if "bases" not in plan:
                plan["bases"] = self.bases(view, plan, 3, 3)
            return self.chance.pick(plan["bases"]), armies
        if plan["keep"] > 1:
            held = view.risk.held(self.seat)
            bare = [each for each in held if view.risk.armies[each] < plan["keep"]]
            if bare and len(held) >= view.params.mission_garrisons:
                return bare[0], 1
        return self.bases(view, plan, armies, 1)[0], armies

    def bases(self, view: View, plan: Plan, extra: int, count: int) -> list[str]:
        """The own territories from which so many more armies could do the most."""
        seat, owner, armies = self.seat, view.risk.owner, view.risk.armies
        neighbors, region_of = view.board.neighbors, view.board.region_of
        worth, prey, spared = plan["worth"], plan["prey"], view.rules.spared_players(view, seat)
        chance = fight(view.rule_set, {}).chance
        scored = []
        for origin in view.risk.held(seat):
            force, best = armies[origin] + extra - 1, 0.0
            for target in neighbors[origin]:
                holder = owner[target]
                if holder != seat and holder not in spared:
                    value = worth[region_of[target]] + (2 if holder == prey else 0)
                    if value > best:
                        best = max(best, value * (chance(force, armies[target]) + 1e-6))
            # Among equals, add to the largest stack: armies fight best together.
            scored.append((best * (1 + force / (force + 10)), origin))
        scored.sort(reverse=True)
        return [origin for _, origin in scored[:count]]

    def on_place_neutral(self, view: View, question: Place) -> str:
        """Put the neutral's armies in the other player's way."""
        owner, neighbors = view.risk.owner, view.board.neighbors

        def nuisance(territory: str) -> float:
            around = [owner[other] for other in neighbors[territory]]
            rivals = len(around) - around.count(self.seat) - around.count(NEUTRAL)
            return float(rivals - around.count(self.seat) - view.risk.armies[territory])

        return max(question.options, key=nuisance)

    def on_card_bonus(self, view: View, question: Question) -> str:
        self.plan(view)["stacks"] = None
        best: str = max(question.options, key=lambda each: self.threat(view, each))
        return best

    def on_trade_cards(self, view: View, question: Trade) -> CardSet | None:
        if self.settings.hoard_cards and view.params.cards == "escalating" and not question.forced:
            return None
        if len(question.sets) == 1:
            return question.sets[0]
        owner = view.risk.owner

        def appeal(cards: CardSet) -> tuple[int, int, bool]:
            plain_cards = sum(card in owner for card in cards)  # wilds are better kept
            shows_own = any(owner.get(card) == self.seat for card in cards)
            return view.rules.set_value(view, cards), plain_cards, shows_own

        return max(question.sets, key=appeal)

    def on_attack(self, view: View, question: Attack) -> AttackOrder | None:
        seat, owner, armies = self.seat, view.risk.owner, view.risk.armies
        neighbors, region_of = view.board.neighbors, view.board.region_of
        plan, min_odds = self.plan(view), self.settings.min_odds
        if plan["stacks"] is None:
            stacks = [each for each, holder in owner.items() if holder == seat and armies[each] > 1]
            plan["stacks"] = sorted(stacks, key=armies.__getitem__)
        stacks, worth, prey = plan["stacks"], plan["worth"], plan["prey"]
        while stacks:
            origin = stacks[-1]
            force = armies[origin] - plan["keep"] if owner[origin] == seat else 0
            best, choice = 0.0, None
            for target in neighbors[origin] if force > 0 else ():
                holder = owner[target]
                if holder != seat and holder not in question.spared:
                    support = view.rules.battle_support(view, seat, origin, target)
                    odds = fight(view.rule_set, support).chance(force, armies[target])
                    value = odds * (worth[region_of[target]] + (2 if holder == prey else 0))
                    if odds >= min_odds and value > best:
                        best, choice = value, target
            if choice:
                if not view.params.retreat:
                    return origin, choice, self.commit(view, origin, choice, force, stacks), 0, 0
                stacks.append(choice)  # if it falls, the attack goes on from there
                return origin, choice, force, min(int(force * self.settings.guard), 2), 0
            stacks.pop()
        return None

    def commit(self, view: View, origin: str, target: str, force: int, stacks: list[str]) -> int:
        """With no retreat every survivor moves in, so keep back what the origin needs."""
        stacks.append(target)
        wanted = force - self.rearguard(view, origin, target, force)
        support = view.rules.battle_support(view, self.seat, origin, target)
        chance, defenders = fight(view.rule_set, support).chance, view.risk.armies[target]
        enough = min(chance(force, defenders), 0.95)
        while wanted < force and chance(wanted, defenders) < enough:
            wanted += 1 + wanted // 8
        return max(min(wanted, force), 1)

    def on_occupy(self, view: View, question: Occupy) -> int:
        keep = self.plan(view)["keep"]
        back = self.rearguard(view, question.origin, question.target, question.high)
        return min(max(question.high - max(back, keep - 1), question.low, keep), question.high)

    def rearguard(self, view: View, origin: str, target: str, force: int) -> int:
        """How many of a force should stay behind when it moves from origin into target."""
        behind = self.threat(view, origin, target)
        if not behind:
            return 0
        if not self.threat(view, target):
            return force
        return min(int(force * self.settings.guard), behind)

    def threat(self, view: View, territory: str, ignoring: str = "") -> int:
        """The enemy armies next door."""
        seat, owner, armies = self.seat, view.risk.owner, view.risk.armies
        total = 0
        for other in view.board.neighbors[territory]:
            if owner[other] != seat and other != ignoring:
                total += armies[other]
        return total

    def on_fortify(self, view: View, question: Fortify) -> Move | None:
        """Move the largest idle stack towards the nearest enemy."""
        seat, owner, armies = self.seat, view.risk.owner, view.risk.armies
        keep = self.plan(view)["keep"]
        stacks = [each for each, holder in owner.items() if holder == seat and armies[each] > keep]
        idle = [each for each in stacks if not self.threat(view, each)]
        if not idle:
            return None
        origin = max(idle, key=armies.__getitem__)
        reach = view.rules.fortify_targets(view, origin)
        way = [each for each in self.way_to_the_front(view, origin) if each in reach]
        return (origin, way[-1], armies[origin] - keep) if way else None

    def way_to_the_front(self, view: View, origin: str) -> list[str]:
        """The shortest path through own land to a territory with an enemy next door."""
        owner, neighbors = view.risk.owner, view.board.neighbors
        paths, seen = [[origin]], {origin}
        for path in paths:
            for there in neighbors[path[-1]]:
                if owner[there] != self.seat:
                    return path
                if there not in seen:
                    seen.add(there)
                    paths.append([*path, there])
        return []


AGGRESSIVE = {"min_odds": 0.4, "guard": 0.0}
CAUTIOUS = {"min_odds": 0.85, "guard": 0.4, "hoard_cards": True}

BOTS = {
    "balanced": Strategy(RiskBot, "Goes for continents, and attacks at fair odds."),
    "aggressive": Strategy(RiskBot, "Attacks at poor odds, and leaves no guard.", AGGRESSIVE),
    "cautious": Strategy(
        RiskBot, "Attacks at good odds, guards its rear and saves cards.", CAUTIOUS
    ),
    "random": RANDOM,
}
