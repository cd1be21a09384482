"""The app's eyes in the page. See page.js."""

from importlib.resources import files
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
from traitlets import Int, Unicode

from explorer.app import kit
from explorer.app.session import Session
from explorer.core.files import read_bytes

_MOST_BYTES = 500 * 10**6


class _Script(anywidget.AnyWidget):
    _esm = (files("explorer.app") / "page.js").read_text("utf-8")
    moment = Int().tag(sync=True)
    gone = Unicode().tag(sync=True)


class Page(w.Box):
    def __init__(self, session: Session) -> None:
        super().__init__(_dom_classes=("rx-connection",))
        self._session, self._running = session, False
        self._start()
        session.download = self._download
        session.listen("moment", self._follow)
        session.listen("drawn", self._start)  # anywidget gives up on code that a busy page delays

    def _start(self) -> None:
        if not self._running:
            kept = " Your games are kept, and will be offered back."
            script = _Script(
                moment=self._session.moment,
                gone="The app has lost its connection to Python. Start the server if it has "
                "stopped, and then reload the page or run the cell again."
                + kept
                * bool(self._session.history.archive),
            )
            script.on_msg(self._aim)
            kit.refill(self, [script])

    def _download(self, path: Path) -> None:
        self.children[0].send({"download": path.name}, [read_bytes(path, _MOST_BYTES)])

    def _follow(self) -> None:
        self.children[0].moment = self._session.moment

    def _aim(self, _: object, message: dict[str, Any], buffers: object) -> None:
        self._running, self._session.aimed_at = True, message["aimed_at"]
