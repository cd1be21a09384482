"""Bots: the base class, the random bot, and how a game declares its own."""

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
CHECKING: set[Callable[..., Any]] = set()  # handlers whose answers have just passed `check`


class Bot:
    """A player in code. Override `answer`, or write a method `on_<kind>` per kind of question.

    Each game gets its own copy. Keep what must be remembered in `self.memory`, as plain data,
    and draw from `self.chance`: both go back in time with the game. A bot may be given a seat at
    any question, so it must cope with an empty memory.
    """

    SETTINGS: ClassVar[tuple[Param, ...]] = ()
    _handlers: ClassVar[dict[str, Callable[..., Any]]] = {}
    _shortcuts = _handlers  # those that the table may call without going through `answer`

    seat: int
    chance: Stream
    memory: dict[str, Any]
    settings: Params
    opening: Any = None  # of the turn, from which a `Fork` starts; None within a fork

    def __init_subclass__(cls) -> None:
        cls._handlers = {name[3:]: getattr(cls, name) for name in dir(cls) if name[:3] == "on_"}
        cls._shortcuts = cls._handlers if cls.answer is Bot.answer else {}

    def looks_ahead(self, rules: Rules) -> bool:
        """Whether it may fork, for which the table must keep each turn's opening."""
        return False

    def answer(self, view: View, question: Question) -> Any:
        """Answer a question, seeing only what this seat may see."""
        handler = self._handlers.get(question.kind)
        return handler(self, view, question) if handler else question.default

    def objection(self, view: View, question: Question) -> str:
        """Why it has just said no, for all to read, or nothing. It must change nothing."""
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
        changes = ", ".join(f"{name}={value!r}" for name, value in self.settings)
        return f"{self.name}({changes})" if changes else self.name
