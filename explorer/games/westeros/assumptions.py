"""What the exact odds of battles and of treachery take for granted."""

from explorer.odds.exactness import Assumption

_PIECES = ("troops", "knights", "catapults", "fortified", "owner", "sieges")

_DURING = Assumption(
    "change the armies in the middle of a battle",
    fields=(*_PIECES, "support"),
    nested=("data",),
    modelled=("battle",),
    events=("attacked", "rolled"),
    route=("engage", "fight_at_siege", "attack_by_sea", "attack_phase", "westeros_turn"),
)
_AFTER = Assumption(
    "change who has won a battle",
    fields=("owner",),
    events=("battle",),
    rules=("after_seizure", "occupy"),
    may_end=True,
    may_act=True,
)
_BETWEEN = Assumption(
    "change the armies between one battle and the next",
    fields=_PIECES,
    modelled=("occupy",),
    events=("battle", "advanced"),
    rules=("after_seizure", "check_fall", "check_victory"),
    may_end=True,
)

BATTLE = _DURING, _AFTER
PATH = _DURING, _BETWEEN
SEA = (
    Assumption(
        "change the forces of an attack by sea",
        fields=(*_PIECES, "ships"),
        modelled=("meet_at_sea", "attack_by_sea"),
        events=(
            "fleets_met", "rolled_at_sea", "ship_sunk", "sea_battle", "ships_captured", "landed",
        ),
        rules=("capture_ships",),
    ),
)  # fmt: skip
TREACHERY = (
    Assumption(
        "change a garrison while it is being bribed",
        fields=("owner", "troops", "knights"),
        modelled=("treachery",),
        events=("betrayal",),
        rules=("keep_faith",),
        route=("spend_phase",),
    ),
    Assumption(
        "change whether a garrison is won over",
        fields=("owner",),
        events=("treachery",),
        rules=("after_seizure",),
        may_end=True,
        may_act=True,
    ),
)
