"""Bots turn down the deals by which they could be cheated, say why, and take fair ones."""

import re

import pytest

import explorer as rx
from explorer.games.monopoly.deals import Consider
from explorer.games.monopoly.goods import Side
from explorer.games.monopoly.turn import AfterMoving
from tests.monopoly.positions import Position
from tests.riskopoly.positions import Bridge


def refusal(table, give, take, partner=1):
    """What seat 0 is told of its offer, or None if the bot accepts."""
    table.script = None
    table.rules.offer_deal(table, 0, partner, give, take)
    return table.told[-1] if table.log[-1].kind == "deal_refused" else None


def accepts(table, give, take):
    return table.bot_answers(Consider(Side(0, 1, give, take)), seat=1)


def borders(**params):
    return Bridge(**params).own(0, 39).own(1, 16, 18, 19).hold(1, "North Africa", armies=12)


SHARP = [
    ({"payment": (250, 10)}, {"cash": 500}, "never pay"),
    ({"payment": (10_000, 1)}, {"cash": 50}, "never pay"),
    ({"cash": 1, "truce": 10}, {}, "the longer the more so"),
    ({"cash": 1}, {"truce": 10}, "the longer the more so"),
    ({"cash": 50}, {"territories": ("Central America",)}, "nearer to winning"),
    ({"cash": 121}, {"armies": 11}, "turned on me"),
    ({"mercenary": (2, 10)}, {"cash": 120}, "token attack"),
    ({"cash": 200}, {"mercenary": (2, 10)}, "spare you"),
    ({"cash": 40}, {"free_rent": 10}, "rents may rise"),
    ({"deeds": ("Boardwalk",)}, {"cash": 390}, "before a deed pays"),
    ({"promise": ("I will repay you", 3)}, {"cash": 1}, "in words counts for nothing"),
    ({"cash": 1400}, {"payment": (1390, 3)}, "ruin me|give more than I get"),
]


@pytest.mark.parametrize("promises", ["binding", "breakable"])
@pytest.mark.parametrize(("give", "take", "why"), SHARP)
def test_a_sharp_offer_is_refused_with_its_reason(give, take, why, promises):
    told = refusal(borders(promises=promises), give, take)
    assert re.match(f"Orange refuses Blue's offer. “.*({why})", told)


@pytest.mark.parametrize(
    ("give", "take"),
    [({}, {"territories": ("Central America",)}), ({}, {"armies": 5}), ({"truce": 4}, {})],
)
def test_the_shortfall_that_a_refusal_names_is_what_it_takes(give, take):
    short = int(re.search(r"about \$(\d+) short", refusal(borders(), give, take))[1])
    assert accepts(borders(), give | {"cash": short}, take)
    assert not accepts(borders(), give | {"cash": short - 6}, take)


def test_a_bot_lends_against_deeds_and_not_twice_against_the_same():
    table, loan = Bridge(army_cost=100), ({"payment": (100, 3)}, {"cash": 150})
    assert not accepts(table, *loan)
    assert refusal(table.own(0, 31, 32, 37, 39), *loan) is None
    assert not accepts(table, *loan)


def test_a_bot_that_has_borrowed_keeps_what_it_owes():
    table = Bridge()
    table.cash[0] = 0
    table.deal(1, {"payment": (490, 2)}, {"cash": 1000})
    assert table.bot_answers(AfterMoving(), bot="warlord") == "end"


def test_protection_is_worth_less_where_it_can_be_withdrawn():
    for promises, accepted in (("binding", True), ("breakable", False)):
        table = Bridge(promises=promises).hold(0, "Brazil", armies=100)
        assert accepts(table, {"truce": 2}, {"cash": 120}) == accepted


def test_a_bot_asks_more_of_its_last_rival_than_of_one_among_four():
    offer = {"cash": 600}, {"deeds": ("New York Avenue",)}
    alone = Position(players=2).own(0, 16, 18).own(1, 19)
    assert accepts(Position().own(0, 16, 18).own(1, 19), *offer)
    assert "chance of winning" in refusal(alone, *offer)


def test_a_bot_keeps_a_street_of_an_open_group_unless_paid_for_its_prospects():
    assert "still anyone's" in refusal(
        Position().own(1, 19), {"cash": 205}, {"deeds": ("New York Avenue",)}
    )
    shared = Position().own(1, 19).own(2, 16, 18)
    assert not accepts(shared, {"cash": 205}, {"deeds": ("New York Avenue",)})
    assert accepts(Position().own(1, 19), {"cash": 400}, {"deeds": ("New York Avenue",)})


def test_a_reason_tells_nothing_of_a_hand():
    told = set()
    for hand in (["Peru", "Japan", "Egypt"], ["Alaska", "Ural", "Siam"]):
        table = Bridge()
        table.risk.hands[1] = hand
        told.add(refusal(table, {"cash": 20}, {"risk_cards": 3}))
    assert len(told) == 1 and "My cards" in told.pop()


class OnBalanced(rx.Bot):
    base = "balanced"


@pytest.mark.parametrize("lender", ["thinker", OnBalanced()], ids=["thinker", "own"])
def test_a_bot_that_stands_on_balanced_shares_its_doubts(lender):
    rules = rx.rules("riskopoly", setup="random", max_rounds=2)
    game = rx.Game(rules, ["human", lender, "balanced"], seed=1).play()
    game.answer("offer_deal", 1, {"payment": (400, 2)}, {"cash": 100})
    assert "never pay" in game.play().events().query("kind == 'deal_refused'").text.iloc[0]


def test_a_person_reads_a_bots_reason_and_has_none_put_in_their_mouth(tmp_path):
    game = rx.Game(rx.rules("riskopoly"), ["human", "balanced", "human"], seed=1)
    while game.play().question.kind != "after_moving":
        game.answer(game.suggestion())
    seat = game.question.seat
    for partner in (1, 2 - seat):
        game.answer("offer_deal", partner, {"payment": (100, 10)}, {"cash": 300})
        game.play()
    game.answer(False)
    game = rx.load_game(game.play().save(tmp_path / "game.json.gz"))
    by_bot, by_person = game.events().query("kind == 'deal_refused'").text
    assert "never pay" in by_bot and by_person.endswith("'s offer.")
