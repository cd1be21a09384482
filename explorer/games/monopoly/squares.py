"""Moving a token, and what happens where it stops: Go, taxes, cards and jail."""

from explorer.core.book import Chapter
from explorer.core.errors import RuleFailed
from explorer.core.params import as_whole
from explorer.core.questions import Choice
from explorer.core.table import Table
from explorer.core.view import View

from .board import PRINTED_DECKS, Card, dollars
from .dice import dice_named
from .state import MonopolyState

chapter = Chapter("Go, taxes and cards")


def advance(table: Table, seat: int, steps: int, faces: tuple[int, ...] = ()) -> None:
    """Move a token, by these dice or else by a card, and pay for each time that it reaches Go."""
    state: MonopolyState = table.monopoly
    position, size = state.position, state.track.size
    reached = position[seat] + steps
    square = position[seat] = reached % size
    if table.heeds("moved"):
        table.emit("moved", seat, square=square, dice=faces)
    while (reached := reached - size) >= 0:
        table.rules.pass_go(table, seat, reached == 0)


@chapter.rule("M1")
def pass_go(table: Table, seat: int, landed: bool) -> None:
    """Each time a token reaches Go, by dice or by a card, its player collects ${go_salary}.

    [double_salary_on_go] Stopping exactly there earns twice as much.
    """
    salary = table.params.go_salary * (2 if landed and table.params.double_salary_on_go else 1)
    earned = table.rules.go_income(table, seat)
    income = earned if type(earned) is int else as_whole(earned)
    if income is None:
        raise RuleFailed(f"The rule 'go_income' must return a whole number, not {earned!r}.")
    amount = salary + income
    if amount >= 0:
        table.monopoly.cash[seat] += amount
    if amount >= 0 or table.rules.collect(table, seat, None, -amount):
        table.emit("passed_go", seat, amount=amount, income=income)


@chapter.rule("M1")
def go_income(view: View, seat: int) -> int:
    # What passing Go pays on top of the salary. Variants replace it.
    return 0


@chapter.rule()
def land(table: Table, seat: int, roll: int, card: Card | None = None) -> None:
    # Act on the square where the token stands. `card` is the one that sent it there.
    state: MonopolyState = table.monopoly
    square = state.track.squares[state.position[seat]]
    if state.bankrupt[seat]:
        return
    if square.price:
        deed = square.name
        owner = state.owner.get(deed)
        if owner is None:
            table.rules.offer_deed(table, seat, deed)
        elif owner != seat and deed not in state.mortgaged:
            rent = table.rules.rent(table, deed, roll)
            if card:
                rent = table.rules.rent_after_card(table, seat, card, rent)
            if rent:
                table.rules.charge_rent(table, seat, deed, rent)
    elif (kind := square.kind) in PRINTED_DECKS:
        table.rules.draw_monopoly_card(table, seat, kind, roll)
    elif kind == "go_to_jail":
        table.rules.go_to_jail(table, seat)
    elif kind == "income_tax":
        table.rules.pay_income_tax(table, seat)
    elif kind == "luxury_tax":
        table.rules.pay_luxury_tax(table, seat)
    elif kind == "free_parking" and state.jackpot:
        jackpot, state.jackpot = state.jackpot, 0
        state.cash[seat] += jackpot
        table.emit("won_jackpot", seat, amount=jackpot)


class IncomeTax(Choice):
    """Answer "flat" or "percent". The cheaper is the default."""

    kind = "income_tax"

    def __init__(self, flat: int, share: int) -> None:
        self.amounts = {"flat": flat, "percent": share}
        self._options = ("flat", "percent") if flat <= share else ("percent", "flat")
        self._text = "How will you pay your income tax?"

    def label(self, option: str) -> str:
        percent = f"{self.view.params.income_tax_percent}% of your worth"
        return f"{'Flat' if option == 'flat' else percent}: {dollars(self.amounts[option])}"


@chapter.rule("M9")
def pay_income_tax(table: Table, seat: int) -> None:
    """Income tax is ${income_tax} or {income_tax_percent}% of the player's worth, as they choose.
    That worth is their cash, their deeds at the printed price, and their buildings at cost.

    Ruling: The player sees both sums before choosing, and the share is rounded up.
    """
    share = -(-table.monopoly.assets(seat) * table.params.income_tax_percent // 100)
    question = IncomeTax(table.params.income_tax, share)
    table.rules.pay_bank(table, seat, question.amounts[table.ask(seat, question)], "income tax")


@chapter.rule("M9")
def pay_luxury_tax(table: Table, seat: int) -> None:
    """Luxury tax is ${luxury_tax}."""
    table.rules.pay_bank(table, seat, table.params.luxury_tax, "luxury tax")


@chapter.rule("M7")
def draw_monopoly_card(table: Table, seat: int, deck: str, roll: int) -> None:
    """Chance and Community Chest each have 16 cards, shuffled once. A drawn card goes back under
    its deck, but a release card stays out until it is used. If a card moves the token, the new
    square is acted on."""
    state: MonopolyState = table.monopoly
    number = state.decks[deck].pop(0)
    card = state.track.decks[deck][number]
    if card.effect == "keep_jail_release":
        state.release_cards[deck] = seat
    else:
        state.decks[deck].append(number)
    if card.effect == "bank" and card.amount > 0:
        state.cash[seat] += card.amount
    table.emit("drew_monopoly_card", seat, deck=deck, card=number)
    if card.effect == "bank":
        if card.amount < 0:
            table.rules.pay_bank(table, seat, -card.amount, "the card")
    elif (steps := state.track.steps(card, state.position[seat])) is not None:
        advance(table, seat, steps)
        if steps < 0 and not state.position[seat]:
            table.rules.pass_go(table, seat, True)
        table.rules.land(table, seat, roll, card)
    elif card.effect == "go_to_jail":
        table.rules.go_to_jail(table, seat)
    elif card.effect == "each_opponent":
        _settle_with_each(table, seat, card.amount)
    elif card.effect == "repairs":
        houses, hotels = state.buildings(seat)
        if cost := -(houses * card.per_house + hotels * card.per_hotel):
            table.rules.pay_bank(table, seat, cost, "repairs")


def _settle_with_each(table: Table, seat: int, amount: int) -> None:
    bankrupt, team = table.monopoly.bankrupt, table.rules.team(table, seat)
    for other in sorted(table.seats, key=lambda other: other < seat):
        if other not in team and not bankrupt[other] and not bankrupt[seat]:
            debtor, creditor = (other, seat) if amount > 0 else (seat, other)
            if table.rules.collect(table, debtor, creditor, abs(amount)):
                table.emit("paid_player", debtor, creditor=creditor, amount=abs(amount))


@chapter.rule("M7")
def rent_after_card(table: Table, seat: int, card: Card, rent: int) -> int:
    """The card to the next railroad doubles its rent. The card to the next utility makes the rent
    ten times a new roll."""
    if card.rent_times_new_roll:
        faces, total, _ = dice_named(table.params.move_dice).roll(table.chance["moves"])
        table.emit("rolled_for_rent", seat, dice=faces)
        return int(table.monopoly.scaled(total * card.rent_times_new_roll))
    return rent * card.rent_multiplier


@chapter.rule("M8")
def go_to_jail(table: Table, seat: int) -> None:
    """A player who is sent to jail goes straight there, without passing Go, and rolls no more."""
    state: MonopolyState = table.monopoly
    state.position[seat], state.jailed[seat] = state.track.jail, 0
    table.emit("jailed", seat)
