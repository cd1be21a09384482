"""W1 to W8: the set-up, muster, gold, moving, buying and treachery."""

import pytest

import explorer as rx
from explorer.games.westeros.state import NEUTRAL, UNDEAD
from tests.helpers import watch
from tests.westeros.positions import BARATHEON, ISLANDERS, LANNISTER, STARK, TYRELL, Board


def test_w1_six_houses_hold_their_regions():
    game = rx.Game(rx.rules("westeros"), seed=1)
    players, land = game.players(), game.territories()
    assert list(players["name"]) == [
        "Stark", "Baratheon", "Lannister", "Tyrell", "Martell", "Iron Islanders"
    ]  # fmt: skip
    assert list(players["territories"]) == [13, 4, 5, 7, 4, 2]
    assert list(players["citadels"]) == [1, 2, 1, 1, 1, 1]
    assert set(land[land["owner"].isna()]["region"]) == {
        "The Vale of Arryn", "The Riverlands", "The Stormlands"
    }  # fmt: skip
    assert set(land.query("citadel and owner == 1")["territory"]) == {
        "Dragonstone",
        "King's Landing",
    }
    with pytest.raises(rx.RulesError, match="6 players"):
        rx.Game(rx.rules("westeros"), 4)


@pytest.mark.parametrize(
    ("territory", "troops"),
    [
        ("The Gift", 1),
        ("Riverrun", 2),
        ("Harlaw", 2),
        ("Oldtown", 3),
        ("Winterfell", 5),
        ("Pyke", 6),
    ],
)
def test_w2_w3_a_territory_starts_with_its_yield_and_adds_it_where_it_is_raised(territory, troops):
    table = Board()
    owner = table.westeros.owner[territory]
    assert table.westeros.troops[territory] == troops
    table.run("muster", max(owner, 0))
    assert table.westeros.troops[territory] == troops * (1 if owner == NEUTRAL else 2)


def test_w2_every_yield_is_a_parameter():
    table = Board(territory_troops=2, town_troops=3, port_troops=5, citadel_troops=7)
    assert table.westeros.troops["Pyke"] == 17


def test_w2_topping_up_lets_the_house_choose_where_to_fall_short():
    table = Board(muster="top_up")  # the Islanders yield 8, so they top up to 24
    table.put("Pyke", 19)
    table.refuses("muster", ISLANDERS, ("Harlaw", 3), "W2", "from 1 to 2")
    table.run("muster", ISLANDERS, answers=["Harlaw", "Pyke"])
    assert (table.westeros.troops["Harlaw"], table.westeros.troops["Pyke"]) == (4, 20)
    table.run("muster", ISLANDERS)
    assert table.events("mustered")[-1].troops == 0
    table.westeros.gold[ISLANDERS] = 2
    table.run("spend_phase", ISLANDERS, answers=[("troop", "Pyke", 2)])
    assert table.standing(ISLANDERS)["armies"] == 26


def test_w2_topping_up_counts_a_besieged_garrison():
    table = Board(muster="top_up")
    table.besiege("Pyke", STARK, (1,), (3,))
    table.run("muster", ISLANDERS)  # Harlaw yields 2, so the limit is 6, and they have 2 + 3
    assert table.westeros.troops["Harlaw"] == 3


def test_w3_houses_start_without_gold_and_muster_on_their_first_turn():
    game = rx.Game(rx.rules("westeros"), ["human"] * 6, seed=1)
    assert list(game.players()["gold"]) == [0] * 6
    assert list(game.players()["armies"]) == [23, 14, 11, 14, 10, 8]
    assert game.play().players().loc[0, ["armies", "gold"]].tolist() == [46, 8]


@pytest.mark.parametrize(("grow", "troops"), [(False, 3), (True, 6)])
def test_w3_neutrals_grow_only_if_asked_to(grow, troops):
    table = Board(neutrals_grow=grow)
    table.end_round()
    assert table.at("Storm's End") == (NEUTRAL, troops, 0, 0)


def test_w4_towns_ports_and_citadels_yield_gold_which_is_saved():
    table = Board()
    assert [table.rules.income(table, seat) for seat in range(6)] == [8, 6, 4, 5, 4, 4]
    table.run("westeros_turn", BARATHEON)
    table.run("westeros_turn", BARATHEON)
    assert table.westeros.gold[BARATHEON] == 12
    table = Board(town_gold=2, port_gold=3, citadel_gold=10)
    assert table.rules.income(table, ISLANDERS) == 2 + 6 + 10


