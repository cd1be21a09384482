"""Recording a game in outline: every event, but a position only between turns.

A snapshot at each step costs three times the play itself, and most are never looked at. So where
only the package's own code takes part, and a turn is therefore sure to repeat, `Game.play` leaves
them out. The first look into such a turn plays it again, to fill them in.
"""

from __future__ import annotations

from itertools import takewhile
from typing import Any

from explorer.core.bots import BotChoice
from explorer.core.garbage import collecting_rarely
from explorer.core.questions import Question
from explorer.core.seating import Seating
from explorer.core.state import freeze
from explorer.core.table import Table, play_segment
from explorer.record.recorder import Recorder
from explorer.record.ruleset import RuleSet
from explorer.record.timeline import Era, Mind, Segment, Step, Timeline


def is_repeatable(rules: RuleSet, seating: Seating) -> bool:
    """A user's rule or bot may count its calls or change its mind, and their file may change."""
    if "repeatable" not in rules.memo:
        files = [param for param in rules.design.params.values() if param.accept]
        own_file = any(rules.params[param.name] != param.default for param in files)
        rules.memo["repeatable"] = not (own_file or rules.design.own_rules)
    return rules.memo["repeatable"] and all(isinstance(p, BotChoice) for p in seating.players)


class Outliner(Recorder):
    """Records whole segments in outline. Nothing of the open one may be recorded yet."""

    def __init__(self, timeline: Timeline, seating: Seating) -> None:
        super().__init__(timeline, seating)
        self._steps = timeline.steps
        self._minds: list[Mind | None] = [None for _ in self.seats]  # None once a bot is asked

    def play(self) -> None:
        segments, known = self._timeline.segments, len(self._steps)
        segment = segments[-1]
        segment.outlined_by = self._timeline.eras[-1].rules, self._seating
        try:
            play_segment(self)
            if not known:
                self._fold_opening(segment)
            segments.append(self._next_segment())
        except BaseException:
            del self._steps[known:]
            segment.outlined_by = None
            raise

    @collecting_rarely()
    def play_out(self) -> None:
        while self.core.outcome is None:
            self.play()

    def ask(self, seat: int, question: Question) -> Any:
        self._minds[seat] = None
        return Table.ask(self, seat, question)

    def emit(self, kind: str, seat: int | None = None, /, **data: Any) -> None:
        self._steps.append(Step(kind, seat, self.core.round, freeze(data), None))
        if kind in self._listeners:
            Table.emit(self, kind, seat, **data)

    def _mind(self, seat: int) -> Mind:
        mind = self._minds[seat] = self._minds[seat] or super()._mind(seat)
        return mind

    def _fold_opening(self, segment: Segment) -> None:
        steps, declared = self._steps, self.rule_set.design.events
        segment.folded = len([*takewhile(lambda step: declared[step.kind].opening, steps)])
        del steps[: segment.folded - 1]


def fill_in(timeline: Timeline, segment: Segment, rules: RuleSet, seating: Seating) -> None:
    """Give an outlined segment its answers, and its steps their positions."""
    before = [] if segment.folded else [timeline.steps[segment.first - 1]]
    again = Timeline(
        [Era(-1, rules)], before, [Segment(1, segment.state, segment.draws, segment.minds)]
    )
    Recorder(again, seating).play()
    for index in range(0 if segment.folded else 1, len(again.steps)):
        timeline.steps[segment.first - 1 + index].state = again.steps[index].state
    segment.answers, segment.outlined_by = again.segments[0].answers, None
