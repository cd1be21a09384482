"""What entered a turn from outside the rules, as a replay or a fork must meet it again."""

from dataclasses import dataclass

from explorer.core.fork import Fork
from explorer.core.rules import Rules
from explorer.core.seating import Seating
from explorer.core.state import freeze
from explorer.core.table import Afterwards, Opening, Table, TurnCut
from explorer.record.edits import EDITED, Edit
from explorer.record.timeline import Timeline


@dataclass(frozen=True)
class Interruption:
    """Edits of the position and changes of rules, in order, between two events."""

    changes: tuple[Edit | Rules, ...]

    @property
    def edits(self) -> list[Edit]:
        return [each for each in self.changes if isinstance(each, Edit)]

    def __call__(self, table: Table) -> Afterwards | None:
        for change in self.changes:
            if isinstance(change, Edit):
                change.apply(table)
                for bot in table.bots:
                    bot.forget_plans()
            else:
                table.change_rules(change)
        return self._follow_up if self.edits else None

    def _follow_up(self, table: Table) -> None:
        if table.core.set_up and not table.core.outcome:
            if check_victory := getattr(table.rules, "check_victory", None):
                for seat in table.seats:
                    check_victory(table, seat)
            if self.edits[-1].ends_turn:
                raise TurnCut


def interruptions(past: Timeline) -> tuple[dict[int, Interruption], int]:
    """Those of the open segment, by how many events came before each, and its count of events."""
    segment, rules = past.segments[-1], past.opening_rules(-1)
    first = 0 if len(past.segments) == 1 else segment.first
    events, found = max(segment.folded - 1, 0), dict[int, list[Edit | Rules]]()
    for index in range(first, len(past.steps)):
        step = past.steps[index]
        if step.kind == EDITED:
            found.setdefault(events, []).append(Edit(**step.event.data))
        else:
            events += 1
        if past.rules_after(index) is not rules:
            found.setdefault(events, []).append(rules := past.rules_after(index))
    return {after: Interruption(tuple(each)) for after, each in found.items()}, events


def fork_at(timeline: Timeline, seating: Seating, step: int, viewer: int | None) -> Fork:
    """A fork that stands just after a step."""
    index = timeline.segment_of(step + 1)
    between_turns = index and timeline.segments[index].first == step + 1
    past = timeline.cut(step, index, 0) if between_turns else timeline.until(step)
    opening, events = _opening(past, seating)
    return Fork(opening, viewer, events)


def fork_at_question(timeline: Timeline, seating: Seating, viewer: int | None) -> Fork:
    """A fork that stands at the question at which the timeline waits."""
    return Fork(_opening(timeline, seating)[0], viewer)


def _opening(past: Timeline, seating: Seating) -> tuple[Opening, int]:
    segment, (found, events) = past.segments[-1], interruptions(past)
    state, answers = freeze(past.opening(-1)), [answer.value for answer in segment.answers]
    return Opening(
        past.opening_rules(-1), seating, state, segment.draws, answers, {**found}
    ), events
