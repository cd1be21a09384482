import pandas as pd
import pytest

import explorer as rx
from explorer.games.subnautica.symbols import source
from tests.maps.boards import assert_is_carried, played, survivors, upload

SEA = rx.rules("subnautica")
GRID = ["SSK.", "S.KK", ".RRB", "DRBB"]
CSV = "S,S,K,.\nS,.,K,K\n.,R,R,B\nD,R,B,B\n"


def board(text):
    return SEA.with_map(upload(text)).design.board


@pytest.mark.parametrize("suffix", ["txt", "csv", "xlsx"])
def test_the_template_is_the_stock_seabed(tmp_path, suffix):
    path = rx.map_template(tmp_path / f"mine.{suffix}", start_from="subnautica")
    copy, stock = rx.load_map(path), SEA.design.board
    assert list(copy.neighbors.items()) == list(stock.neighbors.items())
    assert list(copy.regions.items()) == list(stock.regions.items())
    if suffix == "txt":
        assert played(SEA.with_map(path)) == played(SEA)
        assert rx.map_template(tmp_path / "again.txt", path).read_text() == path.read_text()


def test_every_second_row_is_shifted_right():
    own = board(CSV)
    assert own.neighbors["S1"] == ("S2", "S3")
    assert own.neighbors["S3"] == ("R1", "S1", "S2")
    assert own.within("S1", 2) == ("S2", "S3", "K1", "R1")
    assert len(own.regions) == 5


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(GRID),
        "SSK\nS KK\n RRB\nDRBB",
        "S S K .\nS . K K\n. R R B\nD R B B",
        "  S S K\n   S   K K\n    R R B\n   D R B B",
        "S S  K .\nS . K K\n. R R B\nD R B B",
        "Our second seabed\n\n# after Tuesday\nssk.\r\ns.kk\r\n\r\n.rrb\r\ndrbb\r\n",
        "Our seabed;;;\n;;;\nS;S;K;\nS;;K;K\n;R;R;B\nDunes;R;B;B\n",
        "S\tS\tK\nS\t\tK\tK\n\tR\tR\tB\nD\tR\tB\tB\n",
        pd.DataFrame(map(list, GRID)).to_csv(),
        "S S K .  # the top, by the pod\nS . K K\n. R R B\nD R B B",
        "  a b c d\n1 S S K .\n2  S . K K\n3 . R R B\n4  D R B B",
    ],
)
def test_a_grid_is_read_however_it_is_typed(text):
    assert board(text).to_data()["grid"] == GRID


@pytest.mark.parametrize("label", ["{} ", "{:2} ", "{:<3}"])
def test_the_numbers_of_the_rows_move_no_hex(label):
    text = "\n".join(label.format(n) + row for n, row in enumerate(GRID * 3, start=1))
    assert board(text).to_data()["grid"] == GRID * 3


def test_a_row_of_unknown_names_is_not_left_out_in_silence():
    with pytest.warns(rx.RulesWarning, match="Shallows Kelp Kelp"):
        assert board("Shallows,Kelp,Kelp\n" + CSV).to_data()["grid"] == GRID


def test_a_first_row_that_is_drawn_indented_is_the_shifted_one():
    assert board(" S S\nK K").neighbors["S1"] == ("K1", "K2", "S2")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SSXX\nSSKK\nSSKK", "Row 1, column 3: 'X' means nothing"),
        ("\n" + CSV.replace("D", "Q"), "Row 5, column 1: 'Q' .* D Dunes"),
        ("SSS..\nSS..K", "Row 2, column 5: this hex is not connected"),
        ("S S S S\nS S  S\nS S S S", "Row 2: its spaces"),
        ("Safe Shallows,Kelp Forest,Kelp\n" + CSV, "Row 1, column 3: 'Kelp' means nothing"),
        ("SSK", "3 tiles"),
        ("", "0 tiles"),
        (("S" * 80 + "\n") * 80, "limit of 5,000 hexes"),
        ("S\n" * 2000, "limit of 1,000 rows"),
    ],
)
def test_a_grid_that_cannot_be_played_is_refused(text, cause):
    with pytest.raises(rx.RulesError, match=cause):
        board(text)


def test_a_small_seabed_seats_fewer_and_shares_its_tiles_evenly():
    rules = SEA.with_map(upload("SSK\nSKK\nRRB"))
    game = rx.Game(rules.tweak(max_rounds=1), 4, seed=1).play()
    assert game.events("drafted").seat.tolist() == [0, 1, 2, 3, 3, 2, 1, 0]
    with pytest.raises(rx.RulesError, match="2 to 4 players"):
        rx.Game(rules, 5)


def test_a_creatures_card_names_only_the_biomes_of_the_seabed():
    rules = SEA.with_map({"name": "Mine", "grid": GRID})
    assert source(rules, "reaper") == "One a turn for every 8 tiles of Dunes."
    assert source(rules, "biter") == "One a turn for every tile of Bloodgrass."
    assert source(rules, "warper") == "No biome here yields it."


def test_files_carry_the_seabed(tmp_path):
    assert_is_carried(SEA.tweak(reaper_hp=9).with_map(upload("SSKKRRBB\n" * 6)), tmp_path)


def test_a_board_of_another_kind_is_refused_with_the_way_to_make_one():
    with pytest.raises(rx.RulesError, match="start_from='subnautica'"):
        SEA.with_map(rx.load_map("lesson"))


@pytest.mark.parametrize("text", [CSV, "S S K K\n S . K K\nR R R B\n D R B B\n"])
def test_a_damaged_grid_is_refused_or_plays(text):
    fitted = list(survivors(SEA, text, 150, "SKx.;é"))
    assert 10 < len(fitted) < 140
    for rules in fitted:
        assert SEA.with_map(rules.design.board.to_data()) == rules
    for rules in fitted[:6]:
        assert played(rules, 2, rounds=2)
