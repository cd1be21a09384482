"""Where Scrabbleship joins Riskopoly: the order of turns, its dollars, teams and leaving."""

from collections.abc import Callable

from explorer.core.book import Chapter
from explorer.core.events import Event
from explorer.core.params import Param
from explorer.core.table import Table
from explorer.core.view import View

from .state import NavyState

TURN_ORDER = Param(
    "turn_order",
    "by_board",
    "Everyone plays one board before the next board, or each player plays all three in a row.",
    choices=("by_board", "by_player"),
    group="Rounds",
)

rounds = Chapter("Rounds and turns")
chapter = Chapter("Scrabbleship and the other boards")


@rounds.wrap("turn_order", "C1")
def order_of_boards(by_board: Callable[..., object], table: Table) -> object:
    """[turn_order=by_board] Everyone takes a Monopoly turn, then everyone a Risk turn, and then
    everyone a Scrabbleship turn.

    [turn_order=by_player] Each player in turn plays all three boards in a row: Risk first, then
    Monopoly, and Scrabbleship last.
    """
    if table.params.turn_order == "by_board":
        return by_board(table)
    return [(board, seat) for seat in table.seats for board in ("risk", "monopoly", "scrabbleship")]


@chapter.wrap("pay_for_word", "C6")
def pay_into_monopoly(
    pay: Callable[..., None], table: Table, seat: int, dollars: int, scrabble: bool
) -> None:
    """Dollars for words go into the player's Monopoly cash.

    Ruling: After bankruptcy, words earn a player no dollars.
    """
    if table.monopoly.bankrupt[seat]:
        table.emit("word_unpaid", seat)
    else:
        table.monopoly.cash[seat] += dollars
        pay(table, seat, dollars, scrabble)


@chapter.rule("C6")
def plays_scrabbleship(view: View, seat: int) -> bool:
    """Sinking ships wins nothing by itself: the game is won by conquest or by bankruptcy.

    Ruling: Losing every ship does not stop a player from laying words.
    """
    state: NavyState = view.scrabbleship
    return not view.rules.is_out(view, seat) and not (state.stopped and not state.fleets[seat])


@chapter.on("defeated", "C6")
def fleets_leave(table: Table, event: Event) -> None:
    """Ruling: When a player is out of the game their fleet leaves it too, and their tiles go back
    into the bag."""
    for seat in leavers(table):
        table.scrabbleship.withdraw(seat)
        table.emit("fleet_left", seat)


def leavers(view: View) -> list[int]:
    """The players who are out, but still have ships or tiles."""
    state: NavyState = view.scrabbleship
    present = [seat for seat, ships in enumerate(state.fleets) if ships or state.racks[seat]]
    return [seat for seat in present if view.rules.is_out(view, seat)]


@chapter.on("bankrupt")
@chapter.on("deal_made")
def other_ways_out(table: Table, event: Event) -> None:
    fleets_leave(table, event)


@chapter.wrap("opposing_fleets", "P14")
def spare_friendly_fleets(usual: Callable[..., list[int]], view: View, seat: int) -> list[int]:
    """[team_size!=1] Ruling: A word never hits a team-mate's ship, and a ship aids only its own
    player."""
    team = view.rules.team(view, seat)
    return [other for other in usual(view, seat) if other not in team]
