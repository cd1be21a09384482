from collections import Counter

import pytest

import explorer as rx
from explorer.games.risk.cards import Trade
from tests.risk.positions import armies, give_cards, position

INF, CAV, ART, WILD = "infantry", "cavalry", "artillery", "wild"
OWN = {"Peru": (0, 1)}


def test_r5_the_deck():
    table = position()
    symbols = Counter(table.board.places.get(c, {"card": WILD})["card"] for c in table.risk.deck)
    assert symbols == {INF: 14, CAV: 14, ART: 14, WILD: 2}


@pytest.mark.parametrize(
    ("conquests", "cards", "drawn"), [(0, "fixed", 0), (2, "fixed", 1), (2, "none", 0)]
)
def test_r5_one_card_after_a_turn_with_a_conquest(conquests, cards, drawn):
    table = position({"Alaska": (0, 9)}, cards=cards)
    table.load_dice(*[6, 6, 6, 1] * conquests)
    attacks = [("Alaska", "Alberta"), 3, ("Alaska", "Kamchatka"), 3][: 2 * conquests]
    table.run("risk_turn", 0, answers=["Alaska", *attacks])
    assert len(table.risk.hands[0]) == drawn


@pytest.mark.parametrize(
    ("symbols", "paid"),
    [
        ((INF, INF, INF), 4),
        ((CAV, CAV, CAV), 6),
        ((ART, ART, ART), 8),
        ((INF, CAV, ART), 10),
        ((CAV, CAV, WILD), 6),
        ((INF, ART, WILD), 10),
        ((INF, WILD, WILD), 10),
        ((INF, INF, ART), 0),
    ],
)
def test_r5_fixed_sets(symbols, paid):
    table = position(OWN, cards="fixed")
    give_cards(table, 0, *symbols)
    assert table.run("trade_cards", 0) == paid
    assert len(table.risk.hands[0]) == (0 if paid else 3)


def test_r5_escalating_sets():
    table, paid = position(OWN), []
    for symbol in [INF, CAV, ART] * 3:
        give_cards(table, 0, *[symbol] * 3)
        paid.append(table.run("trade_cards", 0))
    assert paid == [4, 6, 8, 10, 12, 15, 20, 25, 30]


def test_r5_pitfall_the_territory_bonus_is_the_parameter_everywhere_and_once_a_turn():
    table = position(OWN, card_territory_bonus=3)
    first, second = give_cards(table, 0, INF, INF, INF), give_cards(table, 0, CAV, CAV, CAV)
    table.risk.owner[first[0]] = table.risk.owner[second[0]] = 0
    table.run("trade_cards", 0, answers=[first, second])
    assert armies(table, first[0], second[0]) == (4, 1)
    assert f"The cards show {first[0]}, which gets 3 armies more." in table.told
    assert "puts 3 more armies there" in repr(table.rule_set.rulebook())


def test_r5_traded_cards_are_reshuffled_when_the_deck_runs_out():
    table = position(OWN)
    risk = table.risk
    risk.traded, risk.deck, risk.conquered_this_turn = risk.deck, [], True
    before = list(risk.traded)
    table.run("earn_card", 0)
    assert (len(risk.hands[0]), len(risk.deck), risk.traded) == (1, 43, [])
    assert risk.deck != before[:43] and not list(risk.faults())


def test_r6_five_cards_force_a_trade_and_four_do_not():
    table = position(OWN)
    give_cards(table, 0, INF, INF, INF, CAV)
    assert table.run("trade_cards", 0, answers=[None]) == 0
    give_cards(table, 0, CAV)
    with pytest.raises(rx.IllegalMove, match="Trade a set"):
        table.run("trade_cards", 0, answers=[None])
    assert table.run("trade_cards", 0) == 4


def test_r6_only_a_set_in_hand_can_be_traded():
    table = position(OWN)
    cards = give_cards(table, 0, INF, INF, INF)
    question = table.bind(0, Trade([cards], forced=False))
    assert question.check(list(reversed(cards))) == cards
    with pytest.raises(rx.IllegalMove, match="no set in your hand"):
        question.check([*cards[:2], "Peru"])


@pytest.mark.parametrize(
    ("held", "captured", "left", "paid"), [(2, 3, 5, 0), (3, 3, 3, 4), (4, 4, 2, 10)]
)
def test_r6_pitfall_trading_after_an_elimination(held, captured, left, paid):
    table = position({"Alaska": (0, 4), "Alberta": (2, 1)}, card_territory_bonus=0)
    give_cards(table, 0, *[INF] * held)
    give_cards(table, 2, *[INF] * captured)
    table.load_dice(6, 6, 6, 1)
    table.run("attack_phase", 0, answers=[("Alaska", "Alberta")])
    assert (len(table.risk.hands[0]), table.risk.hands[2]) == (left, [])
    assert table.standing(0)["armies"] == 4 + paid
