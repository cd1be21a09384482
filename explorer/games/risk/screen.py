"""Playing Risk by clicking the map."""

from collections.abc import Mapping, Sequence
from typing import Any

from explorer.app import kit
from explorer.app.controls import Control
from explorer.app.map_tab import MapTab
from explorer.app.screen import Screen
from explorer.core.view import View
from explorer.core.words import listed
from explorer.draw.scene import Mark
from explorer.odds.combat.fight import fight

from .cards import card_name
from .goal import GOAL
from .questions import held_by, spare_armies
from .victory import mission_text


class PickTerritory(Control):
    def hint(self) -> str:
        return "Click a lit territory."

    def widgets(self) -> Sequence[Any]:
        return []


class PlaceArmies(PickTerritory):
    def start(self) -> None:
        self.armies = self.question.armies

    def widgets(self) -> Sequence[Any]:
        if self.question.armies == 1:
            return []
        amount = kit.slider("With this click", self.armies, 1, self.question.armies)
        return [self.watch(amount, lambda armies: setattr(self, "armies", armies))]

    def click(self, board: str, place: Any) -> None:
        self.answer((place, self.armies))


class Route(Control):
    """Click an origin, then a target; then say how many go."""

    def start(self) -> None:
        self.routes = [option for option in self.question.options if option]
        self.origin: str | None = None
        self.target: str | None = None

    def targets(self) -> list[str]:
        return [target for origin, target in self.routes if origin == self.origin]

    def hint(self) -> str:
        if self.target:
            return f"From {self.origin} to {self.target}{self.prospect(self.target, ': ')}."
        if self.origin:
            return f"From {self.origin}: click a lit target."
        return "Click a lit territory to start from." if self.routes else "No army can go."

    def prospect(self, target: str, before: str = "") -> str:
        return ""

    def marks(self, board: str) -> Mapping[Any, Mark]:
        if board != "risk":
            return {}
        if not self.origin:
            return {origin: Mark() for origin, _ in self.routes}
        if not self.target:
            marks = {each: Mark(self.prospect(each)) for each in self.targets()}
        else:
            marks = dict.fromkeys(self.targets(), Mark())
            marks[self.target] = Mark(self.prospect(self.target), chosen=True)
        return marks | {self.origin: Mark(chosen=True)}

    def extra(self, board: str) -> tuple[str | None, str] | None:
        return (self.origin, self.target) if board == "risk" and self.target else None

    def click(self, board: str, place: Any) -> None:
        if board != "risk":
            return
        own = self.view.risk.owner[place] == self.question.seat
        if place == self.origin:
            self.origin = self.target = None
        elif self.origin and (place in self.targets() or not own):
            self.target = self.question.check((self.origin, place))[1]
        else:
            self.armies = spare_armies(self.view, held_by(self.view, self.question.seat, place))
            self.origin, self.target = place, None
        self.redraw()

    def widgets(self) -> Sequence[Any]:
        if not (self.origin and self.target):
            return [self.option(None)]
        most = spare_armies(self.view, self.origin)
        amount = [self.watch(kit.slider("Armies", self.armies, 1, most), self.send)] * (most > 1)
        return [*amount, *self.orders(), self.option(None)]

    def send(self, armies: int) -> None:
        self.armies = armies
        self.redraw(widgets=False)

    def orders(self) -> list[Any]:
        return [self.order("Move", primary=True)]

    def order(self, label: str, *limits: int, primary: bool = False) -> Any:
        def give() -> None:
            self.answer((self.origin, self.target, self.armies, *limits))

        return self.button(label, give, primary)


class Attack(Route):
    def start(self) -> None:
        super().start()
        # After one roll, the same attack is most likely wanted again, by those who are left of it.
        step = self.session.game.event()
        if step.kind == "battle" and (step.origin, step.target) in self.routes:
            left = min(step.attackers - step.attacker_losses, spare_armies(self.view, step.origin))
            if left:
                self.origin, self.target, self.armies = step.origin, step.target, left

    def prospect(self, target: str, before: str = "") -> str:
        view = self.view
        support = view.rules.battle_support(view, self.question.seat, self.origin, target)
        odds = fight(view.rule_set, support).chance_in_words(self.armies, view.risk.armies[target])
        return f"{before}{odds} to conquer" if before else odds

    def orders(self) -> list[Any]:
        once = [self.order("Roll once", 0, 1)] if self.view.params.retreat else []
        return [self.order("Fight to the end", primary=True), *once]


def secrets(view: View, seat: int) -> list[str]:
    hand, goal = view.risk.hands[seat], view.rules.mission(view, seat)
    lines = [f"Cards: {listed(card_name(view, card) for card in hand)}."] if hand else []
    return lines + ([f"Mission: {mission_text(view, goal)}."] if goal else [])


SCREEN = Screen(
    goal=GOAL,
    controls={
        "claim": PickTerritory,
        "place": PlaceArmies,
        "place_neutral": PickTerritory,
        "attack": Attack,
        "fortify": Route,
    },
    tabs=(MapTab,),
    secrets=secrets,
)
