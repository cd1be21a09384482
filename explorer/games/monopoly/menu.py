"""Questions at which a player may do several things, one at a time, before play goes on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove, suggest
from explorer.core.questions import Question
from explorer.core.table import Table
from explorer.core.view import View

from .board import deed_named, dollars

ROLL, END = "roll", "end"
MOST_ACTIONS = 200  # at one question, so that nobody can mortgage and lift for ever

Details = tuple[Any, ...]


class Action:
    """Something on a menu. The rule of the same name carries it out: `(table, seat, *details)`."""

    name: str
    details: tuple[str, ...] = ()

    def candidates(self, menu: Menu) -> Sequence[Details]:
        """The plain cases, legal or not."""
        return [()]

    def check(self, menu: Menu, details: Details) -> Details:
        """The details as plain data, or `IllegalMove` with the reason."""
        raise NotImplementedError

    def label(self, menu: Menu, details: Details) -> str:
        raise NotImplementedError

    def allows(self, menu: Menu, details: Details) -> bool:
        try:
            self.check(menu, details)
        except IllegalMove:
            return False
        return True

    def options(self, menu: Menu) -> list[Details]:
        return [details for details in self.candidates(menu) if self.allows(menu, details)]

    def sample(self, menu: Menu, chance: Stream) -> Details | None:
        options = self.options(menu)
        return chance.pick(options) if options else None


def check_cash(view: View, seat: int, cost: int, what: str) -> None:
    if (cash := view.monopoly.cash[seat]) < cost:
        raise IllegalMove(f"{what} costs {dollars(cost)}, and you have {dollars(cash)}.")


class DeedAction(Action):
    """Something done with one of a player's own deeds."""

    details = ("deed",)

    def candidates(self, menu: Menu) -> Sequence[Details]:
        return [(deed,) for deed in menu.view.monopoly.deeds(menu.seat)]

    def check(self, menu: Menu, details: Details) -> Details:
        view, seat, deed = menu.view, menu.seat, deed_named(details[0])
        if view.monopoly.owner.get(deed) != seat:
            raise IllegalMove(f"{deed} is not yours.")
        self.check_deed(view, seat, deed)
        return (deed,)

    def check_deed(self, view: View, seat: int, deed: str) -> None:
        raise NotImplementedError


class Menu(Question):
    """Answer with `done` to go on, or with an action and its details: ("mortgage", "Boardwalk")."""

    done = END
    done_label = "Done"
    debt = 0  # what the player must raise here

    @property
    def actions(self) -> Sequence[Action]:
        raise NotImplementedError

    @property
    def by_name(self) -> Mapping[str, Action]:
        return {action.name: action for action in self.actions}

    @property
    def is_over(self) -> bool:
        """Whether the last action left nothing to ask."""
        return False

    @property
    def options(self) -> Sequence[Any]:
        return [self.done, *self.action_options()]

    @property
    def default(self) -> Any:
        return self.done

    def action_options(self) -> list[Any]:
        return [
            (action.name, *details) if details else action.name
            for action in self.actions
            for details in action.options(self)
        ]

    def label(self, option: Any) -> str:
        if option == self.done:
            return self.done_label
        name, *details = (option,) if isinstance(option, str) else option
        return self.by_name[name].label(self, tuple(details))

    def check(self, answer: Any) -> Any:
        if type(answer) is str and answer == self.done:
            return answer
        if type(answer) is tuple and answer and type(answer[0]) is str:
            name, details = answer[0], answer[1:]
        else:
            name, details = self._name_and_details(answer)
        for action in self.actions:
            if action.name == name:
                if len(details) != len(action.details):
                    raise IllegalMove(f"Answer with ({', '.join([repr(name), *action.details])}).")
                return (action.name,) + action.check(self, details)  # noqa: RUF005 (twice as fast)
        if name == self.done and not details:
            return self.done
        raise IllegalMove(f"You cannot {name!r} now. {suggest(name, [self.done, *self.by_name])}")

    def _name_and_details(self, answer: Any) -> tuple[str, Details]:
        given = (answer,) if isinstance(answer, str) else answer
        if not (isinstance(given, (tuple, list)) and given and isinstance(given[0], str)):
            raise IllegalMove(
                f"Answer {self.done!r}, or an action and its details, such as "
                f"{self.options[-1]!r}; not {answer!r}."
            )
        return given[0], tuple(given[1:])

    def sample(self, chance: Stream) -> Any:
        actions = list(self.actions)
        chance.shuffle(actions)
        for action in actions[: chance.below(3)]:
            if (details := action.sample(self, chance)) is not None:
                return (action.name, *details)
        return self.default


def attend(table: Table, seat: int, menu: Menu) -> Any:
    """Carry out a player's actions until they are done or roll, and return that last answer."""
    answer, actions = table.ask(seat, menu), 0
    while type(answer) is not str and answer[0] != ROLL:
        getattr(table.rules, answer[0])(table, seat, *answer[1:])
        if menu.is_over or (actions := actions + 1) == MOST_ACTIONS:
            return menu.done
        answer = table.ask(seat, menu)
    return answer
