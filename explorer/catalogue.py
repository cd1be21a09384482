"""The built-in rule sets. Only the top level and the command line know this list."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial, wraps
from importlib import import_module
from typing import Any

from explorer.core.design import Design, OwnGame
from explorer.core.errors import unknown
from explorer.record.ruleset import RuleSet

NAMES = (
    "risk", "ironhack", "monopoly", "riskopoly", "scrabbleship", "scrabbleshipopolyrisk",
    "subnautica", "westeros",
)  # fmt: skip
FLAGSHIP = "scrabbleshipopolyrisk"


def as_written(name: str) -> RuleSet:
    """A built-in rule set with its defaults. It is shared, so that its tables are built once."""
    if not isinstance(name, str) or name not in NAMES:
        raise unknown("rule set", name, NAMES)
    return _loaded(name)


def base(what: str | OwnGame) -> RuleSet:
    """What a file's rules are built on: a built-in rule set, or the blank for a user's own game."""
    if isinstance(what, OwnGame):
        from explorer.games.own.blank import blank

        return RuleSet(blank(what))
    return as_written(what)


def design(name: str) -> Design:
    return as_written(name).design


@cache
def _loaded(name: str) -> RuleSet:
    written = import_module(f"explorer.games.{name}").DESIGN
    return RuleSet(replace(written, stock=partial(design, name)))


class Catalogue(Mapping[str, RuleSet]):
    """The same as a value, for the app. Each game loads when it is first asked for."""

    def __getitem__(self, name: str | OwnGame) -> RuleSet:
        return base(name)

    def __contains__(self, name: object) -> bool:
        return name in NAMES

    def __iter__(self) -> Iterator[str]:
        return iter(NAMES)

    def __len__(self) -> int:
        return len(NAMES)


def taking_names(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, such that a built-in rule set's name will do for `rules`, `a` and `b`."""
    signature = inspect.signature(function)

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        given = signature.bind_partial(*args, **kwargs)
        for name in ("rules", "a", "b"):
            if isinstance(given.arguments.get(name), str):
                given.arguments[name] = as_written(given.arguments[name])
        if isinstance(several := given.arguments.get("a"), list | tuple):
            given.arguments["a"] = [as_written(e) if isinstance(e, str) else e for e in several]
        return function(*given.args, **given.kwargs)

    return call
