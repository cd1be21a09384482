import pytest

import explorer as rx
from tests.maps.boards import assert_is_carried, played, survivors, upload

WORDS, COMBINED = rx.rules("scrabbleship"), rx.rules("scrabbleshipopolyrisk")


def grid(size, mark="TW"):
    rows = ([mark if x == y else "." for x in range(size)] for y in range(size))
    return "\n".join(map(" ".join, rows))


@pytest.mark.parametrize("suffix", ["txt", "csv", "xlsx"])
def test_the_template_is_the_stock_board(tmp_path, suffix):
    copy = rx.load_map(rx.map_template(tmp_path / f"mine.{suffix}", start_from="scrabbleship"))
    assert copy.grid[:2] == ("W..l...W...l..W", ".w...L...L...w.")
    if suffix == "txt":
        for rules in (WORDS, WORDS.tweak("small_board")):
            assert played(rules.with_map(copy)) == played(rules)


@pytest.mark.parametrize(
    "text",
    [
        grid(8, "3w"),
        "My board\n\n" + grid(8).replace(" ", ";").replace(".", ""),
        grid(8, "W").replace(" ", ""),
        grid(8, "W"),
        ",," + grid(8).replace(" ", ",").replace("\n", "\n,,"),
    ],
)
def test_a_grid_is_read_however_it_is_typed(text):
    assert rx.load_map(upload(text)).grid == rx.load_map(upload(grid(8))).grid


def test_an_empty_row_of_a_table_is_plain_where_the_square_needs_it():
    text = "TW,,,,,,TW\n,,,,,,\n,,DL,,DL,,\n,,,DW,,,\n,,DL,,DL,,\n,,,,,,\nTW,,,,,,TW\n"
    assert rx.load_map(upload(text)).grid[:4] == ("W.....W", ".......", "..l.l..", "...w...")


@pytest.mark.parametrize("rules", [WORDS, COMBINED])
def test_the_premiums_score(rules):
    def first_points(mark):
        own = rules.with_map(upload((" ".join([mark] * 11) + "\n") * 11))
        own = own.tweak(max_rounds=1, bingo_points=0)
        return rx.Game(own, ["random"] * 3, seed=1).play().players().points[0]

    assert first_points("DL") == 2 * first_points(".") > 0


@pytest.mark.parametrize("size", [7, 26])
@pytest.mark.parametrize("bot", ["balanced", "random"])
def test_the_smallest_and_largest_boards_play(size, bot):
    rules = WORDS.with_map(upload(grid(size)))
    assert rules.params.grid_size == size
    assert played(rules, [bot] * 2, rounds=6)
    assert "rows and columns 3 to 12" not in rules.rulebook()._repr_html_()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (grid(6), "7 to 26 rows, and this has 6"),
        (grid(27), "this has 27"),
        (grid(8).replace(". TW .", ". QW .", 1), "Row 2, column 2: 'QW'"),
        (grid(8).replace(". TW .", "TW .", 1), "Row 2: it has 7 squares"),
        (grid(8) + "\n. . . . . . . .", "it has 8 squares, but there are 9 rows"),
    ],
)
@pytest.mark.parametrize("rules", [WORDS, COMBINED])
def test_a_grid_that_cannot_be_played_is_refused(rules, text, cause):
    with pytest.raises(rx.RulesError, match=cause):
        rules.with_map(upload(text))


def test_files_carry_the_word_board_alone_or_with_a_map(tmp_path):
    nine = upload(grid(9))
    both = COMBINED.with_map(nine).with_map("lesson")
    assert both == COMBINED.with_map("lesson").with_map(nine) != COMBINED.with_map("lesson")
    assert (both.params.grid_size, len(both.design.board.territories)) == (9, 12)
    for number, rules in enumerate([WORDS.with_map(nine), COMBINED.with_map(nine), both]):
        (folder := tmp_path / str(number)).mkdir()
        assert_is_carried(rules, folder)


def test_a_damaged_grid_is_refused_or_is_stored_whole():
    fitted = list(survivors(WORDS, grid(8), 300, ["DL", ".", "W", ";"]))
    assert 3 < len(fitted) < 280
    for rules in fitted:
        assert WORDS.with_map(rules.design.map_data()) == rules
