"""Subnautica War in real JupyterLab."""

from playwright.sync_api import expect


def test_a_person_drafts_recruits_moves_and_attacks_and_tries_the_arena(notebook):
    app = notebook.app('app = rx.explore("subnautica", ["human", "human"], seed=1)')
    picks = ["R1", "R2", "R3", "M1", "M2", "M3", "R4", "R5"]  # Blue, Orange twice, Blue
    for tile in picks:
        app.click_place(tile)
        expect(app.log).to_contain_text(f"picks {tile} ")

    expect(app.question).to_contain_text("Blue: Place 4 biters and 1 sandshark")
    app.click_place("M1")
    expect(app.message).to_contain_text("M1 belongs to Orange")
    app.click_place("R2")
    expect(app.sentence).to_have_text("Blue recruits 1 sandshark and 4 biters on R2.")

    for tile, hint in (("R2", "Ready on R2"), ("R3", "5 biters and 1 sandshark v 2 biters on R3")):
        app.click_place(tile)
        expect(app.question).to_contain_text(hint)
    expect(app.question).to_contain_text(
        "left with 3 biters and 1 sandshark, and they with nothing"
    )
    app.answer("Attack")
    expect(app.sentence).to_contain_text("Blue takes it, left with 3 biters and 1 sandshark")

    for tile, hint in (("R1", "Ready on R1"), ("K2", "1 biter to K2")):
        app.click_place(tile)
        expect(app.question).to_contain_text(hint)
    app.click_place("K2")
    expect(app.sentence).to_have_text("Blue moves 1 biter from R1 and takes K2 (Kelp Forest).")
    app.answer("Spread out")
    assert notebook.value("app.game.players().territories.tolist()") == [8, 3]

    notebook.value("app._session.open(app.game.edit(armies={'R2': 6}).play())")
    for tile, hint in (("R2", "Ready on R2: 6 biters"), ("R1", "5 biters to R1")):
        app.click_place(tile)
        expect(app.question).to_contain_text(hint)
    track = app.root.locator(".rx-party .noUi-base")
    expect(track).to_be_visible()
    app.root.locator(".rx-party .noUi-handle").drag_to(track)  # to the middle of 1 to 5
    expect(app.question).to_contain_text("3 biters to R1")
    app.answer("Move")
    expect(app.sentence).to_contain_text("moves 3 biters from R2")

    app.tab("Odds")
    headline = app.root.locator(".rx-headline")
    expect(headline).to_contain_text("The attacker wins in 2 exchanges, left with 5 biters.")
    app.set_rule("reaper_hp", 20)
    expect(headline).to_contain_text("The defender wins")
    app.press("Matchups")
    expect(app.root.locator(".heatmap-label").first).to_be_attached()
