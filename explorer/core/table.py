"""The table at which rules act, and the loop that plays a game on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from numbers import Integral
from typing import TYPE_CHECKING, Any, NoReturn

from explorer.core.chance import Chance
from explorer.core.errors import IllegalMove, RuleFailed, RulesError
from explorer.core.events import Event
from explorer.core.params import whole
from explorer.core.plain import check_plain
from explorer.core.questions import Choice, Question
from explorer.core.seating import Seating
from explorer.core.state import Snapshot, freeze
from explorer.core.view import View, restore

if TYPE_CHECKING:
    from explorer.core.rules import Rules

UNFINISHED = "unfinished"
_COLUMNS = ("game", "round", "seat", "name", "bot", "won")
Listener = Callable[["Table", Event], None]


class GameOver(BaseException):
    """Unwinds the rules when the game ends. No `except Exception` in a user's rule can stop it."""


class Table(View):
    """A game in play, as rules see it.

    A rule reads and changes the state (`table.risk`, `table.state`), and reaches the world in
    three ways: it asks a player (`choose`), draws from chance (`roll`), or announces (`say`).

    A game may be branched at any event, so a rule reads `table.params` and `table.rules` afresh
    after each event that it emits.
    """

    def __init__(self, rule_set: Rules, seating: Seating, state: Snapshot | None = None) -> None:
        self._windows: list[View] = []
        self._watchers: list[tuple[str, Listener]] = []
        state = state or {"core": freeze({"names": list(seating.names)})}
        super().__init__(rule_set, restore(rule_set, state))
        self.chance = Chance(seating.seed, seating.number)
        self._windows = [self.window(seat) for seat in self.seats]
        self._bots = seating.bots(rule_set)

    def _use(self, rule_set: Rules) -> None:
        super()._use(rule_set)
        for window in self._windows:
            window._use(rule_set)
        self._listeners = dict(rule_set.design.listeners)
        for kind, watcher in self._watchers:
            self._listeners[kind] = (*self._listeners.get(kind, ()), watcher)

    def watch(self, kind: str, watcher: Listener) -> None:
        """Call `watcher(table, event)` after the rules have heard each event of this kind."""
        self._watchers.append((kind, watcher))
        self._listeners[kind] = (*self._listeners.get(kind, ()), watcher)

    def ask(self, seat: int, question: Question) -> Any:
        """Put a question to a seat, and return its checked answer."""
        question.seat = seat
        view = question.view = self._windows[seat]
        bot = self._bots[seat]
        handler = bot._shortcuts.get(question.kind)
        answer = handler(bot, view, question) if handler else bot.answer(view, question)
        try:
            return question.check(answer)
        except IllegalMove as error:
            raise IllegalMove(
                f"The bot of {self.name(seat)} (seat {seat}) answered {answer!r} to the question "
                f"{question.kind!r}. {error}"
            ) from None

    def emit(self, kind: str, seat: int | None = None, /, **data: Any) -> None:
        """Announce an event, which is one step of the game. The state must be consistent."""
        if kind in self._listeners:
            event = Event(kind, seat, data)
            for listener in self._listeners[kind]:
                listener(self, event)

    def heeds(self, kind: str) -> bool:
        """Ask before emitting a frequent event, to spare building one that nobody will read."""
        return kind in self._listeners

    def choose(self, seat: int, text: str, options: Iterable[Any]) -> Any:
        """Let a seat pick an option. Bots that do not know the question take the first."""
        choice = Choice(str(text), [tuple(o) if isinstance(o, list) else o for o in options])
        check_plain(choice.options, f"The list of options for {text!r}")
        if not choice.options:
            raise RulesError(f"The question {text!r} needs at least one option.")
        return self.ask(self._checked_seat(seat), choice)

    def roll(self, sides: int = 6) -> int:
        """Roll a die, without disturbing the dice of the built-in rules."""
        return self.chance["house rules"].roll(whole("sides", sides, 1, 10**9))

    def say(self, seat: int | None, text: str) -> None:
        """Put a sentence in the game's log, as a step of its own."""
        self.emit("house_rule", None if seat is None else self._checked_seat(seat), text=str(text))

    def tally(self, seat: int, name: str, amount: float = 1) -> None:
        """Count something for a seat. It becomes a column of the players' table."""
        counts = self.core.tallies.get(name) or self._new_tally(name)
        if type(amount) is not int:
            amount = int(amount) if isinstance(amount, Integral) else float(amount)
        counts[self._checked_seat(seat)] += amount

    def _new_tally(self, name: str) -> list[float]:
        if not isinstance(name, str):
            raise RulesError(f"A tally is named by text: table.tally(seat, 'taxes'), not {name!r}.")
        checkable = self.core.set_up and self.rule_set.design.own_rules
        if name in _COLUMNS or (checkable and name in self.standing(0)):
            raise RulesError(
                f"The players' table has a column {name!r}. Name your tally otherwise."
            )
        return self.core.tallies.setdefault(str(name), [0] * len(self.seats))

    def end(self, winners: Sequence[int], outcome: str) -> NoReturn:
        """End the game at once."""
        core = self.core
        core.winners, core.outcome = tuple(map(self._checked_seat, winners)), str(outcome)
        core.leader = max(winners or self.seats, key=lambda seat: self.rules.strength(self, seat))
        sole = core.winners[0] if len(winners) == 1 else None
        self.emit("game_over", sole, winners=core.winners, outcome=core.outcome)
        raise GameOver

    def _checked_seat(self, seat: int) -> int:
        if seat not in self.seats:
            raise RuleFailed(f"{seat!r} is no seat. They are 0 to {len(self.seats) - 1}.")
        return int(seat)


def play_segment(table: Table) -> None:
    """Play the set-up, or the change of round, or one turn. A game can resume between any two."""
    core = table.core
    try:
        if not core.set_up:
            _set_up(table)
            return
        while core.queue:
            board, seat = core.queue.pop(0)
            turn = table.rule_set.design.turns[board]
            if getattr(table.rules, turn.plays)(table, seat):
                core.turns += 1
                core.active_board, core.seat = board, seat
                if table.heeds("turn_started"):
                    table.emit("turn_started", seat, board=board)
                getattr(table.rules, turn.rule)(table, seat)
                if table.heeds("turn_ended"):
                    table.emit("turn_ended", seat, board=board)
                return
        _change_round(table)
    except GameOver:
        pass
    except Exception as error:
        if fault := _fault_of_own_rules(table):
            raise RuleFailed(
                f"Your rules led to an impossible position: {fault} Then the game failed: {error}"
            ) from error
        raise


def _fault_of_own_rules(table: Table) -> str | None:
    if table.rule_set.design.own_rules and table.core.set_up:
        with suppress(Exception):  # the state may be too broken even to be judged
            return next(table.faults(), None)
    return None


def play_out(table: Table) -> Table:
    """Play to the end, recording nothing."""
    core = table.core
    while core.outcome is None:
        play_segment(table)
    return table


def _set_up(table: Table) -> None:
    table.rule_set.design.check_playable()
    table.emit("game_created")
    for name in table.rule_set.design.setup:
        getattr(table.rules, name)(table)
    table.core.set_up = True
    table.emit("game_started")


def _change_round(table: Table) -> None:
    core = table.core
    core.active_board = core.seat = None
    if core.round:
        table.emit("round_ended", round=core.round)
        table.rules.round_limit(table)
    core.round += 1
    table.emit("round_started", round=core.round)
    core.queue = list(table.rules.turn_order(table))
