"""Warnings for rules that are legal but defeat themselves."""

from __future__ import annotations

import re
import sys
import warnings
from contextlib import suppress
from typing import TYPE_CHECKING

from explorer.engine.errors import RulesError
from explorer.engine.workbench import workbenches

if TYPE_CHECKING:
    from explorer.engine.ruleset import RuleSet


class RulesWarning(UserWarning):
    """The rules can be played, but not as they are meant to be."""


def cautions(rules: RuleSet, players: int) -> tuple[str, ...]:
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


def for_readers(rules: RuleSet, players: int) -> list[str]:
    """The warnings, with each parameter called as the app and the rulebook call it."""

    def title(name: re.Match[str]) -> str:
        param = rules.design.params.get(name[0])
        return f"“{param.title}”" if param else name[0]

    return [re.sub(r"\w+_\w+", title, sentence) for sentence in cautions(rules, players)]


def warn(rules: RuleSet, players: int) -> None:
    """Warn the user who called the function that calls this. The app shows warnings itself."""
    if not sys._getframe(2).f_globals.get("__name__", "").startswith("explorer."):
        for sentence in cautions(rules, players):
            warnings.warn(sentence, RulesWarning, stacklevel=3)
