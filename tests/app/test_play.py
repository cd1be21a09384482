"""Playing in the app: secrets, gestures, and what the screen says."""

import asyncio
import gzip
from pathlib import Path

import pytest

import explorer as rx
from explorer.app.advice import for_the_app
from explorer.app.effects.one_game import PairPage
from explorer.app.standings import goal_html
from explorer.app.upload import Upload
from explorer.core.state import ONLOOKER
from tests.app.widgets import button, choose, control, find, inside, press, text, words
from tests.helpers import record

PLAYERS = ["human", "balanced", "balanced"]
TURN = "Bot finishes the turn"


def test_the_screen_is_covered_between_people_and_on_undo(explore):
    app = explore("scrabbleship", ["human", "human"])
    for key, name in ((None, "Blue"), (TURN, "Orange"), ("Undo", "Blue")):
        press(app, *filter(None, [key]))
        assert "Pass to" in text(app, "rx-question") and app.game.viewer == ONLOOKER
        assert not button(app, TURN)
        press(app, f"I am {name}")
        assert app.game.seating.names[app.game.viewer] == name


def test_people_with_nothing_to_hide_need_no_cover(explore):
    app = explore("monopoly", ["human", "human"])
    press(app, TURN)
    assert "Orange" in text(app, "rx-question") and button(app, TURN)


def test_a_game_whose_secrets_were_shown_is_not_taken_over_unasked(explore):
    app = explore("risk")
    choose(app, "rx-role", "Play Blue")
    assert app.game.seed == 9, "nobody had a card yet"
    app = explore("risk")
    press(app, "Next round", "To the start")
    choose(app, "rx-role", "Play Blue")
    assert app.game.seed != 9 and app.game.seating.people == [0]
    press(app, "Take over that game anyway", TURN)
    assert (app.game.seed, app.game.viewer) == (9, 0)
    choose(app, "rx-role", "Play Orange")
    assert app.game.seed != 9, "Orange would know Blue's cards"


def test_choosing_a_game_again_does_not_show_the_deal_that_a_person_is_playing(explore):
    app = explore("scrabbleship", PLAYERS)
    choose(app, "rx-game", "Monopoly")
    assert app.game.seed == 9
    choose(app, "rx-game", "Scrabbleship")
    assert app.game.seed != 9


def side_by_side(app):
    async def worked_out():
        app._strip._study.loop = asyncio.get_running_loop()
        page = PairPage(app._session)
        page.update()
        while page._feed.busy:
            await asyncio.sleep(0.01)
        return page._pair

    return asyncio.run(worked_out())


def test_side_by_side_is_of_the_game_on_the_board_and_shows_a_player_no_secret(explore):
    app = explore("scrabbleship", PLAYERS, show=["max_rounds"])
    press(app, TURN)
    assert side_by_side(app) is None
    control(app, "rx-param-max_rounds").value = 5
    find(app, "rx-seed").value = 4
    press(app, TURN, TURN)
    pair = side_by_side(app)
    assert record(pair.b) == record(app.game)
    assert (pair.a.seed, pair.a.rules.changes) == (4, {})
    assert pair.a.viewer == pair.b.viewer == ONLOOKER


def test_a_click_that_was_aimed_at_the_last_question_is_dropped(explore):
    app = explore("monopoly", PLAYERS)
    session, seen = app._session, []
    began = session.moment
    for moment in (began, began, None):
        session.aimed_at = session.moment if moment is None else moment
        press(app, "Let the bot decide")
        seen.append((app.game.steps, app.game.answers))
    assert seen[0] == seen[1] != seen[2]


def test_a_draft_is_its_seats_and_ends_with_its_game(explore):
    app = explore("monopoly", ["human", "human"])
    prompt = app._board._prompt
    prompt.control.kept["draft"] = "Blue's"
    press(app, TURN)
    assert "draft" not in prompt.control.kept
    press(app, TURN)
    assert prompt.control.kept["draft"] == "Blue's"
    press(app, "New game")
    assert "draft" not in prompt.control.kept


