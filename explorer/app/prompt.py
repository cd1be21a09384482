"""The panel in which a person answers: the question, its control, undo, and the bot's help."""

from collections.abc import Callable
from typing import Any

from explorer.app import kit
from explorer.app.controls import Control
from explorer.app.screen import screens
from explorer.app.session import Session
from explorer.core.questions import Question
from explorer.record.game import Game


class Prompt:
    def __init__(self, session: Session, repaint: Callable[[], None]) -> None:
        self._session, self._repaint = session, repaint
        self._question: Question | None = None
        self._kept: dict[str, Any] = {}
        self.control: Control | None = None
        self._text, self._inputs = kit.html(css="rx-question"), kit.row(css="rx-inputs")
        self._help = [
            kit.button(session, "Let the bot decide", self._decide),
            kit.button(session, "Bot finishes the turn", self._finish_turn),
        ]
        self._resume = kit.button(session, "Go on", lambda: session.move(Game.play), primary=True)
        undo = kit.button(session, "Undo", lambda: session.move(Game.undo), icon="undo")
        helpers = kit.row(self._resume, undo, *self._help, css="rx-quiet")
        self.widget = kit.column(self._text, self._inputs, helpers, css="rx-prompt")

    def update(self) -> None:
        """Follow the game. A control lasts as long as its question, so a refusal loses nothing."""
        game = self._session.game
        question = game.question
        if question is not self._question:
            self._question, self.control = question, None
            if question:
                controls: dict[str, type[Control]] = {}
                for screen in screens(game.rules):
                    controls |= screen.controls
                kind = controls.get(question.kind, Control)
                self.control = kind(question, self._session, self._redraw, self._kept)
            kit.refill(self._inputs, self.control.widgets() if self.control else ())
        kit.show(self.widget, bool(game.seating.people))
        kit.show(self._resume, not question and not game.outcome)
        for button in self._help:
            kit.show(button, bool(question))
        self._write()

    def _redraw(self, widgets: bool) -> None:
        if widgets and self.control:
            kit.refill(self._inputs, self.control.widgets())
        self._write()
        self._repaint()

    def _write(self) -> None:
        question, game = self._question, self._session.game
        if question and self.control:
            who = kit.badge(question.seat, question.view.name(question.seat))
            hint = kit.safe(self.control.hint())
            self._text.value = f"<b>{who}: {kit.safe(question.text)}</b> {hint}"
        else:
            self._text.value = "The game is over." if game.outcome else "You are looking back."

    def _decide(self) -> None:
        self._session.answer(self._session.game.suggestion())

    def _finish_turn(self) -> None:
        def finish(game: Game) -> None:
            segment, seat = len(game.turn_ends), game.question and game.question.seat
            while (asked := game.question) and asked.seat == seat:
                game.answer(game.suggestion())
                game.play()
                if len(game.turn_ends) != segment:
                    break

        self._session.move(finish)
