"""What several kinds of order share. Each refusal names its rule."""

from typing import Any

from explorer.core.forms import Form
from explorer.core.questions import InParts
from explorer.core.view import View

from .state import Force
from .words import RULE, against, house

Asked = tuple[Any, Any, Any]  # a force, with None for "as many as can go"


def not_held(view: View, seat: int, clause: str, name: str) -> str | None:
    holder = view.westeros.owner[name]
    if holder == seat:
        return None
    reason = f"{name} belongs to {house(view, holder)}, not to {house(view, seat)}."
    if name in view.westeros.besieged(seat):
        return against("W12", f"{reason} Its besieged garrison can only sally.")
    return against(clause, reason)


def not_adjacent(view: View, clause: str, origin: str, target: str) -> str:
    if target in view.board.neighbors[origin]:
        return against("W15", f"Only ships cross the white line from {origin} to {target}.")
    return against(clause, f"{target} does not border {origin}.")


class OnOwnLand(InParts):
    """An order that starts from one of the house's own territories."""

    clause: str
    stamina = 12

    def held(self) -> list[str]:
        held: list[str] = self.view.westeros.held(self.seat)
        return held

    def foreign(self, name: str) -> str | None:
        return not_held(self.view, self.seat, self.clause, name)


class ForceFields:
    """The three fields for a force. `why` opens their refusals, as 'Moving in, '."""

    def __init__(self, clause: str, why: str) -> None:
        self.words = f"{why}the troops", f"{why}the knights", f"{why}the catapults", RULE[clause]

    def read(self, form: Form, least: int, most: Force, usual: Asked = (None, None, None)) -> Asked:
        troops, knights, catapults, rule = self.words
        return (
            form.amount("troops", least, most[0], usual[0], troops, rule),
            form.amount("knights", 0, most[1], usual[1], knights, rule),
            form.amount("catapults", 0, most[2], usual[2], catapults, rule),
        )


def in_full(asked: Asked, most: Force) -> Force:
    troops, knights, catapults = asked
    return (
        most[0] if troops is None else troops,
        most[1] if knights is None else knights,
        most[2] if catapults is None else catapults,
    )