def test_a_click_on_the_board_with_edit_open_says_why_it_made_no_move(explore):
    app = explore("risk", PLAYERS)
    press(app, "Edit")
    find(app, "rx-main")._receive(None, {"type": "click", "place": "Peru"}, [])
    assert "Edit is open" in text(app, "rx-message")


def test_the_log_is_whole_and_says_what_was_done_to_the_player(explore):
    app = explore("risk", PLAYERS)
    press(app, TURN, TURN)
    control(app, "rx-param-defense_dice").value = 3
    press(app, TURN)
    game, log = app.game, text(app, "rx-lines")
    assert game.steps > 150 and all(game.text(step) in log for step in range(game.steps + 1))
    assert "The rules change here: Defence dice 2 → 3." in log
    since = max(n for n, s in enumerate(game.log) if (s.kind, s.seat) == ("turn_ended", 0))
    battles = [n for n in range(since, game.steps) if game.log[n].kind == "battle"]
    recap = text(app, "rx-recap")
    told = [game.text(n) in recap for n in battles]
    assert told == [game.event(n).defender == 0 for n in battles] and any(told)
    before, now = (game.view(n).standing(0)["territories"] for n in (since, game.steps))
    assert f"territories {before} → {now}" in recap
    press(app, "To the start")
    assert "The rules change later" in text(app, "rx-goal")


def test_the_recap_leaves_out_what_the_person_chose_and_writes_figures_as_the_table_does(explore):
    def turn(table, seat):
        table.choose(seat, "Ask for how much?", [1500])
        paid = table.choose(1 - seat, "Pay?", [1500])
        table.say(1 - seat, f"{table.name(1 - seat)} agrees.")
        table.state.gold[1 - seat] -= paid
        table.say(1 - seat, f"{table.name(1 - seat)} is poorer.")

    app = explore(rx.new_game("Toll", turn, per_seat={"gold": 3000}), ["random", "human"])
    press(app, "1500")
    assert text(app, "rx-recap") == "Since your last turn: gold 3,000 → 1,500Orange is poorer."


def test_a_spectator_can_ask_for_the_whole_log(explore):
    app = explore("risk")
    press(app, "Next round")
    assert "Round 1 begins" not in text(app, "rx-lines")
    press(app, "Show all earlier steps")
    assert "Round 1 begins" in text(app, "rx-lines")


def test_play_stops_where_a_person_is_put_out(explore):
    game = rx.Game(rx.rules("risk"), seed=9).play()
    fall = next(n for n, step in enumerate(game.log) if step.kind == "defeated")
    seat = game.log[fall].seat
    game.goto(max(end for end in game.turn_ends if end < fall))
    game.hand_over(seat, "human")
    app = explore(game)
    press(app, "Go on")
    assert (app.game.position, app.game.outcome) == (fall, None)
    assert f"{game.seating.names[seat]} is out of the game" in text(app, "rx-question")
    press(app, "Go on")
    assert app.game.outcome


@pytest.mark.parametrize(
    ("name", "target", "reason"),
    [
        ("risk", "be the last on the map", "42 of 42 territories"),
        ("monopoly", "bankrupt every rival", "every rival is bankrupt"),
        ("scrabbleship", "last ship afloat", "every other fleet is sunk"),
        ("riskopoly", "hold 34 of 42 territories", "{held} of 42 territories"),
        ("scrabbleshipopolyrisk", "hold 34 of 42 territories", "{held} of 42 territories"),
        ("subnautica", "hold 177 of 236 tiles", "{held} of 236 tiles"),
        ("westeros", "hold 33 of 48 territories", "{held} of 48 territories"),
    ],
)
def test_the_target_is_shown_and_then_why_the_game_was_won(name, target, reason):
    game = rx.Game(rx.rules(name), seed=9).play()
    assert target in words(goal_html(game.view(game.turn_ends[1])))
    held = game.view().standing(game.winners[0]).get("territories")
    assert f"won: {reason.format(held=held)}" in words(goal_html(game.view()))


