import csv

import pytest

import explorer as rx
from explorer.games.westeros.sheet import sheet_of
from tests.maps.boards import MARKUP, as_csv, assert_is_carried, played, realm, survivors, upload

RULES = rx.rules("westeros")
STOCK = RULES.design.board


def edited(rows, changes):
    by_name = {row["territory"]: dict(row) for row in rows}
    for name, cells in changes.items():
        by_name.setdefault(name, {"territory": name}).update(cells)
    return RULES.with_map(upload(as_csv(list(by_name.values()))))


def stock_with(changes):
    return edited(STOCK.to_data()["territories"], changes)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_the_template_is_the_stock_board(tmp_path, suffix):
    copy = rx.load_map(rx.map_template(tmp_path / f"mine.{suffix}", start_from="westeros"))
    for part in ("territories", "houses", "towns", "ports", "gate", "latitude", "by_land"):
        assert getattr(copy, part) == getattr(STOCK, part)
    assert [*copy.shores.items()] == [*STOCK.shores.items()]
    assert not copy.generated
    if suffix == "csv":
        assert played(RULES.with_map(copy), rounds=6) == played(RULES, rounds=6)


def test_one_line_adds_a_territory():
    row = {"region": "Dorne", "town": "x", "white_lines": "Sunspear"}
    rules = stock_with({"Stepstones": row})
    board = rules.design.board
    assert (board.neighbors["Stepstones"], board.by_land["Stepstones"]) == (("Sunspear",), ())
    assert board.places["Pyke"]["rings"] == STOCK.places["Pyke"]["rings"]
    assert board.leagues("Stepstones", "Sunspear") == 0
    assert "Stepstones" in rx.Game(rules.tweak(max_rounds=1), seed=1).play().figure().to_json()


def test_one_cell_moves_a_port_along_the_coast_or_opens_or_closes_one():
    moved = stock_with({"Oldtown": {"port_order": 1.5}}).design.board
    assert moved.ports[:3] == ("Wolfswood", "Oldtown", "Cape Kraken")
    assert moved.leagues("The Arbor", "Wolfswood") == 1
    with pytest.warns(rx.RulesWarning, match="no port_order for Crakehall"):
        opened = stock_with({"Crakehall": {"port": "yes"}})
    assert opened.design.board.ports[5:8] == ("Casterly Rock", "Crakehall", "Oldtown")
    assert opened.tweak(ship_range=14)
    assert "Crakehall" in rx.Game(opened.tweak(max_rounds=1), seed=1).play().figure().to_json()
    with pytest.warns(rx.RulesWarning, match="landing of Three Towers|ships of Oldtown"):
        closed = stock_with({"Oldtown": {"port": ""}}).design.board
    assert closed.leagues("The Arbor", "Casterly Rock") == 0


@pytest.mark.parametrize("houses", [2, 7])
def test_the_houses_are_the_seats(tmp_path, houses):
    rules = edited(realm(7, 3, houses), {"T1-1": {"house_order": 1}})
    game = rx.Game(rules, seed=1)
    assert game.seating.names == ("H1", "H0", *(f"H{n}" for n in range(2, houses)))
    assert_is_carried(rules, tmp_path)


@pytest.mark.parametrize("white_lines", ["walkable", "ships_only"])
def test_the_rulebook_and_the_kit_name_nothing_of_the_stock_board(tmp_path, white_lines):
    rules = edited(realm(4, 3, 2), {}).tweak(white_lines=white_lines)
    kit = rx.export_kit(rules, tmp_path / "kit.html").read_text("utf-8")
    words = kit + rules.rulebook().markdown
    names = [*STOCK.territories, *STOCK.regions, *RULES.design.seat_names]
    assert [name for name in names if name.removeprefix("The ") in words] == []
    assert "Each house that has a port starts with a fleet of 1." in kit
    islands = stock_with({"Pyke": {"town": "yes"}}).rulebook().markdown
    assert "The Iron Islanders start with a fleet of 2" in islands


def test_most_names_show_at_once_on_generated_outlines_of_the_stock_boards_size():
    rows = STOCK.to_data()["territories"]
    board = stock_with({row["territory"]: {"x": row["x"] + 1} for row in rows}).design.board
    assert board.generated
    assert [place["x"] - 1 for place in board.places.values()] == [row["x"] for row in rows]
    assert len(sheet_of(board).captions[0]["text"]) >= 40


