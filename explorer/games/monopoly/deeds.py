"""Buying deeds, auctioning them, and their rent."""

from collections.abc import Sequence
from typing import Any

from explorer.core.book import Chapter
from explorer.core.forms import Form
from explorer.core.questions import InParts, YesOrNo
from explorer.core.table import Table
from explorer.core.view import View

from .board import dollars
from .state import MonopolyState

chapter = Chapter("Deeds and rent")


class Buy(YesOrNo):
    """Answer True to buy the deed at its price."""

    kind = "buy_deed"

    def __init__(self, deed: str, price: int) -> None:
        self.deed, self.price = deed, price

    @property
    def text(self) -> str:
        cash = self.view.monopoly.cash[self.seat]
        short = ", and would have to raise the rest" if cash < self.price else ""
        return f"Buy {self.deed} for {dollars(self.price)}? You have {dollars(cash)}{short}."

    @property
    def options(self) -> Sequence[bool]:
        return (True, False) if self.view.monopoly.cash[self.seat] >= self.price else (False, True)

    def label(self, option: Any) -> str:
        if option:
            return f"Buy for {dollars(self.price)}"
        return "Auction it" if self.view.params.auctions else "Leave it"


class Bid(InParts):
    """Answer with a bid of `low` dollars or more, or with None to leave the auction."""

    kind = "bid"
    passing = "Pass"
    stamina = 2

    def __init__(self, deed: str, low: int, leader: int | None, standing: int) -> None:
        self.deed, self.low, self.leader, self.standing = deed, low, leader, standing

    @property
    def high(self) -> int:
        return int(self.view.monopoly.means(self.seat))

    @property
    def text(self) -> str:
        lot = f"{self.deed} (price {dollars(self.view.monopoly.track.prices[self.deed])})"
        if self.leader is None:
            return f"Bid for {lot}, or pass. Nobody has bid yet."
        return (
            f"Bid for {lot}, or pass. {self.view.name(self.leader)} bid {dollars(self.standing)}."
        )

    def fields(self, form: Form) -> int:
        what = "A bid, unless it is None to pass,"
        return form.amount("bid", self.low, self.high, what=what, why=self.out_of_range)

    def check(self, answer: Any) -> Any:
        if type(answer) is int and self.low <= answer <= self.view.monopoly.cash[self.seat]:
            return answer  # which spares counting all that the bidder could raise
        return super().check(answer)

    def out_of_range(self, bid: int) -> str:
        if bid < self.low:
            return f"The lowest bid now is {dollars(self.low)}."
        return f"You can raise {dollars(self.high)} at most, so bid no more."

    @property
    def options(self) -> Sequence[int | None]:
        raised = (max(self.standing + more, self.low) for more in (0, 10, 50, 100))
        return [None, *filter(self.allows, dict.fromkeys(raised))]

    def describe(self, order: Any) -> str:
        return f"Bid {dollars(order)}"


@chapter.rule("M3")
def offer_deed(table: Table, seat: int, deed: str) -> None:
    """A player who lands on an unowned deed may buy it at its price.

    [auctions] If they do not, it is auctioned.

    Ruling: A buyer or bidder may count on what they can raise by mortgaging and selling buildings.
    """
    price = table.monopoly.track.prices[deed]
    if table.monopoly.can_raise(seat, price) and table.ask(seat, Buy(deed, price)):
        _sell(table, seat, deed, price, "bought_deed")
    else:
        table.emit("declined_deed", seat, deed=deed)
        if table.params.auctions:
            table.rules.auction(table, seat, deed)


@chapter.rule("M3")
def auction(table: Table, first: int, deed: str) -> None:
    """[auctions] All solvent players bid in turn, and whoever passes is out of that auction. The
    last bidder left pays their bid. A deed that gets no bid stays with the bank.

    [auctions] Ruling: Bidding opens with the player who declined the deed, and rises by at least
    ${min_raise}.
    """
    state: MonopolyState = table.monopoly
    bidders = sorted(state.solvent(), key=lambda seat: seat < first)
    leader, standing = None, 0
    while bidders and bidders[0] != leader:
        seat, low = bidders.pop(0), standing + table.params.min_raise
        bid = state.can_raise(seat, low) and table.ask(seat, Bid(deed, low, leader, standing))
        if bid:
            bidders.append(seat)
            leader, standing = seat, bid
            table.emit("bid", seat, deed=deed, amount=bid)
        else:
            table.emit("left_auction", seat, deed=deed)
    if leader is None:
        table.emit("unsold", deed=deed)
    else:
        _sell(table, leader, deed, standing, "won_auction")


def _sell(table: Table, seat: int, deed: str, price: int, event: str) -> None:
    if table.rules.collect(table, seat, None, price):
        table.monopoly.hand_over((deed,), seat)
        table.emit(event, seat, deed=deed, amount=price)


@chapter.rule("M4")
def rent(view: View, deed: str, roll: int) -> int:
    """A street's rent goes by its buildings. A bare street in a full colour group charges
    {full_group_multiplier} times its rent. One railroad charges ${railroad_rent}, and each further
    one doubles that. A utility charges {one_utility_multiplier} times the roll, or
    {both_utilities_multiplier} times if its owner has more than one. A mortgaged deed charges
    nothing.

    [rent_percent!=100] Ruling: Every rent is {rent_percent}% of that, rounded down.
    """
    state: MonopolyState = view.monopoly
    params = view.params
    if deed in state.level:
        amount = state.track.built_rent[deed][state.level[deed]]
    elif deed in state.mortgaged:
        amount = 0
    elif (square := state.track.deeds[deed]).rent:
        is_full = state.is_in_full_group(deed)
        amount = square.rent[0] * (params.full_group_multiplier if is_full else 1)
    elif square.kind == "railroad":
        amount = params.railroad_rent * 2 ** (state.held_in_group(deed) - 1)
    elif state.held_in_group(deed) == 1:
        amount = roll * params.one_utility_multiplier
    else:
        amount = roll * params.both_utilities_multiplier
    percent: int = params.rent_percent
    return amount * percent // 100


@chapter.rule("M4")
def charge_rent(table: Table, seat: int, deed: str, amount: int) -> None:
    """Whoever lands on another player's deed pays its rent, even if the owner is in jail."""
    owner = table.monopoly.owner[deed]
    if table.rules.collect(table, seat, owner, amount) and table.heeds("paid_rent"):
        table.emit("paid_rent", seat, deed=deed, owner=owner, amount=amount)
