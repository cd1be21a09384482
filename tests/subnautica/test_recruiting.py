"""The map, the draft, yields, caps and recruits: N1 to N5."""

from itertools import product

import networkx as nx
import pytest

import explorer as rx
from explorer.games.subnautica.recruiting import Recruit
from tests.helpers import Scripted, new_game, verdict
from tests.subnautica.positions import BOARD, A, B, give, land, position, stack

# The author's table of what each whole biome yields, but for the 12 bleeders that should be 13.
WHOLE_BIOMES = {
    "Safe Shallows": (8, {"stalker": 2}),
    "Kelp Forest": (13, {"stalker": 4, "bleeder": 13}),
    "Bloodgrass": (15, {"biter": 15, "sandshark": 5}),
    "Mushroom Forest": (16, {"boneshark": 5}),
    "Underwater Islands": (8, {"boneshark": 4}),
    "Sparse Reef / Sea Treader's Path": (11, {"warper": 2}),
    "Blood Kelp": (20, {"crabsquid": 5, "ampeel": 6, "blood_cave_crawler": 10, "blighter": 10}),
    "Grand Reef": (25, {"crabsquid": 8}),
    "Koosh Zone": (12, {"boneshark": 4, "ampeel": 3}),
    "Mountains": (23, {"biter": 11, "reaper": 3}),
    "Dunes": (27, {"cave_crawler": 13, "sandshark": 6, "reaper": 3}),
    "Crash Zone": (58, {"sandshark": 14, "reaper": 5}),
}
LIMITS = {
    "stalker": 6, "bleeder": 10, "biter": 8, "sandshark": 5, "boneshark": 4, "warper": 2,
    "crabsquid": 3, "ampeel": 3, "blood_cave_crawler": 8, "blighter": 6,
}  # fmt: skip


def yields(tiles, **params):
    table = position(tiles, homes=False, **params)
    return {name: count for name, count in table.run("biome_yield", 0).items() if count}


def offered(tiles, **params):
    """What the cap lets seat 0 recruit: by species, and in all."""
    table = position(tiles, homes=False, **params)
    table.run("recruit", 0, answers=[])
    (event,) = table.events("mustered")
    return {name: count for name, count in event.offer.items() if count}, event.most


def test_the_map_is_connected_and_its_borders_are_its_hexes_at_distance_one():
    assert len(BOARD.territories) == 236 and nx.is_connected(BOARD.graph)
    for tile in BOARD.territories:
        assert set(BOARD.neighbors[tile]) == set(BOARD.within(tile, 1))
    assert (len(BOARD.neighbors[B]), len(BOARD.within(B, 2))) == (6, 18)


def test_the_territories_table_has_a_row_a_tile():
    game = new_game("subnautica")
    game.step_turn()
    tiles = game.territories()
    assert list(tiles.columns[:4]) == ["territory", "owner", "armies", "biome"]
    assert tiles.biome.value_counts().to_dict() == {b: n for b, (n, _) in WHOLE_BIOMES.items()}
    assert (tiles.owner.isna().sum(), tiles.armies.sum()) == (220, 32)
    assert game.players().territories.tolist() == [4] * 4


@pytest.mark.parametrize("biome", WHOLE_BIOMES)
def test_n1_a_whole_biome_yields_what_the_author_lists(biome):
    assert yields(land(biome, 99)) == WHOLE_BIOMES[biome][1]


def test_n1_the_whole_board():
    assert yields(dict.fromkeys(BOARD.territories, stack(biter=1))) == {
        "stalker": 6, "bleeder": 13, "biter": 26, "sandshark": 25, "boneshark": 13, "warper": 2,
        "crabsquid": 13, "ampeel": 9, "blood_cave_crawler": 10, "blighter": 10, "reaper": 11,
        "cave_crawler": 13,
    }  # fmt: skip


