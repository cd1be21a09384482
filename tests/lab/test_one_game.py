"""Win chances, luck, and two variants side by side."""

import pytest

import explorer as rx
from tests.lab.toys import DASH, QUIET, SHORT


def test_win_chances_match_the_known_ones_between_turns_and_within_them():
    game = rx.Game(DASH, seed=3).play()
    events = game.events()
    second = events.query("kind == 'turn_started' and seat == 1").step.iloc[0]
    table = rx.win_chances(game, 600, [0, second - 1, second, game.steps], **QUIET).table
    first_seat = table.query("seat == 0")
    expected = [5 / 9, 4 / 9, 4 / 9, float(game.winners == (0,))]
    assert first_seat.chance.tolist() == pytest.approx(expected, abs=0.06)
    assert first_seat.low.iloc[-1] == first_seat.high.iloc[-1]
    assert game.position == game.steps


def test_play_outs_follow_a_branch_from_its_step_on():
    game = rx.Game(DASH.tweak(luck=0), seed=1)
    while game.step().kind != "turn_started":
        pass
    branch = game.branch(luck=80, wind="fair")
    assert rx.win_chances(branch, 20, branch.position, **QUIET).table.chance.tolist() == [1, 0]


def test_play_outs_start_from_an_edited_position():
    game = rx.Game(SHORT, seed=1)
    while game.step().kind != "reinforced":
        pass
    mine = game.territories().query("owner == 0").territory
    game = game.edit(armies=dict.fromkeys(mine, 60))
    assert rx.win_chances(game, 10, game.position, **QUIET).table.chance[0] == 1


def test_play_outs_from_the_middle_of_a_battle_roll_fresh_dice():
    def sudden(table, event):
        table.end([event.seat if event.defender_losses else event.defender], "first blood")

    game = rx.Game(SHORT.on("rolled", sudden), seed=1).play()
    step = game.events().query("kind == 'attacked'").step.iloc[0]
    assert 0.2 < rx.win_chances(game, 40, step, **QUIET).table.chance[0] < 1


@pytest.mark.parametrize("name", rx.rule_sets())
def test_every_rule_set_can_be_played_out_from_a_persons_question(name):
    rules = rx.rules(name, max_rounds=1)
    game = rx.Game(rules, ["human", *["balanced"] * (rules.design.default_seats - 1)], 1).play()
    steps = game.steps
    table = rx.win_chances(game, 1, [steps // 2, steps], **QUIET).table
    assert (table.playouts == 1).all() and table.step.max() == steps
    assert game.steps == steps


def test_the_curve_is_the_same_on_workers_and_ends_with_the_winner():
    game = rx.Game(SHORT, seed=2)
    table = rx.win_chances(game, 2, **QUIET).table
    assert table.equals(rx.win_chances(game, 2, workers=2).table)
    assert table.tail(4).chance.argmax() == game.play().winners[0]


def test_luck_in_one_roll_worked_by_hand():
    game = rx.Game(SHORT, seed=1)
    while (event := game.step()).kind != "rolled":
        pass
    dice = len(event.attack), len(event.defense)
    expected = {(3, 1): 441 / 1296, (3, 2): (2 * 2275 + 2611) / 7776}[dice]
    roll = rx.luck(game)._rolls[0]
    assert (roll.lost, roll.expected_lost) == (event.attacker_losses, pytest.approx(expected))
    assert roll.luck == pytest.approx(2 * (expected - event.attacker_losses))


def test_luck_accounts_for_every_loss_and_sums_to_nothing():
    run = rx.simulate(SHORT, games=1, **QUIET)
    table = rx.luck(run.game(0)).table
    assert table.lost.sum() == run.battles[["attacker_losses", "defender_losses"]].sum().sum()
    assert table.luck.sum() == pytest.approx(0, abs=1e-9)
    with pytest.raises(rx.RulesError, match="no battles"):
        rx.luck(rx.Game(DASH))


def test_luck_is_refused_under_a_rule_that_changes_armies_in_mid_battle():
    def relief(table, event):
        table.risk.armies[event.target] += 1

    game = rx.Game(SHORT.tweak(max_rounds=1).on("attacked", relief), seed=1).play()
    with pytest.raises(rx.RulesError, match="'relief' can change the armies in the middle"):
        rx.luck(game)


def test_two_variants_are_alike_until_they_part():
    pair = rx.side_by_side(SHORT, SHORT.tweak(min_reinforcements=8), seed=4)
    a, b = pair.a.events().set_index("step"), pair.b.events().set_index("step")
    assert a.kind[pair.parting] == "reinforced" and "8 armies" in b.text[pair.parting]
    assert a.loc[: pair.parting - 1].equals(b.loc[: pair.parting - 1])
    assert pair.a.position == pair.b.position == pair.parting
    assert rx.side_by_side(SHORT, SHORT.tweak(mission_territories=9)).parting is None
    assert rx.side_by_side(SHORT, SHORT.tweak(starting_armies_4=31)).parting == 0
