"""The thinker: the game's default bot, with look-ahead on the game's own questions too."""

from __future__ import annotations

from collections.abc import Generator
from statistics import fmean
from typing import Any, ClassVar

from explorer.bots.advice import Advice, advise
from explorer.bots.ideas import Ideas
from explorer.bots.looking import USUAL, lead
from explorer.bots.player import choose, lesson_for, look_at
from explorer.core.bots import BLIND, Bot, BotChoice, Strategy
from explorer.core.errors import CannotFork
from explorer.core.lazy import finished
from explorer.core.params import Param
from explorer.core.questions import Choice, Question
from explorer.core.rules import Rules
from explorer.core.seating import DEFAULT_BOT
from explorer.core.view import View

_FORKS, _LINES = 28, 6  # for one question, at an effort of 1
_THOUGHTS = 30  # in a usual game, though never less than one a turn
_MARGIN = 0.004  # a smaller gain may be no more than an error of the worth
_DECIDED = 0.985


class Thinker(Bot):
    """Weighs the usual answer against those of other styles and a few at random.

    If a style wins, it plays the rest of the turn. It remembers that `style`, the `plans` of the
    bot that plays it, and the kinds of question that it has `weighed` in this `turn`.
    """

    SETTINGS: ClassVar[tuple[Param, ...]] = (
        Param("effort", 1.0, "How far it thinks. Its time grows in step.", 0.1, 100),
    )

    _stand_in: tuple[BotChoice, Bot] | None = None

    def looks_ahead(self, rules: Rules) -> bool:
        return True

    def answer(self, view: View, question: Question) -> Any:
        memory, effort = self.memory, self.settings.effort
        if question.kind == Choice.kind:
            return choose(self, question, USUAL, effort)
        if memory.get("turn") != view.core.turns:
            memory.update(turn=view.core.turns, style=(), weighed=[])
        style, plans = BotChoice(DEFAULT_BOT, memory["style"]), memory.setdefault("plans", {})
        # In a fork no rival cheats, so it does not look for a way round an objection.
        objects = self._playing(style, view).objection(view, question)
        if objects or self.opening is None or not self._is_due(question):
            return self._follow(style, question)
        ideas = Ideas(question, style, plans, self.chance)
        lines = ideas.lines(round(_LINES * effort**0.3), whole_turn=not memory["weighed"])
        best = lines[0]
        if len(lines) > 1:
            memory["weighed"].append(question.kind)
            try:
                look = look_at(self, question)
                worths = finished(look.race(lines, round(_FORKS * effort), look.round))
            except CannotFork:
                self.ways |= {BLIND}
            else:
                (_, usual), (index, rival) = worths.items()
                gain, error = lead(rival, usual)
                best = lines[index] if gain - error > _MARGIN else best
                if not 1 - _DECIDED < fmean(usual) < _DECIDED:
                    memory["weighed"] = [question.kind] * _THOUGHTS
        memory.update(style=best.style.settings, plans=best.memory)
        return best.answer

    def _is_due(self, question: Question) -> bool:
        """It weighs the first question of each kind, as far as the turn's share of thought goes."""
        view, weighed = question.view, self.memory["weighed"]
        if not view.core.set_up:
            return len(weighed) < 4
        own_turns = lesson_for(view).turns / len(view.seats)
        return question.kind not in weighed and len(weighed) < max(round(_THOUGHTS / own_turns), 1)

    def objection(self, view: View, question: Question) -> str:
        bot = self._playing(BotChoice(DEFAULT_BOT, self.memory.get("style", ())), view)
        return bot.objection(view, question) or "Looking ahead, my chances are better without it."

    def _playing(self, style: BotChoice, view: View) -> Bot:
        if not self._stand_in or self._stand_in[0] != style:
            usual = view.rule_set.design.bots[DEFAULT_BOT]
            self._stand_in = style, usual.make(dict(style.settings))
        bot = self._stand_in[1]
        bot.seat, bot.chance, bot.memory = self.seat, self.chance, self.memory.get("plans", {})
        return bot

    def _follow(self, style: BotChoice, question: Question) -> Any:
        bot = self._playing(style, question.view)
        answer = bot.answer(question.view, question)
        self.memory["plans"] = bot.memory
        return answer

    def advise(self, question: Question, top: int) -> Generator[None, None, list[Advice]]:
        """For `Game.advice`, which cannot import this."""
        return advise(self, question, top)


THINKER = Strategy(Thinker, "Looks ahead before it answers. Strong, and slow.")
