"""An attacking force, and what its leader and its enemy are asked as it fights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from explorer.core.forms import NEEDED, Form
from explorer.core.questions import InParts, Question

from .fights import Aid, aid_against, odds_in_words
from .orders import ForceFields
from .state import Force, Realm
from .words import does, pieces

_MOVING_IN = ForceFields("W9", "Moving in, ")


@dataclass(slots=True)
class Host:
    """An attacking force. Until it wins, its pieces still count in the place `base`."""

    seat: int
    origin: str
    target: str
    base: str
    troops: int
    knights: int = 0
    catapults: int = 0
    ships: int = 0
    stop_at: int = 0
    pause: bool = False

    @property
    def force(self) -> Force:
        return self.troops, self.knights, self.catapults


class AboutHost(Question):
    """A choice in the course of an attack."""

    LABELS: ClassVar[dict[str, str]]

    def __init__(self, host: Host) -> None:
        self.origin, self.target, self.attacker = host.origin, host.target, host.seat
        self.force = host.force

    @property
    def options(self) -> Sequence[str]:
        return tuple(self.LABELS)

    def label(self, option: Any) -> str:
        return self.LABELS[option]

    def match(self, citadel: bool) -> tuple[Aid, int, int]:
        """The aid, attackers and defenders, in the field or against the citadel."""
        realm: Realm = self.view.westeros
        aid = aid_against(realm, self.attacker, self.force, self.target, citadel)
        return aid, self.force[0], realm.troops[self.target]

    def odds(self, citadel: bool) -> str:
        return odds_in_words(self.view, *self.match(citadel))


class Stand(AboutHost):
    """Answer "field" or "citadel"."""

    kind = "stand"
    LABELS: ClassVar = {"field": "Fight in the field", "citadel": "Retreat to the citadel"}

    @property
    def text(self) -> str:
        return (
            f"{does(self.view, self.attacker, 'attack')} {self.target} with {pieces(self.force)}. "
            f"Their chance is {self.odds(False)} in the field and {self.odds(True)} against the "
            "citadel, which they may besiege instead."
        )


class Approach(AboutHost):
    """Answer "besiege" or "assault"."""

    kind = "approach"
    LABELS: ClassVar = {"besiege": "Lay siege", "assault": "Assault"}

    @property
    def text(self) -> str:
        turns = self.view.params.siege_turns
        return (
            f"The defenders of {self.target} are in the citadel. A siege must stand until your "
            f"turn in round {self.view.round + turns}. An assault's chance is {self.odds(True)}."
        )


class BreakOff(AboutHost):
    """Answer "besiege" or "withdraw"."""

    kind = "break_off"
    LABELS: ClassVar = {"besiege": "Lay siege", "withdraw": "Withdraw"}

    @property
    def text(self) -> str:
        return f"The assault on {self.target} is broken off, with {pieces(self.force)} left."


class PressOn(Question):
    """Answer "fight" to go on to the end, "roll" for one more roll, or "withdraw"."""

    kind = "press_on"

    def __init__(self, target: str, attackers: int, defenders: int, at_sea: bool = False) -> None:
        self.target, self.at_sea = target, at_sea
        self.attackers, self.defenders = attackers, defenders

    @property
    def text(self) -> str:
        where = f"at sea off {self.target}" if self.at_sea else f"for {self.target}"
        return f"The battle {where} stands at {self.attackers} v {self.defenders} fighting troops."

    @property
    def options(self) -> Sequence[str]:
        return "fight", "roll", "withdraw"

    def label(self, option: Any) -> str:
        return {"fight": "Fight to the end", "roll": "Roll once", "withdraw": "Break off"}[option]


class Occupy(InParts):
    """Answer with how many troops move in, or with (troops, knights, catapults).

    Knights and catapults that are left out all move in.
    """

    kind = "occupy"
    stamina = 1

    def __init__(self, origin: str, target: str, least: int, most: Force) -> None:
        self.origin, self.target, self.least, self.most = origin, target, least, most

    @property
    def text(self) -> str:
        return f"Which pieces move from {self.origin} into {self.target}?"

    def fields(self, form: Form) -> Force:
        most = self.most
        return _MOVING_IN.read(form, self.least, most, (NEEDED, most[1], most[2]))

    def orders(self) -> Iterator[Force]:
        return iter(dict.fromkeys([self.most, (self.least, 0, 0)]))

    def describe(self, order: Any) -> str:
        return pieces(self.check(order))
