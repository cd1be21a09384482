"""The app's controls and the map, without a browser."""

import pytest

import explorer as rx
from explorer.app.prompt import Prompt
from explorer.app.session import Session
from explorer.draw.scene import Scene
from explorer.games.subnautica.picture import draw
from explorer.games.subnautica.screen import exact_figures
from explorer.games.subnautica.symbols import SYMBOLS, powers
from explorer.games.subnautica.tables import CREATURES, spoken
from tests.subnautica.positions import ASIDE, A, B, C, D, position, stack


class Desk:
    """Two people at a position, with Blue to play."""

    def __init__(self, mine, theirs=None, **params):
        arranged = position(mine, theirs).subnautica

        def arrange(table):
            vars(table.subnautica).update(owner=dict(arranged.owner), stacks=dict(arranged.stacks))

        rules = rx.rules("subnautica", **params).replace("draft_tiles", arrange)
        self.session = Session(rx.Game(rules, ["human", "human"], 1).play())
        self.prompt = Prompt(self.session, lambda: None)
        self.session.listen("position", self.prompt.update)
        self.prompt.update()

    @property
    def control(self):
        return self.prompt.control

    @property
    def stacks(self):
        assert not self.session.failed, self.session.message
        return self.session.game.view().subnautica.stacks

    def click(self, *tiles):
        for tile in tiles:
            self.control.click("subnautica", tile)

    def find(self, label):
        widgets = [self.prompt.widget]
        for widget in widgets:
            widgets += getattr(widget, "children", ())
        return next(each for each in widgets if getattr(each, "description", None) == label)


def test_recruits_can_be_dealt_out_one_a_click():
    desk = Desk({tile: stack(reaper=1) for tile in ("R1", "R2", "R3")})
    desk.find("With each click").value = 1
    desk.click("R1", "R2", "R3", "R3")
    assert [desk.stacks[tile] for tile in ("R1", "R2", "R3")] == [
        stack(reaper=1, sandshark=1),
        stack(reaper=1, biter=1),
        stack(reaper=1, biter=2),
    ]


def test_the_forecast_follows_the_party_and_the_aim_and_comes_true():
    desk = Desk({A: stack(reaper=3)}, {B: stack(stalker=1, warper=1)})
    desk.click(A)
    assert desk.control.marks("subnautica")[B].label == "✗"
    desk.click(B)
    assert "they with 1 warper (4 hp)" in desk.control.hint()
    desk.find("Reaper, 8 hp").value = 1
    desk.find("Aim each strike").value = True
    desk.find("Reaper").value = 1
    assert "1 reaper (4 hp), and they with 1 stalker and 1 warper (4 hp)" in desk.control.hint()
    desk.find("Attack").click()
    assert desk.stacks[B] == stack(("warper", 4), stalker=1)


def test_a_person_chooses_how_many_move_in():
    desk = Desk({A: stack(reaper=4)}, {B: stack(biter=1)})
    desk.click(A, B)
    desk.find("Move in, at most").value = 1
    desk.click(B)
    assert (desk.stacks[A], desk.stacks[B]) == (stack(("reaper", 1), reaper=2), stack(reaper=1))


def test_a_person_pulls_chosen_prey_into_a_chosen_tile():
    neighbors = position().board.neighbors
    (target,) = {*neighbors[B]} & {*neighbors[ASIDE]} - {A}
    for into in (B, ASIDE):
        desk = Desk({A: stack(reaper=1)}, {target: stack(stalker=1, biter=1)})
        desk.click(A, target, into)
        desk.find("Prey").value = ("biter", 0)
        desk.find("Pull").click()
        assert (desk.stacks[into], desk.stacks[target]) == (stack(biter=1), stack(stalker=1))


def test_a_defender_aims():
    desk = Desk({A: stack(biter=2, warper=1)}, {B: stack(reaper=1)}, defenders_aim=True)
    desk.click(A, B, B)
    desk.find("Reaper").value = 1
    desk.find("Strike back").click()
    assert desk.stacks[A] == stack(("warper", 4), biter=2)


