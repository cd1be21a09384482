"""Generated outlines: shapes that touch are neighbours, and other neighbours have a lane."""

from itertools import combinations
from random import Random

import networkx as nx
import numpy as np
import pytest
import shapely
from scipy.spatial import Delaunay

from explorer.maps.board import Board
from explorer.maps.outlines import with_outlines


def outlined(graph, positions, lanes=(), **options):
    data = {
        "name": "Test",
        "regions": [{"name": "All", "bonus": 1}],
        "territories": [{"name": str(node), "region": "All"} for node in graph],
        "borders": [[str(one), str(other)] for one, other in graph.edges],
        "lanes": lanes,
    }
    return Board(with_outlines(data, {str(n): at for n, at in positions.items()}, **options))


def assert_outlines_tell_the_truth(board):
    names, nodes = board.territories, board.graph.nodes
    shapes = [shapely.MultiPolygon([(ring, []) for ring in nodes[n]["rings"]]) for n in names]
    for name, shape in zip(names, shapes, strict=True):
        assert shapely.make_valid(shape).contains(shapely.Point(nodes[name]["label"])), name
    shapes = shapely.make_valid(shapes)
    touching = set()
    for one, other in shapely.STRtree(shapes).query(shapes, "intersects").T:
        if one != other:
            assert names[other] in board.neighbors[names[one]], (names[one], names[other])
            assert shapes[one].intersection(shapes[other]).area < shapes[one].area / 1000
            touching.add((names[one], names[other]))
    for one, other, lane in board.graph.edges(data="lane"):
        assert lane or (one, other) in touching, (one, other)


def scattered(count, seed):
    chance = Random(seed)
    return {node: (chance.random() * 1000, chance.random() * 600) for node in range(count)}


def triangulated(positions):
    triangles = Delaunay(np.array(list(positions.values()))).simplices.tolist()
    return nx.Graph(pair for corners in triangles for pair in combinations(corners, 2))


def test_a_grid_needs_no_lane_and_its_diagonals_do_not_touch():
    graph = nx.grid_2d_graph(5, 4)
    board = outlined(graph, {node: node for node in graph})
    assert_outlines_tell_the_truth(board)
    assert board.lanes == []


def test_most_borders_of_a_flat_map_are_drawn():
    positions = scattered(120, 1)
    board = outlined(triangulated(positions), positions)
    assert_outlines_tell_the_truth(board)
    assert len(board.lanes) < board.graph.number_of_edges() / 4


@pytest.mark.parametrize("seed", range(4))
def test_a_map_that_cannot_lie_flat_gets_lanes(seed):
    graph = nx.gnm_random_graph(25, 90, seed=seed)
    board = outlined(graph, scattered(25, seed))
    assert_outlines_tell_the_truth(board)
    assert board.lanes
    assert board.graph.number_of_edges() == 90


@pytest.mark.parametrize(
    "place",
    [
        lambda n: (0, 0),
        lambda n: (n, 0),
        lambda n: (n // 3, n % 2 * 1e-9),
        lambda n: (n * 1e-200, n % 3 * 1e-200),
        lambda n: (n * 1e200, n % 3 * 1e200),
        lambda n: (n, n % 3) if n else (1e9, 1e9),
    ],
    ids=["one spot", "a line", "crowded", "tiny", "huge", "an outlier"],
)
@pytest.mark.parametrize("count", [1, 2, 9])
def test_awkward_positions(place, count):
    graph = nx.path_graph(count)
    assert_outlines_tell_the_truth(outlined(graph, {node: place(node) for node in graph}))


def test_a_given_lane_stays_a_lane_with_water_between():
    board = outlined(nx.path_graph(3), {0: (0, 0), 1: (1, 0), 2: (2, 0)}, lanes=[["1", "2"]])
    shapes = [shapely.Polygon(board.graph.nodes[name]["rings"][0]) for name in "012"]
    assert board.lanes == [("1", "2")]
    assert shapes[0].intersects(shapes[1]) and not shapes[1].intersects(shapes[2])


def test_shapes_fill_a_given_coast():
    coast = [(0, 0), (30, 0), (30, 10), (0, 10)]
    board = outlined(nx.path_graph(2), {0: (5, 5), 1: (25, 5)}, coasts=[coast])
    shapes = [shapely.Polygon(board.graph.nodes[name]["rings"][0]) for name in "01"]
    assert sum(shape.area for shape in shapes) == pytest.approx(300, rel=0.01)
    with pytest.raises(ValueError, match="leave 1 at sea"):
        outlined(nx.path_graph(2), {0: (5, 5), 1: (35, 5)}, coasts=[coast])
