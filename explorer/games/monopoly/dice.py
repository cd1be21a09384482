"""Movement dice, written as in role-playing games: "2d6" is two dice of six sides."""

import re
from collections import Counter
from functools import cache, cached_property
from itertools import product

from explorer.core.chance import Stream
from explorer.core.errors import RulesError

MOST_DICE, MOST_SIDES = 20, 100
_MOST_TABULATED = 1000

Throw = tuple[tuple[int, ...], int, bool]  # the faces, their total, and whether they are doubles


def _throw(faces: tuple[int, ...]) -> Throw:
    return faces, sum(faces), len(faces) > 1 and min(faces) == max(faces)


class Dice:
    def __init__(self, count: int, sides: int) -> None:
        self.count, self.sides, self.ways = count, sides, sides**count
        every = product(range(1, sides + 1), repeat=count) if self.ways <= _MOST_TABULATED else ()
        self._throws = [_throw(faces[::-1]) for faces in every]

    def roll(self, chance: Stream) -> Throw:
        if self._throws:
            return self._throws[chance.below(self.ways)]
        return _throw(tuple(chance.roll(self.sides) for _ in range(self.count)))

    @cached_property
    def chances(self) -> dict[tuple[int, bool], float]:
        """The chance of each total, with and without doubles."""
        totals = Counter([0])
        for _ in range(self.count):
            before, totals = totals, Counter()
            for (total, ways), face in product(before.items(), range(1, self.sides + 1)):
                totals[total + face] += ways
        doubles = Counter(face * self.count for face in range(1, self.sides + 1) if self.count > 1)
        return {
            (total, alike): ways / self.ways
            for alike, counts in ((False, totals - doubles), (True, doubles))
            for total, ways in counts.items()
        }


def checked_dice(text: object) -> str:
    """Dice in their standard spelling, or an error that shows how to write them."""
    pattern = r"([0-9]{0,3})d([0-9]{1,3})"
    found = re.fullmatch(pattern, text.strip().lower()) if isinstance(text, str) else None
    if found:
        count, sides = int(found[1] or 1), int(found[2])
        if 1 <= count <= MOST_DICE and 1 <= sides <= MOST_SIDES:
            return f"{count}d{sides}"
    raise RulesError(
        f"Write dice as '2d6' or '1d20', with 1 to {MOST_DICE} dice of 1 to {MOST_SIDES} sides, "
        f"not {text!r}."
    )


@cache
def dice_named(text: str) -> Dice:
    return Dice(*map(int, checked_dice(text).split("d")))
