"""Sending work to another process, and what that process does with it."""

from __future__ import annotations

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from functools import lru_cache
from types import ModuleType
from typing import Any, NamedTuple, Protocol

import cloudpickle

from explorer.bots.lessons import learning_elsewhere
from explorer.core.errors import IllegalMove, NotLearnt, RulesError
from explorer.core.garbage import collecting_rarely
from explorer.core.origins import is_users

_BY_VALUE = threading.Lock()  # cloudpickle's register of such modules is global


class WithOwnCode(Protocol):
    @property
    def own_code(self) -> list[Any]: ...


class Work(WithOwnCode, Protocol):
    """Numbered games that can be played anywhere, in any order, with the same results."""

    @property
    def seed(self) -> int: ...

    def play(self, number: int) -> Any: ...


class Failure(NamedTuple):
    message: str
    trace: str


class Chunk(NamedTuple):
    """The results of consecutive games. After a failure, the game that follows them failed."""

    results: list[Any]
    seconds: float
    failure: Failure | None = None
    unlearnt: int = 0  # that game needs the lesson of the work's `rules`, for so many seats


@collecting_rarely()
def play_chunk(work: Work, first: int, count: int) -> Chunk:
    results, began = [], time.perf_counter()
    for number in range(first, first + count):
        try:
            with learning_elsewhere(lambda rules, _: rules is getattr(work, "rules", None)):
                results.append(work.play(number))
        except NotLearnt as lack:
            return Chunk(results, 0, None, lack.seats)
        except Exception as error:
            kind = (
                "" if isinstance(error, RulesError | IllegalMove) else f"{type(error).__name__}: "
            )
            return Chunk(results, 0, Failure(f"{kind}{error}", traceback.format_exc()))
    return Chunk(results, time.perf_counter() - began)


def play_shipped(parcel: bytes, first: int, count: int) -> Chunk:
    try:
        work = _unpacked(parcel, threading.get_ident())
    except Exception as error:
        message = (
            f"A worker could not load your code ({type(error).__name__}: {error}). "
            "Install what it needs there, or pass workers=1."
        )
        return Chunk([], 0, Failure(message, traceback.format_exc()))
    return play_chunk(work, first, count)


@lru_cache(maxsize=16)
def _unpacked(parcel: bytes, thread: int) -> Work:
    """Kept between chunks, with the tables in its rule set's memo. Threads share none."""
    work: Work = pickle.loads(parcel)  # made by `packed` in the calling process, never a file
    return work


def packed(work: WithOwnCode) -> bytes:
    """The work as bytes. A user's modules go along, as a worker may have an old copy or none."""
    with _BY_VALUE:
        registered = cloudpickle.list_registry_pickle_by_value()
        modules = [each for each in _own_modules(work) if each.__name__ not in registered]
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        try:
            with suppress(Exception):  # what cannot be copied may still be importable
                return bytes(cloudpickle.dumps(work))
        finally:
            for module in modules:
                cloudpickle.unregister_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(work))
    except Exception as error:
        raise RulesError(
            f"Your rule, bot or metric uses something that cannot be sent to a worker ({error}). "
            "Pass workers=1 to play in this process."
        ) from error


def _own_modules(work: WithOwnCode) -> set[ModuleType]:
    found = (sys.modules.get(getattr(code, "__module__", None) or "") for code in work.own_code)
    return {module for module in found if module and is_users(module)}


def start_worker(parent: int, niceness: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    import psutil  # on Windows, `getppid` goes on naming a parent that has died

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
