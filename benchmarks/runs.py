"""How a simulation scales with workers and with games, in wall-clock time."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from statistics import median

import psutil

import explorer as rx
from benchmarks.timing import Rows, timed


def recorded_tables() -> Rows:
    yield "Rule set", "Games", "Event recorded", "In memory", "With `out=`"
    for name, games, kind in (
        ("risk", 60, "rolled"),
        ("monopoly", 40, "moved"),
        ("subnautica", 15, "battle"),
        ("westeros", 5, "rolled"),
    ):
        record = [kind, "decisions", "positions"]
        _seconds(name, games, record, True)
        ratios = (
            median(
                _seconds(name, games, record, out) / _seconds(name, games, [], out) for _ in "abc"
            )
            for out in (False, True)
        )
        yield f"`{name}`", str(games), f"`{kind}`", *(f"{each:.1f}" for each in ratios)


def _seconds(name: str, games: int, record: list[str], out: bool) -> float:
    with tempfile.TemporaryDirectory() as folder:
        rules, place = rx.rules(name), folder if out else None
        return timed(
            lambda: rx.simulate(
                rules, games, workers=1, record=record, out=place, cache=False, progress=False
            )
        )


def workers() -> Rows:
    rules = rx.rules("risk")

    def seconds(count: int, games: int = 1000) -> float:
        start = time.perf_counter()
        rx.simulate(rules, games, workers=count, cache=False, progress=False)
        return time.perf_counter() - start

    seconds(1, 100), seconds(2, 100)
    pairs = [(seconds(1), seconds(2)) for _ in range(3)]
    yield "1,000 games of `risk`, warm", "Seconds"
    yield "One worker", f"{median(one for one, _ in pairs):.1f}"
    gain = median(one / two for one, two in pairs)
    yield "Two workers", f"{median(two for _, two in pairs):.1f} ({gain:.2f} times as fast)"


def scale() -> Rows:
    yield "Games of `risk`, two workers, into a folder", "Seconds", "Largest process, MB"
    for games in (2_000, 20_000):
        with tempfile.TemporaryDirectory() as folder:
            command = ["simulate", "risk", f"--games={games}", "--workers=2", f"--out={folder}/run"]
            start, peak = time.perf_counter(), 0
            run = psutil.Popen(
                [sys.executable, "-m", "explorer", *command],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            while run.poll() is None:
                with suppress(psutil.Error):
                    family = run, *run.children(recursive=True)
                    peak = max(peak, *(each.memory_info().rss for each in family))
                time.sleep(0.1)
            if run.returncode:
                raise AssertionError(f"explorer {' '.join(command)} failed.")
            yield f"{games:,}", f"{time.perf_counter() - start:.0f}", f"{peak / 1e6:.0f}"
