"""The table at which rules act, and the loop that plays a game on it.

There is one kind of table. Plain play, a recorded game, a simulation and a fork differ only in
where its answers come from and in who observes it.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from itertools import islice
from math import isfinite
from numbers import Integral, Real
from typing import Any, NamedTuple, NoReturn, Protocol, cast

from explorer.core.bots import CHECKING
from explorer.core.chance import Chance
from explorer.core.choices import Counts, count_choice
from explorer.core.errors import IllegalMove, RulesError, unknown
from explorer.core.events import Event
from explorer.core.links import make_links
from explorer.core.own_state import OwnState
from explorer.core.params import as_whole, whole
from explorer.core.plain import plain
from explorer.core.questions import Choice, Question
from explorer.core.redeal import note_set_aside, note_shuffle
from explorer.core.rules import Rules
from explorer.core.seating import HUMAN, Seating
from explorer.core.state import Contents, freeze
from explorer.core.vetting import Vetting
from explorer.core.view import View, declare_own_state, restore

UNFINISHED, WON, DRAWN = "unfinished", "win", "draw"
MOST_IN_A_TURN = 200_000  # events, questions and throws
MOST_OPTIONS = 10_000
TAKEN_COLUMNS = ("game", "round", "seat", "name", "bot", "won", "in_play")
_SPOKEN = ("house_rule", "house_secret")

Afterwards = Callable[["Table"], None]
Interruption = Callable[["Table"], Afterwards | None]


class GameOver(BaseException):
    """Unwinds the rules when the game ends. No `except Exception` in a user's rule can stop it."""


class TurnCut(BaseException):
    """Unwinds the rules when an edit of the position ends the turn."""


class Observer(Protocol):
    def __call__(
        self, table: Table, kind: str, seat: int | None, data: dict[str, Any], /
    ) -> Afterwards | None:
        """See an event before the rules hear it. What it returns is called once they have."""


class Opening(NamedTuple):
    """How a turn began, and what has entered it from outside: all that a replay of it needs."""

    rules: Rules
    seating: Seating
    state: bytes
    draws: dict[str, int]
    answers: list[bytes]
    interruptions: dict[int, Interruption]  # edits and changes of rules, by the event before them


