"""Deals across the boards, promises, and the way back."""

import pytest

import explorer as rx
from explorer.games.monopoly.debts import RaiseCash
from explorer.games.monopoly.goods import Amount, Goods
from explorer.games.risk.questions import Attack
from explorer.games.riskopoly.promises import ContractAttack
from tests.riskopoly.positions import SOUTH_AMERICA, Bridge


def attack_of(table, seat):
    return Attack(table.rules.spared_players(table, seat))


def test_p11_a_deal_mixes_things_from_both_boards():
    table = Bridge().own(1, 39)
    table.draw_cards(0, 2)
    kept, given = table.risk.hands[0]
    give = {"cash": 100, "territories": ["Peru"], "armies": 6, "risk_cards": 1}
    picks = ["Brazil", ("Argentina", 2), given, ("North Africa", 5), "Peru"]
    table.deal(1, give, {"deeds": [39]}, answers=picks)
    armies = [table.risk.armies[each] for each in (*SOUTH_AMERICA, "North Africa")]
    assert (armies, table.risk.owner["Peru"]) == ([5, 6, 1, 3, 6], 1)
    assert (table.cash[:2], table.risk.hands[:2]) == ([1400, 1600], [[kept], [given]])
    assert table.monopoly.deeds(0) == ["Boardwalk"]
    assert not any(given in sentence for sentence in table.told if "Risk card" in sentence)


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ((1, {"cash": 5, "armies": 17}, {}), "from 1 to 16"),
        ((1, {"armies": 13, "territories": ["Peru"]}, {}), "can spare 12"),
        ((2, {"armies": 1}, {}), "Green would have no territory"),
        ((1, {"territories": ["North Africa"]}, {}), "does not belong to Blue"),
        ((1, {"territories": ["Perú"]}, {}), "Did you mean 'Peru'"),
        ((1, {}, {"risk_cards": 1}), "Orange has no"),
        ((1, {"truce": 11}, {}), "from 1 to 10"),
        ((1, {"payment": 50}, {}), "dollars, rounds"),
        ((1, {"mercenary": (1, 3)}, {}), "Target"),
        ((1, {"promise": (" ", 3)}, {}), "must be text"),
        ((3, {}, {"payment": (5, 2)}), "Pink has no payments"),
    ],
)
def test_p11_a_deal_that_cannot_be_done_whole_is_refused(terms, reason):
    Bridge().dispossess(2, 1).ruin(3).refuses(("offer_deal", *terms), reason)


def test_p11_a_debtor_may_sell_land_but_only_to_clear_the_debt():
    table = Bridge()
    table.cash[0] = 0
    table.refuses(("offer_deal", 1, {"truce": 1}, {}), "You owe", question=RaiseCash(75, None))
    offer = ("offer_deal", 1, {"territories": ["Peru"]}, {"cash": 80})
    table.turn(1, 2, start=35, answers=["roll", offer, True])
    assert (table.cash[0], table.risk.owner["Peru"]) == (5, 1)


def test_p8_p11_a_deal_can_win_the_game():
    table = Bridge().grow(1, 33)
    table.deal(1, {"territories": ["Peru"]}, {})
    assert (table.core.winners, table.core.outcome) == ((1,), "conquest")


def test_p11_p13_cash_is_held_for_a_bankrupt_until_a_deed_brings_them_back():
    table = Bridge().own(1, 39, mortgaged=True)
    table.monopoly.position[0] = 24
    table.ruin(0).deal(0, {"cash": 15}, {}, seat=1)
    assert (table.cash[0], table.monopoly.held_cash) == (0, {0: 15})
    table.refuses(("offer_deal", 0, {}, {"cash": 5}), "Blue has no cash", seat=1)
    table.refuses(("offer_deal", 0, {"deeds": [39]}, {}), r"\$5 short of the interest", seat=1)
    offer = ("offer_deal", 1, {}, {"deeds": [39], "cash": 12})
    table.run("reinforce", 0, answers=[offer, True, "Peru"])
    assert (table.cash[0], table.at(), table.rules.plays_monopoly(table, 0)) == (7, 0, True)
    assert table.risk.armies["Peru"] == 5 + 3 + 2
    assert "Blue is back in Monopoly." in table.told


def test_p13_a_territory_brings_a_player_back_to_the_map():
    table = Bridge().dispossess(2, 1)
    table.deal(0, {"cash": 400}, {"territories": ["Peru"], "armies": 2}, seat=2)
    assert (table.rules.plays_risk(table, 2), table.risk.armies["Peru"]) == (True, 7)
    assert table.told[-1] == "Green is back in Risk."


