"""Each exercise of the data notebooks is carried out by the very words that it gives.

They play fewer games here. The notebooks as they stand are run in tests/test_notebooks.py.
"""

import re
from pathlib import Path

import nbformat
import pandas as pd
import pytest

from explorer.lab.running import executors
from explorer.lab.tournaments import hosting

FOLDER = Path(__file__).parents[2] / "notebooks"
FEWER = {40: 20, 41: 12, 42: 5}  # times as few games
CHANGE = re.compile(r"`([^`]+)` by `([^`]+)`")

# What must be so afterwards, in terms of the notebook's own names.
SHOWN = {
    (40, 1): "len(run) == 300 // 20",
    (40, 2): "run.rules.params.bonus_australia == other.rules.params.bonus_australia == 0",
    (40, 3): "'Seat 3 in place of seat 0' in printed and 'Going first' not in printed",
    (40, 4): "run.rules.name == 'ironhack' and printed.count('odds ×') == 4",
    (41, 1): "cup.forfeits.empty",
    (41, 2): "cup.ratings.games['Careful'] == 4",
    (41, 3): "[*cup.forfeits.query('name == \"Patient\"').cause] == ['time'] * 4",
    (41, 4): "cup.seed == 2 and cup.ratings.forfeits['Hasty'] == 4",
    (42, 1): "ROUND == 1 and len(rows) == 4 * GAMES and rows.armies.max() < 50",
    (42, 2): "'seat' in model.params",
    (42, 3): "learn is rows and 0 < test.game.nunique() <= GAMES // 2",
    (42, 4): "rows.land.eq(42).any()",
}


def read(number):
    (path,) = FOLDER.glob(f"{number}_*.ipynb")
    cells = nbformat.read(path, 4).cells
    exercises = re.findall(r"^\d\. (.*)", cells[-1].source.partition("## Your turn")[2], re.M)
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "code"), exercises


def test_no_exercise_is_left_out():
    assert [(n, at + 1) for n in FEWER for at in range(len(read(n)[1]))] == list(SHOWN)


@pytest.mark.filterwarnings("error::statsmodels.tools.sm_exceptions.ModelWarning")
@pytest.mark.parametrize(("number", "exercise"), SHOWN)
def test_an_exercise_as_it_is_written(number, exercise, monkeypatch, capsys):
    for module in (executors, hosting):
        monkeypatch.setattr(module, "default_workers", lambda: 1)
    code, exercises = read(number)
    changes = CHANGE.findall(exercises[exercise - 1])
    assert changes
    for old, new in changes:
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    code = re.sub(r"^GAMES = \d+", rf"\g<0> // {FEWER[number]}", code, flags=re.M)
    names = {"__name__": "__main__"}
    with pd.option_context("display.max_colwidth", 50, "display.max_rows", 60):
        exec(compile(code, "<notebook>", "exec"), names)
    assert eval(SHOWN[number, exercise], names | {"printed": capsys.readouterr().out})
    if "figure" in names:
        assert "sendChartToCloud" in names["figure"].layout.modebar.remove
