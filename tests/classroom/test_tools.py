"""The teaching tools, against published counts, hand arithmetic and scipy."""

import json
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2, chisquare

import explorer as rx
from explorer.odds.checks import chi_square_tail
from explorer.odds.lesson_charts import outcome_colours

RISK, IRONHACK, MONOPOLY = map(rx.rules, ("risk", "ironhack", "monopoly"))
VARIANTS = [
    RISK,
    IRONHACK,
    RISK.tweak(ties="reroll", defense_dice=3, attack_sides=4, defense_bonus=-1),
    RISK.replace("casualties", lambda params, a, d: (0, 2) if a[0] > d[0] + 1 else (1, 1)),
]


def test_the_sample_space_has_the_published_counts():
    assert rx.odds.sample_space(RISK).counts == {(0, 1): 15, (1, 0): 21}
    space = rx.odds.sample_space(RISK, 3, 2)
    assert space.counts == {(0, 2): 2890, (1, 1): 2611, (2, 0): 2275}
    assert (space.ways, len(space.outcomes)) == (7776, 56 * 21)
    assert ((6, 5, 3), (5, 5), 1, 1, 6, 6 / 7776) in space.outcomes.itertuples(index=False)


@pytest.mark.parametrize("rules", VARIANTS)
@pytest.mark.parametrize("armies", [(1, 1), (2, 3), (9, 9)])
def test_the_sample_space_follows_the_rules(rules, armies):
    space = rx.odds.sample_space(rules, *armies)
    chances = {losses: Fraction(ways, space.ways) for losses, ways in space.counts.items()}
    assert chances == rx.odds.roll(rules, *armies)


def test_sums_make_a_grid_of_sums_only_while_the_rule_reads_nothing_else():
    outcomes = rx.odds.sample_space(IRONHACK).outcomes
    assert len(outcomes) == 16 * 16
    assert outcomes.set_index(["attack", "defense"]).ways[((10,), (3,))] == 27
    highest = IRONHACK.replace("casualties", lambda p, a, d: (0, 1) if a[0] > d[0] else (1, 0))
    assert len(rx.odds.sample_space(highest).outcomes) == 56 * 56


def test_what_aids_a_side_reaches_every_tool():
    rules, ship = rx.rules("scrabbleshipopolyrisk"), {"attack_ships": 1}
    chances, win = rx.odds.roll(rules, 3, 2, **ship), rx.odds.battle(rules, 3, 2, **ship).win
    assert chances != rx.odds.roll(rules, 3, 2)
    space = rx.odds.sample_space(rules, 3, 2, **ship)
    assert Fraction(space.counts[0, 2], space.ways) == chances[0, 2]
    assert rx.odds.sample(rules, 3, 2, 1, **ship).exact == float(chances[0, 2])
    expected = rx.odds.check(rules, 3, 2, [50, 30, 20], **ship).table.expected
    assert expected.iloc[0] == pytest.approx(100 * chances[0, 2])
    assert rx.odds.transition(rules, 3, 2, **ship).matrix.at["3 v 2", "3 v 0"] == float(
        chances[0, 2]
    )
    assert rx.odds.path(rules, 3, [2], **ship).win == pytest.approx(win)


def test_a_sample_is_its_own_rolls():
    sample = rx.odds.sample(RISK, 1, 1, rolls=400, seed=3)
    wins = sample.rolls.attack > sample.rolls.defense
    assert (sample.outcome, sample.exact) == ((0, 1), 15 / 36)
    assert sample.counts == {(0, 1): wins.sum(), (1, 0): 400 - wins.sum()}
    assert sample.running.share.tolist() == pytest.approx(wins.expanding().mean().tolist())
    assert sample.running.high[400] == pytest.approx(15 / 36 + 1.96 * (15 * 21) ** 0.5 / 720, 1e-4)