def test_p12_a_truce_binds_both_for_its_rounds():
    table = Bridge().hold(1, "North Africa", armies=5)
    table.deal(1, {"truce": 2}, {})
    for _ in range(2):
        table.refuses(("Brazil", "North Africa"), "after round 2", question=attack_of(table, 0))
        table.refuses(("North Africa", "Brazil"), "after round 2", 1, attack_of(table, 1))
        table.end_round()
    assert table.rules.spared_players(table, 0) == {}
    assert table.told[-1] == "A promise ends. Blue to Orange: a truce."


def test_p12_free_rent_goes_one_way():
    table = Bridge().own(0, 3).own(1, 5)
    table.deal(1, {"free_rent": 1}, {})
    table.turn(1, 2, seat=1)
    table.turn(1, 2, seat=2)
    table.turn(1, 4)
    assert table.cash[:3] == [1500 + 4 - 25, 1525, 1496]


def test_p12_a_payment_is_made_each_round():
    table = Bridge()
    table.deal(1, {"payment": (40, 3)}, {})
    for _ in range(5):
        table.end_round()
    assert table.cash[:2] == [1380, 1620]


def test_p12_payments_lapse_on_bankruptcy():
    table = Bridge()
    table.deal(1, {"payment": (1000, 5)}, {})
    table.deal(2, {"payment": (100, 5)}, {})
    for _ in range(3):
        table.end_round()
    assert (table.cash[:3], table.riskopoly.promises) == ([0, 2900, 1600], [])


def hired(**params):
    """Bankrupt Blue serves Green, who holds Central America, against Orange in North Africa."""
    table = Bridge(**params).hold(2, "Central America").ruin(0)
    table.deal(0, {"payment": (30, 2)}, {"mercenary": (1, 2)}, seat=2)
    return table


def test_p12_a_mercenary_must_attack_the_target_and_spare_the_employer():
    table = hired()
    table.refuses(("Venezuela", "Central America"), "promise", question=attack_of(table, 0))
    table.refuses(None, "contract is to attack Orange", question=ContractAttack(table, 1))
    table.load_dice(6, 6, 6, 1)
    table.run("attack_phase", 0, answers=[None])
    assert table.risk.owner["North Africa"] == 0
    table.end_round()
    assert table.monopoly.held_cash == {0: 30}


def test_p12_one_attack_fulfils_a_turns_contract():
    table = hired().hold(1, "Egypt")
    table.conquer("Brazil", "North Africa")
    assert "contract_attack" not in [each.kind for each in table.asked]


def test_p12_breakable_promises_can_be_broken_and_it_is_recorded():
    table = hired(promises="breakable").own(2, 3)
    table.deal(1, {"free_rent": 5, "truce": 5}, {}, seat=2)
    table.run("attack_phase", 0)
    table.hold(2, "Egypt", armies=4).conquer("Egypt", "North Africa", seat=2)
    table.turn(1, 2, seat=1, answers=["roll", False])
    table.end_round(answers=[False])
    broken = [(event.seat, event.promise[0]) for event in table.events("promise_broken")]
    assert broken == [(0, "mercenary"), (2, "truce"), (2, "free_rent"), (2, "payment")]
    assert (table.standing(2)["promises_broken"], table.cash[2]) == (3, 1504)
    assert table.riskopoly.promises == []


def test_p12_free_text_is_recorded_as_it_was_typed():
    table = Bridge()
    table.deal(1, {"promise": ("Make {player} <b>tea</b>", 2)}, {})
    assert "the promise “Make {player} <b>tea</b>” (2 rounds)" in table.told[-1]


class Favours(Goods):
    name, title = "favours", "Favours"

    def fields(self, view, giver, taker):
        return [Amount("Favours", 3)]

    def words(self, view, value):
        return f"{value} favours"

    def worth(self, view, side, seat):
        return 100 * side.gives["favours"]

    def transfer(self, table, side, picked):
        table.tally(side.taker, "favours", picked)


def test_another_game_can_add_a_kind_of_goods():
    rules = rx.rules("riskopoly", setup="random")
    rules = rules.wrap("goods", lambda usual, view: (*usual(view), Favours()))
    game = rx.Game(rules, ["human", "balanced"], seed=1).play()
    with pytest.raises(rx.IllegalMove, match="from 1 to 3"):
        game.answer("offer_deal", 1, {"favours": 4}, {})
    game.answer("offer_deal", 1, {"favours": 1}, {"cash": 150})
    game.answer("offer_deal", 1, {"favours": 2}, {"cash": 150})
    assert game.events().text.tolist()[-3:] == [
        "Orange refuses Blue's offer. “I would give more than I get. The terms are about $50 "
        "short.”",
        "Blue offers Orange 2 favours for $150.",
        "Orange accepts: Blue gives 2 favours, and gets $150.",
    ]
    assert game.players().favours.tolist() == [0, 2]
