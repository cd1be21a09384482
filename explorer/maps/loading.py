"""Loading a map from whatever holds one, and writing a table to start from."""

import codecs
import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path, PurePath
from typing import Any

import networkx as nx

from explorer.core.errors import FileError, RulesError
from explorer.core.files import PathLike, as_path, read_bytes, write_atomically
from explorer.maps import graphs, map_files, sheets
from explorer.maps.board import Board, OwnMap, packaged, world
from explorer.maps.building import built
from explorer.maps.draft import Draft
from explorer.maps.stored import read_data
from explorer.maps.values import MAX_BYTES, MapError, quoted, tidy

SUFFIXES = (".csv", ".tsv", ".xlsx", ".graphml", ".map")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAVE_AGAIN = "Save it as CSV (UTF-8) or xlsx."


@cache
def lesson() -> Board:
    return built(read_data(packaged(__package__, "lesson")))


SHIPPED = {"lesson": lesson, "world": world}


def load_map(source: Any) -> Board:
    """A map for `rules.with_map`.

    `source` is a file (CSV, xlsx, GraphML, or a Conquest or Domination `.map`), a networkx graph,
    a DataFrame, or the name of a map that comes with the package: "lesson" or "world".

    A table has a row for each territory, and the columns `territory`, `region`, `region_bonus` and
    `neighbors`; `x` and `y` are optional. A graph's nodes have those as attributes.
    """
    if isinstance(source, str) and source.strip().casefold() in SHIPPED:
        return SHIPPED[source.strip().casefold()]()
    if isinstance(source, str | os.PathLike):
        path = as_path(source)
        if not path.suffix and not os.path.lexists(path):
            raise FileError(
                f"There is no file {path}. The maps that ship are 'lesson' and 'world'."
            )
        return parse_map(read_bytes(path, MAX_BYTES), str(path))
    try:
        return _from_object(source)
    except MapError as error:
        raise RulesError(f"Cannot use this map. {error}") from None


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
        return built(sheets.read_frame(source, _title("")))
    raise RulesError(
        f"Expected a map's file name, a networkx graph or a DataFrame, not {quoted(source)}."
    )


def parse_map(content: bytes, name: str) -> Board:
    """A map from a file's bytes. The content tells the format, since names often mislead."""
    try:
        return built(_read(content, PurePath(name)))
    except MapError as error:
        raise FileError(f"Cannot load the map {name}. {error}") from None


def _title(name: str) -> str:
    return tidy("".join(each for each in tidy(name) if each.isprintable())) or "Own map"


def _read(content: bytes, path: PurePath) -> Draft:
    title = _title(path.stem)
    if len(content) > MAX_BYTES:
        raise MapError(f"It is larger than the limit of {MAX_BYTES // 10**6} MB.")
    if content.startswith(b"PK\x03\x04"):
        return sheets.read_xlsx(content, title)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise MapError(f"It is an old xls workbook, or has a password. {_SAVE_AGAIN}")
    text = _decoded(content)
    start = text[:100_000].lstrip()
    if not start:
        raise MapError("It is empty. rx.map_template('my_map.csv') writes a file to start from.")
    if start.startswith("<") and (path.suffix.lower() == ".graphml" or "<graphml" in start):
        return graphs.read_graphml(text, title)
    if path.suffix.lower() == ".map" or map_files.HEADING.search(start):
        return map_files.read_map_file(text, title)
    return sheets.read_csv(text, title)


def _decoded(content: bytes) -> str:
    """Unicode in any form, an encoding that XML declares, or else that of Western Windows."""
    encodings = [encoding for mark, encoding in _MARKS if content.startswith(mark)][:1]
    if not encodings and b"\0" in content[:2]:
        encodings = ["utf-16-be" if content[0] == 0 else "utf-16-le"]
    declared = re.match(rb"""\s*<\?xml[^>]{0,50}encoding=["']([\w-]{1,20})""", content[:200])
    for encoding in encodings or ["utf-8", *([declared[1].decode()] if declared else []), "cp1252"]:
        try:
            text = content.decode(encoding).lstrip("\ufeff")
        except (UnicodeError, LookupError):
            continue
        if "\0" in (text := text.rstrip("\0")):
            line = text.count("\n", 0, text.index("\0")) + 1
            raise MapError(f"Line {line}: it is damaged, or is not text. {_SAVE_AGAIN}")
        # Western words never have such runs. They are another alphabet, or UTF-8, misread.
        if encoding == "cp1252" and (odd := re.search(r"[^\0-\xa0]{4}|Ã[\xa1-\xbf]", text)):
            line = text.count("\n", 0, odd.start()) + 1
            raise MapError(f"Line {line}: its letters are in an unknown encoding. {_SAVE_AGAIN}")
        return text
    raise MapError(f"It is damaged, or is not text in a known encoding. {_SAVE_AGAIN}")


def map_template(path: PathLike, start_from: Any = "lesson") -> Path:
    """Write a map as a CSV or xlsx table to edit, and return its path.

    `start_from` is anything that `load_map` takes. A file with other content is never replaced.
    """
    target = as_path(path)
    write = {".csv": sheets.as_csv, ".xlsx": sheets.as_xlsx}.get(target.suffix.lower())
    if write is None:
        raise FileError(f"A template is a .csv or an .xlsx file, so {target} needs another ending.")
    content = write(load_map(start_from))
    if not os.path.lexists(target):
        return write_atomically(target, content)
    if not _holds(target, content):
        raise FileError(f"{target} exists, and may hold your work. Choose another name.")
    return target


def _holds(path: PathLike, content: bytes) -> bool:
    """Whether a file holds this map. A workbook's bytes differ each time that it is written."""
    name = PurePath("map")
    try:
        return _read(read_bytes(path, MAX_BYTES), name).checked() == _read(content, name).checked()
    except RulesError:
        return False
