"""A run of figures as the changes from each to the next, which `replay.js` applies.

A patch is one of: `[SET, value]`; `[KEYS, {key: patch}, [dropped keys]]`;
`[ITEMS, length, {index: patch}]`; and `[PIECES, [numbers]]`, a line with gaps. Such a line outlines
territories, whose rings move from one owner's line to another's, so each ring is stored once.
"""

from itertools import groupby
from typing import Any

SET, KEYS, ITEMS, PIECES = range(4)
Patch = list[Any]
_ABSENT = object()
_LONG = 60  # items in a line that is worth cutting up


class Patcher:
    def __init__(self) -> None:
        self._pieces: dict[tuple[Any, ...], int] = {}

    @property
    def pieces(self) -> list[tuple[Any, ...]]:
        return list(self._pieces)

    def patch(self, old: Any, new: Any) -> Patch:
        if isinstance(new, dict):
            before = old if isinstance(old, dict) else {}
            changed = {
                key: self.patch(was, value)
                for key, value in new.items()
                if (was := before.get(key, _ABSENT)) is not value and was != value
            }
            return [KEYS, changed, [key for key in before if key not in new]]
        if not isinstance(new, list | tuple):
            return [SET, new]
        if _is_line(new):
            return [PIECES, self._numbers(new)]
        items = old if isinstance(old, list | tuple) and not _is_line(old) else ()
        moved = [
            index
            for index, value in enumerate(new)
            if index >= len(items) or (items[index] is not value and items[index] != value)
        ]
        if 2 * len(moved) >= len(new) and not any(isinstance(v, dict | list | tuple) for v in new):
            return [SET, new]
        was = dict(enumerate(items))
        return [ITEMS, len(new), {at: self.patch(was.get(at), new[at]) for at in moved}]

    def _numbers(self, line: Any) -> list[int]:
        runs = (tuple(run) for _, run in groupby(line, key=lambda value: value is None))
        return [self._pieces.setdefault(run, len(self._pieces)) for run in runs]


def _is_line(items: Any) -> bool:
    return len(items) > _LONG and items[-1] is None and isinstance(items[0], int | float)
