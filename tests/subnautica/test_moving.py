"""Moves, jumps, pulls and the end of the game: N6 and N14 to N16."""

from itertools import product

import pytest

import explorer as rx
from explorer.games.subnautica.orders import Command
from explorer.games.subnautica.state import FREE
from tests.helpers import new_game, play_by_suggestion, record, verdict
from tests.subnautica.positions import ASIDE, BOARD, A, B, C, D, E, give, position, stack


def refused(table, order, reason):
    before = {name: repr(vars(section)) for name, section in table.sections.items()}
    with pytest.raises(rx.IllegalMove, match=reason):
        give(table, order)
    assert {name: repr(vars(section)) for name, section in table.sections.items()} == before


def test_n6_a_move_takes_a_free_tile_and_leaves_the_weakest_behind():
    table = position({A: stack(biter=2, reaper=1)})
    sea = give(table, ("move", A, B))
    assert (sea.owner[B], sea.stacks[A]) == (0, stack(biter=1))
    assert table.told == [f"Blue moves 1 biter and 1 reaper from {A} and takes {B} (Crash Zone)."]


@pytest.mark.parametrize("order", [("move", A, ASIDE), ("attack", A, B)])
def test_n6_no_order_may_empty_its_origin(order):
    enemy = {B: stack(biter=1)}
    refused(position({A: stack(reaper=1)}, enemy), order, "1 creature must stay")
    refused(position({A: stack(reaper=2)}, enemy), (*order, {"reaper": 2}), "must stay")
    stricter = position({A: stack(reaper=2)}, enemy, creatures_left_behind=2)
    refused(stricter, order, "2 creatures must stay")


def test_n6_a_creature_acts_once_but_an_arrival_may_be_the_one_that_stays():
    table = position({A: stack(biter=3), B: stack(reaper=1)}, {C: stack(biter=1)})
    give(table, ("move", A, B))
    refused(table, ("attack", B, C, ["biter"]), f"no biter on {B} that has yet to act")
    sea = give(table, ("attack", B, C))
    assert (sea.stacks[B], sea.stacks[C]) == (stack(biter=2), (("reaper", 1),))
    refused(table, ("move", B, A), "has acted")


def test_n6_creatures_can_act_again_next_turn():
    table = position({A: stack(reaper=3)})
    table.run("subnautica_turn", 0, answers=[("move", A, B), None])
    table.run("subnautica_turn", 0, answers=[("move", B, C), None])
    assert [len(table.subnautica.stacks[tile]) for tile in (A, B, C)] == [1, 1, 1]


def test_n6_a_longer_move_passes_own_tiles_and_stops_on_the_first_free_one():
    mine = {A: stack(biter=5), B: stack(biter=8)}
    refused(position(mine), ("move", A, C), "2 tiles from .* out of reach for 1 biter")
    table = position(mine, move_range=3)
    refused(table, ("move", A, D), "out of reach")
    assert give(table, ("move", A, C, ["biter"]), ("move", A, D, ["biter"])).owner[D] == 0
    refused(table, ("move", A, E), "out of reach")
    enemy = {B: stack(biter=1)}
    refused(position({A: stack(biter=5)}, enemy, move_range=3), ("move", A, C), "out of reach")
    refused(position(mine, {C: stack(biter=1)}, move_range=3), ("attack", A, C), "out of reach")


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (("move", A, B), f"Orange holds {B}. Attack it instead"),
        (("attack", A, ASIDE), "no enemy"),
        (("move", B, C), "belongs to Orange"),
        (("move", A, A), "already"),
        (("move", A, "C999"), "no tile called 'C999'"),
        (("move", A, ASIDE, {"biter": 3}), "no further biter"),
        (("move", A, ASIDE, {"biter": 0}), "at least one"),
        (("move", A, ASIDE, {"biter": -1}), "whole number"),
        (("move", A, ASIDE, [("reaper", 2)]), "no reaper with 2 wounds"),
        (("move", A, ASIDE, {"shark": 1}), "no creature called 'shark'"),
        (("move", A, ASIDE, 2), "as in {'biter': 3}"),
        (("attack", A, B, None, 9), "from 0 to 2"),
        ((A, B), "An order is"),
    ],
)
def test_an_illegal_order_says_why_and_changes_nothing(order, reason):
    refused(position({A: stack(biter=2, reaper=1)}, {B: stack(biter=1)}), order, reason)


