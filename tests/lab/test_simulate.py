import subprocess
import sys

import pytest

import explorer as rx
from explorer.lab.running import stores
from explorer.lab.running.story import story
from explorer.lab.statistics.options import options_taken
from tests.lab.toys import DASH, QUIET, SHORT, TABLES


@pytest.fixture(scope="module")
def run():
    return rx.simulate(SHORT, games=12, seed=3, **QUIET)


def test_a_game_of_a_run_is_that_very_game(run):
    game = run.game(7)
    assert game.position == 0
    game.play()
    row, events = run.games.iloc[7], game.events()
    assert (game.winners, game.outcome, game.round) == ((row.winner,), row.outcome, row.rounds)
    assert (events.kind == "turn_started").sum() == row.turns
    assert (events.kind == "battle").sum() == (run.battles.game == 7).sum()
    last = run.rounds.query("game == 7").tail(4)
    assert last.territories.tolist() == game.players().territories.tolist()
    game.goto(0)
    assert run.players.query("game == 7").start_armies.tolist() == game.players().armies.tolist()


@pytest.mark.parametrize("name", ["risk", "ironhack", "monopoly", "riskopoly"])
def test_a_short_run_notes_its_rounds_only_when_asked_and_is_the_same(name, monkeypatch):
    rules = rx.rules(name, max_rounds=45)
    brief = rx.simulate(rules, games=4, **QUIET)
    assert len(brief.games) == 4 and not any(each.packed for each in brief._store.records())
    monkeypatch.setattr(stores, "MOST_TO_REPEAT", 3)
    full = rx.simulate(rules, games=4, **QUIET)
    assert full._store.in_full() is full._store
    assert [each.head for each in brief._store.records()] == [
        each.head for each in full._store.kept
    ]
    assert all(getattr(brief, table).equals(getattr(full, table)) for table in TABLES)


def test_the_tables_are_tidy_and_agree(run):
    assert run.games.game.tolist() == list(range(12))
    winners = run.players.query("won").set_index("game").seat
    assert winners.tolist() == run.games.winner.tolist()
    assert run.rounds.groupby("game").size().tolist() == (4 * run.games.rounds).tolist()
    assert (run.rounds.groupby(["game", "round"]).territories.sum() == 42).all()
    conquests = run.battles.query("won")
    assert (conquests.defender_losses == conquests.defenders).all()


def test_the_players_table_holds_no_standing_that_would_leak_the_outcome(run):
    book = run.codebook().query("table == 'players'")
    assert book.query("known != 'at the start'").column.tolist() == ["won", "place"]
    assert "start_territories_in_australia" in run.players


@pytest.mark.parametrize("name", rx.rule_sets())
def test_every_rule_set_can_be_simulated_and_every_column_is_explained(name):
    run = rx.simulate(rx.rules(name, max_rounds=2), games=2, **QUIET)
    book = run.codebook()
    for table in TABLES:
        assert book.query("table == @table").column.tolist() == list(getattr(run, table))
    assert book.meaning.str.endswith(".").all()
    assert run.summary().loc["rounds", "value"] == run.games.rounds.mean()
    assert run.game(1).play().outcome == run.games.outcome[1]
    assert "balanced bots" in repr(run)


def test_an_unfinished_game_is_nobodys_win():
    run = rx.simulate(DASH.tweak(luck=0, max_rounds=3), games=5, **QUIET)
    assert run.games.winner.isna().all() and not run.players.won.any()
    assert run.games.outcome.tolist() == ["unfinished"] * 5
    assert run.games.leader.notna().all()
    values = run.summary().value
    assert (values.unfinished, values.win_seat_0, values.rounds) == (1, 0, 3)
    assert "5 unfinished" in repr(run)


def test_a_shared_win_has_no_winner_but_counts_for_each_ally():
    allied = DASH.replace("dash", lambda table, seat: table.end([0, 2], "alliance"))
    run = rx.simulate(allied, games=3, players=3, **QUIET)
    assert run.games.winner.isna().all()
    assert run.players.won.tolist() == [True, False, True] * 3
    assert run.summary().value[["shared_win", "outcome_alliance", "win_seat_1"]].tolist() == [
        1,
        1,
        0,
    ]


def standings(*rounds):
    return [[(score > 0, score) for score in scores] for scores in rounds]


