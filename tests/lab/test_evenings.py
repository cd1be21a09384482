"""Real games against simulated ones."""

import numpy as np
import pandas as pd
import pytest

import explorer as rx
from tests.lab.toys import DASH, QUIET

CLEAN = "winner,rounds,players,date,notes\nBlue,1,2,2026-03-01,quick\nOrange,9,2,2026-03-08,\n"


@pytest.fixture(scope="module")
def run():
    return rx.simulate(DASH, 600, **QUIET)


@pytest.fixture
def read(run, tmp_path):
    def read(text):
        (tmp_path / "nights.csv").write_text(text, "utf-8")
        return run.against(tmp_path / "nights.csv")

    return read


def test_each_real_game_has_its_percentile(run, read):
    result, rounds = read(CLEAN), run.games.rounds
    expected = [100 * ((rounds < n).mean() + (rounds == n).mean() / 2) for n in (1, 9)]
    assert result.table.rounds_percentile.tolist() == pytest.approx(expected)
    assert result.table.winner_seat.tolist() == [0, 1]
    assert result.table.winner_chance[0] == (run.games.winner == 0).mean()
    assert "too few" in result.verdict
    assert next(t.x for t in result.figure().data if t.name == "Real games") == (1, 9)


def test_a_table_as_people_keep_it(read):
    kept = "Our evenings\n\nDate;WON BY;Rounds played;Who played\n1 March;Ann;1;Ann, Bo\n;;;\n"
    kept += "8 March;ann;9 rounds;Bo, Ann\n15 March;;;\nAverage;;5;\n"
    columns = ["players", "winner_seat", "rounds", "rounds_percentile"]
    assert read(kept).table[columns].equals(read(CLEAN).table[columns])


@pytest.mark.parametrize(
    ("typed", "seat"),
    [
        ("Bo vs Ann", 1),
        ("BO AND ANN", 1),
        ("Bo Lee - Ann", 1),
        ("Bo, Ann", 1),
        ("2 (Bo, Ann)", 1),
        ("2 players: Bo & Ann", 1),
        ("Ann (Orange), Bo (Blue)", 1),
        ("Ann (Orange) Bo (Blue)", 1),
        ("Ann (new, tired), Bo", 0),
        ("Two", -1),
        ("2 (one was new to it)", -1),
    ],
)
def test_players_as_people_list_them(read, typed, seat):
    table = read(f"Winner,# of rounds,Players\nAnn,3,{typed}\n").table
    assert (table.players[0], table.winner_seat.fillna(-1)[0]) == (2, seat)


def test_a_note_is_kept_as_typed_and_people_are_counted(read):
    table = read("winner,rounds,players,notes\nAnn,3,9 people,10², or so\n").table
    assert (table.players[0], table.notes[0]) == (9, "10², or so")


def test_bare_seat_numbers_count_only_if_their_start_is_plain(read):
    assert read("winner,rounds\n1,3\n2,3\n").table.winner_seat.tolist() == [0, 1]
    assert read("winner,rounds\n1,3\n0,3\n").table.winner_seat.tolist() == [1, 0]
    unsure = read("winner,rounds\n1,3\n1,4\n")
    assert unsure.table.winner_seat.isna().all()
    assert "from 0 or from 1" in str(unsure)


def test_another_number_of_players_gets_games_of_its_own(read):
    result = read("winner,rounds,players\nBlue,2,2\nPink,2,5\nBlue,2,9\nabandoned,1,2\n")
    two, five, nine, _ = result.table.rounds_percentile
    assert two == pytest.approx(100 * (1 - (0.8**2 + 0.8**4) / 2), abs=5)
    assert five == pytest.approx(100 * (1 - (0.8**5 + 0.8**10) / 2), abs=5)
    assert np.isnan(nine)
    assert "not for 9 players" in str(result)
    assert "1 unfinished real game" in str(result)
    assert result.figure().layout.yaxis.ticktext == ("2 players", "5 players")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("winner,minutes\nAnn,50\n", "no column 'rounds'"),
        ("winner,rounds\n", "no games"),
        ("winner,rounds\nAnn,3\nBo,lots\n", "Row 3: 'lots'"),
        ("winner,rounds\nAnn,-3\n", "Row 2"),
        ("winner,rounds,players\nAnn,3,2.5\n", "number of players"),
        ("winner,rounds,players\nAnn,3,3 or 4\n", "number of players"),
        ("winner,rounds,players\nAnn,3,Ann + 2 bots\n", "number of players"),
    ],
)
def test_a_fault_is_named(read, text, words):
    with pytest.raises(rx.RulesError, match=words):
        read(text)


def test_the_verdict_finds_differences_and_seldom_imagines_one(run):
    others = rx.simulate(DASH, 480, seed=2, **QUIET).games
    real = pd.DataFrame(
        {"winner": others.winner.map({0: "1st", 1: "2nd"}), "rounds": others.rounds}
    )
    verdicts = [run.against(real[at : at + 12]).verdict for at in range(0, 480, 12)]
    assert sum("do not" in each for each in verdicts) <= 4
    assert "are longer" in run.against(real[:12].assign(rounds=real.rounds + 4)).verdict
    assert "(seat " in run.against(real[:12].assign(winner="Orange")).verdict
