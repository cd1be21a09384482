"""What must hold for every rule set, under random bots and random legal parameters."""

import gc
import gzip
import string
from pathlib import Path
from types import FunctionType, ModuleType

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import explorer as rx
from explorer.core.chance import Stream
from explorer.core.shapes import tidy
from explorer.core.state import ONLOOKER, Section
from explorer.record.listing import RESERVED
from explorer.record.rulebook import paragraphs
from explorer.record.ruleset import RuleSet
from tests.games import NAMES, rules_of
from tests.helpers import play_by_suggestion, record

every_game = pytest.mark.parametrize("name", NAMES)


def legal_values(param):
    if param.choices:
        return st.sampled_from(param.choices)
    if isinstance(param.default, bool):
        return st.booleans()
    if isinstance(param.default, int):
        return st.integers(int(param.low), int(param.high))
    if isinstance(param.default, float):
        return st.floats(param.low, param.high)
    return st.just(param.default)


def draw_game(data, name):
    design = rules_of(name).design
    names = data.draw(st.lists(st.sampled_from(list(design.params)), max_size=8, unique=True))
    values = {each: data.draw(legal_values(design.params[each]), label=each) for each in names}
    values["max_rounds"] = data.draw(st.integers(1, 4), label="max_rounds")
    quick = [] if design.own_game else [each for each in design.bots if each != "thinker"]
    bots = st.sampled_from(["random", "random", *quick])  # learning each variant would take long
    counts = design.seat_counts
    players = data.draw(st.lists(bots, min_size=counts[0], max_size=counts[-1]), label="players")
    try:
        return rx.Game(rules_of(name, **values), players, data.draw(st.integers(0, 999)))
    except rx.RulesError:
        assume(False)  # values that cannot go together are refused before any play


def contents(view):
    return {name: vars(section) for name, section in view.sections.items()}


def assert_secrets_are_kept(timeline, step):
    """Dealing the hidden things afresh must change nothing that the seat can see."""
    for seat in timeline.view(step).seats:
        view = timeline.view(step)
        before = contents(view.seen_by(seat))
        for section in view.sections.values():
            section.reshuffle(Stream(step, seat, "test"), seat)
        assert contents(view.seen_by(seat)) == before
        assert not list(view.faults())
        for name, section in view.sections.items():  # or a house rule would be blamed for it
            before = repr(vars(section))
            tidy(name, section)
            assert repr(vars(section)) == before


@every_game
@settings(max_examples=8)
@given(data=st.data())
def test_a_random_game_is_sound(name, data, tmp_path_factory):
    game = draw_game(data, name)
    game.step_turn()
    game.step_turn()
    early = record(game)
    whole = record(game.play())
    assert game.outcome is not None
    assert bool(game.winners) == (game.outcome != "unfinished")
    assert whole[: len(early)] == early, "the past changed"

    timeline, events = game._timeline, game.rules.design.events
    for index, step in enumerate(timeline.steps):
        assert not list(timeline.view(index).faults()), whole[index][4]
        assert set(step.event.data) == set(events[step.kind].fields)

    step = data.draw(st.integers(0, game.steps), label="step")
    assert_secrets_are_kept(timeline, step)
    game.goto(step)
    assert record(game.branch().play()) == whole
    assert record(game.branch(max_rounds=game.round + 1).play())[: step + 1] == whole[: step + 1]
    assert record(game) == whole, "a branch changed its parent"

    loaded = rx.load_game(game.save(tmp_path_factory.mktemp("saves") / "game.json.gz"), game.rules)
    assert (loaded.position, loaded.rules, record(loaded)) == (step, game.rules, whole)
    assert loaded.players().equals(game.players())
    assert loaded.territories().equals(game.territories())
    assert record(loaded.branch().play()) == whole


