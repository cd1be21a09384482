"""Buying and selling armies on the map, and the other questions of the bridge."""

from collections.abc import Mapping, Sequence
from typing import Any

from explorer.app import kit
from explorer.app.controls import Control
from explorer.app.screen import Screen
from explorer.core.words import counted
from explorer.draw.scene import Mark
from explorer.games.monopoly.board import dollars
from explorer.games.monopoly.screen.turn import Business, Considering
from explorer.games.risk import screen as risk

from .economy import BuyArmies, SellArmies
from .goal import GOAL


class ArmyMarket(Business):
    """A menu at which armies are bought or sold: say how many, then click a territory."""

    def start(self) -> None:
        super().start()
        self.action = next(
            each for each in self.question.actions if isinstance(each, BuyArmies | SellArmies)
        )
        self.selling = isinstance(self.action, SellArmies)
        places = [option[1] for option in self.options if option[0] == self.action.name]
        self.most = {
            place: self.question.field((self.action.name, place)).options[-1] for place in places
        }
        bought = self.kept.pop("armies just bought", 0)  # a buyer stays at the map until done
        self.on_the_map = bool(self.most) and (self.selling or bought > 0)
        self.armies = min(bought or 1, max(self.most.values(), default=1))
        if self.on_the_map:
            self.board = "risk"

    def hint(self) -> str:
        if not self.on_the_map:
            return super().hint()
        price = self.view.params["army_refund" if self.selling else "army_cost"]
        deal = f"{counted(self.armies, 'army')} for {dollars(self.armies * price)}"
        return f"Click a lit territory to {'sell' if self.selling else 'buy'} {deal}."

    def widgets(self) -> Sequence[Any]:
        if not self.on_the_map:
            return super().widgets()
        amount = kit.slider("Armies", self.armies, 1, max(self.most.values()))
        leave = (
            self.option(self.question.done, primary=True)
            if self.selling
            else self.button("Done buying", lambda: self.show_map(False))
        )
        return [self.watch(amount, self.set_armies), leave]

    def further(self) -> list[Any]:
        buy = [self.button("Buy armies…", lambda: self.show_map(True))] if self.most else []
        return [*buy, *super().further()]

    def show_map(self, shown: bool) -> None:
        self.kept.pop("armies just bought", 0)
        self.on_the_map, self.board = shown, "risk" if shown else "monopoly"
        self.redraw()

    def set_armies(self, armies: int) -> None:
        self.armies = armies
        self.redraw(widgets=False)

    def marks(self, board: str) -> Mapping[Any, Mark]:
        if not self.on_the_map:
            return super().marks(board)
        return {place: Mark() for place, most in self.most.items() if most >= self.armies}

    def click(self, board: str, place: Any) -> None:
        if not self.on_the_map:
            super().click(board, place)
        elif board == "risk":
            order = self.question.check((self.action.name, place, self.armies))
            if not self.selling:
                self.kept["armies just bought"] = self.armies
            self.answer(order)


class PlaceArmies(risk.PlaceArmies):
    board = "risk"  # a deal can bring armies in a Monopoly turn


class ConsideringLand(Considering):
    def start(self) -> None:
        super().start()
        if not self.board and self.goods & {"territories", "armies", "truce", "mercenary"}:
            self.board = "risk"


class Withdraw(Control):
    board = "risk"

    def hint(self) -> str:
        return "Click a lit territory, or choose here."


class ContractAttack(risk.Attack):
    def widgets(self) -> Sequence[Any]:
        *orders, stop = super().widgets()
        kit.dispose(stop)
        return orders


SCREEN = Screen(
    goal=GOAL,
    controls={
        "before_rolling": ArmyMarket,
        "after_moving": ArmyMarket,
        "after_attacking": ArmyMarket,
        "bankrupt_offers": Business,
        "consider_deal": ConsideringLand,
        "place": PlaceArmies,
        "withdraw": Withdraw,
        "contract_attack": ContractAttack,
    },
)
