"""A game that can be stepped through, played and branched."""

from __future__ import annotations

import secrets
from collections.abc import Generator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove, NotLearnt, RulesError
from explorer.core.events import Event
from explorer.core.fork import Fork
from explorer.core.garbage import collecting_rarely
from explorer.core.lazy import finished
from explorer.core.params import whole
from explorer.core.questions import Question
from explorer.core.rules import checked_rules
from explorer.core.seating import (
    DEFAULT_BOT,
    THINKER,
    Player,
    Players,
    Seating,
    checked_player,
    checked_players,
    seat_players,
)
from explorer.core.state import freeze
from explorer.core.words import listed
from explorer.record.cautions import warn
from explorer.record.edits import EDITED
from explorer.record.positions import with_edit
from explorer.record.reading import Record
from explorer.record.recorder import Recorder, Waiting, new_timeline
from explorer.record.replay import fork_at, fork_at_question
from explorer.record.ruleset import RuleSet
from explorer.record.timeline import Answer, Timeline

if TYPE_CHECKING:
    import pandas as pd


class Game(Record):
    """One game, with a cursor on its recorded steps. Position 0 is the starting position.

    `players` is a count of default bots, or a list of "human", bots' names, `rx.bot(...)` and
    your own bots. `number` picks that game of a simulation with the same seed.
    """

    _taken_back = False  # the question comes from an undo, so nobody new is at the screen yet

    def __init__(
        self,
        rules: RuleSet,
        players: Players = None,
        seed: int | None = None,
        *,
        names: Sequence[str] | None = None,
        number: int = 0,
    ) -> None:
        rules = checked_rules(rules)
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        seating = seat_players(rules, checked_players(rules, players), seed, number, names)
        self._adopt(new_timeline(rules, seating), seating, 0)
        self.record_more()
        warn(rules, len(seating.players))

    def _adopt(self, timeline: Timeline, seating: Seating, position: int) -> None:
        self._timeline, self._seating, self._position = timeline, seating, position
        self._recorder: Recorder | None = None
        self._question: Question | None = None

    @classmethod
    def _from(cls, timeline: Timeline, seating: Seating, position: int) -> Game:
        game = cls.__new__(cls)
        game._adopt(timeline, seating, position)
        return game

    @property
    def question(self) -> Question | None:
        """What a person must answer at this position, if anything."""
        if self._position == self.steps and self._seating.people:
            self.record_more()
        return self._question if self._position == self.steps else None

    def fork(self, step: int | None = None) -> Fork:
        """A way to play on in thought, knowing only what the `viewer` knows.

        It stands just after a step. By default it stands here, at a person's question if any.
        """
        if step is None and self.question:
            return fork_at_question(self._timeline, self._seating, self.viewer)
        step = self._position if step is None else step
        return fork_at(self._timeline, self._seating, step, self.viewer)

    def copy(self) -> Game:
        """A game that can go on apart from this one. They share the past, so it is cheap."""
        return self._with(self._timeline.copy(), self._position)

    def seen_by(self, viewer: int | None) -> Game:
        """A copy that shows one seat's secrets wherever it stands: `ONLOOKER` none, None all."""
        game = self.copy()
        game.show_to(viewer)
        return game

    def _with(self, timeline: Timeline, position: int) -> Game:
        game = Game._from(timeline, self._seating, position)
        game._watcher, game._at_screen = self._watcher, self._at_screen
        game._taken_back = self._taken_back
        return game

    def step(self) -> Event | None:
        """Go one step on and return its event, or None at the end or at a person's question."""
        if self._position == self.steps and not self.record_more():
            return None
        self._position += 1
        return self.event()

    def step_turn(self) -> None:
        """Go on to the end of this turn, or of the next one if this is over."""
        self.step_until(("turn_ended", "game_started"))

    def step_until(self, kinds: tuple[str, ...]) -> None:
        while (event := self.step()) and event.kind not in kinds:
            pass

    def play(self) -> Game:
        """Go on to the end of the game, or to a person's question."""
        try:
            with collecting_rarely():
                while self.record_more():
                    pass
        finally:
            self._position, self._taken_back = self.steps, False
        if self._question:
            self._at_screen = self._question.seat
        return self

    def answer(self, *answer: Any, **parts: Any) -> None:
        """Answer the question, and go on to the next one or to the end of the turn.

        An answer in parts can be given as one tuple, as several arguments, or by name.
        """
        question = self._asked()
        if bool(answer) == bool(parts):
            raise IllegalMove("Give the answer either in order or by name. See game.question.")
        value = question.check(parts or (answer[0] if len(answer) == 1 else answer))
        segment = self._timeline.segments[-1]
        after = segment.events_through(self.steps)
        segment.answers.append(Answer(after, question.seat, question.kind, freeze(value), None))
        self._question, self._at_screen, self._taken_back = None, question.seat, False
        try:
            self.record_more()
        except BaseException:
            segment.answers.pop()
            self._question = question
            raise
        self._position = self.steps

    def suggestion(self) -> Any:
        """What the default bot would answer to the question."""
        question, bot = self._adviser(DEFAULT_BOT)
        return question.check(bot.answer(question.view, question))

    def advice(self, top: int = 3) -> pd.DataFrame:
        """The best few answers to the question: each in words, with its chance of winning.

        It looks ahead knowing only what the seat knows. `low` and `high` are a 95% interval.
        """
        from explorer.record import frames

        return frames.advice(finished(self.advising(top)))

    def advising(self, top: int = 3) -> Generator[None, None, list[Any]]:
        """The rows of `advice`, as long work that pauses often."""
        question, thinker = self._adviser(THINKER)
        return thinker.advise(question, whole("top", top, 1, 50))  # type: ignore[no-any-return]

    def _adviser(self, name: str) -> tuple[Question, Any]:
        """The question, and a bot that stands at it in the person's place."""
        question = self._asked()
        seating = self._seating.with_player(question.seat, checked_player(self.rules, name))
        bot = seating.bot(self.rules, question.seat)
        bot.chance = Stream(self.seed, seating.number, f"suggestion {self._position}")
        if bot.looks_ahead(self.rules):
            bot.opening = fork_at_question(self._timeline, seating, question.seat).opening
        return question, bot

    def undo(self) -> None:
        """Take back the last answer that a person gave, or the last edit, up to this position."""
        timeline, (edited, answer) = self._timeline, self._to_undo()
        if not (answer or edited):
            raise IllegalMove("There is nothing to undo: no person has answered yet.")
        earlier = timeline.cut(*answer) if answer else timeline.until(edited - 1)
        earlier.change_rules(self.rules)
        self._go_back_to(earlier, self._seating)
        self._taken_back = True

    @property
    def can_undo(self) -> bool:
        return any(self._to_undo())

    def _to_undo(self) -> tuple[int, tuple[int, int, int] | None]:
        """The step of the last edit or else 0, and a person's last answer since."""
        steps = range(self._position, 0, -1)
        edited = next((step for step in steps if self.log[step].kind == EDITED), 0)
        return edited, self._timeline.last_answer(edited, self._position)

    def hand_over(self, seat: int, player: Player) -> None:
        """Give a seat to "human" or to a bot, from this position on. Later steps are dropped."""
        seat = whole("seat", seat, 0, len(self._seating.players) - 1)
        seating = self._seating.with_player(seat, checked_player(self.rules, player))
        self._go_back_to(self._past(self.rules), seating)

    def branch(self, rules: RuleSet | None = None, **changes: Any) -> Game:
        """A new game with the same past, and other rules from this position on."""
        new = self.rules if rules is None else checked_rules(rules)
        new = new.tweak(**changes) if changes else new
        if obstacle := restart_reason(self.rules, new):
            raise RulesError(
                f"{obstacle}, so it cannot change in mid-game. "
                f"Start again on the same seed: rx.Game(rules, seed={self.seed})."
            )
        return self._with(self._past(new), self._position)

    def edit(
        self,
        owners: Mapping[str, int | str | None] | None = None,
        armies: Mapping[str, int | Mapping[str, int]] | None = None,
        cash: Mapping[int | str, int] | None = None,
    ) -> Game:
        """A new game with the same past, and one more step in which the position is changed.

        `owners` and `armies` go by territory, and `cash` by player. A player is a seat or a name.
        If the turn under way cannot go on from there, it ends, and the step says so.
        """
        timeline = with_edit(self._past(self.rules), self._seating, owners, armies, cash)
        return self._with(timeline, timeline.last)

    def record_more(self) -> bool:
        """Run ahead to the end of a turn or to a person's question. True if that added steps."""
        known = self.steps
        while self.steps == known and not self._question and not self._over():
            recorder = self._recorder or Recorder(self._timeline, self._seating)
            self._recorder = None  # unless it reaches the segment's end, its table is spent
            try:
                recorder.play()
                self._recorder = recorder
            except NotLearnt:  # the game waits, as it does for a person
                break
            except Waiting as waiting:
                self._question = waiting.question
                if not self._taken_back:
                    self._at_screen = waiting.question.seat
        return self.steps > known

    def _go_back_to(self, past: Timeline, seating: Seating) -> None:
        """Drop the later steps, but not what a person wrote at them."""
        past.notes = [(min(step, past.last), text) for step, text in self._timeline.notes]
        self._adopt(past, seating, past.last)

    def _over(self) -> bool:
        # A listener may add steps after "game_over", but never past the segment's end.
        if self._recorder:
            return self._recorder.table.core.outcome is not None
        return bool(self._timeline.steps) and self._core(self.steps).get("outcome") is not None

    def _past(self, rules: RuleSet) -> Timeline:
        at_front = self._position == self.steps and self._seating.people
        past = self._timeline.copy() if at_front else self._timeline.until(self._position)
        past.change_rules(rules)
        return past

    def _asked(self) -> Question:
        if question := self.question:
            return question
        if self.outcome:
            raise IllegalMove("The game is over, so there is nothing to answer.")
        raise IllegalMove(
            "Nobody is asked anything at this position. game.play() goes on to a person's question."
        )


def parse_game(content: bytes, name: str, lookup: Any, given: RuleSet | None = None) -> Game:
    """A saved game from its bytes. `name` is what errors call the file."""
    from explorer.record.saves import parse_saved

    return Game._from(*parse_saved(content, name, lookup, given))


def restart_reason(old: RuleSet, new: RuleSet) -> str | None:
    """Why a game under the old rules cannot go on under the new ones, if it cannot."""
    if new.name != old.name:
        return f"Which game is played ({old.design.title}) is settled at the set-up"
    if not old.design.has_boards_of(new.design):
        return "The map is settled at the set-up"
    changed = [
        name
        for name, param in new.design.params.items()
        if param.setup and new.params[name] != old.params.get(name)
    ]
    if changed:
        return f"{listed(changed)} {'acts' if len(changed) == 1 else 'act'} only at the set-up"
    return None
