"""Answers that are worth weighing. A game's own bot, under other settings, has the best ones."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from explorer.bots.looking import USUAL, Line
from explorer.core.bots import BotChoice, Strategy, settings_of
from explorer.core.chance import Stream
from explorer.core.params import Param, Value
from explorer.core.questions import Question
from explorer.core.seating import DEFAULT_BOT
from explorer.core.state import freeze, thaw

_TRIES = 3  # styles tried for each line that is wanted


@dataclass(frozen=True)
class Ideas:
    question: Question
    style: BotChoice  # the default bot, with the settings by which the seat has played so far
    plans: Mapping[str, Any]  # its memory
    chance: Stream

    def lines(self, most: int, whole_turn: bool = False) -> list[Line]:
        """The usual answer first, then those of other styles, the default and some at random.

        With `whole_turn`, a style counts even if it gives the same answer, for what it does next.
        """
        found = [self._line(self.style, self.plans)]
        answers = [found[0].answer]
        # A bot that has planned its turn would only read the plan out.
        plans = self.plans if whole_turn else {}
        alike = []
        for style in self._styles(_TRIES * most if whole_turn else most):
            line = self._line(style, plans)
            if line.answer not in answers:
                found.append(line)
                answers.append(line.answer)
            elif whole_turn and style != self.style:
                alike.append(line)
            if len(found) >= most - 2:
                break
        found += alike[: max(most - 2 - len(found), min(len(alike), 1))]
        for answer in self.question.candidates(self.chance, most):
            if answer not in answers and len(found) < most:
                found.append(Line(answer, self.style, {}))
        return found

    @property
    def _usual(self) -> Strategy:
        return self.question.view.rule_set.design.bots[DEFAULT_BOT]  # type: ignore[no-any-return]

    def _line(self, style: BotChoice, plans: Mapping[str, Any]) -> Line:
        bot, question = self._usual.make(dict(style.settings)), self.question
        bot.seat, bot.chance, bot.memory = question.seat, self.chance, thaw(freeze(plans))
        return Line(question.check(bot.answer(question.view, question)), style, bot.memory)

    def _styles(self, count: int) -> Iterator[BotChoice]:
        """The game's own styles and made-up ones, in turn."""
        usual = self._usual
        named = [
            tuple(each.make({}).settings.items())
            for each in self.question.view.rule_set.design.bots.values()
            if each.kind is usual.kind and each is not usual
        ]
        self.chance.shuffle(named)
        start, declared = usual.make({}).settings, settings_of(usual.kind)
        for index in range(count if declared else 0):
            if index % 2 == 0 and named:
                yield BotChoice(DEFAULT_BOT, named.pop())
            else:
                moved = [name for name in declared if self.chance.below(2)]
                changes = tuple((n, _near(declared[n], start[n], self.chance)) for n in moved)
                yield BotChoice(DEFAULT_BOT, changes) if changes else USUAL


def _near(param: Param, value: Any, chance: Stream) -> Value:
    if param.choices or isinstance(value, bool):
        return chance.pick(param.choices or (False, True))
    if param.low is None or param.high is None:
        return value  # type: ignore[no-any-return]
    draw = chance.fraction()
    moved = value * 3 ** (2 * draw - 1) if value else param.high * draw / 2
    if moved > param.high:  # the very limit is seldom sensible
        moved = value + (param.high - value) * draw * 0.8
    return type(param.default)(max(round(moved, 2), param.low))
