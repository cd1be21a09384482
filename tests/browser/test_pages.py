"""The exported pages, opened from disk with the network off."""

import json

import pytest
from playwright.sync_api import expect

import explorer as rx
from explorer.draw.scene import Pictures, Scene

RISK = rx.rules("risk")


@pytest.fixture
def offline(visit):
    """Opens a file. The test fails if the page asks for anything else, or reports an error."""
    page, faults = visit.page, []
    visit.context.set_offline(True)
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda r: r.url.startswith(("file:", "data:", "blob:")) or faults.append(r))

    def open_(path):
        page.goto(path.as_uri())
        return page

    yield open_
    assert faults == []


# Each chart's box, the box of its drawing, and the colour of its text.
CHARTS = """() => [...document.querySelectorAll(".plot")].map((plot) => ({
    box: plot.getBoundingClientRect().toJSON(),
    drawn: plot.querySelector(".main-svg").getBoundingClientRect().toJSON(),
    ink: plot.layout.font.color,
}))"""


def prints_on_one_sheet(page):
    """From a dark browser, as the charts stand when the browser takes its picture."""
    page.emulate_media(color_scheme="dark")
    page.evaluate(f"addEventListener('beforeprint', () => (window.printed = ({CHARTS})()))")
    widths = """() => {
        const note = () => window.widths.push(document.body.offsetWidth);
        addEventListener("beforeprint", () => (window.widths = [], note()));
        addEventListener("afterprint", () => (window.whilePrinting = [...window.widths]));
        matchMedia("print").addEventListener("change", note);
    }"""
    page.evaluate(widths)
    for paper in ("A4", "Letter"):
        assert page.pdf(format=paper).count(b"/Type /Page\n") == 1
        assert max(page.evaluate("whilePrinting")) <= 700  # or the sheet would be shrunk
    charts = page.evaluate("printed")
    for chart in charts:
        assert chart["drawn"] == pytest.approx(chart["box"], abs=1)
        assert chart["box"]["right"] <= 700
        assert chart["box"]["height"] > 100
        assert chart["ink"] == "rgb(0, 0, 0)"
    assert {chart["ink"] for chart in page.evaluate(CHARTS)} == {"rgb(255, 255, 255)"}


def fits_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.wait_for_function("() => document.documentElement.scrollWidth <= 390")


def shows_step(page, game, step, board):
    """The page has the game's own sentence and figure for this step."""
    expect(page.locator("#board")).to_have_attribute("data-step", str(step))
    game.goto(step)
    assert page.locator("#sentence").text_content() == game.text()
    spec = Pictures(game.rules).draw(board, Scene(game.view(), game.event()))
    drawn = page.evaluate("JSON.stringify(document.getElementById('board').data)")
    keys = ("x", "y", "text", "meta")
    for theirs, ours in zip(json.loads(drawn), json.loads(json.dumps(spec["data"])), strict=True):
        assert [theirs.get(key) for key in keys] == [ours.get(key) for key in keys]


def test_a_replay_steps_scrubs_and_plays(offline, tmp_path):
    names = ["</script><b>Ann", "=Bo", "Cy"]
    game = rx.Game(RISK.tweak(max_rounds=2), players=3, seed=7, names=names).play()
    page = offline(rx.export_replay(game, tmp_path / "replay.html"))
    ends = game.events().groupby("kind").step.apply(list)
    shows_step(page, game, 0, "risk")
    expect(page.locator("#players tbody th").first).to_contain_text(names[0])

    page.get_by_title("Next round").click()
    first_stop = ends["round_ended"][0]
    shows_step(page, game, first_stop, "risk")
    page.get_by_title("Back a turn").click()
    turn = max(step for step in ends["turn_ended"] if step < first_stop)
    shows_step(page, game, turn, "risk")
    page.keyboard.press("ArrowLeft")
    shows_step(page, game, turn - 1, "risk")
    armies = page.locator("#players tbody td:nth-child(3)").all_inner_texts()
    assert armies == [str(each) for each in game.players().armies]

    page.get_by_label("Position").fill(str(game.steps - 3))
    page.get_by_label("Pace").select_option(label="Fast")
    page.get_by_role("button", name="Play").click()
    shows_step(page, game, game.steps, "risk")
    expect(page.locator("#play")).to_have_text("Play")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    prints_on_one_sheet(page)
    fits_a_phone(page)


def test_a_replay_follows_the_play_or_stays_on_a_chosen_board(offline, tmp_path):
    game = rx.Game(rx.rules("riskopoly", max_rounds=1), players=3, seed=7).play()
    page = offline(rx.export_replay(game, tmp_path / "replay.html"))
    events = game.events().groupby("kind").step.first()
    page.get_by_label("Position").fill(str(events["attacked"]))
    shows_step(page, game, events["attacked"], "risk")
    page.get_by_role("button", name="Monopoly").click()
    page.get_by_title("Next step").click()
    shows_step(page, game, events["attacked"] + 1, "monopoly")
    page.get_by_label("Follow the play").check()
    expect(page.get_by_role("button", name="Risk")).to_have_attribute("aria-pressed", "true")

    def font():
        return page.evaluate("board.data.find((t) => t.text?.includes('Baltic')).textfont.size[1]")

    page.get_by_role("button", name="Monopoly").click()
    expect(page.get_by_role("button", name="Monopoly")).to_have_attribute("aria-pressed", "true")
    shows_step(page, game, events["attacked"] + 1, "monopoly")
    wide = font() / page.locator("#board").bounding_box()["height"]
    fits_a_phone(page)
    assert font() / page.locator("#board").bounding_box()["width"] == pytest.approx(wide, rel=0.02)


