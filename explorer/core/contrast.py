"""Which of a user's rules in one rule set stand for which in another, and how they differ."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from explorer.core.book import Rule
from explorer.core.own import fingerprint_of

_MOST_NAMED = 3
_WIDTH = 60
_SETTING = re.compile(r"True|False|-?\d[\d.e+-]{0,11}|'[^']{0,20}'")


class Contrast(NamedTuple):
    added: list[Rule]
    removed: list[Rule]
    changed: list[tuple[Rule, str]]  # the new rule, and how it differs
    reordered: bool


def contrast(old: Sequence[Rule], new: Sequence[Rule]) -> Contrast:
    found = counterparts(old, new)
    pairs = [(one, other) for one, other in zip(old, found, strict=True) if other]
    places = sorted((other.target, new.index(other)) for _, other in pairs)
    were = sorted(((other.target, new.index(other)) for _, other in pairs), key=lambda e: e[0])
    return Contrast(
        [rule for rule in new if rule not in found],
        [rule for rule, other in zip(old, found, strict=True) if not other],
        [(other, difference(one, other)) for one, other in pairs if not _same(one, other)],
        places != were,
    )


def counterparts(wanted: Sequence[Rule], offered: Iterable[Rule]) -> list[Rule | None]:
    """For each rule, one of its name and place. Among namesakes, the most alike are paired."""
    left = list(offered)
    found: list[Rule | None] = [None] * len(wanted)
    tests: list[Callable[[Rule, Rule], bool]] = [
        _same,
        lambda one, other: one.source == other.source,
        lambda one, other: True,
    ]
    for alike in tests:
        for index, rule in enumerate(wanted):
            fitting = (each for each in left if _place(each) == _place(rule) and alike(rule, each))
            if not found[index] and (match := next(fitting, None)):
                found[index] = match
                left.remove(match)
    return found


def _place(rule: Rule) -> tuple[str, ...]:
    return rule.how, rule.target, rule.name


def _same(one: Rule, other: Rule) -> bool:
    first, second = fingerprint_of(one), fingerprint_of(other)
    return first.matches(second) if first and second else one.source == other.source


def known_to_differ(one: Rule, other: Rule) -> bool:
    """A rule from a file of the first release has no fingerprint to tell by."""
    return bool(fingerprint_of(one) and fingerprint_of(other)) and not _same(one, other)


def difference(old: Rule, new: Rule) -> str:
    """How two rules that are not the same differ: 'bonus = 1 → 50'."""
    before, after = fingerprint_of(old), fingerprint_of(new)
    other_code = not (before and after and before.same_code(after))
    remarks = {line.strip() for line in f"{old.text}\n{new.text}".splitlines()}
    words = [_changed_line(old.source or "", new.source or "", remarks)] if other_code else []
    for name, was in before.uses.items() if before and after else ():
        if after and (now := after.uses.get(name, was)) != was:
            if not name.endswith("()"):
                words.append(f"{name} = {_from_to(was, now)}")
            elif other_code and (line := _changed_line(was, now, set())):
                words.append(f"in {name}, {line}")
    words = [each for each in words if each]
    if len(words) > _MOST_NAMED:
        words[_MOST_NAMED:] = [f"{len(words) - _MOST_NAMED} more"]
    return "; ".join(words) or ("other code" if other_code else "other values")


def _changed_line(old: str, new: str, remarks: set[str]) -> str:
    def lines(source: str) -> dict[str, None]:
        stripped = (line.partition("  #")[0].strip() for line in source.splitlines())
        code = (line for line in stripped if line and not line.startswith(("#", '"""')))
        return dict.fromkeys(line for line in code if line.strip('"') not in remarks)

    before, after = lines(old), lines(new)
    was = next((line for line in before if line not in after), "")
    now = next((line for line in after if line not in before), "")
    if not (before and after and (was or now)):
        return ""
    if was and now:
        return _from_to(was, now, "“{}”")
    return f"“{(was or now)[:_WIDTH]}” {'taken out' if was else 'added'}"


def _from_to(old: str, new: str, form: str = "{}") -> str:
    """Both texts, or of long ones the stretch where they part."""
    long = max(len(old), len(new)) > _WIDTH
    shared = len(list(takewhile(bool, map(str.__eq__, old, new))))
    start = max(0, shared - _WIDTH // 2) if long else 0
    end = start + _WIDTH
    cuts = ("…" * bool(start) + text[start:end] + "…" * (len(text) > end) for text in (old, new))
    return " → ".join(form.format(each or "none") for each in cuts)


def with_settings(rule: Rule) -> str:
    """A rule's name, with the first few plain values that it reads: 'levy(bonus=1)'."""
    found = fingerprint_of(rule)
    uses = found.uses.items() if found else ()
    plain = [
        f"{name}={text}" for name, text in uses if " " not in name and _SETTING.fullmatch(text)
    ]
    if len(plain) > _MOST_NAMED:
        plain[_MOST_NAMED:] = ["..."]
    return f"{rule.name}({', '.join(plain)})" if plain else rule.name
