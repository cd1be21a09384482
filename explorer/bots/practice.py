"""The games that bots play to learn from. Each is the same in any process."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from math import log
from statistics import fmean
from typing import Any, NamedTuple

from explorer.bots.habits import Facts, Habit, Leaf, Trial, by_habit, facts, note_asking, position
from explorer.bots.leaks import HIDDEN, asked_in_the_dark, leaks
from explorer.bots.lessons import SEED, Lesson, knowing
from explorer.bots.looking import USUAL, Line, Look, fresh_seed, lead, shortlist, weighed
from explorer.bots.work import CHOICE_WORK, QUESTION_WORK
from explorer.bots.worth import at_stake
from explorer.core.chance import BLOCK, Stream
from explorer.core.choices import FEW, sorts, topic
from explorer.core.errors import CannotFork
from explorer.core.fork import Fork, Outcome
from explorer.core.questions import Choice, Question
from explorer.core.rules import Rules
from explorer.core.seating import Seating
from explorer.core.table import UNFINISHED, Table, play_segment

MOST_TURNS = 600  # a game that lasts longer goes to its leader
OPTIONS_TRIED = 4
_UNSTUCK, _DEEPEST = 0.3, 12


class Asked(NamedTuple):
    """One of a user's questions, as it came up."""

    topic: str
    seat: int
    turn: int  # the index of the position that follows its turn
    facts: Facts
    sort: str  # of the answer given


@dataclass
class Notes:
    """What one game has shown."""

    positions: list[Outcome] = field(default_factory=list)
    work: int = 0
    # In random play: each question, with the position at it and at the next question or turn's end.
    asked: list[tuple[Asked, Outcome, Outcome]] = field(default_factory=list)
    lasting: set[str] = field(default_factory=set)  # questions whose answer the user's state keeps
    times: Counter[tuple[str, int]] = field(default_factory=Counter)  # by topic and seat
    trials: list[tuple[str, Trial]] = field(default_factory=list)
    regrets: list[tuple[str, float]] = field(default_factory=list)  # what looking ahead gained
    blind: dict[str, str] = field(default_factory=dict)
    # Pairs of topics, of which the second is put to a rival who sees nothing of the first's answer.
    dark: set[tuple[str, str]] = field(default_factory=set)


class _Spot(NamedTuple):
    asked: Asked
    depth: int  # how often it has been asked in this turn
    fork: Fork
    options: dict[str, Any]
    leaf: Leaf
    position: str
    in_own_turn: bool


class _Game:
    """Answers the questions of one practice game, and takes notes."""

    def __init__(self, table: Table, lesson: Lesson, whim: float, chance: Stream) -> None:
        self._table, self._lesson, self._whim, self._chance = table, lesson, whim, chance
        self._notes, self.spots = Notes(), list[_Spot]()
        # To reach what lies many answers deep, it sometimes sticks to one answer for a whole turn.
        self._depth, self._stuck = Counter[Any](), dict[Any, str]()
        self._open: tuple[Asked, Outcome, str] | None = None  # with how things stood at it

    def play(self) -> Notes:
        table, core, notes = self._table, self._table.core, self._notes
        table.answers, table.keeps_opening = self._answer, True
        while core.outcome is None and core.turns < MOST_TURNS:
            turns = core.turns
            play_segment(table)
            self._close()
            if core.turns > turns or core.outcome or not notes.positions:
                notes.positions.append(Outcome.of(table))
        if core.outcome is None:
            notes.positions.append(notes.positions[-1]._replace(outcome=UNFINISHED))
        notes.work += sum(table.fired.values())
        return notes

    def _answer(self, question: Question) -> Any:
        table, notes, seat = self._table, self._notes, question.seat
        self._close()
        if question.kind != Choice.kind:
            notes.work += QUESTION_WORK
            return table.ask_bot(question)
        notes.work += CHOICE_WORK
        about, options = topic(question), sorts(question)
        answered = note_asking(table.bots[seat], question)
        leaf = self._lesson.habits.get(about, Habit()).leaf(question, answered)
        sort, option = self._pick(key := (about, seat, table.core.turns), leaf, options)
        if sum(map(len, options.values())) > 1:
            notes.times[about, seat] += 1
            if len(self.spots) < MOST_TURNS:
                asked = Asked(about, seat, len(notes.positions), facts(question, answered), sort)
                fork, own = Fork.for_bot(table.bots[seat]), table.core.seat == seat
                depth = self._depth[key]
                self.spots.append(_Spot(asked, depth, fork, options, leaf, position(question), own))
                if self._whim == 1:
                    self._open = asked, Outcome.of(table), repr(vars(table.own_state))
        return option

    def _pick(self, key: object, leaf: Leaf, options: dict[str, Any]) -> tuple[str, Any]:
        chance, whim = self._chance, self._whim
        if key not in self._depth:
            self._stuck[key] = chance.pick([*options]) if chance.fraction() < whim else ""
        self._depth[key] += 1
        if whim == 1 or chance.fraction() < _UNSTUCK * whim:
            return by_habit(Leaf({}), options, chance)
        if (stuck := self._stuck[key]) in options and self._depth[key] < _DEEPEST:
            return stuck, chance.pick(options[stuck])
        return by_habit(leaf, options, chance)

    def _close(self) -> None:
        """Note what the last answer has done."""
        if self._open:
            (asked, before, state), self._open = self._open, None
            self._notes.asked.append((asked, before, Outcome.of(self._table)))
            if repr(vars(self._table.own_state)) != state:
                self._notes.lasting.add(asked.topic)


