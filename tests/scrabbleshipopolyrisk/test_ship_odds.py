"""Ships as bonus dice: exact odds against published figures, icepool, and battles in play."""

from fractions import Fraction
from math import sqrt

import icepool
import pytest

import explorer as rx
from tests.scrabbleshipopolyrisk.positions import GAME, front_line


def test_c3_one_ship_gives_the_published_odds():
    rules = rx.rules(GAME)
    assert rx.odds.battle(rules, 10, 10).win == pytest.approx(0.568, abs=5e-4)
    assert rx.odds.battle(rules, 10, 10, attack_ships=1).win == pytest.approx(0.814, abs=5e-4)
    assert rx.odds.battle(rules, 10, 10, defense_ships=1).win == pytest.approx(0.145, abs=5e-4)


def test_c3_ships_stack_unless_they_are_capped():
    def wins(**params):
        rules = rx.rules(GAME, **params)
        return [rx.odds.battle(rules, 10, 10, attack_ships=ships).win for ships in range(4)]

    none, one, two, three = wins()
    assert none < one < two < three
    assert wins(max_ship_dice=1) == [none, one, one, one]
    assert wins(dice_per_ship=3)[:2] == [none, three]


def test_c4_keep_best_compares_as_many_pairs_as_without_ships():
    # The better of two dice beats one die in 125 ways of 216.
    rules = rx.rules(GAME)
    assert rx.odds.roll(rules, 1, 1, attack_ships=1)[0, 1] == Fraction(125, 216)
    assert {sum(losses) for losses in rx.odds.roll(rules, 9, 9, defense_ships=5)} == {2}


@pytest.mark.parametrize(
    ("attackers", "defenders", "attack_ships", "defense_ships", "pairs"),
    [(9, 9, 0, 1, 3), (9, 9, 4, 0, 2), (9, 9, 2, 7, 5), (4, 9, 7, 7, 4), (9, 1, 7, 7, 1)],
)
def test_c4_extra_pairs_are_limited_by_dice_and_by_armies(
    attackers, defenders, attack_ships, defense_ships, pairs
):
    rules = rx.rules(GAME, ship_die="extra_pair")
    ships = {"attack_ships": attack_ships, "defense_ships": defense_ships}
    assert {sum(each) for each in rx.odds.roll(rules, attackers, defenders, **ships)} == {pairs}


@pytest.mark.parametrize(
    ("ship_die", "ships", "pairs"),
    [("keep_best", (7, 7), 2), ("keep_best", (1, 3), 2), ("extra_pair", (7, 7), 9)],
)
def test_c4_a_roll_matches_icepool(ship_die, ships, pairs):
    attack, defense = icepool.d6.pool(3 + ships[0]), icepool.d6.pool(2 + ships[1])
    kills = attack.highest(pairs).sort_pair(">", defense.highest(pairs)).size()
    rules = rx.rules(GAME, ship_die=ship_die)
    ours = rx.odds.roll(rules, 12, 12, attack_ships=ships[0], defense_ships=ships[1])
    assert ours == {(pairs - n, n): kills.probability(n) for n in kills.outcomes()}


def test_c4_with_sums_a_ship_improves_the_sum_or_adds_to_it():
    three, two = icepool.d6.highest(4, 3), 2 @ icepool.d6
    for ship_die, attack in [("keep_best", three), ("extra_pair", 4 @ icepool.d6)]:
        rules = rx.rules(GAME, combat="sum", ship_die=ship_die)
        assert rx.odds.roll(rules, 5, 5, attack_ships=1)[0, 1] == (attack > two).probability(True)


@pytest.mark.parametrize("ship_die", ["keep_best", "extra_pair"])
@pytest.mark.parametrize("ships", [(2, 1), (7, 7)])
def test_battles_in_play_agree_with_the_exact_odds(ship_die, ships):
    table, battles = front_line(*ships, ship_die=ship_die), 500
    table.emit, won = lambda kind, seat, **data: None, 0
    for _ in range(battles):
        table.risk.owner["Kamchatka"] = 1
        table.risk.armies.update(Alaska=9, Kamchatka=5)
        table.run("battle", 0, ("Alaska", "Kamchatka", 8, 0, 0))
        won += table.risk.owner["Kamchatka"] == 0
    exact = rx.odds.battle(table.rule_set, 8, 5, attack_ships=ships[0], defense_ships=ships[1]).win
    assert abs(won / battles - exact) < 3.5 * sqrt(exact * (1 - exact) / battles)


def test_games_without_ships_refuse_them():
    with pytest.raises(rx.RulesError, match="have no 'attack_ships'"):
        rx.odds.battle(rx.rules("riskopoly"), 10, 10, attack_ships=1)
