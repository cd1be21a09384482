"""The teaching widgets in JupyterLab, and the app alone through Voila."""

import subprocess
import sys
from urllib.parse import urlsplit

import nbformat
import psutil
from playwright.sync_api import expect

from tests.browser.driver import App, Server, Visit


def test_the_teaching_widgets_answer_their_controls(notebook):
    notebook.run(
        "risk = rx.rules('risk')\nrx.odds.sample(risk, 1, 1, rolls=1, seed=1).widget()",
        "rx.odds.check(risk, 1, 1, [4, 6]).widget(show=[])",
    )
    rolling, tallies = App(notebook.page), notebook.page.locator(".rx-tool").nth(1)
    headline = rolling.root.locator(".rx-headline")
    rolling.press("Roll 100")
    expect(headline).to_contain_text("in 101 rolls")
    rolling.set_rule("ties", "Attacker")
    expect(headline).to_contain_text("against an exact 58.3%")
    expect(rolling.root.locator(".legend")).to_contain_text("Exact: 58.3%")

    def text_heights():
        parts = (".rx-rule-name b", ".xtitle", ".gtitle", ".legendtext")
        return [rolling.root.locator(each).first.bounding_box()["height"] for each in parts]

    small = text_heights()
    rolling.press("Full screen")
    rolling.until(lambda: all(a > 1.3 * b for a, b in zip(text_heights(), small, strict=True)))
    rolling.press("Full screen")
    rolling.until(lambda: all(a < 1.1 * b for a, b in zip(text_heights(), small, strict=True)))

    tallies.locator("textarea").fill("10 20\n5, x")
    expect(tallies).to_contain_text("Line 2 must hold whole numbers alone, not 'x'.")
    tallies.locator("textarea").fill("10 20\n5, 1")
    expect(tallies).to_contain_text("36 rolls: chi-square 0.00")
    expect(tallies.locator(".gtitle")).to_have_text("36 rolls of 1 v 1")
    expect(tallies.locator("textarea")).to_have_css("white-space", "pre")  # a row stays one line


def test_tallies_outlive_their_kernel_and_are_handed_in_with_every_figure(notebook, chromium):
    notebook.run(
        "risk = rx.rules('risk')\nprint('Run', __import__('secrets').token_hex(8))\n"
        "tallies = [rx.odds.sample(risk, rolls=20, seed=team).counts for team in range(6)]\n"
        "rx.odds.check(risk, 3, 2, tallies).widget(show=[])"
    )
    page, tool, typed = notebook.page, App(notebook.page), "Red 45 30 25\nBlue 44 41 35"
    expect(tool.root).to_contain_text("All of these rolls are simulated")
    expect(tool.root.locator(".gtitle")).to_have_text("120 rolls of 3 v 2, simulated")
    tool.root.locator("textarea").fill(typed)
    expect(tool.root).to_contain_text("Kept in tallies/")
    for restart in (False, True):
        last_run = page.locator(".jp-RenderedText").inner_text()
        if restart:
            page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        notebook.command("notebook:run-all-cells")
        expect(page.locator(".jp-RenderedText")).not_to_have_text(last_run)
        expect(tool.root.locator(".gtitle")).to_have_text("220 rolls of 3 v 2")
        expect(tool.root.locator("textarea")).to_have_value(typed)
        expect(tool.root).not_to_contain_text("simulated")

    path = notebook.folder / page.evaluate("jupyterapp.shell.currentWidget.context.path")
    notebook.close()
    book = nbformat.read(path, as_version=4)
    book.cells += map(
        nbformat.v4.new_code_cell,
        (
            "rx.odds.battle(risk, 10, 10).figure()",
            "import plotly.graph_objects as go\n"
            "go.Figure(go.Bar(y=[1]), {'title': 'Mine', 'meta': '</script>'}).show()",
            "rx.explore(risk)",
        ),
    )
    nbformat.write(book, path)
    convert = [sys.executable, "-m", "nbconvert", "--execute", "--to", "html", path]
    subprocess.run(convert, check=True, capture_output=True)
    assert path.with_suffix(".html").stat().st_size < 7e6  # plotly.js is there once
    with Visit(chromium) as offline:
        offline.context.set_offline(True)
        offline.page.goto(path.with_suffix(".html").as_uri())
        titles = ["220 rolls of 3 v 2", "How 10 v 10 ends", "Mine", "Round"]
        expect(offline.page.locator(".js-plotly-plot .gtitle")).to_contain_text(titles)
        expect(offline.page.get_by_text("220 rolls: chi-square")).to_be_visible()
        offline.outside.clear()  # nbconvert's own template asks for MathJax and require.js


def test_the_app_is_served_alone_on_loopback_behind_a_token(visit, tmp_path):
    (tmp_path / "voila.json").write_text('{"Voila": {"token": ""}}', "utf-8")
    page = visit.page
    with Server(tmp_path, "app") as server:
        for guess in ("", "?token=wrong"):
            page.goto(f"{server.url}/{guess}")
            assert urlsplit(page.url).path == "/login"
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}

        address = f"{server.url}/?token={server.token}"
        assert address in server.log.read_text("utf-8")
        page.goto(address)
        app = App(page).ready()
        assert "import" not in page.locator("body").inner_text()
        app.choose(".rx-game", "Ironhack Risk")
        expect(app.root.locator(".rx-param-combat")).to_be_visible()  # one of its key rules
        app.set_rule("defense_dice", 2)
        expect(app.root.locator(".rx-foot")).to_contain_text("1 changed")

        app.press("Export")
        app.choose(".rx-drawer", "Worksheet with answers")
        expect(app.root.locator(".rx-drawer input")).to_have_value("ironhack-worksheet.html")
        app.press("Export this")
        expect(app.message).to_contain_text("Saved")
        sheet = (server.folder / "ironhack-worksheet.html").read_text("utf-8")
        assert "A new rule: <i>Whatever their armies" in sheet
        expect(app.strip).to_be_in_viewport()
