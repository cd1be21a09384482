"""Looking over what each of a user's rules has done to the state, so that a fault has a name.

A rule may be called while the state is half changed, as in the middle of a conquest. So a fault
is noted when the rule hands back, and judged at the next event or question of the game's own.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NoReturn

from explorer.core.book import Rule, functions, listeners
from explorer.core.errors import RuleFailed, RulesError
from explorer.core.links import LINKS, note_links
from explorer.core.plain import exactly
from explorer.core.shapes import tidy
from explorer.core.state import Section, thaw
from explorer.core.view import View, restore

Portrait = dict[str, bytes | None]  # of each section; None if it holds what is not plain data


class Vetting:
    def __init__(self, table: View) -> None:
        self.calls: Counter[str] = Counter()  # of each rule, through the table
        self._table = table
        self.running = [""]  # the rules under way: a user's by name, and the game's own as ""
        self._last: Portrait = {}
        self._has_run = False  # any of the user's rules, in this segment
        self.suspect: tuple[str, set[str]] | None = None  # a rule, and the faults before it

    def rules_and_listeners(self) -> tuple[Any, Mapping[str, tuple[Callable[..., None], ...]]]:
        """Those of the table's rule set, with each of the user's own looked over."""
        rules = [self._vetted(r) if r.own else r for r in self._table.rule_set.design.rules]
        return functions(rules, guarded=True), listeners(rules)

    def end_segment(self) -> None:
        """Only a user's rule can make a link, but any rule can break one."""
        self.judge()
        contents = self._table.contents()
        if self._has_run or LINKS in contents["state"]:
            note_links(contents)
        self._has_run = False

    def judge(self, error: Exception | None = None) -> None:
        """Stop the game if a fault that a rule left is still there. `error` may follow from it."""
        if self.suspect:
            (name, known), self.suspect = self.suspect, None
            if fault := next(
                (each for each in _faults(self._table.sections) if each not in known), None
            ):
                _blame(name, fault, error)

    def _vetted(self, rule: Rule) -> Rule:
        name, function = rule.name, rule.function

        def call(*args: Any, **kwargs: Any) -> Any:
            self.calls[name] += 1
            return self._run(name, function, args, kwargs)

        def wrap(original: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
            return call(lambda *a, **k: self._run("", original, a, k), *args, **kwargs)

        return replace(rule, function=wrap if rule.how == "wrap" else call)

    def _run(self, name: str, function: Any, args: Any, kwargs: Any) -> Any:
        self._hand_over()
        self.running.append(name)
        self._has_run = True
        try:
            result = function(*args, **kwargs)
        finally:
            try:
                self._hand_over()
            finally:
                self.running.pop()
        return result.item() if getattr(result, "ndim", None) == 0 else result

    def _hand_over(self) -> None:
        """Play passes from one rule to another. Look at what the one that ran has changed."""
        sections, name = self._table.sections, self.running[-1]
        before, self._last = self._last, portrait_of(sections)
        if not name or (before == self._last and None not in before.values()):
            return
        changed = {k: sections[k] for k, now in self._last.items() if now != before[k] or not now}
        try:
            for key, section in changed.items():
                tidy(key, section)
        except RulesError as error:
            self.running[:] = [""] * len(self.running)  # those round it are not to blame
            _blame(name, str(error))
        self._last |= portrait_of(changed)
        if not self.suspect and _faults(changed):
            self.suspect = name, self._faults_in(before)

    def _faults_in(self, portrait: Portrait) -> set[str]:
        rules = self._table.rule_set
        contents = {name: thaw(each) for name, each in portrait.items() if each}
        return set(_faults(View(rules, restore(rules, contents)).sections))


def portrait_of(sections: Mapping[str, Section]) -> Portrait:
    portrait: Portrait = {}
    for name, section in sections.items():
        try:
            portrait[name] = exactly(vars(section))
        except ValueError:
            portrait[name] = None
    return portrait


def _faults(sections: Mapping[str, Section]) -> list[str]:
    found: list[str] = []
    for name, section in sections.items():
        try:
            for fault in section.faults():
                found.append(fault)
        except (LookupError, TypeError) as error:  # too broken to be judged any further
            found.append(f"table.{name} no longer adds up ({type(error).__name__}: {error}).")
    return found


def _blame(name: str, fault: str, error: Exception | None = None) -> NoReturn:
    raise RuleFailed(f"Your rule {name!r} led to an impossible position: {fault}") from error
