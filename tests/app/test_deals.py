"""Games of one deal shuffle alike, so no other game may show what people are playing with."""

from types import SimpleNamespace

import explorer as rx
from explorer.app.effects.study import Findings
from explorer.core.state import ONLOOKER
from tests.app import test_model
from tests.app.widgets import button, choose, control, find, press, text

CARDS = test_model.CARDS.tweak(max_rounds=4)  # so that bots learn it quickly
PLAYERS = ["human", "random", "random"]
TURN = "Bot finishes the turn"


def click_dot(app, number):
    study = app._strip._study
    run = SimpleNamespace(_job=None, game=lambda n: rx.Game(CARDS, ["random"] * 3, 1, number=n))
    run._job = run
    study.findings = Findings([run], None, True)
    app._session.action(study.open_game)(0, number)
    study.findings = None


def test_a_dot_with_a_persons_deal_is_not_opened_unasked(explore):
    app = explore(CARDS, PLAYERS, seed=1)
    click_dot(app, 0)
    assert app.game.seating.people == [0] and "deal" in text(app, "rx-message")
    click_dot(app, 1)
    assert (app.game.seating.number, app.game.viewer) == (1, None)
    click_dot(app, 0)
    assert app.game.seating.number == 1, "the person's game is still in the history"
    press(app, "Watch it anyway")
    assert (app.game.seating.number, app.game.viewer) == (0, None)


def test_bots_on_a_persons_deal_show_no_secret_until_asked(explore):
    played = explore(CARDS, PLAYERS)
    press(played, TURN)
    reloaded = explore(CARDS)
    choose(played, "rx-role", "Watch the bots")
    for app in (reloaded, played):
        press(app, "Next round")
        assert app.game.viewer == ONLOOKER and "draws card" not in text(app, "rx-lines")
        press(app, "Show them")
        assert "draws card" in text(app, "rx-lines") and not button(app, "Show them")
    other = explore(CARDS, seed=10)
    assert other.game.viewer is None
    find(other, "rx-seed").value = 9
    assert other.game.viewer == ONLOOKER


def test_a_deal_that_was_played_out_is_open_again(explore):
    rules = CARDS.tweak(max_rounds=1)
    played = explore(rules, PLAYERS)
    press(played, TURN)
    assert played.game.outcome and explore(rules).game.viewer is None


def test_a_new_game_keeps_the_seed_only_if_that_gives_nothing_away(explore):
    rx.rules("scrabbleship").save("mine.toml")
    app = explore("scrabbleship", PLAYERS)
    press(app, TURN)
    app = explore("monopoly", PLAYERS)
    choose(app, "rx-count", "2 players")
    assert app.game.seed == 9
    press(app, "Open", "Open this file")
    assert app.rules.name == "scrabbleship" and app.game.seed != 9
    app = explore(CARDS, PLAYERS)
    choose(app, "rx-count", "4 players")
    assert app.game.seed != 9


def test_a_set_up_rule_does_not_hand_a_person_a_rivals_cards(explore):
    for players, same_seed in ((PLAYERS, False), (["random"] * len(PLAYERS), True)):
        app = explore(CARDS, players, 123_456, show=["shuffle_seats"])
        control(app, "rx-param-shuffle_seats").value = True
        assert (app.game.seed == 123_456) == same_seed