@every_game
def test_a_game_played_at_once_is_the_game_stepped_through(name, tmp_path):
    rules = rules_of(name, max_rounds=3)
    whole, stepped = rx.Game(rules, seed=2).play(), rx.Game(rules, seed=2)
    while stepped.step():
        pass
    whole.goto(whole.steps // 2)
    assert record(whole.branch().play()) == record(stepped)
    whole.goto(whole.steps)
    saves = [game.save(tmp_path / "game.json.gz").read_bytes() for game in (whole, stepped)]
    assert gzip.decompress(saves[0]) == gzip.decompress(saves[1])


class Spy(rx.Bot):
    """Plays as the default bot does, and looks for a way from what it is given to live state."""

    base = "balanced"

    def answer(self, view, question):
        if question.kind not in self.memory.setdefault("kinds searched", []):
            self.memory["kinds searched"].append(question.kind)
            sections = [
                each for each in reachable(self, view, question) if isinstance(each, Section)
            ]
            assert {*map(id, sections)} == {*map(id, view.sections.values())}
        assert view.viewer == self.seat
        assert self.opening is None
        return self.usual(view, question)


def reachable(*roots):
    seen, queue = set(), list(roots)
    for thing in queue:
        if id(thing) not in seen and not isinstance(
            thing, type | ModuleType | FunctionType | RuleSet
        ):
            seen.add(id(thing))
            yield thing
            queue += gc.get_referents(thing)


@every_game
def test_built_in_bots_need_only_what_their_seat_may_see(name):
    rules = rules_of(name, max_rounds=3)
    spies = [Spy()] * rules.design.default_seats
    assert record(rx.Game(rules, spies, seed=5).play()) == record(rx.Game(rules, seed=5).play())


class Checker(rx.Bot):
    """Tries what a widget would: the text, the labels, some options, and nonsense."""

    NONSENSE = ("?", -1, 10**30, 1.5, (), ("?", "?"), [[1], [2], [3]], {"?": 1}, object())

    def answer(self, view, question):
        options = question.options
        assert question.text and repr(question) and question.default in options
        for option in [*options[:3], options[-1]]:
            assert question.label(option)
            assert question.check(question.check(option)) == question.check(option)
        for nonsense in self.NONSENSE:
            with pytest.raises(rx.IllegalMove):
                question.check(nonsense)
        return question.sample(self.chance)


@every_game
def test_every_question_can_be_shown_and_refuses_nonsense(name):
    rules = rules_of(name, max_rounds=8)
    game = rx.Game(rules, [Checker()] * 2 + ["balanced"] * (rules.design.default_seats - 2), 2)
    assert game.play().outcome


@every_game
def test_a_person_who_always_takes_the_default_finishes_the_game(name):
    rules = rules_of(name, max_rounds=2)
    game = rx.Game(rules, ["human"] + ["random"] * (rules.design.default_seats - 1), seed=3)
    for _ in range(1000):
        if game.play().question:
            game.answer(game.question.default)
    assert game.outcome


@every_game
def test_a_person_can_undo_save_and_go_on(name, tmp_path):
    rules = rules_of(name)
    game = rx.Game(rules, ["human"] + ["balanced"] * (rules.design.default_seats - 1), seed=4)
    before = record(play_by_suggestion(game, 30, rounds=2).play())
    loaded = rx.load_game(game.save(tmp_path / "evening.json.gz"), game.rules)
    play_by_suggestion(game, 1).undo()
    assert record(game.play()) == before
    assert record(play_by_suggestion(loaded, 5)) == record(play_by_suggestion(game, 5))
    assert game.whole_view().seen_by(ONLOOKER).standing(0)


@every_game
def test_declarations_are_complete(name):
    rules = rules_of(name)
    design = rules.design
    assert (
        design.title and design.about and {"balanced", "random", "thinker"} <= set(rx.bots(rules))
    )
    assert set(design.featured) <= set(design.params) and not RESERVED & set(design.params)
    for param in design.params.values():
        assert (param.own or param.help.endswith(".")) and param.group, param.name
        assert param.check(param.default) == param.default
    for preset in design.presets:
        assert rules.tweak(preset).changes
    for paragraph in paragraphs(rules):
        assert not {*"{}[]_"} & {*paragraph.text}, paragraph.text
        assert paragraph.text[0] in string.ascii_uppercase + string.digits + "$", paragraph.text


@pytest.mark.parametrize("name", rx.rule_sets())
def test_transcript(name, request):
    """A change of behaviour shows as a diff. Accept it with `pytest --update-transcripts`."""
    game = rx.Game(rules_of(name), seed=1).play()
    events = game.events()
    lines = [f"{row.step:>5}  {row.text}" for row in events[events["round"] > 0].itertuples()]
    standings = game.players().to_csv(index=False, lineterminator="\n")
    text = "\n".join([*lines[:70], "  ...", *lines[-10:], "", standings])
    path = Path(__file__).parent / "transcripts" / f"{name}.txt"
    if request.config.getoption("--update-transcripts"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
