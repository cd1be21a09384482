"""Rules that defeat themselves are warned of, and what each warning says is so."""

import pytest

import explorer as rx

pytestmark = pytest.mark.filterwarnings("ignore::explorer.RulesWarning")
STUCK = {"min_reinforcements": 0, "territories_per_army": 12, "starting_armies_4": 10}


@pytest.mark.parametrize("name", rx.rule_sets())
def test_the_rules_as_written_have_no_warning(name):
    rules = rx.rules(name)
    assert not any(map(rules.warnings, rules.design.seat_counts))


@pytest.mark.parametrize(
    ("name", "values", "cure", "words"),
    [
        ("risk", {"victory_territories": 11}, {"victory_territories": 12}, "starts with 11"),
        ("risk", {"missions": True, "mission_territories": 11}, {"missions": False}, "mission"),
        ("risk", STUCK, {"starting_armies_4": 11}, "nobody can ever attack"),
        ("risk", STUCK, {"territories_per_army": 11}, "nobody can ever attack"),
        ("risk", {"defense_bonus": 5}, {"ties": "attacker"}, "conquers nothing"),
        ("ironhack", {"attack_bonus": 6}, {"attack_bonus": 4}, "every plain attack conquers"),
        ("monopoly", {"starting_cash": 59, "go_salary": 0}, {"starting_cash": 60}, "$60"),
        ("riskopoly", {"victory_share": 0.26}, {"victory_share": 0.27}, "holding 11 wins"),
        ("riskopoly", {"victory_share": 0.5, "team_size": 2}, {"team_size": 1}, "one team"),
        ("riskopoly", {"armies_on_sale_from_round": 9, "max_rounds": 8}, {"max_rounds": 9}, "sale"),
        ("scrabbleship", {"rack_size": 6}, {"bingo_tiles": 6}, "bingo"),
        ("scrabbleship", {"rack_size": 3, "bingo_tiles": 3, "min_word_length": 4},
         {"min_word_length": 3}, "first word"),
        ("subnautica", {"draft_picks": 6, "victory_share": 0.05}, {"draft_picks": 5}, "drafts 12"),
        ("subnautica", {"starting_creatures": 1}, {"starting_creatures": 2}, "can never expand"),
        ("westeros", {"town_gold": 0, "port_gold": 0, "citadel_gold": 0}, {"port_gold": 1}, "gold"),
    ],
)  # fmt: skip
def test_a_warning_comes_and_goes_at_its_threshold(name, values, cure, words):
    rules = rx.rules(name, **values)
    (warning,) = rules.warnings()
    assert words in warning
    assert rules.tweak(**cure).warnings() == []


def test_a_victory_that_the_deal_meets_depends_on_the_players_and_is_real():
    rules = rx.rules("risk", victory_territories=11)
    assert rules.warnings(players=5) == []
    with pytest.warns(rx.RulesWarning, match="over before the first turn") as caught:
        game = rx.Game(rules, seed=1).play()
    assert caught[0].filename == __file__ and game.round == 0 and game.winners
    assert "Warning: With 4 players" in rules._repr_html_()


def test_a_start_that_cannot_expand_is_real():
    kinds = set(rx.Game(rx.rules("risk", max_rounds=5, **STUCK), seed=1).play().events().kind)
    assert "reinforced" in kinds and "attacked" not in kinds
    (warning,) = rx.rules("subnautica", starting_creatures=1).warnings()
    assert warning.split(" can never")[0].count(",") == 3, "five biomes"


def test_a_warning_is_dropped_when_an_own_rule_may_cure_it():
    rules = rx.rules("risk", **STUCK).replace("reinforcements", lambda view, seat: 7)
    assert rules.warnings() == []
