"""What wins Risk, as the app says it."""

from explorer.app.screen import Goal
from explorer.core.view import View

from .victory import mission_text


def target(view: View) -> str:
    needed, total = view.params.victory_territories, len(view.risk.owner)
    land = f"hold {needed} of {total} territories" if needed < total else "be the last on the map"
    return f"meet your mission, or {land}" if view.params.missions else land


def reason(view: View) -> str:
    (winner, *_), risk = view.core.winners, view.risk
    if view.core.outcome == "mission":
        goal = view.rules.mission(view, winner)  # none, for those who may not see it
        return f"the mission was to {mission_text(view, goal)}" if goal else "the mission is met"
    held = f"{risk.count(winner)} of {len(risk.owner)} territories"
    return held if view.core.outcome == "conquest" else ""


GOAL = Goal(target, reason, ("check_victory", "win_by_conquest"))
