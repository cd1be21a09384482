"""Questions: the one way in which a rule learns what a player wants."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from itertools import chain
from typing import Any, Generic, Self, TypeVar

from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove, suggest
from explorer.core.forms import (
    AtRandom,
    Field,
    Form,
    Named,
    Reached,
    Unfinished,
    amount,
    completions,
    is_comparable,
)
from explorer.core.view import View
from explorer.core.words import humanised

Order = TypeVar("Order", bound=tuple[Any, ...])


class Question:
    """Something that a seat must decide.

    It states what is legal once: as its `options`, or as the `fields` of `InParts`. `default` is
    one of the options, and answering it every time must bring a turn to its end.

    It works out `text` and `options` only when they are read. It checks from `view` alone, so that
    a refusal gives no secret away, and a check changes nothing.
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

    def field(self, given: Sequence[Any] = ()) -> Field | None:
        """What a control asks for after these parts, or None once the answer is whole."""
        return None if given else Field("answer", self.options, self.default)

    def candidates(self, chance: Stream, most: int) -> list[Any]:
        """Different checked answers for a look-ahead to weigh, the default first."""
        options = self.options
        few = options if len(options) <= most else (options[0], options[-1])
        found: list[Any] = []
        for answer in chain([self.default], few, (self.sample(chance) for _ in range(2 * most))):
            if (checked := self.check(answer)) not in found:
                found.append(checked)
            if len(found) == most:
                break
        return found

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


class InParts(Question):
    """A question whose answer has parts, given in order or by name. A subclass gives `fields`.

    Its `options` are the answers with only the parts that cannot be left out, which come first.
    """

    passing: str | None = None  # if None is an answer, and the default, what its button says

    def fields(self, form: Form) -> Any:
        """Take each part from the form in turn, and return the whole answer as plain data."""
        raise NotImplementedError

    @property
    def options(self) -> Sequence[Any]:
        found = [each if len(each) > 1 else each[0] for each in completions(self.fields, ())]
        return [*found, None] if self.passing else found

    @property
    def default(self) -> Any:
        if self.passing:
            return None
        first = next(completions(self.fields, ()))
        return first if len(first) > 1 else first[0]

    def label(self, option: Any) -> str:
        if option is None and self.passing:
            return self.passing
        return " → ".join(map(str, _in_order(option)))

    def check(self, answer: Any) -> Any:
        if type(answer) is tuple:
            form = Form(answer)
        elif answer is None and self.passing:
            return None
        else:
            form = Named(answer) if isinstance(answer, Mapping) else Form(_in_order(answer))
        whole = self.fields(form)
        if whole != answer and form.unread():
            raise IllegalMove(f"{answer!r} has a part too many. In full it is {whole!r}.")
        return whole

    def sample(self, chance: Stream) -> Any:
        option = chance.pick(self.options)
        try:
            return option if option is None else self.fields(AtRandom(_in_order(option), chance))
        except IllegalMove:  # the parts that were drawn do not go together
            return option

    def field(self, given: Sequence[Any] = ()) -> Field | None:
        try:
            self.fields(Unfinished(given, needed=False))
        except Reached as reached:
            field = reached.field
        else:
            return None
        if isinstance(field.options, range):
            return field
        onward = [o for o in field.options if any(completions(self.fields, (*given, o)))]
        return field._replace(options=onward)


def _in_order(answer: Any) -> Sequence[Any]:
    return answer if isinstance(answer, tuple | list) else (answer,)


class Choice(Question):
    """Pick one of a few options. The first is the default."""

    def __init__(
        self,
        text: str,
        options: Sequence[Any],
        kind: str = "choice",
        labels: Mapping[Any, str] | None = None,
    ) -> None:
        self._text, self.kind, self._labels = text, kind, labels
        self._options = options if isinstance(options, range) else tuple(options)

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
