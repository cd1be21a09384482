"""Advice for a person: the best few answers, each with its chance of winning."""

from __future__ import annotations

from collections.abc import Generator
from math import sqrt
from statistics import fmean
from typing import Any, NamedTuple

from explorer.bots.habits import Habit
from explorer.bots.ideas import Ideas
from explorer.bots.looking import USUAL, Line, shortlist
from explorer.bots.player import look_at
from explorer.core.bots import Bot
from explorer.core.chance import BLOCK
from explorer.core.choices import sorts, topic
from explorer.core.questions import Choice, Question

_LINES = 12
_SIFTING_WORK, _WORK = 60_000, 120_000
_FEWEST, _MOST = 4 * BLOCK, 100 * BLOCK  # forks for each answer that is shown
_Z = 1.96


class Advice(NamedTuple):
    answer: Any
    text: str
    chance: float
    low: float
    high: float


def advise(bot: Bot, question: Question, top: int) -> Generator[None, None, list[Advice]]:
    """Sift the answers by short forks, and measure the best by longer ones on other dice."""
    look, wanted = look_at(bot, question), max(_LINES, 2 * top)
    lesson = look.lesson
    if question.kind == Choice.kind:
        leaf = lesson.habits.get(topic(question), Habit()).leaf(question)
        lines = [Line(each) for _, each in shortlist(sorts(question), leaf, bot.chance, 2 * wanted)]
    else:
        ideas = Ideas(question, USUAL, {}, bot.chance).lines(wanted)
        lines = [Line(each.answer, USUAL, {}) for each in ideas]
    if len(lines) > top + 1:
        forks = max(round(_SIFTING_WORK / lesson.fork_work(look.round)), 3 * len(lines))
        kept = yield from look.race(lines, min(forks, 40 * len(lines)), look.round, top + 1)
        lines = [lines[index] for index in kept]
    turns = 2 * look.round + 1
    if lesson.fork_work(_MOST) * _FEWEST * 8 * len(lines) < _WORK:  # a short game is played out
        turns = _MOST
    forks = BLOCK * round(_WORK / lesson.fork_work(turns) / len(lines) / BLOCK)
    found = []
    for line in lines:
        chances, worths = [], []
        for number in range(_MOST, _MOST + min(max(forks, _FEWEST), _MOST)):
            outcome = look.outcome(line, number, turns)
            chances.append(lesson.worth.chances(outcome)[look.seat])
            worths.append(lesson.worth.of(outcome, look.seat))
            yield
        advice = Advice(line.answer, question.label(line.answer), *_estimate(chances))
        found.append((advice.chance, fmean(worths), advice))
    found.sort(key=lambda each: each[:2], reverse=True)
    return [advice for *_, advice in found[:top]]


def _estimate(chances: list[float]) -> tuple[float, float, float]:
    """A mean with its 95% interval, as if with one more win and loss, for those too rare to see."""
    padded = [*chances, 0.0, 1.0]
    centre, mean = fmean(padded), fmean(chances)
    margin = _Z * sqrt(fmean((each - centre) ** 2 for each in padded) / len(chances))
    return mean, max(min(centre - margin, mean), 0.0), min(max(centre + margin, mean), 1.0)
