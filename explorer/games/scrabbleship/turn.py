"""A turn on the word board: laying a word or exchanging tiles, and drawing more."""

from explorer.core.book import Chapter
from explorer.core.table import Table

from .lexicon import PRIZE_WORD
from .plays import Play, play_of
from .questions import LayWord
from .state import WordState

chapter = Chapter("A turn of Scrabbleship")


@chapter.rule("S3")
def scrabbleship_turn(table: Table, seat: int) -> None:
    """On their turn a player lays a word, exchanges tiles or passes."""
    state: WordState = table.scrabbleship
    if state.stopped:
        return
    answer = table.ask(seat, LayWord())
    state.passes_in_a_row = 0 if answer else state.passes_in_a_row + 1
    if answer is None:
        table.emit("word_passed", seat)
    elif len(answer) == 2:
        table.rules.exchange_tiles(table, seat, answer[1])
    else:
        table.rules.lay_word(table, seat, play_of(table, seat, *answer))
    if drawn := table.rules.fill_rack(table, seat):
        table.emit("tiles_drawn", seat, tiles=drawn)


@chapter.rule("S3")
def lay_word(table: Table, seat: int, play: Play) -> None:
    """The new tiles go in one row or column, and with the tiles already there they leave no gap.
    A blank stands for any letter. Each word that they form, along or across, has
    {min_word_length} letters or more and is in the word list.

    [word_list] The word list is a file of your own. SCRABBLE is a word whether or not it is there.

    Ruling: A wrong word is refused and the player chooses again, so nobody challenges.
    """
    state: WordState = table.scrabbleship
    points = table.rules.word_points(table, play)
    for tile in play.from_rack:
        state.racks[seat].remove(tile)
    state.letters, state.last_word, state.word_this_round = play.letters, tuple(play.tiles), True
    state.points[seat] += points
    words, (square, direction) = play.words, state.grid.place(play.runs[0])
    table.emit(
        "word_laid", seat, word=words[0], square=square, direction=direction,
        crosswords=tuple(words[1:]), tiles=len(play.tiles), points=points,
    )  # fmt: skip
    if dollars := table.rules.word_dollars(table, play, points):
        table.rules.pay_for_word(table, seat, dollars, PRIZE_WORD in words)
    table.rules.fire(table, seat, table.rules.squares_fired_at(table, play))


chapter.remark("S4", "A word may go anywhere, joined to others or by itself, even the first.")


@chapter.rule("S3")
def exchange_tiles(table: Table, seat: int, tiles: str) -> None:
    """While the bag holds {exchange_minimum} tiles or more, a player may swap any of their tiles.
    They draw the new ones before the old ones go back."""
    state: WordState = table.scrabbleship
    drawn = _draw(table, len(tiles))
    for tile in tiles:
        state.racks[seat].remove(tile)
    state.racks[seat] += drawn
    state.bag += tiles
    table.emit("tiles_exchanged", seat, tiles=tiles, drawn=drawn)


@chapter.rule("S2")
def fill_rack(table: Table, seat: int) -> str:
    """Ruling: A rack holds {rack_size} tiles. It is filled from the bag at the start, and at the
    end of each of its owner's turns."""
    rack = table.scrabbleship.racks[seat]
    drawn = _draw(table, table.params.rack_size - len(rack))
    rack += drawn
    return drawn


def _draw(table: Table, count: int) -> str:
    bag, chance = table.scrabbleship.bag, table.chance["tiles"]
    return "".join([bag.pop(chance.below(len(bag))) for _ in range(min(count, len(bag)))])
