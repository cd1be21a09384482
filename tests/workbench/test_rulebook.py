import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

import explorer as rx

RISK = rx.rules("risk")
NASTY = "<script>alert(1)</script>*[a](b)|"


def changed_lines(book):
    return [line for line in book.markdown.splitlines() if line.startswith("**Changed:**")]


@pytest.mark.parametrize("name", rx.rule_sets())
def test_a_rulebook_is_one_light_file_that_needs_no_script_or_network(name, tmp_path):
    rules = rx.rules(name)
    page = rules.rulebook().save(tmp_path / "night.html").read_text("utf-8")
    assert len(page) < 150_000 and not re.search("<script|src=|href=|url\\(", page)
    assert ">Ruling</span>" in page and 'rx-changed"' not in page
    if board := rules.design.board:
        drawing = ElementTree.fromstring(re.search("<svg.*</svg>", page)[0])
        labels = ["".join(each.itertext()).strip() for each in drawing.iterfind(".//{*}text")]
        assert len(labels) == len(board.territories) and board.territories[0] in labels


def test_changes_are_listed_and_marked_with_the_numbers_and_odds_in_force(tmp_path):
    rules = RISK.tweak(defense_dice=3, bonus_asia=9)
    book = rules.rulebook(changes_from=RISK)
    text = book.save(tmp_path / "night.md").read_text("utf-8")
    assert "- Defence dice (combat): 3, in place of 2." in text
    first, second = changed_lines(book)
    assert "Asia 9" in first and "each defending army, 3 at most" in second
    assert "| Asia | 9 | " in text and "**Ruling:** A game with no winner after 200" in text
    assert re.search(r"^\| 1 \| 42% \| .*", text, re.M)
    assert re.search(rf"^\| 10 \|.* {rx.odds.battle(rules, 10, 10).win:.0%} \|$", text, re.M)
    assert b64decode(re.search("base64,(.*)\\)", text)[1]).startswith(b"<svg")
    assert book.html.count('<p class="rx-changed">') == 2
    assert not changed_lines(rules.rulebook())


def test_house_rules_come_last_and_one_without_words_shows_its_code():
    rules = RISK.replace("reinforcements", lambda view, seat: 7)
    text = rules.rulebook(changes_from=RISK).markdown
    assert "one army for every" not in text and "New house rule: Reinforcements." in text
    assert text.index("## Victory") < text.index("## House rules") < text.index("seat: 7")
    assert "No longer in force: Reinforcements." in RISK.rulebook(changes_from=rules).markdown


def test_users_words_stay_text():
    def shout(table, event):
        """<script>alert(1)</script>*[a](b)|"""

    names = [NASTY, "=1+1", "# B", "C"]
    board = {
        "name": NASTY,
        "regions": [{"name": NASTY, "bonus": 1}],
        "territories": [{"name": name, "region": NASTY} for name in names],
        "borders": [[NASTY, name] for name in names[1:]],
    }
    rules = RISK.with_map(board).with_param("motto", NASTY, help=NASTY).on("battle", shout)
    book = rules.rulebook(changes_from=RISK)
    assert "<script" not in book.html + book.markdown + rules._repr_html_()
    assert "&lt;script&gt;alert(1)&lt;/script&gt;\\*\\[a\\](b)\\|" in book.markdown
    ElementTree.fromstring(re.search("<svg.*</svg>", book.html)[0])


def test_an_unknown_kind_of_file_is_refused(tmp_path):
    with pytest.raises(rx.RulesError, match=r"ends in \.html or \.md"):
        RISK.rulebook().save(tmp_path / "night.pdf")
    assert not list(tmp_path.iterdir())
