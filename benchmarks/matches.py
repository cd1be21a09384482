"""Playing games between bots in this process, and telling who won."""

import time
from typing import Any

import explorer as rx
from explorer.core.seating import label
from explorer.lab.run import Run
from explorer.lab.statistics.estimates import wilson
from explorer.record.ruleset import RuleSet


def played(rules: RuleSet, games: int, players: Any = None, **more: Any) -> tuple[Run, float]:
    """The run, and the CPU seconds of one game."""
    start = time.process_time()
    run = rx.simulate(rules, games, players, workers=1, cache=False, progress=False, **more)
    return run, (time.process_time() - start) / games


def challenge(rules: RuleSet, bot: Any, games: int, seed: int = 1) -> tuple[Run, float]:
    """One bot against `balanced` in every other seat, rotated."""
    players = [bot, *["balanced"] * (rules.design.default_seats - 1)]
    return played(rules, games, players, seed=seed, rotate=True)


def wins(run: Run, bot: Any) -> str:
    return share(run.players.won[run.players.bot == label(bot)])


def share(won: Any) -> str:
    """Of a column of True and False, with its 95% interval."""
    found = wilson(won.mean(), len(won))
    return f"{found.value:.0%} ({found.low * 100:.0f} to {found.high:.0%})"
