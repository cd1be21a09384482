"""Where typed tallies are kept: a text file for each box, in a folder beside the notebook."""

import os
import re
import time
from collections.abc import Mapping
from pathlib import Path

from explorer.core.errors import FileError
from explorer.core.files import decoded, opened, write_atomically

FOLDER = "tallies"
_MOST_BYTES = 10**7
_SETTINGS = re.compile(r"# ((?:\w+=\d{1,9} ?)+)\r?\n")


class TallyFile:
    """`box` tells one box of a notebook from another. Copies of a notebook have their own files."""

    def __init__(self, box: str) -> None:
        self._folder = Path.cwd() / FOLDER
        notebook = Path(os.environ.get("JPY_SESSION_NAME", "")).stem
        self._ending = "--" + re.sub(r"[^\w-]+", "-", box) + ".txt"
        self._own = self.path = self._folder / ((notebook or "app") + self._ending)
        if not self._own.exists():
            # A renamed notebook takes up the file of its old name. Some programs tell no name.
            strays = [
                path
                for path in self._folder.glob(f"*{self._ending}")
                if not notebook or not self._has_notebook(path)
            ]
            self.path = max(strays, key=os.path.getmtime, default=self._own)
        self._seen = self._content(self.path)

    def _has_notebook(self, path: Path) -> bool:
        return (self._folder.parent / f"{path.name.removesuffix(self._ending)}.ipynb").exists()

    @staticmethod
    def _content(path: Path) -> str:
        return decoded(opened(path, _MOST_BYTES), None) if os.path.isfile(path) else ""  # noqa: PTH113 (Path.is_file can raise)

    @property
    def name(self) -> str:
        return f"{FOLDER}/{self.path.name}"

    def read(self) -> tuple[dict[str, int], str]:
        """The armies and their aid, and what was typed."""
        if not (first := _SETTINGS.match(self._seen)):
            return {}, self._seen
        pairs = (each.split("=") for each in first[1].split())
        return {name: int(value) for name, value in pairs}, self._seen[first.end() :]

    def write(self, settings: Mapping[str, object], typed: str) -> None:
        numbers = (f"{name}={int(n)}" for name, n in settings.items() if isinstance(n, int))
        try:
            self._folder.mkdir(exist_ok=True)
        except OSError as error:
            raise FileError(f"Cannot use the folder {self._folder}: {error.strerror}.") from None
        if (theirs := self._content(self._own)) not in ("", self._seen):  # from another box
            stamp = time.strftime("%Y-%m-%d %H.%M.%S")
            write_atomically(self._own.with_stem(f"{self._own.stem} until {stamp}"), theirs)
        self.path = write_atomically(self._own, f"# {' '.join(numbers)}\n{typed}")
        self._seen = self._content(self._own)