def test_a_game_of_ones_own_is_won_by_its_first_standing():
    def turn(table, seat):
        table.state.score[seat] += 7
        table.end([seat])

    game = rx.Game(rx.new_game("Seven", turn, per_seat={"score": 0})).play()
    assert words(goal_html(game.view())) == "Blue won: score 7."


def test_a_target_that_a_house_rule_has_replaced_is_not_shown():
    rules = rx.rules("risk").replace("win_by_conquest", lambda table, seat: None)
    assert goal_html(rx.Game(rules, seed=1).view()) == ""


def test_a_reopened_game_and_a_sweep_are_compared_with_the_rules_they_began_from(explore):
    app = explore(rx.Game(rx.rules("risk", defense_dice=3)))
    assert text(app, "rx-foot") == "1 changed"
    short = rx.rules("risk", max_rounds=1)
    swept = explore(rx.sweep(short, {"defense_dice": [1, 3]}, games=2, workers=1))
    assert swept._app._session.baseline == short != swept.rules


def test_a_file_gets_its_ending_and_is_listed_by_its_content(explore):
    app = explore(rx.rules("risk", defense_dice=3))
    press(app, "Save")
    control(app, "rx-drawer").value = "friday night"
    press(app, "Save this game")
    Path("unpacked").write_bytes(gzip.decompress(Path("friday night.json.gz").read_bytes()))
    app.game.save("no ending")
    Path("typed.txt").write_text('# Mine\nBase = "risk"\ndefense_dice = 3\n', "utf-16")
    Path("notes.txt").write_text('base = "balanced"', "utf-8")
    for name in (names := ["friday night.json.gz", "no ending", "typed.txt", "unpacked"]):
        choose(app, "rx-game", "Monopoly")
        press(app, "Open")
        assert sorted(label for label, _ in control(app, "rx-drawer").options) == names
        choose(app, "rx-drawer", name)
        press(app, "Open this file")
        assert (app.rules.changes, text(app, "rx-foot")) == ({"defense_dice": 3}, "1 changed")


def test_an_upload_past_the_limit_is_refused_in_words(explore):
    app = explore("risk")
    press(app, "Open")
    upload = next(each for each in inside(app) if isinstance(each, Upload))
    upload._msg_callbacks(upload, {"name": "film.mp4", "size": 10**9, "at": 0}, [b""])
    assert text(app, "rx-message") == "film.mp4 is larger than the limit of 100 MB."


def test_the_app_gives_advice_in_its_own_terms():
    over = rx.Game(rx.rules("risk", max_rounds=1), seed=1).play()
    waiting = rx.Game(rx.rules("risk"), seed=1)
    for fail, advice in (
        (lambda: over.edit(armies={"Peru": 2}), "Step back"),
        (lambda: waiting.answer(1), "Press Go on"),
        (lambda: rx.Game(rx.rules("risk", missions=True), 2), "or change missions."),
    ):
        with pytest.raises((rx.RulesError, rx.IllegalMove)) as caught:
            fail()
        assert advice in for_the_app(caught.value) and "(" not in for_the_app(caught.value)


def test_a_board_with_other_houses_reseats_the_game_and_the_stock_one_comes_back(explore):
    Path("two.csv").write_text("territory,house,neighbors\nA,Ash,B\nB,,C\nC,Elm,\n", "utf-8")
    app = explore("westeros", ["human", *["balanced"] * 5])
    for choice, second, seats in (("two.csv", "Elm", 2), ("The stock Westeros", "Baratheon", 6)):
        press(app, "Map")
        choose(app, "rx-drawer", choice)
        press(app, "Play on this map")
        seating = app.game.seating
        assert (seating.names[1], len(seating.names), list(seating.people)) == (second, seats, [0])
