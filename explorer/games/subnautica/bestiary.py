"""What a rule set's parameters say of its creatures, tabulated for play, bots and figures.

A species is any name with both `<name>_hp` and `<name>_damage` among the parameters, so a user
adds one with `with_param`.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any

from explorer.core.errors import RuleFailed, RulesError, suggest
from explorer.core.params import Params, as_whole
from explorer.core.rules import Rules, remembered
from explorer.core.words import listed

from .tables import BIOMES, biome_key, rate_param, spoken

Creature = tuple[str, int]  # its species and its wounds, so that changed hit points act at once
Stack = tuple[Creature, ...]  # always sorted, so that equal stacks compare equal
Strike = tuple[str, int, int]  # species, damage, and the striker's place in its stack or SWARM

SWARM = -1
NO_LIMIT = 10**6
_REMEMBERED_LINEUPS = 50_000
_SPECIES = itemgetter(0)


def stat(params: Params, name: str) -> int:
    """A creature's number, or 0 if it has no such parameter."""
    return int(getattr(params, name, 0))


def whole_result(rule: str, value: object) -> int:
    """What a rule returned, which may be a user's, as a count that is never below 0."""
    number = value if type(value) is int else as_whole(value)
    if number is None:
        raise RuleFailed(f"The rule {rule!r} must give a whole number, not {value!r}.")
    return number if number > 0 else 0


