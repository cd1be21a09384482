"""Playing many games."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any

from explorer.core.files import PathLike, as_path
from explorer.core.seating import Players
from explorer.lab.run import Run
from explorer.lab.running.executors import Executor, Stopped, default_workers, executor_for
from explorer.lab.running.job import Job, Metrics, checked_games, new_job
from explorer.lab.running.recording import Kinds
from explorer.lab.running.schedule import finish
from explorer.lab.running.stores import InFolder, InMemory, Store
from explorer.record.cautions import warn
from explorer.record.ruleset import RuleSet


def simulate(
    rules: RuleSet,
    games: int = 1000,
    players: Players = None,
    seed: int | None = 1,
    workers: int | None = None,
    *,
    rotate: bool = False,
    metrics: Metrics = None,
    record: Kinds = None,
    out: PathLike | None = None,
    client: Any = None,
    cache: bool = True,
    progress: bool = True,
) -> Run:
    """Play games between bots. The results are the same for any `workers` or Dask `client`.

    `workers=1` plays in this process. `rotate` moves the bots on by a seat each game. `metrics`
    are your own functions of the finished game: `{"long": lambda table: table.round > 20}`.
    `record` lists kinds of event, "decisions" and "positions", each to be kept as a table.
    With `out`, games go to that folder as they finish, and the same call goes on where an earlier
    one stopped. If you interrupt, you get the games that are done.
    """
    if seed is None and out is not None:
        from explorer.lab.running.manifest import stored_seed

        seed = stored_seed(out)
    job, games = new_job(rules, players, seed, rotate, metrics, record), checked_games(games)
    executor = executor_for(workers, client)
    warn(job.rules, len(job.players))
    return play_runs([open_store(job, games, out, cache)], executor, progress)[0]


def open_store(job: Job, games: int, out: PathLike | None, cache: bool) -> Store:
    """Where a run's games will go. A folder is left untouched until `play_runs`."""
    if out is None:
        return InMemory(job, games, cache)
    return InFolder(job, games, as_path(out).absolute())


def play_runs(stores: Sequence[Store], executor: Executor, progress: bool) -> list[Run]:
    """Fill the stores. After an interruption or a failure, they keep what was done."""
    for store in stores:
        store.workers, store.progress = min(executor.size or 1, default_workers()), progress
    in_folders = [store for store in stores if isinstance(store, InFolder)]
    if in_folders:
        from explorer.lab.running.folders import claimed, write

        with claimed(in_folders, executor, progress):
            if _filled(stores, executor, progress):
                for store in in_folders:
                    write(store.home, {store.home: store}, csv=False, progress=progress)
    else:
        _filled(stores, executor, progress)
    return [Run(store) for store in stores]


def _filled(stores: Sequence[Store], executor: Executor, progress: bool) -> bool:
    try:
        try:
            finish(stores, executor, progress)
        finally:
            for store in stores:
                store.flush()
    except KeyboardInterrupt:
        done, asked = sum(store.done for store in stores), sum(store.stop for store in stores)
        if not done:
            raise
        warnings.warn(f"Interrupted: keeping {done:,} of {asked:,} games.", stacklevel=4)
        return False
    except Stopped as error:
        failed = error.batch
        error.run = Run(failed)
        if failed.done:
            place = f" and in {failed.home}" if isinstance(failed, InFolder) else ""
            error.add_note(f"The {failed.done:,} games so far are in this error's .run{place}.")
        raise
    return True
