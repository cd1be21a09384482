"""A word list, indexed to answer "which words fit here?" in a few operations on large integers.

The words of one length stand on a `Shelf`, and a set of them is an integer with a bit for each.
The index takes milliseconds to build, so every worker makes its own.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate, groupby
from operator import and_, getitem, or_
from string import ascii_uppercase

from . import manners
from .grid import BLANK, EMPTY, members

PRIZE_WORD = "SCRABBLE"
LONGEST = 15
_MOST_TILES = 32  # of one letter in a hand, with room to spare
_REMEMBERED_GAPS = 50_000

WordSet = int
Hand = int  # some tiles, as a byte that counts each kind, so that two hands can be added

_LETTERS = ascii_uppercase[::-1]  # ruling out the last words first makes a set's integer shorter
_KINDS = BLANK + _LETTERS
_ONE: dict[str, Hand] = {kind: 1 << 8 * index for index, kind in enumerate(_KINDS)}

# Each turns a letter into "1" or "0": one of the five bits that tell the capitals apart.
_BIT_OF_LETTER = [bytes(b"01"[code >> bit & 1] for code in range(256)) for bit in range(5)]


def hand_of(tiles: Iterable[str]) -> Hand:
    return sum(map(_ONE.__getitem__, tiles))


class Shelf:
    """The words of one length."""

    def __init__(self, words: Sequence[str], length: int) -> None:
        self._words = words
        self.all: WordSet = (1 << len(words)) - 1
        text = "".join(reversed(words)).encode("ascii")
        self.having = [self._by_letter(text[place::length]) for place in range(length)]
        self._at_most = [self._repeats(letter) for letter in _LETTERS]

    def _by_letter(self, column: bytes) -> dict[str, WordSet]:
        """For one place in a word, the words that have each letter there."""
        by_code = [self.all]
        for table in _BIT_OF_LETTER:
            ones = int(column.translate(table) or b"0", 2)
            by_code = [each & ~ones for each in by_code] + [each & ones for each in by_code]
        return {letter: by_code[ord(letter) % 32] for letter in ascii_uppercase}

    def _repeats(self, letter: str) -> list[WordSet]:
        """The words in which a letter occurs at most 0, 1, 2... times."""
        more_than: list[WordSet] = []
        for place in self.having:
            here = place[letter]
            pairs = zip([*more_than, 0], [self.all, *more_than], strict=True)
            more_than = [words for had, fewer in pairs if (words := had | fewer & here)]
        return [self.all ^ words for words in more_than] + [self.all] * _MOST_TILES

    def read(self, words: WordSet) -> Iterator[str]:
        """A set's words, in alphabetical order."""
        return map(self._words.__getitem__, members(words))

    def matching(self, pattern: str) -> WordSet:
        """The words that have the letters of a pattern with gaps, such as "C.T"."""
        words = self.all
        for having, letter in zip(self.having, pattern, strict=True):
            if letter != EMPTY and not (words := words & having[letter]):
                break
        return words

    def spelled_by(self, hand: Hand) -> WordSet:
        """The words that these tiles can spell."""
        blanks, *counts = hand.to_bytes(len(_KINDS), "little")
        tests = list(map(getitem, self._at_most, counts))
        for more in range(1, blanks + 1):
            lenient = map(getitem, self._at_most, [count + more for count in counts])
            tests += [words for words in lenient if words is not self.all]
        # Each blank forgives a word the first of these tests that it fails.
        for _ in range(blanks):
            tests = list(map(or_, accumulate(tests, and_), tests[1:]))
        words = self.all
        for test in tests:
            if not (words := words & test):
                break
        return words


class Lexicon:
    """Words in capitals. Each part of the index is built when it is first needed.

    They are kept in tuples, which the garbage collector learns to pass over, and in no set.
    """

    def __init__(self, words: Sequence[str], polite: "Lexicon | None" = None) -> None:
        self.given = tuple(words)
        self._words = self.given if PRIZE_WORD in words else (*words, PRIZE_WORD)
        self._polite = polite
        self.shelf = cache(self._shelf)
        self.filling = lru_cache(_REMEMBERED_GAPS)(self._filling)

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __contains__(self, word: str) -> bool:
        if self._polite and word in self._polite:  # so that bots alone never sort the whole list
            return True
        alike = self._by_length.get(len(word), ())
        place = bisect_left(alike, word)
        return word in alike[place : place + 1]

    @property
    def polite(self) -> "Lexicon":
        """The words that are fit for a classroom. Bots and suggestions use no others."""
        if not self._polite:
            unfit = manners.unfit(self._words, manners.OFFENSIVE, manners.AWKWARD)
            self._polite = Lexicon([word for word in self if word not in unfit])
        return self._polite

    @cached_property
    def _by_length(self) -> dict[int, tuple[str, ...]]:
        in_order = sorted(sorted(self._words), key=len)
        return {length: tuple(words) for length, words in groupby(in_order, len)}

    def _shelf(self, length: int) -> Shelf:
        return Shelf(self._by_length.get(length, ()), length)

    def _filling(self, gapped: str) -> frozenset[str]:
        """The letters that make a word of a pattern with one gap."""
        shelf, gap = self.shelf(len(gapped)), gapped.index(EMPTY)
        return frozenset([word[gap] for word in shelf.read(shelf.matching(gapped))])
