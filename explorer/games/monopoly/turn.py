"""Setting up Monopoly, and a turn of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from explorer.core.book import Chapter
from explorer.core.errors import IllegalMove, suggest
from explorer.core.forms import Form
from explorer.core.table import Table
from explorer.core.view import View

from .board import dollars
from .building import Build, SellBuilding
from .deals import OfferDeal
from .dice import dice_named
from .jail import PayFine, UseReleaseCard
from .menu import ROLL, Action, Details, Menu, attend, too_dear
from .mortgages import LiftMortgage, Mortgage
from .squares import advance
from .state import MonopolyState

chapter = Chapter("A turn of Monopoly")


class AfterMoving(Menu):
    """Answer "end", or an action and its details, such as ("build", "Boardwalk")."""

    kind = "after_moving"
    passing = "End turn"

    @property
    def actions(self) -> Sequence[Action]:
        actions: Sequence[Action] = self.view.rules.business(self.view)
        return actions

    @property
    def text(self) -> str:
        cash = dollars(self.view.monopoly.cash[self.seat])
        return f"You have {cash}. Do any business, then end your turn."


class BeforeRolling(AfterMoving):
    """Answer "roll", ("roll", dice), "pay_fine", "use_release_card", or any action of the turn."""

    kind = "before_rolling"
    done = ROLL

    @property
    def in_jail(self) -> bool:
        return self.seat in self.view.monopoly.jailed

    @property
    def actions(self) -> Sequence[Action]:
        return *_BEFORE_ROLLING, *super().actions

    @property
    def text(self) -> str:
        state = self.view.monopoly
        cash = dollars(state.cash[self.seat])
        if self.in_jail:
            tries = max(self.view.params.jail_rolls - state.jailed[self.seat], 1)
            left = "This is your last try" if tries == 1 else f"You have {tries} tries left"
            return f"You are in jail with {cash}. {left} at doubles."
        return f"You have {cash}. Do any business, then roll."

    def orders(self) -> Iterator[Any]:
        usual = ROLL, self.view.params.jail_dice if self.in_jail else self.view.params.move_dice
        return (order for order in super().orders() if order != usual)

    def label(self, option: object) -> str:
        if option == ROLL:
            return "Roll for doubles" if self.in_jail else f"Roll {self.view.params.move_dice}"
        return super().label(option)


class RollOtherDice(Action):
    name = ROLL

    def fields(self, menu: Menu, form: Form) -> Details:
        view, seat = menu.view, menu.seat
        in_jail = seat in view.monopoly.jailed
        on_offer = {view.params.jail_dice: 0} if in_jail else view.rules.dice_on_offer(view, seat)

        def read(dice: object) -> str:
            if isinstance(dice, str) and dice in on_offer:
                return str(dice)
            if in_jail:
                raise IllegalMove(f"In jail there is no choice of dice. Answer {ROLL!r}.")
            raise IllegalMove(f"You cannot roll {dice!r} now. {suggest(dice, on_offer)}")

        def unaffordable(dice: str) -> str | None:
            return too_dear(view, seat, on_offer[dice], f"Rolling {dice}")

        return (form.pick("dice", on_offer, unaffordable, read=read),)

    def label(self, menu: Menu, details: Details) -> str:
        cost = menu.view.rules.dice_on_offer(menu.view, menu.seat).get(details[0])
        return f"Roll {details[0]}" + (f" ({dollars(cost)})" if cost else "")


_BEFORE_ROLLING = RollOtherDice(), PayFine(), UseReleaseCard()


@chapter.rule("M1")
def set_up_monopoly(table: Table) -> None:
    """Each player starts on Go with ${starting_cash}."""
    state: MonopolyState = table.monopoly
    state.cash = [table.params.starting_cash for _ in table.seats]
    state.position = [0 for _ in table.seats]
    state.bankrupt = [False for _ in table.seats]
    for deck, cards in state.track.decks.items():
        state.decks[deck] = list(range(len(cards)))
        table.chance["monopoly cards"].shuffle(state.decks[deck])


@chapter.rule()
def plays_monopoly(view: View, seat: int) -> bool:
    bankrupt = view.monopoly.bankrupt
    return not (bankrupt and bankrupt[seat])


@chapter.rule("M2")
def monopoly_turn(table: Table, seat: int) -> None:
    """A player rolls {move_dice}, moves that far and acts on the square. Before each roll and after
    the last, they may build, sell, mortgage and deal. Doubles roll again, unless the player has
    gone to jail or gone bankrupt."""
    state: MonopolyState = table.monopoly
    doubles, rolling = 0, True
    while rolling:
        answer = attend(table, seat, BeforeRolling())
        if seat in state.jailed:
            table.rules.roll_in_jail(table, seat)
            rolling = False
        else:
            dice = table.params.move_dice if answer == ROLL else answer[1]
            rolling = table.rules.roll_and_move(table, seat, dice, doubles)
            doubles += 1
        if state.bankrupt[seat]:
            return
    attend(table, seat, AfterMoving())


@chapter.rule()
def business(view: View) -> Sequence[Action]:
    # What a player may do at any point of their own turn. Variants add to it.
    return _BUSINESS


_BUSINESS = Build(), SellBuilding(), Mortgage(), LiftMortgage(), OfferDeal()


@chapter.rule()
def dice_on_offer(view: View, seat: int) -> Mapping[str, int]:
    # The dice that a seat may move by, with their prices. Variants add to it.
    return {view.params.move_dice: 0}


@chapter.rule("M2")
def roll_and_move(table: Table, seat: int, dice: str, earlier_doubles: int) -> bool:
    """Rolling doubles {doubles_to_jail} times in a row sends the player to jail instead.

    [move_dice!=2d6] Ruling: A roll is doubles when two dice or more all show the same.
    """
    # True if the player rolls again.
    faces, total, doubles = dice_named(dice).roll(table.chance["moves"])
    if doubles and earlier_doubles + 1 >= table.params.doubles_to_jail:
        table.emit("too_many_doubles", seat, dice=faces)
        table.rules.go_to_jail(table, seat)
        return False
    advance(table, seat, total, faces)
    table.rules.land(table, seat, total)
    return doubles and seat not in table.monopoly.jailed
