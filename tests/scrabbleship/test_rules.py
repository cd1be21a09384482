"""Scrabbleship, clause by clause, and the mistakes that other Scrabble programs made."""

from collections import Counter

import pytest

import explorer as rx
from explorer.core.chance import Stream
from explorer.core.table import GameOver
from explorer.games.scrabbleship.grid import TILES, VALUES
from explorer.games.scrabbleship.questions import HideFleet, LayWord
from tests.helpers import Scripted, new_game, record
from tests.scrabbleship.positions import (
    hits,
    lay,
    set_rack,
    shrink_bag,
    squares,
    table_with,
    tiles_laid,
)

ROWS = [(f"A{row}", "across") for row in range(1, 8)]


def refused(table, answer, reason, seat=0):
    before = table.snapshot()
    with pytest.raises(rx.IllegalMove, match=reason):
        table.run("scrabbleship_turn", seat, answers=[answer])
    assert table.snapshot() == before


def end_round(table):
    try:
        table.emit("round_ended", round=1)
    except GameOver:
        assert table.core.outcome


def test_the_tiles_and_premiums_are_scrabbles():
    assert (len(TILES), sum(VALUES[tile] for tile in TILES), TILES.count("?")) == (100, 187, 2)
    premiums = table_with().scrabbleship.grid.premiums
    assert Counter(premiums) == {"W": 8, "w": 17, "L": 12, "l": 24, ".": 164}


def test_s1_the_small_board_is_the_middle_of_the_full_one():
    table = table_with(preset="small_board")
    grid = table.scrabbleship.grid
    assert (grid.premiums[:10], grid.premiums[-10:]) == ("w...l.l...", ".w...l...w")
    assert lay(table, 0, "JOG", "F6") == 22  # the full board's centre
    set_rack(table, 0, "DOG")
    refused(table, ("DOG", "I1", "across"), "only 2 before the edge")
    refused(table, ("DOG", "K1", "down"), "from A1 to J10")
    with pytest.raises(rx.RulesError, match="15 or 10"):
        rx.rules("scrabbleship", grid_size=12)


@pytest.mark.parametrize(
    ("params", "lengths", "rack"),
    [
        ({}, [5, 4, 3, 3, 2, 4, 3], 9),
        ({"preset": "small_board"}, [5, 4, 3, 3, 2], 7),
        ({"extra_ships": 5, "carrier_length": 6}, [6, 4, 3, 3, 2, 4, 3, 4, 3, 4], 9),
    ],
)
def test_s2_fleets_and_racks(params, lengths, rack):
    state = Scripted(rx.rules("scrabbleship", **params)).scrabbleship
    assert len(state.bag) == 100 - 4 * rack
    for seat in range(4):
        berths = list(state.berths[seat].values())
        assert [len(berth) for berth in berths] == lengths
        assert len({square for berth in berths for square in berth}) == sum(lengths)
        assert len(state.racks[seat]) == rack
    assert state.berths[0] != state.berths[1] and not list(state.faults())


@pytest.mark.parametrize(
    ("first", "reason"),
    [
        (("B1", "down"), "battleship would overlap the carrier on B2"),
        (("L1", "across"), "carrier needs 5 squares"),
        (("A12", "down"), "only 4 before the edge"),
        (("A1", "diagonal"), "'across' or 'down'"),
        (("A16", "down"), "no square 'A16'"),
    ],
)
def test_s2_a_fleet_lies_straight_on_the_board_without_overlap(first, reason):
    game = new_game("scrabbleship", ["human", "balanced"])
    with pytest.raises(rx.IllegalMove, match=reason):
        game.answer([first, *ROWS[1:]])
    with pytest.raises(rx.IllegalMove, match="each of your 7 ships"):
        game.answer(ROWS[:6])
    game.answer(dict(zip(game.question.ships, ROWS, strict=True)))
    assert game.view().scrabbleship.berths[0]["Blue's destroyer"] == (60, 61)


def test_s2_the_largest_fleet_can_be_hidden_and_a_larger_one_is_refused():
    long = {f"{kind}_length": 7 for kind in ("carrier", "battleship", "cruiser", "submarine")}
    long |= {"destroyer_length": 7, "frigate_length": 7, "corvette_length": 7, "grid_size": 10}
    table = Scripted(rx.rules("scrabbleship", **long), 6)
    question = table.bind(0, HideFleet())
    assert all(question.check(question.sample(Stream(seed, 0, ""))) for seed in range(30))
    with pytest.raises(rx.RulesError, match="56 squares is too large"):
        rx.rules("scrabbleship", extra_ships=3, **long)


