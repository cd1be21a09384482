"""The Chronicle tab: read a round, add a note, and export the whole story."""

import ipywidgets as w

from explorer.app import kit
from explorer.app.files import write_button
from explorer.app.session import Session
from explorer.core.errors import RulesError

_ROUNDS_ON_A_PAGE = 2


class ChronicleTab:
    title = "Chronicle"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._round = kit.watch(
            session, kit.slider("Up to round", 0, 0, 0), lambda _: self._write()
        )
        self._story = kit.html(css="rx-scroll rx-chronicle")
        self._note = kit.styled(
            w.Textarea(placeholder="Your note on this moment", rows=2), "rx-note"
        )
        name = w.Text(f"{session.rules.name}-chronicle.md", description="File name")
        export = write_button(
            session,
            lambda: None,
            name,
            "Export as Markdown",
            lambda to: session.game.chronicle().save(to),
            lambda: ".md",
        )
        self.widget = kit.column(
            kit.row(self._round, name, export, css="rx-inputs"),
            self._story,
            kit.row(self._note, kit.button(session, "Add note", self._add, True), css="rx-inputs"),
            css="rx-page",
        )

    def update(self) -> None:
        with kit.quietly(self._round):
            self._round.max = self._round.value = self._session.game.round
        self._write()

    def _write(self) -> None:
        chronicle, last = self._session.game.chronicle(), self._round.value
        rounds = range(max(last - _ROUNDS_ON_A_PAGE + 1, 0), last + 1)
        self._story.value = f"<div>{''.join(map(chronicle._round_html, rounds))}</div>"

    def _add(self) -> None:
        if not self._note.value.strip():
            raise RulesError("Write your note in the box first.")
        self._session.game.note(self._note.value)
        self._note.value = ""
        self.update()
