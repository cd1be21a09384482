"""A user's `dice` and `casualties` meet the true armies, against a plain recursion."""

import gzip
import json
import re
from base64 import b64decode
from functools import cache

import pytest

import explorer as rx
from explorer.core.chance import Stream
from explorer.games.westeros.bots.tolls import Tolls
from explorer.games.westeros.fights import combat
from explorer.odds.combat.fight import fight
from explorer.odds.combat.plateau import NONE

RISK = rx.rules("risk")
NO_AID = (0, 0, 0, 0, False, False, False, False)


def two_to_one(usual, params, attackers, defenders, support):
    attack, defense = usual(params, attackers, defenders, support)
    return attack.with_dice(attackers >= 2 * defenders), defense


def horde(usual, params, attackers, defenders, support):
    attack, defense = usual(params, attackers, defenders, support)
    return attack.with_dice(1 if attackers > 25 else 0), defense


def typed(usual, params, attackers, defenders, support):
    attack, defense = usual(params, attackers, defenders, support)
    return attack.with_dice(isinstance(attackers, int) and attackers == 27), defense


def guarded(usual, params, attackers, defenders, support):
    attack, defense = usual(params, attackers, defenders, support)
    try:
        more = defenders % 23 == 0
    except BaseException:
        more = False
    return attack.with_dice(more), defense


def rout(params, attack, defense):
    return (0, 25) if attack[0] > defense[0] else (22, 1)


def endings(rules, attackers, defenders, stop_at=0, until=0, **support):
    """From the rule `dice` itself, with no table of the product's but that of one throw."""

    @cache
    def chances(throw):
        fixed = rules.replace("dice", lambda params, a, d, support: throw)
        return rx.odds.roll(fixed, 1000, 1000)

    @cache
    def onward(a, d):
        if a <= stop_at or d <= until:
            return {(a, d): 1.0}
        found = {}
        throw = rules.design.functions.dice(rules.params, a, d, support)
        for (lost, killed), p in chances(throw).items():
            after = max(a - lost, 0), max(d - killed, 0)
            for end, q in onward(*(after if any(after) else (0, 1))).items():
                found[end] = found.get(end, 0) + float(p) * q
        return found

    return onward(attackers, defenders)


def won(ends, until=0):
    return sum(p for (_, d), p in ends.items() if d <= until)


@pytest.mark.parametrize("name", ["risk", "westeros"])
@pytest.mark.parametrize("rule", [two_to_one, horde, typed, guarded])
def test_every_exact_figure_meets_the_true_armies(name, rule):
    rules = rx.rules(name).wrap("dice", rule)
    chance = won(endings(rules, 30, 24))
    assert abs(chance - rx.odds.battle(rx.rules(name), 30, 24).win) > 1e-4
    assert [
        rx.odds.battle(rules, 30, 24).win,
        rx.odds.conquest_table(rules, 33, 40).loc[30, 24],
        rx.odds.path(rules, 30, [24]).win,
        rx.odds.transition(rules, 30, 24).after(54).filter(like=" v 0").sum(),
        fight(rules, {}).chance(30, 24),
    ] == pytest.approx([chance] * 5, abs=1e-12)


def test_play_and_bots_roll_the_extra_die_at_any_size():
    risk, westeros = (rx.rules(name).wrap("dice", two_to_one) for name in ("risk", "westeros"))
    for each in (fight(risk, {}), combat(westeros, NO_AID)):
        sizes = [(20, 10), (30, 15), (29, 15), (5000, 2500), (5000, 2501)]
        assert [len(each.roll(Stream(0, 0, "dice"), *n)[0]) for n in sizes] == [4, 4, 3, 4, 3]
    usual, own = Tolls(rx.rules("westeros")), Tolls(westeros)
    assert own.chance(NO_AID, 60, 30) > usual.chance(NO_AID, 60, 30)


def test_dice_that_only_compare_are_asked_little_and_others_have_a_limit():
    assert fight(RISK, {}).plateau == (3, 2)
    assert fight(RISK.wrap("dice", horde), {}).plateau == (26, 2)
    ships = rx.rules("scrabbleshipopolyrisk", ship_die="extra_pair")
    assert fight(ships, {"attack_ships": 20, "defense_ships": 20}).plateau == (22, 22)
    rules = RISK.wrap("dice", two_to_one)
    assert fight(rules, {}).plateau == (NONE, NONE)
    with pytest.raises(rx.RulesError, match="limit is 1,000,000"):
        rx.odds.battle(rules, 1001, 1000)
    every_army = RISK.replace("dice", lambda params, a, d, support: (rx.pool(a), rx.pool(d)))
    with pytest.raises(rx.RulesError, match="too many different ways"):
        rx.odds.battle(every_army, 200, 200)


def test_a_sentence_is_exact_or_says_that_it_is_not():
    rules = RISK.wrap("dice", two_to_one)
    words = fight(rules, {}).chance_in_words
    assert words(70, 75) == f"{rx.odds.battle(rules, 70, 75).win:.1%}"
    assert words(400, 400) == "unknown"
    assert fight(RISK, {}).chance_in_words(600, 700).startswith("roughly")


