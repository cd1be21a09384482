"""One throw of the dice under one rule set."""

from collections import Counter
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from explorer.core.chance import Stream
from explorer.core.errors import RuleFailed, RulesError
from explorer.core.params import as_whole
from explorer.core.rules import Rules
from explorer.odds.combat.counting import Counts, TooManyRolls, count_each_pair, effort, loss_counts
from explorer.odds.combat.dice import Losses, Pool, Scores, Throw

REMEMBERED_WAYS = 50_000
_BLANKS_BEFORE_A_CHECK = 200
_TRIED_FOR_BOTS = 100_000
_SAMPLED_FOR_BOTS = 2_000
_OVERHEAD = 100  # of counting any throw, in steps

T = TypeVar("T")
Fall = tuple[Scores, Scores]  # one side's faces and its scores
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
        self._mine, self._theirs = map(_falls, throw)
        self._costs: dict[tuple[Scores, Scores], Losses] = rules.memo.setdefault("casualties", {})
        self._blanks = 0  # rolls that cost nobody anything

    def roll(self, chance: Stream) -> Roll:
        """One draw stands for all the faces, where the ways are few enough to remember."""
        if self.ways <= REMEMBERED_WAYS:
            their_draw, my_draw = divmod(chance.below(self.ways), self._attack_ways)
            (mine, attack), (theirs, defense) = self._mine[my_draw], self._theirs[their_draw]
        else:
            (mine, attack), (theirs, defense) = (
                _fall(side, [chance.roll(sides) for sides in side.sides]) for side in self.throw
            )
        lost, killed = self._costs.get((attack, defense)) or self._cost(attack, defense)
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
        parts = count_each_pair(self._params, self._casualties, self.throw) or [self.estimate]
        counts = [each for part in parts for each in part.items()]
        return sum(n * lost for (lost, _), n in counts), sum(n * kill for (_, kill), n in counts)

    def _cost(self, attack: Scores, defense: Scores) -> Losses:
        losses = _whole_losses(self._casualties(self._params, attack, defense))
        return kept(self._costs, (attack, defense), losses)

    def _checked(self, counts: Counts) -> Counts:
        if list(counts) == [(0, 0)]:
            raise RulesError(
                f"No roll of {' against '.join(str(len(side.sides)) for side in self.throw)} dice "
                "costs anyone an army, so the battle would never end. Change the combat rule."
            )
        return {_whole_losses(losses): ways for losses, ways in counts.items()}


class _Falls(dict[int, Fall]):
    """How a pool falls, by the draw that stands for that. The first die is its lowest digit."""

    def __init__(self, dice: Pool) -> None:
        self._dice = dice

    def __missing__(self, draw: int) -> Fall:
        faces, rest = [], draw
        for sides in self._dice.sides:
            rest, face = divmod(rest, sides)
            faces.append(face + 1)
        fall = self[draw] = _fall(self._dice, faces)
        return fall


_falls = lru_cache(maxsize=512)(_Falls)


def _fall(dice: Pool, faces: list[int]) -> Fall:
    return tuple(sorted(faces, reverse=True)), dice.scores(faces)


def _whole_losses(losses: Losses) -> Losses:
    if len(losses) == 2 and type(losses[0]) is type(losses[1]) is int and min(losses) >= 0:
        return losses[0], losses[1]
    lost, killed = map(as_whole, losses) if len(losses) == 2 else (None, None)
    if lost is None or killed is None or lost < 0 or killed < 0:
        raise RuleFailed(
            f"The rule 'casualties' must return two whole numbers, none below 0, not {losses!r}."
        )
    return lost, killed
