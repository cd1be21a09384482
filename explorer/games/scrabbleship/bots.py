"""Scrabbleship's bot. It works out where ships are likely to be, and lays a word over that."""

from collections.abc import Sequence
from itertools import accumulate, islice
from operator import itemgetter
from typing import ClassVar

from explorer.engine.base import RANDOM
from explorer.engine.bots import Bot, Strategy
from explorer.engine.params import Param
from explorer.engine.view import View
from explorer.games.scrabbleship.finder import Finder
from explorer.games.scrabbleship.grid import BLANK, EMPTY
from explorer.games.scrabbleship.lexicon import PRIZE_WORD
from explorer.games.scrabbleship.plays import Play, WordAnswer
from explorer.games.scrabbleship.questions import (
    EXCHANGE,
    Exchange,
    HideFleet,
    Layout,
    LayWord,
)
from explorer.games.scrabbleship.state import WordState

Heat = list[float]  # by square, what firing at it is worth, in hits on an unharmed ship

WORDS_SCORED = 2  # of those that fit a slot, or ten times as many when points pay


class WordBot(Bot):
    """Hunts wounded ships, searches open water, and spells SCRABBLE when it can."""

    SETTINGS: ClassVar[tuple[Param, ...]] = (
        Param("hunting", 2.0, "How much more a hit on a wounded ship is worth to it.", 0, 10),
        Param("lines_searched", 3, "Rows and columns in which it looks for its word.", 1, 30),
    )

    def on_hide_fleet(self, view: View, question: HideFleet) -> Layout:
        return question.sample(self.chance)

    def on_lay_word(self, view: View, question: LayWord) -> WordAnswer | Exchange | None:
        rack, heat = question.rack, self.heat(view)
        spare, lacking = _beyond_the_prize(rack)
        wants_prize = view.params.scrabble_bonus > 0
        play = _prize_play(Finder(view, rack)) if wants_prize and lacking <= 1 else None
        if not play and wants_prize and self.saves_up(view, lacking, heat):
            play = self.best_play(view, Finder(view, spare), heat) if max(heat) else None
            if not play and (tiles := spare[: question.most_exchanged]):
                return EXCHANGE, "".join(tiles)
        play = play or self.best_play(view, Finder(view, rack), heat)
        if play:
            return play.answer(view.scrabbleship.grid)
        tiles = [tile for tile in rack if tile != BLANK][: question.most_exchanged]
        return (EXCHANGE, "".join(tiles)) if tiles else None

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
        state: WordState = view.scrabbleship
        grid = state.grid
        heat = [0.0] * grid.area
        for rival in view.rules.opposing_fleets(view, self.seat):
            ships, grudge = state.fleets[rival], self.grudge(view, rival)
            for ship in ships:
                if hits := state.hits.get(ship):
                    berths = state.possible_berths(rival, ship)
                    share = grudge * self.settings.hunting / len(berths)
                    for berth in berths:
                        for square in berth:
                            if square not in hits:
                                heat[square] += share
            unharmed = [state.lengths[ship] for ship in ships if ship not in state.hits]
            if unharmed:
                water = grid.room_for(min(unharmed), ~state.searched[rival])
                share = grudge * sum(unharmed) / water.bit_count()
                bits = f"{water:0{grid.area}b}"[::-1]
                heat = [h + share if bit == "1" else h for h, bit in zip(heat, bits, strict=True)]
        return heat

    def best_play(self, view: View, finder: Finder, heat: Heat) -> Play | None:
        """The best play in the most promising lines. It looks further only if they have none."""
        point_worth = view.params.dollars_per_point * self.dollar_worth(view)
        heat = _with_points(view, finder, heat, point_worth)
        lines = list(finder.grid.lines)
        first = self.chance.below(len(lines))  # so that equals do not always go the same way
        lines = sorted(lines[first:] + lines[:first], key=lambda line: -_promise(line, heat))
        count = self.settings.lines_searched
        batches = [lines[start : start + count] for start in range(0, len(lines), count)]
        # Words that use more tiles than the rack's own longest are rare, so they are tried last.
        for tiles in (finder.longest_word(), len(finder.rack)):
            for batch in batches:
                if slot := _best_slot(finder, batch, tiles, heat):
                    words = islice(finder.words(slot), WORDS_SCORED * (10 if point_worth else 1))
                    plays = [finder.play(word, slot) for word in words]
                    return max(plays, key=lambda play: view.rules.word_points(view, play))
        return None


def _with_points(view: View, finder: Finder, heat: Heat, point_worth: float) -> Heat:
    """Add a guess at the points that a tile earns on each square, if only to break ties."""
    grid, worth = finder.grid, point_worth or 1e-5
    under_old_tiles = view.params.shot == "whole_word"
    return [
        hits + worth * points if letter == EMPTY else hits * under_old_tiles
        for hits, points, letter in zip(heat, grid.typical_points, finder.letters, strict=True)
    ]


def _promise(line: range, heat: Heat) -> float:
    """A rough measure of a line, which favours one hot spot over much lukewarm water."""
    squares = heat[line.start : line.stop : line.step]
    return sum(squares) + 3 * max(squares)


def _best_slot(finder: Finder, lines: list[range], tiles: int, heat: Heat) -> range | None:
    """The hottest slot in these lines that some word fits."""
    weighed = []
    for line in lines:
        spans, crossings = finder.spans(line, tiles), finder.crossings[line.step]
        worth = heat[line.start : line.stop : line.step]
        for place, square in enumerate(line):
            if square in crossings:
                across = crossings[square][1]
                worth[place] = sum(heat[across.start : across.stop : across.step])
        sums = [0.0, *accumulate(worth)]
        weighed += [(sums[stop] - sums[start], line, start, stop) for start, stop in spans]
    weighed.sort(key=itemgetter(0), reverse=True)
    slots = (line[start:stop] for _, line, start, stop in weighed)
    return next(filter(finder.fitting, slots), None)


def _beyond_the_prize(rack: Sequence[str]) -> tuple[list[str], int]:
    """The tiles that SCRABBLE has no use for, and how many letters it still lacks."""
    spare, lacking = [tile for tile in rack if tile != BLANK], -rack.count(BLANK)
    for letter in PRIZE_WORD:
        if letter in spare:
            spare.remove(letter)
        else:
            lacking += 1
    return spare, max(lacking, 0)


def _prize_play(finder: Finder) -> Play | None:
    for line in finder.grid.lines:
        for slot in finder.slots(line):
            if len(slot) == len(PRIZE_WORD) and PRIZE_WORD in finder.words(slot):
                return finder.play(PRIZE_WORD, slot)
    return None


BOTS = {
    "balanced": Strategy(WordBot, "Hunts wounded ships, and otherwise covers open water."),
    "random": RANDOM,
}
