"""Every source gives the same map, as people really save it, or an error with the row and cause."""

import io
import zipfile
from collections import Counter
from datetime import date

import networkx as nx
import pandas as pd
import pytest
from openpyxl import load_workbook

import explorer as rx
from explorer.core.errors import FileError
from explorer.core.files import File
from tests.maps.makers import (
    CONQUEST,
    DOMINATION,
    HEADER,
    ROWS,
    csv_text,
    graphml_text,
    isle_graph,
    xlsx_bytes,
)

CSV = csv_text()


def parsed(content, name="isle.csv"):
    return rx.load_map(File(name, content.encode() if isinstance(content, str) else content))


def table(*rows):
    return csv_text([HEADER[:4], *rows])


def test_a_clean_file(tmp_path):
    (tmp_path / "isle.csv").write_text(CSV, "utf-8")
    board = rx.load_map(tmp_path / "isle.csv")
    assert repr(board) == "isle: 6 territories in 2 regions, 7 borders"
    assert board.territories == ("NA", "007", "Côte Sud", "Mid Land", "Port", "Reef")
    assert board.neighbors["Reef"] == ("Mid Land", "Port")  # named only from the other side
    assert {name: each.bonus for name, each in board.regions.items()} == {
        "North": 2,
        "South End": 3,
    }
    assert set(Counter(place["card"] for place in board.places.values()).values()) == {2}
    assert board.places["007"]["label"][1] > board.places["Reef"]["label"][1]  # y grows north


def second_sheet(book):
    book.create_sheet("Notes", 0).append(["My island"])


def shown_as_007(book):
    book.active["A3"], book.active["A3"].number_format = 7, "000"


def spilled(separator):
    rows = [[*row[:3], *row[4:], *row[3].split("; ")] for row in ROWS]
    return csv_text([[*HEADER[:3], "x", "y", "neighbors"], *rows], delimiter=separator)


SAME = {
    "semicolons": csv_text(delimiter=";").replace(";50", ";50,0"),
    "tabs": csv_text(delimiter="\t"),
    "Excel's hint": "sep=;\n" + csv_text(delimiter=";"),
    "Windows": CSV.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CSV.replace("\n", "\r"),
    "marked": CSV.encode("utf-8-sig"),
    "UTF-16": CSV.encode("utf-16"),
    "UTF-16 unmarked": CSV.encode("utf-16-be"),
    "decomposed accent": CSV.replace("ô", "o\u0302", 1),
    "headings": CSV.replace(",".join(HEADER), " Territory ,CONTINENT,Region Bonus,Neighbours,X,Y"),
    "letter case": CSV.replace("Port; Reef", "PORT; reef").replace("NA,North", "NA,NORTH"),
    "spaces": CSV.replace(",", " , ").replace("Mid Land", "Mid\xa0 Land\u200b"),
    "empty rows": "\n\n" + CSV.replace("\n", "\n,,,,,\n\n"),
    "title": "My island; territory, region and more\nDraft 2,,,\n\n" + CSV,
    "comments": "```csv\n" + CSV + "# more to come\n```\n",
    "commas in a list": csv_text(
        [HEADER, *([*r[:3], r[3].replace(";", ","), *r[4:]] for r in ROWS)]
    ),
    "a Python list": csv_text([HEADER, *([*r[:3], r[3].split("; "), *r[4:]] for r in ROWS)]),
    "unquoted commas": spilled(","),
    "unquoted semicolons": spilled(";"),
    "one bonus a region": CSV.replace("North,2", "North,", 2).replace(",3,", ",3.0,"),
    "its own neighbour": CSV.replace("Port; Reef", "Port; Reef; Mid Land; Port;"),
    "other columns": csv_text([["", *HEADER, "notes"], *([1, *row, "hm"] for row in ROWS)]),
    "xlsx": xlsx_bytes(),
    "xlsx, title": xlsx_bytes([["My island"], [], *([None, *row] for row in (HEADER, *ROWS))]),
    "xlsx, second sheet": xlsx_bytes(change=second_sheet),
    "xlsx, 7 shown as 007": xlsx_bytes(change=shown_as_007),
    "GraphML": graphml_text(),
    "GraphML, UTF-16": graphml_text().encode("utf-16"),
    "Conquest": CONQUEST,
    "Conquest, Windows": CONQUEST.replace("\n", " \r\n").replace("[Terr", "[terr").encode("cp1252"),
    "Domination": DOMINATION,
}


