"""The state of the Monopoly board."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from operator import countOf, not_
from typing import Any, ClassVar

from explorer.core.chance import Stream
from explorer.core.state import face_down, secret, strays

from .board import HOTEL, HOTELS_AT, HOUSES_AT
from .holdings import holdings
from .tariff import Priced


def _piles_face_down(decks: Mapping[str, list[int]], seat: int) -> dict[str, Any]:
    return {name: face_down(pile, seat) for name, pile in decks.items()}


def count(counts: dict[int, int], seat: int, more: int = 1) -> None:
    counts[seat] = counts.get(seat, 0) + more


@dataclass
class MonopolyState(Priced):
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
        return [name for name in self.track.deeds if holder(name) == seat]

    def held_in_group(self, deed: str) -> int:
        """How many deeds of its group this one's owner has."""
        return countOf(map(self.owner.get, self.track.group_of[deed]), self.owner[deed])

    def is_in_full_group(self, deed: str) -> bool:
        owner = self.owner
        for name in self.track.group_of[deed]:  # noqa: SIM110 (`all` is three times as slow)
            if owner.get(name) != owner[deed]:
                return False
        return True

    def has_buildings_in_group(self, deed: str) -> bool:
        for name in self.track.group_of[deed]:  # noqa: SIM110
            if name in self.level:
                return True
        return False

    def buildings(self, seat: int | None = None) -> tuple[int, int]:
        """A seat's houses and hotels, or everyone's."""
        houses = hotels = 0
        for street, level in self.level.items():
            if seat is None or self.owner[street] == seat:
                houses += HOUSES_AT[level]
                hotels += HOTELS_AT[level]
        return houses, hotels

    def has_houses(self, wanted: int) -> bool:
        """Whether the bank can supply so many."""
        supply: int = self.params.house_supply
        if not supply or (HOTEL - 1) * len(self.level) + wanted <= supply:
            return True  # however the streets are built
        for level in self.level.values():
            wanted += HOUSES_AT[level]
        return wanted <= supply

    def has_a_hotel(self) -> bool:
        """Whether the bank can supply one."""
        supply: int = self.params.hotel_supply
        hotels = 0
        for level in self.level.values():
            hotels += HOTELS_AT[level]
        return not supply or hotels < supply

    def cards_of(self, seat: int) -> list[str]:
        """The decks whose release cards a seat holds."""
        return [deck for deck, holder in self.release_cards.items() if holder == seat]

    def solvent(self) -> list[int]:
        return [seat for seat, bankrupt in enumerate(self.bankrupt) if not bankrupt]

    def scaled(self, printed_rent: int) -> int:
        percent: int = self.params.rent_percent
        return printed_rent * percent // 100

    def assets(self, seat: int) -> int:
        """Cash, plus deeds and buildings at cost."""
        owner = self.owner
        total = self.cash[seat] + holdings(self).prices().get(seat, 0)
        for street, level in self.level.items():
            if owner[street] == seat:
                total += self.tariff.all_buildings[street][level]
        return total

    def means(self, seat: int, enough: float = inf) -> int:
        """The cash that a seat would have after selling every building and mortgaging the rest.

        The count stops once it reaches `enough`.
        """
        total, tariff, built = self.cash[seat], self.tariff, self.level
        mortgaged = self.mortgaged
        for deed in reversed(holdings(self).deeds(seat)):
            if deed not in mortgaged:
                total += tariff.loan[deed]
                if deed in built:
                    total += tariff.resale[deed][built[deed]]
                if total >= enough:
                    break
        return total

    def can_raise(self, seat: int, amount: int) -> bool:
        return amount <= self.cash[seat] or amount <= self.means(seat, amount)

    def credit(self, seat: int, amount: int) -> None:
        """Pay a seat. What is paid to a bankrupt is held until they return."""
        if self.bankrupt[seat]:
            count(self.held_cash, seat, amount)
        else:
            self.cash[seat] += amount

    def hand_over(self, deeds: Sequence[str], seat: int | None) -> None:
        """Make these deeds a seat's, or the bank's."""
        for deed in deeds:
            if seat is None:
                del self.owner[deed]
            else:
                self.owner[deed] = seat
        self.survey.move(deeds, seat)

    def return_card(self, deck: str) -> None:
        del self.release_cards[deck]
        self.decks[deck].append(self.track.release_card[deck])

    def standing(self, seat: int) -> dict[str, Any]:
        return self.standings((seat,))[0]

    def standings(self, seats: Sequence[int]) -> list[dict[str, Any]]:
        if not self.cash:  # another board is still being set up
            return [{**dict.fromkeys(self.COLUMNS, 0), "bankrupt": False} for _ in seats]
        holders, worth = [*self.owner.values()], self.net_worths()
        houses, hotels = [0] * len(worth), [0] * len(worth)
        for street, level in self.level.items():
            houses[self.owner[street]] += HOUSES_AT[level]
            hotels[self.owner[street]] += HOTELS_AT[level]
        return [
            {
                "cash": self.cash[seat],
                "net_worth": worth[seat],
                "deeds": holders.count(seat),
                "houses": houses[seat],
                "hotels": hotels[seat],
                "deals": self.deals.get(seat, 0),
                "bankrupt": self.bankrupt[seat],
            }
            for seat in seats
        ]

    def leads(self) -> list[tuple[bool, Any]]:
        return [*zip(map(not_, self.bankrupt), self.net_worths(), strict=True)]

    def net_worths(self) -> list[int]:
        """By seat: its `assets`, less its mortgages."""
        owner, tariff, worth = self.owner, self.tariff, [*self.cash]
        for seat, prices in holdings(self).prices().items():
            worth[seat] += prices
        tariff.reckon(worth, owner, self.level, self.mortgaged)
        return worth

    def start(self, seat: int) -> dict[str, Any]:
        return {"cash": self.cash[seat]}

    def faults(self) -> Iterator[str]:
        for what in ("cash", "position", "bankrupt") if self.position or self.cash else ():
            if len(getattr(self, what)) != len(self.seats):
                yield f"{what} must have an entry for each seat, not {getattr(self, what)}."
        for seat, cash in enumerate(self.cash):
            if cash < 0:
                yield f"Seat {seat} has ${cash}. Charge through pay_bank, which handles debt."
        yield from strays("square", self.position, range(self.track.size))
        yield from strays("deed", [*self.owner, *self.level, *self.mortgaged], self.track.deeds)
        holders = [*self.owner.values(), *self.jailed, *self.release_cards.values()]
        yield from strays("seat", holders, self.seats)
        for street, level in self.level.items():
            if (
                street not in self.owner
                or self.track.deeds[street].group not in self.track.color_groups
            ):
                yield f"{street} has buildings, and is nobody's street."
            if not 0 <= level < len(HOUSES_AT):
                yield f"{street} is built to level {level}."
        for name in self.mortgaged:
            if name not in self.owner or self.mortgaged.count(name) > 1:
                yield f"{name} is mortgaged twice, or by nobody."

    def breaches(self) -> Iterator[str]:
        for seat, cash in enumerate(self.cash):
            if self.bankrupt[seat] and (cash or self.deeds(seat)):
                yield f"Seat {seat} is bankrupt, yet has ${cash} and {self.deeds(seat)}."
        for group in {self.track.deeds[name].group: None for name in self.level}:
            names = self.track.groups[group]
            levels = [self.level.get(name, 0) for name in names]
            holders = {self.owner.get(name) for name in names}
            if group not in self.track.color_groups or len(holders) > 1 or None in holders:
                yield f"The {group} group has buildings, and is nobody's colour group."
            if max(levels) - min(levels) > 1 or {*names} & {*self.mortgaged}:
                yield f"The {group} group is built unevenly, or on a mortgage: {levels}."
        for deck, pile in self.decks.items():
            out = [self.track.release_card[deck]] if deck in self.release_cards else []
            if sorted([*pile, *out]) != list(range(len(self.track.decks[deck]))):
                yield f"The {deck} deck has the wrong cards."

    def reshuffle(self, chance: Stream, seat: int | None) -> None:
        for pile in self.decks.values():
            pile.sort()
            chance.shuffle(pile)
