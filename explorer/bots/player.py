"""What every built-in bot can do: answer a user's own question, for which it has no method."""

from __future__ import annotations

from typing import Any

from explorer.bots.habits import Habit, Leaf, by_habit, note_asking
from explorer.bots.lessons import (
    LEARNT_ELSEWHERE,
    WHILE_LEARNING,
    Lesson,
    has_own_bots,
    keep_lesson,
    known_lesson,
)
from explorer.bots.looking import USUAL, Look, shortlist, weighed
from explorer.bots.practice import why_blind
from explorer.bots.work import CHOICE_WORK, thought
from explorer.core.bots import BLIND, HABIT, LOOKED, Bot, BotChoice, Strategy
from explorer.core.chance import BLOCK
from explorer.core.choices import FEW, sorts, topic
from explorer.core.errors import CannotFork, NotLearnt, RuleFailed, RulesError
from explorer.core.garbage import collecting_rarely
from explorer.core.progress import progress_bar
from explorer.core.questions import Choice, Question
from explorer.core.rules import Rules
from explorer.core.seating import DEFAULT_BOT
from explorer.core.view import View

_GAMES_OF_THOUGHT = 3.3  # what a seat may spend on one question over a game, in plain games
_WORK_A_GAME = 40_000  # and on all the questions of a user's own game
_MOST_FORKS = 96
_RESTLESS = 100  # questions in one turn, after which it fears that a habit goes round in a circle


def lesson_for(view: View) -> Lesson:
    """The lesson of the rules in force. The first to ask for it waits while it is learnt."""
    rules, seats = view.rule_set, len(view.seats)
    if lesson := known_lesson(rules, seats):
        return lesson
    if (elsewhere := LEARNT_ELSEWHERE.get()) and elsewhere(rules, seats):
        raise NotLearnt(seats)
    return learnt_here(rules, seats)


def learnt_here(rules: Rules, seats: int) -> Lesson:
    """Learn in this process, if need be."""
    from explorer.bots.learning import learn  # numpy is slow to load

    if lesson := known_lesson(rules, seats):
        return lesson
    learning, notes, done = learn(rules, seats), None, 0.0
    looks = "The bots are learning the rules: {percentage:.0f}% {bar}"
    try:
        with progress_bar(True, 1, bar_format=looks, miniters=0) as bar, collecting_rarely():
            while True:
                practice, share = learning.send(notes)  # type: ignore[arg-type]
                notes = []
                for number in range(practice.games):
                    notes.append(practice.play(number))
                    bar.update(0.999 * (share - done) / practice.games)  # tqdm warns past its end
                done = share
    except StopIteration as stop:
        keep_lesson(rules, seats, stop.value)
        return stop.value  # type: ignore[no-any-return]
    except RulesError as error:
        raise RuleFailed(f"{WHILE_LEARNING} {error}") from error


def look_at(bot: Bot, question: Question) -> Look:
    """A way to look ahead at the question that a bot is asked, or `CannotFork` with the reason."""
    if bot.opening is None:
        raise CannotFork("A bot cannot look ahead within a play-out.")
    lesson = lesson_for(question.view)
    look = Look.of(bot, lesson)
    if question.kind == Choice.kind:
        known = lesson.habits.get(topic(question), Habit()).blind
        if reason := why_blind(look, sorts(question), bot.chance) if known is None else known:
            raise CannotFork(reason)
    return look


class Player(Bot):
    """Answers a user's question by a habit that it has learnt, and looks ahead where that pays."""

    def looks_ahead(self, rules: Rules) -> bool:
        return bool(rules.design.own_rules)

    def on_choice(self, view: View, question: Question) -> Any:
        return choose(self, question, self._style(view))

    def _style(self, view: View) -> BotChoice:
        """Itself, to play its own seat in a fork."""
        usual = view.rule_set.design.bots[DEFAULT_BOT]
        if (
            self.opening is None
            or usual.kind is not type(self)
            or usual.make({}).settings is self.settings
        ):
            return USUAL
        return BotChoice(DEFAULT_BOT, tuple(self.settings.items()))


def choose(bot: Bot, question: Question, style: BotChoice, effort: float = 0) -> Any:
    """With an `effort` it looks ahead even where a habit would do, and with so many more forks."""
    view, chance, options = question.view, bot.chance, sorts(question)
    count = sum(map(len, options.values()))
    if count == 1:
        return question.options[0]
    lesson = lesson_for(view)
    habit = lesson.habits.get(topic(question), Habit())
    asked = note_asking(bot, question)
    leaf = habit.leaf(question, asked)
    if asked > _RESTLESS:
        restless = chance.below(10 * _RESTLESS) < asked
        return by_habit(Leaf({}) if restless else leaf, options, chance)[1]
    if bot.opening is None:
        whim = not habit.decides and chance.fraction() < lesson.whim
        return by_habit(Leaf({}) if whim else leaf, options, chance)[1]
    thought(CHOICE_WORK)
    # In a guess, looking ahead would only pounce on the rival's mix, which no person knows.
    if habit.guess or habit.blind or (habit.suffices and not effort):
        bot.ways |= {BLIND if habit.blind else HABIT}
        return by_habit(leaf, options, chance)[1]
    forks = 2 * BLOCK * min(count, FEW // 2)
    if effort:
        forks = round(2 * forks * effort)
    elif has_own_bots(view.rule_set):
        allowed = _GAMES_OF_THOUGHT * lesson.turns * lesson.pace / habit.asked
        forks = min(round(allowed / lesson.fork_work(0)), _MOST_FORKS)
    else:
        asked_in_all = sum(each.asked for each in lesson.habits.values()) or 1
        allowed = _WORK_A_GAME / asked_in_all / lesson.fork_work(lesson.horizon)
        forks = min(forks, max(round(allowed), 2 * BLOCK))
    listed = shortlist(options, leaf, chance, min(max(forks // 3, 3), FEW))
    try:
        best = weighed(look_at(bot, question), habit, leaf, listed, forks, style)
    except CannotFork:
        bot.ways |= {BLIND}
        return listed[0][1]
    bot.ways |= {LOOKED}
    return listed[best][1]


LEARNER = Strategy(Player, "Learns the game by playing it, and looks ahead where that pays.")
