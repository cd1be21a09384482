"""The drawer that puts the game on another map: one that ships, or a person's own file."""

import os
import warnings
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from explorer.app import kit
from explorer.app.session import Session
from explorer.app.upload import Upload
from explorer.core.errors import RulesWarning
from explorer.core.files import File
from explorer.core.rules import Rules
from explorer.core.seating import DEFAULT_BOT
from explorer.core.sheets import MAX_BYTES

Source = str | Path | File  # a map that ships, a file in this folder, or an upload

_chosen: WeakKeyDictionary[Session, Source] = WeakKeyDictionary()


def _side_board(before: Rules, after: Rules) -> Any:
    """The side board, if that is what was chosen."""
    old, land = before.design.side_boards, after.design.board
    sides = after.design.side_boards.items()
    return next((side for part, side in sides if side is not old.get(part) or not land), None)


def map_drawer(session: Session, close: Callable[[], None]) -> Sequence[Any]:
    from explorer.maps.loading import SUFFIXES
    from explorer.maps.templates import write_template

    design = session.rules.design
    if design.fit_map is None:
        return [kit.html(f"{kit.safe(design.title)} cannot be played on another map.")]

    def play_on(source: Source) -> None:
        _chosen[session] = source  # even if it is refused, for it will be mended and tried again
        with warnings.catch_warnings(record=True, action="always", category=RulesWarning) as caught:
            rules = session.rules.with_map(source)
        with warnings.catch_warnings(action="ignore", category=RulesWarning):
            baseline = session.baseline.with_map(source)
        land, counts = rules.design.board, rules.design.seat_counts
        most = min(counts[-1], len(land.territories)) if land else counts[-1]
        board = _side_board(session.rules, rules) or land
        players = [*session.players[:most], *[DEFAULT_BOT] * (counts[0] - len(session.players))]
        session.open(session.new_game(rules, players, session.seed_for(rules, players)), baseline)
        session.publish("board")
        close()
        if not session.failed:
            doubts = (str(each.message) for each in caught if each.category is RulesWarning)
            session.say(" ".join([f"A new game on {board!r}.", *doubts]))

    def choices() -> list[tuple[str, Source]]:
        here = sorted(path for path in Path.cwd().iterdir() if path.suffix.lower() in SUFFIXES)
        last = _chosen.get(session)
        return [
            *((title, name) for name, title in design.map_names.items()),
            *((path.name, path) for path in here if path.name[0] not in ".~"),
            *([(f"{last.name} (as uploaded)", last)] if isinstance(last, File) else ()),
        ]

    def save_copy() -> None:
        names = (Path.cwd() / f"my_map{f'_{n}' * (n > 1)}.csv" for n in count(1))
        with warnings.catch_warnings(action="ignore", category=RulesWarning):
            rules = (
                session.baseline if menu.value is None else session.baseline.with_map(menu.value)
            )
        copied = _side_board(session.baseline, rules) or rules
        path = write_template(next(n for n in names if not os.path.lexists(n)), copied)
        menu.options = choices()
        menu.value = path
        session.say(f"Saved {path}. Edit it, and then press Play on this map.")

    def remember(change: Any) -> None:
        _chosen[session] = change["new"]

    offered, last = choices(), _chosen.get(session)
    menu = kit.dropdown(offered, last if last in dict(offered).values() else None, label="Map")
    menu.observe(remember, "value")
    upload = Upload(session, lambda content, name: play_on(File(name, content)), MAX_BYTES)
    return [
        menu,
        kit.button(session, "Play on this map", lambda: play_on(menu.value), True),
        kit.button(session, "Save a copy to edit", save_copy),
        upload,
    ]
