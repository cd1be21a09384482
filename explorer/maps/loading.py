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
from explorer.core.files import File, as_path, decoded, opened
from explorer.maps import graphs, map_files, rows
from explorer.maps.board import Board, OwnMap, packaged, world
from explorer.maps.building import built
from explorer.maps.draft import Draft
from explorer.maps.kinds import explained, title_of
from explorer.maps.stored import KEYS, read_data
from explorer.maps.values import MapError, quoted

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".graphml", ".gml", ".map")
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
    """A map of territories and regions. `rx.load_map` tells of the sources."""
    if isinstance(source, str) and source.strip().casefold() in SHIPPED:
        return SHIPPED[source.strip().casefold()]()
    if not isinstance(source, str | os.PathLike | File):
        with explained(source):
            return _from_object(source)
    if not isinstance(source, File) and not (as_path(source).suffix or os.path.lexists(source)):
        raise FileError(f"There is no file {source}. The maps that ship are 'lesson' and 'world'.")
    file = opened(source, sheets.MAX_BYTES)
    with explained(file):
        return built(_read(file, encoding))


def _from_object(source: Any) -> Board:
    if isinstance(source, OwnMap) or source is world():
        return source
    if isinstance(source, Board):  # another game's, of which only the map itself is taken
        source = {key: part for key, part in Board.to_data(source).items() if key in KEYS}
    if isinstance(source, Mapping):
        return world() if source == world().to_data() else built(read_data(source))
    if isinstance(source, nx.Graph):
        return built(graphs.read_graph(source, title_of(str(source.name))))
    if sheets.is_pandas(source):
        if source.index.equals(source.columns) and len(source) > 1:  # a matrix, maybe by number
            source = source.rename_axis("territory")
        return built(rows.read_table(sheets.read_sheet(source, rows.is_heading), title_of("")))
    raise RulesError(
        f"Expected a map's file name, a networkx graph or a DataFrame, not {quoted(source)}."
    )


def _read(file: File, encoding: str | None) -> Draft:
    """The content tells the format, since names often mislead."""
    path = PurePath(file.name)
    title, suffix = title_of(path.stem), path.suffix.lower()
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
