"""A person plays Monopoly turns, and makes deals across Riskopoly's boards, in the real app."""

from playwright.sync_api import expect

# Blue and Orange are both people. With this seed Blue's first roll reaches an unsold deed.
MONOPOLY = """
game = rx.Game(rx.rules("monopoly"), ["human", "human"], seed=1).play()
game = game.edit(owners={"Park Place": 0, "Boardwalk": 0, "Short Line": 0}).play()
app = rx.explore(game)
"""

RISKOPOLY = """
game = rx.Game(rx.rules("riskopoly", setup="random"), ["human", "human", "balanced"], seed=1)
game = game.play().edit(owners={"Boardwalk": 1, "Brazil": 0, "China": 0}, armies={"Brazil": 2})
app = rx.explore(game.play())
"""


def standing(notebook, column):
    return notebook.value(f"app.game.players().{column}.tolist()")


def test_a_person_builds_mortgages_rolls_and_bids(notebook):
    app = notebook.app(MONOPOLY)
    for middle in ("House cost", "MONOPOLY"):  # the title is blank behind a deed, and comes back
        app.click_place("Park Place")
        expect(app.board).to_contain_text(middle)
    app.click_place("Boardwalk")
    app.answer("Build a house on Boardwalk ($200)")
    expect(app.question).to_contain_text("Build evenly: Park Place comes first.")
    app.click_place("Short Line")
    app.answer("Mortgage Short Line (+$100)")
    expect(app.board).to_contain_text("mortg.")
    app.answer("Roll 2d6")
    app.answer("Auction it")

    bid = app.root.locator(".rx-bid input")
    bid.fill("9000")
    app.press("Bid this")
    expect(app.message).to_contain_text("at most, so bid no more")
    bid.fill("35")
    app.answer("Bid this")
    app.answer("Pass")
    expect(app.sentence).to_contain_text("at auction for $35")
    app.answer("End turn")
    expect(app.question).to_contain_text("Orange: You have $1,500")
    assert standing(notebook, "cash") == [1500 - 200 + 100 - 35, 1500]

    app.tab("Odds")
    expect(app.root.locator(".rx-headline")).to_contain_text("6.22% of rolls end at Jail")
    app.choose(".rx-odds .rx-inputs", "Stay as long as allowed")
    expect(app.root.locator(".rx-landing")).to_contain_text("11.5%")


def test_a_person_buys_armies_and_makes_a_deal_with_a_promise(notebook):
    app = notebook.app(RISKOPOLY)
    app.press("Buy armies…")
    app.type_number(app.root.locator(".rx-prompt"), 12)
    expect(app.question).to_contain_text("buy 12 armies for $120")
    app.until(lambda: app.board.bounding_box()["height"] > 250)
    app.click_place("Brazil")
    expect(app.sentence).to_have_text("Blue buys 12 armies on Brazil for $120.")
    expect(app.root.locator(".rx-main.rx-risk")).to_be_visible()
    app.press("Done buying")

    app.press("Offer a deal…")
    expect(app.root.locator(".rx-composer")).to_be_visible()
    app.click_place("Boardwalk")
    expect(app.root.locator(".rx-take .rx-goods-deeds")).to_be_visible()
    app.choose(".rx-give .rx-add", "Cash")
    app.root.locator(".rx-goods-cash input").fill("5000")
    app.choose(".rx-give .rx-add", "Truce")
    app.root.locator(".rx-goods-truce input").fill("3")
    app.press("Make the offer")
    expect(app.message).to_contain_text("from 1 to 1380, not 5000")
    app.root.locator(".rx-goods-cash input").fill("500")
    app.answer("Make the offer")
    expect(app.question).to_contain_text("offers you $500 and a truce (3 rounds) for Boardwalk")
    app.answer("Accept")
    expect(app.board).to_contain_text("Blue to Orange: a truce, to round 3")
    assert standing(notebook, "cash")[:2] == [880, 2000]

    app.answer("Roll 1d20 ($20)")
    expect(app.log).to_contain_text("Blue pays $20 to roll 1d20.")


def test_a_tap_right_after_the_mouse_moves_lands_where_it_is(notebook):
    app = notebook.app(MONOPOLY)
    far, near = app.spot("Baltic Avenue"), app.spot("Park Place")
    app.board.locator(".nsewdrag").evaluate(
        """(area, [far, near]) => {
            const fire = (type, [clientX, clientY]) =>
              area.dispatchEvent(new MouseEvent(type, { clientX, clientY, bubbles: true }));
            fire("mousemove", far);
            for (const type of ["mousemove", "mousedown", "mouseup"]) fire(type, near);
        }""",
        [far, near],
    )
    expect(app.button("Build a house on Park Place ($200)")).to_be_visible()
