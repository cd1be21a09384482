"""What keeping the history on disk adds to an answer, late in a long game."""

import os
import statistics
import time
from collections.abc import Iterator
from unittest.mock import patch

import explorer as rx


def history() -> Iterator[tuple[str, ...]]:
    yield "Westeros, seed 9", "Step", "First answer, CPU ms", "Median of 30"
    game = rx.Game(rx.rules("westeros"), seed=9).play()
    game.goto(game.turn_ends[-14])
    view = game.view()
    game.hand_over(max(view.seats, key=lambda seat: view.standing(seat)["territories"]), "human")
    for title, setting in (("Without the history", {"EXPLORER_CACHE": "off"}), ("With it", {})):
        with patch.dict(os.environ, setting):
            app, costs = rx.explore(game.play()), list[float]()
        while app.game.question and len(costs) < 30:
            answer, began = app.game.suggestion(), time.process_time()
            app._session.action(app._session.answer)(answer)
            costs.append(1000 * (time.process_time() - began))
        app.close()
        yield title, f"{game.steps:,}", f"{costs[0]:.0f}", f"{statistics.median(costs):.0f}"
