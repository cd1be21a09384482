"""How a person answers a question. A game adds its own controls; this one can answer any."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from explorer.app import kit
from explorer.app.session import Session
from explorer.core.questions import Number, Question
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
