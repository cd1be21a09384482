"""W13 to W16: voyages, crews, sea battles, landings and prizes."""

from itertools import product

import pytest

from explorer.games.westeros.attacks import Attack
from explorer.games.westeros.moving import Move
from tests.helpers import verdict
from tests.westeros.positions import BARATHEON, ISLANDERS, LANNISTER, MARTELL, STARK, TYRELL, Board

ON_OLDTOWN = ("Pyke", "Oldtown")
WINS_OUTRIGHT = (6, 6, 6, 1, 1)


def ships(table, *ports):
    return [table.westeros.ships[port] for port in ports]


def test_w13_ships_reach_four_ports_past_enemies_and_never_round_the_north():
    table = Board()
    table.put("Wolfswood", 5, ships=1)
    table.put("Widow's Watch", 1, owner=MARTELL)
    table.refuses("attack_phase", STARK, ("Wolfswood", "Casterly Rock"), "W13", "5 ports")
    table.refuses("attack_phase", STARK, ("Wolfswood", "Widow's Watch"), "W13", "13 ports")
    table.refuses("attack_phase", STARK, ("Cape Kraken", "Pyke"), "W13", "no ship")
    assert ("Wolfswood", "Pyke") in table.asked[0].options
    far = Board(ship_range=5)
    far.put("Wolfswood", 5, ships=1)
    far.attack(STARK)
    assert ("Wolfswood", "Casterly Rock") in far.asked[0].options


def test_w13_a_landing_takes_a_port_and_the_ship_stays_there():
    table = Board()
    table.put("Pyke", 5, 1)
    table.attack(ISLANDERS, ("Pyke", "The Trident"), dice=WINS_OUTRIGHT)
    assert table.at("Pyke") == (ISLANDERS, 1, 0, 0)
    assert table.at("The Trident") == (ISLANDERS, 4, 1, 0)
    assert ships(table, "Pyke", "The Trident") == [0, 1]


@pytest.mark.parametrize(("troops", "home"), [(2, (4, 0, 0)), (3, (4, 1, 0))])
def test_w13_w14_after_a_failed_landing_the_ship_sails_home_with_any_survivors(troops, home):
    table = Board()
    table.put("Pyke", 6, 1)
    order = ("Pyke", "The Trident", troops, 1, 0, 1, troops - 2)
    table.attack(ISLANDERS, order, dice=(*[1] * troops, 6, 6))
    assert (table.westeros.force("Pyke"), ships(table, "Pyke")) == (home, [1])
    table.refuses("attack_phase", ISLANDERS, ("Pyke", "The Trident"), "W13", "sailed already")


@pytest.mark.parametrize(
    ("load", "reason"),
    [((7, 0, 0), "troops .* 1 to 6"), ((6, 4, 0), "knights .* 0 to 3"), ((6, 3, 2), "0 to 1")],
)
def test_w14_what_a_ship_holds(load, reason):
    table = Board()
    table.put("Pyke", 20, 9, 9)
    table.refuses("attack_phase", ISLANDERS, (*ON_OLDTOWN, *load), "W14", reason)


def test_a_whole_order_is_judged_as_one_given_in_parts():
    table = Board()
    table.put("Pyke", 9, 4, 2, ships=2)
    table.put("Oldtown", 1, 9)
    table.give(TYRELL, ["Harlaw"])
    table.put("Harlaw", 1, 12)
    attack, legal = table.bind(ISLANDERS, Attack()), set()
    targets = ["Pyke", "Harlaw", "The Trident", "Oldtown", "Widow's Watch", "Atlantis"]
    forces = [0, 1, 6, 8, 9], [-1, 0, 4, 5], [-1, 2, 3]
    for parts in product(targets, *forces, [0, 2], [-1, 0, 6]):
        order = ("Pyke", *parts, False)
        assert verdict(attack, order) == verdict(attack, list(order))
        legal |= {order[1]} if attack.allows(order) else set()
    assert legal == {"The Trident", "Oldtown"}
    table.westeros.gained.append("Pyke")
    assert not attack.allows(("Pyke", "The Trident", 8, 0, 0, 0, 0, False))


