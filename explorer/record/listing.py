"""What a rule set offers to a user's own rules: its rules and events, and their source."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from explorer.core.book import How
from explorer.core.design import Design
from explorer.core.errors import RulesError, unknown
from explorer.core.own import call_of, check_new_name, in_words, source_of
from explorer.core.own_state import OwnField
from explorer.core.params import Params
from explorer.core.table import TAKEN_COLUMNS
from explorer.record.rulebook import paragraphs_of

if TYPE_CHECKING:
    import pandas as pd

    from explorer.core.rules import Rules


class Source(str):
    """Code, which a notebook shows as it is written and not between quotes."""

    def __repr__(self) -> str:
        return str(self)


# Parameters are passed as keywords beside these arguments, and read as attributes of a mapping.
RESERVED = frozenset(
    {"name", "preset", "rules", "players", "names", "seed", "number", "games", "workers"}
    | {"metrics", "metric", "out", "client", "vary", "targets", "show", *dir(Params)}
)


def check_field_name(name: str, field: OwnField, design: Design) -> None:
    built_in = [column for kind in design.sections.values() for column in kind.COLUMNS]
    taken = (*TAKEN_COLUMNS, *built_in) if field.is_standing else ()
    check_new_name(name, "field of state", taken)


def check_param_name(name: str, design: Design) -> None:
    built_in = [param.name for param in design.params.values() if not param.own]
    check_new_name(name, "parameter", {*RESERVED, *built_in, *design.support})


def check_target(design: Design, how: How, target: object) -> None:
    """Refuse a name that `on`, `replace` or `wrap` cannot take, and say which call can."""
    if not isinstance(target, str):
        raise RulesError(f'Give the name first, then the function: rules.{how}("name", function).')
    known = design.events if how == "on" else design.built_in
    if target in known:
        return
    for names, what, call in (
        (design.built_in, "a rule", f"wrap({target!r}, function)"),
        (design.events, "an event", f"on({target!r}, function)"),
        (design.params, "a parameter", f"tweak({target}=...)"),
    ):
        if target in names:
            raise RulesError(f"{target!r} is {what}. Use rules.{call}.")
    what = "event" if how == "on" else "rule"
    raise RulesError(f"{unknown(what, target, known)} See rules.list_{what}s().")


def rules_table(rules: Rules) -> pd.DataFrame:
    design, rows = rules.design, []
    for rule in design.rules:
        if rule.how == "replace":
            name = rule.target
            layers = [each for each in design.rules if each.how != "on" and each.target == name]
            text = " ".join(p.text for each in layers for p in paragraphs_of(each, rules))
            signature = in_words(call_of("replace", design.built_in[name]))
            own = any(each.own for each in layers)
            rows.append((name, signature, own, text, _code(design, name, listeners=False)))
    return _table(rows, ["name", "signature", "own", "text", "source"])


def events_table(rules: Rules) -> pd.DataFrame:
    design = rules.design
    rows = [
        (kind, "(table, event)", ", ".join(("seat", *event.fields)), event.help,
         ", ".join(r.name for r in design.rules if (r.how, r.target) == ("on", kind)))
        for kind, event in design.events.items()
    ]  # fmt: skip
    return _table(rows, ["name", "signature", "fields", "help", "listeners"])


def source(rules: Rules, name: str) -> Source:
    design = rules.design
    names = [*design.built_in, *design.events]
    if name not in names:
        raise unknown("rule or event", name, names)
    code = _code(design, name, listeners=name not in design.built_in)
    return Source(code or f"# No rule listens to {name}.")


def _code(design: Design, name: str, listeners: bool) -> str:
    found = [r for r in design.rules if r.target == name and (r.how == "on") == listeners]
    return "\n\n\n".join(rule.source or source_of(rule.function) for rule in found)


def _table(rows: Sequence[tuple[object, ...]], columns: list[str]) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(rows, columns=columns).set_index("name", drop=False).rename_axis(None)
