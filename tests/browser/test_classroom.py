"""The teaching widgets in JupyterLab, and the app alone through Voila."""

from urllib.parse import urlsplit

import psutil
from playwright.sync_api import expect

from tests.browser.driver import App, Server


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

    tallies.locator("textarea").fill("10 20\n5, x")
    expect(tallies).to_contain_text("Line 2 must hold whole numbers alone, not 'x'.")
    tallies.locator("textarea").fill("10 20\n5, 1")
    expect(tallies).to_contain_text("36 rolls: chi-square 0.00")
    expect(tallies.locator(".gtitle")).to_have_text("36 rolls of 1 v 1")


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