def test_a_whole_march_is_judged_as_one_given_in_parts():
    table = Board()
    table.put("Pyke", 9, 4, 2, ships=2)
    table.westeros.moved["Pyke"] = 2, 1, 0
    move, legal = table.bind(ISLANDERS, Move()), set()
    places = ["Pyke", "Harlaw", "The Trident", "Atlantis"]
    for parts in product(places, places, [-1, 0, 7, 8], [0, 3, 4], [0, 3], [0, 1]):
        order = (*parts, None)
        assert verdict(move, [order]) == verdict(move, [list(order)])
        legal |= {order[:2]} if move.allows([order]) else set()
    assert legal == {("Pyke", "Harlaw")}


def test_w14_a_ship_that_loses_its_crew_sinks_with_its_passengers():
    table = Board()
    table.put("Pyke", 7, 1)
    rolls = (1, 1, 1, 6, 6), (1, 6, 6)  # three crew roll three dice, and then one rolls one
    table.attack(ISLANDERS, ON_OLDTOWN, [(3, 0, 0, 0)], "fight", dice=sum(rolls, ()))
    assert (table.at("Pyke"), table.at("Oldtown")) == ((ISLANDERS, 1, 0, 0), (TYRELL, 3, 0, 0))
    assert ships(table, "Pyke", "Oldtown") == [0, 1]
    assert table.events("ship_sunk")[0].force == (3, 1, 0)


def test_w10_w14_w16_ships_meet_in_order_without_walls_then_take_prizes_and_land():
    table = Board()
    table.put("Pyke", 7, 1, ships=2)
    table.put("Oldtown", 4, ships=3, fort=True)
    mine, theirs = [(1, 0, 0, 0), (3, 1, 0, 2)], [(2, 0, 0, 0), (1, 0, 0, 0)]
    rolls = [
        (1, 6, 6),  # the first attacker sinks
        (3, 2, 1, 3, 1),  # the knight wins the tie, and the first defender sinks
        (2, 1, 1, 2),  # so does the second; the wall would have saved it
        (6, 1, 1, 1),  # five land against the one left ashore
    ]
    table.attack(ISLANDERS, (*ON_OLDTOWN, 6, 1, 0, 2), mine, theirs, "fight", dice=sum(rolls, ()))
    assert table.at("Oldtown") == (ISLANDERS, 5, 1, 0)
    assert ships(table, "Pyke", "Oldtown") == [0, 2]
    assert table.kinds().index("sea_battle") < table.kinds().index("ships_captured")
    assert table.events("battle")[0].support == {"attack_knights": 1, "fortified": True}


def test_w14_the_attacker_withdraws_and_defending_crews_go_back_ashore():
    table = Board()
    table.put("Oldtown", 3, ships=2)
    table.attack(ISLANDERS, ON_OLDTOWN, [(3, 0, 0, 0)], "withdraw", dice=(6, 1, 1, 5, 5))
    assert (table.at("Pyke"), table.at("Oldtown")) == ((ISLANDERS, 5, 0, 0), (TYRELL, 2, 0, 0))
    assert ships(table, "Pyke", "Oldtown") == [1, 2]


def test_w14_a_port_whose_every_troop_drowned_falls_with_its_citadel():
    table = Board()
    table.put("Casterly Rock", 2, 1, ships=2)
    table.attack(ISLANDERS, ("Pyke", "Casterly Rock"), [(2, 0, 0, 0)], dice=WINS_OUTRIGHT)
    assert table.at("Casterly Rock") == (ISLANDERS, 5, 0, 0)
    assert (table.standing(ISLANDERS)["citadels"], ships(table, "Casterly Rock")) == (2, [2])


@pytest.mark.parametrize(
    ("fleet", "reason"),
    [
        ([(4, 0, 0, 0)], "from 1 to 3"),
        ([(0, 0, 0, 1)], "from 1 to 3"),
        ([(1, 0, 0, 0)] * 2, "ships must be 1"),
        ([(3, 1, 0, 0)], "puts 3 troops and 1 knight aboard"),
    ],
)
def test_w14_crews_come_from_the_garrison(fleet, reason):
    with pytest.raises(ValueError, match=f"{reason}.*Rule W14"):
        Board().attack(ISLANDERS, ON_OLDTOWN, fleet)


