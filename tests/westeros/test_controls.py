"""The controls and the map, without a browser."""

import json
import re
from math import dist

import pytest

import explorer as rx
from explorer.app import kit
from explorer.app.controls import Control
from explorer.app.odds_tab import BattlePanel
from explorer.app.session import Session
from explorer.app.standings import History, players_html
from explorer.app.transport import Transport
from explorer.draw.scene import Scene
from explorer.draw.spec import look
from explorer.games.westeros.picture import draw
from explorer.games.westeros.screen import SCREEN
from explorer.games.westeros.sea_odds import chance_to_hold
from tests.westeros.positions import BARATHEON, STARK, Board


def control_of(session):
    question = session.game.question
    return SCREEN.controls.get(question.kind, Control)(question, session, lambda _: None, {})


def press(control, label):
    next(w for w in control.widgets() if getattr(w, "description", "") == label).click()
    assert not control.session.failed, control.session.message


def at_stark(*answers):
    session = Session(rx.Game(rx.rules("westeros"), ["human"] * 6, seed=1).play())
    for answer in answers:
        session.answer(answer)
    return session


def last_told(session, kind):
    return session.game.events().query("kind == @kind")["text"].iloc[-1]


def test_every_question_of_a_campaign_has_a_control_that_draws():
    game = rx.Game(rx.rules("westeros", muster="top_up"), ["human"] * 6, seed=3).play()
    session, seen = Session(game), set()
    while game.round < 3:
        control = control_of(session)
        marks = control.marks("westeros")
        if marks and game.question.kind in ("move", "attack"):
            control.click("westeros", next(iter(marks)))
            for target in control.targets()[-1:]:
                control.click("westeros", target)
        if game.question.kind not in seen or control.view.westeros.sieges:
            control.hint()
            for widget in control.widgets():
                kit.dispose(widget)
            json.dumps(draw(Scene(control.view, None, control.marks("westeros"))), allow_nan=False)
        seen.add(game.question.kind)
        session.answer(game.suggestion())
    assert seen >= set(SCREEN.controls)


def test_treachery_shows_its_odds_before_the_gold_is_paid():
    session = at_stark(None, None)
    control = control_of(session)
    press(control, "Treachery")
    assert control.marks("westeros")["The Twins"].label == "69.4%"
    control.click("westeros", "The Twins")
    control.set_amount(4)
    assert "2 bribes of 2: 44.4%" in control.hint()
    press(control, "Pay and roll")
    assert "spends 4 gold on treachery in The Twins" in last_told(session, "treachery")


def test_a_click_out_of_range_names_the_rule_and_keeps_the_selection():
    control = control_of(at_stark(None, None, None))
    control.click("westeros", "White Harbor")
    with pytest.raises(rx.IllegalMove, match=r"5 ports.*Rule W13"):
        control.click("westeros", "Sunspear")
    assert (control.origin, control.target) == ("White Harbor", None)


def test_a_defender_crews_a_ship_by_hand():
    session = at_stark(None, None, None, ("White Harbor", "Dragonstone"))
    control = control_of(session)
    press(control, "Arrange each ship")
    _, ship, launch, _ = control.widgets()
    ship.children[0].value, ship.children[3].value = 2, 1
    launch.click()
    assert "1 ship with 3 troops" in last_told(session, "fleets_met")


def test_the_map_shows_sieges_and_alliances():
    orders = ("propose", 2), True, None, None, None, ("White Harbor", "Dragonstone")
    figure = at_stark(*orders, None, "citadel", "besiege").game.figure()
    assert "♜■6" in [note.text for note in figure.layout.annotations]
    assert any(re.search("Allies.*●.*◆", note.text) for note in figure.layout.annotations)


def test_the_undead_have_a_row_a_line_and_a_turn_to_step_to():
    game = rx.Game(rx.rules("westeros", max_rounds=3), seed=1)
    game.step_turn()
    assert "Undead" not in players_html(game, game.view(), ["armies"])
    game = game.edit(owners=dict.fromkeys(game.view().westeros.held(-1), 0)).play()
    session, events = Session(game), game.events().query("round == 2")
    keys = {getattr(key, "tooltip", ""): key for key in Transport(session).widget.children}
    last_house, undead = events.query("kind == 'turn_ended'").step.max(), events.step.max()
    game.goto(last_house)
    keys["Next turn"].click()
    assert game.position == undead and game.text(last_house + 1).endswith("turn of the undead.")
    keys["Next turn"].click()
    keys["Back a turn"].click()
    assert game.position == undead

    realm = game.view().westeros
    troops = sum(realm.troops[place] for place in realm.held(-2))
    assert f"Undead</th><td>{troops}</td>" in players_html(game, game.view(), ["armies"])
    history = History(session)
    history.update(game.view(), "armies")
    line = history.widget.spec["data"][-1]
    assert (line["name"], line["y"][0]) == ("Undead", None)


