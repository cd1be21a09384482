"""Editing Westeros, and the ways in which its rules can defeat themselves."""

from collections.abc import Mapping
from typing import Any

from explorer.core.rules import Rules
from explorer.core.view import View
from explorer.odds.combat.cautions import DICE
from explorer.record.edits import by_kind
from explorer.record.workbench import Caution, Owners, Workbench, holdings_of

from .state import NEUTRAL, Realm


def occupy(view: View, owners: Owners, armies: Mapping[str, Any]) -> None:
    """Pieces change sides with their territory, and have yet to move. Neutrals keep only troops."""
    realm: Realm = view.westeros
    for name, seat in owners.items():
        realm.owner[name] = NEUTRAL if seat is None else seat
        if seat is None:
            realm.knights[name] = realm.catapults[name] = 0
            realm.sailed.pop(name, None)
            if name in realm.ships:
                realm.ships[name] = 0
        if name in realm.besieged(realm.owner[name]):  # the garrison comes out
            realm.shift_all(view.board.citadels[name], name)
            del realm.sieges[name]
    for name, force in armies.items():
        for kind, count in by_kind(name, force, ["troops", "knights", "catapults"]).items():
            getattr(realm, kind)[name] = count
        realm.moved.pop(name, None)
    for houses in list(realm.alliances):
        if not all(map(realm.lives, houses)):
            del realm.alliances[houses]


def no_gold(rules: Rules, players: int) -> str | None:
    if any(rules.params[f"{source}_gold"] for source in ("starting", "town", "port", "citadel")):
        return None
    return (
        "No house starts with gold or earns any, so nothing can be bought and nobody bribed. "
        "Raise town_gold, port_gold or citadel_gold."
    )


WORKBENCH = Workbench(
    cautions=(Caution(no_gold, ("starting_forces", "income")), DICE),
    holdings=holdings_of("westeros"),
    occupy=occupy,
    purses=lambda view: view.westeros.gold,
    money="{:,} gold",
)
