"""What wins Westeros, as the app says it."""

from explorer.app.screen import Goal
from explorer.core.view import View


def target(view: View) -> str:
    land = f"{view.rules.territories_to_win(view)} of {len(view.board.territories)} territories"
    return f"hold {land}, outlive every house, or ally with all that are left"


def reason(view: View) -> str:
    if view.core.outcome != "conquest":
        return "the surviving houses are all allied" if view.core.outcome == "alliance" else ""
    realm, winner = view.westeros, view.core.winners[0]
    alone = ", and no other house is left" * (not realm.has_rival(winner))
    return f"{realm.count(winner)} of {len(view.board.territories)} territories{alone}"


GOAL = Goal(target, reason, ("check_victory",))
