"""The app without a browser: what each action does to the game that it shows."""

import json
import subprocess
import sys

import ipywidgets as w
import pytest

import explorer as rx
from explorer.app import kit
from explorer.app.plot import Plot
from explorer.record.game import Game
from tests.app.widgets import control, find, inside, press
from tests.helpers import record

HOSTILE = "<img src=x onerror=alert(1)> $x$ %{y}"


def test_the_chart_shows_nothing_later_than_the_board(explore):
    app = explore("risk")
    chart = find(app, "rx-history")

    def charted():
        return [line["y"] for line in chart.spec["data"]]

    def held():
        return app.game.players().territories.tolist()

    start = held()
    press(app, "To the end")
    assert [line[-1] for line in charted()] == held()
    press(app, "To the start")
    assert charted() == [[each] for each in start]
    for key in ("Next turn", "Next round"):
        press(app, key)
        assert held() != start
        assert charted() == [list(pair) for pair in zip(start, held(), strict=True)]


def test_a_rule_keeps_the_past_and_the_original_is_one_click_away(explore):
    app = explore("risk")
    press(app, "Next round")
    original, step = app.game, app.game.position
    for dice in (3, 4):
        control(app, "rx-param-defense_dice").value = dice
    assert (app.rules.params["defense_dice"], app.game.position) == (4, step)
    assert record(app.game)[: step + 1] == record(original)[: step + 1]
    press(app, "Original game")
    assert app.game is original and control(app, "rx-param-defense_dice").value == 2


def test_a_set_up_rule_restarts_on_the_same_seed_and_says_so(explore):
    app = explore("risk", seed=11, show=["setup"])
    press(app, "Next round")
    control(app, "rx-param-setup").value = "draft"
    assert (app.game.seed, app.game.position, app.rules.params["setup"]) == (11, 0, "draft")
    assert "starts again on the same seed" in find(app, "rx-message").value
    assert sum("rx-rule" in each._dom_classes for each in inside(app)) == 1


def test_what_the_page_sends_back_of_a_fraction_changes_no_rule(explore):
    app = explore(rx.rules("riskopoly", victory_share=0.833), show=["victory_share"])
    slider = control(app, "rx-param-victory_share")
    app._session.say("Still here.")
    slider.value = slider.min + round((slider.value - slider.min) / slider.step) * slider.step
    slider.value -= 1e-15
    assert (app.rules.params["victory_share"], app._session.message) == (0.833, "Still here.")


def test_a_refused_value_shows_as_a_sentence_and_the_control_goes_back(explore):
    app = explore("risk", players=2, show=["missions"])
    control(app, "rx-param-missions").value = True
    assert "Missions need 3 players" in find(app, "rx-message").value
    assert not control(app, "rx-param-missions").value and not app.rules.params["missions"]


def test_a_failing_house_rule_shows_as_a_sentence(explore):
    def broken(table, event):
        raise ZeroDivisionError("oops")

    app = explore(rx.rules("risk").on("round_ended", broken))
    press(app, "To the end")
    assert "broken" in find(app, "rx-message").value and app.game.round == 1


def test_the_timeline_goes_both_ways(explore):
    app = explore("risk")
    stops = []
    for label in ("Next turn", "Next turn", "Next round", "Back a turn", "Back a round"):
        press(app, label)
        event = app.game.event()
        stops.append((event.kind, event.seat))
    assert stops == [
        ("turn_ended", 0), ("turn_ended", 1), ("round_ended", None), ("turn_ended", 3),
        ("game_started", None),
    ]  # fmt: skip


def test_the_forward_keys_rest_at_the_end_and_at_a_question(explore):
    def resting(app):
        keys = find(app, "rx-transport").children
        return [key.tooltip for key in keys if isinstance(key, w.Button) and key.disabled]

    forward = ["Play or pause", "Next step", "Next turn", "Next round", "To the end"]
    assert resting(explore("risk", players=["human", "random", "random"])) == forward
    app = explore("risk")
    assert resting(app) == []
    press(app, "Play")
    press(app, "To the end")
    assert resting(app) == forward and not find(app, "rx-transport").children[-1].playing
    press(app, "Back a step")
    assert resting(app) == []


