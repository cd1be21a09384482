"""The combined game, clause by clause."""

import pytest

import explorer as rx
from explorer.core.table import play_segment
from explorer.games import riskopoly, scrabbleship
from explorer.games.monopoly.goods import Side
from explorer.games.monopoly.turn import AfterMoving
from explorer.games.scrabbleshipopolyrisk.questions import AssignShips
from tests.helpers import Scripted, new_game, watch
from tests.scrabbleship.positions import hits, lay, set_rack
from tests.scrabbleshipopolyrisk.positions import GAME, front_line, with_fleets

FLEETS = {
    0: {"cruiser": "C4 D4 E4", "destroyer": "A15 B15"},
    1: {"destroyer": "H8 I8", "cruiser": "C4 C5 C6"},
}


def support(table, seat=0, origin="Alaska", target="Kamchatka"):
    return table.rules.battle_support(table, seat, origin, target)


def offer(table, partner, give, take):
    """Blue's offer, checked as it would be in Blue's Monopoly turn."""
    return table.bind(0, AfterMoving()).check(("offer_deal", partner, give, take))[1:]


def test_it_is_made_of_its_parts_own_rules_and_no_name_clashes():
    design, parts = rx.rules(GAME).design, (riskopoly.DESIGN, scrabbleship.WORD_BOARD)
    assert all(set(part.rules) <= set(design.rules) for part in parts)
    for names in ("params", "events", "sections"):
        assert not getattr(parts[0], names).keys() & getattr(parts[1], names).keys()
    assert rx.bots("riskopoly") == [*design.bots]


@pytest.mark.parametrize(
    ("order", "turns"),
    [("by_board", "M0 M1 M2 R0 R1 R2 S0 S1 S2"), ("by_player", "R0 M0 S0 R1 M1 S1 R2 M2 S2")],
)
def test_c1_the_order_of_turns(order, turns):
    table = Scripted(rx.rules(GAME, turn_order=order), 3)
    while table.round < 2:
        play_segment(table)
    taken = [f"{event.board[0].upper()}{event.seat}" for event in table.events("turn_started")]
    assert " ".join(taken) == turns


def test_c2_ships_are_assigned_after_the_word_and_stay_until_moved():
    table = with_fleets(FLEETS)
    set_rack(table, 0, "DOG")
    table.run("scrabbleship_turn", 0, answers=[("DOG", "E12"), ["Alaska", "Kamchatka"]])
    assert table.told[-1] == "Blue assigns 1 ship to defend Alaska and 1 ship to shell Kamchatka."
    table.run("scrabbleship_turn", 0, answers=[None, {"Blue's cruiser": "Afghanistan"}])
    table.run("scrabbleship_turn", 0, answers=[None, None])
    posts = {"Blue's cruiser": "Afghanistan", "Blue's destroyer": "Kamchatka"}
    assert table.scrabbleship.posts == posts


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (None, "Every ship needs a territory"),
        ({"Blue's cruiser": "Peru"}, "Give one to Blue's destroyer"),
        ({"Orange's cruiser": "Peru"}, "no ship called"),
        ("Alaksa", "Did you mean 'Alaska'"),
        (["Peru"], "a list of 2"),
        ("Afghanistan", "Choose a territory with a coast"),
    ],
)
def test_c2_a_bad_assignment_is_refused(answer, reason):
    question = with_fleets(FLEETS, ship_reach="coast").bind(0, AssignShips())
    assert "Afghanistan" not in question.options and "Peru" in question.options
    with pytest.raises(rx.IllegalMove, match=reason):
        question.check(answer)


def test_c2_ships_are_still_assigned_once_word_play_has_stopped():
    table = with_fleets(FLEETS, when_tiles_run_out="stop")
    table.run("stop_word_play")
    table.run("scrabbleship_turn", 0, answers=["Peru"])
    assert [question.kind for question in table.asked] == ["assign_ships"]
    assert table.core.outcome is None


def test_c3_a_ship_aids_only_its_owner_and_only_at_its_territory():
    assert support(front_line()) == {}
    table = front_line(3, 2)
    table.scrabbleship.posts["Green's carrier"] = "Kamchatka"
    table.scrabbleship.posts["Blue's corvette"] = "Alaska"
    assert support(table) == {"attack_ships": 3, "defense_ships": 2}
    assert support(table, 1, "Kamchatka", "Alaska") == {"defense_ships": 1}
    assert support(table, 0, "Alaska", "Alberta") == {}


