"""Each clause of Monopoly, with numbers worked out by hand."""

from itertools import pairwise

import pytest

import explorer as rx
from explorer.core.table import play_segment
from explorer.games.monopoly.board import STOCK
from explorer.games.monopoly.debts import RaiseCash
from explorer.games.monopoly.deeds import Bid
from explorer.games.monopoly.menu import MOST_ACTIONS
from explorer.games.monopoly.turn import BeforeRolling
from tests.monopoly.positions import Position, names


def test_m1_two_to_six_players_start_with_their_cash():
    assert rx.Game(rx.rules("monopoly"), 6, 1).players().cash.tolist() == [1500] * 6
    poor = rx.Game(rx.rules("monopoly", starting_cash=300), 2, 1).players()
    assert poor.net_worth.tolist() == [300, 300]
    with pytest.raises(rx.RulesError, match="2 to 6"):
        rx.Game(rx.rules("monopoly"), 7)


@pytest.mark.parametrize(("start", "end"), [(37, 0), (38, 1)])
def test_m1_passing_or_landing_on_go_pays(start, end):
    table = Position(go_salary=250).own(0, 1)
    table.turn(1, 2, start=start)
    assert (table.at(), table.cash[0]) == (end, 1750)
    assert "Blue collects $250 at Go." in table.told


def test_m1_a_roll_of_two_laps_pays_twice():
    table = Position(move_dice="1d100")
    table.turn((90, 100))
    assert (table.at(), table.cash[0]) == (10, 1900)


def test_m1_users_can_change_what_go_pays_and_hear_of_it():
    rules = rx.rules("monopoly", max_rounds=8).wrap("go_income", lambda usual, t, seat: 7)
    rules = rules.on("passed_go", lambda table, event: table.tally(event.seat, "go", event.amount))
    game = rx.Game(rules, seed=1).play()
    assert game.players().go.sum() == 207 * (game.events().kind == "passed_go").sum() > 0


def test_m2_doubles_roll_again_and_the_third_jails_without_moving():
    table = Position().own(0, 6, 14)
    table.turn(3, 3, 4, 4, 5, 5)
    assert [event.square for event in table.events("moved")] == [6, 14]
    assert (table.at(), table.monopoly.jailed) == (10, {0: 0})


def test_m2_doubles_onto_go_to_jail_end_the_turn_without_a_salary():
    table = Position()
    table.turn(2, 2, start=26)
    assert (table.at(), table.cash[0], table.monopoly.jailed) == (10, 1500, {0: 0})


def test_m2_other_dice():
    table = Position(move_dice=" 3D4 ").own(0, 6)
    table.turn((2, 4), (2, 4), (2, 4), (1, 4), (1, 4), (2, 4))
    assert table.at() == 10
    for dice in ("2d", "0d6", "2d0", "21d6", "2d6+1", ""):
        with pytest.raises(rx.RulesError, match="Write dice as"):
            rx.rules("monopoly", move_dice=dice)


def test_m3_a_deed_is_bought_at_its_price():
    table = Position()
    table.turn(1, 2, answers=["roll", True])
    assert (table.cash[0], table.monopoly.owner) == (1440, {"Baltic Avenue": 0})


def test_m3_an_auction_runs_among_the_solvent_and_a_pass_is_final():
    table = Position()
    table.monopoly.bankrupt[3], table.cash[3] = True, 0
    table.turn(1, 2, seat=1, answers=["roll", False, 10, None, 20, 35, None])
    assert [each.seat for each in table.asked if each.kind == "bid"] == [1, 2, 0, 1, 0]
    assert (table.cash[:3], table.monopoly.owner) == ([1500, 1465, 1500], {"Baltic Avenue": 1})


@pytest.mark.parametrize(("auctions", "bids"), [(True, 4), (False, 0)])
def test_m3_a_deed_without_a_bid_stays_unsold(auctions, bids):
    table = Position(auctions=auctions)
    table.turn(1, 2, answers=["roll", False])
    assert [each.kind for each in table.asked].count("bid") == bids
    assert (table.monopoly.owner, table.cash) == ({}, [1500] * 4)


def test_m3_a_refused_bid_says_why():
    table, bid = Position().own(0, 39), Bid("Baltic Avenue", 21, 1, 20)
    table.refuses(20, r"lowest bid now is \$21", question=bid)
    table.refuses(1701, r"raise \$1,700 at most", question=bid)
    table.refuses("lots", "whole number", question=bid)


