"""A rule set as a designer holds it: to change, to read as a rulebook, and to keep in a file."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from explorer.core import own
from explorer.core.book import How, Rule
from explorer.core.contrast import counterparts, with_settings
from explorer.core.design import Design
from explorer.core.errors import RulesError, warn_user
from explorer.core.files import PathLike
from explorer.core.own_state import OwnField
from explorer.core.params import Value
from explorer.core.plain import plain
from explorer.core.rules import Rules, checked_rules
from explorer.core.seating import checked_players
from explorer.core.words import shown
from explorer.record import listing
from explorer.record.cautions import cautions
from explorer.record.rulebook import Rulebook

if TYPE_CHECKING:
    import pandas as pd


class RuleSet(Rules):
    """The rules of a game. Every method that changes something returns a new rule set."""

    @property
    def words(self) -> list[str]:
        """The word list of a game that has one: sorted, in capitals, as it was read."""
        if self.design.words is None:
            raise AttributeError(f"{self.design.title} has no word list.")
        return self.design.words(self)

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
        return Rulebook(self, None if changes_from is None else checked_rules(changes_from))

    def warnings(self, players: int | None = None) -> list[str]:
        """The ways in which these rules defeat themselves, with so many players."""
        return list(cautions(self, len(checked_players(self, players))))

    def save(self, path: PathLike) -> Path:
        """Write what differs from the built-in rule set as TOML, for `rx.load_rules`.

        Your comments stay: those of the file that it came from, and of the one that it replaces.
        """
        from explorer.record.rulefile import write_rules

        return write_rules(self, path)

    def list_rules(self) -> pd.DataFrame:
        """A row for each rule that `replace` and `wrap` take: its signature, text and source."""
        return listing.rules_table(self)

    def list_events(self) -> pd.DataFrame:
        """A row for each event that `on` takes: its fields, its meaning, and who listens."""
        return listing.events_table(self)

    def source(self, name: str) -> str:
        """The code of a rule with whatever wraps it, or of an event's listeners."""
        return listing.source(self, name)

    def on(self, event: str, function: Callable[..., None]) -> RuleSet:
        """Also run `function(table, event)` after each event of this kind."""
        return self._with_rule("on", event, function)

    def replace(self, rule: str, function: Callable[..., Any]) -> RuleSet:
        """Use this function in place of the named rule, and of whatever wraps that."""
        return self._with_rule("replace", rule, function)

    def wrap(self, rule: str, function: Callable[..., Any]) -> RuleSet:
        """Put `function(original, ...)` round the named rule, which it may call."""
        return self._with_rule("wrap", rule, function)

    def with_param(
        self,
        name: str,
        default: Value,
        low: float | None = None,
        high: float | None = None,
        help: str = "",
        *,
        choices: Iterable[Value] = (),
        label: str = "",
        setup: bool = False,
    ) -> RuleSet:
        """Add a parameter for your own rules to read as `table.params.<name>`.

        Its type is its default's. Without `low` and `high`, any number of that type will do.
        """
        built_in = [param.name for param in self.design.params.values() if not param.own]
        if name in built_in:
            raise RulesError(f"{name} is a parameter already. Use rules.tweak({name}={default!r}).")
        listing.check_param_name(name, self.design)
        param = own.own_param(name, default, low, high, help, choices, label, setup)
        values = {each: value for each, value in self.params.items() if each != name}
        return RuleSet(self.design.extend(params=[param]), values, self.label)

    def with_state(
        self, name: str, initial: Any = None, *, per_seat: bool = False, secret: bool = False
    ) -> RuleSet:
        """Add a field of plain data for your own rules to keep as `table.state.<name>`.

        With `per_seat` it is a list with a copy of `initial` for each seat, and a number is then
        a standing. A `secret` is seen by nobody, or with `per_seat` by its own seat alone.
        """
        if isinstance(initial, range) or hasattr(initial, "tolist"):
            initial = list(initial) if isinstance(initial, range) else initial.tolist()
        start = plain(initial, f"The starting value of {name}")
        start = list(start) if secret and type(start) is tuple else start
        field = OwnField(start, bool(per_seat), bool(secret))
        listing.check_field_name(name, field, self.design)
        own_state = {**self.design.own_state, name: field}
        return type(self)(replace(self.design, own_state=own_state), self.params, self.label)

    def with_support(
        self, name: str, function: Callable[..., Any], most: int | None = None
    ) -> RuleSet:
        """Add something that aids a side in battle, such as a capital.

        `function` takes the arguments of the rule `battle_support`, and says True or False, or a
        count if `most` is given. The rule `dice` finds that as `support.get(name)`, and the exact
        odds take it as a keyword.
        """
        design = self.design
        if "battle_support" not in design.built_in:
            raise RulesError(f"{design.title} has no rule 'battle_support' to add to.")
        built_in = [param.name for param in design.support.values() if not param.own]
        taken = {*built_in, *design.params, "rules", "attackers", "defenders"}
        own.check_new_name(name, "support", taken)
        param = own.own_param(name, False) if most is None else own.own_param(name, 0, 0, most)
        call = own.call_of("replace", design.built_in["battle_support"])
        call = call.replace(return_annotation=call.empty)
        rule = own.own_rule("wrap", "battle_support", function, call, support=name)
        return RuleSet(_with_own(design, rule).extend(support=[param]), self.params, self.label)

    def with_map(self, board: Any) -> RuleSet:
        """These rules on another map: a file's name, or what `rx.load_map` gave.

        Your changes stay where they still fit. A warning names each that does not.
        """
        if self.design.fit_map is None:
            raise RulesError(f"{self.design.title} cannot be played on another map.")
        design = replace(self.design.fit_map(self.design, board), own_map=True)
        kept = {}
        for name, value in self.changes.items():
            lost = f"Your change {name}={value!r} does not fit this map"
            if (param := design.params.get(name)) is None:
                warn_user(f"{lost}, which has no such parameter.")
                continue
            try:
                kept[name] = param.check(value)
            except RulesError:
                warn_user(f"{lost}, where it must be {param.allowed}. It is now {param.default!r}.")
        return RuleSet(design, kept, self.label)

    def _with_rule(self, how: How, target: str, function: Callable[..., Any]) -> RuleSet:
        listing.check_target(self.design, how, target)
        call = own.call_of(how, None if how == "on" else self.design.built_in[target])
        rule = own.own_rule(how, target, function, call)
        return RuleSet(_with_own(self.design, rule), self.params, self.label)

    def _repr_html_(self) -> str:
        declared = self.design.params
        lines = [
            f"{declared[name].title}: {shown(declared[name].default)} → {shown(value)}"
            for name, value in self.changes.items()
        ]
        lines += [f"Your rule {with_settings(rule)}" for rule in self.design.house_rules]
        lines += [f"Your map {self.design.map_name}"] if self.design.own_map else []
        lines += [f"Warning: {sentence}" for sentence in self.warnings()]
        items = "".join(f"<li>{escape(line)}</li>" for line in lines)
        about = f"a version of {self.design.title}." if self.label.title else self.design.about
        return f"<p><b>{escape(self.title)}</b>: {escape(about)} {escape(self.note)}</p>" + (
            f"<ul>{items}</ul>" if items else f"<p>All {len(declared)} values as written.</p>"
        )


Lookup = Callable[[Any], RuleSet]  # a built-in rule set by name, or a blank one for an `OwnGame`


def _with_own(design: Design, rule: Rule) -> Design:
    """A design with a user's rule, which takes the place of its own text from a file."""
    texts = [each for each in design.own_rules if isinstance(each.function, own.Inert)]
    if old := counterparts([rule], texts)[0]:
        return replace(design, rules=tuple(rule if each is old else each for each in design.rules))
    return design.extend(chapters=[[rule]])
