"""The record of a game: its steps, and what is needed to go on from any of them."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from explorer.core.events import Event, tell
from explorer.core.state import Contents, freeze, thaw
from explorer.core.view import View, restore
from explorer.record.changes import Change, patched
from explorer.record.ruleset import RuleSet

Changes = dict[str, list[Change]]  # by section
NO_CHANGES = freeze({})
_STEP_BYTES = 20  # what a step weighs beside its changes, in the time that it takes to pass it


@dataclass(slots=True)
class Step:
    """An event and what it changed. Its sentences are written when first read."""

    kind: str
    seat: int | None
    round: int
    data: bytes
    changes: bytes  # since the step before
    sentences: tuple[str, str | None] | None = None  # in full, and for other seats if secret
    state: bytes | None = None  # whole, now and then, so that any step is soon reached
    saved: bytes | None = field(default=None, init=False, compare=False, repr=False)  # as in a file

    @property
    def event(self) -> Event:
        return Event(self.kind, self.seat, thaw(self.data))


class BotState(NamedTuple):
    """A bot's memory, and how far it has drawn from its stream of chance."""

    memory: bytes  # whole at a segment's start; after an answer, its changes
    drawn: int


class Answer(NamedTuple):
    after: int  # how many of its segment's events came before it
    seat: int
    kind: str
    value: bytes
    bot: BotState | None  # after answering; None for a person


@dataclass
class Segment:
    """The set-up, a turn or a change of round: where it starts, and the answers given in it."""

    first: int  # its first step
    changes: bytes  # since the step before, or from nothing for the set-up
    draws: dict[str, int]
    bots: tuple[BotState, ...]
    answers: list[Answer] = field(default_factory=list)
    folded: int = 0  # opening events that make up step 0
    saved: bytes | None = field(default=None, init=False, compare=False, repr=False)  # once closed

    def events_through(self, step: int) -> int:
        return self.folded + step - self.first + 1


class RuleChange(NamedTuple):
    """Rules, in force for everything after a step."""

    after: int
    rules: RuleSet


def make_changes(contents: Contents, changes: Changes) -> Contents:
    for name, listing in changes.items():
        contents[name] = patched(contents.get(name), listing)
    return contents


@dataclass(eq=False)
class Timeline:
    """Step 0 is the starting position. The last segment is the one still to be finished."""

    rule_changes: list[RuleChange]
    steps: list[Step] = field(default_factory=list)
    segments: list[Segment] = field(default_factory=list)
    notes: list[tuple[int, str]] = field(default_factory=list)
    _cursor: tuple[int, Step, Contents] | None = None  # so that reading on costs a step's changes
    _credit: int = 0  # bytes of changes that may follow before the state is kept whole again

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    def rules_after(self, step: int) -> RuleSet:
        return next(each.rules for each in reversed(self.rule_changes) if each.after <= step)

    def segment_of(self, step: int) -> int:
        return max(bisect_right(self.segments, step, key=lambda segment: segment.first) - 1, 0)

    def append(self, step: Step, contents: Contents) -> None:
        """Add a step that leads to these contents. Whole states take no more room than steps do."""
        self._credit -= len(step.changes) + _STEP_BYTES
        if self._credit < 0 or not self.steps:
            step.state = freeze(contents)
            self._credit = 2 * len(step.state)
        self.steps.append(step)

    def peek(self, step: int) -> Contents:
        """The state just after a step, to be read at once and left as it is."""
        steps, cursor, self._cursor = self.steps, self._cursor, None
        at, contents = -1, Contents()
        if cursor and cursor[0] <= step and steps[cursor[0]] is cursor[1]:
            at, _, contents = cursor
        for index in range(step, at, -1):
            if whole := steps[index].state:
                at, contents = index, thaw(whole)
                break
        for index in range(at + 1, step + 1):
            make_changes(contents, thaw(steps[index].changes))
        self._cursor = step, steps[step], contents
        return contents

    def state(self, step: int) -> Contents:
        """A copy of the state just after a step."""
        copy: Contents = thaw(freeze(self.peek(step)))
        return copy

    def opening(self, index: int) -> Contents:
        """The state at the start of a segment, exact to the order of its keys."""
        segment = self.segments[index]
        before = {} if segment is self.segments[0] else self.state(segment.first - 1)
        return make_changes(before, thaw(segment.changes))

    def opening_rules(self, index: int) -> RuleSet:
        segment = self.segments[index]
        return self.rules_after(-1 if segment is self.segments[0] else segment.first - 1)

    def view(self, step: int) -> View:
        """The position at a step, under the rules that led to it."""
        rules = self.rules_after(step - 1)
        return View(rules, restore(rules, self.state(step)))

    def sentences(self, index: int) -> tuple[str, str | None]:
        step = self.steps[index]
        if step.sentences is None:
            rules, event = self.rules_after(index - 1), step.event
            view, declared = (
                View(rules, restore(rules, self.peek(index))),
                rules.design.events[step.kind],
            )
            public = tell(declared.public, view, event) if declared.public else None
            step.sentences = tell(declared.sentence, view, event), public
        return step.sentences

    def text(self, index: int, viewer: int | None) -> str:
        full, public = self.sentences(index)
        return full if public is None or viewer in (None, self.steps[index].seat) else public

    def cut(self, step: int, segment: int, answers: int) -> Timeline:
        """A copy that ends at a step, with only so many of its segment's answers."""
        open_segment = self.segments[segment]
        return Timeline(
            [each for each in self.rule_changes if each.after <= step],
            self.steps[: step + 1],
            [
                *self.segments[:segment],
                replace(open_segment, answers=open_segment.answers[:answers]),
            ],
            [note for note in self.notes if note[0] <= step],
        )

    def until(self, step: int) -> Timeline:
        """A copy that ends at a step, without the answers that came after it."""
        index = self.segment_of(step)
        segment = self.segments[index]
        events = segment.events_through(step)
        return self.cut(step, index, sum(answer.after < events for answer in segment.answers))

    def last_answer(self, first: int, last: int) -> tuple[int, int, int] | None:
        """Where to `cut` just before the last answer that a person gave between two steps."""
        for index, segment in reversed(list(enumerate(self.segments))):
            for count, answer in reversed(list(enumerate(segment.answers))):
                step = segment.first - 1 + answer.after - segment.folded
                if answer.bot is None and first <= step <= last:
                    return step, index, count
        return None

    def copy(self) -> Timeline:
        return self.cut(self.last, len(self.segments) - 1, len(self.segments[-1].answers))

    def change_rules(self, rules: RuleSet) -> None:
        """Put other rules in force after the last step."""
        self.rule_changes = [each for each in self.rule_changes if each.after < self.last]
        if rules != self.rule_changes[-1].rules:
            self.rule_changes.append(RuleChange(self.last, rules))
