"""Seeded chance: one stream for each (seed, game number, purpose).

Only `random.Random(int).random()` is used, the one sequence that Python promises never to change.
A stream's whole state is the count of its draws, so a snapshot of chance is a few integers.
"""

from collections.abc import Callable, Mapping, MutableSequence, Sequence
from hashlib import sha256
from itertools import chain, permutations
from math import floor
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")

BLOCK = 6  # games among which chance can be spread evenly
_ORDERS = tuple(permutations(range(BLOCK)))


class Stream:
    """A source of dice and shuffles."""

    __slots__ = ("_name", "_next", "drawn")

    def __init__(self, seed: int, game: int, purpose: str) -> None:
        self._name = f"{seed}/{game}/{purpose}"
        self._next: Callable[[], float] = self._first
        self.drawn = 0

    def _first(self) -> float:
        """Seeding takes as long as a turn, so it waits until the stream is used."""
        key = int.from_bytes(sha256(self._name.encode()).digest()[:16])
        self._next = Random(key).random
        return self._next()

    def _first_spread(self) -> float:
        seed, game, purpose = self._name.split("/", 2)
        block, place = divmod(int(game), BLOCK)
        key = int.from_bytes(sha256(f"{seed}/block {block}/{purpose}".encode()).digest())
        draws, plain = [self._first()], self._next
        draws += plain(), plain(), plain()
        for index, draw in enumerate(draws):
            key, order = divmod(key, len(_ORDERS))
            draws[index] = (_ORDERS[order][place] + draw) / BLOCK
        self._next = chain(draws, iter(plain, None)).__next__
        return self._next()

    def fraction(self) -> float:
        """A number from 0 up to, but not including, 1."""
        self.drawn += 1
        return self._next()

    def below(self, limit: int) -> int:
        """A whole number from 0 to limit - 1."""
        self.drawn += 1
        return floor(self._next() * limit)  # `int` takes three times as long

    def roll(self, sides: int = 6) -> int:
        """One die."""
        self.drawn += 1
        return floor(self._next() * sides) + 1

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = floor(self._next() * (last + 1))
            items[last], items[other] = items[other], items[last]
        self.drawn += max(len(items) - 1, 0)

    def shift(self, by: Mapping[int, float]) -> None:
        """Add something to some coming draws, counted from here, to see what hangs on them."""
        drawn = self.drawn
        draws = [(self.fraction() + by.get(at, 0)) % 1 for at in range(max(by) + 1)]
        self._next, self.drawn = chain(draws, iter(self._next, None)).__next__, drawn

    def seek(self, drawn: int) -> None:
        """Stand where the stream stood after so many draws."""
        if drawn < self.drawn:
            self._next, self.drawn = self._first, 0
        for _ in range(drawn - self.drawn):
            self._next()
        self.drawn = drawn


class Chance(dict[str, Stream]):
    """A game's streams by purpose, made when first used: `table.chance["dice"].roll(6)`."""

    _spread = False

    def __init__(self, seed: int, game: int) -> None:
        self._seed, self._game = seed, game

    def __missing__(self, purpose: str) -> Stream:
        stream = self[purpose] = Stream(self._seed, self._game, purpose)
        if self._spread:
            stream._next = stream._first_spread
        return stream

    def reseed(self, seed: int, game: int, spread: bool = False) -> None:
        """Start every stream anew, in place, since a rule may be holding one.

        With `spread`, each game is as random as ever, but in a block of six games a stream's first
        die shows every face once, and so do the next few. A mean then needs far fewer games.
        """
        self._seed, self._game, self._spread = seed, game, spread
        for purpose, stream in self.items():
            Stream.__init__(stream, seed, game, purpose)
            if spread:
                stream._next = stream._first_spread

    def draws(self) -> dict[str, int]:
        return {purpose: stream.drawn for purpose, stream in self.items() if stream.drawn}

    def seek(self, draws: Mapping[str, int]) -> None:
        for purpose, drawn in draws.items():
            self[purpose].seek(drawn)
