"""The drawer that puts the game on another map: one that ships, or a person's own file."""

import os
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from explorer.app import kit
from explorer.app.session import Session
from explorer.app.upload import Upload
from explorer.maps.board import Board
from explorer.maps.values import MAX_BYTES


def map_drawer(session: Session, close: Callable[[], None]) -> Sequence[Any]:
    from explorer.maps.loading import SHIPPED, SUFFIXES, load_map, map_template, parse_map

    design = session.rules.design
    if design.fit_map is None:
        return [kit.html(f"{kit.safe(design.title)} cannot be played on another map.")]

    def play_on(board: Board) -> None:
        rules = session.rules.with_map(board)
        players = session.players[: len(board.territories)]
        game = session.new_game(rules, players, session.game.seed)
        session.open(game, session.baseline.with_map(board))
        session.publish("board")
        close()
        if not session.failed:
            session.say(f"A new game on {board!r}.")

    def choices() -> list[tuple[str, str | Path]]:
        here = sorted(path for path in Path.cwd().iterdir() if path.suffix.lower() in SUFFIXES)
        shipped = [(board().name, name) for name, board in SHIPPED.items()]
        return [*shipped, *((path.name, path) for path in here if path.name[0] not in ".~")]

    def write_template() -> None:
        names = (Path.cwd() / f"my_map{f'_{n}' * (n > 1)}.csv" for n in count(1))
        path = map_template(next(n for n in names if not os.path.lexists(n)), load_map(menu.value))
        menu.options = choices()
        menu.value = path
        session.say(f"Saved {path}. Edit it, and then press Play on this map.")

    menu = kit.dropdown(choices(), label="Map")
    upload = Upload(session, lambda content, name: play_on(parse_map(content, name)), MAX_BYTES)
    return [
        menu,
        kit.button(session, "Play on this map", lambda: play_on(load_map(menu.value)), True),
        kit.button(session, "Save a copy to edit", write_template),
        upload,
    ]
