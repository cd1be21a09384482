"""The product's main job, end to end, in real JupyterLab."""

import gzip
import json
import re
import urllib.error

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driver import App, Server


def test_jupyter_stays_on_loopback_behind_its_token(jupyter, monkeypatch):
    assert jupyter.api("status")["started"]
    (running,) = (jupyter.folder.parent / "run").glob("jpserver-*.json")
    assert json.loads(running.read_text("utf-8"))["hostname"] == "127.0.0.1"
    monkeypatch.setattr(jupyter, "token", "wrong")
    with pytest.raises(urllib.error.HTTPError, match="403"):
        jupyter.api("status")


def test_step_move_a_rule_and_see_the_effect(notebook):
    notebook.open("01_start_here.ipynb")
    notebook.value("__import__('os').environ.pop('EXPLORER_APP_GAMES')")  # as many as users get
    notebook.page.locator(".jp-CodeCell .jp-InputPrompt").first.click()
    notebook.command("notebook:run-cell")
    app = App(notebook.page)
    expect(app.root).to_be_in_viewport(ratio=1)  # with no scrolling by the person
    app.ready().press("Seats")
    expect(app.root.locator(".rx-drawer select")).to_have_count(4)
    expect(app.root).to_be_in_viewport(ratio=1)
    notebook.page.evaluate("() => { window.old = new WeakRef(document.querySelector('.rx-rule')) }")
    app.until(lambda: notebook.value("app.children[-1]._running"))  # the page's own script
    # Two changes, as a box remembers its children of one change ago. All is done before the kernel
    # can reply, and the click must not overtake the second change.
    app.root.evaluate(
        """app => {
            const menu = app.querySelector(".rx-game select");
            for (menu.value of ["Monopoly", "Risk"]) {
                menu.dispatchEvent(new Event("change", { bubbles: true }));
            }
            app.querySelector("[title='Next step']").click();
        }"""
    )
    expect(app.sentence).to_contain_text("Round 1 begins")
    expect(app.root.locator(".rx-board")).to_have_count(1)
    expect(app.board.locator(".textpoint")).to_have_count(42)

    start = app.drawing()
    for sentence in ("Blue's turn", "Blue holds", "Blue places"):
        app.press("Next step")
        expect(app.sentence).to_contain_text(sentence)
    app.until(lambda: app.drawing() != start)

    expect(app.strip).to_contain_text("56.8%")
    app.set_rule("defense_dice", 3)
    expect(app.strip).to_contain_text(re.compile(r"56\.8%\s*→\s*19\.0%"))
    assert notebook.value("[app.rules.params['defense_dice'], app.game.position]") == [3, 4]

    counts = set()

    def streamed():
        text = app.strip.inner_text()
        counts.update(re.findall(r"([\d,]+) (?:of [\d,]+ )?games", text) if "19.0%" in text else ())
        return len(counts) > 1

    app.until(streamed)
    expect(app.strip).to_contain_text("unfinished")
    notebook.page.request_gc()
    assert notebook.page.evaluate("!old.deref()"), "the page still holds a closed widget"

    app.tab("Odds")
    expect(app.root.locator(".rx-headline")).to_contain_text("19.0% (it was 56.8%)")
    expect(app.root.locator(".rx-charts .bars .point").first).to_be_visible()
    app.tab("Rulebook")
    expect(app.root.locator(".rx-changed")).to_contain_text("defending army, 3 at most")
    app.press("Original game")
    expect(app.root.locator(".rx-changed")).to_have_count(0)
    assert app.root.evaluate("app => app.scrollWidth <= app.clientWidth")


