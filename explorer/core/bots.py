"""Bots: what the table needs of one, and how a game declares its own."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from explorer.core.chance import Stream
from explorer.core.fixed import FixedDict
from explorer.core.params import Param, Params, Value, checked
from explorer.core.questions import Question
from explorer.core.rules import Rules
from explorer.core.view import View

Handler = TypeVar("Handler", bound=Callable[..., Any])
LOOKED, HABIT, BLIND = "look-ahead", "habit", "no look-ahead"  # a bot's `ways`
CHECKING: set[Callable[..., Any]] = set()  # handlers whose answers have just passed `check`


class Bot:
    """A player in code, with a method `on_<kind>` for each kind of question, or its own `answer`.

    Its `memory` and `chance` go back in time with the game. It must cope with an empty memory.
    """

    SETTINGS: ClassVar[tuple[Param, ...]] = ()
    _handlers: ClassVar[dict[str, Callable[..., Any]]] = {}
    _shortcuts = _handlers  # those that the table may call without going through `answer`

    seat: int
    chance: Stream
    memory: dict[str, Any]
    settings: Params
    opening: Any = None  # of the turn, from which a `Fork` starts; None within a fork
    ways: frozenset[str] = frozenset()  # in which it has met questions that it has no method for

    def __init_subclass__(cls) -> None:
        cls._handlers = {name[3:]: getattr(cls, name) for name in dir(cls) if name[:3] == "on_"}
        cls._shortcuts = cls._handlers if cls.answer is Bot.answer else {}

    def looks_ahead(self, rules: Rules) -> bool:
        """Whether it may fork, for which the table must keep each turn's opening."""
        return False

    def forget_plans(self) -> None:
        """The position has been edited, so its plans were made for another."""
        self.memory = {}

    def answer(self, view: View, question: Question) -> Any:
        """Answer a question, seeing only what this seat may see."""
        handler = self._handlers.get(question.kind)
        return handler(self, view, question) if handler else question.default

    def objection(self, view: View, question: Question) -> str:
        """Why it says no to a question, for all to read, or nothing. It must change nothing."""
        return ""


def checks_itself(handler: Handler) -> Handler:
    """Marks a handler that only passes or returns what `question.check` gave it.

    It tries its plans against the question anyway, so the table need not check again.
    """
    CHECKING.add(handler)
    return handler


def settings_of(kind: type[Bot]) -> dict[str, Param]:
    """The settings that a bot class declares or inherits."""
    return {p.name: p for base in reversed(kind.__mro__) for p in vars(base).get("SETTINGS", ())}


@dataclass(frozen=True)
class Strategy:
    """A named bot of a game: a class, and the settings in which it differs from the class."""

    kind: type[Bot]
    help: str
    settings: Mapping[str, Value] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "settings", FixedDict(self.settings))

    def make(self, changes: Mapping[str, object]) -> Bot:
        bot = self.kind()
        bot.settings = self._usual
        if changes:
            changed = checked(settings_of(self.kind), changes, "bot setting")
            bot.settings = Params({**self._usual, **changed})
        return bot

    @cached_property
    def _usual(self) -> Params:
        defaults = {name: param.default for name, param in settings_of(self.kind).items()}
        return Params({**defaults, **self.settings})


@dataclass(frozen=True)
class BotChoice:
    """A built-in bot by name. It becomes a bot once the rule set is known."""

    name: str
    settings: tuple[tuple[str, Value], ...] = ()

    def __str__(self) -> str:
        return with_values(self.name, dict(self.settings))


def with_values(name: str, values: Mapping[str, object]) -> str:
    """'balanced(min_odds=0.8)'."""
    changes = ", ".join(f"{each}={value!r}" for each, value in values.items())
    return f"{name}({changes})" if changes else name