def test_w11_w13_a_landing_can_end_in_a_siege():
    table = Board()
    table.attack(ISLANDERS, ("Pyke", "Casterly Rock"), None, "citadel", "besiege")
    assert table.at("Casterly Rock") == (ISLANDERS, 5, 0, 0)
    assert table.westeros.sieges == {"Casterly Rock": (LANNISTER, 0)}
    assert ships(table, "Pyke", "Casterly Rock") == [0, 2]


def test_w15_ships_land_on_a_white_line_and_retire_to_the_nearest_own_port():
    table = Board()
    table.refuses(
        "attack_phase", BARATHEON, ("Dragonstone", "The Eyrie", 1, 0, 0, 1), "W15", "reach"
    )
    table.refuses("attack_phase", MARTELL, ("Sunspear", "Skagos"), "W13", "6 ports")
    table.attack(BARATHEON, ("Dragonstone", "Tarth"), dice=(6, 6, 6, 1))
    assert table.at("Tarth") == (BARATHEON, 5, 0, 0)
    assert ships(table, "Dragonstone", "King's Landing") == [0, 1]


def test_w15_the_owner_picks_between_equally_near_ports():
    table = Board()
    table.give(BARATHEON, ["Sunspear"])
    table.attack(BARATHEON, ("Dragonstone", "Tarth"), "Sunspear", dice=(6, 6, 6, 1))
    assert table.asked[1].options == ("Sunspear", "King's Landing")
    assert ships(table, "Sunspear") == [2]


def test_w15_a_ship_with_no_port_left_is_lost():
    table = Board()
    table.give(STARK, ["Sunspear"])
    table.run("berth", MARTELL, "Sunspear", "Tarth", 1)
    assert sum(table.westeros.ships.values()) == 6


def test_w15_white_lines_can_be_closed_to_marching():
    table = Board()
    table.attack(ISLANDERS, ("Pyke", "Riverrun"), dice=WINS_OUTRIGHT)
    assert "sailed" not in table.kinds() and table.westeros.owner["Riverrun"] == ISLANDERS
    table = Board(white_lines="ships_only", starting_gold=9)
    table.refuses("attack_phase", ISLANDERS, ("Pyke", "Riverrun", 1, 0, 0, 0), "W15", "Only ships")
    table.refuses("spend_phase", ISLANDERS, ("treachery", "Riverrun"), "W8", "borders no")
    table.run("move_phase", ISLANDERS, answers=[("Harlaw", "Pyke")])
    assert table.events("moved")[0].ships == 0
    table.attack(ISLANDERS, ("Pyke", "Riverrun"), dice=WINS_OUTRIGHT)
    assert "landed" in table.kinds() and table.at("Riverrun") == (ISLANDERS, 6, 0, 0)


def test_w15_a_ships_move_loads_and_unloads_on_white_lines():
    table = Board(white_lines="ships_only")
    table.put("Skagos", 4)
    table.run("move_phase", STARK, answers=[("Skagos", "Karhold")])
    assert (table.at("Skagos"), table.at("Karhold")) == ((STARK, 1, 0, 0), (STARK, 4, 0, 0))
    assert ships(table, "White Harbor", "Widow's Watch") == [0, 1]
    table.refuses("move_phase", STARK, ("The Gift", "Skagos"), "W15", "No ship")


def test_w16_undefended_ships_are_captured_and_leave_with_a_beaten_attacker():
    table = Board()
    table.attack(ISLANDERS, (*ON_OLDTOWN, 1), None, dice=(1, 6, 6))
    assert table.kinds()[:3] == ["sailed", "ships_captured", "landed"]
    assert (table.westeros.owner["Oldtown"], ships(table, "Pyke", "Oldtown")) == (TYRELL, [2, 0])
    assert table.westeros.ready_ships("Pyke") == 0


def test_w16_ships_fall_with_a_port_taken_by_land():
    table = Board()
    table.put("Three Towers", 4, owner=MARTELL)
    table.put("Oldtown", 2)
    table.attack(MARTELL, ("Three Towers", "Oldtown"), dice=WINS_OUTRIGHT)
    assert [table.standing(seat)["ships"] for seat in (MARTELL, TYRELL)] == [2, 0]
