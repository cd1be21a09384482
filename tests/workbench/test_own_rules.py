"""`on`, `replace`, `wrap`, `with_param`, `with_state` and `rx.Bot`, as a designer uses them."""

import numpy as np
import pytest

import explorer as rx
from tests.helpers import play_by_suggestion, record

RISK = rx.rules("risk", max_rounds=2)


def armies_given(rules):
    game = rx.Game(rules, seed=1).play()
    return {s.event.armies for s in game.log if s.kind == "reinforced"}


def test_wraps_nest_in_order_and_a_replacement_drops_them():
    seven = RISK.replace("reinforcements", lambda table, seat: 7)
    doubled = seven.wrap("reinforcements", lambda usual, table, seat: 2 * usual(table, seat))
    less = doubled.wrap("reinforcements", lambda usual, table, seat: usual(table, seat) - 1)
    one = less.replace("reinforcements", lambda table, seat: np.int64(1))
    assert [*map(armies_given, (seven, doubled, less, one))] == [{7}, {14}, {13}, {1}]
    assert not RISK.design.own_rules


def test_a_rule_gets_every_argument_in_order_whatever_it_calls_them():
    def count_landings(usual, t, who, dice, drawn):
        t.tally(who, "by_card" if drawn else "by_dice")
        usual(t, who, dice, drawn)

    rules = rx.rules("monopoly", max_rounds=20).wrap("land", count_landings)
    totals = rx.Game(rules, seed=1).play().players()[["by_dice", "by_card"]].sum()
    assert totals["by_dice"] > totals["by_card"] > 0


def generator(table, event):
    yield


@pytest.mark.parametrize(
    ("how", "name", "function", "message"),
    [
        ("on", "battle", lambda event: None, r"must take \(table, event\), not \(event\)"),
        ("replace", "reinforcements", lambda a, b, c: 1, r"must take \(view, seat\)"),
        ("wrap", "reinforcements", lambda table, seat: 1, r"must take \(original, view, seat\)"),
        ("on", "battle", generator, "without yield"),
        ("replace", "reinforcements", 7, "must be a function"),
        ("on", "turn_start", print, "Did you mean 'turn_started'.*list_events"),
        ("wrap", "reinforcement", print, "Did you mean 'reinforcements'.*list_rules"),
        ("on", "reinforcements", print, "is a rule. Use rules.wrap"),
        ("replace", "placed", print, "is an event. Use rules.on"),
        ("replace", "attack_dice", print, "is a parameter. Use rules.tweak"),
        ("on", print, "battle", "name first"),
    ],
)
def test_a_rule_that_cannot_work_is_refused_when_added(how, name, function, message):
    with pytest.raises(rx.RulesError, match=message):
        getattr(RISK, how)(name, function)


@pytest.mark.parametrize(
    ("result", "message"), [(None, "returned nothing"), (2.5, "whole number, not 2.5")]
)
def test_a_wrong_result_names_the_rule(result, message):
    def levy(table, seat):
        return result

    with pytest.raises(rx.RulesError, match=f"'levy'.*{message}"):
        rx.Game(RISK.replace("reinforcements", levy)).play()


def test_a_mistyped_parameter_and_a_lone_loss_are_explained():
    with pytest.raises(rx.RulesError, match="Did you mean 'attack_dice'"):
        rx.Game(RISK.on("placed", lambda table, event: table.params.atack_dice)).play()
    with pytest.raises(rx.RulesError, match="must return two numbers, not 1"):
        rx.odds.roll(RISK.replace("casualties", lambda params, attack, defense: 1), 3, 2)


def test_a_new_parameter_is_swept_beyond_its_sliders_guess():
    rules = RISK.with_param("levy", 1).on(
        "game_started", lambda t, e: t.tally(0, "n", t.params.levy)
    )
    runs = rx.sweep(rules, {"levy": [1, 30]}, games=2, workers=1, progress=False)._runs
    assert [run.players.n.max() for run in runs] == [1, 30]


def test_a_failing_rule_is_named_and_its_turn_rolled_back():
    def fragile(table, event):
        return 1 / (2 - table.round)

    game = rx.Game(RISK.on("placed", fragile), seed=1)
    with pytest.raises(rx.RulesError, match="'fragile' failed: ZeroDivisionError"):
        game.play()
    assert game.events().iloc[-1].text == "Round 2 begins."
    assert record(game.branch(RISK).play()) == record(rx.Game(RISK, seed=1).play())


def test_a_rule_set_lists_its_rules_and_events():
    def bonus(usual, view, seat):
        """One more for everyone."""
        return usual(view, seat) + 1

    rules = RISK.wrap("reinforcements", bonus).on("placed", lambda table, event: None)
    row = rules.list_rules().loc["reinforcements"]
    assert (row.signature, row.own) == ("(view, seat) -> int", True)
    assert "every 3 territories" in row.text and row.text.endswith("One more for everyone.")
    assert row.source == rules.source("reinforcements")
    assert row.source.index("def reinforcements(") < row.source.index("\ndef bonus(")
    assert rules.list_events().loc["placed"].fields == "seat, territory, armies"
    assert "lambda table, event" in repr(rules.source("placed"))


@pytest.mark.parametrize("name", rx.rule_sets())
def test_every_listed_rule_can_be_wrapped_without_changing_the_game(name):
    rules = wrapped = rx.rules(name, max_rounds=2)
    for rule in rules.list_rules().name:
        wrapped = wrapped.wrap(rule, lambda usual, *args, **more: usual(*args, **more))
    games = [rx.Game(each, seed=2).play() for each in (rules, wrapped)]
    assert games[0].events().kind.equals(games[1].events().kind)
    assert games[0].players().equals(games[1].players())


