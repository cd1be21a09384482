"""Playing a tournament's games in processes that can be replaced, one game in each at a time.

A clock in the worker stops most bots that overrun. One that cannot be interrupted, or that ends
its process, is seen from here, and its game is played again with a stand-in from the start.
"""

from __future__ import annotations

import mmap
import os
import pickle
import time
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from explorer.core.errors import RuleFailed, RulesError
from explorer.core.garbage import collecting_rarely
from explorer.lab.running.executors import ONE_THREAD, has_processes
from explorer.lab.running.shipping import packed, start_worker
from explorer.lab.tournaments.bouts import ERROR, TIME, Bout, Contest, Forfeit
from explorer.lab.tournaments.clock import FACE, NOBODY, Clock, Reading

GRACE_SECONDS = 1.0
_LOOK_SECONDS = 0.1
_TRIES = 3  # of a game whose process dies while no bot is thinking

_here: dict[str, Any] = {}  # in a worker: its contest and its clock


class _Task(NamedTuple):
    number: int
    lineup: Sequence[str]
    barred: tuple[Forfeit, ...] = ()
    deaths: int = 0


def play_all(
    contest: Contest, lineups: Sequence[Sequence[str]], workers: int
) -> Generator[tuple[int, Bout], None, None]:
    """Each game's number and result, as it finishes."""
    waiting = deque(map(_Task, range(len(lineups)), lineups))
    if not has_processes():
        contest.warm_up(len(lineups[0]))
        clock = Clock(contest.seconds, None)
        yield from ((task.number, _play(contest, clock, task)) for task in waiting)
        return
    parcel = _packed(contest)
    with TemporaryDirectory() as folder, ExitStack() as closing:
        desks = [_Desk(contest, parcel, Path(folder, str(n))) for n in range(workers)]
        for desk in desks:
            closing.callback(desk.close)
        while waiting or any(desk.future for desk in desks):
            for desk in desks:
                if waiting and not desk.future:
                    desk.begin(waiting.popleft())
            wait([desk.future for desk in desks if desk.future], _LOOK_SECONDS, FIRST_COMPLETED)
            for desk in desks:
                if isinstance(result := desk.look(), Bout):
                    yield desk.task.number, result
                elif result:
                    waiting.appendleft(result)


def _packed(contest: Contest) -> bytes:
    try:
        return packed(contest)
    except RulesError as error:
        culprit = "Your rules hold"
        if _can_be_packed(replace(contest, entrants={})):
            for name, bot in contest.entrants.items():
                if not _can_be_packed(replace(contest, entrants={name: bot})):
                    culprit = f"The bot of {name!r} holds"
        raise RulesError(
            f"{culprit} something that cannot be copied to another process ({error.__cause__})."
        ) from error


def _can_be_packed(contest: Contest) -> bool:
    try:
        return bool(packed(contest))
    except RulesError:
        return False


class _Desk:
    """One worker process, and the face of its clock."""

    task: _Task

    def __init__(self, contest: Contest, parcel: bytes, path: Path) -> None:
        self._contest, self._parcel, self._path = contest, parcel, path
        path.write_bytes(bytes(FACE.size))
        self._face = _mapped(path)
        self._loky: Any = None
        self.future: Future[Bout] | None = None
        self._seen, self._still = Reading(NOBODY, 0, 0), 0.0
        self._looked_at = time.monotonic()

    def begin(self, task: _Task) -> None:
        from joblib.externals.loky import ProcessPoolExecutor

        FACE.pack_into(self._face, 0, NOBODY, 0, 0)
        if not self._loky:
            start: Any = {"initializer": start_worker, "initargs": (os.getpid(), 0)}
            self._loky = ProcessPoolExecutor(1, env=ONE_THREAD, **start)
        self.task = task
        try:
            self.future = self._loky.submit(_play_shipped, self._parcel, self._path, task)
        except BrokenExecutor:  # it died while idle
            self._dismiss()
            self.begin(task)

    def look(self) -> Bout | _Task | None:
        """The game's result; or the game, if it must be played again; or None while it goes on."""
        if not self.future:
            return None
        if not self.future.done():
            return self._again(TIME, self._contest.too_slow) if self._is_stuck() else None
        try:
            bout, self.future = self.future.result(), None
        except BrokenExecutor:
            return self._again(ERROR, "It ended the process in which it ran.")
        return bout

    def _reading(self) -> Reading:
        return Reading(*FACE.unpack_from(self._face))

    def _is_stuck(self) -> bool:
        reading, now = self._reading(), time.monotonic()
        # If this process was held up too, as on a laptop that slept, that is not the bot's time.
        waited = min(now - self._looked_at, 2 * _LOOK_SECONDS)
        self._still = self._still + waited if reading == self._seen else 0.0
        self._seen, self._looked_at = reading, now
        return reading.seat != NOBODY and self._still > 2 * self._contest.seconds + GRACE_SECONDS

    def _again(self, cause: str, reason: str) -> _Task:
        task, (seat, round, _) = self.task, self._seen if cause == TIME else self._reading()
        self._dismiss()
        if seat != NOBODY:
            return task._replace(barred=(*task.barred, Forfeit(seat, round, cause, reason)))
        if task.deaths + 1 == _TRIES:
            raise RuleFailed(f"The process that played game {task.number} died {_TRIES} times.")
        return task._replace(deaths=task.deaths + 1)

    def _dismiss(self) -> None:
        import psutil

        if self._loky:
            for process in list((self._loky._processes or {}).values()):
                with suppress(psutil.Error):  # it has gone already
                    psutil.Process(process.pid).kill()
            self._loky.shutdown()
        self._loky = self.future = None

    def close(self) -> None:
        self._dismiss()
        self._face.close()


def _mapped(path: Path) -> mmap.mmap:
    with path.open("r+b") as file:
        return mmap.mmap(file.fileno(), FACE.size)


def _play_shipped(parcel: bytes, face: Path, task: _Task) -> Bout:
    if not _here:
        try:
            contest = pickle.loads(parcel)  # made by `packed` in the calling process, never a file
        except Exception as error:
            problem = f"{type(error).__name__}: {error}"
            raise RulesError(f"A worker could not load the bots and rules ({problem}).") from None
        _here.update(contest=contest, clock=Clock(contest.seconds, _mapped(face)))
        contest.warm_up(len(task.lineup))
    return _play(_here["contest"], _here["clock"], task)


@collecting_rarely()
def _play(contest: Contest, clock: Clock, task: _Task) -> Bout:
    try:
        return contest.play(task.number, task.lineup, clock, task.barred)
    except RulesError as error:  # no bot's fault, so every game might meet it
        raise RuleFailed(f"Game {task.number} of seed {contest.seed} failed. {error}") from error
