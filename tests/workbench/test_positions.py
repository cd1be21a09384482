"""Editing a position: it keeps the past, plays on soundly, and survives branch, undo and save."""

import pytest

import explorer as rx
from explorer.core.chance import Stream
from explorer.record.edits import holdings, purses
from tests.helpers import new_game, play_by_suggestion, record


def at(game, kind):
    """The game on its next step of this kind."""
    while game.step().kind != kind:
        pass
    return game


def held(game, territory):
    row = game.territories().set_index("territory").loc[territory]
    return row.owner, row.armies


def last_text(game):
    return game.events().text.iloc[game.position - 1]


def test_an_edit_is_one_more_step_of_a_new_game():
    game = at(new_game("riskopoly", max_rounds=2, army_cost=200), "round_ended")
    before = record(game)
    edited = game.edit(
        owners={"Peru": "Green", "Boardwalk": 1}, armies={"Peru": 30}, cash={"Pink": 7, 0: 9000}
    )
    assert held(edited, "Peru") == (2, 30)
    assert edited.players().cash[[0, 3]].tolist() == [9000, 7]
    assert last_text(edited) == (
        "The position is edited: Peru to Green with 30 armies; Boardwalk to Orange; Pink has $7; "
        "Blue has $9,000."
    )
    assert record(edited)[:-1] == before[: game.position + 1] and record(game) == before
    assert at(edited, "turn_started").players().cash[0] == 9000


def test_whole_columns_of_the_table_can_be_given():
    game = new_game(players=2)
    table = game.territories().set_index("territory")
    edited = game.edit(owners=1 - table.owner, armies=table.armies + 1)
    after = edited.territories().set_index("territory")
    assert after.owner.equals(1 - table.owner) and after.armies.equals(table.armies + 1)
    assert last_text(edited).endswith("; 36 more changes.")


@pytest.mark.parametrize(
    ("name", "edit", "message"),
    [
        ("risk", {"armies": {"Peru": 0}}, "impossible. Peru has 0 armies"),
        ("risk", {"armies": {"Peru": 1.5}}, "armies on Peru must be a whole number"),
        ("risk", {"armies": {"Peru": {"knights": 1}}}, "no 'knights'"),
        ("risk", {"owners": {"Perru": 0}}, "Did you mean 'Peru'"),
        ("risk", {"owners": {"Peru": 4}}, "from 0 to 3"),
        ("risk", {"owners": {"Peru": "blue"}}, "Did you mean 'Blue'"),
        ("risk", {"owners": ["Peru"]}, "as a dict"),
        ("risk", {"cash": {0: 5}}, "Risk has no cash"),
        ("risk", {}, "Say what to edit"),
        ("monopoly", {"cash": {0: -5}}, "Cash must be"),
        ("monopoly", {"armies": {"Boardwalk": 1}}, "takes no armies"),
        ("scrabbleship", {"owners": {"Peru": 1}}, "no territories"),
    ],
)
def test_an_impossible_edit_is_refused(name, edit, message):
    with pytest.raises(rx.RulesError, match=message):
        new_game(name).edit(**edit)


def test_a_finished_game_is_edited_only_at_an_earlier_step():
    with pytest.raises(rx.RulesError, match="game is over"):
        new_game(max_rounds=1).play().edit(armies={"Peru": 5})


def test_an_edit_can_eliminate_revive_and_win():
    game = at(at(new_game(), "drew_card"), "turn_ended")
    table = game.territories()
    gone = game.edit(owners=dict.fromkeys(table[table.owner == 0].territory, 1))
    assert gone.players().cards.tolist() == [0, 1, 0, 0]
    assert at(at(gone.branch(), "round_started"), "turn_started").events().seat.iloc[-1] == 1
    back = gone.edit(owners={"Peru": 0}, armies={"Peru": 500})
    assert at(at(back, "round_started"), "turn_started").events().seat.iloc[-1] == 0
    won = game.edit(owners=dict.fromkeys(table.territory, 3))
    assert won.step().kind == "game_over" and won.winners == (3,)


def test_an_edit_ends_the_turn_only_if_it_upsets_the_battle_under_way():
    game = at(new_game(), "attacked")
    event = game.event()
    elsewhere = next(n for n in ("Peru", "Siam", "Ural") if n not in event.data.values())
    assert game.edit(armies={elsewhere: 9}).step().kind == "rolled"
    upset = game.edit(owners={event.target: event.seat})
    assert last_text(upset).endswith("That ends Blue's turn.")
    assert upset.edit(armies={elsewhere: 9}).step().kind == "turn_ended"
    assert [upset.step().kind for _ in range(2)] == ["turn_ended", "turn_started"]


