"""The bots use every mechanic, gang up on the leader, and heed the rules' numbers."""

from collections import Counter

import pytest
import shapely

import explorer as rx
from explorer.core.seating import checked_players, seat_players
from explorer.core.table import Table, play_out
from explorer.games.westeros.board import WESTEROS
from explorer.games.westeros.bots.tolls import Tolls
from explorer.games.westeros.fights import support_of
from explorer.odds.combat.fight import fight
from tests.helpers import watch
from tests.maps.test_outlines import assert_outlines_tell_the_truth
from tests.westeros.positions import MARTELL, STARK, TYRELL, Board


def happenings(games, players=None, **params):
    """How often each event and purchase occurs, and the finished tables."""
    rules, seen, tables = rx.rules("westeros").tweak(**params), Counter(), []
    for number in range(games):
        table = Table(rules, seat_players(rules, checked_players(rules, players), 1, number))
        for kind in rules.design.events:
            watch(table, [kind], lambda _, event: seen.update([event.kind]))
        watch(table, ["bought"], lambda _, event: seen.update({event.item: event.number}))
        tables.append(play_out(table))
    return seen, tables


def test_games_end_with_several_winners_and_every_mechanic_occurs():
    seen, tables = happenings(8)
    assert all(table.core.winners for table in tables)
    assert len({table.core.winners for table in tables if table.core.outcome == "conquest"}) >= 3
    rare = {
        "game_created",
        "game_started",
        "house_rule",
        "house_secret",
        "raised",
        "neutrals_grew",
        "peace_refused",
    }
    assert set(tables[0].rule_set.design.events) - set(seen) <= rare
    assert all(seen[item] for item in ("troop", "knight", "catapult", "fortification", "ship"))


def test_the_others_ally_against_the_leader():
    _, [table] = happenings(1, max_rounds=1)
    assert len(table.westeros.alliances) == 10 and not table.westeros.allies(STARK)
    assert not happenings(1, ["selfish"] * 6, max_rounds=5)[0]["alliance_made"]


def test_weary_bots_share_the_win():
    _, [table] = happenings(1, [rx.bot("balanced", patience=2)] * 6)
    assert (table.core.outcome, len(table.core.winners), table.round) == ("alliance", 6, 5)


@pytest.fixture(scope="module")
def usual_openings():
    return happenings(2, max_rounds=20)[0]


@pytest.mark.parametrize(
    ("thing", "change"),
    [
        ("knight", {"knight_bonus": 0}),
        ("catapult", {"catapult_sides": 6}),
        ("fortification", {"fortification_bonus": 0}),
        ("ship", {"ship_cost": 30}),
        ("treachery", {"treachery_sides": 20, "large_bribe_roll": 1, "medium_bribe_roll": 1}),
    ],
)
def test_bots_stop_buying_what_is_not_worth_its_price(usual_openings, thing, change):
    assert happenings(2, max_rounds=20, **change)[0][thing] < usual_openings[thing] / 4


def test_small_forces_wait_for_more_but_never_for_ever():
    def rounds_of_marches(**params):
        rules = rx.rules("westeros", max_rounds=7, undead=False, **params)
        game = rx.Game(rules.replace("spend_phase", lambda table, seat: None), players, seed=1)
        return set(game.play().events().query("kind == 'moved'")["round"])

    players = [rx.bot("balanced", min_stack=50)] * 6
    assert rounds_of_marches(citadel_troops=0) == {1, 6}
    assert rounds_of_marches(muster="top_up") == set(range(1, 8))


@pytest.mark.parametrize("params", [{"muster": "top_up"}, {"white_lines": "ships_only"}], ids=str)
def test_a_rule_can_change_at_any_step_of_a_turn(params):
    game = rx.Game(rx.rules("westeros", max_rounds=2), seed=2).play()
    for step in game.events().query("kind in ('sailed', 'moved', 'bought')")["step"][::12]:
        game.goto(step)
        other = game.branch(ship_crew=1, ship_range=1, knight_cost=9, small_bribe=4, **params)
        other.step_turn()
        assert not list(other.whole_view(other.position).faults())


def test_bots_follow_a_range_that_changes_in_the_course_of_a_game():
    def storms(original, view, port, shore):
        return view.round % 2 == 1 and original(view, port, shore)

    game = rx.Game(rx.rules("westeros", max_rounds=6).wrap("in_range", storms), seed=1).play()
    assert set(game.events().query("kind == 'sailed'")["round"]) == {1, 3, 5}


@pytest.mark.parametrize("aid", [(0, 0, 0, 0, False, False), (3, 0, 1, 0, True, False)])
def test_the_bots_quick_odds_are_near_the_exact_ones(aid):
    table, aid = Board(), (*aid, False, False)
    exact = fight(table.rule_set, support_of(aid)).table
    chance = Tolls(table.rule_set).chance
    errors = [abs(chance(aid, a, d) - exact[a][d]) for a in range(1, 31) for d in range(1, 31)]
    assert sum(errors) / len(errors) < 0.05


def test_the_map_shows_every_border_and_gives_every_shore_a_coast():
    assert_outlines_tell_the_truth(WESTEROS)
    assert len(WESTEROS.territories) == 48
    assert sorted(map(sorted, WESTEROS.lanes)) == sorted(map(sorted, WESTEROS.white_lines))
    shapes = {
        n: shapely.make_valid(shapely.Polygon(p["rings"][0])) for n, p in WESTEROS.places.items()
    }
    land = shapely.union_all([shape.buffer(4) for shape in shapes.values()])
    coast = shapely.MultiLineString([part.exterior for part in land.geoms])
    assert [name for name in WESTEROS.shores if shapes[name].distance(coast) > 5] == []


def test_a_house_says_why_it_refuses_an_alliance():
    def reason(table, by):
        table.answers = lambda question: (
            table.ask_bot(question) if question.seat != STARK else question.check(orders.pop())
        )
        orders = [None, ("propose", by)]
        table.core.turns += 1
        table.rules.diplomacy_phase(table, STARK)
        return table.told[-1]

    table = Board()
    table.put(table.westeros.held(STARK)[0], 5000)
    assert "You are the house to stop" in reason(table, TYRELL)
    table = Board()
    table.put(table.westeros.held(TYRELL)[0], 5000)
    assert reason(table, TYRELL).endswith("Stark. “We have pulled ahead, and need no ally.”")
    assert table.events("alliance_refused") and "“" not in reason(table, MARTELL)
    assert table.westeros.allied(STARK, MARTELL)
    table = Board()
    for house in (STARK, TYRELL):
        table.put(table.westeros.held(house)[0], 5000)
    assert "none has yet" in reason(table, MARTELL)
