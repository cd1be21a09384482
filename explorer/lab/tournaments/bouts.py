"""One game of a tournament: whatever a bot does wrong costs it that game, and no one else's."""

from __future__ import annotations

import traceback
import zlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple

from explorer.bots.lessons import learning_elsewhere
from explorer.bots.own import Bot
from explorer.bots.player import learnt_here
from explorer.core.bots import BotChoice
from explorer.core.errors import IllegalMove, NotLearnt, RulesError
from explorer.core.origins import is_users
from explorer.core.plain import plain
from explorer.core.questions import Question
from explorer.core.seating import DEFAULT_BOT, Player, Seating
from explorer.core.state import freeze, thaw
from explorer.core.table import Table
from explorer.core.view import View
from explorer.core.words import counted
from explorer.lab.running.job import own_code
from explorer.lab.running.measuring import measure
from explorer.lab.tournaments.clock import Clock, Overran
from explorer.record.game import Game
from explorer.record.ruleset import RuleSet

ILLEGAL, ERROR, TIME = "illegal move", "error", "time"
MOST_ENTRANTS, MOST_GAMES = 200, 100_000
MOST_ANSWERS_A_TURN = 5000
_LONGEST_REASON = 600


class Forfeit(NamedTuple):
    seat: int
    round: int
    cause: str
    reason: str


class Bout(NamedTuple):
    """How a game went. Its `tape` has every answer, so that watching it runs nobody's bot."""

    outcome: str
    rounds: int
    winners: list[int]
    places: list[int]
    forfeits: list[Forfeit]
    tape: bytes
    kinds: frozenset[str] = frozenset()  # of the questions that were put to anyone


@dataclass(frozen=True, eq=False)
class Contest:
    """All that a worker needs, but for each game's line-up."""

    rules: RuleSet
    entrants: Mapping[str, Player]
    seed: int
    seconds: float

    @property
    def own_code(self) -> list[Any]:
        return own_code(self.rules, self.entrants.values())

    @property
    def too_slow(self) -> str:
        return f"It took more than {self.seconds:g} s over one move."

    @property
    def stand_in(self) -> BotChoice:
        """In a user's own game, any other bot would first have to learn it, in every worker."""
        return BotChoice("random" if self.rules.design.own_game else DEFAULT_BOT)

    def warm_up(self, seats: int) -> None:
        """Build the rule set's tables, so that no bot pays for that with its first move."""
        measure(Table(self.rules, self._seating(0, [DEFAULT_BOT] * seats)), {})

    def play(
        self, number: int, lineup: Sequence[str], clock: Clock, barred: Sequence[Forfeit] = ()
    ) -> Bout:
        """Those `barred` have forfeited already, in a try whose process had to be replaced."""
        seating = self._seating(number, lineup)
        umpire = _Umpire(self, seating, clock, barred)
        try:
            with clock.running(), learning_elsewhere(lambda rules, _: rules is self.rules):
                for seat, name in enumerate(lineup):
                    umpire.admit(seat, self.entrants[name])
                head = measure(umpire.table(), {}).head
        except NotLearnt:  # no bot pays for that with a move
            learnt_here(self.rules, len(lineup))
            return self.play(number, lineup, clock, barred)
        game, tape = head["game"], zlib.compress(freeze(umpire.tape), 1)
        forfeits, kinds = list(umpire.forfeits.values()), frozenset(umpire.kinds)
        return Bout(
            game["outcome"], game["rounds"], head["winners"], head["places"], forfeits, tape, kinds
        )

    def game(self, number: int, lineup: Sequence[str], bout: Bout) -> Game:
        names, tapes = self._seating(number, lineup).names, thaw(zlib.decompress(bout.tape))
        bots = [_Taped(name, tuple(tape)) for name, tape in zip(lineup, tapes, strict=True)]
        game = Game(self.rules, bots, self.seed, names=names, number=number).play()
        if (game.outcome, list(game.winners)) != (bout.outcome, bout.winners):
            raise RulesError(
                f"Game {number} no longer plays out as it did, so a rule has changed, or uses "
                "chance of its own."
            )
        for each in bout.forfeits:
            game.goto(next((n for n, s in enumerate(game.log) if s.round >= each.round), 0))
            game.note(f"{names[each.seat]} forfeits, and a stand-in plays on. {each.reason}")
        game.goto(0)
        return game

    def _seating(self, number: int, lineup: Sequence[str]) -> Seating:
        """With stand-ins in every seat."""
        shared = len(set(lineup)) < len(lineup)
        names = [f"{name} ({seat + 1})" if shared else name for seat, name in enumerate(lineup)]
        return Seating((self.stand_in,) * len(lineup), tuple(names), self.seed, number)


