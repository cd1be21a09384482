"""What a game tells the designer's tools: how its positions are edited, and what to warn of."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from explorer.core.design import Design
from explorer.core.view import View

if TYPE_CHECKING:
    from explorer.core.rules import Rules

Owners = Mapping[str, int | None]  # None is whoever holds what no player does


@dataclass(frozen=True)
class Caution:
    """Finds one way in which rules defeat themselves for so many players, and says it.

    It is silent if a user has changed one of the rules that it `assumes`. A later section's
    caution takes the place of an earlier one's with the same name.
    """

    find: Callable[[Rules, int], str | None]
    assumes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Workbench:
    cautions: tuple[Caution, ...] = ()
    # Each place's owner and armies. A place that takes no armies has None.
    holdings: Callable[[View], Mapping[str, tuple[int | None, int | None]]] | None = None
    # Changes the state in place, with whatever must follow. `Section.faults` judges the result.
    occupy: Callable[[View, Owners, Mapping[str, Any]], None] | None = None
    # What must follow on this board from an edit of any other.
    settle: Callable[[View], None] | None = None
    nobody: str = "Neutral"  # what the owner None is called
    purses: Callable[[View], list[int]] | None = None  # the state's own list of cash by seat
    money: str = "${:,}"


def holdings_of(section: str) -> Callable[[View], dict[str, tuple[int | None, int | None]]]:
    """The holdings of a section whose `places` has them."""
    return lambda view: {
        name: (row["owner"], row["armies"]) for name, row in view.sections[section].places().items()
    }


def workbenches(design: Design) -> list[Workbench]:
    return [load() for load in design.workbenches]
