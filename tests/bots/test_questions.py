"""A question that a user wrote is answered on its merits, and knowing no secret."""

import re

import pytest

import explorer as rx
from benchmarks.asking import NIM, PIG, Holder, boon, paratroopers, risk_with
from explorer.bots import learning, lessons
from explorer.bots.practice import Practice
from explorer.core.chance import Chance
from explorer.core.choices import sorts, topic
from explorer.core.errors import CannotFork
from tests.helpers import record

QUIET = {"workers": 1, "progress": False}
SHORT = {"victory_territories": 22}


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(learning, "_GAMES_WORK", 30_000)


def wins(run, bot):
    return run.summary().loc[f"win_bot_{bot}"].value


@pytest.fixture
def boons():
    return rx.simulate(risk_with(boon, **SHORT), 16, **QUIET)


@pytest.mark.parametrize("rule", [boon, paratroopers])
def test_the_order_of_the_options_changes_no_game(rule, monkeypatch):
    monkeypatch.setattr(learning, "_GAMES_WORK", 0)
    monkeypatch.setattr(learning, "_FEWEST_MORE", 4)
    rules = risk_with(rule, victory_territories=21)
    runs = [rx.simulate(rules.tweak(backwards=each), 3, **QUIET) for each in (False, True)]
    assert runs[0].rounds.equals(runs[1].rounds) and runs[0].fired().equals(runs[1].fired())


def test_results_show_the_look_ahead_and_the_dead_option(boons, tmp_path):
    taken = boons.fired().taken
    assert taken["Which boon? → gain"] > 0.6 and taken["Which boon? → lose"] < 0.03
    assert boons.summary().loc["takes_gain_at_which_boon"].value > 0.6
    plain = rx.simulate(rx.rules("risk", **SHORT), 16, **QUIET)
    comparison = rx.compare(plain, boons)
    assert re.search("Dead, since hardly anyone wants [^.]*“lose”", comparison.verdict)
    assert "look-ahead" in repr(comparison) and "look-ahead" not in repr(plain)
    loaded = rx.load_run(boons.save(tmp_path / "run", csv=False))
    assert "look-ahead" in repr(loaded) and loaded.fired().taken.equals(taken)
    assert boons.game(3).outcome is None  # it replays, or this would raise


def test_workers_play_the_same_games_from_a_lesson_that_is_learnt_once(monkeypatch):
    rules, stages = risk_with(boon, victory_territories=16), []
    learn = learning.learn
    monkeypatch.setattr(learning, "learn", lambda *a: stages.append(a) or learn(*a))
    shared = rx.simulate(rules, 6, workers=2, progress=False)
    assert stages == [(rules, 4)]
    lesson = rules.learnt.pop(4)
    lessons._lessons.clear()
    assert shared.rounds.equals(rx.simulate(rules, 6, **QUIET).rounds)
    assert rules.learnt[4] == lesson


def test_rules_that_ask_nothing_are_not_learnt(monkeypatch):
    monkeypatch.delattr(Practice, "play")
    rules = rx.rules("risk", **SHORT).on("turn_started", lambda table, event: table.roll())
    assert len(rx.simulate(rules, 2, **QUIET)) == 2


