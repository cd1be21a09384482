"""All that a function could do, read from every instruction of it and of whatever it can reach.

This is a list of what is known to be harmless, and not a search for harm: an instruction, a
built-in, a library or an object that is not listed here is reported as `unknown`. No branch is
left out for being rare.
"""

import builtins
import dis
import re
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import filterfalse
from operator import countOf, itemgetter
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

# None of these fetches an attribute by its name, or runs text as code.
# fmt: off
_BUILT_INS = {
    "abs", "all", "any", "bin", "bool", "callable", "chr", "dict", "divmod", "enumerate", "filter",
    "float", "format", "frozenset", "hasattr", "hash", "hex", "int", "isinstance", "iter", "len",
    "list", "map", "max", "min", "next", "object", "ord", "pow", "print", "range", "repr",
    "reversed", "round", "set", "slice", "sorted", "str", "sum", "tuple", "zip",
}
_LIBRARIES = {
    "bisect", "_bisect", "collections", "_collections", "decimal", "fractions", "functools",
    "_functools", "heapq", "_heapq", "itertools", "json", "math", "numpy", "pandas", "re", "scipy",
    "statistics", "textwrap",
}
_CHANGERS = {
    "add", "append", "clear", "discard", "extend", "insert", "pop", "popitem", "remove", "reverse",
    "setdefault", "shuffle", "sort", "update",
}
# fmt: on
_WAYS_OUT = re.compile(r"_.*|(gi|ag|cr|tb)_frame|sys|os|builtins|operator|ctypes|eval|query")
_HARMLESS_STEPS = re.compile(
    r"(LOAD|STORE|DELETE)_(FAST.*|DEREF)|LOAD_(CONST|SMALL_INT|CLOSURE|ASSERTION_ERROR)|NOP|RESUME"
    r"|LOAD_COMMON_CONSTANT|(POP|JUMP|BUILD|UNARY|FORMAT|UNPACK|RETURN|CALL|BINARY|END)(_.*)?|SEND"
    r"|(COMPARE|IS|CONTAINS)_OP|(GET|FOR)_ITER|(LIST|SET|DICT|MAP)_(APPEND|EXTEND|ADD|UPDATE|MERGE)"
    r"|COPY|SWAP|PUSH_(NULL|EXC_INFO)|PRECALL|KW_NAMES|MAKE_(CELL|FUNCTION)|COPY_FREE_VARS|TO_BOOL"
    r"|SET_FUNCTION_ATTRIBUTE|YIELD_VALUE|LIST_TO_TUPLE|CONVERT_VALUE|RERAISE|RAISE_VARARGS|GET_LEN"
    r"|CHECK_EXC_MATCH|MATCH_(SEQUENCE|MAPPING|KEYS)"
)
_STORES = ("STORE_SUBSCR", "DELETE_SUBSCR", "STORE_SLICE", "IN_PLACE")
_READERS = frozenset({"copy", "count", "get", "index", "items", "keys", "values"})
_VARIABLES = ("LOAD_FAST", "LOAD_DEREF")
_ATOMS = (*_VARIABLES, "LOAD_CONST", "LOAD_SMALL_INT", "LOAD_GLOBAL")


class Step(NamedTuple):
    op: str
    name: Any = None


def steps(code: CodeType) -> Iterator[Step]:
    """The instructions of this code and of the functions inside it, alike in every Python."""
    for each in dis.get_instructions(code):
        op = each.opname.replace("_BORROW", "").replace("LOAD_METHOD", "LOAD_ATTR")
        if each.is_jump_target:
            yield Step("NOP")  # what comes before this need not have run
        if pair := re.fullmatch(r"(\w+_FAST)_(\w+_FAST)", op):
            yield from map(Step, pair.groups(), each.argval)
        elif op == "BINARY_OP":
            in_place = "IN_PLACE" if each.argrepr.endswith("=") else op
            yield Step("BINARY_SUBSCR" if each.argrepr == "[]" else in_place)
        elif op not in ("EXTENDED_ARG", "NOT_TAKEN"):
            yield Step("LOAD_FAST" if op == "LOAD_FAST_CHECK" else op, each.argval)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from steps(constant)


