"""Nothing that a person has done in the app is lost."""

import os
from types import SimpleNamespace

import pytest
from IPython.core.events import EventManager, available_events

import explorer as rx
from explorer.app import archive, cells
from tests.app.widgets import button, choose, control, find, go_back_to, press, text
from tests.helpers import record

PLAYERS = ["human", "balanced", "balanced"]
TURN = "Bot finishes the turn"


@pytest.fixture
def risk(explore):
    return lambda **more: explore("risk", PLAYERS, **more)


def labels(app):
    return [card.label for card in app._session.history.cards()]


def test_undo_while_looking_back_cuts_nothing_and_redo_returns(risk):
    app = risk()
    press(app, TURN, TURN, TURN)
    whole = record(app.game)
    assert not button(app, "Redo")
    press(app, "Back a round", "Undo", "Undo")
    assert len(record(app.game)) < len(whole) / 2
    assert len(labels(app)) == 2, "a run of Undos is one entry"
    press(app, "Redo", "Redo")
    assert record(app.game) == whole and len(labels(app)) == 1
    press(app, "Go on", "Undo", "Let the bot decide")
    assert not button(app, "Redo")
    go_back_to(app, f"step {len(whole) - 1},")
    assert record(app.game) == whole


def test_redo_outlasts_reloads(risk):
    app = risk()
    press(app, TURN, TURN)
    whole = record(app.game)
    press(app, "Undo", "Undo")
    for _ in range(2):
        app = risk()
        press(app, "Carry on")
    assert len(record(app.game)) < len(whole)
    press(app, "Redo")
    assert record(app.game) == whole and not button(app, "Redo")


def test_one_undo_takes_back_one_gesture(risk):
    app = risk()
    press(app, "Let the bot decide")
    before = record(app.game)
    press(app, TURN, "Undo")
    assert record(app.game) == before


def test_a_dragged_slider_is_one_entry_and_a_second_rule_keeps_the_game_as_played(risk):
    app = risk(show=["defense_dice", "setup"])
    press(app, TURN)
    for dice in (3, 4, 5):
        control(app, "rx-param-defense_dice").value = dice
    assert len(labels(app)) == len(app._session.history.archive.cards()) == 2
    press(app, TURN)
    played = record(app.game)
    control(app, "rx-param-setup").value = "draft"
    press(app, "Original game")
    assert record(app.game) == played


def test_a_rule_moved_while_the_original_is_shown_joins_the_earlier_changes(explore):
    app = explore("risk")
    control(app, "rx-param-defense_dice").value = 3
    press(app, "Original game")
    control(app, "rx-param-attack_dice").value = 4
    assert app.rules.changes == {"attack_dice": 4, "defense_dice": 3}


def test_a_reload_offers_the_game_its_rules_and_what_they_are_compared_with(explore):
    first = explore(rx.rules("risk", ties="attacker"))
    assert not button(first, "Carry on")
    press(first, "Next round")
    control(first, "rx-param-defense_dice").value = 3
    press(first, "Next round")
    assert not button(explore("ironhack"), "Carry on")
    again = explore("risk")
    assert "Defence dice 3" in text(again, "rx-offer")
    press(again, "Carry on")
    step = first.game.position
    assert (again.rules, again.game.position) == (first.rules, step)
    assert record(again.game)[: step + 1] == record(first.game)[: step + 1]
    assert text(again, "rx-foot") == "1 changed"
    press(first, "Original game")
    assert "Defence dice" not in text(explore("risk"), "rx-offer")


def test_two_tabs_that_go_on_with_one_game_keep_both_ways(risk):
    one = risk()
    press(one, TURN)
    other = risk()
    press(other, "Carry on")
    assert len(labels(risk())) == 2, "the game once, and the new app's own"
    press(one, "Let the bot decide")
    press(other, TURN)
    for tab in (one, other):
        third = risk()
        go_back_to(third, f"step {tab.game.steps},")
        assert record(third.game) == record(tab.game)


