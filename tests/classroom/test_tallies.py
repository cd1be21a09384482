"""Tallies as classes write them down, and their keeping."""

from pathlib import Path

import pandas as pd
import pytest

import explorer as rx

RISK = rx.rules("risk")
HEADS = "Defender loses 2,Each loses 1,Attacker loses 2"
TEAMS = f"Team,{HEADS}\nRed,23,14,13\nBlue,22,16,12\n"


@pytest.fixture(autouse=True)
def in_a_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "lesson.ipynb"))
    (tmp_path / "lesson.ipynb").touch()


@pytest.fixture
def box():
    """Runs a cell that opens the widget, by default on simulated rolls with no seed."""
    tools = []

    def run(counts=None):
        counts = counts or [rx.odds.sample(RISK, rolls=20).counts for _ in range(6)]
        tools.append(rx.odds.check(RISK, 3, 2, counts).widget(show=[]))
        return tools[-1]._panel

    yield run
    for tool in tools:
        tool.close()


def as_file(text):
    Path("tally.csv").write_text(text, "utf-8")
    return "tally.csv"


TABLES = {
    "teams": TEAMS,
    "total": TEAMS + "Total,45,30,25",
    "total by another name": TEAMS + "Zusammen,45,30,25",
    "total first": f"Team,{HEADS}\nClass,45,30,25\nRed,23,14,13\nBlue,22,16,12",
    "subtotals": TEAMS.replace("Blue", "Subtotal,23,14,13\nBlue") + "Sum,22,16,12\nAll,45,30,25",
    "one team and its total": f"Team,{HEADS}\nRed,45,30,25\nTotal,45,30,25",
    "mean": TEAMS + "Average,22.5,15,12.5",
    "numbered, with sums": f"Team,{HEADS},Rolls\n1,23,14,13,50\n2,22,16,12,50",
    "other spelling and order": "attacker_loses_2,BOTH LOSE ONE,Defender loses two\n25,30,45",
    "blanks": f"Team,{HEADS}\nRed,45,,13\nBlue,,30,12\nGreen,,,",
    "down": "Outcome,Red,Blue,Total\nDefender loses 2,23,22,45\nEach loses 1,14,16,30\n"
    "Attacker loses 2,13,12,25\nTotal,50,50,100",
}


@pytest.mark.parametrize("text", TABLES.values(), ids=TABLES)
def test_a_table_is_read_alike_from_a_file_and_a_frame(text):
    path = as_file(text)
    frames = [pd.read_csv(path), *[pd.read_csv(path, index_col=0)] * ("BOTH" not in text)]
    for source in (path, *frames):
        check = rx.odds.check(RISK, 3, 2, source)
        assert check.table.observed.tolist() == [45, 30, 25]
        assert check.p_value == pytest.approx(0.266, abs=5e-4)


def test_the_box_reads_those_tables_and_lines_without_headings(box):
    panel = box()
    pasted = "Class 7B\n\n" + TABLES["total"].replace(",", "\t")
    lines = ["23 14 13\n22, 16, 12\n45 30 25", "Team 1 23 14 13\nThe Blues; 22; 16; 12; 50"]
    lines += [f"Red 23 14 13\n{HEADS}\n22,16,12", f"{HEADS}\n22,16,12\nRed 23 14 13"]
    lines += ["Red 23 14 13\nBlue 22 16 12\nAverage 22 15 12"]
    for text in (*TABLES.values(), pasted, *lines, "1: 23 14 13\n2: 22 16 12\nTotal 45 30 25"):
        panel._tallies.value = text
        assert panel._headline.value.startswith("100 rolls: chi-square 2.65"), text
    assert "Left out as the sum of other rows: line 3." in panel._headline.value


def test_the_numbers_that_pandas_puts_over_columns_are_no_tally():
    pd.DataFrame([[45, 30, 25]]).to_csv("tally.csv", index=False)
    assert rx.odds.check(RISK, 3, 2, "tally.csv").rolls == 100


def test_two_teams_that_roll_alike_both_count():
    assert rx.odds.check(RISK, 3, 2, [[8, 6, 6], [8, 6, 6], [0, 0, 0]]).rolls == 40


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Attacker wins,Defender wins,Draw\n74,59,67", "must be 'Defender loses 2', 'Each loses"),
        (TEAMS.replace("Attacker", "Atacker"), "cannot end in 'Atacker loses 2'"),
        (f"{HEADS},Attacker loses 1\n1,2,3,4", "cannot end in 'Attacker loses 1'"),
        (f"{HEADS},Each loses 1\n1,2,3,4", "twice"),
        (TEAMS + "Total,45,31,25", "Row 4 is called 'Total', but .* add up to 45, 30 and 25"),
        (TEAMS + "Green,ten,3,4", "Row 4 must hold whole numbers alone, not 'ten'"),
        (TEAMS + "Green,2.5,3,4", "not '2.5'"),
        ("1,2,3\n4,5", "Row 2 has 2 counts, and needs 3"),
    ],
)
def test_a_table_in_doubt_is_refused_in_words(text, words):
    with pytest.raises(rx.RulesError, match=words):
        rx.odds.check(RISK, 3, 2, as_file(text))


def test_simulated_rolls_are_called_so_while_any_are_left(box):
    panel = box()
    assert "All of these rolls are simulated" in panel._headline.value
    assert not Path("tallies").exists()
    panel._tallies.value += "\n45 30 25"
    for each in (panel, box()):
        assert "220 rolls" in each._headline.value
        assert "120 of these rolls are simulated" in each._headline.value
    panel._tallies.value = "45 30 25"
    assert "simulated" not in panel._headline.value + panel._note.value + str(panel._plots[0].spec)


def test_typed_tallies_come_back_with_their_armies_even_if_half_typed(box):
    panel = box()
    panel._tallies.value = "Zoë 4 6\n5"
    panel._armies._inputs["defenders"].value = 1
    again = box()
    assert (again._tallies.value, again._armies.values["defenders"]) == ("Zoë 4 6\n5", 1)
    again._tallies.value += " 5"
    assert rx.odds.check(RISK, 3, 1, again._file.name).rolls == 20


def test_new_counts_in_the_cell_are_shown_and_lose_nothing(box):
    box([1, 2, 3])._tallies.value = "7 8 9"
    assert box([4, 5, 6])._tallies.value == "4 5 6"
    assert box([1, 2, 3])._tallies.value == "7 8 9"


def test_a_copy_of_the_notebook_starts_afresh_and_a_renamed_one_does_not(box, monkeypatch):
    box()._tallies.value = "7 8 9"
    monkeypatch.setenv("JPY_SESSION_NAME", "other.ipynb")
    assert box()._tallies.value.startswith("Simulated: ")
    Path("lesson.ipynb").rename("other.ipynb")
    assert box()._tallies.value == "7 8 9"


def test_two_boxes_on_one_file_lose_neither_tally(box):
    one, other = box(), box()
    one._tallies.value, other._tallies.value = "1 2 3", "4 5 6"
    kept = {rx.odds.check(RISK, 3, 2, path).rolls for path in Path("tallies").iterdir()}
    assert kept == {6, 15}


def test_a_box_that_cannot_keep_its_tallies_says_so_and_works(box):
    Path("tallies").touch()
    panel = box()
    panel._tallies.value = "45 30 25"
    assert "Not kept" in panel._note.value
    assert "100 rolls" in panel._headline.value
