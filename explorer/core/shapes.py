"""Holding state to the types that its section declares, after a user's rule has changed it."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from math import isfinite
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from explorer.core.errors import RulesError, suggest
from explorer.core.params import as_whole
from explorer.core.plain import SCALARS, plain
from explorer.core.state import Section

Fit = Callable[[Any, str], Any]  # the value as its declared type, given where it stands
_WORDS = {int: "a whole number", float: "a number", str: "text", bool: "True or False"}


def tidy(name: str, section: Section) -> None:
    """Turn numpy's numbers and the like of 3.0 into plain ones, and refuse what does not fit.

    Lists and dicts are changed in place, since a rule may be holding them.
    """
    kind: type = type(section)
    values, fits = vars(section), _fits(kind)
    if fits and values.keys() != fits.keys():
        odd = next(iter(values.keys() ^ fits.keys()))
        if odd in fits:
            raise RulesError(f"table.{name}.{odd} is gone.")
        raise RulesError(f"table.{name} has no field {odd!r}. {suggest(odd, fits)}")
    for field, value in values.items():
        where = f"table.{name}.{field}"
        try:
            values[field] = fits.get(field, _anything)(value, where)
        except RecursionError:
            raise RulesError(f"{where} holds itself.") from None


@cache
def _fits(kind: type) -> dict[str, Fit]:
    if not is_dataclass(kind):
        return {}
    hints = get_type_hints(kind)
    return {name: _fit(hints[name]) for name in kind.__dataclass_fields__ if name in vars(kind())}


def _fit(hint: Any) -> Fit:
    kind, inner = get_origin(hint), get_args(hint)
    if hint in _WORDS:
        return lambda value, where: _scalar(hint, value, where)
    if kind is UnionType and len(inner) == 2 and inner[1] is NoneType:
        some = _fit(inner[0])
        return lambda value, where: None if value is None else some(value, where)
    if kind is dict:
        fits = _fit(inner[0]), _fit(inner[1])
        return lambda value, where: _dict(value, where, {inner[0]}, {inner[1]}, *fits)
    if kind is list:
        item = _fit(inner[0])
        return lambda value, where: _list(value, where, {inner[0]}, item)
    if kind is tuple:
        items = [_fit(each) for each in inner if each is not ...]
        return lambda value, where: _tuple(value, where, items, ... in inner)
    return _anything


def _anything(value: Any, where: str) -> Any:
    if type(value) is dict:
        return _dict(value, where, SCALARS, SCALARS, _anything, _anything)
    if type(value) is list:
        return _list(value, where, SCALARS, _anything)
    if type(value) is tuple and not SCALARS.issuperset(map(type, value)):
        return tuple(_anything(each, where) for each in value)
    return plain(value, where)


def _scalar(kind: type, value: Any, where: str) -> Any:
    if type(value) is kind:
        return value
    value = plain(value, where)
    if (
        kind is int
        and (number := int(value) if type(value) is bool else as_whole(value)) is not None
    ):
        return number
    if type(value) is kind or (kind is float and type(value) is int and isfinite(value)):
        return value
    if kind is bool and value in (0, 1):
        return bool(value)
    raise RulesError(f"{where} must be {_WORDS[kind]}, not {value!r}.")


def _dict(value: Any, where: str, keys: Any, items: Any, key: Fit, item: Fit) -> Any:
    """`keys` and `items` are types that need no closer look."""
    if type(value) is not dict:
        raise RulesError(f"{where} must be a plain dict, not a {type(value).__name__}.")
    if not (keys >= {*map(type, value)} and items >= {*map(type, value.values())}):
        fitted = {key(k, f"A key of {where}"): item(v, f"{where}[{k!r}]") for k, v in value.items()}
        value.clear()
        value.update(fitted)
    return value


def _list(value: Any, where: str, items: Any, item: Fit) -> Any:
    if type(value) is not list:
        raise RulesError(f"{where} must be a list, not a {type(value).__name__}.")
    if not items >= {*map(type, value)}:
        value[:] = [item(each, f"{where}[{index}]") for index, each in enumerate(value)]
    return value


def _tuple(value: Any, where: str, items: list[Fit], any_length: bool) -> Any:
    if not isinstance(value, tuple | list) or not (any_length or len(value) == len(items)):
        size = "" if any_length else f" of {len(items)}"
        raise RulesError(f"{where} must be a tuple{size}, not {value!r}.")
    fits = items * len(value) if any_length else items
    return tuple(fit(each, where) for fit, each in zip(fits, value, strict=True))