def test_the_odds_explorer_agrees_with_the_exact_odds(offline, tmp_path):
    vary = {"defense_dice": [2, 3], "ties": ["defender", "reroll"], "attack_sides": [6, 1]}
    page = offline(rx.export_odds(RISK, tmp_path / "odds.html", vary | {"defense_sides": [6, 1]}))
    headline = page.locator("#headline")

    def pick(rule, value):
        page.get_by_role("group", name=rule).get_by_role("button", name=value).click()

    expect(headline).to_contain_text("10 v 10: the attacker wins 56.8%.")
    pick("Defence dice", "3")
    pick("Ties", "Reroll")
    page.get_by_role("slider", name="Attackers").fill("37")
    page.get_by_role("slider", name="Defenders").fill("41")
    exact = rx.odds.battle(RISK.tweak(defense_dice=3, ties="reroll"), 37, 41)
    before = rx.odds.battle(RISK, 37, 41)
    expect(headline).to_have_text(
        f"37 v 41: the attacker wins {exact.win:.1%} (it was {before.win:.1%}). "
        f"Expected losses: attacker {exact.attacker_losses:.2f}, "
        f"defender {exact.defender_losses:.2f}."
    )
    bars = page.locator(".plot").nth(1).evaluate("plot => plot.data.map((each) => each.y)")
    assert bars == [pytest.approx(list(each.y)) for each in exact.figure().data]

    pick("Attack sides", "1")
    pick("Defence sides", "1")
    expect(headline).to_contain_text("no battle ends")
    page.get_by_role("button", name="Reset the rules").click()
    page.locator(".plot").first.locator(".nsewdrag").click(position={"x": 9, "y": 9}, force=True)
    expect(headline).to_contain_text("1 v 1: the attacker wins 41.7%.")
    page.get_by_role("slider", name="Attackers").fill("100")
    expect(headline).to_contain_text("100 v 1: the attacker wins >99.9%.")
    prints_on_one_sheet(page)
    fits_a_phone(page)


@pytest.mark.parametrize("name, paper", [("scrabbleshipopolyrisk", "Letter"), ("subnautica", "A4")])
def test_a_kit_prints_a_page_for_each_sheet_and_no_piece_overflows(offline, tmp_path, name, paper):
    page = offline(rx.export_kit(rx.rules(name), tmp_path / "kit.html", paper))
    printed = page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n")
    assert printed == page.locator("section").count() > 10
    spills = "all => all.filter(each => each.scrollHeight > each.clientHeight + 1).length"
    assert page.locator(":is(.cards, .tokens) > div").evaluate_all(spills) == 0


def test_the_worksheet_prints_without_its_answers_unless_asked(offline, tmp_path):
    page = offline(rx.export_worksheet(RISK, tmp_path / "sheet.html"))
    answer, blank = page.get_by_text("The attacker has the edge."), page.get_by_text("Name")
    page.evaluate("() => { window.print = () => (document.title = 'printed'); }")
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("printed")
    for sheet, pages in (("Worksheet", 2), ("Answer sheet", 2), ("Both", 4)):
        page.get_by_label(sheet).check()
        expect(answer).to_be_visible(visible=sheet != "Worksheet")
        expect(blank.first).to_be_visible(visible=sheet != "Answer sheet")
        assert page.pdf(format="A4").count(b"/Type /Page\n") == pages
    fits_a_phone(page)


def test_inside_jupyterlab_the_pages_say_what_to_press(notebook):
    rx.export_odds(rx.rules("monopoly"), notebook.folder / "odds.html", {"jail": ["pay", "stay"]})
    rx.export_worksheet(RISK, notebook.folder / "sheet.html")
    notebook.write("")
    page = notebook.page
    frame = page.locator(".jp-HTMLViewer:visible iframe").content_frame
    trust = page.get_by_text("Trust HTML").filter(visible=True)
    notebook.command("docmanager:open", path="odds.html")
    expect(frame.locator("noscript b")).to_be_visible()
    expect(frame.get_by_text("a browser from 2023")).to_be_hidden()
    trust.click()
    expect(frame.locator(".js-plotly-plot")).to_be_visible()
    notebook.command("docmanager:open", path="sheet.html")
    expect(frame.get_by_text("Open in New Browser Tab")).to_be_visible()
    expect(frame.get_by_role("button", name="Print")).to_be_hidden()
    with page.context.expect_page() as opening:
        notebook.command("docmanager:open-browser-tab", path="sheet.html")
    expect(opening.value.get_by_text("To print, press Ctrl+P")).to_be_visible()
    opening.value.close()
