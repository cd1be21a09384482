"""How Westeros words its sentences and its refusals."""

from collections.abc import Callable

from explorer.core.events import Event, EventType
from explorer.core.view import View
from explorer.core.words import counted, listed

from .state import UNDEAD, Force

Teller = Callable[[View, Event], str]

PIECES = ("troop", "knight", "catapult")
_PLURAL_NAMES = ("Iron Islanders", "Neutrals", "Undead")
_TITLES = {
    "W2": "Muster",
    "W5": "Ships",
    "W6": "Moving",
    "W7": "Buying",
    "W8": "Treachery",
    "W9": "Attacking",
    "W10": "Knights, catapults and fortifications",
    "W12": "Sieges",
    "W13": "Sailing",
    "W14": "Crews",
    "W15": "Landings",
    "W17": "Alliances",
}
RULE = {clause: f"(Rule {clause}: {title}.)" for clause, title in _TITLES.items()}


class Events(list[EventType]):
    def told(self, fields: str = "") -> Callable[[Teller], Teller]:
        """Declare the event that a function is named for, and whose sentence it returns."""

        def declare(tell: Teller) -> Teller:
            self.append(EventType(tell.__name__, tell.__doc__ or "", tuple(fields.split()), tell))
            return tell

        return declare


def against(clause: str, reason: str) -> str:
    """A reason for a refusal that names the rule."""
    return f"{reason} {RULE[clause]}"


def side(view: View, seat: int | None) -> str:
    """A bare name. The undead's own events have no seat."""
    return view.name(UNDEAD if seat is None else seat)


def house(view: View, seat: int | None) -> str:
    """'Stark', 'the Iron Islanders', 'the undead'."""
    name = side(view, seat)
    if name in _PLURAL_NAMES:
        return f"the {name if seat in view.seats else name.lower()}"
    return name


def does(view: View, seat: int | None, verb: str) -> str:
    """A sentence's start: 'Stark takes', 'The undead take'."""
    name = house(view, seat)
    if side(view, seat) in _PLURAL_NAMES:
        return f"T{name[1:]} {verb}"
    return f"{name} {verb}{'es' if verb.endswith(('ch', 'sh', 's')) else 's'}"


def whose(view: View, seat: int | None) -> str:
    name = house(view, seat)
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def whose_first(view: View, seat: int | None) -> str:
    """A possessive that starts a sentence. A player's own name keeps its case."""
    name = whose(view, seat)
    return f"T{name[1:]}" if name.startswith("the ") else name


def pieces(force: Force) -> str:
    """'5 troops and 1 knight'."""
    found = (counted(count, piece) for count, piece in zip(force, PIECES, strict=True) if count)
    return listed(found) or "no troops"
