"""The goods of the Monopoly board: cash, deeds and release cards."""

from collections.abc import Sequence
from typing import Any

from explorer.core.errors import IllegalMove
from explorer.core.table import Table
from explorer.core.view import View
from explorer.core.words import counted

from .appraisal import promise_of_deeds, worth_of_deeds
from .board import dollars
from .goods import Amount, Field, Goods, Several, Side
from .state import MonopolyState


def cash_after(state: MonopolyState, side: Side) -> int:
    """The giver's cash once the deal is done and its interest paid."""
    paid: int = side.gives.get("cash", 0) - side.gets.get("cash", 0)
    cash = state.cash[side.giver] + state.held_cash.get(side.giver, 0) - paid
    for deed in side.gets.get("deeds", ()):
        if deed in state.mortgaged:
            cash -= state.tariff.interest[deed]
    return cash


def means_after(state: MonopolyState, side: Side) -> int:
    """What the giver could raise in all once the deal is done."""
    loan = state.tariff.loan
    lost, won = (
        sum(loan[deed] for deed in each.get("deeds", ()) if deed not in state.mortgaged)
        for each in (side.gives, side.gets)
    )
    return state.means(side.giver) - state.cash[side.giver] + cash_after(state, side) + won - lost


def tradable_deeds(state: MonopolyState, seat: int) -> list[str]:
    return [deed for deed in state.deeds(seat) if not state.has_buildings_in_group(deed)]


class Cash(Goods):
    name, title = "cash", "Cash"

    def fields(self, view: View, giver: int, taker: int) -> Sequence[Field]:
        return [Amount(f"{view.name(giver)}'s dollars", view.monopoly.cash[giver])]

    def check(self, view: View, giver: int, taker: int, value: object) -> Any:
        if type(value) is int and 0 < value <= view.monopoly.cash[giver]:
            return value
        return super().check(view, giver, taker, value)

    def words(self, view: View, value: Any) -> str:
        return dollars(value)

    def worth(self, view: View, side: Side, seat: int) -> float:
        return float(side.gives["cash"])

    def transfer(self, table: Table, side: Side, picked: Any) -> None:
        table.monopoly.cash[side.giver] -= picked
        table.monopoly.credit(side.taker, picked)


class Deeds(Goods):
    name, title = "deeds", "Deeds"
    loath = "That group is still anyone's to complete."

    def fields(self, view: View, giver: int, taker: int) -> Sequence[Field]:
        deeds = tradable_deeds(view.monopoly, giver)
        return [Several("Deeds", {deed: self.words(view, (deed,)) for deed in deeds})]

    def check(self, view: View, giver: int, taker: int, value: object) -> Any:
        state, deeds = view.monopoly, []
        for given in value if isinstance(value, (tuple, list)) else [value]:
            is_plain = type(given) is str and given in state.owner
            deed = given if is_plain else state.track.deed_named(given)
            if state.owner.get(deed) != giver:
                raise IllegalMove(f"{deed} does not belong to {view.name(giver)}.")
            if state.has_buildings_in_group(deed):
                raise IllegalMove(f"{deed} cannot be traded while its colour group has buildings.")
            if deed not in deeds:
                deeds.append(deed)
        return tuple(deeds)

    def verify(self, view: View, side: Side) -> None:
        if (left := cash_after(view.monopoly, side.other)) < 0:
            raise IllegalMove(
                f"{view.name(side.taker)} would be {dollars(-left)} short of the interest that is "
                "due at once on the mortgaged deeds."
            )

    def words(self, view: View, value: Any) -> str:
        mortgaged = view.monopoly.mortgaged
        return ", ".join(f"{deed} (mortgaged)" if deed in mortgaged else deed for deed in value)

    def worth(self, view: View, side: Side, seat: int) -> float:
        moved = side.gives["deeds"]
        gone = moved if seat == side.giver else side.gets.get("deeds", ())
        return worth_of_deeds(view, seat, moved, without=gone)

    def doubt(self, view: View, side: Side, seat: int) -> float:
        return promise_of_deeds(view, side.taker, side.gives["deeds"]) if seat == side.giver else 0

    def transfer(self, table: Table, side: Side, picked: Any) -> None:
        table.monopoly.hand_over(picked, side.taker)

    def settle(self, table: Table, side: Side) -> None:
        table.rules.take_over_mortgages(table, side.taker, side.gives["deeds"])


class ReleaseCards(Goods):
    name, title = "release_cards", "Release cards"

    def fields(self, view: View, giver: int, taker: int) -> Sequence[Field]:
        return [Amount("Release cards", len(view.monopoly.cards_of(giver)))]

    def words(self, view: View, value: Any) -> str:
        return counted(value, "release card")

    def worth(self, view: View, side: Side, seat: int) -> float:
        return float(side.gives[self.name] * view.params.jail_fine * 0.8)

    def pick(self, table: Table, side: Side) -> Any:
        return table.monopoly.cards_of(side.giver)[: side.gives[self.name]]

    def transfer(self, table: Table, side: Side, picked: Any) -> None:
        table.monopoly.release_cards.update(dict.fromkeys(picked, side.taker))
