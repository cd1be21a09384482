"""The games of a check-up, and what is noted of each."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from explorer.bots.work import A_SECOND, counting_thought
from explorer.core.forms import in_order
from explorer.core.questions import Choice, InParts, Question
from explorer.core.seating import seat_players, seating_order
from explorer.core.table import UNFINISHED, Table, play_out, play_segment
from explorer.lab.audits.moves import PASS, Move, made, on_offer, topic_of
from explorer.lab.audits.watching import Watch
from explorer.lab.running.job import Job
from explorer.lab.running.measuring import Notes
from explorer.lab.running.story import Strengths

_GAMES_FOR_MOVES = 200
_EVERY = 5  # of a game's own questions one in so many is noted, as listing their moves is slow
_MOST_MOVES = 300
_VETTING = 2  # how much a house rule slows a built-in game down


class Ending(NamedTuple):
    seconds: float  # of a usual processor: counted, not timed
    unfinished: bool
    shares: list[float]  # of the win, by player; empty unless some won and some did not
    seen: Any = None  # a `Seen`, in a survey


class Seen(NamedTuple):
    rounds: int
    outcome: str
    decided: int | None  # the round from which the winner was alone in the lead for good
    sat_out: int  # the most rounds that went on without one of the players
    events: set[str]
    called: set[str]
    acted: set[str]
    questions: int
    offered: Counter[Move]  # while another move was open too
    taken: Counter[Move]
    routine: set[Move]  # what merely lets play go on


def _ending(table: Table, thoughts: list[float], seats: list[int], seen: Any = None) -> Ending:
    winners = table.core.winners
    decisive = 0 < len(winners) < len(seats)
    shares = [(seat in winners) / len(winners) for seat in seats] if decisive else []
    design = table.rule_set.design
    vetted = design.own_rules and not design.own_game
    events = sum(table.fired.values()) * (_VETTING if vetted else 1)
    seconds = (events + sum(thoughts)) * design.slowness / A_SECOND
    return Ending(seconds, table.core.outcome == UNFINISHED, shares, seen)


class Duel(Job):
    """The first player against the rest. Its share of the win comes first, wherever it sits."""

    def play(self, number: int) -> Any:
        count = len(self.players)
        seating = seat_players(self.rules, self.lineup(number), self.seed, number)
        order = seating_order(self.rules, count, self.seed, number)
        seats = [order.index((number + index) % count) for index in range(count)]
        with counting_thought() as thoughts:
            return _ending(play_out(Table(self.rules, seating)), thoughts, seats)


class Survey(Job):
    """Games among equals, closely watched."""

    def play(self, number: int) -> Any:
        table = Table(self.rules, seat_players(self.rules, self.players, self.seed, number))
        with counting_thought() as thoughts:
            seen = self._watch(table, number)
        return _ending(table, thoughts, [*table.seats], seen)

    def _watch(self, table: Table, number: int) -> Seen:
        core, watch, moves = table.core, Watch(table), _Moves(number)

        def answer(question: Question) -> Any:
            watch.questions += 1
            given = table.ask_bot(question)
            if number < _GAMES_FOR_MOVES:
                moves.note(question, given)
            return given

        def doings() -> object:
            return watch.questions, table.chance.draws(), repr(vars(table.own_state))

        table.answers = answer
        play_segment(table)
        notes = Notes(table, None, brief=not self.rules.design.own_rules)
        notes.note_round(table)
        # In a user's own game, a player who is out may still be given turns, with nothing in them.
        active, own = [0] * len(table.seats), self.rules.design.own_game
        while core.outcome is None:
            before = own and doings()
            play_segment(table)
            if core.seat is not None and (not own or doings() != before):
                active[core.seat] = core.round
        notes.note_round(table)
        return Seen(
            core.round,
            core.outcome,
            _decided(notes.strengths, *core.winners) if len(core.winners) == 1 else None,
            max(active) - min(active),
            {kind for kind, count in table.fired.items() if count},
            watch.called,
            watch.acted,
            watch.questions,
            moves.offered,
            moves.taken,
            moves.routine,
        )


def _decided(strengths: list[Strengths], winner: int) -> int:
    matched = [
        round
        for round, after in enumerate(strengths[:-1])
        if sum(each >= after[winner] for each in after) > 1
    ]
    return max(matched, default=0) + 1


class _Moves:
    def __init__(self, number: int) -> None:
        self.offered, self.taken = Counter[Move](), Counter[Move]()
        self.routine: set[Move] = set()
        self._asked, self._offset = Counter[str](), number

    def note(self, question: Question, answer: Any) -> None:
        kind = question.kind
        self._asked[kind] += 1
        if kind != Choice.kind and (self._asked[kind] + self._offset) % _EVERY:
            return
        offered, about = on_offer(question), topic_of(question)
        if len(offered) < 2 or len(self.offered) > _MOST_MOVES:
            return
        self.offered.update(Move(kind, about, name) for name in offered)
        self.taken[Move(kind, about, made(question, offered, answer))] += 1
        if not about:
            self.routine.add(Move(kind, about, PASS))
        if isinstance(question, InParts) and type(first := in_order(question.default)[0]) is str:
            self.routine.add(Move(kind, about, first))
