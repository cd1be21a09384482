"""Promises as goods: what a deal can commit a player to, and what bots think that it is worth."""

from collections.abc import Sequence
from typing import Any

from explorer.core.table import Table
from explorer.core.view import View
from explorer.core.words import counted
from explorer.games.monopoly.board import SIZE, dollars
from explorer.games.monopoly.deals import partners
from explorer.games.monopoly.goods import Amount, Field, Goods, One, Side, Text

from .appraisal import army_worth, pressure
from .state import Promise

LARGEST_PAYMENT = 10_000


class Pledge(Goods):
    """A promise in a deal. Its value is its rounds, or (its detail, its rounds)."""

    def fields(self, view: View, giver: int, taker: int) -> Sequence[Field]:
        return [Amount("Rounds", view.params.promise_rounds, "rounds")]

    def what(self, view: View, detail: Any) -> str:
        """The promise as a noun phrase, without its length."""
        raise NotImplementedError

    def words(self, view: View, value: Any) -> str:
        detail, rounds = _terms(value)
        return f"{self.what(view, detail)} ({counted(rounds, 'round')})"

    def covered(self, view: View, side: Side, *pairs: tuple[int, int]) -> int:
        """How many of its rounds are promised already, between any such giver and taker."""
        ends = [
            each.last_round
            for each in view.riskopoly.in_force(self.name)
            if (each.giver, each.taker) in pairs
        ]
        return int(min(max(ends) - view.round + 1, side.gives[self.name])) if ends else 0

    def transfer(self, table: Table, side: Side, picked: Any) -> None:
        detail, rounds = _terms(picked)
        last = table.round + rounds - 1
        table.riskopoly.promises.append((self.name, side.giver, side.taker, last, detail))


def _terms(value: Any) -> tuple[Any, int]:
    return (None, value) if isinstance(value, int) else value


def _soon(rounds: int) -> float:
    """Rounds, of which the later count for less: the game may be over by then."""
    return 4 * (1 - 0.75**rounds)


class Truce(Pledge):
    name, title = "truce", "Truce"

    def what(self, view: View, detail: Any) -> str:
        return "a truce"

    def worth(self, view: View, side: Side, seat: int) -> float:
        # Each side is spared losses, and forgoes conquests that are worth rather less.
        other = side.taker if seat == side.giver else side.giver
        relief = 0.2 * pressure(view, other, seat) - 0.12 * pressure(view, seat, other)
        covered = self.covered(view, side, (seat, other), (other, seat))
        worth = relief * army_worth(view) * (_soon(side.gives[self.name]) - _soon(covered))
        return worth if seat == side.taker else -worth


class FreeRent(Pledge):
    name, title = "free_rent", "Free rent"

    def what(self, view: View, detail: Any) -> str:
        return "free rent"

    def worth(self, view: View, side: Side, seat: int) -> float:
        if view.monopoly.bankrupt[side.taker]:
            return 0
        rents = sum(view.rules.rent(view, deed, 7) for deed in view.monopoly.deeds(side.giver))
        rounds = side.gives[self.name] - self.covered(view, side, (side.giver, side.taker))
        return float(rents / SIZE * rounds)


class Payment(Pledge):
    name, title = "payment", "Payments"

    def fields(self, view: View, giver: int, taker: int) -> Sequence[Field]:
        most = 0 if view.monopoly.bankrupt[giver] else LARGEST_PAYMENT
        return [Amount("Dollars", most, "each of"), *super().fields(view, giver, taker)]

    def what(self, view: View, detail: Any) -> str:
        return f"{dollars(detail)} a round"

    def worth(self, view: View, side: Side, seat: int) -> float:
        each, rounds = side.gives[self.name]
        if seat == side.giver:
            return float(each * rounds)
        # Count on no more than the payer will have in hand once this deal is done.
        in_hand = view.monopoly.cash[side.giver] - side.gives.get("cash", 0)
        return float(min(each * _soon(rounds), in_hand / 2))


class Mercenary(Pledge):
    name, title = "mercenary", "Mercenary"

    def fields(self, view: View, giver: int, taker: int) -> Sequence[Field]:
        spared = (taker, *view.rules.team(view, giver))
        targets = {
            seat: f"v {view.name(seat)}" for seat in partners(view, giver) if seat not in spared
        }
        return [One("Target", targets), *super().fields(view, giver, taker)]

    def what(self, view: View, detail: Any) -> str:
        return f"service against {view.name(detail)}"

    def worth(self, view: View, side: Side, seat: int) -> float:
        target, rounds = side.gives[self.name]
        if any(each.giver == side.giver for each in view.riskopoly.in_force(self.name)):
            return 0 if seat == side.taker else 10 * army_worth(view)
        force = pressure(view, side.giver, target) + pressure(view, side.giver, side.taker) + 1
        share = 0.3 if seat == side.taker else 0.05 if view.monopoly.bankrupt[seat] else 0.25
        return share * force * army_worth(view) * _soon(rounds)


class FreeText(Pledge):
    name, title = "promise", "Promise"

    def fields(self, view: View, giver: int, taker: int) -> Sequence[Field]:
        return [Text("Words"), *super().fields(view, giver, taker)]

    def what(self, view: View, detail: Any) -> str:
        return f"the promise “{detail}”"

    def worth(self, view: View, side: Side, seat: int) -> float:
        return 0  # bots cannot read


PLEDGES = {each.name: each for each in (Truce(), FreeRent(), Payment(), Mercenary(), FreeText())}


def promise_in_words(view: View, promise: Promise) -> str:
    what = PLEDGES[promise.kind].what(view, promise.detail)
    return f"{view.name(promise.giver)} to {view.name(promise.taker)}: {what}"
