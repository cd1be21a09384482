"""The state of the seabed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from operator import countOf
from typing import Any, ClassVar

from explorer.core.params import Params
from explorer.core.state import Section, lacking, strays
from explorer.maps.board import Board

from .bestiary import Creature, Stack, census, stat
from .tables import biome_key

FREE = -1


def without(stack: Stack, creatures: Iterable[Creature]) -> Stack:
    rest = list(stack)
    for creature in creatures:
        if creature in rest:  # a user's rule may have removed it
            rest.remove(creature)
    return tuple(rest)


class _WithGoal(Section):
    """A section that knows how many tiles win and where it last saw each seat: no state."""

    __slots__ = ("_seen_on", "goal")
    goal: int
    _seen_on: dict[int, str]

    def use(self, params: Params, board: Board) -> None:
        super().use(params, board)
        self.goal = ceil(params.victory_share * len(board.territories) - 1e-9)  # floats overshoot
        self._seen_on = {}


@dataclass
class Seabed(_WithGoal):
    owner: dict[str, int] = field(default_factory=dict)
    stacks: dict[str, Stack] = field(default_factory=dict)
    yields: dict[int, int] = field(default_factory=dict)  # by seat, as last counted
    spent: dict[str, Stack] = field(default_factory=dict)  # those that have acted this turn
    pulled: list[str] = field(default_factory=list)  # where prey was pulled to this turn
    most_held: dict[int, int] = field(default_factory=dict)  # tiles counted this turn, plus gains
    lively_round: int = 0  # the last in which anybody could act

    COLUMNS: ClassVar[Mapping[str, str]] = {
        "territories": "Tiles held.",
        "armies": "Creatures on the map.",
        "creature_yield": "Creatures a turn before the cap, as of the player's latest turn.",
        "recruited_*": "Creatures of that species recruited.",
        "territories_in_*": "Tiles held in that biome.",
    }

    def count(self, seat: int) -> int:
        """How many tiles a seat holds."""
        return countOf(self.owner.values(), seat)

    def held(self, seat: int) -> list[str]:
        return [tile for tile, owner in self.owner.items() if owner == seat]

    def holds_any(self, seat: int) -> bool:
        """Whether a seat has a tile. It searches only if the one that it last found is lost."""
        if self.owner.get(self._seen_on.get(seat, "")) == seat:
            return True
        for tile, owner in self.owner.items():
            if owner == seat:
                self._seen_on[seat] = tile
                return True
        return False

    def biomes_held(self, seat: int) -> Counter[str]:
        return Counter(map(self.board.region_of.__getitem__, self.held(seat)))

    def ready(self, tile: str) -> Stack:
        """The creatures on a tile that have yet to act this turn."""
        stack = self.stacks[tile]
        return without(stack, self.spent[tile]) if tile in self.spent else stack

    def put(self, tile: str, seat: int, creatures: Stack, spent: bool = False) -> None:
        """Add creatures to a tile, which becomes the seat's."""
        stack = [*self.stacks[tile], *creatures]
        stack.sort()
        self.stacks[tile] = tuple(stack)
        if self.owner[tile] != seat:
            self.owner[tile] = seat
            if seat in self.most_held:
                self.most_held[seat] += 1
        if spent:
            self.spent[tile] = self.spent.get(tile, ()) + creatures

    def take(self, tile: str, creatures: Stack) -> None:
        """Remove creatures from a tile, which becomes free if none is left."""
        rest = self.stacks[tile] = without(self.stacks[tile], creatures)
        if not rest:
            self.owner[tile] = FREE

    def standing(self, seat: int) -> dict[str, Any]:
        return self.standings((seat,))[0]

    def standings(self, seats: Sequence[int]) -> list[dict[str, Any]]:
        stacks = self.stacks
        sizes: defaultdict[int, list[int]] = defaultdict(list)
        for tile, owner in self.owner.items():
            if owner != FREE:
                sizes[owner].append(len(stacks[tile]))
        return [
            {
                "territories": len(own := sizes[seat]),
                "armies": sum(own),
                "creature_yield": self.yields.get(seat, 0) if own else 0,
            }
            for seat in seats
        ]

    def start(self, seat: int) -> dict[str, Any]:
        held = self.biomes_held(seat)
        by_biome = {f"territories_in_{biome_key(name)}": held[name] for name in self.board.regions}
        return self.standing(seat) | by_biome

    def places(self) -> dict[str, dict[str, Any]]:
        rows = {}
        for tile, biome in self.board.region_of.items():
            stack = self.stacks.get(tile, ())
            rows[tile] = {
                "owner": self.owner[tile] if stack else None,
                "armies": len(stack),
                "biome": biome,
                "creatures": census(Counter(species for species, _ in stack)) if stack else "",
                "hit_points": sum(max(self.params[f"{s}_hp"] - wounds, 1) for s, wounds in stack),
            }
        return rows

    def faults(self) -> Iterator[str]:
        for what, tiles in (("owner", self.owner), ("stacks", self.stacks)) if self.stacks else ():
            yield from strays("tile", tiles, self.board.neighbors)
            yield from lacking(what, tiles, self.board.neighbors)
        yield from strays("seat", {*self.owner.values()} - {FREE}, self.seats)
        for tile, stack in self.stacks.items():
            if bool(stack) == (self.owner[tile] == FREE):
                yield f"{tile} belongs to {self.owner[tile]} and holds {stack}."
            for species, wounds in stack:
                if f"{species}_hp" not in self.params or wounds < 0:
                    yield f"{tile} cannot hold a {species!r} with {wounds} wounds."

    def breaches(self) -> Iterator[str]:
        # Lowering a limit or hit points in mid-game can leave older creatures beyond them.
        for tile, stack in self.stacks.items():
            for species, wounds in stack:
                if not 0 <= wounds < self.params[f"{species}_hp"]:
                    yield f"A {species} on {tile} has {wounds} wounds."
                limit = stat(self.params, f"{species}_stack_limit")
                if 0 < limit < len(stack) and [each[0] for each in stack].count(species) > limit:
                    yield f"{tile} holds more than {limit} of {species}."
        for tile, spent in self.spent.items():
            if len(self.ready(tile)) + len(spent) != len(self.stacks[tile]):
                yield f"Creatures that have acted are missing from {tile}."
