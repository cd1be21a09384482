"""The state of the Risk board."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import countOf
from typing import Any, ClassVar

from explorer.core.chance import Stream
from explorer.core.params import Params
from explorer.core.state import (
    Section,
    face_down,
    hidden_from,
    lacking,
    own_only,
    secret,
    shuffle_together,
    strays,
)
from explorer.maps.board import Board, Region

from .missions import continent_missions

NEUTRAL = -1
UNCLAIMED = -2

Mission = tuple[Any, ...]  # its kind, then what it names


@dataclass
class RiskState(Section):
    owner: dict[str, int] = field(default_factory=dict)
    armies: dict[str, int] = field(default_factory=dict)
    hands: list[list[str]] = secret(own_only, list)  # a card is a territory's name, or a wild
    deck: list[str] = secret(face_down, list)
    traded: list[str] = field(default_factory=list)
    sets_traded: int = 0
    missions: list[Mission | None] = secret(own_only, list)
    defeated_by: dict[int, int] = field(default_factory=dict)
    conquered_this_turn: bool = False
    card_bonus_this_turn: bool = False

    COLUMNS: ClassVar[Mapping[str, str]] = {
        "territories": "Territories held.",
        "armies": "Armies on the map.",
        "continent_bonus": "Armies a turn from whole continents.",
        "cards": "Risk cards in hand.",
        "territories_in_*": "Territories held in that continent.",
    }

    def count(self, seat: int) -> int:
        """How many territories a seat holds."""
        return countOf(self.owner.values(), seat)

    def stands_alone(self, seat: int) -> bool:
        """Whether all the land is this seat's or the neutral's."""
        for holder in self.owner.values():  # noqa: SIM110 (`all` is slower, and this is asked often)
            if holder != seat and holder != NEUTRAL:
                return False
        return True

    def held(self, seat: int) -> list[str]:
        return [territory for territory, owner in self.owner.items() if owner == seat]

    def regions_held(self, seat: int) -> list[Region]:
        owner, held = self.owner, []
        for region in self.board.regions.values():
            for territory in region.territories:
                if owner[territory] != seat:
                    break
            else:
                held.append(region)
        return held

    def region_bonus(self, seat: int) -> int:
        """The sum of the bonuses of the continents that a seat holds whole."""
        bonus = 0
        for region in self.regions_held(seat):
            bonus += getattr(self.params, region.param)
        return bonus

    def standing(self, seat: int) -> dict[str, Any]:
        return self.standings((seat,))[0]

    def standings(self, seats: Sequence[int]) -> list[dict[str, Any]]:
        stacks = self._stacks()
        return [
            {
                "territories": len(own := stacks[seat]),
                "armies": sum(own),
                "continent_bonus": self.region_bonus(seat) if own else 0,
                "cards": len(self.hands[seat]) if self.hands else 0,
            }
            for seat in seats
        ]

    def leads(self) -> list[tuple[bool, Any]]:
        held = map(self._stacks().__getitem__, self.seats)
        return [(bool(own), (len(own), sum(own))) for own in held]

    def _stacks(self) -> defaultdict[int, list[int]]:
        """By owner, the armies on each territory."""
        armies, stacks = self.armies, defaultdict(list)
        for territory, owner in self.owner.items():
            stacks[owner].append(armies[territory])
        return stacks

    def start(self, seat: int) -> dict[str, Any]:
        features = self.standing(seat)
        del features["cards"]
        for region in self.board.regions.values():
            held = countOf(map(self.owner.get, region.territories), seat)
            features[region.param.replace("bonus_", "territories_in_", 1)] = held
        return features

    def places(self) -> dict[str, dict[str, Any]]:
        board: Board = self.board
        return {
            name: {
                "owner": owner if (owner := self.owner.get(name, UNCLAIMED)) >= 0 else None,
                "armies": self.armies.get(name, 0),
                "region": board.region_of[name],
            }
            for name in board.territories
        }

    def faults(self) -> Iterator[str]:
        if not self.owner and not self.hands:  # before the map is laid out
            return
        known = self.board.neighbors
        for what, places in (("owner", self.owner), ("armies", self.armies)):
            if places.keys() != known.keys():
                yield from strays("territory", places, known)
                yield from lacking(what, places, known)
        for territory, owner in self.owner.items():
            if (self.armies[territory] < 1) != (owner == UNCLAIMED):
                yield f"{territory} has {self.armies[territory]} armies."
            if not UNCLAIMED <= owner < len(self.seats):
                yield f"{territory} belongs to seat {owner}, which does not exist."
        yield from lacking("hands", range(len(self.hands)), self.seats)

    def breaches(self) -> Iterator[str]:
        cards = [*self.deck, *self.traded, *(card for hand in self.hands for card in hand)]
        expected = len(self.owner) + self.params.wild_cards if self.owner else 0
        if len(set(cards)) != expected or len(cards) != expected:
            yield f"There are {len(cards)} cards, {len(set(cards))} different, and not {expected}."

    def reshuffle(self, chance: Stream, seat: int | None) -> None:
        shuffle_together(chance, [self.deck, *hidden_from(seat, self.hands)])
        if any(self.missions):
            holders = hidden_from(seat, self.seats)
            shown = [each for holder, each in enumerate(self.missions) if holder not in holders]
            spare = [
                each
                for each in mission_deck(self.board, self.params, len(self.seats))
                if each not in shown
            ]
            chance.shuffle(spare)
            for holder in holders:
                self.missions[holder] = spare.pop()


def mission_deck(board: Board, params: Params, seats: int) -> list[Mission]:
    """The 14 missions, or fewer with few players or on a map of few continents."""
    return [
        ("territories",),
        ("garrisons",),
        *(("continents", *each) for each in continent_missions(board)),
        *(("eliminate", seat) for seat in range(6 if params.absent_colours else seats)),
    ]
