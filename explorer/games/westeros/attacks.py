"""Which attacks a house may order."""

from collections.abc import Iterator
from typing import Any, get_args

from explorer.core.errors import IllegalMove
from explorer.core.forms import Form
from explorer.core.questions import InParts

from .fights import Aid, aid_against, always_kills, can_kill
from .orders import ForceFields, in_full, not_adjacent, not_held
from .ships import cannot_sail, embarked, no_way, ships_named, shores_in_range
from .state import Force, Realm
from .words import RULE, against, pieces

# origin, target, troops, knights, catapults, ships, stop_at, pause
AttackOrder = tuple[str, str, int, int, int, int, int, bool]
_IN_FULL = get_args(AttackOrder)
_FORCE = ForceFields("W9", "In this attack, ")


class Attack(InParts):
    """Answer None to end the turn, or (origin, target, troops, knights, catapults, ships, stop_at,
    pause).

    All but the first two can be left out: then all that can fight do, by land if the target is a
    neighbour and otherwise by ship. The attack breaks off with `stop_at` troops left (0), and with
    `pause` you are asked after each roll. To sally, or to assault a citadel that you besiege,
    give its territory as both origin and target.
    """

    kind = "attack"
    passing = "End turn"
    stamina = 12

    @property
    def text(self) -> str:
        return "Attack by land or sea, or end your turn."

    def fields(self, form: Form) -> AttackOrder:
        view = self.view
        realm: Realm = view.westeros
        origin = form.place("origin", realm.owner, self.cannot_leave, self.bases)
        target = form.place(
            "target",
            realm.owner,
            lambda to: self.out_of_reach(origin, to),
            lambda: self.near(origin),
        )
        sally = realm.owner[origin] != self.seat
        most = realm.force(view.board.citadels[origin]) if sally else realm.free_to_attack(origin)
        asked = _FORCE.read(form, 1, most)
        force = in_full(asked, most)
        on_foot = origin == target or target in realm.adjacent[origin]
        fleet = range(realm.ships.get(origin, 0) + 1)
        ships = form.pick("ships", fleet, None, 0 if on_foot else None, ships_named)
        if ships != 0:
            if on_foot and (reason := self.not_by_sea(origin, target)):
                raise IllegalMove(reason)
            crewed = min(realm.ready_ships(origin), force[0])
            force, ships = embarked(view, asked, 1, most, ships, crewed)
        elif not on_foot:
            raise IllegalMove(not_adjacent(view, "W9", origin, target))
        if not self.can_kill(origin, target, force):
            reason = f"No roll of {pieces(force)} could kill a defender of {target}."
            raise IllegalMove(against("W10", reason))
        stop_at = form.amount("stop_at", 0, force[0] - 1, 0, "stop_at", RULE["W9"])
        return origin, target, *force, ships, stop_at, form.flag("pause")

    def check(self, answer: Any) -> Any:
        return answer if self._is_plain(answer) else super().check(answer)

    def _is_plain(self, order: Any) -> bool:
        """A short cut through `fields` for an attack by land, in full. It refuses nothing."""
        if type(order) is not tuple or tuple(map(type, order)) != _IN_FULL:
            return False
        origin, target, troops, knights, catapults, ships, stop_at, _ = order
        realm: Realm = self.view.westeros
        return (
            not ships
            and realm.owner.get(origin) == self.seat
            and origin not in realm.gained
            and target in realm.adjacent[origin]
            and realm.owner[target] != self.seat
            and 0 <= stop_at < troops < realm.troops[origin]
            and 0 <= knights <= realm.knights[origin]
            and 0 <= catapults <= realm.catapults[origin]
            and self.can_kill(origin, target, order[2:5])
        )

    def cannot_leave(self, origin: str) -> str | None:
        realm: Realm = self.view.westeros
        if realm.owner[origin] != self.seat:
            besieged = origin in realm.besieged(self.seat)
            return None if besieged else not_held(self.view, self.seat, "W9", origin)
        if origin in realm.gained:
            return against("W9", f"You did not hold {origin} when this turn began.")
        if realm.troops[origin] < 2:
            return against("W9", f"{origin} has only one troop, which must stay behind.")
        return None

    def out_of_reach(self, origin: str, target: str) -> str | None:
        view, seat = self.view, self.seat
        realm: Realm = view.westeros
        if origin == target and origin in realm.sieges:
            return None
        if realm.owner[origin] != seat:
            return not_held(view, seat, "W9", origin)
        if realm.owner[target] == seat:
            return against("W9", f"{target} is your own.")
        if target in realm.adjacent[origin]:
            return None
        if origin in realm.ships and target in view.board.shores:
            return cannot_sail(view, origin, target)
        return no_way(view, "W9", origin, target)

    def not_by_sea(self, origin: str, target: str) -> str | None:
        if origin == target:
            return against("W12", "Ships take no part in a sally or in an assault by besiegers.")
        return cannot_sail(self.view, origin, target)

    def can_kill(self, origin: str, target: str, force: Force) -> bool:
        rules, lead = self.view.rule_set, force[1] - self.view.westeros.knights[target]
        if origin != target and always_kills(rules, lead):
            return True
        return can_kill(rules, *self.match(origin, target, force))

    def bases(self) -> list[str]:
        realm: Realm = self.view.westeros
        return realm.held(self.seat) + realm.besieged(self.seat)

    def near(self, origin: str) -> dict[str, None]:
        realm: Realm = self.view.westeros
        shores = shores_in_range(self.view, origin) if realm.ready_ships(origin) else ()
        return dict.fromkeys([origin, *realm.adjacent[origin], *shores])

    def orders(self) -> Iterator[Any]:
        """Sallies and assaults come first."""
        yield from filter(self.allows, ((each, each) for each in self.view.westeros.sieges))
        yield from (route for route in super().orders() if route[0] != route[1])

    def describe(self, order: Any) -> str:
        origin, target = order[:2]
        realm: Realm = self.view.westeros
        if origin == target:
            return f"{'Assault' if realm.owner[target] == self.seat else 'Sally from'} {target}"
        ally = realm.allied(self.seat, realm.owner[target])
        return f"{origin} → {target}{' (breaks an alliance)' if ally else ''}"

    def match(self, origin: str, target: str, force: Force) -> tuple[Aid, int, int]:
        """The aid, attackers and defenders, if the defenders stay where they are."""
        realm: Realm = self.view.westeros
        assault = origin == target and realm.owner[target] == self.seat
        place = self.view.board.citadels[target] if assault else target
        return aid_against(realm, self.seat, force, place, assault), force[0], realm.troops[place]
