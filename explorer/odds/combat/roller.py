"""One throw of the dice under one rule set."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import Any, TypeVar

from explorer.core.chance import Stream
from explorer.core.errors import RuleFailed, RulesError
from explorer.core.params import as_whole
from explorer.core.rules import Rules
from explorer.odds.combat.counting import (
    Counts,
    TooManyRolls,
    duels,
    effort,
    loss_counts,
    margin_counts,
)
from explorer.odds.combat.dice import Losses, Scores, Throw, distinct_scores
from explorer.odds.combat.rules import casualties as built_in

REMEMBERED_WAYS = 50_000
_DRAWS_A_ROLL = 4  # that can be listed in the time that a roll takes
_BLANKS_BEFORE_A_CHECK = 200
_TRIED_FOR_BOTS = 100_000
_SAMPLED_FOR_BOTS = 2_000
_LISTED_FOR_BOTS = 2_000  # different scores of one side
_OVERHEAD = 100  # of counting any throw, in steps
_SHARED: "dict[tuple[str, str], dict[Throw, Roller]]" = {}

T = TypeVar("T")
Roll = tuple[Scores, Scores, int, int]  # each side's faces, then each side's losses


def kept(known: dict[Any, T], key: object, value: T) -> T:
    """Remember it, and start afresh when full, since there is no end to armies and their dice."""
    if len(known) >= REMEMBERED_WAYS:
        known.clear()
    known[key] = value
    return value


class Roller:
    """Rolls one throw, and counts how it can fall."""

    def __init__(self, rules: Rules, throw: Throw) -> None:
        self.throw = throw
        self._params, self._casualties = rules.params, rules.design.functions.casualties
        self._attack_ways = throw.attack.ways
        self.ways = self._attack_ways * throw.defense.ways
        self._mine: list[Scores] = []  # each side's faces by draw, once it is first rolled
        self._theirs: list[Scores] = []
        self._duels = duels(self._params, self._casualties, throw)
        self._costs: dict[object, Losses] = rules.memo.setdefault("casualties", {})
        self._rolled = 0
        self.rolls: list[Roll] = []  # by draw, once it has been rolled often enough to pay for that
        self._blanks = 0  # rolls that cost nobody anything

    def roll(self, chance: Stream) -> Roll:
        """One draw stands for all the faces, where the ways are few enough to remember."""
        if self.ways > REMEMBERED_WAYS:
            mine = _best_first(map(chance.roll, self.throw.attack.sides))
            return self._result(mine, _best_first(map(chance.roll, self.throw.defense.sides)))
        if not self._mine:
            self._theirs = _faces(self.throw.defense.sides)
            self._mine = _faces(self.throw.attack.sides)
        self._rolled += 1
        if self._rolled == self.ways // _DRAWS_A_ROLL and self._casualties is built_in:
            result = cache(self._result)
            self.rolls = [result(mine, theirs) for theirs in self._theirs for mine in self._mine]
        draw, ways = chance.below(self.ways), self._attack_ways
        return self._result(self._mine[draw % ways], self._theirs[draw // ways])

    def _result(self, mine: Scores, theirs: Scores) -> Roll:
        if not self._duels:
            lost, killed = self._costs.get((self, mine, theirs)) or self._cost(mine, theirs)
            return mine, theirs, lost, killed
        lost = killed = 0
        for rank, costs in self._duels:
            my_loss, their_loss = costs[mine[rank] - theirs[rank]]
            lost += my_loss
            killed += their_loss
        return mine, theirs, lost, killed

    def note_blank(self) -> None:
        """After many rolls that cost nothing, raise if no roll could ever end the battle."""
        self._blanks += 1
        if self._blanks >= _BLANKS_BEFORE_A_CHECK:
            _ = self.estimate

    @cached_property
    def effort(self) -> int:
        """Roughly how many steps `exact` takes."""
        return _OVERHEAD + effort(self._params, self._casualties, self.throw)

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

    @cached_property
    def total_losses(self) -> Losses:
        """Each side's losses, added up over all the ways, or over a sample of too many."""
        attack, defense = self.throw
        counts: Iterable[tuple[Losses, int]]
        if self._duels and max(map(distinct_scores, self.throw)) <= _LISTED_FOR_BOTS:
            counts = [
                (costs[margin], ways)
                for rank, costs in self._duels
                for margin, ways in margin_counts(attack.sides, defense.sides, rank).items()
            ]
        else:
            counts = self.estimate.items()
        all_lost = all_killed = 0
        for (lost, killed), ways in counts:
            all_lost += lost * ways
            all_killed += killed * ways
        return all_lost, all_killed

    def _cost(self, mine: Scores, theirs: Scores) -> Losses:
        attack, defense = self.throw
        losses = self._casualties(self._params, attack.scores(mine), defense.scores(theirs))
        return kept(self._costs, (self, mine, theirs), _whole_losses(losses))

    def _checked(self, counts: Counts) -> Counts:
        if list(counts) == [(0, 0)]:
            raise RulesError(
                f"No roll of {' against '.join(str(len(side.sides)) for side in self.throw)} dice "
                "costs anyone an army, so the battle would never end. Change the combat rule."
            )
        return {_whole_losses(losses): ways for losses, ways in counts.items()}


def known_rollers(rules: Rules) -> dict[Throw, Roller]:
    """Those made so far. All rule sets that count casualties in the same way share them."""
    params = rules.params
    if rules.design.functions.casualties is built_in:
        return _SHARED.setdefault((params.ties, params.combat), {})
    own: dict[Throw, Roller] = rules.memo.setdefault("rollers", {})
    return own


@lru_cache(maxsize=64)
def _faces(dice: tuple[int, ...]) -> list[Scores]:
    """How some dice fall, by the draw that stands for that. The first die is its lowest digit."""
    return [*map(_best_first, product(*(range(1, sides + 1) for sides in reversed(dice))))]


def _best_first(faces: Iterable[int]) -> Scores:
    return tuple(sorted(faces, reverse=True))


def _whole_losses(losses: Losses) -> Losses:
    if len(losses) == 2 and type(losses[0]) is type(losses[1]) is int and min(losses) >= 0:
        return losses[0], losses[1]
    lost, killed = map(as_whole, losses) if len(losses) == 2 else (None, None)
    if lost is None or killed is None or lost < 0 or killed < 0:
        raise RuleFailed(
            f"The rule 'casualties' must return two whole numbers, none below 0, not {losses!r}."
        )
    return lost, killed