def asked_to_attack():
    game = new_game(players=["human", "balanced", "balanced"])
    while game.play().question.kind != "attack":
        play_by_suggestion(game, 1)
    return game


def test_a_person_goes_on_with_their_turn_and_can_undo_back_through_the_edit(tmp_path):
    game = asked_to_attack()
    edited = game.edit(owners={"Peru": 0, "Brazil": 1}, armies={"Peru": 50, "Brazil": 1})
    before = record(edited)
    edited = rx.load_game(edited.save(tmp_path / "game.json.gz"))
    edited.answer("Peru", "Brazil")
    assert held(edited, "Brazil")[0] == 0
    edited.undo()
    assert record(edited) == before and edited.question.kind == "attack"
    edited.undo()
    assert record(edited) == record(game) and edited.question.kind == "attack"


def test_undo_keeps_a_note_and_the_chronicle_tells_the_edit():
    game = asked_to_attack().edit(armies={"Peru": 50})
    game.note("What if?")
    assert "Peru with 50 armies" in game.chronicle().markdown
    game.undo()
    assert "What if?" in game.chronicle().markdown and "50 armies" not in game.chronicle().markdown


def test_an_answer_that_led_to_no_step_is_not_asked_again():
    game = asked_to_attack()
    game.answer(None)
    assert game.edit(armies={"Peru": 50}).question.kind == "fortify"


def test_creatures_are_edited_by_number_or_by_species():
    game = at(new_game("subnautica"), "game_started")
    table = game.territories()
    tile = table[table.owner.isna() & (table.biome == "Kelp Forest")].territory.iloc[0]

    def creatures(**edit):
        return game.edit(**edit).territories().set_index("territory").creatures[tile]

    assert creatures(owners={tile: 0}, armies={tile: 3}) == "3 bleeders"
    assert creatures(owners={tile: 0}, armies={tile: {"Reapers": 2}}) == "2 reapers"
    with pytest.raises(rx.RulesError, match="more than 2 of warper"):
        creatures(owners={tile: 0}, armies={tile: {"warper": 3}})
    with pytest.raises(rx.RulesError, match="need an owner"):
        creatures(armies={tile: 3})


def random_edit(game, chance):
    """An edit of the places that this step is about, since those are the most likely to hurt."""
    view = game.whole_view()
    places, fields = holdings(view), game.log[game.position].event.data.values()
    near = [each for each in fields if isinstance(each, str) and each in places]
    edit = {"cash": {chance.pick(view.seats): chance.pick([0, 5, 900])}} if purses(view) else {}
    if places:
        name = chance.pick([*near, *near, chance.pick(list(places))])
        edit["owners"] = {name: chance.pick(view.seats)}
        edit["armies"] = {} if places[name].armies is None else {name: chance.roll(2)}
    return edit


@pytest.mark.parametrize("name", rx.rule_sets())
def test_any_step_of_any_game_can_be_edited_and_played_on(name, tmp_path):
    game, chance = new_game(name, max_rounds=1).play(), Stream(1, 0, name)
    whole, made = record(game), 0
    for step in sorted(chance.below(game.steps) for _ in range(3)):
        game.goto(step)
        try:
            edited = game.edit(**random_edit(game, chance))
        except rx.RulesError as error:
            assert "impossible" in str(error) or "under way" in str(error)
            continue
        made += 1
        loaded = rx.load_game(edited.save(tmp_path / "game.json.gz"))
        played = record(edited.play())
        assert played[: step + 1] == whole[: step + 1] and edited.outcome
        for later in range(step, edited.steps):
            assert not list(edited.whole_view(later).faults()), played[step + 1][4]
        edited.goto(min(step + 3, edited.steps))
        assert record(edited.branch().play()) == record(loaded.play()) == played
    assert made >= 2


def test_win_chances_start_from_an_edit_in_mid_turn():
    game = at(new_game(max_rounds=3), "placed")
    land = game.territories().territory[2:]
    edited = game.edit(owners=dict.fromkeys(land, 3), armies=dict.fromkeys(land, 20))
    chances = rx.win_chances(edited, 4, edited.position, workers=1, progress=False).table
    assert chances.chance.tolist() == [0, 0, 0, 1]


def test_a_fork_finishes_its_turn_from_the_edit_on_fresh_dice():
    game = at(at(new_game(), "round_ended"), "attacked")
    far = next(n for n in ("Peru", "Siam", "Ural") if held(game, n)[0] != 0)
    fork, players = game.edit(armies={far: 500}).fork(), game.seating.players
    ends = [fork.play(players, 1, number, turns=0).standings for number in (0, 0, 1, 2, 3)]
    assert all(end[held(game, far)[0]]["armies"] > 450 for end in ends)
    assert ends[0] == ends[1] and len({str(end) for end in ends}) > 1
