"""A rule set: a design and the values of its parameters, as one immutable value."""

from __future__ import annotations

import keyword
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from html import escape
from typing import TYPE_CHECKING, Any

from explorer.engine.book import How
from explorer.engine.design import Design
from explorer.engine.errors import RulesError, unknown
from explorer.engine.own import HOUSE_RULES, own_rule
from explorer.engine.params import Param, Params, Value, checked
from explorer.engine.plain import check_plain
from explorer.engine.rulebook import Rulebook
from explorer.engine.state import Section, freeze, thaw
from explorer.engine.words import shown

if TYPE_CHECKING:
    import pandas as pd

# Parameters are passed as keywords beside these arguments, and read as attributes of a mapping.
RESERVED = frozenset(
    {"name", "preset", "rules", "players", "names", "seed", "number", "games", "workers"}
    | {"metrics", "metric", "out", "client", "vary", "targets", "show", *dir(Params)}
)


class RuleSet:
    """The rules of a game. Every method that changes something returns a new rule set."""

    design: Design
    params: Params
    memo: dict[Any, Any]  # tables worked out from these rules, kept as long as they are

    def __init__(self, design: Design, values: Mapping[str, object] | None = None) -> None:
        defaults = {name: param.default for name, param in design.params.items()}
        params = Params(defaults | checked(design.params, values or {}))
        vars(self).update(design=design, params=params, memo={})
        for check in design.checks:
            check(self)

    @property
    def name(self) -> str:
        return self.design.name

    @property
    def changes(self) -> dict[str, Value]:
        """The parameters that differ from their defaults."""
        declared = self.design.params
        return {n: value for n, value in self.params.items() if value != declared[n].default}

    def tweak(self, /, preset: str | None = None, **values: object) -> RuleSet:
        """These rules with other values, on top of a named preset's if one is given."""
        presets = self.design.presets
        if preset is not None and preset not in presets:
            raise unknown(f"{self.name} preset", preset, presets)
        chosen = presets[preset].values if preset else {}
        return RuleSet(self.design, {**self.params, **chosen, **values})

    def describe(self) -> pd.DataFrame:
        """A row for each parameter: its value, default, what it may be, and what it does."""
        import pandas as pd

        rows = [
            (p.name, self.params[p.name], p.default, p.allowed, p.low, p.high, p.choices or None,
             p.group, p.ruling, p.setup, p.help)
            for p in self.design.params.values()
        ]  # fmt: skip
        columns = ["name", "value", "default", "allowed", "low", "high", "choices", "group"]
        table = pd.DataFrame(rows, columns=[*columns, "ruling", "setup", "help"], dtype=object)
        table = table.astype({"ruling": bool, "setup": bool})
        return table.set_index("name", drop=False).rename_axis(None)

    def rulebook(self, changes_from: RuleSet | None = None) -> Rulebook:
        """The rules in force, in words, with what differs from another rule set marked."""
        return Rulebook(self, changes_from)

    def on(self, event: str, function: Callable[..., None]) -> RuleSet:
        """Also run `function(table, event)` after each event of this kind."""
        if event not in self.design.events:
            raise unknown("event", event, self.design.events)
        return self._with_rule("on", event, function)

    def replace(self, rule: str, function: Callable[..., Any]) -> RuleSet:
        """Use this function in place of the named rule."""
        return self._with_rule("replace", self._known_rule(rule), function)

    def wrap(self, rule: str, function: Callable[..., Any]) -> RuleSet:
        """Put `function(original, ...)` round the named rule, which it may call."""
        return self._with_rule("wrap", self._known_rule(rule), function)

    def with_param(
        self,
        name: str,
        default: Value,
        low: float | None = None,
        high: float | None = None,
        *,
        choices: Sequence[Value] = (),
        help: str = "",
        setup: bool = False,
    ) -> RuleSet:
        """Add a parameter for your own rules to read as `table.params.<name>`."""
        _check_new_name(name, "parameter", {*RESERVED, *self.params})
        if type(default) not in (bool, int, float, str):
            raise RulesError(f"{name} needs a number, True, False or text, not {default!r}.")
        if isinstance(default, int | float) and not isinstance(default, bool) and not choices:
            low = min(0, default * 4) if low is None else low
            high = max(10, default * 4) if high is None else high
        param = Param(
            name, default, str(help), low, high, tuple(choices), HOUSE_RULES, setup=setup, own=True
        )
        param.check(default)
        return RuleSet(self.design.extend(params=[param]), self.params)

    def with_state(self, name: str, initial: Any) -> RuleSet:
        """Add a field of plain data for your own rules to keep as `table.state.<name>`."""
        _check_new_name(name, "field of state", {*dir(Section), *self.design.own_state})
        check_plain(initial, f"The starting value of {name}")
        own_state = {**self.design.own_state, name: thaw(freeze(initial))}
        return RuleSet(replace(self.design, own_state=own_state), self.params)

    def with_map(self, board: Any) -> RuleSet:
        """These rules on another map. Parameters that come from the map take its values."""
        if self.design.fit_map is None:
            raise RulesError(f"{self.design.title} cannot be played on another map.")
        design = replace(self.design.fit_map(self.design, board), own_map=True)
        same = {n for n, param in design.params.items() if param == self.design.params.get(n)}
        return RuleSet(design, {n: value for n, value in self.changes.items() if n in same})

    def _known_rule(self, name: str) -> str:
        if name not in vars(self.design.functions):
            raise unknown("rule", name, vars(self.design.functions))
        return name

    def _with_rule(self, how: How, target: str, function: Callable[..., Any]) -> RuleSet:
        added = [own_rule(how, target, function)]
        return RuleSet(self.design.extend(chapters=[added]), self.params)

    def _identity(self) -> tuple[object, ...]:
        design = self.design
        own = [(r.how, r.target, r.source, vars(r.function)) for r in design.rules if r.own]
        board = design.board.to_data() if design.own_map else None
        return self.name, dict(self.params), own, design.own_state, board

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RuleSet) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash((self.name, frozenset(self.params.items())))

    def __setattr__(self, name: str, value: object) -> None:
        raise RulesError("A rule set cannot be changed. Use rules.tweak(...) to get a new one.")

    def __reduce__(self) -> tuple[object, ...]:
        return RuleSet, (self.design, dict(self.params))

    def __repr__(self) -> str:
        changes = "".join(f", {name}={value!r}" for name, value in self.changes.items())
        own = "".join(f" + {rule.name}" for rule in self.design.rules if rule.own)
        return f"rules({self.name!r}{changes}){own}"

    def _repr_html_(self) -> str:
        declared = self.design.params
        lines = [
            f"{declared[name].title}: {shown(declared[name].default)} → {shown(value)}"
            for name, value in self.changes.items()
        ]
        lines += [f"Your rule {rule.name}" for rule in self.design.rules if rule.own]
        items = "".join(f"<li>{escape(line)}</li>" for line in lines)
        return f"<p><b>{escape(self.design.title)}</b>: {escape(self.design.about)}</p>" + (
            f"<ul>{items}</ul>" if items else f"<p>All {len(declared)} values as written.</p>"
        )


def checked_rules(rules: object) -> RuleSet:
    """Check an argument that must be a rule set."""
    if isinstance(rules, RuleSet):
        return rules
    example = rules if isinstance(rules, str) else "risk"
    raise RulesError(f"Expected a rule set, such as rx.rules({example!r}), not {rules!r}.")


def _check_new_name(name: str, what: str, taken: set[str]) -> None:
    if not (isinstance(name, str) and name.isidentifier()) or keyword.iskeyword(name):
        raise RulesError(f"{name!r} cannot name a {what}. Use letters, digits and underscores.")
    if name in taken or name.startswith("_"):
        raise RulesError(f"The name {name!r} is taken. Choose another for your {what}.")
