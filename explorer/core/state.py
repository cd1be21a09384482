"""State: plain data in one section per board, with its secrets declared field by field."""

import marshal
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from math import isfinite
from types import MappingProxyType
from typing import Any, ClassVar, TypeVar

from explorer.core.chance import Stream
from explorer.core.errors import CannotFork, suggest
from explorer.core.params import Params
from explorer.core.words import listed

T = TypeVar("T")
Mask = Callable[[Any, int], Any]
Contents = dict[str, dict[str, Any]]  # each section's fields

ONLOOKER = -1  # a viewer who holds no seat, and so sees nobody's secrets


class Section:
    """One board's state: a dataclass of dicts, lists, tuples, text, numbers and None.

    Every field needs a default, so that games saved before it was added still open. Never keep a
    set: its order changes with the hash seed. `params`, `board` and `seats` are there for the
    methods, and are no part of the state.
    """

    __slots__ = ("__dict__", "board", "params", "seats", "side_board", "viewer")
    board: Any
    side_board: Any
    params: Params
    seats: range
    viewer: int

    COLUMNS: ClassVar[Mapping[str, str]] = {}  # what each key of standing() and start() means

    def use(self, params: Params, board: Any) -> None:
        """Take up a rule set: at the start, and whenever the rules change."""
        self.params, self.board = params, board

    def standing(self, seat: int) -> dict[str, Any]:
        """A seat's public figures, for `game.players()` and `run.rounds`."""
        return {}

    def standings(self, seats: range) -> list[dict[str, Any]]:
        """Every seat's `standing`, each in a new dict. Override it where one pass is quicker."""
        return [self.standing(seat) for seat in seats]

    def leads(self) -> list[tuple[bool, Any]]:
        """Optional, for a board that can be played alone: whether each seat still plays, and a
        value that ranks the seats as the built-in rule `strength` does, but sooner."""
        return []

    def start(self, seat: int) -> dict[str, Any]:
        """What a seat starts with, for `run.players`. Read once, after the set-up."""
        return self.standing(seat)

    def places(self) -> dict[str, dict[str, Any]]:
        """Columns of `game.territories()`, by territory."""
        return {}

    def faults(self) -> Iterator[str]:
        """What no rules at all could play on from. A user's rule that leaves one is stopped."""
        yield from ()

    def breaches(self) -> Iterator[str]:
        """What the rules as written never lead to, though a house rule may."""
        yield from ()

    def masks(self) -> Mapping[str, Mask]:
        """The secret fields."""
        kind: type = getattr(self, "UNMASKED", type(self))
        return _declared_masks(kind)

    def reshuffle(self, chance: Stream, seat: int | None) -> None:
        """Deal afresh, in place, all that the seat cannot see. None sees every seat's own things.

        What comes out must not depend on how the hidden things lay before.
        """
        if secrets := self.masks():
            raise CannotFork(
                f"This game cannot be played on in thought: nothing deals these secrets afresh: "
                f"{listed(secrets)}."
            )

    def window(self, seat: int) -> "Section":
        """The live section with its secrets masked. It shares the data, so it costs nothing."""
        if not self.masks():
            return self
        kind: type = type(self)
        masked = object.__new__(_masked_class(kind))
        masked.__dict__, masked.viewer = vars(self), seat
        return masked

    def read_only_copy(self, seat: int | None) -> "Section":
        """A copy that holds only what the seat may see, in containers that cannot be changed."""
        hidden = self.masks()
        copy: Section = object.__new__(getattr(self, "UNMASKED", type(self)))
        for name, value in vars(self).items():
            visible = hidden[name](value, seat) if seat is not None and name in hidden else value
            vars(copy)[name] = _read_only(visible)
        return copy

    def handle(self) -> Any:
        """What rules get as `table.<section>`."""
        return self


def secret(mask: Mask, factory: Callable[[], T]) -> T:
    """Declare a secret field. `mask(value, seat)` gives what that seat may see of it."""
    return field(default_factory=factory, metadata={"mask": mask})


def face_down(value: Any, seat: int) -> Any:
    """Nobody sees it; a pile shows only its height."""
    return [None] * len(value) if isinstance(value, list | tuple | str) else None


def own_only(by_seat: list[Any], seat: int) -> list[Any]:
    """A list with an entry for each seat, of which a seat sees its own."""
    return [
        value if holder == seat else face_down(value if isinstance(value, list) else None, seat)
        for holder, value in enumerate(by_seat)
    ]


def hidden_from(seat: int | None, by_seat: Sequence[T]) -> list[T]:
    """The entries of an `own_only` list that a seat cannot see."""
    return [value for holder, value in enumerate(by_seat) if seat not in (None, holder)]


def shuffle_together(chance: Stream, piles: Sequence[list[Any]]) -> None:
    """Gather these piles, and deal them out again at their old heights."""
    cards = sorted(card for pile in piles for card in pile)
    chance.shuffle(cards)
    for pile in piles:
        pile[:] = [cards.pop() for _ in pile]


def strays(what: str, given: Iterable[Any], known: Collection[Any]) -> Iterator[str]:
    """For `Section.faults`: the names or seats that do not exist."""
    for each in given:
        if each not in known:
            hint = f" {suggest(each, known)}" if isinstance(each, str) else ""
            yield f"There is no {what} {each!r}.{hint}"


def lacking(what: str, given: Collection[Any], wanted: Iterable[Any]) -> Iterator[str]:
    """For `Section.faults`: the entries that were deleted."""
    return (f"{each} has no entry in {what}." for each in wanted if each not in given)


@cache
def _declared_masks(kind: type) -> dict[str, Mask]:
    return {f.name: f.metadata["mask"] for f in fields(kind) if "mask" in f.metadata}


@cache
def _masked_class(kind: type) -> type[Section]:
    def reader(name: str, mask: Mask) -> property:
        return property(lambda self: mask(vars(self)[name], self.viewer))

    readers = {name: reader(name, mask) for name, mask in _declared_masks(kind).items()}
    return type(kind.__name__, (kind,), {"UNMASKED": kind, **readers})


def _read_only(value: Any) -> Any:
    if isinstance(value, dict):
        return MappingProxyType({key: _read_only(item) for key, item in value.items()})
    if isinstance(value, list | tuple):
        return tuple(map(_read_only, value))
    return value


# Plain data as immutable bytes, and back: a deep copy at C speed. Kept in memory, never in a file.
freeze: Callable[[Any], bytes] = marshal.dumps
thaw: Callable[[bytes], Any] = marshal.loads


@dataclass
class Core(Section):
    """What every game has: who plays, whose turn it is, and how it ended."""

    names: list[str] = field(default_factory=list)
    set_up: bool = False
    round: int = 0
    turns: int = 0
    seat: int | None = None  # whose turn it is
    active_board: str | None = None
    queue: list[tuple[str, int]] = field(default_factory=list)  # this round's turns to come
    outcome: str | None = None
    winners: tuple[int, ...] = ()
    leader: int | None = None
    tallies: dict[str, list[float]] = field(default_factory=dict)

    def standing(self, seat: int) -> dict[str, Any]:
        return {name: counts[seat] for name, counts in self.tallies.items()}

    def start(self, seat: int) -> dict[str, Any]:
        return {}

    def faults(self) -> Iterator[str]:
        for name, counts in self.tallies.items():
            if len(counts) != len(self.names) or not all(map(isfinite, counts)):
                yield f"The tally {name!r} must be a number for each seat, not {counts}."