def test_the_odds_tab_takes_armies_as_large_as_the_bots_raise():
    panel = BattlePanel(at_stark())
    inputs, headline, _ = panel.widget.children
    slider, box = inputs.children[:2]
    box.value = 170
    assert slider.value == 170 and "170 v 10" in headline.value
    slider.value = 12
    assert box.value == 12 and "12 v 10" in headline.value


def test_a_purchase_that_runs_out_of_gold_does_not_turn_into_another():
    session, kept = at_stark(None, None), {}

    def spend():
        return SCREEN.controls["spend"](session.game.question, session, lambda _: None, kept)

    spend().pick("knight")
    while session.game.view().westeros.gold[0] >= 3:
        spend().click("westeros", "Winterfell")
    control = spend()
    assert "troop" in control.items and not control.marks("westeros")
    with pytest.raises(rx.IllegalMove, match="cannot buy another knight"):
        control.click("westeros", "Winterfell")


def test_every_ship_has_its_houses_colour_and_answers_to_its_port():
    table = Board()
    for number, port in enumerate(table.board.ports):
        table.put(port, 2, owner=number % 6, ships=1)
    traces = draw(Scene(table))["data"]
    ports = next(each for each in traces if each.get("uid") == "ports")
    spots = dict(zip(zip(ports["x"], ports["y"], strict=True), ports["customdata"], strict=True))
    for number, port in enumerate(table.board.ports):
        x, y = table.board.places[port]["anchorage"]
        assert spots[min(spots, key=lambda at: dist(at, (x, y)))] == port
        (boat,) = [each for each in traces if "fill" in each and x - 24 in each["x"]]
        assert boat["fillcolor"] == look(number % 6).colour


def test_odds_leave_names_and_citadels_on_the_map():
    control = control_of(at_stark(None, None, None))
    control.click("westeros", "White Harbor")
    spec = draw(Scene(control.view, None, control.marks("westeros")))
    assert control.marks("westeros")["Dragonstone"].label
    assert "♜Dragonstone" in next(t["text"] for t in spec["data"] if t.get("uid") == "names")


def test_a_roll_tells_what_knights_and_walls_add():
    table = Board()
    table.put("The Neck", 2, knights=2, owner=STARK)
    table.put("The Twins", 1, owner=BARATHEON, fort=True)
    table.load_dice(6, 6)
    table.run("attack_phase", STARK, answers=[("The Neck", "The Twins"), 1, None])
    told = "At The Twins the dice show 6+2 v 6+1, with knights and walls. Baratheon loses 1."
    assert told in table.told


def test_a_ports_defender_is_told_who_attacks_the_odds_and_the_price_of_staying_ashore():
    control = control_of(at_stark(None, None, None, ("White Harbor", "Dragonstone")))
    assert re.match("Stark attacks Dragonstone.*give up your 1 ship", control.question.text)
    assert re.search(r"% ashore and [\d.]+% with 1 ship", control.hint())


def test_the_chance_to_hold_a_port_is_that_of_the_battles_in_turn():
    table, ship = Board(), (1, 0, 0, 0)
    table.put("Gulltown", 2, owner=BARATHEON, ships=2)
    one = 15 / 36  # one die beats one die
    lands = rx.odds.battle(table.rule_set, 1, 2).win
    assert chance_to_hold(table, "Gulltown", (ship,), ()) == pytest.approx(1 - lands)
    assert chance_to_hold(table, "Gulltown", (ship,), (ship,)) == pytest.approx(1 - one**2)
    two_on_two = one**2 * (1 + 2 * (1 - one))  # two wins before two losses
    assert chance_to_hold(table, "Gulltown", (ship,) * 2, (ship,) * 2) == pytest.approx(
        1 - two_on_two
    )
