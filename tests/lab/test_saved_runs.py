import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer as rx
from tests.lab.toys import QUIET, SHORT, TABLES, assert_same

SAMPLE = Path(__file__).parents[1] / "samples" / "run-1"


@pytest.fixture(scope="module")
def run():
    players = ["balanced", rx.bot("balanced", min_odds=0.7), "random"]
    return rx.simulate(SHORT, games=4, players=players, seed=5, rotate=True, **QUIET)


@pytest.fixture(scope="module")
def saved(run, tmp_path_factory):
    return run.save(tmp_path_factory.mktemp("saved") / "run")


def test_a_saved_run_loses_nothing(run, saved):
    loaded = rx.load_run(saved)
    assert_same(loaded, run)
    assert loaded.summary().equals(run.summary())
    assert loaded.rules == run.rules
    assert loaded.game(2).events().equals(run.game(2).events())


def test_the_exports_open_without_the_package(run, saved):
    for name in TABLES:
        assert pd.read_parquet(saved / f"{name}.parquet").equals(getattr(run, name))
        assert pd.read_csv(saved / f"{name}.csv").shape == getattr(run, name).shape
    assert pd.read_csv(saved / "codebook.csv").equals(run.codebook())
    about = json.loads((saved / "run.json").read_text("utf-8"))
    assert (about["seed"], about["explorer_version"]) == (5, rx.__version__)
    assert about["rules"]["params"]["victory_territories"] == 20


def test_a_run_of_the_first_format_still_opens():
    run = rx.load_run(SAMPLE)
    assert run.games.rounds.tolist() == [1, 1]
    assert run.rounds.groupby("game").territories.sum().tolist() == [42, 42]
    assert run.summary().value.unfinished == 1


def test_own_rules_are_saved_as_text_and_needed_only_to_watch(tmp_path):
    def generous(table, seat):
        table.tally(seat, "=gift")
        return 9

    rules = SHORT.replace("reinforcements", generous)
    run = rx.simulate(rules, games=2, metrics={"short": lambda table: table.round < 9}, **QUIET)
    loaded = rx.load_run(run.save(tmp_path))
    assert_same(loaded, run)
    assert "'=gift" in pd.read_csv(tmp_path / "players.csv")
    with pytest.raises(rx.RulesError, match="generous"):
        loaded.game(0)
    assert rx.load_run(tmp_path, rules).game(0).play().round == run.games.rounds[0]


def test_a_folder_is_resumed_only_by_the_same_run(tmp_path):
    def paying(armies):
        return SHORT.replace("reinforcements", lambda table, seat: armies)

    first = {"rules": paying(9), "games": 2, "out": tmp_path, **QUIET}
    run = rx.simulate(**first)
    for change, message in [
        ({"seed": 2}, "another seed"),
        ({"players": 3}, "other players"),
        ({"rules": SHORT}, "other rules"),
        ({"rules": paying(4)}, "play out differently"),
    ]:
        with pytest.raises(rx.RulesError, match=message):
            rx.simulate(**first | change)
    assert_same(rx.load_run(tmp_path), run)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: "[]", "does not describe a run"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer"),
        (lambda text: text.replace('"parts-', '"../parts-'), "damaged at parts"),
        (lambda text: text.replace('"risk"', '"chess"'), "no rule set called 'chess'"),
    ],
)
def test_a_bad_description_is_refused_by_name(tmp_path, edit, message):
    manifest = shutil.copytree(SAMPLE, tmp_path / "run") / "run.json"
    manifest.write_text(edit(manifest.read_text("utf-8")), "utf-8")
    with pytest.raises(rx.RulesError, match=message) as caught:
        rx.load_run(manifest.parent)
    assert str(manifest.parent) in str(caught.value)


@settings(max_examples=40)
@given(st.data())
def test_damage_anywhere_gives_our_own_error_or_the_right_games(tmp_path_factory, data):
    folder = shutil.copytree(SAMPLE, tmp_path_factory.mktemp("damaged") / "run")
    path = data.draw(st.sampled_from(sorted(p for p in folder.rglob("*") if p.is_file())))
    content = path.read_bytes()
    at = data.draw(st.integers(0, len(content) - 1))
    path.write_bytes(content[:at] + data.draw(st.binary(max_size=2)) + content[at + 1 :])
    try:
        run = rx.load_run(folder)
    except rx.RulesError as error:
        assert str(folder) in str(error)
    else:
        assert run.games.rounds.tolist() in ([1], [1, 1])
