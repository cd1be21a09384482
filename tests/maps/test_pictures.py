"""Pictures of a user's map: names, colours and lanes that can be seen."""

import re
from itertools import combinations

import networkx as nx
import pytest
import shapely

import explorer as rx
from explorer.maps.boxes import bounds, inside
from explorer.maps.geometry import shapes_of
from explorer.maps.lettering import LINE, Label, zooms
from explorer.maps.picture import atlas
from tests.maps.makers import continent


def placed(graph, region=lambda node: "All", at=lambda node: (node, 0)):
    for node in graph:
        graph.nodes[node].update(name=f"Town {node}", region=region(node), bonus=1, pos=at(node))
    return rx.load_map(graph)


def written(figure, kind="scatter"):
    texts = [text for trace in figure.data if trace.type == kind for text in trace.text or ()]
    return {" ".join(re.sub("<.*?>", " ", text).split()) for text in texts}


def test_the_names_that_fit_are_drawn_in_the_figure_the_game_and_the_rulebook():
    board = placed(nx.path_graph(12), lambda node: ("West", "East")[node // 6])
    rules, names = rx.rules("risk").with_map(board), set(board.territories)
    assert written(board.figure()) == names | {"West", "East"}
    in_play = rx.Game(rules).figure()
    assert written(in_play) & names and written(in_play) | written(in_play, "bar") >= names
    svg = re.search("<svg.*</svg>", rules.rulebook()._repr_html_())[0]
    assert all(f">{name} <" in svg for name in (*names, "West", "East"))


def test_no_two_labels_overlap_at_any_zoom_and_all_show_in_the_end():
    sheet = atlas(rx.load_map(continent(60)))
    labels = [Label([name], at, rise=len(name) % 2) for name, at in sheet.labels.items()]
    needed = zooms(labels, 10, 0.6)
    assert 5 < needed.count(1) < 40 and max(needed) < 5
    for zoom in (1, 1.3, 2, 3.1, 5):
        boxes = []
        for label in (each for each, least in zip(labels, needed, strict=True) if least <= zoom):
            (across, up), (x, y) = label.extent(10), (each * 0.6 * zoom for each in label.at)
            y += label.rise * 10 * LINE / 2
            boxes.append(
                shapely.box(x - across / 2, y - up / 2 + 1, x + across / 2, y + up / 2 - 1)
            )
        assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("across", [5, 9])
def test_every_region_can_be_told(across):
    board = placed(nx.grid_2d_graph(across, 4), lambda node: f"R{node[0]}{node[1]}", lambda n: n)
    figure = board.figure()
    key = [trace.fillcolor for trace in figure.data if trace.showlegend]
    assert len(set(key)) == len(key) == (20 if across == 5 else 0)
    assert written(figure) >= set(board.regions)


def test_a_lane_goes_round_the_land_between_and_lies_above_it():
    graph = nx.path_graph(5)
    graph.add_edge(0, 2)
    board = placed(graph)
    for figure in (board.figure(), rx.Game(rx.rules("risk").with_map(board), 2).figure()):
        traces = figure.to_plotly_json()["data"]
        (at,) = [n for n, each in enumerate(traces) if "dash" in each.get("line", ())]
        assert at > max(n for n, each in enumerate(traces) if "#" in each.get("fillcolor", ""))
        lane = shapely.LineString(list(zip(figure.data[at].x, figure.data[at].y, strict=True))[:-1])
        over = {
            name: lane.intersection(area).length
            for name, area in shapes_of(atlas(board).land).items()
        }
        assert over["Town 0"] and over["Town 2"] and over["Town 1"] < lane.length / 5


def test_long_borders_to_an_island_are_sea_lanes():
    graph = nx.grid_2d_graph(3, 3)
    graph.add_edges_from([((-2.2, 0.5), (0, 0)), ((-2.2, 0.5), (0, 1))])
    board = placed(graph, at=lambda node: node)
    island, areas = "Town (-2.2, 0.5)", shapes_of(atlas(board).land)
    assert [island in lane for lane in board.lanes] == [True, True]
    assert min(areas[island].distance(areas[other]) for other in board.neighbors[island]) > 20


def test_areas_and_spots_agree_with_shapely():
    sheet = atlas(rx.load_map("world"))
    for name, shape in shapes_of(sheet.land).items():
        x, y = bounds(sheet.land[name]).grid(sheet.size / 301)
        differ = inside(sheet.land[name], x, y) != shapely.contains_xy(shape, x, y)
        assert all(shapely.distance(shapely.points(x, y)[differ], shape.boundary) < 1e-6)
        assert sheet.areas[name] == pytest.approx(shape.area, rel=0.01)
