"""Parameters. Sliders, validation, sweeps, rule files and the rulebook all read one declaration."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from numbers import Integral, Real
from sys import intern
from typing import TYPE_CHECKING, Any

from explorer.core.errors import RulesError, suggest, unknown
from explorer.core.fixed import refuse
from explorer.core.words import humanised, listed

Value = bool | int | float | str


@dataclass(frozen=True)
class Param:
    """One number, switch or choice. Its type is that of its default."""

    name: str
    default: Value
    help: str
    low: float | None = None
    high: float | None = None
    choices: tuple[Value, ...] = ()
    group: str = ""
    label: str = ""
    step: float | None = None
    ruling: bool = False  # our reading of a gap, where the author states nothing
    setup: bool = False  # acts only while the game is set up
    own: bool = False  # added by a user
    accept: Callable[[str], str] | None = None  # checks free text; raises RulesError
    players: int | None = None  # counts only in a game of so many
    # What a saved game or run that lacks it was played with, given its other values and its seats.
    formerly: Callable[[Mapping[str, Value], int], Value] | None = None

    @property
    def title(self) -> str:
        return self.label or humanised(self.name)

    @property
    def allowed(self) -> str:
        """What the parameter may be, in words."""
        if isinstance(self.default, bool):
            return "True or False"
        if self.choices:
            return listed(map(repr, self.choices), "or")
        if isinstance(self.default, str):
            return "text"
        kind = "a whole number" if isinstance(self.default, int) else "a number"
        return f"{kind} from {self.low:.10g} to {self.high:.10g}"

    def check(self, value: object) -> Value:
        """The value as this parameter's own plain type, or an error that states what is allowed."""
        plain = self._as_own_type(value)
        if isinstance(plain, str) and not self.choices:
            return self.accept(plain) if self.accept else plain
        if plain is not None and self._in_range(plain):
            return plain
        words = [choice for choice in self.choices if isinstance(choice, str)]
        hint = suggest(value, words) if isinstance(value, str) else ""
        hint = f" {hint}" if hint.startswith("Did you") else ""
        raise RulesError(f"{self.name} must be {self.allowed}, not {value!r}.{hint}")

    def _as_own_type(self, value: object) -> Value | None:
        is_switch = type(value).__name__ == "bool"  # numpy's too
        if isinstance(self.default, bool):
            return bool(value) if is_switch else None
        if isinstance(self.default, str):
            return str(value) if isinstance(value, str) or hasattr(value, "__fspath__") else None
        if isinstance(self.default, int):
            return as_whole(value)
        if is_switch or not isinstance(value, Real) or not -1e300 < value < 1e300:  # type: ignore[operator]
            return None
        return float(value)

    def _in_range(self, value: Value) -> bool:
        if self.choices:
            return value in self.choices
        if isinstance(value, bool | str) or self.low is None or self.high is None:
            return True
        return self.low <= value <= self.high


def as_whole(value: object) -> int | None:
    """3, 3.0 and numpy's 3 are whole numbers; True and '3' are not."""
    if type(value) is int:  # the abstract classes below are slow to ask
        return value
    if isinstance(value, bool) or not isinstance(value, Real):
        return None
    if isinstance(value, Integral):
        return int(value)
    number = float(value)
    return int(number) if math.isfinite(number) and number.is_integer() else None


def whole(name: str, value: object, low: int, high: int) -> int:
    """Check a function's argument that must be a whole number in a range."""
    number = as_whole(value)
    if number is None or not low <= number <= high:
        raise RulesError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}.")
    return number


def group(title: str, *params: Param) -> tuple[Param, ...]:
    """Put parameters under one heading."""
    return tuple(replace(param, group=title) for param in params)


class Params(Mapping[str, Any]):
    """Read-only values, as a mapping and as attributes: `params.army_cost`."""

    def __init__(self, values: Mapping[str, Value]) -> None:
        # A dict of its own, with interned names, makes Python's lookups quickest.
        object.__setattr__(self, "__dict__", {intern(name): values[name] for name in values})

    def __getitem__(self, name: str) -> Any:
        try:
            return self.__dict__[name]
        except KeyError:
            raise KeyError(f"No parameter {name!r}. {suggest(name, self)}") from None

    def __contains__(self, name: object) -> bool:
        return name in vars(self)

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))

    def __setattr__(self, name: str, value: object) -> None:
        raise RulesError(f"Parameters are read-only. Use rules.tweak({name}={value!r}).")

    __delattr__ = refuse

    def __repr__(self) -> str:
        return repr(vars(self))

    if TYPE_CHECKING:  # a real __getattr__ would slow every lookup in the game loop

        def __getattr__(self, name: str) -> Any: ...


def checked(
    declared: Mapping[str, Param], values: Mapping[str, object], what: str = "parameter"
) -> dict[str, Value]:
    """Check named values against their declarations."""
    for name in values:
        if name not in declared:
            raise unknown(what, name, declared)
    return {name: declared[name].check(value) for name, value in values.items()}
