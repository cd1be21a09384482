import csv
import io
import json
import pickle

import pytest

import explorer as rx
from explorer.games.monopoly.board import PRINTED_DECKS, RENTS, STOCK, Card
from explorer.games.monopoly.picture.sheet import GROUP_COLOURS
from tests.maps.boards import MARKUP, as_csv, assert_is_carried, played, survivors, upload

NAMES = "monopoly", "riskopoly", "scrabbleshipopolyrisk"
MONOPOLY, RISKOPOLY, COMBINED = map(rx.rules, NAMES)


def street(name, group, price=100, **more):
    rents = dict(zip(RENTS, (20, 50, 100, 200, 300, 400), strict=True))
    return dict(name=name, kind="street", group=group, price=price, house_cost=50, **rents) | more


def village(**changes):
    """Thirteen squares. Square n is in row n + 2, and `s3={...}` changes square 3."""
    squares = [
        {"name": "Start", "kind": "go"},
        street("=1+1", "Teal"),
        street("Mill {lane}", "teal"),
        {"name": "Luck", "kind": "chance"},
        street(MARKUP, "<b>Alone", advance_card="yes"),
        {"name": "Stocks", "kind": "jail"},
        {"name": "Halt", "kind": "railroad", "price": 150},
        {"name": "Parish", "kind": "community_chest"},
        *(street(f"Row {n}", "Purple", 120) for n in "ABC"),
        {"name": "Constable", "kind": "go_to_jail"},
        {"name": "Tithe", "kind": "luxury_tax"},
    ]
    return as_csv([square | changes.get(f"s{n}", {}) for n, square in enumerate(squares)])


def on(text, rules=MONOPOLY):
    return rules.with_map(upload(text))


def squares_of(text):
    return rx.load_map(upload(text)).squares


@pytest.mark.parametrize(("name", "suffix"), [*zip(NAMES, ("csv", "xlsx", "txt"), strict=True)])
def test_the_template_plays_the_stock_games(tmp_path, name, suffix):
    path, rules = rx.map_template(tmp_path / f"mine.{suffix}", "monopoly"), rx.rules(name)
    copy = rx.load_map(path)
    assert (copy.squares, copy.decks) == (STOCK.squares, STOCK.decks)
    rounds = 30 if name == "monopoly" else 2
    assert played(rules.with_map(path), rounds=rounds) == played(rules, rounds=rounds)


def test_the_stock_cards_are_the_printed_ones_in_their_order():
    assert STOCK.decks == PRINTED_DECKS


def test_cards_follow_the_board():
    rules = on(village())
    chance = rx.load_map(upload(village())).decks["chance"]
    assert [card.square for card in chance if card.effect == "advance_to"] == [0, 4]
    assert {card.kind for card in chance} == {"", "railroad"}  # it has no utility
    assert "Chance has 12 cards and Community Chest 16" in rules.rulebook()._repr_html_()


def test_a_card_that_goes_back_to_go_pays_the_salary():
    back = rx.load_map(upload(village())).decks["chance"].index(Card("move_by", steps=-3))

    def turn(table, seat):
        table.monopoly.position[seat], table.monopoly.decks["chance"][0] = 3, back
        table.rules.land(table, seat, 3)

    rules = on(village()).replace("monopoly_turn", turn).tweak(max_rounds=1)
    assert rx.Game(rules, seed=1).play().players().cash.tolist() == [1700] * 4


def test_the_landing_odds_follow_the_board():
    plain = {"kind": "free_parking"}
    # A die with a face for each square lands evenly, and square 11 hands its share to the jail.
    shares = rx.odds.landing(on(village(s3=plain, s7=plain)), dice="1d13")
    assert (shares * 13).tolist() == pytest.approx([1] * 5 + [2] + [1] * 5 + [0, 1])
    # Of Chance's 12 cards, 2 lead to Go, 1 to square 4, 2 to the railroad and 1 to jail.
    shares = rx.odds.landing(on(village(s7=plain)), dice="1d13")
    assert (shares * 13 * 12)[[0, 3, 4, 5, 6]].tolist() == pytest.approx([14, 6, 13, 25, 14])
    assert "Constable" in shares.figure().to_json()
    assert rx.odds.transition(on(village())).long_run.index[-1] == "12 Tithe"


def test_bots_build_on_it_and_names_stay_text(tmp_path):
    rules = on(village())
    game = rx.Game(rules.tweak(max_rounds=25), seed=1).play()
    log = "\n".join(game.events().text)
    assert "moves to Mill {lane}." in log
    assert f"builds a house on {MARKUP} for $50" in log
    assert played(rules, ["random"] * 3, rounds=8)
    for figure in (game.figure(), rx.odds.landing(rules).figure()):
        traces = [trace.to_plotly_json() | {"customdata": 0} for trace in figure.data]
        assert "<img" not in json.dumps(traces, default=list)
    assert GROUP_COLOURS["purple"] in game.figure().to_json()
    assert "<img src=x" not in rules.rulebook()._repr_html_()
    path = rx.map_template(tmp_path / "again.csv", rules)
    assert "\n'=1+1," in path.read_text(encoding="utf-8-sig")
    assert rx.load_map(path).squares == squares_of(village())


def test_a_tax_is_told_by_its_name_or_else_refused():
    for name, kind in (("Income Tax", "income_tax"), ("Super tax", "luxury_tax")):
        assert (
            rx.load_map(upload(village(s12={"name": name, "kind": "Tax"}))).squares[12].kind == kind
        )
    with pytest.raises(rx.RulesError, match="Row 14: 'Tax' is no kind"):
        on(village(s12={"kind": "Tax"}))