def test_a_longer_sample_begins_with_the_shorter_and_another_seed_does_not():
    short, long, other = (
        rx.odds.sample(RISK, rolls=n, seed=s).rolls for n, s in ((20, 1), (50, 1), (20, 2))
    )
    assert short.equals(long.head(20))
    assert not short.equals(other)


def test_the_band_holds_about_19_samples_in_20():
    ends = [rx.odds.sample(RISK, rolls=150, seed=seed).running.iloc[-1] for seed in range(300)]
    assert 0.91 < np.mean([end.low <= end.share <= end.high for end in ends]) < 0.985


@pytest.mark.parametrize(
    "counts",
    [
        [40, 30, 30],
        np.array([[25, 10, 10], [15, 20, 20]]),
        {(2, 0): 30, (0, 2): 40, (1, 1): 30},
        [{(0, 2): 40}, {"each loses 1": 30}, (0, 0, 30)],
        pd.DataFrame([[25, 10, 10], [15, 20, 20]]),
        pd.DataFrame({"Attacker loses 2": [30], "Each loses 1": [30], "Defender loses 2": [40]}),
        pd.Series({(2, 0): 30, (1, 1): 30, (0, 2): 40}),
    ],
)
def test_check_pools_tallies_of_any_shape_and_agrees_with_scipy(counts):
    check = rx.odds.check(RISK, 3, 2, counts)
    theirs = chisquare([40, 30, 30], np.array([2890, 2611, 2275]) / 77.76)
    assert (check.statistic, check.p_value) == pytest.approx(tuple(theirs))
    assert (check.rolls, check.degrees_of_freedom) == (100, 2)


def test_check_gives_its_verdict_only_on_enough_rolls():
    assert "nothing speaks against" in repr(rx.odds.check(RISK, 1, 1, [42, 58]))
    assert "check the dice" in repr(rx.odds.check(RISK, 1, 1, [58, 42]))
    assert "nothing speaks" in repr(rx.odds.check(RISK.tweak(ties="attacker"), 1, 1, [58, 42]))
    assert "needs 12 or more" in repr(rx.odds.check(RISK, 1, 1, [11, 0]))


def test_a_battles_chain_by_hand():
    chain = rx.odds.transition(RISK, 2, 1)
    assert list(chain.matrix) == ["2 v 1", "1 v 1", "2 v 0", "1 v 0", "0 v 1"]
    assert chain.after(1).tolist() == pytest.approx([0, 91 / 216, 125 / 216, 0, 0])
    assert chain.long_run["1 v 0"] == pytest.approx(91 / 216 * 15 / 36)
    assert chain.expected_rolls == pytest.approx(1 + 91 / 216)


def test_a_rerolled_tie_stays_in_its_state():
    chain = rx.odds.transition(RISK.tweak(ties="reroll"), 1, 1)
    assert chain.matrix.at["1 v 1", "1 v 1"] == pytest.approx(1 / 6)
    assert chain.expected_rolls == pytest.approx(6 / 5)


@pytest.mark.parametrize("rules", VARIANTS)
def test_a_battles_chain_settles_on_the_battles_odds(rules):
    chain = rx.odds.transition(rules, 6, 5)
    assert chain.matrix.sum(axis=1).tolist() == pytest.approx([1] * len(chain.matrix))
    assert chain.after(1000).tolist() == pytest.approx(chain.long_run.tolist())
    assert chain.after(200).filter(like="v 0").sum() == pytest.approx(
        rx.odds.battle(rules, 6, 5).win
    )


def test_the_board_in_stages():
    dice, jail, cards = (rx.odds.transition(MONOPOLY, stage=s) for s in ("dice", "jail", "cards"))
    assert dice.long_run.tolist() == pytest.approx([1 / 40] * 40)
    assert dice.matrix.shape == (40, 40)
    assert dice.after(1).iloc[7] == jail.after(1).iloc[7] == pytest.approx(6 / 36)
    assert cards.after(1).iloc[7] == pytest.approx(6 / 36 * 6 / 16)
    assert jail.long_run.iloc[30] == 0
    assert jail.long_run.iloc[10] > 2 / 40
    assert cards.long_run["24 Illinois Avenue"] == pytest.approx(0.031858, abs=1e-6)
    assert cards.matrix.index.is_unique


