from statistics import mean

import pytest

import explorer as rx
from tests.helpers import finished_tables, new_game
from tests.maps.makers import continent


@pytest.mark.parametrize(("name", "share"), [("risk", 0.98), ("ironhack", 0.95)])
def test_games_between_balanced_bots_end(name, share):
    tables = finished_tables(rx.rules(name), 100)
    assert mean(table.core.outcome != "unfinished" for table, _ in tables) >= share


def test_games_end_even_against_a_strong_defence():
    tables = finished_tables(rx.rules("risk", defense_dice=6), 100)
    assert all(table.core.winners for table, _ in tables)


def test_a_stronger_defence_lengthens_the_race_to_a_low_target():
    def turns(dice):
        rules = rx.rules("risk", victory_territories=17, defense_dice=dice)
        return mean(table.core.turns for table, _ in finished_tables(rules, 60))

    assert turns(3) > 1.3 * turns(2)


def test_games_end_on_a_large_map():
    rules = rx.rules("risk", max_rounds=60).with_map(rx.load_map(continent(420)))
    assert all(table.core.winners for table, _ in finished_tables(rules, 4))


# Ironhack's even dice leave more to luck: its true share is just over 0.9, so allow for sampling.
@pytest.mark.parametrize(("name", "games", "share"), [("risk", 100, 0.9), ("ironhack", 300, 0.87)])
def test_a_balanced_bot_beats_three_random_ones(name, games, share):
    tables = finished_tables(rx.rules(name), games, ["random", "random", "balanced", "random"])
    assert (
        mean([bots[s] for s in table.core.winners] == ["balanced"] for table, bots in tables)
        >= share
    )


def chances_taken(player, **params):
    rules = rx.rules("risk", max_rounds=6, **params)
    table = rx.odds.conquest_table(rules, 64, 64)
    game = rx.Game(rules, [player] * 4, seed=1)
    battles = [event for event in iter(game.step, None) if event.kind == "battle"]
    return [table.loc[battle.attackers, battle.defenders] for battle in battles]


@pytest.mark.parametrize(
    ("player", "floor"),
    [("aggressive", 0.3), ("balanced", 0.5), ("cautious", 0.8), (rx.bot(min_odds=0.95), 0.95)],
)
def test_styles_differ_in_the_odds_that_they_take(player, floor):
    assert floor <= min(chances_taken(player)) < floor + 0.17


def battles_by(player):
    return rx.simulate("risk", 20, [player] * 4, workers=1).battles


def test_min_stack_spares_small_stacks():
    eager, thrifty = (battles_by(rx.bot(min_stack=size)) for size in (1, 8))
    assert (thrifty.attackers < 8).mean() < (eager.attackers < 8).mean() - 0.1


def test_a_guard_breaks_off_a_failing_attack():
    def wiped_out(guard):
        battles = battles_by(rx.bot(guard=guard, min_odds=0.2)).query("attackers >= 4")
        return (battles.attacker_losses == battles.attackers).sum()

    assert wiped_out(0.5) == 0 < wiped_out(0.0)


def test_bots_go_by_the_odds_of_the_rules_in_force():
    assert min(chances_taken("balanced", defense_bonus=2)) >= 0.5


def test_bots_go_for_a_continent_that_is_worth_more():
    def held(bonus):
        rules = rx.rules("risk", bonus_europe=bonus, max_rounds=4)
        return sum(
            any(
                region.name == "Europe"
                for seat in table.seats
                for region in table.risk.regions_held(seat)
            )
            for table, _ in finished_tables(rules, 60)
        )

    assert held(20) > held(0) + 3


def test_bots_use_every_mechanic():
    kinds = set(new_game(setup="draft").play().events().kind)
    assert {"claimed", "traded_cards", "card_bonus", "advanced", "fortified", "defeated"} <= kinds


def test_bad_settings_are_refused_at_once():
    with pytest.raises(rx.RulesError, match="Did you mean 'min_odds'"):
        rx.bot("balanced", min_ods=0.5)
    with pytest.raises(rx.RulesError, match="from 0 to 1"):
        rx.bot("balanced", min_odds=5)
    with pytest.raises(rx.RulesError, match="Did you mean 'cautious'"):
        rx.bot("cautios")
