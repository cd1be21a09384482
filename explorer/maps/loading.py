"""Loading a map from whatever holds one."""

import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import PurePath
from typing import Any

import networkx as nx

from explorer.core import sheets
from explorer.core.errors import FileError, RulesError
from explorer.core.files import File, Unreadable, as_path, decoded, opened
from explorer.maps import graphs, map_files, rows
from explorer.maps.board import Board, OwnMap, packaged, world
from explorer.maps.building import built
from explorer.maps.draft import Draft
from explorer.maps.stored import read_data
from explorer.maps.values import MapError, quoted, tidy

SUFFIXES = (".csv", ".tsv", ".xlsx", ".graphml", ".gml", ".map")
_FORMATS = (
    "A map is a table (CSV or xlsx), a graph (GraphML or GML), or a Conquest or Domination .map "
    "file. rx.map_template('my_map.csv') writes one to start from."
)
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|%PDF|BM....\0\0\0\0|RIFF....WEBP|II\*\0|MM\0\*", re.DOTALL
)


@cache
def lesson() -> Board:
    return built(read_data(packaged(__package__, "lesson")))


SHIPPED = {"lesson": lesson, "world": world}


def load_map(source: Any, encoding: str | None = None) -> Board:
    """A map for `rules.with_map`.

    `source` is a file (CSV, xlsx, GraphML, GML, or a Conquest or Domination `.map`), a networkx
    graph, a DataFrame, or the name of a map that comes with the package: "lesson" or "world".
    `encoding`, such as "cp1250", overrules the guess at how a file's letters are encoded.

    A table has a row for each territory, and the columns `territory`, `region`, `region_bonus` and
    `neighbors`; `x` and `y` are optional. A graph's nodes have those as attributes. A matrix of
    neighbours or a list of borders will do too.
    """
    if isinstance(source, str) and source.strip().casefold() in SHIPPED:
        return SHIPPED[source.strip().casefold()]()
    if not isinstance(source, str | os.PathLike | File):
        try:
            return _from_object(source)
        except MapError as error:
            raise RulesError(f"Cannot use this map. {error}") from None
    if not isinstance(source, File) and not (as_path(source).suffix or os.path.lexists(source)):
        raise FileError(f"There is no file {source}. The maps that ship are 'lesson' and 'world'.")
    file = opened(source, sheets.MAX_BYTES)
    try:
        return built(_read(file, encoding))
    except (MapError, Unreadable) as error:
        cause = error.cause if isinstance(error, Unreadable) else error
        raise FileError(f"Cannot load the map {file.name}. {cause}") from None


def _from_object(source: object) -> Board:
    if isinstance(source, OwnMap) or source is world():
        return source
    if isinstance(source, Board):
        source = source.to_data()
    if isinstance(source, Mapping):
        return world() if source == world().to_data() else built(read_data(source))
    if isinstance(source, nx.Graph):
        return built(graphs.read_graph(source, _title(str(source.name))))
    import pandas as pd

    if isinstance(source, pd.DataFrame):
        if source.index.equals(source.columns) and len(source) > 1:  # a matrix, maybe by number
            source = source.rename_axis("territory")
        return built(rows.read_table(sheets.read_sheet(source, rows.is_heading), _title("")))
    raise RulesError(
        f"Expected a map's file name, a networkx graph or a DataFrame, not {quoted(source)}."
    )


def _title(name: str) -> str:
    return tidy("".join(each for each in tidy(name) if each.isprintable())) or "Own map"


def _read(file: File, encoding: str | None) -> Draft:
    """The content tells the format, since names often mislead."""
    path = PurePath(file.name)
    title, suffix = _title(path.stem), path.suffix.lower()
    if sheets.is_workbook(file):
        return rows.read_table(sheets.read_sheet(file, rows.is_heading), title)
    picture = MapError(f"It is a picture, which does not say what borders what. {_FORMATS}")
    if _PICTURE.match(file.content):
        raise picture
    text = decoded(file, encoding, "rx.load_map(path, encoding='cp1252')")
    start = text[:100_000].lstrip()
    if not start:
        raise MapError(f"It is empty. {_FORMATS}")
    if start.startswith("<") and (suffix == ".graphml" or "<graphml" in start):
        return graphs.read_graphml(text, title)
    if start.startswith("<") and re.search("<(svg|mxfile)", start):
        raise picture
    if kind := re.match(r'(?P<XML><[?!])|(?P<JSON>\[?\s*\{\s*")', start):
        raise MapError(f"It is {kind.lastgroup} of a kind that is not read. {_FORMATS}")
    if suffix == ".gml" or graphs.GML.search(start[:1000]):
        return graphs.read_gml(text, title)
    if suffix == ".map" or map_files.HEADING.search(start):
        return map_files.read_map_file(text, title)
    return rows.read_table(sheets.text_sheet(file.name, text, rows.is_heading), title)
