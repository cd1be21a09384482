"""Changes of owners, armies and cash by hand: checking them, making them, and telling them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from explorer.core.errors import RulesError, suggest, unknown
from explorer.core.params import whole
from explorer.core.view import View
from explorer.core.words import counted, few, listed
from explorer.record.workbench import Workbench, workbenches

EDITED = "edited"  # the kind of the step. No rule emits it or hears it.
MOST_ARMIES, MOST_CASH = 10_000, 10**9
_MOST_TOLD = 7


class Holding(NamedTuple):
    owner: int | None
    armies: int | None  # None for a deed
    nobody: str


class Edit(NamedTuple):
    """Plain data, as it stands in the step's fields."""

    owners: dict[str, int | None]
    armies: dict[str, Any]
    cash: dict[int, int]
    ends_turn: bool = False

    def apply(self, view: View) -> None:
        benches = workbenches(view.rule_set.design)
        for bench in benches:
            if bench.holdings and bench.occupy:
                places = bench.holdings(view)
                owners = {name: seat for name, seat in self.owners.items() if name in places}
                armies = {name: force for name, force in self.armies.items() if name in places}
                if owners or armies:
                    bench.occupy(view, owners, armies)
        for seat, amount in self.cash.items():
            purses(view)[seat] = amount
        for bench in benches:
            if bench.settle:
                bench.settle(view)

    def sentence(self, view: View) -> str:
        """The edit in words, from the position after it."""
        changes = few([*self._changes(view)], _MOST_TOLD, "more changes")
        cut = f" That ends {view.name(view.core.seat)}'s turn." if self.ends_turn else ""
        return f"The position is edited: {'; '.join(changes)}.{cut}"

    def _changes(self, view: View) -> Iterator[str]:
        places = holdings(view)
        for name in {**self.owners, **self.armies}:
            owner, armies, nobody = places[name]
            who = nobody if owner is None else view.name(owner)
            force = f" with {counted(armies, 'army')}" if armies else ""
            yield f"{name} to {who}{force}" if name in self.owners else f"{name}{force}"
        for seat, amount in self.cash.items():
            yield f"{view.name(seat)} has {_bank(view).money.format(amount)}"


def holdings(view: View) -> dict[str, Holding]:
    """The places that can be edited."""
    return {
        name: Holding(*held, bench.nobody)
        for bench in workbenches(view.rule_set.design)
        if bench.holdings
        for name, held in bench.holdings(view).items()
    }


def purses(view: View) -> list[int]:
    """The cash that can be edited, by seat. Empty in a game without money."""
    found = _bank(view).purses
    return found(view) if found else []


def _bank(view: View) -> Workbench:
    return next((each for each in workbenches(view.rule_set.design) if each.purses), Workbench())


def checked_edit(view: View, owners: Any, armies: Any, cash: Any) -> Edit:
    """An edit from a user's arguments."""
    title, places = view.rule_set.design.title, holdings(view)
    owners = _pairs(owners, "owners={'Peru': 0}")
    armies, cash = _pairs(armies, "armies={'Peru': 5}"), _pairs(cash, "cash={0: 500}")
    if not (owners or armies or cash):
        raise RulesError("Say what to edit: owners={'Peru': 0}, armies={'Peru': 5}, cash={0: 500}.")
    if (owners or armies) and not places:
        raise RulesError(f"{title} has no territories at this step.")
    if cash and not purses(view):
        raise RulesError(f"{title} has no cash at this step.")
    for name, _ in (*owners, *armies):
        if name not in places:
            raise unknown("territory", name, places)
    return Edit(
        {str(name): _owner(view, who, places[name].nobody) for name, who in owners},
        {str(name): _force(name, force, places[name]) for name, force in armies},
        {_seat(view, who): whole("Cash", amount, 0, MOST_CASH) for who, amount in cash},
    )


def _pairs(given: Any, example: str) -> list[tuple[Any, Any]]:
    if given is None:
        return []
    if not hasattr(given, "items"):  # a dict, or a column of a table
        raise RulesError(f"Give the changes as a dict, such as {example}, not {given!r}.")
    return list(given.items())


def _owner(view: View, who: Any, nobody: str) -> int | None:
    missing = who is None or str(who) in ("<NA>", "nan")
    named = isinstance(who, str) and who.casefold() == nobody.casefold()
    return None if missing or (named and who not in view.core.names) else _seat(view, who)


def _seat(view: View, who: Any) -> int:
    names = view.core.names
    if not isinstance(who, str):
        return whole("A seat", who, 0, len(names) - 1)
    if who not in names:
        raise RulesError(f"No player is called {who!r}. {suggest(who, names)}")
    return names.index(who)


def _force(name: str, force: Any, held: Holding) -> int | dict[str, int]:
    if held.armies is None:
        raise RulesError(f"{name} takes no armies.")
    if isinstance(force, Mapping):
        return {
            str(kind): whole(f"{kind} on {name}", n, 0, MOST_ARMIES) for kind, n in force.items()
        }
    return whole(f"The armies on {name}", force, 0, MOST_ARMIES)


def by_kind(name: str, force: int | Mapping[str, int], kinds: list[str]) -> Mapping[str, int]:
    """An edit's armies by kind of piece, for a game to set. A bare number is of the first kind."""
    pieces = force if isinstance(force, Mapping) else {kinds[0]: force}
    for kind in pieces:
        if kind not in kinds:
            raise RulesError(f"{name} can hold {listed(kinds)}, but no {kind!r}.")
    return pieces
