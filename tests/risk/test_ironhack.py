import pytest

import explorer as rx
from explorer.games.risk.questions import Attack, Fortify
from tests.helpers import new_game
from tests.risk.positions import armies, give_land, position

WIN, LOSE, TIE = (6, 6, 6, 1, 1, 1), (6, 1, 1, 3, 3, 3), (6, 2, 1, 3, 3, 3)


def test_i1_named_players_sit_in_random_order():
    players, names = ["cautious", "balanced", "random"], ["Ann", "Bo", "Cy"]
    seatings = [
        rx.Game(rx.rules("ironhack"), players, seed, names=names).players() for seed in range(40)
    ]
    assert len({tuple(seating.name) for seating in seatings}) == 6
    for seating in seatings:
        assert dict(zip(seating.name, seating.bot, strict=True)) == dict(
            zip(names, players, strict=True)
        )


def test_i1_i2_two_players_and_the_neutral_are_scattered_without_a_question():
    game = new_game("ironhack", ["human", "human"])
    holdings = game.territories().groupby("owner", dropna=False).armies.agg(["size", "sum"])
    assert holdings.values.tolist() == [[14, 40]] * 3


@pytest.mark.parametrize(
    ("count", "regions", "expected"),
    [
        (2, [], 0),
        (8, [], 2),
        (0, ["North America"], 3 + 3),
        (0, ["South America"], 1 + 1),
        (0, ["Europe"], 2 + 2),
        (0, ["Africa"], 2 + 2),
        (0, ["Asia"], 4 + 5),
        (0, ["Australia"], 1 + 1),
    ],
)
def test_i3_reinforcements(count, regions, expected):
    table = position(name="ironhack")
    give_land(table, 0, count, regions)
    before = table.standing(0)["armies"]
    table.run("reinforce", 0)
    assert table.standing(0)["armies"] - before == expected


def fight(committed, *rolls):
    table = position({"Alaska": (0, 8), "Alberta": (1, 2)}, "ironhack")
    table.load_dice(*(face for roll in rolls for face in roll))
    table.run("attack_phase", 0, answers=[("Alaska", "Alberta", committed)])
    assert not table.chance["dice"].faces
    return table


def test_i4_only_committed_troops_are_at_stake():
    table = fight(2, LOSE, WIN, LOSE)
    assert armies(table, "Alaska", "Alberta") == (6, 1)
    with pytest.raises(rx.IllegalMove, match="1 to 5"):
        table.bind(0, Attack({})).check(("Alaska", "Alberta", 6))


def test_i5_one_troop_rolls_three_dice_the_lower_sum_loses_and_a_tie_is_rolled_again():
    rolls = fight(1, TIE, WIN, LOSE).events("rolled")
    assert [(r.attacker_losses, r.defender_losses) for r in rolls] == [(0, 0), (0, 1), (1, 0)]


def test_i6_no_retreat_and_all_survivors_move_in():
    table = fight(6, WIN, LOSE, WIN)
    assert armies(table, "Alaska", "Alberta") == (2, 5)
    assert [question.kind for question in table.asked] == ["attack", "attack"]
    with pytest.raises(rx.IllegalMove, match="no retreat"):
        table.bind(0, Attack({})).check(("Alberta", "Ontario", 4, 1))


def test_i7_one_manoeuvre_to_a_neighbour():
    table = position({"Alaska": (0, 3), "Alberta": (0, 1), "Ontario": (0, 1)}, "ironhack")
    assert table.bind(0, Fortify()).options == [("Alaska", "Alberta"), None]
    table.run("fortify", 0, answers=[("Alaska", "Alberta")])
    assert armies(table, "Alaska", "Alberta") == (1, 3) and len(table.asked) == 1


@pytest.mark.parametrize("seed", range(3))
def test_i8_pitfall_the_game_ends_on_the_thirtieth_territory_without_cards(seed):
    game = new_game("ironhack", seed=seed).play()
    assert game.players().territories[game.winners[0]] == 30
    assert "drew_card" not in set(game.events().kind)


def test_i8_cards_and_missions_can_be_switched_on():
    game = new_game("ironhack", cards="fixed", missions=True).play()
    assert game.outcome == "mission" and "drew_card" in set(game.events().kind)
