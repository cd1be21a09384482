"""Values that many games share, such as a board, and which therefore refuse every change."""

from types import ModuleType
from typing import Any, NoReturn, TypeVar

from explorer.core.errors import RulesError

K = TypeVar("K")
V = TypeVar("V")


def refuse(*_: Any, **__: Any) -> NoReturn:
    raise RulesError(
        "The board, its prices and the rules are shared by every game, so they cannot be changed. "
        "Keep what changes during a game in table.state (rules.with_state), and wrap the rules "
        "that should heed it. For all games, use rules.tweak(...), rules.replace(...), or "
        "rules.with_map(...) with an edited rx.map_template(...)."
    )


class FixedDict(dict[K, V]):
    """A dict to read. Copies of it are ordinary dicts."""

    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = refuse
    clear = pop = popitem = setdefault = update = refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def fixed(value: Any) -> Any:
    """Plain data with its dicts fixed and its lists as tuples, all the way down."""
    kind = type(value)
    if kind is dict:
        return FixedDict({key: fixed(item) for key, item in value.items()})
    if kind is list or kind is tuple:
        return tuple([fixed(item) for item in value])
    return frozenset(value) if kind is set else value


def loose(value: Any) -> Any:
    """A copy of fixed data that is free to edit: dicts and lists, as JSON gives them."""
    if isinstance(value, dict):
        return {key: loose(item) for key, item in value.items()}
    return [loose(item) for item in value] if isinstance(value, tuple | list) else value


class _Sealing(type):
    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        made = super().__call__(*args, **kwargs)
        object.__setattr__(made, "_sealed", True)
        return made


class Fixed(metaclass=_Sealing):
    """An object whose attributes are set by `__init__`, and never again.

    Public attributes pass through `fixed`, so build each whole before assigning it. Private ones
    stay as they are, and may be caches.
    """

    _sealed = False
    __delattr__ = refuse

    def __setattr__(self, name: str, value: Any) -> None:
        if self._sealed:
            refuse()
        object.__setattr__(self, name, value if name.startswith("_") else fixed(value))


class FixedModule(ModuleType):
    __setattr__ = __delattr__ = refuse
