"""What the checks share: games within an allowance, intervals, and the results so far.

Allowances are in seconds that are counted from the games' work, so no clock shapes a report.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import lru_cache
from math import ceil, floor, log, log1p, nan
from typing import NamedTuple

import numpy as np

from explorer.core.seating import Player, checked_players
from explorer.core.words import counted, percent
from explorer.lab.audits.games import Duel, Ending, Survey
from explorer.lab.running.executors import Executor
from explorer.lab.running.job import Job
from explorer.lab.running.schedule import GameFailed, Gathered, play_batches
from explorer.lab.statistics.estimates import ALPHA, Estimate, wilson

KINDS = {
    "stall": "Games that never end",
    "seat_advantage": "Unfair seats",
    "exploit": "A way to beat the field",
    "dominant_option": "An option that is always right",
    "runaway": "Decided too early",
    "early_exit": "Out too early",
    "luck": "Luck decides",
    "dead_option": "An option that nobody wants",
    "dead_rule": "A rule that never comes up",
}
FOUND, OPEN, CLEAR = "found", "open", "ruled out"
LOOKS = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)  # the parts of its games at which a test is read
_GROWTH = 8  # of a trial's games in one wave
NOTHING = Estimate(nan, nan, nan, 0)

Steps = Generator[None, None, None]


class Trial(Gathered):
    """The games of one line-up."""

    def __init__(self, job: Job) -> None:
        super().__init__(job, 0)
        self.job, self.failure = job, ""

    @property
    def endings(self) -> list[Ending]:
        """In a duel, whole turns round the table, so that no seat counts more than another."""
        spare = len(self.results) % len(self.job.players) if self.job.rotate else 0
        return self.results[: len(self.results) - spare]

    @property
    def seconds(self) -> float:
        return sum(each.seconds for each in self.results)

    @property
    def pace(self) -> float:
        """The seconds of one game, or 0 before the first."""
        return self.seconds / max(self.done, 1)

    @property
    def wins(self) -> list[float]:
        """The first player's share of each game that had winners and losers."""
        return self.wins_of(0)

    def wins_of(self, player: int) -> list[float]:
        return [each.shares[player] for each in self.endings if each.shares]

    def example(self, merit: Callable[[Ending], float]) -> int:
        return max(range(len(self.results)), key=lambda number: merit(self.results[number]))


class Result(NamedTuple):
    kind: str
    status: str
    text: str
    subject: str = ""
    measure: str = ""  # what the evidence is a share of
    evidence: Estimate = NOTHING
    severity: float = 0.0
    trial: Trial | None = None
    game: int = 0


class Bench:
    def __init__(self, job: Job, effort: float, executor: Executor) -> None:
        self.rules, self.seats, self.effort = job.rules, len(job.players), effort
        self.fair = 1 / self.seats
        self.survey = Trial(Survey(job.rules, job.players, job.seed))
        self.results: dict[str, list[Result]] = {}  # by kind, once it is checked
        self.tricks: list[Trial] = []  # stubborn bots that have been tried, for the exploits
        self.played, self.executor = 0, executor
        self.step = ""  # what the games now in hand are for
        self.cut_short: dict[str, None] = {}  # the steps whose allowance ran out, in order

    def games(self, usual: float) -> int:
        return self.seats * max(round(usual * self.effort / self.seats), 1)

    def duel(self, player: Player, purpose: str, field: Player | None = None) -> Trial:
        """One player against a field, on games that no other purpose has."""
        job = self.survey.job
        rivals = [field or job.players[0]] * (self.seats - 1)
        players = checked_players(job.rules, [player, *rivals])
        return Trial(Duel(job.rules, players, job.fresh_seed(purpose), True))

    def play(self, trials: Sequence[Trial], games: int, seconds: float) -> Steps:
        """Bring each to so many games, or to as many as these seconds allow.

        Games go in growing waves, each sized by those before it and never by which finish first.
        A trial whose game fails goes no further, and notes why. The survey's failure is raised.
        """
        seconds += sum(each.seconds for each in trials)
        while wanting := [each for each in trials if each.done < games and not each.failure]:
            left = seconds - sum(each.seconds for each in trials)
            more = int(left / (sum(each.pace or self.survey.pace for each in wanting) or 1e-9))
            for each in wanting:
                most = min(each.done + more, max(_GROWTH * each.done, self.seats), games)
                # One game comes first, since its pace may be far from that of ordinary ones.
                each.stop = max(most - most % self.seats if each.done else min(most, 1), each.done)
            if all(each.done == each.stop for each in wanting):
                self.cut_short[self.step] = None
                return
            try:
                with closing(play_batches(wanting, self.executor)) as chunks:
                    for count in chunks:
                        self.played += count
                        yield
            except GameFailed as error:
                if error.batch is self.survey:
                    raise
                error.batch.failure = str(error)


def share(values: Sequence[float], tests: int = 1) -> Estimate:
    """A mean of numbers from 0 to 1, with Clopper and Pearson's interval.

    Each kind has an equal part of the allowance for false alarms, and divides that among its
    tests and their looks.
    """
    if not values:
        return Estimate(nan, 0.0, 1.0, 0)
    count, total = len(values), round(sum(values), 9)
    level = ALPHA / len(KINDS) / len(LOOKS) / max(tests, 1)
    low, high = _least(floor(total), count, level), 1 - _least(count - ceil(total), count, level)
    return Estimate(total / count, low, high, count)


def loosely(wins: Sequence[float]) -> Estimate:
    """With a plain 95% interval. That may drop a suspicion, but never makes a finding."""
    return wilson(sum(wins) / len(wins), len(wins)) if wins else share(wins)


@lru_cache(4096)
def _least(hits: int, count: int, level: float) -> float:
    """The chance at which so many hits or more are only just that likely."""
    if not hits:
        return 0.0
    factorials = np.r_[0, np.log(np.arange(1, count + 1)).cumsum()]
    more = np.arange(hits, count + 1)
    ways = factorials[count] - factorials[more] - factorials[count - more]
    low, high = 0.0, hits / count
    for _ in range(24):
        middle = (low + high) / 2
        tail = np.exp(ways + more * log(middle) + (count - more) * log1p(-middle)).sum()
        low, high = (middle, high) if tail < level else (low, middle)
    return low


def above(found: Estimate, bar: float, serious: float) -> str:
    """A fault is found if it is surely over the bar, and ruled out if it is surely not serious."""
    return FOUND if found.low > bar else CLEAR if found.high < serious else OPEN


def rough(value: float) -> str:
    return percent(value) if 0 < min(value, 1 - value) < 0.0095 else f"{value:.0%}"


def told(found: Estimate, what: str = "") -> str:
    """'31% of 1,600 games (27% to 35%)'."""
    games = counted(found.games, "game") + f" {what}" * bool(what)
    if not found.games:
        return f"an unknown share, as there were {games}"
    return f"{rough(found.value)} of {games} ({rough(found.low)} to {rough(found.high)})"
