"""Exchanges, wounds and the powers that act in them: N7 to N13."""

import pytest

import explorer as rx
from explorer.games.subnautica.fighting import outcome
from explorer.games.subnautica.state import FREE
from tests.subnautica.positions import ASIDE, A, B, give, position, stack

RULES = rx.rules("subnautica")
STATISTICS = {
    "stalker": (4, 2), "bleeder": (2, 1), "biter": (1, 1), "sandshark": (4, 2), "boneshark": (5, 3),
    "warper": (8, 2), "crabsquid": (6, 3), "ampeel": (8, 4), "blood_cave_crawler": (3, 2),
    "blighter": (1, 2), "reaper": (8, 4), "cave_crawler": (1, 2),
}  # fmt: skip
TARGET = {"warper_hp": 30, "warper_damage": 0}  # a warper that only soaks up damage


def fight(attackers, defenders, **params):
    return outcome(RULES.tweak(**params), attackers, defenders)


def damage(attackers, victim="warper", **params):
    return fight(attackers, stack(**{victim: 1}), **TARGET, **params)[1][0][1]


@pytest.mark.parametrize("species", STATISTICS)
def test_n7_hit_points_and_damage_are_the_authors(species):
    hp, strike = STATISTICS[species]
    one, reaper = stack(**{species: 1}), stack(reaper=1)
    assert RULES.params[f"{species}_hp"] == hp
    assert fight(reaper, one)[0] == (("reaper", strike),)
    assert fight(reaper, one, reaper_damage=hp)[1] == ()


def test_n7_the_two_reapers():
    table = position({A: stack(("reaper", 4), biter=1)}, {B: stack(reaper=1)})
    sea = give(table, ("attack", A, B, ["reaper"]))
    assert (sea.stacks[A], sea.stacks[B]) == (stack(biter=1), (("reaper", 4),))
    assert table.told == [
        f"Blue attacks {B} (Orange) from {A}: 1 reaper (4 hp) v 1 reaper. "
        "Orange holds it with 1 reaper (4 hp); Blue is left with nothing."
    ]


def test_n7_overkill_is_lost():
    assert fight(stack(reaper=1), stack(biter=3)) == ((("reaper", 3),), stack(biter=2))


def test_n7_a_strike_kills_the_most_valuable_enemy_that_it_can():
    enemies = stack(("ampeel", 5), stalker=1, biter=1, warper=1)  # worth 12, 8, 1; out of reach
    assert fight(stack(reaper=1), enemies)[1] == stack(stalker=1, biter=1, warper=1)
    assert fight(stack(reaper=2), enemies)[1] == stack(biter=1, warper=1)


def test_n7_a_strike_that_kills_nothing_goes_where_it_tells_most():
    # 1 / 5 x 3 for the boneshark beats 1 / 8 x 4 and 1 / 8 x 2.
    left = fight(stack(biter=1), stack(boneshark=1, reaper=1, warper=1))[1]
    assert left == stack(("boneshark", 1), reaper=1, warper=1)


def test_n7_the_strongest_strikes_first_and_ties_follow_species_order():
    # The reaper goes first and spends itself on the blighter, which the biter could have killed.
    assert fight(stack(reaper=1, biter=1), stack(boneshark=1, blighter=1))[1] == (("boneshark", 1),)
    assert fight(stack(reaper=1), stack(stalker=1, sandshark=1))[1] == stack(sandshark=1)
    assert fight(stack(biter=1), stack(cave_crawler=1, blighter=1))[1] == stack(cave_crawler=1)


