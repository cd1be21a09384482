"""Spending gold: on pieces, and on treachery."""

from typing import Any

from explorer.core.book import Chapter
from explorer.core.errors import IllegalMove, suggest
from explorer.core.forms import Form, must_be
from explorer.core.params import Params, as_whole
from explorer.core.table import Table
from explorer.core.words import counted, listed

from .offers import best_offer, winning_faces
from .orders import OnOwnLand
from .state import UNDEAD, Realm
from .words import RULE, against

GOODS = ("troop", "knight", "catapult", "fortification", "ship")
TREACHERY = "treachery"
_ITEMS = (*GOODS, TREACHERY)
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


class Spend(OnOwnLand):
    """Answer None to stop, or (item, territory, amount).

    The item is "troop", "knight", "catapult", "fortification" or "ship", and the amount is how
    many (1). Or it is "treachery", and the amount is either a bribe for each troop and knight, or
    the most gold to spend in the best way (all of it).
    """

    kind = "spend"
    passing = "Done spending"
    clause = "W7"

    @property
    def text(self) -> str:
        gold = self.view.westeros.gold[self.seat]
        return f"You have {gold} gold. Buy pieces, try treachery, or go on to attacking."

    def parts_of(self, answer: Any) -> dict[str, Any]:
        parts = super().parts_of(answer)
        if answer[0] == TREACHERY:  # so that `amount` is always a number
            parts |= {"amount": sum(answer[2]), "bribes": answer[2]}
        return parts

    def fields(self, form: Form) -> Purchase:
        realm: Realm = self.view.westeros
        item = form.pick("item", _ITEMS, read=_item_named)
        if item == TREACHERY:
            target = form.place("territory", realm.owner, self.cannot_tempt, self.around)
            gold = realm.gold[self.seat]
            offer = form.free("amount", lambda chance: chance.roll(gold), gold)
            return item, target, self._bribes(target, offer)
        place = form.place("territory", realm.owner, self.foreign, self.held)
        most, clause, reason = self.limit(item, place)
        if not most:
            raise IllegalMove(against(clause, reason))
        return item, place, form.amount("amount", 1, most, 1, "The number bought", RULE["W7"])

    def limit(self, item: str, place: str) -> tuple[int, str, str]:
        """How many can be bought, with the rule and the reason in case that is none."""
        view = self.view
        realm: Realm = view.westeros
        if item == "ship" and place not in realm.ships:
            return 0, "W7", f"Ships are built in ports, and {place} has none."
        if item == "fortification" and place in realm.fortified:
            return 0, "W10", f"{place} has a fortification already."
        cost, gold = view.rules.price(view.params, item), realm.gold[self.seat]
        if cost > gold:
            return 0, "W7", f"A {item} costs {cost} gold, and you have {gold}."
        most = 1 if item == "fortification" else gold // (cost or 1)
        if item == "ship" and (limit := view.params.ship_limit):
            left = max(limit - sum(realm.ships.values()), 0)
            return min(most, left), "W5", f"The limit of {counted(limit, 'ship')} is reached."
        return most, "", ""

    def cannot_tempt(self, target: str) -> str | None:
        bar = self.bar_to_treachery(target)
        return bar and against("W8", bar)

    def bar_to_treachery(self, target: str) -> str | None:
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
        heads = realm.heads(target)
        least = heads * min(winning_faces(self.view.rule_set))
        if least > realm.gold[seat]:
            return f"To bribe all {heads} in {target} takes {least} gold or more."
        return None

    def _bribes(self, target: str, given: object) -> tuple[int, ...]:
        realm: Realm = self.view.westeros
        rules, gold = self.view.rule_set, realm.gold[self.seat]
        heads, sizes = realm.heads(target), winning_faces(rules)
        if not isinstance(given, list | tuple):
            purse, least = as_whole(given) or 0, heads * min(sizes)
            if least <= purse <= gold and (offer := best_offer(rules, heads, purse)):
                return offer.bribes
            raise IllegalMove(against("W8", must_be("The gold offered", least, gold, given)))
        bribes = tuple(as_whole(each) or 0 for each in given)
        if len(bribes) != heads or not all(each in sizes for each in bribes):
            reason = f"Each of the {heads} in {target} needs a bribe of {listed(sizes, 'or')} gold."
        elif sum(bribes) > gold:
            reason = f"Those bribes come to {sum(bribes)} gold, and you have {gold}."
        else:
            return bribes
        raise IllegalMove(against("W8", reason))

    def around(self) -> dict[str, None]:
        realm: Realm = self.view.westeros
        return {other: None for each in realm.held(self.seat) for other in realm.adjacent[each]}

    def describe(self, order: Any) -> str:
        return f"{order[0].capitalize()} in {order[1]}"


def _item_named(item: object) -> str:
    if isinstance(item, str) and item in _ITEMS:
        return str(item)
    raise IllegalMove(f"Gold cannot buy {item!r}. {suggest(item, _ITEMS)}")
