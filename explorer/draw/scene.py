"""How a game's boards are drawn: what a picture is given, and what a game hands over."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from explorer.core.events import Event
from explorer.core.lazy import Later
from explorer.core.rules import Rules
from explorer.core.view import View
from explorer.draw.printed import Part
from explorer.draw.spec import Spec


class Mark(NamedTuple):
    """A place lit up for a person: one that they may click, or have `chosen`."""

    label: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Scene:
    """What to draw. The view holds only what the viewer may see."""

    view: View
    event: Event | None = None  # the step that led here
    marks: Mapping[Any, Mark] = field(default_factory=dict)
    small: bool = False  # a thumbnail of about 200 pixels beside the active board
    extra: Any = None  # from the control of the question, such as a word being tried


@dataclass(frozen=True)
class Picture:
    """A board's drawing. A point's `customdata` is the place that a click on it reports."""

    title: str
    draw: Callable[[Scene], Spec]
    columns: tuple[str, ...]  # of the standing, for the players' table; the first is charted
    wide: bool = False  # about twice as wide as high, so the controls go beneath it


@dataclass(frozen=True)
class Art:
    """What a game draws. Name a board after its turn, so that it comes forward on that turn."""

    pictures: Mapping[str, Picture] = field(default_factory=dict)
    overlays: Mapping[str, Callable[[Scene, Spec], None]] = field(default_factory=dict)  # by board
    plates: tuple[Callable[[Rules], Iterable[Part]], ...] = ()  # the rulebook's maps and tables
    kit: Later | None = None  # a function from the rules to a `Kit`


class Pictures(dict[str, Picture]):
    """A rule set's pictures by board, with whatever its other parts draw over them."""

    def __init__(self, rules: Rules) -> None:
        arts: list[Art] = [load() for load in rules.design.art]
        super().__init__({name: each for art in arts for name, each in art.pictures.items()})
        if own := [name for name, each in rules.design.own_state.items() if each.is_standing]:
            first = next(iter(self))
            self[first] = replace(self[first], columns=(*self[first].columns, *own))
        self._overlays = [art.overlays for art in arts]

    def draw(self, board: str, scene: Scene) -> Spec:
        spec = self[board].draw(scene)
        for overlays in self._overlays:
            if board in overlays:
                overlays[board](scene, spec)
        return spec

    def active(self, view: View) -> str:
        """The board whose turn it is, or else the widest."""
        if (board := view.core.active_board) and board in self:
            return board
        return max(self, key=lambda name: self[name].wide)
