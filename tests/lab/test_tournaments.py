"""A tournament finishes whatever its bots do, and its ratings mean what they say."""

import gzip
import os
import random
import signal
import sys
import threading
import time
from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import explorer as rx
from explorer.lab.tournaments import bouts, hosting, ratings, referee
from explorer.lab.tournaments.lineups import lineups


def turn(table, seat):
    """Take up to {most} points, and add a die. The most points after two rounds win."""
    while (
        taken := table.choose(seat, "How many?", [*range(table.params.most + 1), "wait"])
    ) == "wait":
        pass
    table.state.points[seat] += taken + table.roll(3)
    if table.round == 2 and seat == table.seats[-1]:
        points = table.state.points
        table.end([each for each in table.seats if points[each] == max(points)])


GRAB = rx.new_game("Grab", turn, players=(2, 4), params={"most": 4}, per_seat={"points": 0})


class Takes(rx.Bot):
    def __init__(self, answer):
        self.taken = answer

    def on_choice(self, view, question):
        return self.taken


class Misspelt(Takes):
    def on_choise(self, view, question):
        return 4


class Does(rx.Bot):
    def __init__(self, deed):
        self.deed = deed

    def on_choice(self, view, question):
        return self.deed(view)


def spin(view):
    while True:
        try:
            sum(range(100))
        except Exception:
            continue


def meddle(view):
    view.state.points[0] = 99


def deaf(view):
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    time.sleep(600)


BAD = {
    "cheat": (Takes(99), "illegal move", "99 is not one of the options"),
    "meddler": (Does(meddle), "error", "In meddle, line"),
    "crash": (Does(lambda view: 1 / 0), "error", "ZeroDivisionError"),
    "quitter": (Does(lambda view: sys.exit()), "error", "SystemExit"),
    "endless": (Does(spin), "time", "more than 0.05 s over one move. (In spin"),
    "sleeper": (Does(lambda view: time.sleep(600)), "time", "more than 0.05 s"),
}
FIELD = {"weak": Misspelt(0), "best": Takes(4), "fair": Takes(2)} | {
    n: b[0] for n, b in BAD.items()
}


def play(bots, games, rules=GRAB, **options):
    return rx.tournament(rules, bots, games, **{"workers": 1, "progress": False} | options)


@pytest.fixture(scope="module")
def cup():
    return play(FIELD, 45, players=4, seconds_a_move=0.05)


def test_bad_bots_forfeit_with_a_reason_and_the_order_of_strength_is_recovered(cup):
    table = cup.ratings
    assert list(table) == ["rating", "low", "high", "games", "wins", "forfeits"]
    assert list(table.index[:3]) == ["best", "fair", "weak"]
    assert table.games.eq(20).all() and table.forfeits[:3].eq(0).all()
    assert table.low.best > table.high[list(BAD)].max() and table.wins.best == 20
    for name, (_, cause, words) in BAD.items():
        theirs = cup.forfeits[cup.forfeits.name == name]
        assert len(theirs) == table.forfeits[name] == 20 and table.wins[name] == 0
        assert set(theirs.cause) == {cause} and all(words in each for each in theirs.reason)
    assert cup.head_to_head.loc["best", "weak"] == 1 == cup.head_to_head.loc["weak", "cheat"]
    assert "crash forfeited 20 games" in repr(cup)


def test_a_method_that_no_question_reached_is_pointed_out(cup):
    (line,) = [each for each in repr(cup).splitlines() if "never called" in each]
    assert line.startswith("weak's on_choise") and line.endswith("Did you mean on_choice?")


def test_two_workers_give_the_same_result(cup):
    again = play(FIELD, 9, players=4, seconds_a_move=0.05, workers=2)
    assert_frame_equal(again.players, cup.players.head(36))


def test_any_game_can_be_watched_without_running_its_bots(cup):
    number = int(cup.forfeits.query("name == 'endless'").game.iloc[0])
    game = cup.game(number)
    assert game.position == 0 and any("endless forfeits" in text for _, text in game.notes)
    assert game.players().name.tolist() == cup.players.query(f"game == {number}").name.tolist()
    assert game.play().outcome == "win"


