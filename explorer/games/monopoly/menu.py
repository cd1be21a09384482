"""Questions at which a player may do several things, one at a time, before play goes on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from explorer.core.errors import IllegalMove, suggest
from explorer.core.forms import Form, filled, in_order
from explorer.core.questions import InParts
from explorer.core.table import Table
from explorer.core.view import View

from .board import dollars

ROLL, END = "roll", "end"
MOST_ACTIONS = 200  # at one question, so that nobody can mortgage and lift for ever

Details = tuple[Any, ...]


class Action:
    """Something on a menu. The rule of the same name carries it out: `(table, seat, *details)`."""

    name: str

    def obstacle(self, menu: Menu) -> str | None:
        """Why it cannot be done now, whatever its details."""
        return None

    def fields(self, menu: Menu, form: Form) -> Details:
        """The fields that follow the action's name."""
        return ()

    def label(self, menu: Menu, details: Details) -> str:
        raise NotImplementedError


def too_dear(view: View, seat: int, cost: int, what: str) -> str | None:
    cash = view.monopoly.cash[seat]
    return f"{what} costs {dollars(cost)}, and you have {dollars(cash)}." if cash < cost else None


class DeedAction(Action):
    """Something done with one of a player's own deeds."""

    def fields(self, menu: Menu, form: Form) -> Details:
        track, objection = menu.view.monopoly.track, partial(self.objection, menu.view, menu.seat)
        return (form.place("deed", track.deeds, objection, read=track.deed_named),)

    def objection(self, view: View, seat: int, deed: str) -> str | None:
        """All that can stand in its way."""
        own = view.monopoly.owner.get(deed) == seat
        return self.refusal(view, seat, deed) if own else f"{deed} is not yours."

    def refusal(self, view: View, seat: int, deed: str) -> str | None:
        raise NotImplementedError


class Menu(InParts):
    """Answer with `done` to go on, or with an action and its details: ("mortgage", "Boardwalk")."""

    done: str = END
    stamina = 2
    debt = 0  # what the player must raise here
    is_over = False  # whether the last action left nothing to ask

    @property
    def actions(self) -> Sequence[Action]:
        raise NotImplementedError

    @property
    def by_name(self) -> Mapping[str, Action]:
        return _by_name(*self.actions)

    def fields(self, form: Form) -> Any:
        actions = _by_name(*self.actions)
        name = form.pick("action", actions, read=self.action_named)
        if name not in actions:
            return self.done
        action = actions[name]
        if reason := action.obstacle(self):
            raise IllegalMove(reason)
        return name, *action.fields(self, form)

    def action_named(self, name: object) -> str:
        known = [self.done, *self.by_name]
        if not isinstance(name, str):
            raise IllegalMove(
                f"Answer {self.done!r}, or an action and its details, such as "
                f"{self.options[-1]!r}; not {name!r}."
            )
        if name not in known:
            raise IllegalMove(f"You cannot {name!r} now. {suggest(name, known)}")
        return str(name)

    def permits(self, name: str, deed: str) -> bool:
        """Whether this is a legal order about a deed: what `check` finds, without the reason."""
        for action in self.actions:
            if action.name == name and isinstance(action, DeedAction):
                view, seat = self.view, self.seat
                own = view.monopoly.owner.get(deed) == seat
                return own and not action.refusal(view, seat, deed)
        return False

    def check(self, answer: Any) -> Any:
        if type(answer) is str and answer == self.done and self.passing:
            return answer
        if type(answer) is tuple and len(answer) == 2:
            name, deed = answer  # most orders are about a deed, and only a bad one needs the form
            if type(name) is type(deed) is str and self.permits(name, deed):
                return answer
        return filled(self.fields, answer)

    @property
    def options(self) -> Sequence[Any]:
        return [self.done, *self.orders()] if self.passing else [*self.orders()]

    def describe(self, order: Any) -> str:
        name, *details = in_order(order)
        return self.by_name[name].label(self, tuple(details))


@lru_cache(maxsize=32)
def _by_name(*actions: Action) -> Mapping[str, Action]:
    return {action.name: action for action in actions}


def carry_out(table: Table, seat: int, order: Details) -> None:
    """Call the rule that has the action's name."""
    rule = getattr(table.rules, order[0])
    if len(order) == 2:
        rule(table, seat, order[1])  # far quicker than a call with a star
    else:
        rule(table, seat, *order[1:])


def attend(table: Table, seat: int, menu: Menu) -> Any:
    """Carry out a player's actions until they are done or roll, and return that last answer."""
    actions = 0
    while type(answer := table.ask(seat, menu)) is not str and answer[0] != ROLL:
        carry_out(table, seat, answer)
        if menu.is_over or (actions := actions + 1) == MOST_ACTIONS:
            return menu.done
    return answer
