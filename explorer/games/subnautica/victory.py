"""How Subnautica War ends."""

from collections.abc import Callable

from explorer.core.book import Chapter
from explorer.core.table import UNFINISHED, Table
from explorer.core.view import View

from .state import FREE, Seabed

chapter = Chapter("Victory")


@chapter.rule("N16")
def plays_subnautica(view: View, seat: int) -> bool:
    """Ruling: A player without a tile is out."""
    sea: Seabed = view.subnautica
    return sea.holds_any(seat)


@chapter.rule("N16")
def win_by_survival(table: Table, seat: int) -> None:
    """Ruling: The author names no end. The last player on the map wins."""
    if {seat, FREE}.issuperset(table.subnautica.owner.values()):
        table.end([seat], "conquest")


@chapter.rule("N16")
def win_by_share(table: Table, seat: int) -> None:
    """Ruling: A player also wins at once on holding {victory_share} of all tiles, rounded up."""
    sea: Seabed = table.subnautica
    # Counting at every conquest is slow, but a user's rule can hand over tiles unseen.
    if sea.most_held.get(seat, sea.goal) >= sea.goal or table.rule_set.design.own_rules:
        held = sea.most_held[seat] = sea.count(seat)
        if held >= sea.goal:
            # A share that was lowered in mid-game can be held by several. The largest wins.
            table.end([max((seat, *table.seats), key=sea.count)], "conquest")


@chapter.wrap("round_limit", "N16")
def standstill(round_limit: Callable[[Table], None], table: Table) -> None:
    """Ruling: If for a whole round nobody can recruit, move, attack or pull, the game stops
    unfinished."""
    if table.subnautica.lively_round < table.round:
        table.emit("standstill")
        table.end((), UNFINISHED)
    round_limit(table)
