"""The check-up finds a planted fault of each kind, and is quiet on fair games."""

import pytest
from scipy.stats import beta
from typer.testing import CliRunner

import explorer as rx
from explorer.bots.habits import Habit, Leaf, Split
from explorer.bots.lessons import Lesson, keep_lesson
from explorer.cli import commands
from explorer.lab.audits import bench, dead_rules, games
from explorer.lab.audits.checkup import check_up
from explorer.lab.running.executors import Executor
from explorer.lab.running.job import new_job
from tests.lab.toys import QUIET, SHORT

COURSE = ["stall", "seat_advantage", "runaway", "early_exit"]


@pytest.fixture(autouse=True)
def by_habit(monkeypatch):
    monkeypatch.setattr(Habit, "suffices", property(lambda _: True, lambda *_: None))


def best_wins(table, event):
    if table.round == table.params.length:
        scores = list(table.state.score)
        table.end([seat for seat in table.seats if scores[seat] == max(scores)])


def toy(turn, players=2, length=6):
    rules = rx.new_game("Toy", turn, players, params={"length": length}, per_seat={"score": 0})
    return rules.on("round_ended", best_wins)


def race(table, seat):
    table.state.score[seat] += table.roll(20)


def head_start(table, seat):
    table.state.score[seat] += table.roll(20) + 3 * (seat == 1)


def snowball(table, seat):
    table.state.score[seat] += table.roll(20) + 2 * table.state.score[seat]


def knock_out(table, seat):
    if table.state.score[seat] >= 0:
        table.state.score[seat] += table.roll(20)
        if table.round == 1 and table.roll(6) == 1:
            table.state.score[seat] = -1


def sudden_death(table, seat):
    if table.roll(12) == 1:
        table.end(seat)


def higher_or_lower(table, seat):
    shown = table.roll()
    call = table.choose(seat, f"The die shows {shown}. And the next?", ["higher", "lower"])
    gap = table.roll() - shown
    table.state.score[seat] += gap > 0 if call == "higher" else gap < 0


def market(table, seat):
    ware = table.choose(seat, "Which ware?", ["dust", "gold", "tin"])
    table.state.score[seat] += table.roll() + {"dust": -3, "gold": 3, "tin": 0}[ware]


def answering(option):
    return Leaf({option: (1, 0)})


def taught(rules, trees):
    """The bots have these habits, and need not learn."""
    habits = {topic: Habit(tree, blind="") for topic, tree in trees.items()}
    keep_lesson(rules, 2, Lesson(habits=habits, turns=12, pace=15, horizon=12))
    return rules


def found(report, kind):
    return report.findings[report.findings.kind == kind]


@pytest.mark.parametrize(
    ("rules", "kind"),
    [
        (toy(head_start), "seat_advantage"),
        (toy(snowball), "runaway"),
        (toy(knock_out, 4), "early_exit"),
        (rx.new_game("Toy", sudden_death, params={"max_rounds": 3}), "stall"),
    ],
)
def test_a_fault_in_the_course_of_a_game_is_found_alone(rules, kind):
    report = rx.audit(rules, effort=0.12, kinds=COURSE, **QUIET)
    assert report.findings.kind.tolist() == [kind]
    row, game = report.findings.iloc[0], report.game(0)
    assert 0 < row.low < row.value <= row.high <= 1
    assert game.position == 0
    game.goto(game.steps)
    if kind == "stall":
        assert row.low < (11 / 12) ** 6 < row.high
        assert game.outcome == "unfinished"
    elif kind == "seat_advantage":
        assert (row.subject, game.winners) == ("Orange (seat 1)", (1,))


def test_a_fair_race_has_no_fault_but_luck():
    for seed in range(8):
        assert rx.audit(toy(race), seed=seed, effort=0.03, kinds=COURSE, **QUIET).findings.empty
    report = rx.audit(toy(race), effort=0.4, kinds="luck", **QUIET)
    assert report.findings.kind.tolist() == ["luck"]
    assert "Nobody is ever asked" in report.findings.text[0]


def test_a_fair_game_of_skill_has_no_finding_and_says_what_is_open():
    tree = Split("number 1 in the question", 4, answering("higher"), answering("lower"))
    rules = taught(toy(higher_or_lower), {"The die shows #. And the next?": tree})
    report = rx.audit(rules, effort=0.1, **QUIET)
    assert report.findings.empty
    assert report.findings.columns[:2].tolist() == ["kind", "text"]
    assert {*report.unsettled.kind, *report.ruled_out.kind} == set(bench.KINDS)
    assert {"luck", "stall", "dead_rule", "runaway"} <= set(report.ruled_out.kind)
    assert "Could not be ruled out" in str(report)


def test_luck_is_not_blamed_while_a_few_games_of_the_thinker_speak_against_it():
    tree = Split("number 1 in the question", 4, answering("lower"), answering("higher"))
    rules = taught(toy(higher_or_lower), {"The die shows #. And the next?": tree})
    report = rx.audit(rules, effort=0.04, kinds="luck", **QUIET)
    assert report.findings.empty and report.unsettled.high[0] < 0.6


def test_an_option_that_is_always_right_and_those_that_nobody_wants():
    kinds = ["dominant_option", "dead_option"]
    report = rx.audit(toy(market, length=4), effort=0.08, kinds=kinds, **QUIET)
    assert report.findings.kind[0] == "dominant_option"
    assert found(report, "dominant_option").subject.tolist() == ["“gold” at “Which ware?”"]
    assert "“dust” at “Which ware?”" in found(report, "dead_option").subject.tolist()
    assert "never “gold” at “Which ware?”" in report.game(0).seating.labels


