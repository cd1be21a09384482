"""The map report, against numbers worked out by hand."""

import networkx as nx
import pytest

import explorer as rx
from tests.maps.makers import isle_graph


def test_two_triangles_and_a_bridge():
    report = rx.load_map(isle_graph()).report()
    assert report.choke_points == ["Côte Sud", "Mid Land"]
    assert report.bridges == [("Côte Sud", "Mid Land")]
    places = report.territories.set_index("territory")
    assert places.loc["Mid Land", "traffic"] == pytest.approx(6 / 10)  # 3 x 2 of the 10 pairs
    assert list(places["cuts_off"]) == [0, 0, 2, 2, 0, 0]
    assert list(report.regions["par"]) == [2.5, 2.5]
    assert "South End pays most above par, and North most below" in repr(report)


def test_the_world():
    report = rx.load_map("world").report()
    assert report.choke_points == ["Siam", "Indonesia"]
    regions = report.regions.set_index("region")
    assert list(regions["border_territories"]) == [3, 2, 4, 3, 5, 1]
    assert regions.loc["Australia", "bonus_per_border_territory"] == 2
    assert regions.loc["Asia", "par"] == pytest.approx(24 * 17 / 60)
    assert {"Asia", "Australia"} <= set(report.figure().data[-1].text)


def test_it_follows_the_bonuses_of_rules():
    world = rx.load_map("world")
    assert list(world.report(rx.rules("ironhack")).regions["bonus"]) == [3, 1, 2, 2, 5, 1]
    with pytest.raises(rx.RulesError, match="another map"):
        rx.load_map("lesson").report(rx.rules("risk"))


def test_what_a_choke_point_cuts_off_agrees_with_removing_it():
    graph = nx.random_labeled_tree(25, seed=1)
    graph.add_edges_from([(0, 1), (2, 3)])
    report = rx.load_map(graph).report()
    for node, row in zip(graph, report.territories.itertuples(), strict=True):
        parts = nx.connected_components(nx.restricted_view(graph, [node], []))
        assert row.cuts_off == 24 - max(map(len, parts))


def test_a_ring_has_no_choke_point_and_a_split_region_is_named():
    graph = nx.cycle_graph(4)
    nx.set_node_attributes(graph, {n: {"region": "AB"[n % 2], "bonus": 0} for n in graph})
    report = rx.load_map(graph).report()
    assert "No choke points" in repr(report) and "In several pieces: A and B" in repr(report)
    assert report.figure().data[-1].text == ("A and 1 more",)
