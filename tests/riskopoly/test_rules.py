"""The bridge's economy, victories and teams, with numbers worked out by hand."""

import pytest

import explorer as rx
from explorer.games import monopoly, risk, riskopoly
from explorer.games.monopoly.debts import RaiseCash
from explorer.games.risk.questions import Attack
from explorer.games.risk.state import NEUTRAL
from explorer.games.riskopoly.economy import AfterAttacking
from tests.riskopoly.positions import SOUTH_AMERICA, Bridge


def test_riskopoly_runs_both_games_own_functions_and_no_names_clash():
    both = riskopoly.DESIGN.functions
    assert both.conquer is risk.DESIGN.functions.conquer
    assert both.auction is monopoly.DESIGN.functions.auction
    assert {*risk.DESIGN.params} & {*monopoly.DESIGN.params} == {"max_rounds", "shuffle_seats"}
    shared_rules = {*risk.DESIGN.built_in} & {*monopoly.DESIGN.built_in}
    assert shared_rules == {"turn_order", "round_limit", "strength", "redeal"}


def test_p1_a_round_of_monopoly_then_a_round_of_risk():
    game = rx.Game(rx.rules("riskopoly", max_rounds=1), 3, seed=1).play()
    events = game.events()
    assert events[events.kind == "turn_started"].text.tolist() == [
        f"{name}'s {board} turn."
        for board in ("Monopoly", "Risk")
        for name in ("Blue", "Orange", "Green")
    ]
    assert {"reinforced", "drew_card"} <= set(events.kind)


def test_p2_2d10_is_free_and_its_doubles_roll_again():
    table = Bridge()
    table.turn((10, 10), (10, 10), 4, 6, answers=[("roll", "2d10"), "roll"])
    assert [event.square for event in table.events("moved")] == [20, 30]
    assert table.cash[0] == 1500


@pytest.mark.parametrize("limit", ["turn", "game"])
def test_p2_the_d20_costs_money_and_has_no_doubles(limit):
    table = Bridge(d20_limit=limit)
    table.turn((20, 20), answers=[("roll", "1d20")])
    assert (table.at(), table.cash[0]) == (20, 1480)
    table.refuses(("roll", "1d20"), "cannot roll '1d20' now")
    table.core.turns += 1
    assert ("1d20" in table.rules.dice_on_offer(table, 0)) == (limit == "turn")


def test_p2_no_other_dice_are_for_sale_and_jail_rolls_are_2d6():
    table = Bridge().own(0, 16)
    table.refuses(("roll", "3d6"), "cannot roll '3d6'")
    table.cash[0] = 19
    table.refuses(("roll", "1d20"), r"costs \$20")
    table.run("go_to_jail", 0)
    table.refuses(("roll", "2d10"), "no choice of dice")
    table.turn(3, 3)
    assert table.at() == 16


def test_p3_armies_are_bought_onto_own_land_in_the_monopoly_turn():
    table = Bridge()
    table.refuses(("buy_armies", "Peru", 151), r"costs \$1,510")
    table.refuses(("buy_armies", "North Africa", 1), "belongs to Orange")
    table.refuses(("buy_armies", "Peru", 1), "cannot 'buy_armies' now", question=AfterAttacking())
    table.turn(4, 6, answers=[("buy_armies", "Peru", 100), "roll", ("buy_armies", "Brazil", 50)])
    assert (table.cash[0], table.risk.armies["Peru"], table.risk.armies["Brazil"]) == (0, 105, 55)
    assert table.standing(0)["armies_bought"] == 150


def test_p3_the_cost_is_at_least_one_and_at_least_the_refund():
    assert rx.rules("riskopoly", army_cost=5).params.army_refund == 5
    for values in ({"army_cost": 4}, {"army_refund": 11}, {"army_cost": 0, "army_refund": 0}):
        with pytest.raises(rx.RulesError, match="army_cost"):
            rx.rules("riskopoly", **values)


def test_p3_designers_can_cap_or_delay_purchases():
    table = Bridge(max_armies_bought=5, armies_on_sale_from_round=2)
    table.refuses(("buy_armies", "Peru", 1), "until round 2")
    table.core.round = 2
    table.do("buy_armies", "Peru", 3)
    table.refuses(("buy_armies", "Brazil", 3), "2 more in this turn")
    table.turn(4, 6, answers=[("buy_armies", "Peru", 5)])
    assert table.risk.armies["Peru"] == 13


def test_p4_armies_are_sold_in_the_risk_turn_and_never_for_a_debt():
    table, sale = Bridge(), ("sell_armies", "Peru", 4)
    table.refuses(sale, "cannot 'sell_armies' now")
    table.refuses(sale, "cannot 'sell_armies' now", question=RaiseCash(2000, None))
    table.refuses(("sell_armies", "Peru", 5), "one left behind", question=AfterAttacking())
    table.run("risk_turn", 0, answers=["Brazil", None, sale])
    assert (table.cash[0], table.risk.armies["Peru"]) == (1520, 1)


@pytest.mark.parametrize(
    ("held", "income"), [(4, 4 * 5 + 20), (3, 50), (2, 75), (1, 100), (0, 0), ("Asia", 60 + 70)]
)
def test_p5_go_pays_for_land_on_top_of_the_salary(held, income):
    table = Bridge().dispossess(0, 1)
    table.hold(
        0, *(table.board.regions[held].territories if held == "Asia" else SOUTH_AMERICA[:held])
    )
    table.turn(1, 2, start=37)
    assert (table.cash[0], table.rules.go_income(table, 0)) == (1700 + income, income)


