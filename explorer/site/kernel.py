"""What Python in the browser does as it starts, and what site.js asks of it."""

import os
import sys
from base64 import b64decode
from pathlib import Path

from IPython.core.getipython import get_ipython

from explorer.core.errors import RulesError

# What the installed version brings, and a browser lacks.
ABSENT = frozenset(
    {"choix", "dask", "distributed", "joblib", "matplotlib", "optuna", "pandas", "psutil"}
    | {"pyarrow", "SALib", "scipy", "shapely", "statsmodels"}
)


class NeedsInstalling(ModuleNotFoundError, RulesError):
    """The app shows a RulesError as a sentence, and IPython does so with this one."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class _Absent:
    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name in ABSENT:
            sentence = f"This needs {name}, which only the installed version of Rules Explorer has."
            raise NeedsInstalling(sentence, name=name)


def start() -> None:
    sys.meta_path.append(_Absent)
    if shell := get_ipython():
        shell.Completer.use_jedi = False


def name_notebook(path: str) -> None:
    """As Jupyter's server does. Tallies and the history go by it."""
    os.environ["JPY_SESSION_NAME"] = path


def take(name: str, base64: str) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(b64decode(base64))