class _Umpire:
    def __init__(
        self, contest: Contest, seating: Seating, clock: Clock, barred: Sequence[Forfeit]
    ) -> None:
        self._contest, self._seating, self._clock = contest, seating, clock
        self.forfeits = {each.seat: each for each in barred}
        self.tape: list[list[bytes]] = [[] for _ in seating.players]
        self.kinds: set[str] = set()
        self._replaced: set[int] = set()
        self._turn, self._asked = -1, Counter[int]()

    def admit(self, seat: int, player: Player) -> None:
        """Even the copying of a bot runs its code."""
        seating = self._seating.with_player(seat, player)
        if self._tried(seat, 0, partial(seating.bot, self._contest.rules, seat)):
            self._seating = seating

    def table(self) -> Table:
        self._table = Table(self._contest.rules, self._seating)
        self._table.answers = self._answer
        return self._table

    def _answer(self, question: Question) -> Any:
        table, seat = self._table, question.seat
        if self._turn != table.core.turns:
            self._turn, self._asked = table.core.turns, Counter()
        self._asked[seat] += 1
        self.kinds.add(question.kind)
        given = self._tried(seat, table.round, partial(self._ask, question))
        if not given and seat not in self._replaced:
            self._replaced.add(seat)
            table.seating = table.seating.with_player(seat, self._contest.stand_in)
            table.bots[seat] = table.seating.bot(table.rule_set, seat)
        answer = given[0] if given else table.ask_bot(question)
        self.tape[seat].append(freeze(plain(answer, "An answer")))
        return answer

    def _ask(self, question: Question) -> Any:
        if self._asked[question.seat] > MOST_ANSWERS_A_TURN:
            raise _Stalled
        return self._table.ask_bot(question)

    def _tried(self, seat: int, round: int, move: Callable[[], Any]) -> tuple[Any, ...]:
        """The move's result in a tuple, which is empty if the seat has forfeited."""
        if seat in self.forfeits:
            return ()
        try:
            return (self._clock.timed(seat, round, move),)
        except Overran as error:
            cause, reason = TIME, self._contest.too_slow + _where(error)
        except NotLearnt:
            raise
        except _Stalled:
            answers = counted(MOST_ANSWERS_A_TURN, "answer")
            cause, reason = TIME, f"It had not ended its turn after {answers}."
        except IllegalMove as error:
            cause, reason = ILLEGAL, str(error)
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and not self._clock.in_a_worker:
                raise
            named = "" if isinstance(error, RulesError) else f"{type(error).__name__}: "
            words = f"{named}{error}".removesuffix(": ")
            cause, reason = ERROR, words[:_LONGEST_REASON] + _where(error)
        self.forfeits[seat] = Forfeit(seat, round, cause, reason[: 2 * _LONGEST_REASON])
        return ()


class _Stalled(Exception):
    """A bot's moves are legal and quick, but they go round in a circle."""


def _where(error: BaseException) -> str:
    """The last line of the entrant's own code that was running."""
    frames = traceback.walk_tb((error.__cause__ or error).__traceback__)
    for frame, line in reversed(list(frames)):
        if is_users(ModuleType(str(frame.f_globals.get("__name__") or "__main__"))):
            return f" (In {frame.f_code.co_name}, line {line}.)"
    return ""


class _Taped(Bot):
    """Gives a seat's answers again. In a game that has been changed, it soon gives up."""

    base = DEFAULT_BOT

    def __init__(self, name: str, tape: tuple[bytes, ...]) -> None:
        self.name, self._tape = name, tape

    def answer(self, view: View, question: Question) -> Any:
        at = self.memory.get("at", 0)
        if at < len(self._tape) and question.allows(answer := thaw(self._tape[at])):
            self.memory["at"] = at + 1
            return answer
        self.memory["at"] = len(self._tape)
        return self.usual(view, question)
