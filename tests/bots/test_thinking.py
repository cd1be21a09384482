"""The thinker, advice, and bots of one's own that stand on ours."""

import pytest

import explorer as rx
from explorer.bots import advice, learning
from tests.helpers import play_by_suggestion, record

QUIET = {"workers": 1, "progress": False}
SHORT = rx.rules("risk", victory_territories=20, setup="random")


@pytest.fixture(autouse=True)
def less_work(monkeypatch):
    monkeypatch.setattr(learning, "_GAMES_WORK", 15_000)
    monkeypatch.setattr(advice, "_SIFTING_WORK", 5_000)
    monkeypatch.setattr(advice, "_WORK", 30_000)


@pytest.mark.parametrize("name", rx.rule_sets())
def test_the_thinker_plays_every_game_and_can_be_branched(name, monkeypatch):
    monkeypatch.setattr(learning, "_GAMES_WORK", 0)
    monkeypatch.setattr(learning, "_FEWEST_MORE", 1)
    rules = rx.rules(name, max_rounds=1)
    players = [rx.bot("thinker", effort=0.1), *["balanced"] * (rules.design.default_seats - 1)]
    game = rx.Game(rules, players, seed=3).play()
    whole = record(game)
    game.goto(game.steps * 3 // 4)
    assert game.steps > 10 and record(game.branch().play()) == whole


def test_the_thinker_finds_what_the_usual_bot_has_no_eye_for():
    def armistice(table, event):
        """Whoever ends a turn without a conquest wins."""
        if not table.risk.conquered_this_turn:
            table.end([event.seat])

    rules = SHORT.tweak(victory_territories=26).on("turn_ended", armistice)
    firsts = [
        rx.simulate(rules, 4, [bot, "balanced", "balanced"], **QUIET).games
        for bot in ("thinker", "balanced")
    ]
    assert (firsts[0].turns == 1).all() and (firsts[1].turns > 1).all()


def bet(table, seat):
    faces = table.choose(seat, "On how many faces do you win?", [1, 5, 3, 2])
    table.end([0 if table.roll(10) <= faces else 1])


def test_advice_gives_the_true_chances_best_first_and_leaves_the_game_alone():
    game = rx.Game(rx.new_game("Bet", bet), ["human", "random"], 1).play()
    before, table = record(game), game.advice()
    assert list(table.columns) == ["answer", "text", "chance", "low", "high"]
    assert table.answer.tolist() == [5, 3, 2] and table.text.tolist() == ["5", "3", "2"]
    truth = table.answer / 10
    assert (table.low < truth).all() and (truth < table.high).all()
    assert (table.high - table.low).max() < 0.25
    assert record(game) == before and game.advice().equals(table)
    assert game.suggestion() == 5 and len(game.advice(top=9)) == 4
    with pytest.raises(rx.RulesError, match="top must be"):
        game.advice(top=0)
    game.answer(table.answer[0])
    with pytest.raises(rx.IllegalMove, match="over"):
        game.advice()


def test_advice_calls_a_forced_win_certain(monkeypatch):
    def nim(table, seat):
        table.state.heap -= table.choose(seat, "How many?", [1, 2][: table.state.heap])
        if not table.state.heap:
            table.end([seat])

    monkeypatch.setattr(learning, "_ROUNDS_WORK", (15_000,) * 2)
    monkeypatch.setattr(learning, "_CHECK_WORK", 2_000)
    rules = rx.new_game("Nim", nim, state={"heap": 4})
    table = rx.Game(rules, ["human", "balanced"], 1).play().advice()
    assert table.answer.tolist() == [1, 2] and table.chance.tolist() == [1, 0]


def test_advice_lists_no_offer_that_would_be_refused():
    game = rx.Game(rx.rules("monopoly", max_rounds=2), ["human", "balanced"], 2).play()
    while game.question.kind != "after_moving":
        game.answer(game.question.default)
        game.play()
    offers = [each for each in game.advice().answer if each[0] == "offer_deal"]
    assert not [each for each in offers if each[3].get("cash", 0) > each[2].get("cash", 0) + 200]


def test_advice_in_risk_is_legal_and_in_words():
    game = play_by_suggestion(rx.Game(SHORT, ["human", "balanced", "balanced"], 2), 1).play()
    table = game.advice(top=2)
    assert game.question.kind == "attack" and all(map(game.question.allows, table.answer))
    assert table.chance.is_monotonic_decreasing and table.text.is_unique
    assert all(text.count("→") <= 1 for text in table.text)
    played_out = rx.win_chances(game, 100, game.position, **QUIET).table.iloc[0]
    assert table.low[0] < played_out.high and played_out.low < table.high[0]


class Plain(rx.Bot):
    base = "aggressive"


class Echo(Plain):
    def on_attack(self, view, question):
        self.memory["attacks"] = self.memory.get("attacks", 0) + 1
        return self.usual(view, question)


@pytest.mark.parametrize("bot", [Plain(), Echo()])
def test_a_bot_that_leaves_all_to_its_base_plays_the_bases_game(bot):
    game = rx.Game(SHORT, [bot] * 3, seed=4).play()
    whole = record(game)
    assert whole == record(rx.Game(SHORT, ["aggressive"] * 3, seed=4).play())
    game.goto(game.steps // 2)
    assert record(game.branch().play()) == whole


def test_a_misspelt_method_is_pointed_out():
    class Slip(rx.Bot):
        on_atack = on_bid = staticmethod(lambda *asked: None)

    with pytest.warns(rx.RulesWarning) as caught:
        rx.Game(SHORT, [Slip(), "balanced", "balanced"])
    said = {str(each.message) for each in caught}
    assert said == {"Slip.on_atack is never asked. Did you mean on_attack?"}


def test_a_base_must_be_a_built_in_bot():
    for base, words in (
        ("balanced!", "Did you mean 'balanced'"),
        (Echo(), "inherit from"),
        (Echo, "inherit from"),
    ):
        bot = Plain()
        bot.base = base
        with pytest.raises(rx.RulesError, match=words):
            rx.Game(SHORT, [bot] * 3)
    with pytest.raises(rx.RulesError, match="only while"):
        Plain().usual(None, None)


def test_look_ahead_gives_each_answers_chance_and_a_play_out_falls_back_on_the_base():
    seen = []

    class Looker(rx.Bot):
        base = "balanced"

        def on_choice(self, view, question):
            seen.append(self.look_ahead(question, [5, 1], forks=120))
            with pytest.raises(rx.IllegalMove):
                self.look_ahead(question, [4])
            return 1

    game = rx.Game(rx.new_game("Bet", bet), [Looker(), "random"], 1).play()
    assert seen == [pytest.approx([0.5, 0.1], abs=0.05)]
    assert rx.win_chances(game, 60, 0, **QUIET).table.chance[0] == pytest.approx(0.5, abs=0.2)


class Bettor(rx.Bot):
    def __init__(self, faces=1):
        self.faces = faces

    def on_choice(self, view, question):
        return self.faces


class Planner(rx.Bot):
    def __init__(self, faces=1):
        self.faces, self.plan = faces, [faces]

    def on_choice(self, view, question):
        return self.plan[0]


def test_bots_of_one_class_are_labelled_by_how_they_differ():
    tuned = Plain()
    tuned.base = rx.bot(min_odds=0.9)
    game = rx.Game(SHORT, [Bettor(), Bettor(3), Plain(), tuned, Echo()])
    assert game.players().bot.tolist() == [
        "Bettor(faces=1)", "Bettor(faces=3)", "Plain", "Plain(base='balanced(min_odds=0.9)')",
        "Echo",
    ]  # fmt: skip
    assert rx.Game(SHORT, [Bettor(), "random"]).players().bot[0] == "Bettor"


def test_a_bots_setting_can_be_swept():
    rules, players = rx.new_game("Bet", bet), [Bettor(), "random"]
    table = rx.sweep(rules, {"faces": [1, 5]}, 100, players, **QUIET).table
    assert table.query("metric == 'bot_wins'").value.tolist() == pytest.approx([0.1, 0.5], abs=0.12)
    assert players[0].faces == 1
    run = rx.sweep(rules, {"faces": [5]}, 2, [Planner(), "random"], **QUIET).run(faces=5)
    assert run.fired().taken["On how many faces do you win? → 5"] == 1

    sweep = rx.sweep(SHORT, {"min_odds": [0.2, 1.0]}, 4, 3, rotate=True, **QUIET)
    assert set(sweep.run(min_odds=0.2).players.bot) == {"balanced(min_odds=0.2)", "balanced"}
    assert "min_odds=…" in repr(sweep) and sweep.figure("bot_wins").data
    with pytest.raises(rx.RulesError, match="min_odds must be"):
        rx.sweep(SHORT, {"min_odds": [2]}, 4, **QUIET)
