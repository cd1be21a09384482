"""The Board tab: the game's boards, its timeline, its players, and a person's controls."""

from functools import partial
from typing import Any

from explorer.app import kit
from explorer.app.log import Log, recap_html, rules_notice
from explorer.app.plot import Plot
from explorer.app.prompt import Prompt
from explorer.app.session import Session
from explorer.app.standings import History, goal_html, players_html
from explorer.app.transport import Transport
from explorer.draw.scene import Pictures, Scene

_COLUMNS = {1: (9,), 2: (2, 2), 3: (2, 2, 2)}  # of each board that fit in the players' table


class BoardTab:
    title = "Board"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._plots: list[Plot] = []  # kept for the next game, since a plot is costly to make
        self._front: str | None = None  # a board that the person brought forward
        self._asked_for: str | None = None  # the board that the control last wanted
        self._prompt, self._history = Prompt(session, self._paint), History(session)
        self._transport = Transport(session)
        self._boards = kit.row(css="rx-boards")
        self._log, self._players = Log(session), kit.html(css="rx-players")
        self._recap, self._goal = kit.html(css="rx-recap"), kit.html(css="rx-goal")
        why = kit.html("Secrets are hidden, as a person's game in History has the same deal.")
        self._veil = kit.row(why, kit.button(session, "Show them", session.unveil), css="rx-veil")
        standing = kit.column(self._players, self._goal, self._veil, css="rx-standing")
        desk = kit.row(self._prompt.widget, standing, self._history.widget, css="rx-desk")
        told = kit.column(self._recap, self._log.widget, css="rx-told")
        self.widget = kit.column(self._boards, self._transport.widget, told, desk)
        self._lay_out()
        session.listen("design", self._lay_out)
        session.listen("position", self.update)

    def _lay_out(self) -> None:
        self._pictures = Pictures(self._session.rules)
        while len(self._plots) < len(self._pictures):
            click = partial(self._click, len(self._plots))
            drawn = self._session.action(partial(self._session.publish, "drawn"), clears=False)
            self._plots.append(Plot(on_click=self._session.gesture(click), on_drawn=drawn))
        self._boards.children = self._plots[: len(self._pictures)]

    def update(self) -> None:
        game = self._session.game
        self._front = None
        try:
            self._prompt.update()
        finally:
            self._view = game.view()
            self._paint()
            self._transport.update()
            self._log.update()
            shares = zip(self._pictures.values(), _COLUMNS[len(self._pictures)], strict=True)
            columns = [name for picture, most in shares for name in picture.columns[:most]]
            columns = list(dict.fromkeys(columns))
            self._players.value = players_html(game, self._view, columns)
            notice = kit.safe(rules_notice(game))
            self._goal.value = goal_html(self._view) + f"<div><i>{notice}</i></div>" * bool(notice)
            kit.show(self._veil, self._session.audience.veiled)
            asked = self._prompt.control
            self._recap.value = recap_html(game, asked.question.seat, columns) if asked else ""
        charted = self._pictures[self._active()].columns[:1]
        kit.show(self._history.widget, bool(charted))
        if charted and not game.seating.people:
            self._history.update(self._view, *charted)

    def close(self) -> None:
        """Close the plots that are kept for another game, which no box holds."""
        for plot in self._plots[len(self._pictures) :]:
            kit.dispose(plot)

    def _active(self) -> str:
        control = self._prompt.control
        asked_for = control.board if control else None
        if asked_for != self._asked_for:  # the latest wish counts, the person's or the control's
            self._front, self._asked_for = None, asked_for
        wanted = self._front or asked_for
        return wanted if wanted and wanted in self._pictures else self._pictures.active(self._view)

    def _paint(self) -> None:
        game, control, active = self._session.game, self._prompt.control, self._active()
        view, event = control.view if control else self._view, game.event()
        specs = {}  # all before any is sent, so that the page resizes and redraws in one frame
        for name in self._pictures:
            marks, extra = (control.marks(name), control.extra(name)) if control else ({}, None)
            marks = {**marks, **self._prompt.hint.marks} if name == active else marks
            scene = Scene(view, event, marks, name != active, extra)
            specs[name] = self._pictures.draw(name, scene)
        self.widget._dom_classes = (
            "rx-board-tab",
            "rx-wide" if self._pictures[active].wide else "rx-tall",
            f"rx-boards-{len(self._pictures)}",
            "rx-playing" if game.seating.people else "rx-watching",
        )
        for (name, spec), plot in zip(specs.items(), self._plots, strict=False):
            plot._dom_classes = (
                "rx-plot",
                "rx-board",
                f"rx-{name}",
                "rx-small" if name != active else "rx-main",
            )
            plot.show(spec)

    def _click(self, index: int, place: Any) -> None:
        name = list(self._pictures)[index]
        if name != self._active():
            self._front = name
            self._paint()
        elif self._session.picker:
            self._session.picker(place)
            if self._prompt.control:
                self._session.say("Edit is open, so clicks pick what to edit. Close it to play.")
        elif self._prompt.control:
            self._prompt.control.click(name, place)
