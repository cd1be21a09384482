"""What a word is worth, in points and in dollars."""

from explorer.core.book import Chapter
from explorer.core.table import Table
from explorer.core.view import View

from .grid import VALUES
from .lexicon import PRIZE_WORD
from .plays import Play

chapter = Chapter("Points and dollars for words")


@chapter.rule("S8")
def word_points(view: View, play: Play) -> int:
    """Each word formed scores the values of its letters, a blank counting nothing. A premium
    square multiplies its letter or its words only in the turn when it is covered.

    Ruling: Laying {bingo_tiles} tiles or more at once adds {bingo_points} points. Tiles left on a
    rack at the end cost nothing.
    """
    grid = view.scrabbleship.grid
    total: int = view.params.bingo_points if len(play.tiles) >= view.params.bingo_tiles else 0
    for run in play.runs:
        points, factor = 0, 1
        for square in run:
            value = VALUES[play.letters[square]]
            if square in play.tiles:
                value *= grid.letter_factor[square]
                factor *= grid.word_factor[square]
            points += value
        total += points * factor
    return total


@chapter.rule("S7")
def word_dollars(view: View, play: Play, points: int) -> int:
    """Spelling SCRABBLE pays ${scrabble_bonus}.

    Ruling: It must be that very word, and newly formed. It may use blanks or be a cross-word.

    [dollars_per_point] Ruling: Every point also pays ${dollars_per_point}.

    [not dollars_per_point] Ruling: Points pay nothing.
    """
    prize: int = view.params.scrabble_bonus * play.words.count(PRIZE_WORD)
    return prize + points * int(view.params.dollars_per_point)


@chapter.rule("S7")
def pay_for_word(table: Table, seat: int, dollars: int, scrabble: bool) -> None:
    table.scrabbleship.winnings[seat] += dollars
    table.emit("word_paid", seat, dollars=dollars, scrabble=scrabble)
