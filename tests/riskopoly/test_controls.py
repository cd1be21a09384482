"""The controls of both games, without a browser."""

import pytest

import explorer as rx
from explorer.app import kit
from explorer.app.prompt import Prompt
from explorer.app.session import Session
from explorer.core.chance import Stream
from explorer.draw.scene import Pictures, Scene
from explorer.games.monopoly import screen as monopoly
from explorer.games.monopoly.deals import Consider
from explorer.games.monopoly.debts import RaiseCash
from explorer.games.monopoly.goods import Side, kinds_of_goods
from explorer.games.monopoly.turn import BeforeRolling
from explorer.games.risk import screen as risk
from explorer.games.riskopoly import screen as riskopoly
from explorer.games.riskopoly.promises import ContractAttack
from tests.riskopoly.positions import Bridge

CONTROLS = monopoly.SCREEN.controls | riskopoly.SCREEN.controls


def control_for(table, question, seat=0):
    question = table.bind(seat, question).copy(table.seen_by(seat))
    session = Session(rx.Game(table.rule_set, seed=1))
    return CONTROLS[question.kind](question, session, lambda widgets: None, {})


def descendants(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from descendants(child)


def labels(control):
    box = kit.row(*control.widgets())
    found = [each.description for each in descendants(box) if hasattr(each, "on_click")]
    kit.dispose(box)
    return found


def test_every_question_of_a_wild_game_gets_its_control_and_its_picture():
    rules = rx.rules("riskopoly", "long_game", starting_cash=300, cards="fixed", setup="random")
    game = rx.Game(rules, ["human", "random", "random", "balanced"], seed=2).play()
    session, chance, pictures, seen = Session(game), Stream(1, 0, "test"), Pictures(rules), set()
    prompt = Prompt(session, lambda: None)
    while (question := game.question) and game.round < 12:
        if (question.kind, game.round // 4) not in seen:
            seen.add((question.kind, game.round // 4))
            prompt.update()
            control = prompt.control
            assert control.widgets() or control.marks("risk"), question
            for board in pictures:
                marks, extra = control.marks(board), control.extra(board)
                assert pictures.draw(board, Scene(control.view, None, marks, False, extra))["data"]
        game.answer(question.sample(chance))
        game.play()
    kit.dispose(prompt.widget)
    assert {kind for kind, _ in seen} >= {"bid", "consider_deal", "raise_cash", "after_attacking"}


def test_jail_offers_its_ways_out_and_no_choice_of_dice():
    table = Bridge()
    table.run("go_to_jail", 0)
    assert labels(control_for(table, BeforeRolling())) == [
        "Roll for doubles", "Pay the $50 fine", "Buy armies…", "Offer a deal…",
    ]  # fmt: skip


def test_a_mercenary_is_shown_no_way_to_stop():
    table = Bridge()
    control = control_for(table, ContractAttack(table, 1))
    control.click("risk", "Brazil")
    control.click("risk", "North Africa")
    assert labels(control) == ["Fight to the end", "Roll once"]


def test_the_composer_offers_every_kind_of_goods_and_takes_clicks_on_both_boards():
    table = Bridge().own(0, 1).own(2, 39)
    table.draw_cards(0, 1)
    table.stack("chance", "keep_jail_release")
    table.turn(3, 4)
    control = control_for(table, BeforeRolling())
    control.compose()
    box = kit.row(*control.widgets())
    add = next(each for each in descendants(box) if getattr(each, "description", "") == "You give")
    assert [name for _, name in add.options[1:]] == list(kinds_of_goods(table))
    kit.dispose(box)
    for board, place in (("risk", "Peru"), ("monopoly", "Boardwalk"), ("risk", "Brazil")):
        control.click(board, place)
    control.click("risk", "Brazil")
    assert (control.composer.partner, control.composer.places()) == (2, ["Peru", "Boardwalk"])
    with pytest.raises(rx.IllegalMove, match="Park Place cannot be traded"):
        control.click("monopoly", "Park Place")


def test_a_refused_draft_is_kept_and_an_accepted_one_is_not():
    game = rx.Game(rx.rules("monopoly"), ["human", "balanced"], seed=1).play()
    prompt = Prompt(Session(game.edit(owners={"Baltic Avenue": 1}).play()), lambda: None)

    def composer():
        prompt.update()
        prompt.control.compose()
        return prompt.control.composer

    first = composer()
    first.click("Baltic Avenue")
    first.offer()
    second = composer()
    assert second.places() == ["Baltic Avenue"]
    second.add(True, "cash")
    second.offer()
    assert composer().lines == []
    kit.dispose(prompt.widget)


def test_the_board_ignores_another_boards_squares():
    table = Bridge()
    pictures, event = Pictures(table.rule_set), rx.Event("laid_word", 0, {"square": "H8"})
    assert pictures.draw("monopoly", Scene(table, event)) == pictures.draw("monopoly", Scene(table))


@pytest.mark.parametrize(
    ("wanted", "board"),
    [({"territories": ("Peru",)}, "risk"), ({"deeds": ("Boardwalk",)}, "monopoly"), ({}, None)],
)
def test_an_offer_brings_forward_the_board_that_it_is_about(wanted, board):
    offer = Consider(Side(1, 0, {"cash": 100}, wanted))
    assert control_for(Bridge().own(0, 39), offer).board == board


def test_a_debt_brings_the_monopoly_board_forward():
    assert control_for(Bridge().own(0, 39), RaiseCash(1600, 1)).board == "monopoly"


def prompt_at(game):
    session = Session(game)
    prompt = Prompt(session, lambda: None)
    session.listen("position", prompt.update)
    prompt.update()
    return prompt


def test_a_draft_outlasts_back_but_not_a_deal_that_a_person_accepts():
    prompt = prompt_at(rx.Game(rx.rules("monopoly"), ["human", "human"], seed=1).play())
    prompt.control.compose()
    prompt.control.composer.add(True, "cash")
    prompt.control.go_back()
    prompt.control.compose()
    prompt.control.composer.offer()
    assert prompt.control.question.give == {"cash": 100}
    prompt.control.answer(True)
    prompt.control.compose()
    assert prompt.control.composer.lines == []


def test_a_draft_drops_goods_that_the_game_does_not_have():
    table = Bridge()
    table.core.turns = 1
    control = control_for(table, BeforeRolling())
    control.compose()
    control.click("risk", "Peru")
    other = prompt_at(rx.Game(rx.rules("monopoly"), ["human"] * 4, seed=1).play()).control
    other.kept = control.kept
    other.compose()
    assert other.composer.lines == []


def test_in_debt_the_main_button_is_for_the_deed_that_was_picked():
    control = control_for(Bridge().own(0, 1, 39), RaiseCash(1600, 1))
    control.click("monopoly", "Boardwalk")
    main = [each.description for each in control.widgets() if each.button_style == "primary"]
    assert len(main) == 1 and "Boardwalk" in main[0]
    control.click("monopoly", "Park Place")
    assert "not yours" in control.hint() and labels(control) == ["Offer a deal…"]


def test_roll_once_keeps_the_armies_that_were_committed():
    game = rx.Game(rx.rules("risk", setup="random"), ["human", "balanced"], seed=1).play()
    while game.question.kind != "attack":
        game.answer(game.suggestion())
    origin, target = game.question.options[0]
    prompt = prompt_at(game.edit(armies={origin: 30, target: 30}).play())
    prompt.control.answer((origin, target, 6, 0, 1))
    control = prompt.control
    assert control.extra("risk") == (origin, target)
    lost = 30 - control.view.risk.armies[origin]
    assert isinstance(control, risk.Attack) and (control.target, control.armies) == (
        target,
        6 - lost,
    )


def test_a_buyer_of_armies_stays_at_the_map_until_done():
    game = rx.Game(rx.rules("riskopoly", setup="random"), ["human"] * 3, seed=1).play()
    prompt = prompt_at(game)
    prompt.control.show_map(True)
    prompt.control.click("risk", next(iter(prompt.control.marks("risk"))))
    assert game.event().kind == "bought_armies" and prompt.control.board == "risk"
    prompt.control.show_map(False)
    assert prompt.control.board == "monopoly"


def test_a_promise_is_written_on_the_board_in_full():
    table, words = Bridge(), "I will leave Brazil alone " * 7 + "always"
    table.riskopoly.promises.append(("promise", 0, 1, 3, words))
    written = Pictures(table.rule_set).draw("monopoly", Scene(table))["data"][-1]["text"]
    assert words in " ".join(written) and max(map(len, written)) < 70
