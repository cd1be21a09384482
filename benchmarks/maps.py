"""How the CPU time to load, draw, play and save a map grows with its size."""

import resource
import tempfile
import time
from collections.abc import Callable
from functools import partial
from multiprocessing import get_context
from pathlib import Path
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


def _record(size: int) -> tuple[str, ...]:
    game = rx.Game(rx.rules("risk").with_map(rx.load_map(continent(size))), 4, seed=1)
    _, playing = timed(game.play)
    with tempfile.TemporaryDirectory() as folder:
        path, saving = timed(partial(game.save, Path(folder) / "game.json.gz"))
        megabytes = path.stat().st_size / 1e6
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    figures = f"{playing:.1f} s", f"{saving:.1f} s", f"{megabytes:.1f}", f"{peak:.0f}"
    return f"{size:,}", f"{game.steps:,}", *figures


def saves() -> Rows:
    yield "Territories", "Steps", "Play", "Save", "File, MB", "Process, MB"
    for size in (420, 2000):
        with get_context("spawn").Pool(1) as fresh:  # so that its peak is this game's
            yield fresh.apply(_record, (size,))
