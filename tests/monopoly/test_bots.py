"""The Monopoly bots use the whole game, follow its numbers, and finish it."""

from collections import Counter

import pytest

import explorer as rx
from explorer.games.monopoly.deals import Consider
from explorer.games.monopoly.debts import RaiseCash
from explorer.games.monopoly.deeds import Bid, Buy
from explorer.games.monopoly.goods import Side
from explorer.games.monopoly.turn import AfterMoving, BeforeRolling
from tests.helpers import finished_tables
from tests.monopoly.positions import Position, names, watched_games


def test_four_balanced_bots_finish_most_games_and_use_every_mechanic():
    seen, ways_out_of_jail = set(), {"fine", "card", "doubles"}
    kinds = {"bought_deed", "won_auction", "built", "sold_building", "mortgaged", "lifted_mortgage"}

    def note(table, event):
        seen.add(event.data.get("by", event.kind))

    games = watched_games(rx.rules("monopoly"), 40, [*kinds, "deal_made", "left_jail"], note)
    assert [game.outcome for game in games].count("bankruptcy") >= 0.8 * 40
    assert seen == {*kinds, "deal_made", *ways_out_of_jail}


def test_balanced_beats_random():
    players = ["random", "balanced", "random", "random"]
    games = finished_tables(rx.rules("monopoly"), 12, players)
    assert sum(table.core.winners == (1,) for table, _ in games) >= 8


@pytest.mark.parametrize("limit", [1, 3])
def test_m11_no_bot_offers_more_than_the_rules_allow(limit):
    offers, players = Counter(), ["random", "random", "balanced", "cautious"]

    def note(table, event):
        offers[table, table.core.turns, event.seat] += 1

    rules = rx.rules("monopoly", bot_offers=limit, max_rounds=40)
    watched_games(rules, 4, ["deal_offered"], note, players)
    assert 0 < max(offers.values()) <= limit


def test_a_bot_swaps_to_complete_a_group_on_terms_that_another_accepts():
    table = Position().own(0, 16, 18, 21).own(1, 19, 23, 24)
    table.core.round = 3
    _, partner, give, take = table.bot_answers(AfterMoving())
    assert (partner, give["deeds"], take["deeds"]) == (1, (*names(16, 18),), (*names(23, 24),))
    assert table.bot_answers(Consider(Side(0, 1, give, take)), seat=1)


def test_a_bot_with_a_full_group_builds_on_it_and_seeks_another_only_when_rich():
    table = Position().own(0, 1, 3, 16, 18).own(1, 19)
    table.core.round = 3
    for cash, action in ((1199, "build"), (1200, "offer_deal")):
        table.cash[0] = cash
        assert table.bot_answers(AfterMoving())[0] == action


def test_a_bot_does_not_sell_a_rival_a_group_at_the_printed_price():
    table = Position().own(0, 16, 18).own(1, 19)
    for price, accepted in ((200, False), (900, True)):
        offer = Consider(Side(0, 1, {"cash": price}, {"deeds": names(19)}))
        assert table.bot_answers(offer, seat=1) == accepted


def test_styles_differ_in_what_they_risk():
    table = Position(starting_cash=420)
    assert table.bot_answers(Buy("Kentucky Avenue", 220))
    assert not table.bot_answers(Buy("Kentucky Avenue", 220), bot="cautious")
    assert table.bot_answers(Bid("Kentucky Avenue", 250, 1, 249)) is None
    assert table.bot_answers(Bid("Kentucky Avenue", 250, 1, 249), bot="aggressive") >= 250


def test_a_bot_leaves_jail_early_unless_the_fine_or_the_rents_are_high():
    cheap, dear, built_up = Position(), Position(jail_fine=900), Position().own(1, 37, 39, level=3)
    for table, answer in ((cheap, ("pay_fine",)), (dear, "roll"), (built_up, "roll")):
        table.run("go_to_jail", 0)
        assert table.bot_answers(BeforeRolling()) == answer


def test_a_bot_in_debt_mortgages_before_it_sells_houses_and_deals_as_a_last_resort():
    table = Position().own(0, 1, 3, level=2).own(0, 19).own(2, 16, 18)
    table.cash[0] = 0
    assert table.bot_answers(RaiseCash(50, 1)) == ("mortgage", "New York Avenue")
    rescue = ("offer_deal", 2, {"deeds": ("New York Avenue",)}, {"cash": 340})
    assert table.bot_answers(RaiseCash(500, 1)) == rescue
    assert table.bot_answers(RaiseCash(5000, 1)) == "give_up"


def test_a_bot_that_is_saving_up_builds_once_it_has_the_cash_or_a_cheaper_group():
    table = Position().own(0, 37, 39)
    bot = table.bots[0]

    def answer(cash):
        table.cash[0] = cash
        return bot.answer(table.window(0), table.bind(0, AfterMoving()))

    assert [answer(299), answer(300)] == ["end", ("build", "Park Place")]  # $200, and $100 kept
    assert answer(150) == "end"
    table.own(0, 6, 8, 9).monopoly.level.update({"Park Place": 5, "Boardwalk": 5})
    assert answer(150) == ("build", "Oriental Avenue")


def test_a_bot_builds_elsewhere_if_a_house_rule_bars_its_best_street():
    def no_orange(usual, view, seat, street):
        return "Listed." if street in names(16, 18, 19) else usual(view, seat, street)

    table = Position().own(0, 1, 3, 16, 18, 19)
    assert table.bot_answers(AfterMoving()) == ("build", "St. James Place")
    table._use(table.rule_set.wrap("building_obstacle", no_orange))
    assert table.bot_answers(AfterMoving()) == ("build", "Mediterranean Avenue")


def test_a_bot_in_debt_gives_up_lone_deeds_then_bare_groups_then_its_highest_buildings():
    table = Position().own(0, 1, 3).own(0, 5, 39).own(0, 16, 18, 19, level=2)
    table.monopoly.level["Tennessee Avenue"], table.cash[0], orders = 3, 0, []
    for _ in range(5):
        orders.append(table.bot_answers(RaiseCash(700, 1)))
        table.do(*orders[-1])
    mortgages = [("mortgage", deed) for deed in names(39, 5, 1, 3)]
    assert orders == [*mortgages, ("sell_building", "Tennessee Avenue")]
