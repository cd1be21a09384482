"""Move generation: the places where a rack could lay a word, and the words that fit each.

It finds every legal play. While it is `polite`, it leaves out those that form any word, along or
across, that is unfit for a classroom.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from explorer.engine.view import View
from explorer.games.scrabbleship.grid import BLANK, EMPTY, members
from explorer.games.scrabbleship.lexicon import WordSet
from explorer.games.scrabbleship.plays import Play, lay, word_through
from explorer.games.scrabbleship.state import WordState
from explorer.games.scrabbleship.word_files import lexicon_of


class Finder:
    """One rack against one position. A *slot* is the run of squares that a word would fill."""

    def __init__(self, view: View, rack: Sequence[str], polite: bool = True) -> None:
        self.state: WordState = view.scrabbleship
        self.grid, self.rack = self.state.grid, rack
        self.letters = self.state.letters.upper()
        lexicon = lexicon_of(view.params.word_list)
        self._lexicon = lexicon.polite if polite else lexicon
        self._shortest: int = view.params.min_word_length
        self._tiles = Counter(rack)
        self._blanks = self._tiles.pop(BLANK, 0)
        self._spellable: dict[tuple[int, str], WordSet] = {}
        # By step and empty square: the letters that suit the word across it, and its squares.
        self.crossings: dict[int, dict[int, tuple[str, range]]] = {1: {}, self.grid.size: {}}

    def slots(self, line: range) -> list[range]:
        return [line[start:stop] for start, stop in self.spans(line, len(self.rack))]

    def spans(self, line: range, tiles: int) -> list[tuple[int, int]]:
        """Where in a row or column a word of at most so many new tiles could start and stop: with
        no tile at either end, and over no square where nothing would suit the cross-word."""
        text = self.letters[line.start : line.stop : line.step]
        costs = [int(letter == EMPTY) for letter in text]
        for place in self._survey(line):
            costs[place] = tiles + 1
        cost, shortest = [0, *accumulate(costs)], self._shortest
        starts = [place for place, before in enumerate(EMPTY + text[:-1]) if before == EMPTY]
        stops = [place for place, after in enumerate(text + EMPTY) if after == EMPTY]
        return [
            (start, stop)
            for start in starts
            for stop in stops
            if stop - start >= shortest and 0 < cost[stop] - cost[start] <= tiles
        ]

    def _survey(self, line: range) -> set[int]:
        """Note the line's crossings, and return the places in it where no tile can go."""
        grid, letters, crossings = self.grid, self.letters, self.crossings[line.step]
        crosswise = grid.size if line.step == 1 else 1
        beside = grid.line(line.start, crosswise)
        closed = set()
        for side in (-crosswise, crosswise):
            if line.start + side not in beside:
                continue
            neighbors = letters[line.start + side :: line.step][: grid.size]
            for place, neighbor in enumerate(neighbors):
                if neighbor != EMPTY and letters[square := line[place]] == EMPTY:
                    run = word_through(grid, letters, square, crosswise)
                    before, after = letters[run.start : run.stop : run.step].split(EMPTY)
                    fit = self._lexicon.filling(before, after) if len(run) >= self._shortest else ""
                    fit = fit if self._blanks else "".join([a for a in fit if a in self._tiles])
                    crossings[square] = fit, run
                    if not fit:
                        closed.add(place)
        return closed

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
            tiles = dict(self._tiles)
            for letter in lying:
                tiles[letter] = tiles.get(letter, 0) + 1
            words = self._lexicon.shelf(length).spelled_by(tiles, self._blanks)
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
