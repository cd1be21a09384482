"""The exact shares of the squares, against published figures and against play."""

from collections import Counter

import pytest

import explorer as rx
from explorer.core.book import Chapter
from explorer.core.seating import checked_players, seat_players
from explorer.core.table import Table, play_out
from explorer.record.ruleset import RuleSet

MONOPOLY = rx.rules("monopoly")


@pytest.mark.parametrize(
    ("jail", "percents"),
    [("pay", [6.2194, 3.1858, 3.0961]), ("stay", [11.5277, 2.9955, 2.9183])],
)
def test_jail_illinois_and_go_match_the_reference_figures(jail, percents):
    shares = rx.odds.landing(MONOPOLY, dice="2d6", jail=jail)
    assert (100 * shares[[10, 24, 0]]).tolist() == pytest.approx(percents, abs=0.00015)


@pytest.mark.parametrize("dice", ["2d10", "1d20", "3d4", "1d1", "2d1", "20d100"])
def test_any_dice_give_forty_shares_that_add_up(dice):
    shares = rx.odds.landing(MONOPOLY, dice, "stay")
    assert shares.index.tolist() == list(range(40))
    assert (shares.sum(), shares.min(), shares[30]) == (pytest.approx(1), 0, 0)


def test_the_shares_follow_the_rules():
    own_dice = rx.odds.landing(MONOPOLY.tweak(move_dice="1d20"))
    assert own_dice.equals(rx.odds.landing(rx.rules("riskopoly"), "1d20"))
    stays = [rx.odds.landing(MONOPOLY.tweak(jail_rolls=n), jail="stay")[10] for n in (1, 3, 9)]
    assert stays == sorted(set(stays))
    assert rx.odds.landing(MONOPOLY.tweak(doubles_to_jail=1))[10] > 1 / 6


def test_bad_requests_say_what_to_do():
    for arguments, reason in [
        ((rx.rules("risk"),), "no Monopoly board"),
        (
            (MONOPOLY.replace("go_to_jail", lambda table, seat: None),),
            "replaces the rule 'go_to_jail'",
        ),
        ((MONOPOLY, "two dice"), "Write dice as"),
        ((MONOPOLY, [2, 6]), "Write dice as"),
        ((MONOPOLY, "2d6", "bribe"), "'pay' or 'stay'"),
    ]:
        with pytest.raises(rx.RulesError, match=reason):
            rx.odds.landing(*arguments)


class Wanderer(rx.Bot):
    """Buys nothing, and keeps one habit in jail."""

    def __init__(self, habit):
        self.habit = habit

    def on_before_rolling(self, view, question):
        return "pay_fine" if self.habit == "pay" and question.in_jail else "roll"

    def on_buy_deed(self, view, question):
        return False


@pytest.mark.parametrize(("dice", "jail"), [("2d6", "pay"), ("2d10", "stay"), ("1d20", "pay")])
def test_played_rolls_agree_within_sampling_error(dice, jail):
    counting, ends = Chapter("Counting"), Counter()

    @counting.wrap("roll_and_move")
    @counting.wrap("roll_in_jail")
    def count_the_roll(roll, table, seat, *details):
        again = roll(table, seat, *details)
        ends[table.monopoly.position[seat]] += 1
        for deck in table.monopoly.cards_of(seat):  # the model keeps all 16 cards in each deck
            table.monopoly.return_card(deck)
        return again

    values = {"move_dice": dice, "auctions": False, "starting_cash": 10_000, "max_rounds": 1000}
    rules = RuleSet(MONOPOLY.design.extend(chapters=[counting]), values)
    for number in range(3):
        table = Table(rules, seat_players(rules, checked_players(rules, 6), 1, number))
        table.bots = [Wanderer(jail)] * 6  # unguarded, to spare the copies
        play_out(table)
    rolls, exact = ends.total(), rx.odds.landing(MONOPOLY, dice, jail)
    assert rolls >= 18_000
    for square, share in exact.items():
        assert abs(ends[square] / rolls - share) <= 4 * (share / rolls) ** 0.5, square


def test_the_shares_are_drawn_on_the_board():
    drawn = rx.odds.landing(MONOPOLY).figure().to_json()
    assert "6.2%" in drawn and "Illinois" in drawn


def test_a_single_try_must_be_rolled_even_by_one_who_would_pay():
    once = MONOPOLY.tweak(jail_rolls=1, move_dice="1d20")
    pay, stay = (list(rx.odds.landing(once, jail=habit)) for habit in ("pay", "stay"))
    assert pay == stay != list(rx.odds.landing(once.tweak(fine_on_last_try=True)))
