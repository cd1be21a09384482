"""Life on one board only: without land, or bankrupt."""

from collections.abc import Callable

from explorer.core.book import Chapter
from explorer.core.table import Table
from explorer.core.view import View
from explorer.games.monopoly.deals import OfferDeal
from explorer.games.monopoly.menu import Menu, attend

chapter = Chapter("Life on one board")
chapter.remark("P9", "Being driven off the map costs a player nothing on the Monopoly board.")


@chapter.wrap("reinforce", "P10")
def no_pay_no_armies(reinforce: Callable[..., None], table: Table, seat: int) -> None:
    """Bankruptcy ends a player's Monopoly. Their armies fight on, but are never reinforced."""
    if table.monopoly.bankrupt[seat] and table.params.max_offers:
        attend(table, seat, BankruptOffers())
    if seat not in table.risk.owner.values():
        return  # they have just traded their last territory away
    if table.monopoly.bankrupt[seat]:
        table.emit("unreinforced", seat)
    else:
        reinforce(table, seat)


@chapter.wrap("reinforcements", "P10")
def none_for_bankrupts(usual: Callable[..., int], view: View, seat: int) -> int:
    return 0 if view.monopoly.bankrupt[seat] else usual(view, seat)


@chapter.wrap("uses_cards", "P10")
def no_cards_for_bankrupts(usual: Callable[..., bool], view: View, seat: int) -> bool:
    """Ruling: They neither draw Risk cards nor trade sets, and cannot sell armies."""
    return not view.monopoly.bankrupt[seat] and usual(view, seat)


@chapter.wrap("is_out", "P10")
def out_of_both(out_of_monopoly: Callable[..., bool], view: View, seat: int) -> bool:
    """Ruling: A bankrupt player without territory is out for good."""
    return out_of_monopoly(view, seat) and not view.risk.count(seat)


class BankruptOffers(Menu):
    """Answer "end" to go on, or ("offer_deal", partner, give, take)."""

    kind = "bankrupt_offers"
    passing = "Go on to attack"
    actions = (OfferDeal(),)

    @property
    def text(self) -> str:
        return "You are bankrupt, but may offer deals. Any deed brings you back into Monopoly."

    @property
    def is_over(self) -> bool:  # type: ignore[override]
        return not (self.view.monopoly.bankrupt[self.seat] and self.view.risk.count(self.seat))