def test_the_story_of_a_comeback():
    #                  set-up     1          2          3: level   4          5
    told = story(standings((2, 2, 2), (1, 3, 2), (1, 2, 3), (3, 0, 3), (4, 0, 2), (6, 0, 0)), 0)
    assert told == {"lead_changes": 2, "comeback": True, "decided_round": 4, "first_elimination": 3}


def test_the_story_of_a_procession_and_of_a_game_without_a_winner():
    rounds = standings((2, 2), (3, 1), (2, 2), (3, 1))
    assert list(story(rounds, 0).values()) == [0, False, 1, None]
    assert list(story(rounds, None).values()) == [0, None, None, None]


def test_rotation_gives_each_bot_each_seat():
    players = ["balanced", "random", "random"]
    run = rx.simulate(SHORT, games=6, players=players, rotate=True, **QUIET)
    assert run.players.query("bot == 'balanced'").seat.tolist() == [0, 1, 2, 0, 1, 2]
    assert run.game(1).players().bot.tolist() == ["random", "balanced", "random"]
    wins = run.players.query("bot == 'balanced'").won.mean()
    assert run.summary().value.win_bot_balanced == wins


def test_own_metrics_and_tallies_become_columns_and_metrics():
    def long(table):
        """Whether it took more than two rounds."""
        return table.round > 2

    def late(table, event):
        if table.round == 3:
            table.tally(event.seat, "forfeits", 2)

    run = rx.simulate(DASH.on("turn_started", late), games=60, metrics=[long], **QUIET)
    assert run.games.long.tolist() == (run.games.rounds > 2).tolist()
    forfeits = run.players.groupby("game").forfeits.sum()
    assert forfeits.tolist() == (2 * (run.games.turns - 4).clip(0, 2)).tolist()
    summary = run.summary()
    assert summary.value.forfeits == pytest.approx(forfeits.mean())
    assert summary.meaning.long == "Whether it took more than two rounds."
    assert run._scores.metrics["long"].share


def test_a_dead_rule_shows(run):
    assert run.fired().per_game.mission_met == 0
    assert run.fired().per_game.battle == len(run.battles) / 12

    def never(original, *args):
        return original(*args)

    def often(original, *args):
        return original(*args)

    rules = SHORT.wrap("mission_met", never).wrap("risk_turn", often)
    own = rx.simulate(rules, games=2, **QUIET)
    assert own.fired().per_game[["never", "often"]].tolist() == [0, own.games.turns.mean()]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "games must be a whole number from 1"),
        ({"games": 2.5}, "games must be"),
        ({"workers": 0}, "workers must be"),
        ({"seed": -1}, "seed must be"),
        ({"players": ["human", "balanced"]}, "bots alone"),
        ({"players": ["balancd", "random"]}, "Did you mean 'balanced'"),
        ({"metrics": [lambda table: 1]}, "named functions"),
        ({"metrics": {"rounds": len}}, "is taken"),
        ({"metrics": {"word": lambda table: "x"}}, "must return a number"),
        ({"client": "cluster"}, "dask.distributed.Client"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(rx.RulesError, match=message):
        rx.simulate(DASH, **{"games": 2, **QUIET, **arguments})


def test_a_game_that_the_run_lacks_is_refused(run):
    with pytest.raises(rx.RulesError, match="from 0 to 11"):
        run.game(12)


def test_a_batch_run_loads_no_heavy_library():
    code = """if True:
        import sys, explorer as rx
        rx.simulate(rx.rules("risk", max_rounds=1), games=1, workers=1, cache=False)
        print(*{"pandas", "scipy", "plotly", "ipywidgets", "pydantic"} & set(sys.modules))"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == ""


def test_no_option_is_called_dead_by_chance():
    counts = {"How many?": {str(n): [400, 10] for n in range(40)} | {"40": [35, 0], "41": [400, 0]}}
    assert options_taken(counts)[0].endswith("Dead, since hardly anyone wants it: “41”.")
    asking = rx.new_game("Ask", lambda table, seat: table.choose(seat, "Which?", ["a", "b"]))
    run = rx.simulate(asking.tweak(max_rounds=2), 2, ["random"] * 2, **QUIET)
    assert "Which? → a" in run.fired().index and "Which?" not in str(run)
