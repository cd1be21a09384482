"""What wins Subnautica War, as the app says it."""

from explorer.app.screen import Goal
from explorer.core.view import View


def target(view: View) -> str:
    tiles = f"{view.subnautica.goal} of {len(view.board.territories)} tiles"
    return f"hold {tiles}, or be the last on the map"


def reason(view: View) -> str:
    held = view.subnautica.count(view.core.winners[0])
    alone = ", and no rival is left" * (sum(map(view.in_play, view.seats)) == 1)
    tiles = f"{held} of {len(view.board.territories)} tiles{alone}"
    return tiles if view.core.outcome == "conquest" else ""


GOAL = Goal(target, reason, ("win_by_share", "win_by_survival"))