def test_games_on_two_boards_do_not_share_what_bots_worked_out():
    dear = on(village(s1={"price": 300, "group": "Purple"}))
    first = played(dear, rounds=12)
    assert played(on(village()), rounds=12) != first
    sent = pickle.loads(pickle.dumps(dear.design.side_boards["monopoly"]))
    assert played(MONOPOLY.with_map(sent), rounds=12) == first


@pytest.mark.parametrize(("count", "rent"), [(1, 28), (2, 70), (3, 70)])
def test_a_utility_charges_more_from_the_second_on(count, rent):
    utility = {"kind": "utility", "price": 150}
    rules = on(village(s3=utility, s6=utility, s7=utility) if count > 1 else village(s3=utility))
    view = rx.Game(rules).whole_view()
    view.monopoly.owner = dict.fromkeys(["Luck", "Halt", "Parish"][:count], 0)
    assert view.rules.rent(view, "Luck", 7) == rent


def test_a_table_is_read_however_it_is_typed():
    rows = list(csv.DictReader(io.StringIO(village())))
    by_name = sorted(({"Position": n + 1} | row for n, row in enumerate(rows)), key=str)
    titles = village().replace("rent_2_houses", "Rent (2 houses)").replace("price", "Price ($)")
    for text in (
        as_csv(by_name),
        "My village\n\n" + village().replace(",", ";").replace(";120;", ";120,00 €;"),
        titles.replace("go_to_jail", "Go To Jail").replace(",150,", ",$150.00,"),
        village(
            s1={"kind": "", "price": "1.0E+02"}, s6={"kind": "", "group": "Station", "rent": "-"}
        ),
    ):
        assert squares_of(text) == squares_of(village())
    assert squares_of(village(s6={"price": "$1,200"}))[6].price == 1200


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (village(s6={"rent": 30}, s12={"price": 90}), "2 values: rent in row 8.*price in row 14"),
        (village(s8={"group": "Purpel"}), "row 10 makes Purpel a group of one"),
        (village().replace("advance_card", "notes"), "'notes'|lead to Go, and to Mill"),
    ],
    ids=["values", "group", "cards"],
)
def test_what_is_left_out_or_assumed_is_told(text, note):
    with pytest.warns(rx.RulesWarning, match=note):
        on(text)


FAULTS = {
    "Row 2: a board begins at Go": village(s0={"kind": "chance"}),
    "Row 14: .* 1 square of the kind jail": village(s12={"kind": "jail"}),
    "no jail": village(s5={"kind": "free_parking"}),
    "Row 4: =1.1 is in row 3 too": village(s2={"name": "=1+1"}),
    "Row 5: 'casino' is no kind": village(s3={"kind": "casino"}),
    "Row 3: its rent_hotel is missing": village(s1={"rent_hotel": ""}),
    "Row 3: price must be a whole number from 1": village(s1={"price": 0}),
    "Row 3: price .* not '1.200'": village(s1={"price": "1.200"}),
    "Row 3: a street cannot be in the group railroad": village(s1={"group": "Railroad"}),
    "Row 5: a card cannot lead to Chance": village(s3={"advance_card": "yes"}),
    "Row 4: from here every third square": "name,kind,price,advance_card\nGo\nA,utility,9\n"
    "Chance\nJail\nParking\nChance\nParking\nParking\nChance",
    "It has 6 squares": "\n".join(village().splitlines()[:7]),
    "limit of 400 squares": village() + "Rest,free_parking\n" * 388,
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_board_that_cannot_be_played_is_refused(cause):
    for rules in (MONOPOLY, COMBINED):
        with pytest.raises(rx.RulesError, match=cause):
            on(FAULTS[cause], rules)


def test_a_deed_cannot_have_a_territorys_name():
    with pytest.raises(rx.RulesError, match="Peru is square 2 from Go, and a territory"):
        on(village(s2={"name": "Peru"}), RISKOPOLY)


def test_the_largest_board_plays():
    more = [street(f"S{n}", f"G{n // 3}") for n in range(387)]
    rules = on(as_csv([*csv.DictReader(io.StringIO(village())), *more]))
    game = rx.Game(rules.tweak(max_rounds=3), seed=1).play()
    assert "buys S" in " ".join(game.events().text)
    assert "S386" in game.figure().to_json()


def test_files_carry_the_squares_alone_or_with_other_boards(tmp_path):
    words = upload("\n".join([". TW . . . . . ."] * 8))
    three = on(village(), COMBINED).with_map(words).with_map("lesson")
    assert three == on(village(), COMBINED.with_map("lesson").with_map(words))
    assert three != COMBINED.with_map("lesson").with_map(words)
    for number, rules in enumerate([on(village()), on(village(), RISKOPOLY), three]):
        (folder := tmp_path / str(number)).mkdir()
        assert_is_carried(rules, folder)


def test_a_damaged_table_is_refused_or_plays_and_is_stored_whole():
    fitted = list(survivors(MONOPOLY, village(), 200, ["0", "-", "chance", "$", "{", ";"]))
    assert 10 < len(fitted) < 180
    for rules in fitted:
        assert MONOPOLY.with_map(rules.design.map_data()) == rules
    for rules in fitted[:8]:
        assert played(rules, rounds=4)
        assert rx.odds.landing(rules).sum() == pytest.approx(1)
