"""The history on disk. Each game has files that only one app ever writes, so tabs cannot clash."""

import json
import os
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

from explorer.core.errors import FileError
from explorer.core.files import read_bytes, write_atomically
from explorer.record.game import Game
from explorer.record.ruleset import RuleSet

MOST_BYTES = 200 * 10**6
MOST_GAMES = 300
MOST_QUESTIONS = 100
_CARD, _GAME, _BASELINE, _QUESTION = ".card", ".game", ".rules", ".asked"


class Card(NamedTuple):
    """What is listed of a game, and what changes too often to go in its file."""

    id: str
    label: str
    when: float
    origin: str  # which notebook, opened on which game
    played: bool
    position: int
    watched: int
    version: str  # of the game's file
    continues: str  # the version of another app's game that this one took up
    deal: str = ""  # if people play it: what fixes its chance
    guarded: bool = False  # and they have secrets that still matter
    other: str = ""  # the id of the original game, or of the changed one if this `is_original`
    is_original: bool = False
    redo: str = ""  # the id of the game that it was before a run of Undos


def default_folder() -> Path | None:
    """Beside a cache that the user chose, and nowhere if they turned that off."""
    chosen = os.environ.get("EXPLORER_CACHE", "").strip()
    if chosen.lower() == "off":
        return None
    root = Path(chosen).expanduser() if chosen else user_data_path("rules-explorer", False)
    return root / "history"


class Archive:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def cards(self) -> list[Card]:
        """Every card that can be read. Another app may be deleting any of them."""
        cards = []
        for path in self.folder.glob(f"*{_CARD}"):
            with suppress(FileError, ValueError, TypeError, RecursionError):
                card = Card(**json.loads(read_bytes(path, 10**5)))
                if card.id == path.stem and all(map(isinstance, card, _TYPES)):
                    cards.append(card)
        return cards

    def read(self, id: str) -> tuple[bytes, bytes]:
        """A saved game, and the rule file that its rules were compared with."""
        game, baseline = (read_bytes(self._path(id, e), MOST_BYTES) for e in (_GAME, _BASELINE))
        return game, baseline

    def write(self, card: Card, game: Game, baseline: RuleSet, grown: bool) -> None:
        """The card goes last, so that no listed game lacks a file."""
        self._make_folder()
        new = not self._path(card.id, _CARD).exists()
        if new:
            baseline.save(self._path(card.id, _BASELINE))
        if new or grown:
            game.save(self._path(card.id, _GAME))
        write_atomically(self._path(card.id, _CARD), json.dumps(card._asdict()))
        if new or grown:
            self._trim(card.id)

    def delete(self, id: str) -> None:
        for ending in (_CARD, _GAME, _BASELINE):
            with suppress(OSError):
                self._path(id, ending).unlink()

    def questions(self) -> list[Any]:
        """What has been asked of the lab, the oldest first. Each has a file of its own."""
        found = []
        for path in self._question_files():
            with suppress(FileError, ValueError, RecursionError):
                found.append(json.loads(read_bytes(path, 10**7)))
        return found

    def add_question(self, question: object) -> None:
        text = json.dumps(question)
        self._make_folder()
        write_atomically(self._path(sha256(text.encode()).hexdigest()[:16], _QUESTION), text)
        for path in self._question_files()[:-MOST_QUESTIONS]:
            with suppress(OSError):
                path.unlink()

    def _question_files(self) -> list[Path]:
        dated = []
        for path in self.folder.glob(f"*{_QUESTION}"):
            with suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path))
        return [path for _, path in sorted(dated)]

    def _make_folder(self) -> None:
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"Cannot use the folder {self.folder}: {error.strerror}.") from None

    def _path(self, id: str, ending: str) -> Path:
        return self.folder / (id + ending)

    def _trim(self, spared: str) -> None:
        """Make room: first the games in which nobody moved, and among equals the oldest."""
        sizes, times = Counter[str](), dict[str, float]()
        for file in os.scandir(self.folder):
            id, dot, ending = file.name.rpartition(".")
            if dot + ending in (_CARD, _GAME, _BASELINE):
                with suppress(OSError):
                    stat = file.stat()
                    sizes[id] += stat.st_size
                    times[id] = max(stat.st_mtime, times.get(id, 0))
        if len(sizes) <= MOST_GAMES and sizes.total() <= MOST_BYTES:
            return
        played = {card.id for card in current(self.cards()) if card.played}
        for id in sorted(times.keys() - {spared}, key=lambda id: (id in played, times[id])):
            if len(sizes) > MOST_GAMES or sizes.total() > MOST_BYTES:
                self.delete(id)
                del sizes[id]


_TYPES = tuple(Card.__annotations__.values())


def current(cards: list[Card]) -> list[Card]:
    """The newest first, without those that another has taken up just as they stand."""
    taken_up = {card.continues for card in cards}
    return sorted((c for c in cards if c.version not in taken_up), key=lambda card: -card.when)