class Table(View):
    """A game in play, as rules see it.

    A rule reads and changes the state (`table.risk`, `table.state`), and reaches the world in
    three ways: it asks a player (`choose`), draws from chance (`roll`), or announces (`say`).

    A game may be branched at any event, so a rule reads `table.params` and `table.rules` afresh
    after each event that it emits.
    """

    def __init__(self, rule_set: Rules, seating: Seating, state: Contents | None = None) -> None:
        self.seating, self.bots = seating, seating.bots(rule_set)
        self.chance = Chance(seating.seed, seating.number)
        self.answers: Callable[[Question], Any] | None = None  # the bots', unless set
        self.fired = dict.fromkeys(rule_set.design.events, 0)
        self.chosen: Counts | None = None  # kept only if set
        self.opening: Opening | None = None
        self.keeps_opening = False
        self.vetting: Vetting | None = None
        self._observer: Observer | None = None
        self._observed: Collection[str] = ()
        self._left = MOST_IN_A_TURN
        super().__init__(rule_set, restore(rule_set, state or first_state(seating)))
        if state:
            make_links(self.contents())

    def _use(self, rule_set: Rules) -> None:
        super()._use(rule_set)
        self._windows = [self.window(seat) for seat in self.seats]
        self._listeners = rule_set.design.listeners
        self.keeps_opening = any(bot.looks_ahead(rule_set) for bot in self.bots)
        if rule_set.design.own_rules:
            self.vetting = self.vetting or Vetting(self)
            self.rules, self._listeners = self.vetting.rules_and_listeners()
        self.observe(self._observer, self._observed)

    def change_rules(self, rule_set: Rules) -> None:
        """Play on under other rules, even in mid-turn."""
        declare_own_state(rule_set, self.sections)
        self._use(rule_set)

    def observe(self, observer: Observer | None, kinds: Collection[str] | None = None) -> None:
        """Show these kinds of event, or all, to an observer, in place of any earlier one."""
        self._observer = observer
        self._observed = () if observer is None else self.fired if kinds is None else kinds
        # A user's rule could loop over events that nobody hears, so then all are counted.
        self._heeded = {*self._observed, *(self.fired if self.vetting else self._listeners)}

    @property
    def own_state(self) -> OwnState:
        return cast("OwnState", self.sections["state"])

    def ask(self, seat: int, question: Question, of_bot: bool = False) -> Any:
        """Put a question to a seat, and return its checked answer.

        `of_bot` goes straight to the seat's bot, as plain play does.
        """
        question.seat = seat
        view = question.view = self._windows[seat]
        if (self.answers or self.vetting or self.opening) and not of_bot:
            return self._ask_and_note(question)
        bot = self.bots[seat]
        handler = bot._shortcuts.get(question.kind)
        answer = handler(bot, view, question) if handler else bot.answer(view, question)
        try:
            return answer if handler in CHECKING else question.check(answer)
        except IllegalMove as error:
            raise IllegalMove(
                f"The bot of {self.name(bot.seat)} (seat {bot.seat}) answered {answer!r} to the "
                f"question {question.kind!r}. {error}"
            ) from None

    def ask_bot(self, question: Question) -> Any:
        return self.ask(question.seat, question, of_bot=True)

    def _ask_and_note(self, question: Question) -> Any:
        if self.vetting:
            self._count("the question", question.kind)
            if self.vetting.suspect and question.kind != Choice.kind:
                self.vetting.judge()
        answer = (self.answers or self.ask_bot)(question)
        if self.opening:
            self.opening.answers.append(freeze(plain(answer, "An answer")))
        return answer

    def objection(self, question: Question) -> str:
        """Why a question was answered with no, if a bot answered it and can say."""
        if self.seating.players[question.seat] == HUMAN:
            return ""
        return self.bots[question.seat].objection(question.view, question)

    def emit(self, kind: str, seat: int | None = None, /, **data: Any) -> None:
        """Announce an event, which is one step of the game. The state must be consistent."""
        try:
            self.fired[kind] += 1
        except KeyError:
            raise unknown("event", kind, self.fired) from None
        if kind not in self._heeded:
            return
        self._left -= 1  # as `_count` does, but without a call at every event
        if self._left < 0:
            self._count("the event", kind)
        if vetting := self.vetting:
            if vetting.running[-1] or kind in self._observed or kind in self._listeners:
                seat, data = plain((seat, data), f"The event {kind!r}")
            if vetting.suspect and kind not in _SPOKEN:
                vetting.judge()
        afterwards = None
        if kind in self._observed:
            afterwards = self._observer(self, kind, seat, data)  # type: ignore[misc]
        if kind in self._listeners:
            event = Event(kind, seat, data)
            for listener in self._listeners[kind]:
                listener(self, event)
        if afterwards:
            afterwards(self)

    def heeds(self, kind: str) -> bool:
        """Ask before emitting a frequent event, to spare building one that nobody will read."""
        if kind in self._heeded:
            return True
        self.fired[kind] += 1
        return False

    def _count(self, what: str, name: str) -> None:
        self._left -= 1
        if self._left < 0:
            raise RulesError(
                f"One turn ran to {MOST_IN_A_TURN:,} events, questions and throws, the last "
                f"of them {what} {name!r}. Look for a rule that loops or sets itself off."
            )

    def choose(self, seat: int, text: str, options: Iterable[Any]) -> Any:
        """Let a seat pick one of some options, or a number from a `range`."""
        if isinstance(options, str) or not isinstance(options, Iterable):
            raise RulesError(f"The options of {text!r} must be a list, not {options!r}.")
        given = options
        if not isinstance(options, range):
            listing = (tuple(each) if isinstance(each, list) else each for each in options)
            given = list(islice(listing, MOST_OPTIONS + 1))
            if len(given) > MOST_OPTIONS:
                raise RulesError(f"The question {text!r} has over {MOST_OPTIONS:,} options.")
            options = plain(given, f"The list of options for {text!r}")
        choice = Choice(str(text), cast("list[Any]", options))
        if not choice.options:
            raise RulesError(f"The question {text!r} needs at least one option.")
        answer = self.ask(self._checked_seat(seat), choice)
        if self.chosen is not None:
            count_choice(self.chosen, choice, answer)
        # A dict is handed back as it was given, since the rule may go on to change it.
        return list(given)[choice.options.index(answer)] if type(answer) is dict else answer

    def roll(self, sides: int = 6) -> int:
        """Roll a die, without disturbing the dice of the built-in rules."""
        self._count("a call of", "roll")
        return self.chance["house rules"].roll(whole("sides", sides, 1, 10**9))

    def shuffle(self, cards: list[Any]) -> None:
        """Shuffle a list in place."""
        if type(cards) is not list:
            raise RulesError(f"Only a list can be shuffled, not a {type(cards).__name__}.")
        self._count("a call of", "shuffle")
        cards[:] = [each.item() if getattr(each, "ndim", None) == 0 else each for each in cards]
        note_shuffle(self.own_state, cards)
        self.chance["house shuffles"].shuffle(cards)

    def say(self, seat: int | None, text: str, others: str | None = None) -> None:
        """Put a sentence in the log, as a step. Given `others`, other players read that instead."""
        if others is None:
            speaker = None if seat is None else self._checked_seat(seat)
            self.emit("house_rule", speaker, text=str(text))
        else:
            self.emit("house_secret", self._checked_seat(seat), text=str(text), others=str(others))

    def tally(self, seat: int, name: str, amount: float = 1) -> None:
        """Count something for a seat. It becomes a column of the players' table."""
        counts = self.core.tallies.get(name) or self._new_tally(name)
        if type(amount) is not int:
            amount = _checked_amount(name, amount)
        if self.vetting:
            self._count("the tally", name)
        counts[self._checked_seat(seat)] += amount

    def _new_tally(self, name: str) -> list[float]:
        if not isinstance(name, str):
            raise RulesError(f"A tally is named by text: table.tally(seat, 'taxes'), not {name!r}.")
        checkable = self.core.set_up and self.rule_set.design.own_rules
        if name in TAKEN_COLUMNS or (checkable and name in self.standing(0)):
            raise RulesError(
                f"The players' table has a column {name!r}. Name your tally otherwise."
            )
        return self.core.tallies.setdefault(str(name), [0] * len(self.seats))

    def end(self, winners: Iterable[int] | int | None = (), outcome: str = "") -> NoReturn:
        """End the game at once. `winners` is a seat, several, or none for a draw."""
        given = winners if isinstance(winners, Iterable) else () if winners is None else [winners]
        core, seats = self.core, tuple(dict.fromkeys(map(self._checked_seat, given)))
        core.winners, core.outcome = seats, str(outcome) or (WON if seats else DRAWN)
        core.leader = max(seats or self.seats, key=lambda seat: self.rules.strength(self, seat))
        self.emit(
            "game_over", seats[0] if len(seats) == 1 else None, winners=seats, outcome=core.outcome
        )
        raise GameOver

    def _checked_seat(self, seat: object) -> int:
        number = seat if type(seat) is int else as_whole(seat)
        if number is None or number not in self.seats:
            raise RulesError(f"{seat!r} is no seat. They are 0 to {len(self.seats) - 1}.")
        return number

    def begin_segment(self) -> None:
        self._left, self.opening = MOST_IN_A_TURN, None
        if self.keeps_opening:
            state, draws = self.snapshot(), self.chance.draws()
            self.opening = Opening(self.rule_set, self.seating, state, draws, [], {})
            for bot in self.bots:
                bot.opening = self.opening


