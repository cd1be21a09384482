"""The app through Voila: on loopback, behind a token, and asking the network for nothing."""

import os
import secrets
import threading
import webbrowser
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import nbformat
from voila.app import Voila

from explorer.core.files import write_atomically

# Voila's templates link to an icon font on a CDN, though its own scripts carry the same font.
_POLICY = "frame-ancestors 'self'; default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:"

# With no notebook round it, the app can have the whole window.
_STYLE = """<style>
body.jp-Notebook, body .jp-Cell { margin: 0; padding: 0 !important; }
#rendered_cells { padding: 4px 8px 0; }
body .rx-app { height: max(620px, 100vh - 24px); }
</style>"""

_CELL = """\
import os
import ipywidgets
import explorer as rx
os.chdir({folder!r})
ipywidgets.VBox([ipywidgets.HTML({style!r}, layout=dict(display="none")), rx.explore({game!r})])
"""


class AppServer(Voila):  # type: ignore[misc]
    """Voila hides a token that it was given, and opens the browser without it."""

    @property
    def display_url(self) -> str:
        return f"{self.connection_url}?token={quote(self.token)}"

    def launch_browser(self) -> None:
        # By way of a private file, since other users can read a browser's arguments.
        forward = f'<meta http-equiv="refresh" content="0;url={escape(self.display_url)}">'
        page = write_atomically(Path(self.connection_dir) / "open.html", forward)
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()


def _set_xsrf_cookie(handler: Any, **_: object) -> None:
    """A page that closes needs it to end its kernel, and Voila never sets it."""
    handler.xsrf_token  # noqa: B018 (reading it sets the cookie)


def serve(game: str, folder: Path, port: int, browser: bool, dark: bool) -> None:
    """Serve until interrupted. Each page that opens gets a game of its own."""
    code = _CELL.format(folder=str(folder), style=_STYLE, game=game)
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    book.metadata.update(
        title="Rules Explorer",
        kernelspec={"name": "python3", "display_name": "Python 3", "language": "python"},
    )
    settings: dict[str, Any] = {
        "allow_remote_access": False,
        "headers": {"Content-Security-Policy": _POLICY},
    }
    with TemporaryDirectory() as scratch:
        page = write_atomically(Path(scratch) / "explorer.ipynb", nbformat.writes(book))
        server = AppServer.instance(
            ip="127.0.0.1",
            port=port,
            token=os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24),
            open_browser=browser,
            tornado_settings=settings,
            config_file_paths=[],  # or else a voila.py in the folder would be run
        )
        server.config.VoilaConfiguration.prelaunch_hook = _set_xsrf_cookie
        # For a page that went without a word. One that is still connected keeps its kernel.
        server.config.MappingKernelManager.update(cull_idle_timeout=120, cull_interval=60)
        server.initialize([str(page), f"--theme={'dark' if dark else 'light'}"])
        server.start()
