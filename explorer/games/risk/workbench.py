"""Editing the Risk map, and the ways in which Risk's rules can defeat themselves."""

from collections.abc import Mapping
from math import ceil
from typing import Any

from explorer.core.rules import Rules
from explorer.core.view import View
from explorer.core.words import counted
from explorer.odds.combat.cautions import DICE
from explorer.record.edits import by_kind
from explorer.record.workbench import Caution, Owners, Workbench, holdings_of

from .state import NEUTRAL, RiskState

THE_DEAL = ("set_up_risk", "share_territories", "neutral_share")
FRESH_ARMIES = (*THE_DEAL, "place_starting_armies", "risk_turn", "reinforce", "reinforcements")


def holdings(view: View) -> Mapping[str, tuple[int | None, int | None]]:
    return holdings_of("risk")(view) if view.risk.owner else {}


def occupy(view: View, owners: Owners, armies: Mapping[str, Any]) -> None:
    risk: RiskState = view.risk
    takers = {}
    for name, seat in owners.items():
        takers[risk.owner[name]] = risk.owner[name] = NEUTRAL if seat is None else seat
        risk.armies[name] = risk.armies[name] or 1
    for name, force in armies.items():
        risk.armies[name] = by_kind(name, force, ["armies"]).get("armies", 0)
    for seat in view.seats if view.core.set_up else ():
        if risk.count(seat):
            risk.defeated_by.pop(seat, None)
        elif seat in takers:
            taker = risk.defeated_by[seat] = takers[seat]
            heir = risk.traded if taker == NEUTRAL else risk.hands[taker]
            heir += risk.hands[seat]
            risk.hands[seat].clear()


def shared(rules: Rules, players: int) -> int:
    """How many territories the players start with."""
    neutral: int = rules.params.neutral_territories if players == 2 else 0
    return len(rules.design.board.territories) - neutral


def won_by_the_deal(rules: Rules, players: int) -> str | None:
    most, goal = ceil(shared(rules, players) / players), rules.params.victory_territories
    if most < goal:
        return None
    return (
        f"With {players} players, one starts with {counted(most, 'territory')}, and holding {goal} "
        f"wins: the game is over before the first turn. Raise victory_territories above {most}."
    )


def mission_met_by_the_deal(rules: Rules, players: int) -> str | None:
    most, goal = ceil(shared(rules, players) / players), rules.params.mission_territories
    if not rules.params.missions or most < goal:
        return None
    return (
        f"With {players} players, one starts with {counted(most, 'territory')}, which already "
        f"meets the mission to hold {goal}. Raise mission_territories above {most}."
    )


def nobody_can_attack(rules: Rules, players: int) -> str | None:
    params, dealt = rules.params, shared(rules, players)
    spare = params[f"starting_armies_{players}"] > dealt // players
    if spare or params.min_reinforcements or ceil(dealt / players) >= params.territories_per_army:
        return None
    return (
        f"With {players} players, nobody starts with an army to spare or earns one from their "
        "territories, so without a whole continent nobody can ever attack. Raise "
        f"min_reinforcements or starting_armies_{players}."
    )


WORKBENCH = Workbench(
    cautions=(
        Caution(won_by_the_deal, (*THE_DEAL, "check_victory", "win_by_conquest")),
        Caution(mission_met_by_the_deal, (*THE_DEAL, "check_victory", "mission_met")),
        Caution(nobody_can_attack, FRESH_ARMIES),
        DICE,
    ),
    holdings=holdings,
    occupy=occupy,
)
