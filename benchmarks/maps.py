"""How the CPU time to load, draw and play a map grows with its size: python -m benchmarks.maps"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import explorer as rx
from tests.boards.makers import continent

GAMES = 5


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    began = time.process_time()
    return work(), time.process_time() - began


def measure(size: int) -> str:
    board, loading = timed(partial(rx.load_map, continent(size, positions=False)))
    rules = rx.rules("risk").with_map(board)
    _, drawing = timed(rx.Game(rules, 4, seed=1).figure)
    run, playing = timed(
        partial(rx.simulate, rules, games=GAMES, seed=1, workers=1, cache=False, progress=False)
    )
    unfinished = (run.games["outcome"] == "unfinished").sum()
    return (
        f"| {size} | {loading:.2f} s | {drawing:.2f} s | {playing / GAMES:.2f} s | "
        f"{run.games['rounds'].median():.0f} | {unfinished} of {GAMES} |"
    )


if __name__ == "__main__":
    measure(20)  # loads the libraries
    print("| Territories | Load | First figure | A simulated game | Median rounds | Unfinished |")
    for size in (42, 140, 420):
        print(measure(size), flush=True)
