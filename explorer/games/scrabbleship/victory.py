"""Winning Scrabbleship when it is played by itself."""

from explorer.core.book import Chapter
from explorer.core.events import Event
from explorer.core.table import Table
from explorer.core.view import View

from .state import WordState

chapter = Chapter("Victory")


@chapter.rule("S10")
def plays_scrabbleship(view: View, seat: int) -> bool:
    """Ruling: A player whose last ship sinks is out, and their tiles go back into the bag."""
    return bool(view.scrabbleship.fleets[seat])


@chapter.on("ship_sunk", "S10")
def last_fleet_wins(table: Table, event: Event) -> None:
    """Ruling: The last player with a ship afloat wins."""
    state: WordState = table.scrabbleship
    if not state.fleets[event.owner]:
        state.return_rack(event.owner)
        table.emit("fleet_lost", event.owner, by=event.seat)
        afloat = [seat for seat in table.seats if state.fleets[seat]]
        if len(afloat) == 1:
            table.end(afloat, "last_fleet")


@chapter.on("word_play_stopped", "S10")
def largest_fleet_wins(table: Table, event: Event) -> None:
    """[when_tiles_run_out=stop] Ruling: If word play stops first, the player with the most ship
    squares that are not hit wins. Points break a tie, and players who are still level share the
    win."""
    strengths = [table.rules.strength(table, seat) for seat in table.seats]
    best = max(strengths)
    table.end([seat for seat in table.seats if strengths[seat] == best], "largest_fleet")


@chapter.rule("S10")
def strength(view: View, seat: int) -> tuple[float, ...]:
    """Ruling: The leader has the most ship squares that are not hit, then the most points."""
    state: WordState = view.scrabbleship
    return state.ship_squares(seat), state.points[seat]
