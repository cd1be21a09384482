"""A rule set's combat, as play, bots and the exact odds all use it."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from explorer.core.chance import Stream
from explorer.core.errors import RuleFailed, RulesError
from explorer.core.params import as_whole
from explorer.core.rules import Rules
from explorer.core.words import percent
from explorer.odds.combat.counting import Counts, TooManyRolls, loss_counts
from explorer.odds.combat.dice import Losses, Pool, Scores, Throw
from explorer.odds.combat.exactness import blind_spot
from explorer.odds.combat.rules import Support

if TYPE_CHECKING:
    from explorer.odds.combat.chain import Chain

FRONT = 20  # the `dice` rule is told of at most this many armies a side
TABLE = 64  # bots look up battles to this size, and scale larger ones down
MOST_ARMIES = 2_000  # in an exact battle
REMEMBERED_WAYS = 50_000
_BLANKS_BEFORE_A_CHECK = 200
_TRIED_FOR_BOTS = 100_000
_SAMPLED_FOR_BOTS = 2_000

Roll = tuple[Scores, Scores, int, int]  # each side's faces, then each side's losses


class Cup:
    """One throw under one rule set: rolls it, and counts how it can fall."""

    def __init__(self, rules: Rules, throw: Throw) -> None:
        self.throw = throw
        self._params, self._casualties = rules.params, rules.design.functions.casualties
        self._attack_ways = throw.attack.ways
        self.ways = self._attack_ways * throw.defense.ways
        self._by_draw: list[Roll | None] = []
        self._by_faces: dict[tuple[Scores, Scores], Roll] = {}
        self._blanks = 0  # rolls that cost nobody anything

    def roll(self, chance: Stream) -> Roll:
        """One draw stands for all the faces, where the ways are few enough to remember."""
        if self._by_draw:
            code = chance.below(self.ways)
            return self._by_draw[code] or self._decode(code)
        if self.ways <= REMEMBERED_WAYS:
            self._by_draw = [None] * self.ways  # only now, since most cups are only ever counted
            return self.roll(chance)
        mine, theirs = (
            tuple(sorted([chance.roll(sides) for sides in side.sides], reverse=True))
            for side in self.throw
        )
        return self._resolve(mine, theirs)

    def note_blank(self) -> None:
        """After many rolls that cost nothing, raise if no roll could ever end the battle."""
        self._blanks += 1
        if self._blanks >= _BLANKS_BEFORE_A_CHECK:
            _ = self.estimate

    @cached_property
    def exact(self) -> Counts:
        return self._checked(loss_counts(self._params, self._casualties, self.throw))

    @cached_property
    def estimate(self) -> Counts:
        """Exact counts if they come quickly, or else a fixed sample."""
        try:
            counts = loss_counts(self._params, self._casualties, self.throw, _TRIED_FOR_BOTS)
        except TooManyRolls:
            chance = Stream(0, 0, "estimate")
            counts = Counter(self.roll(chance)[2:] for _ in range(_SAMPLED_FOR_BOTS))
        return self._checked(counts)

    def _decode(self, code: int) -> Roll:
        attack, defense = self.throw
        their_code, my_code = divmod(code, self._attack_ways)
        faces = faces_of(attack.sides, my_code), faces_of(defense.sides, their_code)
        roll = self._by_draw[code] = self._resolve(*faces)
        return roll

    def _resolve(self, mine: Scores, theirs: Scores) -> Roll:
        roll = self._by_faces.get((mine, theirs))
        if roll is None:
            attack, defense = self.throw
            losses = self._casualties(self._params, attack.scores(mine), defense.scores(theirs))
            roll = mine, theirs, *_whole_losses(losses)
            if len(self._by_faces) < REMEMBERED_WAYS:
                self._by_faces[mine, theirs] = roll
        return roll

    def _checked(self, counts: Counts) -> Counts:
        if list(counts) == [(0, 0)]:
            raise RulesError(
                f"No roll of {' against '.join(str(len(side.sides)) for side in self.throw)} dice "
                "costs anyone an army, so the battle would never end. Change the combat rule."
            )
        return {_whole_losses(losses): ways for losses, ways in counts.items()}


@lru_cache(maxsize=REMEMBERED_WAYS)
def faces_of(dice: tuple[int, ...], code: int) -> Scores:
    """The faces that a draw stands for, highest first. The first die is its lowest digit."""
    faces = []
    for sides in dice:
        code, face = divmod(code, sides)
        faces.append(face + 1)
    return tuple(sorted(faces, reverse=True))


def _whole_losses(losses: Losses) -> Losses:
    lost, killed = map(as_whole, losses) if len(losses) == 2 else (None, None)
    if lost is None or killed is None or lost < 0 or killed < 0:
        raise RuleFailed(
            f"The rule 'casualties' must return two whole numbers, none below 0, not {losses!r}."
        )
    return lost, killed


def settled(attackers: int, defenders: int, lost: int, killed: int) -> Losses:
    """No side loses more than it has, and a roll that would wipe out both spares one defender."""
    lost, killed = min(lost, attackers, FRONT), min(killed, defenders, FRONT)
    return lost, killed - (lost == attackers < FRONT and killed == defenders)


class Fight:
    """Combat under one rule set with one kind of support. Get it from `fight`."""

    def __init__(
        self, rules: Rules, support: Support, fronts: tuple[int, int] = (FRONT, FRONT)
    ) -> None:
        """`fronts` are the two sides' sizes beyond which the dice stay the same."""
        self._rules, self._support = rules, dict(support)
        self._rows, self._columns = fronts
        self._cups: list[list[Cup | None]] = [
            [None] * (self._columns + 1) for _ in range(self._rows + 1)
        ]
        self._moves: dict[tuple[int, int, int], dict[Losses, float]] = {}

    def cup(self, attackers: int, defenders: int) -> Cup:
        row, column = min(attackers, self._rows), min(defenders, self._columns)
        cup = self._cups[row][column]
        if cup is None:
            if row < 1 or column < 1:
                raise RuleFailed("A battle needs at least one army on each side.")
            rules = self._rules
            throw = rules.design.functions.dice(rules.params, row, column, self._support)
            cup = rules.memo.get(throw) if isinstance(throw, tuple) else None
            if cup is None:
                cup = rules.memo[throw] = Cup(rules, _checked_throw(throw))
            self._cups[row][column] = cup
        return cup

    def roll(self, chance: Stream, attackers: int, defenders: int) -> Roll:
        """Roll once."""
        row = self._cups[attackers if attackers < self._rows else -1]
        cup = row[defenders if defenders < self._columns else -1] or self.cup(attackers, defenders)
        roll = mine, theirs, lost, killed = cup.roll(chance)
        if not (lost or killed):
            cup.note_blank()
        elif lost >= attackers or killed > defenders or lost + killed > FRONT:
            return mine, theirs, *settled(attackers, defenders, lost, killed)
        return roll

    def losses(self, attackers: int, defenders: int) -> dict[Losses, Fraction]:
        """The exact chance of each result of one roll."""
        counts = _settled_counts(self.cup(attackers, defenders).exact, attackers, defenders)
        total = sum(counts.values())
        return {losses: Fraction(ways, total) for losses, ways in sorted(counts.items())}

    def chain(self, attackers: int, defenders: int, exact: bool = True) -> Chain:
        """The battle to the death, without the rolls that change nothing."""
        from explorer.odds.combat.chain import Chain  # numpy loads with the first table

        worst: dict[Cup, tuple[int, ...]] = {}  # the most that each side can lose in a roll

        def moves(a: int, d: int) -> dict[Losses, float]:
            cup = self.cup(a, d)
            counts = cup.exact if exact else cup.estimate
            if cup not in worst:
                worst[cup] = tuple(map(max, zip(*counts, strict=True)))
            lost, killed = worst[cup]
            key = id(counts), min(a, lost + 1), min(d, killed + 1)
            if key not in self._moves:
                decisive = _settled_counts(counts, a, d)
                decisive.pop((0, 0), None)
                total = sum(decisive.values())
                self._moves[key] = {losses: ways / total for losses, ways in decisive.items()}
            return self._moves[key]

        return Chain(moves, attackers, defenders, FRONT)

    @cached_property
    def table(self) -> list[list[float]]:
        """The chance of conquest, as `table[attackers][defenders]`, up to `TABLE` a side."""
        table: list[list[float]] = self.chain(TABLE, TABLE, exact=False).conquests().tolist()
        return table

    def chance(self, attackers: int, defenders: int) -> float:
        """A bot's quick estimate of the chance of conquest."""
        if attackers > TABLE or defenders > TABLE:
            largest = max(attackers, defenders)
            attackers = attackers and max(attackers * TABLE // largest, 1)
            defenders = defenders and max(defenders * TABLE // largest, 1)
        return self.table[attackers][defenders]

    def chance_in_words(self, attackers: int, defenders: int) -> str:
        """The chance of conquest for people to read. It says so when it is not exact."""
        if blind_spot(self._rules):
            return "unknown"
        size = max(attackers, defenders)
        if size > 500 or not self._table_is_exact:
            return f"roughly {self.chance(attackers, defenders):.0%}"
        grid = self.table if size <= TABLE else self.chain(attackers, defenders).conquests()
        return percent(min(grid[attackers][defenders], 0.9999))  # a tiny doubt rounds to 1.0

    @cached_property
    def _table_is_exact(self) -> bool:
        sizes = range(1, FRONT + 1)
        cups = {self.cup(attackers, defenders) for attackers in sizes for defenders in sizes}
        return all(sum(cup.estimate.values()) == cup.ways for cup in cups)


def _settled_counts(counts: Counts, attackers: int, defenders: int) -> Counts:
    merged: Counter[Losses] = Counter()
    for losses, ways in counts.items():
        merged[settled(attackers, defenders, *losses)] += ways
    return dict(merged)


def _checked_throw(throw: object) -> Throw:
    if isinstance(throw, tuple) and len(throw) == 2 and all(isinstance(s, Pool) for s in throw):
        return Throw(*throw)
    raise RuleFailed(f"The rule 'dice' must return the two sides' pools of dice, not {throw!r}.")


def fight(rules: Rules, support: Support) -> Fight:
    """Combat under these rules and this support. Leave out support that is 0 or False."""
    key = ("fight", *support.items()) if support else "fight"
    try:
        found: Fight = rules.memo[key]
    except KeyError:
        found = rules.memo[key] = Fight(rules, support)
    return found
