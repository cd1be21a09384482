"""W17 to W19: alliances, victory and the undead."""

from itertools import combinations

import pytest

from explorer.core.table import GameOver
from explorer.games.westeros.state import NEUTRAL, UNDEAD
from tests.westeros.positions import ISLANDERS, LANNISTER, MARTELL, STARK, TYRELL, Board, d8


def allied(rounds=0, **params):
    table = Board(**params)
    table.run("diplomacy_phase", TYRELL, answers=[("propose", "Lannister", rounds), True])
    return table


def test_w17_an_alliance_needs_both_houses_and_shares_no_land():
    table = Board()
    table.run("diplomacy_phase", TYRELL, answers=[("propose", STARK), False])
    assert (table.asked[1].seat, table.westeros.alliances) == (STARK, {})
    with pytest.raises(ValueError, match="already this turn"):
        table.run(
            "diplomacy_phase", TYRELL, answers=[("propose", STARK), False, ("propose", STARK)]
        )
    table = allied()
    assert [table.standing(seat)["allies"] for seat in range(6)] == [0, 0, 1, 1, 0, 0]
    table.refuses("move_phase", TYRELL, ("Oldtown", "Casterly Rock"), "W6", "belongs to Lannister")


@pytest.mark.parametrize(("params", "troops"), [({}, 14), ({"betrayal_costs_troops": True}, 0)])
def test_w17_breaches_end_the_alliances_and_cost_one_turns_income(params, troops):
    table = allied(starting_gold=1, **params)
    table.westeros.alliances[TYRELL, MARTELL] = 1, 0, TYRELL
    table.load_dice(6, purpose="treachery")
    table.run("spend_phase", TYRELL, answers=[("treachery", "Silverhill")])
    table.attack(TYRELL, ("Highgarden", "Red Mountains", 1), dice=(1, 6))
    assert (len(table.events("betrayal")), table.westeros.alliances) == (2, {})
    table.run("westeros_turn", TYRELL)
    assert (table.westeros.gold[TYRELL], table.standing(TYRELL)["armies"]) == (0, 13 + troops)
    table.run("westeros_turn", TYRELL)
    assert table.westeros.gold[TYRELL] == 5


@pytest.mark.parametrize(("rounds", "giver", "last"), [(2, TYRELL, 3), (0, LANNISTER, 2)])
def test_w17_a_term_or_a_notice_ends_it_without_penalty(rounds, giver, last):
    table = allied(rounds)
    if rounds:
        table.refuses("diplomacy_phase", TYRELL, ("notice", LANNISTER), "W17", "end in round 3")
    else:
        table.run("diplomacy_phase", giver, answers=[("notice", TYRELL)])
    table.core.round = last - 1
    table.run("westeros_turn", giver)
    table.core.round = last
    table.run("westeros_turn", TYRELL + LANNISTER - giver)
    assert table.westeros.allied(TYRELL, LANNISTER)
    table.run("westeros_turn", giver)
    assert not table.westeros.alliances and not table.westeros.oathbreakers


def test_w17_no_alliance_across_a_siege():
    table = Board()
    table.besiege("Pyke", STARK, (1,), (1,))
    table.refuses("diplomacy_phase", STARK, ("propose", ISLANDERS), "W17", "besieges")
    table.refuses("diplomacy_phase", ISLANDERS, ("propose", STARK), "W17", "besieges")


@pytest.mark.parametrize(
    ("share", "held", "wins"),
    [(0.67, 32, False), (0.67, 33, True), (0.5, 23, False), (0.5, 24, True)],
)
def test_w18_dominating_wins_at_once_and_a_siege_counts(share, held, wins):
    table = Board(victory_share=share)
    others = [t for t, owner in table.westeros.owner.items() if owner != STARK and t != "Pyke"]
    table.give(STARK, others[: held - 14])
    table.put("Harlaw", 2)
    table.attack(STARK, ("Harlaw", "Pyke"), "citadel", "besiege")
    assert table.westeros.count(STARK) == held
    assert (table.core.outcome, table.core.winners) == (
        ("conquest", (STARK,)) if wins else (None, ())
    )


def test_w18_the_last_house_wins_even_if_the_undead_made_it_so():
    table = Board()
    table.give(NEUTRAL, [t for t, owner in table.westeros.owner.items() if owner != MARTELL])
    table.besiege("Winterfell", UNDEAD, (1,), (1,))
    table.westeros.sieges["Winterfell"] = STARK, 2
    table.run("tighten_sieges", UNDEAD)
    assert (table.core.outcome, table.core.winners) == ("conquest", (MARTELL,))


