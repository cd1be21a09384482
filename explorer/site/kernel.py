"""What Python in the browser does as it starts, and what site.js asks of it."""

import io
import json
import os
import sys
from base64 import b64decode
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from IPython.core.getipython import get_ipython

from explorer.core.errors import NeedsInstalling, RulesError

# What the installed version brings, and a browser lacks.
ABSENT = frozenset(
    {"choix", "dask", "distributed", "filelock", "joblib", "matplotlib", "optuna", "pandas"}
    | {"psutil", "pyarrow", "SALib", "scipy", "shapely", "statsmodels"}
)
LATER = "later.json"  # for each module that is fetched on its first import, its archive
DRIVE = Path("/drive")  # what is in it, the browser keeps
_PACKAGES = Path(__file__).parents[2]


class _Finder:
    """The last that is asked for a module. It fetches those that were left for later."""

    def __init__(self) -> None:
        self._later = json.loads((_PACKAGES / LATER).read_text("utf-8"))

    def find_spec(self, name: str, path: Any, *_: object) -> ModuleSpec | None:
        if name in ABSENT:
            sentence = f"This needs {name}, which only the installed version of Rules Explorer has."
            raise NeedsInstalling(sentence, name=name)
        if name not in self._later:
            return None
        ZipFile(io.BytesIO(_fetched(self._later[name]))).extractall(_PACKAGES)
        PathFinder.invalidate_caches()
        return PathFinder.find_spec(name, path)


def _fetched(file: str) -> bytes:
    """From beside the runtime, while Python waits."""
    from js import XMLHttpRequest
    from pyodide.ffi import JsException
    from pyodide_js import lockfileBaseUrl

    request = XMLHttpRequest.new()
    request.open("GET", lockfileBaseUrl + file, False)
    request.responseType = "arraybuffer"
    with suppress(JsException):
        request.send()
    if request.status != 200:
        raise RulesError("A part of the site could not be fetched. Check the network, or reload.")
    return bytes(request.response.to_bytes())


def _swapped(value: Any, old: object, new: object) -> Any:
    if isinstance(value, dict):
        return {key: _swapped(each, old, new) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_swapped(each, old, new) for each in value]
    return new if value is old else value


def _mend_nulls() -> None:
    """The kernel drops a None from a widget's message, and takes a null for something else."""
    from pyodide.ffi import jsnull
    from pyodide_kernel.comm import Comm

    publish, handle = Comm.publish_msg, Comm.handle_msg
    Comm.publish_msg = lambda comm, kind, data=None, **rest: publish(
        comm, kind, _swapped(data or {}, None, jsnull), **rest
    )
    Comm.handle_msg = lambda comm, message: handle(comm, _swapped(message, jsnull, None))


def start() -> None:
    sys.meta_path.append(_Finder())
    _mend_nulls()
    shell: Any = get_ipython()
    shell.Completer.use_jedi = False


def attach(notebook: str, channel: str, files: dict[str, str]) -> None:
    """If Python cannot share the page's files, it takes these, and tells it of changes."""
    from js import crossOriginIsolated  # with which files go another way, which is quick
    from pyodide.code import run_js
    from pyodide_js import FS

    os.environ["JPY_SESSION_NAME"] = notebook  # as Jupyter's server does; tallies go by it
    drive = run_js(Path(__file__).with_name("drive.js").read_text("utf-8"))
    if not Path.cwd().is_relative_to(DRIVE):
        for name, content in {**files, notebook: ""}.items():
            (DRIVE / name).parent.mkdir(parents=True, exist_ok=True)
            (DRIVE / name).write_bytes(b64decode(content))
        os.chdir((DRIVE / notebook).parent)
        drive.mirror(FS, channel)
    elif not crossOriginIsolated:
        drive.hasten(FS)
