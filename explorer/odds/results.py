"""What the teaching tools' results share: their words, and how they show themselves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from explorer.core.rules import Rules
from explorer.draw.spec import Spec, as_figure
from explorer.draw.tables import Rows, table_html, table_text
from explorer.odds.combat.dice import Losses


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """A result that reads as a sentence, draws itself, and opens as a widget."""

    _rules: Rules
    _support: Mapping[str, Any]

    def figure(self, **options: Any) -> Any:
        return as_figure(self._spec(**options))

    def widget(self, show: Sequence[str] | None = None) -> Any:
        """The figure with controls. `show` names the rules that can be moved beside it."""
        return self._rules.design.screens[0]().tool()(self, show)

    def _spec(self) -> Spec:
        raise NotImplementedError

    def _sentence(self) -> str:
        raise NotImplementedError

    def _table(self) -> Rows | None:
        """A few rows to show beneath the sentence."""
        return None

    def __repr__(self) -> str:
        table = self._table()
        return self._sentence() + ("" if table is None else f"\n{table_text(table)}")

    def _repr_html_(self) -> str:
        table = self._table()
        rows = "" if table is None else table_html(table)
        return f'<div class="mathjax_ignore"><p>{escape(self._sentence())}</p>{rows}</div>'


def in_words(losses: Losses) -> str:
    """'Defender loses 2', 'Each loses 1'."""
    lost, killed = losses
    if lost == killed:
        return f"Each loses {lost}" if lost else "Nobody loses"
    if lost and killed:
        return f"Attacker loses {lost}, defender {killed}"
    return f"Attacker loses {lost}" if lost else f"Defender loses {killed}"


def attackers_gain(losses: Losses) -> int:
    return losses[1] - losses[0]
