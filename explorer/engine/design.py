"""A design: everything about a rule set except the values of its parameters.

Games are written by extending and merging designs. This is for the package's own games; users
change a rule set through `RuleSet`'s methods.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from hashlib import sha256
from types import ModuleType
from typing import TYPE_CHECKING, Any

from explorer.engine.book import Rule, functions, in_force
from explorer.engine.bots import Strategy
from explorer.engine.events import EventType
from explorer.engine.own import Inert
from explorer.engine.params import Param, Value
from explorer.engine.state import Section, freeze, thaw

if TYPE_CHECKING:
    from explorer.engine.ruleset import RuleSet

Check = Callable[["RuleSet"], None]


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
    bots: Mapping[str, Strategy] = field(default_factory=dict)
    support: Mapping[str, Param] = field(default_factory=dict)  # what can aid a side in battle
    seat_counts: range = range(2, 7)
    default_seats: int = 4
    seat_names: tuple[str, ...] = ()
    outsiders: Mapping[int | None, str] = field(default_factory=dict)  # owners without a seat
    board: Any = None
    fit_map: Callable[[Design, Any], Design] | None = None  # takes a map, or its `to_data()`
    own_map: bool = False
    own_state: Mapping[str, Any] = field(default_factory=dict)
    built_in: Mapping[str, Callable[..., Any]] = field(default_factory=dict)  # replaced or not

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
            setup=self.setup + other.setup,
            turns={**self.turns, **other.turns},
            outsiders={**self.outsiders, **other.outsiders},
            board=self.board or other.board,
            fit_map=self.fit_map or other.fit_map,
        )

    @cached_property
    def functions(self) -> ModuleType:
        return functions(self.rules)

    @cached_property
    def listeners(self) -> Mapping[str, tuple[Callable[..., None], ...]]:
        found: dict[str, tuple[Callable[..., None], ...]] = {}
        for rule in self.rules:
            if rule.how == "on":
                found[rule.target] = (*found.get(rule.target, ()), rule.function)
        return found

    @cached_property
    def own_rules(self) -> tuple[Rule, ...]:
        return tuple(rule for rule in self.rules if rule.own)

    @cached_property
    def map_key(self) -> str:
        """Equal for equal maps, wherever each came from."""
        data = self.board.to_data() if hasattr(self.board, "to_data") else None
        return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()

    def check_playable(self) -> None:
        """Refuse to play under a rule that came from a file, and was not given again."""
        for rule in self.own_rules:
            if isinstance(rule.function, Inert):
                rule.function()

    def new_sections(self) -> dict[str, Section]:
        sections = {name: kind() for name, kind in self.sections.items()}
        if self.own_state:
            vars(sections["state"]).update(thaw(freeze(dict(self.own_state))))
        return sections

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}
