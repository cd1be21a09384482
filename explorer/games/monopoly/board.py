"""A board, the printed one or a user's: its squares, its colour groups and its two decks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from explorer.core.errors import IllegalMove, suggest
from explorer.core.fixed import Fixed
from explorer.core.params import as_whole
from explorer.core.rules import Rules
from explorer.core.words import counted
from explorer.maps.board import packaged

HOTEL = 5  # a street's level: 1 to 4 are houses, and each level from here is a hotel
MOST_HOTELS = 10  # on one street
LEVELS = range(HOTEL + MOST_HOTELS)
HOUSES_AT = [level if level < HOTEL else 0 for level in LEVELS]
HOTELS_AT = [max(level - HOTEL + 1, 0) for level in LEVELS]
RENTS = "rent", "rent_1_house", "rent_2_houses", "rent_3_houses", "rent_4_houses", "rent_hotel"
COLUMNS = "name", "kind", "group", "price", "house_cost", *RENTS, "advance_card"


@dataclass(frozen=True, slots=True)
class Square:
    index: int
    name: str
    kind: str
    price: int = 0
    group: str = ""  # a street's colour, or "railroad" or "utility"
    house_cost: int = 0
    rent: tuple[int, ...] = ()  # by level
    advance_card: bool = False  # whether a Chance card sends tokens here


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


_DATA = packaged(__package__)
PRINTED_DECKS = {
    deck: tuple(Card(**row) for row in _DATA[deck]) for deck in ("chance", "community_chest")
}


class Track(Fixed):
    """The squares in the order of play, from Go, and all that follows from them."""

    def __init__(self, name: str, squares: tuple[Square, ...]) -> None:
        self.name, self.squares, self.size = name, squares, len(squares)
        self.jail = next(square.index for square in squares if square.kind == "jail")
        self.deeds = deeds = {square.name: square for square in squares if square.price}
        self.prices = {name: deed.price for name, deed in deeds.items()}
        groups: dict[str, tuple[str, ...]] = {}
        for deed in deeds.values():
            groups[deed.group] = *groups.get(deed.group, ()), deed.name
        self.groups, self.railroads = groups, groups.get("railroad", ())
        self.group_of = {name: groups[deed.group] for name, deed in deeds.items()}  # itself too
        self.color_groups = {g: names for g, names in groups.items() if deeds[names[0]].house_cost}
        self.built_rent = {  # by level; each further hotel adds the hotel's rent again
            name: (*deed.rent, *(deed.rent[HOTEL] * hotels for hotels in range(2, MOST_HOTELS + 1)))
            for name, deed in deeds.items()
            if deed.house_cost
        }
        self.decks = {deck: tuple(self._cards(deck)) for deck in PRINTED_DECKS}
        release = Card("keep_jail_release")
        self.release_card = {deck: cards.index(release) for deck, cards in self.decks.items()}

    def _cards(self, deck: str) -> Iterator[Card]:
        """The printed deck, with this board's destinations in place of its own."""
        for square in self.squares:
            if square.kind == "go" or (square.advance_card and deck == "chance"):
                yield Card("advance_to", square.index)
        for card in PRINTED_DECKS[deck]:
            if card.effect != "advance_to" and (not card.kind or card.kind in self.groups):
                yield card

    def steps(self, card: Card, start: int) -> int | None:
        """How far a card moves a token from this square, if it moves it along the board at all."""
        if card.effect == "advance_to":
            return (card.square - start) % self.size
        if card.effect == "advance_to_next":
            return min([(self.deeds[n].index - start) % self.size for n in self.groups[card.kind]])
        return card.steps if card.effect == "move_by" else None

    def deed_named(self, name: object, known: object = None) -> str:
        """The deed that an answer names, by its name or by its square's number."""
        if isinstance(name, str) and name in self.prices:
            return self.deeds[name].name
        index = as_whole(name)
        if index is not None and 0 <= index < self.size and self.squares[index].price:
            return self.squares[index].name
        raise IllegalMove(f"There is no deed called {name!r}. {suggest(name, self.deeds)}")

    def rows(self) -> list[Sequence[Any]]:
        """The table to edit."""
        return [COLUMNS, *([row.get(column) for column in COLUMNS] for row in self._records())]

    def to_data(self) -> dict[str, Any]:
        return {"name": self.name, "squares": list(self._records())}

    def _records(self) -> Iterator[dict[str, Any]]:
        for square in self.squares:
            row: dict[str, Any] = {"name": square.name, "kind": square.kind}
            if square.price:
                row["price"] = square.price
            if square.rent:
                row |= {"group": square.group, "house_cost": square.house_cost}
                row |= zip(RENTS, square.rent, strict=True)
            yield row | ({"advance_card": "yes"} if square.advance_card else {})

    def __reduce__(self) -> tuple[object, ...]:
        return _shared_track, (self.name, self.squares)

    def __repr__(self) -> str:
        deeds, groups = len(self.deeds), counted(len(self.color_groups), "colour group")
        return f"{self.name}: {self.size} squares, {counted(deeds, 'deed')}, {groups}"


@lru_cache(maxsize=16)
def _shared_track(name: str, squares: tuple[Square, ...]) -> Track:
    """A worker is sent the board with every job, and keeps what it has worked out about it."""
    return Track(name, squares)


STOCK = Track(
    "Monopoly",
    tuple(
        Square(
            **{"group": row["kind"] * ("price" in row), **row, "rent": tuple(row.get("rent", ()))},
            advance_card="price" in row
            and Card("advance_to", row["index"]) in PRINTED_DECKS["chance"],
        )
        for row in _DATA["squares"]
    ),
)


def track_of(rules: Rules) -> Track:
    """A rule set's board. In a game it is `view.monopoly.track`."""
    track: Track = rules.design.side_boards.get("monopoly", STOCK)
    return track


def dollars(amount: int) -> str:
    return f"${amount:,}"
