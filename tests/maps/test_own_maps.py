"""Own maps in play: generated parts, parameters, missions, files, workers and figures."""

import gzip
import json
import math
from itertools import combinations
from pathlib import Path

import networkx as nx
import pytest

import explorer as rx
from explorer.core.errors import FileError
from explorer.games.risk.state import mission_deck
from explorer.maps.board import Board
from explorer.maps.picture import atlas
from tests.helpers import Scripted
from tests.maps.makers import continent, isle_graph
from tests.maps.test_outlines import assert_outlines_tell_the_truth

ON_THE_WORLD = [name for name in rx.rule_sets() if "lesson" in rx.rules(name).design.map_names]
QUIETLY = {"cache": False, "progress": False}
MARKUP = "<img src=x onerror=alert(1)>"


def regions(*names):
    """A row of territories, two to a region."""
    graph = nx.path_graph(2 * len(names))
    for node in graph:
        graph.nodes[node].update(region=names[node // 2], bonus=1 + node // 2)
    return rx.load_map(graph)


def lesson(name="risk", **params):
    return rx.rules(name, **params).with_map(rx.load_map("lesson"))


@pytest.mark.parametrize(
    "graph",
    [nx.path_graph(2), nx.star_graph(20), nx.complete_graph(7), nx.balanced_tree(2, 4)],
    ids=["pair", "star", "complete", "tree"],
)
def test_any_connected_graph_gets_true_outlines(graph):
    assert_outlines_tell_the_truth(rx.load_map(graph))


def test_a_grid_is_laid_out_flat_with_a_coast_round_it():
    board = rx.load_map(nx.grid_2d_graph(5, 4))
    inland = {name for name, place in board.places.items() if not place["coast"]}
    assert inland == {str((x, y)) for x in (1, 2, 3) for y in (1, 2)}
    assert board.lanes == []


def test_the_order_of_rows_does_not_move_a_territory():
    graph = nx.petersen_graph()
    backwards = nx.Graph(list(graph.edges)[::-1])
    assert rx.load_map(graph).places.keys() == rx.load_map(backwards).places.keys()
    for name, place in rx.load_map(graph).places.items():
        other = rx.load_map(backwards).places[name]
        assert [place[key] for key in ("x", "y", "card")] == [other[k] for k in ("x", "y", "card")]


def test_a_new_territory_without_a_position_goes_beside_its_neighbour():
    graph = isle_graph()
    graph.add_node("Skerry", region="South End", coast="no", card="Cavalry")
    graph.add_edge("Skerry", "Reef")
    board = rx.load_map(graph)
    at = {name: (place["x"], place["y"]) for name, place in board.places.items()}
    assert at["Reef"] == (52, 5)
    assert min(isle_graph(), key=lambda name: math.dist(at[name], at["Skerry"])) == "Reef"
    assert (board.places["Skerry"]["coast"], board.places["Skerry"]["card"]) == (False, "cavalry")


def test_r1_r11_the_map_gives_the_bonuses_and_scales_the_counts():
    params = lesson(defense_dice=3).params
    assert {name: params[name] for name in params if name.startswith("bonus_")} == {
        "bonus_highlands": 2, "bonus_heartland": 3, "bonus_lowlands": 1, "bonus_cape": 2,
    }  # fmt: skip
    assert (params.victory_territories, params.mission_territories) == (12, 7)  # 24/42 of 12
    assert (params.starting_armies_4, params.neutral_territories) == (9, 4)  # 30/42 and 14/42
    assert params.defense_dice == 3


def test_changes_stay_where_they_fit_and_the_others_are_named(tmp_path):
    mine = rx.rules("risk", victory_territories=9, mission_territories=30, bonus_asia=9)
    with pytest.warns(rx.RulesWarning) as heard:
        moved = mine.with_map(rx.map_template(tmp_path / "isle.csv"))
    assert moved.changes == {"victory_territories": 9}
    assert sorted(str(each.message) for each in heard) == [
        "Your change bonus_asia=9 does not fit this map, which has no such parameter.",
        "Your change mission_territories=30 does not fit this map, where it must be a whole "
        "number from 1 to 12. It is now 7.",
    ]
    assert {each.filename for each in heard} == {__file__}


def test_regions_with_awkward_names_each_get_a_parameter():
    board = regions("North-East", "North East", "North East 2", "Île²", "亚洲", "!!!", "???")
    rules = rx.rules("risk").with_map(board)
    names = ["north_east", "north_east_3", "north_east_2", "île2", "亚洲", "region", "region_2"]
    assert [rules.params[f"bonus_{name}"] for name in names] == [1, 2, 3, 4, 5, 6, 7]
    table = Scripted(rules.tweak(bonus_亚洲=20))
    table.risk.owner = {name: int(name not in ("8", "9")) for name in board.territories}
    assert table.run("reinforcements", 0) == 3 + 20


def test_a_region_cannot_take_a_parameter_of_ones_own():
    with pytest.raises(rx.RulesError, match="bonus_cape, as another parameter"):
        rx.rules("risk").with_param("bonus_cape", 1).with_map(rx.load_map("lesson"))


@pytest.mark.parametrize("name", ON_THE_WORLD)
def test_every_rule_set_plays_saves_and_returns_to_the_world(name, tmp_path):
    rules = lesson(name)
    game = rx.Game(rules, 4, seed=2).play()
    assert game.winners and len(game.territories()) == 12 and game.figure().data
    game.save(tmp_path / "game.json.gz")
    opened = rx.load_game(tmp_path / "game.json.gz")
    assert opened.rules == rules and opened.territories().equals(game.territories())
    rules.save(tmp_path / "rules.toml")
    assert rx.load_rules(tmp_path / "rules.toml") == rules
    assert rules.with_map(rx.load_map("world")).params == rx.rules(name).params


def test_the_world_keeps_its_outlines_in_a_file(tmp_path):
    world = rx.load_map("world")
    lesson().with_map(world).save(tmp_path / "rules.toml")
    assert rx.load_rules(tmp_path / "rules.toml").design.board is world


def test_the_sample_of_a_stored_map_still_opens():
    rules = rx.load_rules(Path(__file__).parents[1] / "samples" / "map-1.toml")
    assert rules.design.board.neighbors["Gate"] == ("Cliffs", "Forest", "Harbour", "Mill")
    assert (rules.params.bonus_cape, rules.params.bonus_heartland) == (4, 3)


def test_a_runs_tables_hold_no_formula(tmp_path):
    graph = nx.path_graph([f"={number}+1" for number in range(6)])
    rules = rx.rules("risk").with_map(rx.load_map(graph))
    rx.simulate(rules, games=2, workers=1, **QUIETLY).save(tmp_path / "run")
    battles = (tmp_path / "run" / "battles.csv").read_text("utf-8-sig")
    assert ",'=" in battles and ",=" not in battles


def test_the_smallest_map_plays():
    rules = rx.rules("risk").with_map(regions("All"))
    assert rx.Game(rules, 2).play().outcome == "conquest"
    with pytest.raises(rx.RulesError, match="too few for 4 players"):
        rx.Game(rules, 4)


def test_a_map_reaches_the_workers():
    here, there = (rx.simulate(lesson(), games=6, workers=n, **QUIETLY) for n in (1, 2))
    assert here.players.equals(there.players)
    assert any("territories_in_cape" in column for column in here.players)


def test_r12_missions_name_the_maps_own_regions():
    rules = lesson(missions=True)
    table = Scripted(rules)
    deck = mission_deck(table.board, table.params, 6)
    pairs = [set(each[1:3]) for each in deck if each[0] == "continents"]
    assert len(pairs) == 6 and all(
        {*pair} in pairs for pair in combinations(table.board.regions, 2)
    )
    table.risk.missions[0] = ("continents", "Cape", "Lowlands", 0)
    for name, region in table.board.region_of.items():
        table.risk.owner[name] = 0 if region in ("Cape", "Lowlands") else 1
    assert table.run("mission_met", 0)
    book = repr(rules.rulebook())
    assert "Ruling: The continent missions: hold Cape with Heartland" in book and "Asia" not in book
    assert len(mission_deck(regions("A", "B"), rx.rules("risk").params, 6)) == 8


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data["borders"].append(["Peak", "Gaet"]), "Border 22: .* 'Gate'"),
        (lambda data: data["borders"].clear(), "not connected"),
        (lambda data: data["regions"][0].update(bonus=10**9), "Region 1: region_bonus"),
        (lambda data: data["territories"][0].update(regoin="Cape"), "Did you mean 'region'"),
        (
            lambda data: data["territories"].extend(
                {"name": str(number), "region": "Cape"} for number in range(2000)
            ),
            "limit of 2,000 territories",
        ),
    ],
)
def test_the_map_in_a_saved_game_passes_the_same_checks(damage, message, tmp_path):
    path = tmp_path / "game.json.gz"
    rx.Game(lesson()).save(path)
    saved = json.loads(gzip.decompress(path.read_bytes()))
    damage(saved["eras"][0][1]["map"])
    path.write_bytes(gzip.compress(json.dumps(saved).encode()))
    with pytest.raises(FileError, match=message):
        rx.load_game(path)


