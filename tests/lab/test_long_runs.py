"""Workers, clusters, failures, interruptions and the cache."""

import os
import subprocess
import sys
import threading
import time

import pytest

import explorer as rx
from explorer.lab.running import cache, executors, job, parts, stores
from tests.lab.toys import DASH, QUIET, SHORT, assert_same


@pytest.fixture(scope="module")
def alone():
    run = rx.simulate(SHORT, games=16, cache=False, **QUIET)
    assert len(run.battles)  # now, and not while a test counts the games that are played
    return run


@pytest.fixture
def played(monkeypatch):
    """The numbers of the games that this process plays."""
    numbers, play = [], job.Job.play
    monkeypatch.setattr(job.Job, "play", lambda self, n: numbers.append(n) or play(self, n))
    return numbers


def dying_once(marker):
    """Rules that end their worker's process in the first game 9, and are otherwise SHORT."""
    parent = os.getpid()

    def die(table, event):
        if table.chance._game == 9 and os.getpid() != parent and not marker.exists():
            marker.touch()
            os._exit(1)

    return SHORT.on("game_started", die)


def failing_in(number, error):
    def trouble(table, event):
        if table.chance._game == number:
            raise error

    return SHORT.on("game_started", trouble)


def test_workers_give_the_same_results_even_if_one_dies(alone, tmp_path):
    assert_same(rx.simulate(SHORT, games=16, workers=2, cache=False), alone)
    assert_same(rx.simulate(dying_once(tmp_path / "died"), games=16, workers=2), alone)
    assert (tmp_path / "died").exists()


