"""A user's own rules and parameters: checked when added, named when they fail, text in files."""

import inspect
import keyword
import math
import re
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from numbers import Real
from tokenize import TokenError
from typing import Any, NoReturn

from explorer.core.book import How, Rule
from explorer.core.errors import CannotFork, IllegalMove, RuleFailed, RulesError, suggest
from explorer.core.fingerprints import Fingerprint, fingerprint
from explorer.core.frozen import CHANCE, Frozen
from explorer.core.params import Param, Params, Value, as_whole
from explorer.core.sources import written
from explorer.core.state import Section
from explorer.core.words import listed

HOUSE_RULES = "House rules"
MOST_OWN = 200  # rules, parameters, fields of state or kinds of support, each
_TRIALS = 100
_LARGEST = 10**12


class Guard:
    """Calls the frozen copy of a user's function, and names it if it fails.

    `signature` is that of the call. The function gets every argument in order, whatever it calls
    them and whichever the caller left out.
    """

    def __init__(self, name: str, frozen: Frozen, signature: inspect.Signature) -> None:
        self.name, self.frozen, self._signature = name, frozen, signature
        self._count = len(signature.parameters)
        self._gives = _written(signature.return_annotation)
        # Results of a rule without a table are tabulated, so its first calls are made twice.
        self._trials = _TRIALS if "params" in signature.parameters else 0
        self._erratic = False
        self.as_added = fingerprint(frozen.master)

    @property
    def fingerprint(self) -> Fingerprint:
        stale = self.as_added.reads_module
        return fingerprint(self.frozen.master) if stale else self.as_added

    @property
    def function(self) -> Callable[..., Any]:
        """The function as it was written, to be read and never called."""
        return self.frozen.master

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        frozen, changed = self.frozen, None
        if kwargs or len(args) != self._count:
            call = self._signature.bind(*args, **kwargs)
            call.apply_defaults()
            args, kwargs = call.args, call.kwargs
        try:
            if frozen.watching:
                result, changed = frozen.call_watched(*args, **kwargs)
            else:
                result = frozen.function(*args, **kwargs)
            if self._trials and not changed:
                self._erratic = self._erratic or result != frozen.function(*args, **kwargs)
                self._trials -= not self._erratic
                changed = CHANCE if self._erratic else None
        except (RuleFailed, IllegalMove, CannotFork):
            raise
        except Exception as error:
            raise self._failure(error) from error
        if changed:
            raise self._leak(changed)
        if self._gives == "tuple[int, int]" and not _is_pair(result):
            raise RuleFailed(f"Your rule {self.name!r} must return two numbers, not {result!r}.")
        return self._checked(result) if result is None or self._gives == "int" else result

    def _checked(self, result: object) -> int | None:
        if self._gives == "int" and (number := as_whole(result)) is not None:
            return number
        if self._gives == "int" and result is not None:
            raise RuleFailed(f"Your rule {self.name!r} must return a whole number, not {result!r}.")
        if self._gives not in ("", "Any", "NoReturn") and "None" not in self._gives.split(" | "):
            raise RuleFailed(f"Your rule {self.name!r} returned nothing. Return its {self._gives}.")
        return None

    def _failure(self, error: Exception) -> RuleFailed:
        hint = ""
        if type(error) is NameError:
            hint = ". A rule sees only what was defined when it was added."
        elif isinstance(error, AttributeError) and isinstance(error.obj, Params | Section):
            hint = f". {suggest(error.name, vars(error.obj))}"
        return RuleFailed(f"Your rule {self.name!r} failed: {type(error).__name__}: {error}{hint}")

    def _leak(self, changed: str) -> RuleFailed:
        if changed == CHANCE:
            return RuleFailed(
                f"Your rule {self.name!r} draws chance of its own, so its games could not be "
                "repeated nor its odds worked out. Use table.roll(), or in combat the rule 'dice'."
            )
        return RuleFailed(
            f"Your rule {self.name!r} changes {changed!r}, which lives outside the game and would "
            "leak from one game into the next. Count with table.tally(), keep data in a field "
            "from rules.with_state(), and draw chance with table.roll()."
        )


