import numpy as np
import pytest

import explorer as rx


@pytest.mark.parametrize(
    ("name", "params", "message"),
    [
        ("rsik", {}, "Did you mean 'risk'"),
        ("Ironhack", {}, "Did you mean 'ironhack'"),
        (None, {}, "no rule set called None"),
        ("risk", {"defence_dice": 3}, "Did you mean 'defense_dice'"),
        ("risk", {"defense_dice": 0}, "from 1 to 10, not 0"),
        ("risk", {"defense_dice": 2.5}, "a whole number"),
        ("risk", {"defense_dice": True}, "a whole number"),
        ("risk", {"defense_dice": "3"}, "a whole number"),
        ("risk", {"defense_dice": float("nan")}, "a whole number"),
        ("risk", {"missions": 1}, "True or False"),
        ("risk", {"ties": "atacker"}, "Did you mean 'attacker'"),
        ("risk", {"preset": "quick"}, "no risk preset called 'quick'"),
        ("risk", {"attack_sides": 1, "defense_sides": 1, "ties": "reroll"}, "no battle ends"),
    ],
)
def test_bad_rules_name_the_cause_and_the_fix(name, params, message):
    with pytest.raises(rx.RulesError, match=message):
        rx.rules(name, **params)


def test_values_become_plain():
    rules = rx.rules("risk", attack_dice=np.int64(2), defense_dice=3.0, missions=np.True_)
    assert [type(value) for value in rules.changes.values()] == [int, int, bool]


def test_a_rule_set_is_an_immutable_value():
    rules = rx.rules("risk")
    tweaked = rules.tweak(defense_dice=3)
    assert (rules.params["defense_dice"], tweaked.params["defense_dice"]) == (2, 3)
    assert tweaked != rules == tweaked.tweak(defense_dice=2)
    assert len({rules, tweaked, rx.rules("risk")}) == 2
    with pytest.raises(TypeError):
        rules.params["defense_dice"] = 3
    with pytest.raises(rx.RulesError, match="tweak"):
        rules.params.defense_dice = 3
    with pytest.raises(rx.RulesError, match="tweak"):
        rules.params = {}


def test_describe_has_a_row_for_each_declaration():
    rules = rx.rules("risk", defense_dice=3)
    table = rules.describe()
    assert list(table.name) == list(rules.params)
    assert table.loc["defense_dice", ["value", "default", "low", "high"]].tolist() == [3, 2, 1, 10]
    assert table.loc["setup", ["ruling", "setup"]].all()
