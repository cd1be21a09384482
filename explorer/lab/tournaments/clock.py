"""The clock by which a bot's moves are timed, in the process that plays the game."""

from __future__ import annotations

import mmap
import signal
import struct
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

FACE = struct.Struct("qqq")  # a `Reading`, in memory that the referee can see too
NOBODY = -1
_TICKS = 10  # in the time for a move


class Reading(NamedTuple):
    seat: int  # that is thinking
    round: int
    move: int  # differs from one move to the next


class Overran(BaseException):
    """No `except Exception` in a bot can stop it."""


class Clock:
    """Counts the time that a bot computes or sleeps, but hardly that for which a busy machine
    keeps it waiting: ticks that fall due meanwhile count as one."""

    def __init__(self, seconds: float, face: mmap.mmap | None) -> None:
        """Without a `face` there is no referee in another process, and no signal is ours to use."""
        self._seconds, self._face = seconds, face
        self.in_a_worker = face is not None
        self._ticking = self.in_a_worker and hasattr(signal, "setitimer")
        self._now = time.process_time if self._ticking else time.monotonic
        self._thinking, self._ticks, self._began, self._moves = False, 0, 0.0, 0

    @contextmanager
    def running(self) -> Iterator[None]:
        if not self._ticking:
            yield
            return
        signal.signal(signal.SIGALRM, self._tick)
        signal.setitimer(signal.ITIMER_REAL, *[self._seconds / _TICKS] * 2)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)

    def timed(self, seat: int, round: int, move: Callable[[], T]) -> T:
        """The result of `move`, or `Overran`."""
        self._moves += 1
        self._show(Reading(seat, round, self._moves))
        self._ticks, self._began, tracer = 0, self._now(), sys.gettrace()
        try:
            self._thinking = True
            if self._face is None:
                sys.settrace(self._trace)
            answer = move()
            self._check()
            return answer
        finally:
            self._thinking = False
            if self._face is None:
                sys.settrace(tracer)
            self._show(Reading(NOBODY, round, self._moves))

    def _show(self, reading: Reading) -> None:
        if self._face is not None:
            FACE.pack_into(self._face, 0, *reading)

    def _tick(self, *_: object) -> None:
        self._ticks += 1
        self._check()

    def _trace(self, *_: object) -> Any:
        self._check()
        return self._trace

    def _check(self) -> None:
        if self._thinking and (self._ticks > _TICKS or self._now() - self._began > self._seconds):
            raise Overran
