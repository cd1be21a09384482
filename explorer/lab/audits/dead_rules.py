"""Rules that never come up, other than those that a parameter switches off."""

from __future__ import annotations

import re
from collections.abc import Generator, Iterator
from contextlib import suppress

from explorer.core.base import BASE
from explorer.core.book import Rule
from explorer.core.errors import RulesError
from explorer.core.params import Param, Value
from explorer.core.words import counted, few, humanised, listed
from explorer.lab.audits.bench import CLEAR, FOUND, OPEN, Bench, Result, Trial, rough, share
from explorer.lab.audits.games import Survey
from explorer.lab.running.measuring import is_counted
from explorer.record.ruleset import RuleSet

_RARE = 0.05  # of games: what is surely rarer than this, and was never seen, is dead
_GAMES, _MORE_GAMES, _ROUNDS, _SECONDS = 6, 100, 40, 8.0  # with a switch thrown
_MOST_NAMED = 8


def dead_rules(bench: Bench) -> Generator[None, None, list[Result]]:
    design, trial = bench.rules.design, bench.survey
    seen = [each.seen for each in trial.endings]
    fired, called, acted = (
        {name for each in seen for name in getattr(each, part)}
        for part in ("events", "called", "acted")
    )
    silent = {kind for kind in design.events if kind not in fired and kind not in BASE.events}
    silent |= set(design.outcomes) - {each.outcome for each in seen}
    never = share([0] * len(seen), len(design.events) + len(design.own_rules))
    status = FOUND if never.high < _RARE else OPEN
    off = (yield from _switched_off(bench, silent)) if status == FOUND else set()
    games = f"in {counted(len(seen), 'game')} (so in {rough(never.high)} of games at most)"
    longest = trial.example(lambda each: each.seen.rounds * (not each.unfinished))

    def result(status: str, text: str, subject: str, severity: float) -> Result:
        evidence = "games in which it came up", never, severity, trial, longest
        return Result("dead_rule", status, text, subject, *evidence)

    results = []
    for rule in design.own_rules:
        if rule.name in acted or rule.target in {*off, "redeal"} or _has_switch(rule, bench.rules):
            continue
        if rule.name in called:
            text = f"Your rule {rule.name} ran, but never changed anything {games}."
            results.append(result(status, text, rule.name, 0.3))
        elif rule.how == "on" or (design.own_game and is_counted(rule)):
            text = f"Your rule {rule.name} never came up {games}."
            results.append(result(status, text, rule.name, 0.3))
        elif is_counted(rule):
            text = f"Your rule {rule.name} was not seen to run, perhaps as what it changes is off."
            results.append(result(OPEN, text, rule.name, 0))
    for way in (each for each in design.outcomes if each in silent - off):
        text = f"No game ended by {way.replace('_', ' ')} {games}."
        results.append(result(status, text, way, 0.25))
    if kinds := [kind for kind in design.events if kind in silent - off]:
        named = few([f"“{humanised(kind)}”" for kind in kinds], _MOST_NAMED)
        text = f"{listed(named)} never happened {games}."
        text += " Some may be switched off." * (status == OPEN)
        results.append(result(status, text, ", ".join(kinds), 0.1))
    return results or [Result("dead_rule", CLEAR, "Every rule that is switched on came up.")]


def _has_switch(rule: Rule, rules: RuleSet) -> bool:
    """Whether a user's rule names a parameter that is off, or that picks one of several ways."""
    named = re.findall(r"""\bparams(?:\.|\[["'])(\w+)""", rule.source or "")
    named += re.findall(r"\[(?:not )?(\w+)", rule.text)
    own = [n for n, p in rules.design.params.items() if p.own and _names(rule, n)]
    declared = [rules.design.params[name] for name in {*named, *own} if name in rules.params]
    return any(_other_ways(param, rules.params[param.name]) for param in declared)


def _names(rule: Rule, name: str) -> bool:
    """The code is there even when its text is not, as for a rule typed at a prompt."""
    code = getattr(getattr(rule.function, "function", rule.function), "__code__", None)
    return bool(code and name in code.co_names)


def _other_ways(param: Param, value: Value) -> list[Value]:
    if param.choices or isinstance(value, bool):
        return [each for each in param.choices or (False, True) if each != value]
    if isinstance(value, str) or (value and value != param.low):
        return []
    if value != param.default:
        return [param.default]
    return [] if value else [min(param.high or 1, 1)]


def _thrown(rules: RuleSet) -> Iterator[tuple[RuleSet, str, bool]]:
    """The game without users' rules with a switch thrown, its name, and if a user had moved it."""
    design = rules.design.written or rules.design
    values = {name: rules.params[name] for name in design.params if name in rules.params}
    short = values | {"max_rounds": _ROUNDS}
    for name, value in values.items():
        param = design.params[name]
        for other in _other_ways(param, value) if name not in BASE.params else ():
            restored = other == param.default
            with suppress(RulesError):
                thrown = RuleSet(design, (values if restored else short) | {name: other})
                yield thrown, name, restored


def _stems(name: str) -> set[str]:
    return {word[:4] for word in name.split("_") if len(word) > 3}


def _switched_off(bench: Bench, silent: set[str]) -> Generator[None, None, set[str]]:
    """Those of the silent events that do occur when one switch is thrown."""
    job, design = bench.survey.job, bench.rules.design

    def occurring(rules: RuleSet, games: int) -> Generator[None, None, set[str]]:
        trial = Trial(Survey(rules, job.players, job.seed))
        yield from bench.play([trial], games + -games % bench.seats, _SECONDS)
        return {name for each in trial.endings for name in (*each.seen.events, each.seen.outcome)}

    def woken(start: RuleSet, wanted: set[str]) -> Generator[None, None, set[str]]:
        left = set(wanted)
        for rules, name, restored in _thrown(start):
            # An event may be rare even when it is on, so a switch of like name gets more games.
            likely = restored or any(_stems(name) & _stems(event) for event in left)
            if left:
                left -= yield from occurring(rules, _MORE_GAMES if likely else _GAMES)
        return wanted - left

    off = yield from woken(bench.rules, silent)
    if silent - off and bench.rules.changes and not design.own_game:
        # Other changes may keep an event away even with its switch on, so try the game as written.
        written = RuleSet(design.written or design)
        usual = yield from occurring(written, _MORE_GAMES)
        off |= yield from woken(written, silent - off - usual)
    return off
