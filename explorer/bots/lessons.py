"""A lesson: all that bots have learnt about one rule set, for one count of seats."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from explorer.bots.habits import Habit
from explorer.bots.work import FORK_WORK
from explorer.bots.worth import Worth
from explorer.core.rules import Rules
from explorer.core.seating import DEFAULT_BOT, MAX_SEED

SEED = MAX_SEED + 1  # learning and looking ahead use seeds from here up, which no game can have
WHILE_LEARNING = "The bots were learning these rules by playing them, and a game failed."
_REMEMBERED = 200


@dataclass(frozen=True)
class Lesson:
    """It depends on the rules alone, so that a game is the same wherever it is played."""

    worth: Worth = Worth({})
    habits: Mapping[str, Habit] = field(default_factory=dict)  # by topic
    turns: float = 1.0  # in a usual game
    pace: float = 1.0  # the work of a usual turn, in events
    horizon: int = 0  # turns to play on after a user's question
    whim: float = 0.0  # the share of answers that are random within a fork

    def fork_work(self, turns: int) -> float:
        return FORK_WORK + self.pace * min(1 + turns, 1 + self.turns / 2)

    def sentences(self) -> list[str]:
        """The habits by which bots play, in words."""
        return [
            f"Asked “{topic}”, the bots have learnt to answer: {'; '.join(habit.lines())}."
            for topic, habit in self.habits.items()
            if habit.decides
        ]


def has_own_bots(rules: Rules) -> bool:
    """Whether bots were written for this game, so that a user's questions are a side matter."""
    return bool(rules.design.bots[DEFAULT_BOT].kind._handlers.keys() - {"choice"})


# A slider makes equal rule sets again and again.
_lessons: dict[tuple[Rules, int, int], Lesson] = {}


def _key(rules: Rules, seats: int) -> tuple[Rules, int, int]:
    return rules, seats, id(rules.design.bots[DEFAULT_BOT])


def known_lesson(rules: Rules, seats: int) -> Lesson | None:
    if seats not in rules.learnt and (lesson := _lessons.get(_key(rules, seats))):
        rules.learnt[seats] = lesson
    return rules.learnt.get(seats)


def keep_lesson(rules: Rules, seats: int, lesson: Lesson) -> None:
    rules.learnt[seats] = _lessons[_key(rules, seats)] = lesson
    for key in [*_lessons][:-_REMEMBERED]:
        _lessons.pop(key, None)


def knowing(rules: Rules, seats: int, lesson: Lesson) -> Rules:
    """The same rules and tables, under which bots know only this lesson."""
    twin = object.__new__(type(rules))
    vars(twin).update(vars(rules), learnt={seats: lesson})
    return twin


def learning_text(share: float) -> str:
    return f"The bots are learning these rules: {share:.0%}"


LEARNT_ELSEWHERE: ContextVar[Callable[[Rules, int], bool] | None] = ContextVar(
    "learnt", default=None
)


@contextmanager
def learning_elsewhere(which: Callable[[Rules, int], bool]) -> Iterator[None]:
    """Within this, a bot that lacks the lesson of such rules raises `NotLearnt` at once."""
    token = LEARNT_ELSEWHERE.set(which)
    try:
        yield
    finally:
        LEARNT_ELSEWHERE.reset(token)
