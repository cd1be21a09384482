"""Whether looking ahead at a question would give away what a rule keeps in its own variables.

A fork deals afresh the secrets in the state. But a rule may roll a die, draw a card or ask a rival,
keep the result to itself, and then ask. A fork replays that, and so would know it. This plays the
turn again with other dice, cards and answers. If two such turns look the same to the seat, and yet
go on differently on the same chance, something is hidden there.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from explorer.core.chance import Stream
from explorer.core.choices import in_own_order
from explorer.core.errors import CannotFork, IllegalMove
from explorer.core.fork import Fork, deal_afresh
from explorer.core.questions import Choice, Question
from explorer.core.seating import Player
from explorer.core.state import freeze, thaw
from explorer.core.table import Opening, Table, play_segment

HIDDEN = (
    "This question cannot be played on in thought: its rule holds a die, a card or a rival's "
    "answer that the player has not seen, and looking ahead would give that away."
)
_STREAMS = ("house rules", "house shuffles")
_TRIES, _COMPARED = 36, 3  # for each thing that can be hidden


class _Arrived(BaseException):
    pass


class _Turn:
    """The turn played again up to the question, with one kind of thing drawn anew."""

    def __init__(self, fork: Fork, players: Sequence[Player], anew: str, chance: Stream) -> None:
        opening, self._viewer, self._chance = fork.opening, fork.viewer, chance
        self._recorded, self._anew = iter(opening.answers), anew
        self._answers: list[bytes] = []
        self._seen: list[Any] = []
        self._events, self._interruptions = 0, opening.interruptions
        self.hidden: set[str] = set()  # the kinds of thing that it holds
        seating = replace(opening.seating, players=tuple(players))
        table = self._table = Table(opening.rules, seating, thaw(opening.state))
        if table.own_state.masks():
            self.hidden.add("cards")
        if anew == "cards":
            table.chance.reseed(chance.below(2**30), 0)
            with suppress(CannotFork):
                deal_afresh(table, fork.viewer)
            table.chance.reseed(seating.seed, seating.number)
        draws = dict(opening.draws)
        if anew in _STREAMS:
            draws[anew] = draws.get(anew, 0) + 1 + chance.below(2000)
        state = table.snapshot()
        table.chance.seek(draws)
        table.answers, table.keeps_opening = self._give, False
        table.observe(self._see)
        self.view: str | None = None  # all that the seat has seen, if the turn got so far
        try:
            with suppress(IllegalMove):
                play_segment(table)
        except _Arrived:
            self.view = repr(self._seen)
        self.hidden |= {each for each in _STREAMS if table.chance[each].drawn > draws.get(each, 0)}
        again = Opening(opening.rules, seating, state, draws, self._answers, self._interruptions)
        self.fork = replace(fork, opening=again)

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
        if own and question.seat != self._viewer:
            self.hidden.add("answers")
            if self._anew == "answers" and self._chance.below(2):
                recorded = freeze(self._chance.pick(in_own_order(question.options)))
        self._answers.append(recorded)
        return question.check(thaw(recorded))


def leaks(fork: Fork, players: Sequence[Player], answers: Sequence[Any], seed: int) -> bool:
    """Whether some of these answers fare differently in turns that the seat cannot tell apart."""

    def futures(turn: _Turn) -> list[Any]:
        return [turn.fork.play(players, seed, 0, each, len(players)) for each in answers]

    chance = Stream(seed, 0, "leaks")
    true = _Turn(fork, players, "", chance)
    known = None
    for anew in sorted(true.hidden):
        compared = 0
        for _ in range(_TRIES):
            other = _Turn(fork, players, anew, chance)
            if other.view == true.view and other.fork.opening[2:5] != fork.opening[2:5]:
                known = known or futures(true)
                if futures(other) != known:
                    return True
                if (compared := compared + 1) == _COMPARED:
                    break
    return False
