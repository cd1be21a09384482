"""Plain data to JSON and back without loss: tuples stay tuples, and keys keep their types."""

import marshal
import math
from collections.abc import Iterable
from typing import Any

from explorer.core.errors import RulesError

Json = Any
_TUPLE, _PAIRS, _FLOAT = "$tuple", "$pairs", "$float"


def encode(value: Any) -> Json:
    kind = type(value)
    if value is None or kind in (str, int, bool):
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


def check_plain(value: Any, what: str) -> None:
    try:
        encode(value)
    except TypeError as error:
        raise RulesError(
            f"{what} holds {error}. Use only dicts, lists, tuples, text, plain numbers and None."
        ) from None


def _same(old: Any, new: Any) -> bool:
    # Stricter than ==, which overlooks the order of keys and takes True for 1.
    return marshal.dumps(old, 2) == marshal.dumps(new, 2)


def _changed(keys: Iterable[Any], old: Iterable[Any], new: Iterable[Any]) -> list[Any]:
    triples = zip(keys, old, new, strict=True)
    return [key for key, was, now in triples if was is not now and not _same(was, now)]


def differences(old: Any, new: Any, path: tuple[Any, ...] = ()) -> list[Json]:
    """What changed, as pairs of a path and the new value there."""
    if _same(old, new):
        return []
    if type(old) is type(new) is dict and list(old) == list(new):
        changed = _changed(new, old.values(), new.values())
        return [each for key in changed for each in differences(old[key], new[key], (*path, key))]
    if type(old) is type(new) is list and len(old) == len(new):
        changed = _changed(range(len(new)), old, new)
        if len(changed) * 2 <= len(new):
            return [each for i in changed for each in differences(old[i], new[i], (*path, i))]
    return [[encode(list(path)), encode(new)]]


def patched(value: Any, changes: list[Json]) -> Any:
    """Apply `differences`, in place where that is possible."""
    for encoded_path, new in changes:
        path = decode(encoded_path)
        if not path:
            value = decode(new)
            continue
        holder = value
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = decode(new)
    return value
