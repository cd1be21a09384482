"""Laying tiles: what a word on given squares comes to, and whether it is legal."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from explorer.core.errors import IllegalMove
from explorer.core.view import View
from explorer.core.words import counted, listed

from .grid import BLANK, EMPTY, Grid
from .state import WordState
from .word_files import lexicon_of

WordAnswer = tuple[str, str, str]  # the word, its first square, its direction

_WORD = re.compile(r"(?:[A-Z]|\[[A-Z]+\])+")


class Play(NamedTuple):
    """New tiles on the board. It is worked out in full before anything changes."""

    tiles: dict[int, str]  # by square; a blank is in lower case
    letters: str  # the board with them on it
    runs: list[range]  # the squares of each word formed, the main one first

    @property
    def words(self) -> list[str]:
        return [self.letters[run.start : run.stop : run.step].upper() for run in self.runs]

    @property
    def from_rack(self) -> list[str]:
        return [BLANK if tile.islower() else tile for tile in self.tiles.values()]

    def answer(self, grid: Grid) -> WordAnswer:
        """The answer that makes this play, with each new blank in brackets."""
        main = self.runs[0]
        word = self.letters[main.start : main.stop : main.step]
        if not word.isupper():
            word = "".join([
                f"[{letter}]" if self.tiles.get(square, letter).islower() else letter
                for square, letter in zip(main, word.upper(), strict=True)
            ])  # fmt: skip
        return word, *grid.place(main)


def play_of(view: View, seat: int, word: object, square: object, direction: object) -> Play:
    """The play that an answer describes, whether or not its words are in the list."""
    state: WordState = view.scrabbleship
    spelling = _spelling(word)
    run = state.grid.run(square, direction, len(spelling), spelling.upper())
    return lay(state, state.racks[seat], spelling, run)


def legal_play(view: View, seat: int, word: object, square: object, direction: object) -> Play:
    """The play that an answer describes, or `IllegalMove` with the reason."""
    state: WordState = view.scrabbleship
    play = play_of(view, seat, word, square, direction)
    known, shortest = lexicon_of(view.params.word_list), view.params.min_word_length
    for formed, squares in zip(play.words, play.runs, strict=True):
        if (short := len(formed) < shortest) or formed not in known:
            fault = f"is shorter than {shortest} letters" if short else "is not in the word list"
            if formed == _spelling(word).upper():
                raise IllegalMove(f"{formed} {fault}.")
            raise IllegalMove(f"That forms {formed} on {state.grid.span(squares)}, which {fault}.")
    return play


def _spelling(word: object) -> str:
    """A typed word in capitals, but for the letters that it marks as blanks."""
    typed = word.strip() if isinstance(word, str) and word.isascii() else ""
    if typed.isalpha():
        return typed.upper()
    if not _WORD.fullmatch(typed := typed.upper()):
        raise IllegalMove(
            f"{word!r} is not a word of the letters A to Z. Spell it in full, with the tiles "
            "that are on the board. To choose where a blank goes, write it as [A]T."
        )
    return re.sub(r"\[(\w+)\]", lambda blanks: blanks[1].lower(), typed)


def lay(state: WordState, rack: Sequence[str], spelling: str, run: range) -> Play:
    """Put a word on its squares, without looking anything up in the word list."""
    grid, letters = state.grid, state.letters
    tiles = {}
    for square, letter in zip(run, spelling, strict=True):
        if letters[square] == EMPTY:
            tiles[square] = letter
        elif letters[square].upper() != letter.upper():
            raise IllegalMove(
                f"{grid.names[square]} already holds {letters[square].upper()}, so it cannot be "
                f"the {letter.upper()} of {spelling.upper()}."
            )
    if not tiles:
        raise IllegalMove(f"{spelling.upper()} is there already. Lay at least one new tile.")
    _use_blanks(grid, tiles, rack, spelling.upper())
    board = bytearray(letters, "ascii")
    for square, tile in tiles.items():
        board[square] = ord(tile)
    letters = board.decode()
    runs = [word_through(grid, letters, run[0], run.step)]
    crosswise = grid.size if run.step == 1 else 1
    for square in tiles:
        # Looking round the edge of the board only lets a word of one letter through.
        if not letters[square - crosswise] == letters[square + crosswise - grid.area] == EMPTY:
            runs.append(word_through(grid, letters, square, crosswise))
    return Play(tiles, letters, [each for each in runs if len(each) > 1] or runs[:1])


def _use_blanks(grid: Grid, tiles: dict[int, str], rack: Sequence[str], word: str) -> None:
    """Let blanks stand for the letters that the rack lacks, on the squares that pay least."""
    left, lacking = list(rack), []
    for square in sorted(tiles, key=grid.letter_factor.__getitem__, reverse=True):
        if tiles[square] in left:
            left.remove(tiles[square])
        else:
            lacking.append(tiles[square].upper())
            tiles[square] = tiles[square].lower()
    if len(lacking) > (blanks := left.count(BLANK)):
        raise IllegalMove(
            f"Your rack, {' '.join(sorted(rack)) or 'which is empty'}, cannot make {word}. It has "
            f"{counted(blanks, 'blank') if blanks else 'no blank'} for {listed(sorted(lacking))}."
        )


def word_through(grid: Grid, letters: str, square: int, step: int) -> range:
    """The square, with the tiles that run on from it without a gap in both directions."""
    place = square // step % grid.size  # in its line
    start, end = square - place * step, square + (grid.size - 1 - place) * step
    first = last = square
    while first > start and letters[first - step] != EMPTY:
        first -= step
    while last < end and letters[last + step] != EMPTY:
        last += step
    return range(first, last + 1, step)
