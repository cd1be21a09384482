"""State: plain data in one section per board, with its secrets declared field by field."""

import marshal
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from types import MappingProxyType
from typing import Any, ClassVar, TypeVar

from explorer.core.chance import Stream
from explorer.core.params import Params

T = TypeVar("T")
Mask = Callable[[Any, int], Any]
Snapshot = Mapping[str, bytes]

ONLOOKER = -1  # a viewer who holds no seat, and so sees nobody's secrets


class Section:
    """One board's state: a dataclass of dicts, lists, tuples, text, numbers and None.

    Every field needs a default, so that games saved before it was added still open. Never keep a
    set: its order changes with the hash seed. `params` and `board` are there for the methods, and
    are no part of the state.
    """

    __slots__ = ("__dict__", "board", "params", "viewer")
    board: Any
    params: Params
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

    def start(self, seat: int) -> dict[str, Any]:
        """What a seat starts with, for `run.players`. Read once, after the set-up."""
        return self.standing(seat)

    def places(self) -> dict[str, dict[str, Any]]:
        """Columns of `game.territories()`, by territory."""
        return {}

    def faults(self) -> Iterator[str]:
        """What is wrong with this state. It must yield nothing at any step of any game."""
        yield from ()

    def reshuffle(self, chance: Stream, seat: int) -> None:
        """Deal afresh what the seat cannot see, so that a look-ahead learns no secret."""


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


@cache
def masks(kind: type) -> dict[str, Mask]:
    return {f.name: f.metadata["mask"] for f in fields(kind) if "mask" in f.metadata}


@cache
def _masked_class(kind: type) -> type[Section]:
    def reader(name: str, mask: Mask) -> property:
        return property(lambda self: mask(vars(self)[name], self.viewer))

    readers = {name: reader(name, mask) for name, mask in masks(kind).items()}
    return type(kind.__name__, (kind,), {"UNMASKED": kind, **readers})


def window(section: Section, seat: int) -> Section:
    """The live section with its secrets masked. It shares the data, so it costs nothing to keep."""
    kind: type = type(section)
    if not masks(kind):
        return section
    masked = object.__new__(_masked_class(kind))
    masked.__dict__ = vars(section)
    masked.viewer = seat
    return masked


def _read_only(value: Any) -> Any:
    if isinstance(value, dict):
        return MappingProxyType({key: _read_only(item) for key, item in value.items()})
    if isinstance(value, list | tuple):
        return tuple(map(_read_only, value))
    return value


def read_only_copy(section: Section, seat: int | None) -> Section:
    """A copy that holds only what the seat may see, in containers that cannot be changed."""
    kind: type = getattr(section, "UNMASKED", type(section))
    hidden = masks(kind)
    copy: Section = object.__new__(kind)
    for name, value in vars(section).items():
        visible = hidden[name](value, seat) if seat is not None and name in hidden else value
        vars(copy)[name] = _read_only(visible)
    return copy


# Plain data as immutable bytes, and back: a deep copy at C speed. Kept in memory, never in a file.
freeze: Callable[[Any], bytes] = marshal.dumps
thaw: Callable[[bytes], Any] = marshal.loads


class Camera:
    """Takes a snapshot at each step. A section that has not changed shares the last one's bytes."""

    def __init__(self, sections: Mapping[str, Section]) -> None:
        self._live = [(name, vars(section)) for name, section in sections.items()]
        self._last: dict[str, bytes] = {}
        self._at_rest: dict[str, Any] = {}  # copies, since comparing costs less than freezing

    def take(self, active: str | None) -> Snapshot:
        last, at_rest = self._last.copy(), self._at_rest
        for name, live in self._live:
            if name in at_rest:
                if live == at_rest[name]:
                    continue
                del at_rest[name]
            frozen = freeze(live)
            if frozen != last.get(name):
                last[name] = frozen
            elif name != active:
                at_rest[name] = thaw(frozen)
        self._last = last
        return last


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


@dataclass
class OwnState(Section):
    """The fields that a user added with `with_state`."""