@dataclass(frozen=True, eq=False)
class Practice:
    """Games by the default bot, knowing `lesson`, in which it also tries other options."""

    source: Rules
    seats: int
    lesson: Lesson
    stage: int
    games: int
    whim: float = 1.0  # the share of turns in which it leaves its habits; at 1 all is random
    trials: float = 0.0  # positions a game in which options are tried by forks
    checks: float = 0.0  # in which a habit is held against looking ahead
    probes: int = 0  # games in which each question is searched for hidden things

    @property
    def seed(self) -> int:
        return SEED + self.stage

    @property
    def own_code(self) -> list[Any]:
        return [getattr(r.function, "function", r.function) for r in self.source.design.own_rules]

    @cached_property
    def _rules(self) -> Rules:
        return knowing(self.source, self.seats, self.lesson)

    def play(self, number: int) -> Notes:
        names = self.source.design.seat_names[: self.seats]
        table = Table(self._rules, Seating((USUAL,) * self.seats, names, self.seed, number))
        chance = Stream(self.seed, number, "practice")
        game = _Game(table, self.lesson, self.whim, chance)
        notes, spots = game.play(), game.spots
        for spot in _some(spots, self.trials, chance, lambda s: (s.asked.topic, min(s.depth, 7))):
            notes.trials.append(self._try(spot, chance))
        for spot in _some(spots, self.checks, chance, lambda s: s.asked.topic):
            if not self.lesson.habits.get(spot.asked.topic, Habit()).blind:
                notes.regrets.append((spot.asked.topic, self._regret(spot, chance)))
        if number < self.probes:
            self._probe(spots, notes, chance)
        return notes

    def _probe(self, spots: list[_Spot], notes: Notes, chance: Stream) -> None:
        """Look for hidden things at each topic, in a seat's own turn and in a rival's."""
        passed_on = [a for a, b in pairwise(spots) if a.asked.seat != b.asked.seat]
        for spot in _one_of_each(spots, chance):
            look, about = Look(spot.fork, self.lesson, fresh_seed(chance)), spot.asked.topic
            notes.blind[about] = notes.blind.get(about) or why_blind(look, spot.options, chance)
        for spot in _one_of_each(passed_on, chance) if self.whim == 1 else ():
            answers = [options[0] for options in spot.options.values()][:OPTIONS_TRIED]
            if second := asked_in_the_dark(spot.fork, [USUAL] * self.seats, answers):
                notes.dark.add((spot.asked.topic, second))

    def _try(self, spot: _Spot, chance: Stream) -> tuple[str, Trial]:
        # These forks know the secrets. A habit is a mean over many, and goes by what is seen.
        look = Look(replace(spot.fork, deals_afresh=False), self.lesson, fresh_seed(chance))
        order = [*spot.options]
        chance.shuffle(order)
        worths = {}
        for sort in order[:OPTIONS_TRIED]:
            lines = (Line(chance.pick(spot.options[sort])) for _ in range(BLOCK))
            worths[sort] = fmean(look.worth(e, n, self.lesson.horizon) for n, e in enumerate(lines))
        mean = fmean(worths.values())
        gains = {sort: (worth - mean) / at_stake(mean) for sort, worth in worths.items()}
        return spot.asked.topic, Trial(spot.asked.facts, gains, spot.position)

    def _regret(self, spot: _Spot, chance: Stream) -> float:
        """Let look-ahead choose, and then measure its choice against the habit's on other dice."""
        look = Look(spot.fork, self.lesson, fresh_seed(chance))
        listed = shortlist(spot.options, spot.leaf, chance, BLOCK)
        try:
            best = weighed(look, Habit(), spot.leaf, listed, BLOCK * len(listed))
            if not best:
                return 0.0
            look, horizon = replace(look, seed=fresh_seed(chance)), self.lesson.horizon
            new, old = (
                [look.worth(Line(listed[index][1]), n, horizon) for n in range(2 * BLOCK)]
                for index in (best, 0)
            )
        except CannotFork:
            return 0.0
        return lead(new, old)[0] * at_stake(fmean(old))


def why_blind(look: Look, options: dict[str, Any], chance: Stream) -> str:
    """Why a bot may not look ahead at this question, or nothing if it may."""
    answers = [option for _, option in shortlist(options, Leaf({}), chance, FEW)]
    try:
        return HIDDEN if leaks(look.fork, look.players(), answers, look.seed) else ""
    except CannotFork as error:
        return str(error)


def _one_of_each(spots: list[_Spot], chance: Stream) -> list[_Spot]:
    chance.shuffle(spots)
    return [*{(spot.asked.topic, spot.in_own_turn): spot for spot in spots}.values()][:FEW]


def _some(
    spots: list[_Spot], count: float, chance: Stream, sort: Callable[[_Spot], object]
) -> list[_Spot]:
    """So many on average, evenly from each sort, so that rare ones are met too."""
    wanted, met = int(count + chance.fraction()), Counter(map(sort, spots))
    if not wanted:
        return []
    return sorted(spots, key=lambda spot: log(1 - chance.fraction()) * -met[sort(spot)])[:wanted]
