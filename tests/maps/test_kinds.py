"""The other shapes in which people keep a map, what is said of them, and copies to edit."""

import warnings

import networkx as nx
import pandas as pd
import pytest
from hypothesis import given

import explorer as rx
from explorer.core.errors import FileError
from explorer.core.files import File
from tests.helpers import record
from tests.maps.makers import CONQUEST, csv_text, cuts, damaged, seeded, xlsx_bytes
from tests.maps.test_damage import assert_playable

NAMES = ["Ash", "Elm", "Oak", "Fir", "Yew"]
BORDERS = [("Ash", "Elm"), ("Ash", "Oak"), ("Elm", "Oak"), ("Oak", "Fir"), ("Fir", "Yew")]
REGIONS = {"North": (2, ("Ash", "Elm", "Oak")), "South": (3, ("Fir", "Yew"))}
GRAPH = nx.Graph(BORDERS)
MATRIX = nx.to_pandas_adjacency(GRAPH, dtype=int)
for region, (bonus, members) in REGIONS.items():
    for name in members:
        GRAPH.nodes[name].update(continent=region, bonus=bonus)
ONCE = [
    ["territory", "region", "bonus", "neighbors"],
    ["Ash", "North", 2, "Elm_x000D_\nOak"],
    ["Elm", None, None, "Oak"],
    ["Oak", None, None, "Fir"],
    ["Fir", "South", 3, "Yew"],
    ["Yew", None, None, None],
]


def merge(*ranges):
    return lambda book: [book.active.merge_cells(cells) for cells in ranges]


def yed(node, inside=""):
    label = f'<data key="g"><y:ShapeNode><y:NodeLabel>{node}</y:NodeLabel></y:ShapeNode></data>'
    return f'<node id="n{node}">{label}{inside}</node>'


def graphml(nodes, keys=""):
    edges = "".join(f'<edge source="n{one}" target="n{other}"/>' for one, other in BORDERS)
    return f"""<graphml xmlns="http://graphml.graphdrawing.org/xmlns"
      xmlns:y="http://www.yworks.com/xml/graphml">
      <key id="g" for="node" yfiles.type="nodegraphics"/>
      <key id="b" for="all" attr.name="bonus"><default>2</default></key>{keys}
      <graph>{nodes}{edges}</graph></graphml>"""


THREE = '<data key="b">3</data>'
WITH_REGIONS = {
    "region once": csv_text(ONCE),
    "merged regions": xlsx_bytes(ONCE, merge("B2:B4", "C2:C4", "B5:B6", "C5:C6")),
    "merged territories": xlsx_bytes(
        [ONCE[0], ["Ash", "North", 2, "Elm"], [None, None, None, "Oak"], *ONCE[2:]],
        merge("A2:A3", "B2:B5", "C2:C5", "B6:B7"),
    ),
    "by id": "#,name,region,bonus,borders\n1,Ash,North,2,2 3\n2,Elm,North,2,3\n"
    "3,Oak,North,2,1;4\n4,Fir,South,3,5\n5,Yew,South,3,",
    "no coordinates": "[Continents]\nNorth=2\nSouth=3\n[Territories]\nAsh,North,Elm,Oak\n"
    "Elm,North,Oak\nOak,North,Ash,Elm,Fir\nFir,South,Yew\nYew,South",
    "GML": "\n".join(nx.generate_gml(GRAPH)),
    "matrix": MATRIX.assign(region=[*["North"] * 3, "South", "South"], bonus=[2, 2, 2, 3, 3])
    .rename_axis("territory")
    .to_csv(),
    "yEd's groups": graphml(
        yed("North", f"<graph>{''.join(map(yed, NAMES[:3]))}</graph>")
        + yed("South", f"{THREE}<graph>{''.join(map(yed, NAMES[3:]))}</graph>")
    ),
    "defaults for all": graphml(
        "".join(map(yed, NAMES[:3]))
        + "".join(yed(name, f'{THREE}<data key="r">South</data>') for name in NAMES[3:]),
        '<key id="r" for="all" attr.name="region"><default>North</default></key>',
    ),
}
WITHOUT = {
    "matrix": MATRIX.to_csv(),
    "matrix under a title": "Isle\n\n" + MATRIX.astype(float).to_csv(sep=";", decimal=","),
    "matrix without a corner": MATRIX.to_csv(index_label=False),
    "half a matrix": ",Ash,Elm,Oak,Fir,Yew\nAsh,-,x,X\nElm,,-,x\nOak,,,-,x\nFir,,,,-,x\nYew,,,,,-",
    "matrix, names last": MATRIX.astype(float)
    .assign(name=NAMES)
    .to_csv(index=False, float_format="%.0E"),
    "matrix in a frame": MATRIX,
    "borders": csv_text([("Source", "Target", "weight"), *((*ends, 1) for ends in BORDERS)]),
    "borders, other headings": csv_text([("This land", "That land"), *BORDERS], delimiter="\t"),
    "borders, no headings": csv_text(BORDERS),
    "borders, our headings": csv_text([("territory", "neighbour"), *BORDERS]),
    "borders in a frame": nx.to_pandas_edgelist(GRAPH),
    "names and neighbours": csv_text([row[::3] for row in ONCE]),
}


