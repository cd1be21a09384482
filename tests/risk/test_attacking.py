import pytest

import explorer as rx
from explorer.games.risk.questions import Attack
from tests.risk.positions import armies, position

ONE_ROLL = (None, 0, 1)


def battle(attacking, defending, dice, order=(), then=(), **params):
    table = position({"Alaska": (0, attacking), "Alberta": (1, defending)}, **params)
    table.load_dice(*dice)
    table.run("attack_phase", 0, answers=[("Alaska", "Alberta", *order), *then])
    assert not table.chance["dice"].faces, "not every die was rolled"
    return table


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (("Peru", "Brazil"), "only one army"),
        (("Alaska", "Ural"), "does not border"),
        (("Alaska", "Kamchatka"), "your own"),
        (("Alberta", "Alaska"), "belongs to Orange"),
        (("Alaska", "Alberta", 5), "1 to 4"),
        (("Alaska", "Albreta"), "Did you mean 'Alberta'"),
        ("Alaska", "lacks its target"),
    ],
)
def test_r7_pitfall_illegal_attacks_say_why(answer, reason):
    table = position({"Alaska": (0, 5), "Kamchatka": (0, 1), "Peru": (0, 1)})
    question = table.bind(0, Attack({}))
    assert question.options == [("Alaska", "Alberta"), ("Alaska", "Northwest Territory"), None]
    with pytest.raises(rx.IllegalMove, match=reason):
        question.check(answer)


@pytest.mark.parametrize(
    ("attacking", "defending", "params", "dice"),
    [
        (2, 5, {}, (1, 2)),
        (3, 1, {}, (2, 1)),
        (9, 9, {}, (3, 2)),
        (9, 9, {"attack_dice": 2, "defense_dice": 3}, (2, 3)),
    ],
)
def test_r7_one_die_for_each_army_that_can_fight(attacking, defending, params, dice):
    (roll,) = battle(attacking, defending, [1] * sum(dice), ONE_ROLL, **params).events("rolled")
    assert (len(roll.attack), len(roll.defense)) == dice


def test_r7_an_attack_stops_where_it_is_told_to_and_can_start_again():
    table = battle(8, 5, [1, 1, 1, 6, 6] * 3, (7, 3), [("Alaska", "Alberta", 3, 0, 1)])
    assert armies(table, "Alaska", "Alberta") == (2, 5)
    assert [event.attacker_losses for event in table.events("battle")] == [4, 2]


@pytest.mark.parametrize(
    ("dice", "params", "left"),
    [
        ((3, 6, 5, 2, 5), {}, (10, 8)),
        ((6, 2, 1, 5, 3), {}, (9, 9)),
        ((4, 4, 4, 4, 4), {}, (8, 10)),
        ((4, 4, 4, 4, 4), {"ties": "attacker"}, (10, 8)),
        ((6, 4, 1, 5, 4), {"ties": "reroll"}, (10, 9)),
        ((4, 4, 4, 4, 4), {"attack_bonus": 1}, (10, 8)),
        ((6, 5, 1, 4, 4), {"defense_bonus": 1}, (9, 9)),
        (((8, 8), (7, 8), (1, 8), 6, 6), {"attack_sides": 8}, (10, 8)),
    ],
)
def test_r8_pairs(dice, params, left):
    assert armies(battle(10, 10, dice, ONE_ROLL, **params), "Alaska", "Alberta") == left


@pytest.mark.parametrize(
    ("attacking", "defending", "dice", "params", "bounds"),
    [
        (10, 1, (6, 1, 1, 2), {}, (3, 9)),
        (10, 2, (6, 1, 1, 5, 5, 6, 1, 1, 2), {}, (3, 8)),
        (10, 1, (6, 1, 2), {"attack_dice": 2}, (2, 9)),
    ],
)
def test_r9_at_least_those_who_rolled_move_in(attacking, defending, dice, params, bounds):
    table = battle(attacking, defending, dice, then=[5], **params)
    assert (table.asked[1].low, table.asked[1].high) == bounds
    assert armies(table, "Alaska", "Alberta") == (bounds[1] + 1 - 5, 5)
    assert table.risk.owner["Alberta"] == 0


def test_r9_the_last_rolls_losses_do_not_have_to_move():
    assert position().run("armies_moving_in", 7, 1) == 2


def test_r9_nothing_is_asked_when_all_must_move():
    table = battle(3, 1, (6, 6, 1))
    assert armies(table, "Alaska", "Alberta") == (1, 2)
    assert [question.kind for question in table.asked] == ["attack", "attack"]


def test_a_battle_is_told_with_its_odds_and_dice():
    table = battle(11, 10, (3, 6, 5, 2, 5), ONE_ROLL)
    assert table.told[:2] == [
        "Blue attacks Alberta (Orange) from Alaska, 10 v 10. Chance of conquest: 56.8%.",
        "Blue attacks Alberta from Alaska: 6 5 3 v 5 2. Orange loses 2.",
    ]
