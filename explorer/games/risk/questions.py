"""What a Risk player is asked, and which answers are legal."""

from collections.abc import Mapping
from typing import Any

from explorer.core.errors import IllegalMove
from explorer.core.forms import NO_LIMIT, Form, named
from explorer.core.questions import InParts, Number
from explorer.core.view import View
from explorer.core.words import counted

from .state import NEUTRAL, UNCLAIMED

AttackOrder = tuple[str, str, int, int, int]  # origin, target, armies, stop_at, rolls
Move = tuple[str, str, int]


def territory(view: View, name: object) -> str:
    return named(name, view.board.neighbors)


def held_by(view: View, owner: int, name: object) -> str:
    if reason := not_held(view, owner, found := territory(view, name)):
        raise IllegalMove(reason)
    return found


def spare_armies(view: View, origin: str) -> int:
    spare: int = view.risk.armies[origin] - 1
    if spare < 1:
        raise IllegalMove(stays_behind(origin))
    return spare


def stays_behind(origin: str) -> str:
    return f"{origin} has only one army, which must stay behind."


def not_held(view: View, owner: int, name: str) -> str | None:
    holder = view.risk.owner[name]
    if holder == owner:
        return None
    return f"{name} belongs to {view.name(holder)}, not to {view.name(owner)}."


class OnTheMap(InParts):
    """A question whose `starts` are quick to list, and so can be counted at every decision."""

    @property
    def option_count(self) -> int | None:
        return len(self.starts()) + bool(self.passing)


class Claim(OnTheMap):
    """Answer with a free territory."""

    kind = "claim"

    @property
    def text(self) -> str:
        return "Claim a free territory."

    def fields(self, form: Form) -> str:
        return form.place("territory", self.view.risk.owner, self.taken)

    def starts(self) -> list[tuple[str, ...]]:
        return [*zip(self.view.risk.held(UNCLAIMED))]

    def taken(self, name: str) -> str | None:
        holder = self.view.risk.owner[name]
        return (
            None if holder == UNCLAIMED else f"{self.view.name(holder)} has already claimed {name}."
        )


class Place(OnTheMap):
    """Answer with a territory to place all the armies there, or with (territory, armies)."""

    kind = "place"

    def __init__(self, owner: int, armies: int) -> None:
        self.owner, self.armies = owner, armies
        if owner == NEUTRAL:
            self.kind = "place_neutral"

    @property
    def text(self) -> str:
        if self.owner == NEUTRAL:
            return "Place an army on one of the neutral's territories."
        return f"Place {counted(self.armies, 'army')} on your territories."

    def fields(self, form: Form) -> tuple[str, int]:
        territory = form.place("territory", self.view.risk.owner, self.foreign, self.held)
        return territory, form.amount("armies", 1, self.armies, self.armies, "The armies to place")

    def check(self, answer: Any) -> Any:
        """With a short cut through `fields` for an answer in full, which refuses nothing."""
        if type(answer) is tuple and len(answer) == 2:
            territory, armies = answer
            if (
                type(territory) is str
                and type(armies) is int
                and 0 < armies <= self.armies
                and self.view.risk.owner.get(territory) == self.owner
            ):
                return answer
        return super().check(answer)

    def held(self) -> list[str]:
        held: list[str] = self.view.risk.held(self.owner)
        return held

    def starts(self) -> list[tuple[str, ...]]:
        return [*zip(self.held())]

    def describe(self, order: str | tuple[str, int]) -> str:
        return order if isinstance(order, str) else f"{counted(order[1], 'army')} on {order[0]}"

    def foreign(self, name: str) -> str | None:
        view, owner = self.view, self.owner
        return None if view.risk.owner[name] == owner else not_held(view, owner, name)


class Route(OnTheMap):
    """Armies go from one of the player's territories to another territory."""

    def stacks(self) -> list[str]:
        seat, owner, armies = self.seat, self.view.risk.owner, self.view.risk.armies
        return [name for name, holder in owner.items() if holder == seat and armies[name] > 1]

    def cannot_leave(self, origin: str) -> str | None:
        risk = self.view.risk
        if risk.owner[origin] != self.seat:
            return not_held(self.view, self.seat, origin)
        return stays_behind(origin) if risk.armies[origin] < 2 else None


