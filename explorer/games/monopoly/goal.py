"""What wins Monopoly, as the app says it."""

from explorer.app.screen import Goal
from explorer.core.view import View


def reason(view: View) -> str:
    return "every rival is bankrupt" if view.core.outcome == "bankruptcy" else ""


GOAL = Goal(lambda view: "bankrupt every rival", reason, ("win_by_bankruptcy",))