def test_w18_a_stable_alliance_of_all_survivors_shares_the_win_if_all_agree():
    table = Board()
    table.give(NEUTRAL, [t for t, owner in table.westeros.owner.items() if owner > LANNISTER])
    table.westeros.alliances = dict.fromkeys(combinations(range(3), 2), (1, 0, 0))
    table.westeros.alliances[1, 2] = 2, 0, 1
    for _ in range(4):
        table.end_round()
    assert not table.asked
    table.end_round(True, False)
    assert table.core.outcome is None
    with pytest.raises(GameOver):
        table.end_round(True, True, True)
    assert (table.core.outcome, table.core.winners) == ("alliance", (0, 1, 2))
    assert table.params.max_rounds == 500


@pytest.mark.parametrize(("neutrals", "undead"), [(True, True), (False, False)])
def test_w19_no_invasion_while_a_neutral_lives_or_the_rule_is_off(neutrals, undead):
    table = Board(undead=undead)
    table.without_neutrals()
    if neutrals:
        table.give(NEUTRAL, ["Tarth"])
    table.end_round()
    assert table.kinds() == ["round_ended"]


def invaded(arrivals, dice=()):
    table = Board()
    table.without_neutrals()
    table.load_dice(*d8(*arrivals), purpose="undead")
    table.load_dice(*dice)
    return table


def test_w19_arrivals_take_the_gift_with_d8s_and_the_fallen_rise():
    table = invaded([4], [*d8(8, 7, 1, 6), 6])
    table.put("The Gift", 2, 1, 1)
    table.end_round()
    assert table.at("The Gift") == (UNDEAD, 4 + 2 + 1 + 1, 0, 0)
    row = table.westeros.places()["The Gift"]
    assert (row["owner"], row["undead"], table.westeros.count(UNDEAD)) == (None, True, 1)


def test_w19_arrivals_fight_to_the_death_and_nobody_rises_from_a_defeat():
    table = invaded([2], [*d8(8, 1), 6, 6, *d8(1), 6])
    table.put("The Gift", 2)
    table.end_round()
    assert (table.at("The Gift"), table.westeros.troops["beyond the Wall"]) == ((STARK, 1, 0, 0), 0)


def test_w19_stacks_act_once_southernmost_first_and_arrivals_wait():
    table = invaded([5], [*d8(8, 8, 8), 1, 1])
    table.give(UNDEAD, ["The Gift", "Karhold", "The Dreadfort", "Winterfell"])
    for territory, troops in {"The Gift": 3, "Winterfell": 4, "The Dreadfort": 1}.items():
        table.put(territory, troops)
    table.put("Wolfswood", 1)  # weaker, but it lies to the north of Winterfell
    table.end_round()
    # Barrowlands, Widow's Watch and White Harbor all have 2, and White Harbor is southernmost.
    assert table.at("White Harbor") == (UNDEAD, 3 + 2, 0, 0)
    assert table.westeros.ships["White Harbor"] == 0
    assert [table.westeros.troops[t] for t in ("Winterfell", "The Gift")] == [1 + 2, 1 + 5]


@pytest.mark.parametrize(("white_lines", "left"), [("walkable", 1), ("ships_only", 4)])
def test_w19_a_stack_with_no_way_south_stays(white_lines, left):
    table = Board(white_lines=white_lines)
    table.give(UNDEAD, ["Skagos", "The Gift", "Karhold"])
    table.put("Skagos", 4)
    table.run("undead_march", "Skagos")
    assert [table.westeros.troops[t] for t in ("Skagos", "Karhold")] == [left, 5 - left]


def test_w19_the_undead_always_besiege_and_never_use_the_citadel():
    table = invaded([1] * 4)
    table.give(UNDEAD, ["The Gift", "Karhold", "The Dreadfort"])
    table.put("The Dreadfort", 1)
    table.put("The Gift", 9)
    table.run("undead_march", "The Gift", answers=["citadel"])
    assert (table.at("Winterfell"), table.westeros.sieges) == (
        (UNDEAD, 8, 0, 0), {"Winterfell": (STARK, 0)}
    )  # fmt: skip
    for _ in range(3):
        table.run("tighten_sieges", UNDEAD)
    table.put("Winterfell", 1)
    table.attack(STARK, ("Wolfswood", "Winterfell"), dice=(6, (5, 8)))
    assert table.events("battle")[0].support == {"defense_undead": True}
    assert table.westeros.owner["Winterfell"] == STARK
