"""The statistics are checked against cases whose answers are known."""

import numpy as np
import pytest
from scipy import stats

import explorer as rx
from explorer.lab.screening import all_names, influences
from explorer.lab.spans import checked_spans
from explorer.lab.statistics.estimates import difference, estimate, holm, student
from explorer.lab.statistics.scores import Metric
from tests.lab.toys import DASH, QUIET, SHORT


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def covers(found, truth):
    return found.low <= truth <= found.high


def test_intervals_and_tests_agree_with_scipy(rng):
    a, b = rng.normal(5, 2, 30), rng.normal(6, 3, 30)
    assert estimate(a, False)[1:3] == pytest.approx(stats.ttest_1samp(a, 0).confidence_interval())
    wilson = stats.binomtest(7, 30).proportion_ci(method="wilson")
    assert estimate((np.arange(30) < 7) * 1.0, True)[1:3] == pytest.approx(wilson)
    paired, found = stats.ttest_rel(b, a), difference(a, b, False)
    assert found[1:3] == pytest.approx(paired.confidence_interval()) and found.p > paired.pvalue
    for freedom in (1, 2, 7, 300, 10**6):
        assert student(freedom) == pytest.approx(stats.t.ppf(0.975, freedom))
    apart = difference(np.r_[a, a * np.nan], np.r_[b * np.nan, b], False)
    assert apart.value / apart.error == pytest.approx(stats.ttest_ind(b, a, equal_var=False)[0])
    assert holm([0.01, 0.04, 0.03]) == pytest.approx([0.03, 0.06, 0.06])


@pytest.mark.parametrize("alike", [0, 0.9])
@pytest.mark.parametrize("share", [False, True])
def test_a_differences_interval_covers_whether_or_not_the_games_are_alike(rng, alike, share):
    hits = []
    for _ in range(500):
        u = rng.random(200)
        v = np.where(rng.random(200) < alike, u, rng.random(200))
        a, b = (1.0 * (u < 0.3), 1.0 * (v < 0.35)) if share else (-np.log(u), 0.05 - np.log(v))
        b[rng.random(200) < 0.1] = np.nan
        hits.append(covers(difference(a, b, share), 0.05))
    assert 0.925 <= np.mean(hits) <= 0.98


def test_the_verdict_on_no_change_says_what_could_have_been_seen():
    rules = SHORT.tweak(victory_territories=26)
    result = rx.compare(rules, rules, games=30, seed=(1, 2), **QUIET)
    assert "no clear change" in result.verdict
    assert f"{result.effects.detectable.rounds:.1f} rounds" in result.verdict
    same = rx.compare(DASH, DASH.tweak(paint=1), games=30, **QUIET).effects
    assert not same.difference.any() and same.high.win_seat_0 > 0


def test_a_real_change_is_found_with_its_size():
    result = rx.compare(DASH, DASH.tweak(luck=10), games=400, **QUIET)
    turns = result.effects.loc["turns"]
    assert turns.clear and turns.low < 10 - 5 < turns.high
    assert (turns.a, turns.b) == (result.a.games.turns.mean(), result.b.games.turns.mean())
    assert "Rounds" in result.verdict and "no clear change" not in result.verdict
    assert "Luck 20 → 10" in repr(result)


def test_the_verdict_warns_that_unfinished_games_cut_the_length_short():
    slow = DASH.tweak(luck=1, max_rounds=5)
    assert "true lengths are greater" in rx.compare(slow, slow.tweak(luck=2), 20, **QUIET).verdict
    assert "not comparable" in rx.compare(slow, DASH, 20, **QUIET).verdict


def test_two_games_never_make_a_clear_change():
    endless = DASH.tweak(luck=0, max_rounds=2)
    assert not rx.compare(endless, endless.tweak(max_rounds=9), 2, **QUIET).effects.clear.any()


def test_a_metric_that_one_side_lacks_counts_as_nothing_there():
    taxed = DASH.on("game_over", lambda table, event: table.tally(0, "tax", 4))
    tax = rx.compare(DASH, taxed, games=20, **QUIET).effects.loc["tax"]
    assert (tax.a, tax.b, tax.clear) == (0, 4, True)


def test_a_sweep_follows_the_known_curve():
    result = rx.sweep(DASH, {"luck": [10, 25, 50]}, games=300, **QUIET)
    turns = result.table.query("metric == 'turns'")
    assert ((turns.low < 100 / turns.luck) & (100 / turns.luck < turns.high)).all()
    assert result.run(luck=25).rules.params["luck"] == 25


def test_a_sweep_of_two_parameters_puts_each_run_in_its_cell():
    endless = DASH.tweak(luck=0)
    result = rx.sweep(endless, {"max_rounds": [1, 2, 3], "fuel": [1, 10]}, games=2, **QUIET)
    assert result.table.query("metric == 'fuel'").value.tolist() == [2, 20, 4, 40, 6, 60]
    assert np.array(result.figure("fuel").data[0].z).tolist() == [[2, 4, 6], [20, 40, 60]]


def test_parameters_that_do_nothing_rank_as_noise():
    table = rx.sensitivity(
        DASH, "turns", {"luck": (5, 40), "wind": None, "paint": None, "flag": None}, **QUIET
    ).table
    assert table.index[table.above_noise].sort_values().tolist() == ["luck", "wind"]
    assert table.high.luck < 0 and table.to_values.wind == "fair"


