"""Playing on from a timeline: replay what is recorded of its open segment, then record more."""

from __future__ import annotations

from typing import Any

from explorer.core.errors import IllegalMove, NotLearnt, RulesError
from explorer.core.plain import plain
from explorer.core.questions import Question
from explorer.core.seating import HUMAN, Seating
from explorer.core.state import Contents, freeze, thaw
from explorer.core.table import Afterwards, Table, first_state, play_segment
from explorer.record.changes import catch_up, exact_changes, patched
from explorer.record.replay import interruptions
from explorer.record.ruleset import RuleSet
from explorer.record.timeline import (
    NO_CHANGES,
    Answer,
    BotState,
    RuleChange,
    Segment,
    Step,
    Timeline,
)


class Waiting(BaseException):
    """Unwinds the rules when a person must answer."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Recorder:
    """Observes and answers a table that stands at the start of a timeline's open segment."""

    def __init__(self, timeline: Timeline, seating: Seating) -> None:
        segment, self._timeline = timeline.segments[-1], timeline
        table = self.table = Table(timeline.opening_rules(-1), seating, timeline.opening(-1))
        table.chance.seek(segment.draws)
        table.answers = self.answer
        table.observe(self.see)
        self._live = table.contents()
        self._known: Contents = timeline.state(timeline.last) if timeline.steps else {}
        for bot, state in zip(table.bots, segment.bots, strict=False):
            bot.memory = thaw(state.memory)
            bot.chance.seek(state.drawn)

    def play(self) -> None:
        """Finish the open segment, or raise `Waiting`. After an error, nothing is recorded."""
        timeline = self._timeline
        segment = self._segment = timeline.segments[-1]
        steps, answers = len(timeline.steps), len(segment.answers)
        self._folding = steps == 0
        self._recorded = segment.events_through(timeline.last) if steps else 0  # edits among them
        self._interruptions = interruptions(timeline)[0] if self._recorded else {}
        self._events = self._answers = self._edits = 0
        self._memories: dict[int, dict[str, Any]] = {}  # as last recorded in this segment
        timeline.rule_changes[-1].rules.design.check_playable()
        if self._interruptions:  # a bot may look ahead under the rules to come
            bots, rules = self.table.bots, timeline.rule_changes[-1].rules
            self.table.keeps_opening = any(bot.looks_ahead(rules) for bot in bots)
        try:
            play_segment(self.table)
            if self._events < self._recorded:
                raise self._diverged()
            self._stop_folding()
            timeline.segments.append(self._next_segment())
        except (Waiting, NotLearnt):
            self._stop_folding()
            raise
        except BaseException:
            del timeline.steps[steps:], segment.answers[answers:]
            raise

    def see(self, table: Table, kind: str, seat: int | None, data: Any) -> Afterwards | None:
        self._events += 1
        if self._events <= self._recorded:
            return self._replay_event(kind, seat)
        self.record(kind, seat, data)
        return None

    def answer(self, question: Question) -> Any:
        table, seat, answers = self.table, question.seat, self._segment.answers
        self._answers += 1
        if self._answers <= len(answers):
            try:
                return self._replay_answer(answers[self._answers - 1], question)
            except IllegalMove:
                # An answer that has led to no step yet may not suit rules that changed since.
                del answers[self._answers - 1 :]
        if self._events < self._recorded:
            raise self._diverged()
        if table.seating.players[seat] == HUMAN:
            raise Waiting(question.copy(table.seen_by(seat)))
        value, bot = table.ask_bot(question), table.bots[seat]
        changes = catch_up(self._memory(seat), bot.memory, f"The memory of the bot in seat {seat}")
        state = BotState(freeze(changes), bot.chance.drawn)
        frozen = freeze(plain(value, "An answer"))
        answers.append(Answer(self._events, seat, question.kind, frozen, state))
        return value

    def record(self, kind: str, seat: int | None, data: dict[str, Any]) -> None:
        timeline, table = self._timeline, self.table
        if self._folding and not table.rule_set.design.events[kind].opening:
            self._stop_folding()
        step = Step(kind, seat, table.core.round, freeze(data), changes_to(self._known, self._live))
        if self._folding:
            timeline.steps[:], self._segment.folded = [step], self._events
        else:
            timeline.append(step, self._known)

    def _stop_folding(self) -> None:
        if self._folding:
            step = self._timeline.steps.pop()
            step.changes, self._folding = NO_CHANGES, False
            self._timeline.append(step, self._known)

    def _next_segment(self) -> Segment:
        table, before = self.table, self._segment.bots
        changes = {
            name: found
            for name, live in self._live.items()
            if (found := exact_changes(self._known.get(name, {}), live, f"table.{name}"))
        }
        bots = []
        for seat, bot in enumerate(table.bots):
            untouched = before and seat not in self._memories and not self._edits
            memory = before[seat].memory if untouched else freeze(plain(bot.memory, "A memory"))
            bots.append(BotState(memory, bot.chance.drawn))
        return Segment(
            len(self._timeline.steps), freeze(changes), table.chance.draws(), tuple(bots)
        )

    def _memory(self, seat: int) -> dict[str, Any]:
        if seat not in self._memories:
            bots = self._segment.bots
            self._memories[seat] = thaw(bots[seat].memory) if bots else {}
        return self._memories[seat]

    def _replay_event(self, kind: str, seat: int | None) -> Afterwards | None:
        if self._events < self._segment.folded:
            return None
        table, timeline, afterwards = self.table, self._timeline, None
        step = timeline.steps[timeline.last - (self._recorded - self._events)]
        if (step.kind, step.seat) != (kind, seat):
            raise self._diverged()
        if interruption := self._interruptions.get(count := self._events - self._edits):
            afterwards = interruption(table)
            self._edits += len(interruption.edits)
            self._events += len(interruption.edits)
            if table.opening:
                table.opening.interruptions[count] = interruption
        if self._events == self._recorded and not self._agrees():
            raise self._diverged()
        return afterwards

    def _replay_answer(self, answer: Answer, question: Question) -> Any:
        seat = question.seat
        if (answer.after, answer.seat, answer.kind) != (self._events, seat, question.kind):
            raise IllegalMove
        value = question.check(thaw(answer.value))
        if answer.bot:
            self._memories[seat] = patched(self._memory(seat), thaw(answer.bot.memory))
            self.table.bots[seat].memory = thaw(freeze(self._memories[seat]))
            self.table.bots[seat].chance.seek(answer.bot.drawn)
        return value

    def _agrees(self) -> bool:
        return all(
            (now := self._live[name].get(field, value)) == value or repr(now) == repr(value)  # NaN
            for name, fields in self._known.items()
            for field, value in fields.items()
        )

    def _diverged(self) -> RulesError:
        return RulesError(
            "This turn no longer plays out as it was recorded, so a rule has changed since. Go on "
            f"from its start instead: game.goto({self._segment.first}); game = game.branch()."
        )


def changes_to(known: Contents, live: Contents) -> bytes:
    """Bring `known` up to date, and say what changed."""
    changes = {}
    for name, fields in live.items():
        if name not in known:
            known[name] = plain(fields, f"table.{name}")
            changes[name] = [((), known[name])]
        elif found := catch_up(known[name], fields, f"table.{name}"):
            changes[name] = found
    return freeze(changes) if changes else NO_CHANGES


def new_timeline(rules: RuleSet, seating: Seating) -> Timeline:
    """A timeline on which nothing has happened."""
    changes = {name: [((), fields)] for name, fields in first_state(seating).items()}
    return Timeline([RuleChange(-1, rules)], segments=[Segment(1, freeze(changes), {}, ())])
