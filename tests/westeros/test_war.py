"""W9 to W12: attacks, knights, catapults, fortifications, citadels and sieges."""

import pytest

from explorer.games.westeros.state import NEUTRAL
from tests.westeros.positions import ISLANDERS, LANNISTER, MARTELL, STARK, TYRELL, Board, d8

ON_THE_TWINS = ("The Neck", "The Twins")
ON_HIGHGARDEN = ("Red Mountains", "Highgarden")
AT_HIGHGARDEN = ("Highgarden", "Highgarden")


def test_w9_a_conquest_moves_in_and_cannot_attack_until_the_next_turn():
    table = Board()
    table.put("The Neck", 9)
    table.attack(STARK, ON_THE_TWINS, 5, dice=(6, 5, 1, 4, 4))
    assert (table.at("The Neck"), table.at("The Twins")) == ((STARK, 4, 0, 0), (STARK, 5, 0, 0))
    assert (table.asked[1].least, table.asked[1].most) == (3, (8, 0, 0))
    table.refuses("attack_phase", STARK, ("The Twins", "The Trident"), "W9", "did not hold")
    table.load_dice(6, 6, 6, 1, 1)
    table.run("westeros_turn", STARK, answers=[None, None, None, ("The Twins", "The Trident")])
    assert table.westeros.owner["The Trident"] == STARK


def test_w9_who_can_attack_whom():
    table = Board()
    table.refuses("attack_phase", STARK, ON_THE_TWINS, "W9", "only one troop")
    table.refuses("attack_phase", STARK, ("Winterfell", "The Twins"), "W9", "does not border")
    table.refuses("attack_phase", STARK, ("Winterfell", "The Gift"), "W9", "your own")
    table.refuses("attack_phase", STARK, ("Pyke", "Riverrun"), "W9", "belongs to")
    table.refuses("attack_phase", ISLANDERS, ("Pyke", "Riverrun", 6), "W9", "from 1 to 5")


def test_w9_the_attacker_may_break_off_after_any_roll():
    table = Board()
    table.put("The Neck", 9)
    order = {"origin": "The Neck", "target": "The Twins", "pause": True}
    table.attack(STARK, order, "roll", "withdraw", dice=(4, 4, 4, 4, 4, 6, 1, 1, 5, 5))
    assert (table.at("The Neck"), table.at("The Twins")) == ((STARK, 6, 0, 0), (NEUTRAL, 1, 0, 0))


@pytest.mark.parametrize(
    ("attackers", "defenders", "params", "dice", "losses"),
    [
        ({}, {}, {}, (4, 4, 1, 5, 4), (2, 0)),
        ({"knights": 2}, {}, {}, (4, 4, 1, 5, 4), (1, 1)),  # only the highest die gains
        ({"knights": 2}, {"knights": 1}, {}, (4, 4, 1, 5, 4), (2, 0)),
        ({"knights": 1}, {}, {"knight_bonus": 2}, (4, 4, 1, 5, 4), (1, 1)),
        ({"knights": 40}, {"knights": 34}, {}, (1, 1, 1, 6, 6), (1, 1)),
        ({"knights": 40}, {"knights": 35}, {}, (1, 1, 1, 6, 6), (2, 0)),
        ({"catapults": 1}, {}, {}, ((7, 8), 6, 1, 6, 5), (0, 2)),
        ({"catapults": 5}, {"catapults": 1}, {}, (*d8(7, 7, 7, 8), 6), (1, 1)),
        ({}, {"fort": True}, {}, (5, 4, 1, 4, 3), (2, 0)),
        ({}, {"fort": True}, {"fortification": "d8"}, (5, 4, 1, *d8(7, 3)), (1, 1)),
    ],
)
def test_w10_knights_catapults_and_fortifications(attackers, defenders, params, dice, losses):
    table = Board(**params)
    table.put("The Neck", 6, **attackers)
    table.put("The Twins", 5, owner=TYRELL, **defenders)
    order = {"origin": "The Neck", "target": "The Twins", "pause": True}
    table.attack(STARK, order, "withdraw", dice=dice)
    assert table.at("The Neck")[1:3] == (6 - losses[0], attackers.get("knights", 0))
    assert table.at("The Twins")[1:3] == (5 - losses[1], defenders.get("knights", 0))


