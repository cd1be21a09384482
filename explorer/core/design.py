"""A design: everything about a rule set except the values of its parameters.

Games are written by extending and merging designs. This is for the package's own games; users
change a rule set through `RuleSet`'s methods.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from hashlib import sha256
from types import ModuleType
from typing import Any, NamedTuple

from explorer.core.book import Rule, functions, in_force, listeners
from explorer.core.events import EventType
from explorer.core.fixed import FixedDict
from explorer.core.own import HOUSE_RULES, Inert
from explorer.core.own_state import OwnField
from explorer.core.params import Param, Value
from explorer.core.state import Section

HOW_TO_PLAY = "How to play"  # the chapter of an own game's rules, as against its house rules
_OF_AN_OWN_GAME = ("set_up", "turn", "plays", "strength", "redeal")

Check = Callable[[Any], None]  # of a rule set
Loader = Callable[[], Any]


@dataclass(frozen=True)
class Turn:
    """A turn on one board: the rule that plays it, and the rule that says who still takes it."""

    title: str
    rule: str
    plays: str


@dataclass(frozen=True)
class Preset:
    """Named values for several parameters."""

    help: str
    values: Mapping[str, Value]

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", FixedDict(self.values))


class OwnGame(NamedTuple):
    """What a user's own game is made from, beside their rules, parameters and state."""

    name: str
    title: str
    about: str
    fewest: int
    most: int


