"""Learning a rule set's lesson. It is long work: a generator that asks for practice games."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Generator, Sequence
from dataclasses import replace
from math import sqrt
from statistics import fmean, pstdev

import numpy as np

from explorer.bots.fitting import fit_worth
from explorer.bots.growing import exceptions, grow, means_and_errors
from explorer.bots.guessing import guesses
from explorer.bots.habits import Guess, Habit, Trial
from explorer.bots.lessons import Lesson, has_own_bots
from explorer.bots.practice import OPTIONS_TRIED, Notes, Practice
from explorer.bots.worth import Worth, at_stake
from explorer.core.chance import BLOCK
from explorer.core.choices import OTHER, PLACE
from explorer.core.rules import Rules

# It yields games to play, with the share of all learning that is done after them.
Learning = Generator[tuple[Practice, float], list[Notes], Lesson]

_FIRST_GAMES, _FEWEST_MORE = 6, 18
_GAMES_WORK = 100_000  # for a built-in game with a user's question that leaves no trace
_ROUNDS_WORK = (100_000, 150_000, 250_000, 350_000, 450_000)  # for a user's own game
_CHECK_WORK = 120_000
_GUESSING_WORK = 200_000  # more random games, where a rival may be answering in the dark
_WHIM = 0.15  # without it, a habit that never stops makes going on look hopeless
_WORTH_A_LOOK = 0.05  # the chance of winning that looking ahead must clearly add in a game
_MOST_TOPICS, _FEWEST_CHECKS = 60, 15
_MOST_SORTS = 5  # among which a habit can choose by itself


def learn(rules: Rules, seats: int) -> Learning:
    first = Practice(rules, seats, Lesson(), 0, _FIRST_GAMES, probes=_FIRST_GAMES)
    notes = yield first, 0.1
    if has_own_bots(rules):
        return (yield from _side_questions(first, notes))
    return (yield from _whole_game(first, notes))


def _side_questions(first: Practice, notes: list[Notes]) -> Learning:
    """Forks of a large game are dear, so the games themselves try the options, at random."""
    rules = first.source
    lasting = {about for each in notes for about in each.lasting}
    work = _GAMES_WORK * (1 if rules.design.own_rules and not lasting else 2.3)
    work += _GUESSING_WORK * bool(_sealed(first, notes))
    games = _within(work / fmean(each.work for each in notes), _FEWEST_MORE, 300)
    notes = notes + (yield replace(first, stage=1, games=games, probes=0), 1.0)
    lesson, a_round = _from_games(first, notes), first.seats * len(rules.design.turns)
    # What an answer does at once is plain to see. The dice blur what it does in the rest of the
    # turn and later, so that counts only as far as it is clear, unless the rule keeps a note of it.
    at_once, soon, late = defaultdict(list), defaultdict(list), defaultdict(list)
    for game in notes:
        for seat in sorted({asked.seat for asked, _, _ in game.asked}):
            now = [lesson.worth.of(each, seat) for each in game.positions]
            now += now[-1:] * 2 * a_round
            for (about, asked_of, turn, facts, sort), *positions in game.asked:
                if asked_of == seat:
                    before, after = (lesson.worth.of(each, seat) for each in positions)
                    stake = at_stake(before)
                    at_once[about].append((facts, sort, (after - before) / stake))
                    soon[about].append((sort, (now[turn] - after) / stake))
                    to_come = fmean(now[turn + a_round : turn + 2 * a_round + 1])
                    late[about].append((sort, (to_come - now[turn]) / stake))
    habits, guessed = {}, _guesses(first, notes, lesson)
    for about, habit in lesson.habits.items():
        clear = 0.0 if about in lasting else 1.7
        sooner, later = _clear_means(soon[about], clear or 1.0), _clear_means(late[about], clear)
        tried = [
            Trial(facts, {sort: gain + sooner.get(sort, 0) + later.get(sort, 0)})
            for facts, sort, gain in at_once[about]
        ]
        habits[about] = replace(habit, tree=grow(tried), later=later, guess=guessed.get(about))
    return replace(lesson, habits=habits)


def _clear_means(gains: Sequence[tuple[str, float]], clear: float) -> dict[str, float]:
    """Each sort's mean gain against the others', as far as it exceeds so many errors."""
    sorts = sorted(sort for sort, _ in Counter(sort for sort, _ in gains).most_common(40))
    if not sorts:
        return {}
    table = np.array([[gain if sort == each else np.nan for each in sorts] for sort, gain in gains])
    means, errors = means_and_errors(table - np.nanmean(table))
    shrunk = means * np.maximum(1 - (clear * errors) ** 2 / (means**2 + 1e-12), 0)
    return {sort: each for sort, each in zip(sorts, shrunk.round(5).tolist(), strict=True) if each}


def _whole_game(first: Practice, notes: list[Notes]) -> Learning:
    """Each round plays by the habits so far, tries the options by forks, and grows them anew."""
    work, most = (_GUESSING_WORK, 2000) if _sealed(first, notes) else (30_000, 200)
    games = _within(work / fmean(each.work for each in notes), 20, most)
    latest = yield replace(first, stage=1, games=games, probes=0), 0.14
    lesson, rounds = _from_games(first, notes + latest), [latest]
    guessed = _guesses(first, notes + latest, lesson)
    habits = {about: replace(h, guess=guessed.get(about)) for about, h in lesson.habits.items()}
    lesson = replace(lesson, habits=habits)
    told: list[dict[str, list[str]]] = []  # the latest habits, in words
    for stage, work in enumerate(_ROUNDS_WORK, 2):
        if not lesson.habits:
            return lesson
        games = _within(0.15 * work / (lesson.pace * lesson.turns), 12, 150)
        sorts = fmean(
            [len(t.gains) for each in latest for _, t in each.trials] or [OPTIONS_TRIED / 2]
        )
        trials = 0.85 * work / (sorts * BLOCK * lesson.fork_work(lesson.horizon)) / games
        practice = Practice(first.source, first.seats, lesson, stage, games, 0.5, trials)
        latest = yield practice, 0.14 + 0.68 * sum(_ROUNDS_WORK[: stage - 1]) / sum(_ROUNDS_WORK)
        rounds = [*rounds, latest][-max(stage - 2, 2) :]  # the first habits are too poor to keep
        pooled = [each for played in rounds for each in played]
        tried = defaultdict(list)
        for about, trial in (each for game in pooled for each in game.trials):
            tried[about].append(trial)
        lesson, habits = _from_games(first, pooled), {}
        for about, habit in lesson.habits.items():
            tree, blind, guess = grow(tried[about]), _blind(notes, about), guessed.get(about)
            by_heart = {} if guess else exceptions(tried[about], tree)
            habits[about] = replace(habit, tree=tree, by_heart=by_heart, blind=blind, guess=guess)
        lesson = replace(lesson, habits=habits)
        told = [
            *told[-2:],
            {about: [*habit.lines(), *habit.by_heart] for about, habit in habits.items()},
        ]
        if len(told) == 3 and told[0] == told[1] == told[2]:
            break

    games, a_check = games // 2, 1.3 * sorts * BLOCK * lesson.fork_work(lesson.horizon)
    checks = _CHECK_WORK / a_check / games
    last = replace(first, lesson=lesson, stage=9, games=games, whim=0.05, checks=checks)
    latest = yield last, 1.0
    habits = {}
    for about, habit in lesson.habits.items():
        gained = [gain for each in latest for name, gain in each.regrets if name == about]
        suffices = bool(lesson.worth.weights) and _suffices(habit, tried[about], gained)
        habits[about] = replace(habit, suffices=suffices, blind=_blind(notes + latest, about))
    return replace(lesson, habits=habits)


def _suffices(habit: Habit, trials: Sequence[Trial], gained: Sequence[float]) -> bool:
    """Whether the options are few, and looking ahead has not clearly `gained` on the habit."""
    sorts = {sort for trial in trials for sort in trial.gains}
    if len(sorts) > _MOST_SORTS or sorts & {PLACE, OTHER} or len(gained) < _FEWEST_CHECKS:
        return False
    return habit.asked * (fmean(gained) - 1.5 * pstdev(gained) / sqrt(len(gained))) < _WORTH_A_LOOK


def _from_games(first: Practice, notes: Sequence[Notes]) -> Lesson:
    """The worth and the measures of a game, with a blank habit for each common question."""
    design, seats = first.source.design, first.seats
    games = [each.positions for each in notes]
    worth = fit_worth(games, design.own_state, 3 * seats * len(design.turns))
    turns = max(fmean(len(each) - 1 for each in games), 1)
    times, asked_of = Counter[str](), Counter[str]()
    for each in notes:
        for (about, _), count in each.times.items():
            times[about] += count
            asked_of[about] += 1
    habits = {
        about: Habit(asked=count / asked_of[about], blind=_blind(notes, about))
        for about, count in times.most_common(_MOST_TOPICS)
    }
    lesson = Lesson(worth, habits, turns, fmean(each.work for each in notes) / turns)
    if has_own_bots(first.source):
        return lesson
    return replace(lesson, horizon=_horizon(lesson, worth, seats), whim=_WHIM)


def _sealed(first: Practice, notes: Sequence[Notes]) -> set[tuple[str, str]]:
    """Pairs of topics of which the first's answer is unknown at the second, even to look-ahead."""
    secrets = any(field.secret for field in first.source.design.own_state.values())
    return {pair for each in notes for pair in each.dark if secrets or _blind(notes, pair[1])}


def _guesses(first: Practice, notes: Sequence[Notes], lesson: Lesson) -> dict[str, Guess]:
    a_round = first.seats * len(first.source.design.turns)
    return guesses(notes, _sealed(first, notes), lesson.worth, a_round)


def _horizon(lesson: Lesson, worth: Worth, seats: int) -> int:
    """A round at least, and more where turns are short. Without standings, only the end tells."""
    return max(seats - 1, min(int(30 / lesson.pace), 12)) if worth.weights else 60


def _blind(notes: Sequence[Notes], about: str) -> str | None:
    return max((each.blind[about] for each in notes if about in each.blind), default=None)


def _within(value: float, low: int, high: int) -> int:
    return max(low, min(round(value), high))