def test_own_rules_and_bots_are_viewed_without_their_code_and_play_on_with_it(explore):
    class Mine(rx.Bot):
        def answer(self, view, question):
            return question.default

    def greet(table, event):
        table.say(None, "Hello.")

    rules, players = rx.rules("risk").on("round_started", greet), ["human", Mine(), "balanced"]
    first = explore(rules, players)
    press(first, TURN)
    without = explore("risk")
    press(without, "Carry on")
    assert record(without.game) == record(first.game) and "greet" in text(without, "rx-message")
    again = explore(rules, players)
    press(again, "Carry on", TURN)
    press(first, TURN)
    assert record(again.game) == record(first.game) and not again._session.failed


@pytest.mark.parametrize("limit", ["MOST_GAMES", "MOST_BYTES"])
def test_a_full_history_drops_watched_games_first(risk, monkeypatch, tmp_path, limit):
    def size():
        return sum(file.stat().st_size for file in (tmp_path / "history").iterdir())

    app = risk()
    press(app, TURN)
    monkeypatch.setattr(archive, limit, 3 if limit == "MOST_GAMES" else 3 * size())
    choose(app, "rx-role", "Watch the bots")
    for seed in range(6):
        find(app, "rx-seed").value = seed
    cards = archive.current(app._session.history.archive.cards())
    assert 2 <= len(cards) <= archive.MOST_GAMES and size() <= archive.MOST_BYTES
    assert len(cards) < 8 and "seed 5" in cards[0].label and cards[-1].played


def test_damaged_files_are_passed_over_or_named(risk, tmp_path):
    press(risk(), TURN)
    for index, content in enumerate(["", "[]", '{"id": 1}']):
        (tmp_path / "history" / f"{index}.card").write_text(content, "utf-8")
    (saved,) = (tmp_path / "history").glob("*.game")
    os.truncate(saved, 100)
    app = risk()
    press(app, "Carry on")
    assert "truncated or damaged" in text(app, "rx-message") and app.game.steps == 0


def test_a_folder_that_cannot_be_written_is_told_once_and_play_goes_on(risk, tmp_path):
    (tmp_path / "history").write_text("a file", "utf-8")
    app = risk()
    press(app, TURN)
    assert "not being kept on disk" in text(app, "rx-message")
    press(app, TURN, "New game")
    assert text(app, "rx-message") == ""
    go_back_to(app, "round 2")


def test_nothing_is_written_with_the_cache_off(monkeypatch):
    monkeypatch.setenv("EXPLORER_CACHE", "off")
    assert archive.default_folder() is None


def test_the_original_game_is_still_a_click_away_after_reloads(risk):
    app = risk()
    control(app, "rx-param-defense_dice").value = 3
    press(app, TURN)
    changed = record(app.game)
    for keys, dice in (((), 3), (("Original game",), 2), (("Changed game",), 3)):
        app = risk()
        press(app, "Carry on", *keys)
        assert app.rules.params["defense_dice"] == dice
    assert record(app.game) == changed


def test_what_a_cell_does_to_the_game_is_shown_and_cuts_nothing(risk, monkeypatch):
    events = EventManager(None, available_events)
    monkeypatch.setattr(cells, "get_ipython", lambda: SimpleNamespace(events=events))
    app = risk()
    game = app.game
    for _ in range(3):
        game.answer(game.suggestion())
    events.trigger("post_run_cell", None)
    assert f"step {game.position}" in text(app, "rx-where") and game.position
    whole = record(game)
    game.undo()
    events.trigger("post_run_cell", None)
    assert app.game is game and f"step {game.position}" in text(app, "rx-where")
    press(app, "Redo")
    assert record(app.game) == whole != record(game)
    app.close()
    assert not events.callbacks["post_run_cell"]


def test_names_last_through_another_number_of_players(explore):
    app = explore(rx.Game(rx.rules("risk"), PLAYERS, names=["Ann", "Pink", "Cy"]))
    choose(app, "rx-count", "4 players")
    assert app.game.seating.names[:3] == ("Ann", "Pink", "Cy") and len(app.game.seating.names) == 4
    choose(app, "rx-count", "2 players")
    assert app.game.seating.names == ("Ann", "Pink")


def test_a_rule_that_is_moved_back_is_not_called_new(risk):
    app = risk()
    press(app, TURN)
    for dice, said in ((3, "The new rules apply"), (2, "as they were")):
        control(app, "rx-param-defense_dice").value = dice
        assert said in text(app, "rx-message")
