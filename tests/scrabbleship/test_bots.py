"""Move generation, and the bot that uses it."""

from collections import Counter

import pytest

import explorer as rx
from explorer.core.chance import Stream
from explorer.core.table import play_segment
from explorer.games.scrabbleship.finder import Finder
from explorer.games.scrabbleship.lexicon import Lexicon, hand_of
from explorer.games.scrabbleship.plays import legal_play
from explorer.games.scrabbleship.questions import LayWord
from explorer.games.scrabbleship.word_files import lexicon_of
from tests.helpers import Scripted, finished_tables
from tests.scrabbleship.positions import hits, lay, set_rack, shrink_bag, table_with

WORDS = "AT TA AS AH HA HE EH ET TEA EAT ATE SEA SET HAT THE SEAT EAST HEAT TEASE STATE THESE"


def bots_turn(table, seat, rack):
    set_rack(table, seat, rack)
    table.script = None
    table.rules.scrabbleship_turn(table, seat)


@pytest.mark.parametrize(("rack", "shortest"), [("AEST", 2), ("EH?", 2), ("T??", 2), ("AET?", 3)])
def test_the_finder_finds_exactly_the_plays_that_the_rules_accept(rack, shortest, tmp_path):
    (tmp_path / "words").write_text(WORDS, encoding="utf-8")
    table = table_with(word_list=tmp_path / "words", grid_size=10, min_word_length=shortest)
    lay(table, 1, "HEAT", "G4")
    lay(table, 1, "TEA", "H3", "down", rack="TA")
    lay(table, 1, "SET", "A8", "down")
    set_rack(table, 0, rack)
    grid, accepted = table.scrabbleship.grid, set()
    for word in WORDS.split():
        for run in grid.berths(len(word)):
            try:
                play = legal_play(table, 0, word, *grid.place(run))
            except rx.IllegalMove:
                continue
            accepted.add((play.words[0], play.runs[0]))
    finder = Finder(table, rack)
    slots = [slot for line in grid.lines for slot in finder.slots(line)]
    assert {(word, slot) for slot in slots for word in finder.words(slot)} == accepted
    assert len(accepted) > 100


@pytest.mark.parametrize("rack", ["RETAINS", "BANANAS", "EEEEEEEEEEEE", "SSS?E", "ZQ??A", "??", ""])
def test_a_shelf_knows_exactly_the_words_that_a_rack_spells(rack):
    shelf, tiles = lexicon_of("").shelf(4), Counter(rack)
    spelled = [w for w in shelf.read(shelf.all) if (Counter(w) - tiles).total() <= tiles["?"]]
    assert list(shelf.read(shelf.spelled_by(hand_of(rack)))) == spelled


def test_a_lexicon_holds_its_words_in_whatever_order_they_come_and_no_others():
    words = WORDS.split()
    lexicon = Lexicon(words)
    strangers = ["", "A", "AA", "ZZ", "SEATS", "X" * 16]
    assert [word for word in words + strangers if word in lexicon] == words
    assert lexicon.filling(".AT") == {"E", "H"} and not lexicon.filling("THESE.")


def test_the_bot_hunts_a_wounded_ship():
    table = table_with(fleets={1: {"carrier": "K9 K10 K11 K12 K13", "destroyer": "A15 B15"}})
    lay(table, 0, "AT", "K10", "down")
    table.run("clear_board")
    bots_turn(table, 0, "RETAINS")
    assert table.events("ship_sunk")[0].ship == "Orange's carrier"


def test_the_bot_fires_through_old_tiles_only_where_they_count():
    """Orange's own word hides the rest of its wounded cruiser, which any S will reach."""
    fleets = {1: {"cruiser": "M1 N1 O1", "destroyer": "A15 B15"}}
    for shot, hit in [("whole_word", "M1 N1 O1"), ("new_tiles", "M1 N1")]:
        table = table_with(fleets=fleets, shot=shot)
        lay(table, 0, "AT", "M1")
        table.run("clear_board")
        lay(table, 1, "CAT", "O1", "down")
        bots_turn(table, 0, "S")
        assert hits(table)["Orange's cruiser"] == hit


@pytest.mark.parametrize("rack", ["SCRABBLEQ", "SCRA?BLEQ"])
def test_the_bot_spells_scrabble_when_it_can(rack):
    table = table_with(fleets={1: {"destroyer": "C9 C10"}})
    bots_turn(table, 0, rack)
    assert table.standing(0)["cash"] == 500


def test_the_bot_borrows_a_letter_for_scrabble_from_the_board():
    table = table_with()
    lay(table, 1, "BOW", "H8", "down")
    bots_turn(table, 0, "SCRABLEQ")
    assert table.standing(0)["cash"] == 500


def test_of_words_that_fire_alike_the_bot_lays_the_one_with_its_hardest_tiles(tmp_path):
    (tmp_path / "words").write_text("AN AS AT AX", encoding="utf-8")
    table = table_with(word_list=tmp_path / "words")
    bots_turn(table, 0, "ANSTX")
    assert table.events("word_laid")[0].word == "AX"


def test_without_a_word_the_bot_exchanges_or_else_passes():
    table = table_with(rack_size=3)
    bots_turn(table, 0, "QVV")
    set_rack(table, 0, "QVV")
    shrink_bag(table, 6)
    table.rules.scrabbleship_turn(table, 0)
    assert [event.kind for event in table.log] == ["tiles_exchanged", "word_passed"]


def test_the_bots_word_does_not_depend_on_where_the_ships_really_are():
    table = Scripted(rx.rules("scrabbleship"))
    table.script = None
    for _ in range(12):
        play_segment(table)
    answers, seas = set(), set()
    for deal in range(5):
        table.scrabbleship.reshuffle(Stream(deal, 0, "test"), 0)
        bot = table.rule_set.design.bots["balanced"].make({})
        bot.seat, bot.chance = 0, Stream(0, 0, "bot")
        answers.add(bot.answer(table.window(0), table.bind(0, LayWord())))
        seas.add(repr(table.scrabbleship.berths))
    assert (len(answers), len(seas)) == (1, 5)


def test_at_least_95_in_100_games_end():
    outcomes = [table.core.outcome for table, _ in finished_tables(rx.rules("scrabbleship"), 40)]
    assert outcomes.count("last_fleet") >= 38


@pytest.mark.parametrize(
    "params",
    [{"preset": "small_board"}, {"shot": "new_tiles"}, {"when_tiles_run_out": "stop"}],
    ids=str,
)
def test_games_end_under_the_other_readings(params):
    tables = finished_tables(rx.rules("scrabbleship", **params), 4)
    assert all(table.core.winners for table, _ in tables)


def test_the_balanced_bot_beats_the_random_one():
    tables = finished_tables(rx.rules("scrabbleship"), 8, ["random", "balanced"])
    assert sum(table.core.winners == (1,) for table, _ in tables) >= 7
