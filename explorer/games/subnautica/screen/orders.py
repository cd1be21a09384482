"""Moving, attacking and pulling by clicking the map, with each exchange shown beforehand."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import ipywidgets as w

from explorer.app import kit
from explorer.app.controls import Control
from explorer.core.errors import IllegalMove
from explorer.core.words import humanised, listed
from explorer.draw.scene import Mark
from explorer.record.game import Game

from .. import reach
from ..bestiary import SWARM, Creature, Stack, bestiary
from ..bots.planner import Planner
from ..fighting import Aims, blows, outcome, powers_used
from ..orders import Order
from ..reach import ATTACK, MOVE, PULL


class Fighter(Control):
    """What attackers and defenders share: aiming strikes, and seeing the result."""

    aims: Aims = None

    def name(self, creature: Creature) -> str:
        return f"{humanised(creature[0])}, {bestiary(self.view.rule_set).left(creature)} hp"

    def aim_menus(self, side: Stack, enemies: Stack, attacking: bool) -> list[Any]:
        """A menu of victims for each strike, starting from the automatic aim."""
        landed = blows(self.view.rule_set, side, enemies, attacking, self.aims)
        victims = [(f"{n + 1}. {self.name(each)}", n) for n, each in enumerate(enemies)]
        menus = [
            kit.dropdown(victims, victim, humanised(species) + " swarm" * (striker == SWARM))
            for (species, _, striker), victim, _ in landed
        ]

        def aim(_: int) -> None:
            self.aims = tuple(menu.value for menu in menus)
            self.redraw(widgets=False)

        return [self.watch(menu, aim) for menu in menus]

    def forecast(self, attackers: Stack, defenders: Stack, attacking: bool) -> str:
        rules = self.view.rule_set
        aims = (self.aims, None) if attacking else (None, self.aims)
        left = [*map(bestiary(rules).describe, outcome(rules, attackers, defenders, aims))]
        mine, theirs = left if attacking else left[::-1]
        used = powers_used(rules, attackers, defenders, aims)
        doubt = not attacking or (self.view.params.defenders_aim and len(attackers) > 1)
        return (
            f"{'If they aim automatically, you' if doubt else 'You'} will be left with {mine}, and "
            f"they with {theirs}.{f' Powers: {listed(used)}.' if used else ''}"
        )


class AimDefenders(Fighter):
    def hint(self) -> str:
        return self.forecast(self.question.attackers, self.question.defenders, False)

    def widgets(self) -> Sequence[Any]:
        menus = self.aim_menus(self.question.defenders, self.question.attackers, False)
        strike = self.button("Strike back", lambda: self.answer(self.aims), primary=True)
        return [kit.row(strike, css="rx-whole-line"), kit.row(*menus, css="rx-party")]

    def marks(self, board: str) -> Mapping[Any, Mark]:
        return {self.question.target: Mark(chosen=True)}


class GiveOrder(Fighter):
    """Click an origin and a target, then the target again. All go that can, unless told not to."""

    def start(self) -> None:
        self.orders = [option for option in self.question.options if option]
        self._select(None, None)

    def _select(self, origin: str | None, target: str | None) -> None:
        self.origin, self.target = origin or "", target or ""
        found = [order for order in self.orders if order[1:3] == (origin, target)]
        self.verb = next((order[0] for order in found if order[0] != PULL), None)
        self.between = [order[3] for order in found if order[0] == PULL]
        party = reach.full_party(self.view, self.origin, self.target) if self.verb else ()
        self.party = Counter(party)
        self.aims, self.aiming = None, False
        self.advance: int | None = None
        self.into: str | None = self.between[0] if self.between else None
        self.prey = reach.prey_on(self.view, self.target)[0] if self.between else None

    @property
    def stack(self) -> Stack:
        return tuple(sorted(self.party.elements()))

    @property
    def enemies(self) -> Stack:
        return tuple(self.view.subnautica.stacks[self.target])

    def order(self) -> Order:
        if self.verb is None:
            return self.pull()
        advance = None if self.advance is None else min(self.advance, len(self.stack))
        details = (advance, self.aims) if self.verb == ATTACK else ()
        return (self.verb, self.origin, self.target, self.stack, *details)

    def pull(self) -> Order:
        return PULL, self.origin, self.target, self.into, self.prey

    def hint(self) -> str:
        if not self.origin:
            return "Click a lit tile to start from." if self.orders else "Nothing more can act."
        describe = bestiary(self.view.rule_set).describe
        if not self.target:
            ready = describe(self.view.subnautica.ready(self.origin))
            return f"Ready on {self.origin}: {ready}. Click a lit target."
        try:
            self.question.check(self.order())
        except IllegalMove as error:
            return str(error)
        if self.verb == ATTACK:
            fight = f"{describe(self.stack)} v {describe(self.enemies)} on {self.target}"
            return f"{fight}. {self.forecast(self.stack, self.enemies, True)}"
        if self.verb == MOVE:
            return f"{describe(self.stack)} to {self.target}. Click it again to go."
        return f"Pull from {self.target} into {self.into}."

    def marks(self, board: str) -> Mapping[Any, Mark]:
        if not self.origin:
            return {order[1]: Mark() for order in self.orders}
        marks = {
            order[2]: Mark("" if self.target else self._promise(order))
            for order in reversed(self.orders)
            if order[1] == self.origin
        }
        if self.target:
            marks[self.target] = Mark(chosen=True)
        pulled_into = {self.into: Mark("into", True)} if self.into else {}
        return marks | pulled_into | {self.origin: Mark(chosen=True)}

    def extra(self, board: str) -> str:
        return self.target

    def _promise(self, order: Order) -> str:
        """Whether all that can attack would take a tile."""
        if order[0] != ATTACK:
            return "pull" if order[0] == PULL else ""
        party, enemies = reach.full_party(self.view, *order[1:]), self.view.subnautica.stacks
        survivors, holdouts = outcome(self.view.rule_set, party, enemies[order[2]])
        return "✓" if survivors and not holdouts else "✗"

    def click(self, board: str, place: Any) -> None:
        if not isinstance(place, str):  # the key beside the map
            return
        if place == self.target:
            self.answer(self.order())
            return
        holder = self.view.subnautica.owner[place]
        if place in self.between:
            self.into = place
        elif place == self.origin:
            self._select(None, None)
        elif any(order[1:3] == (self.origin, place) for order in self.orders):
            self._select(self.origin, place)
        elif any(order[1] == place for order in self.orders):
            self._select(place, None)
        elif self.origin and holder != self.question.seat:
            hostile = reach.is_hostile(self.view, self.origin, place)
            self.question.check((ATTACK if hostile else MOVE, self.origin, place))  # says why not
        else:
            foreign = reach.not_held(self.view, self.question.seat, place)
            raise IllegalMove(foreign or reach.why_stuck(self.view, place))
        self.redraw()

    def widgets(self) -> Sequence[Any]:
        if not self.target:
            spread = self._sweep("Spread out", Planner.settle, "One creature to each free tile")
            march = self._sweep("All to the front", Planner.march, "Bring the rear forward")
            return [*spread, *march, self.option(None, primary=not self.orders)]
        buttons, inputs = [], []
        if self.verb:
            buttons.append(self.button(self.verb.title(), lambda: self.answer(self.order()), True))
            inputs += self._party_sliders()
        if self.verb == ATTACK:
            inputs += self._attack_inputs()
        if self.between:
            buttons.append(self.button("Pull", lambda: self.answer(self.pull()), not self.verb))
            prey = dict.fromkeys(reach.prey_on(self.view, self.target))
            menu = kit.dropdown([(self.name(each), each) for each in prey], self.prey, "Prey")
            inputs.append(self.watch(menu, partial(setattr, self, "prey")))
        cancel = self.button("Cancel", lambda: self.click("", self.origin))
        return [kit.row(*buttons, cancel, css="rx-whole-line"), kit.row(*inputs, css="rx-party")]

    def _party_sliders(self) -> list[Any]:
        able = Counter(reach.able(self.view, self.origin, self.target))
        least, spare = int(len(able) == 1), reach.spare(self.view, self.origin)
        limits = {each: min(count, spare) for each, count in able.items()}

        def send(creature: Creature, count: int) -> None:
            self.party[creature], self.aims = count, None
            self.redraw(widgets=self.aiming)

        return [
            self.watch(
                kit.slider(self.name(each), self.party[each], least, most), partial(send, each)
            )
            for each, most in limits.items()
            if most > least
        ]

    def _attack_inputs(self) -> list[Any]:
        most = len(reach.full_party(self.view, self.origin, self.target))
        chosen = most if self.advance is None else min(self.advance, most)
        advance = kit.slider("Move in, at most", chosen, 0, most)
        inputs = [self.watch(advance, partial(setattr, self, "advance"))]
        if len(self.enemies) > 1:
            by_hand = w.Checkbox(self.aiming, description="Aim each strike", indent=False)
            inputs.append(self.watch(by_hand, self._set_aiming))
        aiming = self.aiming and self.stack
        return inputs + (self.aim_menus(self.stack, self.enemies, True) if aiming else [])

    def _set_aiming(self, aiming: bool) -> None:
        self.aiming, self.aims = aiming, None
        self.redraw()

    def _sweep(self, label: str, plan: Callable[[Planner], None], tip: str) -> list[Any]:
        """A button that gives many moves at once, if there are any to give."""
        planner = Planner(self.view, self.question.seat, {}, 0)
        plan(planner)

        def give(game: Game) -> None:
            for order in planner.orders:
                if game.question and game.question.kind == self.question.kind:
                    game.answer(order)

        if not planner.orders:
            return []
        return [kit.button(self.session, label, lambda: self.session.move(give), tooltip=tip)]