def _checked_amount(name: str, amount: Any) -> float:
    if isinstance(amount, Integral) or type(amount).__name__ == "bool":  # numpy's too
        return int(amount)
    if not (isinstance(amount, Real) and isfinite(amount)):
        raise RulesError(f"The tally {name!r} can count only a number, not {amount!r}.")
    return float(amount)


def first_state(seating: Seating) -> Contents:
    return {"core": {"names": list(seating.names)}}


def play_segment(table: Table) -> None:
    """Play the set-up, or the change of round, or one turn. A game can resume between any two."""
    table.begin_segment()
    try:
        if not table.core.set_up:
            _set_up(table)
        elif not _next_turn(table):
            _change_round(table)
    except GameOver:
        pass
    except TurnCut:
        with suppress(GameOver):
            table.emit("turn_ended", table.core.seat, board=table.core.active_board)
    except Exception as error:
        if table.vetting:
            table.vetting.judge(error)
        raise
    if table.vetting:
        table.vetting.end_segment()


def play_out(table: Table) -> Table:
    """Play to the end."""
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
    note_set_aside(table.own_state)
    table.emit("game_started")


def _next_turn(table: Table) -> bool:
    """False if this round has none left."""
    core = table.core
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
            return True
    return False


def _change_round(table: Table) -> None:
    core = table.core
    core.active_board = core.seat = None
    if core.round:
        table.emit("round_ended", round=core.round)
        table.rules.round_limit(table)
    core.round += 1
    table.emit("round_started", round=core.round)
    core.queue = list(table.rules.turn_order(table))