class Bestiary:
    def __init__(self, rule_set: Rules) -> None:
        params = self._params = rule_set.params
        self._rules = rule_set.design.functions
        named = [name.removesuffix("_hp") for name in params if name.endswith("_hp")]
        self.species = tuple(name for name in named if f"{name}_damage" in params)
        self.rank = {name: place for place, name in enumerate(self.species)}
        self.hp = {name: self._number(f"{name}_hp", 1) for name in self.species}
        self.damage = {name: self._number(f"{name}_damage") for name in self.species}
        self.limit = {n: self._number(f"{n}_stack_limit") or NO_LIMIT for n in self.species}
        self.rates = {biome: self._rates(biome) for biome in BIOMES}
        self._check_biomes()
        self.pullers = tuple(name for name in self.species if stat(params, f"{name}_pulls"))
        self.unpullable = tuple(n for n in self.species if stat(params, f"{n}_immune_to_pulls"))
        # Fights and plans ask these of the same few creatures, over and over.
        self.left, self.strength = cache(self._left), cache(self._strength)
        self.hits, self.jump = cache(self._hits), cache(self._jump)
        self.healing = cache(self._healing)
        self._strikes_of = lru_cache(_REMEMBERED_LINEUPS)(self._strikes)

    def _number(self, name: str, least: int = 0) -> int:
        if name not in self._params:
            return 0
        value = self._params[name]
        number = as_whole(value)
        if number is None or number < least:
            raise RulesError(f"{name} must be a whole number from {least} up, not {value!r}.")
        return number

    def _rates(self, biome: str) -> dict[str, int]:
        prefix = rate_param(biome, "")
        named = [name.removeprefix(prefix) for name in self._params if name.startswith(prefix)]
        for name in named:
            if name not in self.rank:
                raise RulesError(
                    f"{prefix}{name} yields a creature that does not exist. "
                    f"Add the parameters {name}_hp and {name}_damage."
                )
        return {name: self._number(prefix + name) for name in self.species if name in named}

    def _check_biomes(self) -> None:
        """A misspelt biome would otherwise yield nothing, and say nothing."""
        keys = [biome_key(biome) for biome in BIOMES]
        for name in self._params:
            key, _, species = name.partition("_tiles_per_")
            if species in self.rank and key not in keys:
                raise RulesError(f"{name} names no biome. {suggest(key, keys)}")

    def _left(self, creature: Creature) -> int:
        """Its hit points. Lowering a species' hit points in mid-game kills none."""
        return max(self.hp[creature[0]] - creature[1], 1)

    def hit_points(self, stack: Stack) -> list[int]:
        """What each of a stack has `left`."""
        full, points = self.hp, []
        for species, wounds in stack:
            left = full[species] - wounds
            points.append(left if left > 0 else 1)
        return points

    def _strength(self, creature: Creature) -> tuple[int, int]:
        """For sorting from the weakest: damage times hit points, then species order."""
        return self.damage[creature[0]] * self.left(creature), self.rank[creature[0]]

    def _hits(self, striker: str, damage: int, attacking: bool) -> Mapping[str, int]:
        """What a strike does to each species, after every power."""
        params, rules, row = self._params, self._rules, {}
        for victim in self.species:
            raised = damage + rules.extra_damage(params, striker, victim, attacking)
            taken = rules.damage_taken(params, striker, victim, raised)
            row[victim] = whole_result("extra_damage or damage_taken", taken)
        return row

    def strikes(self, side: Stack, attacking: bool) -> tuple[Strike, ...]:
        """A side's strikes in the order in which they land: strongest first."""
        return self._strikes_of(tuple(map(_SPECIES, side)), attacking)

    def _strikes(self, lineup: tuple[str, ...], attacking: bool) -> tuple[Strike, ...]:
        strikes = [(name, self.damage[name], place) for place, name in enumerate(lineup)]
        swarms = self._rules.swarm_strikes(self._params, Counter(lineup)) if attacking else ()
        strikes += [(name, whole_result("swarm_strikes", damage), SWARM) for name, damage in swarms]
        return tuple(sorted(strikes, key=lambda strike: (-strike[1], self.rank[strike[0]])))

    def _healing(self, species: str, removed: int) -> int:
        healed = self._rules.healing(self._params, species, removed)
        return whole_result("healing", healed) if healed else 0

    def _jump(self, creature: Creature) -> int:
        """How far it can jump."""
        reach = self._rules.jump_range(self._params, creature[0], self.left(creature))
        return whole_result("jump_range", reach)

    def room(self, stack: Iterable[Creature], species: str) -> int:
        """How many more of a species a tile can hold."""
        room = self.limit[species]
        for other, _ in stack:
            if other == species:
                room -= 1
        return room if room > 0 else 0

    def fitting(self, creatures: Iterable[Creature], stack: Stack) -> list[Creature]:
        """Those of the creatures, taken in order, for which there is room on a stack."""
        joined = list(stack)
        for creature in creatures:
            if self.room(joined, creature[0]):
                joined.append(creature)
        return joined[len(stack) :]

    def known(self, name: Any, error: type[ValueError]) -> str:
        """A species as a person typed it: "Cave crawlers" is `cave_crawler`."""
        if isinstance(name, str):
            if name in self.rank:
                return str(name)
            typed = name.strip().lower().replace(" ", "_")
            for spelling in (typed, typed.removesuffix("s")):
                if spelling in self.rank:
                    return spelling
        raise error(f"There is no creature called {name!r}. {suggest(name, self.species)}")

    def describe(self, creatures: Iterable[Creature]) -> str:
        """'4 biters and 2 reapers (8 and 3 hp)'. Hit points show where there are wounds."""
        members = sorted(creatures, key=lambda each: (self.rank[each[0]], each[1]))
        phrases = []
        for species, count in Counter(species for species, _ in members).items():
            left = [self.left(each) for each in members if each[0] == species]
            points = listed(left if len(set(left)) > 1 else left[:1])
            hurt = f" ({points} hp)" if min(left) < self.hp[species] else ""
            phrases.append(some(count, species) + hurt)
        return listed(phrases) or "nothing"


def some(count: int, species: str) -> str:
    return f"{count} {spoken(species)}{'' if count == 1 else 's'}"


def census(counts: Mapping[str, int]) -> str:
    return listed(some(count, species) for species, count in counts.items() if count) or "nothing"


@remembered
def bestiary(rule_set: Rules) -> Bestiary:
    return Bestiary(rule_set)
