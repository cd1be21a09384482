import gc

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer as rx
from explorer.core.state import freeze, thaw
from explorer.record.changes import catch_up, exact_changes, patched
from tests.helpers import record

RISK = rx.rules("risk", max_rounds=3)


def test_looking_back_runs_no_rule_of_the_users(capsys):
    game = rx.Game(RISK.on("placed", lambda table, event: print("placed")), seed=1).play()
    assert "placed" in capsys.readouterr().out
    record(game)
    assert capsys.readouterr().out == ""


def test_looking_back_asks_no_bot_of_the_users(capsys):
    class Loud(rx.Bot):
        def answer(self, view, question):
            print("asked")
            return question.default

    game = rx.Game(RISK, [Loud(), "balanced", "balanced"], seed=1).play()
    assert "asked" in capsys.readouterr().out
    record(game)
    assert capsys.readouterr().out == ""


def test_looking_back_needs_no_file_of_the_users(tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("\n".join(a + b for a in "aeiou" for b in "abcdefghilmnorst"), "utf-8")
    game = rx.Game(rx.rules("scrabbleship", word_list=str(words), max_rounds=2), seed=1).play()
    words.unlink()
    assert game.events().kind.iloc[-1] == "game_over"


def test_the_past_keeps_its_own_rules_and_players():
    game = rx.Game(RISK, seed=1).play()
    whole = record(rx.Game(RISK, seed=1).play())
    game.goto(game.steps - 5)
    other = game.branch(attack_dice=1)
    other.hand_over(0, "random")
    assert record(other.play())[: game.position] == whole[: game.position]


def test_an_interrupted_game_goes_on_as_if_it_had_not_been(monkeypatch):
    whole, game = record(rx.Game(RISK, seed=1).play()), rx.Game(RISK, seed=1)

    def interrupted(bot, view, question):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setitem(RISK.design.bots["balanced"].kind._handlers, "fortify", interrupted)
        with pytest.raises(KeyboardInterrupt):
            game.play()
    assert record(game.play()) == whole


def test_playing_leaves_the_garbage_collector_as_it_was():
    usual = gc.get_threshold()
    rx.Game(RISK, seed=1).play()
    rx.simulate(RISK, 2, workers=1, cache=False)
    assert gc.get_threshold() == usual


PLAIN = st.recursive(
    st.none() | st.integers(0, 3) | st.sampled_from("ab"),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.tuples(inner)
        | st.dictionaries(st.sampled_from(["a", "b", "c", 1]), inner, max_size=4)
    ),
    max_leaves=12,
)


@given(st.lists(st.dictionaries(st.sampled_from("xyz"), PLAIN), min_size=2, max_size=5))
def test_changes_lead_from_any_state_to_the_next(states):
    known, followed = {}, {}
    for state in states:
        changes = thaw(freeze(catch_up(known, state, "It")))
        followed = patched(followed, changes)
        assert known == followed == state
        followed = patched(followed, thaw(freeze(exact_changes(known, state, "It"))))
        assert repr(followed) == repr(state)


def test_a_step_takes_no_more_room_on_a_larger_map():
    def bytes_a_step(size):
        land = nx.relabel_nodes(nx.grid_2d_graph(size, 6), lambda at: f"{at[0]:02}-{at[1]}")
        nx.set_node_attributes(land, {n: (int(n[:2]), int(n[3])) for n in land}, "pos")
        timeline = rx.Game(RISK.with_map(land).tweak(max_rounds=6), seed=1).play()._timeline
        held = [part for step in timeline.steps for part in (step.changes, step.state or b"")]
        held += [answer.bot.memory for turn in timeline.segments for answer in turn.answers]
        return sum(map(len, held)) / len(timeline.steps)

    assert bytes_a_step(50) < 1.5 * bytes_a_step(7)
