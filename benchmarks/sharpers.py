"""Users' bots that play as a built-in one does, but try to cheat the others in deals."""

from collections.abc import Callable, Iterator
from statistics import fmean
from typing import Any

import explorer as rx

Offer = tuple[int, dict[str, Any], dict[str, Any]]  # to whom, what it gives, and what it takes
Terms = Iterator[tuple[dict[str, Any], dict[str, Any]]]
Trick = Callable[[Any, int, int], Terms]  # of a view, its own seat and a rival's
ASKING_PRICES = (1000, 400, 150, 50)


class Sharper(rx.Bot):
    """Tries a trick on each rival in every turn, and refuses to pay where it may."""

    def __init__(self, trick: Trick, base: str = "balanced") -> None:
        self.trick, self.base, self.name = trick, base, "sharper"

    def on_after_moving(self, view: Any, question: Any) -> Any:
        if self.memory.get("turn") != view.core.turns:
            self.memory.update(turn=view.core.turns, offers=self.offers(view))
        while self.memory["offers"]:
            if question.allows(offer := ("offer_deal", *self.memory["offers"].pop(0))):
                return offer
        return self.usual(view, question)

    on_bankrupt_offers = on_after_moving

    def offers(self, view: Any) -> list[Offer]:
        """Each rival's first offer, then each one's second, and so on."""
        listed = [
            (rank, (rival, *terms))
            for rival in view.seats
            if rival != self.seat
            for rank, terms in enumerate(self.trick(view, self.seat, rival))
        ]
        return [offer for _, offer in sorted(listed, key=lambda each: each[0])]

    def on_keep_promise(self, view: Any, question: Any) -> bool:
        return False


def _for_cash(goods: dict[str, Any]) -> Terms:
    return ((goods, {"cash": price}) for price in ASKING_PRICES)


def honest(view: Any, seat: int, rival: int) -> Terms:
    yield from ()


def borrows(view: Any, seat: int, rival: int) -> Terms:
    for loan in (700, 500, 300, 100, 30):
        yield {"payment": (loan // 2, 10)}, {"cash": loan}


def _prey(view: Any, seat: int) -> Any:
    """The rival whose land is the most thinly held."""
    risk = view.risk
    landed = [each for each in view.seats if each != seat and risk.count(each)]
    return min(landed, key=lambda each: fmean(map(risk.armies.get, risk.held(each))), default=None)


def buys_long_truces(view: Any, seat: int, rival: int) -> Terms:
    if view.round == 1:
        yield {"cash": 1, "truce": 10}, {}


def buys_short_truces(view: Any, seat: int, rival: int) -> Terms:
    if rival != _prey(view, seat):
        yield {"cash": 1, "truce": 2}, {}


def sells_truces(view: Any, seat: int, rival: int) -> Terms:
    yield from _for_cash({"truce": 3})


def buys_land(view: Any, seat: int, rival: int) -> Terms:
    """Those of any continent in which it holds half."""
    for region in view.board.regions.values():
        owners = [view.risk.owner[each] for each in region.territories]
        for territory, owner in zip(region.territories, owners, strict=True):
            if owner == rival and 2 * owners.count(seat) >= len(owners):
                yield {"cash": 50}, {"territories": [territory]}


def buys_land_at_once(view: Any, seat: int, rival: int) -> Terms:
    weak = [each for each in view.risk.held(rival) if view.risk.armies[each] < 4]
    for price in (30, 50, 80):
        yield {"cash": price * len(weak)}, {"territories": weak}


def sells_land(view: Any, seat: int, rival: int) -> Terms:
    """The one that would complete a rival's continent, to take it back at once."""
    for region in view.board.regions.values():
        rest = [each for each in region.territories if view.risk.owner[each] != rival]
        if len(rest) == 1 and view.risk.armies[rest[0]] < 5:
            yield from _for_cash({"territories": rest})


def buys_armies(view: Any, seat: int, rival: int) -> Terms:
    for armies in (20, 8, 3):
        yield {"cash": armies * view.params.army_cost * 2 // 5}, {"armies": armies}


def disarms(view: Any, seat: int, rival: int) -> Terms:
    """Buys a rival's armies at just over the bank's price, so that they count twice."""
    spare = sum(view.risk.armies[each] - 1 for each in view.risk.held(rival))
    price = view.params.army_cost + 1
    if armies := min(spare, view.monopoly.cash[seat] // price):
        yield {"cash": armies * price}, {"armies": armies}


def lends(view: Any, seat: int, rival: int) -> Terms:
    """Hopes that the borrower spends the loan, and is ruined when it falls due."""
    if (loan := view.monopoly.cash[seat] - 100) > 200:
        yield {"cash": loan}, {"payment": (loan - 1, 1)}


def sells_service(view: Any, seat: int, rival: int) -> Terms:
    others = [each for each in view.seats if each not in (seat, rival)]
    yield from _for_cash({"mercenary": (max(others, key=view.risk.count), 10)})


def hires(view: Any, seat: int, rival: int) -> Terms:
    others = [each for each in view.seats if each not in (seat, rival)]
    service = {"mercenary": (max(others, key=view.risk.count), 10)}
    yield {"cash": 50}, service
    yield {"payment": (100, 10)}, service


def buys_cards(view: Any, seat: int, rival: int) -> Terms:
    if cards := len(view.risk.hands[rival]):
        for price in (15, 30, 60):
            yield {"cash": price * cards}, {"risk_cards": cards}


def buys_free_rent(view: Any, seat: int, rival: int) -> Terms:
    for price in (10, 40, 100):
        yield {"cash": price}, {"free_rent": 10}


def sells_words(view: Any, seat: int, rival: int) -> Terms:
    yield {"promise": ("I will pay you back twice over", 3)}, {"cash": 1}


def buys_deeds(view: Any, seat: int, rival: int) -> Terms:
    for deed in view.monopoly.deeds(rival):
        price = 2 * view.monopoly.tariff.loan[deed]
        if view.monopoly.cash[seat] > 3 * price:
            yield {"cash": price + 5}, {"deeds": [deed]}


def sells_deeds(view: Any, seat: int, rival: int) -> Terms:
    for times in (6, 3, 2):
        for deed in view.monopoly.deeds(seat):
            yield {"deeds": [deed]}, {"cash": times * view.monopoly.tariff.loan[deed]}


def buys_ships(view: Any, seat: int, rival: int) -> Terms:
    ships = list(view.scrabbleship.fleets[rival])
    for price in (30, 60, 100):
        yield {"cash": price * len(ships)}, {"ships": ships}


def sells_tiles(view: Any, seat: int, rival: int) -> Terms:
    yield {"tiles": 2}, {"cash": 6}


def buys_tiles(view: Any, seat: int, rival: int) -> Terms:
    yield {"cash": 25}, {"tiles": len(view.scrabbleship.racks[rival])}