@pytest.mark.parametrize(
    ("advance", "entered", "stayed"),
    [
        (None, stack(reaper=1, biter=1), ()),
        (1, stack(reaper=1), stack(biter=1)),
        ({"biter": 5}, stack(biter=1), stack(reaper=1)),
        (0, (), stack(reaper=1, biter=1)),
    ],
)
def test_n7_survivors_may_move_in_and_a_tile_that_none_enters_is_free(advance, entered, stayed):
    table = position({A: stack(reaper=1, biter=2, warper=1)}, {B: stack(biter=1)})
    sea = give(table, ("attack", A, B, {"reaper": 1, "biter": 2}, advance))
    assert (sea.stacks[B], sea.owner[B]) == (entered, 0 if entered else FREE)
    assert sea.stacks[A] == stack(*stayed, warper=1)
    assert (sea.ready(A), sea.ready(B)) == (stack(warper=1), ())
    (event,) = table.events("battle")
    assert (event.attacker_losses, event.defender_losses, event.won) == (1, 1, bool(entered))


def test_n7_when_both_die_the_tile_is_free():
    sea = give(position({A: stack(biter=2)}, {B: stack(biter=1)}), ("attack", A, B))
    assert (sea.owner[A], sea.owner[B], sea.stacks[A]) == (0, FREE, stack(biter=1))


def test_n7_defenders_strike_back_at_every_attack():
    table = position({A: stack(reaper=2), ASIDE: stack(reaper=2)}, {B: stack(warper=1)})
    sea = give(table, ("attack", A, B), ("attack", ASIDE, B))
    assert (sea.stacks[A], sea.stacks[B]) == (stack(("reaper", 2), reaper=1), (("reaper", 2),))


def test_n7_an_attacker_may_aim():
    table = position({A: stack(reaper=2)}, {B: stack(biter=1, warper=1)})
    with pytest.raises(rx.IllegalMove, match="list of 1 victim"):
        give(table, ("attack", A, B, None, None, [0, 1]))
    order = {"order": "attack", "origin": A, "target": B, "aims": [1]}
    assert give(table, order).stacks[B] == stack(("warper", 4), biter=1)


@pytest.mark.parametrize(
    ("aims", "left"), [(None, stack(warper=1)), ([1], stack(("warper", 4), biter=1))]
)
def test_n7_a_defender_may_aim_without_seeing_the_attackers_aim(aims, left):
    table = position({A: stack(biter=2, warper=1)}, {B: stack(reaper=1)}, defenders_aim=True)
    table.script = [aims]
    sea = give(table, ("attack", A, B))
    assert sea.stacks[A] == stack(*left, biter=1)
    assert (table.asked[-1].kind, table.asked[-1].seat, len(table.log)) == ("aim", 1, 1)


@pytest.mark.parametrize(("rate", "wounds"), [(0, 5), (2, 3), (9, 0)])
def test_n8_wounds_last_unless_there_is_healing(rate, wounds):
    table = position({A: (("reaper", 5),)}, {B: (("reaper", 5),)}, heal_per_turn=rate)
    table.run("subnautica_turn", 0)
    sea = table.subnautica
    assert (sea.stacks[A], sea.stacks[B]) == ((("reaper", wounds),), (("reaper", 5),))


def test_n8_changed_hit_points_act_on_living_creatures_and_kill_none():
    for hp, left in ((12, 7), (3, 1)):
        places = position({A: (("reaper", 5),)}, reaper_hp=hp).subnautica.places()
        assert places[A]["hit_points"] == left


@pytest.mark.parametrize(
    ("species", "by_count"),
    [
        ("biter", [1, 2, 3, 6, 7, 8, 9, 12]),
        ("blood_cave_crawler", [2, 6, 8, 12, 14]),
        ("cave_crawler", [2, 4, 8, 10, 12, 16]),
        ("blighter", [2, 4, 6, 9, 11, 13]),
    ],
)
def test_n9_swarm_damage(species, by_count):
    assert [damage(stack(**{species: n + 1})) for n in range(len(by_count))] == by_count


def test_n9_swarms_count_before_losses_and_only_in_attack():
    assert fight(stack(biter=4), stack(reaper=1)) == (stack(biter=3), (("reaper", 6),))
    assert fight(stack(reaper=1), stack(biter=4)) == ((("reaper", 4),), stack(biter=3))


