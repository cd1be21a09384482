"""Slow work that reports as it goes, without holding up the kernel or showing anything stale."""

import asyncio
import logging
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from typing import Generic, TypeVar

from explorer.app.session import Session
from explorer.bots.lessons import learning_text
from explorer.core.errors import IllegalMove, RulesError
from explorer.lab.running.background import BackgroundPool
from explorer.lab.running.executors import Executor, has_processes

T = TypeVar("T")
# None is a pause. The kernel is deaf between two yields, so they must come often.
Reports = Generator[T | None, None, None]

_SETTLING_SECONDS = 0.04  # a dragged slider passes many values that nobody wants played
_SLICE_SECONDS = 0.02
_REST_SECONDS = 0.004  # between slices; a message takes several turns of the loop to arrive
_QUIET_SECONDS = 0.5  # a click is followed by more messages, and by drawing
_MOST_QUIETS = 4  # in a row, so that a game on autoplay does not stop the figures for good


def running_loop() -> asyncio.AbstractEventLoop | None:
    """The kernel's loop, when called from a cell. Outside a notebook there is none."""
    with suppress(RuntimeError):
        return asyncio.get_running_loop()
    return None


class Feed(Generic[T]):
    """Advances one piece of work at a time, in slices on the loop. Starting another drops it.

    Clicks may call `start` and `stop` from another thread. A report is shown under the lock that
    they hold, so it is either current or never shown.
    """

    def __init__(
        self,
        loop: asyncio.AbstractEventLoop | None,
        session: Session,
        show: Callable[[T], None],
        fail: Callable[[str], None],
    ) -> None:
        self._loop, self._session, self._show, self._fail = loop, session, show, fail
        self._pool: BackgroundPool | None = None
        self._here, self._progress = Executor(), ""
        self._current: object = None
        self._task: Future[None] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._task and not self._task.done())

    def start(self, work: Callable[[Executor], Reports[T]], delay: float = 0) -> None:
        self.stop()
        if self._loop and not self._loop.is_closed():
            reports = self._current = self._staffed(work)
            self._task = asyncio.run_coroutine_threadsafe(self._follow(reports, delay), self._loop)

    def stop(self) -> None:
        self._current = None
        if self._task and self._loop and not self._loop.is_closed():
            self._task.cancel()

    def give_way(self) -> None:
        if self._pool:
            self._pool.give_way()

    def _staffed(self, work: Callable[[Executor], Reports[T]]) -> Reports[T]:
        if has_processes():  # not sooner, as joblib loads slowly
            self._pool = self._pool or BackgroundPool()
        yield from work(self._pool or self._here)

    async def _follow(self, reports: Reports[T], delay: float) -> None:
        try:
            await asyncio.sleep(max(delay, _SETTLING_SECONDS))
            with closing(reports):
                rested = time.monotonic()
                for report in reports:
                    if report is not None:
                        self._tell(reports, partial(self._show, report))
                    self._tell_progress()
                    waiting = self._pool and self._pool.waiting
                    if waiting or time.monotonic() > rested + _SLICE_SECONDS:
                        await self._rest()
                        rested = time.monotonic()
        except (RulesError, IllegalMove) as error:
            self._tell(reports, partial(self._fail, str(error)))
        except Exception as error:
            logging.getLogger("explorer").exception("Unexpected error in the app")
            self._tell(reports, partial(self._fail, f"Unexpected error: {error!r}"))
        finally:
            self._tell_progress()
            self._end_stuck_games()

    def _tell_progress(self) -> None:
        share = (self._pool or self._here).learning
        text = "" if share is None else learning_text(round(share * 20) / 20)
        if text != self._progress:
            with self._session.lock:
                self._progress = text
                self._session.add_progress(text)

    def _tell(self, reports: Reports[T], tell: Callable[[], None]) -> None:
        with self._session.lock:
            if self._current is reports:
                tell()

    async def _rest(self) -> None:
        """Let messages in. Where games take the kernel's own time, a person goes first."""
        await asyncio.sleep(_REST_SECONDS)
        for _ in range(0 if self._pool else _MOST_QUIETS):
            if (left := self._session.acted_at + _QUIET_SECONDS - time.monotonic()) > 0:
                await asyncio.sleep(left)

    def _end_stuck_games(self) -> None:
        if self._pool and self._pool.end_stuck_games() and self._loop:
            self._loop.call_later(0.1, self._end_stuck_games)