@dataclass(frozen=True, eq=False)
class Design:
    name: str = ""
    title: str = ""
    about: str = ""
    params: Mapping[str, Param] = field(default_factory=dict)
    featured: tuple[str, ...] = ()  # the parameters that matter most
    presets: Mapping[str, Preset] = field(default_factory=dict)
    checks: tuple[Check, ...] = ()  # each raises RulesError for values that cannot go together
    rules: tuple[Rule, ...] = ()
    events: Mapping[str, EventType] = field(default_factory=dict)
    sections: Mapping[str, type[Section]] = field(default_factory=dict)
    setup: tuple[str, ...] = ()  # the rules that set the game up, in order
    turns: Mapping[str, Turn] = field(default_factory=dict)  # by board, in the order of a round
    outcomes: tuple[str, ...] = ()  # ways of winning that reports list even if none occurs
    bots: Mapping[str, Any] = field(default_factory=dict)  # each a `bots.Strategy`
    support: Mapping[str, Param] = field(default_factory=dict)  # what can aid a side in battle
    seat_counts: range = range(2, 7)
    default_seats: int = 4
    slowness: float = 1.0  # of an event, against one of Risk, where work is counted and not timed
    seat_names: tuple[str, ...] = ()
    outsiders: Mapping[int | None, str] = field(default_factory=dict)  # owners without a seat
    board: Any = None
    # Puts the design on a board, given as a path, an uploaded `File`, a board or its `to_data()`.
    fit_map: Callable[[Design, Any], Design] | None = None
    map_rows: Callable[[Any], Iterable[Sequence[Any]]] | None = None  # a rule set's board, to edit
    map_names: Mapping[str, str] = field(default_factory=dict)  # titles of what `fit_map` knows
    words: Callable[[Any], list[str]] | None = None  # a rule set's word list
    own_map: bool = False  # whether a user gave the board, or a side board
    # By section: a user's boards for the parts of a game that are not played on `board`.
    side_boards: Mapping[str, Any] = field(default_factory=dict)
    own_game: OwnGame | None = None
    own_state: Mapping[str, OwnField] = field(default_factory=dict)
    built_in: Mapping[str, Callable[..., Any]] = field(default_factory=dict)  # replaced or not

    # What a game hands to the layers beneath this one. A variant adds to those of its base.
    art: tuple[Loader, ...] = ()  # each gives a `draw.scene.Art`
    screens: tuple[Loader, ...] = ()  # each an `app.screen.Screen`
    workbenches: tuple[Loader, ...] = ()  # each a `record.workbench.Workbench`
    odds: Mapping[str, Loader] = field(default_factory=dict)  # by the name in `rx.odds`
    # By the same names: what those odds take for granted, as `odds.exactness.Assumption`s.
    assumptions: Mapping[str, Loader] = field(default_factory=dict)

    written: Design | None = None  # as it was before any user's change
    stock: Callable[[], Design] | None = None  # finds that again, if it ships with the package

    def __post_init__(self) -> None:
        if self.own_game:
            rules = [
                replace(rule, chapter=HOW_TO_PLAY)
                if rule.chapter == HOUSE_RULES
                and rule.how == "replace"
                and rule.target in _OF_AN_OWN_GAME
                else rule
                for rule in self.rules
            ]
            params = {
                name: replace(param, group=self.title) if param.group == HOUSE_RULES else param
                for name, param in sorted(self.params.items(), key=lambda each: not each[1].own)
            }
            vars(self).update(rules=tuple(rules), params=params)
        for each in fields(self):
            if type(value := getattr(self, each.name)) is dict:
                object.__setattr__(self, each.name, FixedDict(value))

    def extend(
        self,
        *,
        params: Iterable[Param] = (),
        defaults: Mapping[str, Value] | None = None,
        rulings: Iterable[str] = (),
        without: Iterable[str] = (),
        chapters: Iterable[Iterable[Rule]] = (),
        events: Iterable[EventType] = (),
        sections: Mapping[str, type[Section]] | None = None,
        support: Iterable[Param] = (),
        checks: Iterable[Check] = (),
        art: Iterable[Loader] = (),
        screens: Iterable[Loader] = (),
        workbenches: Iterable[Loader] = (),
        odds: Mapping[str, Loader] | None = None,
        assumptions: Mapping[str, Loader] | None = None,
        **replaced: Any,
    ) -> Design:
        """A design with these additions, less some parameters, and with other fields replaced."""
        dropped = set(without)
        declared = {name: param for name, param in self.params.items() if name not in dropped}
        declared |= {param.name: param for param in params}
        for name, default in (defaults or {}).items():
            declared[name] = replace(declared[name], default=default)
        for name in rulings:
            declared[name] = replace(declared[name], ruling=True)
        added = [rule for chapter in chapters for rule in chapter]
        built_in = {r.target: r.function for r in added if r.how == "replace" and not r.own}
        return replace(
            self,
            params=declared,
            rules=in_force([*self.rules, *added]),
            built_in={**self.built_in, **built_in},
            events={**self.events, **{event.kind: event for event in events}},
            sections={**self.sections, **(sections or {})},
            support={**self.support, **{param.name: param for param in support}},
            checks=tuple(dict.fromkeys([*self.checks, *checks])),
            art=(*self.art, *art),
            screens=(*self.screens, *screens),
            workbenches=(*self.workbenches, *workbenches),
            odds={**self.odds, **(odds or {})},
            assumptions={**self.assumptions, **(assumptions or {})},
            **replaced,
        )

    def merge(self, other: Design) -> Design:
        """Both games side by side. Bots and presets stay this one's, to be replaced."""
        return self.extend(
            params=other.params.values(),
            chapters=[other.rules],
            events=other.events.values(),
            sections=other.sections,
            support=other.support.values(),
            checks=other.checks,
            art=other.art,
            screens=other.screens,
            workbenches=other.workbenches,
            odds=other.odds,
            assumptions=other.assumptions,
            setup=self.setup + other.setup,
            turns={**self.turns, **other.turns},
            outsiders={**self.outsiders, **other.outsiders},
            board=self.board or other.board,
            fit_map=self.fit_map or other.fit_map,
            map_rows=self.map_rows or other.map_rows,
            map_names={**self.map_names, **other.map_names},
            words=self.words or other.words,
        )

    def finished(self) -> Design:
        """The design as a rule set holds it. Whatever is made from it knows what it was."""
        if self.written:
            return self
        design = replace(self)
        object.__setattr__(design, "written", design)
        return design

    @cached_property
    def functions(self) -> ModuleType:
        return self.guarded_functions if self.own_rules else functions(self.rules)

    @cached_property
    def guarded_functions(self) -> ModuleType:
        return functions(self.rules, guarded=True)

    @cached_property
    def listeners(self) -> Mapping[str, tuple[Callable[..., None], ...]]:
        return FixedDict(listeners(self.rules))

    @cached_property
    def own_rules(self) -> tuple[Rule, ...]:
        return tuple(rule for rule in self.rules if rule.own)

    @cached_property
    def house_rules(self) -> tuple[Rule, ...]:
        """The user's rules, less those that make up a game of their own."""
        return tuple(rule for rule in self.own_rules if rule.chapter == HOUSE_RULES)

    @property
    def own_boards(self) -> list[Any]:
        """The boards that a user gave."""
        if not self.side_boards:
            return [self.board] * self.own_map
        sides = [self.side_boards[section] for section in sorted(self.side_boards)]
        return [self.board] * (self.board is not (self.written or self).board) + sides

    @property
    def map_name(self) -> str:
        return str(getattr((self.own_boards or [self.board])[0], "name", self.title))

    def map_data(self) -> dict[str, Any] | None:
        """The user's boards as files keep them, and as `fit_map` takes them back."""
        parts = [board.to_data() for board in reversed(self.own_boards)]
        return {key: value for part in parts for key, value in part.items()} or None

    @cached_property
    def map_key(self) -> str:
        """Equal for equal maps, wherever each came from."""
        data = self.map_data() or (self.board.to_data() if hasattr(self.board, "to_data") else None)
        return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()

    def has_boards_of(self, other: Design) -> bool:
        same = self.board is other.board and self.side_boards == other.side_boards
        return same or self.map_key == other.map_key

    def check_playable(self) -> None:
        """Refuse to play under a rule that came from a file, and was not given again."""
        for rule in self.own_rules:
            if isinstance(rule.function, Inert):
                rule.function()

    @cached_property
    def columns(self) -> Mapping[str, str]:
        """What each figure of a seat's standing means."""
        own = {n: f"The player's {n}." for n, field in self.own_state.items() if field.is_standing}
        stock = {n: text for kind in self.sections.values() for n, text in kind.COLUMNS.items()}
        return FixedDict(stock | own)

    def __reduce_ex__(self, protocol: Any) -> Any:
        """A stock design goes to a worker by name, which spares sending and rebuilding its map."""
        if self.stock and self is self.written:
            return self.stock, ()
        return super().__reduce_ex__(protocol)

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}
