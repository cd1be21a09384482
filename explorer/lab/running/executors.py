"""Who plays the games: this process, a warm pool of loky workers, or a Dask cluster."""

from __future__ import annotations

import atexit
import sys
import threading
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol
from weakref import WeakKeyDictionary

from explorer.core.errors import RulesError
from explorer.core.params import whole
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
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class WorkerLost(Exception):
    """A worker died, and the chunk must be played again."""


class Executor(Protocol):
    size: int  # how many chunks it plays at once; 0 if it plays them only when asked for results
    background: bool

    def submit(self, work: Work, first: int, count: int) -> Any: ...

    def result(self, ticket: Any) -> Chunk: ...

    def cancel(self, ticket: Any) -> None: ...

    def abort(self) -> None:
        """Stop even a game that would never end."""


class ThisProcess:
    size, background = 0, False

    def submit(self, work: Work, first: int, count: int) -> Any:
        return work, first, count

    def result(self, ticket: Any) -> Chunk:
        return play_chunk(*ticket)

    def cancel(self, ticket: Any) -> None:
        pass

    def abort(self) -> None:
        pass


class Remote:
    background = False

    def __init__(self, size: int) -> None:
        self.size = size
        self._parcels: WeakKeyDictionary[Work, bytes] = WeakKeyDictionary()

    def _parcel(self, work: Work) -> bytes:
        if work not in self._parcels:
            self._parcels[work] = packed(work)
        return self._parcels[work]


_pools: dict[object, tuple[object, Any]] = {}  # where each was started, and its executor
_pools_lock = threading.Lock()


@atexit.register
def _close_pools() -> None:
    """Left to the interpreter's last moments, loky's clean-up prints an error."""
    while _pools:
        _pools.popitem()[1][1].shutdown()


class Pool(Remote):
    """Workers that stay up between runs, apart from the pool that joblib shares with others."""

    @property
    def _key(self) -> object:
        return self.size, self.background

    def submit(self, work: Work, first: int, count: int) -> Any:
        parcel, executor = self._parcel(work), self._executor()
        try:
            return executor, executor.submit(play_shipped, parcel, first, count)
        except (BrokenExecutor, RuntimeError):  # a worker died while idle, or another run aborted
            self._retire(executor)
            executor = self._executor()
            return executor, executor.submit(play_shipped, parcel, first, count)

    def result(self, ticket: Any) -> Chunk:
        from joblib.externals.loky.process_executor import ShutdownExecutorError

        executor, future = ticket
        try:
            chunk: Chunk = future.result()
        except (BrokenExecutor, ShutdownExecutorError) as error:
            self._retire(executor)
            raise WorkerLost from error
        return chunk

    def cancel(self, ticket: Any) -> None:
        # Loky's manager thread dies if a pool breaks while it holds a cancelled future, so the
        # few short chunks that are under way run out instead.
        pass

    def abort(self) -> None:
        if self._key in _pools:
            self._retire(_pools[self._key][1])

    def _executor(self) -> Any:
        from joblib.externals.loky import ProcessPoolExecutor

        place = Path.cwd(), tuple(sys.path)  # a worker finds files and modules as at its start
        with _pools_lock:
            started_in, executor = _pools.get(self._key, (None, None))
            if started_in != place:
                if executor:
                    executor.shutdown(wait=False)
                executor = ProcessPoolExecutor(
                    self.size,
                    timeout=IDLE_SECONDS,
                    initializer=start_worker,
                    initargs=(self.background,),
                    env=_ONE_THREAD,
                )
                _pools[self._key] = place, executor
            return executor

    def _retire(self, executor: Any) -> None:
        with _pools_lock:
            if _pools.get(self._key, (None, None))[1] is executor:
                del _pools[self._key]
        # Not by `kill_workers`, which makes loky's manager thread fail if chunks are queued.
        for process in list((executor._processes or {}).values()):
            with suppress(OSError, ValueError):  # it has gone already
                process.terminate()
        executor.shutdown(wait=False)


class Cluster(Remote):
    def __init__(self, client: Any) -> None:
        super().__init__(max(sum(client.nthreads().values()), 1))
        self._client = client

    def submit(self, work: Work, first: int, count: int) -> Any:
        return self._client.submit(play_shipped, self._parcel(work), first, count, pure=False)

    def result(self, ticket: Any) -> Chunk:
        from distributed import KilledWorker

        try:
            chunk: Chunk = ticket.result()
        except KilledWorker as error:  # Dask has already tried it on several workers
            raise WorkerLost from error
        return chunk

    def cancel(self, ticket: Any) -> None:
        ticket.release()

    def abort(self) -> None:
        pass


def default_workers() -> int:
    from joblib.externals.loky import cpu_count

    return min(int(cpu_count()), MOST_BY_DEFAULT)


def executor_for(workers: int | None, client: Any = None) -> Executor:
    """The executor that a user's `workers` and `client` ask for."""
    if client is not None:
        if not (hasattr(client, "submit") and hasattr(client, "nthreads")):
            raise RulesError(f"client must be a dask.distributed.Client, not {client!r}.")
        return Cluster(client)
    size = default_workers() if workers is None else whole("workers", workers, 1, 512)
    return ThisProcess() if size == 1 else Pool(size)