@pytest.mark.parametrize("kind", SAME)
def test_files_as_people_save_them(kind):
    assert parsed(SAME[kind]).to_data() == parsed(CSV).to_data()


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph])
def test_a_graph(kind):
    graph = isle_graph(kind)
    assert rx.load_map(graph).to_data() == parsed(CSV).to_data()
    assert nx.utils.graphs_equal(graph, isle_graph(kind))


def test_a_data_frame():
    frame = pd.DataFrame(ROWS, columns=HEADER).replace("", None)
    for each in (frame, frame.set_index("territory")):
        assert rx.load_map(each).to_data() == parsed(CSV, "Own map.csv").to_data()


def test_a_bare_graph_is_one_region():
    board = rx.load_map(nx.grid_2d_graph(2, 2))
    assert board.neighbors["(0, 0)"] == ("(0, 1)", "(1, 0)")
    assert [region.bonus for region in board.regions.values()] == [0]


def test_graphml_takes_names_from_labels():
    graph = nx.convert_node_labels_to_integers(isle_graph(), label_attribute="label")
    assert parsed(graphml_text(graph)).to_data() == parsed(CSV).to_data()


def test_names_may_hold_separators():
    names = ["Washington, D.C.", "Tom &amp; Co", "Kiel/Plön"]
    board = parsed(table(["Hub", "R", 1, ", ".join(names)], *([n, "R", 1, ""] for n in names)))
    assert board.neighbors["Hub"] == tuple(sorted(names))


