"""Moving within a house's own land, on foot or by ship."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from explorer.core.book import Chapter
from explorer.core.errors import IllegalMove
from explorer.core.forms import Form, filled
from explorer.core.table import Table

from .orders import ForceFields, OnOwnLand, in_full, not_adjacent, not_held
from .ships import cannot_sail, embarked, no_way, ships_named
from .state import NOBODY, Realm
from .words import against

# origin, target, troops, knights, catapults, ships, and the port that the ships come from
MoveOrder = tuple[str, str, int, int, int, int, str | None]
_MARCH = str, str, int, int, int, int, type(None)
_WHY = "As each piece moves once and a troop stays behind, "
_FORCE = ForceFields("W6", _WHY)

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


class Move(OnOwnLand):
    """Answer None to stop, or (origin, target, troops, knights, catapults, ships, port).

    All but the first two can be left out: then all that can move does, on foot if the two
    territories are neighbours and otherwise by ship. `port` is where the ships come from.
    Marches from different territories can be given together, as a list.
    """

    kind = "move"
    passing = "Done moving"
    clause = "W6"

    @property
    def text(self) -> str:
        return "Move within your own land, on foot or by ship, or go on to spending."

    def fields(self, form: Form) -> MoveOrder:
        view = self.view
        realm: Realm = view.westeros
        origin = form.place("origin", realm.owner, self.foreign, self.held)
        target = form.place(
            "target",
            realm.owner,
            lambda to: self.out_of_reach(origin, to),
            lambda: self.near(origin),
        )
        free = realm.free_to_move(origin)
        asked = _FORCE.read(form, 0, free)
        adjacent = target in realm.adjacent[origin]
        fleet = range(sum(realm.ships.values()) + 1)
        ships = form.pick("ships", fleet, None, None, ships_named)
        port = None
        if ships != 0:
            usual = None if adjacent and ships is None else self.nearest_port(origin, target)
            cannot_fetch = partial(self.cannot_fetch, origin, target)
            port = form.place("port", realm.owner, cannot_fetch, realm.ships, usual)
        if port:
            force, ships = embarked(view, asked, 0, free, ships, realm.ready_ships(port))
            return origin, target, *force, ships, port
        if not adjacent:
            raise IllegalMove(not_adjacent(view, "W6", origin, target))
        if (force := in_full(asked, free)) == NOBODY:
            raise IllegalMove(against("W6", f"{_WHY}this order moves nothing out of {origin}."))
        return origin, target, *force, 0, None

    def check(self, answer: Any) -> Any:
        if not (isinstance(answer, list) and answer and not isinstance(answer[0], str)):
            return super().check(answer)
        orders = [each if self._is_plain(each) else filled(self.fields, each) for each in answer]
        if len({order[0] for order in orders if not order[5]}) < len(orders):
            raise IllegalMove("A list of moves may hold only marches, one from each territory.")
        return orders

    def _is_plain(self, order: Any) -> bool:
        """A short cut through `fields` for a march, in full. It refuses nothing."""
        if type(order) is not tuple or tuple(map(type, order)) != _MARCH:
            return False
        realm: Realm = self.view.westeros
        return (
            order[1] in realm.adjacent.get(order[0], ())
            and not order[5]
            and min(force := order[2:5]) >= 0
            and force != NOBODY
            and _is_possible(realm, self.seat, order)
        )

    def out_of_reach(self, origin: str, target: str) -> str | None:
        view = self.view
        if origin == target:
            return against("W6", f"The pieces are in {target} already.")
        if reason := not_held(view, self.seat, "W6", target):
            return reason
        shores = view.board.shores
        if target in view.westeros.adjacent[origin] or (origin in shores and target in shores):
            return None
        return no_way(view, "W6", origin, target)

    def cannot_fetch(self, origin: str, target: str, port: str) -> str | None:
        """Why that port's ships cannot carry a load from the origin to the target."""
        view = self.view
        if reason := not_held(view, self.seat, "W13", port):
            return reason
        if origin in view.westeros.ships and origin != port:
            return against("W13", f"Only the ships that lie in {origin} can load there.")
        return cannot_sail(view, port, origin) or cannot_sail(view, port, target)

    def nearest_port(self, origin: str, target: str) -> str:
        """The port whose ships would make this move: the origin, or else the nearest that can."""
        realm: Realm = self.view.westeros
        if origin in realm.ships:
            return origin
        ports = filter(realm.ready_ships, realm.held(self.seat))
        if able := [port for port in ports if not self.cannot_fetch(origin, target, port)]:
            return min(able, key=lambda port: self.view.board.leagues(port, origin))
        reason = f"No ship of yours that can sail reaches {origin} and {target}."
        raise IllegalMove(against("W15", reason))

    def near(self, origin: str) -> dict[str, None]:
        shores = self.view.board.shores
        realm: Realm = self.view.westeros
        afloat = origin in shores and any(map(realm.ready_ships, self.held()))
        around = [*realm.adjacent[origin], *(shores if afloat else ())]
        return {each: None for each in around if realm.owner[each] == self.seat}

    def orders(self) -> Iterator[Any]:
        """Marches come first. Ships are not offered to fetch a load that is not there."""
        realm: Realm = self.view.westeros
        routes = [
            r for r in super().orders() if r[0] in realm.ships or any(realm.free_to_move(r[0]))
        ]
        return iter(sorted(routes, key=lambda route: route[1] not in realm.adjacent[route[0]]))

    def describe(self, order: Any) -> str:
        if isinstance(order[0], str):
            return f"{order[0]} → {order[1]}"
        return "March " + ", ".join(f"{each[0]} → {each[1]}" for each in order)
