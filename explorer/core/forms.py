"""Answers in parts. A question fills in a form, field by field, and that alone says what is legal.

The same few lines then check an answer, list the options, draw one at random, and tell a control
what to ask for next. Only the form differs: where its values come from when none is given.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar, cast

from explorer.core.chance import Stream
from explorer.core.errors import IllegalMove, suggest
from explorer.core.params import as_whole

T = TypeVar("T")
Refusal = Callable[[Any], str | None]  # why a value will not do, or None if it will

NEEDED: Any = object()  # as a field's `usual`: it cannot be left out


class Field(NamedTuple):
    """One part of an answer, given the parts before it."""

    name: str
    options: Sequence[Any]  # a range, for an amount
    usual: Any = NEEDED  # what stands in if it is left out
    place: bool = False  # picked by a click on the board


class Form:
    """Hands a question the parts of an answer in order, and refuses the first that is illegal."""

    __slots__ = ("_parts",)

    def __init__(self, parts: Sequence[Any]) -> None:
        self._parts = iter(parts)

    def pick(
        self, name: str, among: Collection[T], refusal: Refusal | None = None, usual: Any = NEEDED
    ) -> T:
        """One of `among`, unless `refusal` has a reason against it."""
        value = next(self._parts, None)
        if value is None:
            value = self._left_out(name, lambda: _allowed(among, refusal), usual, False)
            if value is None:
                return value  # type: ignore[return-value]
        for each in among if is_comparable(value) else ():
            if each == value:
                if refusal and (reason := refusal(each)):
                    raise IllegalMove(reason)
                return each
        raise IllegalMove(f"{value!r} will not do as {name}. {suggest(value, map(str, among))}")

    def place(
        self,
        name: str,
        known: Collection[str],
        refusal: Refusal,
        near: Collection[str] | None = None,
        usual: Any = NEEDED,
        what: str = "territory",
    ) -> str:
        """One of the board's `known` places, unless `refusal` has a reason against it.

        `near` only spares a search of the whole board: `refusal` refuses whatever is not in it.
        """
        value = next(self._parts, None)
        if type(value) is not str or value not in known:
            return cast("str", self._unusual_place(value, name, known, refusal, near, usual, what))
        if reason := refusal(value):
            raise IllegalMove(reason)
        return value

    def amount(
        self, name: str, low: int, high: int, usual: Any = NEEDED, what: str = "", often: int = 0
    ) -> int:
        """A whole number. `what` names it in a refusal. A random one is `often` at most, if set."""
        value = next(self._parts, None)
        if type(value) is int and low <= value <= high:
            return value
        if value is None:
            value = self._left_out(name, range(low, high + 1), usual, False, often)
        return amount(value, low, high, what or name)

    def free(
        self,
        name: str,
        check: Callable[[Any], T],
        candidates: Callable[[], Sequence[Any]],
        usual: Any = NEEDED,
    ) -> T:
        """A part with too many values to list, such as a word. `check` raises `IllegalMove`."""
        value = next(self._parts, None)
        return check(self._left_out(name, candidates, usual, False) if value is None else value)

    def unread(self) -> bool:
        """Whether the answer has parts that no field took."""
        return any(part is not None for part in self._parts)

    def _unusual_place(
        self,
        value: Any,
        name: str,
        known: Collection[str],
        refusal: Refusal,
        near: Collection[str] | None,
        usual: Any,
        what: str,
    ) -> Any:
        if value is None:
            among = known if near is None else near
            value = self._left_out(name, lambda: _allowed(among, refusal), usual, True)
            if value is None:
                return None
        if not (isinstance(value, str) and value in known):
            raise IllegalMove(f"There is no {what} called {value!r}. {suggest(value, known)}")
        if reason := refusal(value):
            raise IllegalMove(reason)
        return str(value)

    def _left_out(self, name: str, options: Any, usual: Any, place: bool, often: int = 0) -> Any:
        """The value of a part that was not given. `options` is a range, or works them out."""
        if usual is NEEDED:
            raise IllegalMove(f"The answer lacks its {name}.")
        return usual


class Named(Form):
    """The parts come by name."""

    __slots__ = ("_named",)

    def __init__(self, parts: Mapping[str, Any]) -> None:
        super().__init__(())
        self._named = dict(parts)

    def unread(self) -> bool:
        return bool(self._named)

    def _left_out(self, name: str, options: Any, usual: Any, place: bool, often: int = 0) -> Any:
        value = self._named.pop(name, None)
        return super()._left_out(name, options, usual, place) if value is None else value


class AtRandom(Form):
    """The parts that are not given are drawn from chance."""

    __slots__ = ("_chance",)

    def __init__(self, parts: Sequence[Any], chance: Stream) -> None:
        super().__init__(parts)
        self._chance = chance

    def _left_out(self, name: str, options: Any, usual: Any, place: bool, often: int = 0) -> Any:
        values = options() if callable(options) else options
        if not values:
            return super()._left_out(name, options, usual, place)
        return self._chance.pick(values[: often + 1 - values[0]] if often else values)


class Reached(Exception):
    def __init__(self, field: Field) -> None:
        self.field = field


class Unfinished(Form):
    """Stops at the first part that is not given, or with `needed` at the first that must be."""

    __slots__ = ("_needed",)

    def __init__(self, parts: Sequence[Any], needed: bool) -> None:
        super().__init__(parts)
        self._needed = needed

    def _left_out(self, name: str, options: Any, usual: Any, place: bool, often: int = 0) -> Any:
        if self._needed and usual is not NEEDED:
            return usual
        raise Reached(Field(name, options() if callable(options) else options, usual, place))


def completions(fill: Callable[[Form], Any], parts: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """Every way to add the parts that are needed, such that the whole answer is legal."""
    try:
        fill(Unfinished(parts, needed=True))
    except Reached as reached:
        options = reached.field.options
    except IllegalMove:
        return
    else:
        yield parts
        return
    for option in options:
        yield from completions(fill, (*parts, option))


def _allowed(among: Collection[T], refusal: Refusal | None) -> list[T]:
    return [each for each in among if not (refusal and refusal(each))]


def is_comparable(answer: object) -> bool:
    """Arrays and tables answer `==` with more arrays, which `in` cannot use."""
    return not getattr(answer, "ndim", 0)


def amount(value: object, low: int, high: int, what: str) -> int:
    """Check a number in an answer."""
    number = value if type(value) is int else as_whole(value)
    if number is None or not low <= number <= high:
        allowed = str(low) if low == high else f"a whole number from {low} to {high}"
        raise IllegalMove(f"{what} must be {allowed}, not {value!r}.")
    return number
