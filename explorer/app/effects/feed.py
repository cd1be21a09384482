"""Slow work that reports as it goes, without holding up the kernel or showing anything stale."""

import asyncio
import logging
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Generic, TypeVar

from explorer.core.errors import IllegalMove, RulesError
from explorer.lab.running.background import BackgroundPool
from explorer.lab.running.executors import Executor

T = TypeVar("T")
Reports = Generator[T | None, None, None]  # None is a pause at which the work can be dropped

_SETTLING_SECONDS = 0.04  # a dragged slider passes many values that nobody wants played
_END: Any = object()


def running_loop() -> asyncio.AbstractEventLoop | None:
    """The kernel's loop, when called from a cell. Outside a notebook there is none."""
    with suppress(RuntimeError):
        return asyncio.get_running_loop()
    return None


class Feed(Generic[T]):
    """Runs one piece of work at a time; starting another drops it.

    The work advances on a thread of its own. Widgets are set from a task on the kernel's loop,
    under the lock that callbacks hold, so a report is either current or never shown.
    """

    def __init__(
        self,
        loop: asyncio.AbstractEventLoop | None,
        lock: threading.RLock,
        show: Callable[[T], None],
        fail: Callable[[str], None],
    ) -> None:
        self._loop, self._lock, self._show, self._fail = loop, lock, show, fail
        self._executor: BackgroundPool | None = None
        self._thread = ThreadPoolExecutor(1, "explorer-feed")
        self._current: object = None
        self._running: set[Any] = set()  # a loop holds its tasks only weakly

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def start(self, work: Callable[[Executor], Reports[T]], delay: float = 0) -> None:
        self.stop()
        if self._loop and not self._loop.is_closed():
            reports = self._current = self._staffed(work)
            task = asyncio.run_coroutine_threadsafe(self._follow(reports, delay), self._loop)
            self._running.add(task)
            task.add_done_callback(self._running.discard)

    def stop(self) -> None:
        self._current = None
        if self._executor:
            self._executor.abandon()

    def give_way(self) -> None:
        if self._executor:
            self._executor.give_way()

    def _staffed(self, work: Callable[[Executor], Reports[T]]) -> Reports[T]:
        self._executor = self._executor or BackgroundPool()
        yield from work(self._executor)

    async def _follow(self, reports: Reports[T], delay: float) -> None:
        try:
            await asyncio.sleep(max(delay, _SETTLING_SECONDS))
            while self._current is reports:
                report = await asyncio.wrap_future(self._thread.submit(next, reports, _END))
                if report is _END:
                    break
                with self._lock:
                    if report is not None and self._current is reports:
                        self._show(report)
        except Exception as error:
            expected = isinstance(error, RulesError | IllegalMove)
            with self._lock:
                if self._current is reports:
                    if not expected:
                        logging.getLogger("explorer").exception("Unexpected error in the app")
                    self._fail(str(error) if expected else f"Unexpected error: {error!r}")
        finally:
            with suppress(RuntimeError):  # the interpreter is shutting down
                self._thread.submit(reports.close)
