"""Move generation: the places where a rack could lay a word, and the words that fit each.

It finds every legal play. While it is `polite`, it leaves out those that form any word, along or
across, that is unfit for a classroom.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from string import ascii_uppercase

from explorer.engine.view import View
from explorer.games.scrabbleship.grid import BLANK, EMPTY, members
from explorer.games.scrabbleship.lexicon import WordSet
from explorer.games.scrabbleship.plays import Play, lay
from explorer.games.scrabbleship.state import WordState
from explorer.games.scrabbleship.word_files import lexicon_of

_SHAPE = str.maketrans(dict.fromkeys(ascii_uppercase, "#"))


@lru_cache(maxsize=10_000)
def _spans(stretch: str, offset: int, tiles: int, shortest: int) -> list[tuple[int, int]]:
    """The spans in a stretch of a line that starts at `offset`. The same few shapes recur."""
    needed = [0, *accumulate(place == EMPTY for place in stretch)]
    starts = [place for place, before in enumerate(EMPTY + stretch) if before == EMPTY]
    stops = [place for place, after in enumerate(stretch + EMPTY) if after == EMPTY]
    return [
        (offset + start, offset + stop)
        for start in starts
        for stop in stops
        if stop - start >= shortest and 0 < needed[stop] - needed[start] <= tiles
    ]


class Finder:
    """One rack against one position. A *slot* is the run of squares that a word would fill."""

    def __init__(self, view: View, rack: Sequence[str], polite: bool = True) -> None:
        self.state: WordState = view.scrabbleship
        self.grid, self.rack = self.state.grid, rack
        self.letters = self.state.letters.upper()
        lexicon = lexicon_of(view.params.word_list)
        self._lexicon = lexicon.polite if polite else lexicon
        self._shortest: int = view.params.min_word_length
        self._tiles = "".join(rack)
        self._counts = list(map(self._tiles.count, ascii_uppercase))
        self._blanks = self._tiles.count(BLANK)
        self._spellable: dict[tuple[int, str], WordSet] = {}
        # By step and empty square: the letters that suit the word across it, and its squares.
        self.crossings: dict[int, dict[int, tuple[str, range]]] = {1: {}, self.grid.size: {}}

    def slots(self, line: range) -> list[range]:
        return [line[start:stop] for start, stop in self.spans(line, len(self.rack))]

    def spans(self, line: range, tiles: int) -> Sequence[tuple[int, int]]:
        """Where in a row or column a word of at most so many new tiles could start and stop: with
        no tile at either end, and over no square where nothing would suit the cross-word."""
        shape = self.letters[line.start : line.stop : line.step].translate(_SHAPE)
        spans, start = [], 0
        for stop in (*self._survey(line), len(line)):
            if stop - start >= self._shortest:
                spans += _spans(shape[start:stop], start, tiles, self._shortest)
            start = stop + 1
        return spans

    def _survey(self, line: range) -> Iterator[int]:
        """Note the line's crossings, and yield the places in it where no tile can go."""
        size, letters, crossings = self.grid.size, self.letters, self.crossings[line.step]
        step = size if line.step == 1 else 1
        depth = line.start // step  # how far along each crossing line this one lies
        sides = [
            letters[line.start + way * step :: line.step][:size]
            if 0 <= depth + way < size
            else EMPTY * size
            for way in (-1, 0, 1)
        ]
        for place, (one, here, other) in enumerate(zip(*sides, strict=True)):
            if here == EMPTY and not one == other == EMPTY:
                square = line[place]
                across = letters[square - depth * step :: step][:size]
                before = across[:depth].rpartition(EMPTY)[2]
                after = across[depth + 1 :].partition(EMPTY)[0]
                run = range(square - len(before) * step, square + len(after) * step + 1, step)
                fit = self._lexicon.filling(before, after) if len(run) >= self._shortest else ""
                if fit and not self._blanks:
                    fit = "".join(filter(self._tiles.__contains__, fit))
                crossings[square] = fit, run
                if not fit:
                    yield place

    def fitting(self, slot: range) -> WordSet:
        """The words that can be laid on a slot that `slots` or `spans` gave."""
        shelf, crossings = self._lexicon.shelf(len(slot)), self.crossings[slot.step]
        words, lying = shelf.all, ""
        for square, having in zip(slot, shelf.having, strict=True):
            letter = self.letters[square]
            if letter != EMPTY:
                words &= having[letter]
                lying += letter
            elif square in crossings:
                suitable = 0
                for letter in crossings[square][0]:
                    suitable |= having[letter]
                words &= suitable
        return words and words & self.spellable(len(slot), lying)

    def spellable(self, length: int, lying: str = "") -> WordSet:
        """The words of a length that the rack can spell, with these letters from the board."""
        words = self._spellable.get((length, lying))
        if words is None:
            counts = self._counts.copy()
            for letter in lying:
                counts[ord(letter) - ord("A")] += 1
            words = self._lexicon.shelf(length).spelled_by(counts, self._blanks)
            self._spellable[length, lying] = words
        return words

    def longest_word(self) -> int:
        """How long a word the rack can spell by itself."""
        lengths = range(min(len(self.rack), self.grid.size), 1, -1)
        return next((length for length in lengths if self.spellable(length)), 0)

    def words(self, slot: range) -> Iterator[str]:
        """The words that fit a slot, in alphabetical order."""
        shelved = self._lexicon.shelf(len(slot)).words
        return (shelved[index] for index in members(self.fitting(slot)))

    def play(self, word: str, slot: range) -> Play:
        return lay(self.state, self.rack, word, slot)

    def can_play(self) -> bool:
        return any(self.fitting(slot) for line in self.grid.lines for slot in self.slots(line))
