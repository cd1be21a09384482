"""Answers in parts. A question fills in a form, field by field, and that alone says what is legal.

The same few lines then check an answer, list the options, draw one at random, and tell a control
what to ask for next. Only the form differs: where its values come from when none is given.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove, suggest
from explorer.core.params import as_whole

T = TypeVar("T")
Refusal = Callable[[Any], str | None]  # why a value will not do, or None if it will
Sort = Literal["pick", "place", "amount", "free"]

NEEDED: Any = object()  # as a field's `usual`: it cannot be left out
NO_LIMIT = 10**6  # as an amount's `high`. A random one is then among the lowest four.


class Field(NamedTuple):
    """One part of an answer, given the parts before it."""

    name: str
    options: Sequence[Any]  # a range, for an amount
    usual: Any = NEEDED  # what stands in if it is left out; None if the question works it out
    place: bool = False  # picked by a click on the board
    free: bool = False  # it has too many values to list, so `options` are examples at most


class Form:
    """Hands a question the parts of an answer in order, and refuses the first that is illegal.

    A part that is None is left out. If its `usual` is None too, the question gets None.
    """

    __slots__ = ("_parts",)
    _parts: Iterator[Any]  # set from outside: a form is made for every answer in every game

    def pick(
        self,
        name: str,
        among: Collection[Any],
        refusal: Refusal | None = None,
        usual: Any = NEEDED,
        read: Callable[[Any], Any] | None = None,
    ) -> Any:
        """One of `among`, unless `refusal` has a reason against it.

        `read` takes a value that is not plainly among them, such as a player's name for a seat.
        """
        value = next(self._parts, None)
        if (type(value) is not str and type(value) is not int) or value not in among:
            if value is None and (value := self._fill("pick", name, usual, among, refusal)) is None:
                return None
            if value is not usual:
                value = read(value) if read else _one_of(among, value, name)
        if refusal and (reason := refusal(value)):
            raise IllegalMove(reason)
        return value

    def place(
        self,
        name: str,
        known: Collection[str],
        refusal: Refusal,
        near: Collection[str] | Callable[[], Collection[str]] | None = None,
        usual: Any = NEEDED,
        read: Callable[[Any, Collection[str]], str] | None = None,
    ) -> str:
        """One of the board's `known` places, unless `refusal` has a reason against it.

        `near` spares a search of the whole board, and sets the order of the options.
        """
        value: Any = next(self._parts, None)
        if type(value) is not str or value not in known:
            if value is None:
                value = self._fill("place", name, usual, known if near is None else near, refusal)
                if value is None:
                    return value  # type: ignore[return-value]
            value = (read or named)(value, known)
        if reason := refusal(value):
            raise IllegalMove(reason)
        return value  # type: ignore[no-any-return]

    def amount(
        self,
        name: str,
        low: int,
        high: int,
        usual: Any = NEEDED,
        what: str = "",
        rule: str = "",
        why: Refusal | None = None,
    ) -> int:
        """A whole number from `low` to `high`.

        A refusal opens with `what` and ends with `rule`, unless `why` has a better reason.
        """
        value = next(self._parts, None)
        if type(value) is int and low <= value <= high:
            return value
        if value is None:
            value = self._fill("amount", name, usual, range(low, high + 1))
            if value is None:
                return value  # type: ignore[return-value]
        number = as_whole(value)
        if number is not None and low <= number <= high:
            return number
        reason = why(number) if why and number is not None else None
        raise IllegalMove(reason or f"{must_be(what or name, low, high, value)} {rule}".strip())

    def flag(self, name: str) -> bool:
        """True, or usually False."""
        value = next(self._parts, None)
        if value is None:
            value = self._fill("pick", name, False, (False, True))
        if type(value) is not bool:
            raise IllegalMove(f"{name} must be True or False, not {value!r}.")
        return value

    def free(
        self, name: str, draw: Callable[[Stream], Any] | None = None, usual: Any = NEEDED
    ) -> Any:
        """A part with too many values to list, as it was given: the question checks it.

        `draw` makes one at random, which need not be legal.
        """
        value = next(self._parts, None)
        return self._fill("free", name, usual, draw) if value is None else value

    def _fill(
        self, sort: Sort, name: str, usual: Any, among: Any, refusal: Refusal | None = None
    ) -> Any:
        """The value of a part that was not given."""
        if usual is NEEDED:
            raise IllegalMove(f"The answer lacks its {name}.")
        return usual


def filled(fields: Callable[[Form], T], answer: Any) -> T:
    """What `fields` makes of an answer whose parts are given in order or by name."""
    unread: Iterable[Any]
    if type(answer) is tuple or isinstance(answer, (str, int)) or not isinstance(answer, Mapping):
        form = Form()
        unread = form._parts = iter(answer if type(answer) is tuple else in_order(answer))
    else:
        form = Named(by_name := dict(answer))
        unread = by_name.values()
    whole = fields(form)
    for part in unread:
        if part is not None:
            raise IllegalMove(f"{answer!r} has a part too many. In full it is {whole!r}.")
    return whole


def in_order(answer: Any) -> Sequence[Any]:
    return answer if isinstance(answer, (tuple, list)) else (answer,)


class Named(Form):
    """The parts come by name, and each is taken out as it is read."""

    __slots__ = ("_named",)

    def __init__(self, parts: dict[str, Any]) -> None:
        self._parts, self._named = iter(()), parts

    def _fill(
        self, sort: Sort, name: str, usual: Any, among: Any, refusal: Refusal | None = None
    ) -> Any:
        value = self._named.pop(name, None)
        return super()._fill(sort, name, usual, among) if value is None else value


class AtRandom(Form):
    """The parts that are not given are drawn from chance.

    With `lazy`, a part that can be left out is, half of the time.
    """

    __slots__ = ("_chance", "_lazy")

    def __init__(self, parts: Sequence[Any], chance: Stream, lazy: bool) -> None:
        self._parts, self._chance, self._lazy = iter(parts), chance, lazy

    def _fill(
        self, sort: Sort, name: str, usual: Any, among: Any, refusal: Refusal | None = None
    ) -> Any:
        chance = self._chance
        if self._lazy and usual is not NEEDED and chance.below(2):
            return usual
        if sort == "free":
            return among(chance) if among else super()._fill(sort, name, usual, among)
        if sort == "amount" and among:
            return chance.pick(among[:4] if among[-1] == NO_LIMIT else among)
        values = list(among() if callable(among) else among)
        while values:
            value = values.pop(chance.below(len(values)))
            if not (refusal and refusal(value)):
                return value
        return super()._fill(sort, name, usual, among)


class Naming(Form):
    """Lists the names of an answer's parts. The answer is a checked one, so nothing is refused."""

    __slots__ = ("names", "picked")

    def __init__(self, parts: Sequence[Any]) -> None:
        self._parts = iter(parts)
        self.names: list[str] = []
        self.picked = False  # only after a pick may the names that follow differ

    def pick(self, name: str, *_: Any, **__: Any) -> Any:
        self.picked = True
        return self._named(name)

    def _named(self, name: str, *_: Any, **__: Any) -> Any:
        self.names.append(name)
        return next(self._parts, None)

    place = amount = flag = free = _named


