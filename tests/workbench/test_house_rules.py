"""The notebook's five house rules, run from its own cells, against numbers worked out by hand."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import explorer as rx
from explorer.games.subnautica.bestiary import bestiary
from tests.helpers import Scripted

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "20_house_rules.ipynb"
RISK = rx.rules("risk")


def house_rule(name):
    """The rule set that a cell defines, which must be short and use the public names alone."""
    cells = ["".join(cell["source"]) for cell in json.loads(NOTEBOOK.read_bytes())["cells"]]
    (source,) = (cell for cell in cells if f"\n{name} = " in cell)
    assert len(source.splitlines()) <= 15 and "import" not in source and "._" not in source
    space = {"__name__": "__main__", "rx": rx, "risk": RISK, "riskopoly": rx.rules("riskopoly")}
    exec(source, space)
    return space[name]


def test_c7_the_go_forfeit_is_tallied_for_each_player():
    rules = house_rule("with_forfeits").tweak(max_rounds=7)
    game = rx.Game(rules, seed=1).play()
    passes = game.events().query("kind == 'passed_go'").seat.tolist()
    assert passes and game.players().forfeits.tolist() == [passes.count(s) for s in range(4)]
    run = rx.simulate(rules, games=1, seed=1, workers=1, progress=False)
    assert run.players.forfeits.tolist() == game.players().forfeits.tolist()


def test_the_army_tax_is_two_dollars_an_army():
    table = Scripted(house_rule("taxed"))
    table.emit("passed_go", 0, amount=200, income=0)
    assert table.monopoly.cash[0] == 1500 - 2 * 30
    assert table.standing(0)["army_tax_paid"] == 60
    assert "pays the bank $2 for each army" in repr(table.rule_set.rulebook())


def test_a_tax_that_bankrupts_in_mid_move_leaves_a_sound_game():
    rules = house_rule("taxed").tweak(army_tax=20, starting_cash=0, max_rounds=8)
    game = rx.Game(rules, seed=1).play()
    assert "bankrupt" in set(game.events().kind)
    assert not any(list(game.whole_view(step).faults()) for step in range(game.steps))


def test_a_capital_defends_with_an_extra_die_in_the_odds_and_in_play():
    rules = house_rule("capitals")
    # One die beats the better of two in 0 + 1 + 4 + 9 + 16 + 25 ways.
    assert rx.odds.roll(rules, 1, 1, capital=True)[0, 1] == Fraction(55, 216)
    assert rx.odds.roll(rules, 1, 1)[0, 1] == Fraction(15, 36)
    table = Scripted(rules)
    table.risk.owner |= {"Venezuela": 0, "Brazil": 1, "Peru": 1}
    table.risk.armies |= {"Venezuela": 3, "Brazil": 1, "Peru": 1}
    table.load_dice(5, 2, 6, 1, 1)
    for target in ("Brazil", "Peru"):
        table.run("battle", 0, ("Venezuela", target, 1, 0, 1))
    assert [roll.defense for roll in table.events("rolled")] == [(6, 2), (1,)]
    assert "1 v 1 (capital). Chance of conquest: 25.5%" in table.told[0]


def test_low_luck_leaves_only_the_remainder_to_chance():
    rules = house_rule("low_luck")
    assert rx.odds.roll(rules, 6, 3) == {(1, 2): 1}
    assert rx.odds.roll(rules, 4, 3) == {(1, 1): Fraction(2, 3), (1, 2): Fraction(1, 3)}
    assert rx.odds.battle(rules, 6, 3).win == pytest.approx(1)
    game = rx.Game(rules.tweak(max_rounds=3), seed=1).play()
    rolls = [step.event for step in game.log if step.kind == "rolled"]
    assert rolls and {len(roll.attack + roll.defense) for roll in rolls} == {2}


def test_the_thirteenth_creature_is_recruited_and_has_its_power():
    rules = house_rule("mesmer")
    book = bestiary(rules)
    hits = book.hits("mesmer", book.damage["mesmer"], True)
    assert (len(book.species), hits["reaper"], hits["stalker"]) == (13, 6, 3)
    game = rx.Game(rules.tweak(max_rounds=2), seed=1)
    shallows = game.territories().query("biome == 'Safe Shallows'").territory[:4]
    game = game.edit(owners=dict.fromkeys(shallows, 0), armies=dict.fromkeys(shallows, 1)).play()
    offer = next(step.event.offer for step in game.log if step.kind == "mustered")
    assert offer["mesmer"] >= 4


def ambush(table, event):
    table.risk.armies[event.target] += 1


def count_rolls(table, event):
    table.tally(event.seat, "defenders_met", table.risk.armies[event.target])


def coin(params, attack, defense):
    import random

    return random.choice([(0, 1), (1, 0)])


def hidden_coin(params, attack, defense):
    import os

    return (0, 1) if os.urandom(1)[0] % 2 else (1, 0)


@pytest.mark.parametrize(
    ("how", "name", "function", "reason"),
    [
        ("replace", "battle", lambda table, seat, order: None, "replaces the rule 'battle'"),
        ("wrap", "battle", lambda usual, *args: usual(*args), "wraps the rule 'battle'"),
        ("replace", "attack_phase", lambda table, seat: None, "without the rule 'battle'"),
        ("on", "attacked", ambush, "'ambush' can change the armies"),
        ("replace", "casualties", coin, "'coin' draws chance"),
        ("replace", "casualties", hidden_coin, "'hidden_coin' draws chance"),
    ],
)
def test_the_odds_refuse_what_they_cannot_see(how, name, function, reason):
    rules = getattr(RISK, how)(name, function)
    for odds in (rx.odds.roll, rx.odds.battle, rx.odds.conquest_table):
        with pytest.raises(rx.RulesError, match=reason):
            odds(rules, 3, 2)
    assert reason in repr(rules.rulebook()._parts()[-1])


def test_the_log_gives_no_odds_that_it_cannot_know_and_a_mere_listener_changes_none():
    events = rx.Game(RISK.tweak(max_rounds=1).on("attacked", ambush), seed=1).play().events()
    assert events.query("kind == 'attacked'").text.iloc[0].endswith("conquest: unknown.")
    assert rx.odds.roll(RISK.on("rolled", count_rolls), 3, 2) == rx.odds.roll(RISK, 3, 2)


def test_a_rule_that_empties_a_territory_is_told_so():
    def plague(table, event):
        table.risk.armies.update(dict.fromkeys(table.risk.held(1), 0))

    with pytest.raises(rx.RulesError, match=r"impossible position: .* has 0 armies"):
        rx.Game(RISK.on("round_started", plague), seed=1).play()


def test_a_tally_cannot_hide_a_column():
    with pytest.raises(rx.RulesError, match="has a column 'armies'"):
        rx.Game(RISK.on("placed", lambda table, event: table.tally(0, "armies"))).play()
