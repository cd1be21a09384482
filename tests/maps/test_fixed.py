"""Nothing that a rule can reach, and that other games share, can be changed."""

import copy
import pickle
from collections.abc import Mapping

import networkx as nx
import pytest

import explorer as rx
from explorer.core.table import Table, play_segment

ADVICE = r"cannot be changed.*table\.state.*with_map"


def reachable(value, path, found):
    """Every object behind public attributes, properties and items, by identity."""
    if id(value) in found or isinstance(value, str | int | float | range | None):
        return found
    found[id(value)] = path, value
    if isinstance(value, Mapping | list | tuple):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            reachable(item, f"{path}[{key!r}]", found)
    elif type(value).__module__.startswith("explorer") and not callable(value):
        for name in dir(value):
            # A rule set's memo is a cache, and the rules' own business.
            if not name.startswith("_") and name not in ("memo", "COLUMNS"):
                reachable(getattr(value, name, None), f"{path}.{name}", found)
    return found


def takes_a_change(value):
    if type(value) in (dict, list, set):
        return True
    if not type(value).__module__.startswith("explorer") or callable(value):
        return False
    try:
        value.scribble = 1
    except (rx.RulesError, AttributeError, TypeError):
        return False
    del value.scribble
    return True


@pytest.mark.parametrize("name", rx.rule_sets())
def test_all_that_two_games_share_is_fixed(name):
    games = [rx.Game(rx.rules(name), seed=seed) for seed in (1, 2)]
    tables = [Table(game.rules, game.seating) for game in games]
    for table in tables:
        play_segment(table)
    one, other = (reachable(table, "table", {}) for table in tables)
    shared = [one[each] for each in one.keys() & other.keys()]
    assert len(shared) > 50
    assert [path for path, value in shared if takes_a_change(value)] == []


WRITES = {
    "risk": [
        "table.board.neighbors['Peru'] += ('Siam',)",
        "table.board.neighbors.update(Peru=())",
        "table.board.region_of['Peru'] = 'Asia'",
        "del table.board.regions['Asia']",
        "table.board.regions['Asia'].bonus = 20",
        "table.board.places['Peru']['card'] = 'cavalry'",
        "table.board.neighbors = {}",
        "table.board.visits = 0",
        "del table.board.name",
        "table.board.graph.add_edge('Peru', 'Siam')",
        "table.board.graph.remove_node('Peru')",
        "table.board.graph.nodes['Peru']['region'] = 'Asia'",
        "table.board.graph.edges['Peru', 'Brazil']['lane'] = True",
        "table.rules.reinforcements = lambda table, seat: 50",
        "table.rule_set.design.params.pop('cards')",
    ],
    "westeros": ["table.board.by_land.clear()", "table.board.towns += ('The Gift',)"],
    "subnautica": ["table.board.colors.popitem()"],
    "monopoly": ["table.monopoly.tariff.loan['Boardwalk'] = 1"],
    "scrabbleship": [
        "table.scrabbleship.grid.premiums = ''",
        "table.scrabbleship.grid.berths(2).clear()",
    ],
}


@pytest.mark.parametrize(("name", "line"), [(n, line) for n in WRITES for line in WRITES[n]])
def test_a_rule_that_writes_is_told_what_to_do_instead(name, line):
    scope = {}
    exec(f"def meddle(table, event):\n    {line}", scope)
    with pytest.raises(rx.RulesError, match=ADVICE):
        rx.Game(rx.rules(name).on("game_started", scope["meddle"])).step_turn()


def test_the_rules_in_a_view_of_a_stock_game_are_fixed_too():
    with pytest.raises(rx.RulesError, match=ADVICE):
        rx.Game(rx.rules("risk")).view().rules.reinforcements = None


def test_copies_are_free_to_edit():
    world = rx.load_map("world")
    data, graph, places = world.to_data(), world.graph.copy(), copy.deepcopy(world.places)
    data["borders"].append(["Peru", "Siam"])
    graph.add_edge("Peru", "Siam")
    graph.nodes["Peru"]["region"] = places["Peru"]["region"] = "Asia"
    assert "Siam" in rx.rules("risk").with_map(data).design.board.neighbors["Peru"]
    assert ["Peru", "Siam"] not in world.to_data()["borders"]
    assert nx.shortest_path_length(world.graph, "Peru", "Siam") == 6
    assert world.places["Peru"]["region"] == "South America"


def test_a_board_is_still_fixed_on_a_worker():
    board = pickle.loads(pickle.dumps(rx.load_map("lesson")))
    with pytest.raises(rx.RulesError, match=ADVICE):
        board.places["Gate"]["coast"] = True
