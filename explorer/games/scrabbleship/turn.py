"""A turn on the word board, what a word is worth, and what happens when the tiles run out."""

from explorer.engine.book import Chapter
from explorer.engine.events import Event
from explorer.engine.table import Table
from explorer.engine.view import View
from explorer.games.scrabbleship.finder import Finder
from explorer.games.scrabbleship.grid import EMPTY, VALUES
from explorer.games.scrabbleship.lexicon import PRIZE_WORD
from explorer.games.scrabbleship.plays import Play
from explorer.games.scrabbleship.questions import LayWord
from explorer.games.scrabbleship.state import WordState

chapter = Chapter("A turn of Scrabbleship")
scoring = Chapter("Points and dollars for words")
running_out = Chapter("When the tiles run out")


@chapter.rule("S3")
def scrabbleship_turn(table: Table, seat: int) -> None:
    """On their turn a player lays a word, exchanges tiles or passes."""
    state: WordState = table.scrabbleship
    if state.stopped:
        return
    question = LayWord()
    answer = table.ask(seat, question)
    state.passes_in_a_row = 0 if answer else state.passes_in_a_row + 1
    if answer is None:
        table.emit("word_passed", seat)
    elif len(answer) == 2:
        table.rules.exchange_tiles(table, seat, answer[1])
    else:
        table.rules.lay_word(table, seat, question.play)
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


@scoring.rule("S8")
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


@scoring.rule("S7")
def word_dollars(view: View, play: Play, points: int) -> int:
    """Spelling SCRABBLE pays ${scrabble_bonus}.

    Ruling: It must be that very word, and newly formed. It may use blanks or be a cross-word.

    [dollars_per_point] Ruling: Every point also pays ${dollars_per_point}.

    [not dollars_per_point] Ruling: Points pay nothing.
    """
    prize: int = view.params.scrabble_bonus * play.words.count(PRIZE_WORD)
    return prize + points * int(view.params.dollars_per_point)


@scoring.rule("S7")
def pay_for_word(table: Table, seat: int, dollars: int, scrabble: bool) -> None:
    table.scrabbleship.winnings[seat] += dollars
    table.emit("word_paid", seat, dollars=dollars, scrabble=scrabble)


@running_out.on("round_ended", "S9")
def look_in_the_bag(table: Table, event: Event) -> None:
    state: WordState = table.scrabbleship
    word_laid, state.word_this_round = state.word_this_round, False
    if table.params.when_tiles_run_out == "reset":
        state.stopped = False
        if not state.bag or not word_laid:
            table.rules.clear_board(table)
    elif not state.stopped and table.rules.word_play_is_over(table):
        table.rules.stop_word_play(table)


@running_out.rule("S9")
def clear_board(table: Table) -> None:
    """[when_tiles_run_out=reset] Ruling: When a round ends with the bag empty, or without a word
    having been laid, the tiles on the board go back into the bag and everyone fills their rack.
    Hits stay."""
    state: WordState = table.scrabbleship
    tiles = state.tiles_on_board()
    state.bag += tiles
    state.letters, state.last_word = EMPTY * len(state.letters), ()
    drawn = [table.rules.fill_rack(table, seat) for seat in _players(table)]
    if tiles or any(drawn):
        table.emit("board_cleared", tiles=len(tiles))


@running_out.rule("S9")
def word_play_is_over(table: Table) -> bool:
    """[when_tiles_run_out=stop] Ruling: Word play stops at the end of a round if nobody can lay a
    word, or if everyone has passed for {passing_rounds} rounds running."""
    state: WordState = table.scrabbleship
    players = _players(table)
    if state.passes_in_a_row >= table.params.passing_rounds * len(players):
        return True
    return not any(Finder(table, state.racks[seat], polite=False).can_play() for seat in players)


@running_out.rule("S9")
def stop_word_play(table: Table) -> None:
    table.scrabbleship.stopped = True
    table.emit("word_play_stopped")


def _players(view: View) -> list[int]:
    return [seat for seat in view.seats if view.rules.plays_scrabbleship(view, seat)]