def test_w5_starting_ships():
    assert {
        port: ships for port, ships in Board().westeros.ships.items() if ships
    } == dict.fromkeys(
        ["White Harbor", "Dragonstone", "Casterly Rock", "Oldtown", "Sunspear", "Pyke", "Harlaw"], 1
    )


def test_w5_ships_have_no_cap_unless_one_is_set():
    table = Board(starting_gold=60)
    table.run("spend_phase", STARK, answers=[("ship", "Wolfswood", 20)])
    assert table.standing(STARK)["ships"] == 21
    table = Board(starting_gold=60, ship_limit=10)
    table.run("spend_phase", STARK, answers=[("ship", "Wolfswood", 3)])
    table.refuses("spend_phase", STARK, ("ship", "Wolfswood"), "W5", "limit of 10 ships")


def test_w6_a_turn_musters_moves_spends_and_attacks_with_the_new_pieces():
    table = Board()
    table.load_dice(6, 6, 6, 1, 1)
    orders = [None, ("Barrowlands", "The Neck"), None, ("knight", "The Neck"), None]
    table.run("westeros_turn", STARK, answers=[*orders, ("The Neck", "The Twins")])
    assert table.kinds()[:5] == ["mustered", "collected", "moved", "bought", "attacked"]
    assert table.at("The Twins") == (STARK, 4, 1, 0)  # 1 + 1 mustered + 3 moved, less 1 left


def test_w6_each_piece_moves_one_space_once_and_a_troop_stays():
    table = Board()
    table.put("Winterfell", 5, 2, 1, fort=True)
    table.refuses("move_phase", STARK, ("Winterfell", "Barrowlands", 5), "W6", "from 0 to 4")
    table.refuses("move_phase", STARK, ("The Dreadfort", "The Neck"), "W6", "does not border")
    table.refuses("move_phase", STARK, ("The Neck", "The Twins"), "W6", "belongs to the neutrals")
    table.run("move_phase", STARK, answers=[("Winterfell", "Barrowlands")])
    assert table.at("Barrowlands") == (STARK, 6, 2, 1)
    assert table.westeros.fortified == ["Winterfell"]
    table.refuses("move_phase", STARK, ("Barrowlands", "The Neck", 3), "W6", "from 0 to 2")
    table.refuses("move_phase", STARK, ("Barrowlands", "The Neck", 1, 1), "W6", "knights must be 0")
    table.run("move_phase", STARK, answers=[("Barrowlands", "The Neck")])
    assert (table.at("Barrowlands"), table.at("The Neck")) == ((STARK, 4, 2, 1), (STARK, 3, 0, 0))


def test_w6_a_list_of_marches_cannot_move_the_same_pieces_twice():
    table = Board()
    with pytest.raises(rx.IllegalMove, match="one from each territory"):
        table.run("move_phase", STARK, answers=[[("Winterfell", "The Gift")] * 2])
    marches = [("Winterfell", "Barrowlands"), ("Barrowlands", "The Neck")]
    table.run("move_phase", STARK, answers=[marches])
    assert [table.westeros.troops[each] for each in ("Barrowlands", "The Neck")] == [5, 2]


def test_w6_a_march_is_dropped_if_a_users_rule_has_taken_its_pieces():
    table = Board()
    watch(table, ["moved"], lambda table, event: table.put("Barrowlands", 1))
    marches = [("Winterfell", "The Gift"), ("Barrowlands", "The Neck")]
    table.run("move_phase", STARK, answers=[marches])
    assert len(table.events("moved")) == 1


def test_w6_w13_a_ship_moves_its_load_and_then_cannot_attack():
    table = Board()
    table.put("White Harbor", 9, 4, 2)
    table.run("move_phase", STARK, answers=[("White Harbor", "Widow's Watch", None, None, None, 1)])
    assert table.at("Widow's Watch") == (STARK, 8, 3, 1)
    assert (table.westeros.ships["White Harbor"], table.westeros.ships["Widow's Watch"]) == (0, 1)
    table.refuses("attack_phase", STARK, ("Widow's Watch", "Gulltown"), "W13", "sailed already")