def test_a_rule_that_fails_on_one_option_is_named():
    def turn(table, seat):
        table.end([seat // table.choose(seat, "Divide by?", [1, 0])])

    rules = rx.new_game("Sums", turn)
    with pytest.raises(rx.RulesError, match=r"were learning.*'turn'.*ZeroDivision"):
        rx.simulate(rules, 2, **QUIET)
    with pytest.raises(rx.RulesError, match=r"were learning.*'turn'.*ZeroDivision"):
        rx.Game(rules).play()


def test_pig_is_learnt_as_a_habit_that_can_be_read(monkeypatch):
    """A shorter game, with less practice. `python -m benchmarks pig` has the whole of both."""
    monkeypatch.setattr(learning, "_ROUNDS_WORK", (40_000, 60_000, 80_000, 120_000))
    monkeypatch.setattr(learning, "_CHECK_WORK", 40_000)
    run = rx.simulate(PIG.tweak(goal=40), 300, ["balanced", Holder()], rotate=True, **QUIET)
    assert wins(run, "balanced") >= 0.43
    assert "“hold” if pot is " in repr(run) and "by habits" in repr(run)


def test_a_game_without_standings_is_played_out_in_thought(monkeypatch):
    monkeypatch.setattr(learning, "_ROUNDS_WORK", (30_000,) * 4)
    run = rx.simulate(NIM, 30, ["balanced", "random"], rotate=True, **QUIET)
    assert wins(run, "balanced") >= 0.8


def guessed(table, hidden):
    table.end([0 if table.choose(0, "Guess", [1, 2, 3]) == hidden() else 1])


def next_die(table, seat):
    guessed(table, lambda: table.roll(3))


def rolled_die(table, seat):
    die = table.roll(3)
    table.say(None, "A die is rolled under a cup.")
    guessed(table, lambda: die)


def top_card(table, seat):
    guessed(table, table.state.pile.pop)


def drawn_card(table, seat):
    card = table.state.pile.pop()
    guessed(table, lambda: card)


def loose_card(table, seat):
    table.shuffle(cards := [1, 2, 3])
    guessed(table, cards.pop)


def rivals_pick(table, seat):
    pick = table.choose(1, "Pick", [1, 2, 3])
    guessed(table, lambda: pick)


def secret_die(table, seat):
    table.state.pile = [table.roll(3) + 10]
    guessed(table, lambda: table.state.pile[0] - 10)


def among_shown_dice(table, seat):
    die = table.roll(3)
    table.say(None, f"One die is under a cup, beside {[table.roll() for _ in range(8)]}.")
    guessed(table, lambda: die)


def among_shown_cards(table, seat):
    card, *shown = (table.state.deck.pop() for _ in range(6))
    table.say(None, f"One card lies face down, beside {shown}.")
    guessed(table, lambda: card % 3 + 1)


def shown_die(table, seat):
    die = table.roll(3)
    table.say(None, f"The die shows {die}.")
    guessed(table, lambda: die)


def guessing(turn):
    name, cards = ("deck", range(30)) if turn is among_shown_cards else ("pile", [1, 2, 3])
    rules = rx.new_game("Guess", turn, setup=lambda t: t.shuffle(getattr(t.state, name)))
    return rules.with_state(name, cards, secret=True)


class Seer(rx.Bot):
    def on_choice(self, view, question):
        chances = self.look_ahead(question, question.options, forks=2)
        return question.options[chances.index(max(chances))]


HELD = rolled_die, drawn_card, loose_card, rivals_pick, among_shown_dice, among_shown_cards


@pytest.mark.parametrize("turn", [next_die, top_card, secret_die, *HELD])
def test_a_guess_at_something_hidden_is_right_only_by_chance(turn, monkeypatch):
    monkeypatch.setattr(learning, "_ROUNDS_WORK", (4_000,))
    monkeypatch.setattr(learning, "_GUESSING_WORK", 4_000)
    for guesser in ("balanced", rx.bot("thinker", effort=0.1), Seer()):
        run = rx.simulate(guessing(turn), 21, [guesser, "random"], **QUIET)
        assert (run.games.winner == 0).mean() < 0.62
        assert ("without look-ahead" in repr(run)) == (turn not in (next_die, top_card))


def test_a_guess_at_something_shown_is_right(monkeypatch):
    monkeypatch.setattr(learning, "_ROUNDS_WORK", (4_000,))
    for guesser in ("balanced", Seer()):
        run = rx.simulate(guessing(shown_die), 12, [guesser, "random"], **QUIET)
        assert (run.games.winner == 0).all()


BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


def throw(table, seat):
    """Each throw stays a secret until both are made."""
    hands = table.state.hand
    hands[seat] = table.choose(seat, "Throw?", [*BEATS, "fold"])
    if seat and hands[0] != hands[1]:
        table.end(int(hands[0] == "fold" or BEATS.get(hands[1]) == hands[0]))


def hide_and_seek(table, seat):
    """The seeker scores 3 on the left and 1 on the right, and the hider 2 for a miss."""
    hidden = table.choose(0, "Hide?", ["left", "right"])
    found = table.choose(1, "Seek?", ["left", "right"]) == hidden
    table.state.score[found] += 2 if not found else 3 if hidden == "left" else 1
    if table.state.score[found] >= 12:
        table.end(int(found))


def test_in_a_guessing_game_bots_draw_lots_among_the_options_that_can_win():
    rules = rx.new_game("Throws", throw).with_state("hand", per_seat=True, secret=True)
    run = rx.simulate(rules, 150, **QUIET)
    assert "“paper” 33%, “rock” 33% and “scissors” 33%; they draw lots" in repr(run)
    assert re.search("Dead, since hardly anyone wants it: “fold”", repr(run))
    assert run.fired().taken.dropna().tolist() == pytest.approx([0, *[1 / 3] * 3], abs=0.06)


def test_a_guess_is_mixed_as_game_theory_says_and_no_seat_reads_the_others_habit(monkeypatch):
    monkeypatch.setattr(learning, "_GUESSING_WORK", 40_000)
    rules = rx.new_game("Hide", hide_and_seek, per_seat={"score": 0})
    taken = rx.simulate(rules, 100, ["thinker", "balanced"], **QUIET).fired().taken
    assert [taken["Hide? → left"], taken["Seek? → left"]] == pytest.approx([3 / 8] * 2, abs=0.06)


def test_advice_gives_no_hidden_die_away():
    with pytest.raises(CannotFork, match="has not seen"):
        rx.Game(guessing(rolled_die), ["human", "random"], 1).play().advice()


def test_a_game_with_look_ahead_can_be_branched_anywhere():
    game = rx.Game(risk_with(boon, **SHORT), seed=2).play()
    whole = record(game)
    for step in (game.steps // 3, game.steps // 2):
        game.goto(step)
        assert record(game.branch().play()) == whole


def test_questions_are_known_apart_from_their_numbers_and_names():
    def turn(table, seat):
        table.choose(seat, "Pay Orange $1,200.50 for Blues?", range(100, 0, -1))

    question = rx.Game(rx.new_game("Pay", turn), ["human"] * 2).play().question
    assert topic(question) == "Pay … $# for Blues?"
    assert [(each[0], each[-1]) for each in sorts(question).values()] == [
        (1, 1), (2, 33), (34, 67), (68, 99), (100, 100),
    ]  # fmt: skip


def test_spread_dice_show_every_face_in_six_forks_and_are_independent():
    throws = []
    for number in range(600):
        chance = Chance(1, 0)
        chance.reseed(5, number, spread=True)
        throws.append((chance["a"].roll(), chance["a"].roll(), chance["b"].roll()))
    for die in zip(*throws[6:12], strict=True):
        assert sorted(die) == [1, 2, 3, 4, 5, 6]
    assert len(set(throws)) > 180  # of 216
