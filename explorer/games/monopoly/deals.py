"""Offering, checking and carrying out a deal, whatever its goods."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from explorer.core.book import Chapter
from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove, suggest
from explorer.core.forms import Form, is_comparable
from explorer.core.params import as_whole
from explorer.core.questions import YesOrNo
from explorer.core.table import Table
from explorer.core.view import View
from explorer.core.words import counted, listed

from .assets import Cash, Deeds, ReleaseCards, cash_after, means_after
from .board import dollars
from .goods import Bundle, Goods, Side, bundle_in_words, kinds_of_goods
from .menu import Action, Details, Menu
from .state import MonopolyState, count

_NOTHING: tuple[object, ...] = 0, None, (), []

chapter = Chapter("Deals")


@chapter.rule("M11")
def goods(view: View) -> Sequence[Goods]:
    """Players may trade cash, release cards, and deeds whose group has no buildings."""
    return Cash(), Deeds(), ReleaseCards()


@chapter.rule("M11")
def offer_deal(table: Table, seat: int, partner: int, give: Bundle, take: Bundle) -> None:
    """Ruling: A player offers deals on their own turn, or to clear a debt. Bots make {bot_offers}
    offers a turn at most, and nobody more than {max_offers}."""
    table.monopoly.offers[seat] = table.core.turns, offers_made(table, seat) + 1
    table.emit("deal_offered", seat, partner=partner, give=give, take=take)
    side = Side(seat, partner, give, take)
    if table.ask(partner, question := Consider(side)):
        table.rules.carry_out_deal(table, side)
    elif table.heeds("deal_refused"):
        table.emit("deal_refused", partner, proposer=seat, reason=table.objection(question))


@chapter.rule("M11")
def carry_out_deal(table: Table, side: Side) -> None:
    """Ruling: A deal is done whole or not at all, so it must leave each player the cash for the
    interest on any mortgaged deeds that they receive."""
    kinds = kinds_of_goods(table)
    items = [
        (kinds[name], each, kinds[name].pick(table, each))
        for each in (side, side.other)
        for name in each.gives
    ]
    for kind, each, picked in items:
        kind.transfer(table, each, picked)
    for seat in (side.giver, side.taker):
        count(table.monopoly.deals, seat)
    table.emit("deal_made", side.giver, partner=side.taker, give=side.gives, take=side.gets)
    for kind, each, _ in items:
        kind.settle(table, each)


def offers_made(view: View, seat: int) -> int:
    """How many deals a seat has offered in this turn."""
    state: MonopolyState = view.monopoly
    turn, offers = state.offers.get(seat, (0, 0))
    return offers if turn == view.core.turns else 0


def bot_may_offer(view: View, seat: int) -> bool:
    made, params = offers_made(view, seat), view.params
    return bool(made < params.bot_offers and made < params.max_offers)


def partners(view: View, seat: int) -> list[int]:
    return [other for other in view.seats if other != seat and not view.rules.is_out(view, other)]


class OfferDeal(Action):
    """For example ("offer_deal", 2, {"cash": 300}, {"deeds": ["Boardwalk"]})."""

    name = "offer_deal"

    def label(self, menu: Menu, details: Details) -> str:
        view, (partner, give, take) = menu.view, details
        terms = f"{bundle_in_words(view, give)} for {bundle_in_words(view, take)}"
        return f"Offer {view.name(partner)} {terms}"

    def obstacle(self, menu: Menu) -> str | None:
        most = menu.view.params.max_offers
        spent = offers_made(menu.view, menu.seat) >= most
        return f"The rules allow {counted(most, 'offer')} a turn." if spent else None

    def fields(self, menu: Menu, form: Form) -> Details:
        view, seat, kinds = menu.view, menu.seat, kinds_of_goods(menu.view)

        def bundle(name: str, giver: int, taker: int) -> dict[str, Any]:
            given = form.free(name, lambda chance: _any_bundle(view, seat, giver, taker, chance))
            return _bundle(view, kinds, giver, taker, given)

        partner = form.pick(
            "partner",
            view.seats,
            partial(_no_partner, view, seat),
            read=partial(_seat_named, view, seat),
        )
        give, take = bundle("give", seat, partner), bundle("take", partner, seat)
        if not give and not take:
            raise IllegalMove("The deal is empty. Put something on at least one side.")
        side = Side(seat, partner, give, take)
        for each in (side, side.other):
            for name in each.gives:
                kinds[name].verify(view, each)
        if menu.debt and (
            cash_after(view.monopoly, side) <= view.monopoly.cash[seat]
            or means_after(view.monopoly, side) < menu.debt
        ):
            raise IllegalMove(
                f"You owe {dollars(menu.debt)}, so a deal must bring in cash and let you pay."
            )
        return partner, give, take


def _any_bundle(view: View, seat: int, giver: int, taker: int, chance: Stream) -> Bundle:
    """One side of a random deal. It is empty once a bot has made all the offers that it may."""
    kinds = list(kinds_of_goods(view).values())
    drawn = (chance.pick(kinds), chance.pick(kinds)) if bot_may_offer(view, seat) else ()
    on_offer = [kind for kind in drawn if kind.is_on_offer(view, giver, taker)]
    return {kind.name: kind.sample(view, giver, taker, chance) for kind in on_offer}


def _seat_named(view: View, seat: int, given: object) -> int:
    names = view.core.names
    partner = names.index(given) if isinstance(given, str) and given in names else as_whole(given)
    if partner is None or partner not in view.seats:
        raise IllegalMove(_others(view, seat, given))
    return partner


def _no_partner(view: View, seat: int, partner: int) -> str | None:
    if partner == seat:
        return _others(view, seat, partner)
    return f"{view.name(partner)} is out of the game." if view.rules.is_out(view, partner) else None


def _others(view: View, seat: int, given: object) -> str:
    others = listed((f"{other} ({view.name(other)})" for other in partners(view, seat)), "or")
    return f"Offer the deal to another player: {others}; not {given!r}."


def _bundle(
    view: View, kinds: Mapping[str, Goods], giver: int, taker: int, given: object
) -> dict[str, Any]:
    if not isinstance(given, (dict, Mapping)):  # the test for a dict is far quicker
        raise IllegalMove(f"Each side of a deal is a dict, such as {{'cash': 50}}, not {given!r}.")
    for name in given:
        if name not in kinds:
            raise IllegalMove(f"A deal cannot hold {name!r}. {suggest(name, kinds)}")
    bundle = {}
    for name in kinds:
        if name in given and not (is_comparable(value := given[name]) and value in _NOTHING):
            bundle[name] = kinds[name].check(view, giver, taker, value)
    return bundle


class Consider(YesOrNo):
    """Answer True to accept. `proposer` would hand over `give`, and wants `take` for it."""

    kind = "consider_deal"

    def __init__(self, side: Side) -> None:
        self.proposer, self.give, self.take = side.giver, dict(side.gives), dict(side.gets)

    @property
    def text(self) -> str:
        give, take = (bundle_in_words(self.view, each) for each in (self.give, self.take))
        return f"{self.view.name(self.proposer)} offers you {give} for {take}."

    def label(self, option: Any) -> str:
        return "Accept" if option else "Refuse"