def test_s3_a_word_uses_the_rack_which_is_then_refilled():
    table = table_with()
    lay(table, 0, "cat", " h8", "Across", rack="CATQ")
    state = table.scrabbleship
    assert state.letters[112:115] == "CAT" and state.racks[0][0] == "Q"
    assert (len(state.racks[0]), len(state.bag)) == (9, 88)
    assert table.told[0] == "Blue lays CAT at H8 across for 10 points."


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (("A", "C3", "across"), "A is shorter than 2 letters"),
        (("TSO", "C3", "across"), "TSO is not in the word list"),
        (("ZOO", "C3", "across"), "cannot make ZOO. It has no blank for O and Z"),
        (("[A]T", "C3", "across"), "no blank for A"),
        (("TO", "H9", "across"), "forms CT on H8–H9, which is not in the word list"),
        (("SO", "K8", "across"), "forms CATSO on H8–L8"),
        (("TO", "H8", "down"), "H8 already holds C"),
        (("CAT", "H8", "across"), "at least one new tile"),
        (("A T", "C3", "across"), "not a word of the letters"),
        (("SAT", "N1", "across"), "before the edge"),
    ],
)
def test_s3_a_bad_word_is_refused_with_the_reason_and_changes_nothing(answer, reason):
    table = table_with()
    lay(table, 1, "CAT", "H8")
    set_rack(table, 0, "ATSO")
    refused(table, answer, reason)


def test_s3_words_may_cross_extend_and_run_beside_others():
    table = table_with()
    lay(table, 0, "CAT", "H8")
    assert lay(table, 1, "S", "K8", "down") == 6  # one tile, which makes CATS along the other way
    assert lay(table, 2, "MAP", "I7", "down", rack="MP") == 13  # M and P on double letters
    assert lay(table, 0, "AD", "J9", "down", rack="AD") == 8 + 4  # TAD, its D tripled, and PA
    laid = table.events("word_laid")
    assert [(e.word, e.direction, e.crosswords) for e in laid[1:]] == [
        ("CATS", "across", ()),
        ("MAP", "down", ()),
        ("TAD", "down", ("PA",)),
    ]


def test_s3_a_word_does_not_run_on_from_the_end_of_one_row_into_the_next():
    table = table_with()
    lay(table, 0, "CAT", "M4")
    lay(table, 0, "DOG", "A5")
    assert table.events("word_laid")[-1].word == "DOG"


def test_s3_the_shortest_word_is_a_parameter_that_cross_words_obey():
    table = table_with(min_word_length=3)
    lay(table, 0, "CAT", "H8")
    set_rack(table, 0, "TOE")
    refused(table, ("TO", "C3", "down"), "TO is shorter than 3")
    refused(table, ("TOE", "I9", "across"), "forms AT on I8–I9, which is shorter than 3")


def test_s3_a_blank_fills_in_where_it_costs_least_or_where_it_is_put():
    assert lay(table_with(), 0, "POP", "A7", rack="PO?") == 0 + 1 + 6
    assert lay(table_with(), 0, "po[p]", "A7", rack="PO?") == 3 + 1 + 0


def test_s3_exchanging_needs_seven_tiles_in_the_bag():
    table = table_with(rack_size=4)
    set_rack(table, 0, "QZJX")
    shrink_bag(table, 7)
    refused(table, ("exchange", "QQ"), "lacks Q")
    refused(table, ("exchange", ""), "Name the tiles")
    table.run("scrabbleship_turn", 0, answers=[{"exchange": "z q"}])
    state = table.scrabbleship
    assert state.racks[0][:2] == ["J", "X"] and not {*"QZ"} & {*state.racks[0]}
    assert (len(state.racks[0]), len(state.bag), state.bag[-2:]) == (4, 7, ["Q", "Z"])
    shrink_bag(table, 6)
    refused(table, ("exchange", "J"), "needs 7 tiles in the bag, and it holds 6")


def test_s3_nobody_exchanges_more_tiles_than_the_bag_holds():
    table = table_with()
    set_rack(table, 0, "QZJXKVWYF")
    shrink_bag(table, 8)
    refused(table, ("exchange", "QZJXKVWYF"), "holds only 8")


def test_s3_a_pass_changes_no_tile():
    table = table_with(rack_size=3)
    set_rack(table, 0, "CAT")
    table.run("scrabbleship_turn", 0, answers=["pass"])
    assert table.told == ["Blue passes."] and table.scrabbleship.racks[0] == list("CAT")


def test_s4_a_word_need_not_cover_the_centre_or_touch_another():
    table = table_with()
    assert (lay(table, 0, "DOG", "E3"), lay(table, 1, "HEN", "M12", "down")) == (7, 12)


