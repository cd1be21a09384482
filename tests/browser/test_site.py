"""The static site, built by the command and served under a sub-path by a plain file server.

Run with `pytest -m site -n0`. `SITE_BUILDER` may name another `explorer`, such as a wheel's.
"""

import gzip
import json
import os
import re
import subprocess
import sys
import threading
from hashlib import sha256
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

import explorer as rx
from explorer.cli.site import local_server
from explorer.maps.picture import atlas
from tests.browser.driver import INSECURE, App, Visit

pytestmark = pytest.mark.site

SAMPLES = Path(__file__).parents[1] / "samples"
OWN_CODE = """
import explorer as rx

def bonus(table, event):
    '''Each turn earns a star.'''
    table.tally(event.seat, "stars")

def turn(table, seat):
    '''Take a coin or leave it. The first to have three wins.'''
    table.state.coins[seat] += table.choose(seat, "Take it?", ["no", "yes"]) == "yes"
    if table.state.coins[seat] == 3:
        table.end([seat])

starred = rx.Game(rx.rules("risk", max_rounds=2).on("turn_ended", bonus), seed=1).play()
print("stars", starred.view().standing(0)["stars"])
coins = rx.new_game("Coins", turn, per_seat={"coins": 0})
print("coins", rx.Game(coins, ["balanced", "balanced"], seed=1).play().view().standing(0)["coins"])
"""
LAB = """
short = rx.rules("risk", max_rounds=1)
run = rx.simulate(short, games=2)
compared = rx.compare(short, short.tweak(defense_dice=3), games=2)
swept = rx.sweep(short, {"defense_dice": [1, 2]}, games=2)
display(run, run.game(1), compared, swept, rx.luck(starred), rx.win_chances(starred, playouts=1))
print(run)
"""
SAVES = """
import gzip, hashlib
for name in rx.rule_sets():
    saved = rx.Game(rx.rules(name, max_rounds=1), seed=3).play().save("/tmp/game.json.gz")
    print(name, hashlib.sha256(gzip.decompress(saved.read_bytes())).hexdigest())
"""


