"""The drawers that open, save and export. Files go to the notebook's folder."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets as w

from explorer import games
from explorer.engine.errors import FileError
from explorer.engine.files import as_path, read_bytes
from explorer.widgets import kit
from explorer.widgets.session import Session

Close = Callable[[], None]
_SUFFIX = ".json.gz"


class Export(NamedTuple):
    label: str
    ending: str  # of the suggested name, after the rule set's
    write: Callable[[Session, Path], object]


EXPORTS = (
    Export("Rulebook", "-rulebook.html", lambda s, path: s.rules.rulebook(s.baseline).save(path)),
)


def open_drawer(session: Session, close: Close) -> Sequence[Any]:
    from explorer.engine.saves import MAX_BYTES, parse_game

    def load(content: bytes, name: str) -> None:
        game = parse_game(content, name, games.as_written)
        if any(rule.own for rule in game.rules.design.rules):
            with suppress(FileError):  # the app's own rules may be the ones that it was saved with
                game = parse_game(content, name, games.as_written, session.rules)
        session.open(game)
        session.publish("board")
        close()
        if not session.failed:
            session.say(f"Opened {name}.")

    def uploaded(value: Sequence[Any]) -> None:
        if value:
            load(bytes(value[0]["content"]), value[0]["name"])

    upload = kit.watch(session, w.FileUpload(description="From another folder"), uploaded)
    saved = sorted(Path.cwd().glob(f"*{_SUFFIX}"), key=lambda path: -path.lstat().st_mtime)
    if not saved:
        return [kit.html("There is no saved game in this folder."), upload]
    menu = kit.dropdown(((path.name, path) for path in saved), label="Saved game")

    def chosen() -> None:
        load(read_bytes(menu.value, MAX_BYTES), menu.value.name)

    return [menu, kit.button(session, "Open this game", chosen, primary=True), upload]


def _writer(
    session: Session, close: Close, name: Any, label: str, write: Callable[[Path], object]
) -> Any:
    """A button that writes to the named file, and asks before it replaces one."""

    def click() -> None:
        path = as_path(name.value.strip())
        if os.path.lexists(path) and button.description == label:
            button.description = "Replace it"
            session.say(f"{path} exists already. Replace it, or type another name.")
            return
        write(path)
        close()
        session.say(f"Saved {path.resolve()}.")

    button = kit.button(session, label, click, primary=True)
    kit.watch(session, name, lambda _: setattr(button, "description", label))
    return button


def save_drawer(session: Session, close: Close) -> Sequence[Any]:
    def write(path: Path) -> None:
        session.game.save(path)

    name = w.Text(f"{session.rules.name}-{session.game.seed}{_SUFFIX}", description="File name")
    return [name, _writer(session, close, name, "Save this game", write)]


def export_drawer(session: Session, close: Close) -> Sequence[Any]:
    def suggest(export: Export) -> None:
        name.value = session.rules.name + export.ending

    name = w.Text(description="File name")
    menu = kit.watch(session, kit.dropdown((each.label, each) for each in EXPORTS), suggest)
    suggest(menu.value)
    write = _writer(session, close, name, "Export this", lambda to: menu.value.write(session, to))
    return [menu, name, write]


DRAWERS = {"Open": open_drawer, "Save": save_drawer, "Export": export_drawer}
