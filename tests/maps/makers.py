"""One small map in every format, large ones of any size, and damage to do to a file."""

import csv
import io
import os
from itertools import combinations
from random import Random

import networkx as nx
import numpy as np
import openpyxl
from hypothesis import settings
from hypothesis import strategies as st
from scipy.spatial import Delaunay

HEADER = ["territory", "region", "region_bonus", "neighbors", "x", "y"]
ROWS = [
    ["NA", "North", 2, "007; Côte Sud", 10, 50],
    ["007", "North", 2, "Côte Sud", 30, 55],
    ["Côte Sud", "North", 2, "Mid Land", 22, 35],
    ["Mid Land", "South End", 3, "Port; Reef", 40, 22],
    ["Port", "South End", 3, "Reef", 60, 25],
    ["Reef", "South End", 3, "", 52, 5],
]
BORDERS = [(row[0], other) for row in ROWS for other in row[3].split("; ") if other]
CONQUEST = """[Map]
author=Nobody
image=isle.bmp
wrap=no

[Continents]
North=2
South End=3
Unused=9

[Territories]
NA,10,-50,North,007,Côte Sud
007,30,-55,North,NA,Côte Sud
Côte Sud,22,-35,North,Mid Land

Mid Land,40,-22,South End,Port,Reef
Port,60,-25,South End,Reef,
Reef,52,-5,South End
"""
DOMINATION = """; An isle
name Isle

[files]
pic isle.png

[continents]
North 2 yellow
South_End 3 #00ff00

[countries]
1 NA 1 10 -50
2 007 1 30 -55
3 Côte_Sud 1 22 -35
4 Mid_Land 2 40 -22
5 Port 2 60 -25
6 Reef 2 52 -5

[borders]
1 2 3
2 1 3
3 4
4 5 6
5 6
6
"""


def csv_text(rows=(HEADER, *ROWS), **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return file.getvalue()


def xlsx_bytes(rows=(HEADER, *ROWS), change=lambda book: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(file)
    return file.getvalue()


def isle_graph(kind=nx.Graph):
    graph = kind(name="isle")
    for name, region, bonus, _, x, y in ROWS:
        graph.add_node(name, region=region, region_bonus=bonus, x=x, y=y)
    graph.add_edges_from(BORDERS)
    return graph


def graphml_text(graph=None):
    return "\n".join(nx.generate_graphml(isle_graph() if graph is None else graph))


def continent(count, positions=True, seed=1):
    """A flat map with about five borders a territory, and regions of about twelve."""
    chance, across = Random(seed), round((count * 1.4) ** 0.5)
    points = np.array([divmod(n, across)[::-1] for n in range(count)], dtype=float)
    points += [(chance.uniform(-0.3, 0.3), chance.uniform(-0.3, 0.3)) for _ in points]
    graph = nx.Graph(name=f"Continent of {count}")
    for number, (x, y) in enumerate(points.tolist()):
        region = f"Region {number % across // 4}-{number // across // 3}"
        place = {"x": x, "y": y} if positions else {}
        graph.add_node(f"Land {number}", region=region, region_bonus=5, **place)
    for corners in Delaunay(points).simplices.tolist():
        for one, other in combinations(corners, 2):
            if np.hypot(*(points[one] - points[other])) < 1.65:
                graph.add_edge(f"Land {one}", f"Land {other}")
    return graph


seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=int(os.getenv("EXAMPLES", "40"))
)
SCRAPS = [b"", b",", b";", b'"', b"\n", b"\r", b"\0", b"\xff", b"=", b"-", b"[", b"<", b" ", b"0"]
SCRAPS += [b"1e999", b"nan", b"9" * 5000, "²".encode(), "٣".encode(), "\u200b".encode()]
cuts = st.lists(
    st.tuples(st.integers(0, 9999), st.integers(0, 12), st.sampled_from(SCRAPS) | st.binary()),
    min_size=1,
    max_size=3,
)


def damaged(content, cuts):
    for place, length, scrap in cuts:
        at = place * 7919 % (len(content) + 1)
        content = content[:at] + scrap + content[at + length :]
    return content
