"""Spending gold: on pieces, and on treachery."""

from collections.abc import Sequence
from typing import Any

from explorer.core.book import Chapter
from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove, suggest
from explorer.core.params import Params, as_whole
from explorer.core.questions import Phase, parts
from explorer.core.table import Table
from explorer.core.words import counted, listed

from .offers import best_offer, winning_faces
from .orders import count, own_territory, territory
from .state import UNDEAD, Realm
from .words import against

GOODS = ("troop", "knight", "catapult", "fortification", "ship")
TREACHERY = "treachery"
Purchase = tuple[str, str, Any]  # what and where; then how many, or the bribes

chapter = Chapter("Spending")


@chapter.rule("W7")
def price(params: Params, item: str) -> int:
    """A fortification costs {fortification_cost} gold, a catapult {catapult_cost}, a knight
    {knight_cost} and a ship {ship_cost}.

    Ruling: A troop costs {troop_cost}.
    """
    return int(params[f"{item}_cost"])


@chapter.rule("W7")
def spend_phase(table: Table, seat: int) -> None:
    """Ruling: Purchases go on any of the house's territories, and ships in any of its ports.
    Nothing is bought for a besieged garrison, and a territory has one fortification at most.

    [ship_limit] Ruling: No ship can be bought while {ship_limit} are afloat, in all the houses.
    """
    realm: Realm = table.westeros
    while realm.gold[seat] and (order := table.ask(seat, Spend())):
        item, place, number = order
        if item == TREACHERY:
            table.rules.treachery(table, seat, place, number)
            continue
        gold = table.rules.price(table.params, item) * number
        realm.gold[seat] -= gold
        if item == "fortification":
            realm.fortified.append(place)
        else:
            getattr(realm, f"{item}s")[place] += number
        table.emit("bought", seat, item=item, territory=place, number=number, gold=gold)


class Spend(Phase[Purchase]):
    """Answer None to stop, or (item, territory, amount).

    The item is "troop", "knight", "catapult", "fortification" or "ship", and the amount is how
    many (1). Or it is "treachery", and the amount is either a bribe for each troop and knight, or
    the most gold to spend in the best way (all of it).
    """

    kind = "spend"

    @property
    def text(self) -> str:
        gold = self.view.westeros.gold[self.seat]
        return f"You have {gold} gold. Buy pieces, try treachery, or go on to attacking."

    @property
    def options(self) -> Sequence[tuple[str, str] | None]:
        realm: Realm = self.view.westeros
        held = realm.held(self.seat)
        around = dict.fromkeys(other for each in held for other in realm.adjacent[each])
        return [
            *((item, place) for item in GOODS for place in held if self.most(item, place)),
            *((TREACHERY, target) for target in around if not self.bar_to_treachery(target)),
            None,
        ]

    def label(self, option: Any) -> str:
        return f"{option[0].capitalize()} in {option[1]}" if option else "Done spending"

    def most(self, item: str, place: str) -> int:
        """How many of an item can be bought for one of the house's territories."""
        view = self.view
        realm: Realm = view.westeros
        most: int = realm.gold[self.seat] // max(view.rules.price(view.params, item), 1)
        if item == "fortification":
            return min(most, int(place not in realm.fortified))
        if item == "ship" and place not in realm.ships:
            return 0
        if item == "ship" and view.params.ship_limit:
            return min(most, max(int(view.params.ship_limit) - sum(realm.ships.values()), 0))
        return most

    def bar_to_treachery(self, target: str) -> str | None:
        """Why the house cannot tempt that territory now, if it cannot."""
        realm: Realm = self.view.westeros
        owner, seat = realm.owner, self.seat
        if owner[target] == seat:
            besieged = target in realm.sieges
            return "A besieged garrison takes no bribes." if besieged else f"{target} is your own."
        if owner[target] == UNDEAD:
            return "The undead take no bribes."
        if seat not in map(owner.get, realm.adjacent[target]):
            return f"{target} borders no territory of yours."
        if target in realm.tempted:
            return f"You have tried treachery on {target} already this turn."
        heads = realm.troops[target] + realm.knights[target]
        least = heads * min(winning_faces(self.view.rule_set))
        if least > realm.gold[seat]:
            return f"To bribe all {heads} in {target} takes {least} gold or more."
        return None

    def order(self, answer: Any) -> Purchase:
        item, place, number = parts(answer, ("item", "territory", "amount"), 2)
        if not isinstance(item, str) or (item not in GOODS and item != TREACHERY):
            raise IllegalMove(f"Gold cannot buy {item!r}. {suggest(item, [*GOODS, TREACHERY])}")
        view = self.view
        if item == TREACHERY:
            target = territory(view, place)
            return item, target, self._bribes(target, number)
        place = own_territory(view, self.seat, place, "W7")
        most = self.most(item, place)
        if not most:
            raise self._why_not(item, place)
        number = count(1 if number is None else number, 1, most, "W7", "The number bought")
        return item, place, number

    def _why_not(self, item: str, place: str) -> IllegalMove:
        view = self.view
        realm: Realm = view.westeros
        cost, gold = view.rules.price(view.params, item), realm.gold[self.seat]
        if item == "ship" and place not in realm.ships:
            return against("W7", f"Ships are built in ports, and {place} has none.")
        if item == "fortification" and place in realm.fortified:
            return against("W10", f"{place} has a fortification already.")
        if cost > gold:
            return against("W7", f"A {item} costs {cost} gold, and you have {gold}.")
        return against("W5", f"The limit of {counted(view.params.ship_limit, 'ship')} is reached.")

    def _bribes(self, target: str, given: object) -> tuple[int, ...]:
        if bar := self.bar_to_treachery(target):
            raise against("W8", bar)
        realm: Realm = self.view.westeros
        rules, gold = self.view.rule_set, realm.gold[self.seat]
        heads, sizes = realm.troops[target] + realm.knights[target], winning_faces(rules)
        if not isinstance(given, list | tuple):
            purse = count(given, heads * min(sizes), gold, "W8", "The gold offered")
            offer = best_offer(rules, heads, purse)
            assert offer
            return offer.bribes
        bribes = tuple(as_whole(each) or 0 for each in given)
        if len(bribes) != heads or not all(each in sizes for each in bribes):
            offers = listed(sizes, "or")
            raise against("W8", f"Each of the {heads} in {target} needs a bribe of {offers} gold.")
        if sum(bribes) > gold:
            raise against("W8", f"Those bribes come to {sum(bribes)} gold, and you have {gold}.")
        return bribes

    def sample(self, chance: Stream) -> Purchase | None:
        choice = chance.pick(self.options)
        if choice is None:
            return None
        if choice[0] == TREACHERY:
            return self.order(choice)
        return *choice, chance.roll(self.most(*choice))
