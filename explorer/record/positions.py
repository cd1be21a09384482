"""Going on from an edit in mid-turn.

A turn that is under way holds plans of its own, such as the two territories of a battle. So an
edit is first tried out on the rest of the turn, and ends that turn if the two do not go together.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from explorer.core.errors import RulesError
from explorer.core.questions import Question
from explorer.core.seating import HUMAN, Seating
from explorer.core.state import freeze, thaw
from explorer.core.view import View, restore
from explorer.record.edits import EDITED, Edit, checked_edit
from explorer.record.recorder import Recorder, Waiting, changes_to
from explorer.record.timeline import Step, Timeline


def with_edit(past: Timeline, seating: Seating, owners: Any, armies: Any, cash: Any) -> Timeline:
    """A timeline with one more step, which holds the edited position."""
    rules = past.rules_after(past.last)
    rules.design.check_playable()
    view = View(rules, restore(rules, past.state(past.last)))
    if view.core.outcome:
        raise RulesError("The game is over here. Go back with game.goto(), and edit that position.")
    edit = checked_edit(view, owners, armies, cash)
    known = set(view.faults())  # a rule that changed in mid-game may have left some
    edit.apply(view)
    if faults := [fault for fault in view.faults() if fault not in known]:
        raise RulesError(f"That position is impossible. {' '.join(faults[:3])}")

    timeline = _appended(past, view, edit)
    mover, last = _mover(past, view), past.steps[-1]
    ended = last.kind == EDITED and last.event.ends_turn
    possible = not ended and (mover is None or view.in_play(mover))
    if possible and _goes_on(timeline, seating, edit, known):
        return timeline
    if mover is None:
        raise RulesError(
            "That edit upsets what is under way at this step. Make it at the start of a turn."
        )
    return _appended(past, view, edit._replace(ends_turn=True))


def _appended(past: Timeline, view: View, edit: Edit) -> Timeline:
    index, last = past.segment_of(past.last), past.steps[-1]
    timeline = past.cut(past.last, index, len(past.segments[index].answers))
    segment = timeline.segments[-1]
    # Answers that have led to no step yet now come after the edit.
    events = segment.events_through(past.last)
    segment.answers = [
        each if each.after < events else each._replace(after=events + 1)
        for each in segment.answers
        if each.after < events or not edit.ends_turn
    ]
    known = past.state(past.last)
    fields, changes = freeze(edit._asdict()), changes_to(known, view.contents())
    timeline.append(
        Step(EDITED, None, last.round, fields, changes, (edit.sentence(view), None)), known
    )
    return timeline


def _mover(past: Timeline, view: View) -> int | None:
    """Whose turn is under way, if anyone's."""
    first = past.segments[past.segment_of(past.last)].first
    over = any(step.kind == "turn_ended" for step in past.steps[first:])
    return None if over else view.core.seat


def _goes_on(timeline: Timeline, seating: Seating, edit: Edit, known: set[str]) -> bool:
    """Whether the segment can be finished from the edited position, whatever is answered next."""
    segment = timeline.segments[-1]
    before = next(step for step in reversed(timeline.steps) if step.kind != EDITED)
    lately = [before.event.data, *(thaw(answer.value) for answer in segment.answers[-1:])]
    at_stake = {*edit.owners, *edit.armies} & {*_words(lately)}
    people = replace(seating, players=(HUMAN,) * len(seating.players))
    for choice in (0, 1, -1):
        try:
            _Trial(timeline.copy(), people, choice, at_stake, known).play()
        except Exception:
            return False
    return True


class _Trial(Recorder):
    """Takes one option of the next question, and then defaults. It raises at any sign of harm."""

    def __init__(
        self, timeline: Timeline, seating: Seating, choice: int, at_stake: set[str], known: set[str]
    ) -> None:
        super().__init__(timeline, seating)
        self._choice: int | None = choice
        self._at_stake, self._faults = at_stake, known

    def answer(self, question: Question) -> Any:
        with suppress(Waiting):
            return super().answer(question)
        if self._choice is None:
            return question.check(question.default)
        self._check_plans(question)
        choice, self._choice, options = self._choice, None, question.options
        return question.check(options[choice % len(options)])

    def record(self, kind: str, seat: int | None, data: dict[str, Any]) -> None:
        if self._choice is not None:
            self._check_plans(data)
        if not self._faults.issuperset(self.table.faults()):
            raise RulesError("The turn goes on to an impossible position.")
        super().record(kind, seat, data)

    def _check_plans(self, upcoming: object) -> None:
        if not self._at_stake.isdisjoint(_words(upcoming)):
            raise RulesError("The turn was in the middle of something at an edited place.")


def _words(value: Any, depth: int = 4) -> Iterator[str]:
    """The text anywhere in an answer, an event's fields or a question."""
    if isinstance(value, str):
        yield value
    elif depth and not isinstance(value, View):
        inside = getattr(value, "__dict__", None) or value
        for part in inside.items() if isinstance(inside, Mapping) else _items(inside):
            yield from _words(part, depth - isinstance(value, Mapping | list))


def _items(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else ()
