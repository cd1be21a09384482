"""What the exact odds of a battle, and of a path of battles, take for granted."""

from explorer.odds.exactness import Assumption

_DURING = Assumption(
    "change the armies in the middle of a battle",
    fields=("armies", "owner", "support"),
    nested=("data",),
    modelled=("battle",),
    events=("attacked", "rolled"),
    rules=("battle_support", "armies_moving_in"),
    route=("attack_phase", "risk_turn"),
)
_AFTER = Assumption(
    "change who has won a battle",
    fields=("owner",),
    events=("battle",),
    rules=("conquer",),
    may_end=True,
    may_act=True,
)
_BETWEEN = Assumption(
    "change the armies between one battle and the next",
    fields=("armies", "owner"),
    modelled=("conquer", "armies_moving_in"),
    events=("battle", "advanced"),
    rules=("check_victory", "spared_players"),
    may_end=True,
)

BATTLE = _DURING, _AFTER
PATH = _DURING, _BETWEEN
