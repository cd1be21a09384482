"""Playing on from a position in thought: "what if I say this?"

Rules are straight-line code, so a turn cannot be copied half-way. A fork replays it from its
opening. There it deals afresh all that the viewer cannot see, and goes on with fresh dice and with
bots that remember nothing. It gives outcomes, never a table, so nothing secret can be read from it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from explorer.core.bots import Bot
from explorer.core.errors import CannotFork, IllegalMove
from explorer.core.questions import Question
from explorer.core.seating import Player
from explorer.core.state import freeze, thaw
from explorer.core.table import Afterwards, Opening, Table, play_out, play_segment

BOTS_ANSWER: Any = object()  # as a fork's answer: whatever the seat's bot says


class Outcome(NamedTuple):
    """How things stand where a fork stopped. The lists go by seat."""

    outcome: str | None  # None if the game goes on
    winners: tuple[int, ...]
    round: int
    next_seat: int | None
    in_play: list[bool]
    standings: list[dict[str, Any]]  # without the tallies
    strengths: list[Any]

    @classmethod
    def of(cls, table: Table) -> Outcome:
        core, seats = table.core, table.seats
        in_play = [*map(table.in_play, seats)]
        standings: list[dict[str, Any]] = [{} for _ in seats]
        for section in table.sections.values():
            for row, more in zip(standings, section.standings(seats), strict=True):
                row.update({} if section is core else more)
        tallied = [row | core.standing(seat) for seat, row in enumerate(standings)]
        strengths = table.strengths(tallied)  # a user's rule may ask for a tally
        ending = core.outcome, core.winners, core.round
        return cls(*ending, _next(table), in_play, standings, strengths)


@dataclass(frozen=True)
class Fork:
    opening: Opening
    viewer: int | None  # None is a spectator, who sees every hand but no pile
    events: int | None = None  # stand after so many of the turn's events, or at its next question
    memory: bytes | None = None  # of the viewer's own bot
    deals_afresh: bool = True  # not where only a mean over many games is kept, as in learning

    @classmethod
    def for_bot(cls, bot: Bot) -> Fork:
        """At the question that this bot is being asked."""
        if bot.opening is None:
            raise CannotFork("A bot cannot look ahead here, within a play-out.")
        opening = bot.opening._replace(answers=list(bot.opening.answers))
        return cls(opening, bot.seat, None, freeze(bot.memory))

    def play(
        self,
        players: Sequence[Player],
        seed: int,
        number: int,
        answer: Any = BOTS_ANSWER,
        turns: int | None = None,
    ) -> Outcome:
        """Give the answer, and let these bots finish the turn and so many more, or the game.

        The same seed and number give the same fresh deal and dice, so answers can be paired. With
        `turns`, each later turn starts its dice anew, and so stays paired whatever came before.
        """
        table = self._opened(players)
        replay = _Replay(self, table, (seed, number, turns is not None), answer)
        core = table.core
        if core.outcome is None:
            play_segment(table)
        if not replay.arrived:
            raise _diverged()
        if turns is None:
            return Outcome.of(play_out(table))
        last = core.turns + turns
        while core.outcome is None and (core.turns < last or _next(table) is None):
            seed += 1
            table.chance.reseed(seed, number)
            play_segment(table)
        return Outcome.of(table)

    def _opened(self, players: Sequence[Player]) -> Table:
        """A table at the turn's opening."""
        opening = self.opening
        table = Table(
            opening.rules, replace(opening.seating, players=tuple(players)), thaw(opening.state)
        )
        table.chance.seek(opening.draws)
        return table


def deal_afresh(table: Table, viewer: int | None) -> None:
    for name, section in table.sections.items():
        section.reshuffle(table.chance[f"redeal {name}"], viewer)
    if table.own_state.masks():
        table.rules.redeal(table, viewer)


def _next(table: Table) -> int | None:
    """Who has the next turn of this round."""
    turns = table.rule_set.design.turns
    queue = () if table.core.outcome else table.core.queue
    return next(
        (s for board, s in queue if getattr(table.rules, turns[board].plays)(table, s)), None
    )


class _Replay:
    """Gives the turn's answers again, and steps aside on reaching the position."""

    def __init__(
        self, fork: Fork, table: Table, chance: tuple[int, int, bool], answer: Any
    ) -> None:
        self._fork, self._table, self._chance, self._answer = fork, table, chance, answer
        self._recorded = iter(fork.opening.answers)
        self._events, self.arrived = 0, False
        table.answers, table.keeps_opening = self._give, False
        if fork.events == 0:
            self._arrive()
        elif fork.events or fork.opening.interruptions:
            table.observe(self._see)

    def _see(self, table: Table, kind: str, seat: int | None, data: Any) -> Afterwards | None:
        self._events += 1
        interruption = self._fork.opening.interruptions.get(self._events)
        afterwards = interruption(table) if interruption else None
        if self._events == self._fork.events:
            self._arrive()
        return afterwards

    def _give(self, question: Question) -> Any:
        if (recorded := next(self._recorded, None)) is not None:
            try:
                return question.check(thaw(recorded))
            except IllegalMove:
                raise _diverged() from None
        if self._fork.events is not None:
            raise _diverged()
        self._arrive()
        if self._answer is BOTS_ANSWER:
            return self._table.ask_bot(question)
        return question.check(self._answer)

    def _arrive(self) -> None:
        table, viewer = self._table, self._fork.viewer
        self.arrived, table.answers, table.keeps_opening = True, None, False
        table.observe(None)
        table.chance.reseed(*self._chance)
        if self._fork.deals_afresh:
            deal_afresh(table, viewer)
        for bot in table.bots:
            bot.memory, bot.chance = {}, table.chance[f"bot {bot.seat}"]
        if viewer is not None and self._fork.memory:
            table.bots[viewer].memory = thaw(self._fork.memory)


def _diverged() -> CannotFork:
    return CannotFork(
        "This turn no longer plays out as it was recorded, so a rule has changed since. Ask from "
        "the end of a turn instead."
    )