def test_a_saved_tournament_opens_whole_and_replaces_no_other(cup, tmp_path, no_processes):
    folder = cup.save(tmp_path / "class" / "cup")
    loaded = rx.load_tournament(cup.save(folder))
    assert repr(loaded) == repr(cup) and loaded.forfeits.equals(cup.forfeits)
    assert pd.read_csv(folder / "ratings.csv").name.tolist() == cup.ratings.index.tolist()
    with pytest.raises(rx.RulesError, match="turn"):
        loaded.game(7)
    assert rx.load_tournament(folder, GRAB).game(7).events().equals(cup.game(7).events())
    other = play({"a": Takes(1), "b": "random"}, 2, seconds_a_move=60)
    with pytest.raises(rx.RulesError, match="another tournament"):
        other.save(folder)
    assert len(rx.load_tournament(other.save(folder, replace=True))) == 2
    (folder / "tournament.jsonl.gz").unlink()
    with pytest.raises(rx.RulesError, match=r"has a ratings\.csv"):
        other.save(folder, replace=True)


def test_a_damaged_tournament_is_named(cup, tmp_path):
    whole = (file := cup.save(tmp_path) / "tournament.jsonl.gz").read_bytes()
    text = gzip.decompress(whole)
    edits = b"", text[: text.rindex(b'{"lineup')], text.replace(b'"lineup":["', b'"lineup":["x')
    for content in (whole[:-9], text, *map(gzip.compress, edits)):
        file.write_bytes(content)
        with pytest.raises(rx.RulesError, match="truncated or damaged"):
            rx.load_tournament(tmp_path)
    file.write_bytes(gzip.compress(text.replace(b'"version":1', b'"version":2')))
    with pytest.raises(rx.RulesError, match="newer"):
        rx.load_tournament(tmp_path)


def test_a_rule_that_fails_loses_no_earlier_game(no_processes):
    rules = GRAB.on("game_over", lambda table, event: 1 / (table.seating.number - 3))
    with pytest.raises(rx.RulesError, match="Game 3") as caught:
        play({"a": Takes(1), "b": "random"}, 6, rules, seconds_a_move=60)
    assert caught.value.run.ratings.games.tolist() == [3, 3]


def test_the_picture_keeps_names_as_text(no_processes):
    done = play({"weak": Takes(0), "<b>$a$": Takes(4)}, 2, seconds_a_move=60)
    figure = done.figure()
    assert figure.layout.yaxis.ticktext == ("&lt;b&gt;&#36;a&#36;", "weak")
    assert [list(row) for row in figure.data[1].z] == [[None, 1], [0, None]]
    assert "<b>$a$" not in done._repr_html_()


def test_a_bot_that_kills_or_blocks_its_process_loses_only_its_own_game(monkeypatch):
    monkeypatch.setattr(referee, "GRACE_SECONDS", 0.5)
    bots = {"killer": Does(lambda view: os._exit(3)), "deaf": Does(deaf), "good": Takes(0)}
    done = play(bots, 1, players=3, seconds_a_move=0.1)
    assert dict(done.forfeits[["name", "cause"]].values) == {"killer": "error", "deaf": "time"}
    assert done.ratings.wins.to_dict() == {"good": 1, "killer": 0, "deaf": 0}
    assert done.game(0).play().outcome == "win"


@pytest.fixture
def no_processes(monkeypatch):
    monkeypatch.setattr(referee, "has_processes", lambda: False)


def test_without_processes_loops_are_stopped_too(no_processes, monkeypatch):
    monkeypatch.setattr(bouts, "MOST_ANSWERS_A_TURN", 5)
    done = play({"endless": Does(spin), "staller": Takes("wait")}, 1, seconds_a_move=0.3)
    reasons = done.forfeits.set_index("name").reason
    assert "more than 0.3 s" in reasons.endless and "not ended its turn" in reasons.staller


class Unseeded(rx.Bot):
    def answer(self, view, question):
        return random.choice(question.options)


