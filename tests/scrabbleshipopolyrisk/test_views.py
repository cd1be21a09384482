"""The word board's figure and the ships on the map, and the controls, without a browser."""

import json
from itertools import combinations
from math import dist

import pytest
import shapely

import explorer as rx
from explorer.app.session import Session
from explorer.draw.scene import Pictures, Scene
from explorer.games.scrabbleship import screen as controls
from explorer.maps.geometry import shapes_of
from explorer.maps.picture import atlas
from tests.helpers import Scripted, new_game
from tests.scrabbleship.positions import lay, set_rack, table_with
from tests.scrabbleshipopolyrisk.positions import GAME


def drawn(table, board, viewer=None):
    return Pictures(table.rule_set).draw(board, Scene(table.seen_by(viewer)))


@pytest.mark.parametrize("name", ["scrabbleship", GAME])
def test_the_word_board_shows_hits_but_no_rivals_ship_or_rack(name):
    def figure(viewer, berth, rack):
        table = table_with(name, fleets={1: {"cruiser": berth}})
        lay(table, 0, "AT", "B4")
        set_rack(table, 1, rack)
        return json.dumps(drawn(table, "scrabbleship", viewer))

    assert figure(0, "C4 D4 E4", "QZ") == figure(0, "C4 C5 C6", "JX")
    assert figure(1, "C4 D4 E4", "QZ") != figure(1, "C4 C5 C6", "QZ")
    assert "Orange's cruiser (3 long), hit" in figure(0, "C4 D4 E4", "QZ")


def test_a_spectators_thumbnail_shows_the_fleets():
    def thumbnail(berth):
        table = table_with(GAME, fleets={1: {"cruiser": berth}})
        scene = Scene(table.seen_by(None), small=True)
        return Pictures(table.rule_set).draw("scrabbleship", scene)["data"][:-1]  # less the hover

    assert thumbnail("C4 D4 E4") != thumbnail("C4 C5 C6")


@pytest.mark.parametrize("map_name", ["world", "lesson"])
def test_c2_ships_lie_off_shore_and_apart_with_a_line_to_their_territory(map_name):
    table = Scripted(rx.rules(GAME).with_map(rx.load_map(map_name)))
    state, sheet = table.scrabbleship, atlas(table.board)
    inland = max(table.board.territories, key=lambda name: len(table.board.neighbors[name]))
    state.posts = {ship: inland for fleet in state.fleets for ship in fleet[:3]}
    *_, blues_line, _, _, _, _, _, _, _, markers = drawn(table, "risk")["data"]
    assert markers["text"] == ["●3", "■3", "◆3", "▲3"] and markers["customdata"] == [inland] * 4
    spots = list(zip(markers["x"], markers["y"], strict=True))
    assert not any(
        shapely.contains_xy(area, spots).any() for area in shapes_of(sheet.land).values()
    )
    assert all(dist(*pair) > sheet.size / 40 for pair in combinations(spots, 2))
    start, end, _ = zip(blues_line["x"], blues_line["y"], strict=True)
    assert start == spots[0] and dist(end, sheet.labels[inland]) < sheet.size / 50


@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("name", ["scrabbleship", GAME])
def test_the_figure_draws_from_the_first_question_on_and_keeps_names_as_text(name, players):
    names = [f"<b>{seat}" for seat in range(players)]
    rules = rx.rules(name, "small_board")
    game = rx.Game(rules, ["human"] + ["balanced"] * (players - 1), seed=1, names=names)
    figure = game.figure(board="scrabbleship").to_json()
    assert "&lt;b&gt;0" in figure and "<b>0" not in figure


def word_control():
    game = new_game("scrabbleship", ["human", "balanced"])
    game.answer(None)
    return game, controls.LayWord(game.play().question, Session(game), lambda widgets: None, {})


def test_a_suggested_word_is_previewed_and_a_second_click_turns_it():
    game, control = word_control()
    control.suggest()
    assert (control.word, control.square, control.direction) == game.suggestion()
    assert control.extra("scrabbleship").legal and control.hint().endswith(" points.")
    control.click("scrabbleship", "O15")
    direction = control.direction
    assert not control.extra("scrabbleship").legal and "before the edge" in control.hint()
    control.click("scrabbleship", "O15")
    assert control.direction != direction


def test_a_person_exchanges_the_tiles_that_they_type():
    game, control = word_control()
    with pytest.raises(rx.IllegalMove, match="Type the tiles"):
        control.exchange()
    control.type(" ".join(control.question.rack[:2]).lower())
    control.exchange()
    assert game.events().query("seat == 0").kind.tolist().count("tiles_exchanged") == 1


def test_all_three_boards_draw_at_every_kind_of_step():
    game = new_game(GAME, max_rounds=3, preset="long_game").play()
    steps = game.events().drop_duplicates("kind").set_index("kind").step
    assert {"word_laid", "ship_hit", "ship_sunk", "ships_assigned", "battle"} <= set(steps.index)
    pictures = Pictures(game.rules)
    for step in steps:
        game.goto(step)
        for board in pictures:
            assert pictures.draw(board, Scene(game.view(), game.event(step)))["data"]
