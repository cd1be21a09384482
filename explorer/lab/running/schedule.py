"""Sharing games out in short chunks, and handing the results back in the order of their numbers.

Whatever stops a run, what it has is therefore games 0 to n: a fair sample, with no lean towards
the short games that finish first.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from explorer.core.errors import RuleFailed
from explorer.lab.running.crews import Crew, WorkerLost
from explorer.lab.running.shipping import Chunk, Failure, Work

MOST_IN_A_CHUNK = 200
_TRIES = 3
_DIED = Failure(f"Its worker process died {_TRIES} times in a row.", "")


class GameFailed(RuleFailed):
    """A simulated game raised an error. `run` holds the games before it, where there is one."""

    game: int
    seed: int
    lane: Lane
    run: Any = None


@dataclass(eq=False)
class Lane:
    """One piece of work, of which games `done` to `stop` are still wanted."""

    work: Work
    stop: int
    done: int = 0
    sent: int = field(default=0, init=False)
    seconds_a_game: float = field(default=0.0, init=False)

    def take(self, results: list[Any]) -> None:
        """Keep the results of the next games."""
        raise NotImplementedError


@dataclass(eq=False)
class Gathered(Lane):
    results: list[Any] = field(default_factory=list)

    def take(self, results: list[Any]) -> None:
        self.results += results


def play_lanes(
    lanes: Sequence[Lane], crew: Crew, *, abreast: int = 2
) -> Generator[int, None, None]:
    """Play what the lanes lack, so many of them abreast, and yield the size of each chunk."""
    # In the background little is queued, so that results come often and new work soon starts.
    seconds, depth = (0.06, 2) if crew.background else (0.3, 4)
    pending: deque[tuple[Lane, int, Any]] = deque()
    waiting = _rewound(lanes)
    pace = 0.0  # of the latest chunk, as a guess for lanes that have had none
    alone = losses = 0  # after a worker is lost, games go singly to find one that kills it
    try:
        while waiting or pending:
            while waiting and len(pending) < (1 if alone else max(depth * crew.size, 1)):
                lane = min(waiting[:abreast], key=lambda lane: lane.sent)
                each, left = lane.seconds_a_game or pace, lane.stop - lane.sent
                count = int(seconds / each) if each and crew.size and not alone else 1
                share = left if len(waiting) > abreast else left // max(crew.size, 1)
                count = max(min(count, share, MOST_IN_A_CHUNK), 1)
                pending.append((lane, count, crew.submit(lane.work, lane.sent, count)))
                lane.sent += count
                if lane.sent == lane.stop:
                    waiting.remove(lane)
            lane, count, ticket = pending[0]
            try:
                chunk = crew.result(ticket)
            except WorkerLost:
                losses += 1
                if losses < _TRIES:
                    alone = max(alone, sum(count for _, count, _ in pending))
                    _cancel(pending, crew)
                    waiting = _rewound(lanes)
                    yield 0
                    continue
                chunk = Chunk([], 0, _DIED)
            pending.popleft()
            alone, losses = max(alone - 1, 0), 0
            lane.take(chunk.results)
            lane.done += len(chunk.results)
            if chunk.failure:
                raise _failed(lane, chunk.failure)
            pace = chunk.seconds / count
            lane.seconds_a_game = (pace + (lane.seconds_a_game or pace)) / 2
            yield count
    except KeyboardInterrupt:
        crew.abort()
        raise
    finally:
        _cancel(pending, crew)


def _rewound(lanes: Sequence[Lane]) -> list[Lane]:
    for lane in lanes:
        lane.sent = lane.done
    return [lane for lane in lanes if lane.done < lane.stop]


def _cancel(pending: deque[tuple[Lane, int, Any]], crew: Crew) -> None:
    while pending:
        crew.cancel(pending.pop()[2])


def _failed(lane: Lane, failure: Failure) -> GameFailed:
    error = GameFailed(f"Game {lane.done} of seed {lane.work.seed} failed. {failure.message}")
    error.game, error.seed, error.lane = lane.done, lane.work.seed, lane
    if failure.trace:
        error.__cause__ = RuntimeError(f"in the game:\n{failure.trace}")
    return error


@contextmanager
def progress_bar(shown: bool, total: int, done: int = 0, unit: str = "game") -> Iterator[Any]:
    """A bar that appears only if the wait is long enough to notice."""
    from tqdm.auto import tqdm

    with tqdm(total=total, initial=done, unit=unit, disable=not shown, delay=1, leave=False) as bar:
        yield bar


def finish(lanes: Sequence[Lane], crew: Crew, progress: bool) -> None:
    total, done = sum(lane.stop for lane in lanes), sum(lane.done for lane in lanes)
    with progress_bar(progress and done < total, total, done) as bar:
        for count in play_lanes(lanes, crew):
            bar.update(count)
