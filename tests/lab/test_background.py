"""The app's queue of chunks, with workers that finish only when told to."""

from concurrent.futures import Future
from queue import Queue

import pytest

from explorer.lab.running import background
from explorer.lab.running.background import Abandoned, BackgroundPool
from explorer.lab.running.executors import Pool
from explorer.lab.running.live import Shelf
from tests.lab.toys import DASH, SHORT

PATIENCE = 90


@pytest.fixture
def started(monkeypatch):
    """The number and future of each chunk that one of two workers has taken."""
    taken, futures = Queue(), []

    def submit(pool, work, first, count):
        futures.append(Future())
        taken.put((first, futures[-1]))
        return "executor", futures[-1]

    monkeypatch.setattr(background, "default_workers", lambda: 2)
    monkeypatch.setattr(background, "_GIVING_WAY_SECONDS", PATIENCE)
    monkeypatch.setattr(Pool, "_parcel", lambda pool, work: b"")
    monkeypatch.setattr(Pool, "submit", submit)
    yield lambda: taken.get(timeout=PATIENCE)
    for future in futures:
        future.cancel()


def test_new_work_never_waits_behind_chunks_that_were_only_queued(started):
    pool = BackgroundPool()
    old = [pool.submit(None, number, 1) for number in range(6)]
    playing = dict([started(), started()])
    pool.abandon()
    with pytest.raises(Abandoned):
        pool.result(old[0])
    new = pool.submit(None, 100, 1)
    playing[0].set_result("old")
    number, future = started()
    future.set_result("new")
    assert (number, pool.result(new)) == (100, "new")


def test_a_worker_rests_while_a_person_steps(started):
    pool = BackgroundPool()
    pool.give_way()
    tickets = [pool.submit(None, number, 1) for number in range(2)]
    for _ in tickets:
        number, future = started()
        with pool._change:
            assert len(pool._playing) == 1 and not pool._has_room()
        future.set_result(number)
    assert [pool.result(ticket) for ticket in tickets] == [0, 1]


def test_the_shelf_keeps_the_runs_of_one_game_only():
    shelf = Shelf()
    first = shelf.store(SHORT, None, 2)
    shelf.store(SHORT.tweak(defense_dice=3), None, 2)
    assert shelf.store(SHORT, None, 2) is first
    shelf.store(DASH, None, 2)
    assert shelf.store(SHORT, None, 2) is not first
