"""The app's workers, which are polled from the event loop."""

import asyncio
import threading
import time
from concurrent.futures import Future
from dataclasses import replace

import pytest

import explorer as rx
from explorer.app.effects.feed import Feed, running_loop
from explorer.app.session import Session
from explorer.lab.running import background
from explorer.lab.running.background import BackgroundPool
from explorer.lab.running.executors import Pool, Ticket
from explorer.lab.running.job import new_job
from explorer.lab.running.live import Shelf
from explorer.lab.running.schedule import Gathered, play_batches
from explorer.lab.running.shipping import Chunk
from tests.lab.test_effects_widgets import until
from tests.lab.toys import DASH, SHORT

JOB = new_job(DASH, 2, 1)


@pytest.fixture
def taken(monkeypatch):
    """The seed and future of each chunk that two workers have taken. They finish when told to."""
    chunks = []

    def submit(pool, work, first, count):
        chunks.append((work.seed, Future()))
        return Ticket(None, chunks[-1][1])

    monkeypatch.setattr(background, "default_workers", lambda: 2)
    monkeypatch.setattr(background, "_GIVING_WAY_SECONDS", 600)
    monkeypatch.setattr(Pool, "submit", submit)
    return chunks


def test_new_work_never_waits_behind_chunks_that_were_only_planned(taken):
    pool = BackgroundPool()
    old = play_batches([Gathered(JOB, 50)], pool)
    assert [next(old), next(old)] == [0, 0]
    old.close()
    new = play_batches([Gathered(replace(JOB, seed=2), 50)], pool)
    next(new)
    taken[0][1].set_result(Chunk(["old"], 1))
    next(new)
    assert [seed for seed, _ in taken] == [1, 1, 2]


def test_a_worker_rests_while_a_person_steps(taken):
    pool, batch = BackgroundPool(), Gathered(JOB, 3)
    pool.give_way()
    for count in play_batches([batch], pool):
        if not count:
            (playing,) = [future for _, future in taken if not future.done()]
            playing.set_result(Chunk([len(taken)], 1))
    assert batch.results == [1, 2, 3]


def test_a_stuck_game_does_not_block_later_work(monkeypatch, tmp_path):
    monkeypatch.setattr(background, "default_workers", lambda: 1)
    monkeypatch.setattr(background, "PATIENCE_SECONDS", 0.1)
    marker, shown = tmp_path / "stuck", []
    stuck = DASH.on("game_started", lambda table, event: marker.touch() or time.sleep(600))

    def playing(job):
        def work(executor):
            batch = Gathered(job, 3)
            yield from (None for _ in play_batches([batch], executor))
            yield batch.results, threading.current_thread()

        return work

    async def main():
        feed = Feed(running_loop(), Session(rx.Game(DASH)), shown.append, shown.append)
        feed.start(playing(new_job(stuck, 2, 1)))
        await until(marker.exists)
        feed.start(playing(JOB))
        await until(lambda: not feed.busy)

    asyncio.run(main())
    assert shown == [([JOB.play(number) for number in range(3)], threading.current_thread())]


def test_the_shelf_keeps_the_runs_of_one_game_only():
    shelf = Shelf()
    first = shelf.store(SHORT, None, 2)
    shelf.store(SHORT.tweak(defense_dice=3), None, 2)
    assert shelf.store(SHORT, None, 2) is first
    shelf.store(DASH, None, 2)
    assert shelf.store(SHORT, None, 2) is not first
