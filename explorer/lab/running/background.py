"""The app's workers, which are never waited for, and give way to newer work and to the page."""

from __future__ import annotations

import time

from explorer.lab.running.executors import Pool, Ticket, default_workers
from explorer.lab.running.shipping import Chunk, Work

PATIENCE_SECONDS = 2.0
_GIVING_WAY_SECONDS = 5.0  # longer than a person takes to read a step


class BackgroundPool(Pool):
    """Takes a chunk only when a worker is free, since loky cannot give back one that it holds."""

    chunk_seconds, depth, niceness = 0.06, 2, 3  # results come often, and new work soon starts

    def __init__(self) -> None:
        super().__init__(default_workers())
        self._playing: list[Ticket] = []
        self._dropped: dict[Ticket, float] = {}  # and since when
        self._giving_way_until = 0.0

    @property
    def waiting(self) -> bool:
        """Whether workers have chunks, so that there is no hurry to ask again."""
        return any(not ticket.future.done() for ticket in self._playing)

    def has_room(self) -> bool:
        self._playing = [ticket for ticket in self._playing if not ticket.future.done()]
        spare = time.monotonic() < self._giving_way_until
        return len(self._playing) < max(self.size - spare, 1)

    def submit(self, work: Work, first: int, count: int) -> Ticket:
        self._playing.append(super().submit(work, first, count))
        return self._playing[-1]

    def result(self, ticket: Ticket) -> Chunk | None:
        return super().result(ticket) if ticket.future.done() else None

    def cancel(self, ticket: Ticket) -> None:
        self._dropped[ticket] = time.monotonic()
        self._giving_way_until = 0.0

    def give_way(self) -> None:
        """Leave a core free for a while.

        A low priority is not enough: Linux shares time between sessions or services first, and
        the browser is in another than the workers.
        """
        self._giving_way_until = time.monotonic() + _GIVING_WAY_SECONDS

    def end_stuck_games(self) -> bool:
        """Replace workers that dropped chunks hold up. True while any such chunk is under way."""
        now = time.monotonic()
        for ticket, since in list(self._dropped.items()):
            if ticket.future.done():
                del self._dropped[ticket]
            elif not ticket.workers.started.done():
                self._dropped[ticket] = now
            elif now > since + PATIENCE_SECONDS:
                self._retire(ticket.workers)
        return bool(self._dropped)
