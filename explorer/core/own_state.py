"""The fields that a user declared, which rules reach as `table.state`."""

from collections.abc import Iterator, Mapping
from math import isfinite
from typing import Any, NamedTuple, NoReturn

from explorer.core.errors import suggest
from explorer.core.state import Mask, Section, freeze, own_only, strays, thaw

# Notes that are kept among the fields, and that no player sees. No field's name begins with "_".
DECKS = "_decks"  # what `table.shuffle` has mixed, by which secrets are dealt afresh
ASIDE = "_aside"  # by deck, the cards that the set-up left out of the game


class OwnField(NamedTuple):
    initial: Any
    per_seat: bool = False
    secret: bool = False

    @property
    def is_standing(self) -> bool:
        return self.per_seat and not self.secret and type(self.initial) in (int, float)

    def fresh(self, seats: int) -> Any:
        frozen = freeze(self.initial)
        return [thaw(frozen) for _ in range(seats)] if self.per_seat else thaw(frozen)


class Fields:
    """Shares the section's data and none of its methods, so a field may be called anything."""

    def __getattr__(self, name: str) -> NoReturn:
        known = [each for each in vars(self) if each[0] != "_"]
        raise AttributeError(f"table.state has no field {name!r}. {suggest(name, known)}")


class _MaskedFields:
    __slots__ = ("_masks", "_seat", "_values")

    def __init__(self, values: dict[str, Any], masks: Mapping[str, Mask], seat: int) -> None:
        self._values, self._masks, self._seat = Fields(), masks, seat
        self._values.__dict__ = values

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._values, name)
        return self._masks[name](value, self._seat) if name in self._masks else value


class OwnState(Section):
    __slots__ = ("declared",)
    declared: Mapping[str, OwnField]

    def standing(self, seat: int) -> dict[str, Any]:
        values = vars(self)
        return {name: values[name][seat] for name, f in self.declared.items() if f.is_standing}

    def places(self) -> dict[str, dict[str, Any]]:
        """A public dict by territory is a column."""
        names, secrets = getattr(self.board, "neighbors", ()), self.masks()
        columns = {
            field: value
            for field, value in vars(self).items()
            if isinstance(value, Mapping) and value and field not in secrets
            if any(key in names for key in value)
        }
        if not columns:
            return {}
        return {name: {field: each.get(name) for field, each in columns.items()} for name in names}

    def faults(self) -> Iterator[str]:
        yield from strays("field", (n for n in vars(self) if n[0] != "_"), self.declared)
        land = getattr(self.board, "neighbors", ())
        for name, field in self.declared.items():
            value = vars(self)[name]
            if name == "owner" and land and type(value) is dict and not field.per_seat:
                yield from strays("territory", value, land)
                seats = {each for each in value.values() if type(each) is int and each >= 0}
                yield from strays("seat", seats, self.seats)
            if field.per_seat and (type(value) is not list or len(value) != len(self.seats)):
                yield (
                    f"table.state.{name} must stay a list with an entry for each seat, not "
                    f"{value!r}. Change table.state.{name}[seat]."
                )
            elif field.is_standing:
                for seat, each in enumerate(value):
                    if type(each) not in (int, float) or not isfinite(each):
                        yield f"table.state.{name}[{seat}] must be a number, not {each!r}."

    def masks(self) -> Mapping[str, Mask]:
        fields = self.declared.items()
        return {name: own_only if f.per_seat else _unseen for name, f in fields if f.secret}

    def reshuffle(self, chance: object, seat: int | None) -> None:
        """The rule `redeal` does that, since a user may have to replace it."""

    def window(self, seat: int) -> Section:
        if not self.masks():
            return self
        masked = OwnState()
        masked.__dict__, masked.declared, masked.viewer = vars(self), self.declared, seat
        return masked

    def read_only_copy(self, seat: int | None) -> Section:
        copy: Any = Section.read_only_copy(self, seat)
        copy.declared = self.declared
        copy.__dict__ = {name: value for name, value in vars(copy).items() if name[0] != "_"}
        return copy  # type: ignore[no-any-return]

    def handle(self) -> Any:
        if hasattr(self, "viewer"):
            return _MaskedFields(vars(self), self.masks(), self.viewer)
        fields = Fields()
        fields.__dict__ = vars(self)
        return fields


def _unseen(value: Any, seat: int) -> Any:
    """A pile shows its height, and anything else nothing."""
    return [None] * len(value) if isinstance(value, list | tuple) else None


# A property wins over a field of the same name, such as "start", where a method would lose.
for _name in dir(OwnState):
    if not _name.startswith("_") and callable(_method := getattr(OwnState, _name)):
        setattr(OwnState, _name, property(_method.__get__))
