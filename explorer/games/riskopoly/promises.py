"""How promises are kept, broken and ended."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from explorer.core.book import Chapter
from explorer.core.errors import IllegalMove
from explorer.core.events import Event
from explorer.core.questions import Choice
from explorer.core.table import Table
from explorer.core.view import View
from explorer.games.monopoly.board import dollars
from explorer.games.monopoly.goods import Goods
from explorer.games.monopoly.state import count
from explorer.games.risk.questions import Attack, AttackOrder

from .appraisal import pressure
from .pledges import PLEDGES
from .state import Promise

chapter = Chapter("Promises")


@chapter.wrap("goods", "P12")
def promises_in_deals(usual: Callable[..., Sequence[Goods]], view: View) -> Sequence[Goods]:
    """Players may agree on whatever they like: a rich one might pay a bankrupt to fight for them.

    Ruling: A promise lasts {promise_rounds} rounds at most, this one included. It can be a truce,
    which binds both players; free rent; a payment each round; service as a mercenary; or anything
    else in words, which the players judge for themselves.

    [promises=binding] Ruling: All but the last kind are enforced.

    [promises=breakable] Ruling: A promise can be broken. That ends it, and goes on the record.
    """
    return *usual(view), *PLEDGES.values()


def protects(promise: Promise, attacker: int) -> int | None:
    """The seat that a promise keeps this one from attacking."""
    if promise.kind in ("truce", "mercenary") and promise.giver == attacker:
        return promise.taker
    return promise.giver if promise.kind == "truce" and promise.taker == attacker else None


def promised_peace(view: View, seat: int) -> dict[int, str]:
    return {
        other: f"A promise rules out attacking {view.name(other)} until after round "
        f"{promise.last_round}."
        for promise in view.riskopoly.in_force()
        if (other := protects(promise, seat)) is not None
    }


@chapter.wrap("spared_players", "P12")
def keep_the_peace(
    usual: Callable[..., Mapping[int, str]], view: View, seat: int
) -> Mapping[int, str]:
    if view.riskopoly.promises and view.params.promises == "binding":
        return {**promised_peace(view, seat), **usual(view, seat)}
    return usual(view, seat)


@chapter.wrap("battle", "P12")
def watch_the_peace(
    battle: Callable[..., None], table: Table, seat: int, order: AttackOrder
) -> None:
    if table.riskopoly.promises:
        defender = table.risk.owner[order[1]]
        if defender not in table.riskopoly.attacked_this_turn:
            table.riskopoly.attacked_this_turn.append(defender)
        for promise in table.riskopoly.in_force():
            if protects(promise, seat) == defender:
                table.rules.break_promise(table, seat, promise)
    battle(table, seat, order)


@chapter.rule("P12")
def break_promise(table: Table, seat: int, promise: Promise) -> None:
    table.riskopoly.promises.remove(promise)
    count(table.riskopoly.promises_broken, seat)
    table.emit("promise_broken", seat, promise=tuple(promise))


class ContractAttack(Attack):
    """An attack that must be made, on the player whom a mercenary was hired to fight."""

    kind = "contract_attack"
    passing = None

    def __init__(self, view: View, target: int) -> None:
        reason = f"Your contract is to attack {view.name(target)}."
        others = [*view.seats, *view.rule_set.design.outsiders]
        super().__init__({each: reason for each in others if each is not None and each != target})
        self.reason = reason

    @property
    def text(self) -> str:
        return f"{self.reason} Make at least one attack."

    def check(self, answer: Any) -> Any:
        if answer is None:
            raise IllegalMove(self.reason)
        return super().check(answer)


@chapter.wrap("attack_phase", "P12")
def serve_as_mercenary(attack: Callable[..., None], table: Table, seat: int) -> None:
    """Ruling: A mercenary spares their employer, and attacks the named player at least once in each
    turn, unless their attacks end with no way to do so."""
    state = table.riskopoly
    state.attacked_this_turn = []
    attack(table, seat)
    for promise in state.in_force("mercenary"):
        target = promise.detail
        if promise.giver != seat or promise not in state.promises:
            continue
        excused = (*state.attacked_this_turn, *table.rules.spared_players(table, seat))
        if target in excused or not pressure(table, seat, target):
            continue
        if table.params.promises == "binding":
            table.rules.battle(table, seat, table.ask(seat, ContractAttack(table, target)))
            attack(table, seat)
        else:
            table.rules.break_promise(table, seat, promise)


class KeepPromise(Choice):
    """Answer True to keep a promise that costs `amount` now, or False to break it."""

    def __init__(self, text: str, amount: int) -> None:
        labels = {True: "Keep the promise", False: "Break it"}
        super().__init__(text, (True, False), "keep_promise", labels)
        self.amount = amount


def _is_kept(table: Table, promise: Promise, amount: int, what: str) -> bool:
    text = f"You promised {table.name(promise.taker)} {what}, which now costs {dollars(amount)}."
    if table.params.promises == "binding" or table.ask(promise.giver, KeepPromise(text, amount)):
        return True
    table.rules.break_promise(table, promise.giver, promise)
    return False


@chapter.wrap("charge_rent", "P12")
def waive_promised_rent(
    charge: Callable[..., None], table: Table, seat: int, deed: str, amount: int
) -> None:
    owner = table.monopoly.owner[deed]
    for promise in table.riskopoly.in_force("free_rent"):
        applies = (promise.giver, promise.taker) == (owner, seat)
        if applies and _is_kept(table, promise, amount, "free rent"):
            table.emit("waived_rent", owner, guest=seat, deed=deed, amount=amount)
            return
    charge(table, seat, deed, amount)


@chapter.on("round_ended", "P12")
def pay_and_expire(table: Table, event: Event) -> None:
    """Ruling: Promised payments fall due at the end of each round, like any other debt."""
    state = table.riskopoly
    for promise in state.in_force("payment"):
        _, giver, taker, _, amount = promise
        due = promise in state.promises and _is_kept(table, promise, amount, "a payment")
        if due and table.rules.collect(table, giver, taker, amount):
            table.emit("paid_player", giver, creditor=taker, amount=amount)
    _end(table, lambda promise: promise.last_round <= table.round)


@chapter.on("bankrupt", "P12")
def lapse_on_bankruptcy(table: Table, event: Event) -> None:
    """Ruling: Payments lapse when the payer or the payee goes bankrupt."""
    _end(table, lambda each: each.kind == "payment" and event.seat in (each.giver, each.taker))


def _end(table: Table, is_over: Callable[[Promise], bool]) -> None:
    for promise in table.riskopoly.in_force():
        parties = promise.giver, promise.taker
        if is_over(promise) or any(table.rules.is_out(table, seat) for seat in parties):
            table.riskopoly.promises.remove(promise)
            table.emit("promise_ended", promise.giver, promise=tuple(promise))