def test_a_refused_answer_leaves_a_persons_game_as_it_was():
    game = play_by_suggestion(new_game("subnautica", ["human", "balanced"]), 5)
    before, question = record(game), game.question
    with pytest.raises(rx.IllegalMove, match="is free"):
        game.answer("move", "C58", "C57")
    assert record(game) == before and game.question is question and question.kind == "order"


def test_every_listed_order_is_legal_and_no_other_is():
    mine = {A: stack(warper=2, reaper=1, biter=1), ASIDE: stack(warper=2)}
    table = position(mine, {C: stack(ampeel=1, biter=1)})
    question, legal = table.bind(0, Command()), set()
    for verb in ("move", "attack", "pull"):
        for origin in mine:
            for target in BOARD.territories:
                try:
                    legal.add(question.check((verb, origin, target))[:3])
                except rx.IllegalMove:
                    continue
    assert legal == {option[:3] for option in question.options if option}
    assert {verb for verb, *_ in legal} == {"move", "attack", "pull"}


@pytest.mark.parametrize("params", [{}, {"move_range": 2}, {"creatures_left_behind": 2}], ids=str)
def test_an_order_in_a_bots_exact_form_is_judged_as_in_any_other(params):
    mine = {A: stack(("warper", 5), warper=1, biter=2), ASIDE: stack(biter=7), D: stack(biter=3)}
    table = position(mine, {C: stack(biter=2)}, **params)
    give(table, ("move", A, ASIDE, ["biter"]))
    question = table.bind(0, Command())

    tiles = A, B, C, D, E, ASIDE, "nowhere"
    parties = [(), stack(warper=1), stack(("warper", 5)), *(stack(biter=n) for n in (1, 2, 3, 7))]
    orders = list(product(("move", "attack", "pull"), tiles, tiles, parties))
    verdicts = [verdict(question, order) for order in orders]
    assert verdicts == [verdict(question, list(order)) for order in orders]
    assert {each[0] for each in verdicts if isinstance(each, tuple)} == {"move", "attack"}


def test_n14_a_warper_on_five_hit_points_jumps_whatever_lies_between():
    table = position({A: stack(("warper", 3), ("warper", 4), reaper=2)}, {B: stack(reaper=1)})
    refused(table, ("move", A, C, [("warper", 4)]), r"out of reach for 1 warper \(4 hp\)")
    refused(table, ("move", A, D, ["warper"]), "3 tiles")
    sea = give(table, ("move", A, C), ("move", A, ASIDE, ["warper"]))
    assert (sea.stacks[C], sea.stacks[ASIDE]) == ((("warper", 3),), (("warper", 4),))
    assert [event.kind for event in table.log] == ["jumped", "moved"]


def test_n14_a_warper_jumps_gaps_in_the_map():
    start, end = next(
        (one, other)
        for one in BOARD.territories
        for other in BOARD.within(one, 2)
        if not {one, *BOARD.neighbors[one]} & {*BOARD.neighbors[other]}
    )
    assert give(position({start: stack(warper=2)}), ("move", start, end)).owner[end] == 0


def test_n14_a_jumping_attacker_is_struck_and_returns_unless_it_takes_the_tile():
    sea = give(position({A: stack(warper=2)}, {C: stack(reaper=1)}), ("attack", A, C))
    assert (sea.stacks[A], sea.stacks[C]) == (stack(("warper", 4), warper=1), (("reaper", 2),))
    table = position({A: stack(warper=1, reaper=2)}, {C: stack(biter=1)})
    refused(table, ("attack", A, C, ["warper", "reaper"]), "out of reach for 1 reaper")
    assert give(table, ("attack", A, C)).stacks[C] == (("warper", 1),)


def test_n14_the_jump_follows_its_parameters():
    mine = {A: stack(("warper", 6), biter=1)}
    sea = give(position(mine, warper_jump_range=4, warper_jump_min_hp=2), ("move", A, E))
    assert sea.stacks[E] == (("warper", 6),)


def test_n15_a_pull_moves_one_enemy_who_holds_the_tile_and_can_be_attacked():
    table = position({A: stack(reaper=2)}, {C: stack(stalker=2, biter=1)})
    sea = give(table, ("pull", A, C, B, "stalker"))
    assert (sea.owner[B], sea.stacks[B]) == (1, stack(stalker=1))
    assert (sea.stacks[C], sea.count(1)) == (stack(stalker=1, biter=1), 3)
    assert table.told == [f"Blue's reaper on {A} pulls Orange's stalker from {C} into {B}."]
    assert give(table, ("attack", A, B)).stacks[B] == (("reaper", 2),)
    refused(table, ("move", A, ASIDE), "has acted")


