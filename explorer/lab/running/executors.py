"""Who plays the games: this process, a warm pool of loky workers, or a Dask cluster.

Long work is a generator that hands chunks of games to an executor and yields between them. A cell
runs it to its end; the app advances it a little at a time, on the event loop.
"""

from __future__ import annotations

import atexit
import os
import sys
import threading
import time
import warnings
from asyncio import CancelledError
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from explorer.core.errors import RulesError
from explorer.core.params import whole
from explorer.lab.running.cache import code_digest
from explorer.lab.running.shipping import (
    Chunk,
    Work,
    packed,
    play_chunk,
    play_shipped,
    start_worker,
)

MOST_BY_DEFAULT = 8
IDLE_SECONDS = 900
SECONDS_WITHOUT_WORKERS = 15.0  # time enough for Dask to replace one that died
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class WorkerLost(Exception):
    """A worker died, and the chunk must be played again."""


class Stopped(RulesError):
    """Games could not go on. `run` holds those before the stop, where there is one."""

    batch: Any = None
    run: Any = None


class Executor:
    """Plays in this process, a game at a time. Its subclasses play elsewhere."""

    size = 0  # its workers
    chunk_seconds = 0.0  # how long a chunk should take
    depth = 4  # chunks under way, for each worker
    learning: float | None = None  # while bots learn the rules, the share that is done

    def has_room(self) -> bool:
        return True

    def submit(self, work: Work, first: int, count: int) -> Any:
        """A ticket for a chunk of games."""
        return work, first, count

    def result(self, ticket: Any) -> Chunk | None:
        """The chunk, or None if the caller is to ask again."""
        return play_chunk(*ticket)

    def cancel(self, ticket: Any) -> None:
        """Nobody wants this chunk any more."""

    def forget(self, work: Work) -> None:
        """The work has more to it now than when it was last sent."""

    def abort(self) -> None:
        """Stop even a game that would never end."""


class Remote(Executor):
    chunk_seconds = 0.3

    def __init__(self, size: int) -> None:
        self.size = size
        self._parcels: WeakKeyDictionary[Work, bytes] = WeakKeyDictionary()

    def forget(self, work: Work) -> None:
        self._parcels.pop(work, None)

    def _parcel(self, work: Work) -> bytes:
        if work not in self._parcels:
            self._parcels[work] = packed(work)
        return self._parcels[work]


class Workers(NamedTuple):
    loky: Any
    place: object  # a worker finds files and modules as at its start
    started: Future[int]


class Ticket(NamedTuple):
    workers: Workers
    future: Future[Chunk]


_pools: dict[object, Workers] = {}
_pools_lock = threading.Lock()  # users may simulate from several threads


@atexit.register
def _close_pools() -> None:
    """Left to the interpreter's last moments, loky's clean-up prints an error."""
    while _pools:
        _pools.popitem()[1].loky.shutdown()


class Pool(Remote):
    """Workers that stay up between runs, apart from the pool that joblib shares with others.

    It cancels nothing: loky's manager thread dies if a pool breaks while it holds a cancelled
    future, so the few short chunks that are under way run out instead.
    """

    niceness = 0

    @property
    def _key(self) -> object:
        return self.size, self.niceness

    def submit(self, work: Work, first: int, count: int) -> Ticket:
        task, workers = (play_shipped, self._parcel(work), first, count), self._workers()
        try:
            return Ticket(workers, workers.loky.submit(*task))
        except (BrokenExecutor, RuntimeError):  # a worker died while idle, or another run aborted
            self._retire(workers)
            workers = self._workers()
            return Ticket(workers, workers.loky.submit(*task))

    def result(self, ticket: Ticket) -> Chunk | None:
        from joblib.externals.loky.process_executor import ShutdownExecutorError

        try:
            return ticket.future.result()
        except (BrokenExecutor, ShutdownExecutorError) as error:
            self._retire(ticket.workers)
            raise WorkerLost from error

    def abort(self) -> None:
        if workers := _pools.get(self._key):
            self._retire(workers)

    def _workers(self) -> Workers:
        from joblib.externals.loky import ProcessPoolExecutor

        place = Path.cwd(), tuple(sys.path)
        with _pools_lock:
            old = _pools.get(self._key)
            if not old or old.place != place:
                if old:
                    old.loky.shutdown(wait=False)
                loky = ProcessPoolExecutor(
                    self.size,
                    timeout=IDLE_SECONDS,
                    initializer=start_worker,
                    initargs=(os.getpid(), self.niceness),
                    env=ONE_THREAD,
                )
                _pools[self._key] = Workers(loky, place, loky.submit(int))
            return _pools[self._key]

    def _retire(self, workers: Workers) -> None:
        with _pools_lock:
            if _pools.get(self._key) is workers:
                del _pools[self._key]
        # Not by `kill_workers`, which makes loky's manager thread fail if chunks are queued.
        for process in list((workers.loky._processes or {}).values()):
            with suppress(OSError, ValueError):  # it has gone already
                process.terminate()
        workers.loky.shutdown(wait=False)


