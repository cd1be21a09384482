"""A position as it can be read: by rules, bots, figures and tables."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from explorer.core.state import Core, Section, Snapshot, freeze, read_only_copy, thaw, window

if TYPE_CHECKING:
    from explorer.core.rules import Rules


class View:
    """A position. Each board's state is an attribute: `view.risk`, `view.monopoly`.

    `params` has the parameters' values, `rules` the rules by name, and `board` the map.
    `viewer` is the seat whose secrets are visible, or None when all are.
    """

    core: Core

    def __init__(
        self, rule_set: Rules, sections: Mapping[str, Section], viewer: int | None = None
    ) -> None:
        self.viewer = viewer
        self.sections = dict(sections)
        for name, section in sections.items():
            setattr(self, name, section)
        self.seats = range(len(self.core.names))
        self._use(rule_set)

    def _use(self, rule_set: Rules) -> None:
        self.rule_set = rule_set
        self.params = rule_set.params
        self.rules = rule_set.design.functions
        self.board = rule_set.design.board
        for section in self.sections.values():
            section.use(self.params, self.board)

    @property
    def round(self) -> int:
        return self.core.round

    def name(self, seat: int | None) -> str:
        """A player's name. Pieces that belong to no seat go by the name that their game gives."""
        if seat is not None and seat in self.seats:
            return self.core.names[seat]
        return self.rule_set.design.outsiders.get(seat, "Nobody")

    def in_play(self, seat: int) -> bool:
        """Whether the seat still takes a turn on any board."""
        for turn in self.rule_set.design.turns.values():
            if getattr(self.rules, turn.plays)(self, seat):
                return True
        return False

    def standing(self, seat: int) -> dict[str, Any]:
        """A seat's public figures on every board, then its tallies."""
        boards = sorted(self.sections.values(), key=lambda section: section is self.core)
        return {key: value for board in boards for key, value in board.standing(seat).items()}

    def faults(self) -> Iterator[str]:
        for section in self.sections.values():
            yield from section.faults()

    def window(self, seat: int) -> View:
        """A live view for a built-in bot: secrets masked, nothing copied."""
        return View(self.rule_set, {n: window(s, seat) for n, s in self.sections.items()}, seat)

    def seen_by(self, seat: int | None) -> View:
        """A read-only copy that holds only what the seat may see."""
        copies = {name: read_only_copy(section, seat) for name, section in self.sections.items()}
        view = View(self.rule_set, copies, seat)
        view.rules = self.rule_set.design.guarded_functions
        return view

    def snapshot(self) -> Snapshot:
        return {name: freeze(vars(section)) for name, section in self.sections.items()}

    if TYPE_CHECKING:

        def __getattr__(self, section: str) -> Any: ...


def restore(rule_set: Rules, snapshot: Snapshot) -> dict[str, Section]:
    """Fresh sections that hold a snapshot's state. Fields that it lacks keep their defaults."""
    sections = rule_set.design.new_sections()
    for name, section in sections.items():
        # In a dict of their own, Python 3.11 finds the fields three times as fast.
        section.__dict__ = {**vars(section), **(thaw(snapshot[name]) if name in snapshot else {})}
    return sections
