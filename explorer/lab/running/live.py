"""Runs that report as they go, for the app. Each report is a result that no longer changes."""

from __future__ import annotations

import time
from collections.abc import Generator, Iterator, Sequence

from explorer.core.seating import Players
from explorer.lab.run import Run
from explorer.lab.running.executors import Executor
from explorer.lab.running.job import Job, new_job
from explorer.lab.running.records import Record
from explorer.lab.running.schedule import play_batches
from explorer.lab.running.stores import InMemory
from explorer.lab.statistics.scores import Scores
from explorer.record.ruleset import RuleSet

SEED = 1  # that of `simulate`, so the app and a cell share their cache and their games
FEWEST_GAMES = 30  # before a time limit may stop a run
_REMEMBERED = 12
_SECONDS_BETWEEN_REPORTS = 0.3


class LiveStore(InMemory):
    def __init__(self, job: Job, games: int) -> None:
        super().__init__(job, games)
        self._scores = Scores(job.rules.design, job.meanings, self.kept)

    def take(self, results: list[Record]) -> None:
        super().take(results)
        self._scores.extend(results)

    def so_far(self) -> Run:
        run = Run(self)
        run._scores = self._scores.copy()
        return run


class Shelf:
    """The latest runs of one game, so that going back to a value shows its figures at once."""

    def __init__(self) -> None:
        self._stores: list[LiveStore] = []

    def store(self, rules: RuleSet, players: Players, games: int) -> LiveStore:
        job = new_job(rules, players, SEED)
        same = (s for s in self._stores if (s.job.rules, s.job.players) == (job.rules, job.players))
        store = next(same, None) or LiveStore(job, games)
        store.stop = max(games, store.done)
        others = [s for s in self._stores if s is not store and s.job.rules.name == rules.name]
        self._stores = [*others, store][-_REMEMBERED:]
        return store


def paced(steps: Iterator[int]) -> Iterator[int | None]:
    """For each step, the games played so far if a report is due, and otherwise None."""
    due, played = 0.0, 0
    for count in steps:
        played += count
        if count and time.monotonic() >= due:
            yield played
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        else:
            yield None


def stream(
    stores: Sequence[LiveStore], executor: Executor, seconds: float
) -> Generator[list[Run] | None, None, None]:
    """The runs so far, now and then, until all is done or time is up. None is a mere pause."""
    deadline, reported = time.monotonic() + seconds, False
    steps = play_batches(stores, executor, abreast=len(stores))
    try:
        if all(store.done >= store.stop for store in stores):
            for _ in range(executor.size):  # no games, but the workers are then ready for a change
                executor.submit(stores[-1].work, 0, 0)
        if min(store.done for store in stores) > 1:
            reported = True
            yield [store.so_far() for store in stores]
        for played in paced(steps):
            fewest = min(store.done for store in stores)
            if fewest >= FEWEST_GAMES and time.monotonic() > deadline:
                break
            ready = fewest > 1 and (played is not None or not reported)
            reported = reported or ready
            yield [store.so_far() for store in stores] if ready else None
        yield [store.so_far() for store in stores]
    finally:
        steps.close()
        for store in stores:
            store.flush()
