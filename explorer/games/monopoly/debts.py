"""Paying, raising cash, bankruptcy and victory."""

from collections.abc import Sequence

from explorer.core.book import Chapter
from explorer.core.errors import IllegalMove
from explorer.core.table import Table
from explorer.core.view import View

from .board import dollars
from .building import SellBuilding
from .deals import OfferDeal
from .menu import Menu, carry_out
from .mortgages import Mortgage
from .state import MonopolyState

GIVE_UP = "give_up"

chapter = Chapter("Debts and bankruptcy")


def creditor_name(view: View, creditor: int | None) -> str:
    return "the bank" if creditor is None else view.name(creditor)


class RaiseCash(Menu):
    """Mortgage, sell a building or offer a deal. Answer "give_up" if that could not be enough."""

    kind = "raise_cash"
    done = GIVE_UP
    actions = Mortgage(), SellBuilding(), OfferDeal()

    def __init__(self, debt: int, creditor: int | None) -> None:
        self.debt, self.creditor = debt, creditor

    @property
    def is_hopeless(self) -> bool:
        return not self.view.monopoly.can_raise(self.seat, self.debt)

    @property
    def text(self) -> str:
        view = self.view
        short = dollars(self.debt - view.monopoly.cash[self.seat])
        way = "Only a deal can save you." if self.is_hopeless else "Mortgage, sell or make a deal."
        creditor = creditor_name(view, self.creditor)
        return f"You owe {creditor} {dollars(self.debt)}, and are {short} short. {way}"

    @property
    def passing(self) -> str | None:  # type: ignore[override]
        return "Go bankrupt" if self.is_hopeless else None

    def action_named(self, name: object) -> str:
        if (name := super().action_named(name)) == GIVE_UP and not self.is_hopeless:
            raise IllegalMove("You can still pay: mortgage deeds or sell buildings.")
        return name


@chapter.rule("M10")
def collect(table: Table, debtor: int, creditor: int | None, amount: int) -> bool:
    """A player who owes more than their cash has to find the rest, from buildings, mortgages or
    deals. If that is not enough, they go bankrupt."""
    # True if it was paid, in which case the caller announces it. A creditor of None is the bank.
    state: MonopolyState = table.monopoly
    cash = state.cash
    if cash[debtor] < amount:
        table.emit("in_debt", debtor, creditor=creditor, amount=amount)
        question = RaiseCash(amount, creditor)
        while cash[debtor] < amount:
            answer = table.ask(debtor, question)
            if answer == GIVE_UP:
                table.rules.go_bankrupt(table, debtor, creditor)
                return False
            carry_out(table, debtor, answer)
    cash[debtor] -= amount
    if creditor is not None:
        state.credit(creditor, amount)
    return True


@chapter.rule("M12")
def pay_bank(table: Table, seat: int, amount: int, reason: str) -> bool:
    """[free_parking_jackpot] Taxes, jail fines and what cards make a player pay the bank go into a
    jackpot, which the next player to land on Free Parking takes."""
    if not table.rules.collect(table, seat, None, amount):
        return False
    if table.params.free_parking_jackpot:
        table.monopoly.jackpot += amount
    table.emit("paid_bank", seat, amount=amount, reason=reason)
    return True


@chapter.rule("M10")
def go_bankrupt(table: Table, seat: int, creditor: int | None) -> None:
    """A bankrupt player's buildings are sold to the bank, and all that they have goes to their
    creditor. If that is the bank, their release cards go back under the decks.

    [auctions] The bank auctions the deeds that it takes, free of their mortgages.
    """
    state: MonopolyState = table.monopoly
    heir = None if creditor is None or state.bankrupt[creditor] else creditor
    deeds, cards = state.deeds(seat), state.cards_of(seat)
    cash = state.cash[seat]
    for deed in deeds:
        if deed in state.level:
            cash += state.tariff.resale[deed][state.level.pop(deed)]
    state.cash[seat], state.bankrupt[seat] = 0, True
    state.jailed.pop(seat, None)
    state.hand_over(deeds, heir)
    if heir is None:
        state.mortgaged = [deed for deed in state.mortgaged if deed not in deeds]
        for deck in cards:
            state.return_card(deck)
    else:
        state.cash[heir] += cash
        state.release_cards.update(dict.fromkeys(cards, heir))
    table.emit("bankrupt", seat, creditor=heir, amount=cash, deeds=tuple(deeds))
    table.rules.win_by_bankruptcy(table)
    if heir is not None:
        table.rules.take_over_mortgages(table, heir, deeds)
    elif table.params.auctions:
        for deed in deeds:
            table.rules.auction(table, seat, deed)


@chapter.rule("M10")
def win_by_bankruptcy(table: Table) -> None:
    """When one player is left, they have won, and owe no interest on the last deeds inherited."""
    solvent = table.monopoly.solvent()
    winners = table.rules.team(table, solvent[0])
    if all(seat in winners for seat in solvent):
        table.end(winners, "bankruptcy")


@chapter.rule()
def team(view: View, seat: int) -> Sequence[int]:
    # The seats that win with this one, itself included. Variants add to it.
    return (seat,)


@chapter.rule()
def is_out(view: View, seat: int) -> bool:
    # Whether the seat has left the game for good.
    return bool(view.monopoly.bankrupt[seat])
