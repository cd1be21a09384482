"""Build a site that needs no install, and try it on loopback."""

import warnings
import webbrowser
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Annotated

import typer

from explorer.cli.launch import Browser, Port, shipped_notebooks
from explorer.core.errors import RulesWarning
from explorer.core.files import as_path

_ADD = "A notebook, rule file, map, saved game or other file of yours, or a folder. Repeat it."


def site(
    folder: Annotated[Path, typer.Argument(help="Where to build. Your other files there stay.")],
    add: Annotated[list[Path] | None, typer.Option(help=_ADD)] = None,
    serve: Annotated[bool, typer.Option("--serve", help="Then try it on this computer.")] = False,
    port: Port = 8000,
    browser: Browser = True,
) -> None:
    """Build a website on which the app and the lessons run in the browser, with no install."""
    from explorer.site.building import build

    folder = as_path(folder)
    with warnings.catch_warnings(record=True, action="always", category=RulesWarning) as caught:
        build(folder, shipped_notebooks(), [as_path(each) for each in add or ()], typer.echo)
    for note in dict.fromkeys(str(w.message) for w in caught if w.category is RulesWarning):
        typer.echo(f"Note: {note}", err=True)
    typer.echo(f"The site is in {folder.resolve()}. Copy that folder to any web server.")
    if serve:
        with local_server(folder, port) as server:
            address = f"http://127.0.0.1:{server.server_port}/"
            typer.echo(f"Serving it at {address} until you press Ctrl+C.")
            if browser:
                webbrowser.open(address)
            server.serve_forever()


class _Files(SimpleHTTPRequestHandler):
    def guess_type(self, path: object) -> str:
        """Windows may have been told that scripts are plain text."""
        return "text/javascript" if str(path).endswith(".js") else super().guess_type(str(path))

    def log_message(self, *_: object) -> None:
        pass


def local_server(folder: Path, port: int) -> ThreadingHTTPServer:
    """On that port, or on any if it is taken."""
    files = partial(_Files, directory=str(folder))
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), files)
    except OSError:
        return ThreadingHTTPServer(("127.0.0.1", 0), files)
