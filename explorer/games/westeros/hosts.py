"""An attacking force, and what its leader and its enemy are asked as it fights."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from explorer.core.chance import Stream
from explorer.core.params import as_whole
from explorer.core.questions import Question, parts

from .fights import Aid, aid_against, odds_in_words
from .orders import force_within
from .state import Force, Realm
from .words import does, pieces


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


class Occupy(Question):
    """Answer with how many troops move in, or with (troops, knights, catapults).

    Knights and catapults that are left out all move in.
    """

    kind = "occupy"

    def __init__(self, origin: str, target: str, least: int, most: Force) -> None:
        self.origin, self.target, self.least, self.most = origin, target, least, most

    @property
    def text(self) -> str:
        return f"Which pieces move from {self.origin} into {self.target}?"

    @property
    def options(self) -> Sequence[Force]:
        return list(dict.fromkeys([self.most, (self.least, 0, 0)]))

    def label(self, option: Any) -> str:
        return pieces(option)

    def check(self, answer: Any) -> Force:
        if type(answer) is not tuple or len(answer) != 3:
            given = answer if as_whole(answer) is None else (answer,)
            answer = parts(given, ("troops", "knights", "catapults"), 1)
        return force_within(answer, self.least, self.most, "W9", "Moving in, ")

    def sample(self, chance: Stream) -> Force:
        troops, knights, catapults = (chance.below(most + 1) for most in self.most)
        return max(troops, self.least), knights, catapults
