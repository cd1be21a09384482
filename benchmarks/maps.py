"""How the CPU time to load, draw and play a map grows with its size."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import explorer as rx
from benchmarks.timing import Rows
from tests.maps.makers import continent

GAMES = 5


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    began = time.process_time()
    return work(), time.process_time() - began


def measure(size: int) -> tuple[str, ...]:
    board, loading = timed(partial(rx.load_map, continent(size, positions=False)))
    rules = rx.rules("risk").with_map(board)
    _, drawing = timed(rx.Game(rules, 4, seed=1).figure)
    run, playing = timed(
        partial(rx.simulate, rules, games=GAMES, seed=1, workers=1, cache=False, progress=False)
    )
    unfinished = (run.games["outcome"] == "unfinished").sum()
    seconds = (f"{each:.2f} s" for each in (loading, drawing, playing / GAMES))
    return str(size), *seconds, f"{run.games['rounds'].median():.0f}", f"{unfinished} of {GAMES}"


def maps() -> Rows:
    measure(20)  # loads the libraries
    yield "Territories", "Load", "First figure", "A simulated game", "Median rounds", "Unfinished"
    yield from map(measure, (42, 140, 420))
