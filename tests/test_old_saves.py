"""Games as the first release saved them open whole and play on. The samples are never rewritten.

Those in `games-1` have a person in seat 0, asked a question in round 2. Those in `mid-turn-1` stop
at each kind of question, and `answers.json` has an answer to it and what that release did next.
"""

import json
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
