"""Mortgaging deeds, lifting mortgages, and taking them over."""

from collections.abc import Sequence

from explorer.core.book import Chapter
from explorer.core.questions import YesOrNo
from explorer.core.table import Table
from explorer.core.view import View

from .board import dollars
from .menu import DeedAction, Details, Menu, too_dear
from .state import MonopolyState

chapter = Chapter("Mortgages")


@chapter.rule("M6")
def mortgage(table: Table, seat: int, deed: str) -> None:
    """A deed whose group has no buildings can be mortgaged for {mortgage_percent}% of its price."""
    state: MonopolyState = table.monopoly
    loan = state.tariff.loan[deed]
    state.cash[seat] += loan
    state.mortgaged.append(deed)
    table.emit("mortgaged", seat, deed=deed, amount=loan)


@chapter.rule("M6")
def lift_mortgage(table: Table, seat: int, deed: str) -> None:
    """Lifting a mortgage costs the loan plus {interest_percent}% interest, rounded up."""
    _lift(table, seat, deed, table.monopoly.tariff.lift_cost[deed])


def _lift(table: Table, seat: int, deed: str, cost: int) -> None:
    table.monopoly.cash[seat] -= cost
    table.monopoly.mortgaged.remove(deed)
    table.emit("lifted_mortgage", seat, deed=deed, amount=cost)


@chapter.rule("M6")
def take_over_mortgages(table: Table, seat: int, deeds: Sequence[str]) -> None:
    """Whoever receives a mortgaged deed pays the interest at once. If they lift the mortgage then
    and there, they pay only the loan on top."""
    state: MonopolyState = table.monopoly
    received = [deed for deed in deeds if deed in state.mortgaged]
    interest = sum([state.tariff.interest[deed] for deed in received])
    if interest and table.rules.collect(table, seat, None, interest):
        table.emit("paid_bank", seat, amount=interest, reason="mortgage interest")
    for deed in received:
        loan = state.tariff.loan[deed]
        still_owed = state.owner.get(deed) == seat and deed in state.mortgaged
        if still_owed and state.cash[seat] >= loan and table.ask(seat, LiftNow(deed, loan)):
            _lift(table, seat, deed, loan)


class LiftNow(YesOrNo):
    """Answer True to lift the mortgage on a deed just received."""

    kind = "lift_now"

    def __init__(self, deed: str, cost: int) -> None:
        self.deed, self.cost = deed, cost

    @property
    def text(self) -> str:
        cost = dollars(self.cost)
        return f"Lift the mortgage on {self.deed} now for {cost}, with no more interest?"


class Mortgage(DeedAction):
    name = "mortgage"

    def refusal(self, view: View, seat: int, deed: str) -> str | None:
        if deed in view.monopoly.mortgaged:
            return f"{deed} is mortgaged already."
        if view.monopoly.has_buildings_in_group(deed):
            return f"Sell the buildings in {deed}'s colour group first."
        return None

    def label(self, menu: Menu, details: Details) -> str:
        return f"Mortgage {details[0]} (+{dollars(menu.view.monopoly.tariff.loan[details[0]])})"


class LiftMortgage(DeedAction):
    name = "lift_mortgage"

    def refusal(self, view: View, seat: int, deed: str) -> str | None:
        if deed not in view.monopoly.mortgaged:
            return f"{deed} is not mortgaged."
        return too_dear(view, seat, view.monopoly.tariff.lift_cost[deed], "Lifting that mortgage")

    def label(self, menu: Menu, details: Details) -> str:
        cost = menu.view.monopoly.tariff.lift_cost[details[0]]
        return f"Lift the mortgage on {details[0]} ({dollars(cost)})"
