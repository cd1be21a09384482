"""Editing cash and deeds, and the ways in which Monopoly's rules can defeat themselves."""

from collections.abc import Mapping
from typing import Any

from explorer.core.rules import Rules
from explorer.core.view import View
from explorer.record.workbench import Caution, Owners, Workbench

from .board import dollars, track_of
from .state import MonopolyState


def owners_of_deeds(view: View) -> dict[str, tuple[int | None, None]]:
    state: MonopolyState = view.monopoly
    return {name: (state.owner.get(name), None) for name in state.track.deeds} if state.cash else {}


def occupy(view: View, owners: Owners, armies: Mapping[str, Any]) -> None:
    """A deed keeps its buildings and mortgage, unless it goes back to the bank."""
    state: MonopolyState = view.monopoly
    for deed, seat in owners.items():
        if seat is None:
            state.owner.pop(deed, None)
            state.level.pop(deed, None)
            state.mortgaged[:] = [each for each in state.mortgaged if each != deed]
        else:
            state.owner[deed] = seat


def no_money(rules: Rules, players: int) -> str | None:
    cheapest = min(track_of(rules).prices.values())
    if rules.params.go_salary or rules.params.starting_cash >= cheapest:
        return None
    return (
        f"Go pays no salary, and nobody starts with the {dollars(cheapest)} that the cheapest deed "
        "costs, so taxes and cards decide who goes bankrupt. Raise starting_cash or go_salary."
    )


WORKBENCH = Workbench(
    cautions=(Caution(no_money, ("set_up_monopoly", "pass_go", "go_income")),),
    holdings=owners_of_deeds,
    occupy=occupy,
    nobody="the bank",
    purses=lambda view: view.monopoly.cash,
)
