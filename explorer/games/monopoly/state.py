"""The state of the Monopoly board."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any, ClassVar

from explorer.engine.chance import Stream
from explorer.engine.state import Section, face_down, secret
from explorer.games.monopoly.board import (
    COLOR_GROUPS,
    DECKS,
    DEEDS,
    GROUPS,
    HOTEL,
    PRICES,
    RELEASE_CARD,
)
from explorer.games.monopoly.holdings import holdings


def _piles_face_down(decks: Mapping[str, list[int]], seat: int) -> dict[str, Any]:
    return {name: face_down(pile, seat) for name, pile in decks.items()}


def count(counts: dict[int, int], seat: int, more: int = 1) -> None:
    counts[seat] = counts.get(seat, 0) + more


def houses_and_hotels(level: int) -> tuple[int, int]:
    return (level, 0) if level < HOTEL else (0, level - HOTEL + 1)


@dataclass
class MonopolyState(Section):
    cash: list[int] = field(default_factory=list)
    position: list[int] = field(default_factory=list)
    bankrupt: list[bool] = field(default_factory=list)
    jailed: dict[int, int] = field(default_factory=dict)  # failed rolls, by seat in jail
    owner: dict[str, int] = field(default_factory=dict)  # the bank's deeds are left out
    level: dict[str, int] = field(default_factory=dict)  # bare streets are left out
    mortgaged: list[str] = field(default_factory=list)
    decks: dict[str, list[int]] = secret(_piles_face_down, dict)  # drawn from the front
    release_cards: dict[str, int] = field(default_factory=dict)  # who holds each deck's
    jackpot: int = 0
    held_cash: dict[int, int] = field(default_factory=dict)  # paid to a seat while bankrupt
    deals: dict[int, int] = field(default_factory=dict)  # how many each seat has been party to
    offers: dict[int, tuple[int, int]] = field(default_factory=dict)  # by seat: (turn, how many)

    COLUMNS: ClassVar[Mapping[str, str]] = {
        "cash": "Dollars in hand.",
        "net_worth": "Cash, plus deeds and buildings at cost, less mortgages.",
        "deeds": "Streets, railroads and utilities owned.",
        "houses": "Houses owned.",
        "hotels": "Hotels owned.",
        "deals": "Deals made so far.",
        "bankrupt": "Whether the player is off the Monopoly board.",
    }

    def deeds(self, seat: int) -> list[str]:
        """A seat's deeds, in the order of the board."""
        holder = self.owner.get
        return [name for name in DEEDS if holder(name) == seat]

    def held_in(self, seat: int, group: str) -> int:
        holder, held = self.owner.get, 0
        for name in GROUPS[group]:
            if holder(name) == seat:
                held += 1
        return held

    def holds_group(self, seat: int, group: str) -> bool:
        for name in GROUPS[group]:  # noqa: SIM110 (`all` is three times as slow)
            if self.owner.get(name) != seat:
                return False
        return True

    def is_built_on(self, group: str) -> bool:
        return not self.level.keys().isdisjoint(GROUPS[group])

    def buildings(self, seat: int | None = None) -> tuple[int, int]:
        """A seat's houses and hotels, or everyone's."""
        houses = hotels = 0
        for name, level in self.level.items():
            if seat is None or self.owner[name] == seat:
                if level < HOTEL:
                    houses += level
                else:
                    hotels += level - HOTEL + 1
        return houses, hotels

    def has_houses(self, wanted: int) -> bool:
        """Whether the bank can supply so many."""
        supply: int = self.params.house_supply
        # The sum of the levels is a bound that is quick to find, and mostly settles it.
        if not supply or sum(self.level.values()) + wanted <= supply:
            return True
        return self.buildings()[0] + wanted <= supply

    def cards_of(self, seat: int) -> list[str]:
        """The decks whose release cards a seat holds."""
        return [deck for deck, holder in self.release_cards.items() if holder == seat]

    def solvent(self) -> list[int]:
        return [seat for seat, bankrupt in enumerate(self.bankrupt) if not bankrupt]

    def cost_of(self, street: str, level: int) -> int:
        """What it costs to build a bare street up to a level."""
        if level > HOTEL:
            level = HOTEL + (level - HOTEL) * self.params.extra_hotel_houses
        return level * DEEDS[street].house_cost

    def resale(self, street: str, level: int, down_to: int = 0) -> int:
        """What the bank pays for a street's buildings between two levels."""
        percent: int = self.params.resale_percent
        paid = self.cost_of(street, level) * percent // 100
        return paid - self.cost_of(street, down_to) * percent // 100 if down_to else paid

    def scaled(self, printed_rent: int) -> int:
        percent: int = self.params.rent_percent
        return printed_rent * percent // 100

    def principal(self, deed: str) -> int:
        percent: int = self.params.mortgage_percent
        return PRICES[deed] * percent // 100

    def interest(self, deed: str) -> int:
        percent: int = self.params.interest_percent
        return -(-self.principal(deed) * percent // 100)

    def assets(self, seat: int) -> int:
        """Cash, plus deeds and buildings at cost."""
        total = self.cash[seat]
        for name, holder in self.owner.items():
            if holder == seat:
                total += PRICES[name]
                if name in self.level:
                    total += self.cost_of(name, self.level[name])
        return total

    def means(self, seat: int, enough: float = inf) -> int:
        """The cash that a seat would have after selling every building and mortgaging the rest.

        The count stops once it reaches `enough`.
        """
        total, owner = self.cash[seat], self.owner
        for street, level in self.level.items():
            if owner[street] == seat:
                total += self.resale(street, level) + self.principal(street)
                if total >= enough:
                    return total
        for deed in holdings(owner).deeds(seat).difference(self.mortgaged, self.level):
            total += self.principal(deed)
        return total

    def can_raise(self, seat: int, amount: int) -> bool:
        return amount <= self.cash[seat] or amount <= self.means(seat, amount)

    def credit(self, seat: int, amount: int) -> None:
        """Pay a seat. What is paid to a bankrupt is held until they return."""
        if self.bankrupt[seat]:
            count(self.held_cash, seat, amount)
        else:
            self.cash[seat] += amount

    def return_card(self, deck: str) -> None:
        del self.release_cards[deck]
        self.decks[deck].append(RELEASE_CARD[deck])

    def standing(self, seat: int) -> dict[str, Any]:
        return self.standings((seat,))[0]

    def standings(self, seats: Sequence[int]) -> list[dict[str, Any]]:
        if not self.cash:  # another board is still being set up
            return [{**dict.fromkeys(self.COLUMNS, 0), "bankrupt": False} for _ in seats]
        owner, worth, zeros = self.owner, [*self.cash], [0] * len(self.cash)
        deeds, houses, hotels = zeros[:], zeros[:], zeros[:]
        for deed, seat in owner.items():
            worth[seat] += PRICES[deed]
            deeds[seat] += 1
        for deed in self.mortgaged:
            worth[owner[deed]] -= self.principal(deed)
        for street, level in self.level.items():
            seat = owner[street]
            worth[seat] += self.cost_of(street, level)
            if level < HOTEL:
                houses[seat] += level
            else:
                hotels[seat] += level - HOTEL + 1
        return [
            {
                "cash": self.cash[seat],
                "net_worth": worth[seat],
                "deeds": deeds[seat],
                "houses": houses[seat],
                "hotels": hotels[seat],
                "deals": self.deals.get(seat, 0),
                "bankrupt": self.bankrupt[seat],
            }
            for seat in seats
        ]

    def start(self, seat: int) -> dict[str, Any]:
        return {"cash": self.cash[seat]}

    def faults(self) -> Iterator[str]:
        for seat, cash in enumerate(self.cash):
            if cash < 0 or (self.bankrupt[seat] and (cash or self.deeds(seat))):
                yield f"Seat {seat} has ${cash} and {self.deeds(seat)}."
        for name in self.mortgaged:
            if name not in self.owner or self.mortgaged.count(name) > 1:
                yield f"{name} is mortgaged twice, or by nobody."
        for group in {DEEDS[name].group: None for name in self.level}:
            levels = [self.level.get(name, 0) for name in GROUPS[group]]
            holders = {self.owner.get(name) for name in GROUPS[group]}
            if group not in COLOR_GROUPS or len(holders) > 1 or None in holders:
                yield f"The {group} group has buildings, and is nobody's colour group."
            if max(levels) - min(levels) > 1 or {*GROUPS[group]} & {*self.mortgaged}:
                yield f"The {group} group is built unevenly, or on a mortgage: {levels}."
        for deck, pile in self.decks.items():
            out = [RELEASE_CARD[deck]] if deck in self.release_cards else []
            if sorted([*pile, *out]) != list(range(len(DECKS[deck]))):
                yield f"The {deck} deck has the wrong cards."

    def reshuffle(self, chance: Stream, seat: int) -> None:
        for pile in self.decks.values():
            pile.sort()
            chance.shuffle(pile)
