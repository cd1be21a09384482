"""An evening of Westeros in the app, and the start of the next."""

from playwright.sync_api import expect

from explorer.games.westeros.board import WESTEROS

EVERY_HOUSE = 'rx.explore(rx.rules("westeros", muster="top_up", top_up_turns=2), ["human"] * 6, 1)'


def aim(app, origin, target):
    app.click_place(origin)
    expect(app.question).to_contain_text(f"From {origin}")
    app.click_place(target)
    expect(app.question).to_contain_text(f"to {target}")


def click_ship(app, port):
    x, y = WESTEROS.places[port]["anchorage"]
    on_the_page = """(plot, [x, y]) => {
        const { left, top } = plot.getBoundingClientRect(), { xaxis, yaxis } = plot._fullLayout;
        return [left + xaxis._offset + xaxis.d2p(x), top + yaxis._offset + yaxis.d2p(y)];
    }"""
    app.page.mouse.click(*app.board.locator(".js-plotly-plot").evaluate(on_the_page, [x, y - 10]))


def place(notebook, name, *columns):
    row = f"app.game.territories().set_index('territory').loc[{name!r}]"
    return notebook.value(f"[int({row}[column]) for column in {columns}]")


def test_a_person_musters_moves_buys_sails_besieges_saves_and_goes_on(notebook):
    app = notebook.app(f"app = {EVERY_HOUSE}")
    expect(app.log).to_contain_text("Stark musters 23 troops.")
    app.answer("Done talking")

    aim(app, "Winterfell", "White Harbor")
    app.type_number(app.root.locator(".rx-prompt .widget-slider"), 3)
    app.answer("Move")
    expect(app.sentence).to_have_text("Stark moves 3 troops from Winterfell to White Harbor.")
    app.answer("Done moving")
    app.page.evaluate("jupyterapp.shell.expandLeft()")
    desk, fits = app.root.locator(".rx-desk"), "d => d.scrollHeight <= d.clientHeight + 1"
    app.until(lambda: app.root.evaluate("app => app.clientWidth < 1060") and desk.evaluate(fits))
    app.page.evaluate("jupyterapp.shell.collapseLeft()")

    app.press("Ship (3 gold)")
    expect(app.question).to_contain_text("put a ship there")
    app.click_place("Winterfell")
    expect(app.message).to_contain_text("Winterfell has none. (Rule W7")
    app.press("Knight (3 gold)")
    expect(app.question).to_contain_text("put a knight there")
    app.click_place("White Harbor")
    expect(app.question).to_contain_text("You have 5 gold")
    app.answer("Done spending")

    for port, hint in (("White Harbor", "From White Harbor"), ("Dragonstone", "to Dragonstone")):
        click_ship(app, port)
        expect(app.question).to_contain_text(hint)
    app.answer("Sail and attack")
    expect(app.question).to_contain_text("Baratheon: Stark attacks Dragonstone by sea")
    for choice in ("Stay ashore", "Retreat to the citadel", "Lay siege"):
        app.answer(choice)
    assert place(notebook, "Dragonstone", "owner", "armies", "knights", "besieged", "ships") == [
        0, 6, 1, 6, 2
    ]  # fmt: skip

    app.tab("Chronicle")
    app.root.get_by_placeholder("Your note").fill("A <b>bold</b> stroke.")
    app.press("Add note")
    expect(app.root.locator("blockquote")).to_have_text("A <b>bold</b> stroke.")
    app.press("Save")
    app.press("Save this game")
    expect(app.message).to_contain_text("Saved")

    app = notebook.app('app = rx.explore("westeros")')  # in a new kernel
    app.press("Open")
    app.root.get_by_label("Game or rules").select_option(label="westeros-1.json.gz")
    app.press("Open this file")
    expect(app.question).to_contain_text("Stark: Attack")
    app.answer("End turn")
    expect(app.question).to_contain_text("Baratheon: Your host is nearly full")
    app.click_place("Kingswood")  # with 14 troops and a yield of 8, Baratheon may raise 2
    expect(app.sentence).to_have_text("Baratheon raises 1 troop in Kingswood.")

    app.tab("Chronicle")
    app.press("Export as Markdown")
    expect(app.message).to_contain_text("westeros-chronicle.md")
    story = (notebook.folder / "westeros-chronicle.md").read_text("utf-8")
    assert "Stark lays siege to Dragonstone" in story and "> A &lt;b&gt;bold" in story

    app.tab("Odds")
    app.root.locator(".rx-pages").get_by_text("Treachery").click()
    expect(app.root.locator(".rx-headline").last).to_contain_text("changes sides 37.0%")
