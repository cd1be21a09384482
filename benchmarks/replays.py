"""The size and CPU time of each game's exported replay."""

import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import explorer as rx
from benchmarks.timing import Rows


def measure(name: str, folder: Path) -> tuple[str, ...]:
    game = rx.Game(rx.rules(name), seed=7).play()
    game.figure()  # loads the libraries
    began = time.process_time()
    page = rx.export_replay(game, folder / f"{name}.html")
    seconds = time.process_time() - began
    grain = re.search(r"shown after each (\w+)", page.read_text("utf-8"))
    drawn, size = f"each {grain[1] if grain else 'step'}", f"{page.stat().st_size / 1e6:.1f} MB"
    return f"`{name}`", f"{game.steps:,}", drawn, size, f"{seconds:.1f} s"


def replays() -> Rows:
    yield "Game, seed 7", "Steps", "Drawn at", "Size", "CPU time"
    with TemporaryDirectory() as scratch:
        for name in rx.rule_sets():
            yield measure(name, Path(scratch))
