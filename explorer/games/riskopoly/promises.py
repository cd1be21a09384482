"""Promises: what a deal can commit a player to, and how they are kept or broken."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from explorer.engine.book import Chapter
from explorer.engine.errors import IllegalMove
from explorer.engine.events import Event
from explorer.engine.questions import Choice
from explorer.engine.table import Table
from explorer.engine.view import View
from explorer.engine.words import counted
from explorer.games.monopoly.board import SIZE, dollars
from explorer.games.monopoly.deals import partners
from explorer.games.monopoly.goods import Amount, Field, Goods, One, Side, Text
from explorer.games.monopoly.state import count
from explorer.games.risk.questions import Attack, AttackOrder
from explorer.games.riskopoly.appraisal import army_worth, pressure
from explorer.games.riskopoly.state import Promise

LARGEST_PAYMENT = 10_000

chapter = Chapter("Promises")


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

    def __init__(self, view: View, target: int) -> None:
        reason = f"Your contract is to attack {view.name(target)}."
        others = [*view.seats, *view.rule_set.design.outsiders]
        super().__init__({each: reason for each in others if each is not None and each != target})
        self.reason = reason

    @property
    def text(self) -> str:
        return f"{self.reason} Make at least one attack."

    @property
    def options(self) -> Sequence[tuple[str, str] | None]:
        return super().options[:-1]

    @property
    def default(self) -> Any:
        return self.options[0]

    def check(self, answer: Any) -> AttackOrder | None:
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
