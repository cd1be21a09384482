"""A folder never loses a run unasked, and never mixes two."""

import errno
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

import explorer as rx
from explorer.cli import commands
from explorer.lab.run import Run
from explorer.lab.running.manifest import opened
from tests.lab.toys import DASH, QUIET, assert_same

LUCKY = DASH.tweak(luck=60)


def load(folder):
    return Run(opened(folder, lambda name: DASH, None))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.name != ".explorer-lock")
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in files}


def burning(fuel):
    return DASH.on("game_started", lambda table, event: table.tally(0, "fuel", fuel))


def test_another_run_is_replaced_only_on_request(tmp_path):
    old = rx.simulate(burning(1), 4, **QUIET)
    before = contents(old.save(tmp_path))
    for rules, games, seed in [(LUCKY, 4, 1), (burning(2), 4, 1), (old.rules, 4, 2)]:
        with pytest.raises(rx.RulesError, match=r"another run.*replace=True"):
            rx.simulate(rules, games, seed=seed, **QUIET).save(tmp_path)
    with pytest.raises(rx.RulesError, match="another run"):
        rx.simulate(old.rules, 3, **QUIET).save(tmp_path)
    assert contents(tmp_path) == before
    new = rx.simulate(LUCKY, 2, **QUIET)
    assert_same(load(new.save(tmp_path, csv=False, replace=True)), new)
    assert len(list(tmp_path.glob("parts-*"))) == 1 and not (tmp_path / "games.csv").exists()


def test_the_same_run_can_be_saved_again(tmp_path):
    def played():
        return rx.simulate(DASH, 3, metrics={"void": lambda table: float("nan")}, **QUIET)

    before = contents(played().save(tmp_path))
    loaded = load(tmp_path)
    played().save(tmp_path)
    loaded.save(tmp_path)
    assert contents(tmp_path) == before


def test_a_users_own_file_is_never_replaced(tmp_path):
    (tmp_path / "games.csv").write_text("mine", "utf-8")
    with pytest.raises(rx.RulesError, match=r"games\.csv that is not a run's"):
        rx.simulate(DASH, 2, **QUIET).save(tmp_path, replace=True)


def test_comparisons_and_sweeps_are_replaced_whole_and_only_on_request(tmp_path):
    for name, old, new in [
        ("pair", *(rx.compare(DASH, b, 2, **QUIET) for b in (LUCKY, DASH.tweak(fuel=9)))),
        ("sweep", *(rx.sweep(DASH, {"fuel": v}, 2, **QUIET) for v in ([1, 2], [2, 3]))),
    ]:
        before = contents(old.save(old.save(tmp_path / name)))
        with pytest.raises(rx.RulesError, match="replace=True"):
            new.save(tmp_path / name)
        assert contents(tmp_path / name) == before
        new.save(tmp_path / name, replace=True)
    assert load(tmp_path / "pair" / "b").rules.params["fuel"] == 9
    assert sorted(path.name for path in tmp_path.glob("sweep/fuel*")) == ["fuel=2", "fuel=3"]


def test_the_command_line_replaces_only_on_request(tmp_path):
    def command(seed, *more):
        words = f"simulate risk --set max_rounds=1 --games 1 --workers 1 --seed {seed} --out"
        CliRunner().invoke(commands, [*words.split(), str(tmp_path), *more])
        return rx.load_run(tmp_path).seed

    assert [command(1), command(2), command(2, "--replace")] == [1, 1, 2]


def test_a_disk_that_fills_at_any_write_leaves_the_old_run_whole(tmp_path, monkeypatch):
    import pyarrow.parquet as pq

    old, new = rx.simulate(DASH, 3, **QUIET), rx.simulate(LUCKY, 2, **QUIET)
    before, left = contents(old.save(tmp_path)), [0]

    def failing(real):
        def write(*args, **kwargs):
            left[0] -= 1
            if left[0] == 0:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*args, **kwargs)

        return write

    writes = [(os, "fsync"), (os, "replace"), (os, "mkdir"), (pq.ParquetWriter, "write_table")]
    for owner, name in [*writes, (sys.modules["shutil"], "copyfile")]:
        monkeypatch.setattr(owner, name, failing(getattr(owner, name)))
    for left[0] in count(1):
        try:
            new.save(tmp_path, replace=True)
        except rx.RulesError as error:
            assert "No space left" in str(error)
            assert contents(tmp_path) == before
        else:
            if left[0] > 0:
                break
            before = contents(old.save(tmp_path, replace=True))  # that failure did no harm
    assert pd.read_parquet(tmp_path / "games.parquet").equals(load(tmp_path).games)
    assert len(load(tmp_path)) == 2


def test_runs_that_start_together_never_share_a_folder(tmp_path):
    code = """if True:
        import sys, time, explorer as rx
        from explorer.lab.running import folders, job
        from tests.lab.toys import DASH, QUIET
        play = job.Job.play
        job.Job.play = lambda self, n: time.sleep(0.05) or play(self, n)
        print(flush=True), input()
        try:
            rx.simulate(DASH.tweak(fuel=int(sys.argv[2])), 12, out=sys.argv[1], **QUIET)
        except rx.RulesError as error:
            sys.exit(3 if "other rules" in str(error) else 4)"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parents[2]}
    fuels = (5, 7, 7)
    runs = [
        subprocess.Popen([sys.executable, "-c", code, tmp_path, str(f)], **pipes) for f in fuels
    ]
    for process in runs:
        process.stdout.readline()
    for process in runs:
        os.write(process.stdin.fileno(), b"\n")
    for process in runs:
        process.communicate()
    kept = load(tmp_path)
    winner = kept.rules.params["fuel"]
    assert [process.returncode for process in runs] == [0 if f == winner else 3 for f in fuels]
    assert_same(kept, rx.simulate(DASH.tweak(fuel=winner), 12, **QUIET))


def test_a_mended_rule_goes_on_only_if_every_game_so_far_replays_alike(tmp_path):
    def stopped():
        def gift(table, event):
            table.tally(0, "fuel", 0 // (table.chance._game - 8))

        return DASH.on("game_started", gift)

    def mended(in_first_game):
        def gift(table, event):
            table.tally(0, "fuel", 0 if table.chance._game else in_first_game)

        return DASH.on("game_started", gift)

    with pytest.raises(rx.RulesError, match="Game 8"):
        rx.simulate(stopped(), 10, out=tmp_path, **QUIET)
    with pytest.raises(rx.RulesError, match="play out differently"):
        rx.simulate(mended(1), 10, out=tmp_path, **QUIET)
    run = rx.simulate(mended(0), 10, out=tmp_path, **QUIET)
    assert_same(run, rx.simulate(mended(0), 10, **QUIET))


def test_replacing_variants_spares_a_run_that_the_user_put_beside_them(tmp_path):
    variants = rx.compare([DASH, LUCKY, DASH.tweak(fuel=9)], games=2, **QUIET)
    mine = rx.simulate(DASH, 2, **QUIET)
    variants.save(tmp_path)
    mine.save(tmp_path / "2nd try")
    variants.save(tmp_path, replace=True)
    assert_same(load(tmp_path / "2nd try"), mine)