FLEETS = {
    0: {"cruiser": "C4 D4 E4"},
    1: {"destroyer": "B4 C4", "cruiser": "E3 E4 E5", "submarine": "A15 B15 C15"},
    2: {"carrier": "D4 E4 F4 G4 H4"},
}


def test_s5_one_word_hits_several_ships_and_players_but_not_its_own():
    table = table_with(fleets=FLEETS)
    lay(table, 0, "WORD", "C4")
    assert hits(table) == {
        "Orange's destroyer": "C4",
        "Orange's cruiser": "E4",
        "Green's carrier": "D4 E4 F4",
    }
    assert "Blue hits Green's carrier on D4, E4 and F4." in table.told


@pytest.mark.parametrize(("shot", "hit"), [("whole_word", "C4 D4 E4"), ("new_tiles", None)])
@pytest.mark.parametrize(("word", "direction"), [("S", "across"), ("SO", "down")])
def test_s5_old_tiles_fire_only_with_whole_words(shot, hit, word, direction):
    table = table_with(fleets=FLEETS, shot=shot)
    lay(table, 0, "WORD", "C4")
    lay(table, 1, word, "G4", direction)
    assert hits(table).get("Blue's cruiser") == hit
    assert table.events("ship_hit")[-1].squares == ("G4",), "the others were hit before"
    assert table.standing(2)["ship_squares"] == 1


def test_s6_a_ship_sinks_with_its_last_square():
    table = table_with(fleets=FLEETS)
    lay(table, 0, "AT", "A15")
    assert not table.events("ship_sunk") and table.standing(1)["ships"] == 3
    lay(table, 2, "E", "C15")
    assert "Green sinks Orange's submarine. Orange has 2 ships left." in table.told
    assert (table.standing(1)["ships"], table.standing(1)["ship_squares"]) == (2, 5)


def test_s6_hits_are_public_and_ships_and_racks_are_secret():
    table = table_with(fleets=FLEETS)
    lay(table, 0, "WORD", "C4")
    for seen in (table.window(2).scrabbleship, table.seen_by(2).scrabbleship):
        assert seen.hits["Orange's cruiser"] == squares(table, "E4")
        assert (seen.berths[0], seen.berths[1]) == (None, None) and seen.berths[2]
        assert set(seen.racks[0]) == set(seen.bag) == {None}


def test_s6_a_person_reads_no_secret_in_the_log():
    game = new_game("scrabbleship", ["human", "balanced"])
    game.answer(None)
    game.play().answer(None)
    told = list(game.play().events().text)
    assert "Orange hides a fleet." in told
    assert next(line for line in told if line.startswith("Orange draws")).endswith(" tiles.")


def test_s7_scrabble_pays_once_and_only_for_that_word():
    table = table_with()
    lay(table, 0, "SCRABBLE", "C3")
    assert "Blue gets $500 for spelling SCRABBLE." in table.told
    lay(table, 1, "SO", "C3", "down", rack="O")  # crosses it, and does not form it
    lay(table, 1, "D", "K3")  # SCRABBLED
    assert [table.standing(seat)["cash"] for seat in table.seats] == [500, 0, 0]


def test_s7_blanks_and_cross_words_count():
    table = table_with(scrabble_bonus=300)
    lay(table, 0, "RABBLE", "E3", rack="RA??LE")
    state = table.scrabbleship
    state.bag.remove("C")
    state.letters = state.letters[:33] + "C" + state.letters[34:]  # on D3
    lay(table, 1, "SO", "C3", "down")
    assert table.events("word_laid")[-1].crosswords == ("SCRABBLE",)
    assert table.standing(1)["cash"] == 300


@pytest.mark.parametrize(("square", "points"), [("D8", 40), ("E8", 24)])
def test_s8_letter_premiums_count(square, points):
    assert lay(table_with(), 0, "JOINS", square) == points


@pytest.mark.parametrize("direction", ["across", "down"])
def test_s8_rows_and_columns_are_not_swapped(direction):
    table = table_with()
    assert lay(table, 0, "JOG", "H8", direction) == 22
    [last] = squares(table, "J8" if direction == "across" else "H10")
    assert table.scrabbleship.letters[last] == "G"


def test_s8_a_refused_move_leaves_no_trace():
    table = table_with()
    set_rack(table, 0, "ATQZJXK")
    refused(table, ("ATQZJXK", "H8", "across"), "not in the word list")
    assert lay(table, 0, "AT", "H8") == 4


def test_s8_a_blank_does_not_hide_a_cross_word():
    table = table_with()
    assert lay(table, 0, "AT", "H8", rack="?T") == 2
    assert lay(table, 1, "AT", "G9") == 3 + 1


