"""Verdicts against games whose answers are known: power, false alarms, styles and lists."""

import json
import subprocess
import sys

import numpy as np
import pytest

import explorer as rx
from explorer.lab.statistics.effects import effects_of, settled
from explorer.lab.statistics.estimates import detectable, difference
from explorer.lab.statistics.scores import Scores
from tests.lab.toys import DASH, QUIET, SHORT, STYLED

LEVEL = 0.004  # that of one among ten main metrics


def shares(start):
    return lambda rng, games, change: 1.0 * (rng.random(games) < start + change)


def shifted(rng, games, change):
    return rng.normal(change, 1, games)


def lengths(rng, games, change):
    return 1.0 * rng.geometric(1 / (5 + change), games)


def rare_counts(rng, games, change):
    return 1.0 * rng.poisson(0.05 + change, games)


@pytest.mark.parametrize(
    ("draw", "games", "share"),
    [
        (shares(0), 100, True),
        (shares(0.03), 400, True),
        (shares(0.25), 100, True),
        (shifted, 10, False),
        (shifted, 300, False),
        (lengths, 200, False),
        (rare_counts, 400, False),
    ],
)
def test_the_change_called_detectable_is_found_four_times_in_five(draw, games, share):
    rng, found = np.random.default_rng(1), []
    for _ in range(300):
        size = detectable(draw(rng, games, 0), draw(rng, games, 0), share, LEVEL, draw is lengths)
        found.append(difference(draw(rng, games, 0), draw(rng, games, size), share).p < LEVEL)
    assert np.mean(found) == pytest.approx(0.8, abs=0.07)


@pytest.mark.parametrize("head_start", [False, True])
def test_a_test_after_every_game_raises_few_false_alarms(head_start):
    """Lengths with a rare endless game. In the app, the original's games are there already."""
    rng, alarms, naive = np.random.default_rng(2), 0, 0
    for _ in range(100):
        a, b = np.where(rng.random((2, 300)) < 0.01, 200, rng.gamma(3, 3, (2, 300)))
        looks = [*range(2, 30), *range(30, 301, 10)]
        found = [difference(a if head_start else a[:n], b[:n], False) for n in looks]
        alarms += any(each.p < 0.05 for each in found)
        naive += any(each.low > 0 or each.high < 0 for each in found)
    assert alarms <= 5 < naive


def played(rules, games, seed):
    return list(rx.simulate(rules, games, seed=seed, **QUIET)._store.records())


@pytest.fixture(scope="module")
def dashes():
    """Games are independent, so any stretch of these is a run of its own."""
    return played(DASH, 8000, 1)


def watched(a, b, every=10):
    """The effects at each look, as the games of two runs come in."""
    scores = [Scores(DASH.design, {}), Scores(DASH.design, {})]
    for start in range(0, len(b), every):
        for each, games in zip(scores, (a, b), strict=True):
            each.extend(games[start : start + every])
        yield effects_of(*scores)[0]


def test_a_runs_intervals_cover_the_truth_95_times_in_100(dashes):
    runs = [Scores(DASH.design, {}, dashes[at : at + 50]) for at in range(0, len(dashes), 50)]
    for name, truth in (("turns", 5), ("win_seat_0", 5 / 9)):
        found = [run.estimate(run.metrics[name]) for run in runs]
        assert 0.9 <= np.mean([each.low <= truth <= each.high for each in found]) <= 0.985, name


def test_a_watched_comparison_of_a_game_with_itself_rarely_finds_anything(dashes):
    runs = [dashes[at : at + 100] for at in range(0, len(dashes), 100)]
    alarms = [
        any(effect.clear for look in watched(a, b) for effect in look.values())
        for a, b in zip(runs[::2], runs[1::2], strict=True)
    ]
    assert sum(alarms) <= 2


def test_a_large_change_settles_soon_and_a_small_one_gets_more_games(dashes):
    def games_to_settle(games):
        last = next(look for look in watched(dashes, games, 30) if settled(look))["rounds"]
        return last.change.games, last.clear

    large = games_to_settle(played(DASH.tweak(luck=60), 120, 2))
    small = games_to_settle(played(DASH.tweak(luck=15), 1200, 2))
    none = games_to_settle(dashes[4000:])
    assert large[0] <= 120 < small[0] and large[1] and small[1]
    assert none[0] > 300 and not none[1]


