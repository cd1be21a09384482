"""Ships and tiles as goods in deals."""

from collections.abc import Callable, Sequence
from typing import Any

from explorer.core.book import Chapter
from explorer.core.errors import suggest
from explorer.core.table import Table
from explorer.core.view import View
from explorer.core.words import counted
from explorer.games.monopoly.goods import Amount, Field, Goods, Several, Side
from explorer.games.riskopoly.appraisal import army_worth

from .appraisal import ARMIES_A_SHIP_MEETS, exchange_rates
from .questions import GiveTiles
from .state import NavyState

TILE = 3.0  # what a bot thinks that a tile is worth, in dollars

chapter = Chapter("Deals")


@chapter.wrap("goods", "P11")
def goods_of_the_word_board(usual: Callable[..., Sequence[Goods]], view: View) -> Sequence[Goods]:
    """Ships and tiles can be traded too.

    Ruling: A traded ship keeps its squares and its hits, even where it now overlaps another, and
    aids nobody until its new owner assigns it. The giver picks which tiles go. A rack may then be
    too full, and takes no new tile until it has room.
    """
    return *usual(view), Ships(), Tiles()


class Ships(Goods):
    name, title = "ships", "Ships"
    loath = "Ships count for most in the large battles to come."
    wary = "A ship may soon be sunk."

    def fields(self, view: View, giver: int, taker: int) -> Sequence[Field]:
        state: NavyState = view.scrabbleship
        ships = state.fleets[giver]

        def why_not(ship: object) -> str:
            return f"{view.name(giver)} has no ship afloat called {ship!r}. {suggest(ship, ships)}"

        labels = {ship: f"{ship} ({state.unhit(ship)} unhit)" for ship in ships}
        return [Several("Ships", labels, why_not)]

    def words(self, view: View, value: Any) -> str:
        return ", ".join(value)

    def worth(self, view: View, side: Side, seat: int) -> float:
        """The armies that the ships would save or cost an enemy. Without land they do nothing."""
        state: NavyState = view.scrabbleship
        if not view.risk.count(seat):
            return 0
        rates = exchange_rates(view.rule_set, "attack_ships", 1)
        saved = ARMIES_A_SHIP_MEETS * max(1 - rates[1] / rates[0], 0)
        health = sum(state.unhit(ship) / state.lengths[ship] for ship in side.gives[self.name])
        return float(saved * health * army_worth(view))

    def doubt(self, view: View, side: Side, seat: int) -> float:
        return self.worth(view, side, seat) * (2 if seat == side.giver else 0.3)

    def transfer(self, table: Table, side: Side, picked: Any) -> None:
        state: NavyState = table.scrabbleship
        giver, taker = side.giver, side.taker
        # Squares that missed the taker's own ships may not have missed these.
        known = state.searched[taker] if state.fleets[taker] else state.grid.everywhere
        state.searched[taker] = known & state.searched[giver]
        for ship in picked:
            state.berths[taker][ship] = state.take_ship(giver, ship)
            state.fleets[taker].append(ship)


class Tiles(Goods):
    name, title = "tiles", "Tiles"
    loath = "Tiles could help you to spell SCRABBLE."
    wary = "The bag fills my rack for nothing."

    def fields(self, view: View, giver: int, taker: int) -> Sequence[Field]:
        return [Amount(f"{view.name(giver)}'s tiles", len(view.scrabbleship.racks[giver]))]

    def words(self, view: View, value: Any) -> str:
        return counted(value, "tile")

    def worth(self, view: View, side: Side, seat: int) -> float:
        return float(side.gives[self.name] * TILE)

    def doubt(self, view: View, side: Side, seat: int) -> float:
        # It goes by their number alone, so that no answer tells what a rack holds.
        a_tile = view.params.scrabble_bonus / 20 if seat == side.giver else TILE
        return float(side.gives[self.name] * a_tile)

    def pick(self, table: Table, side: Side) -> Any:
        rack, count = table.scrabbleship.racks[side.giver], side.gives[self.name]
        return "".join(rack) if count == len(rack) else table.ask(side.giver, GiveTiles(count))

    def transfer(self, table: Table, side: Side, picked: Any) -> None:
        racks = table.scrabbleship.racks
        for tile in picked:
            racks[side.giver].remove(tile)
        racks[side.taker] += picked