def test_n9_a_bonus_is_one_strike_of_the_swarms_species():
    assert fight(stack(biter=4), stack(biter=8))[1] == stack(biter=3)  # five strikes, not six
    armored = RULES.with_param("boneshark_armor_against_biter", 1)
    assert outcome(armored, stack(biter=4), stack(boneshark=1))[1] == (("boneshark", 1),)


def test_n9_the_blighters_swarm_can_count_biters_as_written():
    assert damage(stack(biter=4, blighter=1)) == 8
    assert damage(stack(biter=4, blighter=1), blighter_swarm_counts="biters") == 9
    assert damage(stack(biter=4), blighter_swarm_counts="biters") == 6
    assert damage(stack(blighter=4), blighter_swarm_counts="biters") == 8


def test_n10_stalkers_fight_and_sandsharks_ambush():
    assert fight(stack(stalker=1), stack(stalker=1)) == ((("stalker", 3),), (("stalker", 3),))
    sharks = stack(sandshark=1)
    assert fight(sharks, sharks) == ((("sandshark", 2),), (("sandshark", 3),))


@pytest.mark.parametrize(
    ("wounds", "enemy", "params", "left"),
    [
        (0, "biter", {}, [0]),  # takes 1, heals 1
        (1, "biter", {}, []),  # dies before it can heal
        (0, "warper", TARGET, [0]),  # never above full
        (1, "warper", TARGET, [0]),
        (1, "boneshark", {"boneshark_damage": 0}, [1]),  # it removed nothing
        (5, "biter", {"bleeder_hp": 9, "bleeder_damage": 4}, [5]),  # overkill does not heal
        (5, "warper", {"bleeder_hp": 9, "bleeder_heal_per_damage": 3, **TARGET}, [2]),
    ],
)
def test_n11_a_bleeder_heals_by_what_it_removes(wounds, enemy, params, left):
    bleeder, other = (("bleeder", wounds),), stack(**{enemy: 1})
    assert [w for _, w in fight(bleeder, other, **params)[0]] == left
    assert [w for _, w in fight(other, bleeder, **params)[1]] == left


def test_n11_an_exchange_that_changes_nothing_still_spends_the_action():
    table = position({A: stack(bleeder=2)}, {B: stack(boneshark=1)}, boneshark_damage=0)
    sea = give(table, ("attack", A, B), ("attack", A, B))
    assert (sea.stacks[A], sea.stacks[B]) == (stack(bleeder=2), stack(boneshark=1))
    with pytest.raises(rx.IllegalMove, match="has acted"):
        give(table, ("attack", A, B))


@pytest.mark.parametrize(
    ("attackers", "params", "dealt"),
    [
        (stack(stalker=2), {}, 2),
        (stack(sandshark=1), {}, 2),  # 2, 1 more for the ambush, 1 less for armour
        (stack(bleeder=10), {}, 0),
        (stack(bleeder=3), {"boneshark_immune_to_bleeder": False}, 3),
        (stack(stalker=1, biter=1), {"boneshark_armor_against_stalker": 9}, 1),  # never below 0
    ],
)
def test_n12_boneshark_armor(attackers, params, dealt):
    assert damage(attackers, "boneshark", **params) == dealt


def test_n12_bonuses_come_first_then_armor_then_halving():
    rules = RULES.with_param("ampeel_bonus_against_crabsquid", 4)
    rules = rules.with_param("crabsquid_armor_against_ampeel", 1)
    assert outcome(rules, stack(ampeel=1), stack(crabsquid=1))[1] == (("crabsquid", 3),)  # 7 // 2


def test_n13_crabsquids_and_ampeels():
    assert fight(stack(crabsquid=1), stack(ampeel=1)) == ((("crabsquid", 2),), (("ampeel", 7),))
    assert damage(stack(ampeel=1), "boneshark", boneshark_hp=20) == 6
    assert damage(stack(ampeel=1), "sandshark", sandshark_hp=20) == 5
