"""Sharing games out in short chunks, and handing the results back in the order of their numbers.

Whatever stops a run, what it has is therefore games 0 to n: a fair sample, with no lean towards
the short games that finish first.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from explorer.bots.lessons import WHILE_LEARNING, keep_lesson, known_lesson, learning_text
from explorer.core.errors import RuleFailed
from explorer.core.progress import progress_bar
from explorer.core.rules import Rules
from explorer.lab.running.executors import Executor, Stopped, WorkerLost
from explorer.lab.running.shipping import Chunk, Failure, Work

MOST_IN_A_CHUNK = 200
_TRIES = 3
_DIED = Failure(f"Its worker process died {_TRIES} times in a row.", "")


class GameFailed(Stopped, RuleFailed):
    """A simulated game raised an error."""

    game: int
    seed: int
    failure: Failure


@dataclass(eq=False)
class Batch:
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
class Gathered(Batch):
    results: list[Any] = field(default_factory=list)

    def take(self, results: list[Any]) -> None:
        self.results += results


def play_batches(
    batches: Sequence[Batch], executor: Executor, *, abreast: int = 2
) -> Generator[int, None, None]:
    """Play what the batches lack, so many of them abreast, and yield the size of each chunk.

    It yields 0 while the executor has none ready.
    """
    pending: deque[tuple[Batch, int, Any]] = deque()
    waiting = _rewound(batches)
    pace = 0.0  # of the latest chunk, as a guess for batches that have had none
    alone = losses = 0  # after a worker is lost, games go singly to find one that kills it
    try:
        while waiting or pending:
            most = 1 if alone else max(executor.depth * executor.size, 1)
            while waiting and len(pending) < most and executor.has_room():
                batch = min(waiting[:abreast], key=lambda batch: batch.sent)
                each, left = batch.seconds_a_game or pace, batch.stop - batch.sent
                count = int(executor.chunk_seconds / each) if each and not alone else 1
                share = left if len(waiting) > abreast else left // max(executor.size, 1)
                count = max(min(count, share, MOST_IN_A_CHUNK), 1)
                pending.append((batch, count, executor.submit(batch.work, batch.sent, count)))
                batch.sent += count
                if batch.sent == batch.stop:
                    waiting.remove(batch)
            if not pending:
                yield 0
                continue
            batch, count, ticket = pending[0]
            try:
                chunk = executor.result(ticket)
            except WorkerLost:
                losses += 1
                if losses < _TRIES:
                    alone = max(alone, sum(count for _, count, _ in pending))
                    _cancel(pending, executor)
                    waiting = _rewound(batches)
                    yield 0
                    continue
                chunk = Chunk([], 0, _DIED)
            if chunk is None:
                yield 0
                continue
            pending.popleft()
            alone, losses = max(alone - 1, 0), 0
            batch.take(chunk.results)
            batch.done += len(chunk.results)
            if chunk.failure:
                raise _failed(batch, chunk.failure)
            if chunk.unlearnt:
                _cancel(pending, executor)
                yield len(chunk.results)
                try:
                    yield from learn_on(executor, batch.work.rules, chunk.unlearnt)  # type: ignore[attr-defined]
                except GameFailed as error:
                    why, trace = error.failure
                    raise _failed(batch, Failure(f"{WHILE_LEARNING} {why}", trace)) from error
                executor.forget(batch.work)
                waiting = _rewound(batches)
                continue
            pace = chunk.seconds / count
            batch.seconds_a_game = (pace + (batch.seconds_a_game or pace)) / 2
            yield count
    except Stopped as error:
        error.batch = batch
        raise
    except KeyboardInterrupt:
        executor.abort()
        raise
    finally:
        _cancel(pending, executor)


def learn_on(executor: Executor, rules: Rules, seats: int) -> Generator[int, None, None]:
    """Have the bots learn these rules, unless they have. It yields 0 between chunks of practice."""
    from explorer.bots.learning import learn

    learning, notes, done = learn(rules, seats), None, 0.0
    try:
        while not known_lesson(rules, seats):
            practice, share = learning.send(notes)  # type: ignore[arg-type]
            batch = Gathered(practice, practice.games)
            with closing(play_batches([batch], executor)) as chunks:
                for _ in chunks:
                    executor.learning = done + (share - done) * batch.done / batch.stop
                    yield 0
            notes, done = batch.results, share
    except StopIteration as stop:
        keep_lesson(rules, seats, stop.value)
    finally:
        executor.learning = None


def _rewound(batches: Sequence[Batch]) -> list[Batch]:
    for batch in batches:
        batch.sent = batch.done
    return [batch for batch in batches if batch.done < batch.stop]


def _cancel(pending: deque[tuple[Batch, int, Any]], executor: Executor) -> None:
    while pending:
        executor.cancel(pending.pop()[2])


def _failed(batch: Batch, failure: Failure) -> GameFailed:
    error = GameFailed(f"Game {batch.done} of seed {batch.work.seed} failed. {failure.message}")
    error.game, error.seed, error.failure = batch.done, batch.work.seed, failure
    if failure.trace:
        error.__cause__ = RuntimeError(f"in the game:\n{failure.trace}")
    return error


def finish(batches: Sequence[Batch], executor: Executor, progress: bool) -> None:
    total, done = sum(batch.stop for batch in batches), sum(batch.done for batch in batches)
    with progress_bar(progress and done < total, total, done) as bar:
        for count in play_batches(batches, executor):
            share = executor.learning
            bar.set_description_str("" if share is None else learning_text(share), refresh=False)
            bar.miniters = share is None  # at 0, it is drawn though no game is added
            bar.update(count)
