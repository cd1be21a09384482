"""Winning by a share of the map."""

from functools import lru_cache
from math import ceil

from explorer.core.book import Chapter
from explorer.core.table import Table
from explorer.core.view import View
from explorer.games.risk.state import NEUTRAL

chapter = Chapter("Victory")


def territories_to_win(view: View) -> int:
    return share_of(len(view.risk.owner) - view.risk.count(NEUTRAL), view.params.victory_share)


def team_territories(view: View, seat: int) -> int:
    held = 0
    for member in view.rules.team(view, seat):
        held += view.risk.count(member)
    return held


@lru_cache
def share_of(territories: int, share: float) -> int:
    return ceil(round(share * territories, 9))


@chapter.rule("P8")
def win_by_conquest(table: Table, seat: int) -> None:
    """Holding a share of {victory_share} of the territories, rounded up, wins at once by conquest.
    So does being the last solvent player, by bankruptcy.

    Ruling: Bankruptcy is no bar to winning by conquest. In a game of two, the share is taken of the
    territories that are not neutral.
    """
    if team_territories(table, seat) >= territories_to_win(table):
        # A share that was lowered in mid-game can be held by several. The largest wins.
        largest = max((seat, *table.seats), key=lambda each: team_territories(table, each))
        table.end(table.rules.team(table, largest), "conquest")
