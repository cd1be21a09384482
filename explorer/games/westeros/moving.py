"""Moving within a house's own land, on foot or by ship."""

from collections.abc import Sequence
from typing import Any

from explorer.core.book import Chapter
from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove
from explorer.core.questions import Phase, parts
from explorer.core.table import Table

from .orders import count, force_within, not_adjacent, own_territory
from .ships import check_load, check_voyage, shores_in_range
from .state import NOBODY, Realm
from .words import against

# origin, target, troops, knights, catapults, ships, and the port that the ships come from
MoveOrder = tuple[str, str, int, int, int, int, str | None]
_PARTS = ("origin", "target", "troops", "knights", "catapults", "ships", "port")
_WHY = "As each piece moves once and a troop stays behind, "

chapter = Chapter("Moving")


@chapter.rule("W6")
def move_phase(table: Table, seat: int) -> None:
    """A house may move any of its troops one space within its own land.

    Ruling: So may its knights and catapults, but a fortification stays where it was built. Each
    piece moves once, and one troop stays behind. Pieces that moved, were mustered or were bought
    may attack in the same turn.

    Ruling: As its move, a ship may carry a load between two of its house's shores, if both are in
    range of its port.

    [white_lines=walkable] Ruling: Troops can march and attack over the white lines.

    [white_lines=ships_only] Ruling: Only ships cross the white lines. Pyke still borders Harlaw.
    """
    realm: Realm = table.westeros
    while answer := table.ask(seat, Move()):
        if isinstance(answer, list):
            _march(table, seat, answer)
            continue
        origin, target, troops, knights, catapults, ships, port = answer
        force = troops, knights, catapults
        realm.move(origin, target, force)
        if port and target in realm.ships:
            realm.sail(port, target, ships)
        table.emit("moved", seat, origin=origin, target=target, force=force, ships=ships)
        if port and target not in realm.ships:
            table.rules.berth(table, seat, port, target, ships)


def _march(table: Table, seat: int, orders: list[MoveOrder]) -> None:
    realm: Realm = table.westeros
    heard = False  # a user's rule or an edit may then have changed the position
    for order in orders:
        if heard and not _is_possible(realm, seat, order):
            continue
        origin, target, force = order[0], order[1], order[2:5]
        realm.move(origin, target, force)
        if heard := table.heeds("moved"):
            table.emit("moved", seat, origin=origin, target=target, force=force, ships=0)


def _is_possible(realm: Realm, seat: int, order: MoveOrder) -> bool:
    troops, knights, catapults = realm.free_to_move(order[0])
    own = realm.owner[order[0]] == realm.owner[order[1]] == seat
    return own and order[2] <= troops and order[3] <= knights and order[4] <= catapults


class Move(Phase[MoveOrder]):
    """Answer None to stop, or (origin, target, troops, knights, catapults, ships, port).

    All but the first two can be left out: then all that can move does, on foot if the two
    territories are neighbours and otherwise by ship. `port` is where the ships come from.
    Marches from different territories can be given together, as a list.
    """

    kind = "move"

    @property
    def text(self) -> str:
        return "Move within your own land, on foot or by ship, or go on to spending."

    @property
    def options(self) -> Sequence[tuple[str, str] | None]:
        realm: Realm = self.view.westeros
        held = realm.held(self.seat)
        mobile = [origin for origin in held if any(realm.free_to_move(origin))]
        moves = [(o, t) for o in mobile for t in realm.adjacent[o] if realm.owner[t] == self.seat]
        for port in filter(realm.ready_ships, held):
            shores = [port, *(each for each in shores_in_range(self.view, port) if each in held)]
            origins = [port, *(s for s in shores if s in mobile and s not in realm.ships)]
            moves += [
                (o, t) for o in origins for t in shores if t != o and t not in realm.adjacent[o]
            ]
        return [*dict.fromkeys(moves), None]

    def label(self, option: Any) -> str:
        return f"{option[0]} → {option[1]}" if option else "Done moving"

    def check(self, answer: Any) -> Any:
        if not (isinstance(answer, list) and answer and not isinstance(answer[0], str)):
            return super().check(answer)
        orders = [each if self._is_whole_march(each) else self.order(each) for each in answer]
        if len({order[0] for order in orders if not order[5]}) < len(orders):
            raise IllegalMove("A list of moves may hold only marches, one from each territory.")
        return orders

    def _is_whole_march(self, answer: Any) -> bool:
        """A quick yes for a bot's usual march. Anything else gets the check that can say why."""
        if type(answer) is not tuple or len(answer) != len(_PARTS):
            return False
        origin, target, troops, knights, catapults, ships, port = answer
        realm: Realm = self.view.westeros
        return (
            type(origin) is type(target) is str
            and type(troops) is type(knights) is type(catapults) is type(ships) is int
            and port is None
            and troops > 0 == ships
            and knights >= 0 <= catapults
            and target in realm.adjacent.get(origin, ())
            and _is_possible(realm, self.seat, answer)
        )

    def order(self, answer: Any) -> MoveOrder:
        view, seat = self.view, self.seat
        realm: Realm = view.westeros
        origin, target, troops, knights, catapults, ships, port = parts(answer, _PARTS, 2)
        origin = own_territory(view, seat, origin, "W6")
        target = own_territory(view, seat, target, "W6")
        if origin == target:
            raise against("W6", f"The pieces are in {target} already.")
        given, free = (troops, knights, catapults), realm.free_to_move(origin)
        ships = None if ships is None else count(ships, 0, 10**6, "W13", "The ships")
        adjacent = target in realm.adjacent[origin]
        by_sea = origin in view.board.shores and target in view.board.shores
        if ships == 0 or (ships is None and port is None and (adjacent or not by_sea)):
            if not adjacent:
                raise not_adjacent(view, "W6", origin, target)
            force = force_within(given, 0, free, "W6", _WHY)
            if force == NOBODY:
                raise against("W6", f"{_WHY}this order moves nothing out of {origin}.")
            return origin, target, *force, 0, None
        port = own_territory(
            view, seat, self.port_for(origin, target) if port is None else port, "W13"
        )
        if origin in realm.ships and origin != port:
            raise against("W13", f"Only the ships that lie in {origin} can load there.")
        check_voyage(view, port, origin)
        ready = check_voyage(view, port, target)
        ships = ships and count(ships, 1, ready, "W13", f"The ships that sail from {port}")
        force_within(given, 0, free, "W6", _WHY)
        force, ships = check_load(view, given, 0, free, ships, ready)
        return origin, target, *force, ships, port

    def port_for(self, origin: str, target: str) -> str:
        """The port whose ships would make this move: the origin, or else the nearest that can."""
        view = self.view
        realm: Realm = view.westeros
        if origin in realm.ships:
            return origin
        able = [
            port
            for port in filter(realm.ready_ships, realm.held(self.seat))
            if view.rules.in_range(view, port, origin) and view.rules.in_range(view, port, target)
        ]
        if not able:
            raise against("W15", f"No ship of yours that can sail reaches {origin} and {target}.")
        return min(able, key=lambda port: view.board.leagues(port, origin))

    def sample(self, chance: Stream) -> MoveOrder | None:
        route = chance.pick(self.options)
        if route is None:
            return None
        most = self.order(route)
        return most[0], most[1], most[2] and chance.roll(most[2]), *most[3:]