def test_w10_conquest_destroys_the_defenders_pieces_and_the_attackers_may_move_in():
    table = Board()
    table.put("The Neck", 3, 2, 1)
    table.put("The Twins", 1, 1, 1, owner=TYRELL, fort=True)
    table.attack(STARK, ON_THE_TWINS, (2, 1, 0), dice=((8, 8), 1, (1, 8)))
    assert (table.at("The Neck"), table.at("The Twins")) == ((STARK, 1, 1, 1), (STARK, 2, 1, 0))
    assert table.westeros.fortified == []


def test_w10_beaten_knights_survive_with_the_troop_left_behind():
    table = Board()
    table.put("The Neck", 2, 2)
    table.attack(STARK, ON_THE_TWINS, dice=(1, 6, 6))
    assert table.at("The Neck") == (STARK, 1, 2, 0)


def test_w10_an_attack_that_cannot_kill_is_not_offered():
    table = Board()
    table.put("The Neck", 9)
    table.put("The Twins", 1, 5, owner=TYRELL)  # the lowest defence is 6, and wins the tie
    table.refuses("attack_phase", STARK, ON_THE_TWINS, "W10", "No roll")
    assert ON_THE_TWINS not in table.asked[0].options
    table.put("The Twins", 1, 4)
    assert ON_THE_TWINS in table.asked[0].options


@pytest.fixture
def table():
    """Martell stands before Highgarden with 7 troops, and Tyrell is in it with 2."""
    table = Board()
    table.put("Red Mountains", 7)
    table.put("Highgarden", 2)
    return table


def test_w11_in_the_field_there_is_no_bonus_and_the_citadel_falls_too(table):
    table.attack(MARTELL, ON_HIGHGARDEN, "field", dice=(5, 4, 1, 4, 3))
    assert [question.seat for question in table.asked[:2]] == [MARTELL, TYRELL]
    assert table.at("Highgarden") == (MARTELL, 6, 0, 0)
    assert table.rules.troop_yield(table, "Highgarden") == 5


def test_w11_in_the_citadel_each_die_gains_two(table):
    rolls = (6, 5, 1, 4, 3), (6, 5, 1, 3, 2)
    table.attack(MARTELL, ON_HIGHGARDEN, "citadel", "assault", dice=sum(rolls, ()))
    assert [(e.attacker_losses, e.defender_losses) for e in table.events("rolled")] == [
        (2, 0),
        (0, 2),
    ]
    assert (table.at("Highgarden"), table.westeros.sieges) == ((MARTELL, 4, 0, 0), {})


@pytest.mark.parametrize(("choice", "owner"), [("besiege", MARTELL), ("withdraw", TYRELL)])
def test_w10_w11_after_breaking_off_an_assault(table, choice, owner):
    table.westeros.fortified.append("Highgarden")  # with the citadel, 3 on each die
    order = (*ON_HIGHGARDEN, 6, 0, 0, 0, 4)
    table.attack(MARTELL, order, "citadel", "assault", choice, dice=(6, 5, 1, 3, 2))
    assert table.at("Highgarden") == (owner, 4 if owner == MARTELL else 2, 0, 0)
    assert table.westeros.fortified == ["Highgarden citadel" if owner == MARTELL else "Highgarden"]


def test_w11_a_citadel_that_cannot_be_stormed_is_besieged(table):
    table.put("Highgarden", 1, 3)
    table.attack(MARTELL, ON_HIGHGARDEN, "citadel", 2)
    assert table.at("Highgarden") == (MARTELL, 2, 0, 0)
    assert table.westeros.force("Highgarden citadel") == (1, 3, 0)


