"""Published figures are from Osborne, "Markov Chains for the RISK Board Game Revisited" (2003)."""

from fractions import Fraction
from math import sqrt

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer as rx
from explorer.core.chance import Stream
from explorer.odds.combat.counting import count_by_trying, count_pairs, loss_counts
from explorer.odds.combat.dice import Throw, pool
from explorer.odds.combat.fight import fight
from explorer.odds.combat.rules import casualties

RISK = rx.rules("risk")
TIES = st.sampled_from(["defender", "attacker", "reroll"])
CONQUEST = """
    417 106 027 007 002 000 000 000 000 000
    754 363 206 091 049 021 011 005 003 001
    916 656 470 315 206 134 084 054 033 021
    972 785 642 477 359 253 181 123 086 057
    990 890 769 638 506 397 297 224 162 118
    997 934 857 745 638 521 423 329 258 193
    999 967 910 834 736 640 536 446 357 287
    1000 980 947 888 818 730 643 547 464 380
    1000 990 967 930 873 808 726 646 558 480
    1000 994 981 954 916 861 800 724 650 568
"""


@pytest.mark.parametrize(
    ("attackers", "defenders", "counts"),
    [
        (1, 1, [15, 21]),
        (1, 2, [55, 161]),
        (2, 1, [125, 91]),
        (2, 2, [295, 420, 581]),
        (3, 1, [855, 441]),
        (3, 2, [2890, 2611, 2275]),
        (500, 70, [2890, 2611, 2275]),
    ],
)
def test_one_roll_as_published(attackers, defenders, counts):
    pairs = len(counts) - 1
    expected = {(lost, pairs - lost): Fraction(n, sum(counts)) for lost, n in enumerate(counts)}
    assert rx.odds.roll(RISK, attackers=attackers, defenders=defenders) == expected


def test_conquest_table_as_published():
    table = rx.odds.conquest_table(RISK, 10, 10)
    published = [[int(n) for n in line.split()] for line in CONQUEST.strip().splitlines()]
    assert (table * 1000).round().astype(int).values.tolist() == published
    assert table.loc[7, 3] == pytest.approx(rx.odds.battle(RISK, 7, 3).win)


def test_expected_losses_as_published():
    battle = rx.odds.battle(RISK, 5, 5)
    assert (round(battle.attacker_losses, 2), round(battle.defender_losses, 2)) == (3.37, 3.56)
    outcomes = battle.outcomes
    assert outcomes.probability.sum() == pytest.approx(1)
    assert 5 - outcomes.attackers_left @ outcomes.probability == pytest.approx(
        battle.attacker_losses
    )


def test_ironhack_is_a_fair_coin():
    assert rx.odds.battle(rx.rules("ironhack"), 10, 10).win == 0.5


def test_a_thousand_a_side():
    battle = rx.odds.battle(RISK, 1000, 1000)
    assert battle.outcomes.probability.sum() == pytest.approx(1) and 0.99 < battle.win < 1
    assert battle.win == pytest.approx(rx.odds.conquest_table(RISK, 1000, 1000).loc[1000, 1000])
    assert rx.odds.battle(rx.rules("ironhack"), 1000, 1000).win == pytest.approx(0.5)


def icepool_battle(params, attackers, defenders):
    """The same battle, written independently."""

    def losses(mine, theirs):
        if params["combat"] == "sum":
            mine, theirs = [sum(mine)], [sum(theirs)]
        pairs = list(zip(mine[::-1], theirs[::-1], strict=False))
        tied = sum(a == d for a, d in pairs)
        lost = sum(a < d for a, d in pairs) + tied * (params["ties"] == "defender")
        return lost, sum(a > d for a, d in pairs) + tied * (params["ties"] == "attacker")

    def step(a, d):
        if not a or not d:
            return a, d
        dice = [
            (icepool.d(params[f"{side}_sides"]) + params[f"{side}_bonus"]).pool(
                params[f"{side}_dice"]
                if params["combat"] == "sum"
                else min(armies, params[f"{side}_dice"])
            )
            for side, armies in (("attack", a), ("defense", d))
        ]
        roll = icepool.map(losses, *dice).reroll([(0, 0)], depth="inf")
        return roll.map(lambda lost, killed: (a - lost, d - killed))

    return icepool.Die([(attackers, defenders)]).map(step, repeat=attackers + defenders)


@settings(max_examples=15)
@given(
    st.fixed_dictionaries(
        {"ties": TIES, "combat": st.sampled_from(["pairs", "sum"])}
        | {f"{side}_dice": st.integers(1, 3) for side in ("attack", "defense")}
        | {f"{side}_sides": st.integers(2, 7) for side in ("attack", "defense")}
        | {f"{side}_bonus": st.integers(-1, 2) for side in ("attack", "defense")}
    ),
    st.integers(1, 4),
    st.integers(1, 4),
)
def test_variants_match_icepool(params, attackers, defenders):
    theirs = icepool_battle(params, attackers, defenders)
    for a, d, chance in rx.odds.battle(RISK.tweak(**params), attackers, defenders).outcomes.values:
        assert chance == pytest.approx(float(theirs.probability((a, d))), abs=1e-12)