class Reading:
    """What some code could do, with special care for the containers in the attributes `fields`.

    `methods` are the game's own by name, which are read too if the code names them.
    """

    def __init__(
        self, function: object, fields: Collection[str], methods: Mapping[str, Sequence[object]]
    ) -> None:
        self.unknown: list[str] = []  # what it uses that cannot be followed
        self.attributes: set[str] = set()  # that it reads
        self.assigned: set[str] = set()  # attributes that it sets
        self.rules: set[str] = set()  # that it takes from `table.rules`
        self.written: set[str] = set()  # fields whose items it sets
        self.loose: set[str] = set()  # fields that it hands on, to be changed by anything
        self.changes_containers = False
        self._fields, self._methods = fields, methods
        self._seen: dict[int, object] = {}
        self._value(function, "its code")

    def _value(self, value: Any, name: str) -> None:
        kind = type(value)
        if kind in (type(None), bool, int, float, str, bytes, range) or id(value) in self._seen:
            return
        self._seen[id(value)] = value
        parts = _parts(value)
        if _home(value) in _LIBRARIES:
            self.changes_containers = True
        elif kind is FunctionType:
            self._function(value)
        elif parts is None:
            self.unknown.append(name)
        for part in parts or ():
            self._value(part, name)

    def _function(self, function: FunctionType) -> None:
        code = function.__code__
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # the variable has no value yet
                self._value(cell.cell_contents, name)
        self._value((function.__defaults__, function.__kwdefaults__, vars(function)), code.co_name)
        listed = [*steps(code), Step("NOP")]
        for at, (op, name) in enumerate(listed):
            if op == "LOAD_ATTR":
                self._attribute(name, listed[at - 1], listed[at + 1])
            elif op == "STORE_ATTR":
                self.assigned.add(name)
            elif op == "LOAD_GLOBAL" and name in function.__globals__:
                self._value(function.__globals__[name], name)
            elif (op, name) == ("LOAD_GLOBAL", "getattr") and (known := _spelt(listed[at + 1 :])):
                self._attribute(known, listed[at], listed[at])
                self.loose.update({known}.intersection(self._fields))
            elif op == "LOAD_GLOBAL":
                if name not in _BUILT_INS and not _is_error(getattr(builtins, name, None)):
                    self.unknown.append(name)
            elif op == "IMPORT_NAME" and name.partition(".")[0] in _LIBRARIES:
                self.changes_containers = True
            elif op == "IMPORT_FROM":
                self._attribute(name, listed[at - 1], listed[at + 1])
            elif op in _STORES:
                self.changes_containers = True
            elif not _HARMLESS_STEPS.fullmatch(op):
                self.unknown.append(name if isinstance(name, str) else op.lower())
        self._follow_fields(listed)

    def _attribute(self, name: str, before: Step, after: Step) -> None:
        if before == ("LOAD_ATTR", "rules"):
            self.rules.add(name)
        elif name == "rules" and after.op == "LOAD_ATTR":
            return
        elif name == "rules" or (_WAYS_OUT.fullmatch(name) and name not in self._methods):
            self.unknown.append(name)
        else:
            self.attributes.add(name)
            self.changes_containers |= name in _CHANGERS
            for method in self._methods.get(name, ()):
                self._value(method, name)

    def _follow_fields(self, listed: list[Step]) -> None:
        """Note each use of a field, under its own name or a variable's, that is no plain read."""
        waiting = [(Step("LOAD_ATTR", field), field) for field in self._fields]
        for load, field in waiting:
            for at in (at for at, step in enumerate(listed) if step == load):
                op, name = listed[at + 1]
                if op in ("STORE_FAST", "STORE_DEREF"):
                    loads = [(Step(each, name), field) for each in _VARIABLES]
                    waiting += [each for each in loads if each not in waiting]
                elif (use := _use(listed[at + 1 :])) != "read":
                    (self.written if use == "write" else self.loose).add(field)