def test_w12_the_besieger_has_the_town_the_port_and_its_ships_but_not_the_citadel():
    table = Board()
    table.put("Stoney Sept", 4, owner=TYRELL)
    table.attack(TYRELL, ("Stoney Sept", "Casterly Rock"), "citadel", "besiege", 1)
    assert table.at("Casterly Rock") == (TYRELL, 1, 0, 0)
    assert table.rules.troop_yield(table, "Casterly Rock") == 3
    assert [table.rules.income(table, seat) for seat in (TYRELL, LANNISTER)] == [5 + 2, 1]
    assert [table.standing(seat)["ships"] for seat in (TYRELL, LANNISTER)] == [2, 0]
    assert [table.standing(seat)["territories"] for seat in (TYRELL, LANNISTER)] == [9, 4]
    table.refuses("attack_phase", TYRELL, ("Casterly Rock", "Casterly Rock"), "W9", "did not hold")


@pytest.mark.parametrize("turns", [1, 3])
def test_w12_the_garrison_is_eliminated_as_the_besiegers_third_turn_begins(turns):
    table = Board(siege_turns=turns)
    table.besiege("Highgarden", MARTELL, (1,), (9, 2, 1))
    for _ in range(turns - 1):
        table.run("westeros_turn", MARTELL)
        table.run("westeros_turn", TYRELL)
    assert table.westeros.force("Highgarden citadel") == (9, 2, 1)
    table.run("westeros_turn", MARTELL)
    assert (table.westeros.force("Highgarden citadel"), table.westeros.sieges) == ((0, 0, 0), {})
    assert table.westeros.troops["Highgarden"] == 1 + 2 * (turns - 1) + 5


def test_w9_w12_a_lone_troop_sallies_without_any_bonus_and_retakes_the_territory(table):
    table.besiege("Highgarden", MARTELL, (1, 0, 0), (1, 1))
    table.westeros.fortified.append("Highgarden citadel")
    table.attack(TYRELL, AT_HIGHGARDEN, dice=(4, 4))
    assert table.events("battle")[0].support == {"attack_knights": 1}
    assert (table.at("Highgarden"), table.westeros.sieges) == ((TYRELL, 1, 1, 0), {})
    assert table.westeros.fortified == ["Highgarden"]


def test_w12_a_house_lives_on_in_its_garrison_and_falls_with_it():
    table = Board(starting_gold=9)
    table.give(STARK, ["Harlaw"])
    table.besiege("Pyke", STARK, (1,), (1, 1))
    table.westeros.alliances[TYRELL, ISLANDERS] = 1, 0, TYRELL
    assert table.in_play(ISLANDERS)
    table.attack(ISLANDERS, ("Pyke", "Pyke"), dice=(3, 4))
    assert not table.in_play(ISLANDERS) and not table.westeros.alliances
    assert (table.westeros.gold[ISLANDERS], table.standing(STARK)["citadels"]) == (0, 2)
    assert len(table.events("defeated")) == 1


def test_w12_besiegers_may_assault_later(table):
    table.besiege("Highgarden", MARTELL, (3,), (1, 0, 1))
    table.attack(MARTELL, AT_HIGHGARDEN, dice=(5, 5, (3, 8), 6, (3, 8)))
    assert (table.at("Highgarden"), table.westeros.sieges) == ((MARTELL, 2, 0, 0), {})


def test_w12_relief_lifts_the_siege_and_besiegers_defend_in_the_field(table):
    table.besiege("Highgarden", MARTELL, (1,), (4, 1), turns=2)
    table.attack(TYRELL, ("Oldtown", "Highgarden"), dice=(2, 1, 1))
    assert (table.at("Highgarden"), table.westeros.sieges) == ((TYRELL, 6, 1, 0), {})
    assert "stand" not in [question.kind for question in table.asked]


def test_w12_a_third_house_inherits_the_count(table):
    table.besiege("Highgarden", MARTELL, (1,), (4,), turns=2)
    table.put("The Mander", 2, owner=STARK)
    table.westeros.alliances[STARK, TYRELL] = 1, 0, STARK
    table.attack(STARK, ("The Mander", "Highgarden"), dice=(2, 1))
    assert not table.westeros.alliances and not table.westeros.oathbreakers
    table.run("tighten_sieges", MARTELL)
    assert table.westeros.sieges == {"Highgarden": (TYRELL, 2)}
    table.run("tighten_sieges", STARK)
    assert table.westeros.sieges == {}
