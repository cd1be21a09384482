"""A person plays the combined game in JupyterLab: a turn on each board, and a deal."""

from playwright.sync_api import expect

# The rivals do as little as they may, so that only the seed's dice and tiles shape the game.
START = """
class Bystander(rx.Bot):
    def on_consider_deal(self, view, question):
        return True

rules = rx.rules("scrabbleshipopolyrisk", setup="random")
app = rx.explore(rules, ["human", Bystander(), Bystander(), Bystander()], seed=1)
"""


def in_front(app, board):
    expect(app.root.locator(f".rx-main.rx-{board}")).to_be_visible()
    expect(app.root.locator(".rx-small")).to_have_count(2)


def hide_the_fleet(app):
    in_front(app, "scrabbleship")
    app.click_place("A1")
    expect(app.question).to_contain_text("first square of the battleship")
    app.click_place("C1")
    expect(app.message).to_contain_text("battleship would overlap the carrier")
    app.press("Scatter")
    expect(app.question).to_contain_text("All are placed")
    app.answer("Hide them here")


def play_monopoly_and_sell_a_ship(app):
    in_front(app, "monopoly")
    app.press("Offer a deal…")
    app.choose(".rx-give .rx-add", "Ships")
    expect(app.root.locator(".rx-goods-ships")).to_be_visible()
    app.choose(".rx-take .rx-add", "Cash")
    app.root.locator(".rx-goods-cash input").fill("20")
    app.answer("Make the offer")
    expect(app.question).to_contain_text("You have $1,520")
    app.answer("Roll 2d10")
    app.answer("Buy for $150")
    app.answer("End turn")


def play_risk(app):
    in_front(app, "risk")
    app.click_place("Kamchatka")
    expect(app.question).to_contain_text("Attack a neighbour")
    app.click_place("Kamchatka")
    expect(app.question).to_contain_text("From Kamchatka")
    app.click_place("Japan")
    app.answer("Fight to the end")
    expect(app.log).to_contain_text("Blue attacks Japan")
    app.answer("Bot finishes the turn")


def lay_a_word(app):
    in_front(app, "scrabbleship")
    word = app.root.locator(".rx-word input")
    word.fill("FLEMB")
    app.click_place("C3")
    expect(app.question).to_contain_text("FLEMB is not in the word list")
    app.press("Lay word")
    expect(app.message).to_contain_text("FLEMB is not in the word list")
    word.fill("fable")
    app.choose(".rx-direction", "Down ↓")
    expect(app.question).to_contain_text("FABLE: 22 points")
    word.fill("")
    word.press_sequentially("fable\n")  # faster than the box's value reaches the kernel
    expect(app.log).to_contain_text("Blue lays FABLE at C3 down for 22 points.")


def assign_the_ships(app):
    in_front(app, "risk")
    app.choose(".rx-ship", "Send the whole fleet")
    app.click_place("Brazil")
    expect(app.question).to_contain_text("6 at Brazil")
    expect(app.board).to_contain_text("●6")
    app.answer("Assign")


def test_a_person_plays_on_all_three_boards_and_makes_a_deal(notebook):
    app = notebook.app(START)
    hide_the_fleet(app)
    play_monopoly_and_sell_a_ship(app)
    play_risk(app)
    lay_a_word(app)
    assign_the_ships(app)
    mine = notebook.value("app.game.events().query('seat == 0').kind.tolist()")
    assert {"deal_made", "battle", "word_laid", "ships_assigned"} <= set(mine)
    assert notebook.value("app.game.round") == 2
