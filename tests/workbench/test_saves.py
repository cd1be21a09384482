"""Saved games: the sample of each version opens, and a bad file is refused by name."""

import gzip
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer as rx
from explorer import catalogue
from explorer.core.errors import FileError
from explorer.record import saves
from explorer.record.game import parse_game

SAMPLES = Path(__file__).parents[1] / "samples"
GAME, RULES = SAMPLES / "game-v1.json.gz", SAMPLES / "rules-v1.toml"


def toll(table, event):
    """Each turn costs a toll of {toll}."""
    table.state.turns += 1
    table.tally(event.seat, "tolls", table.params.toll)


def with_toll(rules):
    return rules.with_param("toll", 2, 0, 9).with_state("turns", 0).on("turn_started", toll)


def test_the_sample_game_can_be_viewed_without_its_own_rule():
    game = rx.load_game(GAME)
    assert (game.rules.params.toll, game.round, game.position) == (5, 2, game.steps)
    assert game.players()[["name", "bot", "tolls"]].to_numpy().tolist() == [
        ["Ada", "human", 7], ["Bo", "balanced", 2], ["Cy", "random", 2]
    ]  # fmt: skip
    assert game.events().text.iloc[-1] == (
        "The position is edited: Brazil to Bo with 1 army; Peru to Ada with 40 armies."
    )
    game.goto(0)
    assert game.territories().armies.sum() == 3 * 35
    with pytest.raises(rx.RulesError, match=r"'toll' is your own.*rules="):
        game.branch().play()


def test_the_sample_game_plays_on_and_undoes_when_its_rule_is_given():
    game = rx.load_game(GAME, rules=with_toll(rx.rules("risk")))
    assert (game.question.seat, game.question.kind) == (0, "attack")
    game.answer("Peru", "Brazil")
    assert game.territories().set_index("territory").owner["Brazil"] == 0
    for kind in ("attack", "attack", "place"):  # the attack, the edit, and the placing before it
        game.undo()
        assert game.question.kind == kind
    assert "edited" not in set(game.events().kind)


def test_the_sample_rule_file_opens_with_its_map_and_own_rule():
    rules = rx.load_rules(RULES, rules=with_toll(rx.rules("risk")))
    assert rules.changes == {"defense_dice": 3, "ties": "attacker", "bonus_south": 4, "toll": 5}
    assert rules.design.board.neighbors["Ford"] == ("Hill", "Marsh", "NA")
    game = rx.Game(rules, ["random"] * 3, seed=1)
    game.step_turn()
    assert len(game.territories()) == 6 and game.players().tolls.tolist() == [5, 0, 0]


def test_a_map_and_its_changed_bonus_travel_in_both_kinds_of_file(tmp_path):
    rules = rx.rules("riskopoly").with_map(rx.load_map("lesson"))
    bonus = next(iter(rules.design.board.regions.values())).param
    rules = rules.tweak(None, **{bonus: 9})
    assert rx.load_rules(rules.save(tmp_path / "mine.toml")) == rules
    game = rx.Game(rules, seed=1)
    game.step_turn()
    loaded = rx.load_game(game.branch(army_cost=20).save(tmp_path / "game.json.gz"))
    assert loaded.rules == rules.tweak(army_cost=20)
    assert loaded.branch(rules).step()


def content():
    return json.loads(gzip.decompress(GAME.read_bytes()))


def changed(**fields):
    return json.dumps(content() | fields).encode()


def with_endless_dice():
    segments = content()["segments"]
    segments[-1]["draws"] = {f"stream {n}": 10**7 for n in range(100)}
    return changed(segments=segments)


def flipped():
    packed = bytearray(GAME.read_bytes())
    packed[len(packed) // 2] ^= 0xFF
    return bytes(packed)


BAD = {
    "empty": (lambda: b"", "truncated"),
    "truncated": (lambda: GAME.read_bytes()[:-100], "truncated"),
    "truncated once unpacked": (lambda: changed()[:5000], "truncated"),
    "a flipped byte": (flipped, "damaged"),
    "foreign": (lambda: gzip.compress(b'{"cells": []}'), "not a saved game"),
    "a rule file": (RULES.read_bytes, "not a saved game"),
    "a pickle": (lambda: b"\x80\x04K\x01.", "not a saved game"),
    "newer": (lambda: changed(version=3), "newer Rules Explorer"),
    "no steps": (lambda: changed(steps=[]), "position|damaged"),
    "a wrong field": (lambda: changed(seed="x"), r"damaged \(seed"),
    "too few players": (lambda: changed(names=["Ada"]), "damaged"),
    "deep": (lambda: b"[" * 10**5, "not a saved game"),
    "a packed bomb": (lambda: gzip.compress(bytes(10**6)) * 2000, "limit of 100 MB"),
    "a bomb of values": (lambda: b"[" + b"[]," * 11 * 10**6, "20,000,000 values"),
    "endless dice": (with_endless_dice, "times from chance"),
}


@pytest.mark.parametrize(("make", "cause"), BAD.values(), ids=BAD)
def test_a_bad_file_is_refused_by_name(make, cause, tmp_path):
    path = tmp_path / "evening.json.gz"
    path.write_bytes(make())
    with pytest.raises(FileError, match=rf"evening\.json\.gz.*({cause})"):
        rx.load_game(path)


def test_a_game_too_long_to_open_is_not_saved_over_an_older_file(tmp_path, monkeypatch):
    game = rx.load_game(GAME)
    path = game.save(tmp_path / "evening.json.gz")
    before = path.read_bytes()
    monkeypatch.setattr(saves, "MAX_VALUES", 100)
    with pytest.raises(FileError, match="too long to save"):
        game.save(path)
    assert path.read_bytes() == before


@settings(max_examples=80)
@given(data=st.data())
def test_damage_raises_only_our_own_errors(data):
    root = holder = content()
    key = data.draw(st.sampled_from(list(root)))
    for _ in range(data.draw(st.integers(0, 6))):
        if holder[key] and isinstance(holder[key], list | dict):
            holder = holder[key]
            key = data.draw(st.sampled_from([*holder] if type(holder) is dict else [0, -1]))
    holder[key] = data.draw(st.sampled_from([None, -1, 7, 10**30, 1.5, "x", [], [[]], {}]))
    try:
        game = parse_game(json.dumps(root).encode(), "evening", catalogue.as_written)
    except FileError as error:
        assert "evening" in str(error)
    else:
        assert repr(game) and len(game.events()) and len(game.players())
