"""What creatures and tiles are worth to a bot, worked out from the rules in force."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from explorer.core.rules import Rules, remembered

from ..bestiary import Creature, Stack, bestiary
from ..fighting import outcome

_REMEMBERED_STACKS = 20_000
_REMEMBERED_MIXES = 2_000  # of species in a stack


class Worth(dict[Creature, float]):
    """By creature. Any is worth 1, since any can hold a tile; fighting strength adds to that."""

    def __init__(self, rule_set: Rules) -> None:
        self._book = book = bestiary(rule_set)
        self._punch = {}
        for species in book.species:
            stack = ((species, 0),) * min(book.limit[species], 6)
            strikes = book.strikes(stack, True)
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


class Lineup(NamedTuple):
    """A stack, sized up at a glance."""

    ranked: Stack  # the weakest first
    hit_points: int
    gifted: bool  # some can pull or jump


class Appraisal:
    """Get it from `appraisal`."""

    def __init__(self, rule_set: Rules) -> None:
        self._rule_set, self._book = rule_set, bestiary(rule_set)
        species = self._book.species
        self.worth = Worth(rule_set)
        self.cheapest = sorted(species, key=lambda name: self.worth[name, 0])
        self.jumpers = [name for name in self.cheapest if self._book.jump((name, 0)) > 1]
        self.richness = self._richness()
        self.prospect = self._prospects()
        self.counters = {  # the species to send against each, best first
            victim: sorted(species, key=lambda name: -self._edge(name, victim))
            for victim in species
        }
        self._forces = {name: self._force(name) for name in species}
        self._force_against = lru_cache(_REMEMBERED_MIXES)(self._best_forces)
        self.lineup = lru_cache(_REMEMBERED_STACKS)(self._lineup)
        self.garrison = lru_cache(_REMEMBERED_STACKS)(self._garrison)
        self.cost_of_taking = lru_cache(_REMEMBERED_STACKS)(self._cost_of_taking)
        self.lure = lru_cache(self._lure)

    def _richness(self) -> dict[str, float]:
        """By biome, what a tile yields, where 1 is average."""
        biomes = self._rule_set.design.board.region_of.values()
        yields = {
            biome: 0.1 + sum(self.worth[name, 0] / tiles for name, tiles in rates.items() if tiles)
            for biome, rates in self._book.rates.items()
        }
        mean = sum(map(yields.__getitem__, biomes)) / len(biomes)
        return {biome: value / mean for biome, value in yields.items()}

    def _prospects(self) -> dict[str, float]:
        """A tile's richness and that of the tiles to which it leads, from the best down."""
        board = self._rule_set.design.board
        own = {tile: self.richness[biome] for tile, biome in board.region_of.items()}
        wider = {tile: own[tile] + sum(own[n] for n in board.neighbors[tile]) / 12 for tile in own}
        return dict(sorted(wider.items(), key=lambda item: -round(item[1], 9)))

    def _lure(self, greed: float) -> dict[str, float]:
        """Each tile's prospect, as a bot of this greed sees it."""
        return {tile: prospect**greed for tile, prospect in self.prospect.items()}

    def _cost_of_taking(self, force: Stack, defenders: Stack) -> float | None:
        """The worth that a force would lose in taking a tile, or None if it would fail."""
        party = tuple(sorted(force))
        survivors, holdouts = outcome(self._rule_set, party, defenders)
        if holdouts or not survivors:
            return None
        return self.worth.of(party) - self.worth.of(survivors)

    def _edge(self, striker: str, victim: str) -> float:
        book = self._book
        dealt = book.hits(striker, book.damage[striker], True)[victim]
        taken = book.hits(victim, book.damage[victim], False)[striker]
        survives = 2 if taken < book.hp[striker] else 1
        return min(dealt, book.hp[victim]) * survives / self.worth[striker, 0]

    def _force(self, species: str) -> dict[str, float]:
        """The most that one attacker adds against each victim, with its share of a swarm."""
        book = self._book
        sizes = range(1, min(book.limit[species], 12) + 1)
        swarms = [(book.strikes(((species, 0),) * n, True), n) for n in sizes]
        strikes, size = max(swarms, key=lambda each: sum(s[1] for s in each[0]) / each[1])
        rows = [book.hits(name, damage, True) for name, damage, _ in strikes]
        return {victim: sum([row[victim] for row in rows]) / size for victim in book.species}

    def _best_forces(self, victims: tuple[str, ...]) -> dict[str, float]:
        return {name: max(map(row.__getitem__, victims)) for name, row in self._forces.items()}

    def _lineup(self, stack: Stack) -> Lineup:
        book, hit_points, gifted = self._book, 0, False
        for creature in stack:
            hit_points += book.left(creature)
            gifted = gifted or creature[0] in book.pullers or book.jump(creature) > 1
        return Lineup(tuple(sorted(stack, key=self.worth.__getitem__)), hit_points, gifted)

    def _garrison(self, stack: Stack) -> Garrison:
        force = self._force_against(tuple(dict(stack)))
        return Garrison(self.lineup(stack).hit_points, self.worth.of(stack), force)


@remembered
def appraisal(rule_set: Rules) -> Appraisal:
    return Appraisal(rule_set)
