import json
import re
from html import unescape

import pytest

import explorer as rx
from tests.games import NAMES, OWN, rules_of

RISK = rx.rules("risk")


def printed(rules, folder, **options):
    return rx.export_kit(rules, folder / "kit.html", **options).read_text("utf-8")


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def aid(html):
    return re.search(r'<section class="aid.*?</section>', html, re.S)[0]


@pytest.mark.parametrize("name", dict.fromkeys([*NAMES, *OWN]))
def test_a_kit_names_every_territory_and_marks_nothing_in_an_unchanged_game(name, tmp_path):
    rules = rules_of(name)
    html = printed(rules, tmp_path)
    told = words(html)
    assert "The order of play" in told
    assert "Changed" not in aid(html) and "What has changed" not in told
    for territory in rules.design.board.territories if rules.design.board else ():
        assert territory in told


def test_the_aid_and_the_board_follow_the_rules_in_force(tmp_path):
    html = printed(RISK.tweak(defense_dice=1, bonus_asia=9, cards="none"), tmp_path)
    marked = [words(each) for each in re.findall(r'<p class="rx-changed">.*?</p>', aid(html))]
    assert any("for each defending army, 1 at most" in each for each in marked)
    assert "Asia +9" in words(html) and "Wild card" not in html


def test_deeds_follow_the_rents_and_mortgages_in_force(tmp_path):
    told = words(printed(rx.rules("monopoly", rent_percent=150, mortgage_percent=75), tmp_path))
    assert "Boardwalk Price $400 Rent $75 In a full group $150 With 1 house $300" in told
    assert "With a hotel $3,000 Each building costs $200 Mortgage $300 To lift it $330" in told


def test_a_bank_without_a_limit_has_buildings_for_every_street(tmp_path):
    html = printed(rx.rules("monopoly", house_supply=0, hotel_supply=0), tmp_path)
    assert (html.count(">House</b>"), html.count(">Hotel</b>")) == (88, 22)


def test_westeros_has_its_towns_citadels_and_the_order_of_its_ports(tmp_path):
    rules = rx.rules("westeros")
    board, told = rules.design.board, words(printed(rules, tmp_path))
    assert told.count("⌂ town") == len(board.towns)
    assert told.count("♜ citadel") == len(board.citadels)
    assert told.count("Stark") > 13  # on each of its territories
    assert "Stark (ships in White Harbor)" in told and "first garrison" in told
    assert sorted(map(int, re.findall(r"⚓\ufe0e port (\d+)", told))) == [*range(1, 15)]


@pytest.mark.parametrize("name", ["subnautica", "westeros"])
def test_the_aid_tells_how_to_win_though_that_is_a_ruling(name, tmp_path):
    told = words(aid(printed(rx.rules(name), tmp_path, paper="Letter")))
    assert re.search(r"holding (a share of )?[\d.]+%? of (all tiles|the territories)", told)


@pytest.mark.parametrize("paper, room", [("A4", (190, 277)), ("letter", (196, 259))])
def test_a_boards_sheets_fit_the_paper_and_join_both_ways(paper, room, tmp_path):
    html = printed(rx.rules("subnautica"), tmp_path, paper=paper)
    sheets = re.findall(
        r"sheet (\w+) of .*?width:([\d.]+)mm;height:([\d.]+)mm(.*?)</section>", html
    )
    joins = {(name, to) for name, *_, svg in sheets for to in re.findall(r"joins (\w+)", svg)}
    assert len(sheets) > 4 and joins == {(to, name) for name, to in joins} > {("A1", "B1")}
    assert all(float(w) <= room[0] and float(h) <= room[1] for _, w, h, _ in sheets)


def test_a_house_rule_stays_on_a_crowded_aid_and_names_stay_text(tmp_path):
    def omen(table, event):
        """Whoever sneezes loses <b>one</b> army."""

    data = json.dumps(RISK.design.board.to_data())
    data = json.loads(data.replace("Alaska", "<i>Al"))
    rules = rx.rules("scrabbleshipopolyrisk").with_map(data).on("turn_ended", omen)
    html = printed(rules, tmp_path)
    assert "Changed Whoever sneezes loses <b>one</b> army." in words(aid(html))
    assert "&lt;i&gt;Al" in html and "<i>" not in html


def test_an_unknown_paper_is_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(rx.RulesError, match="A4"):
        printed(RISK, tmp_path, paper="A3")
    assert not [*tmp_path.iterdir()]


def test_a_users_monopoly_board_is_the_one_that_is_printed(tmp_path):
    path = rx.map_template(tmp_path / "town.csv", start_from="monopoly")
    rows = path.read_text("utf-8-sig").replace("Boardwalk", "Quay Street").splitlines()
    path.write_text("\n".join(row for row in rows if "Water Works" not in row), "utf-8")
    told = words(printed(rx.rules("monopoly").with_map(path), tmp_path))
    assert "Advance to Quay Street." in told and "Quay Street Price $400" in told
    assert "Boardwalk" not in told and "Water Works" not in told
