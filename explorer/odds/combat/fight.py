"""A rule set's combat, as play, bots and the exact odds all use it."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from explorer.core.chance import Stream
from explorer.core.errors import RuleFailed
from explorer.core.rules import Rules
from explorer.core.words import percent
from explorer.odds.combat.counting import TooManyRolls
from explorer.odds.combat.dice import Losses, Pool, Throw
from explorer.odds.combat.plateau import NONE, holds, plateau
from explorer.odds.combat.roller import Roll, Roller, kept, known_rollers
from explorer.odds.combat.rules import Support
from explorer.odds.exactness import blind_spot

if TYPE_CHECKING:
    from explorer.odds.combat.chain import Chain

LARGE = 20  # armies a side in what stands for a large battle, where no real one is at hand
TABLE = 64  # bots look up battles to this size, and scale larger ones down
MOST_ARMIES = 2_000  # in an exact battle
MOST_ASKED = 1_000_000  # pairs of armies about which one exact battle may ask the rule `dice`
MOST_EFFORT = 10_000_000  # in counting all its throws
_QUICK_ASKED, _QUICK_EFFORT, _QUICK_ARMIES = 40_000, 1_000_000, 500  # for a sentence or a bot


def settled(attackers: int, defenders: int, lost: int, killed: int) -> Losses:
    """No side loses more than it has, and a roll that would wipe out both spares one defender."""
    lost, killed = min(lost, attackers), min(killed, defenders)
    return lost, killed - (lost == attackers and killed == defenders)


class Fight:
    """Combat under one rule set with one kind of support. Get it from `fight`."""

    def __init__(self, rules: Rules, support: Support, like: Fight | None = None) -> None:
        self._rules, self._support = rules, dict(support)
        self.plateau: tuple[int, int] = like.plateau if like else plateau(self._throw)
        own = any(rule.target == "dice" for rule in rules.design.own_rules)
        if own and not like and max(self.plateau) < NONE and not holds(self._throw, *self.plateau):
            self.plateau = NONE, NONE
        self._rows, self._columns = self.plateau
        self._largest: Any = ()
        self._by_armies: dict[tuple[int, int], Roller] = {}
        self._by_throw = known_rollers(rules)

    def _throw(self, attackers: Any, defenders: Any) -> Throw:
        rules = self._rules
        throw = rules.design.functions.dice(rules.params, attackers, defenders, self._support)
        match throw:
            case Pool() as attack, Pool() as defense:
                return throw if type(throw) is Throw else Throw(attack, defense)
        raise RuleFailed(
            f"The rule 'dice' must return the two sides' pools of dice, not {throw!r}."
        )

    def roller(self, attackers: int, defenders: int) -> Roller:
        armies = min(attackers, self._rows), min(defenders, self._columns)
        return self._by_armies.get(armies) or kept(self._by_armies, armies, self._ask(*armies))

    def _ask(self, attackers: int, defenders: int) -> Roller:
        if attackers < 1 or defenders < 1:
            raise RuleFailed("A battle needs at least one army on each side.")
        throw = self._throw(attackers, defenders)
        return self._by_throw.get(throw) or kept(self._by_throw, throw, Roller(self._rules, throw))

    def roll(self, chance: Stream, attackers: int, defenders: int) -> Roll:
        """Roll once."""
        armies = (  # as in `roller`, but without its calls at every roll
            attackers if attackers < self._rows else self._rows,
            defenders if defenders < self._columns else self._columns,
        )
        roller = self._by_armies.get(armies) or self.roller(attackers, defenders)
        roll = roller.rolls[chance.below(roller.ways)] if roller.rolls else roller.roll(chance)
        mine, theirs, lost, killed = roll
        if not (lost or killed):
            roller.note_blank()
        elif lost >= attackers or killed > defenders:
            return mine, theirs, *settled(attackers, defenders, lost, killed)
        return roll

    def losses(self, attackers: int, defenders: int) -> dict[Losses, Fraction]:
        """The exact chance of each result of one roll."""
        roller = self.roller(attackers, defenders)
        counts: Counter[Losses] = Counter()
        for losses, ways in roller.exact.items():
            counts[settled(attackers, defenders, *losses)] += ways
        return {losses: Fraction(ways, roller.ways) for losses, ways in sorted(counts.items())}

    def chain(self, attackers: int, defenders: int, quick: bool = False) -> Chain:
        """The exact battle, without the rolls that change nothing."""
        from explorer.odds.combat.chain import Chain  # numpy loads with the first table

        limits = (_QUICK_ASKED, _QUICK_EFFORT) if quick else (MOST_ASKED, MOST_EFFORT)
        rollers, throws = self.survey(attackers, defenders, *limits)
        return Chain([each.exact for each in rollers], throws, attackers, defenders)

    def survey(
        self,
        attackers: int,
        defenders: int,
        most_asked: float = MOST_ASKED,
        most_effort: float = MOST_EFFORT,
    ) -> tuple[list[Roller], list[list[int]]]:
        """A battle's different throws, and which of them each pair of armies gets, from 1 v 1 up
        to the plateau."""
        rows, columns = min(attackers, self._rows), min(defenders, self._columns)
        if rows * columns > most_asked:
            raise TooManyRolls(
                f"The rule 'dice' depends on the exact armies, so {attackers:,} v {defenders:,} "
                f"would ask it about {rows * columns:,} pairs of armies, and the limit is "
                f"{most_asked:,}. Ask about a smaller battle, or measure it with rx.simulate."
            )
        numbers: dict[Roller, int] = {}
        effort = 0

        def number(roller: Roller) -> int:
            nonlocal effort
            if roller not in numbers:
                numbers[roller], effort = len(numbers), effort + roller.effort
                if effort > most_effort:
                    raise TooManyRolls(
                        f"The dice of {attackers:,} v {defenders:,} can fall in too many different "
                        f"ways for exact odds: counting them passes the limit of {most_effort:,} "
                        "steps. Use fewer armies, dice or sides."
                    )
            return numbers[roller]

        across = range(1, columns + 1)
        throws = [[number(self.roller(a, d)) for d in across] for a in range(1, rows + 1)]
        return list(numbers), throws

    @cached_property
    def _estimates(self) -> tuple[list[list[float]], bool]:
        """The chances of conquest up to a size that comes quickly, and whether they are exact."""
        size = TABLE
        try:
            rollers, throws = self.survey(size, size, most_effort=_QUICK_EFFORT)
        except TooManyRolls:
            size = TABLE if max(self.plateau) <= LARGE else LARGE
            rollers, throws = self.survey(size, size, most_effort=float("inf"))
        counts = tuple(tuple(each.estimate.items()) for each in rollers)
        exact = all(sum(each.estimate.values()) == each.ways for each in rollers)
        return _solved(counts, tuple(map(tuple, throws)), size), exact

    @cached_property
    def table(self) -> list[list[float]]:
        """A bot's `chance`, as `table[attackers][defenders]`, up to `TABLE` a side."""
        table, sizes = self._estimates[0], range(TABLE + 1)
        return table if len(table) > TABLE else [[self.chance(a, d) for d in sizes] for a in sizes]

    def chance(self, attackers: int, defenders: int) -> float:
        """A bot's quick estimate of the chance of conquest."""
        table = self._estimates[0]
        size = len(table) - 1
        if attackers > size or defenders > size:
            largest = max(attackers, defenders)
            attackers = attackers and max(attackers * size // largest, 1)
            defenders = defenders and max(defenders * size // largest, 1)
        return table[attackers][defenders]

    def chance_in_words(self, attackers: int, defenders: int) -> str:
        """The chance of conquest for people to read. It says so when it is not exact."""
        if blind_spot(self._rules, "battle"):
            return "unknown"
        (table, exact), size = self._estimates, max(attackers, defenders)
        if exact and size < len(table):
            return _doubtful(table[attackers][defenders])
        if exact and size <= _QUICK_ARMIES and attackers and defenders:
            with suppress(TooManyRolls):
                return _doubtful(self._conquests(attackers, defenders)[attackers, defenders])
        if size >= len(table) and max(self.plateau) >= len(table):
            return "unknown"  # a smaller battle has other dice, and so says nothing about this one
        return f"roughly {self.chance(attackers, defenders):.0%}"

    def _conquests(self, attackers: int, defenders: int) -> Any:
        """A log asks about thousands of battles, so one table serves all where that is cheap."""
        if max(self.plateau) > TABLE:
            return self.chain(attackers, defenders, quick=True).conquests()
        size = min(2 ** max(attackers, defenders).bit_length(), _QUICK_ARMIES)
        if len(self._largest) <= size:
            self._largest = self.chain(size, size, quick=True).conquests()
        return self._largest


@lru_cache(maxsize=16)
def _solved(
    counts: tuple[tuple[tuple[Losses, int], ...], ...],
    throws: tuple[tuple[int, ...], ...],
    size: int,
) -> list[list[float]]:
    """Most changes of rules leave the dice alone, and then need no new table."""
    from explorer.odds.combat.chain import Chain

    table: list[list[float]] = Chain([*map(dict, counts)], throws, size, size).conquests().tolist()
    return table


def _doubtful(chance: float) -> str:
    return percent(min(chance, 0.9999))  # a tiny doubt rounds to 1.0


def fight(rules: Rules, support: Support, like: Fight | None = None) -> Fight:
    """Combat under these rules and this support. Leave out support that is 0 or False.

    `like` is combat in which the dice are known to depend on the armies just as they do here.
    """
    key = ("fight", *support.items()) if support else "fight"
    try:
        found: Fight = rules.memo[key]
    except KeyError:
        found = rules.memo[key] = Fight(rules, support, like)
    return found
