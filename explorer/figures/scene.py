"""How a game's boards are drawn: each section of state has its picture in a module of its name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any, NamedTuple

from explorer.engine.events import Event
from explorer.engine.ruleset import RuleSet
from explorer.engine.view import View
from explorer.figures.spec import Spec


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


def plug_ins(package: str, rules: RuleSet) -> dict[str, ModuleType]:
    """The modules of a package that are named after this game's sections, or after the game."""
    names = dict.fromkeys([*rules.design.turns, *rules.design.sections, rules.name])
    own = [name for name in names if name not in ("core", "state")]
    return {n: import_module(f"{package}.{n}") for n in own if find_spec(f"{package}.{n}")}


class Pictures(dict[str, Picture]):
    """A rule set's pictures by board, with whatever its other parts draw over them."""

    def __init__(self, rules: RuleSet) -> None:
        modules = plug_ins("explorer.figures", rules)
        super().__init__({n: m.PICTURE for n, m in modules.items() if hasattr(m, "PICTURE")})
        self._overlays = [getattr(module, "OVERLAYS", {}) for module in modules.values()]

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
