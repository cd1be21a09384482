import os
import random
import subprocess
import sys

import pytest

import explorer as rx
from explorer.core.chance import Stream
from tests.helpers import new_game, play_by_suggestion, record

PERSON = ["human", "balanced", "balanced", "balanced"]
PINNED = [38, 3, 68, 81, 38, 48]  # saved games resume only while these draws stay the same


def test_a_new_game_stands_at_its_starting_position():
    game = new_game()
    assert (game.position, game.round, game.outcome, game.winners) == (0, 0, None, ())
    assert game.question is None and game.territories().armies.sum() == 120


def test_stepping_and_playing_give_the_same_game():
    stepped = new_game()
    events = list(iter(stepped.step, None))
    assert record(stepped) == record(new_game().play())
    assert [event.kind for event in events] == stepped.events().kind.tolist()
    assert stepped.position == stepped.steps == len(events)


def test_step_turn_stops_at_the_end_of_each_turn():
    game = new_game()
    for seat in (0, 1, 2, 3, 0):
        game.step_turn()
        event = game.events().set_index("step").loc[game.position]
        assert (event.kind, event.seat) == ("turn_ended", seat)


def test_the_cursor_goes_back_over_steps_without_running_a_rule(monkeypatch):
    game = new_game()
    start = game.territories()
    while game.step():
        pass
    monkeypatch.setattr("explorer.record.recorder.play_segment", None)
    game.goto(0)
    assert game.territories().equals(start) and game.outcome is None
    assert game.play().outcome == "conquest"
    with pytest.raises(rx.RulesError, match="from 0 to"):
        game.goto(game.steps + 1)


def test_a_branch_changes_the_very_next_roll_and_nothing_before_it():
    game = new_game().play()
    timeline = game._timeline
    step = next(
        index
        for index, each in enumerate(timeline.steps)
        if index > 100 and each.kind == timeline.steps[index + 1].kind == "rolled"
        if timeline.view(index).risk.armies[each.event.target] >= 3
    )
    game.goto(step)
    branch = game.branch(defense_dice=3)
    assert len(branch.step().defense) == 3
    assert record(branch.play())[: step + 1] == record(game)[: step + 1]
    assert (game.rules.params["defense_dice"], branch.rules.params["defense_dice"]) == (2, 3)


def test_two_branches_in_one_turn_replay_each_under_its_own_rules(tmp_path):
    game = new_game()
    for changes in ({"attack_sides": 8}, {"defense_bonus": 1}):
        for _ in range(6):
            game.step()
        game = game.branch(**changes)
    whole = record(game.play())
    loaded = rx.load_game(game.save(tmp_path / "branched.json.gz"))
    loaded.goto(15)
    assert record(loaded.branch().play()) == whole


def test_what_is_settled_at_the_set_up_cannot_branch():
    with pytest.raises(rx.RulesError, match=r"setup acts only at the set-up.*seed=1"):
        new_game().branch(setup="draft")
    with pytest.raises(rx.RulesError, match="Which game is played"):
        new_game().branch(rx.rules("ironhack"))


def test_an_illegal_answer_says_why_and_changes_nothing():
    game = new_game(players=PERSON, setup="random").play()
    before, question = record(game), game.question
    enemy = game.territories().query("owner != 0").territory.iloc[0]
    for answer, reason in [
        (enemy, "belongs to"),
        ((question.default, 99), "1 to 3"),
        (None, "lacks its territory"),
    ]:
        with pytest.raises(rx.IllegalMove, match=reason):
            game.answer(answer)
    assert record(game) == before and game.question is question
    game.answer(territory=question.default, armies=1)
    assert game.question.text == "Place 2 armies on your territories."


def test_there_is_nothing_to_answer_in_the_past_or_between_bots():
    game = play_by_suggestion(new_game(players=PERSON), 3)
    game.goto(1)
    for each in (game, new_game()):
        with pytest.raises(rx.IllegalMove, match="Nobody is asked"):
            each.answer(None)


def test_a_rule_moved_at_a_question_keeps_the_answers_that_led_to_it():
    game = new_game(players=PERSON, setup="random").play()
    game.answer(game.question.default)
    game.answer(None)
    assert game.question.kind == game.branch(fortify="connected").question.kind == "fortify"


def test_a_seat_can_be_handed_over_in_mid_turn():
    game = new_game()
    for _ in range(7):
        game.step()
    past = record(game)[:8]
    game.hand_over(0, "human")
    assert game.play().question.seat == 0
    game.hand_over(0, "cautious")
    assert record(game.play())[:8] == past and game.outcome


def test_a_person_sees_only_their_own_cards():
    game = play_by_suggestion(new_game(players=PERSON, setup="random"), 40)
    draws = game.events().query("kind == 'drew_card'")
    hidden = draws.text.str.endswith("draws a card.")
    assert hidden.tolist() == (draws.seat != 0).tolist() and hidden.nunique() == 2
    seen = game.play().question.view.risk
    assert set(seen.deck) == {None} and not any(card for hand in seen.hands[1:] for card in hand)
    assert not new_game().play().events().text.str.endswith("draws a card.").any()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": 7}, "for 2 to 6 players, not 7"),
        ({"players": "human"}, "a number, or a list"),
        ({"players": ["human", "balnced"]}, "Did you mean 'balanced'"),
        ({"players": [rx.Bot, rx.Bot]}, "not its class"),
        ({"seed": "seven"}, "seed must be a whole number"),
        ({"names": ["Ann", "Ann", "Bo", "Cy"]}, "4 different names"),
    ],
)
def test_bad_arguments_say_what_to_do(arguments, message):
    with pytest.raises(rx.RulesError, match=message):
        rx.Game(rx.rules("risk"), **arguments)


def test_chance_is_fixed_by_seed_game_and_purpose_alone():
    def rolls(*key):
        stream = Stream(*key)
        return [stream.roll(100) for _ in range(6)]

    state = random.getstate()
    assert rolls(7, 0, "dice") == PINNED
    assert PINNED not in (rolls(8, 0, "dice"), rolls(7, 1, "dice"), rolls(7, 0, "cards"))
    new_game().play()
    assert random.getstate() == state


PLAY_EVERY_GAME = """
import hashlib, sys, explorer as rx
assert not [name for name in sys.modules if name.startswith("explorer.games.")]
for name in rx.rule_sets():
    steps = rx.Game(rx.rules(name, max_rounds=4), seed=3).play().log
    print(hashlib.sha256(repr([step.event for step in steps]).encode()).hexdigest())
rx.simulate(rx.rules("risk"), games=2, workers=1, progress=False)
assert not {"plotly", "ipywidgets"} & set(sys.modules)
"""


def test_games_do_not_depend_on_the_hash_seed_and_load_no_drawing_library():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", PLAY_EVERY_GAME], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second and len(first.split()) == len(rx.rule_sets())
