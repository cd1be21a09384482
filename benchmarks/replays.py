"""The size and CPU time of each game's exported replay: python -m benchmarks.replays [folder]"""

import re
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import explorer as rx


def measure(name: str, folder: Path) -> str:
    game = rx.Game(rx.rules(name), seed=7).play()
    game.figure()  # loads the libraries
    began = time.process_time()
    page = rx.export_replay(game, folder / f"{name}.html")
    seconds = time.process_time() - began
    grain = re.search(r"shown after each (\w+)", page.read_text("utf-8"))
    return (
        f"| `{name}` | {game.steps:,} | each {grain[1] if grain else 'step'} | "
        f"{page.stat().st_size / 1e6:.1f} MB | {seconds:.1f} s |"
    )


if __name__ == "__main__":
    print("| Game | Steps | Drawn at | Size | CPU time |\n|---|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        for name in rx.rule_sets():
            print(measure(name, Path(sys.argv[1] if sys.argv[1:] else scratch)), flush=True)