def loaded(source, **options):
    source = source.encode() if isinstance(source, str) else source
    return rx.load_map(File("isle", source) if isinstance(source, bytes) else source, **options)


@pytest.mark.parametrize(
    ("source", "regions"),
    [(each, REGIONS) for each in WITH_REGIONS.values()]
    + [(each, {"Everywhere": (0, tuple(NAMES))}) for each in WITHOUT.values()],
    ids=[*WITH_REGIONS, *WITHOUT],
)
def test_each_shape_gives_the_same_map_without_a_word(source, regions):
    with warnings.catch_warnings(action="error"):
        board = loaded(source)
    assert nx.utils.edges_equal(board.graph.edges, BORDERS)
    assert {name: (each.bonus, each.territories) for name, each in board.regions.items()} == regions


@pytest.mark.parametrize(
    "text",
    [WITH_REGIONS[kind] for kind in ("by id", "GML", "matrix", "yEd's groups")]
    + [WITHOUT["borders, no headings"]],
    ids=["ids", "GML", "matrix", "yEd", "borders"],
)
@seeded
@given(cuts=cuts)
def test_damaged_files(text, cuts):
    try:
        board = loaded(damaged(text.encode(), cuts))
    except FileError as error:
        assert "isle" in str(error) and len(str(error)) < 2000
    else:
        assert_playable(board)


def test_a_name_outranks_an_id():
    assert loaded("id,name,borders\n1,3,2\n2,2,1\n3,1,").neighbors["2"] == ("1", "3")
    assert loaded("id,name,borders\n1,2,3\n2,3,1\n3,1,").neighbors["3"] == ("1", "2")


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Łąka Przełęcz Wzgórze", "cp1250"),
        ("Vallée Château Côte", "mac-roman"),
        ("Köln München Gießen", "cp1252"),
        ("Москва Тверь Рязань", "cp1251"),
    ],
)
def test_an_encoding_is_guessed_and_named_or_else_given(names, encoding):
    content = "territory,region,region_bonus,neighbors\n{0},Land,2,{1}\n{1},Land,2,{2}\n{2},Land,2,"
    content = content.format(*names.split()).encode(encoding)
    with pytest.warns(rx.RulesWarning, match=f"read as {encoding}.*encoding="):
        assert loaded(content).territories == tuple(names.split())
    with warnings.catch_warnings(action="error"):
        assert loaded(content, encoding=encoding).territories == tuple(names.split())
        assert loaded(content, encoding="cp866").territories != tuple(names.split())


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (CONQUEST, "left out 1 region without territories: Unused"),
        ("name,borders\nA,A;B\nB,", "left out 1 border from a territory to itself: A"),
        ("name,region,points,borders\nA,R,2,B\nB,R,2,", "every bonus is 0.* not read: points"),
        (
            ",A,B,C,Total\nA,0,1,1,2\nB,1,0,0,1\nC,1,0,0,1\nTotal,2,1,1,4",
            "'Total', as a total",
        ),
        ("name,zone,borders\nA,R,B\nB,S,", "it is one region.* not read: zone"),
        ("name,borders,by sea\nA,B,C\nB,C,\nC,,", "left out 1 sea lane .*: A – C"),
    ],
)
def test_nothing_is_dropped_or_assumed_in_silence(text, told):
    with pytest.warns(rx.RulesWarning, match=told):
        loaded(text)


@pytest.mark.parametrize("name", ["risk", "ironhack", "riskopoly", "scrabbleshipopolyrisk"])
def test_the_template_of_a_stock_board_plays_the_very_same_games(name, tmp_path):
    path = rx.map_template(tmp_path / ("a.xlsx" if name == "risk" else "a.csv"), start_from=name)
    stock = rx.rules(name, max_rounds=6)
    stock = stock.tweak(ship_reach="coast") if "ship_reach" in stock.params else stock
    copy = stock.with_map(path)
    assert copy.params == stock.params
    assert record(rx.Game(copy, seed=3).play()) == record(rx.Game(stock, seed=3).play())
    for territory, place in stock.design.board.places.items():
        twin = copy.design.board.places[territory]
        assert all(twin[key] == place[key] for key in ("card", "coast", "rings"))
    copy.save(tmp_path / "rules.toml")
    assert rx.load_rules(tmp_path / "rules.toml") == copy


def test_a_copy_keeps_the_order_of_regions_its_cards_and_its_sea_lanes(tmp_path):
    data = loaded(WITH_REGIONS["GML"]).to_data() | {"lanes": [["Fir", "Oak"]]}
    data["regions"].reverse()
    data["territories"][0] |= {"card": "artillery", "coast": False}
    board = rx.load_map(data)
    assert board.lanes == [("Oak", "Fir")] and board.to_data() == data
    assert rx.load_map(rx.map_template(tmp_path / "isle.tsv", board)).to_data() == data


def test_a_territory_added_to_the_world_leaves_its_seas(tmp_path):
    table = pd.read_csv(rx.map_template(tmp_path / "world.csv", "risk"))
    table.loc[42, ["territory", "region", "neighbors"]] = "Hawaii", "Asia", "Japan"
    lanes = {frozenset(lane) for lane in rx.load_map(table).lanes}
    assert {frozenset(lane) for lane in rx.load_map("world").lanes} <= lanes
