"""Questions: the one way in which a rule learns what a player wants."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from itertools import chain
from typing import Any, Self

from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove, suggest
from explorer.core.forms import (
    AtRandom,
    Field,
    Form,
    Naming,
    Reached,
    Unfinished,
    amount,
    completions,
    filled,
    in_order,
    is_comparable,
    openings,
)
from explorer.core.view import View
from explorer.core.words import humanised

_DRAWS = 6  # tries at a random answer whose parts go together
_PART_NAMES: dict[tuple[type, int], list[str]] = {}  # by a question's class and its answer's length


class Question:
    """Something that a seat must decide.

    It states what is legal once: as its `options`, as the `fields` of `InParts`, or as the `check`
    of `Free`. `default` is one of the options, and answering it every time must end a turn.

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

    @property
    def option_count(self) -> int | None:
        """How many `options` there are, or None where it would take a search to list them."""
        return len(self.options)

    def parts_of(self, answer: Any) -> dict[str, Any]:
        """A checked answer's parts by name, or nothing if they have no names."""
        return {}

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

    def allows(self, answer: Any) -> bool:
        try:
            self.check(answer)
        except IllegalMove:
            return False
        return True

    def sample(self, chance: Stream) -> Any:
        """A legal answer at random."""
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

    passing: str | None = None  # if the seat may pass, which is the default, what the button says
    done: str | None = None  # the answer that passes
    # A random answer completes one of the options, each as likely as the next. Where they are slow
    # to list or leave answers out, set this: it is then drawn field by field, and passes once in so
    # many times.
    stamina = 0

    def fields(self, form: Form) -> Any:
        """Take each part from the form in turn, and return the whole answer as plain data."""
        raise NotImplementedError

    def orders(self) -> Iterator[Any]:
        """The options, but for passing."""
        return (each if len(each) > 1 else each[0] for each in completions(self.fields, ()))

    @property
    def options(self) -> Sequence[Any]:
        return [*self.orders(), self.done] if self.passing else [*self.orders()]

    @property
    def default(self) -> Any:
        return self.done if self.passing else next(self.orders())

    @property
    def option_count(self) -> int | None:
        return None

    def parts_of(self, answer: Any) -> dict[str, Any]:
        parts = answer if type(answer) is tuple else in_order(answer)
        if not parts or type(parts[0]) in (tuple, dict):  # several orders at once
            return {}
        if not (names := _PART_NAMES.get(key := (type(self), len(parts)))):
            self.fields(form := Naming(parts))
            names = form.names
            if not form.picked:
                _PART_NAMES[key] = names
        return dict(zip(names, parts, strict=False))

    def label(self, option: Any) -> str:
        return self.passing if self.passing and option == self.done else self.describe(option)

    def describe(self, order: Any) -> str:
        """The label of an answer that does not pass."""
        parts = in_order(order)
        names = [part for part in parts if isinstance(part, str)]
        if not names or not all(type(part) is int for part in parts[len(names) :]):
            return " → ".join(map(str, parts))
        amounts = [
            f"{field.name.replace('_', ' ')}: {parts[index]}"
            for index in range(len(names), len(parts))
            if parts[index] and (field := self.field(parts[:index]))
        ]
        return " → ".join(names) + f" ({', '.join(amounts)})" * bool(amounts)

    def check(self, answer: Any) -> Any:
        return None if answer is None and self.passing else filled(self.fields, answer)

    def starts(self) -> list[tuple[Any, ...]]:
        """The first parts of each order, from which a random answer goes on."""
        return openings(self.fields, ())

    def sample(self, chance: Stream) -> Any:
        if self.passing and self.stamina and not chance.below(self.stamina):
            return self.done
        ways: list[Any] = [] if self.stamina else self.starts()
        for _ in range(_DRAWS):
            start = () if self.stamina else chance.pick([*ways, None] if self.passing else ways)
            if start is None:
                break
            try:
                return self.fields(AtRandom(start, chance, lazy=not start))
            except IllegalMove:
                continue
        return self.default

    def field(self, given: Sequence[Any] = ()) -> Field | None:
        """Only what leads on to a legal answer is offered. To pass, answer `default` instead."""
        try:
            self.fields(Unfinished(given, needed=False))
        except Reached as reached:
            field = reached.field
        else:
            return None

        def leads_on(part: Any) -> bool:
            return any(completions(self.fields, (*given, part), free=True))

        options = field.options
        if not isinstance(options, range):
            return field._replace(options=[*filter(leads_on, options)])
        low = next(filter(leads_on, options), options.stop)
        high = next(filter(leads_on, range(options.stop - 1, low - 1, -1)), low - 1)
        return field._replace(options=range(low, high + 1))


class Free(Question):
    """A question with too many answers to list, such as a word or a fleet.

    A subclass gives `check`, a few `options` as examples, and `sample`.
    """

    @property
    def option_count(self) -> int | None:
        return None

    def field(self, given: Sequence[Any] = ()) -> Field | None:
        return None if given else Field("answer", self.options, self.default, free=True)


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
