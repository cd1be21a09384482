"""Questions: the one way in which a rule learns what a player wants."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from explorer.core.errors import IllegalMove, suggest
from explorer.core.params import as_whole
from explorer.core.words import humanised

if TYPE_CHECKING:
    from explorer.core.chance import Stream
    from explorer.core.view import View

Order = TypeVar("Order", bound=tuple[Any, ...])


class Question:
    """Something that a seat must decide.

    `options` are legal answers and `default` is one of them, so any bot or widget can answer any
    question. Where answers have parts (an attack, a deal), `options` are the plain cases and
    `check` accepts the rest. Answering `default` every time must bring a turn to its end.

    A subclass works out `text` and `options` only when they are read, and checks from `view`
    alone, so that a refusal gives no secret away.
    """

    kind = "choice"  # a bot answers it with its method `on_<kind>`
    seat: int
    view: View

    @property
    def text(self) -> str:
        raise NotImplementedError

    @property
    def options(self) -> Sequence[Any]:
        raise NotImplementedError

    @property
    def default(self) -> Any:
        return self.options[0]

    def label(self, option: Any) -> str:
        """An option as it reads on a button."""
        if isinstance(option, bool):
            return "Yes" if option else "No"
        return "Pass" if option is None else humanised(str(option))

    def check(self, answer: Any) -> Any:
        """The answer as plain data, or `IllegalMove` with the reason."""
        options = self.options
        wanted = tuple(answer) if isinstance(answer, list) else answer
        if is_comparable(wanted) and wanted in options:
            return options[options.index(wanted)]
        raise IllegalMove(
            f"{answer!r} is not one of the options. {suggest(answer, map(str, options))}"
        )

    def sample(self, chance: Stream) -> Any:
        """A legal answer at random. Override it to reach answers that `options` leaves out."""
        return chance.pick(self.options)

    def copy(self, view: View) -> Self:
        """The same question about a copy of the position, to hand to a person or a user's bot."""
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | dict):
                setattr(twin, name, value.copy())
        twin.view = view
        return twin

    def __repr__(self) -> str:
        options = self.options
        listing = ", ".join(map(repr, options[:6])) + (", ..." if len(options) > 6 else "")
        return f"{self.view.name(self.seat)}: {self.text}\nOptions: {listing}"


def is_comparable(answer: object) -> bool:
    """Arrays and tables answer `==` with more arrays, which `in` cannot use."""
    return not getattr(answer, "ndim", 0)


class Choice(Question):
    """Pick one of a few options. The first is the default."""

    def __init__(
        self,
        text: str,
        options: Sequence[Any],
        kind: str = "choice",
        labels: Mapping[Any, str] | None = None,
    ) -> None:
        self._text, self._options, self.kind, self._labels = text, tuple(options), kind, labels

    @property
    def text(self) -> str:
        return self._text

    @property
    def options(self) -> Sequence[Any]:
        return self._options

    def label(self, option: Any) -> str:
        if self._labels and option in self._labels:
            return self._labels[option]
        return super().label(option)


class Number(Question):
    """Pick a whole number from `low` to `high`. A subclass gives the text."""

    low: int
    high: int

    @property
    def options(self) -> Sequence[int]:
        return range(self.low, self.high + 1)

    def check(self, answer: Any) -> int:
        if type(answer) is int and self.low <= answer <= self.high:
            return answer
        return amount(answer, self.low, self.high, "The answer")


class YesOrNo(Question):
    """Answer True or False. A subclass gives the text."""

    @property
    def options(self) -> Sequence[bool]:
        return False, True

    def check(self, answer: Any) -> Any:
        return answer if type(answer) is bool else super().check(answer)


class Phase(Question, Generic[Order]):
    """Asks for one order after another, until the answer is None."""

    _passed: Order | None = None

    @property
    def default(self) -> None:
        return None

    def check(self, answer: Any) -> Order | None:
        """A bot tries an order here before it gives it, so one that just passed passes again."""
        if answer is None:
            return None
        if answer is not self._passed:
            self._passed = self.order(answer)
        return self._passed

    def order(self, answer: Any) -> Order:
        """The answer with all its parts, or `IllegalMove` with the reason."""
        raise NotImplementedError


def amount(value: object, low: int, high: int, what: str) -> int:
    """Check a number in an answer."""
    number = value if type(value) is int else as_whole(value)
    if number is None or not low <= number <= high:
        allowed = str(low) if low == high else f"a whole number from {low} to {high}"
        raise IllegalMove(f"{what} must be {allowed}, not {value!r}.")
    return number


def parts(answer: object, names: Sequence[str], required: int) -> tuple[Any, ...]:
    """An answer's parts, given in order or by name. Those left out are None."""
    if type(answer) is tuple and len(answer) == len(names):
        return answer
    if isinstance(answer, tuple | list):
        if required <= len(answer) <= len(names):
            return (*answer, *[None] * (len(names) - len(answer)))
    elif isinstance(answer, Mapping) and set(names[:required]) <= set(answer) <= set(names):
        return tuple(answer.get(name) for name in names)
    optional = f", then if you wish {', '.join(names[required:])}" if names[required:] else ""
    raise IllegalMove(f"Answer with ({', '.join(names[:required])}){optional}; not {answer!r}.")
