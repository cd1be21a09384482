"""Which of a user's rules are called in a game, and which of those make any difference."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from explorer.core.book import Rule, functions
from explorer.core.table import Table
from explorer.core.vetting import Vetting, portrait_of
from explorer.core.view import View


class Watch(Vetting):
    """A rule acts if it changes the state, speaks, asks, or alters what passes through it."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.called: set[str] = set()
        self.acted: set[str] = set()
        self.questions = 0
        self._fired = table.fired
        if table.vetting:
            table.vetting = self
            table.change_rules(table.rule_set)
            # Questions and bots consult the rules too, through each seat's window.
            rules = [self._watched(r) if r.own else r for r in table.rule_set.design.rules]
            for window in table._windows:
                window.rules = functions(rules, guarded=True)

    def _vetted(self, rule: Rule) -> Rule:
        return super()._vetted(self._watched(rule))

    def _watched(self, rule: Rule) -> Rule:
        def call(*args: Any, **kwargs: Any) -> Any:
            self.called.add(rule.name)
            if rule.how == "replace":
                self.acted.add(rule.name)
            if rule.name in self.acted:
                return rule.function(*args, **kwargs)
            return (self._wrapping if rule.how == "wrap" else self._hearing)(rule, *args, **kwargs)

        return replace(rule, function=call)

    def _hearing(self, rule: Rule, /, *args: Any) -> None:
        before = self._mark()
        try:
            rule.function(*args)
        finally:
            if self._mark() != before:
                self.acted.add(rule.name)

    def _wrapping(self, rule: Rule, original: Callable[..., Any], /, *args: Any, **kw: Any) -> Any:
        """An idle wrap calls the original once, as it was called itself, and hands that back."""
        marks, result = [self._mark(*args, **kw)], None

        def inner(*given: Any, **named: Any) -> Any:
            marks.append(self._mark(*given, **named))
            answer = None
            try:
                answer = original(*given, **named)
            finally:
                marks.append(self._mark(answer))
            return answer

        try:
            result = rule.function(inner, *args, **kw)
        finally:
            marks.append(self._mark(result))
            if len(marks) != 4 or marks[0] != marks[1] or marks[2] != marks[3]:
                self.acted.add(rule.name)
        return result

    def _mark(self, /, *values: Any, **named: Any) -> object:
        passed = repr([each for each in (*values, *named.values()) if not isinstance(each, View)])
        state = portrait_of(self._table.sections)
        return state, sum(self._fired.values()), self.questions, passed
