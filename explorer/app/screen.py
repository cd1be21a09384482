"""What a game hands to the app. Whatever it leaves out gets the generic thing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from explorer.core.lazy import Later
from explorer.core.rules import Rules
from explorer.core.view import View
from explorer.draw.spec import Look


class Outsider(NamedTuple):
    """A side that no seat plays. It has its turn between one round and the next."""

    name: str
    look: Look
    standing: Mapping[str, float]


class Goal(NamedTuple):
    """How a game is won, in a few words. Of a game's screens, the last that has one counts."""

    target: Callable[[View], str]  # "hold 33 of 48 territories"
    reason: Callable[[View], str]  # for the winners of a finished game; "" if it cannot say
    rules: tuple[str, ...]  # that make the target true, unless a user's own takes their place


@dataclass(frozen=True)
class Screen:
    controls: Mapping[str, Any] = field(default_factory=dict)  # `Control` classes, by question
    odds: Sequence[Any] = ()  # `Panel` classes: pages of the Odds tab
    lessons: Mapping[type, Any] = field(default_factory=dict)  # `Lesson` classes, by their result
    tabs: Sequence[Any] = ()  # `Panel` classes for further tabs
    # For the effect strip, which shows the first that a change has moved.
    exact_figures: Callable[[Any], dict[str, str]] | None = None
    secrets: Callable[[View, int], list[str]] | None = None  # what only that seat knows
    outsiders: Callable[[View], list[Outsider]] = lambda view: []  # those now in the game
    goal: Goal | None = None
    style: str = ""  # CSS, with each selector under `.rx-app`
    tool: Callable[[], Any] = Later("explorer.app", "lessons.Tool")  # for a result's `.widget()`


def screens(rules: Rules) -> list[Screen]:
    return [load() for load in rules.design.screens]


def outsiders(view: View) -> list[Outsider]:
    return [each for screen in screens(view.rule_set) for each in screen.outsiders(view)]
