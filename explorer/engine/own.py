"""A user's own rules: guarded, so that a failure names the rule, and kept as text for files."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

from explorer.engine.book import How, Rule
from explorer.engine.errors import IllegalMove, RuleFailed, RulesError

HOUSE_RULES = "House rules"


@dataclass(frozen=True, eq=False)
class Guard:
    """Calls a user's function, and names it if it fails."""

    name: str
    function: Callable[..., Any]

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return self.function(*args, **kwargs)
        except (RuleFailed, IllegalMove):
            raise
        except Exception as error:
            raise RuleFailed(
                f"Your rule {self.name!r} failed: {type(error).__name__}: {error}"
            ) from error


@dataclass(frozen=True, eq=False)
class Inert:
    """Stands for a rule that came from a file as text, and so is never run."""

    name: str

    def __call__(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise RulesError(
            f"The rule {self.name!r} is your own, and files hold it only as text. Define it again, "
            "add it to a rule set, and pass that as rules=... when you open the file."
        )


def own_rule(how: How, target: str, function: Callable[..., Any]) -> Rule:
    if not callable(function):
        raise RulesError(f"A rule must be a function, not {function!r}.")
    name = getattr(function, "__name__", "<lambda>")
    name = target if name == "<lambda>" else name
    try:
        source = inspect.cleandoc("\n" + inspect.getsource(function))
    except (OSError, TypeError):
        source = f"# The source of {name} was not available."
    text = (inspect.getdoc(function) or "") if inspect.isfunction(function) else ""
    return Rule(how, target, name, Guard(name, function), text, HOUSE_RULES, source=source)
