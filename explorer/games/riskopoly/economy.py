"""Where money and armies meet: dice, buying and selling armies, and income from land."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from explorer.core.book import Chapter
from explorer.core.forms import Form
from explorer.core.table import Table
from explorer.core.view import View
from explorer.core.words import counted
from explorer.games.monopoly import squares
from explorer.games.monopoly.board import dollars
from explorer.games.monopoly.menu import Action, Details, Menu, attend, too_dear
from explorer.games.monopoly.state import count
from explorer.games.risk.questions import not_held, stays_behind

from .params import SMALL_REALM_GRANTS
from .state import RiskopolyState

at_go = Chapter(squares.chapter.title)
chapter = Chapter("Between the boards")
chapter.remark(
    "P1",
    "Each board keeps its own set-up and rules, Risk's reinforcements and cards among them. Rounds "
    "of Monopoly and of Risk alternate, and Monopoly opens.",
)
chapter.remark("P6", "Armies are not limited by the pieces in the box.")
at_go.remark("P7", "Armies and territories do not count towards income tax.")


@chapter.wrap("dice_on_offer", "P2")
def choice_of_dice(
    usual: Callable[..., Mapping[str, int]], view: View, seat: int
) -> Mapping[str, int]:
    """Before moving, a player picks {move_dice} or {free_dice}, or pays ${d20_cost} to roll
    {paid_dice}. No money buys extra dice or another try.

    Ruling: Doubles count on {free_dice} too, and a single die has none. The paid die can be rolled
    once a {d20_limit}.
    """
    params, last = view.params, view.riskopoly.paid_die_turn.get(seat)
    on_offer = {**usual(view, seat), params.free_dice: 0}
    if last is None or (params.d20_limit == "turn" and last != view.core.turns):
        on_offer.setdefault(params.paid_dice, params.d20_cost)
    return on_offer


@chapter.wrap("roll_and_move", "P2")
def pay_for_dice(move: Callable[..., bool], table: Table, seat: int, dice: str, *more: int) -> bool:
    params = table.params
    if dice == params.paid_dice and dice not in (params.move_dice, params.free_dice):
        cost = table.rules.dice_on_offer(table, seat)[dice]
        table.monopoly.cash[seat] -= cost
        table.riskopoly.paid_die_turn[seat] = table.core.turns
        table.emit("paid_for_die", seat, dice=dice, amount=cost)
    return move(table, seat, dice, *more)


@at_go.rule("P5")
def go_income(view: View, seat: int) -> int:
    """Passing Go also pays ${go_per_territory} for each territory, and {go_continent_multiplier}
    times the player's continent bonuses. A player with only 3, 2 or 1 territories gets
    ${go_grant_3}, ${go_grant_2} or ${go_grant_1} instead.

    Ruling: This comes on top of the salary. A player without territory gets the salary alone.
    """
    params, held = view.params, view.risk.count(seat)
    if held in SMALL_REALM_GRANTS:
        return int(params[f"go_grant_{held}"])
    bonus = view.risk.region_bonus(seat)
    return int(held * params.go_per_territory + bonus * params.go_continent_multiplier)


@chapter.rule("P3")
def army_allowance(view: View, seat: int) -> int | None:
    """[armies_on_sale_from_round!=1] Ruling: Armies are on sale from round
    {armies_on_sale_from_round}.

    [max_armies_bought] Ruling: A player buys at most {max_armies_bought} armies a turn.
    """
    # How many more the seat may buy in this turn, if there is a limit.
    limit = view.params.max_armies_bought
    if view.round < view.params.armies_on_sale_from_round:
        return 0
    return max(limit - view.riskopoly.bought_this_turn, 0) if limit else None


def armies_within_reach(view: View, seat: int, cash: int) -> int:
    allowance, affordable = view.rules.army_allowance(view, seat), cash // view.params.army_cost
    return int(affordable if allowance is None else min(allowance, affordable))


@chapter.rule("P3")
def buy_armies(table: Table, seat: int, territory: str, armies: int) -> None:
    """Armies cost ${army_cost} each, and are on sale only during the buyer's Monopoly turn.

    Ruling: They go at once onto the buyer's territories, so a player without any cannot buy.
    """
    state: RiskopolyState = table.riskopoly
    cost = armies * table.params.army_cost
    table.monopoly.cash[seat] -= cost
    table.risk.armies[territory] += armies
    state.bought_this_turn += armies
    count(state.armies_bought, seat, armies)
    table.emit("bought_armies", seat, territory=territory, armies=armies, amount=cost)


@chapter.wrap("monopoly_turn")
def open_the_barracks(turn: Callable[..., None], table: Table, seat: int) -> None:
    table.riskopoly.bought_this_turn = 0
    turn(table, seat)


@chapter.wrap("business")
def business_in_armies(usual: Callable[..., Sequence[Action]], view: View) -> Sequence[Action]:
    return (*usual(view), _BUY_ARMIES)


class BuyArmies(Action):
    name = "buy_armies"

    def obstacle(self, menu: Menu) -> str | None:
        first = menu.view.params.armies_on_sale_from_round
        return f"Armies are not on sale until round {first}." if menu.view.round < first else None

    def fields(self, menu: Menu, form: Form) -> Details:
        view, seat = menu.view, menu.seat

        def too_many(armies: int) -> str | None:
            if (left := view.rules.army_allowance(view, seat)) is not None and armies > left:
                return f"The rules let you buy {left} more in this turn, not {armies}."
            cost = armies * view.params.army_cost
            return too_dear(view, seat, cost, f"Buying {counted(armies, 'army')}")

        territory = form.place("territory", view.risk.owner, partial(not_held, view, seat))
        most = armies_within_reach(view, seat, view.monopoly.cash[seat])
        return territory, form.amount("armies", 1, most, what="The armies to buy", why=too_many)

    def label(self, menu: Menu, details: Details) -> str:
        cost = dollars(details[1] * menu.view.params.army_cost)
        return f"Buy {counted(details[1], 'army')} for {details[0]} ({cost})"


_BUY_ARMIES = BuyArmies()


@chapter.rule("P4")
def sell_armies(table: Table, seat: int, territory: str, armies: int) -> None:
    """The bank pays ${army_refund} for an army, but only during the seller's Risk turn. That is too
    late for a rent or a tax that has already fallen due.

    Ruling: Armies are sold after the attacks, and a territory's last army stays.
    """
    refund = armies * table.params.army_refund
    table.monopoly.cash[seat] += refund
    table.risk.armies[territory] -= armies
    count(table.riskopoly.armies_sold, seat, armies)
    table.emit("sold_armies", seat, territory=territory, armies=armies, amount=refund)


@chapter.wrap("fortify")
def offer_to_buy_back(fortify: Callable[..., None], table: Table, seat: int) -> None:
    if not table.monopoly.bankrupt[seat] and has_spare_armies(table, seat):
        attend(table, seat, AfterAttacking())
    fortify(table, seat)


def has_spare_armies(view: View, seat: int) -> bool:
    owner = view.risk.owner
    for territory, armies in view.risk.armies.items():
        if armies > 1 and owner[territory] == seat:
            return True
    return False


class SellArmies(Action):
    name = "sell_armies"

    def fields(self, menu: Menu, form: Form) -> Details:
        risk = menu.view.risk

        def refusal(name: str) -> str | None:
            last = stays_behind(name) if risk.armies[name] < 2 else None
            return not_held(menu.view, menu.seat, name) or last

        territory = form.place("territory", risk.owner, refusal)
        spare, what = risk.armies[territory] - 1, "With one left behind, the armies sold"
        return territory, form.amount("armies", 1, spare, what=what)

    def label(self, menu: Menu, details: Details) -> str:
        refund = dollars(details[1] * menu.view.params.army_refund)
        return f"Sell {counted(details[1], 'army')} from {details[0]} (+{refund})"


class AfterAttacking(Menu):
    """Answer "end" to go on, or ("sell_armies", territory, armies)."""

    kind = "after_attacking"
    passing = "Go on to fortify"
    actions = (SellArmies(),)

    @property
    def text(self) -> str:
        cash, refund = self.view.monopoly.cash[self.seat], self.view.params.army_refund
        return f"You have {dollars(cash)}. Sell armies for {dollars(refund)} each, or go on."

    @property
    def is_over(self) -> bool:  # type: ignore[override]
        return not has_spare_armies(self.view, self.seat)
