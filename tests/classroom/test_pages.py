"""What the exported pages hold. tests/browser/test_pages.py uses them in a browser."""

import base64
import gzip
import json
import re

import pytest

import explorer as rx
from explorer.app.exports import EXPORTS
from explorer.app.session import Session
from explorer.pages import replay

RISK = rx.rules("risk")


def data_of(page):
    packed = re.search(r'id="data">([^<]*)<', page.read_text("utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def short(name, **game):
    return rx.Game(rx.rules(name, max_rounds=2), seed=7, **game)


@pytest.mark.parametrize("name", rx.rule_sets())
def test_every_game_has_a_replay_to_its_end_and_is_left_as_it_was(name, tmp_path):
    game = short(name)
    before = game.position, game.steps
    page = rx.export_replay(game, tmp_path / "replay.html", by="turn")
    assert (game.position, game.steps) == before
    assert data_of(page)["sentences"][1:] == game.play().events().text.tolist()
    assert page.stat().st_size < 2_500_000


def test_the_apps_pages_are_about_the_dice_that_were_moved(tmp_path):
    session = Session(short("risk"))
    session.set_rules(session.rules.tweak(attack_sides=12, cards="none"))
    exports = EXPORTS[3:]
    pages = {ending: tmp_path / ending for _, ending, _, _ in exports}
    for _, ending, write, _ in exports:
        write(session, pages[ending])
    (dial,) = data_of(pages["-odds.html"])["dials"]
    assert (dial["labels"], dial["start"]) == (["6", "10", "11", "12", "13"], 3)
    assert "<i>The attacker&#x27;s dice have 12 sides" in pages["-worksheet.html"].read_text(
        "utf-8"
    )
    assert "Attack sides 12" in pages["-replay.html"].read_text("utf-8")
    offered = [offered(rx.rules("monopoly")) for *_, offered in exports]
    assert offered == [True, True, False, True, True]


def test_a_long_game_is_drawn_less_often_and_keeps_every_sentence(tmp_path, monkeypatch):
    game = short("risk").play()
    kinds = game.events().kind
    for most, grain in ((game.steps, "turn"), (5, "round")):
        monkeypatch.setattr(replay, "_MOST_DRAWINGS", most)
        page = rx.export_replay(game, tmp_path / "replay.html")
        data = data_of(page)
        assert f"shown after each {grain}" in page.read_text("utf-8")
        assert len(data["sentences"]) == game.steps + 1
        stops = game.events().step[kinds.isin([f"{grain}_ended", "round_ended"])]
        drawn = [changes["step"][1] for _, changes, _ in data["patches"]]
        assert drawn == sorted({0, *stops, game.steps})


def test_a_step_costs_little_room(tmp_path):
    game = short("risk").play()
    sizes = [
        rx.export_replay(game, tmp_path / "r.html", by=by).stat().st_size
        for by in ("step", "round")
    ]
    assert (sizes[0] - sizes[1]) / game.steps < 200


@pytest.mark.parametrize(("people", "open_seats"), [([], [0, 1, 2]), ([1], [1]), ([0, 1], [])])
def test_a_replay_holds_only_the_secrets_that_its_viewer_may_see(people, open_seats, tmp_path):
    game = short("risk", players=3).play()
    draws = game.events().query("text.str.contains(' draws ')")
    assert set(draws.seat) == {0, 1, 2}
    for seat in people:
        game.hand_over(seat, "human")
    sentences = data_of(rx.export_replay(game, tmp_path / "r.html", by="round"))["sentences"]
    told = {draw.seat for draw in draws.itertuples() if sentences[draw.step] == draw.text}
    assert sorted(told) == open_seats


def test_a_replay_with_people_is_the_same_whatever_is_hidden_from_them(tmp_path):
    """Two games that differ only in the fleets and racks, which a figure must not leak."""
    pages = []
    for seed in (1, 2):
        game = rx.Game(rx.rules("scrabbleship"), players=3, seed=seed)
        watched = data_of(rx.export_replay(game.branch(max_rounds=1), tmp_path / "r.html"))
        game.hand_over(0, "human")
        game.hand_over(1, "human")
        hidden = data_of(rx.export_replay(game, tmp_path / "r.html"))
        pages.append([(each["patches"][0], each["pieces"]) for each in (watched, hidden)])
    assert pages[0][0] != pages[1][0]
    assert pages[0][1] == pages[1][1]


def test_a_saved_game_without_its_own_rules_can_still_be_exported(tmp_path):
    game = rx.Game(RISK.replace("reinforcements", lambda table, seat: 7), seed=1)
    game.step_turn()
    game.step_turn()
    game.note("A bold start")
    loaded = rx.load_game(game.save(tmp_path / "game.json.gz"))
    sentences = data_of(rx.export_replay(loaded, tmp_path / "r.html"))["sentences"]
    assert len(sentences) == game.steps + 1
    assert sentences[game.position].endswith("Note: A bold start")


def test_the_odds_page_takes_names_or_values(tmp_path):
    page = rx.export_odds(RISK.tweak(attack_sides=8), tmp_path / "o.html", ["attack_sides", "ties"])
    sides, ties = data_of(page)["dials"]
    assert (sides["labels"], sides["start"]) == (["6", "7", "8", "9"], 2)
    assert ties["labels"] == ["Defender", "Attacker", "Reroll"]
    page = rx.export_odds(rx.rules("scrabbleshipopolyrisk"), page, {"attack_ships": [0, 1]})
    chances = [case["figure"]["data"][0]["z"][9][9] for case in data_of(page)["cases"]]
    assert chances == pytest.approx([0.568, 0.814], abs=5e-4)


def test_the_odds_page_of_the_monopoly_board(tmp_path):
    vary = {"jail": ["pay", "stay"]}
    for name in ("monopoly", "riskopoly"):
        cases = data_of(rx.export_odds(rx.rules(name), tmp_path / "o.html", vary))["cases"]
        assert "6.22%" in cases[0]["headline"]
        assert "11.53%" in cases[1]["headline"]


def sheets(rules, tmp_path, **options):
    text = rx.export_worksheet(rules, tmp_path / "w.html", **options).read_text("utf-8")
    return re.findall("<article.*?</article>", text, re.S)


def test_the_answer_sheet_has_the_answers_and_the_worksheet_does_not(tmp_path):
    questions, answers = sheets(RISK, tmp_path)
    for answer in (">36<", "5/12 = 41.7%", "= 0.92 armies", "attacker has the edge", "is 75.4%"):
        assert answer in answers
        assert answer not in questions
    assert answers.count("<ins>D</ins>") == 15


@pytest.mark.parametrize("name", ["risk", "ironhack"])
@pytest.mark.parametrize("armies", [(3, 2), (1, 1)])
def test_no_question_gives_away_the_second(name, armies, tmp_path):
    rules = rx.rules(name)
    page = rx.export_worksheet(rules, tmp_path / "w.html", *armies).read_text("utf-8")
    questions, answers = page.split('<article class="answers">')
    chance = f"{float(rx.odds.roll(rules, 1, 1)[0, 1]):.1%}"
    assert chance in answers
    assert chance not in questions


def test_the_worksheet_follows_the_rules(tmp_path):
    ironhack = rx.rules("ironhack")
    questions, answers = sheets(ironhack, tmp_path, changed=ironhack.tweak(ties="defender"))
    assert "The lower sum loses" in questions
    assert "<i>The defender wins a tie.</i>" in questions
    for answer in ("46,656", "21,162", "Neither side has the edge", "W(2 v 1) is 75.0%"):
        assert answer in answers


def test_pages_follow_a_house_rule_and_keep_its_words_as_text(tmp_path):
    def highest(params, attack, defense):
        """Only the <b>highest</b> dice count."""
        return (0, 1) if attack[0] > defense[0] else (1, 0)

    rules = RISK.replace("casualties", highest)
    questions, answers = sheets(rules, tmp_path)
    assert "Only the &lt;b&gt;highest" in questions
    assert "dice have 8 sides" in questions  # turning the ties round would change nothing
    assert "Defender loses 1: 9/16" in answers
    dials = data_of(rx.export_odds(rules, tmp_path / "o.html"))["dials"]
    assert [dial["title"] for dial in dials] == ["Attack dice", "Defence dice", "Compare by"]


@pytest.mark.parametrize(
    ("export", "words"),
    [
        (lambda to: rx.export_replay(RISK, to), "Expected a game"),
        (lambda to: rx.export_replay(short("risk"), to, by="turns"), "Did you mean 'turn'"),
        (lambda to: rx.export_odds("risk", to), "Expected a rule set"),
        (lambda to: rx.export_odds(rx.rules("scrabbleship"), to), "no battles"),
        (lambda to: rx.export_odds(RISK, to, ["defence_dice"]), "Did you mean 'defense_dice'"),
        (lambda to: rx.export_odds(RISK, to, {"defense_dice": [0]}), "from 1 to 10"),
        (lambda to: rx.export_odds(RISK, to, {"defense_dice": 3}), "a list of values"),
        (lambda to: rx.export_odds(RISK, to, ["ties", "cards"]), "Moving cards would change noth"),
        (
            lambda to: rx.export_odds(
                RISK, to, dict.fromkeys(["attack_sides", "defense_sides"], range(1, 41))
            ),
            "1,600 mixes",
        ),
        (lambda to: rx.export_worksheet(rx.rules("monopoly"), to), "no battles"),
        (lambda to: rx.export_worksheet(RISK, to, changed=RISK.tweak(cards="none")), "same dice"),
        (lambda to: rx.export_worksheet(RISK, to / "sheet.html"), "Cannot write"),
    ],
)
def test_a_refused_export_leaves_the_old_file(export, words, tmp_path):
    (old := tmp_path / "page.html").write_text("mine", "utf-8")
    with pytest.raises(rx.RulesError, match=words):
        export(old)
    assert old.read_text("utf-8") == "mine"