def check_apart(rules: Iterable[Rule]) -> None:
    """Refuse rules that were added as different versions, but read one value in a module."""
    added: dict[object, Fingerprint] = {}
    for guard in (rule.function for rule in rules if isinstance(rule.function, Guard)):
        first = added.setdefault(guard.fingerprint.identity, guard.as_added)
        if first.identity != guard.as_added.identity:
            names = [
                name for name, text in first.uses.items() if guard.as_added.uses.get(name) != text
            ]
            raise RulesError(
                f"Your rule {guard.name!r} reads {listed(names) or 'a value'} from a module, so "
                "every version of it would play by the latest value. Make that a parameter, with "
                "rules.with_param, and tweak it."
            )


def _is_pair(result: object) -> bool:
    return isinstance(result, tuple | list) and len(result) == 2


class SupportGuard(Guard):
    """Wraps `battle_support`, and adds what the user's function says under one name."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        support = args[0](*args[1:], **kwargs)
        value = super().__call__(*args[1:], **kwargs)
        plain = value.item() if hasattr(value, "item") else value
        if not isinstance(plain, int | None):
            raise RuleFailed(
                f"Your support {self.name!r} must be True, False or a whole number, not {value!r}."
            )
        return {**support, self.name: plain} if plain else support


@dataclass(frozen=True, eq=False)
class Inert:
    """Stands for a rule that came from a file as text, and so is never run."""

    name: str
    fingerprint: Fingerprint | None = None  # files of the first release have none

    def __call__(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise RulesError(
            f"The rule {self.name!r} is your own, and files hold it only as text. Define it again, "
            "add it to a rule set, and pass that as rules=... when you open the file."
        )


def call_of(how: How, built_in: Callable[..., Any] | None) -> inspect.Signature:
    """How a function in this place is called."""
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    if built_in is None:
        return inspect.Signature([inspect.Parameter(name, kind) for name in ("table", "event")])
    signature = inspect.signature(built_in)
    with suppress(NameError):  # a type that is imported only for mypy stays a name
        signature = inspect.signature(built_in, eval_str=True)
    first = [inspect.Parameter("original", kind)] if how == "wrap" else []
    rest = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    gives = _written(signature.return_annotation) or signature.empty
    return inspect.Signature([*first, *rest], return_annotation=gives)


def in_words(signature: inspect.Signature) -> str:
    """'(table, seat) -> int'."""
    gives = _written(signature.return_annotation)
    return str(signature.replace(return_annotation=signature.empty)) + f" -> {gives}" * bool(gives)


def _written(annotation: object) -> str:
    """A type as it is written in source, without the names of its modules."""
    if annotation is inspect.Signature.empty:
        return ""
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    return re.sub(r"^Optional\[(.*)\]$", r"\1 | None", re.sub(r"(\w+\.)+(?=\w)", "", text))


def own_rule(
    how: How, target: str, function: Callable[..., Any], call: inspect.Signature, support: str = ""
) -> Rule:
    if not callable(function):
        raise RulesError(
            f"A rule must be a function, not {function!r}. Pass it without calling it."
        )
    name = support or getattr(function, "__name__", "<lambda>")
    name = target if name == "<lambda>" else name
    _check_signature(name, function, call)
    guard = (SupportGuard if support else Guard)(name, Frozen(function), call)
    text = (inspect.getdoc(function) or "") if inspect.isroutine(function) else ""
    return Rule(how, target, name, guard, text, HOUSE_RULES, source=source_of(function))


def source_of(function: Callable[..., Any]) -> str:
    code = getattr(function, "__code__", None)
    if code and code.co_name == "<lambda>" and (found := written(code)):
        return found.text  # without the rest of its line
    try:
        return inspect.cleandoc("\n" + inspect.getsource(function))
    except (OSError, TypeError, SyntaxError, TokenError):
        return f"# The source of {getattr(function, '__name__', 'this rule')} was not available."


def _check_signature(name: str, function: Callable[..., Any], call: inspect.Signature) -> None:
    pausing = inspect.isgeneratorfunction, inspect.iscoroutinefunction, inspect.isasyncgenfunction
    if any(test(function) for test in pausing):
        raise RulesError(f"Your rule {name!r} must be a plain function, without yield or async.")
    try:
        own = inspect.signature(function, follow_wrapped=False)
    except ValueError:  # some functions written in C do not tell
        return
    example = call.bind(**dict.fromkeys(call.parameters))
    try:
        own.bind(*example.args, **example.kwargs)
    except TypeError:
        wanted, has = ", ".join(call.parameters), ", ".join(own.parameters)
        raise RulesError(f"Your rule {name!r} must take ({wanted}), not ({has}).") from None


def fingerprint_of(rule: Rule) -> Fingerprint | None:
    return rule.function.fingerprint if isinstance(rule.function, Guard | Inert) else None


def own_identity(rule: Rule) -> tuple[object, ...]:
    """Equal for rules with the same code that read the same values."""
    found = fingerprint_of(rule)
    return rule.how, rule.target, rule.name, rule.text, found.identity if found else rule.source


@dataclass(frozen=True)
class OwnParam(Param):
    """A user's parameter. An end of its range that they left out is only the slider's guess."""

    given_low: float | None = None
    given_high: float | None = None

    def _in_range(self, value: Value) -> bool:
        return Param._in_range(stretched(self, value), value)


def stretched(param: Param, value: Any) -> Param:
    """A parameter with the guessed ends of its range moved out, if need be, to take in a value."""
    low, high = param.low, param.high
    if not isinstance(param, OwnParam) or low is None or high is None or not _is_number(value):
        return param
    if value < low and param.given_low is None:
        return replace(param, low=math.floor(2 * value))
    if value > high and param.given_high is None:
        return replace(param, high=math.ceil(2 * value))
    return param


def own_param(
    name: str,
    default: Any,
    low: Any = None,
    high: Any = None,
    help: str = "",
    choices: Iterable[Value] = (),
    label: str = "",
    setup: bool = False,
) -> OwnParam:
    default, low, high = map(_plain, (default, low, high))
    if not (isinstance(default, bool | str) or _is_number(default)):
        raise RulesError(f"{name} needs a number, True, False or text, not {default!r}.")
    if isinstance(choices, str) or not isinstance(choices, Iterable):
        raise RulesError(f"The choices of {name} must be a list, not {choices!r}.")
    for end in (low, high):
        if end is not None and not (_is_number(end) and _is_number(default)):
            raise RulesError(
                f"low and high are numbers, for a parameter that is one; {name} got {end!r}. "
                f"Write with_param({name!r}, 3, low=0, high=10, help='What it does.')."
            )
    options = [_plain(each) for each in islice(choices, 1000)]
    if _is_number(default) and any(_is_number(n) and n % 1 for n in (low, high, *options)):
        default = float(default)
    param = OwnParam(
        name, default, str(help), group=HOUSE_RULES, label=str(label), setup=bool(setup), own=True,
        given_low=low, given_high=high,
    )  # fmt: skip
    if _is_number(default):
        reach = 1 if isinstance(default, float) and 0 < default < 1 else max(10, 4 * abs(default))
        low = (0 if default >= 0 else -reach) if low is None else low
        high = reach if high is None else high
    if options:
        anything = replace(param, low=-_LARGEST, high=_LARGEST)
        param = replace(param, choices=tuple(dict.fromkeys(map(anything.check, options))))
    else:
        param = replace(param, low=low, high=high)
    param.check(default)
    return param


def _plain(value: Any) -> Any:
    """numpy's scalars as Python's."""
    return value.item() if getattr(value, "ndim", None) == 0 else value


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and abs(value) <= _LARGEST  # type: ignore[operator]


def check_new_name(name: str, what: str, taken: Container[str]) -> None:
    if not (isinstance(name, str) and name.isidentifier()) or keyword.iskeyword(name):
        raise RulesError(f"{name!r} cannot name a {what}. Use letters, digits and underscores.")
    if name in taken or name.startswith("_"):
        raise RulesError(f"The name {name!r} is taken. Choose another for your {what}.")
