import io
import json
import sys

import pandas as pd
import pytest

import explorer as rx
from explorer.cli import main
from explorer.core import progress
from tests.lab.toys import DASH, QUIET, SHORT

RISK = ["risk", "--set", "victory_territories=20"]
SMALL = ["--games", "3", "--workers", "1"]


def test_each_dot_stands_for_its_game():
    result = rx.compare(DASH, DASH.tweak(luck=2, max_rounds=9), games=20, **QUIET)
    dots = [
        (tuple(mark[1:]), x)
        for trace in result.figure("turns").data[:-1]
        for mark, x in zip(trace.customdata, trace.x, strict=True)
    ]
    runs = enumerate((result.a, result.b))
    assert dict(dots) == {(i, n): t for i, run in runs for n, t in enumerate(run.games.turns)}


def test_every_result_draws_and_shows_itself_with_users_text_as_text():
    name = "<b>x</b>"
    rules = DASH.on("game_over", lambda table, event: table.tally(0, name))
    game = rx.Game(SHORT, 2, 1, names=[name, "Ann"]).play()
    results = [
        rx.simulate(rules, 1, **QUIET),
        rx.compare(DASH, rules, 10, **QUIET),
        rx.sweep(rules, {"wind": ["calm", "fair"]}, 2, **QUIET),
        rx.sweep(rules, {"luck": [30, 10]}, 2, **QUIET),
        rx.sensitivity(rules, games=40, **QUIET),
        rx.tune(rules, ["luck", "wind"], {"rounds": 2}, 4, trials=3, **QUIET),
        rx.win_chances(game, 1, [0, game.steps], **QUIET),
        rx.luck(game),
        rx.side_by_side(game, game),
    ]
    for result in results:
        assert result.figure().data
        shown = json.dumps(result._spec(), allow_nan=False) + result._repr_html_()
        assert name not in shown.lower() and repr(result)


@pytest.fixture
def explorer(monkeypatch, capsys):
    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["explorer", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, "".join(capsys.readouterr())

    return command


def test_simulate_records_into_its_folder(explorer, tmp_path):
    words = "simulate", *RISK, *SMALL, "--record", "rolled,positions", "--record", "decisions"
    assert "needs --out" in explorer(*words)[1]
    assert explorer(*words, "--out", tmp_path)[0] == 0
    for name in ("events_rolled", "positions", "decisions"):
        assert pd.read_csv(tmp_path / f"{name}.csv").game.nunique() == 3


def test_simulate_prints_the_metrics_and_writes_the_run(explorer, tmp_path):
    code, output = explorer("simulate", *RISK, *SMALL, "--players", "3", "--out", tmp_path)
    expected = rx.simulate(SHORT, 3, 3, **QUIET)
    assert code == 0 and repr(expected) in output
    assert pd.read_csv(tmp_path / "games.csv").turns.tolist() == expected.games.turns.tolist()


def test_compare_and_sweep_take_a_rule_file(explorer, tmp_path):
    SHORT.save(file := tmp_path / "short.toml")
    code, output = explorer(
        "compare", file, "--set", "retreat=off", *SMALL, "--out", tmp_path / "c"
    )
    assert code == 0 and "Retreat on → off" in output
    assert rx.load_run(tmp_path / "c" / "b").rules == SHORT.tweak(retreat=False)
    assert "rounds" in pd.read_csv(tmp_path / "c" / "effects.csv").metric.tolist()
    assert explorer("sweep", file, "--vary", "max_rounds=1,2", *SMALL, "--out", tmp_path)[0] == 0
    assert pd.read_csv(tmp_path / "sweep.csv").query("metric == 'rounds'").value.iloc[0] == 1


def test_a_repeated_vary_adds_its_values_and_several_files_are_compared(explorer, tmp_path):
    twice = "--vary", "max_rounds=1", "--vary", "max_rounds=2"
    assert explorer("sweep", "risk", *twice, *SMALL, "--out", tmp_path)[0] == 0
    assert set(pd.read_csv(tmp_path / "sweep.csv").max_rounds) == {1, 2}
    files = [SHORT.tweak(max_rounds=n).save(tmp_path / f"{n}.toml") for n in (1, 2, 3)]
    assert "3 versions of Risk" in explorer("compare", *files, *SMALL)[1]
    assert "aggressive and cautious" in explorer("compare", *files[:2], *SMALL, "--styles")[1]


@pytest.mark.parametrize("terminal", [False, True])
def test_bars_show_in_a_terminal_alone_and_an_export_has_one(terminal, monkeypatch, tmp_path):
    class Output(io.StringIO):
        def isatty(self):
            return terminal

    monkeypatch.setattr(sys, "stderr", output := Output())
    monkeypatch.setattr(progress, "SECONDS_BEFORE_A_BAR", 0)
    rx.simulate(DASH, 5, workers=1).save(tmp_path)
    shown = output.getvalue()
    assert ("game/s" in shown and "Writing the tables" in shown) if terminal else not shown


def test_odds_are_exact(explorer, tmp_path):
    code, output = explorer("odds", "risk", "--set", "defense_dice=3", "--out", tmp_path / "o.csv")
    assert code == 0 and "19.0%" in output
    assert pd.read_csv(tmp_path / "o.csv").probability.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["simulate", "rsk"], "Did you mean 'risk'"),
        (["simulate", "missing.toml"], "missing.toml"),
        (["simulate", "risk", "--set", "defence_dice=3"], "Did you mean 'defense_dice'"),
        (["simulate", "risk", "--set", "defense_dice=many"], "from 1 to 10"),
        (["simulate", "risk", "--set", "defense_dice"], "name=value"),
        (["simulate", "risk", "--set", "ties=attacker", "--set", "ties=defender"], "given twice"),
        (["compare", "risk"], "second rule set"),
        (["odds", "risk", "--support", "ships=1"], "no kind of support"),
    ],
)
def test_a_bad_command_gets_one_sentence(explorer, arguments, message):
    code, output = explorer(*arguments)
    assert code == 1 and message in output and "Traceback" not in output
