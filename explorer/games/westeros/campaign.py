"""A bot's plans for a turn: what it covets, and where to march and sail."""

from typing import Any

from explorer.engine.view import View
from explorer.games.westeros.judgement import chance_at, tolls, worths
from explorer.games.westeros.ships import shores_in_range
from explorer.games.westeros.state import NEUTRAL, UNDEAD, Force, Realm

Order = tuple[Any, ...]


class Campaign:
    """One house's view of the map. `hostility` is how keen it is to attack each owner."""

    def __init__(self, view: View, seat: int, hostility: list[float]) -> None:
        self.view, self.seat, self.hostility = view, seat, hostility
        self.realm: Realm = view.westeros
        self.worth, self.tolls, self.adjacent = worths(view), tolls(view), self.realm.adjacent

    def chance(self, force: Force, target: str) -> float:
        """The rough chance of taking a territory whose defenders stay in the field."""
        realm, (troops, knights, catapults) = self.realm, force
        toll = self.tolls[
            knights - realm.knights[target], catapults, realm.catapults[target],
            target in realm.fortified, False, False, realm.owner[target] == UNDEAD,
        ]  # fmt: skip
        return chance_at(toll, troops, realm.troops[target])

    def prize(self, target: str) -> float:
        """What taking a territory is worth to the house. It is 0 for its own and its allies'."""
        realm = self.realm
        value = self.worth[target] * self.hostility[realm.owner[target]]
        if value and target in realm.sieges:
            garrison = realm.sieges[target][0]
            return value * 3 if garrison == self.seat else value * bool(self.hostility[garrison])
        return value

    def foes(self, territory: str) -> list[str]:
        owner, hostility = self.realm.owner, self.hostility
        return [other for other in self.adjacent[territory] if hostility[owner[other]]]

    def shores(self, port: str) -> list[str]:
        memo = self.view.rule_set.memo
        found: list[str] | None = memo.get(("shores", port))
        if found is None:
            found = memo["shores", port] = shores_in_range(self.view, port)
        return found

    def foes_by_sea(self, port: str) -> list[str]:
        owner, hostility, near = self.realm.owner, self.hostility, self.adjacent[port]
        return [each for each in self.shores(port) if hostility[owner[each]] and each not in near]

    def threat(self, territory: str, ignoring: str = "") -> int:
        """The troops that could attack a territory by land, or sally out on it."""
        realm = self.realm
        owner, troops, total = realm.owner, realm.troops, 0
        for other in self.adjacent[territory]:
            if self.hostility[owner[other]] and owner[other] != NEUTRAL and other != ignoring:
                total += troops[other]
        return total + self.garrison(territory)

    def garrison(self, territory: str) -> int:
        """The troops that the house has shut up in a territory's citadel."""
        realm = self.realm
        return realm.troops[self.view.board.citadels[territory]] if territory in realm.sieges else 0

    def fronts(self) -> dict[str, list[str]]:
        """The house's territories that face an enemy, strongest first, with those enemies."""
        realm, seat, hostility = self.realm, self.seat, self.hostility
        owner, troops, knights, found = realm.owner, realm.troops, realm.knights, []
        for territory, holder in owner.items():
            if holder == seat:
                foes = [other for other in self.adjacent[territory] if hostility[owner[other]]]
                if foes or territory in realm.sieges:
                    found.append((-troops[territory] - 3 * knights[territory], territory, foes))
        found.sort()
        return {territory: foes for _, territory, foes in found}

    def marches(self) -> tuple[list[Order], list[Order]]:
        """Marches towards the nearest front, or to a port from which to reach one; then voyages."""
        realm, view, seat = self.realm, self.view, self.seat
        owner, fronts = realm.owner, self.fronts()
        ports = [port for port in realm.ships if owner[port] == seat and port not in fronts]
        raiding = [port for port in ports if realm.ships[port] and self.foes_by_sea(port)]
        onward: dict[str, str | None] = {}
        for ends in (fronts, raiding, ports):
            queue = [each for each in ends if each not in onward]
            onward.update(dict.fromkeys(queue))
            for here in queue:
                for there in self.adjacent[here]:
                    if there not in onward and owner[there] == seat:
                        onward[there] = here
                        queue.append(there)

        marches: list[Order] = []
        voyages: list[Order] = []
        for origin in realm.held(seat):
            troops, knights, catapults = realm.free_to_move(origin)
            if origin in raiding:  # what the ships can carry stays, to attack by sea
                room = view.rules.capacity(view.params, realm.ships[origin])
                troops, knights = max(troops - room[0], 0), max(knights - room[1], 0)
                catapults = max(catapults - room[2], 0)
            if not (troops or knights or catapults):
                continue
            target = onward.get(origin)
            if origin in fronts:
                target = self.stronger_front(origin, (troops, knights, catapults), fronts)
            elif not target and origin not in raiding:
                voyages += self.ferry(origin, fronts)
            if target:
                marches.append((origin, target, troops, knights, catapults, 0, None))
        return marches, voyages

    def stronger_front(self, origin: str, free: Force, fronts: dict[str, list[str]]) -> str | None:
        """Pieces that can do nothing where they stand join a stronger front next door."""
        near = self.adjacent[origin]
        stronger = next(each for each in fronts if each == origin or each in near)
        if stronger == origin or origin in self.realm.sieges:
            return None
        return None if any(self.chance(free, foe) > 0.5 for foe in fronts[origin]) else stronger

    def ferry(self, origin: str, fronts: dict[str, list[str]]) -> list[Order]:
        """Ship pieces that are cut off to a front. The order is dropped if no ship can do it."""
        shores, reach = self.view.board.shores, self.view.params.ship_range
        if origin in shores and self.realm.ships.get(origin, 1):
            for front in fronts:
                if front in shores and abs(shores[front] - shores[origin]) <= reach:
                    return [(origin, front)]
        return []
