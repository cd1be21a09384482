"""A user's comments in a rule file. Each is tied to its entry, so that it outlives a rewrite."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from explorer.core.rules import Comment

TOP, END = "top", "end"
# A row of a map, as it is written. There can be megabytes of them, and tomlkit reads slowly.
_ROW = re.compile(r"(?m)^  [\[{][^#\n]*[\]}],\n")


def read_comments(text: str, entry: Callable[[str, str], str]) -> tuple[Comment, ...]:
    """The comments of valid TOML. `entry` names the place of a key under a heading."""
    if "#" not in text:
        return ()
    import tomlkit

    found: list[Comment] = []
    above: list[str] = []
    first = True
    for place, comment in _walk(tomlkit.parse(_ROW.sub("", text)), "", entry):
        if not place:
            above.append(comment)
            continue
        found += [Comment(TOP if first else place, each, False) for each in above]
        found += [Comment(place, comment, True)] * bool(comment)
        above, first = [], False
    return (*found, *(Comment(END, each, False) for each in above))


def _walk(
    container: Any, heading: str, entry: Callable[[str, str], str]
) -> Iterator[tuple[str, str]]:
    """Each entry with the comment beside it, and each comment that stands alone."""
    from tomlkit import items

    for key, item in container.body:
        if isinstance(item, items.Comment):
            yield "", item.trivia.comment.rstrip()
        elif isinstance(item, items.Table | items.AoT):
            for table in item.body if isinstance(item, items.AoT) else [item]:
                inner = entry(heading, key.key) + f" {table.get('name')}" * (table is not item)
                yield inner, table.trivia.comment.rstrip()
                yield from _walk(table.value, inner, entry)
        elif key is not None:
            within = item._iter_items() if isinstance(item, items.Array) else ()
            yield from (
                ("", e.trivia.comment.rstrip()) for e in within if isinstance(e, items.Comment)
            )
            yield entry(heading, key.key), item.trivia.comment.rstrip()


def with_comments(lines: Iterable[tuple[str, str]], comments: Iterable[Comment]) -> Iterator[str]:
    """Lines, each with the place that it is, and the comments put back. None is dropped."""
    waiting: dict[str, list[Comment]] = {}
    for comment in comments:
        waiting.setdefault(comment.place, []).append(comment)
    for place, line in [(TOP, ""), *lines]:
        mine = waiting.pop(place, [])
        beside = [each for each in mine if each.beside][:1]
        yield from [""] * line.startswith("\n")
        yield from (each.text for each in mine if each not in beside)
        yield from ["  ".join([line.lstrip("\n"), *(each.text for each in beside)])] * bool(line)
    yield from [""] * bool(waiting)
    for place, left in waiting.items():
        yield from [f"# On {place.rpartition('.')[2]}, which this file no longer sets:"] * (
            place != END
        )
        yield from (each.text for each in left)