class Cluster(Remote):
    def __init__(self, client: Any) -> None:
        super().__init__(1)
        self._client, self._task = client, _checking_task()
        self._counted_at, self._empty_since = 0.0, 0.0

    def submit(self, work: Work, first: int, count: int) -> Any:
        parcel = self._parcel(work)
        with self._talking():
            return self._client.submit(self._task, parcel, first, count, pure=False)

    def result(self, ticket: Any) -> Chunk | None:
        with self._talking():
            threads = self._count_threads()
        self._mind_absence(threads)
        chunk: Chunk | str | None = None
        with self._talking(), suppress(TimeoutError):
            chunk = ticket.result(timeout=1)
        if isinstance(chunk, str):
            raise Stopped(chunk)
        return chunk

    def cancel(self, ticket: Any) -> None:
        ticket.release()

    def _count_threads(self) -> int:
        """Workers come and go."""
        if time.monotonic() > self._counted_at + 1:
            self._threads: int = sum(self._client.nthreads().values())
            self.size, self._counted_at = max(self._threads, 1), time.monotonic()
        return self._threads

    def _mind_absence(self, threads: int) -> None:
        if threads:
            self._empty_since = 0.0
        elif not self._empty_since:
            self._empty_since = time.monotonic()
            wait = f"Waiting up to {SECONDS_WITHOUT_WORKERS:.0f} seconds for one."
            warnings.warn(f"The Dask cluster has no workers. {wait}", stacklevel=2)
        elif time.monotonic() > self._empty_since + SECONDS_WITHOUT_WORKERS:
            raise Stopped(
                "The Dask cluster has no workers. Start some, call client.wait_for_workers(1), "
                "and simulate again."
            )

    @contextmanager
    def _talking(self) -> Iterator[None]:
        """A game's own errors come back inside its chunk, so any that is raised is Dask's."""
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker as error:  # Dask has already tried it on several workers
            raise WorkerLost from error
        except (Exception, CancelledError) as error:
            raise Stopped(
                "The Dask cluster was restarted, closed or cut off, and dropped the games under "
                f"way ({type(error).__name__}). Simulate again with a client that is running."
            ) from error


def _checking_task() -> Callable[[bytes, int, int], Chunk | str]:
    """Nested, so that it travels by value and runs even where this package differs or is absent."""
    ours = f"{sys.modules['explorer'].__version__} (code {code_digest()[:8]})"

    def play_games(parcel: bytes, first: int, count: int) -> Any:
        try:
            from explorer.lab.running import cache, shipping

            theirs = f"{sys.modules['explorer'].__version__} (code {cache.code_digest()[:8]})"
        except (ImportError, AttributeError):
            theirs = "an older one or none"
        if theirs == ours:
            return shipping.play_shipped(parcel, first, count)
        return (
            f"This is release {ours} of Rules Explorer, but a Dask worker has {theirs}, so its "
            "games could differ. Install the same release on every worker, and restart them."
        )

    return play_games


def has_processes() -> bool:
    """Python in a browser has none."""
    return sys.platform not in ("emscripten", "wasi") and bool(find_spec("_multiprocessing"))


def default_workers() -> int:
    if not has_processes():
        return 1
    from joblib.externals.loky import cpu_count

    return min(int(cpu_count()), MOST_BY_DEFAULT)


def executor_for(workers: int | None, client: Any = None) -> Executor:
    """The executor that a user's `workers` and `client` ask for."""
    if client is not None:
        if not (hasattr(client, "submit") and hasattr(client, "nthreads")):
            raise RulesError(f"client must be a dask.distributed.Client, not {client!r}.")
        return Cluster(client)
    asked = None if workers is None else whole("workers", workers, 1, 512)
    size = (asked or default_workers()) if has_processes() else 1
    return Executor() if size == 1 else Pool(size)
