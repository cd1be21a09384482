"""`rx.Bot`, from which a user's own bot inherits."""

from collections.abc import Iterable
from typing import Any

from explorer.bots.looking import USUAL, Line
from explorer.bots.player import look_at
from explorer.core import bots
from explorer.core.errors import RulesError
from explorer.core.params import whole
from explorer.core.questions import Question
from explorer.core.seating import ASKING, Guarded
from explorer.core.view import View

_MOST_ANSWERS = 1000


class Bot(bots.Bot):
    """A player in code. Write a method `on_<kind>(view, question)` for each kind of question that
    it is to answer, or override `answer` to take them all.

    `base` names a built-in bot that answers the rest. Without one they get `question.default`.

    Each game gets its own copy. Keep what must be remembered in `self.memory`, as plain data,
    and draw from `self.chance`: both go back in time with the game. A bot may be given a seat at
    any question, so it must cope with an empty memory.
    """

    base: str | bots.BotChoice | None = None

    def usual(self, view: View, question: Question) -> Any:
        """What the base would answer."""
        return _guard("usual").usual(view, question)

    def look_ahead(
        self,
        question: Question,
        answers: Iterable[Any] | None = None,
        *,
        forks: int = 24,
        turns: int | None = None,
    ) -> list[float]:
        """Each answer's chance of winning, in the order given; by default each option's.

        It plays so many `forks` of each to the end of this turn and of `turns` more, by default
        until the seat moves again. They know only what the seat knows.
        """
        guard = _guard("look_ahead")
        given = question.options if answers is None else answers
        listed = [each for each, _ in zip(given, range(_MOST_ANSWERS + 1), strict=False)]
        if len(listed) > _MOST_ANSWERS:
            raise RulesError(f"look_ahead weighs {_MOST_ANSWERS:,} answers at most. Give it fewer.")
        lines = [
            Line(guard.question.check(each), guard.base or USUAL, guard.base_memory)
            for each in listed
        ]
        look = look_at(guard, guard.question)
        turns = look.round if turns is None else whole("turns", turns, 0, 2000)
        chances = look.chances(lines, whole("forks", forks, 1, 10**5), turns)
        guard.ways |= {bots.LOOKED}
        return chances


def _guard(method: str) -> Guarded:
    if (guard := ASKING.get()) is None:
        raise RulesError(f"A bot can call {method} only while a game is asking it a question.")
    return guard
