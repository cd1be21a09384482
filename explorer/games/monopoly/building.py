"""Building and selling houses and hotels."""

from collections.abc import Mapping

from explorer.core.book import Chapter
from explorer.core.table import Table
from explorer.core.view import View

from .board import HOTEL, dollars
from .menu import DeedAction, Details, Menu, too_dear
from .state import MonopolyState

chapter = Chapter("Building")


def next_cost(state: MonopolyState, street: str) -> int:
    """What a street's next building costs."""
    return state.tariff.next_building[street][state.level.get(street, 0)]


@chapter.rule("M5")
def building_obstacle(view: View, seat: int, street: str) -> str | None:
    """Houses go on the streets of a full colour group that has no mortgage, and are spread evenly.
    The fifth is a hotel, for which the four houses go back to the bank.

    [house_supply] The bank has {house_supply} houses.

    [hotel_supply] The bank has {hotel_supply} hotels.

    [hotels_per_street=1] Ruling: A street takes one hotel.

    [hotels_per_street!=1] Ruling: A street takes up to {hotels_per_street} hotels. Each after the
    first costs as much as {extra_hotel_houses} houses, and adds the hotel's rent again.
    """
    state: MonopolyState = view.monopoly
    owner, mortgaged, built, track = state.owner, state.mortgaged, state.level, state.track
    if street not in built and street not in track.built_rent:
        return f"Nothing can be built on {street}: only streets take houses."
    level = built.get(street, 0)
    for name in track.group_of[street]:
        if owner.get(name) != seat:
            return f"Building needs the whole colour group, and {name} is not yours."
        if name in mortgaged:
            return f"Lift the mortgage on {name} before you build in its group."
        if built.get(name, 0) < level:
            return f"Build evenly: {name} comes first."
    if level < HOTEL - 1:
        return None if state.has_houses(1) else "The bank has no houses left."
    if level >= HOTEL - 1 + view.params.hotels_per_street:
        return f"{street} is fully built."
    return None if state.has_a_hotel() else "The bank has no hotels left."


@chapter.rule("M5")
def build(table: Table, seat: int, street: str) -> None:
    """Ruling: Nobody builds during another player's turn."""
    state: MonopolyState = table.monopoly
    cost = next_cost(state, street)
    state.cash[seat] -= cost
    level = state.level[street] = state.level.get(street, 0) + 1
    if table.heeds("built"):
        table.emit("built", seat, deed=street, level=level, amount=cost)


@chapter.rule("M5")
def levels_after_sale(view: View, street: str) -> dict[str, int]:
    """[house_supply] Ruling: If the bank lacks the four houses that replace a hotel, all that
    group's hotels are sold, and it keeps as many houses as there are, spread evenly."""
    state: MonopolyState = view.monopoly
    level = state.level[street]
    if level != HOTEL or state.has_houses(HOTEL - 1):
        return {street: level - 1}
    names, in_bank = state.track.group_of[street], view.params.house_supply - state.buildings()[0]
    standing = sum(state.level[name] for name in names if state.level[name] < HOTEL)
    each, odd = divmod(max(in_bank, 0) + standing, len(names))
    return {name: each + (place < odd) for place, name in enumerate(reversed(names))}


def _sale_price(state: MonopolyState, after: Mapping[str, int]) -> int:
    price, resale = 0, state.tariff.resale
    for name, level in after.items():
        price += resale[name][state.level[name]] - resale[name][level]
    return price


@chapter.rule("M5")
def sell_building(table: Table, seat: int, street: str) -> None:
    """The bank buys buildings back, evenly too, for {resale_percent}% of their cost."""
    state: MonopolyState = table.monopoly
    after = table.rules.levels_after_sale(table, street)
    price = _sale_price(state, after)
    state.cash[seat] += price
    for name, level in after.items():
        state.level[name] = level
        if not level:
            del state.level[name]
    table.emit("sold_building", seat, deed=street, levels=after, amount=price)


class Build(DeedAction):
    name = "build"

    def refusal(self, view: View, seat: int, deed: str) -> str | None:
        obstacle: str | None = view.rules.building_obstacle(view, seat, deed)
        return obstacle or too_dear(view, seat, next_cost(view.monopoly, deed), "Building there")

    def label(self, menu: Menu, details: Details) -> str:
        state, (deed,) = menu.view.monopoly, details
        what = "hotel" if state.level.get(deed, 0) >= HOTEL - 1 else "house"
        return f"Build a {what} on {deed} ({dollars(next_cost(state, deed))})"


class SellBuilding(DeedAction):
    name = "sell_building"

    def refusal(self, view: View, seat: int, deed: str) -> str | None:
        level = view.monopoly.level
        if deed not in level:
            return f"{deed} has no building to sell."
        for name in view.monopoly.track.group_of[deed]:
            if level.get(name, 0) > level[deed]:
                return f"Sell evenly: {name} comes first."
        return None

    def label(self, menu: Menu, details: Details) -> str:
        view, (deed,) = menu.view, details
        what = "a hotel" if view.monopoly.level[deed] >= HOTEL else "a house"
        if len(after := view.rules.levels_after_sale(view, deed)) > 1:
            what = "every hotel in the group, with the one"
        return f"Sell {what} on {deed} (+{dollars(_sale_price(view.monopoly, after))})"