def test_the_boards_chain_is_that_of_landing():
    rules = MONOPOLY.tweak(doubles_to_jail=2)
    chain = rx.odds.transition(rules, dice="2d10", jail="stay")
    shares = rx.odds.landing(rules, "2d10", "stay").tolist()
    assert chain.long_run.tolist() == pytest.approx(shares)
    assert chain.after(300).tolist() == pytest.approx(shares)
    assert shares @ chain._between_squares() == pytest.approx(shares)


def test_a_path_leaves_one_army_on_each_territory():
    # Two armies must take the first without a loss, so that one is left to attack the second.
    path = rx.odds.path(RISK, 2, {"Peru": 1, "Brazil": 1, "Venezuela": 1})
    first = 125 / 216 + 91 / 216 * 15 / 36
    assert path.steps.taken.tolist() == pytest.approx([first, 125 / 216 * 15 / 36, 0])
    assert path.steps.armies_left.tolist() == pytest.approx([1 + 125 / 216 / first, 1, 0])
    assert path.win == 0


@pytest.mark.parametrize("rules", VARIANTS)
def test_a_path_is_its_battles_one_after_another(rules):
    ends = rx.odds.battle(rules, 25, 6).outcomes.query("attackers_left > 1")
    onward = [rx.odds.battle(rules, left - 1, 9).win for left in ends.attackers_left]
    assert rx.odds.path(rules, 25, [6, 9]).win == pytest.approx(ends.probability @ onward)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: rx.odds.sample_space("risk"), "Expected a rule set"),
        (lambda: rx.odds.sample_space(MONOPOLY), "no battles"),
        (lambda: rx.odds.sample_space(RISK.tweak(attack_sides=100), 3, 2), "fewer dice or sides"),
        (lambda: rx.odds.sample(RISK, rolls=0), "rolls must be"),
        (lambda: rx.odds.sample(RISK, outcome=(0, 1)), r"ends in \(0, 2\), \(1, 1\) or \(2, 0\)"),
        (lambda: rx.odds.sample(RISK, ties="attacker"), "is a rule"),
        (lambda: rx.odds.check(RISK, 3, 2, [1, 2]), "needs 3 counts"),
        (lambda: rx.odds.check(RISK, 3, 2, None), "needs 3 counts"),
        (lambda: rx.odds.check(RISK, 3, 2, [1, 2, -3]), "not -3"),
        (lambda: rx.odds.check(RISK, 3, 2, [1, 2, float("nan")]), "not nan"),
        (lambda: rx.odds.check(RISK, 3, 2, [0, 0, 0]), "no rolls"),
        (lambda: rx.odds.check(RISK, 3, 2, {(1, 0): 4}), "cannot end in"),
        (lambda: rx.odds.check(RISK.tweak(attack_bonus=9), 1, 1, [5]), "ends alike"),
        (lambda: rx.odds.transition(RISK), "either for a battle"),
        (lambda: rx.odds.transition(RISK, 3), "either for a battle"),
        (lambda: rx.odds.transition(RISK, 31, 2), "from 1 to 30"),
        (lambda: rx.odds.transition(RISK, stage="dice"), "no Monopoly board"),
        (lambda: rx.odds.transition(MONOPOLY, stage="card"), "Did you mean 'cards'"),
        (lambda: rx.odds.transition(RISK, 2, 2).after(-1), "rolls must be"),
        (lambda: rx.odds.path(RISK, 5, 3), "must list"),
        (lambda: rx.odds.path(RISK, 5, []), "from 1 to 200"),
        (lambda: rx.odds.path(RISK, 5, {"Peru": 0}), "defenders of Peru"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(rx.RulesError, match=words):
        call()


RESULTS = {
    "space": lambda: rx.odds.sample_space(IRONHACK),
    "sample": lambda: rx.odds.sample(RISK, 2, 2, rolls=40, seed=1, outcome=(1, 1)),
    "check": lambda: rx.odds.check(RISK, 1, 1, [[4, 6], [5, 5]]),
    "battle": lambda: rx.odds.transition(IRONHACK, 2, 4),
    "board": lambda: rx.odds.transition(MONOPOLY, stage="jail", dice="3d4", jail="stay"),
    "path": lambda: rx.odds.path(RISK, 7, {"<i>Peru": 2, "Brazil": 1}),
}


@pytest.mark.parametrize("make", RESULTS.values(), ids=RESULTS)
def test_each_result_shows_itself_and_its_widget_starts_from_it(make):
    result = make()
    sentence = repr(result).splitlines()[0]
    assert "<i>" not in result._repr_html_() + json.dumps(result.figure().to_dict())
    tool = result.widget()
    assert sentence in tool._panel._headline.value.replace("&lt;", "<")
    assert json.dumps([plot.spec for plot in tool._panel._plots], allow_nan=False)
    tool.close()


def test_a_widget_follows_its_rules_and_reports_errors_in_words():
    tool = rx.odds.sample_space(RISK, 3, 2).widget(show=["attack_sides"])
    tool._session.set_rules(RISK.tweak(attack_sides=8))
    assert "18,432 equally likely" in tool._panel._headline.value
    assert tool.rules.params["attack_sides"] == 8
    tool._session.set_rules(RISK.tweak(attack_sides=100))
    assert "fewer dice or sides" in tool._panel._headline.value
    tool.close()
    with pytest.raises(rx.RulesError, match="Did you mean 'ties'"):
        rx.odds.sample_space(RISK).widget(show=["tie"])


def test_no_two_outcomes_share_a_colour():
    rules = RISK.tweak(ties="reroll", attack_dice=5, defense_dice=5)
    for armies in (2, 5):
        colours = outcome_colours(rx.odds.roll(rules, armies, armies))
        assert len(set(colours.values())) == len(colours) > 5


def test_rolling_shows_the_bonus_and_goes_back_to_the_outcome_that_was_followed():
    sample = rx.odds.sample(RISK, 1, 1, rolls=1, seed=5)
    (mine,), (theirs,) = sample.rolls.loc[1, ["attack", "defense"]]
    tool = sample.widget()
    tool._session.set_rules(RISK.tweak(attack_bonus=-6))
    assert (
        f"Last roll: {mine}−6 against {theirs}. “Attacker loses 1”" in tool._panel._headline.value
    )
    tool._session.set_rules(RISK)
    assert f"Last roll: {mine} against {theirs}. “Defender loses 1”" in tool._panel._headline.value
    tool.close()


@pytest.mark.parametrize(
    ("bonus", "attackers", "defenders", "words"),
    [(0, 170, 10, ">99.9%"), (0, 2000, 1, ">99.9%"), (0, 1, 2000, "<0.1%"), (6, 170, 10, "100.0%")],
)
def test_only_a_certain_battle_reads_as_certain(bonus, attackers, defenders, words):
    rules = RISK.tweak(attack_bonus=bonus)
    battle = rx.odds.battle(rules, attackers, defenders)
    assert f" {words} of the time" in repr(battle)
    assert battle._spec()["data"][1]["name"].endswith(words.replace("<", "&lt;"))
    assert f" {words} of the time" in repr(rx.odds.path(rules, attackers, [defenders]))


@pytest.mark.parametrize("degrees", [1, 2, 3, 4, 7, 60])
def test_the_chi_square_tail_is_scipys(degrees):
    for statistic in (0, 1e-9, 0.5, 3, 40, 900, 1e12):
        assert chi_square_tail(statistic, degrees) == pytest.approx(
            chi2.sf(statistic, degrees), abs=0, rel=1e-9
        )
