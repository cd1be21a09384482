"""The speed of play and the cost of recording, in CPU time, beside the yardstick."""

import time
from itertools import count
from operator import attrgetter, countOf
from statistics import median
from typing import NamedTuple

import explorer as rx
from benchmarks.timing import REPEATS, Rows, yardstick_seconds
from explorer.core.seating import checked_players, seat_players
from explorer.core.table import Table, play_out
from explorer.record.ruleset import RuleSet

SECONDS = 1.0  # of plain play in a spell


def play() -> Rows:
    yield "Rule set", "Games a second", "Turns per yardstick", "Games", "Ended", "Median rounds"
    for name in rx.rule_sets():
        spells = _spells(name, ("simulated",), SECONDS)["simulated"]
        games = [game for spell in spells for game in spell.games]
        yield (
            f"`{name}`",
            f"{len(games) / sum(spell.seconds for spell in spells):.0f}",
            f"{median(spell.speed for spell in spells):.2f}",
            f"{len(games):,}",
            f"{sum(game.ended for game in games) / len(games):.0%}",
            f"{median(game.rounds for game in games):g}",
        )


def recording() -> Rows:
    yield "Rule set", "`game.play()`", "`game.step()` throughout"
    for name in rx.rule_sets():
        spells = _spells(name, ("plain", "played", "stepped"), SECONDS / 8)
        costs = (
            [
                plain.speed / each.speed
                for plain, each in zip(spells["plain"], spells[way], strict=True)
            ]
            for way in ("played", "stepped")
        )
        yield f"`{name}`", *(_spread(each, 1) for each in costs)


class Ending(NamedTuple):
    turns: int
    rounds: int
    ended: bool


class Spell(NamedTuple):
    speed: float  # in turns per yardstick
    games: list[Ending]
    seconds: float


def _plain(rules: RuleSet, seed: int, games: int) -> list[Ending]:
    players = checked_players(rules, None)
    tables = (Table(rules, seat_players(rules, players, seed, each)) for each in range(games))
    cores = (play_out(table).core for table in tables)
    return [Ending(core.turns, core.round, bool(core.winners)) for core in cores]


def _simulated(rules: RuleSet, seed: int, games: int) -> list[Ending]:
    rows = rx.simulate(rules, games, seed=seed, workers=1, cache=False, progress=False).games
    return [*map(Ending, rows.turns, rows.rounds, ~rows.unfinished)]


def _played(rules: RuleSet, seed: int, games: int) -> list[Ending]:
    return [_ending(rx.Game(rules, seed=seed, number=each).play()) for each in range(games)]


def _stepped(rules: RuleSet, seed: int, games: int) -> list[Ending]:
    def stepped(game: rx.Game) -> rx.Game:
        while game.step():
            pass
        return game

    return [_ending(stepped(rx.Game(rules, seed=seed, number=each))) for each in range(games)]


def _ending(game: rx.Game) -> Ending:
    turns = countOf(map(attrgetter("kind"), game.log), "turn_started")
    return Ending(turns, game.round, bool(game.winners))


def _spells(name: str, chosen: tuple[str, ...], spell: float) -> dict[str, list[Spell]]:
    """Each way of playing in turn. No seed comes twice, since bots remember some of their sums."""
    rules, seeds = rx.rules(name), count(1)
    ways = {"plain": _plain, "simulated": _simulated, "played": _played, "stepped": _stepped}
    warm_up, start = 0, time.process_time()
    while time.process_time() - start < 2 * SECONDS:  # as in any run, this fills the tables
        warm_up += len(_plain(rules, next(seeds), 1))
    _simulated(rules, next(seeds), 1)
    spells: dict[str, list[Spell]] = {way: [] for way in chosen}
    for _ in range(REPEATS):
        for way in chosen:
            unit, start = yardstick_seconds(), time.process_time()
            games = ways[way](rules, next(seeds), int(warm_up * spell / (2 * SECONDS)) + 1)
            seconds = time.process_time() - start
            unit = (unit + yardstick_seconds()) / 2
            turns = sum(game.turns for game in games)
            spells[way].append(Spell(turns / seconds * unit, games, seconds))
    return spells


def _spread(values: list[float], digits: int) -> str:
    return f"{median(values):.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"
