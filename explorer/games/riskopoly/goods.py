"""Deals across the boards: the goods of the map, and the way back onto a lost board."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from explorer.core.book import Chapter
from explorer.core.errors import IllegalMove
from explorer.core.forms import Form
from explorer.core.questions import Choice, InParts
from explorer.core.table import Table
from explorer.core.view import View
from explorer.core.words import counted
from explorer.games.monopoly.appraisal import VICTORY
from explorer.games.monopoly.assets import Deeds
from explorer.games.monopoly.goods import Amount, Field, Goods, Several, Side
from explorer.games.risk.cards import card_name
from explorer.games.risk.questions import territory
from explorer.games.risk.turn import place_armies

from .appraisal import RETURN, army_worth, property_share, step_to_victory, worth_of_land

chapter = Chapter("Deals")


@chapter.wrap("goods", "P11")
def goods_of_the_map(usual: Callable[..., Sequence[Goods]], view: View) -> Sequence[Goods]:
    """In their Monopoly turn a player may offer anyone still in the game any mix of things from
    any board, so also territories with their armies, armies alone, and Risk cards.

    Ruling: The giver picks which armies and cards go, and leaves an army on each territory; the
    receiver places the armies. A bankrupt player makes offers at the start of their Risk turn, and
    cash that they are paid is held until they return.
    """
    monopoly = [RevivingDeeds() if type(each) is Deeds else each for each in usual(view)]
    return *monopoly, Territories(), Armies(), RiskCards()


@chapter.wrap("carry_out_deal", "P13")
def return_to_a_board(carry_out: Callable[..., None], table: Table, side: Side) -> None:
    """Receiving a deed ends a player's bankruptcy, so their reinforcements resume. Receiving a
    territory puts a landless player on the map again.

    Ruling: After bankruptcy a player begins afresh from Go. They own just what deals have brought
    them, and any mortgage interest has to come out of that.
    """
    returns = [
        (each.taker, board)
        for each in (side, side.other)
        for board, goods, was_off in (
            ("monopoly", "deeds", table.monopoly.bankrupt[each.taker]),
            ("risk", "territories", not table.risk.count(each.taker)),
        )
        if was_off and goods in each.gives
    ]
    carry_out(table, side)
    for seat, board in returns:
        table.emit("returned", seat, board=board)


class RevivingDeeds(Deeds):
    wary = "Armies are cheap, so the game may be over before a deed pays."

    def worth(self, view: View, side: Side, seat: int) -> float:
        # To the giver, a rival's return is a setback on the way to being the last solvent player.
        stake = RETURN if seat == side.taker else RETURN / len(view.monopoly.solvent())
        return super().worth(view, side, seat) + stake * bool(view.monopoly.bankrupt[side.taker])

    def doubt(self, view: View, side: Side, seat: int) -> float:
        keen = property_share(view)
        if seat == side.giver:
            return keen * super().doubt(view, side, seat)
        state, deeds = view.monopoly, side.gives[self.name]
        loans = sum([state.tariff.loan[deed] for deed in deeds if deed not in state.mortgaged])
        return float((1 - keen) * max(super().worth(view, side, seat) - loans, 0))

    def transfer(self, table: Table, side: Side, picked: Any) -> None:
        state, seat = table.monopoly, side.taker
        if state.bankrupt[seat]:
            state.bankrupt[seat], state.position[seat] = False, 0
            state.cash[seat] = state.held_cash.pop(seat, 0)
        super().transfer(table, side, picked)


class Territories(Goods):
    name, title = "territories", "Territories"
    loath = "Every territory brings you nearer to winning."
    wary = "I could not hold that land."

    def fields(self, view: View, giver: int, taker: int) -> Sequence[Field]:
        def why_not(name: object) -> str:
            return f"{territory(view, name)} does not belong to {view.name(giver)}."

        labels = {name: f"{name} ({view.risk.armies[name]})" for name in view.risk.held(giver)}
        return [Several("Territories", dict(sorted(labels.items())), why_not)]

    def words(self, view: View, value: Any) -> str:
        return ", ".join(value)

    def worth(self, view: View, side: Side, seat: int) -> float:
        land = side.gives[self.name]
        gone = land if seat == side.giver else side.gets.get(self.name, ())
        return worth_of_land(view, seat, land, gone)

    def doubt(self, view: View, side: Side, seat: int) -> float:
        land = side.gives[self.name]
        armies = sum(map(view.risk.armies.__getitem__, land))
        if seat == side.giver:
            net = max(len(land) - len(side.gets.get(self.name, ())), 0)
            turncoats = (armies - len(land)) * view.params.army_cost  # see `Armies`
            return float(step_to_victory(view, side.taker, net) / 2 + turncoats)
        # Whoever sells land moves next, or soon, and may take it back before it has yielded.
        garrisons, worth = armies * army_worth(view), self.worth(view, side, seat)
        return 0 if worth >= VICTORY or not view.risk.count(seat) else 0.75 * (worth - garrisons)

    def transfer(self, table: Table, side: Side, picked: Any) -> None:
        table.risk.owner.update(dict.fromkeys(picked, side.taker))
        table.risk.defeated_by.pop(side.taker, None)

    def settle(self, table: Table, side: Side) -> None:
        table.rules.check_victory(table, side.taker)


def spare_by_territory(view: View, seat: int, without: Sequence[str] = ()) -> dict[str, int]:
    armies = view.risk.armies
    held = [name for name in view.risk.held(seat) if name not in without]
    return {name: armies[name] - 1 for name in held if armies[name] > 1}


class Withdraw(InParts):
    """Answer with a territory to take all that it can spare, or with (territory, armies)."""

    kind = "withdraw"

    def __init__(self, spare: Mapping[str, int], armies: int) -> None:
        self.spare, self.armies = dict(spare), armies

    @property
    def text(self) -> str:
        return f"Take {counted(self.armies, 'army')} off your territories for the deal."

    def fields(self, form: Form) -> tuple[str, int]:
        largest_first = sorted(self.spare, key=self.spare.__getitem__, reverse=True)
        name = form.place("territory", self.view.risk.owner, self.has_none, largest_first)
        most = min(self.spare[name], self.armies)
        return name, form.amount("armies", 1, most, most, "The armies taken")

    def has_none(self, name: str) -> str | None:
        return None if name in self.spare else f"You have no army to spare on {name}."

    def describe(self, order: Any) -> str:
        name, armies = self.check(order)
        return f"{armies} from {name}"


class Armies(Goods):
    name, title = "armies", "Armies"
    loath = "Those armies could be turned on me before I replace them."

    def fields(self, view: View, giver: int, taker: int) -> Sequence[Field]:
        spare = sum(spare_by_territory(view, giver).values())
        return [Amount(f"{view.name(giver)}'s armies", spare)]

    def verify(self, view: View, side: Side) -> None:
        land = side.gives.get("territories", ())
        spare = sum(spare_by_territory(view, side.giver, land).values())
        if side.gives[self.name] > spare:
            raise IllegalMove(
                f"{view.name(side.giver)} can spare {spare} outside the territories in this deal."
            )
        if not land and view.risk.count(side.taker) <= len(side.gets.get("territories", ())):
            raise IllegalMove(f"{view.name(side.taker)} would have no territory for the armies.")

    def words(self, view: View, value: Any) -> str:
        return counted(value, "army")

    def worth(self, view: View, side: Side, seat: int) -> float:
        return float(side.gives[self.name] * army_worth(view))

    def doubt(self, view: View, side: Side, seat: int) -> float:
        # An army that changes sides counts twice, and its old side cannot rebuy it at once.
        return float(side.gives[self.name] * view.params.army_cost) if seat == side.giver else 0

    def pick(self, table: Table, side: Side) -> Any:
        spare = spare_by_territory(table, side.giver, side.gives.get("territories", ()))
        left, picked = side.gives[self.name], []
        while left:
            name, armies = table.ask(side.giver, Withdraw(spare, left))
            picked.append((name, armies))
            left, spare[name] = left - armies, spare[name] - armies
            spare = {name: more for name, more in spare.items() if more}
        return picked

    def transfer(self, table: Table, side: Side, picked: Any) -> None:
        for name, armies in picked:
            table.risk.armies[name] -= armies

    def settle(self, table: Table, side: Side) -> None:
        place_armies(table, side.taker, side.gives[self.name])


class RiskCards(Goods):
    name, title = "risk_cards", "Risk cards"
    loath = "My cards may be worth more later."
    wary = "The cards may not make a set."

    def fields(self, view: View, giver: int, taker: int) -> Sequence[Field]:
        return [Amount(f"{view.name(giver)}'s Risk cards", len(view.risk.hands[giver]))]

    def words(self, view: View, value: Any) -> str:
        return counted(value, "Risk card")

    def worth(self, view: View, side: Side, seat: int) -> float:
        if not (view.rules.uses_cards(view, seat) and view.risk.count(seat)):
            return 0
        a_set = view.rules.set_value(view, ())
        return float(side.gives[self.name] * a_set / 3 * army_worth(view))

    def doubt(self, view: View, side: Side, seat: int) -> float:
        # It goes by their number alone, so that no answer tells what a hand holds.
        return self.worth(view, side, seat) * (1 if seat == side.giver else 0.3)

    def pick(self, table: Table, side: Side) -> Any:
        hand, wanted = list(table.risk.hands[side.giver]), side.gives[self.name]
        if wanted == len(hand):
            return hand
        picked = []
        for _ in range(wanted):
            labels = {card: card_name(table, card) for card in hand}
            question = Choice("Which Risk card do you hand over?", hand, "give_card", labels)
            picked.append(table.ask(side.giver, question))
            hand.remove(picked[-1])
        return picked

    def transfer(self, table: Table, side: Side, picked: Any) -> None:
        hands = table.risk.hands
        hands[side.giver] = [card for card in hands[side.giver] if card not in picked]
        hands[side.taker] += picked