def test_m3_a_buyer_may_mortgage_to_pay():
    table = Position().own(0, 39)
    table.cash[0] = 10
    table.turn(1, 2, answers=["roll", True, ("mortgage", 39)])
    assert (table.cash[0], table.monopoly.deeds(0)) == (150, names(3, 39))


@pytest.mark.parametrize(
    ("squares", "level", "rent"),
    [
        ((9,), 0, 8), ((6, 8, 9), 0, 16), ((6, 8, 9), 1, 40), ((6, 8, 9), 4, 450),
        ((6, 8, 9), 5, 600), ((5,), 0, 25), ((15, 5), 0, 50), ((15, 25, 5), 0, 100),
        ((15, 25, 35, 5), 0, 200), ((12,), 0, 12), ((28, 12), 0, 30),
    ],
)  # fmt: skip
def test_m4_rent(squares, level, rent):
    table = Position().own(1, *squares, level=level)
    table.turn(1, 2, start=squares[-1] - 3)
    assert table.cash[:2] == [1500 - rent, 1500 + rent]


def test_m4_designers_can_scale_every_rent():
    table = Position(rent_percent=250).own(1, 5, 12).own(1, 1, 3, level=1)
    assert [table.rules.rent(table, deed, 7) for deed in names(3, 5, 12)] == [50, 62, 70]


def test_m4_a_mortgage_stops_its_own_rent_and_not_its_neighbours():
    table = Position().own(1, 6, 8).own(1, 9, mortgaged=True)
    table.turn(4, 5)
    assert table.cash[0] == 1500
    table.turn(3, 5, start=0)
    assert table.cash[0] == 1488


def test_m4_every_streets_rents_rise_strictly():
    streets = [STOCK.deeds[name] for group in STOCK.color_groups.values() for name in group]
    assert len(streets) == 22
    for street in streets:
        assert len(street.rent) == 6 and all(a < b for a, b in pairwise(street.rent))


def test_m5_building_and_selling_are_even_and_sales_fetch_half():
    table = Position().own(0, 1, 3)
    table.do("build", "Baltic Avenue")
    table.refuses(("build", 3), "evenly: Mediterranean")
    for square in (1, 1, 3, 3, 1, 1, 3, 3):
        table.do("build", square)
    assert (table.levels(1, 3), table.cash[0]) == ([4, 5], 1050)
    assert (table.standing(0)["houses"], table.standing(0)["hotels"]) == (4, 1)
    table.refuses(("sell_building", 1), "evenly: Baltic")
    table.do("build", 1)
    table.refuses(("build", 1), "fully built")
    table.do("sell_building", 1)
    assert (table.levels(1, 3), table.cash[0]) == ([4, 5], 1025)


def test_m5_building_needs_a_full_group_no_mortgage_and_cash():
    table = Position().own(0, 1, 6, 8, 37, 39).own(0, 9, mortgaged=True).own(1, 3)
    table.cash[0] = 199
    table.refuses(("build", 1), "Baltic Avenue is not yours")
    table.refuses(("build", 6), "mortgage on Connecticut")
    table.refuses(("build", 39), r"costs \$200, and you have \$199")
    table.refuses(("build", "Bordwalk"), "Did you mean 'Boardwalk'")
    table.refuses(("build", 39), "cannot 'build' now", question=RaiseCash(300, None))


def test_m5_nothing_is_built_on_railroads():
    table = Position(starting_cash=5000).own(0, 5, 15)
    table.refuses(("build", 5), "only streets")
    assert table.rules.rent(table, "Reading Railroad", 7) == 50


def test_m5_the_bank_runs_out_unless_its_supply_is_zero():
    for limit, level, what in (("house_supply", 1, "houses"), ("hotel_supply", 4, "hotels")):
        other = 5 if what == "hotels" else 1
        short = Position(**{limit: 2}).own(0, 1, 3, level=level).own(1, 37, 39, level=other)
        short.refuses(("build", 1), f"no {what} left")
        Position(**{limit: 0}).own(0, 1, 3, level=level).own(1, 37, 39, level=other).do("build", 1)


def test_m5_hotels_sold_in_a_shortage_leave_the_houses_that_there_are():
    table = Position(house_supply=5).own(0, 1, 3, level=5).own(1, 37, 39, level=1)
    table.do("sell_building", 1)
    assert (table.levels(1, 3), table.cash[0]) == ([1, 2], 1500 + 7 * 25)


