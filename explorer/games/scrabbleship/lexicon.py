"""A word list, indexed to answer "which words fit here?" in a few operations on large integers.

The words of one length stand on a `Shelf`, and a set of them is an integer with a bit for each.
The index takes milliseconds to build, so every worker makes its own.
"""

from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import accumulate
from operator import and_, getitem, or_
from string import ascii_uppercase

from explorer.games.scrabbleship import manners

PRIZE_WORD = "SCRABBLE"
LONGEST = 15
_MOST_TILES = 20  # of one letter, with room to spare
_REMEMBERED_GAPS = 50_000

WordSet = int

# Each turns a letter into "1" or "0": one of the five bits that tell the capitals apart.
_BIT_OF_LETTER = [bytes(b"01"[code >> bit & 1] for code in range(256)) for bit in range(5)]


class Shelf:
    """The words of one length."""

    def __init__(self, words: list[str], length: int) -> None:
        self.words = words
        self.all: WordSet = (1 << len(words)) - 1
        text = "".join(reversed(words)).encode("ascii")
        self.having = [self._by_letter(text[place::length]) for place in range(length)]
        # For each letter, the words in which it occurs more than 0, 1, 2... times.
        self._needing = [self._repeats(letter) for letter in ascii_uppercase]

    def _by_letter(self, column: bytes) -> dict[str, WordSet]:
        """For one place in a word, the words that have each letter there."""
        by_code = [self.all]
        for table in _BIT_OF_LETTER:
            ones = int(column.translate(table) or b"0", 2)
            by_code = [each & ~ones for each in by_code] + [each & ones for each in by_code]
        return {letter: by_code[ord(letter) % 32] for letter in ascii_uppercase}

    def _repeats(self, letter: str) -> list[WordSet]:
        more_than: list[WordSet] = []
        for place in self.having:
            here = place[letter]
            pairs = zip([*more_than, 0], [self.all, *more_than], strict=True)
            more_than = [words for had, fewer in pairs if (words := had | fewer & here)]
        return more_than + [0] * (_MOST_TILES - len(more_than))

    def spelled_by(self, counts: Sequence[int], blanks: int) -> WordSet:
        """The words that so many tiles of A, B, C... can spell, with the help of some blanks."""
        lacking = list(map(getitem, self._needing, counts))
        for more in range(1, blanks + 1):
            lacking += filter(None, map(getitem, self._needing, [n + more for n in counts]))
        # Each blank forgives a word the first of these sets that it is in.
        for _ in range(blanks):
            lacking = list(map(and_, accumulate(lacking, or_), lacking[1:]))
        return self.all ^ reduce(or_, filter(None, lacking), 0)


class Lexicon:
    """Words in capitals, each once. Each part of the index is built when it is first needed."""

    def __init__(self, words: list[str], polite: "Lexicon | None" = None) -> None:
        self._listed = words if PRIZE_WORD in words else [*words, PRIZE_WORD]
        self.words = frozenset(self._listed)
        self._polite = polite
        self._shelves: dict[int, Shelf] = {}
        self._gaps: dict[tuple[str, str], str] = {}

    @property
    def polite(self) -> "Lexicon":
        """The words that are fit for a classroom. Bots and suggestions use no others."""
        if not self._polite:
            unfit = manners.unfit(self.words, manners.OFFENSIVE, manners.AWKWARD)
            self._polite = Lexicon([word for word in self._listed if word not in unfit])
        return self._polite

    @cached_property
    def _by_length(self) -> list[list[str]]:
        by_length: list[list[str]] = [[] for _ in range(LONGEST + 1)]
        for word in self._listed:  # nearly in order, so quick to sort
            by_length[len(word)].append(word)
        return by_length

    def shelf(self, length: int) -> Shelf:
        if length not in self._shelves:
            self._shelves[length] = Shelf(sorted(self._by_length[length]), length)
        return self._shelves[length]

    def filling(self, before: str, after: str) -> str:
        """The letters that make a word between these two pieces."""
        letters = self._gaps.get((before, after))
        if letters is None:
            if len(self._gaps) >= _REMEMBERED_GAPS:
                self._gaps.clear()
            words = self.words
            letters = "".join([each for each in ascii_uppercase if before + each + after in words])
            self._gaps[before, after] = letters
        return letters