def test_c3_a_ship_that_helped_to_take_a_territory_then_defends_it():
    table = front_line(1, 1)
    table.risk.owner["Kamchatka"] = 0
    assert support(table, 1, "Japan") == {"attack_ships": 1, "defense_ships": 1}


def test_c3_the_neutral_borrows_nobodys_ships():
    table = front_line()
    table.risk.owner["Kamchatka"] = -1
    table.scrabbleship.posts["Pink's carrier"] = "Kamchatka"
    assert support(table) == {}


@pytest.mark.parametrize(("ship_die", "armies"), [("keep_best", [8, 4]), ("extra_pair", [8, 3])])
def test_c4_the_dice_of_one_roll(ship_die, armies):
    table = front_line(1, 1, ship_die=ship_die)
    table.load_dice(1, 6, 3, 4, 2, 5, 4)  # 6 4 3 1 against 5 4 2
    table.run("battle", 0, ("Alaska", "Kamchatka", 8, 0, 1))
    assert [table.risk.armies[name] for name in ("Alaska", "Kamchatka")] == armies


def test_c5_a_ship_cannot_attack_alone_and_survives_a_lost_battle():
    table = front_line(1, 1)
    table.risk.armies.update(Alaska=2, Kamchatka=1)
    table.load_dice(1, 1, 6, 6)
    table.run("battle", 0, ("Alaska", "Kamchatka", 1, 0, 0))
    assert support(table) == {"attack_ships": 1, "defense_ships": 1}
    assert table.standing(0)["ship_squares"] == 24
    with pytest.raises(rx.IllegalMove, match="only one army"):
        table.run("attack_phase", 0, answers=[("Alaska", "Kamchatka")])


def test_c5_a_ship_aids_while_wounded_and_stops_as_it_sinks():
    table = with_fleets(FLEETS)
    table.scrabbleship.posts["Orange's destroyer"] = "Kamchatka"
    seen = []
    watch(table, ["ship_hit"], lambda table, event: seen.append(support(table)))
    lay(table, 2, "AT", "G8")
    lay(table, 2, "E", "I8")
    assert seen == [{"defense_ships": 1}, {}]


@pytest.mark.parametrize(("bankrupt", "gain"), [(False, 500 + 2 * 80), (True, 0)])
def test_c6_dollars_go_into_monopoly_cash_but_not_to_a_bankrupt(bankrupt, gain):
    table = with_fleets(dollars_per_point=2)
    if bankrupt:
        table.run("go_bankrupt", 0, None)
    before = table.standing(0)["cash"]
    assert lay(table, 0, "SCRABBLE", "B4") == (14 + 1) * 2 + 50
    assert table.standing(0)["cash"] - before == table.standing(0)["word_dollars"] == gain
    assert not table.monopoly.held_cash


def test_c6_a_player_without_ships_plays_on_and_the_last_fleet_wins_nothing():
    table = with_fleets({0: {"destroyer": "C4 D4"}})
    lay(table, 0, "AT", "A1")
    assert [table.standing(seat)["ships"] for seat in table.seats] == [1, 0, 0, 0]
    assert table.core.outcome is None and table.rules.plays_scrabbleship(table, 1)
    lay(table, 1, "AT", "C4")
    assert table.standing(0)["ships"] == 0 and table.asked[-1].kind == "lay_word"


@pytest.mark.parametrize("last_blow", ["bankruptcy", "conquest", "deal"])
def test_c6_the_fleet_of_a_player_who_is_out_leaves(last_blow):
    table = with_fleets(FLEETS)
    set_rack(table, 1, "QZ")
    table.scrabbleship.posts["Orange's cruiser"] = "Peru"

    def lose_the_land():
        if last_blow == "deal":
            table.run("carry_out_deal", Side(1, 0, {"territories": ("Kamchatka",)}, {}))
        else:
            table.risk.owner["Kamchatka"] = 0
            table.run("defeat", 0, 1)

    blows = [lambda: table.run("go_bankrupt", 1, None), lose_the_land]
    first, last = blows[::-1] if last_blow == "bankruptcy" else blows
    first()
    assert table.standing(1)["ships"] == 2 and table.rules.plays_scrabbleship(table, 1)
    last()
    assert (table.standing(1)["ships"], table.standing(1)["tiles"]) == (0, 0)
    assert not table.in_play(1) and not table.scrabbleship.posts and not list(table.faults())


