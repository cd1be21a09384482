"""The ways out of jail."""

from explorer.core.book import Chapter
from explorer.core.table import Table
from explorer.core.view import View

from .board import dollars
from .dice import dice_named
from .menu import Action, Details, Menu, too_dear
from .squares import advance
from .state import MonopolyState

chapter = Chapter("Jail")


@chapter.rule("M8")
def pay_fine(table: Table, seat: int) -> None:
    """Before rolling, a player in jail may pay ${jail_fine} and then take an ordinary turn.

    [not fine_on_last_try] They may not on the last of their {jail_rolls} tries: that one is rolled.
    """
    if table.rules.pay_bank(table, seat, table.params.jail_fine, "the jail fine"):
        _release(table, seat, "fine")


@chapter.rule("M8")
def use_release_card(table: Table, seat: int) -> None:
    """Handing in a release card frees them without the fine."""
    table.monopoly.return_card(table.monopoly.cards_of(seat)[0])
    _release(table, seat, "card")


@chapter.rule("M8")
def roll_in_jail(table: Table, seat: int) -> None:
    """Otherwise they roll, and doubles free them to move that far with no further roll. After
    {jail_rolls} failed tries they pay the fine, and move by the last of them.

    Ruling: These rolls are always {jail_dice}.
    """
    state: MonopolyState = table.monopoly
    faces, total, doubles = dice_named(table.params.jail_dice).roll(table.chance["moves"])
    if doubles:
        _release(table, seat, "doubles")
    else:
        state.jailed[seat] += 1
        table.emit("missed_doubles", seat, dice=faces, tries=state.jailed[seat])
        if state.jailed[seat] < table.params.jail_rolls:
            return
        table.rules.pay_fine(table, seat)
    if not state.bankrupt[seat]:
        advance(table, seat, total, faces)
        table.rules.land(table, seat, total)


def must_roll(view: View, seat: int) -> bool:
    """Whether it is too late for a player in jail to pay before rolling."""
    last_try = view.monopoly.jailed[seat] + 1 >= view.params.jail_rolls
    return last_try and not view.params.fine_on_last_try


def _release(table: Table, seat: int, by: str) -> None:
    del table.monopoly.jailed[seat]
    table.emit("left_jail", seat, by=by)


class PayFine(Action):
    name = "pay_fine"

    def obstacle(self, menu: Menu) -> str | None:
        if menu.seat not in menu.view.monopoly.jailed:
            return "You are not in jail."
        if must_roll(menu.view, menu.seat):
            return "The last try must be rolled. You pay the fine if it fails."
        return too_dear(menu.view, menu.seat, menu.view.params.jail_fine, "The fine")

    def label(self, menu: Menu, details: Details) -> str:
        return f"Pay the {dollars(menu.view.params.jail_fine)} fine"


class UseReleaseCard(Action):
    name = "use_release_card"

    def obstacle(self, menu: Menu) -> str | None:
        if menu.seat not in menu.view.monopoly.jailed:
            return "You are not in jail."
        if not menu.view.monopoly.cards_of(menu.seat):
            return "You hold no release card."
        return None

    def label(self, menu: Menu, details: Details) -> str:
        return "Use a release card"