class Attack(Route):
    """Answer None to stop, or (origin, target, armies, stop_at, rolls).

    The last three can be left out. `armies` fight (all that can); the attack breaks off when
    `stop_at` or fewer of them are left (0), or after so many `rolls` (0 is no limit).
    """

    kind = "attack"
    passing: str | None = "Stop attacking"

    def __init__(self, spared: Mapping[int, str]) -> None:
        self.spared = spared  # seats that may not be attacked, with the reason

    @property
    def text(self) -> str:
        return "Attack a neighbour, or stop attacking."

    def starts(self) -> list[tuple[str, ...]]:
        owner, near = self.view.risk.owner, self.view.board.neighbors
        safe = {self.seat, *self.spared}
        return [(at, to) for at in self.stacks() for to in near[at] if owner[to] not in safe]

    def fields(self, form: Form) -> AttackOrder:
        view = self.view
        owner = view.risk.owner
        origin = form.place("origin", owner, self.cannot_leave, self.stacks)
        near = view.board.neighbors[origin]

        def out_of_reach(target: str) -> str | None:
            if owner[target] == self.seat:
                return f"{target} is your own. Attack another player's territory."
            if target not in near:
                return f"{target} does not border {origin}."
            return self.spared.get(owner[target])

        target = form.place("target", owner, out_of_reach, near)
        spare = view.risk.armies[origin] - 1
        armies = form.amount(
            "armies", 1, spare, spare, "With one left behind, the attacking armies"
        )
        if view.params.retreat:
            stop_at = form.amount("stop_at", 0, armies - 1, 0)
            return origin, target, armies, stop_at, form.amount("rolls", 0, NO_LIMIT, 0)
        stop_at = form.amount("stop_at", 0, 0, 0, "There is no retreat in this game, so stop_at")
        rolls = form.amount("rolls", 0, 0, 0, "There is no retreat in this game, so rolls")
        return origin, target, armies, stop_at, rolls

    def check(self, answer: Any) -> Any:
        """With a short cut through `fields` for an order in full, which refuses nothing."""
        if type(answer) is tuple and len(answer) == 5:
            origin, target, armies, stop_at, rolls = answer
            view = self.view
            owner = view.risk.owner
            if (
                type(origin) is type(target) is str
                and type(armies) is type(stop_at) is type(rolls) is int
                and owner.get(origin) == self.seat
                and target in view.board.neighbors[origin]
                and (defender := owner[target]) != self.seat
                and defender not in self.spared
                and 0 <= stop_at < armies < view.risk.armies[origin]
                and not rolls
                and (view.params.retreat or not stop_at)
            ):
                return answer
        elif answer is None and self.passing:
            return None
        return super().check(answer)


class Occupy(Number):
    """Answer with how many armies are to stand on the conquered territory."""

    kind = "occupy"

    def __init__(self, origin: str, target: str, low: int, high: int) -> None:
        self.origin, self.target, self.low, self.high = origin, target, low, high

    @property
    def text(self) -> str:
        return f"How many armies move from {self.origin} into {self.target}?"

    @property
    def default(self) -> int:
        return self.high


class Fortify(Route):
    """Answer None to pass, or (origin, target, armies). Without `armies`, all but one move."""

    kind = "fortify"
    passing = "End turn"

    @property
    def text(self) -> str:
        return "Move armies between your territories once, or end your turn."

    def starts(self) -> list[tuple[str, ...]]:
        view = self.view
        return [(at, to) for at in self.stacks() for to in view.rules.fortify_targets(view, at)]

    def fields(self, form: Form) -> Move:
        view = self.view
        origin = form.place("origin", view.risk.owner, self.cannot_leave, self.stacks)
        near = view.rules.fortify_targets(view, origin)

        def out_of_reach(target: str) -> str | None:
            if target in near:
                return None
            reach = "border" if view.params.fortify == "adjacent" else "link by your own land to"
            return not_held(view, self.seat, target) or f"{target} does not {reach} {origin}."

        target = form.place("target", view.risk.owner, out_of_reach, near)
        spare = view.risk.armies[origin] - 1
        armies = form.amount("armies", 1, spare, spare, "With one left behind, the armies moved")
        return origin, target, armies
