"""Promises as goods: what a deal can commit a player to, and what bots think that it is worth."""

from collections.abc import Sequence
from typing import Any

from explorer.core.table import Table
from explorer.core.view import View
from explorer.core.words import counted
from explorer.games.monopoly.appraisal import WELL_BUILT
from explorer.games.monopoly.assets import cash_after
from explorer.games.monopoly.board import dollars
from explorer.games.monopoly.deals import partners
from explorer.games.monopoly.goods import Amount, Field, Goods, One, Side, Text
from explorer.games.monopoly.holdings import holdings

from .appraisal import army_worth, could_field, musters, pressure, property_share
from .state import Promise

LARGEST_PAYMENT = 10_000
FORESEEN = 2  # rounds for which the armies on a border say much about it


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

    def doubt(self, view: View, side: Side, seat: int) -> float:
        return self.unsure(view, side, self.worth(view, side, seat)) if seat == side.taker else 0

    def unsure(self, view: View, side: Side, worth: float, enforced: float = 1) -> float:
        """The part of a promise's worth that rests on its giver's good will, and is not counted.

        At best the rules enforce a share of it. A word that can be broken counts for a little.
        """
        if view.riskopoly.promises_broken.get(side.giver):
            enforced = 0
        elif view.params.promises != "binding":
            enforced /= 5
        return max(worth, 0) * (1 - enforced)

    def transfer(self, table: Table, side: Side, picked: Any) -> None:
        detail, rounds = _terms(picked)
        last = table.round + rounds - 1
        table.riskopoly.promises.append((self.name, side.giver, side.taker, last, detail))


def _terms(value: Any) -> tuple[Any, int]:
    return (None, value) if isinstance(value, int) else value


def _soon(rounds: int) -> float:
    """Rounds, of which the later count for less: the game may be over by then."""
    return 4 * (1 - 0.75**rounds)


def _shelter(view: View, seat: int, rival: int, rounds: int) -> float:
    """What it may cost a seat to spare a rival, who then grows in peace or turns on the others."""
    spared = {
        each.giver + each.taker - rival
        for each in view.riskopoly.in_force()
        if rival == each.taker or (rival == each.giver and each.kind == "truce")
        if each.kind in ("truce", "mercenary")
    }
    free = {*view.risk.owner.values()} & {*view.seats} - {seat, rival} - spared
    unseen = max(rounds - FORESEEN, 0) + (0 if len(free) > 1 else rounds)
    forgone = 0.12 * could_field(view, seat) * _soon(unseen)
    return army_worth(view) * (unseen * musters(view, rival) + forgone)


class Truce(Pledge):
    name, title = "truce", "Truce"
    loath = wary = "A truce may serve you better than me, and the longer the more so."

    def what(self, view: View, detail: Any) -> str:
        return "a truce"

    def worth(self, view: View, side: Side, seat: int) -> float:
        # Each side is spared losses, and forgoes conquests that are worth rather less.
        other = side.taker if seat == side.giver else side.giver
        relief = 0.2 * pressure(view, other, seat) - 0.12 * pressure(view, seat, other)
        covered = self.covered(view, side, (seat, other), (other, seat))
        worth = relief * army_worth(view) * (_soon(side.gives[self.name]) - _soon(covered))
        return worth if seat == side.taker else -worth

    def doubt(self, view: View, side: Side, seat: int) -> float:
        other, worth = side.giver + side.taker - seat, self.worth(view, side, seat)
        relief = worth if seat == side.taker else -worth
        # Armies that are paid to stay away are still there when the truce ends.
        unsure = self.unsure(view, Side(other, seat, {}, {}), relief, enforced=0.5)
        return unsure + _shelter(view, seat, other, side.gives[self.name])


class FreeRent(Pledge):
    name, title = "free_rent", "Free rent"
    loath = "My rents may rise before that ends."
    wary = "You could mortgage or sell those deeds, or not keep your word."

    def what(self, view: View, detail: Any) -> str:
        return "free rent"

    def worth(self, view: View, side: Side, seat: int) -> float:
        if view.monopoly.bankrupt[side.taker]:
            return 0
        rents = sum(view.rules.rent(view, deed, 7) for deed in view.monopoly.deeds(side.giver))
        rounds = side.gives[self.name] - self.covered(view, side, (side.giver, side.taker))
        return float(rents / view.monopoly.track.size * rounds)

    def doubt(self, view: View, side: Side, seat: int) -> float:
        if seat == side.taker:
            return self.unsure(view, side, self.worth(view, side, seat), enforced=0.7)
        held, track = holdings(view.monopoly), view.monopoly.track
        built = [
            track.built_rent[deed][WELL_BUILT] * (1 if deed in held.grouped else 0.2)
            for deed in held.deeds(seat)
            if deed in track.built_rent
        ]
        return float(view.monopoly.scaled(round(sum(built))) / track.size * side.gives[self.name])


class Payment(Pledge):
    name, title = "payment", "Payments"
    loath = "Those payments could ruin me."
    wary = "You could spend the money and never pay."

    def fields(self, view: View, giver: int, taker: int) -> Sequence[Field]:
        most = 0 if view.monopoly.bankrupt[giver] else LARGEST_PAYMENT
        return [Amount("Dollars", most, "each of"), *super().fields(view, giver, taker)]

    def what(self, view: View, detail: Any) -> str:
        return f"{dollars(detail)} a round"

    def worth(self, view: View, side: Side, seat: int) -> float:
        each, rounds = side.gives[self.name]
        return float(each * (rounds if seat == side.giver else _soon(rounds)))

    def doubt(self, view: View, side: Side, seat: int) -> float:
        """A payer can turn cash and mortgages into armies, which no creditor can seize."""
        state, worth = view.monopoly, self.worth(view, side, seat)
        if seat == side.giver:  # what it cannot set aside now may ruin it
            spare = cash_after(state, side) - view.riskopoly.owed(seat, view.round)
            return 2 * max(worth - max(spare, 0), 0)
        kept = {*state.deeds(side.giver)} - {*side.gives.get("deeds", ())}
        equity = sum(state.track.prices[deed] - state.tariff.lift_cost[deed] for deed in kept)
        owed = view.riskopoly.owed(side.giver, view.round)
        secured = min(max(property_share(view) * equity / 2 - owed, 0), worth)
        return float(worth - secured + self.unsure(view, side, secured))


class Mercenary(Pledge):
    name, title = "mercenary", "Mercenary"
    loath = "I would have to spare you all that time."
    wary = "One token attack a turn would keep that contract."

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

    def doubt(self, view: View, side: Side, seat: int) -> float:
        if seat == side.taker:
            return self.unsure(view, side, self.worth(view, side, seat), enforced=0.3)
        shelter = _shelter(view, seat, side.taker, side.gives[self.name][1] + FORESEEN)
        return shelter / 10 if view.monopoly.bankrupt[seat] else shelter  # it has little to lose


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
