"""Playing many games."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any

from explorer.core.files import PathLike
from explorer.core.seating import Players
from explorer.lab.run import Run
from explorer.lab.running.executors import Executor, Stopped, executor_for
from explorer.lab.running.job import Job, Metrics, checked_games, new_job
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
    out: PathLike | None = None,
    client: Any = None,
    cache: bool = True,
    progress: bool = True,
) -> Run:
    """Play games between bots. The results are the same for any `workers` or Dask `client`.

    `workers=1` plays in this process. `rotate` moves the bots on by a seat each game. `metrics`
    are your own functions of the finished game: `{"long": lambda table: table.round > 20}`.
    With `out`, games go to that folder as they finish, and the same call goes on where an earlier
    one stopped. If you interrupt, you get the games that are done.
    """
    if seed is None and out is not None:
        from explorer.lab.running.folders import stored_seed

        seed = stored_seed(out)
    job, games = new_job(rules, players, seed, rotate, metrics), checked_games(games)
    executor = executor_for(workers, client)
    warn(job.rules, len(job.players))
    return play_runs([open_store(job, games, out, cache)], executor, progress)[0]


def open_store(job: Job, games: int, out: PathLike | None, cache: bool) -> Store:
    if out is None:
        return InMemory(job, games, cache)
    from explorer.lab.running.folders import resumed

    return resumed(job, games, out)


def play_runs(stores: Sequence[Store], executor: Executor, progress: bool) -> list[Run]:
    """Fill the stores. After an interruption or a failure, they keep what was done."""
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
        warnings.warn(f"Interrupted: keeping {done:,} of {asked:,} games.", stacklevel=3)
        return [Run(store) for store in stores]
    except Stopped as error:
        failed = next(store for store in stores if store is error.batch)
        error.run = Run(failed)
        if failed.done:
            place = f" and in {failed.folder.parent}" if isinstance(failed, InFolder) else ""
            error.add_note(f"The {failed.done:,} games before it are in this error's .run{place}.")
        raise
    for store in stores:
        if isinstance(store, InFolder):
            from explorer.lab.running.folders import export

            export(store, store.folder.parent, csv=False)
    return [Run(store) for store in stores]
