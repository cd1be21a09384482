import pytest

import explorer as rx
from explorer.core.chance import Stream
from explorer.games.risk.state import mission_deck
from tests.helpers import new_game
from tests.risk.positions import give_land, position


def conquer_alberta(table, defender=1):
    table.risk.owner.update({"Alaska": 0, "Alberta": defender})
    table.risk.armies.update({"Alaska": 4, "Alberta": 1})
    table.load_dice(6, 6, 6, 1)
    table.run("attack_phase", 0, answers=[("Alaska", "Alberta")])
    return table.core.winners, table.core.outcome


@pytest.mark.parametrize(("before", "result"), [(19, ((0,), "conquest")), (18, ((), None))])
def test_r11_the_count_wins_at_once(before, result):
    table = position(victory_territories=20)
    give_land(table, 2, 30)  # or the rival would hold even more
    give_land(table, 0, before + 1)  # Alberta is one of them, and goes back
    assert conquer_alberta(table) == result


def test_r11_the_whole_world():
    assert conquer_alberta(position(rest=0)) == ((0,), "conquest")


def test_r11_a_count_that_the_deal_meets_wins_before_any_turn():
    game = new_game(victory_territories=11).play()
    assert (game.round, game.outcome, game.players().territories[game.winners[0]]) == (
        0,
        "conquest",
        11,
    )


def test_an_unfinished_game_has_a_leader_and_no_winner():
    game = new_game(max_rounds=2).play()
    assert (game.outcome, game.winners, game.round) == ("unfinished", (), 2)
    leader = game.players().sort_values(["territories", "armies"]).name.iloc[-1]
    assert game.events().text.iloc[-1].endswith(f"after 2 rounds. {leader} leads.")


def on_mission(mission, **params):
    table = position(missions=True, **params)
    table.risk.missions = [mission, None, None, None]
    return table


@pytest.mark.parametrize(("kept", "colours"), [(False, 3), (True, 6)])
def test_r12_missions_against_absent_colours_are_taken_out(kept, colours):
    dealt, afresh = set(), set()
    for seed in range(40):
        game = new_game(players=["human"] * 3, seed=seed, missions=True, absent_colours=kept)
        dealt.update(game.play().whole_view().risk.missions)
    table = position(players=3, missions=True, absent_colours=kept)
    for seed in range(100):
        table.risk.reshuffle(Stream(seed, 0, "test"), 0)
        afresh.update(table.risk.missions)
    assert dealt == afresh and len(dealt) == 8 + colours
    assert {each[1] for each in dealt if each[0] == "eliminate"} == set(range(colours))


def test_r12_fourteen_missions_dealt_in_secret():
    table = position(missions=True)
    assert len(set(mission_deck(table.board, table.params, 6))) == 14
    assert len(set(table.risk.missions)) == 4
    assert table.seen_by(2).risk.missions == (None, None, table.risk.missions[2], None)
    with pytest.raises(rx.RulesError, match="3 players or more"):
        new_game(players=2, missions=True)


@pytest.mark.parametrize(
    ("mission", "land", "met"),
    [
        (("territories",), {"count": 24}, True),
        (("territories",), {"count": 23}, False),
        (("garrisons",), {"count": 18, "armies": 2}, True),
        (("garrisons",), {"count": 17, "armies": 2}, False),
        (("garrisons",), {"count": 23}, False),
        (("continents", "Asia", "Africa", 0), {"regions": ["Asia", "Africa"]}, True),
        (("continents", "Asia", "Africa", 0), {"regions": ["Asia", "Europe"]}, False),
        (("continents", "Europe", "Australia", 1), {"regions": ["Europe", "Australia"]}, False),
        (
            ("continents", "Europe", "Australia", 1),
            {"regions": ["Europe", "Australia", "Asia"]},
            True,
        ),
        (("eliminate", 0), {"count": 24}, True),
        (("eliminate", 5), {"count": 24}, True),
        (("eliminate", 5), {"count": 23}, False),
        (("eliminate", 1), {"count": 24}, False),
    ],
)
def test_r12_missions(mission, land, met):
    table = on_mission(mission)
    give_land(table, 0, **land)
    table.run("check_victory", 0)
    assert (table.core.winners, table.core.outcome) == (((0,), "mission") if met else ((), None))


def test_r12_placing_an_army_can_meet_a_mission():
    table = on_mission(("garrisons",))
    give_land(table, 0, 18, armies=2)
    table.risk.armies["Alaska"] = 1
    table.run("reinforce", 0, answers=[("Alaska", 1)])
    assert table.core.outcome == "mission"


def test_r12_eliminating_the_target():
    assert conquer_alberta(on_mission(("eliminate", 2)), defender=2) == ((0,), "mission")


@pytest.mark.parametrize(("stolen_kill", "winners"), [("fallback", ()), ("wins", (3,))])
def test_r12_a_stolen_kill(stolen_kill, winners):
    table = on_mission(("territories",), stolen_kill=stolen_kill)
    table.risk.missions[3], table.risk.owner["Peru"] = ("eliminate", 2), 3
    assert conquer_alberta(table, defender=2)[0] == winners
    assert table.rules.mission(table, 3) == (("eliminate", 2) if winners else ("territories",))
