"""Reading a recorded game: its steps, positions and tables. Nothing here runs a rule."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from explorer.core.events import Event
from explorer.core.files import PathLike
from explorer.core.params import whole
from explorer.core.seating import (
    Seating,
)
from explorer.core.state import ONLOOKER
from explorer.core.view import View
from explorer.draw.position import position_spec
from explorer.draw.scene import Scene
from explorer.draw.spec import as_figure
from explorer.draw.tables import table_html, without_maths
from explorer.record.chronicle import Chronicle
from explorer.record.ruleset import RuleSet
from explorer.record.timeline import Step, Timeline

if TYPE_CHECKING:
    import pandas as pd


class Record:
    """What has happened in a game, with a cursor, and whose secrets may be shown."""

    _timeline: Timeline
    _seating: Seating
    _position: int
    _watcher: tuple[int | None] | None = None  # a viewer that `show_to` has fixed
    _at_screen = ONLOOKER  # of several people, the one who was last asked

    @property
    def rules(self) -> RuleSet:
        """The rules under which the game goes on."""
        return self._timeline.rule_changes[-1].rules

    @property
    def seed(self) -> int:
        return self._seating.seed

    @property
    def position(self) -> int:
        return self._position

    @property
    def steps(self) -> int:
        """How many steps are recorded so far."""
        return self._timeline.last

    @property
    def round(self) -> int:
        return self._timeline.steps[self._position].round

    @property
    def outcome(self) -> str | None:
        """How the game ended, or None if it has not ended at this position."""
        return self._core(self._position).get("outcome")

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(self._core(self._position).get("winners", ()))

    @property
    def seating(self) -> Seating:
        """Who sits where: `.players`, `.names`, `.labels`, and the seats of `.people`."""
        return self._seating

    @property
    def viewer(self) -> int | None:
        """Whose secrets may be shown: the person who was last asked, or all (None) for bots.

        Only playing on changes it. Looking back and `undo` do not.
        """
        if self._watcher:
            return self._watcher[0]
        people = self._seating.people
        if len(people) < 2:
            return people[0] if people else None
        return self._at_screen if self._at_screen in people else ONLOOKER

    @property
    def log(self) -> Sequence[Step]:
        """The recorded steps, each with its `kind`, `seat` and `round`."""
        return self._timeline.steps

    @property
    def notes(self) -> list[tuple[int, str]]:
        return list(self._timeline.notes)

    @property
    def rule_changes(self) -> list[tuple[int, RuleSet]]:
        """Each change of rules in mid-game: the step after which it holds, and the new rules."""
        return [*self._timeline.rule_changes[1:]]

    @property
    def turn_ends(self) -> list[int]:
        """The last step of the set-up, and of each finished turn and change of round."""
        return [segment.first - 1 for segment in self._timeline.segments[1:]]

    @property
    def answers(self) -> int:
        """How many answers have been given in the turn under way. Not each leads to a step."""
        return len(self._timeline.segments[-1].answers)

    def answered(self, seat: int, step: int) -> bool:
        """Whether a person in this seat gave the last answer between this step and the next."""
        if not (found := self._timeline.last_answer(step, step)):
            return False
        return self._timeline.segments[found[1]].answers[found[2]].seat == seat

    @property
    def lineage(self) -> object:
        """The same object for as long as the record only grows."""
        return self._timeline

    def rules_after(self, step: int) -> RuleSet:
        """The rules in force after a step. Those of the set-up are after step -1."""
        return self._timeline.rules_after(step)

    def view(self, step: int | None = None) -> View:
        """A read-only position, by default this one, with only the secrets of the `viewer`."""
        return self.whole_view(step).seen_by(self.viewer)

    def whole_view(self, step: int | None = None) -> View:
        """A copy of a position with every secret in it, which no player may be shown."""
        return self._timeline.view(self._position if step is None else step)

    def event(self, step: int | None = None) -> Event:
        """A step's event, without its fields if it is a secret from the `viewer`."""
        entry = self._timeline.steps[self._position if step is None else step]
        declared = self.rules.design.events.get(entry.kind)
        if declared and declared.public and self.viewer not in (None, entry.seat):
            return Event(entry.kind, entry.seat, {})
        return entry.event

    def text(self, step: int | None = None) -> str:
        """A step's sentence, as the `viewer` may read it."""
        return self._timeline.text(self._position if step is None else step, self.viewer)

    def show_to(self, viewer: int | None) -> None:
        """Fix the `viewer` of this very game."""
        self._watcher = (viewer,)

    def goto(self, position: int) -> None:
        """Move the cursor to a recorded step."""
        self._position = whole("position", position, 0, self.steps)

    def note(self, text: str) -> None:
        """Write a note at this position. It is saved with the game."""
        self._timeline.notes.append((self._position, str(text)))

    def events(self, kind: str | None = None) -> pd.DataFrame:
        """A row for each recorded step; or for each of one kind, with its fields as columns.

        Secrets are hidden if a person plays.
        """
        from explorer.record import frames

        return frames.events(self._timeline, self.viewer, self.event, kind)

    def territories(self) -> pd.DataFrame:
        """A row for each territory at this position. A neutral or free one has no owner."""
        from explorer.record import frames

        return frames.territories(self.view())

    def players(self) -> pd.DataFrame:
        """A row for each seat at this position."""
        import pandas as pd

        return pd.DataFrame(self._seats())

    def _seats(self) -> list[dict[str, Any]]:
        view = self.view()
        return [
            {"seat": seat, "name": view.name(seat), "bot": label, **view.standing(seat)}
            for seat, label in enumerate(self._seating.labels)
        ]

    def chronicle(self) -> Chronicle:
        """The story up to this position, with the notes. Its `.save(path)` writes Markdown."""
        return Chronicle(self._timeline.copy(), self._position, self.viewer)

    def figure(self, board: str | None = None) -> Any:
        """The boards at this position, or the one that is named, as a plotly figure."""
        scene, sentence = Scene(self.view(), self.event()), f"Round {self.round}. {self.text()}"
        return as_figure(position_spec(scene, sentence, board))

    def save(self, path: PathLike) -> Path:
        """Write the whole game, with its rules and the cursor, as gzipped JSON."""
        from explorer.record.saves import write_game  # pydantic is slow to load

        return write_game(self._timeline, self._seating, self._position, path)

    def _core(self, step: int) -> dict[str, Any]:
        return self._timeline.peek(step)["core"]

    def __repr__(self) -> str:
        return (
            f"{self.rules.design.title}, seed {self.seed}, round {self.round}, step "
            f"{self._position} of {self.steps}: {self.text()}"
        )

    def _repr_html_(self) -> str:
        seats = self._seats()  # not through pandas, which a browser lacks
        columns = list(dict.fromkeys(name for seat in seats for name in seat))
        rows = [[_cell(seat.get(name)) for name in columns] for seat in seats]
        return without_maths(f"<p>{escape(repr(self))}</p>{table_html([columns, *rows])}")


def _cell(value: object) -> object:
    if value is None:
        return "–"
    return round(value, 6) if isinstance(value, float) else value