def test_one_click_brings_the_rear_forward():
    ring = dict.fromkeys(position().board.neighbors[B], stack(biter=1))
    desk = Desk(ring | {B: stack(reaper=9)}, army_cap_turns=0)
    desk.find("All to the front").click()
    assert desk.stacks[B] == stack(reaper=1)
    assert sum(len(desk.stacks[tile]) for tile in ring) == 14


def test_a_click_that_will_not_do_says_why_and_keeps_the_selection():
    desk = Desk({A: stack(biter=2), D: stack(biter=1)}, {C: stack(biter=1)})
    with pytest.raises(rx.IllegalMove, match="belongs to Orange"):
        desk.click(C)
    desk.click(A, (12.5, 3))  # the key beside the map is no tile
    for tile, reason in ((C, "out of reach"), (D, "must stay behind")):
        with pytest.raises(rx.IllegalMove, match=reason):
            desk.click(tile)
    assert desk.control.origin == A


def test_the_map_shows_stacks_and_each_creatures_hit_points_in_few_traces():
    table = position({A: stack(("reaper", 5), reaper=1, biter=1)})
    table.core.names[0] = "<i>Ann"
    traces = draw(Scene(table))["data"]
    (hover,) = [trace for trace in traces if "customdata" in trace]
    story = hover["hovertext"][hover["customdata"].index(A)]
    assert "&lt;i&gt;Ann<br>Biter: 1 of 1 hp<br>Reaper: 8 and 3 of 8 hp" in story
    named = {trace.get("uid"): trace for trace in traces}
    assert named["stacks"]["text"] == ["2+1"] and len(traces) < 30
    assert named["signs"]["marker"]["symbol"].count("cross") == 1


def test_a_party_is_never_nobody():
    desk = Desk({A: stack(reaper=4), C: stack(reaper=1, biter=1)}, army_cap_turns=0)
    desk.click(A, B)
    assert (desk.find("Reaper, 8 hp").min, desk.find("Reaper, 8 hp").max) == (1, 3)
    desk.click(A, C, B)
    desk.find("Reaper, 8 hp").value = 0
    assert "at least one" in desk.control.hint()


@pytest.mark.parametrize(
    "change", [{"ampeel_hp": 2}, {"warper_damage": 3}, {"cave_crawler_swarm_bonus": 5}], ids=str
)
def test_the_strips_duel_is_one_of_the_creature_that_was_changed(change):
    before, after = (exact_figures(rx.rules("subnautica", **each)) for each in ({}, change))
    assert next(iter(before.items())) == ("Winner of 8 biters v 2 reapers", "Biters")
    shown = next(label for label in after if after[label] != before[label])
    assert spoken(next(name for name in CREATURES if next(iter(change)).startswith(name))) in shown


def test_a_card_tells_the_powers_that_the_rules_give():
    rules = rx.rules("subnautica", biter_swarm_size=5)
    assert set(SYMBOLS) == set(CREATURES)
    assert powers(rules, "biter") == ["Swarm: every 5 in an attack add 2 damage."]
    assert powers(rules, "warper") == ["Jumps 2 tiles with 5 hp or more."]
    assert powers(rules, "boneshark") == [
        "Takes only 1 from stalkers and sandsharks.", "Takes no damage from bleeders."
    ]  # fmt: skip
    assert "Deals 7 to ampeels." in powers(rules, "crabsquid")
    assert (
        "4 biters with it"
        in powers(rules.tweak(blighter_swarm_counts="biters", biter_swarm_size=4), "blighter")[0]
    )


def test_one_undo_takes_back_a_whole_spread():
    desk = Desk({A: stack(reaper=4)}, army_cap_turns=0)
    before = dict(desk.stacks)
    desk.find("Spread out").click()
    assert desk.stacks[A] == stack(reaper=1)
    desk.find("Undo").click()
    assert desk.stacks == before
