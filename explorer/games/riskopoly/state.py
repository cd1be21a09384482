"""What the bridge keeps: promises, and the counts that its limits need."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from explorer.core.state import Section


class Promise(NamedTuple):
    kind: str
    giver: int
    taker: int
    last_round: int
    detail: Any  # the dollars of a payment, a mercenary's target, or free text


@dataclass
class RiskopolyState(Section):
    promises: list[tuple[Any, ...]] = field(default_factory=list)  # each a Promise, as plain data
    bought_this_turn: int = 0
    paid_die_turn: dict[int, int] = field(default_factory=dict)  # when each seat last rolled it
    attacked_this_turn: list[int] = field(default_factory=list)  # kept for mercenaries only
    armies_bought: dict[int, int] = field(default_factory=dict)
    armies_sold: dict[int, int] = field(default_factory=dict)
    promises_broken: dict[int, int] = field(default_factory=dict)

    COLUMNS: ClassVar[Mapping[str, str]] = {
        "armies_bought": "Armies bought so far.",
        "armies_sold": "Armies sold so far.",
        "promises_broken": "Promises broken so far.",
    }

    def in_force(self, kind: str | None = None) -> list[Promise]:
        if not self.promises:
            return []
        return [Promise(*each) for each in self.promises if kind in (None, each[0])]

    def owed(self, seat: int, this_round: int) -> int:
        """All the payments that a seat has promised and has yet to make."""
        due = [each for each in self.in_force("payment") if each.giver == seat]
        return sum([each.detail * (each.last_round - this_round + 1) for each in due])

    def standing(self, seat: int) -> dict[str, Any]:
        return {
            "armies_bought": self.armies_bought.get(seat, 0),
            "armies_sold": self.armies_sold.get(seat, 0),
            "promises_broken": self.promises_broken.get(seat, 0),
        }

    def start(self, seat: int) -> dict[str, Any]:
        return {}

    def breaches(self) -> Iterator[str]:
        for promise in self.in_force():
            if promise.giver == promise.taker:
                yield f"Seat {promise.giver} has made a promise to itself."
