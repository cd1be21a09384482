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
    members, held = table.rules.team(table, seat), 0
    for member in members:
        held += table.risk.count(member)
    if held >= territories_to_win(table):
        table.end(members, "conquest")
