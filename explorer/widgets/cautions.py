"""The banner for rules that defeat themselves."""

import re

from explorer.widgets import kit
from explorer.widgets.session import Session

_NAME = re.compile(r"\w+_\w+")


class Cautions:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.widget = kit.html(css="rx-cautions")
        session.listen("players", self.update)
        session.listen("rules", self.update)

    def update(self) -> None:
        rules, lines = self._session.rules, []
        for sentence in rules.warnings(len(self._session.players)):
            words = _NAME.sub(lambda name: self._title(name[0]), sentence)
            lines.append(f'<div role="note"><b>Warning:</b> {kit.safe(words)}</div>')
        self.widget.value = "".join(lines)
        kit.show(self.widget, bool(lines))

    def _title(self, name: str) -> str:
        """A parameter as the rule panel calls it."""
        param = self._session.rules.design.params.get(name)
        return f"“{param.title}”" if param else name