def test_n1_yields_round_down_in_each_biome():
    assert yields(land("Safe Shallows", 3) | land("Kelp Forest", 2)) == {"bleeder": 2}
    assert yields(land("Crash Zone", 9), crash_zone_tiles_per_reaper=3)["reaper"] == 3
    assert yields(land("Crash Zone", 10), crash_zone_tiles_per_sandshark=0) == {"reaper": 1}


def test_n1_tiles_taken_in_a_turn_yield_only_in_the_next():
    table = position({"R1": stack(biter=1)}, {A: stack(biter=1)}, homes=False)
    table.run("subnautica_turn", 0, answers=["R1", ("move", "R1", "R2"), None])
    standing = {name: value for name, value in table.standing(0).items() if value}
    assert standing == {"territories": 2, "armies": 2, "creature_yield": 1, "recruited_biter": 1}
    table.run("subnautica_turn", 0)
    assert [event.yields for event in table.events("mustered")] == [{"biter": 1}, {"biter": 2}]


def test_n2_each_species_is_capped_at_three_turns_of_its_own_yield():
    tiles = land("Bloodgrass", 3, biter=2) | {"R1": stack(biter=4)}  # 8 of 9 biters, 0 of 3 sharks
    assert offered(tiles) == ({"biter": 1, "sandshark": 1}, 2)
    assert offered(tiles, army_cap_turns=4) == ({"biter": 3, "sandshark": 1}, 4)


def test_n2_a_total_cap_lets_the_player_choose_whom_to_forgo():
    tiles = land("Bloodgrass", 3, reaper=3) | {"R1": stack(reaper=4)}  # 10 of 3 x 4
    assert offered(tiles, army_cap="total") == ({"biter": 3, "sandshark": 1}, 2)
    table = position(tiles, homes=False, army_cap="total")
    with pytest.raises(rx.IllegalMove, match="cap allows 2 more, not 3"):
        table.run("recruit", 0, answers=[("R1", "biter", 3)])
    table.run("recruit", 0, answers=[("R1", "biter", 1), ("R2", "biter", 1)])
    assert table.standing(0)["armies"] == 12 and len(table.events("recruited")) == 2


@pytest.mark.parametrize("kind", ["per_species", "total"])
def test_n2_an_army_over_its_cap_recruits_nothing_and_loses_nothing(kind):
    table = position({"R1": stack(biter=7)}, homes=False, army_cap=kind)
    table.run("recruit", 0)
    assert not table.asked and table.subnautica.stacks["R1"] == stack(biter=7)
    assert table.told == ["Blue holds 1 tile, for a yield of 1 biter. The cap allows 0 of the 1."]


def test_n2_garrisons_can_be_left_out_and_are_each_tiles_weakest():
    tiles = land("Bloodgrass", 3, biter=3, sandshark=1)  # 9 of 9 biters, 3 of 3 sandsharks
    assert offered(tiles) == ({}, 0)
    assert offered(tiles, cap_counts_garrisons=False) == ({"biter": 3}, 3)


@pytest.mark.parametrize(("species", "limit"), LIMITS.items())
def test_n3_limits_hold_for_recruits_and_moves(species, limit):
    table = position({A: stack(**{species: limit - 1}), B: stack(**{species: 2}, reaper=1)})
    recruit = table.bind(0, Recruit({species: 2}, 2))
    assert recruit.check(A) == ((A, species, 1),)
    with pytest.raises(rx.IllegalMove, match=f"at most {limit} "):
        recruit.check([(A, species, 1), (A, species, 1)])
    with pytest.raises(rx.IllegalMove, match=f"at most {limit} "):
        give(table, ("move", B, A, {species: 2}))
    assert give(table, ("move", B, A)).stacks[A] == stack(**{species: limit}, reaper=1)


def test_n3_reapers_and_cave_crawlers_have_no_limit_unless_given_one():
    crowd = stack(reaper=40, cave_crawler=40)
    assert len(give(position({A: crowd, B: crowd}), ("move", A, B)).stacks[B]) == 159
    table = position({A: stack(reaper=2), B: stack(reaper=2)}, reaper_stack_limit=2)
    with pytest.raises(rx.IllegalMove, match="at most 2 reapers"):
        give(table, ("move", A, B))


