"""What a user's function does and uses, as a fingerprint and as text that a person can read.

Both are the same for the same code and values in any process, cell or line. A pickle is not: it
holds file names, line numbers, one Python's bytecode, and sets in the order of their hashes.
"""

import dis
import re
import sys
from collections import Counter, deque
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, partial
from hashlib import sha256
from itertools import islice
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

from explorer.core.origins import is_users
from explorer.core.sources import compiled, instructions, written

MOST_USES = 50  # that are kept as text; the fingerprint covers all
LONGEST_VALUE, LONGEST_CODE = 200, 2_000
NO_SOURCE = "-"
_PLAIN = {type(None), bool, int, float, complex, str, bytes, range}
_GENERATORS = {"Random", "SystemRandom", "RandomState", "Generator"}


@dataclass(frozen=True)
class Fingerprint:
    values: str  # a digest of all the data that the function and its helpers reach
    written: str  # of their syntax, or NO_SOURCE
    compiled: str  # of their bytecode, which is compared only for want of the source
    python: str  # that compiled it
    uses: Mapping[str, str] = field(default_factory=dict)  # values and helpers' source, by name
    here: str = ""  # a digest of what means something in this process only
    reads_module: bool = False  # of the user's, which is not frozen

    @property
    def digest(self) -> str:
        return f"{self.values} {self.written} {self.compiled} {self.python}"

    @property
    def identity(self) -> tuple[str, ...]:
        return self.values, self.compiled if self.written == NO_SOURCE else self.written, self.here

    def same_code(self, other: "Fingerprint") -> bool:
        """False only if the two are known to differ."""
        if NO_SOURCE not in (self.written, other.written):
            return self.written == other.written
        return self.python != other.python or self.compiled == other.compiled

    def matches(self, other: "Fingerprint") -> bool:
        elsewhere = not (self.here and other.here)
        same_values = self.values == other.values and (elsewhere or self.here == other.here)
        return same_values and self.same_code(other)


def fingerprint(function: object) -> Fingerprint:
    reader = _Reader(function)
    reader.note("" if isinstance(function, FunctionType) else "the rule", function)
    while reader.waiting:
        reader.read(*reader.waiting.popleft())
    sources = [written(code) for code in reader.codes]
    return Fingerprint(
        _digest(reader.values),
        _digest(each.syntax for each in sources if each) if all(sources) else NO_SOURCE,
        _digest(map(compiled, reader.codes)),
        str(sys.implementation.cache_tag),
        dict(islice(reader.uses.items(), MOST_USES)),
        _digest(reader.here),
        reader.reads_module,
    )


def _digest(texts: Iterable[str]) -> str:
    return sha256("\0".join(texts).encode("utf-8", "backslashreplace")).hexdigest()[:16]


def _cut(text: str, most: int) -> str:
    """Text of bounded length that still differs when the whole does."""
    return text if len(text) <= most else f"{text[: most - 21]}... #{_digest([text])}"