def test_a_few_endless_games_and_a_strong_rule_hide_no_weak_one(rng):
    spans = list(checked_spans(DASH, ["luck", "fuel", "paint"], nearby=False).values())
    design = rng.random((400, 3))
    rounds = 30 * design[:, :1] + 2 * design[:, 1:2] + rng.gamma(4, 1, (400, 2))
    rounds[rng.random(rounds.shape) < 0.01] = 2000
    found = influences(spans, design, rounds, cap=60)
    assert [each.above_noise for each in found.values()] == [True, True, False]
    assert 0 < found["fuel"].low < 1.4 < found["fuel"].high


def test_a_ranking_has_no_rule_for_other_numbers_of_players_and_leaves_numpy_alone():
    counted = [[n for n in all_names(SHORT, seats) if "armies" in n] for seats in (2, 4)]
    assert counted == [
        ["starting_armies_2", "neutral_armies", "armies_per_neutral"],
        ["starting_armies_4"],
    ]
    before = np.random.get_state()[1].copy()
    rx.sensitivity(DASH, games=40, **QUIET)
    assert (np.random.get_state()[1] == before).all()


def test_the_level_of_noise_holds_for_all_the_parameters_together(rng):
    spans = list(checked_spans(DASH, ["luck", "fuel", "paint"], nearby=True).values())
    found = [
        influences(spans, rng.random((60, 3)), rng.exponential(size=(60, 1))) for _ in range(100)
    ]
    assert 1 <= sum(any(each.above_noise for each in one.values()) for one in found) <= 10


def test_tune_recovers_a_planted_value_and_leaves_the_rest_alone():
    result = rx.tune(DASH, ["luck", "paint"], {"turns": 100 / 40}, games=150, trials=16, **QUIET)
    assert result.met and list(result.changes) == ["luck"]
    assert result.changes["luck"] == pytest.approx(40, abs=4)
    assert result.run.seed != 1 and result.table.value.turns == result.run.games.turns.mean()


def test_tune_makes_the_smallest_change_that_reaches_a_range():
    two_turns = DASH.tweak(luck=0, max_rounds=1)
    assert rx.tune(two_turns, "fuel", {"fuel": (50, None)}, 2, **QUIET).changes == {"fuel": 25}
    assert rx.tune(two_turns, "fuel", {"fuel": (0, 10)}, 2, **QUIET).changes == {}


def test_tune_meets_a_reachable_range_on_nearly_every_seed():
    found = [
        rx.tune(DASH, ["luck"], {"turns": (None, 3)}, 24, seed=seed, trials=6, **QUIET)
        for seed in range(30)
    ]
    assert sum(each.met and each.rules.params["luck"] >= 100 / 3 for each in found) >= 28
    assert np.median([each.rules.params["luck"] for each in found]) < 44
    assert "aiming at 3.0 or less" in repr(found[0])


def test_tune_meets_no_length_by_games_that_never_end():
    rules = DASH.tweak(luck=50, max_rounds=6)
    result = rx.tune(rules, {"luck": [50, 40, 0]}, {"rounds": (5, None)}, 10, trials=6, **QUIET)
    assert not result.met and result.table.index.tolist() == ["rounds", "unfinished"]


def test_tune_admits_a_target_that_is_out_of_reach():
    result = rx.tune(DASH, ["paint"], {"turns": 50}, games=20, trials=4, **QUIET)
    assert not result.met and "No setting" in repr(result) and not result.trials.on_target.any()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rx.sweep(DASH, {"lick": [1]}), "Did you mean 'luck'"),
        (lambda: rx.sweep(DASH, {"luck": [1, 99]}), "from 0 to 80"),
        (lambda: rx.sweep(DASH, {"luck": 5}), "a list of values"),
        (lambda: rx.sweep(DASH, ["luck"]), "one or two parameters"),
        (lambda: rx.sensitivity(DASH, "ronds", **QUIET), "Did you mean 'rounds'"),
        (lambda: rx.tune(DASH, [], {"rounds": 3}), "vary must list"),
        (lambda: rx.tune(DASH, ["luck"], {"rounds": (5, 2)}, **QUIET), r"number or \(low, high\)"),
        (lambda: rx.tune(DASH, ["luck"], {"win_seat_0": 25}, **QUIET), "25% is 0.25"),
        (lambda: rx.tune(DASH, ["luck"], {"rounds": -5}, **QUIET), "never below 1"),
        (lambda: rx.compare(DASH, DASH, games=1), "from 2"),
        (lambda: rx.compare(DASH), "or a list"),
        (lambda: rx.compare([DASH]), "2 to 50 versions"),
        (lambda: rx.compare([DASH, DASH], DASH), "or a list"),
        (lambda: rx.compare([DASH, "rsk"]), "Did you mean 'risk'"),
        (
            lambda: rx.compare(DASH, DASH, 2, **QUIET).across_styles("bold"),
            "no bot for Dash called",
        ),
    ],
)
def test_bad_requests_are_refused(call, message):
    with pytest.raises(rx.RulesError, match=message):
        call()


def test_a_way_of_winning_that_never_occurs_is_reported_as_none():
    run = rx.simulate(rx.rules("riskopoly", max_rounds=1), games=3, workers=1, progress=False)
    share = run.summary().loc["outcome_bankruptcy"]
    assert share.value == 0 < share.high


def test_a_change_that_rounds_to_nothing_has_no_minus_sign():
    assert Metric("rounds", "Rounds", "", "Length").shown_change(-0.001, 0.5) == "+0.00 ± 0.50"
