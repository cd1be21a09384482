"""The manual's examples run, its links lead somewhere, and its generated page is up to date."""

import re
import runpy
import warnings
from pathlib import Path

import pytest

import explorer as rx

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLE = re.compile(r"```python\n(.*?)```", re.DOTALL)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))],
    ids=lambda p: p.name,
)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = tmp_path / "examples.py"
    script.write_text("\n".join(EXAMPLE.findall(page.read_text("utf-8"))), "utf-8")
    (tmp_path / "spelling-week-12.txt").write_text("their\nthere\nweird\n", "utf-8")
    with warnings.catch_warnings():
        warnings.simplefilter("error", rx.RulesWarning)
        runpy.run_path(str(script), {"rx": rx}, run_name="__main__")


def test_links_lead_somewhere_and_every_page_is_linked():
    targets = {
        (page.parent / link).resolve()
        for page in PAGES
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    }
    assert [target for target in targets if not target.exists()] == []
    assert [page for page in PAGES[1:] if page not in targets] == []


def test_links_to_headings_find_them():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

    for page in [*PAGES, ROOT / "CHANGELOG.md"]:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text("utf-8")):
            assert anchor in anchors(page.parent / file if file else page), (page.name, anchor)


def test_the_parameter_tables_are_current():
    script = runpy.run_path(str(ROOT / "scripts" / "write_parameters.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"](), "run scripts/write_parameters.py"