def test_outlines_from_outside_are_drawn_afresh():
    data = dict(rx.load_map("lesson")._data)
    data["territories"] = [each | {"rings": [[[math.nan, "x"]]]} for each in data["territories"]]
    for given in (data, Board(data)):
        assert_outlines_tell_the_truth(rx.rules("risk").with_map(given).design.board)


def test_names_stay_text():
    graph = nx.path_graph([MARKUP, "=1+1", "$x$ %{y}", "wild", "{player}", "Z"])
    for number, node in enumerate(graph):
        graph.nodes[node].update(region=[MARKUP, "=A1", "R"][number // 2], bonus=number // 2)
    graph.name = MARKUP
    board = rx.load_map(graph)
    rules = rx.rules("risk", missions=True).with_map(board)
    game = rx.Game(rules, 3).play()
    assert list(game.territories()["territory"]) == list(graph)
    for shown in (board, board.report(), rules.rulebook()):
        assert "&lt;img" in shown._repr_html_() and "<img" not in shown._repr_html_()
    for drawn in (board, board.report(), game):
        spec = drawn.figure().to_plotly_json()
        for trace in spec["data"]:
            trace.pop("customdata", None)  # what a click reports, which is never drawn
        assert "&lt;img" in str(spec)
        assert not any(raw in str(spec) for raw in ("<img", "$x$", "%{y}"))


def test_a_map_of_420_loads_draws_and_plays():
    board = rx.load_map(continent(420, positions=False))
    assert_outlines_tell_the_truth(board)
    assert len(board.lanes) < 12  # of over a thousand borders
    game = rx.Game(rx.rules("risk").with_map(board), 4)
    assert list(game.players()["armies"]) == [300] * 4
    game.step_turn()
    assert game.territories()["owner"].value_counts()[0] > 105
    figure = game.figure()
    assert len(figure.data) == len(rx.Game(lesson(), 4).figure().data)
    assert figure.layout.dragmode == "zoom"
    assert len(board.figure().data) == 30 + 5  # a trace for each colour, however many regions
    named = [name for trace in figure.data if trace.type == "bar" for name in trace.text]
    assert len(named) > 300 and figure.layout.uniformtext.mode == "hide"
    badges = atlas(board).badges({"Land 0": 0, "Land 1": 1}, {"Land 0": 1, "Land 1": 12}, False)
    assert badges["text"] == ["", "12"] and badges["textfont"]["size"] >= 9
