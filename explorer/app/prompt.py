"""The panel in which a person answers: the question, its control, undo, and the bot's help."""

from collections.abc import Callable

from explorer.app import kit
from explorer.app.controls import Control, generic_control
from explorer.app.hint import Hint
from explorer.app.playing import fallen, play_on
from explorer.app.screen import screens
from explorer.app.session import Session
from explorer.core.questions import Question
from explorer.record.game import Game


class Prompt:
    def __init__(self, session: Session, repaint: Callable[[], None]) -> None:
        self._session, self._repaint = session, repaint
        self._question: Question | None = None
        self._cover: int | None = None
        self.control: Control | None = None
        self._text, self._inputs = kit.html(css="rx-question"), kit.row(css="rx-inputs")
        self.hint = Hint(session, repaint)
        self._help = [
            self.hint.button,
            kit.button(session, "Let the bot decide", self._decide),
            kit.button(session, "Bot finishes the turn", self._finish_turn),
        ]
        self._resume = kit.button(session, "Go on", lambda: session.move(play_on), primary=True)
        self._undo = kit.button(session, "Undo", session.undo, icon="undo")
        kit.styled(self._undo, "rx-repeats")
        self._redo = kit.styled(kit.button(session, "Redo", session.redo), "rx-repeats")
        # These two come and go, and must not move the others from under the pointer.
        helpers = kit.row(self._resume, *self._help, self._undo, self._redo, css="rx-quiet")
        self.widget = kit.column(
            self._text, self._inputs, self.hint.widget, helpers, css="rx-prompt"
        )

    def update(self) -> None:
        """Follow the game. A control lasts as long as its question, so a refusal loses nothing."""
        session, question, cover = self._session, None, None
        try:
            question, cover = session.question, session.cover
        finally:  # if the game cannot go on, the last question must not stay
            if question is not self._question or cover != self._cover:
                self._ask(question, cover)
            game = session.game
            kit.show(self.widget, bool(game.seating.people))
            kit.show(self._resume, not question and cover is None and not game.outcome)
            kit.show(self._undo, bool(game.seating.people) and game.can_undo)
            kit.show(self._redo, session.can_redo)
            for button in self._help:
                kit.show(button, bool(question))
            self._write()

    def _ask(self, question: Question | None, cover: int | None) -> None:
        session, widgets = self._session, []
        self.hint.clear()
        self._question, self._cover, self.control = question, cover, None
        self.widget._dom_classes = ("rx-column", "rx-prompt", *["rx-cover"] * (cover is not None))
        try:
            if question:
                controls: dict[str, type[Control]] = {}
                for screen in screens(session.rules):
                    controls |= screen.controls
                kind = controls.get(question.kind) or generic_control(question)
                self.control = kind(question, session, self._redraw, session.drafts[question.seat])
                widgets = [*self.control.widgets()]
            elif cover is not None:
                name = session.game.seating.names[cover]
                widgets = [kit.button(session, f"I am {name}", session.uncover, primary=True)]
        finally:
            kit.refill(self._inputs, widgets)

    def _redraw(self, widgets: bool) -> None:
        if widgets and self.control:
            kit.refill(self._inputs, self.control.widgets())
        self._write()
        self._repaint()

    def _write(self) -> None:
        question, game = self._question, self._session.game
        names = game.seating.names
        if question and self.control:
            who = kit.badge(question.seat, names[question.seat])
            hint = kit.safe(self.control.hint())
            self._text.value = f"<b>{who}: {kit.safe(question.text)}</b> {hint}"
        elif self._cover is not None:
            who = kit.badge(self._cover, names[self._cover])
            self._text.value = f"<b>Pass to {who}</b> Every secret is hidden until they confirm."
        elif game.outcome:
            self._text.value = "The game is over."
        elif game.position == game.steps and not self._fall():
            self._text.value = "Waiting for the bots."
        else:
            self._text.value = self._fall() or "You are looking back."

    def _fall(self) -> str:
        """Play stops at the step where a person is put out."""
        game = self._session.game
        if not game.seating.people:
            return ""
        out, seat = fallen(game, game.position), game.log[game.position].seat
        before = fallen(game, max(game.position - 1, 0))
        new = [each for each in out if each == seat or each not in before]
        if not new:
            return ""
        who = kit.badge(new[0], game.seating.names[new[0]])
        return f"<b>{who} is out of the game.</b> {kit.safe(game.text())} The others can play on."

    def _decide(self) -> None:
        self._session.answer(self._session.game.suggestion())

    def _finish_turn(self) -> None:
        def finish(game: Game) -> None:
            segment, seat = len(game.turn_ends), game.question and game.question.seat
            seen = game.position
            while (asked := game.question) and asked.seat == seat:
                game.answer(game.suggestion())
                if len(game.turn_ends) != segment:
                    break
            play_on(game, seen)

        self._session.move(finish)