class Reached(Exception):
    def __init__(self, field: Field) -> None:
        self.field = field


class Unfinished(Form):
    """Stops at the first part that is not given, or with `needed` at the first that must be."""

    __slots__ = ("_needed", "_skipped")

    def __init__(self, parts: Sequence[Any], needed: bool) -> None:
        self._parts, self._needed = iter(parts), needed
        self._skipped = parts.count(None)

    def _fill(
        self, sort: Sort, name: str, usual: Any, among: Any, refusal: Refusal | None = None
    ) -> Any:
        self._skipped -= 1
        if self._skipped >= 0 or (self._needed and usual is not NEEDED):
            return super()._fill(sort, name, usual, among)
        options = () if sort == "free" else among() if callable(among) else among
        if sort != "amount":
            options = [each for each in options if not (refusal and refusal(each))]
        raise Reached(Field(name, options, usual, sort == "place", sort == "free"))


def completions(
    fields: Callable[[Form], Any], parts: tuple[Any, ...], free: bool = False
) -> Iterator[tuple[Any, ...]]:
    """Every legal way to add the parts that are needed, taking only the lowest of an amount.

    With `free`, a way that reaches a free part counts too, as far as it goes.
    """
    try:
        fields(Unfinished(parts, needed=True))
    except Reached as reached:
        field = reached.field
    except IllegalMove:
        return
    else:
        yield parts
        return
    if free and field.free:
        yield parts
    for option in field.options[:1] if isinstance(field.options, range) else field.options:
        yield from completions(fields, (*parts, option), free)


def openings(fields: Callable[[Form], Any], parts: tuple[Any, ...]) -> list[tuple[Any, ...]]:
    """Like `completions` but quick, as it does not try out a last field's options one by one."""
    try:
        fields(Unfinished(parts, needed=True))
    except Reached as reached:
        options = reached.field.options
    except IllegalMove:
        return []
    else:
        return [parts]
    if isinstance(options, range):  # an amount is left to be drawn
        return [parts]
    ways = [(*parts, option) for option in options]
    first = openings(fields, ways[0]) if ways else []
    if first == ways[:1]:
        return ways
    return first + [each for way in ways[1:] for each in openings(fields, way)]


def named(value: object, known: Collection[str], what: str = "territory") -> str:
    """The place that an answer names."""
    if isinstance(value, str) and value in known:
        return str(value)
    raise IllegalMove(f"There is no {what} called {value!r}. {suggest(value, known)}")


def _one_of(among: Collection[T], value: object, name: str) -> T:
    for each in among if is_comparable(value) else ():
        if each == value:
            return each
    raise IllegalMove(f"{value!r} will not do as {name}. {suggest(value, map(str, among))}")


def is_comparable(answer: object) -> bool:
    """Arrays and tables answer `==` with more arrays, which `in` cannot use."""
    return not getattr(answer, "ndim", 0)


def must_be(what: str, low: int, high: int, value: object) -> str:
    allowed = str(low) if low == high else f"a whole number from {low} to {high}"
    return f"{what} must be {allowed}, not {value!r}."


def amount(value: object, low: int, high: int, what: str) -> int:
    """Check a number inside a free part."""
    number = value if type(value) is int else as_whole(value)
    if number is None or not low <= number <= high:
        raise IllegalMove(must_be(what, low, high, value))
    return number