@pytest.mark.parametrize(
    ("word", "points"), [("RETAIN", 6 + 2), ("RETAINS", 7 + 2 + 50), ("RETAINER", 8 + 3 + 50)]
)
def test_s8_seven_tiles_or_more_earn_fifty(word, points):
    assert lay(table_with(), 0, word, "B7") == points


def test_s8_word_premiums_multiply():
    assert lay(table_with(), 0, "RETAINER", "A15") == (8 + 1) * 9 + 50


@pytest.mark.parametrize(("rate", "cash"), [(0, 0), (3, 66)])
def test_s8_points_pay_only_if_a_designer_says_so(rate, cash):
    table = table_with(dollars_per_point=rate)
    lay(table, 0, "JOG", "H8")
    assert table.standing(0)["cash"] == cash


def test_s9_an_empty_bag_clears_the_board_at_the_end_of_the_round_and_hits_stay():
    table = table_with(fleets=FLEETS)
    lay(table, 0, "WORD", "C4", rack="WOR?")
    end_round(table)
    assert tiles_laid(table) == 4
    lay(table, 0, "HEN", "M12", "down")
    shrink_bag(table, 0)
    before = hits(table)
    end_round(table)
    state = table.scrabbleship
    assert (tiles_laid(table), sorted(state.racks[1]), hits(table)) == (0, [*"?EHNORW"], before)
    assert not list(state.faults())


def test_s9_a_round_without_a_word_clears_the_board():
    table = table_with()
    lay(table, 0, "WORD", "C4")
    end_round(table)
    table.run("scrabbleship_turn", 0, answers=[("exchange", table.scrabbleship.racks[0][0])])
    end_round(table)
    assert tiles_laid(table) == 0 and [len(rack) for rack in table.scrabbleship.racks] == [9] * 3


def test_s9_with_stop_play_ends_when_nobody_can_lay_a_word():
    table = table_with(when_tiles_run_out="stop")
    state = table.scrabbleship
    lay(table, 0, "ZOO", "C4")
    state.racks = [["Q"], ["V"], ["M"]]  # ZOOM is still there to be made
    end_round(table)
    assert not state.stopped and tiles_laid(table) == 3
    state.racks[2] = ["V"]
    end_round(table)
    assert state.stopped and table.core.outcome == "largest_fleet"


def test_s9_with_stop_an_empty_bag_clears_nothing():
    table = table_with(when_tiles_run_out="stop")
    lay(table, 0, "ZOO", "C4")
    shrink_bag(table, 0)
    end_round(table)
    assert tiles_laid(table) == 3 and table.core.outcome is None


def test_s9_with_stop_two_rounds_of_passes_end_play():
    game = new_game("scrabbleship", ["human", "human"], when_tiles_run_out="stop")
    while game.play().question:
        game.answer(None)
    assert (game.round, game.winners) == (2, (0, 1))


def test_s10_a_player_without_ships_is_out_and_the_last_fleet_wins():
    table = table_with(fleets={1: {"destroyer": "C3 D3"}, 2: {"destroyer": "C9 D9"}})
    set_rack(table, 1, "QZ")
    table.scrabbleship.racks[0] = [table.scrabbleship.bag.pop(2), "T"]
    table.scrabbleship.bag.remove("T")
    table.run("scrabbleship_turn", 0, answers=[("AT", "C3", "across")])
    assert not table.in_play(1) and not table.scrabbleship.racks[1] and not table.core.outcome
    lay(table, 0, "AT", "C9")
    assert (table.core.winners, table.core.outcome) == ((0,), "last_fleet")


@pytest.mark.parametrize(
    ("fleets", "points", "winners"),
    [
        ({1: {"cruiser": "C4 D4 E4"}}, [90, 0, 5], (1,)),
        ({}, [10, 20, 30], (2,)),
        ({}, [30, 20, 30], (0, 2)),
    ],
)
def test_s10_if_play_stops_ship_squares_decide_and_then_points(fleets, points, winners):
    table = table_with(fleets=fleets, when_tiles_run_out="stop")
    table.scrabbleship.points = points
    table.run("stop_word_play")
    assert table.core.winners == winners


def test_a_refused_word_leaves_a_persons_game_as_it_was():
    game = new_game("scrabbleship", ["human", "balanced"])
    game.answer(None)
    before = record(game.play())
    with pytest.raises(rx.IllegalMove, match="cannot make"):
        game.answer(word="QUIZZICAL", square="A1", direction="down")
    assert record(game) == before and isinstance(game.question, LayWord)
