"""The rulebook: the docstrings of the rules in force, with their current numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from explorer.core.book import Rule
from explorer.core.contrast import contrast
from explorer.core.design import HOW_TO_PLAY
from explorer.core.errors import FileError
from explorer.core.files import PathLike, as_path, write_atomically
from explorer.core.own import HOUSE_RULES
from explorer.core.words import humanised, listed, shown
from explorer.draw import printed as pages
from explorer.draw.printed import Bullets, Code, Heading, Part, Prose
from explorer.record.cautions import for_readers

if TYPE_CHECKING:
    from explorer.core.rules import Rules

_CONDITION = re.compile(r"\[(not )?(\w+)(?:(!?=)([\w.]+))?\]\s*")
_SLOT = re.compile(r"\{(group:[^{}]+|\w+)\}")
_RULING = "Ruling:"
_UNDESCRIBED = {"on": "After the event “{}”", "wrap": "Round the rule “{}”", "replace": "For “{}”"}


class Paragraph(NamedTuple):
    chapter: str
    clause: str
    text: str
    ruling: bool
    code: str = ""  # of a user's rule that has no docstring


class Rulebook:
    """A rule set in words, with its map and odds. It shows itself in a notebook, and saves."""

    def __init__(self, rules: Rules, changes_from: Rules | None = None) -> None:
        self._rules, self._base = rules, changes_from

    def save(self, path: PathLike) -> Path:
        """Write one file that needs nothing else: a page to print (.html), or Markdown (.md)."""
        suffix = as_path(path).suffix.lower()
        if suffix not in (".html", ".htm", ".md", ".markdown"):
            raise FileError(
                f"Cannot write {path}: a rulebook's name ends in .html or .md. For a PDF, print "
                "the .html from a browser."
            )
        text = self.html if suffix.startswith(".htm") else self.markdown
        return write_atomically(path, text.encode("utf-8", "replace"))

    @property
    def html(self) -> str:
        return pages.as_page(self._rules.design.title, self._parts())

    @property
    def markdown(self) -> str:
        return pages.as_markdown(self._parts())

    def _parts(self) -> list[Part]:
        plates = dict.fromkeys(plate for load in self._rules.design.art for plate in load().plates)
        return [*self._words(), *(part for plate in plates for part in plate(self._rules))]

    def _words(self) -> Iterator[Part]:
        rules, base = self._rules, self._base
        mine = paragraphs(rules)
        yield Heading(rules.design.title, 1)
        yield Prose(rules.design.about)
        if rules.design.own_game:  # it has no author but its user
            mine = [paragraph._replace(ruling=False) for paragraph in mine]
        if any(paragraph.ruling for paragraph in mine):
            yield Prose("A ruling is our reading of a gap in the author's rules.")
        for sentence in for_readers(rules, rules.design.default_seats):
            yield Prose(sentence, ("Warning",))
        if base and (changed := list(changes(base, rules))):
            same = base.name == rules.name
            yield Heading("What has changed" if same else f"Changes from {base.design.title}")
            yield Bullets(changed)
        before = {(each.text, each.code) for each in (paragraphs(base) if base else mine)}
        chapters: dict[str, list[Paragraph]] = {}
        for paragraph in sorted(mine, key=lambda each: each.chapter == HOUSE_RULES):
            chapters.setdefault(paragraph.chapter, []).append(paragraph)
        for chapter, content in chapters.items():
            yield Heading(chapter)
            for each in content:
                new = (each.text, each.code) not in before
                marks = ("Changed",) * new + ("Ruling",) * each.ruling
                yield Prose(each.text, marks, each.clause)
                if each.code:
                    yield Code(each.code)

    def _repr_html_(self) -> str:
        return pages.as_fragment(self._parts())

    def __repr__(self) -> str:
        return "\n".join(map(_plain, self._words())).strip()


def _plain(part: Part) -> str:
    if isinstance(part, Prose):
        return ": ".join([*part.marks, part.text])
    if isinstance(part, Bullets):
        return "\n".join(part.items)
    return "\n" * isinstance(part, Heading) + str(part[0])


def changes(base: Rules, rules: Rules) -> Iterator[str]:
    old, new = base.design, rules.design
    if new.own_map != old.own_map or (new.own_map and new.map_key != old.map_key):
        yield f"The map is {new.map_name}."
    for name, value in rules.params.items():
        param = new.params[name]
        if (before := base.params.get(name, param.default)) != value:
            title = f"{param.title} ({param.group.lower()})"
            yield f"{title}: {shown(value) or 'none'}, in place of {shown(before) or 'none'}."
    own = contrast(old.own_rules, new.own_rules)
    yield from (f"New house rule: {humanised(rule.name)}." for rule in own.added)
    yield from (f"Changed house rule: {humanised(rule.name)} ({how})." for rule, how in own.changed)
    yield from (f"No longer in force: {humanised(rule.name)}." for rule in own.removed)
    if own.reordered:
        yield "The house rules apply in another order."


def paragraphs(rules: Rules) -> list[Paragraph]:
    found = [paragraph for rule in rules.design.rules for paragraph in paragraphs_of(rule, rules)]
    for param in rules.design.params.values():
        if param.own:
            text = f"{param.title}: {shown(rules.params[param.name])}. {param.help}"
            found.append(
                Paragraph(
                    HOW_TO_PLAY if rules.design.own_game else HOUSE_RULES, "", text.strip(), False
                )
            )
    return found


def paragraphs_of(rule: Rule, rules: Rules) -> Iterator[Paragraph]:
    if rule.source is not None and not rule.text.strip():
        place = _UNDESCRIBED[rule.how].format(rule.target.replace("_", " "))
        yield Paragraph(rule.chapter, "", f"{place}, this code applies:", False, rule.source)
    for block in filter(str.strip, rule.text.split("\n\n")):
        text, applies, start = " ".join(block.split()), True, 0
        while (condition := _CONDITION.match(text, start)) and condition[2] in rules.params:
            applies, start = applies and _holds(condition, rules), condition.end()
        if applies:
            text = text[start:]
            filled = _SLOT.sub(lambda slot: _value(slot, rules), text.removeprefix(_RULING).strip())
            yield Paragraph(rule.chapter, rule.clause, filled, text.startswith(_RULING))


def _holds(condition: re.Match[str], rules: Rules) -> bool:
    negated, name, comparison, wanted = condition.groups()
    value = rules.params[name]
    holds = bool(value) if comparison is None else (str(value) == wanted) == (comparison == "=")
    return holds != bool(negated)


def _value(slot: re.Match[str], rules: Rules) -> str:
    name = slot[1]
    if name.startswith("group:"):
        members = [p for p in rules.design.params.values() if f"group:{p.group}" == name]
        return listed(f"{p.title} {shown(rules.params[p.name])}" for p in members)
    return shown(rules.params[name]) if name in rules.params else slot[0]