def test_a_person_conquers_by_clicking_saves_and_reopens(notebook):
    app = notebook.app(
        'app = rx.explore(rx.rules("risk", setup="random", min_reinforcements=30),\n'
        '                 ["human", "balanced", "balanced"], seed=7)'
    )
    owners = "dict(app.game.territories()[['territory', 'owner']].values.tolist())"
    owner, neighbors = notebook.value(owners), notebook.value("app.rules.design.board.neighbors")
    origin, target = next(
        (here, there)
        for here in owner
        for there in neighbors[here]
        if owner[here] == 0 != owner[there]
    )

    app.click_place(target)
    expect(app.message).to_contain_text(f"{target} belongs to")
    app.click_place(origin)
    expect(app.question).to_contain_text("Attack a neighbour")
    app.click_place(origin)
    expect(app.board.locator(".annotation-text").first).to_contain_text("%")
    app.click_place(target)
    app.answer("Fight to the end")
    expect(app.sentence).to_contain_text(f"Blue conquers {target}")
    assert notebook.value(owners)[target] == 0

    app.press("Save")
    app.press("Save this game")
    expect(app.message).to_contain_text("Saved")
    with notebook.page.expect_download() as download:
        app.press("Download")
    assert download.value.path().read_bytes() == (notebook.folder / "risk-7.json.gz").read_bytes()
    app.answer("Undo")
    assert notebook.value(owners)[target] != 0
    app.press("Open")
    app.press("Open this file")
    expect(app.question).to_contain_text(f"How many armies move from {origin} into {target}")
    app.answer("Bot finishes the turn")
    expect(app.root.locator(".rx-where")).to_contain_text("Round 2")

    app.root.locator(".rx-game select").press("m")  # to the notebook, "make this cell Markdown"
    expect(app.root.locator(".rx-game select")).to_have_value("Monopoly")
    assert (
        notebook.page.evaluate("jupyterapp.shell.currentWidget.content.activeCell.model.type")
        == "code"
    )

    (saved,) = notebook.folder.glob("risk-7.json.gz")
    large = gzip.decompress(saved.read_bytes()) + b" " * 11 * 2**20
    app.press("Open")
    with notebook.page.expect_file_chooser() as chooser:
        app.press("From another folder")
    chooser.value.set_files({"name": "large", "mimeType": "text/plain", "buffer": large})
    expect(app.message).to_contain_text("Opened large")

    box = app.find_rule("defense_dice").locator(".noUi-handle").bounding_box()
    notebook.page.mouse.move(box["x"] + 8, box["y"] + 8)
    notebook.page.mouse.down()
    notebook.page.mouse.move(box["x"] + 400, box["y"] + 8, steps=20)
    notebook.page.mouse.up()
    most = notebook.value("app.rules.design.params['defense_dice'].high")
    expect(app.log).to_contain_text(f"The rules change here: Defence dice 2 → {most}.")
    on_the_way = f"Defence dice changed at step {notebook.value('app.game.position')}"
    app.press("History")
    expect(app.root.locator(".rx-games-list option").first).to_be_attached()
    expect(app.root.locator(".rx-games-list")).not_to_contain_text(on_the_way)


def test_two_people_share_the_served_app_through_a_reload(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("EXPLORER_CACHE", str(tmp_path / "cache"))
    page = visit.page
    with Server(tmp_path, "app", "scrabbleship") as server:

        def kernels():
            children = psutil.Process(server.process.pid).children()
            return {each.pid for each in children if each.status() != psutil.STATUS_ZOMBIE}

        page.goto(f"{server.url}/?token={server.token}")
        app, first = App(page).ready(), kernels()
        where = app.root.locator(".rx-where")
        app.choose(".rx-role", "Play every seat")
        expect(app.question).to_contain_text("Pass to ● Blue")
        app.press("I am Blue")
        app.press("Let the bot decide")
        expect(app.question).to_contain_text("Pass to ■ Orange")
        covered = app.log.inner_text()
        app.press("Undo")
        app.press("I am Blue")
        app.press("Redo")
        app.press("I am Orange")
        expect(app.button("Let the bot decide")).to_be_visible()
        expect(app.log).to_have_text(covered, use_inner_text=True)  # Blue's fleet is not told

        app.choose(".rx-game", "Monopoly")
        expect(app.root.locator(".rx-monopoly")).to_be_visible()
        app.choose(".rx-role", "Play every seat")
        expect(app.question).to_contain_text("Blue")
        start = where.inner_text()
        app.button("Bot finishes the turn").hover()
        for count in (1, 2):  # a slow double click: the next question is there before its end
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            expect(app.question).to_contain_text("Orange")
            app.button("Bot finishes the turn").hover()
        app.press("Undo")
        expect(where).to_have_text(start)
        app.press("Redo")
        expect(app.question).to_contain_text("Orange")
        left = where.inner_text()

        page.reload()
        app.ready().press("Carry on")
        expect(where).to_have_text(left)
        expect(app.question).to_contain_text("Orange")
        app.until(lambda: not first & kernels())
        assert len(first) == len(kernels()) == 1
    expect(app.root).to_contain_text("lost its connection")


def test_auto_play_and_a_bare_figure_work_offline(notebook):
    notebook.run('app = rx.explore("ironhack")\napp', 'rx.Game(rx.rules("risk"), seed=1).figure()')
    app = App(notebook.page).ready()
    app.choose(".rx-transport", "Fast")
    app.press("Play")
    app.until(lambda: notebook.value("app.game.position") > 5)
    app.press("Pause")
    expect(app.button("Play")).to_be_visible()

    figure = notebook.page.locator(".jp-RenderedPlotly")
    figure.scroll_into_view_if_needed()
    expect(figure.locator(".textpoint")).to_have_count(42)
    buttons = figure.locator(".modebar-btn").evaluate_all("all => all.map(b => b.dataset.title)")
    assert buttons and not [
        title for title in buttons if re.search("cloud|share", title or "", re.I)
    ]
