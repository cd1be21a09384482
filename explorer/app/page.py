"""The app's eyes in the page: it says what each click was aimed at, and when the kernel is gone."""

from importlib.resources import files
from typing import Any

import anywidget
from traitlets import Int, Unicode

from explorer.app.session import Session


class Page(anywidget.AnyWidget):
    _esm = (files("explorer.app") / "page.js").read_text("utf-8")
    moment = Int().tag(sync=True)
    gone = Unicode().tag(sync=True)

    def __init__(self, session: Session) -> None:
        kept = " Your games are kept, and will be offered back." * bool(session.history.archive)
        super().__init__(
            gone="The app has lost its connection to Python. Start the server if it has stopped, "
            f"and then reload the page or run the cell again.{kept}",
            _dom_classes=("rx-connection",),
        )
        self._session = session
        self.on_msg(self._aim)
        session.listen("moment", self._follow)

    def _follow(self) -> None:
        self.moment = self._session.moment

    def _aim(self, _: object, message: dict[str, Any], buffers: object) -> None:
        self._session.aimed_at = message["aimed_at"]
