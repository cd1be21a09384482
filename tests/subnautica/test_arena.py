"""Duels and matchups, and a designer's thirteenth creature."""

import inspect
import json

import pytest

import explorer as rx
from explorer.odds import duel, matchups
from tests.helpers import finished_tables
from tests.subnautica.positions import A, B, C, give, position, stack

RULES = rx.rules("subnautica")


def test_eight_biters_beat_two_reapers():
    result = duel(RULES, {"biter": 8}, {"reaper": 2})  # 12 damage, then 8 from the six left
    assert result.exchanges.attacker_hit_points.tolist() == [8, 6, 5]
    assert result.exchanges.defenders.tolist() == ["2 reapers", "1 reaper (4 hp)", "nothing"]
    assert (result.winner, result.margin) == ("attacker", 5 / 8)
    assert repr(result).endswith("The attacker wins in 2 exchanges, left with 5 biters.")
    assert [bar.y for bar in result.figure().data] == [(8, 6, 5), (16, 4, 0)]


def test_the_two_reapers():
    result = duel(RULES, [("reaper", 4)], "reaper")
    assert (result.winner, result.margin, len(result.exchanges)) == ("defender", -0.5, 2)


def test_a_duel_that_cannot_end_says_so():
    for changes in ({"reaper_damage": 0}, {"heal_per_turn": 4}):
        result = duel(RULES.tweak(**changes), "reaper", "reaper")
        assert result.winner is None and "Neither side" in repr(result)
    assert "Both die in 2 exchanges" in repr(duel(RULES, "reaper", "reaper"))


def test_matchups_follow_the_parameters_and_the_stack_limits():
    table = matchups(RULES)
    assert table.shape == (12, 12)
    assert table.loc["crabsquid", "ampeel"] == pytest.approx(2 / 6)
    assert table.loc["bleeder", "boneshark"] == -1
    assert matchups(RULES.tweak(reaper_damage=8)).loc["reaper", "ampeel"] == 0.5
    assert matchups(RULES, 8).loc["biter", "warper"] == 5 / 8  # eight v two


def test_play_and_the_arena_go_through_a_replaced_exchange():
    rules = RULES.replace("exchange", lambda rules, attackers, defenders, aims: (attackers, ()))
    assert (matchups(rules) == 1).all(axis=None)
    table = position({A: stack(biter=2)}, {B: stack(reaper=5)}, rules)
    assert give(table, ("attack", A, B)).stacks[B] == stack(biter=1)


@pytest.mark.parametrize(
    ("side", "reason"),
    [
        ("reeper", "Did you mean 'reaper'"),
        ({}, "1 to 200 creatures, not 0"),
        ({"biter": 10**9}, "from 0 to 200"),
        ({"biter": 1.5}, "whole number"),
        ([("reaper", 8)], "wounds must be a whole number from 0 to 7"),
        (3, "must be like"),
    ],
)
def test_a_bad_side_says_why(side, reason):
    with pytest.raises(rx.RulesError, match=reason):
        duel(RULES, side, "reaper")


def test_other_games_have_no_arena():
    with pytest.raises(rx.RulesError, match="Risk has no creatures"):
        matchups(rx.rules("risk"))


def with_sea_dragons():
    def fire(usual, params, striker, victim, attacking):
        """An attacking sea dragon breathes fire, for 2 more damage."""
        return usual(params, striker, victim, attacking) + 2 * (striker == "sea_dragon") * attacking

    return (
        rx.rules("subnautica")
        .with_param("sea_dragon_hp", 12)
        .with_param("sea_dragon_damage", 5)
        .with_param("sea_dragon_stack_limit", 1)
        .with_param("bloodgrass_tiles_per_sea_dragon", 5)
        .wrap("extra_damage", fire)
    )


def test_a_thirteenth_creature_takes_under_fifteen_lines_and_is_taken_up_everywhere():
    assert len(inspect.getsourcelines(with_sea_dragons)[0]) <= 15
    rules = with_sea_dragons()
    assert duel(rules, "sea dragon", "reaper").exchanges.defender_hit_points.tolist() == [8, 1, 0]
    assert matchups(rules).loc["sea_dragon", "reaper"] == pytest.approx(4 / 12)
    assert "Sea dragon hp: 12" in repr(rules.rulebook()) and "fire" in repr(rules.rulebook())

    game = rx.Game(rules.tweak(bloodgrass_tiles_per_sea_dragon=2), seed=1).play()
    assert game.events().query("kind == 'battle'").text.str.contains("sea dragon").any()
    assert not list(game.view().faults())
    drawn = json.dumps(game.figure().to_dict())
    assert "<b>SD</b> Sea dragon" in drawn and "of 12 hp" in drawn


def test_built_in_kinds_of_power_need_only_a_parameter():
    rules = with_sea_dragons().with_param("sea_dragon_jump_range", 2)
    table = position({A: stack(sea_dragon=1, biter=1)}, rules=rules)
    assert give(table, ("move", A, C)).stacks[C] == stack(sea_dragon=1)
    rules = RULES.with_param("warper_pulls", True).with_param("biter_immune_to_pulls", True)
    table = position({A: stack(warper=1)}, {C: stack(biter=1, bleeder=1)}, rules)
    assert give(table, ("pull", A, C)).stacks[B] == stack(bleeder=1)
    assert all(table.core.outcome for table, _ in finished_tables(rules, 2))


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"dunes_tiles_per_dragon": 3}, "Add the parameters dragon_hp and dragon_damage"),
        ({"dune_tiles_per_biter": 3}, "no biome. Did you mean 'dunes'"),
        ({"dragon_hp": 0, "dragon_damage": 1}, "dragon_hp must be a whole number from 1"),
        ({"dragon_hp": 3, "dragon_damage": 1.5}, "dragon_damage must be a whole number"),
    ],
)
def test_a_half_made_creature_is_explained(params, reason):
    rules = RULES
    for name, value in params.items():
        rules = rules.with_param(name, value)
    with pytest.raises(rx.RulesError, match=reason):
        rx.Game(rules)