def test_m6_mortgage_lift_and_mortgage_again():
    table = Position().own(0, 1, 3)
    for action in ("mortgage", "lift_mortgage", "mortgage"):
        table.do(action, 3)
    assert (table.cash[0], table.monopoly.deeds(0), table.levels(1, 3)) == (
        1527,
        names(1, 3),
        [0, 0],
    )
    assert table.standing(0)["net_worth"] == 1527 + 60 + 30
    table.refuses(("mortgage", 3), "already")
    table.refuses(("lift_mortgage", 1), "not mortgaged")


def test_m6_interest_is_rounded_up_and_buildings_block_a_mortgage():
    table = Position().own(0, 37, mortgaged=True).own(0, 1).own(0, 3, level=1)
    table.do("lift_mortgage", 37)
    assert table.cash[0] == 1500 - 175 - 18
    table.refuses(("mortgage", 1), "Sell the buildings")


@pytest.mark.parametrize(("lift", "cash"), [(True, 1280), (False, 1480)])
def test_m6_the_receiver_pays_interest_at_once(lift, cash):
    table = Position().own(0, 39, mortgaged=True)
    table.deal(1, {"deeds": [39]}, {}, answers=[lift])
    assert table.cash[1] == cash
    if not lift:
        table.do("lift_mortgage", 39, seat=1)
        assert table.cash[1] == 1260


def test_m7_the_decks_are_shuffled_once_and_cycled():
    table = Position()
    assert [len(cards) for cards in STOCK.decks.values()] == [16, 16]
    assert table.monopoly.decks["chance"] != list(range(16))
    table.stack("community_chest", "bank", amount=45)
    top, *rest = table.monopoly.decks["community_chest"]
    table.turn(1, 2, start=14)
    assert (table.cash[0], table.monopoly.decks["community_chest"]) == (1545, [*rest, top])
    assert table.window(0).monopoly.decks["chance"] == [None] * 16


def test_m7_a_cards_destination_is_acted_on():
    table = Position().own(1, 5)
    table.stack("chance", "advance_to", square=5)
    table.turn(1, 2, start=33)
    assert (table.at(), table.cash[0]) == (5, 1675)


def test_m7_back_three_onto_community_chest_draws_again():
    table = Position()
    table.stack("chance", "move_by", steps=-3)
    table.stack("community_chest", "bank", amount=-150)
    table.turn(1, 2, start=33)
    assert (table.at(), table.cash[0]) == (33, 1350)


def test_m7_the_next_railroad_charges_double_and_the_next_utility_ten_new_rolls():
    table = Position().own(1, 15, 25, 12)
    table.stack("chance", "advance_to_next", kind="railroad", rent_multiplier=2)
    table.turn(3, 4)
    assert (table.at(), table.cash[0]) == (15, 1400)
    table.stack("chance", "advance_to_next", kind="utility", rent_times_new_roll=10)
    table.turn(1, 2, 5, 6, start=33)
    assert (table.at(), table.cash[0]) == (12, 1400 + 200 - 110)


def test_m7_cards_that_charge_each_opponent_or_each_building():
    table = Position().own(0, 1, level=4).own(0, 3, level=5)
    table.stack("chance", "each_opponent", amount=-50)
    table.turn(3, 4)
    assert table.cash == [1350, 1550, 1550, 1550]
    table.stack("community_chest", "each_opponent", amount=50)
    table.turn(1, 2, start=14)
    assert table.cash == [1500] * 4
    table.stack("community_chest", "repairs", per_house=-40, per_hotel=-115)
    table.turn(1, 2, start=14)
    assert table.cash[0] == 1500 - 160 - 115


def test_m7_m8_a_release_card_stays_out_until_it_is_used():
    table = Position()
    table.stack("chance", "keep_jail_release")
    table.turn(3, 4)
    assert len(table.monopoly.decks["chance"]) == 15
    table.run("go_to_jail", 0)
    table.turn(4, 6, answers=["use_release_card"])
    assert (table.at(), table.cash[0], len(table.monopoly.decks["chance"])) == (20, 1500, 16)


def jailed(**params):
    table = Position(**params).own(0, 14, 16)
    table.run("go_to_jail", 0)
    return table


def test_m8_paying_first_gives_an_ordinary_turn():
    table = jailed(jail_fine=80)
    table.refuses("use_release_card", "no release card")
    table.refuses("pay_fine", "not in jail", seat=1)
    table.turn(2, 2, 2, 4, answers=["pay_fine"])
    assert (table.at(), table.cash[0]) == (20, 1420)


