"""A game from `rx.new_game` gets all that a built-in game gets."""

import json
import re

import plotly.graph_objects as go
import pytest

import explorer as rx
from tests.games import BROUGHT, OWN, rules_of
from tests.helpers import play_by_suggestion, record

QUIET = {"workers": 1, "progress": False}
RANDOM = ["random"] * 2
RISKS_WORDS = re.compile(
    r"\b(risk|armies|army|territor\w+|attack\w*|defen[cds]\w*|battles?)\b", re.I
)


class HoldAt20(rx.Bot):
    def on_choice(self, view, question):
        pot, score = view.state.pot, view.state.score[self.seat]
        return "hold" if pot >= 20 or pot + score >= view.params.goal else "roll"


def nothing(table, seat):
    pass


def test_pig_gives_the_first_player_the_odds_worked_by_hand():
    """To a goal of 2, any roll but a 1 wins, so the first player wins 5/6 / (1 - 1/36) = 6/7."""
    quick = rx.simulate(rules_of("pig", goal=2), 500, [HoldAt20()] * 2, **QUIET)
    run = rx.simulate(rules_of("pig"), 30, [HoldAt20()] * 2, **QUIET)
    first = quick.summary().loc["win_seat_0"]
    assert first.low < 6 / 7 < first.high and not run.games.unfinished.any()
    assert (run.games.leader == run.games.winner).all() and run.games.lead_changes.mean() > 1
    assert run.rounds.groupby("game").score.max().min() >= 100


def test_pig_has_none_of_risks_parameters_or_words(tmp_path):
    pig = rules_of("pig", goal=20)
    assert list(pig.params) == ["goal", "max_rounds", "shuffle_seats"]
    game, run = rx.Game(pig, RANDOM, 1).play(), rx.simulate(pig, 6, RANDOM, **QUIET)
    said = [
        pig, pig._repr_html_(), pig.rulebook().markdown, pig.describe().to_csv(), game,
        pig.list_rules().drop(columns="source").to_csv(), pig.list_events().to_csv(),
        game.events().to_csv(), game.players().to_csv(), game.figure().to_json(), run,
        run.summary().to_csv(), run.codebook().to_csv(), run.fired().to_csv(),
        rx.compare(pig, pig.tweak(goal=40), 6, RANDOM, **QUIET),
        [path.name for path in run.save(tmp_path).iterdir()],
    ]  # fmt: skip
    assert [found for each in said for found in RISKS_WORDS.findall(str(each))] == []
    assert "The first to 20 wins." in pig.rulebook().markdown and "House" not in repr(
        pig.rulebook()
    )


@pytest.mark.parametrize("name", BROUGHT)
def test_the_lab_takes_it(name, tmp_path):
    rules = rules_of(name, max_rounds=3)
    players = ["random"] * rules.design.default_seats
    run = rx.simulate(rules, 4, players, workers=2, progress=False)
    assert run.games.equals(rx.simulate(rules, 4, players, **QUIET).games)
    loaded = rx.load_run(run.save(tmp_path / "run"), rules)
    assert loaded.rounds.equals(run.rounds) and record(loaded.game(2)) == record(run.game(2))
    sweep = rx.sweep(rules, {"max_rounds": [1, 2]}, 3, players, **QUIET)
    assert sweep.run(max_rounds=1).games.rounds.max() == 1 and sweep.figure().data
    assert rx.win_chances(run.game(0), 2, 3, **QUIET).figure().data
    assert rx.load_rules(rules.save(tmp_path / "rules.toml"), rules=rules) == rules
    assert rx.export_replay(run.game(0), tmp_path / "replay.html").stat().st_size


@pytest.mark.parametrize("name", BROUGHT)
def test_the_app_takes_it(name):
    rules = rules_of(name)
    app = rx.explore(rules, ["human", *["random"] * (rules.design.default_seats - 1)])
    session, steps = app._session, app.game.steps
    for _ in range(6):
        session.answer(app.game.question.default)
    assert app.game.steps > steps and not session.failed, session.message
    app.close()


@pytest.mark.parametrize("name", OWN)
def test_its_files_can_be_viewed_without_its_code(name, tmp_path):
    rules = rules_of(name)
    game = play_by_suggestion(rx.Game(rules, ["human", "random"], 2), 3).play()
    bare = rx.load_game(path := game.save(tmp_path / "mine.json.gz"))
    assert record(bare) == record(game) and bare.players().equals(game.players())
    assert bare.figure().to_json() == game.figure().to_json() and repr(bare) == repr(game)
    assert bare.rules.rulebook().markdown == rules.rulebook().markdown
    with pytest.raises(rx.RulesError, match="only as text"):
        bare.answer(game.question.default)
    assert record(play_by_suggestion(rx.load_game(path, rules), 3)) == record(
        play_by_suggestion(game, 3)
    )
    assert (
        rx.load_rules(rules.save(tmp_path / "mine.toml")).design.own_state == rules.design.own_state
    )
    run = rx.simulate(rules.tweak(max_rounds=2), 2, RANDOM, **QUIET)
    assert rx.load_run(run.save(tmp_path / "run")).summary().equals(run.summary())
    with pytest.raises(rx.RulesError, match="the rules given are risk"):
        rx.load_game(path, rx.rules("risk"))


