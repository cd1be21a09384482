"""What changed in plain data, so that a step costs what it changed and not the size of the map.

A change is `(path, value)` to set, `(path,)` to delete a key, or `(path, start, stop, items)` to
splice a list. A path is the keys and indices that lead there from the top.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import compress, count
from operator import ne
from typing import Any

from explorer.core.plain import SCALARS, exactly, plain

Change = tuple[Any, ...]
Path = tuple[Any, ...]


def catch_up(known: dict[Any, Any], live: dict[Any, Any], what: str) -> list[Change]:
    """Make `known` equal to `live` again, and say how. Freeze the changes before the next call."""
    found: list[Change] = []
    try:
        if known != live and not _follow_dict(known, live, (), found, what):
            copy = plain(live, what)
            known.clear()
            known.update(copy)
            found.append(((), known))
    except ValueError:
        plain(live, what)  # it may be an array, which cannot even be compared
        raise
    return found


def _follow_dict(old: Any, new: Any, path: Path, found: list[Change], what: str) -> bool:
    """False if the keys have been reordered, which no change can say."""
    keys = [*new]
    if [*old] != keys:
        kept = [key for key in old if key in new]
        if kept != keys[: len(kept)]:
            return False
        for key in [key for key in old if key not in new]:
            del old[key]
            found.append(((*path, key),))
        for key in plain(keys[len(kept) :], what):
            old[key] = plain(new[key], what)
            found.append(((*path, key), old[key]))
    _follow(old, new, compress(keys, map(ne, old.values(), new.values())), path, found, what)
    return True


def _follow_list(old: Any, new: Any, path: Path, found: list[Change], what: str) -> bool:
    """False if most of it has changed."""
    if len(old) == len(new):
        changed = [*compress(count(), map(ne, old, new))]
        if len(changed) * 2 > len(new):
            return False
        _follow(old, new, changed, path, found, what)
        return True
    shorter = min(len(old), len(new))
    start, tail = shorter, 0  # the items that stay at the front, and at the back
    if old[:shorter] != new[:shorter]:
        start = _first_difference(old, new, shorter)
        tail = min(_first_difference(reversed(old), reversed(new), shorter), shorter - start)
    stop, items = len(old) - tail, plain(new[start : len(new) - tail], what)
    old[start:stop] = items
    found.append((path, start, stop, items))
    return True


def _first_difference(old: Iterable[Any], new: Iterable[Any], otherwise: int) -> int:
    return next(compress(count(), map(ne, old, new)), otherwise)


def _follow(
    old: Any, new: Any, changed: Iterable[Any], path: Path, found: list[Change], what: str
) -> None:
    """Bring these items of a dict or list up to date."""
    for key in changed:
        value, there = new[key], (*path, key)
        if (kind := type(value)) not in SCALARS:
            follow = _FOLLOWERS.get(kind) if kind is type(old[key]) else None
            if follow and follow(old[key], value, there, found, what):
                continue
            value = plain(value, what)
        old[key] = value
        found.append((there, value))


_FOLLOWERS: dict[type, Callable[..., bool]] = {dict: _follow_dict, list: _follow_list}


def exact_changes(known: dict[str, Any], live: dict[str, Any], what: str) -> list[Change]:
    """The fields that differ even only in a type or an order of keys, which `==` overlooks."""
    with suppress(ValueError):  # it holds what is not plain data
        if exactly(known) == exactly(live):
            return []
    live = plain(live, what)
    if [*known] != [*live]:
        return [((), live)]
    return [((key,), value) for key, value in live.items() if exactly(known[key]) != exactly(value)]


def patched(value: Any, changes: Iterable[Change]) -> Any:
    """Make the changes, in place where that is possible."""
    for path, *change in changes:
        holder = value
        for key in path if len(change) == 3 else path[:-1]:
            holder = holder[key]
        if len(change) == 3:
            holder[change[0] : change[1]] = change[2]
        elif not change:
            del holder[path[-1]]
        elif path:
            holder[path[-1]] = change[0]
        else:
            value = change[0]
    return value
