"""One light widget for every plot.

A `go.FigureWidget` ships its own plotly.js and resends whole traces. This loads the library once
per page, follows its box and the theme, forwards clicks, and sends only what changed.
"""

import json
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from importlib.resources import files
from itertools import chain, repeat
from typing import Any

import anywidget
import ipywidgets as w
from plotly.offline import get_plotlyjs

from explorer.app.kit import dispose
from explorer.draw.spec import Spec, Trace

_EMPTY: Spec = {"data": [], "layout": {}}
# anywidget gives up for good on a widget whose code a busy page takes over 2 s to load. One that
# is not on show 1.5 s after loading says so, and is made again if it may have been that late.
_IN_TIME_SECONDS = 3.5
_MOST_TRIES = 4


class _Canvas(anywidget.AnyWidget):
    _esm = "".join(
        (files("explorer") / name).read_text("utf-8") for name in ("draw/sizing.js", "app/plot.js")
    )
    _css = """
        .rx-plot { position: relative; min-width: 0; overflow: visible; }
        .rx-plot > .rx-canvas { position: absolute; inset: 0; }
        /* Plotly loses the pointer under zoom, so a plot undoes it and grows its own text. */
        :fullscreen .rx-plot > .rx-canvas { zoom: calc(1 / var(--rx-zoom, 1)); }
    """


class Plot(w.Box):
    """Draws specs of plain lists and dicts, with None for a missing number.

    Make it once and call `show` again. Never change a spec's parts after showing it.
    `on_click` gets the clicked point's `customdata`, or its (x, y). `on_drawn` is called when a
    page has first drawn it.
    """

    def __init__(
        self,
        height: str | None = None,
        on_click: Callable[[Any], None] | None = None,
        on_drawn: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(layout=w.Layout(height=height), _dom_classes=("rx-plot",))
        self.spec = _EMPTY
        self._on_click, self._on_drawn = on_click, on_drawn
        self._sending = threading.Lock()
        self._tries = 0
        self._canvas: Any = None
        self._new_canvas()

    def _new_canvas(self) -> None:
        old, canvas = self._canvas, _Canvas()
        canvas.on_msg(self._receive)
        self._version = 0  # of the figure that the page holds; 0 until a page asks for one
        self._born, self._tries = time.monotonic(), self._tries + 1
        self._canvas, self.children = canvas, (canvas,)
        if old:
            dispose(old)

    def show(self, spec: Spec) -> None:
        with self._sending:
            old, self.spec = self.spec, spec
            if self._version and spec != old:
                self._send_patch(old)

    def _send_patch(self, old: Spec | None) -> None:
        base = old or _EMPTY
        before: Iterable[Trace] = chain(base["data"], repeat({}))
        patch = {
            "data": [_changes(*pair) for pair in zip(before, self.spec["data"], strict=False)],
            "layout": _changes(base["layout"], self.spec["layout"]),
        }
        content = json.dumps(patch, separators=(",", ":"), allow_nan=False).encode()
        after, self._version = self._version if old else 0, self._version + 1
        self._canvas.send({"type": "figure", "after": after, "version": self._version}, [content])

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if message["type"] == "library":
            self._canvas.send({"type": "library"}, [get_plotlyjs().encode()])
        elif message["type"] == "figure":
            with self._sending:
                self._send_patch(None)
        elif message["type"] == "unseen":
            late = time.monotonic() - self._born > _IN_TIME_SECONDS
            if late and not self._version and self._tries < _MOST_TRIES:
                self._new_canvas()
        elif message["type"] == "drawn":
            self._on_drawn()
        elif self._on_click:
            place = message["place"]
            self._on_click(tuple(place) if isinstance(place, list) else place)


def _changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "set": {
            key: value
            for key, value in new.items()
            if key not in old or (old[key] is not value and old[key] != value)
        },
        "drop": [key for key in old if key not in new],
    }