def test_risk_is_watched_as_it_was_played_even_by_a_bot_with_chance_of_its_own(
    no_processes, tmp_path
):
    rules = rx.rules("risk", max_rounds=2, shuffle_seats=True)
    done = play({"Ann": Unseeded(), "Bo": "balanced"}, 2, rules, players=4, seconds_a_move=60)
    assert done.forfeits.empty and done.ratings.games.eq(2).all() and done.ratings.wins.eq(0).all()
    assert "2 unfinished, and placed as they stood" in repr(done)
    land = done.game(1).play().players().territories
    place = done.players.query("game == 1").place.to_numpy()
    assert land[place.argsort()].is_monotonic_decreasing
    assert rx.load_tournament(done.save(tmp_path)).game(1).events().equals(done.game(1).events())
    assert done.game(1).branch(max_rounds=3, defense_dice=1).play().round == 3


def test_an_interruption_keeps_the_games_from_the_first(no_processes, monkeypatch):
    def interrupted(*arguments):
        yield from (each for each in referee.play_all(*arguments) if each[0] != 2)
        raise KeyboardInterrupt

    monkeypatch.setattr(hosting, "play_all", interrupted)
    with pytest.warns(UserWarning, match="keeping 2 of 4"):
        done = play(dict.fromkeys("abcdef", "random"), 4, seconds_a_move=60)
    assert sorted(done.ratings.games) == [0, 0, 1, 1, 1, 1] and done.ratings.high.eq(100).all()


@pytest.mark.parametrize(
    ("bots", "options", "words"),
    [
        (["random", "random"], {}, "bots by name"),
        ({"a": Takes, "b": "random"}, {}, r"'a' is no bot.*Takes\(\)"),
        ({"a": "human", "b": "random"}, {}, "bots alone"),
        ({"a": "random", "a ": "random"}, {}, "Two entrants"),
        ({"a": "random", "b": Takes(threading.Lock())}, {}, "bot of 'b' holds"),
        (FIELD, {"players": 5}, "2 to 4 players"),
        (FIELD, {"players": 2}, "For 9 bots, games"),
        (FIELD, {"players": 4, "seconds_a_move": 0}, "seconds_a_move"),
    ],
)
def test_mistakes_are_named_before_any_game(bots, options, words):
    with pytest.raises(rx.RulesError, match=words):
        play(bots, 3, **options)


@pytest.mark.parametrize(("entrants", "seats"), [(2, 2), (3, 2), (6, 4), (7, 3), (2, 6), (30, 4)])
def test_games_seats_and_meetings_are_balanced(entrants, seats):
    drawn = lineups(entrants, seats, 200, 1)
    for games in (entrants // 2 + 1, 77, 200):
        for seat in range(seats):
            counts = Counter(each[seat] for each in drawn[:games])
            assert np.ptp([counts[each] for each in range(entrants)]) <= 1
        counts = Counter(each for game in drawn[:games] for each in game)
        assert np.ptp([counts[each] for each in range(entrants)]) <= 1
    met = Counter(frozenset(pair) for game in drawn for pair in combinations(game, 2))
    if seats < entrants < 10:
        assert max(met.values()) - min(met.values()) <= 4


@pytest.mark.parametrize(
    ("strengths", "seats", "games"),
    [([0, 0.5], 2, 30), ([0, 0.3, 1, 1, 2, -30], 4, 36), ([-30, 0, 30], 3, 12)],
)
def test_the_intervals_cover_the_truth(strengths, seats, games):
    strength, chance, count = np.array(strengths), np.random.default_rng(1), len(strengths)
    truth = ((1 / (1 + np.exp(strength - strength[:, None]))).sum(axis=1) - 0.5) / (count - 1)
    drawn, covered = np.array(lineups(count, seats, games, 1)), []
    for _ in range(100):
        places = (-(strength[drawn] + chance.gumbel(size=drawn.shape))).argsort().argsort()
        found = ratings.ratings(np.stack([drawn, places], axis=2).tolist(), count)
        covered += [e.low - 1e-9 <= t <= e.high + 1e-9 for e, t in zip(found, truth, strict=True)]
    assert np.mean(covered) >= 0.93
    assert all(each.high - each.low < 2.2 / each.games**0.5 for each in found)
