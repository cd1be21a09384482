"""What `record=` keeps agrees with the games as they are watched, and with its own files."""

import json

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import explorer as rx
from explorer.lab import tables
from explorer.lab.running.story import places
from explorer.record.columns import typed
from tests.games import rules_of

RISK = rx.rules("risk", victory_territories=20)
RECORD = ["rolled", "traded_cards", "mission_met", "decisions", "positions"]


def simulate(rules=RISK, games=4, **options):
    return rx.simulate(rules, games, **{"workers": 1, "cache": False} | options)


@pytest.fixture(scope="module")
def run():
    return simulate(record=RECORD)


def rows(table):
    table = table.dropna(axis=1, how="all").astype(object)
    return table.where(table.notna(), None).to_dict("records")


@pytest.mark.parametrize(
    "name", ["scrabbleshipopolyrisk", "subnautica", "westeros", "duel", "skirmish"]
)
def test_everything_is_recorded_as_a_watched_game_has_it_and_changes_nothing(name, tmp_path):
    rules = rules_of(name, max_rounds=3)
    kinds = [kind for kind, event in rules.design.events.items() if not event.opening]
    full, bare = simulate(rules, 1, record=[*kinds, "decisions", "positions"]), simulate(rules, 1)
    for table in tables.NAMES:
        assert_frame_equal(getattr(full, table), getattr(bare, table))
    game = full.game(0)
    for kind in {step.kind for step in game.log[1:]} & {*kinds}:
        watched, kept = game.events(kind), full.events(kind).drop(columns="game")
        assert rows(kept) == rows(watched[[c for c in watched if c in kept]]), kind
        assert {*watched} - {*kept} <= {"step", "kind", "text"}
    for step, entry in enumerate(game.log):
        if entry.kind == "round_ended":
            game.goto(step)
            board = full.positions.query(f"round == {entry.round}").drop(columns=["game", "round"])
            assert rows(board) == rows(game.territories())
    assert set(full.decisions.seat) == set(full.players.seat)


def test_rolls_are_typed_and_add_up_to_the_battles(run):
    rolls = run.events("rolled")
    assert list(rolls.columns[:3]) == ["game", "round", "seat"]
    assert rolls.attacker_losses.dtype == "int64" and rolls.attack_3.dtype == "Int64"
    assert rolls.attack_3.isna().eq(rolls.attack.map(len) < 3).all()
    assert rolls.defense_1.eq(rolls.defense.map(max)).all()
    losses = ["attacker_losses", "defender_losses"]
    assert_frame_equal(*(each.groupby("game")[losses].sum() for each in (rolls, run.battles)))
    assert list(run.events("mission_met")) == ["game", "round", "seat", "mission"]


class Spy(rx.Bot):
    asked = None

    def answer(self, view, question):
        answer = question.sample(self.chance)
        Spy.asked.append((view.round, question.seat, question.kind, len(question.options)))
        return answer


@pytest.mark.parametrize(
    ("name", "record"), [("risk", "decisions"), ("skirmish", "decisions"), ("monopoly", "options")]
)
def test_there_is_a_decision_for_each_question_with_its_number_of_options(name, record):
    Spy.asked = []
    made = simulate(rules_of(name, max_rounds=2), 1, players=[Spy()] * 3, record=record).decisions
    assert [*made[["round", "seat", "kind", "options"]].itertuples(index=False)] == Spy.asked


def test_an_answers_parts_are_columns(run):
    attacks = run.decisions.query("kind == 'attack'")
    made = attacks[~attacks.passed]
    assert made[["origin", "target", "armies"]].values.tolist() == (
        run.battles[["origin", "target", "attackers"]].values.tolist()
    )
    assert attacks[attacks.passed].origin.isna().all() and attacks.passed.any()
    assert run.decisions.query("kind == 'occupy'").number.ge(1).all()


def test_a_game_of_ones_own_is_recorded_in_its_own_words():
    pig = simulate(rules_of("pig", goal=10), 2, record=["rolled", "decisions"])
    assert set(pig.decisions.question) == {"Roll, or hold?"}
    said = pig.game(1).events("house_rule").text.str.extract(r"rolls (\d)")[0].astype(int)
    assert pig.events("rolled").query("game == 1").die.tolist() == said.tolist()
    assert pig.decisions.answer.eq("roll").sum() == len(pig.events("rolled"))
    with pytest.raises(rx.RulesError, match=r"record=\['rolled'\]\).events\('rolled'\)"):
        pig.game(1).events("rolled")
    with pytest.raises(rx.RulesError, match=r"record=\['decisions'\]\).decisions"):
        pig.game(1).events("decisions")
    with pytest.raises(rx.RulesError, match=r"run\.decisions"):
        pig.events("decisions")


