"""Warnings for rules that are legal but defeat themselves."""

from __future__ import annotations

import re
import sys
import warnings
from contextlib import suppress
from typing import TYPE_CHECKING

from explorer.core.errors import RulesError, RulesWarning
from explorer.record.workbench import workbenches

if TYPE_CHECKING:
    from explorer.core.rules import Rules


def cautions(rules: Rules, players: int) -> tuple[str, ...]:
    key = "cautions", players
    if key not in rules.memo:
        design, found = rules.design, []
        changed = {rule.target for rule in design.own_rules if rule.how != "on"}
        declared = {c.find.__name__: c for bench in workbenches(design) for c in bench.cautions}
        for caution in declared.values():
            if changed.isdisjoint(caution.assumes):
                with suppress(RulesError):  # a rule that fails says so itself, in play
                    found.append(caution.find(rules, players))
        rules.memo[key] = tuple(filter(None, found))
    known: tuple[str, ...] = rules.memo[key]
    return known


def for_readers(rules: Rules, players: int) -> list[str]:
    """The warnings, with each parameter called as the app and the rulebook call it."""

    def title(name: re.Match[str]) -> str:
        param = rules.design.params.get(name[0])
        return f"“{param.title}”" if param else name[0]

    return [re.sub(r"\w+_\w+", title, sentence) for sentence in cautions(rules, players)]


def warn(rules: Rules, players: int) -> None:
    """Warn the user who called the function that calls this. The app shows warnings itself."""

    def module(depth: int) -> str:
        return str(sys._getframe(depth + 1).f_globals.get("__name__", ""))

    depth = 3 if module(2) == "explorer.catalogue" else 2  # which only looks up names
    if not module(depth).startswith("explorer."):
        for sentence in cautions(rules, players):
            warnings.warn(sentence, RulesWarning, stacklevel=depth + 1)