def write_notebook(path, *sources):
    cells = [nbformat.v4.new_markdown_cell("# Week 3"), *map(nbformat.v4.new_code_cell, sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


class Site:
    def __init__(self, home):
        self.mine, self.root = home / "mine", home / "www"
        self.folder = self.root / "maths" / "explorer"
        self.mine.mkdir()
        write_notebook(self.mine / "week 3.ipynb", OWN_CODE, LAB, SAVES, "starred.players()")
        rules = rx.load_rules(SAMPLES / "map-1.toml").named("Club <night>")
        rules.save(self.mine / "club.toml")
        rx.Game(rx.rules("monopoly"), seed=5).save(self.mine / "start.json.gz")

    def build(self):
        builder = os.environ.get("SITE_BUILDER")
        command = [builder] if builder else [sys.executable, "-m", "explorer"]
        done = subprocess.run(
            [*command, "site", self.folder, "--add", self.mine], capture_output=True, text=True
        )
        assert (done.returncode, done.stderr) == (0, "")


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"))
    site.build()
    with local_server(site.root, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site.url = f"http://127.0.0.1:{server.server_port}/maths/explorer/"
        yield site
        server.shutdown()


def follow(page, url, link):
    page.goto(url)
    page.get_by_role("link", name=link).first.click()


def run_notebook(page):
    """What the cells printed, and their errors."""
    expect(page.locator("#site-bar")).to_contain_text("Python is ready")
    outputs = page.evaluate(
        """async () => {
            await jupyterapp.commands.execute("notebook:run-all-cells");
            const { cells } = jupyterapp.shell.currentWidget.model.toJSON();
            return cells.flatMap((cell) => cell.outputs ?? []);
        }"""
    )
    printed = "".join("".join(each.get("text", "")) for each in outputs)
    return printed, ["".join(each["traceback"]) for each in outputs if "traceback" in each]


def save_and_download(app):
    app.press("Save")
    app.press("Save this game")
    expect(app.message).to_contain_text("Saved")
    with app.page.expect_download() as download:
        app.press("Download")
    return rx.load_game(download.value.path())


def test_a_student_steps_moves_a_rule_plays_saves_and_reloads(site, visit):
    follow(page := visit.page, site.url, "Open the app")
    expect(page.get_by_role("progressbar")).to_be_visible()
    app = App(page).ready()
    app.press("Next step")
    expect(app.sentence).to_contain_text("Round 1 begins")

    for name in reversed(rx.rule_sets()):
        app.choose(".rx-game", rx.rules(name).title)
        expect(app.root.locator(".rx-where")).to_contain_text("Set-up")
        app.press("Next round")
        app.press("Next round")
        expect(app.root.locator(".rx-where")).to_contain_text("Round")
        assert app.ready().message.inner_text() == "", name

    expect(app.strip).to_contain_text("56.8%")
    app.set_rule("defense_dice", 3)
    expect(app.strip).to_contain_text(
        re.compile(r"56\.8%\s*→\s*19\.0%.*\d+ games.*unfinished", re.S)
    )
    app.tab("Map report")
    expect(app.root.locator(".rx-map-words")).to_contain_text("Choke points: Siam")

    app.tab("Board")
    app.root.locator("select", has_text="Watch the bots").select_option(label="Play Blue")
    expect(app.question).to_contain_text("Place 1 army")
    seed = int(app.root.get_by_label("Seed").input_value())
    dealt = rx.Game(rx.rules("risk", defense_dice=3), ["human", *["balanced"] * 3], seed).play()
    mine = max(dealt.question.options, key=atlas(rx.load_map("world")).areas.get)
    app.click_place(mine)
    expect(app.log).to_contain_text(f"Blue puts an army on {mine}")
    game = save_and_download(app)
    assert (game.rules.changes, game.view().risk.armies[mine]) == ({"defense_dice": 3}, 2)
    where = app.root.locator(".rx-where").inner_text()

    page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    expect(app.root.locator(".rx-offer")).to_contain_text("You left off")
    app.ready().press("Carry on")
    expect(app.root.locator(".rx-where")).to_have_text(where)
    app.press("Open")
    app.root.locator(".rx-drawer select").select_option(label="start.json.gz")
    app.press("Open this file")
    expect(app.message).to_contain_text("Opened start.json.gz")
    app.press("Open")
    expect(app.root.locator(".rx-drawer select")).to_contain_text(f"risk-{game.seed}.json.gz")


def test_a_teachers_map_opens_and_saves_last_even_without_https(site, visit):
    follow(page := visit.page, site.url.replace("127.0.0.1", INSECURE), "Club <night>")
    app = App(page).ready()
    assert not page.evaluate("isSecureContext")
    app.press("Next step")
    expect(app.sentence).to_contain_text("Round 1 begins")
    assert save_and_download(app).rules == rx.load_rules(site.mine / "club.toml")

    app.press("Map")
    with page.expect_file_chooser() as chooser:
        app.press("From another folder")
    table = b"territory,region,region_bonus,neighbors\nA,R,1,B\nB,R,1,C\nC,R,1,B\n"
    chooser.value.set_files({"name": "new.csv", "mimeType": "text/csv", "buffer": table})
    expect(app.message).to_contain_text("needs the installed version")

    page.reload()
    expect(app.root.locator(".rx-offer")).to_contain_text("You left off")
    app.ready().press("Open")
    app.root.locator(".rx-drawer select").select_option(label="risk-9.json.gz")
    app.press("Open this file")
    expect(app.sentence).to_contain_text("Round 1 begins")


def test_a_lesson_runs_with_its_figures_and_tools(site, visit):
    follow(page := visit.page, site.url, "Who has the edge")
    printed, errors = run_notebook(page)
    assert errors == [] and "Counted: 37.2%" in printed and "rejected at 5%" in printed
    for code, drawn in ((".widget(", ".rx-tallies .bars .point"), (".figure(", ".main-svg")):
        cell = page.evaluate_handle(
            """async (code) => {
                const book = jupyterapp.shell.currentWidget.content;
                const cell = book.widgets.find((each) => each.model.toJSON().source.includes(code));
                await book.scrollToCell(cell, "start");
                return cell.node;
            }""",
            code,
        )
        cell.as_element().wait_for_selector(drawn, state="attached")


def test_a_teachers_notebook_plays_as_cpython_and_is_updated_with_no_work_lost(
    site, chromium, tmp_path
):
    with Visit(chromium) as visit:
        follow(page := visit.page, site.url, "Week 3")
        printed, errors = run_notebook(page)
        assert errors == [
            "This needs pandas, which only the installed version of Rules Explorer has."
        ]
        assert "stars 2\ncoins 3\n" in printed
        assert str(rx.simulate(rx.rules("risk", max_rounds=1), games=2, workers=1)) in printed
        for name in rx.rule_sets():
            saved = (
                rx.Game(rx.rules(name, max_rounds=1), seed=3).play().save(tmp_path / "g.json.gz")
            )
            assert f"{name} {sha256(gzip.decompress(saved.read_bytes())).hexdigest()}" in printed
        page.evaluate(
            """async () => {
                const { model, context } = jupyterapp.shell.currentWidget;
                model.cells.get(1).sharedModel.setSource("my answer");
                await context.save();
            }"""
        )

        write_notebook(site.mine / "week 3.ipynb", "the new question")
        site.build()
        page.reload()
        expect(page.locator(".jp-Notebook")).to_contain_text("the new question")
        expect(page.locator("#site-bar")).to_contain_text("Your work is in your files")
        kept = re.search("“(.*)”", page.locator("#site-bar").inner_text())[1]
        read = "path => jupyterapp.serviceManager.contents.get(path, { content: true })"
        assert "my answer" in json.dumps(page.evaluate(read, kept))
