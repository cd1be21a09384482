"""Damaged input gives a playable map or one of our own errors, and nothing else."""

import copy
import io
import zipfile

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer as rx
from explorer.core.errors import FileError
from explorer.core.files import File
from tests.maps.makers import (
    CONQUEST,
    DOMINATION,
    csv_text,
    cuts,
    damaged,
    graphml_text,
    isle_graph,
    seeded,
    xlsx_bytes,
)

junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=4)
    | st.sampled_from([10**400, "\ud800", b"x", "NA", "North", 1e-320]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)
WORKBOOK = xlsx_bytes()
SAMPLES = {
    "a.csv": csv_text().encode(),
    "a.xlsx": WORKBOOK,
    "a.graphml": graphml_text().encode(),
    "conquest.map": CONQUEST.encode(),
    "domination.map": DOMINATION.encode(),
}


def assert_playable(board):
    assert nx.is_connected(board.graph)
    rules = rx.rules("risk").with_map(board.to_data())
    assert rules.design.board.to_data() == board.to_data()
    assert rx.Game(rules, 2).territories()["armies"].min() >= 1


@pytest.mark.parametrize("name", SAMPLES)
@seeded
@given(cuts=cuts)
def test_damaged_files(name, cuts):
    try:
        board = rx.load_map(File(name, damaged(SAMPLES[name], cuts)))
    except FileError as error:
        assert name in str(error) and len(str(error)) < 2000
    else:
        assert_playable(board)


@seeded
@given(cuts=cuts, part=st.sampled_from(["sheet1.xml", "workbook.xml", "styles.xml"]))
def test_damage_inside_a_workbook(cuts, part):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, damaged(old.read(name), cuts if name.endswith(part) else ()))
    try:
        board = rx.load_map(File("a.xlsx", file.getvalue()))
    except FileError:
        return
    assert_playable(board)


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@seeded
@given(place=st.integers(0, 999), value=junk)
def test_damaged_data_of_a_saved_file(place, value):
    data = copy.deepcopy(rx.load_map(isle_graph()).to_data())
    found = list(slots(data))
    holder, key = found[place % len(found)]
    holder[key] = value
    try:
        rules = rx.rules("risk").with_map(data)
    except rx.RulesError:
        return
    assert_playable(rules.design.board)


@seeded
@given(
    key=st.sampled_from(["name", "region", "bonus", "x", "pos", "neighbors", "card"]), value=junk
)
def test_damaged_graphs(key, value):
    graph = isle_graph()
    graph.nodes["Port"][key] = value
    try:
        board = rx.load_map(graph)
    except rx.RulesError:
        return
    assert_playable(board)
