"""A position as it can be read: by rules, bots, figures and tables."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, cast

from explorer.core.own_state import OwnState
from explorer.core.rules import Rules
from explorer.core.state import Contents, Core, Section, freeze


class View:
    """A position. Each board's state is an attribute: `view.risk`, `view.monopoly`.

    `params` has the parameters' values, `rules` the rules by name, and `board` the map.
    `viewer` is the seat whose secrets are visible, or None when all are.
    """

    core: Core
    _standings: list[dict[str, Any]] | None = None  # while `strengths` has them at hand

    def __init__(
        self, rule_set: Rules, sections: Mapping[str, Section], viewer: int | None = None
    ) -> None:
        self.viewer = viewer
        self.sections = dict(sections)
        self.seats = range(len(vars(sections["core"])["names"]))
        for name, section in sections.items():
            section.seats = self.seats
            setattr(self, name, section.handle())
        self._use(rule_set)

    def _use(self, rule_set: Rules) -> None:
        self.rule_set = rule_set
        self.params = rule_set.params
        self.rules = rule_set.design.functions
        self.board = rule_set.design.board
        sides = rule_set.design.side_boards
        for name, section in self.sections.items():
            section.side_board = sides.get(name) if sides else None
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
        if self._standings:
            return self._standings[seat]
        boards = sorted(self.sections.values(), key=lambda section: section is self.core)
        return {key: value for board in boards for key, value in board.standing(seat).items()}

    def strengths(self, standings: list[dict[str, Any]]) -> list[Any]:
        """The rule `strength` for each seat, which is spared working out these standings again."""
        strength, self._standings = self.rules.strength, standings
        strengths = [strength(self, seat) for seat in self.seats]
        self._standings = None
        return strengths

    def territories(self) -> dict[str, dict[str, Any]]:
        """A row for each territory, with the columns of every board."""
        rows: dict[str, dict[str, Any]] = {}
        for section in self.sections.values():
            for name, columns in section.places().items():
                rows[name] = (rows.get(name) or {"territory": name}) | columns
        return rows

    def faults(self) -> Iterator[str]:
        """All that the rules as written could not have led to."""
        for section in self.sections.values():
            yield from section.faults()
            yield from section.breaches()

    def window(self, seat: int) -> View:
        """A live view for a built-in bot: secrets masked, nothing copied."""
        return View(self.rule_set, {n: s.window(seat) for n, s in self.sections.items()}, seat)

    def seen_by(self, seat: int | None) -> View:
        """A read-only copy that holds only what the seat may see."""
        copies = {name: section.read_only_copy(seat) for name, section in self.sections.items()}
        view = View(self.rule_set, copies, seat)
        view.rules = self.rule_set.design.guarded_functions
        return view

    def contents(self) -> Contents:
        """The live state as plain data."""
        return {name: vars(section) for name, section in self.sections.items()}

    def snapshot(self) -> bytes:
        return freeze(self.contents())

    if TYPE_CHECKING:

        def __getattr__(self, section: str) -> Any: ...


def restore(rule_set: Rules, contents: Contents) -> dict[str, Section]:
    """Sections that hold these very contents. Fields that they lack keep their defaults."""
    sections = {name: kind() for name, kind in rule_set.design.sections.items()}
    for name, section in sections.items():
        # In a dict of their own, Python 3.11 finds the fields three times as fast.
        section.__dict__ = {**vars(section), **contents.get(name, {})}
    declare_own_state(rule_set, sections)
    return sections


def declare_own_state(rule_set: Rules, sections: Mapping[str, Section]) -> None:
    own, seats = cast("OwnState", sections["state"]), len(vars(sections["core"])["names"])
    own.declared = rule_set.design.own_state
    for name, field in own.declared.items():
        if name not in vars(own):
            vars(own)[name] = field.fresh(seats)
