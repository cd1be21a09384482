"""The combined game's bots, and how its games end."""

from collections import Counter
from statistics import median

import pytest

import explorer as rx
from explorer.core.chance import Stream
from explorer.games.monopoly.deals import Consider
from explorer.games.monopoly.goods import Side
from explorer.games.monopoly.turn import AfterMoving
from explorer.games.scrabbleship.questions import LayWord
from explorer.games.scrabbleshipopolyrisk.questions import AssignShips
from tests.helpers import finished_tables
from tests.scrabbleship.positions import lay, set_rack
from tests.scrabbleshipopolyrisk.positions import GAME, front_line, share_out, with_fleets


def answer(table, question, seat=0, **settings):
    bot = table.rule_set.design.bots["balanced"].make(settings)
    bot.seat, bot.memory, bot.chance = seat, {}, Stream(0, 0, "bot")
    return question.check(bot.answer(table.bind(seat, question).view, question))


def test_ships_go_where_a_large_battle_is_coming():
    table = share_out(front_line(), Alaska=(0, 40), Kamchatka=(1, 40), Peru=(0, 1))
    posts = Counter(answer(table, AssignShips()).values())
    assert posts["Kamchatka"] >= 2 and posts["Alaska"] >= 1
    assert "Alaska" not in answer(table, AssignShips(), naval_defense=0).values()


def test_ships_spread_out_when_their_dice_are_capped():
    table = share_out(front_line(max_ship_dice=1), Alaska=(0, 40), Kamchatka=(1, 40), Peru=(0, 5))
    assert len(set(answer(table, AssignShips()).values())) >= 6


@pytest.mark.parametrize(("bonus", "keeps"), [(500, True), (0, False)])
def test_the_bot_holds_on_to_most_of_scrabble_while_it_pays(bonus, keeps):
    table = front_line(scrabble_bonus=bonus)
    set_rack(table, 0, "SCRABLEOX")
    word = answer(table, LayWord())[0]
    assert (word == "OX") == keeps


def test_the_bot_goes_for_points_when_they_pay():
    def points(rate):
        table = with_fleets({1: {"carrier": "E7 F7 G7 H7 I7"}}, dollars_per_point=rate)
        lay(table, 0, "AT", "F7")
        table.run("clear_board")
        table.scrabbleship.points[0] = 0
        set_rack(table, 0, "QUIZ")
        table.run("scrabbleship_turn", 0, answers=[answer(table, LayWord())])
        return table.standing(0)["points"]

    assert points(20) >= 66 > points(0)  # QUIZ is 22, and so 66 on a triple word


def test_the_bot_buys_the_ships_of_a_player_without_land():
    table = with_fleets(armies_on_sale_from_round=99)
    table.risk.owner["Kamchatka"] = 2
    bot = table.rule_set.design.bots["balanced"].make({})
    bot.seat, bot.memory, bot.chance = 0, {}, Stream(0, 0, "bot")
    menu = table.bind(0, AfterMoving())
    offers = [bot.next_offer(menu.view, menu) for _ in range(3)]
    [deal] = [each[1:] for each in offers if each and "ships" in each[3]]
    table.script = None
    table.rules.offer_deal(table, 0, *deal)
    assert table.standing(0)["ships"] == 2 and table.monopoly.cash[1] > 1500


@pytest.mark.parametrize(("order", "games"), [("by_board", 40), ("by_player", 10)])
def test_at_least_95_in_100_games_end(order, games):
    tables = finished_tables(rx.rules(GAME, turn_order=order), games)
    assert sum(bool(table.core.winners) for table, _ in tables) >= 0.95 * games


def test_long_games_last_15_rounds_and_end_both_ways():
    tables = [table for table, _ in finished_tables(rx.rules(GAME, "long_game"), 12)]
    assert median(table.round for table in tables) >= 15
    assert {table.core.outcome for table in tables} == {"conquest", "bankruptcy"}


def test_every_bot_plays_a_whole_game_on_the_small_board():
    rules = rx.rules(GAME, "small_board", ship_reach="coast", ship_die="extra_pair")
    styles = [name for name in rx.bots(rules) if name != "thinker"]  # tests/bots seats that one
    assert all(table.core.winners for table, _ in finished_tables(rules, 2, styles))


def test_the_bot_neither_pays_for_tiles_nor_parts_with_tiles_or_ships_cheaply():
    table = front_line()
    ship = {"ships": (table.scrabbleship.fleets[0][0],)}
    for give, take, accepted in (
        ({"tiles": 2}, {"cash": 6}, False),
        ({"cash": 25}, {"tiles": 7}, False),
        ({"cash": 250}, {"tiles": 7}, True),
        ({"cash": 100}, ship, False),
        ({"cash": 400}, ship, True),
    ):
        assert answer(table, Consider(Side(1, 0, give, take))) == accepted
