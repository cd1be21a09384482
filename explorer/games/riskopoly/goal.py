"""What wins Riskopoly, as the app says it."""

from explorer.app.screen import Goal
from explorer.core.view import View
from explorer.games.monopoly import goal as monopoly

from .victory import team_territories, territories_to_win


def target(view: View) -> str:
    team = " as a team" * (view.params.team_size > 1)
    land = f"{territories_to_win(view)} of {len(view.risk.owner)} territories"
    return f"hold {land}{team}, or bankrupt every rival"


def reason(view: View) -> str:
    if view.core.outcome != "conquest":
        return monopoly.reason(view)
    return f"{team_territories(view, view.core.winners[0])} of {len(view.risk.owner)} territories"


GOAL = Goal(target, reason, ("check_victory", "win_by_conquest", "win_by_bankruptcy"))
