from collections import Counter

import networkx as nx
import pytest

import explorer as rx
from explorer.games.risk.questions import Fortify, Place
from explorer.games.risk.state import NEUTRAL
from tests.helpers import Scripted, new_game
from tests.risk.positions import armies, give_land, position

BONUSES = {
    "north_america": 5,
    "south_america": 2,
    "europe": 5,
    "africa": 3,
    "asia": 7,
    "australia": 2,
}


def test_r1_the_board():
    rules = rx.rules("risk")
    board = rules.design.board
    assert (len(board.graph), board.graph.number_of_edges()) == (42, 83)
    assert nx.is_connected(board.graph)
    assert [len(region.territories) for region in board.regions.values()] == [9, 4, 7, 6, 12, 4]
    assert {name: rules.params[f"bonus_{name}"] for name in BONUSES} == BONUSES


def test_pitfall_every_border_works_both_ways_on_every_board():
    boards = [rx.rules(name).design.board for name in rx.rule_sets()]
    for neighbors in (board.neighbors for board in boards if board):
        for here, others in neighbors.items():
            assert others and all(here in neighbors[there] and there != here for there in others)


@pytest.mark.parametrize("setup", ["deal", "draft", "random"])
@pytest.mark.parametrize(("players", "each"), [(2, 40), (3, 35), (4, 30), (5, 25), (6, 20)])
def test_r2_starting_armies(setup, players, each):
    table = Scripted(rx.rules("risk", setup=setup), players)
    standings = [table.standing(seat) for seat in table.seats]
    assert [standing["armies"] for standing in standings] == [each] * players
    land = [standing["territories"] for standing in standings]
    assert sum(land) == (28 if players == 2 else 42) and max(land) - min(land) <= 1


def test_r2_leftover_territories_go_to_random_seats():
    lucky = Counter()
    for seed in range(100):
        table = Scripted(rx.rules("risk", setup="random"), 4, seed)
        lucky.update(seat for seat in table.seats if table.risk.count(seat) == 11)
    assert sum(lucky.values()) == 200 and all(35 <= lucky[seat] <= 65 for seat in range(4))


def test_r2_a_draft_goes_round_the_table_and_refuses_a_taken_territory():
    game = new_game(players=["human"] * 3, setup="draft").play()
    game.answer("Peru")
    with pytest.raises(rx.IllegalMove, match="Blue has already claimed Peru"):
        game.answer("Peru")
    for territory in ("Siam", "Ural", "Japan"):
        game.answer(territory)
    assert game.events().query("kind == 'claimed'").seat.tolist() == [0, 1, 2, 0]


def test_r2_people_place_dealt_armies_in_turn_and_scattered_ones_need_no_question():
    game = new_game(players=["human"] * 4)
    seats = []
    while game.play().round == 0:
        seats.append(game.question.seat)
        game.answer(game.question.default)
    assert seats[:8] == [0, 1, 2, 3] * 2 and len(seats) == 120 - 42
    assert new_game(players=["human"] * 4, setup="random").play().round == 1


def test_r3_the_players_place_the_neutrals_armies_and_it_never_moves():
    game = new_game(players=["human", "human"], max_rounds=3)
    placers = Counter()
    while game.play().question:
        placers[game.question.seat] += game.question.kind == "place_neutral"
        game.answer(game.question.default)
    neutral = game.territories().query("owner.isna()")
    assert (len(neutral), neutral.armies.sum(), placers) == (14, 40, {0: 13, 1: 13})
    assert set(game.events().seat.dropna()) == {0, 1}


@pytest.mark.parametrize(
    ("values", "turn"),
    [
        ({}, ["place", "place", "place_neutral"]),
        ({"armies_per_neutral": 1}, ["place", "place_neutral"]),
        ({"neutral_territories": 0}, ["place"]),
    ],
)
def test_r3_two_own_armies_are_placed_and_then_one_neutral(values, turn):
    game, asked = new_game(players=["human", "human"], **values), []
    for _ in turn * 4:
        asked.append((game.play().question.seat, game.question.kind))
        game.answer(game.question.default)
    assert asked == [(seat, kind) for seat in (0, 1, 0, 1) for kind in turn]


def test_r3_the_neutral_need_not_be_conquered():
    table = position({"Alaska": (0, 4), "Alberta": (1, 1)}, players=2, rest=NEUTRAL)
    table.load_dice(6, 6, 6, 1)
    table.run("attack_phase", 0, answers=[("Alaska", "Alberta")])
    assert (table.core.winners, table.core.outcome) == ((0,), "conquest")


@pytest.mark.parametrize(
    ("count", "regions", "params", "expected"),
    [
        (1, [], {}, 3),
        (11, [], {}, 3),
        (12, [], {}, 4),
        (17, [], {}, 5),
        (0, ["Australia"], {}, 3 + 2),
        (2, ["Asia", "Africa"], {}, 20 // 3 + 7 + 3),
        (0, ["Asia"], {"bonus_asia": 1, "territories_per_army": 2}, 6 + 1),
        (4, [], {"min_reinforcements": 6}, 6),
    ],
)
def test_r4_reinforcements(count, regions, params, expected):
    table = position(**params)
    give_land(table, 0, count, regions)
    before = table.standing(0)["armies"]
    table.run("reinforce", 0)
    assert table.standing(0)["armies"] - before == expected


def test_r4_armies_can_be_split_but_only_over_own_land():
    table = position({"Peru": (0, 1), "Siam": (0, 1)})
    table.run("reinforce", 0, answers=[("Peru", 2), "Siam"])
    assert armies(table, "Peru", "Siam") == (3, 2)
    question = table.bind(0, Place(0, 3))
    for answer, reason in [
        ("Ural", "belongs to Orange"),
        (("Peru", 4), "1 to 3"),
        ("Perú", "'Peru'"),
    ]:
        with pytest.raises(rx.IllegalMove, match=reason):
            question.check(answer)


def test_r10_pitfall_fortifying_adds_to_the_armies_there():
    table = position({"Alaska": (0, 5), "Alberta": (0, 3)})
    table.run("fortify", 0, answers=[("Alaska", "Alberta", 2)])
    assert armies(table, "Alaska", "Alberta") == (3, 5) and len(table.asked) == 1


def test_r10_pitfall_from_three_armies_at_most_two_fortify():
    question = position({"Alaska": (0, 3), "Alberta": (0, 1)}).bind(0, Fortify())
    assert question.check(("Alaska", "Alberta")) == ("Alaska", "Alberta", 2)
    with pytest.raises(rx.IllegalMove, match="1 to 2"):
        question.check(("Alaska", "Alberta", 3))
    with pytest.raises(rx.IllegalMove, match="must stay behind"):
        question.check(("Alberta", "Alaska"))


@pytest.mark.parametrize(
    ("fortify", "targets"),
    [("adjacent", {"Alberta"}), ("connected", {"Alberta", "Ontario", "Quebec"})],
)
def test_r10_reach(fortify, targets):
    own = dict.fromkeys(["Alberta", "Ontario", "Quebec", "Peru"], (0, 1))
    question = position(own | {"Alaska": (0, 5)}, fortify=fortify).bind(0, Fortify())
    assert set(question.options) == {None, *(("Alaska", target) for target in targets)}
    with pytest.raises(rx.IllegalMove, match="Peru"):
        question.check(("Alaska", "Peru"))