def test_n15_a_lone_reaper_may_pull_once_and_the_emptied_tile_is_free():
    table = position({A: stack(reaper=1)}, {C: stack(biter=1)})
    assert give(table, ("pull", A, C)).owner[C] == FREE
    refused(table, ("pull", A, B), "has yet to act")


def test_n15_the_puller_picks_between_two_tiles():
    (target,) = {*BOARD.neighbors[B]} & {*BOARD.neighbors[ASIDE]} - {A}
    for into in (B, ASIDE):
        table = position({A: stack(reaper=1)}, {target: stack(biter=1)})
        assert give(table, ("pull", A, target, into)).owner[into] == 1


def test_n15_each_creature_is_pulled_at_most_once_a_turn():
    table = position({A: stack(reaper=1), D: stack(reaper=1)}, {C: stack(biter=1)})
    give(table, ("pull", A, C))
    refused(table, ("pull", D, B, C), "pulled once this turn")
    table.run("subnautica_turn", 0)
    assert give(table, ("pull", D, B, C)).owner[C] == 1


@pytest.mark.parametrize(
    ("theirs", "order", "params", "reason"),
    [
        ({C: stack(ampeel=1)}, (C,), {}, "No ampeel can be pulled"),
        ({C: stack(ampeel=1, biter=1)}, (C, B, "ampeel"), {}, "No ampeel can be pulled"),
        ({B: stack(biter=1)}, (B,), {}, "two tiles"),
        ({D: stack(biter=1)}, (D,), {}, "two tiles"),
        ({B: stack(biter=1), C: stack(biter=1)}, (C,), {}, "no free tile between"),
        ({C: stack(biter=1)}, (C, ASIDE), {}, f"touches both: {B}"),
        ({C: stack(biter=1)}, (C,), {"reaper_pulls": False}, "No creature"),
    ],
)
def test_n15_pulls_that_are_refused(theirs, order, params, reason):
    refused(position({A: stack(reaper=1)}, theirs, **params), ("pull", A, *order), reason)


def realm(tiles):
    others = [tile for tile in BOARD.territories if tile not in (A, B, C, "G25")]
    return dict.fromkeys(others[:tiles], stack(biter=1))


@pytest.mark.parametrize(("share", "needed"), [(0.75, 177), (0.25, 59), (0.1, 24)])
def test_n16_a_share_of_the_tiles_rounded_up_wins_at_once(share, needed):
    mine = realm(needed - 3) | {A: stack(biter=3)}
    table = position(mine, {"G25": stack(biter=1)}, homes=False, victory_share=share, move_range=2)
    give(table, ("move", A, B, ["biter"]))
    assert (table.subnautica.count(0), table.core.outcome) == (needed - 1, None)
    give(table, ("move", A, C))
    assert (table.core.winners, table.core.outcome) == ((0,), "conquest")


def test_n15_a_pull_can_hand_the_preys_owner_the_game():
    theirs = realm(22) | {C: stack(biter=2)}
    table = position({A: stack(reaper=1)}, theirs, homes=False, victory_share=0.1)
    give(table, ("pull", A, C))
    assert table.core.winners == (1,)


@pytest.mark.parametrize("attacker", ["reaper", "biter"])
def test_n16_the_last_player_wins_even_without_taking_the_last_tile(attacker):
    table = position({A: stack(**{attacker: 2})}, {B: stack(biter=1)}, homes=False)
    give(table, ("attack", A, B))
    assert [event.kind for event in table.log] == ["battle", "defeated", "game_over"]
    assert table.core.winners == (0,) and not table.in_play(1)


@pytest.mark.filterwarnings("ignore:.*can never expand")
def test_n16_a_round_in_which_nobody_can_act_ends_the_game():
    game = new_game("subnautica", starting_creatures=1, army_cap_turns=0).play()
    assert (game.outcome, game.winners, game.round) == ("unfinished", (), 1)
    assert "standstill" in set(game.events().kind)


class Idle(rx.Bot):
    def answer(self, view, question):
        return question.options[-1]


def test_n16_players_who_could_act_but_do_not_play_to_the_round_limit():
    assert rx.rules("subnautica").params.max_rounds == 100
    game = new_game("subnautica", [Idle(), Idle()], army_cap_turns=0, max_rounds=3).play()
    assert (game.outcome, game.round) == ("unfinished", 3)
