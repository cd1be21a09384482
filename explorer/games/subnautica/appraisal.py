"""What creatures and tiles are worth to a bot, worked out from the rules in force."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from explorer.engine.ruleset import RuleSet
from explorer.games.subnautica.bestiary import Creature, Stack, bestiary
from explorer.games.subnautica.fighting import strikes_of


class Worth(dict[Creature, float]):
    """By creature. Any is worth 1, since any can hold a tile; fighting strength adds to that."""

    def __init__(self, rule_set: RuleSet) -> None:
        self._book = book = bestiary(rule_set)
        self._punch = {}
        for species in book.species:
            stack = ((species, 0),) * min(book.limit[species], 6)
            strikes = strikes_of(rule_set, stack, True)
            total = sum(sum(book.hits(name, damage, True).values()) for name, damage, _ in strikes)
            self._punch[species] = total / len(stack) / len(book.species)

    def __missing__(self, creature: Creature) -> float:
        worth = self[creature] = 1 + sqrt(self._punch[creature[0]] * self._book.left(creature)) / 3
        return worth

    def of(self, stack: Stack) -> float:
        total = 0.0
        for creature in stack:
            total += self[creature]
        return total


class Garrison(NamedTuple):
    """A stack, sized up by one who might attack it."""

    hit_points: int
    worth: float
    force: dict[str, float]  # the most that one attacker of each species adds against it


class Appraisal:
    def __init__(self, rule_set: RuleSet) -> None:
        book, board = bestiary(rule_set), rule_set.design.board
        self.worth = worth = Worth(rule_set)
        self.cheapest = sorted(book.species, key=lambda name: worth[name, 0])
        yields = {
            biome: 0.1 + sum(worth[name, 0] / tiles for name, tiles in rates.items() if tiles)
            for biome, rates in book.rates.items()
        }
        mean = sum(map(yields.__getitem__, board.region_of.values())) / len(board.territories)
        self.richness = {biome: value / mean for biome, value in yields.items()}  # 1 is average
        own = {tile: self.richness[biome] for tile, biome in board.region_of.items()}
        wider = {tile: own[tile] + sum(own[n] for n in board.neighbors[tile]) / 12 for tile in own}
        # A tile's richness and that of the tiles to which it leads, from the best down.
        self.prospect = dict(sorted(wider.items(), key=lambda item: -round(item[1], 9)))

        # The most that one attacker adds against a species, with its share of a swarm's bonus.
        self.force = {victim: dict.fromkeys(book.species, 0.0) for victim in book.species}
        for species in book.species:
            sizes = range(1, min(book.limit[species], 12) + 1)
            swarms = [(strikes_of(rule_set, ((species, 0),) * n, True), n) for n in sizes]
            strikes, size = max(swarms, key=lambda each: sum(s[1] for s in each[0]) / each[1])
            rows = [book.hits(name, damage, True) for name, damage, _ in strikes]
            for victim, force in self.force.items():
                force[species] = sum([row[victim] for row in rows]) / size

        @lru_cache(maxsize=20_000)
        def garrison(stack: Stack) -> Garrison:
            best, *others = [self.force[species] for species in dict(stack)]
            for other in others:
                best = dict(zip(best, map(max, best.values(), other.values()), strict=True))
            return Garrison(sum(map(book.left, stack)), worth.of(stack), best)

        self.garrison = garrison

        def edge(striker: str, victim: str) -> float:
            dealt = book.hits(striker, book.damage[striker], True)[victim]
            taken = book.hits(victim, book.damage[victim], False)[striker]
            survives = 2 if taken < book.hp[striker] else 1
            return min(dealt, book.hp[victim]) * survives / worth[striker, 0]

        self.counters = {  # the species to send against each, best first
            victim: sorted(book.species, key=lambda name: -edge(name, victim))
            for victim in book.species
        }


def appraisal(rule_set: RuleSet) -> Appraisal:
    if "appraisal" not in rule_set.memo:
        rule_set.memo["appraisal"] = Appraisal(rule_set)
    found: Appraisal = rule_set.memo["appraisal"]
    return found
