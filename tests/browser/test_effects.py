"""The effect strip and the Effects tab."""

import re

from playwright.sync_api import expect

import explorer as rx

# Notes every text that the strip ever shows.
WATCH = """strip => {
    window.seen = [];
    new MutationObserver(() => seen.push(strip.textContent))
        .observe(strip, { childList: true, subtree: true });
}"""


def test_a_moved_rule_fills_the_tab_shows_nothing_stale_and_opens_its_games(notebook):
    app = notebook.app('app = rx.explore(rx.rules("risk", max_rounds=4))')
    app.tab("Effects")
    app.set_rule("defense_dice", 3)
    expect(app.strip).to_contain_text("56.8% → 19.0%")
    expect(app.strip).to_contain_text("6 games each 4 balanced bots, 6 → 6 unfinished")
    expect(app.root.locator(".rx-verdict")).to_contain_text("Defence dice 2 → 3")

    # Every game now lasts as long as its limit, so each figure tells which rules it came from.
    app.set_rule("max_rounds", 3)
    app.strip.evaluate(WATCH)
    app.set_rule("max_rounds", 2)
    app.set_rule("max_rounds", 1)
    expect(app.strip).to_contain_text(re.compile(r"Rounds 4.0 → 1.0.*6 games each 4"))
    expect(app.root.locator(".rx-effects tr", has_text="Rounds")).to_contain_text("4.0 → 1.0")
    shown = re.findall(r"Rounds 4.0 → (\d)", " ".join(notebook.page.evaluate("seen")))
    assert shown == sorted(shown, reverse=True)

    app.click_place(["game", 1, 3], app.root.locator(".rx-games"))
    expect(app.message).to_contain_text("simulated game 3")
    expect(app.board).to_be_visible()
    expected = rx.Game(rx.rules("risk", max_rounds=1, defense_dice=3), seed=1, number=3).play()
    assert notebook.value("app.game.events().text.tolist()") == expected.events().text.tolist()

    app.tab("Effects")
    app.press("Side by side")
    expect(app.root.locator(".rx-lab")).to_contain_text("The games part at step")
