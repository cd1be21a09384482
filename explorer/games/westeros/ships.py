"""Where ships can go, and what they can carry."""

from collections.abc import Sequence

from explorer.core.book import Chapter
from explorer.core.errors import IllegalMove
from explorer.core.forms import must_be
from explorer.core.params import Params, as_whole
from explorer.core.questions import Choice
from explorer.core.table import Table
from explorer.core.view import View
from explorer.core.words import counted

from .orders import Asked, in_full, not_adjacent
from .state import Force, Realm
from .words import PIECES, against

chapter = Chapter("Ships")


@chapter.rule("W13")
def in_range(view: View, port: str, shore: str) -> bool:
    """A ship sails up to {ship_range} ports along the coast, round the south and never the north.
    It can also put in at either end of a white line, even where there is no port.

    Ruling: Such a territory is as far away as its nearest port. Enemy ports do not block the way.
    A ship sails once a turn, as its move or to attack.
    """
    shores = view.board.shores
    return shore in shores and bool(abs(shores[port] - shores[shore]) <= view.params.ship_range)


@chapter.rule("W14")
def capacity(params: Params, ships: int) -> Force:
    """A ship's fighting crew has at most these pieces: troops {ship_crew}, knights {ship_knights},
    catapults {ship_catapults}. It can also carry {ship_passengers} troops as passengers, who do
    not fight at sea."""
    troops = params.ship_crew + params.ship_passengers
    return troops * ships, params.ship_knights * ships, params.ship_catapults * ships


@chapter.rule("W15")
def berth(table: Table, seat: int, port: str, shore: str, ships: int) -> None:
    """Ships that put troops ashore where there is no port retire to their house's nearest one.

    Ruling: That port may be at any range, and the house chooses between equally near ones. With
    no port left, the ships are lost.
    """
    realm: Realm = table.westeros
    own = [each for each in table.board.ports if realm.owner[each] == seat]
    if not own:
        realm.ships[port] -= ships
        table.emit("ships_lost", seat, territory=shore, ships=ships)
        return
    least = min(table.board.leagues(shore, each) for each in own)
    nearest = [each for each in own if table.board.leagues(shore, each) == least]
    if len(nearest) > 1:
        text = f"To which port do the ships retire from {shore}?"
        nearest = [table.ask(seat, Choice(text, nearest, "berth"))]
    realm.sail(port, nearest[0], ships)
    table.emit("berthed", seat, origin=shore, target=nearest[0], ships=ships)


def shores_in_range(view: View, port: str) -> Sequence[str]:
    memo, reaches = view.rule_set.memo, view.rules.in_range
    found: Sequence[str] | None = memo.get(("shores", port))
    if found is None:
        found = tuple(s for s in view.board.shores if s != port and reaches(view, port, s))
        if reaches is in_range:  # a user's rule may depend on the position
            memo["shores", port] = found
    return found


def cannot_sail(view: View, port: str, shore: str) -> str | None:
    realm: Realm = view.westeros
    if port not in realm.ships:
        return against("W13", f"{port} has no port for ships to sail from.")
    if shore not in view.board.shores:
        return against("W15", f"Ships cannot reach {shore}: it has no port and no landing.")
    if not view.rules.in_range(view, port, shore):
        away = counted(view.board.leagues(port, shore), "port")
        reason = f"{shore} is {away} from {port}. Ships sail {view.params.ship_range}."
        return against("W13", reason)
    if not realm.ships[port]:
        return against("W13", f"There is no ship in {port}.")
    if not realm.ready_ships(port):
        return against("W13", f"The ships in {port} have sailed already this turn.")
    return None


def no_way(view: View, clause: str, origin: str, target: str) -> str:
    """Why neither a march nor a voyage joins two territories."""
    by_sea = cannot_sail(view, origin, target) if view.westeros.ships.get(origin) else None
    return f"{not_adjacent(view, clause, origin, target)} {by_sea or ''}".strip()


def embarked(
    view: View, asked: Asked, least: int, most: Force, ships: int | None, ready: int
) -> tuple[Force, int]:
    """A load and the ships that carry it. Without a number of ships, the fewest that will do."""
    if ships and ships > ready:
        what = "As each needs a crew, the ships" if least else "The ships that sail"
        raise IllegalMove(against("W13", must_be(what, 1, ready, ships)))
    room = view.rules.capacity(view.params, ships or ready)
    load = in_full(asked, (min(most[0], room[0]), min(most[1], room[1]), min(most[2], room[2])))
    for index in range(3):
        if load[index] > room[index]:
            aboard = f"On {counted(ships or ready, 'ship')}, the {PIECES[index]}s"
            reason = must_be(aboard, 0 if index else least, room[index], load[index])
            raise IllegalMove(against("W14", reason))
    if not ships:
        ships = 1
        while any(map(int.__gt__, load, view.rules.capacity(view.params, ships))):
            ships += 1
    return load, ships


def ships_named(given: object) -> int:
    if (ships := as_whole(given)) is None or ships < 0:
        raise IllegalMove(against("W13", f"The ships must be a whole number, not {given!r}."))
    return ships
