"""Every notebook is committed clean, and runs from top to bottom with no network."""

import re
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[1] / "notebooks"
NOTEBOOKS = sorted(p for p in FOLDER.rglob("*.ipynb") if ".ipynb_checkpoints" not in p.parts)
LESSONS = [path for path in NOTEBOOKS if re.match(r"1\d_", path.name)]

OFFLINE = """
import sys

def _refuse_the_network(event, args):
    if event == "socket.getaddrinfo":
        host = args[0]
    elif event == "socket.connect" and isinstance(args[1], tuple):
        host = args[1][0]
    else:
        return
    if host not in (None, "localhost", "127.0.0.1", "::1"):
        raise RuntimeError(f"A notebook may not need the network, but this one asked for {host}.")

sys.addaudithook(_refuse_the_network)
"""

# Something that each exercise's answer must say, worked out by hand or published.
ANSWERS = {
    "11": [r"Defender loses 1 +27 +9/16", r"at 5 v 5: .* 50\.6%", r": rejected at 5%"],
    "12": [r"About 9,337 rolls", r"the end: 10\. Found: \d", r"200 rolls: caught on (9\d|100) of"],
    "13": [r"In all: 4/1296", r"stay: orange", r"3 v 2"],
    "14": [r"2d10, .* never", r"2d10 or 1d20 is best at \[.*18\]", r"The best is \(3, 3\)"],
    "15": [r"= 25 orders(?s:.*)= 27 orders", r"68\.75%(?s:.*)68\.75%", r"^1 v 1: 45\.4%"],
}


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, as_version=4)


def test_the_course_is_found():
    assert len(NOTEBOOKS) > len(LESSONS) >= 5


def test_the_first_notebook_links_to_all_the_others_and_no_link_is_dead():
    links = {
        p.name: set(re.findall(r"\]\((\w+\.ipynb)\)", p.read_text("utf-8"))) for p in NOTEBOOKS
    }
    assert links["01_start_here.ipynb"] == links.keys() - {"01_start_here.ipynb"}
    assert set().union(*links.values()) <= links.keys()


@each(NOTEBOOKS)
def test_a_notebook_has_no_outputs_or_widget_state(path):
    book = read(path)
    nbformat.validate(book)
    assert "widgets" not in book.metadata
    assert book.metadata.kernelspec.name == "python3"
    assert [c.id for c in book.cells if c.get("outputs") or c.get("execution_count")] == []


@each(NOTEBOOKS)
def test_a_notebook_runs_from_top_to_bottom(path, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / ".ipython"))
    if path.name.startswith("3"):  # these play so few games that starting workers doubles the cost
        monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    book = read(path)
    book.cells.insert(0, nbformat.v4.new_code_cell(OFFLINE))
    # The time-out only ends a hang. `pytest --durations` tells how long each notebook takes.
    client = NotebookClient(book, timeout=600, resources={"metadata": {"path": tmp_path}})
    client.execute()
    outputs = [output for cell in book.cells for output in cell.get("outputs", ())]
    assert outputs
    assert [each.text for each in outputs if each.get("name") == "stderr"] == []
    if path in LESSONS:
        answers = [b for a, b in pairwise(book.cells) if a.source.startswith("#### Answer")]
        for cell, right in zip(answers, ANSWERS[path.name[:2]], strict=True):
            said = "".join(o.get("text") or o.data.get("text/plain", "") for o in cell.outputs)
            assert re.search(right, said)


@each(LESSONS)
def test_a_lesson_has_goals_fills_fifty_minutes_and_folds_its_answers(path):
    cells = read(path).cells
    assert "**Goals.**" in cells[0].source
    minutes = re.search(r"^\|( \d+ \|)+$", cells[0].source, re.M)[0]
    assert sum(map(int, re.findall(r"\d+", minutes))) == 50
    answers = [at for at, cell in enumerate(cells) if cell.source.startswith("#### Answer")]
    assert len(answers) == sum(cell.source.startswith("### ") for cell in cells) > 0
    assert cells[-1].source.startswith("## "), "Run All would unfold a last answer"
    for at in answers:
        assert cells[at].metadata["jp-MarkdownHeadingCollapsed"]
        assert cells[at + 1].cell_type == "code"
