"""The drawers that open, save and export. Files go to the notebook's folder."""

import os
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import ipywidgets as w

from explorer.app import kit
from explorer.app.edit_drawer import edit_drawer
from explorer.app.exports import PAGES
from explorer.app.map_drawer import map_drawer
from explorer.app.session import Session
from explorer.core.errors import FileError, RulesWarning
from explorer.core.files import as_path, read_bytes
from explorer.record.game import parse_game
from explorer.record.ruleset import RuleSet

Close = Callable[[], None]
T = TypeVar("T")
_SUFFIX, _RULES = ".json.gz", ".toml"


class Export(NamedTuple):
    label: str
    ending: str  # of the suggested name, after the rule set's
    write: Callable[[Session, Path], object]
    offered: Callable[[RuleSet], bool] = lambda rules: True


def _write_rulebook(session: Session, path: Path) -> None:
    session.rules.rulebook(session.baseline).save(path)


EXPORTS = (
    Export("Rulebook to print", "-rulebook.html", _write_rulebook),
    Export("Rulebook in Markdown", "-rulebook.md", _write_rulebook),
    Export("Rule file", _RULES, lambda session, path: session.rules.save(path)),
    *(Export(*page) for page in PAGES),
)


def _revived(session: Session, parse: Callable[..., T], content: bytes, name: str) -> T:
    """A file's content, with the code of the app's own rules if they are the ones that it names."""
    if session.rules.design.own_rules:
        with suppress(FileError):
            return parse(content, name, session.games.__getitem__, session.rules)
    return parse(content, name, session.games.__getitem__)


def _open_rules(session: Session, rules: RuleSet) -> None:
    """Start a game under these rules, to be compared with their defaults."""
    players = session.players if rules.name == session.rules.name else None
    defaults = {name: rules.design.params[name].default for name in rules.changes}
    session.open(session.new_game(rules, players, session.game.seed), rules.tweak(None, **defaults))


def open_drawer(session: Session, close: Close) -> Sequence[Any]:
    from explorer.record.rulefile import parse_rules
    from explorer.record.saves import MAX_BYTES

    def load(content: bytes, name: str) -> None:
        with warnings.catch_warnings(record=True, action="always", category=RulesWarning) as caught:
            if name.lower().endswith(_RULES):
                _open_rules(session, _revived(session, parse_rules, content, name))
            else:
                session.open(_revived(session, parse_game, content, name))
        session.publish("board")
        close()
        if not session.failed:
            doubts = (str(each.message) for each in caught if each.category is RulesWarning)
            session.say(" ".join([f"Opened {name}.", *dict.fromkeys(doubts)]))

    def uploaded(value: Sequence[Any]) -> None:
        if value:
            file, upload.value = value[0], ()  # so that the same file can be sent again, mended
            load(bytes(file["content"]), file["name"])

    upload = kit.watch(session, w.FileUpload(description="From another folder"), uploaded)
    saved = [path for ending in (_SUFFIX, _RULES) for path in Path.cwd().glob(f"*{ending}")]
    saved.sort(key=lambda path: -path.lstat().st_mtime)
    if not saved:
        return [kit.html("There is no saved game or rule file in this folder."), upload]
    menu = kit.dropdown(((path.name, path) for path in saved), label="Game or rules")

    def chosen() -> None:
        load(read_bytes(menu.value, MAX_BYTES), menu.value.name)

    return [menu, kit.button(session, "Open this file", chosen, primary=True), upload]


def write_button(
    session: Session, close: Close, name: Any, label: str, write: Callable[[Path], object]
) -> Any:
    """A button that writes to the named file, and asks before it replaces one."""

    def click() -> None:
        path = as_path(name.value.strip())
        if os.path.lexists(path) and button.description == label:
            button.description = "Replace it"
            session.say(f"{path} exists already. Replace it, or type another name.")
            return
        session.say(f"Writing {path}…")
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
    return [name, write_button(session, close, name, "Save this game", write)]


def export_drawer(session: Session, close: Close) -> Sequence[Any]:
    def suggest(export: Export) -> None:
        name.value = session.rules.name + export.ending

    name = w.Text(description="File name")
    offered = [(each.label, each) for each in EXPORTS if each.offered(session.rules)]
    menu = kit.watch(session, kit.dropdown(offered), suggest)
    suggest(menu.value)
    write = write_button(
        session, close, name, "Export this", lambda to: menu.value.write(session, to)
    )
    return [menu, name, write]


DRAWERS = {
    "Map": map_drawer,
    "Edit": edit_drawer,
    "Open": open_drawer,
    "Save": save_drawer,
    "Export": export_drawer,
}
