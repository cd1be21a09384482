"""Games as the first release saved them open whole and play on. The samples are never rewritten.

Those in `games-1` have a person in seat 0, asked a question in round 2. Those in `mid-turn-1` stop
at each kind of question, and `answers.json` has an answer to it and what that release did next.
"""

import json
import shutil
from pathlib import Path

import pytest

import explorer as rx
from explorer.core.plain import decode
from tests.helpers import play_by_suggestion, record

FOLDER = Path(__file__).parent / "samples"
SAMPLES = sorted((FOLDER / "games-1").glob("*.json.gz"))
MID_TURN = json.loads((FOLDER / "mid-turn-1" / "answers.json").read_text("utf-8"))


def test_there_is_a_sample_of_every_rule_set():
    assert {path.name.removesuffix(".json.gz") for path in SAMPLES} == set(rx.rule_sets())
    assert {name.partition("-")[0] for name in MID_TURN} == set(rx.rule_sets())


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_a_released_save_opens_and_plays_on_from_a_turns_start(path):
    game = rx.load_game(path)
    events = game.events()
    assert (game.round, len(events)) == (2, game.position) and game.figure().data
    for step in range(game.steps + 1):
        assert not list(game.whole_view(step).faults())

    start = events.query("kind == 'turn_started'").step.iloc[-1]
    game.goto(start)
    past = record(game)[: start + 1]
    game = game.branch(max_rounds=3)
    game.hand_over(0, "balanced")
    assert game.play().outcome and record(game)[: start + 1] == past


@pytest.mark.parametrize("name", MID_TURN)
def test_a_released_save_asks_its_question_and_goes_on_as_it_did(name, tmp_path):
    game, pinned = rx.load_game(FOLDER / "mid-turn-1" / f"{name}.json.gz"), MID_TURN[name]
    past = record(game)
    question = game.question
    assert (game.steps, question.seat) == (pinned["steps"], pinned["seat"])
    assert question.kind == pinned["kind"]

    game = rx.load_game(game.save(tmp_path / "again.json.gz"))
    game.answer(decode(pinned["answer"]))
    steps = record(play_by_suggestion(game, 4))
    assert steps[: len(past)] == past and len(steps) > len(past)
    then = [(kind, seat, decode(fields)) for kind, seat, fields in pinned["then"]]
    assert [(kind, seat, data) for kind, seat, _, data, *_ in steps[len(past) :]][
        : len(then)
    ] == then


CORRECTED = {
    "monopoly-fine-paid-before-the-third-roll": {"fine_on_last_try": True},
    "risk-two-players-set-up": {"armies_per_neutral": 1},
    "risk-mission-against-an-absent-colour": {"absent_colours": True},
    "risk-missions-set-up": {"absent_colours": True},
    "risk-attack": {},
}


@pytest.mark.parametrize(("name", "former"), CORRECTED.items())
def test_a_released_save_keeps_a_rule_that_was_corrected_since(name, former):
    game = rx.load_game(FOLDER / "mid-turn-1" / f"{name}.json.gz")
    corrected = {key for each in CORRECTED.values() for key in each}
    assert {k: v for k, v in game.rules.changes.items() if k in corrected} == former
    past = record(game)
    for step in range(max(game.steps - 12, 0), game.steps + 1):
        game.goto(step)
        steps = record(play_by_suggestion(game.branch(), 2))
        assert steps[: step + 1] == past[: step + 1] and len(steps) > step + 1


def test_a_released_run_is_watched_under_the_rules_that_it_was_played_by(tmp_path):
    folder = shutil.copytree(FOLDER / "run-1-two-players", tmp_path / "run")
    run = rx.load_run(folder)
    assert run.rules.changes == {"max_rounds": 2, "armies_per_neutral": 1}
    armies = run.rounds.query("game == 1 and round == 2").armies
    assert run.game(1).play().players().armies.tolist() == armies.tolist()

    again = {"games": 3, "players": ["random"] * 2, "seed": 3, "out": folder}
    again |= {"workers": 1, "progress": False}
    with pytest.raises(rx.RulesError, match="armies_per_neutral=1"):
        rx.simulate(rx.rules("risk", max_rounds=2), **again)
    assert len(rx.simulate(run.rules, **again)) == 3


def test_a_rule_file_follows_the_correction(tmp_path):
    (tmp_path / "old.toml").write_text('version = 1\nbase = "riskopoly"\nmissions = true')
    assert rx.load_rules(tmp_path / "old.toml").changes == {"missions": True}


def test_a_save_of_version_2_opens_and_plays_on():
    """It stands in mid-turn, after a rule change and an edit, with a hand and a bot's memory."""
    game = rx.load_game(FOLDER / "game-v2.json.gz")
    past = record(game)
    assert game.question.kind == "attack" and game.rules.params.defense_dice == 3
    assert "edited" in game.events().kind.tolist() and not list(game.whole_view().faults())
    assert record(play_by_suggestion(game, 4))[: len(past)] == past and game.steps >= len(past)