def test_the_app_never_changes_a_game_that_a_cell_holds(explore):
    game = rx.Game(rx.rules("risk"), seed=1)
    press(explore(game), "Next round")
    assert (game.position, game.steps) == (0, 0)


def test_saving_asks_before_it_replaces_a_file(explore, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "risk-9.json.gz").write_text("precious", "utf-8")
    app = explore("risk")
    press(app, "Save")
    press(app, "Save this game")
    assert (tmp_path / "risk-9.json.gz").read_text("utf-8") == "precious"
    press(app, "Replace it")
    assert rx.load_game("risk-9.json.gz").seed == 9


def test_changing_games_leaks_no_widgets(explore):
    before = set(w.widget._instances)
    app = explore("risk")
    live = []
    for _ in range(2):
        for name in reversed(rx.rule_sets()):
            find(app, "rx-game").value = name
            assert app.rules.name == name and not app._session.failed, app._session.message
        live.append(len(w.widget._instances))
    assert live[0] == live[1]
    app.close()
    assert set(w.widget._instances) <= before


@pytest.mark.parametrize("name", rx.rule_sets())
def test_every_game_shows_every_tab_and_question_and_keeps_names_as_text(explore, name):
    rules = rx.rules(name)
    count = rules.design.default_seats
    names = [f"{seat}{HOSTILE}" for seat in range(count)]
    app = explore(rx.Game(rules, ["human"] + ["balanced"] * (count - 1), 2, names=names))
    session, tabs = app._session, find(app, "rx-tabs")
    session.move(Game.play)
    for _ in range(25):
        if app.game.question:
            press(app, "Let the bot decide")
            assert not session.failed, session.message
    for index in range(len(tabs.children)):
        tabs.selected_index = index
        assert not session.failed, session.message
    for each in inside(app):
        if isinstance(each, w.HTML):
            assert "<img" not in each.value and "$x$" not in each.value
        if isinstance(each, Plot):
            sent = json.dumps(each.spec, allow_nan=False)
            assert "<img" not in sent and "$x$" not in sent
    figure = app.game.figure()
    assert figure.data and "<img" not in json.dumps(figure.to_plotly_json(), default=str)


def test_a_plot_sends_only_what_changed():
    plot, sent = Plot(), []
    plot.children[0].send = lambda message, buffers: sent.append(
        (message["after"], json.loads(buffers[0]))
    )
    plot.show({"data": [{"x": [1], "y": [2], "name": "a"}], "layout": {}})
    plot._receive(None, {"type": "figure"}, [])
    plot.show({"data": [{"x": [1], "y": [3]}], "layout": {}})
    assert [(after, patch["data"]) for after, patch in sent] == [
        (0, [{"set": {"x": [1], "y": [2], "name": "a"}, "drop": []}]),
        (1, [{"set": {"y": [3]}, "drop": ["name"]}]),
    ]
    kit.dispose(plot)


def test_a_plot_that_a_busy_page_gave_up_on_is_made_again():
    plot = Plot()
    first = plot.children[0]
    plot._receive(first, {"type": "unseen"}, [])
    assert plot.children == (first,), "it loaded in time, so it is merely out of sight"
    plot._born -= 10
    plot._receive(first, {"type": "unseen"}, [])
    assert plot.children != (first,) and first.comm is None
    kit.dispose(plot)


def test_the_app_opens_without_the_libraries_that_are_slow_to_load():
    script = "import sys, explorer as rx; app = rx.explore(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "ipywidgets" in loaded and not {"pandas", "scipy", "networkx", "joblib"} & set(loaded)


def test_bad_arguments_say_what_to_do():
    with pytest.raises(rx.RulesError, match="Did you mean 'defense_dice'"):
        rx.explore("risk", show=["defence_dice"])
    with pytest.raises(rx.RulesError, match="Did you mean 'risk'"):
        rx.explore("rsk")
