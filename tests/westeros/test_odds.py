"""Exact odds of battles and treachery, against counts by brute force."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import prod

import pytest

import explorer as rx
from explorer.core.chance import Stream
from explorer.games.westeros.bots.tolls import Tolls
from explorer.games.westeros.fights import always_kills, can_kill, combat, support_of
from explorer.odds.combat.counting import count_by_trying
from explorer.odds.combat.fight import fight
from explorer.odds.combat.rules import casualties
from tests.westeros.positions import Board

RULES = rx.rules("westeros")


def by_brute_force(attack, defense, knights=(0, 0), walls=0):
    counts = Counter()
    for faces in product(*(range(1, sides + 1) for sides in attack + defense)):
        mine = sorted(faces[: len(attack)], reverse=True)
        theirs = sorted((face + walls for face in faces[len(attack) :]), reverse=True)
        mine[0] += knights[0]
        theirs[0] += knights[1]
        killed = (mine[0] > theirs[0]) + (mine[1] > theirs[1])
        counts[2 - killed, killed] += 1
    return {losses: Fraction(ways, counts.total()) for losses, ways in counts.items()}


@pytest.mark.parametrize(
    ("support", "dice"),
    [
        ({"attack_knights": 3, "defense_knights": 1}, ((6, 6, 6), (6, 6), (3, 1))),
        ({"attack_catapults": 2, "defense_catapults": 9}, ((8, 8, 6), (8, 8))),
        ({"fortified": True, "citadel": True, "attack_knights": 1}, ((6, 6, 6), (6, 6), (1, 0), 3)),
        ({"attack_undead": True}, ((8, 8, 8), (6, 6))),
    ],
)
def test_w10_one_roll(support, dice):
    assert rx.odds.roll(RULES, 5, 5, **support) == by_brute_force(*dice)


def test_w10_w11_duels_by_hand():
    assert rx.odds.battle(RULES, 1, 1, attack_knights=1).win == pytest.approx(21 / 36)
    assert rx.odds.battle(RULES, 1, 1, citadel=True).win == pytest.approx(6 / 36)
    larger = RULES.tweak(fortification="d8")
    assert rx.odds.battle(larger, 1, 1, fortified=True).win == pytest.approx(15 / 48)
    assert rx.odds.battle(RULES, 50, 1, defense_knights=5).win == 0
    assert rx.odds.battle(RULES, 10, 10).win == pytest.approx(0.568, abs=5e-4)


@pytest.mark.parametrize(
    "params",
    [{}, {"ties": "attacker", "knight_bonus": 2}, {"combat": "sum", "attack_bonus": -2}],
    ids=str,
)
def test_play_shares_tables_only_between_supports_with_the_same_odds(params):
    rules = RULES.tweak(attack_dice=2, **params)
    for knights, walls in product([(30, 2), (2, 30), (9, 4)], [False, True]):
        aid = (*knights, 4, 0, walls, walls, False, False)
        for armies in [(1, 1), (3, 3)]:
            assert combat(rules, aid).losses(*armies) == fight(rules, support_of(aid)).losses(
                *armies
            )


@pytest.mark.parametrize(
    "params",
    [
        {},
        {"ties": "attacker", "attack_dice": 2, "defense_dice": 3, "defense_sides": 4},
        {"ties": "reroll", "catapult_sides": 3, "attack_bonus": -2, "fortification": "d8"},
    ],
    ids=str,
)
def test_the_bots_losses_are_those_of_every_roll(params):
    table = Board(**params)
    rules = table.rule_set
    for knights, walls, armies in product([(0, 0), (3, 1), (0, 9)], [False, True], [1, 5]):
        aid = (*knights, 1, 1, walls, walls, False, False)
        throw = fight(rules, support_of(aid)).roller(armies, 5).throw
        counts = count_by_trying(rules.params, casualties, throw).items()
        lost, killed = (sum(ways * losses[side] for losses, ways in counts) for side in (0, 1))
        assert combat(rules, aid).roller(armies, 5).total_losses == (lost, killed)
        assert can_kill(table.rule_set, aid, armies, 5) == bool(killed)


@pytest.mark.parametrize(
    "params",
    [
        {},
        {"ties": "attacker", "attack_dice": 2, "defense_dice": 3, "defense_sides": 4},
        {"ties": "reroll", "catapult_sides": 3, "attack_bonus": -2, "fortification": "d8"},
        {"attack_dice": 5, "attack_sides": 12},
    ],
    ids=str,
)
def test_aid_that_shares_a_fight_rolls_as_it_would_alone(params):
    rules = RULES.tweak(**params)
    for knights, walls in product([(0, 0), (3, 1), (0, 30)], [False, True]):
        aid = (*knights, 1, 1, walls, walls, False, False)
        rolls = []
        for each in (combat(rules, aid), fight(rules, support_of(aid))):
            dice = Stream(1, 0, "dice")
            rolls.append(
                [each.roll(dice, a, d) for a, d in [*product([1, 2, 3, 30], repeat=2)] * 9]
            )
        assert rolls[0] == rolls[1]


@pytest.mark.parametrize(
    ("params", "least_lead"),
    [({}, -3), ({"ties": "attacker"}, -4), ({"catapult_sides": 2}, 1), ({"combat": "sum"}, 9)],
    ids=str,
)
def test_an_attack_that_always_kills_needs_no_closer_look(params, least_lead):
    table = Board(**params)
    leads = [lead for lead in range(-8, 9) if always_kills(table.rule_set, lead)]
    assert leads == list(range(least_lead, 9))
    for lead, catapults, fortified, a, d in product(leads[:1], range(4), [0, 1], [1, 3], [1, 2]):
        aid = (8 + lead, 8, catapults, 1, bool(fortified), False, False, False)
        assert can_kill(table.rule_set, aid, a, d)


def test_the_bots_odds_follow_a_users_casualties():
    def lowest_wins(original, params, attack, defense):
        return original(params, attack, defense)[::-1]

    matchup = (2, 0, 0, False, False, False, False)
    usual, reversed_ = Tolls(RULES)[matchup], Tolls(RULES.wrap("casualties", lowest_wins))[matchup]
    assert reversed_ == pytest.approx([1 / toll for toll in usual])


def test_a_users_dice_rule_sees_every_knight():
    def capped(original, params, attackers, defenders, support):
        fewer = {name: min(number, 2) for name, number in support.items()}
        return original(params, attackers, defenders, fewer)

    fair = combat(RULES.wrap("dice", capped), (9, 3, 0, 0, False, False, False, False))
    assert fair.losses(1, 1)[0, 1] == Fraction(15, 36)


def test_w8_the_best_offer_by_hand():
    result = rx.odds.treachery(RULES, 2, knights=1, gold=7)
    assert (result.bribes, result.chance, result.cost) == ((3, 2, 2), Fraction(80, 216), 7)
    assert rx.odds.treachery(RULES, 2, gold=4).bribes == (2, 2)
    assert rx.odds.treachery(RULES, 2, bribes=[1, 3]).chance == Fraction(10, 36)
    assert rx.odds.treachery(RULES, 2, gold=99).cost == rx.odds.treachery(RULES, 2).cost == 6
    assert rx.odds.treachery(RULES, 3, gold=2).win == 0
    purses = rx.odds.treachery(RULES, 1).purses
    assert purses["gold_per_success"].tolist() == pytest.approx([3, 3, 3.6])
    assert list(result.figure().data[0].x) == list(range(3, 10))


@pytest.mark.parametrize(
    "params",
    [
        {},
        {"medium_bribe_roll": 2, "large_bribe_roll": 6},
        {"small_bribe": 5, "large_bribe": 7, "small_bribe_roll": 6},
        {"small_bribe_roll": 0, "medium_bribe": 1},
        {"small_bribe_roll": 0},
    ],
    ids=str,
)
def test_w8_no_offer_beats_the_best(params):
    rules = RULES.tweak(**params)
    tiers = [
        (rules.params[f"{size}_bribe"], Fraction(rules.params[f"{size}_bribe_roll"], 6))
        for size in ("small", "medium", "large")
    ]
    for troops, gold in product(range(1, 5), range(20)):
        offers = combinations_with_replacement(tiers, troops)
        chances = [
            prod(p for _, p in offer) for offer in offers if sum(g for g, _ in offer) <= gold
        ]
        result = rx.odds.treachery(rules, troops, gold=gold)
        assert (result.chance, result.cost <= gold) == (max(chances, default=0), True)


def test_treachery_odds_follow_a_users_rule():
    rules = RULES.replace("takes_bribe", lambda params, gold, face: face <= gold)
    assert rx.odds.treachery(rules, 2).chance == Fraction(1, 4)


@pytest.mark.parametrize(
    ("rules", "arguments", "message"),
    [
        ("risk", {"troops": 1}, "no treachery"),
        ("westeros", {"troops": 0}, "troops must be"),
        ("westeros", {"troops": 1, "gold": -1}, "gold must be"),
        ("westeros", {"troops": 2, "bribes": [3]}, "each of the 2"),
        ("westeros", {"troops": 1, "bribes": 3}, "must list 1, 2 or 3"),
        ("westeros", {"troops": 1, "gold": 3, "bribes": [3]}, "not both"),
    ],
)
def test_bad_requests(rules, arguments, message):
    with pytest.raises(rx.RulesError, match=message):
        rx.odds.treachery(rx.rules(rules), **arguments)


@pytest.mark.parametrize("ties", ["defender", "attacker", "reroll"])
@pytest.mark.parametrize("sizes", [(3, 2), (3, 1), (1, 2)])
def test_leaving_out_unpaired_dice_changes_no_count(ties, sizes):
    rules = rx.rules("westeros", ties=ties)
    support = {"attack_knights": 2, "attack_catapults": 1, "defense_catapults": 1}
    roller = fight(rules, support).roller(*sizes)
    assert roller.exact == count_by_trying(rules.params, casualties, roller.throw)