def test_a_persons_game_keeps_the_fields_of_others_secrets():
    game = rx.Game(RISK.tweak(max_rounds=3), ["human", "balanced", "balanced"], seed=1)
    while game.play().question:
        game.answer(game.suggestion())
    cards = game.events("drew_card")
    assert cards.card.notna().eq(cards.seat == 0).all() and cards.seat.nunique() > 1
    assert game.seen_by(None).events("drew_card").card.notna().all()
    with pytest.raises(rx.RulesError, match="'rolled'"):
        game.events("roled")


def test_the_tables_are_saved_explained_and_the_same_in_any_batches(run, tmp_path, monkeypatch):
    whole = {"events_rolled": run.events("rolled"), "decisions": run.decisions}
    whole |= {"events_traded_cards": run.events("traded_cards"), "positions": run.positions}
    monkeypatch.setattr(tables, "_BATCH_ROWS", 1)
    simulate(games=2, record=RECORD, out=tmp_path)
    simulate(record=RECORD[::-1], out=tmp_path).save(tmp_path)
    book = pd.read_csv(tmp_path / "codebook.csv")
    assert_frame_equal(book, run.codebook())
    for name, table in whole.items():
        saved = pd.read_parquet(tmp_path / f"{name}.parquet")
        for column in table.select_dtypes("object", exclude="str"):
            saved[column] = saved[column].map(tuple)
        assert_frame_equal(saved, table)
        assert book[book.table == name].column.tolist() == list(table)
    text = pd.read_csv(tmp_path / "events_rolled.csv")
    assert text.attack.map(json.loads).map(tuple).tolist() == run.events("rolled").attack.tolist()
    assert_frame_equal(rx.load_run(tmp_path).decisions, run.decisions)


def test_a_folder_never_mixes_recordings_or_loses_a_users_file(run, tmp_path):
    run.save(tmp_path)
    with pytest.raises(rx.RulesError, match="other tables recorded"):
        simulate(out=tmp_path)
    simulate(games=1).save(tmp_path, replace=True)
    assert not [*tmp_path.glob("events_*"), *tmp_path.glob("decisions*")]
    assert "record" not in json.loads((tmp_path / "run.json").read_text("utf-8"))
    (tmp_path / "decisions.csv").write_text("mine", "utf-8")
    with pytest.raises(rx.RulesError, match="not a run's"):
        run.save(tmp_path, replace=True)
    simulate(games=2).save(tmp_path, replace=True)
    assert (tmp_path / "decisions.csv").read_text("utf-8") == "mine"


def test_the_cache_keeps_recordings_apart_and_mistakes_are_named():
    with pytest.raises(rx.RulesError, match=r"record=\['positions'\]"):
        _ = simulate(games=1, cache=True).positions
    assert len(simulate(games=1, cache=True, record="positions").positions)
    with pytest.raises(rx.RulesError, match="Did you mean 'decisions'"):
        simulate(record=["decision"])
    with pytest.raises(rx.RulesError, match="takes a list"):
        simulate(record=True)


def test_nested_and_mixed_values():
    table = typed([{"a": {"x": 1, "y": "z"}, "b": 1, "c": [(1, 2)]}, {"b": "two"}], ["d"])
    assert rows(table) == [
        {"a": '{"x":1,"y":"z"}', "a_x": 1, "b": "1", "c": "[[1,2]]"},
        {"a": None, "a_x": None, "b": "two", "c": None},
    ]


@pytest.mark.parametrize("values", [[1, 2], [1, None], ["a", None], ["a", 1], [True, 2], [1, 0.5]])
def test_long_columns_are_typed_as_short_ones_are(values):
    short, long = (typed([{"a": each} for each in values] * n, []) for n in (1, 600))
    assert_frame_equal(long.head(2), short)


def test_places_follow_the_order_of_defeats_even_within_a_round():
    run = simulate("risk", 8, record="defeated")
    for number, fallen in run.events("defeated").groupby("game"):
        place = run.players.query(f"game == {number}").set_index("seat").place
        assert place[fallen.seat].tolist() == [4, 3, 2]
    assert run.players.place.eq(1).eq(run.players.won).all()
    assert run.events("defeated").duplicated(["game", "round"]).any()


def test_those_still_in_are_placed_by_strength_unless_it_is_a_draw():
    final, lasted = [(True, (3,)), (True, (9,)), (False, (99,)), (True, (3,))], [5, 5, 2, 5]
    assert places(final, lasted, [0], "win") == [1, 2, 4, 3]
    assert places(final, lasted, [], "unfinished") == [2, 1, 4, 2]
    assert places(final, lasted, [], "draw") == [1, 1, 4, 1]
