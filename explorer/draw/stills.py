"""Figures for a notebook that runs with nobody at the page, as under `nbconvert --execute`.

Plotly's output needs JupyterLab, and a widget needs Python. So there, and only there, each figure
also gets HTML that draws it, and the first brings plotly.js along.
"""

import json
import os
import sys
from typing import Any

_FIGURE = "application/vnd.plotly.v1+json"
_CONFIG = {"displayModeBar": False, "showSendToCloud": False, "typesetMath": False}
_HEIGHT = 450


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def unattended() -> bool:
    """Whether this cell is run by a program that takes no input. Voila is one, but has a page."""
    request: dict[str, Any] = getattr(_shell(), "get_parent", dict)() or {}
    no_input = request.get("content", {}).get("allow_stdin") is False
    return no_input and "VOILA_PREHEAT" not in os.environ


def keep_figures() -> None:
    """From now on, if unattended. This covers the figures that users make with plotly too."""
    if unattended() and hasattr(_shell().display_pub, "register_hook"):
        _shell().display_pub.register_hook(_Stills())


class _Stills:
    def __init__(self) -> None:
        self._library_in: str | None = None  # the cell whose output has plotly.js

    def __call__(self, message: dict[str, Any]) -> dict[str, Any]:
        cell, data = message["parent_header"].get("msg_id", ""), message["content"].get("data", {})
        if message["msg_type"] == "clear_output" and cell == self._library_in:
            self._library_in = None
        if _FIGURE in data and "text/html" not in data:
            data["text/html"] = (_library() if self._library_in is None else "") + _html(
                data[_FIGURE]
            )
            if self._library_in is None:
                self._library_in = cell
        return message


def _library() -> str:
    from plotly.offline import get_plotlyjs

    # Hiding `define` keeps require.js, where the page has it, from capturing the bundle.
    return f"<script>(function (define) {{{get_plotlyjs()}\n}}).call(window);</script>"


def _html(figure: dict[str, Any]) -> str:
    height = float(figure.get("layout", {}).get("height") or _HEIGHT)
    whole = json.dumps(figure | {"config": _CONFIG | {"responsive": True}}, separators=(",", ":"))
    safe = whole.replace("<", "\\u003c")  # so that no label can close the script
    return (
        f'<div class="tex2jax_ignore" style="height:{height:g}px;break-inside:avoid"></div>'
        f"<script>Plotly.newPlot(document.currentScript.previousElementSibling, {safe});</script>"
    )


def show_still(*parts: Any) -> None:
    """Show these in a widget's place. A string is HTML."""
    from IPython.display import display

    note = "<p><i>A still picture. Run this cell in JupyterLab to use its controls.</i></p>"
    for part in (*parts, note):
        html = isinstance(part, str)
        shown = {"text/html": f'<div class="tex2jax_ignore">{part}</div>'} if html else part
        display(shown, raw=html)  # type: ignore[no-untyped-call]