def test_p5_follows_its_parameters():
    table = Bridge(go_per_territory=7, go_continent_multiplier=3, bonus_south_america=4)
    assert table.rules.go_income(table, 0) == 28 + 12


def test_p6_buildings_have_no_supply_limit():
    table = Bridge().own(1, 6, 8, 9, 11, 13, 14, 16, 18, 19, level=4).own(0, 1, 3)
    table.do("build", 1)
    assert table.monopoly.buildings() == (37, 0)
    table.own(0, 1, 3, level=5).refuses(("build", 1), "fully built")


def test_p6_a_further_hotel_costs_five_houses_and_adds_its_rent_again():
    table = Bridge(hotels_per_street=2).own(0, 1, 3, level=5)
    table.do("build", 3)
    assert (table.cash[0], table.rules.rent(table, "Baltic Avenue", 7)) == (1250, 900)
    table.do("sell_building", 3)
    assert table.cash[0] == 1375


def test_p7_armies_and_land_are_not_taxed():
    table = Bridge().hold(0, "Peru", armies=900)
    table.turn(1, 3)
    assert (table.cash[0], table.standing(0)["net_worth"]) == (1350, 1350)


@pytest.mark.parametrize(
    ("share", "held", "winners"), [(0.8, 32, ()), (0.8, 33, (0,)), (0.5, 19, ()), (0.5, 20, (0,))]
)
def test_p8_the_share_of_the_map_wins_at_once_even_for_a_bankrupt(share, held, winners):
    table = Bridge(victory_share=share).grow(0, held).ruin(0)
    table.conquer("Brazil", "North Africa")
    assert (table.core.winners, table.core.outcome) == (winners, "conquest" if winners else None)


def test_p8_the_neutrals_land_is_left_out_of_the_share():
    for held, winners in ((21, ()), (22, (0,))):  # four fifths of 28 is 22.4
        table = Bridge(players=2)
        table.hold(NEUTRAL, *table.board.regions["Asia"].territories, "Iceland", "Ukraine")
        table.grow(0, held).conquer("Brazil", "North Africa")
        assert table.core.winners == winners


def test_p8_the_last_solvent_player_wins_even_without_land():
    table = Bridge().dispossess(2, 0).ruin(0).ruin(1).ruin(3)
    assert (table.core.winners, table.core.outcome) == ((2,), "bankruptcy")


def test_p9_a_player_without_land_plays_on_at_monopoly():
    table = Bridge().dispossess(1, 2).hold(1, "North Africa").own(1, 39)
    table.draw_cards(1, 2)
    table.conquer("Brazil", "North Africa")
    assert [len(hand) for hand in table.risk.hands] == [2, 0, 0, 0]
    assert (table.rules.plays_risk(table, 1), table.rules.plays_monopoly(table, 1)) == (False, True)
    assert table.standing(1)["net_worth"] == 1900
    table.refuses(("buy_armies", "North Africa", 1), "belongs to Blue", seat=1)


def test_p10_a_bankrupt_fights_on_with_no_armies_cards_or_sales():
    table = Bridge().ruin(0)
    table.draw_cards(0, 5)
    table.load_dice(6, 6, 6, 1)
    table.run("risk_turn", 0, answers=["end", ("Brazil", "North Africa")])
    assert (table.standing(0)["armies"], table.standing(0)["cards"]) == (20, 5)
    assert {each.kind for each in table.asked} == {"bankrupt_offers", "attack", "occupy", "fortify"}
    assert (table.rules.plays_monopoly(table, 0), table.rules.reinforcements(table, 0)) == (
        False,
        0,
    )


def test_p10_with_no_land_either_a_player_is_out_for_good():
    table = Bridge().own(0, 1).ruin(2).dispossess(2, 1)
    assert not table.in_play(2)
    table.refuses(("offer_deal", 2, {"deeds": [1]}, {}), "out of the game")


def test_p14_team_mates_sit_apart_and_never_attack_or_charge_each_other():
    table = Bridge(team_size=2).hold(2, "North Africa").own(2, 3)
    assert [table.rules.team(table, seat) for seat in table.seats] == [(0, 2), (1, 3)] * 2
    attack = Attack(table.rules.spared_players(table, 0))
    table.refuses(("Brazil", "North Africa"), "Green is on your team", question=attack)
    table.turn(1, 2)
    table.stack("chance", "each_opponent", amount=-50)
    table.turn(1, 3)
    assert table.cash == [1400, 1550, 1500, 1550]


def test_p14_a_team_pools_its_land_and_wins_together():
    table = Bridge(team_size=2).grow(2, 29)
    table.conquer("Brazil", "North Africa")
    assert (table.core.winners, table.core.outcome) == ((0, 2), "conquest")
    table = Bridge(team_size=2).ruin(1).ruin(0).ruin(2)
    assert (table.core.winners, table.core.outcome) == ((1, 3), "bankruptcy")


@pytest.mark.parametrize(("size", "players"), [(2, 2), (2, 5), (3, 3), (3, 4)])
def test_p14_teams_must_come_out_even(size, players):
    with pytest.raises(rx.RulesError, match="two or more teams"):
        rx.Game(rx.rules("riskopoly", team_size=size), players)
