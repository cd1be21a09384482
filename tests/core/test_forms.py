import pytest

import explorer as rx
from explorer.core.chance import Stream
from explorer.core.questions import InParts

ROADS = {"Mill": ["Ford", "Keep"], "Ford": ["Mill"], "Keep": ["Mill"], "Isle": []}
CARTS = {"Mill": 3, "Ford": 1, "Keep": 0, "Isle": 2}


class Haul(InParts):
    passing = "Rest"

    def fields(self, form):
        origin = form.place("origin", ROADS, lambda each: None if CARTS[each] else "No carts.")
        near = ROADS[origin]
        target = form.place("target", ROADS, lambda to: None if to in near else "No road.", near)
        carts = form.amount("carts", 1, CARTS[origin], CARTS[origin])
        return origin, target, carts, form.pick("load", ["hay", "ale"], usual="hay")


LEGAL = {
    (origin, target, carts, load)
    for origin, near in ROADS.items()
    for target in near
    for carts in range(1, CARTS[origin] + 1)
    for load in ("hay", "ale")
}


def test_the_options_are_the_needed_parts_without_dead_ends():
    assert Haul().options == [("Mill", "Ford"), ("Mill", "Keep"), ("Ford", "Mill"), None]


@pytest.mark.parametrize(
    "answer",
    [("Mill", "Ford"), ["Mill", "Ford", 3.0], {"target": "Ford", "origin": "Mill", "load": "hay"}],
)
def test_an_answer_is_completed_however_it_is_given(answer):
    assert Haul().check(answer) == ("Mill", "Ford", 3, "hay")


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("Mill", "lacks its target"),
        (("Keep", "Mill"), "No carts"),
        (("Ford", "Keep"), "No road"),
        (("mill", "Ford"), "Did you mean 'Mill'"),
        (("Mill", "Ford", 4), "from 1 to 3, not 4"),
        (("Mill", "Ford", True), "from 1 to 3, not True"),
        (("Mill", "Ford", 1, "tea"), "'tea' will not do as load"),
        (("Mill", "Ford", 1, "ale", 0), "a part too many"),
        ({"origin": "Mill", "target": "Ford", "cart": 1}, "a part too many"),
    ],
)
def test_a_refusal_gives_its_reason(answer, reason):
    with pytest.raises(rx.IllegalMove, match=reason):
        Haul().check(answer)


def test_samples_and_candidates_reach_every_legal_answer_and_no_other():
    chance = Stream(1, 0, "test")
    assert {Haul().sample(chance) for _ in range(400)} == {*LEGAL, None}
    first, *others = Haul().candidates(chance, 8)
    assert first is None and len(set(others)) == 7 and set(others) < LEGAL


def test_a_control_is_told_each_field_in_turn():
    haul = Haul()
    assert (haul.field().options, haul.field().place) == (["Mill", "Ford"], True)
    assert haul.field(["Mill"]).options == ["Ford", "Keep"]
    assert haul.field(["Mill", "Keep"])[:3] == ("carts", range(1, 4), 3)
    assert haul.field(["Mill", "Keep", 2, "ale"]) is None


class Gift(InParts):
    """Up to nine coins, of which only 3 to 5 are polite, and a note."""

    def fields(self, form):
        coins = form.amount("coins", 1, 9, rule="(Rule 1.)")
        if not 3 <= coins <= 5:
            raise rx.IllegalMove("That is rude.")
        return coins, form.free("note", lambda chance: "x" * chance.roll(3)), form.flag("wrap")


def test_an_amount_is_offered_only_as_far_as_it_leads_to_a_legal_answer():
    assert Gift().field().options == range(3, 6)
    assert Gift().field([3]).free and Gift().field([3, "hi"]).options == [False, True]
    with pytest.raises(rx.IllegalMove, match=r"from 1 to 9, not 0. \(Rule 1.\)"):
        Gift().check((0, "hi"))
    with pytest.raises(rx.IllegalMove, match="True or False, not 1"):
        Gift().check((3, "hi", 1))


def test_a_part_that_a_control_skips_takes_its_usual_value():
    assert Haul().field(["Mill", "Keep", None]).name == "load"
