"""A private copy of a user's function, with all that it reads from outside itself.

Editing a global afterwards then changes nothing. The copy is also watched: a rule that keeps
count outside the game would carry that from game to game, and differently on each worker.
"""

import dis
import marshal
import pickle
import random
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import copy, deepcopy
from functools import cache, partial
from itertools import pairwise
from types import CellType, CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from explorer.core.loops import LAPS, laps, limited
from explorer.core.origins import is_users
from explorer.core.sources import instructions

_SCALARS = (type(None), bool, int, float, complex, str, bytes, range, ModuleType)
_CACHED = type(cache(len))
_GLOBAL_GENERATOR = vars(random)["_inst"]
_GENERATORS = ("Random", "RandomState", "default_rng")
_SYSTEM_CHANCE = ("SystemRandom", "randbelow")
_BYTES_WATCHED_A_CALL = 2_000  # larger data is looked over less often
CHANCE = "random"  # what `Frozen.changed` reports for a draw from a global generator

Limits = Mapping[CodeType, CodeType]  # code that has loops, and the same with a limit on them


class Variable(NamedTuple):
    """Something outside a function that the function can reach."""

    name: str
    read: Callable[[], Any]
    assigned: bool = False  # by a `global` or `nonlocal` statement


class Frozen:
    def __init__(self, function: Callable[..., Any], limits: Limits | None = None) -> None:
        """`limits` go along to a worker, which may lack the source to work them out from."""
        copier = _Copier({})
        self.master: Callable[..., Any] = copier.copy(function)  # never called, so never changed
        self._limits = limits or {code: twin for code in copier.codes if (twin := limited(code))}
        self._renew()

    def _renew(self) -> None:
        copier = _Copier(self._limits)
        function = self.function = copier.copy(self.master)
        variables = [*copier.variables, Variable("its own attributes", lambda: function)]
        watched = [each for each in variables if each.assigned or _can_change(each.read())]
        self._watched = [(each, _portrait(each.read())) for each in watched]
        self._draws = bool(copier.names & {"random", "Random"})
        self._unseeded = any(map(_has_unseeded_chance, copier.codes))
        self.watching = bool(watched) or self._draws or self._unseeded
        self._every = 1 + sum(len(repr(each)) for _, each in self._watched) // _BYTES_WATCHED_A_CALL
        self._calls = 0

    def call_watched(self, *args: Any, **kwargs: Any) -> tuple[Any, str | None]:
        """The function's result, and the name of what it changed outside itself, if anything."""
        chance = _global_chance() if self._draws else None
        result = self.function(*args, **kwargs)
        if self._unseeded or (self._draws and chance != _global_chance()):
            return result, CHANCE
        due, self._calls = self._calls % self._every == 0, self._calls + 1
        for variable, before in self._watched if due else ():
            if _portrait(variable.read()) != before:
                self._renew()
                return result, variable.name
        return result, None

    def __reduce__(self) -> tuple[object, ...]:
        return Frozen, (self.master, self._limits)


