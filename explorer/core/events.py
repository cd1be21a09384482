"""Events: what a rule announces, and the sentence that tells it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from explorer.core.errors import suggest


class Event:
    """Something that happened: its `kind`, the `seat` that it concerns, and its own fields."""

    def __init__(self, kind: str, seat: int | None, data: dict[str, Any]) -> None:
        self.kind, self.data = kind, data
        self.seat: Any = seat

    def __getattr__(self, name: str) -> Any:
        data = vars(self).get("data", {})
        if name in data:
            return data[name]
        raise AttributeError(f"This event has no field {name!r}. {suggest(name, data)}")

    def __repr__(self) -> str:
        return f"Event({self.kind!r}, seat={self.seat}, {self.data})"


Sentence = str | Callable[[Any, Event], str]  # of a `View`


@dataclass(frozen=True)
class EventType:
    """A kind of event, its fields and its sentence.

    A sentence is a function of the position after the event, or a template over the fields and
    `{player}`. An event with a `public` sentence is secret: other seats get that sentence alone.
    """

    kind: str
    help: str
    fields: tuple[str, ...]
    sentence: Sentence
    public: Sentence | None = None
    opening: bool = False  # part of the starting position, and no step, until a person is asked


def with_reason(sentence: str, event: Event) -> str:
    """The sentence of a refusal, and then the `reason` that its player gave, if any."""
    reason = event.data.get("reason")  # older saves have none
    return f"{sentence} “{reason}”" if reason else sentence


def tell(sentence: Sentence, view: Any, event: Event) -> str:
    if isinstance(sentence, str):
        return sentence.format(player=view.name(event.seat), **event.data)
    return sentence(view, event)
