"""Rules: named functions whose docstrings are the rulebook, gathered in chapters.

In a docstring, `{name}` is a parameter's value and `{group:Title}` lists a group of them. A
paragraph may open with conditions, as `[cards=fixed]`, `[cards!=none]`, `[missions]` or
`[not missions]`, and then with `Ruling:` if it is our reading and not the author's rule.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any, Literal, TypeVar

from explorer.core.fixed import FixedModule

F = TypeVar("F", bound=Callable[..., Any])
How = Literal["replace", "wrap", "on", "remark"]


@dataclass(frozen=True)
class Rule:
    """A function and its place in a rule set.

    "replace" makes it the rule called `target`. "wrap" puts it round that rule, which it gets as
    its first argument. "on" runs it after each event of the kind `target`.
    A "remark" is text alone.
    """

    how: How
    target: str
    name: str
    function: Callable[..., Any]
    text: str
    chapter: str
    clause: str = ""
    source: str | None = None  # kept for a user's own rule, and only for those

    @property
    def own(self) -> bool:
        return self.source is not None


class Chapter:
    """A heading of the rulebook. Its decorators do what a user's `replace`, `wrap` and `on` do."""

    def __init__(self, title: str) -> None:
        self.title = title
        self._rules: list[Rule] = []

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules)

    def rule(self, clause: str = "") -> Callable[[F], F]:
        """Add a rule under the function's name, in place of any earlier rule of that name."""
        return self._adder("replace", None, clause)

    def wrap(self, rule: str, clause: str = "") -> Callable[[F], F]:
        return self._adder("wrap", rule, clause)

    def on(self, event: str, clause: str = "") -> Callable[[F], F]:
        return self._adder("on", event, clause)

    def remark(self, clause: str, text: str) -> None:
        """Add rulebook text about something that other rules already do."""
        self._rules.append(Rule("remark", "", clause, _nothing, text, self.title, clause))

    def _adder(self, how: How, target: str | None, clause: str) -> Callable[[F], F]:
        def add(function: F) -> F:
            name, text = function.__name__, inspect.getdoc(function) or ""
            self._rules.append(Rule(how, target or name, name, function, text, self.title, clause))
            return function

        return add


def _nothing() -> None:
    pass


def in_force(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """Drop what was replaced, with whatever wrapped it. A replacement takes the old one's place."""
    kept: list[Rule] = []
    for rule in dict.fromkeys(rules):
        outdated = [
            index
            for index, old in enumerate(kept)
            if rule.how == "replace" and old.how != "on" and old.target == rule.target
        ]
        for index in reversed(outdated):
            del kept[index]
        kept.insert(outdated[0] if outdated else len(kept), rule)
    return tuple(kept)


def functions(rules: Iterable[Rule], guarded: bool = False) -> ModuleType:
    """The rules in force, by name: `table.rules.reinforcements(table, seat)`.

    Python calls a plain module's functions fastest, so only users' code gets a `guarded` one.
    """
    module = FixedModule("rules") if guarded else ModuleType("rules")
    named = vars(module)
    for rule in rules:
        if rule.how == "replace":
            named[rule.target] = rule.function
        elif rule.how == "wrap":
            named[rule.target] = partial(rule.function, named[rule.target])
    return module


def listeners(rules: Iterable[Rule]) -> dict[str, tuple[Callable[..., None], ...]]:
    """The rules that run after each kind of event."""
    found: dict[str, tuple[Callable[..., None], ...]] = {}
    for rule in rules:
        if rule.how == "on":
            found[rule.target] = (*found.get(rule.target, ()), rule.function)
    return found