REFUSED = [
    (
        CSV.replace("Port; Reef", "Prot; Reef"),
        r"Row 5: the neighbour 'Prot' .* Did you mean 'Port'",
    ),
    (
        "Title\n\n" + CSV.replace("Reef,South End,3", "Reef,South End,4"),
        r"Row 9: .* 4, .* in row 7",
    ),
    (CSV.replace(",Mid Land,", ",,"), r"2 parts. \(1\) 007, Côte Sud and NA; \(2\) Mid Land, Port"),
    (CSV + "port,North,2,NA,1,1", "Row 8: port is listed twice, first in row 6"),
    (CSV.replace("007,North,2", "007,Nroth,"), "Row 3: the region Nroth has no bonus.* 'North'"),
    (CSV.replace("007,North", "007,"), "Row 3: 007 has no region"),
    (CSV.replace("\n007,", "\n,"), "Row 3: the territory has no name"),
    (CSV.replace("007,North,2", "007,North,2.5"), "Row 3: region_bonus must be a whole .* '2.5'"),
    (CSV.replace("007,North,2", '007,North,"1,000"'), "Row 3: region_bonus must be"),
    (CSV.replace(",30,55", ",30,"), "Row 3: it has only one of x and y"),
    (CSV.replace(",30,55", ",30,inf"), "Row 3: y must be a plain number"),
    (CSV.replace(",30,55", ',30,"1,055"'), "Row 3: .* thousands or decimals"),
    (CSV.replace("Port; Reef", "Port, Reef"), "Row 5: it has more cells than the header"),
    (CSV.replace("Port; Reef", '"Port; Reef'), "Row 5: a quotation mark is never closed"),
    (CSV.replace("region,", "zone,"), "Row 1: the header has no column region, only .*'zone'"),
    (CSV.replace(",x,", ",region,"), "Row 1: two columns are headed region"),
    (CSV.replace("\nReef", "\nRe\x07ef"), "Row 7: .* control character"),
    (CSV.replace("Reef", "Wild card #1"), "Row 7: 'Wild card #1' is the name of a wild card"),
    ('<?xml version="1.0"?>\n<svg><path id="Reef"/></svg>', "a picture.*CSV.*GraphML"),
    (b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
    ('{"nodes": []}', "JSON .*CSV"),
    (",A,B,C\nA,0,1,1\nB,1,0,maybe\nC,1,0,0", "Row 3: under 'C', write 1"),
    (",A,B,C,E\nA,0,1,1,1\nB,1,0,0,0\nC,1,0,0,0\nD,1,0,0,0", "Row 2: the neighbour 'E'"),
    ("id,name,borders\n1,A,2\n2,B,1\n2,C,1", "Row 2: '2' is the id of both B and C"),
    ("from,to\nA,B\nB,", "Row 3: the neighbour has no name"),
    ("a,b\n1,2", "No row has the headings"),
    (table(), "0 territories"),
    ("", "It is empty"),
    (b"\xd0\xcf\x11\xe0", "old xls"),
    (xlsx_bytes()[:900], "damaged"),
    (xlsx_bytes([HEADER, [date(2020, 3, 1), "R", 1]]), "Row 2: the territory must be text"),
    (graphml_text()[:400], "damaged"),
    (graphml_text().replace('target="Port"', 'target="Prot"'), "'Prot' has no region.* 'Port'"),
    ('<!DOCTYPE g [<!ENTITY a "b">]><graphml/>', "entities"),
    (CONQUEST.replace("-5,South End", "-5,South Ned"), "Line 18: .* Did you mean 'South End'"),
    (CONQUEST.replace("North=2", "North"), "Line 7: expected a continent and its bonus"),
    (DOMINATION.replace("5 6\n6", "5 9\n6"), "Line 24: '9' is not the number"),
    (DOMINATION.replace("Reef 2", "Reef 3"), "Line 17: there is no continent 3"),
    (DOMINATION.partition("[borders]")[0], r"no \[borders\] section"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[each[1] for each in REFUSED])
def test_a_fault_is_named_with_its_place(content, message):
    with pytest.raises(FileError, match=f"Cannot load the map isle.csv.*{message}"):
        parsed(content)


@pytest.mark.parametrize(
    ("source", "message"),
    [("nowhere.csv", "Cannot read"), ("leson", "'lesson'"), (7, "Expected a map's file name")],
)
def test_other_sources_are_refused(source, message):
    with pytest.raises(rx.RulesError, match=message):
        rx.load_map(source)


def swollen():
    file = io.BytesIO(xlsx_bytes())
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/padding.xml", bytes(51 * 10**6))
    return file.getvalue()


MANY = range(2_001)
TOO_LARGE = [
    (lambda: table(*([n, "R", 1, n + 1] for n in MANY)), "2,000 territories"),
    (lambda: graphml_text(nx.path_graph(MANY)), "2,000 territories"),
    (lambda: CONQUEST + "".join(f"T{n},1,1,North\n" for n in MANY), "2,000 territories"),
    (lambda: table(*([n, "R", 1, ";".join(map(str, range(n)))] for n in range(202))), "borders"),
    (lambda: table(["x" * 201, "R", 1, ""]), "200 characters"),
    (lambda: bytes(50 * 10**6 + 1), "50 MB"),
    (swollen, "unpacks to more than the limit of 50 MB"),
]


@pytest.mark.parametrize(("make", "message"), TOO_LARGE)
def test_limits_are_refused_before_anything_is_drawn(make, message, monkeypatch):
    monkeypatch.delattr("explorer.maps.building.laid_out")
    with pytest.raises(FileError, match=message):
        parsed(make())


@pytest.mark.parametrize("name", ["mine.csv", "mine.xlsx"])
def test_the_template_is_the_lesson_map_and_never_replaces_work(tmp_path, name):
    path = rx.map_template(tmp_path / name)
    assert rx.load_map(path).to_data() == rx.load_map("lesson").to_data() | {"name": "mine"}
    before = path.read_bytes()
    assert rx.map_template(path) == path  # so that a notebook can be run again
    with pytest.raises(FileError, match="may hold your work"):
        rx.map_template(path, start_from="world")
    assert path.read_bytes() == before


def test_a_template_holds_no_formula(tmp_path):
    names = ["=1+1", "'=2", "@x", "-y", "007", "<b>a;b</b>"]
    graph = nx.path_graph(names)
    nx.set_node_attributes(graph, {n: {"region": "+R", "bonus": -1} for n in names})
    board = rx.load_map(graph)
    for name in ("a.csv", "a.xlsx"):
        assert rx.load_map(rx.map_template(tmp_path / name, board)).places == board.places
    text = pd.read_csv(tmp_path / "a.csv", dtype=str)[["territory", "region", "neighbors"]]
    assert not text.stack().str.match(r"[=+\-@]").any()
    kinds = {cell.data_type for row in load_workbook(tmp_path / "a.xlsx").active for cell in row}
    assert kinds == {"s", "n"}


def test_a_name_that_a_workbook_took_for_a_formula_stays_text():
    board = parsed(xlsx_bytes([HEADER, ["=1+1", "R", 1, "B"], ["B", "R", 1, "=1+1"]]))
    assert board.territories == ("=1+1", "B")
