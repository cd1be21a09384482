"""How a force is shared among its ships, for a battle at sea."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove
from explorer.core.forms import NEEDED, Form, filled, must_be
from explorer.core.params import Params
from explorer.core.questions import Free
from explorer.core.words import counted

from .state import Force
from .words import RULE, against, does, pieces

Ship = tuple[int, int, int, int]  # crew, knights, catapults, passengers
Fleet = tuple[Ship, ...]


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


class Crew(Free):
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
            f"{does(self.view, self.view.core.seat, 'attack')} {self.port} by sea: "
            f"{counted(len(self.enemy), 'ship')} with {pieces(aboard(self.enemy))}. Crew ships to "
            f"meet them, or stay ashore and give up your {counted(self.ships, 'ship')}."
        )

    @property
    def options(self) -> Sequence[Fleet | None]:
        if not self.enemy:
            return [self.full_fleet]
        sizes = range(min(self.ships, self.force[0]), 0, -1)
        return [None, *(loaded(self.view.params, self.force, n, passengers=False) for n in sizes)]

    @property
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
        if not isinstance(answer, list | tuple) or not answer:
            raise IllegalMove(
                f"Answer with a list of ships, each (crew, knights, catapults, passengers)"
                f"{', or with None' if self.enemy else ''}; not {answer!r}."
            )
        least = 1 if self.enemy else min(self.ships, self.force[0])
        if not least <= len(answer) <= self.ships:
            raise IllegalMove(against("W14", must_be("The ships", least, self.ships, len(answer))))
        fleet = tuple([filled(self._ship, ship) for ship in answer])
        load = aboard(fleet)
        # A rule may let ships carry more than their crews and passengers.
        all_aboard = self.enemy or load == self.force or load == aboard(self.full_fleet)
        if not all_aboard or any(map(int.__gt__, load, self.force)):
            reason = f"That puts {pieces(load)} aboard, of {pieces(self.force)}."
            raise IllegalMove(against("W14", reason))
        return fleet

    def _ship(self, form: Form) -> Ship:
        params, rule = self.view.params, RULE["W14"]
        return (
            form.amount("crew", 1, params.ship_crew, NEEDED, "In a ship's crew, the troops", rule),
            form.amount("knights", 0, params.ship_knights, NEEDED, "A ship's knights", rule),
            form.amount("catapults", 0, params.ship_catapults, NEEDED, "A ship's catapults", rule),
            form.amount(
                "passengers", 0, params.ship_passengers, NEEDED, "A ship's passengers", rule
            ),
        )

    def sample(self, chance: Stream) -> Fleet | None:
        option = chance.pick(self.options)
        fleet = list(option or ())
        chance.shuffle(fleet)
        return tuple(fleet) or None
