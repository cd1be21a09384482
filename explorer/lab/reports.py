"""Small pieces of the text and HTML by which results show themselves."""

from collections.abc import Iterable, Sequence
from html import escape
from math import isnan
from typing import Any

from explorer.core.contrast import contrast, with_settings
from explorer.core.words import few, listed, shown
from explorer.draw.spec import Spec, as_figure
from explorer.draw.tables import without_maths
from explorer.lab.statistics.estimates import Estimate
from explorer.lab.statistics.scores import Metric
from explorer.record.ruleset import RuleSet


class Report:
    """A result that reads as some sentences and a table, in a terminal or a notebook."""

    def _sentences(self) -> list[str]:
        raise NotImplementedError

    def _rows(self) -> list[Sequence[str]]:
        """The headings, then the rows."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join([*self._sentences(), "", *text_table(self._rows())])

    def _repr_html_(self) -> str:
        title, *rest = map(escape, self._sentences())
        paragraphs = "".join(f"<p>{sentence}</p>" for sentence in [f"<b>{title}</b>", *rest])
        return without_maths(paragraphs + html_table(self._rows()))


class Charted(Report):
    """A result that also draws itself."""

    def _spec(self) -> Spec:
        raise NotImplementedError

    def figure(self, *metric: Any, **options: Any) -> Any:
        """A plotly figure. That of a comparison or a sweep takes the `metric` to show."""
        return as_figure(self._spec(*metric, **options))


def text_table(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    ]


def html_table(rows: Sequence[Sequence[str]]) -> str:
    def line(cells: Iterable[str], tag: str) -> str:
        first, *rest = map(escape, cells)
        others = "".join(f"<{tag}>{cell}</{tag}>" for cell in rest)
        return f'<tr><{tag} style="text-align:left">{first}</{tag}>{others}</tr>'

    body = "".join(line(row, "td") for row in rows[1:])
    return f"<table><thead>{line(rows[0], 'th')}</thead><tbody>{body}</tbody></table>"


def interval(metric: Metric, found: Estimate) -> str:
    return "–" if isnan(found.low) else f"{metric.shown(found.low)} to {metric.shown(found.high)}"


def differences(old: RuleSet, new: RuleSet) -> list[str]:
    """How one rule set differs from another, in words."""
    if old.name != new.name:
        return [f"{old.design.title} → {title_of(new)}"]
    words = [
        f"{param.title} {shown(old.params.get(name, param.default))} → {shown(new.params[name])}"
        for name, param in new.design.params.items()
        if new.params[name] != old.params.get(name, param.default)
    ]
    own = contrast(old.design.own_rules, new.design.own_rules)
    words += [f"with your rule {with_settings(rule)}" for rule in own.added]
    words += [f"without your rule {with_settings(rule)}" for rule in own.removed]
    words += [f"your rule {rule.name} changed ({how})" for rule, how in own.changed]
    words += ["your rules in another order"] * own.reordered
    if not old.design.has_boards_of(new.design):
        words.append(f"on the map {new.design.map_name}")
    return words


def title_of(rules: RuleSet) -> str:
    """A rule set's title, with what is not as written."""
    declared = rules.design.params
    changes = [f"{declared[name].title} {shown(value)}" for name, value in rules.changes.items()]
    changes += [f"your rule {with_settings(rule)}" for rule in rules.design.house_rules]
    return rules.title + (f" ({listed(few(changes, 4, 'more changes'))})" if changes else "")