class _Memoised:
    """Stands for `functools.cache`, whose own wrapper can be neither copied nor sent."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.__wrapped__, self._call = function, cache(function)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._call(*args, **kwargs)

    def __reduce__(self) -> tuple[object, ...]:
        return _Memoised, (self.__wrapped__,)


class _Copier:
    """As `deepcopy`, which stops at functions and classes, but going on into the user's own."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.codes: list[CodeType] = []
        self.variables: list[Variable] = []
        self.names: set[str] = set()  # of every global, attribute and import that the code uses
        self._copies: dict[int, tuple[Any, Any]] = {}  # the original is kept, to keep its id

    def copy(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            self.names.update(value.__name__.split("."))
        if isinstance(value, _SCALARS):
            return value
        if id(value) not in self._copies:
            self._note(value, self._made(value))
        return self._copies[id(value)][1]

    def _note(self, value: Any, twin: Any) -> Any:
        """Called before a copy is filled, so that what refers to itself comes to an end."""
        self._copies[id(value)] = value, twin
        return twin

    def _made(self, value: Any) -> Any:
        kind = type(value)
        if kind is FunctionType:
            return self._function(value) if is_users(value) else value
        if isinstance(value, type):
            return self._class(value) if _is_plain_class(value) else value
        if isinstance(getattr(value, "__self__", None), random.Random) or _is_numpy_draw(value):
            self.names.add("random")
            if value.__self__ is _GLOBAL_GENERATOR or _is_numpy_draw(value):
                return value
            return getattr(self._attribute("its generator", value.__self__), value.__name__)
        if kind is MethodType:
            return MethodType(self.copy(value.__func__), self._attribute("self", value.__self__))
        if kind is partial:
            parts = self._attribute("its arguments", (value.args, value.keywords))
            return partial(self.copy(value.func), *parts[0], **parts[1])
        if kind in (_CACHED, _Memoised) and is_users(value.__wrapped__):
            return _Memoised(self.copy(value.__wrapped__))
        if kind in (staticmethod, classmethod):
            return kind(self.copy(value.__func__))
        if kind is property:
            return property(*map(self.copy, (value.fget, value.fset, value.fdel)))
        return self._data(value)

    def _data(self, value: Any) -> Any:
        kind = type(value)
        if kind is tuple:
            return tuple(map(self.copy, value))
        if kind is list:
            twin = self._note(value, [])
            twin += map(self.copy, value)
        elif kind in (dict, defaultdict):
            twin = self._note(value, copy(value))
            twin.update({key: self.copy(item) for key, item in value.items()})
        elif _is_plain_class(kind):
            twin = self._note(value, object.__new__(self.copy(kind)))
            vars(twin).update(self.copy(vars(value)))
        elif kind.__module__.startswith("explorer."):
            twin = value  # rule sets and maps never change
        else:
            try:
                twin = deepcopy(value)
            except Exception:  # a file, a lock, a widget
                twin = value
        return twin

    def _attribute(self, name: str, value: Any) -> Any:
        twin = self.copy(value)
        self.variables.append(Variable(name, lambda: twin))
        return twin

    def _function(self, function: FunctionType) -> FunctionType:
        code, outside = function.__code__, function.__globals__
        named = {*dis.hasname, *dis.hasfree}
        used = [(e.opname, e.argval if e.opcode in named else "") for e in instructions(code)]
        assigned = {name for op, name in used if op in ("STORE_GLOBAL", "STORE_DEREF")}
        self.names.update(part for _, name in used for part in name.split("."))

        space: dict[str, Any] = {n: outside.get(n) for n in ("__name__", "__package__")}
        old_cells = function.__closure__ or ()
        cells = tuple(CellType() for _ in old_cells)
        self.codes.append(code)
        if code in self._limits:
            space[LAPS] = laps
        twin = FunctionType(self._limits.get(code, code), space, function.__name__, None, cells)
        twin.__doc__, twin.__qualname__ = function.__doc__, function.__qualname__
        self._note(function, twin)
        for name in dict.fromkeys(name for op, name in used if op.endswith(("_GLOBAL", "_NAME"))):
            if name in outside:
                space[name] = self.copy(outside[name])
            self.variables.append(Variable(name, partial(space.get, name), name in assigned))
        for name, old, cell in zip(code.co_freevars, old_cells, cells, strict=True):
            with suppress(ValueError):  # the variable has no value yet
                cell.cell_contents = self.copy(old.cell_contents)
                read = partial(getattr, cell, "cell_contents")
                self.variables.append(Variable(name, read, name in assigned))
        twin.__defaults__ = self._attribute("a default argument", function.__defaults__)
        twin.__kwdefaults__ = self._attribute("a default argument", function.__kwdefaults__)
        vars(twin).update(self.copy(vars(function)))
        return twin

    def _class(self, kind: type) -> type:
        twin = type(kind.__name__, tuple(map(self.copy, kind.__bases__)), {})
        self._note(kind, twin)
        for name, value in vars(kind).items():
            if name not in ("__dict__", "__weakref__"):
                special = name.startswith("__") and not isinstance(value, FunctionType)
                setattr(twin, name, value if special else self.copy(value))
        return twin


def _is_plain_class(kind: type) -> bool:
    ancestors = kind.__mro__[:-1]
    own = all(is_users(each) and "__slots__" not in vars(each) for each in ancestors)
    return type(kind) is type and bool(ancestors) and own


def _is_numpy_draw(value: Any) -> bool:
    return type(getattr(value, "__self__", None)).__name__ == "RandomState"


def _has_unseeded_chance(code: CodeType) -> bool:
    """Whether it makes a generator without a seed, or draws from the system's."""
    steps = [each for each in instructions(code) if each.opname not in ("PUSH_NULL", "PRECALL")]
    return any(
        name.argval in _SYSTEM_CHANCE
        or (name.argval in _GENERATORS and (then.opname, then.arg) == ("CALL", 0))
        for name, then in pairwise(steps)
        if name.opcode in dis.hasname
    )


def _global_chance() -> tuple[object, ...]:
    numpy = sys.modules.get("numpy.random")
    return random.getstate(), numpy and _portrait(numpy.get_state())


def _can_change(value: Any) -> bool:
    if isinstance(value, tuple | frozenset):
        return any(map(_can_change, value))
    if isinstance(value, FunctionType):
        return is_users(value) and bool(vars(value))
    if isinstance(value, type):
        return _is_plain_class(value)
    mutable = list, dict, set, deque, bytearray, SimpleNamespace, Iterator, random.Random
    numeric = type(value).__module__.startswith("numpy") and not callable(value)
    return isinstance(value, mutable) or numeric or _is_plain_class(type(value))


def _portrait(value: Any, depth: int = 8) -> object:
    """What a value holds now, in a form that can be kept and compared."""
    with suppress(ValueError):
        return marshal.dumps(value, 2)
    if isinstance(value, ModuleType) or type(value).__module__.startswith("explorer."):
        return _portrait(value.__wrapped__) if isinstance(value, _Memoised) else value
    if depth == 0:
        return None
    inner = partial(_portrait, depth=depth - 1)
    if isinstance(value, FunctionType):
        return value.__code__, inner(vars(value))
    if isinstance(value, MethodType | staticmethod | classmethod):
        return inner(value.__func__)
    if isinstance(value, partial | property):
        return inner(value.func if isinstance(value, partial) else value.fget)
    if isinstance(value, type) and _is_plain_class(value):
        return [(k, inner(item)) for k, item in vars(value).items() if not k.startswith("__")]
    if isinstance(value, Mapping):
        # Merely reading a defaultdict adds keys.
        blank = inner(factory()) if (factory := getattr(value, "default_factory", None)) else None
        return [(key, seen) for key, item in value.items() if (seen := inner(item)) != blank]
    if isinstance(value, list | tuple | deque):
        return [*map(inner, value)]
    if isinstance(value, SimpleNamespace) or _is_plain_class(type(value)):
        return inner(type(value)), inner(vars(value))
    with suppress(Exception):
        return pickle.dumps(value)  # compared, never loaded
    return id(value)
