"""Playing on from a timeline: replay what is recorded of its open segment, then record more."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from explorer.core.errors import IllegalMove, RuleFailed, RulesError, unknown
from explorer.core.plain import check_plain
from explorer.core.questions import Question
from explorer.core.seating import HUMAN, Guarded, Seating
from explorer.core.state import Camera, Snapshot, freeze, thaw
from explorer.core.table import GameOver, Table, play_segment
from explorer.record.edits import EDITED, Edit
from explorer.record.ruleset import RuleSet
from explorer.record.timeline import Answer, Era, Mind, Segment, Step, Timeline

MAX_EVENTS_IN_A_TURN = 200_000


class Waiting(BaseException):
    """Unwinds the rules when a person must answer."""

    def __init__(self, question: Question) -> None:
        self.question = question


class _TurnCut(BaseException):
    """Unwinds the rules when an edit ends the turn."""


class Recorder(Table):
    """A table that stands at the start of a timeline's open segment."""

    def __init__(self, timeline: Timeline, seating: Seating) -> None:
        segment = timeline.segments[-1]
        self._timeline, self._seating = timeline, seating
        start = segment.first - 1 if len(timeline.segments) > 1 else -1
        super().__init__(timeline.rules_after(start), seating, segment.state)
        self._camera = Camera(self.sections)
        self.chance.seek(segment.draws)
        for seat, mind in enumerate(segment.minds):
            self._recall(seat, mind)

    def play(self) -> None:
        """Finish the open segment, or raise `Waiting`. After an error, nothing is recorded."""
        timeline = self._timeline
        segment = self._segment = timeline.segments[-1]
        steps, answers = len(timeline.steps), len(segment.answers)
        self._folding = steps == 0
        self._recorded = segment.events_through(timeline.last) if steps else 0
        self._events = self._answers = 0
        timeline.eras[-1].rules.design.check_playable()
        try:
            self._play_segment()
            if self._events < self._recorded:
                raise self._diverged()
            check_plain(vars(self.sections["state"]), "table.state")
            timeline.segments.append(self._next_segment())
        except Waiting:
            raise
        except BaseException:
            del timeline.steps[steps:], segment.answers[answers:]
            raise

    def _next_segment(self) -> Segment:
        draws, minds = self.chance.draws(), tuple(map(self._mind, self.seats))
        return Segment(len(self._timeline.steps), self._state(exact=True), draws, minds)

    def _play_segment(self) -> None:
        try:
            play_segment(self)
        except _TurnCut:
            with suppress(GameOver):
                self.emit("turn_ended", self.core.seat, board=self.core.active_board)

    def emit(self, kind: str, seat: int | None = None, /, **data: Any) -> None:
        self._events += 1
        edit = None
        if self._events <= self._recorded:
            self._replay_event(kind, seat)
            edit = self._replay_edits()
        else:
            self._record_event(kind, seat, data)
        if kind in self._listeners:
            super().emit(kind, seat, **data)
        if edit and self.core.set_up and not self.core.outcome:
            if check_victory := getattr(self.rules, "check_victory", None):
                for each in self.seats:
                    check_victory(self, each)
            if edit.ends_turn:
                raise _TurnCut

    def heeds(self, kind: str) -> bool:
        return True

    def ask(self, seat: int, question: Question) -> Any:
        answers = self._segment.answers
        self._answers += 1
        if self._answers <= len(answers):
            try:
                return self._replay_answer(answers[self._answers - 1], seat, question)
            except IllegalMove:
                # An answer that has led to no step yet may not suit rules that changed since.
                del answers[self._answers - 1 :]
        if self._events < self._recorded:
            raise self._diverged()
        if self._seating.players[seat] == HUMAN:
            question.seat = seat
            raise Waiting(question.copy(self.seen_by(seat)))
        value = super().ask(seat, question)
        answers.append(Answer(self._events, seat, question.kind, freeze(value), self._mind(seat)))
        return value

    def _record_event(self, kind: str, seat: int | None, data: dict[str, Any]) -> None:
        declared = self.rule_set.design.events
        if kind not in declared:
            raise unknown("event", kind, declared)
        if self._events > MAX_EVENTS_IN_A_TURN:
            raise RuleFailed(
                f"One turn ran to {MAX_EVENTS_IN_A_TURN:,} events, the last of them {kind!r}. "
                "Look for a rule that loops or sets itself off."
            )
        step = Step(kind, seat, self.core.round, freeze(data), self._state())
        self._folding = self._folding and declared[kind].opening
        if self._folding:
            self._timeline.steps[:] = [step]
            self._segment.folded = self._events
        else:
            self._timeline.steps.append(step)

    def _replay_event(self, kind: str, seat: int | None) -> None:
        if self._events < self._segment.folded:
            return
        index = self._timeline.last - (self._recorded - self._events)
        step = self._timeline.steps[index]
        if (step.kind, step.seat) != (kind, seat):
            raise self._diverged()
        if self._events == self._recorded and not self._agrees_with(self._timeline.state(index)):
            raise self._diverged()
        rules = self._timeline.rules_after(index)
        if rules is not self.rule_set:
            for name, initial in rules.design.own_state.items():
                vars(self.sections["state"]).setdefault(name, thaw(freeze(initial)))
            self._use(rules)

    def _replay_edits(self) -> Edit | None:
        """Make again the edits that follow the event just replayed. They change state in place."""
        edit = None
        while self._segment.folded <= self._events < self._recorded:
            step = self._timeline.steps[self._events - self._recorded]
            if step.kind != EDITED:
                return edit
            edit = Edit(**step.event.data)
            edit.apply(self)
            for bot in self._bots:
                if not isinstance(bot, Guarded):
                    bot.memory = {}  # its plans were made for another position
            self._events += 1
            self._replay_event(EDITED, None)
        if self._events == self._recorded:
            self._caught_up()
        return edit

    def _caught_up(self) -> None:
        """Called on reaching the last recorded step."""

    def _replay_answer(self, answer: Answer, seat: int, question: Question) -> Any:
        if (answer.after, answer.seat, answer.kind) != (self._events, seat, question.kind):
            raise IllegalMove
        question.seat, question.view = seat, self._windows[seat]
        value = question.check(thaw(answer.value))
        if answer.mind:
            self._recall(seat, answer.mind)
        return value

    def _agrees_with(self, state: Snapshot) -> bool:
        return all(
            vars(self.sections[name]).get(field, value) == value
            for name, frozen in state.items()
            for field, value in thaw(frozen).items()
        )

    def _diverged(self) -> RulesError:
        return RulesError(
            "This turn no longer plays out as it was recorded, so a rule has changed since. Go on "
            f"from its start instead: game.goto({self._segment.first}); game = game.branch()."
        )

    def _state(self, exact: bool = False) -> Snapshot:
        """A game resumes from an exact one, in which even the order of keys is as it stands."""
        try:
            return self.snapshot() if exact else self._camera.take(self.core.active_board)
        except ValueError:
            for name, section in self.sections.items():
                check_plain(vars(section), f"table.{name}")
            raise

    def _mind(self, seat: int) -> Mind:
        bot = self._bots[seat]
        try:
            return Mind(freeze(bot.memory), bot.chance.drawn)
        except ValueError:
            check_plain(bot.memory, f"The memory of the bot in seat {seat}")
            raise

    def _recall(self, seat: int, mind: Mind) -> None:
        self._bots[seat].memory = thaw(mind.memory)
        self._bots[seat].chance.seek(mind.drawn)


def new_timeline(rules: RuleSet, seating: Seating) -> Timeline:
    """A timeline on which nothing has happened."""
    state = {"core": freeze({"names": list(seating.names)})}
    return Timeline([Era(-1, rules)], segments=[Segment(1, state, {}, ())])
