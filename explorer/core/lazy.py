"""Values whose module loads when they are first used, and work that is done a little at a time."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Later:
    """`Later(__name__, "picture.ART")()` is the value `ART` of that package's module `picture`."""

    package: str
    path: str

    def __call__(self) -> Any:
        module, _, name = self.path.rpartition(".")
        return getattr(import_module(f"{self.package}.{module}"), name)


def loader(package: str, homes: Mapping[str, str]) -> Callable[[str], Any]:
    """A package's `__getattr__`, given the module within it that defines each name."""

    def load(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return Later(package, f"{homes[name]}.{name}")()

    return load


def finished(work: Generator[Any, None, T]) -> T:
    """Run long work to its end."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        return stop.value  # type: ignore[no-any-return]