class _Reader:
    """Goes through all that a function reaches, in an order that depends on names alone."""

    def __init__(self, root: object) -> None:
        self.values: list[str] = []
        self.codes: list[CodeType] = []
        self.here: list[str] = []
        self.uses: dict[str, str] = {}
        self.reads_module = False
        self.waiting: deque[tuple[str, Any]] = deque()  # the user's functions and classes
        self._root = root
        self._labels: Counter[str] = Counter()
        self._texts: dict[int, tuple[object, str]] = {}  # the value is kept, to keep its id

    def note(self, name: str, value: object, attributes: Iterable[str] = ()) -> None:
        text = self._text(value)
        if name:
            self.values.append(f"{name}={text}")
            obvious = re.fullmatch(rf"(\w+\.)?{re.escape(name.rpartition('.')[2])}", text)
            if not (isinstance(value, ModuleType) or obvious):
                self._show(name, text)
        if isinstance(value, ModuleType) and is_users(value):
            self.reads_module = True
            for each in sorted(vars(value).keys() & attributes):
                self.note(f"{name}.{each}", vars(value)[each], {*attributes} - {each})

    def _show(self, name: str, text: str) -> None:
        if len(self.uses) < MOST_USES and self.uses.get(name := name[:100]) != text:
            self.uses[f"{name} ({len(self.uses) + 1})" if name in self.uses else name] = text

    def read(self, label: str, value: Any) -> None:
        self.values.append(f"in {label}")
        if isinstance(value, type):
            self.values += map(self._text, value.__bases__)
            for name, member in sorted(vars(value).items()):
                if _is_written_in_class(name, member):
                    self.note(f"{label}.{name}", member)
            return
        code = value.__code__
        self.codes.append(code)
        used = list(instructions(code))
        if not (source := written(code)):
            loaded = (e.argval for e in used if "CONST" in e.opname or "SMALL_INT" in e.opname)
            constants = ", ".join(repr(e) for e in loaded if type(e) in (int, float, str))
            self._show(f"constants of {label}", _cut(constants, LONGEST_VALUE))
        elif value is not self._root or hasattr(value, "__wrapped__"):
            self._show(f"{label}()", _cut(source.text, LONGEST_CODE))
        names = {each.argval for each in used if each.opcode in dis.hasname}
        loads = {each.argval for each in used if each.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
        outside = {n: value.__globals__[n] for n in loads - {"__name__"} if n in value.__globals__}
        arguments = reversed(code.co_varnames[: code.co_argcount])
        defaults = dict(zip(arguments, reversed(value.__defaults__ or ()), strict=False))
        own = {f"{label}.{name}": each for name, each in vars(value).items() if name[:2] != "__"}
        for found in (outside | _closure(value), defaults, value.__kwdefaults__ or {}, own):
            for name in sorted(found):
                self.note(name, found[name], names)

    def _text(self, value: Any) -> str:
        if type(value) in _PLAIN:
            huge = type(value) is int and value.bit_length() > 10_000  # which repr refuses
            return _cut(hex(value) if huge else repr(value), LONGEST_VALUE)
        if id(value) not in self._texts:
            self._texts[id(value)] = value, "..."  # for what holds itself
            try:
                text = self._described(value)
            except Exception:  # a file, a lock, a widget
                text = f"<{type(value).__name__}>"
                self.here.append(str(id(value)))
            self._texts[id(value)] = value, _cut(text, LONGEST_VALUE)
        return self._texts[id(value)][1]

    def _call(self, name: str, /, *parts: object, **named: object) -> str:
        keywords = (f"{key}={self._text(named[key])}" for key in sorted(named))
        return f"{name}({', '.join([*map(self._text, parts), *keywords])})"

    def _described(self, value: Any) -> str:
        if isinstance(value, ModuleType):
            return value.__name__
        if isinstance(value, FunctionType | type) and is_users(value):
            name = value.__name__
            self._labels[name] += 1
            label = f"{name} ({self._labels[name]})" if self._labels[name] > 1 else name
            self.waiting.append((label, value))
            return label
        if isinstance(value, partial):
            return self._call("partial", value.func, *value.args, **value.keywords)
        if isinstance(value, property | cached_property):
            return self._text(value.fget if isinstance(value, property) else value.func)
        if callable(value) or isinstance(value, classmethod):
            owner = getattr(value, "__self__", None)
            if owner is not None and not isinstance(owner, ModuleType):
                return f"{self._text(owner)}.{value.__name__}"
            inner = getattr(value, "__wrapped__", None) or getattr(value, "pyfunc", None)  # numpy's
            if inner and not is_users(type(value)):
                return self._text(inner)
            if hasattr(value, "__name__") and not is_users(type(value)):
                package = str(getattr(value, "__module__", "")).partition(".")[0].strip("_")
                made = _closure(value) if isinstance(value, FunctionType) else {}
                name = f"{package}.{value.__name__}".removeprefix("builtins.")
                return self._call(name, **made) if made else name
        if not is_users(type(value)):
            return self._collection(value) or self._from_library(value)
        name = self._text(type(value))
        if isinstance(value, Enum):
            return self._call(f"{name}.{value.name}", value.value)
        state: Any = object.__getstate__(value)
        fields = {**(state[0] or {}), **state[1]} if isinstance(state, tuple) else state or {}
        base = [repr(value)] if isinstance(value, int | float | str) else []
        content = self._collection(value) or "".join(base)
        return self._call(name, **_uncached(value, fields)) + content

    def _collection(self, value: Any) -> str | None:
        if isinstance(value, Mapping):
            # One that is filled from a set is in another order in each process.
            keys = [(self._text(key), item) for key, item in value.items()]
            self.here += (key for key, _ in keys)
            pairs = [(key, self._text(item)) for key, item in sorted(keys, key=lambda k: k[0])]
            if factory := getattr(value, "default_factory", None):  # merely reading adds keys
                blank = self._text(factory())
                pairs = [*(pair for pair in pairs if pair[1] != blank), ("...", blank)]
            return f"{{{', '.join(map(': '.join, pairs))}}}"
        if isinstance(value, Set):
            by_name = sorted(value, key=lambda each: getattr(each, "__name__", ""))
            return f"{{{', '.join(sorted(map(self._text, by_name)))}}}"
        if isinstance(value, list | tuple | deque):
            items = ", ".join(map(self._text, value))
            return f"({items})" if isinstance(value, tuple) else f"[{items}]"
        return None

    def _from_library(self, value: Any) -> str:
        kind = type(value)
        name, package = kind.__name__, kind.__module__.partition(".")[0]
        if name in _GENERATORS:  # no rule may draw from it
            return f"<{name}>"
        if isinstance(value, SimpleNamespace):
            return self._call("namespace", **vars(value))
        if package == "pandas" and hasattr(value, "to_numpy"):
            return self._call(name, value.to_numpy(), *getattr(value, "axes", ()))
        if package == "numpy" and hasattr(value, "tolist"):
            if value.size > 10_000 and not value.dtype.hasobject:
                return f"array{value.shape} #{sha256(value.tobytes()).hexdigest()[:16]}"
            return self._text(value.tolist())
        if package == "explorer" and hasattr(value, "to_data"):
            return self._call(name, value.to_data())
        readable = package == "explorer" or package in sys.stdlib_module_names
        if readable and " at 0x" not in repr(value):
            return repr(value)
        if package == "explorer":
            raise TypeError(name)
        recipe: list[Any] = [*copy(value).__reduce_ex__(4), None]
        return self._call(name, *recipe[1], _uncached(value, recipe[2]))


def _closure(function: FunctionType) -> dict[str, Any]:
    found = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # the variable has no value yet
            found[name] = cell.cell_contents
    return found


def _uncached(value: object, state: Any) -> Any:
    """An object's attributes, less those that only show what it has been asked."""
    if not isinstance(state, dict):
        return state
    return {
        name: each
        for name, each in state.items()
        if not (isinstance(getattr(type(value), name, None), cached_property) or "_cache" in name)
    }


def _is_written_in_class(name: str, member: object) -> bool:
    """Python and its dataclasses, enums and named tuples add members, which vary by version."""
    if isinstance(member, FunctionType) and name != "__annotate_func__":
        return is_users(member) and "__create_fn__" not in member.__code__.co_qualname
    added = name.startswith("_") and (name.endswith("_") or name in ("_abc_impl", "_make"))
    return not added and type(member).__name__ not in ("member_descriptor", "_tuplegetter")