def test_a_player_sees_their_own_hand_and_only_the_height_of_the_rest():
    game = play_by_suggestion(rx.Game(rules_of("duel"), ["human", "random"], 2), 2).play()
    state, whole = game.question.view.state, game.whole_view().state
    assert list(state.hand[0]) == whole.hand[0] and set(state.hand[1]) == set(state.pile) == {None}
    assert len(state.pile) == len(whole.pile)
    draws = game.events().query("kind == 'house_secret'").groupby("seat").text.first()
    assert re.fullmatch(r"Blue draws \d\.", draws[0]) and draws[1] == "Orange draws a card."
    assert "face down" in game.figure().to_json()


def test_fields_may_have_any_plain_name():
    def turn(table, seat):
        state = table.state
        state.board[0][0], state.start = "X", state.start + 1
        state.places[seat] += 1
        table.end(seat)

    fields = {"board": [[""] * 3] * 3, "start": 0, "params": 1, "seats": 2}
    game = rx.Game(rx.new_game("Risk", turn, state=fields, per_seat={"places": 0}), RANDOM).play()
    assert game.view().state.board[0] == ("X", "", "") != game.view().state.board[1]
    assert game.players().places.tolist() == [1, 0] and game.figure().data
    assert game.text() == "Blue wins in round 1."


def test_the_first_number_leads_unless_strength_is_replaced():
    def turn(table, seat):
        table.state.gold[seat], table.state.debt[seat] = seat, 5 - seat

    rules = rx.new_game("Bank", turn, 3, params={"max_rounds": 1}, per_seat={"gold": 0, "debt": 0})
    by_debt = rules.replace("strength", lambda view, seat: view.state.debt[seat])
    leaders = [
        rx.simulate(each, 1, ["random"] * 3, **QUIET).games.leader[0] for each in (rules, by_debt)
    ]
    assert leaders == [2, 0]


def test_a_draw_is_neither_a_win_nor_unfinished():
    rules = rx.new_game("Peace", lambda table, seat: table.end([]))
    games = rx.simulate(rules, 2, RANDOM, **QUIET).games
    assert games.winner.isna().all() and not games.unfinished.any()
    assert rx.Game(rules, RANDOM).play().text() == "The game ends in round 1 with no winner (draw)."


def test_its_own_picture_is_drawn_from_what_the_viewer_may_see(tmp_path):
    def bars(view):
        return go.Figure(go.Bar(y=[view.state.card[seat] or 0 for seat in view.seats]))

    rules = rx.new_game("Cards", nothing, params={"max_rounds": 1}, picture=bars)
    rules = rules.with_state("card", 7, per_seat=True, secret=True)
    game = rx.Game(rules, ["random", "human"]).play()
    assert game.figure().data[0].y == (0, 7)
    assert rx.load_game(game.save(tmp_path / "a.gz"), rules).figure().data[0].y == (0, 7)
    assert rx.export_replay(game, tmp_path / "replay.html")
    with pytest.raises(rx.RulesError, match=r"picture '<lambda>' failed.*no field 'pot'"):
        rx.Game(rx.new_game("Cards", nothing, picture=lambda view: view.state.pot), RANDOM).figure()


def test_its_words_stay_text_in_the_picture():
    rules = rx.new_game("<b>$x$</b>", nothing, state={"motto": "<i>"}, per_seat={"mood": "<u>"})
    drawn = json.dumps(rx.Game(rules, RANDOM, names=["<s>", "B"]).figure().to_dict())
    assert not re.search("<[ius]>", drawn) and "&lt;u&gt;" in drawn


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"title": nothing}, "title"),
        ({"turn": lambda table: None}, r"must take \(table, seat\)"),
        ({"players": (4, 2)}, "fewest and the most"),
        ({"players": 7}, "from 1 to 6"),
        ({"params": ["goal"]}, "must be a dict"),
        ({"params": {"seed": 1}}, "taken"),
        ({"state": {"seen": set()}}, "holds a set"),
        ({"state": {"pot": 0}, "per_seat": {"pot": 0}}, "both"),
        ({"per_seat": {"won": 0}}, "taken"),
        ({"picture": go.Figure()}, "picture must be a function"),
    ],
)
def test_a_bad_game_is_refused_at_once(arguments, cause):
    with pytest.raises(rx.RulesError, match=cause):
        rx.new_game(**{"title": "Mine", "turn": nothing} | arguments)


def test_one_thing_under_two_names_stays_one_whoever_plays(tmp_path):
    def setup(table):
        table.state.units = [{"hp": 4}, ({"hp": 9},)]
        table.state.boss, table.state.other = table.state.units[0], table.state.units[1][0]

    def turn(table, seat):
        table.state.boss["hp"] -= 1
        table.choose(seat, "Whom?", [table.state.other])["hp"] -= 1
        if table.state.units == [{"hp": 0}, ({"hp": 5},)]:
            table.end(seat)

    fields = {"units": [], "boss": None, "other": None}
    rules = rx.new_game("Raid", turn, setup=setup, state=fields, params={"max_rounds": 3})
    game = rx.Game(rules, ["human", "random"])
    assert rx.win_chances(game, 2, 0, **QUIET).table.chance.tolist() == [0, 1]
    while game.play().question:
        game = rx.load_game(game.save(tmp_path / "raid.json.gz"), rules)
        game.answer(game.question.default)
    assert game.winners == rx.Game(rules, RANDOM).play().winners == (1,)