pools = st.builds(
    lambda count, sides, bonus, extra: pool(count, sides, bonus).with_dice(extra),
    st.integers(1, 4),
    st.integers(1, 6),
    st.integers(-3, 3),
    st.integers(0, 3),
)


@settings(max_examples=120)
@given(pools, pools, TIES)
def test_the_fast_count_of_pairs_equals_trying_every_roll(attack, defense, ties):
    throw, params = Throw(attack, defense), rx.rules("ironhack", ties=ties, combat="pairs").params
    assert count_pairs(throw, ties) == count_by_trying(params, casualties, throw)


@pytest.mark.parametrize("ties", ["attacker", "defender", "reroll"])
def test_dice_with_many_sides_are_counted_as_by_trying(ties):
    params = RISK.tweak(ties=ties).params
    for throw in (
        Throw(pool(3, 12), pool(2, 14, 1)),
        Throw(pool(2, 13), pool(2, 9, -2).with_dice(1)),
    ):
        assert count_pairs(throw, ties) == count_by_trying(params, casualties, throw)


def test_the_fast_count_of_sums_equals_trying_every_roll():
    params = rx.rules("ironhack").params
    throw = Throw(pool(4, 6, 1).with_dice(2), pool(3, 10))
    assert loss_counts(params, casualties, throw) == count_by_trying(params, casualties, throw)


@pytest.mark.parametrize("combat", ["pairs", "sum"])
def test_the_largest_dice_are_counted_exactly(combat):
    most = {"attack_dice": 10, "defense_dice": 10, "attack_sides": 100, "defense_sides": 100}
    chances = rx.odds.roll(RISK.tweak(**most, combat=combat, ties="reroll"), 10, 10)
    assert sum(chances.values()) == 1
    assert all(chance == chances[killed, lost] for (lost, killed), chance in chances.items())


def test_the_odds_follow_a_replaced_combat_function():
    def lowest_dice_decide(params, attack, defense):
        return (0, 1) if attack[-1] > defense[-1] else (1, 0)

    # The attacker's lowest of two beats one die in 0 + 1 + 4 + 9 + 16 + 25 ways of 216.
    assert rx.odds.roll(RISK.replace("casualties", lowest_dice_decide), 2, 1)[0, 1] == Fraction(
        55, 216
    )


def test_a_combat_function_that_never_costs_anything_is_refused():
    peace = RISK.replace("casualties", lambda params, attack, defense: (0, 0))
    with pytest.raises(rx.RulesError, match="never end"):
        rx.odds.battle(peace, 3, 3)
    with pytest.raises(rx.RulesError, match="never end"):
        rx.Game(peace, ["random"] * 4, seed=1).play()


@pytest.mark.parametrize("params", [{}, {"attack_sides": 20, "defense_dice": 4, "ties": "reroll"}])
def test_rolled_dice_agree_with_the_exact_odds(params):
    rules, chance, rolls = RISK.tweak(**params), Stream(1, 0, "dice"), 10_000
    results = [fight(rules, {}).roll(chance, 9, 9)[2:] for _ in range(rolls)]
    for losses, exact in rx.odds.roll(rules, 9, 9).items():
        assert abs(results.count(losses) / rolls - exact) <= 4 * sqrt(exact * (1 - exact) / rolls)


@pytest.mark.parametrize("params", [{}, {"combat": "sum"}])
def test_rolls_are_the_same_once_they_are_listed(params):
    combat = fight(RISK.tweak(attack_sides=3, defense_sides=5, **params), {})

    def rolls():
        chance = Stream(1, 0, "dice")
        return [combat.roll(chance, 9, 9) for _ in range(160)]

    assert rolls() == rolls() == rolls() and combat.roller(9, 9).rolls


@pytest.mark.parametrize(
    ("arguments", "keywords", "message"),
    [
        ((RISK, 0, 3), {}, "attackers must be a whole number from 1 to 2,000"),
        ((RISK, 3, 2.5), {}, "defenders must be"),
        (("risk", 3, 3), {}, r"rx.rules\('risk'\)"),
        ((RISK, 3, 3), {"attack_ships": 1}, "have no 'attack_ships'."),
        ((RISK, 3, 3), {"defense_dice": 3}, r"rules.tweak\(defense_dice=3\)"),
    ],
)
def test_bad_requests_say_what_to_do(arguments, keywords, message):
    with pytest.raises(rx.RulesError, match=message):
        rx.odds.battle(*arguments, **keywords)


def test_a_rule_that_tests_the_type_of_the_armies_is_told_them_too():
    def extra(applies):
        def dice(original, params, attackers, defenders, support):
            attack, defense = original(params, attackers, defenders, support)
            return (attack.with_dice(1) if applies(attackers) else attack), defense

        return rx.odds.battle(rx.rules("risk").wrap("dice", dice), 10, 10).win

    assert extra(lambda a: type(a) is int and a > 5) == extra(lambda a: a > 5) > 0.7
