"""The state of Westeros."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from operator import countOf, itemgetter
from typing import Any, ClassVar

from explorer.core.params import Params
from explorer.core.state import Section, lacking, strays

from .board import WesterosBoard

NEUTRAL = -1
UNDEAD = -2
BEYOND_THE_WALL = "beyond the Wall"

Force = tuple[int, int, int]  # troops, knights, catapults
Siege = tuple[int, int]  # the garrison's house, and the besieger's turns counted so far
Pair = tuple[int, int]  # two houses, the lower seat first
Terms = tuple[int, int, int]  # the round it began; the round (0 if open) and whose turn it ends on
NOBODY: Force = (0, 0, 0)
_GARRISON = itemgetter(0)  # of a siege

DEEDS = {
    "sieges": "Sieges laid.",
    "sea_battles": "Sea battles begun.",
    "landings": "Landings from ships.",
    "ships_captured": "Ships taken from other houses.",
    "treacheries": "Attempts at treachery.",
    "alliances": "Alliances entered.",
    "betrayals": "Alliances broken.",
    "lost_to_undead": "Territories lost to the undead.",
}


def pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


class _Marching(Section):
    """A section that knows where troops can march from each territory, which is no state."""

    __slots__ = ("adjacent",)
    adjacent: Mapping[str, tuple[str, ...]]

    def use(self, params: Params, board: WesterosBoard) -> None:
        super().use(params, board)
        self.adjacent = board.neighbors if params.white_lines == "walkable" else board.by_land


@dataclass
class Realm(_Marching):
    """Pieces stand in places: the territories, the besieged citadels, and beyond the Wall."""

    owner: dict[str, int] = field(default_factory=dict)
    troops: dict[str, int] = field(default_factory=dict)
    knights: dict[str, int] = field(default_factory=dict)
    catapults: dict[str, int] = field(default_factory=dict)
    fortified: list[str] = field(default_factory=list)
    ships: dict[str, int] = field(default_factory=dict)  # by port; they are its owner's
    sieges: dict[str, Siege] = field(default_factory=dict)
    gold: list[int] = field(default_factory=list)
    alliances: dict[Pair, Terms] = field(default_factory=dict)
    oathbreakers: list[int] = field(default_factory=list)  # who forfeit their next income
    invaded: bool = False
    last_roll: tuple[Any, ...] = ()  # its aid, attackers and defenders, for telling it

    # What this turn has used up.
    moved: dict[str, Force] = field(default_factory=dict)  # by where the pieces now stand
    sailed: dict[str, int] = field(default_factory=dict)
    gained: list[str] = field(default_factory=list)
    tempted: list[str] = field(default_factory=list)

    COLUMNS: ClassVar[Mapping[str, str]] = {
        "territories": "Territories held.",
        "armies": "Troops, those under siege included.",
        "gold": "Gold in hand.",
        "knights": "Knights.",
        "catapults": "Catapults.",
        "ships": "Ships.",
        "citadels": "Citadels held, under siege or not.",
        "allies": "Houses allied with this one.",
        **DEEDS,
    }

    def count(self, seat: int) -> int:
        return countOf(self.owner.values(), seat)

    def held(self, seat: int) -> list[str]:
        return [territory for territory, owner in self.owner.items() if owner == seat]

    def besieged(self, seat: int) -> list[str]:
        """The territories in whose citadels this house is shut up."""
        return [territory for territory, (house, _) in self.sieges.items() if house == seat]

    def lives(self, seat: int) -> bool:
        return seat in self.owner.values() or seat in map(_GARRISON, self.sieges.values())

    def has_rival(self, seat: int) -> bool:
        """Whether any other house lives."""
        for owner in self.owner.values():
            if owner != seat and owner >= 0:
                return True
        return any(house != seat for house, _ in self.sieges.values())

    def survivors(self) -> list[int]:
        present = {*self.owner.values(), *map(_GARRISON, self.sieges.values())}
        return [seat for seat in range(len(self.gold)) if seat in present]

    def has_citadel(self, territory: str) -> bool:
        """Whether the territory's owner has the use of a citadel there."""
        usable = territory in self.board.citadels and territory not in self.sieges
        return usable and self.owner[territory] >= 0

    def allied(self, one: int, other: int) -> bool:
        return pair(one, other) in self.alliances

    def allies(self, seat: int) -> list[int]:
        return [one + other - seat for one, other in self.alliances if one == seat or other == seat]

    def at_siege(self, one: int, other: int) -> bool:
        """Whether either house besieges the other."""
        for territory, (house, _) in self.sieges.items():
            if (self.owner[territory], house) in ((one, other), (other, one)):
                return True
        return False

    def force(self, place: str) -> Force:
        return self.troops[place], self.knights[place], self.catapults[place]

    def heads(self, territory: str) -> int:
        """The pieces that can take a bribe."""
        return self.troops[territory] + self.knights[territory]

    def garrison(self, territory: str) -> int:
        """The troops that are shut up in a territory's citadel."""
        return self.troops[self.board.citadels[territory]] if territory in self.sieges else 0

    def free_to_move(self, territory: str) -> Force:
        """The pieces that have not moved this turn, less a troop to stay behind."""
        troops, knights, catapults = self.moved.get(territory, NOBODY)
        return (
            self.troops[territory] - (troops or 1),
            self.knights[territory] - knights,
            self.catapults[territory] - catapults,
        )

    def free_to_attack(self, territory: str) -> Force:
        """All the pieces, less a troop to stay behind."""
        return self.troops[territory] - 1, self.knights[territory], self.catapults[territory]

    def ready_ships(self, port: str) -> int:
        return self.ships.get(port, 0) - self.sailed.get(port, 0)

    def remove(self, place: str, force: Force) -> None:
        self.troops[place] -= force[0]
        self.knights[place] -= force[1]
        self.catapults[place] -= force[2]

    def shift(self, origin: str, target: str, force: Force) -> None:
        troops, knights, catapults = force
        self.troops[origin] -= troops
        self.troops[target] += troops
        if knights or catapults:
            self.knights[origin] -= knights
            self.knights[target] += knights
            self.catapults[origin] -= catapults
            self.catapults[target] += catapults

    def move(self, origin: str, target: str, force: Force) -> None:
        """Shift pieces as their one move of the turn."""
        self.shift(origin, target, force)
        if before := self.moved.get(target):
            force = before[0] + force[0], before[1] + force[1], before[2] + force[2]
        self.moved[target] = force

    def shift_all(self, origin: str, target: str) -> None:
        """Move a garrison into or out of its citadel, with its fortification."""
        self.shift(origin, target, self.force(origin))
        if origin in self.fortified:
            self.fortified.remove(origin)
            if target not in self.fortified:
                self.fortified.append(target)

    def wipe(self, place: str) -> None:
        self.troops[place] = self.knights[place] = self.catapults[place] = 0
        if place in self.fortified:
            self.fortified.remove(place)

    def sail(self, origin: str, target: str, ships: int) -> None:
        """Move ships that had not yet sailed this turn."""
        self.ships[origin] -= ships
        self.ships[target] += ships
        self.sailed[target] = self.sailed.get(target, 0) + ships

    def standing(self, seat: int) -> dict[str, Any]:
        return self.standings(range(seat, seat + 1))[0]

    def standings(self, seats: range) -> list[dict[str, Any]]:
        lands: list[list[str]] = [[] for _ in range(len(self.gold) + 2)]  # and the two outsiders
        for territory, owner in self.owner.items():
            lands[owner].append(territory)
        return [self._standing(seat, lands[seat]) for seat in seats]

    def _standing(self, seat: int, held: list[str]) -> dict[str, Any]:
        seats_of_power, sieges = self.board.citadels, self.sieges
        inside = [seats_of_power[each] for each in self.besieged(seat)] if sieges else []
        troops = knights = catapults = ships = 0
        citadels = len(inside)
        for place in held + inside:
            troops += self.troops[place]
            knights += self.knights[place]
            catapults += self.catapults[place]
            if place in self.ships:
                ships += self.ships[place]
            if place in seats_of_power and place not in sieges:
                citadels += 1
        return {
            "territories": len(held),
            "armies": troops,
            "gold": self.gold[seat],
            "knights": knights,
            "catapults": catapults,
            "ships": ships,
            "citadels": citadels,
            "allies": len(self.allies(seat)),
        }

    def places(self) -> dict[str, dict[str, Any]]:
        board: WesterosBoard = self.board
        return {
            name: {
                "owner": owner if owner >= 0 else None,
                "armies": self.troops[name],
                "region": board.region_of[name],
                "town": name in board.towns,
                "port": name in board.ports,
                "citadel": name in board.citadels,
                "knights": self.knights[name],
                "catapults": self.catapults[name],
                "fortified": name in self.fortified,
                "ships": self.ships.get(name, 0),
                "besieged": self.garrison(name),
                "undead": owner == UNDEAD,
            }
            for name, owner in self.owner.items()
        }

    def faults(self) -> Iterator[str]:
        known = self.board.neighbors
        if self.owner:
            places = [*known, *self.board.citadels.values(), BEYOND_THE_WALL]
            yield from strays("territory", [*self.owner, *self.ships, *self.sieges], known)
            yield from strays("place", {**self.troops, **self.knights, **self.catapults}, {*places})
            yield from lacking("owner", self.owner, known)
            yield from lacking("gold", range(len(self.gold)), self.seats)
        yield from strays("seat", {*self.owner.values()} - {NEUTRAL, UNDEAD}, self.seats)
        for port, ships in self.ships.items():
            if ships < 0:
                yield f"{port} has {ships} ships."
        if min(self.gold, default=0) < 0:
            yield f"A house has {min(self.gold)} gold."
        for place in self.troops:
            if min(self.force(place)) < 0:
                yield f"{place} has fewer than no pieces: {self.force(place)}."
        for territory in self.owner:
            if self.troops[territory] < 1:
                yield f"{territory} has no troops."

    def breaches(self) -> Iterator[str]:
        for territory, owner in self.owner.items():
            if owner < 0 and (any(self.force(territory)[1:]) or self.ships.get(territory)):
                yield f"{territory} belongs to no house, yet has knights, catapults or ships."
        for territory, citadel in self.board.citadels.items() if self.owner else ():
            if territory not in self.sieges:
                if any(self.force(citadel)) or citadel in self.fortified:
                    yield f"{citadel} holds pieces without a siege."
            elif not self.troops[citadel] or self.sieges[territory][0] == self.owner[territory]:
                yield f"{territory} is under siege without a rival garrison."
        if any(self.ready_ships(port) < 0 for port in self.ships):
            yield "More ships have sailed into a port than lie there."
        if len(set(self.fortified)) < len(self.fortified):
            yield "A territory has two fortifications."
