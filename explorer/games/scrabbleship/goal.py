"""What wins Scrabbleship, as the app says it."""

from explorer.app.screen import Goal
from explorer.core.view import View
from explorer.core.words import counted


def reason(view: View) -> str:
    if view.core.outcome == "largest_fleet":
        squares = counted(view.scrabbleship.ship_squares(view.core.winners[0]), "ship square")
        return f"word play has stopped, and the largest fleet has {squares} left"
    return "every other fleet is sunk" if view.core.outcome == "last_fleet" else ""


GOAL = Goal(lambda view: "have the last ship afloat", reason, ())