def _spelt(after: list[Step]) -> str | None:
    """The name in `getattr(variable, "name")`, with or without a simple default."""
    match after:
        case [(holder, _), ("LOAD_CONST", str(name)), *rest] if holder in _VARIABLES:
            default = rest[0].op in _ATOMS
            op, count = rest[default]
            return name if op in ("PRECALL", "CALL") and count == 2 + default else None
    return None


def _use(after: list[Step]) -> str:
    """What these steps do with the container that was just fetched."""
    op, name = after[0]
    if op in ("GET_ITER", "CONTAINS_OP") or (op == "LOAD_ATTR" and name in _READERS):
        return "read"
    if op == "LOAD_ATTR" and name in _CHANGERS:
        return "write"
    above = 0  # values on top of it, while its key is worked out
    for op, name in after:
        if op in _ATOMS:
            above += 1
        elif above > 1 and op in ("BINARY_SUBSCR", "BINARY_OP"):
            above -= 1
        elif above == 1 and op == "BINARY_SUBSCR":
            return "read"
        elif above == 1 and (op in ("STORE_SUBSCR", "DELETE_SUBSCR") or (op, name) == ("COPY", 2)):
            return "write"
        elif not (above and op == "LOAD_ATTR"):
            break
    return "loose"


def _home(value: Any) -> str:
    """The package that a module, a function, a class or an object comes from."""
    if isinstance(value, ModuleType):
        return value.__name__.partition(".")[0]
    if isinstance(value, FunctionType):  # `functools.wraps` gives it another's `__module__`
        return str(value.__globals__.get("__name__")).partition(".")[0]
    named = isinstance(value, type | type(len))
    return str((value if named else type(value)).__module__).partition(".")[0]


def _is_error(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Exception)


def _is_generated(member: Any) -> bool:
    """Whether Python wrote this method of a dataclass or a named tuple."""
    function = getattr(member, "__wrapped__", member)
    return isinstance(function, FunctionType) and (
        function.__code__.co_qualname.startswith("__create_fn__.")
        or _home(function).startswith(("namedtuple_", "dataclasses"))
    )


def _parts(value: Any) -> list[Any] | None:
    """All that can be reached through a value, or None if there is no telling."""
    kind = type(value)
    if kind is FunctionType or isinstance(value, ModuleType):
        return None
    if kind is itemgetter or value is itemgetter or value is countOf:
        return []
    if kind is MethodType:
        return [value.__func__, value.__self__]
    if kind is partial:
        return [value.func, value.args, value.keywords]
    if kind is property:
        return [value.fget, value.fset, value.fdel]
    if hasattr(value, "__wrapped__"):  # a cache, a static method or a class method
        return [value.__wrapped__]
    if _home(value) in ("builtins", "collections"):
        if isinstance(value, dict):
            return [*value, *value.values(), getattr(value, "default_factory", None)]
        if isinstance(value, list | tuple | set | frozenset | deque):
            return list(value)
        name = getattr(value, "__name__", "")
        return [] if name in _BUILT_INS and value is getattr(builtins, name) else None
    if kind is SimpleNamespace:
        return list(vars(value).values())
    if kind is type and _home(value) not in _LIBRARIES:
        members = [each for each in vars(value).items() if each[0] != "__annotate_func__"]
        own = [each for name, each in members if callable(each) or not name.startswith("__")]
        return [*filterfalse(_is_generated, own), *value.__bases__]
    if (hasattr(value, "__dict__") or hasattr(value, "_fields")) and _home(value) not in _LIBRARIES:
        items = [*value.items()] if isinstance(value, dict) else []
        items += value if isinstance(value, list | tuple | set | frozenset) else ()
        return [kind, getattr(value, "__dict__", None), *items]
    return None