def test_c7_a_forfeit_for_passing_go_is_a_users_rule():
    def forfeit(table: rx.Table, event: rx.Event) -> None:
        """Passing Go costs a forfeit."""
        table.tally(event.seat, "forfeits")

    plain = rx.rules(GAME, "long_game", max_rounds=7)
    rules = plain.on("passed_go", forfeit)
    game = rx.Game(rules, seed=2).play()
    events = game.events()
    passes = [sum((events.kind == "passed_go") & (events.seat == seat)) for seat in range(4)]
    assert list(game.players().forfeits) == passes and sum(passes) > 2
    assert "Passing Go costs a forfeit." in repr(rules.rulebook())
    assert "forfeit" not in repr(plain.rulebook())


def test_p11_a_traded_ship_keeps_its_squares_and_hits_and_changes_sides():
    table = with_fleets(FLEETS)
    lay(table, 2, "AT", "B4")
    table.scrabbleship.posts["Orange's cruiser"] = "Kamchatka"
    deal = offer(table, 1, {"cash": 200}, {"ships": "Orange's cruiser"})
    table.run("offer_deal", 0, *deal, answers=[True])
    state = table.scrabbleship
    assert [table.standing(seat)["ship_squares"] for seat in (0, 1)] == [2 + 2 + 2, 2]
    assert table.monopoly.cash[:2] == [1300, 1700] and support(table) == {}
    assert "Orange's cruiser" in table.seen_by(0).scrabbleship.berths[0]
    lay(table, 0, "AT", "B6")
    assert hits(table)["Orange's cruiser"] == "C4", "it is Blue's own now"
    assert not list(table.faults()) and "Orange's cruiser" in state.posts


def test_p11_a_ship_can_be_hit_where_its_new_owners_sea_was_already_searched():
    table = with_fleets(FLEETS)
    lay(table, 1, "AT", "H8")
    table.run("carry_out_deal", Side(1, 0, {"ships": ("Orange's destroyer",)}, {}))
    assert not list(table.faults())
    lay(table, 1, "E", "J8")
    sunk = "Orange sinks Orange's destroyer (now Blue's). Blue has 2 ships left."
    assert sunk in table.told


def test_p11_the_giver_picks_the_tiles_in_secret():
    table = with_fleets(rack_size=3)
    set_rack(table, 0, "QAT")
    table.run("fill_rack", 1)
    deal = offer(table, 1, {"tiles": 2}, {})
    with pytest.raises(rx.IllegalMove, match="for 2 tiles, not 1"):
        table.run("offer_deal", 0, *deal, answers=[True, "Q"])
    table.run("offer_deal", 0, *deal, answers=[True, "tq"])
    racks = table.scrabbleship.racks
    assert (racks[0], racks[1][3:]) == (["A"], ["Q", "T"]) and "2 tiles" in table.told[-1]
    assert table.run("fill_rack", 1) == "" and not list(table.faults())


@pytest.mark.parametrize(
    ("give", "reason"),
    [({"ships": ["Orange's cruiser"]}, "no ship afloat called"), ({"tiles": 4}, "from 1 to 3")],
)
def test_p11_nobody_trades_what_they_lack(give, reason):
    table = with_fleets(FLEETS)
    set_rack(table, 0, "QAT")
    with pytest.raises(rx.IllegalMove, match=reason):
        offer(table, 1, give, {})


def test_p14_team_mates_ships_are_safe():
    table = with_fleets(team_size=2)
    lay(table, 0, "AT", "A1")
    assert list(hits(table)) == ["Orange's destroyer", "Pink's destroyer"]


def test_the_tables_show_all_three_boards():
    game = new_game(GAME, max_rounds=1, army_cost=300).play()
    players = game.players()
    assert {"cash", "territories", "ships", "points"} <= set(players)
    assert 0 < game.territories().ships.sum() == players.ships.sum()


def test_c6_the_fleet_of_a_player_who_is_edited_out_leaves_at_once():
    rules = rx.rules(GAME, setup="random", starting_cash=0, go_salary=0, max_rounds=30)
    with pytest.warns(UserWarning):
        game = rx.Game(rules, ["random"] * 4, seed=1)
    while (event := game.step()).kind != "bankrupt":
        pass
    game.step_turn()
    out = event.seat
    assert game.players().ships[out] > 0
    land = game.view().risk.held(out)
    edited = game.edit(owners=dict.fromkeys(land, (out + 1) % 4))
    assert edited.players().loc[out, ["ships", "tiles"]].tolist() == [0, 0]


def test_the_word_boards_warnings_are_given_in_the_combined_game_too():
    with pytest.warns(UserWarning, match="bingo needs 7"):
        rx.Game(rx.rules(GAME, rack_size=5))
