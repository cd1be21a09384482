"""Rule sets that a person has kept under names. They are rule files, which nothing ever trims."""

import secrets
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from explorer.app.game_history import GameHistory
from explorer.core.errors import FileError
from explorer.core.files import read_bytes
from explorer.record.rulefile import MAX_BYTES
from explorer.record.ruleset import RuleSet


class KeptVariants:
    """Those of one game. A file is written once, under a name of its own, so tabs cannot clash."""

    def __init__(self, history: GameHistory, game: str) -> None:
        self._opener, archive = history.opener, history.archive
        key = sha256(game.encode()).hexdigest()[:16]  # a user's own game may be called anything
        self._folder = archive and archive.folder / "variants" / key
        self._known: dict[str, RuleSet] = {}
        self._written: set[str] = set()
        self.troubles: list[str] = []  # with files that are there, but cannot be opened

    def listed(self) -> dict[str, RuleSet]:
        """By id, the oldest first, with what other apps have kept and removed."""
        files = {path.stem: path for path in self._folder.glob("*.toml")} if self._folder else {}
        for id in self._written - files.keys():
            self._known.pop(id, None)
        self.troubles = []
        for id in files.keys() - self._known.keys():
            try:
                content = read_bytes(files[id], MAX_BYTES)
                self._known[id] = self._opener.rules(content, str(files[id]))
            except FileError as error:
                self.troubles.append(str(error))
        self._written = set(files)
        return dict(sorted(self._known.items()))

    def keep(self, rules: RuleSet) -> None:
        """If the disk refuses, this app still has them."""
        id = f"{time.time_ns():020}-{secrets.token_hex(4)}"
        self._known[id] = rules
        if self._folder:
            try:
                for folder in (self._folder.parents[1], self._folder):
                    folder.mkdir(0o700, parents=True, exist_ok=True)
                rules.save(self._path(id))
            except (OSError, FileError) as error:
                raise FileError(
                    f"This version is not being kept on disk, so export it as a rule file. {error}"
                ) from None
            self._written.add(id)

    def remove(self, id: str) -> None:
        self._known.pop(id, None)
        if self._folder:
            with suppress(OSError):
                self._path(id).unlink()

    def _path(self, id: str) -> Path:
        assert self._folder
        return self._folder / f"{id}.toml"