class TestDask:
    @pytest.fixture(scope="class")
    @staticmethod
    def cluster(tmp_path_factory):
        from distributed import LocalCluster

        local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
        local["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
        folder = tmp_path_factory.mktemp("dask")
        with LocalCluster(n_workers=1, threads_per_worker=2, local_directory=folder, **local) as it:
            yield it

    @pytest.fixture
    def client(self, cluster):
        from distributed import Client

        cluster.scale(1)
        with Client(cluster) as client:
            client.wait_for_workers(1)
            yield client

    def test_the_results_are_the_same_even_if_a_worker_dies(self, client, alone, tmp_path):
        assert_same(rx.simulate(dying_once(tmp_path / "died"), games=16, client=client), alone)
        assert (tmp_path / "died").exists()

    def test_a_worker_of_another_release_is_refused(self, client):
        client.run(exec, "import explorer; explorer.__version__ = '0.0.9'")
        with pytest.raises(rx.RulesError, match=r"a Dask worker has 0\.0\.9"):
            rx.simulate(SHORT, games=2, client=client, cache=False)
        client.run(exec, f"import explorer; explorer.__version__ = {rx.__version__!r}")

    @pytest.mark.parametrize("mishap", ["close", "restart", "lose every worker"])
    @pytest.mark.filterwarnings("ignore:The Dask cluster has no workers")
    def test_a_mishap_keeps_the_games_so_far(self, cluster, client, monkeypatch, mishap):
        monkeypatch.setattr(executors, "SECONDS_WITHOUT_WORKERS", 0)
        take, due = stores.InMemory.take, [getattr(client, mishap, lambda: cluster.scale(0))]

        def take_then_break(store, results):
            take(store, results)
            if due:
                due.pop()()

        monkeypatch.setattr(stores.InMemory, "take", take_then_break)
        cause = "restarted, closed" if " " not in mishap else "no workers"
        with pytest.raises(rx.RulesError, match=cause) as caught:
            rx.simulate(DASH, games=10**7, client=client, progress=False)
        assert caught.value.run.games.game.tolist()[:1] == [0]


def test_workers_end_with_their_parent_even_where_getppid_cannot_tell():
    worker = """if True:
        import os, sys, time
        from explorer.lab.running.shipping import start_worker
        os.getppid = lambda: 1
        start_worker(int(sys.argv[1]), 0)
        print(flush=True), time.sleep(80)"""
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as parent:
        command = [sys.executable, "-c", worker, str(parent.pid)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
            child.stdout.readline()
            assert child.poll() is None
            parent.kill()
            assert child.wait() == 1


@pytest.mark.parametrize("workers", [1, 2])
def test_a_rule_that_raises_names_its_game_and_keeps_the_earlier_ones(alone, workers):
    with pytest.raises(rx.RulesError, match=r"Game 5 of seed 1 .*'trouble'.*boom") as caught:
        rx.simulate(failing_in(5, KeyError("boom")), games=16, workers=workers)
    assert (caught.value.game, caught.value.seed) == (5, 1)
    assert caught.value.run.games.equals(alone.games.head(5))


def test_a_bot_that_raises_names_its_game():
    class Clumsy(rx.Bot):
        def answer(self, view, question):
            return 1 / 0

    with pytest.raises(rx.RulesError, match=r"Game 0 of seed 8 .*Clumsy.*ZeroDivisionError"):
        rx.simulate(SHORT, games=4, players=[Clumsy(), "balanced"], seed=8, workers=2)


def test_what_cannot_be_sent_to_a_worker_says_so():
    lock = threading.Lock()
    with pytest.raises(rx.RulesError, match="workers=1"):
        rx.simulate(SHORT, games=2, metrics={"locked": lambda table: lock.locked()}, workers=2)


def test_a_game_that_always_kills_its_worker_is_named():
    fatal = DASH.on("game_started", lambda table, event: table.chance._game == 2 and os._exit(1))
    with pytest.raises(rx.RulesError, match=r"Game 2 of seed 1 .*died") as caught:
        rx.simulate(fatal, games=4, workers=2)
    assert len(caught.value.run) == 2


def test_an_interruption_keeps_what_is_done(alone):
    with pytest.warns(UserWarning, match="keeping 6 of 16"):
        run = rx.simulate(failing_in(6, KeyboardInterrupt()), games=16, **QUIET)
    assert run.games.equals(alone.games.head(6))
    assert "6 games of the 16 asked for" in repr(run)


def test_an_interruption_stops_even_a_game_that_never_ends(monkeypatch):
    failures = []
    monkeypatch.setattr(threading, "excepthook", failures.append)
    endless = DASH.on("game_started", lambda table, event: time.sleep(600))
    executor = executors.Pool(2)
    tickets = [executor.submit(job.new_job(endless, 2, 1), number, 1) for number in range(12)]
    executor.abort()
    for ticket in tickets:
        with pytest.raises(executors.WorkerLost):
            executor.result(ticket)
    assert not failures


def test_a_run_that_is_killed_and_resumed_equals_an_unbroken_one(alone, tmp_path, played):
    code = """if True:
        import sys, time, explorer as rx
        from explorer.lab.running import job, stores
        stores.SECONDS_BETWEEN_WRITES, play = 0, job.Job.play
        job.Job.play = lambda self, n: play(self, n) if n < 7 else time.sleep(600)
        rx.simulate(rx.rules("risk", victory_territories=20), 16, workers=1, out=sys.argv[1])"""
    with subprocess.Popen([sys.executable, "-c", code, tmp_path]) as process:
        while process.poll() is None and not list(tmp_path.glob("parts-*/*07.jsonl.gz")):
            time.sleep(0.02)
        process.kill()
    assert len(rx.load_run(tmp_path)) == 7
    assert_same(rx.simulate(SHORT, games=16, out=tmp_path, **QUIET), alone)
    assert played == list(range(7, 16))


def test_a_run_into_a_folder_holds_one_part_at_most(tmp_path, monkeypatch):
    sizes, write = [], parts.write_part
    monkeypatch.setattr(
        "explorer.lab.running.stores.write_part", lambda f, r: sizes.append(len(r)) or write(f, r)
    )
    run = rx.simulate(DASH, games=600, out=tmp_path, **QUIET)
    assert sum(sizes) == 600 and max(sizes) <= parts.GAMES_IN_A_PART
    assert not run._store._unwritten
    assert run.games.game.tolist() == list(range(600))


class TestCache:
    @pytest.fixture(autouse=True)
    def folder(self, tmp_path, monkeypatch):
        monkeypatch.setenv("EXPLORER_CACHE", str(tmp_path))
        return tmp_path

    def test_games_are_played_once(self, alone, played):
        rx.simulate(SHORT, games=10, **QUIET)
        assert len(rx.simulate(SHORT, games=4, **QUIET).games) == 4
        longer = rx.simulate(SHORT, games=16, **QUIET)
        assert len(longer.games) == 16 and played == list(range(16))
        for _ in range(2):  # and once more for their long tables
            assert len(rx.simulate(SHORT, games=16, **QUIET).battles)
        assert played == list(range(16)) * 2
        assert_same(longer, alone)

    def test_rules_bots_seed_and_code_all_count(self, played, monkeypatch):
        bold = [rx.bot("balanced", min_odds=0.5)] * 4
        for more in ({}, {"seed": 2}, {"players": 3}, {"players": bold}, {"cache": False}):
            rx.simulate(SHORT, games=1, **more, **QUIET)
        rx.simulate(SHORT.tweak(first_set=5), games=1, **QUIET)
        monkeypatch.setattr(cache, "code_digest", lambda: "newer")
        rx.simulate(SHORT, games=1, **QUIET)
        assert len(played) == 7

    def test_own_code_is_never_cached(self, folder):
        rx.simulate(SHORT.replace("reinforcements", lambda table, seat: 9), games=1, **QUIET)
        assert not list(folder.iterdir())

    def test_damage_is_played_again(self, alone, folder):
        run = rx.simulate(SHORT, games=3, **QUIET)
        assert len(run.battles)
        (part,) = cache.cache_folder(run._job).iterdir()
        whole = part.read_bytes()
        for damaged in (b"", whole[:100], whole[:-1], whole[:-9] + b"x" + whole[-8:]):
            part.write_bytes(damaged)
            battles = rx.simulate(SHORT, games=3, **QUIET).battles
            assert battles.equals(alone.battles.query("game < 3"))

    def test_a_cache_that_cannot_be_written_is_no_error(self, folder):
        (folder / "runs").write_text("in the way", "utf-8")
        assert len(rx.simulate(SHORT, games=1, **QUIET)) == 1

    def test_the_oldest_entries_make_room(self, folder, monkeypatch):
        monkeypatch.setattr(cache, "MOST_BYTES", 12_000)
        for seed in range(12):
            run = rx.simulate(SHORT, games=1, seed=seed, **QUIET)
        assert sum(path.stat().st_size for path in folder.glob("runs/*/*")) <= 12_000
        assert cache.cache_folder(run._store.work).is_dir()