@pytest.mark.parametrize(
    ("players", "order"),
    [(2, "00111100"), (4, "0011223333221100"), (6, "001122334455554433221100")],
)
def test_n4_the_draft_snakes(players, order):
    game = new_game("subnautica", players)
    game.step_turn()
    assert "".join(map(str, game.events().query("kind == 'drafted'").seat)) == order


@pytest.mark.parametrize(
    ("tile", "species"),
    {"S1": "stalker", "K1": "bleeder", "R1": "biter", "F1": "boneshark", "I1": "boneshark",
     "P1": "warper", "B1": "blood_cave_crawler", "G1": "crabsquid", "Z1": "boneshark",
     "M1": "biter", "D1": "cave_crawler", "C1": "sandshark"}.items(),
)  # fmt: skip
def test_n4_a_tile_starts_with_two_of_its_most_plentiful_species(tile, species):
    game = new_game("subnautica", ["human", "random"])
    game.answer(tile)
    assert game.view().subnautica.stacks[tile] == stack(**{species: 2})
    with pytest.raises(rx.IllegalMove, match=f"Blue has already picked {tile}"):
        game.answer(tile)


def test_n4_starting_creatures_follow_the_rates_and_keep_to_stack_limits():
    table = Scripted(rx.rules("subnautica", starting_creatures=5, blood_kelp_tiles_per_ampeel=1))
    assert table.run("starting_stack", "Dunes") == stack(cave_crawler=5)
    assert table.run("starting_stack", "Blood Kelp") == stack(ampeel=3)


def test_n5_recruits_come_first_go_anywhere_and_may_act_at_once():
    table = position({"R1": stack(biter=1), A: stack(reaper=1)}, {"G25": stack(biter=1)})
    table.run("subnautica_turn", 0, answers=[A, ("move", A, B, ["biter"]), None])
    assert [question.kind for question in table.asked] == ["recruit", "order", "order"]
    assert table.subnautica.stacks[B] == stack(biter=1)


def test_n5_recruits_without_room_or_forgone_are_lost():
    table = position(land("Bloodgrass", 2, biter=1), homes=False, biter_stack_limit=1)
    table.run("recruit", 0)
    assert not table.asked and table.standing(0)["armies"] == 2
    table = position(land("Bloodgrass", 2, biter=1), homes=False)
    table.run("recruit", 0, answers=[("R1", "Biters", 1), None])
    table.run("recruit", 0, answers=[None])
    assert table.standing(0)["armies"] == 3 and table.asked[-1].offer == {"biter": 2}


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (B, "is free"),
        ("G25", "belongs to Orange"),
        ((A, "biter", 3), "You have 2 biters to place, not 3"),
        ((A, "reaper", 1), "You have 0 reapers"),
        ((A, "bitter", 1), "Did you mean 'biter'"),
        ((A, "biter", 0), "whole number"),
    ],
)
def test_n5_a_bad_placement_says_why(answer, reason):
    with pytest.raises(rx.IllegalMove, match=reason):
        position({A: stack(biter=1)}).bind(0, Recruit({"biter": 2}, 2)).check(answer)


@pytest.mark.parametrize("most", [2, 6])
def test_placements_in_a_bots_exact_form_are_judged_as_in_any_other(most):
    table = position({A: stack(biter=6), B: stack(reaper=1)})
    question = table.bind(0, Recruit({"biter": 4, "reaper": 2}, most))
    first = product((A, B), ("biter", "reaper"), (1, 2))
    second = product((A, B, "G25", "nowhere"), ("biter", "reaper", "warper"), (0, 1, 3))
    pairs = list(product(first, second))
    verdicts = [verdict(question, list(pair)) for pair in pairs]
    assert verdicts == [verdict(question, [*map(list, pair)]) for pair in pairs]
    assert {type(each) for each in verdicts} == {tuple, str}