def test_m8_doubles_free_a_player_with_no_extra_roll():
    table = jailed()
    table.turn(3, 3)
    assert (table.at(), table.cash[0], table.monopoly.jailed) == (16, 1500, {})


def test_m8_the_third_failed_roll_pays_and_moves():
    table = jailed()
    table.turn(1, 2)
    table.turn(1, 2)
    assert (table.at(), table.cash[0]) == (10, 1500)
    table.turn(4, 2)
    assert (table.at(), table.cash[0], table.monopoly.jailed) == (16, 1450, {})


@pytest.mark.parametrize("tries", [1, 3, 4])
def test_m8_the_fine_cannot_be_paid_in_place_of_the_last_try(tries):
    table, lenient = jailed(jail_rolls=tries), jailed(jail_rolls=tries, fine_on_last_try=True)
    for _ in range(tries - 1):
        assert table.bot_answers(BeforeRolling()) == ("pay_fine",)
        table.turn(1, 2), lenient.turn(1, 2)
    table.refuses("pay_fine", "last try must be rolled")
    assert table.bot_answers(BeforeRolling()) == "roll"
    assert lenient.bot_answers(BeforeRolling()) == ("pay_fine",)


def test_m8_rent_is_collected_in_jail():
    table = jailed()
    table.turn(1, 3, start=10, seat=1)
    assert table.cash[:2] == [1512, 1488]


@pytest.mark.parametrize(("choice", "tax"), [(["flat"], 200), (["percent"], 122), ([], 122)])
def test_m9_income_tax_is_the_players_choice(choice, tax):
    table = Position(starting_cash=1000).own(0, 1, 3, level=1)
    table.turn(1, 3, answers=["roll", *choice])
    assert table.cash[0] == 1000 - tax


def test_m9_luxury_tax():
    table = Position()
    table.turn(1, 2, start=35)
    assert table.cash[0] == 1425


def test_m10_a_debtor_sells_and_mortgages_and_cannot_just_give_up():
    table = Position().own(0, 1).own(0, 3, level=1).own(1, 39)
    table.cash[0] = 0
    table.refuses("give_up", "can still pay", question=RaiseCash(50, 1))
    table.turn(1, 2, start=36, answers=["roll", ("sell_building", 3), ("mortgage", 1)])
    assert table.cash[:2] == [5, 1550]


def test_m10_a_debtor_may_deal_but_only_to_clear_the_debt():
    table = Position().own(0, 1).own(1, 39)
    table.cash[0] = 0
    for price in ({}, {"cash": 49}):
        offer = ("offer_deal", 2, {"deeds": [1]}, price)
        table.refuses(offer, r"You owe \$50", question=RaiseCash(50, 1))
    offer = ("offer_deal", 2, {"deeds": [1]}, {"cash": 70})
    table.turn(1, 2, start=36, answers=["roll", offer, True])
    assert table.cash[:3] == [20, 1550, 1430]


def test_m10_everything_goes_to_the_creditor():
    table = Position().own(0, 1, 3, level=1).own(0, 5, mortgaged=True).own(1, 37, 39, level=5)
    table.stack("chance", "keep_jail_release")
    table.turn(3, 4)
    table.cash[0] = 10
    table.turn(1, 2, start=36)
    state = table.monopoly
    assert table.cash[:2] == [0, 1500 + 10 + 50 - 10]
    assert (state.deeds(1), state.cards_of(1)) == (names(1, 3, 5, 37, 39), ["chance"])
    assert (table.levels(1, 3), table.in_play(0), table.core.outcome) == ([0, 0], False, None)


def test_m10_the_bank_auctions_a_bankrupts_deeds():
    table = Position().own(0, 1, 3, mortgaged=True)
    table.cash[0] = 10
    table.turn(1, 2, start=35, answers=["roll", "give_up", None, 40])
    assert (table.monopoly.owner, table.monopoly.mortgaged) == ({names(1)[0]: 2}, [])
    assert table.cash == [0, 1500, 1460, 1500]


def test_m10_play_stops_at_a_bankruptcy_even_after_doubles():
    for players, outcome in ((2, "bankruptcy"), (3, None)):
        table = Position(players=players).own(1, 1, 3, level=5)
        table.cash[0] = 10
        table.turn(1, 1, start=1)
        assert (len(table.events("moved")), len(table.events("bankrupt"))) == (1, 1)
        assert (table.core.outcome, table.core.winners) == (outcome, (1,) if outcome else ())


