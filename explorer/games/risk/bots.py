"""Risk bots. One class plays all three styles, through its settings."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from explorer.bots.player import Player
from explorer.bots.random import RANDOM
from explorer.bots.thinker import THINKER
from explorer.core.bots import Strategy
from explorer.core.params import Param
from explorer.core.questions import Question
from explorer.core.view import View
from explorer.odds.combat.fight import TABLE, fight

from .attacking import battle_support
from .cards import CardSet, Trade
from .questions import Attack, AttackOrder, Claim, Fortify, Move, Occupy, Place
from .state import NEUTRAL, UNCLAIMED

Plan = dict[str, Any]

# What a conquest is worth, where any territory counts 1. Found by playing variants off.
_CONTINENT = 30.0  # times its bonus per territory, once the continent is all but won
_COMPACT = 3.0  # for a target that own land surrounds, since that shortens the border
_FRONT = 20.0  # in the one continent that it fights for, if it keeps to one
_PREY = 2.0  # for a territory of a rival who is about to fall
_WANTED = 4.0  # in a continent worth more than this, even small stacks fight on

_GOOD_ENOUGH = 0.5  # of a lesser continent's worth: with such a base, it looks no further
_LARGE = 20  # armies in a large force
_ROUT = 4  # attackers to a defender that make a fight cheap


class RiskBot(Player):
    """Builds up where a continent is within reach, and attacks while the exact odds are good.

    It surveys the map once a turn. The plan that it remembers has the `worth` of a territory in
    each continent, the `prey` that it would like to finish off, the land that it has `held` this
    turn, and its `stacks` that may still attack.
    """

    SETTINGS: ClassVar[tuple[Param, ...]] = (
        Param("min_odds", 0.5, "The lowest chance of conquest at which it attacks.", 0, 1),
        Param("continent_focus", 1.0, "How much it prefers completing continents.", 0, 5),
        Param("guard", 0.2, "The share of a stack kept back while an enemy is next door.", 0, 0.9),
        Param("uphill_guard", 0.0, "The least guard where the dice favour the defender.", 0, 0.9),
        Param("min_stack", 1, "After a conquest, smaller forces attack only for an aim.", 1, 50),
        Param("one_front", False, "Fight for one continent at a time, and elsewhere only cheaply."),
        Param("hoard_cards", False, "Keep escalating cards until it must trade them."),
    )

    def plan(self, view: View) -> Plan:
        plan: Plan | None = self.memory.get("campaign")
        if plan is None or plan["turn"] != view.core.turns:
            plan = self.memory["campaign"] = self.survey(view)
        return plan

    def survey(self, view: View) -> Plan:
        seat, owner, armies, params = self.seat, view.risk.owner, view.risk.armies, view.params
        settings = self.settings
        focus, worth, held, unwon = settings.continent_focus * _CONTINENT, {}, [], []
        atlas = _atlas(view)
        for name, (territories, bonus) in atlas.continents.items():
            force, cost = 3, 0
            for territory in territories:
                if owner[territory] == seat:
                    force += armies[territory]
                    held.append(territory)
                else:
                    cost += armies[territory] + 1
            worth[name] = 1 + focus * bonus * (share := force / (force + cost)) * share * share
            if cost:
                unwon.append(name)
        goal = view.rules.mission(view, seat) if params.missions else None
        if goal and goal[0] == "continents":
            worth[goal[1]] *= 3
            worth[goal[2]] *= 3
        front = max(unwon, key=worth.__getitem__) if unwon and settings.one_front else None
        if front:
            worth[front] += _FRONT
        prey = goal[1] if goal and goal[0] == "eliminate" else self.weakest_rival(view)
        # Where the dice favour the defender, games stall unless it takes land early and holds it.
        uphill = atlas.odds[_LARGE][_LARGE] < 0.5
        hurried = uphill or prey is not None or (goal and goal[0] != "continents")
        hurried = hurried or self.could_reach_target(view, held)
        return {
            "turn": view.core.turns,
            "worth": worth,
            "front": front,
            "prey": prey,
            "keep": params.mission_garrison_size if goal == ("garrisons",) else 1,
            "min_stack": 1 if hurried else settings.min_stack,
            "guard": max(settings.guard, settings.uphill_guard) if uphill else settings.guard,
            "held": held,
            "stacks": None,
        }

    def could_reach_target(self, view: View, held: list[str]) -> bool:
        """Whether part of the map wins, and it has an army for each territory that it lacks."""
        armies = view.risk.armies
        needed: int = getattr(view.params, "victory_territories", len(armies))  # hybrids have none
        return needed < len(armies) and sum(armies[each] for each in held) >= needed

    def weakest_rival(self, view: View) -> int | None:
        """A rival near enough to elimination to be worth finishing off."""
        owners = [*view.risk.owner.values()]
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
        neighbors, _, table, continents = _atlas(view)
        worth, prey, spared = plan["worth"], plan["prey"], view.rules.spared_players(view, seat)
        scores: dict[str, float] = {}
        best, most_for_prey = 0.0, 0 if prey is None else _PREY
        for region in sorted(worth, key=worth.__getitem__, reverse=True):
            if len(scores) >= count and best > _GOOD_ENOUGH * (worth[region] + most_for_prey):
                break
            for target in continents[region][0]:
                holder = owner[target]
                if holder != seat and holder not in spared:
                    value = worth[region] + _PREY if holder == prey else worth[region]
                    defenders = armies[target] if armies[target] < TABLE else TABLE
                    for origin in neighbors[target]:
                        if owner[origin] == seat:
                            force = armies[origin] + extra - 1
                            odds = table[force if force < TABLE else TABLE][defenders]
                            score = value * (odds + 1e-6)
                            score += score * force / (force + 10)  # armies fight best together
                            if score > best:
                                best = scores[origin] = score
                            elif score > scores.get(origin, 0):
                                scores[origin] = score
        if len(scores) < count:
            scores = dict.fromkeys(view.risk.held(seat), 0.0) | scores
        ranked = sorted([(score, origin) for origin, score in scores.items()], reverse=True)
        return [origin for _, origin in ranked[:count]]

    def on_place_neutral(self, view: View, question: Place) -> str:
        """Put the neutral's armies in the other player's way."""
        owner, neighbors = view.risk.owner, view.board.neighbors

        def nuisance(territory: str) -> float:
            around = [owner[other] for other in neighbors[territory]]
            rivals = len(around) - around.count(self.seat) - around.count(NEUTRAL)
            return float(rivals - around.count(self.seat) - view.risk.armies[territory])

        return max(view.risk.held(NEUTRAL), key=nuisance)  # type: ignore[no-any-return]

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
        """Attack from the largest stack, and go on from each conquest until it is spent."""
        plan, risk = self.plan(view), view.risk
        stacks, armies = plan["stacks"], risk.armies
        if stacks is None:
            stacks = [each for each in plan["held"] if armies[each] > 1]
            stacks.sort(key=armies.__getitem__)
            plan["stacks"] = stacks
        while stacks:
            origin = stacks[-1]
            force = armies[origin] - plan["keep"]
            keen = force > 0 and (
                force >= plan["min_stack"]
                or not risk.conquered_this_turn
                or plan["worth"][view.board.region_of[origin]] > _WANTED
            )
            if keen and (target := self.best_target(view, plan, origin, force, question.spared)):
                stacks.append(target)
                plan["held"].append(target)
                if not view.params.retreat:
                    return origin, target, self.commit(view, origin, target, force), 0, 0
                guard = plan["guard"]
                return origin, target, force, min(int(force * guard), 2) if guard else 0, 0
            stacks.pop()
        return None

    def best_target(
        self, view: View, plan: Plan, origin: str, force: int, spared: Mapping[int, str]
    ) -> str | None:
        """Of the neighbours that this force would probably conquer, the one that is worth most."""
        seat, owner, armies = self.seat, view.risk.owner, view.risk.armies
        if owner[origin] != seat:
            return None
        neighbors, region_of, odds_table, _ = _atlas(view)
        # Where nothing aids either side, one row of one table has all the odds.
        unaided = view.rules.battle_support is battle_support and force <= TABLE
        row = odds_table[force] if unaided else None
        best, choice, min_odds = 0.0, None, self.settings.min_odds
        front, worth, prey = plan["front"], plan["worth"], plan["prey"]
        for target in neighbors[origin]:
            if (holder := owner[target]) == seat or holder in spared:
                continue
            defenders = armies[target]
            if row and defenders <= TABLE:
                odds = row[defenders]
            else:
                support = view.rules.battle_support(view, seat, origin, target)
                odds = fight(view.rule_set, support).chance(force, defenders)
            if odds < min_odds:
                continue
            region = region_of[target]
            if front and region != front and defenders > max(force / _ROUT, 1):
                continue
            around, friends = neighbors[target], 1
            if force > _LARGE:  # it must close up its land as it goes, or large maps stall
                for other in around:
                    if owner[other] == seat and other != origin:
                        friends += 1
            value = worth[region] + _COMPACT * friends / len(around)
            value = odds * (value + _PREY if holder == prey else value)
            if value > best:
                best, choice = value, target
        return choice

    def commit(self, view: View, origin: str, target: str, force: int) -> int:
        """With no retreat every survivor moves in, so send only those who are wanted there.

        A beaten wave can be followed by another, so one only needs to roll all its dice.
        """
        full_roll: int = 1 if view.params.combat == "sum" else view.params.attack_dice
        return min(max(force - self.rearguard(view, origin, target, force), full_roll), force)

    def on_occupy(self, view: View, question: Occupy) -> int:
        low, high = question.low, question.high
        moving = high - self.rearguard(view, question.origin, question.target, high)
        if view.params.missions and (keep := self.plan(view)["keep"]) > 1:
            moving = min(max(min(moving, high + 1 - keep), keep), high)
        return moving if moving > low else low

    def rearguard(self, view: View, origin: str, target: str, force: int) -> int:
        """How many of a force should stay behind when it moves from origin into target."""
        if not self.is_exposed(view, target):
            return force if self.threat(view, origin, target) else 0
        guard = self.plan(view)["guard"]
        return min(int(force * guard), self.threat(view, origin, target)) if guard else 0

    def is_exposed(self, view: View, territory: str) -> bool:
        seat, owner = self.seat, view.risk.owner
        for other in view.board.neighbors[territory]:  # noqa: SIM110 (`any` is slower)
            if owner[other] != seat:
                return True
        return False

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
        plan = self.plan(view)
        origin = None
        largest = keep = plan["keep"]
        for each in plan["held"]:
            if armies[each] > largest and owner[each] == seat and not self.is_exposed(view, each):
                origin, largest = each, armies[each]
        if origin is None:
            return None
        reach = view.rules.fortify_targets(view, origin)
        way = [each for each in self.way_to_the_front(view, origin) if each in reach]
        return (origin, way[-1], armies[origin] - keep) if way else None

    def way_to_the_front(self, view: View, origin: str) -> list[str]:
        """The shortest path through own land to a territory with an enemy next door."""
        owner, neighbors = view.risk.owner, view.board.neighbors
        seat, paths, seen = self.seat, [[origin]], {origin}
        for path in paths:
            for there in neighbors[path[-1]]:
                if owner[there] != seat:
                    return path
                if there not in seen:
                    seen.add(there)
                    paths.append([*path, there])
        return []


class _Atlas(NamedTuple):
    """What the bots look up all the time, in plain dicts, which are quicker than the board's."""

    neighbors: dict[str, tuple[str, ...]]
    region_of: dict[str, str]
    odds: list[list[float]]  # of conquest without support, by attackers and defenders
    continents: dict[str, tuple[tuple[str, ...], float]]  # territories, and the bonus for each