@pytest.mark.parametrize("item", ["fortification", "catapult", "knight", "ship"])
def test_w7_pieces_cost_three_gold(item):
    table = Board(starting_gold=5)
    table.run("spend_phase", STARK, answers=[(item, "Wolfswood")])
    row = table.westeros.places()["Wolfswood"]
    assert row["fortified" if item == "fortification" else f"{item}s"] == 1
    assert table.westeros.gold[STARK] == 2
    table.refuses("spend_phase", STARK, (item, "Cape Kraken"), "W7", "costs 3 gold, and you have 2")
    table = Board(starting_gold=5, **{f"{item}_cost": 4})
    table.run("spend_phase", STARK, answers=[(item, "Wolfswood")])
    assert table.westeros.gold[STARK] == 1


def test_w7_w10_where_purchases_go():
    table = Board(starting_gold=20)
    table.besiege("Winterfell", TYRELL, (1,), (5,))
    table.run("spend_phase", STARK, answers=[("troop", "Skagos", 4), ("fortification", "Skagos")])
    assert (table.westeros.troops["Skagos"], table.westeros.gold[STARK]) == (5, 13)
    table.refuses("spend_phase", STARK, ("fortification", "Skagos"), "W10", "already")
    table.refuses("spend_phase", STARK, ("ship", "Skagos"), "W7", "built in ports")
    table.refuses("spend_phase", STARK, ("troop", "Pyke"), "W7", "belongs to the Iron Islanders")
    table.refuses("spend_phase", STARK, ("troop", "Winterfell"), "W12", "can only sally")
    table.refuses("move_phase", STARK, ("Barrowlands", "Winterfell"), "W12", "can only sally")


def tempt(table, seat, target, bribes, *faces):
    table.load_dice(*faces, purpose="treachery")
    table.run("spend_phase", seat, answers=[("treachery", target, bribes)])


def test_w8_a_garrison_that_is_won_over_brings_everything_and_cannot_attack():
    table = Board(starting_gold=10)
    table.put("Stoney Sept", 1, owner=TYRELL)
    table.put("Casterly Rock", 2, 1, 2, fort=True)
    tempt(table, TYRELL, "Casterly Rock", [1, 2, 3], 2, 4, 5)
    assert table.at("Casterly Rock") == (TYRELL, 2, 1, 2)
    standing = table.standing(TYRELL)
    assert (standing["gold"], standing["ships"], standing["citadels"]) == (4, 2, 2)
    assert table.westeros.fortified == ["Casterly Rock"]
    table.refuses("attack_phase", TYRELL, ("Casterly Rock", "The Crag"), "W9", "did not hold")


@pytest.mark.parametrize("faces", [(3, 4, 5), (2, 5, 5), (2, 4, 6)])
def test_w8_one_loyal_piece_spoils_it_all(faces):
    table = Board(starting_gold=12)
    table.put("The Twins", 3)
    tempt(table, STARK, "The Twins", [1, 2, 3], *faces)
    assert (table.at("The Twins"), table.westeros.gold[STARK]) == ((NEUTRAL, 3, 0, 0), 6)
    table.refuses("spend_phase", STARK, ("treachery", "The Twins"), "W8", "already this turn")


def test_w8_who_cannot_be_bribed():
    table = Board(starting_gold=5)
    table.put("Mountains of the Moon", 1, owner=UNDEAD)
    table.besiege("Pyke", STARK, (1,), (1,))
    for order, reason in [
        (("Mountains of the Moon",), "undead"),
        (("Pyke",), "besieged garrison"),
        (("Sunspear",), "borders no territory"),
        (("The Twins", [3]), "Each of the 2"),
        (("The Twins", [1, 4]), "1, 2 or 3 gold"),
        (("The Twins", [3, 3]), "come to 6 gold"),
        (("The Twins", 1), "from 2 to 5"),
    ]:
        table.refuses("spend_phase", STARK, ("treachery", *order), "W8", reason)


def test_w8_bribing_besiegers_takes_the_territory_and_lifts_the_siege():
    table = Board(starting_gold=3)
    table.besiege("Casterly Rock", TYRELL, (1,), (4, 1))
    tempt(table, LANNISTER, "Casterly Rock", None, 5)
    assert (table.at("Casterly Rock"), table.westeros.sieges) == ((LANNISTER, 5, 1, 0), {})