@pytest.mark.parametrize(
    ("arguments", "keywords", "other", "allowed"),
    [
        ((3,), {}, 500, "a whole number from 0 to 12"),
        ((-3,), {}, -500, "a whole number from -12 to 12"),
        ((0.25,), {}, 2, "a number from 0 to 1"),
        ((np.int64(3), 1, 5, "Help."), {}, 5, "a whole number from 1 to 5"),
        ((1, 0.5, 2), {}, 1.5, "a number from 0.5 to 2"),
        ((), {"default": 3, "low": 2}, 99, "a whole number from 2 to 12"),
        ((False,), {}, True, "True or False"),
        (("a",), {"choices": ["a", "b"]}, "b", "'a' or 'b'"),
        ((2,), {"choices": range(1, 4)}, 3, "1, 2 or 3"),
        (("Peru",), {}, "Siam", "text"),
    ],
)
def test_natural_ways_to_add_a_parameter(arguments, keywords, other, allowed):
    rules = RISK.with_param("x", *arguments, **keywords)
    assert rules.describe().loc["x"].allowed == allowed
    assert rules.tweak(x=other).params.x == other
    assert rules.with_param("x", 1).params.x == 1, "a notebook's cell may run twice"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("x", 9, 0, 5), "from 0 to 5, not 9"),
        (("x", 3, "Help."), "low and high are numbers"),
        (("x", [1]), "needs a number"),
        (("x", float("nan")), "needs a number"),
        (("attack_dice", 3), r"rules.tweak\(attack_dice=3\)"),
        (("seed", 3), "taken"),
        (("army tax", 3), "letters, digits and underscores"),
    ],
)
def test_a_bad_parameter_is_refused(arguments, message):
    with pytest.raises(rx.RulesError, match=message):
        RISK.with_param(*arguments)


def test_a_stated_range_is_kept_and_the_value_reaches_rule_and_rulebook():
    rules = RISK.with_param("draft", 4, 1, 9, "Armies a turn.")
    rules = rules.replace("reinforcements", lambda view, seat: view.params.draft).tweak(draft=6)
    assert armies_given(rules) == {6}
    assert "Draft: 6. Armies a turn." in repr(rules.rulebook())
    with pytest.raises(rx.RulesError, match="from 1 to 9"):
        rules.tweak(draft=10)


def remember(table, event):
    table.state.turns.append(event.seat)
    table.say(event.seat, f"Turn {len(table.state.turns)}, die {table.roll()}.")


def test_own_state_and_chance_go_back_in_time_and_start_afresh(tmp_path):
    rules = RISK.with_state("turns", []).on("turn_started", remember)
    game = rx.Game(rules, seed=1).play()
    said = game.events().query("kind == 'house_rule'")
    assert [text.split(",")[0] for text in said.text] == [f"Turn {n}" for n in range(1, 9)]
    assert record(rx.Game(rules, seed=1).play()) == record(game)
    game.goto(said.step.iloc[3])
    loaded = rx.load_game(game.save(tmp_path / "game.json.gz"), rules=rules)
    assert record(game.branch().play()) == record(loaded.branch().play()) == record(game)


def test_state_must_be_plain_data():
    with pytest.raises(rx.RulesError, match="holds a set"):
        RISK.with_state("seen", set())
    rules = RISK.with_state("seen").on("placed", lambda t, e: setattr(t.state, "seen", e))
    with pytest.raises(rx.RulesError, match=r"table\.state\.seen holds a Event"):
        rx.Game(rules).play()


def offer(table, event):
    table.tally(event.seat, table.choose(event.seat, "Tea or coffee?", ["tea", "coffee"]))


class CoffeeDrinker(rx.Bot):
    def on_choice(self, view, question):
        self.memory["cups"] = self.memory.get("cups", 0) + 1
        return "coffee" if self.memory["cups"] == 1 else "tea"


def test_a_new_question_is_answered_by_people_and_by_any_bot():
    game = rx.Game(RISK.on("turn_started", offer), ["human", CoffeeDrinker(), "balanced"], seed=1)
    while game.play().question.kind != "choice":
        play_by_suggestion(game, 1)
    assert (game.question.text, game.question.options) == ("Tea or coffee?", ("tea", "coffee"))
    with pytest.raises(rx.IllegalMove):
        game.answer("water")
    game.answer("coffee")
    game.hand_over(0, "balanced")
    cups = game.play().players()[["coffee", "tea"]]  # to a built-in bot, one is as good as another
    assert cups.sum(axis=1).tolist() == [2, 2, 2] and cups.coffee[0] >= 1
    assert cups.loc[1].tolist() == [1, 1]


def test_an_own_bot_can_neither_cheat_nor_fail_unnamed():
    class Cheat(rx.Bot):
        def on_attack(self, view, question):
            view.risk.armies["Peru"] = 99

    class Dreamer(rx.Bot):
        def on_attack(self, view, question):
            return "Atlantis", "Peru"

    with pytest.raises(rx.RulesError, match="Cheat in seat 0 failed on the question 'attack'"):
        rx.Game(RISK, [Cheat(), "random"]).play()
    with pytest.raises(rx.IllegalMove, match=r"seat 0.*no territory called 'Atlantis'"):
        rx.Game(RISK, [Dreamer(), "random"]).play()
