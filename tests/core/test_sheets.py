"""One table, however it was saved, and text in whatever encoding."""

import warnings

import pandas as pd
import pytest
from hypothesis import given

import explorer as rx
from explorer.core.errors import FileError
from explorer.core.files import File, decoded
from explorer.core.sheets import WRITTEN, heading, read_sheet, written
from tests.maps.makers import csv_text, cuts, damaged, seeded, xlsx_bytes

ROWS = [["Team", "Winner", "Rounds"], ["Red", "Zoë", "12"], ["Red", "Bo", "7"], ["Blue", None, "9"]]
CSV = csv_text(ROWS)


def merged(book):
    book.active.insert_rows(1)
    book.active["A1"] = "Tuesday"
    for cells in ("A1:C1", "A3:A4", "A5:A7"):
        book.active.merge_cells(cells)


SAVED = {
    "commas": CSV,
    "semicolons": "sep=;\n" + csv_text(ROWS, delimiter=";"),
    "tabs": csv_text(ROWS, delimiter="\t").encode("utf-16"),
    "title": "Nights, 2026\n\n" + CSV.replace("\n", "\r\n,,\r\n") + "# more to come\n\x1a",
    "header again": CSV.replace("Blue", "Team,Winner,Rounds\nBlue"),
    "markdown": "| Team | Winner | Rounds |\n|---|:---:|---|\n|Red|Zoë|12|\n|Red|Bo|7|\n|Blue||9|",
    "xlsx": xlsx_bytes(ROWS, lambda book: book.create_sheet("Empty", 0)),
    "merged cells": xlsx_bytes(ROWS, merged),
    "line breaks": xlsx_bytes([[c and f"{c}_x000D_\n" for c in row] for row in ROWS]),
    "frame": pd.DataFrame(ROWS[1:], columns=ROWS[0]),
    "indexed frame": pd.DataFrame(ROWS[1:], columns=ROWS[0]).set_index("Team"),
    **{suffix: written(ROWS, suffix) for suffix in WRITTEN},
}


def source(content):
    content = content.encode() if isinstance(content, str) else content
    return File("nights", content) if isinstance(content, bytes) else content


@pytest.mark.parametrize("known", [None, lambda cell: heading(cell) in ("winner", "rounds")])
@pytest.mark.parametrize("how", SAVED)
def test_a_table_is_the_same_however_it_was_saved(how, known):
    sheet = read_sheet(source(SAVED[how]), known)
    named = [(at, heading(cell)) for at, cell in enumerate(sheet.header.cells) if cell]
    assert [{name: row.cells[at] for at, name in named} for row in sheet.rows] == [
        dict(zip(("team", "winner", "rounds"), row, strict=True)) for row in ROWS[1:]
    ]


def test_rows_have_the_numbers_that_a_spreadsheet_shows():
    sheet = read_sheet(source('Title\n\na;b\n"two\nlines";1,5\n\nc;2,5'))
    assert [row.number for row in (sheet.header, *sheet.rows)] == [3, 4, 6]
    assert sheet.separator == ";" and sheet.all_rows[0].cells == ("Title",)


@pytest.mark.parametrize("suffix", WRITTEN)
def test_text_that_looks_like_a_formula_comes_back_as_it_was(suffix):
    rows = [("name", "note"), ("=1+1", "'=2"), ("007", "@x")]
    assert [row.cells for row in read_sheet(source(written(rows, suffix))).all_rows] == rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_is_read_without_a_word(encoding):
    with warnings.catch_warnings(action="error"):
        assert decoded(File("a", CSV.replace("\n", "\r\n").encode(encoding))) == CSV


def test_a_guess_is_told_and_can_be_overruled():
    file = File("a.csv", "Łąka,Przełęcz,Wzgórze\n".encode("iso8859-2"))
    with pytest.warns(rx.RulesWarning, match=r"a.csv .* read as cp12.*'Wzgórze'.*as in encoding=1"):
        decoded(file, example="encoding=1")
    with warnings.catch_warnings(action="error"):
        assert decoded(file, "iso8859-2") == "Łąka,Przełęcz,Wzgórze\n"
    for encoding, cause in [("utf-8", "is not utf-8 text"), ("klingon", "no encoding called")]:
        with pytest.raises(FileError, match=cause):
            decoded(file, encoding)


@pytest.mark.parametrize("how", ["title", "tabs", "merged cells"])
@seeded
@given(cuts=cuts)
def test_a_damaged_file_gives_rows_or_our_own_error(how, cuts):
    try:
        sheet = read_sheet(source(damaged(source(SAVED[how]).content, cuts)))
    except FileError as error:
        assert "nights" in str(error)
    else:
        assert all(row.number > sheet.header.number for row in sheet.rows)
        assert all(any(cell is not None for cell in row.cells) for row in sheet.rows)
