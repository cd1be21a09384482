"""Plain data, and its way to JSON and back: tuples stay tuples, and keys keep their types."""

import marshal
import math
from typing import Any

from explorer.core.errors import RulesError

Json = Any
SCALARS = frozenset({type(None), bool, int, float, str})
_TUPLE, _PAIRS, _FLOAT = "$tuple", "$pairs", "$float"


def encode(value: Any) -> Json:
    kind = type(value)
    if kind is str or kind is int or value is None or kind is bool:
        return value
    if kind is float:
        return value if math.isfinite(value) else {_FLOAT: repr(value)}
    if kind is list:
        return [encode(item) for item in value]
    if kind is tuple:
        return {_TUPLE: [encode(item) for item in value]}
    if kind is dict:
        if all(type(key) is str and not key.startswith("$") for key in value):
            return {key: encode(item) for key, item in value.items()}
        return {_PAIRS: [[encode(key), encode(item)] for key, item in value.items()]}
    raise TypeError(f"a {kind.__name__}")


def decode(value: Json) -> Any:
    if type(value) is list:
        return [decode(item) for item in value]
    if type(value) is not dict:
        return value
    if _TUPLE in value:
        return tuple(decode(item) for item in value[_TUPLE])
    if _PAIRS in value:
        return {decode(key): decode(item) for key, item in value[_PAIRS]}
    if _FLOAT in value:
        return float(value[_FLOAT])
    return {key: decode(item) for key, item in value.items()}


def plain(value: Any, what: str) -> Any:
    """A deep copy in which numpy's numbers and text are Python's. `what` names it in a refusal."""
    kind = type(value)
    if kind in SCALARS:
        return value
    if kind is dict:
        if SCALARS.issuperset(map(type, value.values())) and SCALARS.issuperset(map(type, value)):
            return value.copy()
        return {plain(key, what): plain(item, what) for key, item in value.items()}
    if kind is list or kind is tuple:
        if SCALARS.issuperset(map(type, value)):
            return value[:]
        return kind([plain(item, what) for item in value])
    if getattr(value, "ndim", None) == 0 and type(value.item()) in SCALARS:
        return value.item()
    raise RulesError(
        f"{what} holds a {kind.__name__}. Use only dicts, lists, tuples, text, plain numbers and "
        "None."
    )


def exactly(value: Any) -> bytes:
    """Equal only for values that are alike in their types and in the order of their keys too."""
    return marshal.dumps(value, 2)
