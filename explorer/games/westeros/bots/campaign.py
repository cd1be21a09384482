"""How a bot reads the map: who its enemies are, where they stand, and what it covets."""

from typing import Any

from explorer.core.params import Params
from explorer.core.view import View

from ..fights import aid_against
from ..ships import shores_in_range
from ..state import NEUTRAL, UNDEAD, Force, Realm
from .judgement import judgement_of
from .tolls import chance_at

Order = tuple[Any, ...]
Plan = dict[str, Any]  # a bot's memory of one `turn`: the `leader`, and the orders yet to be given
Fronts = dict[str, list[str]]

_SWEEP = 5  # rounds, in one of which even the smallest force acts


class Campaign:
    """One house's view of the live map, for one turn, while its friends and enemies stay the same.

    `hostility` is how keen it is to attack each owner, and `leader` the house to be stopped.
    Fewer than `least` troops wait for the next musters, unless they have knights.
    """

    def __init__(self, view: View, seat: int, plan: Plan, settings: Params) -> None:
        self.view, self.seat, self.plan, self.settings = view, seat, plan, settings
        growing = view.params.muster == "add" and view.core.round % _SWEEP != 1
        self.least: int = settings.min_stack if growing else 1
        self.leader = leader = plan["leader"]
        self.realm: Realm = view.westeros
        self.rules, self.alliances = view.rule_set, dict(self.realm.alliances)
        self.judgement = judgement_of(self.rules)
        self.worth, self.tolls = self.judgement.worth, self.judgement.tolls
        self.adjacent = self.realm.adjacent
        self.hostility = [1.0] * len(view.seats) + [1.2, 1.2]  # then the undead and the neutrals
        if leader is not None:
            self.hostility[leader] = 2.0
        allies = self.realm.allies(seat)
        for friend in (seat, *allies):
            self.hostility[friend] = 0.0
        # While a rival leads, it keeps faith with everyone else.
        self.betrayable = allies if leader in (None, seat) else [leader] * (leader in allies)
        self._surveyed: dict[str, int] = {}  # the owners for which `_holdings` is true
        self._holdings: Fronts = {}

    def chance(self, force: Force, target: str) -> float:
        """The rough chance of taking a territory whose defenders stay in the field."""
        realm, (troops, knights, catapults) = self.realm, force
        if not self.tolls.steady:
            aid = aid_against(realm, self.seat, force, target)
            return self.tolls.chance(aid, troops, realm.troops[target])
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

    def is_front(self, territory: str) -> bool:
        owner, hostility = self.realm.owner, self.hostility
        for other in self.adjacent[territory]:  # noqa: SIM110 (`any` is slower)
            if hostility[owner[other]]:
                return True
        return False

    def foes_by_sea(self, port: str) -> list[str]:
        owner, hostility, near = self.realm.owner, self.hostility, self.adjacent[port]
        shores = shores_in_range(self.view, port)
        return [each for each in shores if hostility[owner[each]] and each not in near]

    def raids_from(self, territory: str) -> list[str]:
        """The enemies that the house's ships in a territory could attack."""
        afloat = self.realm.ships.get(territory) and self.realm.owner[territory] == self.seat
        return self.foes_by_sea(territory) if afloat else []

    def threat(self, territory: str, most: int) -> int:
        """The troops that could attack a territory by land or sally out on it, up to `most`."""
        realm = self.realm
        total = realm.garrison(territory) if territory in realm.sieges else 0
        for other in self.adjacent[territory]:
            if total >= most:
                break
            holder = realm.owner[other]
            if self.hostility[holder] and holder != NEUTRAL:
                total += realm.troops[other]
        return total if total < most else most

    def holdings(self) -> Fronts:
        """Each of the house's territories, with the enemies next to it."""
        owner = self.realm.owner
        if owner != self._surveyed:
            seat, hostility, adjacent = self.seat, self.hostility, self.adjacent
            self._surveyed, self._holdings = dict(owner), {}
            for territory, holder in owner.items():
                if holder == seat:
                    foes = self._holdings[territory] = []
                    for other in adjacent[territory]:
                        if hostility[owner[other]]:
                            foes.append(other)
        return self._holdings

    def fronts(self) -> Fronts:
        """The holdings that face an enemy or keep up a siege, strongest first."""
        troops, knights, sieges = self.realm.troops, self.realm.knights, self.realm.sieges
        holdings, found = self.holdings(), []
        for territory, foes in holdings.items():
            if foes or territory in sieges:
                found.append((-troops[territory] - 3 * knights[territory], territory))
        found.sort()
        return {territory: holdings[territory] for _, territory in found}
