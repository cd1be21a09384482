"""A game of each rule set, as the first release saved it, opens whole and plays on.

The samples are never rewritten. Each has a person in seat 0, asked a question in round 2.
"""

from pathlib import Path

import pytest

import explorer as rx
from tests.helpers import record

SAMPLES = sorted((Path(__file__).parent / "samples" / "games-1").glob("*.json.gz"))


def test_there_is_a_sample_of_every_rule_set():
    assert {path.name.removesuffix(".json.gz") for path in SAMPLES} == set(rx.rule_sets())


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_a_released_save_opens_and_plays_on_from_a_turns_start(path):
    game = rx.load_game(path)
    events = game.events()
    assert (game.round, len(events)) == (2, game.position) and game.figure().data
    for step in range(game.steps + 1):
        assert not list(game._timeline.view(step).faults())

    start = events.query("kind == 'turn_started'").step.iloc[-1]
    game.goto(start)
    past = record(game)[: start + 1]
    game = game.branch(max_rounds=3)
    game.hand_over(0, "balanced")
    assert game.play().outcome and record(game)[: start + 1] == past
