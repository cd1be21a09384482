"""Advice for a person: the best few answers, each with its chance of winning."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from math import hypot, sqrt
from statistics import fmean
from typing import Any, NamedTuple

from explorer.bots.habits import Habit
from explorer.bots.ideas import Ideas
from explorer.bots.looking import USUAL, Line, Look, lead, shortlist
from explorer.bots.player import look_at
from explorer.bots.worth import at_stake
from explorer.core.bots import Bot
from explorer.core.chance import BLOCK, Stream
from explorer.core.choices import sorts, topic
from explorer.core.questions import Choice, Question

_LINES, _IDLE_FORKS = 12, 3
_SIFTING_WORK, _WORK = 50_000, 110_000  # the second twice: to compare, and to play out
_FEWEST, _MOST = 5 * BLOCK, 100 * BLOCK  # forks for one figure
_TO_THE_END = 10**6  # turns
_Z = 1.96


class Advice(NamedTuple):
    answer: Any
    text: str
    chance: float
    low: float
    high: float
    behind: bool = False  # clearly worse than the first


class _Measured(NamedTuple):
    line: Line
    chances: list[float]
    worth: float
    ended: bool  # in every fork


def advise(bot: Bot, question: Question, top: int) -> Generator[None, None, list[Advice]]:
    """Sift the answers by short forks, compare the best by longer ones, and play one of them out.

    Short forks on shared dice tell answers apart, but their worth can be far from the true
    chance. The play-outs set the level.
    """
    look = look_at(bot, question)
    lesson, lines = look.lesson, _lines(look, question, bot.chance, max(_LINES, 2 * top))
    if question.kind != Choice.kind:
        lines = yield from _without_idle(look, lines, top)
    if len(lines) > top + 1:
        forks = max(round(_SIFTING_WORK / lesson.fork_work(look.round)), 3 * len(lines))
        kept = yield from look.race(lines, min(forks, 40 * len(lines)), look.round, top + 1)
        lines = [lines[index] for index in kept]
    short = lesson.fork_work(_TO_THE_END) * 4 * _FEWEST * len(lines) < _WORK
    turns = _TO_THE_END if short else look.round
    measured = yield from _compare(look, lines, turns)
    if lesson.whim and not all(each.decides for each in lesson.habits.values()):
        # Whims blur the chances, but without them one bad habit can hide the best answer.
        earnest = look.in_earnest()
        again = yield from _compare(earnest, lines, turns)
        best = again[max(range(len(lines)), key=lambda index: measured[index].worth)]
        if all(gap <= _Z * error for gap, error in (lead(e.chances, best.chances) for e in again)):
            look, measured = earnest, again

    going_on = [each for each in measured if not each.ended]
    if going_on:
        anchor = min(going_on, key=lambda each: abs(fmean(each.chances) - 0.5))
        played = yield from _measure(look, anchor.line, _TO_THE_END, _WORK, 2 * _MOST)
    found, usual = [], measured[0]
    for each in measured:
        gain, error = lead(each.chances, usual.chances)
        # The game's own bot knows more than a slight lead shows, which would put whims first.
        like = usual if question.kind != Choice.kind and 0 <= gain <= _Z * error else each
        chance, margin = _estimate(like.chances)
        if not like.ended:
            level, margin = _estimate(played.chances)
            ratio = _odds(chance) / _odds(fmean(anchor.chances))
            chance = level * ratio / (level * ratio + 1 - level)
            apart = lead(each.chances, anchor.chances)[1] * at_stake(chance)
            margin = hypot(margin, _Z * apart)
        interval = max(chance - margin, 0.0), min(chance + margin, 1.0)
        advice = Advice(each.line.answer, question.label(each.line.answer), chance, *interval)
        found.append((chance, like.worth, each, advice))
    found.sort(key=lambda each: each[:2], reverse=True)
    gaps = (lead(found[0][2].chances, each.chances) for _, _, each, _ in found)
    return [
        advice._replace(behind=gap > _Z * error)
        for (*_, advice), (gap, error) in zip(found[:top], gaps, strict=False)
    ]


def _lines(look: Look, question: Question, chance: Stream, most: int) -> list[Line]:
    """Answers that a person can tell apart by their words, the usual one first."""
    if question.kind == Choice.kind:
        leaf = look.lesson.habits.get(topic(question), Habit()).leaf(question)
        return [Line(each) for _, each in shortlist(sorts(question), leaf, chance, 2 * most)]
    by_text: dict[str, Line] = {}
    for idea in Ideas(question, USUAL, {}, chance).lines(most):
        by_text.setdefault(question.label(idea.answer), Line(idea.answer, USUAL, {}))
    return [*by_text.values()]


def _without_idle(look: Look, lines: list[Line], least: int) -> Generator[None, None, list[Line]]:
    """An answer that changes nothing, as an offer that is refused, would tie with the usual one."""
    usual = [look.outcome(lines[0], number, look.round) for number in range(_IDLE_FORKS)]
    telling, idle = lines[:1], list[Line]()
    for line in lines[1:]:
        same = all(look.outcome(line, n, look.round) == each for n, each in enumerate(usual))
        (idle if same else telling).append(line)
        yield
    return telling + idle[: max(least - len(telling), 0)]


def _compare(look: Look, lines: list[Line], turns: int) -> Generator[None, None, list[_Measured]]:
    measured = []
    for line in lines:
        measured.append((yield from _measure(look, line, turns, _WORK / len(lines), _MOST)))
    return measured


def _measure(
    look: Look, line: Line, turns: int, work: float, first: int
) -> Generator[None, None, _Measured]:
    """On the dice of the forks from number `first` on, which no earlier step has used."""
    forks, outcomes = BLOCK * round(work / look.lesson.fork_work(turns) / BLOCK), []
    for number in range(min(max(forks, _FEWEST), _MOST)):
        outcomes.append(look.outcome(line, 100 * first + number, turns))
        yield
    worth, seat = look.lesson.worth, look.seat
    chances = [worth.chances(each)[seat] for each in outcomes]
    mean = fmean(worth.of(each, seat) for each in outcomes)
    return _Measured(line, chances, mean, all(each.outcome for each in outcomes))


def _estimate(chances: Sequence[float]) -> tuple[float, float]:
    """A mean and its 95% margin, as if with two more wins and losses, for those too rare to see."""
    padded = [*chances, 0.0, 0.0, 1.0, 1.0]
    centre = fmean(padded)
    return fmean(chances), _Z * sqrt(fmean((each - centre) ** 2 for each in padded) / len(chances))


def _odds(chance: float) -> float:
    return (chance + 1e-6) / (1 - chance + 1e-6)
