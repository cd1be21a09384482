"""How a person answers a question. A game adds its own controls; this one can answer any."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import ipywidgets as w

from explorer.app import kit
from explorer.app.session import Session
from explorer.core.forms import NEEDED, NO_LIMIT, Field
from explorer.core.questions import InParts, Number, Question
from explorer.core.words import humanised
from explorer.draw.scene import Mark

_MOST_BUTTONS = 6


class Control:
    """Made afresh for each question. It sees the position through `question.view`."""

    board: str | None = None  # the board to bring forward, if not the one whose turn it is

    def __init__(
        self,
        question: Any,
        session: Session,
        redraw: Callable[[bool], None],
        kept: dict[str, Any],
    ) -> None:
        self.question, self.view, self.session = question, question.view, session
        self.kept = kept  # outlives the question: for a selection or a habit worth keeping
        self._redraw = redraw
        self.start()

    def start(self) -> None:
        """Set up whatever the control keeps while the person makes up their mind."""

    def hint(self) -> str:
        """What to do next, after the question's own text."""
        return ""

    def widgets(self) -> Sequence[Any]:
        """New widgets for the present selection. They are closed when replaced."""
        question: Question = self.question
        options = question.options
        many = isinstance(question, Number) or len(options) > _MOST_BUTTONS
        if many and isinstance(options, range) and options.step == 1:
            amount = kit.slider("", question.default, options[0], options[-1])
            return [amount, self.button("OK", lambda: self.answer(amount.value), primary=True)]
        if len(options) <= _MOST_BUTTONS:
            return [self.option(each) for each in options]
        labels = ((question.label(each), index) for index, each in enumerate(options))
        menu = kit.dropdown(labels, options.index(question.default))
        return [menu, self.button("OK", lambda: self.answer(options[menu.value]), primary=True)]

    def marks(self, board: str) -> Mapping[Any, Mark]:
        """The places to light up on a board."""
        return dict.fromkeys(self._places(), Mark()) if self.view.board else {}

    def extra(self, board: str) -> Any:
        """Anything else that the board's picture should draw, as `scene.extra`."""
        return None

    def click(self, board: str, place: Any) -> None:
        """The person clicked a place. Raise `IllegalMove` to tell them why it will not do."""
        if self.view.board and self._places():
            self.answer(place)

    def answer(self, value: Any) -> None:
        self.session.answer(value)

    def redraw(self, widgets: bool = True) -> None:
        """Show a changed selection: the hint, the boards and, unless told not to, the widgets."""
        self._redraw(widgets)

    def button(self, label: str, on_click: Callable[[], object], primary: bool = False) -> Any:
        return kit.button(self.session, label, on_click, primary)

    def option(self, option: Any, primary: bool = False) -> Any:
        """A button that gives this answer."""
        return self.button(self.question.label(option), lambda: self.answer(option), primary)

    def watch(self, widget: Any, on_change: Callable[[Any], object]) -> Any:
        return kit.watch(self.session, widget, on_change)

    def _places(self) -> list[str]:
        known = getattr(self.view.board, "neighbors", ())
        options = self.question.options
        options = () if isinstance(options, range) else options
        return [each for each in options if isinstance(each, str) and each in known]


class PartByPart(Control):
    """Asks for each part of an answer in turn, and answers with the last."""

    def start(self) -> None:
        self._given: list[tuple[Field, Any]] = []
        self._field: Field | None = self.question.field()

    def hint(self) -> str:
        said = [
            f"{humanised(f.name)}: {_label(part)}." for f, part in self._given if part is not None
        ]
        asked = [f"{humanised(self._field.name)}?"] if self._field and self._open() else []
        return " ".join([*said, *asked])

    def widgets(self) -> Sequence[Any]:
        field, question = self._field, self.question
        widgets = self._inputs(field) if field and self._open() else []
        if field and field.usual is not NEEDED and (field.free or field.usual not in field.options):
            widgets.append(self.button("Leave it out", lambda: self._give(None)))
        if self._given:
            widgets.append(self.button("Back", self._back))
        elif question.passing:
            widgets.append(self.option(question.done))
        return widgets

    def marks(self, board: str) -> Mapping[Any, Mark]:
        chosen = {part: Mark(chosen=True) for f, part in self._given if f.place and part}
        return dict.fromkeys(self._places(), Mark()) | chosen

    def click(self, board: str, place: Any) -> None:
        if self._field and self._field.place:
            if place not in self._field.options:
                self.question.check((*self._parts(), place))  # which says why not
            self._give(place)

    def _open(self) -> bool:
        return bool(self._field and (self._field.free or self._field.options))

    def _inputs(self, field: Field) -> list[Any]:
        options = field.options
        if not field.free and len(options) <= _MOST_BUTTONS:
            return [
                self.button(_label(each), partial(self._give, each), each == field.usual)
                for each in options
            ]
        if field.free:
            entry = w.Text()
        elif isinstance(options, range):
            usual = field.usual if type(field.usual) is int else options[0]
            if options[-1] == NO_LIMIT:
                entry = w.BoundedIntText(usual, min=options[0], max=options[-1])
            else:
                entry = kit.slider("", usual, options[0], options[-1])
        else:
            chosen = field.usual if field.usual in options else None
            entry = kit.dropdown(((_label(each), each) for each in options), chosen)
        return [entry, self.button("OK", lambda: self._give(entry.value), primary=True)]

    def _parts(self) -> tuple[Any, ...]:
        return tuple(part for _, part in self._given)

    def _give(self, part: Any) -> None:
        parts = (*self._parts(), part)
        if self._field and (following := self.question.field(parts)):
            self._given.append((self._field, part))
            self._turn_to(following)
        else:
            self.answer(parts)

    def _back(self) -> None:
        self._turn_to(self._given.pop()[0])

    def _turn_to(self, field: Field) -> None:
        self._field = field
        self.session.next_moment()  # or a double click would give this part too
        self.redraw()

    def _places(self) -> list[str]:
        return [*self._field.options] if self._field and self._field.place else []


def _label(part: Any) -> str:
    return ("Yes" if part else "No") if isinstance(part, bool) else humanised(str(part))


def generic_control(question: Question) -> type[Control]:
    return PartByPart if isinstance(question, InParts) else Control
