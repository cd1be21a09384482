"""Which attacks a house may order."""

from collections.abc import Sequence
from typing import Any

from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove
from explorer.core.questions import Phase, parts

from .fights import Aid, aid_against, always_kills, can_kill
from .orders import count, force_within, not_adjacent, own_territory, territory
from .ships import can_carry, check_load, check_voyage, shores_in_range
from .state import Force, Realm
from .words import against, pieces

# origin, target, troops, knights, catapults, ships, stop_at, pause
AttackOrder = tuple[str, str, int, int, int, int, int, bool]
_PARTS = ("origin", "target", "troops", "knights", "catapults", "ships", "stop_at", "pause")


class Attack(Phase[AttackOrder]):
    """Answer None to end the turn, or (origin, target, troops, knights, catapults, ships, stop_at,
    pause).

    All but the first two can be left out: then all that can fight do, by land if the target is a
    neighbour and otherwise by ship. The attack breaks off with `stop_at` troops left (0), and with
    `pause` you are asked after each roll. To sally, or to assault a citadel that you besiege,
    give its territory as both origin and target.
    """

    kind = "attack"

    @property
    def text(self) -> str:
        return "Attack by land or sea, or end your turn."

    @property
    def options(self) -> Sequence[tuple[str, str] | None]:
        view, seat = self.view, self.seat
        realm: Realm = view.westeros
        routes = [(each, each) for each in realm.sieges]
        for origin in realm.held(seat):
            if realm.troops[origin] > 1:
                shores = shores_in_range(view, origin) if realm.ready_ships(origin) else ()
                targets = dict.fromkeys([*realm.adjacent[origin], *shores])
                routes += [(origin, target) for target in targets if realm.owner[target] != seat]
        return [*filter(self._is_legal, routes), None]

    def _is_legal(self, route: tuple[str, str]) -> bool:
        try:
            self.check(route)
        except IllegalMove:
            return False
        return True

    def label(self, option: Any) -> str:
        if option is None:
            return "End turn"
        origin, target = option[:2]
        realm: Realm = self.view.westeros
        if origin == target:
            return f"{'Assault' if realm.owner[target] == self.seat else 'Sally from'} {target}"
        ally = realm.allied(self.seat, realm.owner[target])
        return f"{origin} → {target}{' (breaks an alliance)' if ally else ''}"

    def order(self, answer: Any) -> AttackOrder:
        if self._is_whole_and_legal(answer):
            return answer  # type: ignore[no-any-return]
        view = self.view
        origin, target, *given, ships, stop_at, pause = parts(answer, _PARTS, 2)
        origin, target = territory(view, origin), territory(view, target)
        most = self.able(origin, target)
        force = force_within(tuple(given), 1, most, "W9", "In this attack, ")
        ships = None if ships is None else count(ships, 0, 10**6, "W13", "The ships")
        on_foot = origin == target or target in view.westeros.adjacent[origin]
        by_sea = origin in view.westeros.ships and target in view.board.shores
        if ships == 0 or (ships is None and (on_foot or not by_sea)):
            if not on_foot:
                raise not_adjacent(view, "W9", origin, target)
            ships = 0
        elif origin == target:
            raise against("W12", "Ships take no part in a sally or in an assault by besiegers.")
        else:
            ready = min(check_voyage(view, origin, target), force[0])
            ships = ships and count(ships, 1, ready, "W13", "As each needs a crew, the ships")
            force, ships = check_load(view, tuple(given), 1, most, ships, ready)
        if not can_kill(view, *self.match(origin, target, force)):
            raise against("W10", f"No roll of {pieces(force)} could kill a defender of {target}.")
        stop_at = count(0 if stop_at is None else stop_at, 0, force[0] - 1, "W9", "stop_at")
        if pause is not None and not isinstance(pause, bool):
            raise IllegalMove(f"pause must be True or False, not {pause!r}.")
        return origin, target, *force, ships, stop_at, bool(pause)

    def _is_whole_and_legal(self, answer: Any) -> bool:
        """A quick yes for a bot's usual attack. Anything else gets the check that can say why."""
        if type(answer) is not tuple or len(answer) != len(_PARTS):
            return False
        origin, target, troops, knights, catapults, ships, stop_at, pause = answer
        view, seat = self.view, self.seat
        realm: Realm = view.westeros
        return (
            type(origin) is type(target) is str
            and type(troops) is type(knights) is type(catapults) is int
            and type(ships) is type(stop_at) is int
            and pause is False
            and realm.owner.get(origin) == seat
            and origin not in realm.gained
            and 0 <= stop_at < troops < realm.troops[origin]
            and 0 <= knights <= realm.knights[origin]
            and 0 <= catapults <= realm.catapults[origin]
            and (
                can_carry(view, origin, target, answer[2:5], ships)
                if ships
                else target in realm.adjacent[origin]
            )
            and realm.owner[target] != seat
            and (
                always_kills(view, knights - realm.knights[target])
                or can_kill(view, *self.match(origin, target, answer[2:5]))
            )
        )

    def able(self, origin: str, target: str) -> Force:
        """The most pieces that could make this attack, leaving ships aside."""
        view, seat = self.view, self.seat
        realm: Realm = view.westeros
        if origin == target and origin in realm.besieged(seat):
            return realm.force(view.board.citadels[origin])
        own_territory(view, seat, origin, "W9")
        if realm.owner[target] == seat and not (origin == target and target in realm.sieges):
            raise against("W9", f"{target} is your own.")
        if origin in realm.gained:
            raise against("W9", f"You did not hold {origin} when this turn began.")
        if realm.troops[origin] < 2:
            raise against("W9", f"{origin} has only one troop, which must stay behind.")
        return realm.free_to_attack(origin)

    def match(self, origin: str, target: str, force: Force) -> tuple[Aid, int, int]:
        """The aid, attackers and defenders, if the defenders stay where they are."""
        realm: Realm = self.view.westeros
        assault = origin == target and realm.owner[target] == self.seat
        place = self.view.board.citadels[target] if assault else target
        return aid_against(realm, self.seat, force, place, assault), force[0], realm.troops[place]

    def sample(self, chance: Stream) -> Any:
        most = self.check(chance.pick(self.options))
        if most is None:
            return None
        return *most[:6], chance.below(most[2]) // 2, chance.below(4) == 0
