"""Looking ahead: what each of some answers does to a seat's chance of winning."""

from __future__ import annotations

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from statistics import fmean
from typing import Any, NamedTuple

from explorer.bots.habits import Habit, Leaf, by_habit
from explorer.bots.lessons import SEED, Lesson, knowing
from explorer.bots.work import thought
from explorer.bots.worth import at_stake
from explorer.core.bots import Bot, BotChoice
from explorer.core.chance import BLOCK, Stream
from explorer.core.fork import Fork, Outcome
from explorer.core.lazy import finished
from explorer.core.seating import DEFAULT_BOT
from explorer.core.state import freeze

USUAL = BotChoice(DEFAULT_BOT)
# For each `_DOUBT` by which a habit thinks an option worse, it must lead by a standard error.
_DOUBT, _MOST_ERRORS = 0.01, 2.0


class Line(NamedTuple):
    """An answer, and how the seat goes on from it."""

    answer: Any
    style: BotChoice = USUAL
    memory: Mapping[str, Any] | None = None  # if not what its bot remembers now


@dataclass(frozen=True)
class Look:
    """Forks at one question. Rivals are played by the default bot, whoever they are."""

    fork: Fork
    lesson: Lesson
    seed: int

    @classmethod
    def of(cls, bot: Bot, lesson: Lesson) -> Look:
        """At the question that this bot is being asked. It raises `CannotFork` within a fork."""
        return cls(Fork.for_bot(bot), lesson, fresh_seed(bot.chance))

    @property
    def seat(self) -> int:
        assert self.fork.viewer is not None
        return self.fork.viewer

    @property
    def round(self) -> int:
        """The turns until the seat moves again, or as many as a user's game calls for."""
        opening = self.fork.opening
        turns = len(opening.seating.players) * len(opening.rules.design.turns)
        return max(turns - 1, self.lesson.horizon)

    def in_earnest(self) -> Look:
        """The same, with no answers at random in its forks."""
        opening, lesson = self.fork.opening, replace(self.lesson, whim=0.0)
        rules = knowing(opening.rules, len(opening.seating.players), lesson)
        return Look(replace(self.fork, opening=opening._replace(rules=rules)), lesson, self.seed)

    def players(self, style: BotChoice = USUAL) -> list[BotChoice]:
        seats = range(len(self.fork.opening.seating.players))
        return [style if seat == self.seat else USUAL for seat in seats]

    def outcome(self, line: Line, number: int, turns: int) -> Outcome:
        """Fork `number` has the same deal and dice for every line."""
        thought(self.lesson.fork_work(turns))
        fork = self.fork if line.memory is None else replace(self.fork, memory=freeze(line.memory))
        return fork.play(self.players(line.style), self.seed, number, line.answer, turns)

    def worth(self, line: Line, number: int, turns: int) -> float:
        return self.lesson.worth.of(self.outcome(line, number, turns), self.seat)

    def chances(self, lines: Sequence[Line], forks: int, turns: int) -> list[float]:
        """Each line's chance of winning, from so many forks that play so many more turns."""
        chances, seat = self.lesson.worth.chances, self.seat
        return [
            fmean(chances(self.outcome(line, n, turns))[seat] for n in range(forks))
            for line in lines
        ]

    def race(
        self,
        lines: Sequence[Line],
        forks: int,
        turns: int,
        finalists: int = 2,
        bonus: Sequence[float] = (),
    ) -> Generator[None, None, dict[int, list[float]]]:
        """Share out the forks, dropping the worse half of the lines now and then.

        The first always stays. It gives each finalist's worths by index, and pauses at each fork.
        """
        worths: dict[int, list[float]] = {index: [] for index in range(len(lines))}
        sizes = [len(lines)]
        while sizes[-1] > finalists:
            sizes.append(max((sizes[-1] + 1) // 2, finalists))
        for stage, size in enumerate(sizes):
            if stage:
                stake = at_stake(fmean(worths[0]))
                scores = {
                    i: fmean(w) / stake + (bonus[i] if bonus else 0) for i, w in worths.items()
                }
                best = sorted([*worths][1:], key=lambda index: -scores[index])[: size - 1]
                worths = {index: worths[index] for index in (0, *best)}
            each = max(forks // (len(sizes) - stage) // size, not stage)
            forks -= each * size
            for index, found in worths.items():
                for _ in range(each):
                    found.append(self.worth(lines[index], len(found), turns))
                    yield
        return worths


def fresh_seed(chance: Stream) -> int:
    return SEED + (1 + chance.below(2**40)) * 2**12


def lead(worths: Sequence[float], over: Sequence[float]) -> tuple[float, float]:
    """The mean of paired differences and its standard error, in parts of what is at stake."""
    stake = at_stake(fmean(over))
    gaps = [(a - b) / stake for a, b in zip(worths, over, strict=True)]
    mean = fmean(gaps)
    return mean, sqrt(_variance(gaps) / len(gaps)) if len(gaps) > 1 else abs(mean)


def shortlist(
    options: Mapping[str, Sequence[Any]], leaf: Leaf, chance: Stream, most: int
) -> list[tuple[str, Any]]:
    """Different options with their sorts: the habit's, then one of each sort, then others."""
    found = [by_habit(leaf, options, chance)]
    order = [*options]
    chance.shuffle(order)
    order.sort(key=lambda sort: (sort == found[0][0], -leaf.gain(sort)))
    left = {sort: min(len(options[sort]), most) for sort in order}
    while len(found) < most and any(left.values()):
        for sort in order:
            if left[sort] and len(found) < most:
                left[sort] -= 1
                among = (
                    options[sort]
                    if len(options[sort]) <= 4 * most
                    else [chance.pick(options[sort])]
                )
                if new := [each for each in among if (sort, each) not in found]:
                    found.append((sort, chance.pick(new)))
    return found


def weighed(
    look: Look,
    habit: Habit,
    leaf: Leaf,
    listed: Sequence[tuple[str, Any]],
    forks: int,
    style: BotChoice = USUAL,
) -> int:
    """The best of a shortlist. The noisier the forks are, the more the habit counts."""
    later = [habit.later.get(sort, 0.0) for sort, _ in listed]
    lines = [Line(option, style) for _, option in listed]
    finalists = len(lines) if forks < 2 * BLOCK else 2
    worths = finished(look.race(lines, forks, look.lesson.horizon, finalists, later))
    # A few forks that happen to agree say little, if the forks as such differ widely.
    count, stake = len(worths[0]), at_stake(fmean(worths[0]))
    least = 0.6 * sqrt(fmean(map(_variance, worths.values())) / count) / stake
    scores = {}
    for index, found in worths.items():
        gain, error = lead(found, worths[0])
        behind = leaf.gain(listed[0][0]) - leaf.gain(listed[index][0])
        errors = min(max(behind, 0) / _DOUBT, _MOST_ERRORS)
        scores[index] = gain + later[index] - later[0] - errors * max(error, least)
    return max(scores, key=scores.__getitem__)


def _variance(values: Sequence[float]) -> float:
    mean = fmean(values)
    return sum((each - mean) ** 2 for each in values) / max(len(values) - 1, 1)
