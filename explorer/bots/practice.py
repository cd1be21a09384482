"""The games that bots play to learn from. Each is the same in any process."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import log
from statistics import fmean
from typing import Any, NamedTuple

from explorer.bots.habits import Facts, Habit, Leaf, Trial, by_habit, facts, note_asking, position
from explorer.bots.leaks import HIDDEN, leaks
from explorer.bots.lessons import SEED, Lesson, has_own_bots, knowing
from explorer.bots.looking import USUAL, Line, Look, fresh_seed, lead, shortlist, weighed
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
QUESTION_WORK, CHOICE_WORK = 2, 12  # where an event costs 1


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
    # Each question, with the position at it and at whatever question or turn's end came next.
    asked: list[tuple[Asked, Outcome, Outcome]] = field(default_factory=list)
    lasting: set[str] = field(default_factory=set)  # questions whose answer the user's state keeps
    times: Counter[tuple[str, int]] = field(default_factory=Counter)  # by topic and seat
    trials: list[tuple[str, Trial]] = field(default_factory=list)
    regrets: list[tuple[str, float]] = field(default_factory=list)  # what looking ahead gained
    blind: dict[str, str] = field(default_factory=dict)


class _Spot(NamedTuple):
    asked: Asked
    depth: int  # how often it has been asked in this turn
    fork: Fork
    options: dict[str, Any]
    leaf: Leaf
    position: str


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
        notes, spots = Notes(), list[_Spot]()
        chance = Stream(self.seed, number, "practice")
        # To reach what lies many answers deep, it sometimes sticks to one answer for a whole turn.
        depth, stuck = Counter[Any](), dict[Any, str]()

        side_matter, open_ = has_own_bots(self.source), list[tuple[Asked, Outcome, str]]()

        def kept() -> str:
            return repr(vars(table.own_state))

        def close() -> None:
            if open_:
                asked, before, state = open_.pop()
                notes.asked.append((asked, before, Outcome.of(table)))
                if kept() != state:
                    notes.lasting.add(asked.topic)

        def answer(question: Question) -> Any:
            close()
            if question.kind != Choice.kind:
                notes.work += QUESTION_WORK
                return table.ask_bot(question)
            about, options = topic(question), sorts(question)
            answered = note_asking(table.bots[question.seat], question)
            leaf = self.lesson.habits.get(about, Habit()).leaf(question, answered)
            if (key := (about, question.seat, table.core.turns)) not in depth:
                stuck[key] = chance.pick([*options]) if chance.fraction() < self.whim else ""
            depth[key] += 1
            if self.whim == 1 or chance.fraction() < _UNSTUCK * self.whim:
                sort, option = by_habit(Leaf({}), options, chance)
            elif stuck[key] in options and depth[key] < _DEEPEST:
                sort, option = stuck[key], chance.pick(options[stuck[key]])
            else:
                sort, option = by_habit(leaf, options, chance)
            notes.work += CHOICE_WORK
            if sum(map(len, options.values())) > 1:
                notes.times[about, question.seat] += 1
                if len(spots) < MOST_TURNS:
                    asked = Asked(
                        about, question.seat, len(notes.positions), facts(question, answered), sort
                    )
                    fork = Fork.for_bot(table.bots[asked.seat])
                    spots.append(_Spot(asked, depth[key], fork, options, leaf, position(question)))
                    if side_matter:
                        open_.append((asked, Outcome.of(table), kept()))
            return option

        table.answers, table.keeps_opening, core = answer, True, table.core
        while core.outcome is None and core.turns < MOST_TURNS:
            turns = core.turns
            play_segment(table)
            close()
            if core.turns > turns or core.outcome or not notes.positions:
                notes.positions.append(Outcome.of(table))
        if core.outcome is None:
            notes.positions.append(notes.positions[-1]._replace(outcome=UNFINISHED))
        notes.work += sum(table.fired.values())
        for spot in _some(spots, self.trials, chance, lambda s: (s.asked.topic, min(s.depth, 7))):
            notes.trials.append(self._try(spot, chance))
        for spot in _some(spots, self.checks, chance, lambda s: s.asked.topic):
            if not self.lesson.habits.get(spot.asked.topic, Habit()).blind:
                notes.regrets.append((spot.asked.topic, self._regret(spot, chance)))
        if number < self.probes:
            chance.shuffle(spots)
            by_topic = {spot.asked.topic: spot for spot in spots}
            for about, spot in [*by_topic.items()][:FEW]:
                look = Look(spot.fork, self.lesson, fresh_seed(chance))
                notes.blind[about] = why_blind(look, spot.options, chance)
        return notes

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


def _some(
    spots: list[_Spot], count: float, chance: Stream, sort: Callable[[_Spot], object]
) -> list[_Spot]:
    """So many on average, evenly from each sort, so that rare ones are met too."""
    wanted, met = int(count + chance.fraction()), Counter(map(sort, spots))
    if not wanted:
        return []
    return sorted(spots, key=lambda spot: log(1 - chance.fraction()) * -met[sort(spot)])[:wanted]
