"""The printed board: its squares, its colour groups and its two decks."""

from dataclasses import dataclass

from explorer.core.errors import IllegalMove, suggest
from explorer.core.params import as_whole
from explorer.maps.board import packaged

HOTEL = 5  # a street's level: 1 to 4 are houses, and each level from here is a hotel
MOST_HOTELS = 10  # on one street
LEVELS = range(HOTEL + MOST_HOTELS)
HOUSES_AT = [level if level < HOTEL else 0 for level in LEVELS]
HOTELS_AT = [max(level - HOTEL + 1, 0) for level in LEVELS]


@dataclass(frozen=True, slots=True)
class Square:
    index: int
    name: str
    kind: str
    price: int = 0
    group: str = ""  # a street's colour, or "railroad" or "utility"
    house_cost: int = 0
    rent: tuple[int, ...] = ()  # by level


@dataclass(frozen=True, slots=True)
class Card:
    effect: str
    square: int = 0
    kind: str = ""
    steps: int = 0
    amount: int = 0
    per_house: int = 0
    per_hotel: int = 0
    rent_multiplier: int = 1
    rent_times_new_roll: int = 0

    def steps_from(self, start: int) -> int | None:
        """How far it moves a token from this square, if it moves it along the board at all."""
        if self.effect == "advance_to":
            return (self.square - start) % SIZE
        if self.effect == "advance_to_next":
            return min((DEEDS[name].index - start) % SIZE for name in GROUPS[self.kind])
        return self.steps if self.effect == "move_by" else None


_DATA = packaged(__package__)

SQUARES = tuple(
    Square(**{"group": row["kind"] * ("price" in row), **row, "rent": tuple(row.get("rent", ()))})
    for row in _DATA["squares"]
)
SIZE = len(SQUARES)
JAIL = next(square.index for square in SQUARES if square.kind == "jail")
DEEDS = {square.name: square for square in SQUARES if square.price}
PRICES = {name: deed.price for name, deed in DEEDS.items()}
GROUPS = {
    group: tuple(name for name, deed in DEEDS.items() if deed.group == group)
    for group in dict.fromkeys(deed.group for deed in DEEDS.values())
}
GROUP_OF = {name: GROUPS[deed.group] for name, deed in DEEDS.items()}  # itself included
COLOR_GROUPS = {group: names for group, names in GROUPS.items() if DEEDS[names[0]].house_cost}
BUILT_RENT = {  # by level; each further hotel adds the hotel's rent again
    name: (*deed.rent, *(deed.rent[HOTEL] * hotels for hotels in range(2, MOST_HOTELS + 1)))
    for name, deed in DEEDS.items()
    if deed.house_cost
}
DECKS = {deck: tuple(Card(**row) for row in _DATA[deck]) for deck in ("chance", "community_chest")}
RELEASE_CARD = {deck: cards.index(Card("keep_jail_release")) for deck, cards in DECKS.items()}


def deed_named(name: object) -> str:
    """The deed that an answer names, by its name or by its square's number."""
    if isinstance(name, str) and name in DEEDS:
        return DEEDS[name].name
    index = as_whole(name)
    if index is not None and 0 <= index < SIZE and SQUARES[index].price:
        return SQUARES[index].name
    raise IllegalMove(f"There is no deed called {name!r}. {suggest(name, DEEDS)}")


def dollars(amount: int) -> str:
    return f"${amount:,}"
