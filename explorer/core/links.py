"""One list or dict under two names, which a rule may make and plain data cannot say.

A game that is resumed, reopened or forked must go on as it would have, so the links are noted
with the state after each turn, and made again when it is restored.
"""

from collections.abc import Iterator
from typing import Any

from explorer.core.plain import SCALARS
from explorer.core.state import Contents

LINKS = "_links"
Path = tuple[Any, ...]


def note_links(contents: Contents) -> None:
    contents["state"].pop(LINKS, None)
    if links := list(_links(contents, (), {})):
        contents["state"][LINKS] = links


def _links(value: Any, path: Path, seen: dict[int, Path]) -> Iterator[tuple[Path, Path]]:
    if type(value) is not tuple and (first := seen.setdefault(id(value), path)) is not path:
        yield first, path
    elif not SCALARS.issuperset(map(type, value.values() if type(value) is dict else value)):
        for key, item in value.items() if type(value) is dict else enumerate(value):
            if type(item) in (dict, list, tuple):
                yield from _links(item, (*path, key), seen)


def make_links(contents: Contents) -> None:
    for first, other in contents["state"].get(LINKS, ()):
        shared: Any = contents
        for key in first:
            shared = shared[key]
        _put(contents, other, shared)


def _put(holder: Any, path: Path, value: Any) -> Any:
    """The holder with the value at the end of the path. A tuple on the way is made anew."""
    key, rest = path[0], path[1:]
    item = _put(holder[key], rest, value) if rest else value
    if type(holder) is tuple:
        return (*holder[:key], item, *holder[key + 1 :])
    holder[key] = item
    return holder