def test_too_few_games_are_called_that():
    result = rx.compare(SHORT, SHORT.tweak(max_rounds=1), 8, **QUIET)
    assert "too few games" in result.verdict and "no clear change" not in repr(result)
    assert "detect" not in result.verdict and np.isinf(result.effects.detectable).all()


def test_a_verdict_needs_no_scipy():
    code = (
        "import sys; sys.modules.update(scipy=None, statsmodels=None); import explorer as rx;"
        "rules = rx.rules('risk', max_rounds=1);"
        "print(rx.compare(rules, rules.tweak(max_rounds=2), 20, workers=1, cache=False).verdict)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "What changed clearly: Rounds 1.0" in done.stdout


def test_a_change_that_reverses_under_another_style_is_marked():
    result = rx.compare(STYLED, STYLED.tweak(toll=15), 150, **QUIET)
    assert "style" not in result.verdict and "across_styles" in repr(result)
    table = result.across_styles()
    turns = table.loc["turns"]
    assert turns.index.tolist() == ["balanced", "bold"] and turns.clear.all()
    assert turns.low.balanced > 0 > turns.high.bold and set(turns.finding) == {"depends on style"}
    alone = rx.compare(STYLED, STYLED.tweak(toll=15), 150, ["bold"] * 2, **QUIET).effects
    assert turns.difference.bold == alone.difference.turns
    assert "depends on the style of play" in result.verdict and "bold bots" in result.verdict
    assert table.finding["win_seat_0", "bold"] == ""


def test_a_change_that_every_style_shows_holds():
    result = rx.compare(STYLED, STYLED.tweak(luck=60), 150, **QUIET)
    assert set(result.across_styles().finding["rounds"]) == {"holds"}
    assert "It holds among bold bots for Rounds" in result.verdict
    few = result.across_styles(["bold", "random"], games=3).loc["rounds"]
    assert few.games.tolist() == [150, 3, 3] and set(few.finding) == {"not settled"}


def test_each_version_of_a_list_is_judged_across_styles():
    versions = [STYLED, STYLED.tweak(toll=15).named("Toll"), STYLED.tweak(luck=60).named("Luck")]
    result = rx.compare(versions, games=150, **QUIET)
    table = result.across_styles()
    assert table.index.names == ["metric", "title", "style"]
    assert table.finding["turns"].to_dict() == {
        (title, style): finding
        for title, finding in (("Toll", "depends on style"), ("Luck", "holds"))
        for style in ("balanced", "bold")
    }
    assert result.verdict.index("It depends on") < result.verdict.index("It holds among bold")


def test_a_list_gives_one_table_and_one_picture(tmp_path):
    versions = [DASH, DASH.tweak(luck=10), DASH.tweak(paint=1), DASH]
    result = rx.compare(versions, games=150, out=tmp_path, **QUIET)
    turns = result.table.loc["turns"]
    assert turns.index.tolist() == ["Dash", "Dash (Luck 10)", "Dash (Paint 1)", "Dash (2)"]
    assert turns.clear.tolist() == [False, True, False, False]
    assert turns.low.iloc[1] < 10 < turns.high.iloc[1]
    assert turns.value.iloc[1] == result.run("Dash (Luck 10)").games.turns.mean()
    pair = rx.compare(result.run("Dash"), result.run("Dash (Luck 10)")).effects
    assert turns.p.iloc[1] > 2 * pair.p.turns  # three versions are three times the tests
    drawn = {
        y: x for trace in result.figure("turns").data for x, y in zip(trace.x, trace.y, strict=True)
    }
    assert [drawn[row] for row in range(4)] == turns.value.tolist()
    assert json.dumps(result._spec(), allow_nan=False) and "Luck 10" in result.verdict
    assert (tmp_path / "variants.csv").exists()


def test_a_list_tells_each_way_of_choosing_once_and_needs_its_brackets(tmp_path):
    runs = [rx.simulate(DASH.named(title), 2, **QUIET) for title in "ABC"]
    for run, taken in zip(runs, (9, 9, 3), strict=True):
        run._scores.choices = {"Go?": {"yes": [10, taken], "no": [10, 10 - taken]}}
    verdict = rx.compare(runs, out=tmp_path).verdict
    assert rx.load_run(tmp_path / "3", DASH).rules.title == "C"
    assert verdict.count("Asked") == 2
    assert "In A and B: Asked “Go?”, players took “yes” 90.0%" in verdict
    with pytest.raises(rx.RulesError, match="or a list"):
        rx.compare(DASH, DASH, DASH)
