"""The banner for rules that defeat themselves."""

from explorer.app import kit
from explorer.app.session import Session
from explorer.record.cautions import for_readers


class Cautions:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.widget = kit.html(css="rx-cautions")
        session.listen("players", self.update)
        session.listen("rules", self.update)

    def update(self) -> None:
        found = for_readers(self._session.rules, len(self._session.players))
        lines = (f'<div role="note"><b>Warning:</b> {kit.safe(each)}</div>' for each in found)
        self.widget.value = "".join(lines)
        kit.show(self.widget, bool(found))
