"""The built-in rule sets. Each module here has a `DESIGN`, loaded when first asked for."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from explorer.engine.design import Design
from explorer.engine.errors import unknown
from explorer.engine.ruleset import RuleSet

_SIMPLEST_FIRST = ("risk", "ironhack", "monopoly", "riskopoly", "scrabbleship")
_FOUND = sorted(module.name for module in iter_modules(__path__))
NAMES = tuple(dict.fromkeys([*(name for name in _SIMPLEST_FIRST if name in _FOUND), *_FOUND]))
FLAGSHIP = "scrabbleshipopolyrisk" if "scrabbleshipopolyrisk" in NAMES else "risk"


def design(name: str) -> Design:
    if not isinstance(name, str) or name not in NAMES:
        raise unknown("rule set", name, NAMES)
    found: Design = import_module(f"explorer.games.{name}").DESIGN
    return found


@cache
def _as_written(name: str) -> RuleSet:
    return RuleSet(design(name))


def as_written(name: str) -> RuleSet:
    """A built-in rule set with its defaults. It is shared, so that its tables are built once."""
    return _as_written(design(name).name)
