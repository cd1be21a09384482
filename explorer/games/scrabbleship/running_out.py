"""What happens when the tiles run out: the board is cleared, or word play stops."""

from explorer.core.book import Chapter
from explorer.core.events import Event
from explorer.core.table import Table
from explorer.core.view import View

from .finder import Finder
from .grid import EMPTY
from .state import WordState

chapter = Chapter("When the tiles run out")


@chapter.on("round_ended", "S9")
def look_in_the_bag(table: Table, event: Event) -> None:
    state: WordState = table.scrabbleship
    word_laid, state.word_this_round = state.word_this_round, False
    if table.params.when_tiles_run_out == "reset":
        state.stopped = False
        if not state.bag or not word_laid:
            table.rules.clear_board(table)
    elif not state.stopped and table.rules.word_play_is_over(table):
        table.rules.stop_word_play(table)


@chapter.rule("S9")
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


@chapter.rule("S9")
def word_play_is_over(table: Table) -> bool:
    """[when_tiles_run_out=stop] Ruling: Word play stops at the end of a round if nobody can lay a
    word, or if everyone has passed for {passing_rounds} rounds running."""
    state: WordState = table.scrabbleship
    players = _players(table)
    if state.passes_in_a_row >= table.params.passing_rounds * len(players):
        return True
    return not any(Finder(table, state.racks[seat], polite=False).can_play() for seat in players)


@chapter.rule("S9")
def stop_word_play(table: Table) -> None:
    table.scrabbleship.stopped = True
    table.emit("word_play_stopped")


def _players(view: View) -> list[int]:
    return [seat for seat in view.seats if view.rules.plays_scrabbleship(view, seat)]
