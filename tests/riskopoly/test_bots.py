"""The Riskopoly bots use the whole bridge, follow its prices, and finish games."""

from statistics import median

import pytest

import explorer as rx
from explorer.games.monopoly.deals import Consider
from explorer.games.monopoly.goods import Side
from explorer.games.monopoly.turn import AfterMoving, BeforeRolling
from explorer.games.riskopoly.appraisal import pressure, pressure_on
from explorer.games.riskopoly.economy import AfterAttacking
from explorer.games.riskopoly.one_board import BankruptOffers
from tests.helpers import finished_tables
from tests.monopoly.positions import watched_games
from tests.riskopoly.positions import Bridge


def spent_on_armies(table, bot="balanced"):
    answer = table.bot_answers(AfterMoving(), bot=bot)
    return answer[2] * table.params.army_cost if answer[0] == "buy_armies" else 0


def test_four_balanced_bots_finish_their_games():
    outcomes = [table.core.outcome for table, _ in finished_tables(rx.rules("riskopoly"), 20)]
    assert outcomes.count("unfinished") <= 1


def test_the_long_game_lasts_has_both_victories_and_uses_the_whole_bridge():
    seen, kinds = set(), {"bought_armies", "sold_armies", "paid_for_die", "built", "returned"}

    def note(table, event):
        seen.update([*event.give, *event.take] if event.kind == "deal_made" else [event.kind])

    games = watched_games(rx.rules("riskopoly", "long_game"), 20, [*kinds, "deal_made"], note)
    assert median(game.round for game in games) >= 15
    assert {game.outcome for game in games} >= {"conquest", "bankruptcy"}
    assert seen >= {*kinds, "cash", "deeds", "territories", "mercenary", "truce"}


def test_a_bot_spends_less_on_armies_as_they_get_dearer_or_houses_pay_better():
    spent = [spent_on_armies(Bridge(army_cost=cost)) for cost in (5, 20, 40, 300)]
    assert spent == sorted(set(spent), reverse=True) and spent[-1] == 0
    assert spent_on_armies(Bridge(army_cost=20).own(0, 37, 39, level=2)) < spent[1]


def test_the_warlord_buys_armies_and_the_landlord_houses():
    table = Bridge(army_cost=40).own(0, 16, 18, 19)
    assert spent_on_armies(table, "warlord") > 1200 > spent_on_armies(table) > 0
    assert table.bot_answers(AfterMoving(), bot="landlord")[0] == "build"


def test_a_bot_picks_its_dice_by_what_lies_ahead():
    table = Bridge()
    assert table.bot_answers(BeforeRolling()) == ("roll", "2d10")
    table.own(1, 6, 8, 9, 11, 13, 14, level=5)
    assert table.bot_answers(BeforeRolling()) == ("roll", "1d20")
    table = Bridge().own(1, 11, 13, 14, 16, 18, 19, level=5)
    assert table.bot_answers(BeforeRolling()) == ("roll", "2d6")


def test_a_bot_sells_armies_only_before_a_ruinous_rent():
    table = Bridge().hold(0, "Peru", armies=60).own(1, 6, 8, 9, level=1)
    assert table.bot_answers(AfterAttacking()) == "end"
    table.cash[0] = 0
    assert table.bot_answers(AfterAttacking()) == ("sell_armies", "Peru", 8)


def test_bots_hire_a_bankrupt_who_also_asks_for_work():
    table = Bridge().hold(0, "Brazil", armies=30).hold(2, "Central America").own(2, 1).ruin(0)
    _, partner, give, take = table.bot_answers(BankruptOffers())
    assert (partner, give["mercenary"][0]) in ((1, 2), (2, 1))
    assert table.bot_answers(Consider(Side(0, partner, give, take)), seat=partner)
    _, partner, give, take = table.bot_answers(AfterMoving(), seat=2, militarism=0)
    assert (partner, take["mercenary"], give["payment"][1]) == (0, (1, 3), 3)
    assert table.bot_answers(Consider(Side(2, 0, give, take)))


def test_no_money_buys_the_territory_that_wins():
    for held, accepted in ((20, True), (33, False)):
        table = Bridge(starting_cash=10_000).grow(1, held)
        offer = Consider(Side(1, 0, {"cash": 10_000}, {"territories": ("Peru",)}))
        assert table.bot_answers(offer) == accepted


def offer_of(table, seat=0, **settings):
    """The offer that a bot makes, which its partner must accept."""
    table.core.round = 3 - seat
    _, partner, give, take = table.bot_answers(AfterMoving(), seat=seat, **settings)
    assert table.bot_answers(Consider(Side(seat, partner, give, take)), seat=partner)
    return give, take


def test_a_bot_short_of_cash_for_a_street_adds_free_rent_or_armies():
    table = Bridge(army_cost=300, rent_percent=1000).own(0, 1, 5, 15, 25, 35).own(1, 3)
    table.cash[0] = 100
    give, take = offer_of(table)
    assert (give["free_rent"], take["deeds"]) == (3, ("Baltic Avenue",))

    table = Bridge(army_cost=300).hold(0, "Peru", armies=100).own(0, 1).own(1, 3)
    table.cash[0] = 0
    # The street is worth $249 to it and $60 to its owner. Six armies, at $30, overpay by $25.
    assert offer_of(table) == ({"armies": 6}, {"cash": 25, "deeds": ("Baltic Avenue",)})


@pytest.mark.parametrize("promise", ["truce", "free_rent"])
def test_a_bot_does_not_pay_twice_for_one_promise(promise):
    table = Bridge().hold(0, "Brazil", armies=100).own(0, 37, 39, level=3)
    offer = Consider(Side(0, 1, {promise: 2}, {"cash": 40}))
    assert table.bot_answers(offer, seat=1)
    table.deal(1, offer.give, offer.take)
    assert not table.bot_answers(offer, seat=1)
    table.end_round()
    table.end_round()
    assert table.bot_answers(offer, seat=1)


def test_a_bot_takes_only_cash_from_a_player_who_has_broken_a_promise():
    table = Bridge(promises="breakable", army_cost=100).own(0, 31, 32, 34, 37, 39).own(1, 12)
    later, now = (
        Consider(Side(0, 1, give, {"deeds": ("Electric Company",)}))
        for give in ({"cash": 220, "payment": (100, 3)}, {"cash": 260})
    )
    assert table.bot_answers(later, seat=1)
    table.deal(2, {"payment": (10, 2)}, {})
    table.end_round(answers=[False])
    assert not table.bot_answers(later, seat=1) and table.bot_answers(now, seat=1)


def test_a_bot_rolls_the_ordinary_dice_if_it_can_afford_none_on_offer():
    table = Bridge()
    table._use(table.rule_set.replace("dice_on_offer", lambda view, seat: {"1d20": 5000}))
    assert table.bot_answers(BeforeRolling()) == "roll"


def test_the_pressure_on_a_seat_counts_each_stack_next_door_once():
    table = Bridge().hold(0, "Western United States", "Eastern United States")
    table.hold(1, "Central America", armies=7).hold(2, "North Africa", armies=4)
    table.hold(3, "Japan", armies=9)
    assert pressure_on(table, 0) == {1: 6, 2: 3}
    assert [pressure(table, rival, 0) for rival in (1, 2, 3)] == [6, 3, 0]
