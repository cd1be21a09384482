"""A designer in the app: own rules, warnings, an edited position, and files."""

from playwright.sync_api import expect

HOUSE_RULE = '''
def tribute(table, event):
    """A player may pay $1 or ${levy}."""
    table.tally(event.seat, "paid", table.choose(event.seat, "Pay <b>what</b>?", [1, 77]))
    table.say(event.seat, "Paid.")
rules = rx.rules("riskopoly", setup="random").with_param("levy", 2).on("turn_started", tribute)
app = rx.explore(rules, ["human", "balanced", "balanced"])
'''


def test_a_house_rule_is_played_tuned_printed_and_filed(notebook):
    app = notebook.app(HOUSE_RULE)
    expect(app.question).to_contain_text("Pay <b>what</b>?")
    app.press("Hint")
    expect(app.root.locator(".rx-hints")).to_contain_text("chance of winning")
    app.answer("77")
    expect(app.root.locator(".rx-hints")).to_be_hidden()
    assert notebook.value("app.game.players().paid.tolist()") == [77, 0, 0]

    app.set_rule("levy", 5)
    app.set_rule("victory_share", 0.3)
    expect(app.root.locator(".rx-cautions")).to_contain_text("over before the first turn")
    app.tab("Rulebook")
    expect(app.root.locator(".rx-changed", has_text="A player may pay $1 or $5.")).to_be_visible()
    expect(app.root.locator(".rx-rulebook svg")).to_contain_text("Kamchatka")
    app.set_rule("victory_share", 0.8)
    expect(app.root.locator(".rx-cautions")).to_be_hidden()

    app.press("Export")
    app.choose(".rx-drawer", "Rule file")
    expect(app.root.locator(".rx-drawer input")).to_have_value("riskopoly.toml")
    app.press("Export this")
    expect(app.message).to_contain_text("Saved")
    path = notebook.folder / "riskopoly.toml"
    path.write_text(path.read_text("utf-8").replace("levy = 5", "levy = 6"), "utf-8")
    app.press("Open")
    app.choose(".rx-drawer", "riskopoly.toml")
    app.press("Open this file")
    expect(app.message).to_contain_text("Opened riskopoly.toml")
    expect(app.root.locator(".rx-param-levy .widget-readout").first).to_have_text("6")
    expect(app.question).to_contain_text("Pay <b>what</b>?")
    assert notebook.value("app.rules.params.levy") == 6


def test_a_position_is_edited_by_clicking_the_map(notebook):
    app = notebook.app('app = rx.explore(rx.rules("risk", max_rounds=2))')
    app.press("Edit")
    armies = app.root.locator(".rx-armies input")
    expect(armies).to_be_visible()
    app.click_place("Ukraine")
    expect(app.root.locator(".rx-place select")).to_have_value("Ukraine")

    def set_armies(count):
        armies.fill(str(count))
        armies.press("Tab")
        app.press("Set place")

    set_armies(0)
    expect(app.message).to_contain_text("impossible. Ukraine has 0 armies")
    set_armies(99)
    expect(app.sentence).to_contain_text("edited: Ukraine with 99 armies")
    app.press("Win chances")
    expect(app.message).to_contain_text("Chances of winning from here")
    app.press("Undo edit")
    expect(armies).not_to_have_value("99")
    assert notebook.value("'edited' in set(app.game.events().kind)") is False
