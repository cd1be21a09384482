"""Scrabbleship's bot. It works out where ships are likely to be, and lays a word over that."""

import re
from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import accumulate, islice, starmap
from math import hypot
from typing import ClassVar

from explorer.bots.player import Player
from explorer.bots.random import RANDOM
from explorer.bots.thinker import THINKER
from explorer.core.bots import Strategy
from explorer.core.params import Param
from explorer.core.view import View

from .finder import Finder, Limits
from .grid import BLANK, EMPTY, VALUES, Grid
from .heat import HIT, Heat, heat_of
from .lexicon import PRIZE_WORD
from .plays import WordAnswer
from .questions import EXCHANGE, Exchange, LayWord

WORDS_WEIGHED = 20  # of those that fit a slot
_ROOM_FOR_PRIZE = re.compile("".join(f"[{letter}{EMPTY}]" for letter in PRIZE_WORD))


class WordBot(Player):
    """Hunts wounded ships, searches open water, and spells SCRABBLE when it can."""

    SETTINGS: ClassVar[tuple[Param, ...]] = (
        Param("hunting", 2.0, "How much more a hit on a wounded ship is worth to it.", 0, 10),
        Param("lines_searched", 3, "Rows and columns in which it looks for its word.", 1, 30),
    )

    def on_lay_word(self, view: View, question: LayWord) -> WordAnswer | Exchange | None:
        rack, heat = question.rack, self.heat(view)
        spare, missing = _beyond_the_prize(rack)
        lacking = max(len(missing) - rack.count(BLANK), 0)
        play, wants_prize = None, view.params.scrabble_bonus > 0
        if wants_prize and lacking <= 1:
            play = _prize_play(Finder(view, rack), missing if lacking else ())
        if not play and wants_prize and self.saves_up(view, lacking, heat):
            play = self.best_play(view, Finder(view, spare), heat) if any(heat) else None
            if not play and (exchange := _exchange(question, spare)):
                return exchange
        play = play or self.best_play(view, Finder(view, rack), heat)
        return play or _exchange(question, [tile for tile in rack if tile != BLANK])

    def saves_up(self, view: View, lacking: int, heat: Heat) -> bool:
        """Whether to hold on to the letters of SCRABBLE. By themselves, dollars win nothing."""
        return False

    def dollar_worth(self, view: View) -> float:
        """What a dollar is worth, in hits."""
        return 0.0

    def grudge(self, view: View, rival: int) -> float:
        """How much it wants to hit a rival's ships."""
        return 1.0

    def heat(self, view: View) -> Heat:
        rivals = view.rules.opposing_fleets(view, self.seat)
        grudges = {rival: self.grudge(view, rival) for rival in rivals}
        return heat_of(view.scrabbleship, grudges, self.settings.hunting)

    def best_play(self, view: View, finder: Finder, heat: Heat) -> WordAnswer | None:
        """The best play in the most promising lines. It looks further only if they have none."""
        point_worth = int(HIT * view.params.dollars_per_point * self.dollar_worth(view))
        under_old_tiles = view.params.shot == "whole_word"
        if point_worth or not under_old_tiles:
            heat = _with_points(finder, heat, point_worth, under_old_tiles)
        lines, count = self._most_promising(finder.grid, heat), self.settings.lines_searched
        for limits in (finder.likely, finder.unlimited):
            for first in range(0, len(lines), count):
                if found := _best_slot(finder, lines[first : first + count], limits, heat):
                    slot, fitting = found
                    word = _best_word(view, finder, slot, fitting, bool(point_worth))
                    return finder.answer(word, slot)
        return None

    def _most_promising(self, grid: Grid, heat: Heat) -> list[range]:
        """The lines by a rough measure, which favours one hot spot over much lukewarm water."""
        promise = list(starmap(hypot, grid.read_lines(heat)))
        first = self.chance.below(len(promise))  # so that equals do not always go the same way
        order = [*range(first, len(promise)), *range(first)]
        order.sort(key=promise.__getitem__, reverse=True)
        return [grid.lines[index] for index in order]


def _exchange(question: LayWord, unwanted: list[str]) -> Exchange | None:
    tiles = "".join(unwanted[: question.most_exchanged])
    return (EXCHANGE, tiles) if tiles else None


def _with_points(finder: Finder, heat: Heat, point_worth: int, under_old_tiles: bool) -> Heat:
    """Add a guess at the points that a new tile earns; an old one earns none, and may not fire."""
    grid = finder.grid
    squares = zip(heat, finder.letters, grid.letter_factor, grid.word_factor, strict=True)
    return [
        hits + point_worth * (2 * letter + 10 * (word - 1))
        if tile == EMPTY
        else hits * under_old_tiles
        for hits, tile, letter, word in squares
    ]


def _best_slot(
    finder: Finder, lines: list[range], limits: Limits, heat: Heat
) -> tuple[range, Iterator[str]] | None:
    """The hottest slot in these lines that some word fits, and those words."""
    queue, sums_by_line = [], []
    for number, line in enumerate(lines):
        spans, crosswords = finder.survey(line, limits)
        worth = heat[line.start : line.stop : line.step]
        for place, across in crosswords.items():
            worth[place] = sum(heat[across.start : across.stop : across.step])
        sums = [0.0, *accumulate(worth)]
        sums_by_line.append(sums)
        # A slot is at least as hot as any part of it, so a shorter one waits for a longer to fail.
        queue += [(sums[start] - sums[stops[-1]], number, start, stops) for start, stops in spans]
    heapify(queue)
    while queue:
        _, number, start, stops = heappop(queue)
        slot = lines[number][start : stops[-1]]
        if words := finder.fitting(slot):
            return slot, finder.read(words, len(slot))
        if stops := stops[:-1]:
            sums = sums_by_line[number]
            heappush(queue, (sums[start] - sums[stops[-1]], number, start, stops))
    return None


def _best_word(
    view: View, finder: Finder, slot: range, words: Iterator[str], for_points: bool
) -> str:
    """The word that scores most if points pay, or else the one that sheds the hardest tiles."""

    def points(word: str) -> int:
        return int(view.rules.word_points(view, finder.play(word, slot)))

    def riddance(word: str) -> int:
        return sum([VALUES[tile] for tile in finder.rack if tile in word])

    return max(islice(words, WORDS_WEIGHED), key=points if for_points else riddance)


def _beyond_the_prize(rack: Sequence[str]) -> tuple[list[str], list[str]]:
    """The tiles that SCRABBLE has no use for, and its letters that only a blank could supply."""
    spare, missing = [tile for tile in rack if tile != BLANK], []
    for letter in PRIZE_WORD:
        if letter in spare:
            spare.remove(letter)
        else:
            missing.append(letter)
    return spare, missing


def _prize_play(finder: Finder, to_borrow: Sequence[str]) -> WordAnswer | None:
    """SCRABBLE wherever it fits. If there are letters to borrow, its line must hold one of them."""
    grid, letters = finder.grid, finder.letters
    for line, lying in zip(grid.lines, grid.read_lines(letters), strict=True):
        if _ROOM_FOR_PRIZE.search(lying) and (not to_borrow or set(to_borrow) & set(lying)):
            for slot in finder.slots(line):
                suits = _ROOM_FOR_PRIZE.fullmatch(letters[slot.start : slot.stop : slot.step])
                if suits and PRIZE_WORD in finder.words(slot):
                    return finder.answer(PRIZE_WORD, slot)
    return None


BOTS = {
    "balanced": Strategy(WordBot, "Hunts wounded ships, and otherwise covers open water."),
    "random": RANDOM,
    "thinker": THINKER,
}