def test_a_house_rule_that_pays_for_sitting_still_is_an_exploit():
    def note_attack(table, event):
        table.state.fought[event.seat] = True

    def peace_prize(table, event):
        if not table.state.fought[event.seat]:
            table.end(event.seat)

    rules = SHORT.with_state("fought", False, per_seat=True).on("attacked", note_attack)
    rules = rules.on("turn_ended", peace_prize).tweak(setup="random", max_rounds=2)
    report = rx.audit(rules, 3, effort=0.05, kinds="exploit", **QUIET)
    row = report.findings.iloc[0]
    assert (row.kind, row.low > 0.5, row.seed != 1) == ("exploit", True, True)
    game = report.game(0)
    game.goto(game.steps)
    assert game.seating.labels[game.winners[0]] == row.subject != "balanced"


def test_dead_rules_are_those_that_change_nothing_and_are_not_switched_off(monkeypatch):
    monkeypatch.setattr(dead_rules, "_MORE_GAMES", 24)

    def vast_empire(table, event):
        if table.standing(event.seat)["territories"] > 99:
            table.say(event.seat, "All bow.")

    def never_more(original, table, seat):
        return min(original(table, seat), 1000)

    def one_more(original, table, seat):
        return original(table, seat) + 1

    def feast(table, event):
        if table.params.feasts:
            table.say(None, "A feast.")

    def herald(table, event):
        table.say(None, "A mission is met.")

    rules = rx.rules("risk", victory_territories=14, cards="none").with_param("feasts", False)
    rules = rules.wrap("reinforcements", never_more).wrap("reinforcements", one_more)
    rules = rules.on("round_started", feast).on("mission_met", herald)
    report = rx.audit(
        rules.on("turn_started", vast_empire), effort=0.16, kinds="dead_rule", **QUIET
    )
    subjects = ", ".join(report.findings.subject).split(", ")
    assert {"vast_empire", "never_more"} <= set(subjects)
    spared = "one_more feast herald house_rule house_secret claimed drew_card mission_met"
    assert not set(spared.split()) & set(subjects)


def test_intervals_are_clopper_and_pearson_s_at_a_level_for_all_the_tests():
    level = 0.05 / 9 / 6 / 4
    for hits, misses in ((3, 37), (500, 1100), (39, 1)):
        mine = bench.share([1] * hits + [0] * misses, 4)
        low, high = beta.ppf(level, hits, misses + 1), beta.isf(level, hits + 1, misses)
        assert mine[1:3] == pytest.approx((low, high), abs=1e-5)


def test_a_stopped_check_up_says_what_it_did_not_check():
    steps = check_up(new_job(toy(race), None, 1), Executor())
    report = next(filter(None, steps)).stopped()
    steps.close()
    assert "stopped early" in str(report)
    assert set(report.unsettled.kind) == set(bench.KINDS)


def test_slow_games_are_fewer_by_their_work_alone(monkeypatch):
    assert "Slow games" not in str(rx.audit(toy(race, 3), effort=0.02, **QUIET))
    monkeypatch.setattr(games, "A_SECOND", 40)  # a game has about 40 events
    report = rx.audit(toy(race), kinds="stall", **QUIET)
    assert 20 <= report.unsettled.games[0] <= 30 and "Slow games" in report._repr_html_()
    monkeypatch.setattr(Executor, "chunk_seconds", 9)  # as if the machine were far faster
    assert str(rx.audit(toy(race), kinds="stall", **QUIET)) == str(report)


def test_a_seat_that_loses_by_a_bad_habit_is_no_finding():
    def stride(table, seat):
        words = "First, how far?" if seat == 0 else "Second, how far?"
        table.state.score[seat] += table.roll(20) + table.choose(seat, words, [0, 10])

    trees = {"First, how far?": answering("10"), "Second, how far?": answering("0")}
    rules = taught(toy(stride, length=1), trees)
    report = rx.audit(rules, effort=0.2, kinds="seat_advantage", **QUIET)
    assert report.findings.empty and "may be a habit" in report.unsettled.text[0]
    assert report.unsettled.low[0] > 0.7


def test_a_game_that_nobody_wins_is_told_in_plain_words():
    drawn = rx.new_game("Drawn", lambda table, seat: table.end())
    texts = rx.audit(drawn, effort=0.02, **QUIET).unsettled.set_index("kind").text
    assert all(texts[kind].startswith("No game") for kind in ("seat_advantage", "runaway", "luck"))


def test_a_game_for_one_and_bad_arguments():
    report = rx.audit(toy(race, 1), effort=0.02, **QUIET)
    assert report.findings.empty
    assert "needs a second player" in str(report)
    for given, words in (
        ({"effort": 0}, "effort"),
        ({"kinds": ["stal"]}, "stall"),
        ({"players": ["random"] * 2}, "a number"),
    ):
        with pytest.raises(rx.RulesError, match=words):
            rx.audit(toy(race), **given)


def test_the_command_writes_the_report_and_a_game_to_watch(tmp_path):
    line = "audit risk --set max_rounds=1 --kind stall --effort 0.02 --workers 1 --out"
    result = CliRunner().invoke(commands, [*line.split(), str(tmp_path)])
    assert "Games that never end. 100% of 32 games" in result.output
    game = rx.load_game(tmp_path / "0-stall.json.gz")
    game.goto(game.steps)
    assert game.outcome == "unfinished"
    again = CliRunner().invoke(commands, [*line.split(), str(tmp_path)])
    assert "in use already" in str(again.exception)
