"""The drawers that open, save and export. Files go to the notebook's folder."""

import os
import re
import zlib
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as w

from explorer.app import kit
from explorer.app.edit_drawer import edit_drawer
from explorer.app.exports import EXPORTS, RULE_FILE, Export
from explorer.app.hub import Offer
from explorer.app.map_drawer import map_drawer
from explorer.app.session import Session
from explorer.app.starting import as_written
from explorer.app.upload import Upload
from explorer.core.files import as_path, read_bytes

Close = Callable[[], None]
_SUFFIX = ".json.gz"
_ENDINGS = (".gz", RULE_FILE, ".html", ".htm", ".md")
_GZIP, _HEAD = b"\x1f\x8b", 4096
_BASE = re.compile(rb"(?i)\b(?:base|format)\W{1,9}([\w-]+)")


def _kind(head: bytes, games: Collection[str]) -> str | None:
    """Whether a file begins as a saved game does, or as a rule file. Its name may be anything."""
    if head.startswith(_GZIP):
        with suppress(zlib.error):
            head = zlib.decompressobj(wbits=31).decompress(head, 200)
    if b"rules-explorer game" in head[:200]:
        return _SUFFIX
    named = {word.decode().lower() for word in _BASE.findall(head.replace(b"\0", b""))}
    return RULE_FILE if named & {*games, "rules-explorer"} else None


def _openable(games: Collection[str]) -> list[Path]:
    """The saved games and rule files in the folder, the newest first."""
    found = []
    for path in Path.cwd().iterdir():
        with suppress(OSError):
            if path.is_file() and not path.name.startswith("."):
                with path.open("rb") as file:
                    # One that only looks like ours is listed too, to be told what is wrong with it.
                    if path.name.lower().endswith((_SUFFIX, RULE_FILE)) or _kind(
                        file.read(_HEAD), games
                    ):
                        found.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(found, reverse=True)]


def open_drawer(session: Session, close: Close) -> Sequence[Any]:
    from explorer.record.saves import MAX_BYTES

    def load(content: bytes, name: str) -> None:
        opener = session.history.opener
        kind = _kind(content[:_HEAD], session.games) or Path(name).suffix.lower()
        with session.announcing(f"Opened {name}."):
            if kind == RULE_FILE:
                rules = opener.rules(content, name)
                players = session.players if rules.name == session.rules.name else None
                game = session.new_game(rules, players, session.seed_for(rules, players))
            else:
                game = opener.game(content, name)
            session.open(game, as_written(game.rules_after(-1)))
        session.publish("board")
        close()

    upload, saved = Upload(session, load, MAX_BYTES), _openable(session.games)
    if not saved:
        return [kit.html("There is no saved game or rule file in this folder."), upload]
    menu = kit.dropdown(((path.name, path) for path in saved), label="Game or rules")

    def chosen() -> None:
        load(read_bytes(menu.value, MAX_BYTES), menu.value.name)

    download = kit.button(session, "Download", lambda: session.download(menu.value))
    return [menu, kit.button(session, "Open this file", chosen, primary=True), download, upload]


def write_button(
    session: Session,
    close: Close,
    name: Any,
    label: str,
    write: Callable[[Path], object],
    ending: Callable[[], str] = str,
) -> Any:
    """A button that writes to the named file, and asks before it replaces one.

    A name gets the `ending` unless it has one that files of ours have.
    """

    def click() -> None:
        path = as_path(name.value.strip())
        if not path.name.lower().endswith(_ENDINGS):
            path = Path(f"{path}{ending()}")
        if os.path.lexists(path) and button.description == label:
            session.next_moment()
            button.description = "Replace it"
            session.say(f"{path} exists already. Replace it, or type another name.")
            return
        session.say(f"Writing {path}…")
        write(path)
        close()
        offer = Offer("", "Download", partial(session.download, path.resolve()))
        session.say(f"Saved {path.resolve()}.", offer=offer)

    button = kit.button(session, label, click, primary=True)
    kit.watch(session, name, lambda _: setattr(button, "description", label))
    return button


def save_drawer(session: Session, close: Close) -> Sequence[Any]:
    def write(path: Path) -> None:
        session.game.save(path)

    name = w.Text(f"{session.rules.name}-{session.game.seed}{_SUFFIX}", description="File name")
    return [name, write_button(session, close, name, "Save this game", write, lambda: _SUFFIX)]


def export_drawer(session: Session, close: Close) -> Sequence[Any]:
    def suggest(export: Export) -> None:
        name.value = session.rules.name + export.ending

    def write(path: Path) -> None:
        menu.value.write(session, path)

    def ending() -> str:
        return Path(f"name{menu.value.ending}").suffix

    name = w.Text(description="File name")
    offered = [(each.label, each) for each in EXPORTS if each.offered(session.rules)]
    menu = kit.watch(session, kit.dropdown(offered), suggest)
    suggest(menu.value)
    return [menu, name, write_button(session, close, name, "Export this", write, ending)]


DRAWERS = {
    "Map": map_drawer,
    "Edit": edit_drawer,
    "Open": open_drawer,
    "Save": save_drawer,
    "Export": export_drawer,
}