def _atlas(view: View) -> _Atlas:
    atlas: _Atlas | None = view.rule_set.memo.get("atlas")
    if atlas is None:
        board, odds = view.board, fight(view.rule_set, {}).table
        continents = {
            name: (each.territories, max(view.params[each.param], 0) / len(each.territories))
            for name, each in board.regions.items()
        }
        atlas = _Atlas(dict(board.neighbors), dict(board.region_of), odds, continents)
        view.rule_set.memo["atlas"] = atlas
    return atlas


# On this board alone, whole stacks that sweep on do better than guards left behind.
BALANCED = {"guard": 0.0, "uphill_guard": 0.2, "min_stack": 10}
AGGRESSIVE = {"min_odds": 0.3, "guard": 0.0}
CAUTIOUS = {"min_odds": 0.8, "guard": 0.4, "hoard_cards": True}

BOTS = {
    "balanced": Strategy(RiskBot, "Goes for continents, and attacks at fair odds.", BALANCED),
    "aggressive": Strategy(RiskBot, "Attacks at poor odds, even with small stacks.", AGGRESSIVE),
    "cautious": Strategy(
        RiskBot, "Attacks at good odds, guards its rear and saves cards.", CAUTIOUS
    ),
    "random": RANDOM,
    "thinker": THINKER,
}
