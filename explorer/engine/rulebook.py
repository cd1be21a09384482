"""The rulebook: the docstrings of the rules in force, with their current numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from explorer.engine.book import Rule
from explorer.engine.files import PathLike, write_atomically
from explorer.engine.own import HOUSE_RULES
from explorer.engine.words import humanised, listed, shown

if TYPE_CHECKING:
    from explorer.engine.ruleset import RuleSet

_CONDITION = re.compile(r"\[(not )?(\w+)(?:(!?=)([\w.]+))?\]\s*")
_SLOT = re.compile(r"\{(group:[^{}]+|\w+)\}")
_RULING = "Ruling:"

STYLE = """
.rx-rulebook { line-height: 1.5; max-width: 52em; }
.rx-rulebook p { margin: 0.4em 0; }
.rx-rulebook h2 { font-size: 1.2em; margin: 1em 0 0.2em; }
.rx-rulebook .rx-ruling { border: 1px solid; border-radius: 3px; font-size: 0.75em;
  opacity: 0.8; padding: 0 0.3em; margin-right: 0.4em; }
.rx-rulebook .rx-changed { background: rgba(230, 159, 0, 0.2); border-left: 3px solid #e69f00;
  padding-left: 0.5em; }
"""


class Paragraph(NamedTuple):
    chapter: str
    clause: str
    text: str
    ruling: bool


class Rulebook:
    """A rule set in words. It shows itself in a notebook, and saves as a page."""

    def __init__(self, rules: RuleSet, changes_from: RuleSet | None = None) -> None:
        self._rules = rules
        self._paragraphs = paragraphs(rules)
        self._unchanged = set(paragraphs(changes_from) if changes_from else self._paragraphs)

    def save(self, path: PathLike) -> Path:
        title = escape(self._rules.design.title)
        return write_atomically(
            path,
            f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
            f'<body style="font-family: sans-serif">{self._repr_html_()}</body></html>',
        )

    def _chapters(self) -> dict[str, list[Paragraph]]:
        chapters: dict[str, list[Paragraph]] = {}
        for paragraph in self._paragraphs:
            chapters.setdefault(paragraph.chapter, []).append(paragraph)
        return chapters

    def _repr_html_(self) -> str:
        design = self._rules.design
        parts = [f"<h1>{escape(design.title)}</h1><p>{escape(design.about)}</p>"]
        for chapter, content in self._chapters().items():
            parts.append(f"<h2>{escape(chapter)}</h2>")
            for paragraph in content:
                changed = "" if paragraph in self._unchanged else ' class="rx-changed"'
                mark = '<span class="rx-ruling">Ruling</span>' if paragraph.ruling else ""
                parts.append(f"<p{changed}>{mark}{escape(paragraph.text)}</p>")
        return f'<style>{STYLE}</style><div class="rx-rulebook">{"".join(parts)}</div>'

    def __repr__(self) -> str:
        lines = [self._rules.design.title]
        for chapter, content in self._chapters().items():
            lines += ["", chapter, *(f"{'Ruling: ' * p.ruling}{p.text}" for p in content)]
        return "\n".join(lines)


def paragraphs(rules: RuleSet) -> list[Paragraph]:
    found = [paragraph for rule in rules.design.rules for paragraph in paragraphs_of(rule, rules)]
    for param in rules.design.params.values():
        if param.own:
            text = f"{param.title}: {shown(rules.params[param.name])}. {param.help}"
            found.append(Paragraph(HOUSE_RULES, "", text.strip(), False))
    return found


def paragraphs_of(rule: Rule, rules: RuleSet) -> Iterator[Paragraph]:
    fallback = f"{humanised(rule.name)}: a house rule without a description." if rule.own else ""
    for block in filter(None, (rule.text or fallback).split("\n\n")):
        text, applies = " ".join(block.split()), True
        while (condition := _CONDITION.match(text)) and condition[2] in rules.params:
            applies = applies and _holds(condition, rules)
            text = text[condition.end() :]
        if applies:
            filled = _SLOT.sub(lambda slot: _value(slot, rules), text.removeprefix(_RULING).strip())
            yield Paragraph(rule.chapter, rule.clause, filled, text.startswith(_RULING))


def _holds(condition: re.Match[str], rules: RuleSet) -> bool:
    negated, name, comparison, wanted = condition.groups()
    value = rules.params[name]
    holds = bool(value) if comparison is None else (str(value) == wanted) == (comparison == "=")
    return holds != bool(negated)


def _value(slot: re.Match[str], rules: RuleSet) -> str:
    name = slot[1]
    if name.startswith("group:"):
        members = [p for p in rules.design.params.values() if f"group:{p.group}" == name]
        return listed(f"{p.title} {shown(rules.params[p.name])}" for p in members)
    return shown(rules.params[name]) if name in rules.params else slot[0]
