"""From a moved rule to the app's final verdict on it, with the original's games already in.

Each change gets a process of its own and no cache.
"""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import psutil

import explorer as rx
from explorer.app.effects import study

CHANGES = (
    ("Large", "risk", "victory_territories", 24),
    ("Large", "risk", "defense_bonus", 1),
    ("Large", "riskopoly", "army_cost", 40),
    ("Small", "risk", "bonus_australia", 3),
    ("Small", "risk", "min_reinforcements", 4),
    ("Small", "riskopoly", "army_cost", 11),
)


def verdicts() -> Iterator[tuple[str, ...]]:
    yield "Change", "Rule", "Seconds", "CPU seconds", "Games", "Rounds"
    for index, (size, game, name, value) in enumerate(CHANGES):
        command, settings = [sys.executable, "-m", __name__, str(index)], {"EXPLORER_CACHE": "off"}
        done = subprocess.run(command, env=os.environ | settings, capture_output=True, check=True)
        yield size, f"`{game}`, `{name}={value}`", *json.loads(done.stdout)


def _cpu_seconds() -> float:
    total, process = 0.0, psutil.Process()
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            total += sum(each.cpu_times()[:2])
    return total


async def _move(game: str, name: str, value: int) -> list[str]:
    app = rx.explore(game)
    # Without its limit of time, the app plays the same games on a slow or busy machine.
    study.SECONDS = 1e9

    def strip() -> str:
        return " ".join(re.sub("<[^>]*>", " ", app._strip.widget.value).split())

    async def until(done: Callable[[str], bool]) -> None:
        while not done(strip()):
            await asyncio.sleep(0.02)

    def final(text: str) -> bool:
        return "unfinished" in text and "so far" not in text

    app._session.publish("drawn")
    await until(final)
    start, cpu = time.perf_counter(), _cpu_seconds()
    app._session.set_rules(app.rules.tweak(**{name: value}))
    await until(final)
    figures = [f"{time.perf_counter() - start:.1f}", f"{_cpu_seconds() - cpu:.1f}"]
    games = re.findall(r"((?:[\d,]+ and )?[\d,]+ games(?: each)?(?:: settled)?)", strip())[-1]
    rounds = re.findall(r"Rounds (.*?) First seat", strip())[0]
    app.close()
    return [*figures, games, rounds]


if __name__ == "__main__":
    print(json.dumps(asyncio.run(_move(*CHANGES[int(sys.argv[1])][1:]))))
