"""Mustering, moving and attacking, by clicks on the map."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from explorer.app import kit
from explorer.app.controls import Control
from explorer.core.errors import IllegalMove
from explorer.core.forms import named
from explorer.core.words import counted
from explorer.draw.scene import Mark

from ..fights import odds_in_words
from ..orders import not_held
from ..state import Force
from ..words import house

_LABELS = ("Troops", "Knights", "Catapults")


class Muster(Control):
    def start(self) -> None:
        self.most = min(max(self.question.due.values()), self.question.troops)
        self.troops = self.most

    def hint(self) -> str:
        return "Click a lit territory."

    def widgets(self) -> Sequence[Any]:
        amount = kit.slider("At most", self.troops, 1, self.most)
        return [self.watch(amount, partial(setattr, self, "troops"))] if self.most > 1 else []

    def marks(self, board: str) -> Mapping[Any, Mark]:
        return {name: Mark(f"+{self.question.check(name)[1]}") for name in self.question.options}

    def click(self, board: str, place: Any) -> None:
        self.answer((place, min(self.question.check(place)[1], self.troops)))


class WithForce(Control):
    """A control in which the person says how many troops, knights and catapults go."""

    force: list[int]

    def sliders(self, least: int, most: Force) -> list[Any]:
        def choose(index: int, number: int) -> None:
            self.force[index] = number
            self.redraw(widgets=False)

        limits = zip(_LABELS, (least, 0, 0), most, strict=True)
        return [
            self.watch(kit.slider(label, self.force[index], low, high), partial(choose, index))
            for index, (label, low, high) in enumerate(limits)
            if high > low
        ]


class Occupy(WithForce):
    def start(self) -> None:
        self.force = list(self.question.most)

    def marks(self, board: str) -> Mapping[Any, Mark]:
        return {}

    def widgets(self) -> Sequence[Any]:
        go = self.button("Move in", lambda: self.answer(tuple(self.force)), primary=True)
        return [*self.sliders(self.question.least, self.question.most), go]


class Route(WithForce):
    """Click an origin, then a target; then say who goes, and whether by land or by ship."""

    fewest_troops = 0
    clause = "W6"

    def start(self) -> None:
        self.routes = [option for option in self.question.options if option]
        self.origin: str | None = None
        self.target: str | None = None

    def targets(self) -> list[str]:
        return [to for start, to in self.routes if start == self.origin and to != start]

    def most(self, target: str, ships: int | None) -> Any:
        """The checked order that sends all that can go."""
        return self.question.check((self.origin, target, None, None, None, ships))

    def ways(self, target: str) -> list[int]:
        """The numbers of ships with which the target can be reached; 0 is by land."""
        found = []
        for ships in range(max(self.view.westeros.ships.values()) + 1):
            try:
                found.append(self.most(target, ships)[5])
            except IllegalMove:
                continue
        return found

    def aim(self, target: str, ships: int | None = None) -> None:
        if ships is None and (ways := self.ways(target)) and 0 not in ways:
            adjacent = target in self.view.westeros.adjacent[self.origin]
            ships = ways[-1] if adjacent else None
        order = self.most(target, ships)
        self.target, self.ships, self.limit = target, order[5], order[2:5]
        self.force = list(self.limit)
        self.redraw()

    def hint(self) -> str:
        if self.target:
            return f"From {self.origin} to {self.target}."
        if self.origin:
            return f"From {self.origin}: click a lit target."
        return "Click a lit territory to start from." if self.routes else "No piece can go."

    def prospect(self, target: str) -> str:
        return ""

    def marks(self, board: str) -> Mapping[Any, Mark]:
        if not self.origin:
            return {origin: Mark() for origin, target in self.routes if origin != target}
        lit = [self.target] if self.target else self.targets()
        marks = {each: Mark(self.prospect(each), each == self.target) for each in lit}
        return {self.origin: Mark(chosen=True)} | marks

    def starts_again(self, place: str) -> bool:
        """Whether a click there picks a new origin, when one is picked already."""
        return False

    def click(self, board: str, place: Any) -> None:
        if place == self.origin:
            self.cancel()
        elif self.origin and not self.starts_again(place):
            self.aim(place)
        else:
            place = named(place, self.view.board.neighbors)
            if reason := not_held(self.view, self.question.seat, self.clause, place):
                raise IllegalMove(reason)
            self.origin, self.target = place, None
            self.redraw()

    def cancel(self) -> None:
        self.origin = self.target = None
        self.redraw()

    def widgets(self) -> Sequence[Any]:
        if not self.target:
            cancel = [self.button("Cancel", self.cancel)] if self.origin else []
            return [*self.shortcuts(), *cancel, self.option(None)]
        ways = [(f"By {counted(n, 'ship')}" if n else "By land", n) for n in self.ways(self.target)]
        way = [] if ways == [("By land", 0)] else [kit.dropdown(ways, self.ships)]
        for menu in way:
            self.watch(kit.styled(menu, "rx-way"), partial(self.aim, self.target))
        sliders = self.sliders(max(self.ships * self.fewest_troops, self.fewest_troops), self.limit)
        return [*sliders, *way, *self.orders(), self.button("Cancel", self.cancel)]

    def shortcuts(self) -> list[Any]:
        return []

    def orders(self) -> list[Any]:
        raise NotImplementedError

    def order(self, label: str, *more: Any, primary: bool = False) -> Any:
        def give() -> None:
            self.answer((self.origin, self.target, *self.force, self.ships, *more))

        return self.button(label, give, primary)


class Move(Route):
    def prospect(self, target: str) -> str:
        return "" if target in self.view.westeros.adjacent[self.origin] else "by ship"

    def orders(self) -> list[Any]:
        return [self.order("Sail" if self.ships else "Move", primary=True)]


class Attack(Route):
    fewest_troops = 1
    clause = "W9"

    def starts_again(self, place: str) -> bool:
        return bool(self.view.westeros.owner[place] == self.question.seat)

    def prospect(self, target: str) -> str:
        force = tuple(self.force) if target == self.target else self.most(target, None)[2:5]
        return odds_in_words(self.view, *self.question.match(self.origin, target, force))

    def hint(self) -> str:
        if not self.target:
            return super().hint()
        realm, target = self.view.westeros, self.target
        if target == self.origin:
            return f"{self.question.label((target, target))}: {self.prospect(target)} to win."
        words = [f"From {self.origin} to {target}: {self.prospect(target)} to win in the field."]
        if self.ships and realm.ships.get(target):
            words.append("Its ships may meet yours first.")
        if realm.has_citadel(target):
            words.append("The defenders may retreat to their citadel.")
        if realm.allied(self.question.seat, realm.owner[target]):
            words.append(f"This breaks your alliance with {house(self.view, realm.owner[target])}.")
        return " ".join(words)

    def shortcuts(self) -> list[Any]:
        """A button for each sally or assault, which has no second place to click."""

        def pick(territory: str) -> None:
            self.origin = territory
            self.aim(territory)

        sieges = [route for route in self.routes if route[0] == route[1]]
        return [self.button(self.question.label(each), partial(pick, each[0])) for each in sieges]

    def orders(self) -> list[Any]:
        verb = "Sail and attack" if self.ships else "Attack"
        return [self.order(verb, primary=True), self.order("Roll by roll", 0, True)]
