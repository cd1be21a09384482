"""The sizes of army beyond which the rule `dice` is sure to give the same dice.

The rule is asked about "this many or more". If it only compares that with smaller numbers, its
answer holds for all those armies at once. Any other use, such as `attackers >= 2 * defenders`,
means that it must be asked about each pair of armies.
"""

from collections.abc import Callable
from math import ceil, floor
from operator import eq, ge, gt, le, lt, ne
from typing import Any, NoReturn

NONE = 10**18  # no plateau
_HIGHEST = 200


class _Undecided(BaseException):
    """The rule needs to know more. No `except Exception` in it can stop this."""


def _comparison(test: Callable[[Any, Any], bool]) -> Callable[[Any, object], bool]:
    def compare(self: "_AtLeast", other: Any) -> bool:
        if type(other) not in (int, float) or not -NONE < other < _HIGHEST:
            self._give_up()
        enough = ceil(other) if test in (ge, lt) else floor(other) + 1
        if self._least >= enough:
            return test(self._least, other)
        self._needed = max(self._needed, enough)
        raise _Undecided

    return compare


class _AtLeast:
    """Any number from `least` up. It is no `int`, so nothing can read a value from it unnoticed."""

    def __init__(self, least: int) -> None:
        self._least = self._needed = least

    def _give_up(self, *_: object) -> NoReturn:
        self._needed = NONE
        raise _Undecided

    __class__ = property(_give_up)  # `isinstance` asks for it

    def __bool__(self) -> bool:
        return True


for _test in (eq, ne, lt, le, gt, ge):
    setattr(_AtLeast, f"__{_test.__name__}__", _comparison(_test))
_ARITHMETIC = "add sub mul truediv floordiv mod divmod pow lshift rshift and or xor"
_OTHER_USES = "getattr hash repr str format index int float neg pos abs invert round trunc"
for _use in (*_OTHER_USES.split(), *(r + each for each in _ARITHMETIC.split() for r in ("", "r"))):
    setattr(_AtLeast, f"__{_use}__", _AtLeast._give_up)


def plateau(dice: Callable[[Any, Any], object]) -> tuple[int, int]:
    """From how many attackers, and how many defenders, `dice(attackers, defenders)` stays put."""
    rows = columns = 1
    while max(rows, columns) < NONE:
        many, crowd = _AtLeast(rows), _AtLeast(columns)
        edge: list[tuple[Any, Any]] = [(many, crowd)]
        edge += [*((many, d) for d in range(1, columns)), *((a, crowd) for a in range(1, rows))]
        try:
            for a, d in edge:
                plain = dice(rows if a is many else a, columns if d is crowd else d)
                if hash(throw := dice(a, d)) != hash(plain) or throw != plain:
                    return NONE, NONE
        except _Undecided:
            pass
        except Exception:  # a real fault shows again with the real numbers
            return NONE, NONE
        if (many._needed, crowd._needed) == (rows, columns):
            return rows, columns
        rows, columns = many._needed, crowd._needed
    return NONE, NONE


def holds(dice: Callable[[Any, Any], object], rows: int, columns: int) -> bool:
    """Whether real numbers bear a plateau out. A rule can tell them from others by `type`."""
    sizes = [*range(1, 8), 10, 15, 20, 30, 50, 100, 1000]
    return all(dice(a, d) == dice(min(a, rows), min(d, columns)) for a in sizes for d in sizes)
