"""W20: the chronicle."""

import mistune
import pytest
from bs4 import BeautifulSoup

import explorer as rx


def test_w20_the_chronicle_tells_rounds_and_turns_with_notes_in_their_place(tmp_path):
    game = rx.Game(rx.rules("westeros"), ["human"] * 6, seed=1)
    game.note("Winter is far off.")
    game.play().note("The North stirs.\n\nRavens fly.")
    game.answer(None)
    game.answer("Winterfell", "Barrowlands", 2)
    reopened = rx.load_game(game.save(tmp_path / "evening.json.gz"))
    assert reopened.chronicle().save(tmp_path / "story.md").read_text("utf-8").split("\n\n") == [
        "# A chronicle of Westeros",
        "## The beginning",
        "The game is set up.",
        "> Winter is far off.",
        "## Round 1",
        "**Stark's turn.** Stark musters 23 troops. Stark collects 8 gold.",
        "> The North stirs.\n>\n> Ravens fly.",
        "Stark moves 2 troops from Winterfell to Barrowlands.\n",
    ]


def test_w20_it_sums_up_battles_and_stops_at_the_cursor():
    game = rx.Game(rx.rules("westeros", max_rounds=2), seed=1).play()
    whole, events = game.chronicle(), game.events()
    game.goto(int(events.query("round == 1")["step"].max()))
    assert "## Round 2" in whole._repr_markdown_() and "## Round 2" not in game.chronicle().markdown
    assert all(text in whole.markdown for text in events.query("kind == 'battle'")["text"])
    assert "dice show" not in whole.markdown


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> &amp; <b>",
        "# not a heading #",
        "- *not* a __list__ `x` ~~y~~",
        "1. [a](javascript:b) ![c](d) http://e.example",
        "$1 and $2 \\ | a |",
        "---",
    ],
)
def test_users_text_stays_text(text):
    game = rx.Game(rx.rules("risk"), 2, seed=1, names=[text, "Other"])
    game.step_turn()
    game.note(text)
    chronicle = game.chronicle()
    rendered = mistune.create_markdown(escape=False, plugins=["strikethrough", "url", "table"])
    for html in (rendered(chronicle.markdown), chronicle._repr_html_()):
        page = BeautifulSoup(html, "html.parser")
        assert page.blockquote.get_text().strip() == text
        assert f"{text}'s turn." in page.get_text()
        assert not page.find_all(["script", "a", "img", "em", "code", "li", "del", "hr"])


def test_it_keeps_other_players_secrets():
    game = rx.Game(rx.rules("risk"), ["balanced", "balanced", "balanced", "human"], seed=1)
    while game.round < 2:
        game.answer(game.play().suggestion())
    assert "draws a card." in game.chronicle().markdown
