"""The app's workers, which give way to newer work and to the page."""

from __future__ import annotations

import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from explorer.lab.running.executors import Pool, default_workers
from explorer.lab.running.shipping import Chunk, Work

PATIENCE_SECONDS = 2.0
_GIVING_WAY_SECONDS = 5.0  # longer than a person takes to read a step


class Abandoned(Exception):
    """Nobody wants this chunk any more."""


class BackgroundPool(Pool):
    """Chunks wait here until a worker is free, since loky cannot take back one that it holds."""

    background = True

    def __init__(self) -> None:
        super().__init__(default_workers())
        self._couriers = ThreadPoolExecutor(self.size, "explorer-courier")
        self._change = threading.Condition()
        self._wanted: set[Future[Chunk]] = set()
        self._playing: list[Any] = []  # tickets of the chunks that workers hold
        self._giving_way_until = 0.0
        self._warm: Any = None  # the executor that has given a result

    def submit(self, work: Work, first: int, count: int) -> Future[Chunk]:
        self._parcel(work)  # here, so that couriers never pack it twice
        ticket: Future[Chunk] = Future()
        with self._change:
            self._wanted.add(ticket)
        self._couriers.submit(self._deliver, ticket, work, first, count)
        return ticket

    def result(self, ticket: Future[Chunk]) -> Chunk:
        with self._change:
            self._change.wait_for(lambda: ticket not in self._wanted)
        if not ticket.done():
            raise Abandoned
        return ticket.result()

    def cancel(self, ticket: Future[Chunk]) -> None:
        with self._change:
            self._wanted.discard(ticket)
            self._change.notify_all()

    def give_way(self) -> None:
        """Leave a core free for a while.

        A low priority is not enough: Linux shares time between sessions or services first, and
        the browser is in another than the workers.
        """
        self._giving_way_until = time.monotonic() + _GIVING_WAY_SECONDS

    def abandon(self) -> None:
        """Drop every chunk. If those under way hold the workers up, start other workers."""
        with self._change:
            self._wanted.clear()
            self._giving_way_until = 0.0
            self._change.notify_all()
            old = [ticket for ticket in self._playing if ticket[0] is self._warm]
        if old:
            timer = threading.Timer(PATIENCE_SECONDS, self._replace_if_stuck, [old])
            timer.daemon = True
            timer.start()

    def _replace_if_stuck(self, tickets: list[Any]) -> None:
        for executor in {executor for executor, future in tickets if not future.done()}:
            self._retire(executor)

    def _deliver(self, ticket: Future[Chunk], work: Work, first: int, count: int) -> None:
        held = None
        try:
            with self._change:
                self._change.wait_for(lambda: ticket not in self._wanted or self._has_room())
                if ticket not in self._wanted:
                    return
                self._playing.append(held := super().submit(work, first, count))
            ticket.set_result(super().result(held))
            self._warm = held[0]
        except Exception as error:
            ticket.set_exception(error)
        finally:
            with self._change:
                self._playing = [each for each in self._playing if each is not held]
                self.cancel(ticket)

    def _has_room(self) -> bool:
        spare = time.monotonic() < self._giving_way_until
        return len(self._playing) < max(self.size - spare, 1)
