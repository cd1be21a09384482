"""Move generation: the places where a rack could lay a word, and the words that fit each.

It finds every legal play. While it is `polite`, it leaves out those that form any word, along or
across, that is unfit for a classroom.
"""

from bisect import bisect, bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_
from string import ascii_uppercase
from typing import NamedTuple

from explorer.core.view import View

from .grid import BLANK, EMPTY, members
from .lexicon import WordSet, hand_of
from .plays import Play, WordAnswer, lay, word_through
from .state import WordState
from .word_files import lexicon_of

_ALPHABET = frozenset(ascii_uppercase)
_ALWAYS_TRIED = 3  # tiles: even a rack that spells nothing can often lay so many round an old one
_SHAPE = str.maketrans(dict.fromkeys(ascii_uppercase, "#"))
_TAKEN = str.maketrans(dict.fromkeys(ascii_uppercase, "1") | {EMPTY: "0"})

Span = tuple[int, tuple[int, ...]]  # where in a line a word can start, and where it can stop


class Limits(NamedTuple):
    """How large a word to look for."""

    tiles: int  # the most that are new
    letters: int


@lru_cache(maxsize=10_000)
def _spans(stretch: str, offset: int, shortest: int, limits: Limits) -> tuple[Span, ...]:
    """The spans in a stretch of a line that starts at `offset`. The same few shapes recur."""
    starts = [place for place, before in enumerate(EMPTY + stretch, offset) if before == EMPTY]
    ends = [place for place, after in enumerate(stretch + EMPTY, offset) if after == EMPTY]
    spans = []
    for gaps_before, start in enumerate(starts):
        # Each further end lies beyond one more gap, which takes a tile.
        low = max(bisect_left(ends, start + shortest), gaps_before + 1)
        high = min(bisect(ends, start + limits.letters), gaps_before + limits.tiles + 1)
        if low < high:
            spans.append((start, tuple(ends[low:high])))
    return tuple(spans)


class Finder:
    """One rack against one position. A *slot* is the run of squares that a word would fill."""

    def __init__(self, view: View, rack: Sequence[str], polite: bool = True) -> None:
        self.state: WordState = view.scrabbleship
        self.grid, self.rack = self.state.grid, rack
        self.letters = self.state.letters.upper()
        lexicon = lexicon_of(view.params.word_list)
        self._lexicon = lexicon.polite if polite else lexicon
        self._shortest: int = view.params.min_word_length
        self._hand = hand_of(rack)
        self._playable = _ALPHABET if BLANK in rack else frozenset(rack)
        taken = int(self.letters[::-1].translate(_TAKEN), 2)
        self._beside = {step: self.grid.beside(taken, step) for step in (1, self.grid.size)}
        self._spellable: dict[tuple[int, str], WordSet] = {}
        # By step and empty square: the letters that suit the word across it.
        self._suiting: dict[int, dict[int, frozenset[str]]] = {1: {}, self.grid.size: {}}

    def slots(self, line: range) -> list[range]:
        spans, _ = self.survey(line, self.unlimited)
        return [line[start:stop] for start, stops in spans for stop in stops]

    @property
    def unlimited(self) -> Limits:
        return Limits(len(self.rack), self.grid.size)

    def survey(self, line: range, limits: Limits) -> tuple[list[Span], dict[int, range]]:
        """Where in a row or column a word could lie: with no tile at either end, and over no
        square where nothing would suit the cross-word. Then, by their places in the line, the
        squares of the cross-words that it could form."""
        grid, letters, shortest = self.grid, self.letters, self._shortest
        step = grid.size if line.step == 1 else 1
        suiting, crosswords, breaks = self._suiting[line.step], {}, []
        for square in members(self._beside[step] & grid.line_masks[line]):
            run = word_through(grid, letters, square, step)
            gapped = letters[run.start : run.stop : step]
            if len(run) >= shortest and (fitting := self._lexicon.filling(gapped) & self._playable):
                suiting[square], crosswords[line.index(square)] = fitting, run
            else:
                breaks.append(line.index(square))
        shape = letters[line.start : line.stop : line.step].translate(_SHAPE)
        spans: list[Span] = []
        start = 0
        for stop in (*breaks, grid.size):
            if stop - start >= shortest:
                spans += _spans(shape[start:stop], start, shortest, limits)
            start = stop + 1
        return spans, crosswords

    def fitting(self, slot: range) -> WordSet:
        """The words that can be laid on a slot in a line that has been surveyed."""
        shelf, suiting = self._lexicon.shelf(len(slot)), self._suiting[slot.step]
        pattern = self.letters[slot.start : slot.stop : slot.step]
        lying = pattern.replace(EMPTY, "")
        # Old tiles rule out most slots, and cost less to try than the rack.
        words = shelf.matching(pattern) if lying else shelf.all
        words = words and words & self.spellable(len(slot), lying)
        for square, letters in suiting.items():
            if words and square in slot:
                having = shelf.having[slot.index(square)]
                words &= reduce(or_, map(having.__getitem__, letters))
        return words

    def spellable(self, length: int, lying: str = "") -> WordSet:
        """The words of a length that the rack can spell, with these letters from the board."""
        words = self._spellable.get((length, lying))
        if words is None:
            words = self._lexicon.shelf(length).spelled_by(self._hand + hand_of(lying))
            self._spellable[length, lying] = words
        return words

    @property
    def likely(self) -> Limits:
        """Words are rare that are longer than the rack's own longest and one old tile."""
        most = min(len(self.rack), self.grid.size)
        length = max(most * 2 // 3, _ALWAYS_TRIED)  # about what a rack can spell, so start there
        while length < most and self.spellable(length + 1):
            length += 1
        while length > _ALWAYS_TRIED and not self.spellable(length):
            length -= 1
        return Limits(min(length, most), length + 1)

    def words(self, slot: range) -> Iterator[str]:
        """The words that fit a slot, in alphabetical order."""
        return self.read(self.fitting(slot), len(slot))

    def read(self, words: WordSet, length: int) -> Iterator[str]:
        return self._lexicon.shelf(length).read(words)

    def play(self, word: str, slot: range) -> Play:
        return lay(self.state, self.rack, word, slot)

    def answer(self, word: str, slot: range) -> WordAnswer:
        square, direction = self.grid.place(slot)
        return word, square, direction

    def can_play(self) -> bool:
        return any(self.fitting(slot) for line in self.grid.lines for slot in self.slots(line))
