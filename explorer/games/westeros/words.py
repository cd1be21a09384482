"""How Westeros words its sentences and its refusals."""

from explorer.core.view import View
from explorer.core.words import counted, listed

from .state import UNDEAD, Force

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


def against(clause: str, reason: str) -> str:
    """A reason for a refusal that names the rule."""
    return f"{reason} {RULE[clause]}"


def house(view: View, seat: int | None) -> str:
    """'Stark', 'the Iron Islanders', 'the undead'. The undead's own events have no seat."""
    name = view.name(UNDEAD if seat is None else seat)
    if name in _PLURAL_NAMES:
        return f"the {name if seat in view.seats else name.lower()}"
    return name


def does(view: View, seat: int | None, verb: str) -> str:
    """A sentence's start: 'Stark takes', 'The undead take'."""
    name = house(view, seat)
    if view.name(UNDEAD if seat is None else seat) in _PLURAL_NAMES:
        return f"T{name[1:]} {verb}"
    return f"{name} {verb}{'es' if verb.endswith(('ch', 'sh', 's')) else 's'}"


def whose(view: View, seat: int | None) -> str:
    name = house(view, seat)
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def pieces(force: Force) -> str:
    """'5 troops and 1 knight'."""
    found = (counted(count, piece) for count, piece in zip(force, PIECES, strict=True) if count)
    return listed(found) or "no troops"
