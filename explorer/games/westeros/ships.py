"""Where ships can go, and what they can carry."""

from collections.abc import Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any

from explorer.engine.book import Chapter
from explorer.engine.chance import Stream
from explorer.engine.errors import IllegalMove
from explorer.engine.params import Params
from explorer.engine.questions import Choice, Question, parts
from explorer.engine.table import Table
from explorer.engine.view import View
from explorer.engine.words import counted
from explorer.games.westeros.orders import count, force_within
from explorer.games.westeros.state import Force, Realm
from explorer.games.westeros.words import against, pieces

Ship = tuple[int, int, int, int]  # crew, knights, catapults, passengers
Fleet = tuple[Ship, ...]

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


def can_carry(view: View, port: str, shore: str, force: Force, ships: int) -> bool:
    """Whether so many of a port's ships could find crews in a force, and take it to that shore."""
    if not 0 < ships <= min(view.westeros.ready_ships(port), force[0]):
        return False
    room = view.rules.capacity(view.params, ships)
    fits = force[0] <= room[0] and force[1] <= room[1] and force[2] <= room[2]
    return fits and shore in shores_in_range(view, port)


def check_voyage(view: View, port: str, shore: str) -> int:
    """How many ships could sail from the port to that shore, or the reason why none can."""
    realm: Realm = view.westeros
    if port not in realm.ships:
        raise against("W13", f"{port} has no port for ships to sail from.")
    if shore not in view.board.shores:
        raise against("W15", f"Ships cannot reach {shore}: it has no port and no white line.")
    if not view.rules.in_range(view, port, shore):
        away = counted(view.board.leagues(port, shore), "port")
        raise against("W13", f"{shore} is {away} from {port}. Ships sail {view.params.ship_range}.")
    if not realm.ships[port]:
        raise against("W13", f"There is no ship in {port}.")
    if not realm.ready_ships(port):
        raise against("W13", f"The ships in {port} have sailed already this turn.")
    return realm.ready_ships(port)


def check_load(
    view: View, given: tuple[object, ...], least: int, most: Force, ships: int | None, ready: int
) -> tuple[Force, int]:
    """A load and the ships that carry it. Without a number of ships, the fewest that will do."""
    room = view.rules.capacity(view.params, ships or ready)
    limit = min(most[0], room[0]), min(most[1], room[1]), min(most[2], room[2])
    load = force_within(given, least, limit, "W14", f"On {counted(ships or ready, 'ship')}, ")
    if not ships:
        ships = 1
        while any(map(int.__gt__, load, view.rules.capacity(view.params, ships))):
            ships += 1
    return load, ships


def loaded(params: Params, force: Force, ships: int, passengers: bool = True) -> Fleet:
    """The usual way to load: a troop to each ship, and then the first ships as strong as can be."""
    ships = min(ships, force[0])
    troops, knights, catapults = force[0] - ships, force[1], force[2]
    more_crew, berths = params.ship_crew - 1, params.ship_passengers if passengers else 0
    riders = max(troops - more_crew * ships, 0)
    fleet = []
    for _ in range(ships):
        crew, carried = min(troops, more_crew), min(riders, berths)
        horse, engines = min(knights, params.ship_knights), min(catapults, params.ship_catapults)
        fleet.append((1 + crew, horse, engines, carried))
        troops, riders = troops - crew, riders - carried
        knights, catapults = knights - horse, catapults - engines
    return tuple(fleet)


def aboard(fleet: Sequence[Ship]) -> Force:
    troops = knights = catapults = 0
    for ship in fleet:
        troops += ship[0] + ship[3]
        knights += ship[1]
        catapults += ship[2]
    return troops, knights, catapults


def crews(fleet: Sequence[Ship]) -> int:
    """The troops who can fight at sea."""
    return sum(map(itemgetter(0), fleet))


class Crew(Question):
    """Answer with the ships in fighting order, each as (crew, knights, catapults, passengers).

    An attacker must find room for the whole `force`. A defender sends as much of it as they like,
    or answers None to stay ashore; `enemy` is then the fleet that is coming.
    """

    kind = "crew"

    def __init__(self, port: str, force: Force, ships: int, enemy: Fleet = ()) -> None:
        self.port, self.force, self.ships, self.enemy = port, force, ships, enemy

    @property
    def text(self) -> str:
        if not self.enemy:
            return f"{self.port} may put up a fight at sea. Crew your ships, in fighting order."
        return (
            f"{self.port} is attacked by {counted(len(self.enemy), 'ship')} with "
            f"{pieces(aboard(self.enemy))}. Crew ships to meet them, or stay ashore."
        )

    @property
    def options(self) -> Sequence[Fleet | None]:
        if not self.enemy:
            return [self.full_fleet]
        sizes = range(min(self.ships, self.force[0]), 0, -1)
        return [None, *(loaded(self.view.params, self.force, n, passengers=False) for n in sizes)]

    @cached_property
    def full_fleet(self) -> Fleet:
        """Every ship that can be crewed. A defender takes no passengers."""
        return loaded(self.view.params, self.force, self.ships, passengers=not self.enemy)

    def label(self, option: Any) -> str:
        if not option:
            return "Stay ashore"
        return f"{counted(len(option), 'ship')} with {pieces(aboard(option))}"

    def check(self, answer: Any) -> Fleet | None:
        if self.enemy and answer is None:
            return None
        if answer is self.full_fleet:  # as a bot answers
            return tuple(answer)
        if not isinstance(answer, list | tuple) or not answer:
            raise IllegalMove(
                f"Answer with a list of ships, each (crew, knights, catapults, passengers)"
                f"{', or with None' if self.enemy else ''}; not {answer!r}."
            )
        count(len(answer), 1 if self.enemy else self.ships, self.ships, "W14", "The ships")
        fleet = tuple(map(self._ship, answer))
        load = aboard(fleet)
        if any(map(int.__gt__, load, self.force)) or (not self.enemy and load != self.force):
            raise against("W14", f"That puts {pieces(load)} aboard, of {pieces(self.force)}.")
        return fleet

    def _ship(self, ship: object) -> Ship:
        params = self.view.params
        *crew, passengers = parts(ship, ("crew", "knights", "catapults", "passengers"), 4)
        most = params.ship_crew, params.ship_knights, params.ship_catapults
        fighting = force_within(tuple(crew), 1, most, "W14", "In a ship's crew, ")
        return *fighting, count(passengers, 0, params.ship_passengers, "W14", "A ship's passengers")

    def sample(self, chance: Stream) -> Fleet | None:
        option = chance.pick(self.options)
        fleet = list(option or ())
        chance.shuffle(fleet)
        return tuple(fleet) or None
