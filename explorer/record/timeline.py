"""The record of a game: its steps, and what is needed to go on from any of them."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from typing import NamedTuple, cast

from explorer.core.events import Event, tell
from explorer.core.seating import Seating
from explorer.core.state import Snapshot, thaw
from explorer.core.view import View, restore
from explorer.record.ruleset import RuleSet


@dataclass(slots=True)
class Step:
    """An event and the state just after it. Its sentences are written when first read."""

    kind: str
    seat: int | None
    round: int
    data: bytes
    state: Snapshot | None  # read it through `Timeline.state`, which fills in an outline
    sentences: tuple[str, str | None] | None = None  # in full, and for other seats if secret

    @property
    def event(self) -> Event:
        return Event(self.kind, self.seat, thaw(self.data))


class Mind(NamedTuple):
    """A bot's memory, and how far it has drawn from its stream of chance."""

    memory: bytes
    drawn: int


class Answer(NamedTuple):
    after: int  # how many of its segment's events came before it
    seat: int
    kind: str
    value: bytes
    mind: Mind | None  # the bot's, after answering; None for a person


@dataclass
class Segment:
    """The set-up, a turn or a change of round: where it starts, and the answers given in it."""

    first: int  # its first step
    state: Snapshot
    draws: dict[str, int]
    minds: tuple[Mind, ...]
    answers: list[Answer] = field(default_factory=list)
    folded: int = 0  # opening events that make up step 0
    outlined_by: tuple[RuleSet, Seating] | None = None  # until its steps and answers are filled in

    def events_through(self, step: int) -> int:
        return self.folded + step - self.first + 1


class Era(NamedTuple):
    """Rules, in force for everything after a step."""

    after: int
    rules: RuleSet


@dataclass(eq=False)
class Timeline:
    """Step 0 is the starting position. The last segment is the one still to be finished."""

    eras: list[Era]
    steps: list[Step] = field(default_factory=list)
    segments: list[Segment] = field(default_factory=list)
    notes: list[tuple[int, str]] = field(default_factory=list)

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    def rules_after(self, step: int) -> RuleSet:
        return next(era.rules for era in reversed(self.eras) if era.after <= step)

    def segment_of(self, step: int) -> int:
        return max(bisect_right(self.segments, step, key=lambda segment: segment.first) - 1, 0)

    def state(self, step: int) -> Snapshot:
        """The state just after a step."""
        if self.steps[step].state is None:
            self.filled(self.segment_of(step))
        return cast("Snapshot", self.steps[step].state)

    def filled(self, index: int) -> Segment:
        """A segment with its answers and its steps' states, even if it was recorded in outline."""
        segment = self.segments[index]
        if outlined_by := segment.outlined_by:  # read once, as another thread may fill it too
            from explorer.record.outlines import fill_in

            fill_in(self, segment, *outlined_by)
        return segment

    def view(self, step: int) -> View:
        """The position at a step, under the rules that led to it."""
        rules = self.rules_after(step - 1)
        return View(rules, restore(rules, self.state(step)))

    def sentences(self, index: int) -> tuple[str, str | None]:
        step = self.steps[index]
        if step.sentences is None:
            view, event = self.view(index), step.event
            declared = view.rule_set.design.events[step.kind]
            public = tell(declared.public, view, event) if declared.public else None
            step.sentences = tell(declared.sentence, view, event), public
        return step.sentences

    def text(self, index: int, viewer: int | None) -> str:
        full, public = self.sentences(index)
        return full if public is None or viewer in (None, self.steps[index].seat) else public

    def cut(self, step: int, segment: int, answers: int) -> Timeline:
        """A copy that ends at a step, with only so many of its segment's answers."""
        open_segment = self.filled(segment)
        return Timeline(
            [era for era in self.eras if era.after <= step],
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
        segment = self.filled(index)
        events = segment.events_through(step)
        return self.cut(step, index, sum(answer.after < events for answer in segment.answers))

    def before_answer(self, first: int, last: int) -> Timeline | None:
        """A copy that ends just before the last answer that a person gave between two steps."""
        for index, segment in reversed(list(enumerate(self.segments))):
            for count, answer in reversed(list(enumerate(segment.answers))):
                step = segment.first - 1 + answer.after - segment.folded
                if answer.mind is None and first <= step <= last:
                    return self.cut(step, index, count)
        return None

    def copy(self) -> Timeline:
        return self.cut(self.last, len(self.segments) - 1, len(self.segments[-1].answers))

    def change_rules(self, rules: RuleSet) -> None:
        """Put other rules in force after the last step."""
        self.eras = [era for era in self.eras if era.after < self.last]
        if rules != self.eras[-1].rules:
            self.eras.append(Era(self.last, rules))
