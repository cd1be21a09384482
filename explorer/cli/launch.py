"""Start JupyterLab or Voila on the notebooks, on loopback and behind a token."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from explorer import catalogue
from explorer.core.errors import FileError
from explorer.core.files import write_atomically

START = "01_start_here.ipynb"
_PACKAGE = Path(__file__).resolve().parents[1]

Folder = Annotated[Path, typer.Option(help="Where your notebooks and saved games live.")]
Port = Annotated[int, typer.Option(min=1, max=65535, help="The port to try first.")]
Browser = Annotated[bool, typer.Option(help="Open a browser.")]


def shipped_notebooks() -> Path:
    """Inside the package once installed; beside it in a checkout."""
    installed = _PACKAGE / "notebooks"
    return installed if installed.is_dir() else _PACKAGE.parent / "notebooks"


def copy_notebooks(folder: Path) -> None:
    """Copy the notebooks that the folder lacks. One that is there is the user's, and stays."""
    source = shipped_notebooks()
    for notebook in sorted(source.rglob("*.ipynb")):
        target = folder / notebook.relative_to(source)
        if ".ipynb_checkpoints" not in notebook.parts and not os.path.lexists(target):
            _make_folder(target.parent)
            write_atomically(target, notebook.read_bytes())


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(
            f"Cannot use the folder {folder}: {error.strerror}. Choose another with --folder."
        ) from None


def lab(folder: Folder = Path("notebooks"), port: Port = 8888, browser: Browser = True) -> None:
    """Open JupyterLab on the first notebook."""
    from jupyterlab.labapp import LabApp

    copy_notebooks(folder)
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    sys.argv[1:] = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.port={port}",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{START}",
        # Nothing here needs the network, so JupyterLab does not ask it for news or extensions.
        f"--LabApp.app_settings_dir={Path(__file__).parent / 'lab_settings'}",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        *([] if browser else ["--no-browser"]),
        *(["--allow-root"] if is_root else []),
    ]
    LabApp.launch_instance()


def app(
    game: Annotated[str | None, typer.Argument(help="The rule set to open on.")] = None,
    folder: Folder = Path("notebooks"),
    port: Port = 8866,
    browser: Browser = True,
    dark: Annotated[bool, typer.Option(help="Use the dark theme.")] = False,
) -> None:
    """Serve the explorer alone, with no code in sight."""
    name = catalogue.design(catalogue.FLAGSHIP if game is None else game).name
    _make_folder(folder)
    from explorer.cli.serving import serve  # Voila is slow to load

    serve(name, folder.resolve(), port, browser, dark)
