"""What a seat cannot see at a user's question, found by playing the turn again in other ways.

A fork deals afresh the secrets in the state. But a rule may roll a die, draw a card or ask a rival,
keep the result to itself, and then ask. A fork replays that, and so would know it. So each die,
card and answer of the turn is changed, as far as the seat sees no difference. If the game then goes
on differently on the same chance, something is hidden there.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from explorer.bots.lessons import SEED
from explorer.core.bots import Bot
from explorer.core.chance import Stream
from explorer.core.choices import in_own_order, topic
from explorer.core.errors import CannotFork, IllegalMove
from explorer.core.fork import Fork, deal_afresh
from explorer.core.questions import Choice, Question
from explorer.core.seating import DEFAULT_BOT, Player
from explorer.core.state import freeze, thaw
from explorer.core.table import Table, play_segment
from explorer.core.view import View

HIDDEN = (
    "This question cannot be played on in thought: its rule holds a die, a card or a rival's "
    "answer that the player has not seen, and looking ahead would give that away."
)
_STREAMS = ("house rules", "house shuffles")
_DEAL, _ANSWER = "the deal", "an answer"
_COMPARED = 5  # turns that look alike
_REPLAYS = 40  # in the search for one of those
_TRIES = 30  # at changing all at once, since a seat may see only the sum of two dice

Thing = tuple[str, int]  # `_DEAL`, `_ANSWER`, a stream or a secret pile; and which one of it
Changes = Mapping[Thing, float]  # each by a fraction of all that it could be


class _Arrived(BaseException):
    """Unwinds the rules at the question that was waited for."""


@dataclass(frozen=True)
class _Changed(Fork):
    """A fork whose turn has other dice and cards."""

    changes: Changes = field(default_factory=dict)

    def _opened(self, players: Sequence[Player]) -> Table:
        table, seating = super()._opened(players), self.opening.seating
        if by := self.changes.get((_DEAL, 0)):
            table.chance.reseed(int(by * 2**30), 0)
            with suppress(CannotFork):
                deal_afresh(table, self.viewer)
            table.chance.reseed(seating.seed, seating.number)
            table.chance.seek(self.opening.draws)
        for name, pile in _piles(table).items():
            for at, by in self._of(name).items():
                other = _moved(at, by, len(pile))
                pile[at], pile[other] = pile[other], pile[at]
        for name in _STREAMS:
            if shifts := self._of(name):
                table.chance[name].shift(shifts)
        return table

    def _of(self, kind: str) -> dict[int, float]:
        return {at: by for (name, at), by in self.changes.items() if name == kind}


def _piles(table: Table) -> dict[str, list[Any]]:
    fields, state = table.rule_set.design.own_state.items(), vars(table.own_state)
    shared = [name for name, each in fields if each.secret and not each.per_seat]
    return {name: state[name] for name in shared if type(state[name]) is list}


def _moved(at: int, by: float, count: int) -> int:
    return int(at + 0.5 + by * count) % count


class _Turn:
    """The turn played again up to the question, with some things changed."""

    def __init__(self, fork: Fork, players: Sequence[Player], changes: Changes) -> None:
        opening, self._viewer, self.changes = fork.opening, fork.viewer, changes
        self._recorded, self._interruptions = iter(opening.answers), opening.interruptions
        self._answers: list[bytes] = []
        self._seen: list[Any] = []
        self._events = 0
        self.fork = _Changed(**vars(fork), changes=changes)
        table = self._table = self.fork._opened(players)
        # All that could be changed.
        self.things = [(_DEAL, 0)] * bool(table.own_state.masks())
        self.things += [(n, at) for n, pile in _piles(table).items() for at in range(len(pile))]
        table.answers, table.keeps_opening = self._give, False
        table.observe(self._see)
        self.view: str | None = None  # all that the seat has seen, if the turn got so far
        try:
            with suppress(IllegalMove):
                play_segment(table)
        except _Arrived:
            self.view = repr(self._seen)
        for name in _STREAMS:
            drawn = table.chance[name].drawn - opening.draws.get(name, 0)
            self.things += [(name, at) for at in range(drawn)]
        self.fork = replace(self.fork, opening=opening._replace(answers=self._answers))

    def _see(self, table: Table, kind: str, seat: int | None, data: Any) -> Any:
        if seat == self._viewer or not table.rule_set.design.events[kind].public:
            self._seen.append((kind, seat, data))
        else:
            self._seen.append((kind, seat, data.get("others")))
        self._events += 1
        interruption = self._interruptions.get(self._events)
        return interruption(table) if interruption else None

    def _give(self, question: Question) -> Any:
        recorded, own = next(self._recorded, None), question.kind == Choice.kind
        if own and question.seat == self._viewer:
            self._seen.append((question.text, in_own_order(question.options)))
        if recorded is None:
            if question.seat != self._viewer:
                raise IllegalMove
            self._seen.append(self._table.seen_by(self._viewer).contents())
            raise _Arrived
        answer = question.check(thaw(recorded))
        if own and question.seat != self._viewer:
            self.things.append(thing := (_ANSWER, len(self._answers)))
            if by := self.changes.get(thing):
                options = in_own_order(question.options)
                recorded = freeze(
                    answer := options[_moved(options.index(answer), by, len(options))]
                )
        self._answers.append(recorded)
        return answer


def leaks(fork: Fork, players: Sequence[Player], answers: Sequence[Any], seed: int) -> bool:
    """Whether some of these answers fare differently in turns that the seat cannot tell apart."""

    def futures(turn: _Turn) -> list[Any]:
        return [turn.fork.play(players, seed, 0, each, len(players)) for each in answers]

    def alike(replays: int) -> _Turn:
        """The turn with those things changed that the seat does not see, found by halving."""
        start = chance.below(len(true.things))
        turn, waiting = true, [true.things[start:] + true.things[:start]]
        while waiting and (replays := replays - 1) >= 0:
            things = waiting.pop()
            more = {thing: chance.fraction() for thing in things}
            if (other := _Turn(fork, players, {**turn.changes, **more})).view == true.view:
                turn = other
            elif half := len(things) // 2:
                waiting += things[half:], things[:half]
        return turn

    chance, true, known = Stream(seed, 0, "leaks"), _Turn(fork, players, {}), None
    for tries in ([_REPLAYS] * _COMPARED, [1] * _TRIES) if true.things else ():
        for other in islice((each for each in map(alike, tries) if each is not true), _COMPARED):
            known = known or futures(true)
            if futures(other) != known:
                return True
    return False


class _Spy(Bot):
    """Stops the game at its first question of the user's, with all that it can see."""

    base = DEFAULT_BOT

    def on_choice(self, view: View, question: Question) -> Any:
        raise _Arrived(topic(question), repr((question.text, question.options, view.contents())))


def asked_in_the_dark(fork: Fork, players: Sequence[Player], answers: Sequence[Any]) -> str | None:
    """The topic that a rival is asked next, if it looks the same to them after every answer."""
    spied = [each if seat == fork.viewer else _Spy() for seat, each in enumerate(players)]
    fork, seen = replace(fork, deals_afresh=False), set()
    for answer in answers:
        try:
            fork.play(spied, SEED, 0, answer, 1)
        except _Arrived as arrived:
            seen.add(arrived.args)
        else:
            return None
    return seen.pop()[0] if len(seen) == 1 else None