def test_a_board_without_positions_is_turned_so_that_the_undead_come_from_the_north():
    text = "territory,house,neighbors,undead\nA,One,B\nB,,C\nC,,D\nD,Two,,{}\n"
    with pytest.warns(rx.RulesWarning, match="the undead invade A"):
        unmarked = rx.load_map(upload(text.format("")))
    for board, order in ((unmarked, "ABCD"), (rx.load_map(upload(text.format("yes"))), "DCBA")):
        assert board.gate == order[0]
        sheet = sheet_of(board)  # tall as it is, it has room for the key
        assert sheet.x[1] - sheet.x[0] > 0.9 * (sheet.y[1] - sheet.y[0])
        assert sorted("ABCD", key=lambda name: -board.places[name]["y"]) == [*order]


@pytest.mark.parametrize("players", ["balanced", "random"])
def test_a_bare_board_plays_and_the_undead_invade_its_north(players):
    text = "territory,house,neighbors,x,y\nA,One,B,0,0\nB,One,C,0,1\nC,Two,D,1,2\nD,Two,,0,3\n"
    rules = RULES.tweak(victory_share=1.0, max_rounds=8).with_map(upload(text))
    game = rx.Game(rules, [players] * 2, seed=1).play()
    assert game.territories().shape[0] == 4
    assert rules.design.board.gate == "D"
    assert game.events("undead_arrived").shape[0] > 0
    game.figure()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"T0-1": {"town": "perhaps"}}, "Row 3: town must be yes or no"),
        ({"T1-0": {"port_order": 0}}, "Row 5: T1-0 has the port_order 0, as T0-0 has in row 2"),
        ({"T0-1": {"landing": "T9-0"}}, "Row 3: landing must be a port's name"),
        ({"T0-1": {"neighbors": "T0-9"}}, "Row 3: the neighbour 'T0-9'"),
        ({"T0-2": {"house": "Eighth"}}, "Row 4: with Eighth there are 8 houses"),
        ({"T0-2": {"house": "Undead"}}, "Row 4: the undead are no house"),
        ({"T0-0": {"house_order": 1}, "T0-1": {"house_order": 2}}, "Row 3: the house_order"),
        ({"T0-0": {"undead": "yes"}, "T0-1": {"undead": "yes"}}, "Row 3: the undead invade one"),
        ({"T0-0 citadel": {"neighbors": "T0-0"}}, "Row 23: the rules use the name"),
        ({"Isle": {}}, "not connected.* Isle in row 23"),
    ],
)
def test_a_board_that_cannot_be_played_is_refused(changes, cause):
    with pytest.raises(rx.RulesError, match=cause):
        edited(realm(7, 3, 7), changes)


def test_a_slip_in_a_houses_name_is_mended_or_pointed_out():
    assert stock_with({"Skagos": {"house": "stark."}}).design.board.houses == STOCK.houses
    with pytest.warns(rx.RulesWarning, match="row 3 makes Starck a house. Did you mean Stark"):
        stock_with({"Skagos": {"house": "Starck"}})


def test_one_house_is_too_few():
    with pytest.raises(rx.RulesError, match="It has 1 house"):
        edited(realm(3, 2, 1), {})


def test_names_stay_text(tmp_path):
    row = {"house": MARKUP + "{x}", "port": "yes", "port_order": 9, "neighbors": "T0-0"}
    rules = edited(realm(3, 2, 2), {"=1+1": row, MARKUP: {"neighbors": "T2-1", "undead": "yes"}})
    path = rx.map_template(tmp_path / "mine.csv", rules)
    with path.open(encoding="utf-8-sig") as file:
        assert not any(cell.startswith("=") for row in csv.reader(file) for cell in row)
    assert RULES.with_map(path) == rules
    game = rx.Game(rules.tweak(max_rounds=2), seed=1).play()
    assert "<img" not in rules.rulebook()._repr_html_() + game._repr_html_()
    shown = [t.to_plotly_json() | {"customdata": None} for t in game.figure().data]
    assert "<img" not in str(shown) + str(game.figure().layout)


def test_a_damaged_table_is_refused_or_plays():
    fitted = list(survivors(RULES, as_csv(realm(3, 2, 2)), 150, ["yes", "H1", "T0-0", ";", "-1"]))
    assert 5 < len(fitted) < 140
    for rules in fitted[:12]:
        assert RULES.with_map(rules.design.board.to_data()) == rules
        assert played(rules, rounds=2)


@pytest.mark.parametrize("junk", [None, 1e400, [], {"a": 1}, True, "?"])
def test_damaged_stored_boards_give_our_own_error(junk):
    data = edited(realm(2, 2, 2), {}).design.board.to_data()
    first, *rest = data["territories"]
    for key in ("territory", "x", "town", "port_order", "landing", "neighbors", "white_lines"):
        try:
            board = RULES.with_map(data | {"territories": [first | {key: junk}, *rest]})
        except rx.RulesError as error:
            assert "Row" in str(error) or "not connected" in str(error)
        else:
            assert len(board.design.board.territories) == 4