def test_m10_the_last_solvent_player_wins_before_paying_interest():
    table = Position(players=2).own(1, 3).own(0, 37, 39, mortgaged=True)
    table.cash[:] = 0, 0
    table.turn(1, 2)
    assert (table.core.winners, table.monopoly.bankrupt) == ((1,), [True, False])


def test_m11_cash_deeds_and_release_cards_are_traded():
    table = Position().own(0, 1).own(2, 39)
    table.stack("chance", "keep_jail_release")
    table.turn(3, 4)
    table.deal("Green", {"cash": 300, "deeds": [1], "release_cards": 1}, {"deeds": "Boardwalk"})
    state = table.monopoly
    assert table.cash == [1200, 1500, 1800, 1500]
    assert (state.deeds(0), state.deeds(2), state.cards_of(2)) == (names(39), names(1), ["chance"])
    assert table.told[-1] == (
        "Green accepts: Blue gives $300, Mediterranean Avenue and 1 release card, "
        "and gets Boardwalk."
    )


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ((1, {"deeds": [1]}, {}), "colour group has buildings"),
        ((1, {}, {"deeds": [6]}), "does not belong to Orange"),
        ((1, {"cash": 1501}, {}), "from 1 to 1500"),
        ((1, {"cash": -5}, {}), "from 1 to 1500"),
        ((1, {}, {"release_cards": 1}), "Orange has no release cards"),
        ((1, {"deeds": [39]}, {"cash": 1490}), r"\$10 short of the interest"),
        ((1, {"armies": 3}, {}), "cannot hold 'armies'"),
        ((1, {"cash": 0}, {}), "empty"),
        ((1, 50, {}), "is a dict"),
        ((0, {"cash": 1}, {}), "another player"),
        ((3, {"cash": 1}, {}), "out of the game"),
    ],
)
def test_m11_a_refused_deal_says_why_and_changes_nothing(terms, reason):
    table = Position().own(0, 1).own(0, 3, level=1).own(0, 39, mortgaged=True)
    table.monopoly.bankrupt[3] = True
    table.refuses(("offer_deal", *terms), reason)


def test_m11_a_partner_can_say_no_and_offers_are_bounded():
    table, offer = Position(max_offers=2), ("offer_deal", 1, {}, {"cash": 5})
    for _ in range(2):
        table.do(*offer, answers=[False])
    assert table.cash == [1500] * 4
    table.refuses(offer, "2 offers a turn")
    table.core.turns += 1
    table.do(*offer, answers=[False])


def test_m12_house_rules_are_off_by_default():
    for on in (False, True):
        house_rules = {"free_parking_jackpot": True, "double_salary_on_go": True} if on else {}
        table = Position(**house_rules).own(2, 1)
        table.turn(1, 2, start=35)
        table.turn(1, 2, start=17, seat=1)
        table.turn(1, 2, start=38, seat=2)
        table.turn(1, 2, start=37, seat=3)
        assert table.cash == ([1425, 1575, 1700, 1900] if on else [1425, 1500, 1700, 1700])
        assert table.monopoly.jackpot == 0


def test_a_turn_of_endless_business_is_cut_short():
    table = Position(interest_percent=0).own(0, 1)
    table.turn(4, 6, answers=[("mortgage", 1), ("lift_mortgage", 1)] * (MOST_ACTIONS // 2))
    assert table.at() == 10


def test_an_unfinished_game_is_led_by_the_richest():
    table = Position(max_rounds=1).own(2, 39)
    play_segment(table)
    assert (table.core.outcome, table.core.leader) == ("unfinished", 2)


def test_m8_the_dice_of_jail_may_be_named_and_no_others():
    table = Position()
    table.run("go_to_jail", 0)
    table.refuses(("roll", "2d10"), "no choice of dice")
    table.turn(1, 2, answers=[("roll", "2d6")])
    assert (table.at(), table.monopoly.jailed) == (10, {0: 1})


def test_prices_follow_a_change_of_rules_in_mid_game():
    table = Position().own(0, 39)
    assert table.monopoly.means(0) == 1700
    table._use(table.rule_set.tweak(mortgage_percent=25, interest_percent=50))
    assert table.monopoly.means(0) == table.window(0).monopoly.means(0) == 1600
    table.do("mortgage", "Boardwalk")
    table.do("lift_mortgage", "Boardwalk")
    assert table.cash[0] == 1450