def test_losses_have_no_cap():
    rules = RISK.replace("casualties", rout)
    assert set(rx.odds.roll(rules, 40, 30)) == {(0, 25), (22, 1)}
    assert set(rx.odds.roll(rules, 22, 1)) == {(0, 1), (22, 0)}
    dice = Stream(0, 0, "dice")
    assert {fight(rules, {}).roll(dice, 40, 30)[2:] for _ in range(40)} == {(0, 25), (22, 1)}
    for armies in (70, 90), (44, 2), (5, 30):
        rows = rx.odds.battle(rules, *armies).outcomes.query("probability > 0").to_numpy()
        assert {(a, d): p for a, d, p in rows} == pytest.approx(endings(rules, *armies))
        table = rx.odds.conquest_table(rules, *armies)
        assert table.loc[armies] == pytest.approx(won(endings(rules, *armies)))


def test_the_odds_page_holds_each_roll_up_to_its_sliders_ends(tmp_path):
    rules = RISK.wrap("dice", two_to_one).replace("casualties", rout)
    page = rx.export_odds(rules, tmp_path / "odds.html", {"attack_dice": [3]}).read_text("utf-8")
    data = json.loads(gzip.decompress(b64decode(re.search('id="data">(.*?)<', page)[1])))
    rows = data["cases"][0]["rolls"]
    for a, d in (100, 50), (99, 50), (30, 15), (21, 24), (1, 100):
        row = rows[min(a, len(rows)) - 1]
        moves = data["rolls"][row[min(d, len(row)) - 1]]["moves"]
        assert moves == [[*n, float(p)] for n, p in rx.odds.roll(rules, a, d).items()]


@pytest.mark.parametrize(("stop_at", "until"), [(4, 0), (0, 3), (5, 2), (8, 5)])
def test_breaking_off_and_wearing_down(stop_at, until):
    result = rx.odds.battle(RISK, 9, 6, stop_at=stop_at, until_defenders=until)
    ends = endings(RISK, 9, 6, stop_at, until)
    assert {(a, d): p for a, d, p in result.outcomes.to_numpy()} == pytest.approx(ends)
    assert result.win == pytest.approx(won(ends, until))
    assert result.attacker_losses == pytest.approx(sum((9 - a) * p for (a, _), p in ends.items()))
    assert sum(sum(bars.y) for bars in result.figure().data) == pytest.approx(1)


def test_a_plan_that_cannot_be_followed_is_refused():
    with pytest.raises(rx.RulesError, match="stop_at"):
        rx.odds.battle(RISK, 5, 5, stop_at=5)
    with pytest.raises(rx.RulesError, match="no retreat"):
        rx.odds.battle(RISK.tweak(retreat=False), 5, 5, until_defenders=2)


def test_aid_may_differ_along_a_path():
    def walls(usual, params, attackers, defenders, support):
        attack, defense = usual(params, attackers, defenders, support)
        return attack, rx.pool(defense.keep, 8) if support.get("fort") else defense

    rules = RISK.with_support("fort", lambda view, seat, origin, target: False).wrap("dice", walls)
    path = rx.odds.path(rules, 9, [2, 3, 1], fort=[False, True, False])
    able = {9: 1.0}
    for garrison, fort in (2, False), (3, True), (1, False):
        before, able = able, {}
        for attackers, p in before.items():
            for (a, d), q in endings(rules, attackers, garrison, fort=fort).items():
                if not d:
                    able[a - 1] = able.get(a - 1, 0) + p * q
    assert path.win == pytest.approx(sum(able.values())) == pytest.approx(0.5208, abs=5e-5)
    named = rx.odds.path(rules, 9, {"Peru": 2, "Brazil": 3, "Egypt": 1}, fort={"Brazil": True})
    assert named.win == path.win > rx.odds.path(rules, 9, [2, 3, 1], fort=True).win
    with pytest.raises(rx.RulesError, match="2 values, and the path has 3"):
        rx.odds.path(rules, 9, [2, 3, 1], fort=[False, True])


@pytest.mark.parametrize("combat", ["pairs", "sum"])
@pytest.mark.parametrize("ties", ["defender", "attacker", "reroll"])
def test_a_roll_costs_what_the_rule_says_of_its_faces(ties, combat):
    for bonus in (-7, 0, 2):
        rules = RISK.tweak(ties=ties, combat=combat, attack_bonus=bonus, defense_sides=8)
        each, dice = fight(rules, {}), Stream(0, 0, "dice")
        attack, defense = each.roller(9, 9).throw
        for _ in range(100):
            mine, theirs, *losses = each.roll(dice, 9, 9)
            scores = attack.scores(mine), defense.scores(theirs)
            assert tuple(losses) == rules.design.functions.casualties(rules.params, *scores)
