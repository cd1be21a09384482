"""The player's aid: the rules in force on one sheet, with their changes marked."""

from collections.abc import Iterator, Sequence
from html import escape
from math import ceil

from explorer.core.own import HOUSE_RULES
from explorer.core.rules import Rules
from explorer.core.words import shown
from explorer.draw.kit import Kit
from explorer.draw.printed import Bullets, Code, Grid, Heading, Part, Prose
from explorer.record.rulebook import Paragraph, changes, paragraphs, paragraphs_of

_ALL, _NO_RULINGS, _KEY_RULES = range(3)
_LAYOUTS = [  # how much is told, and in how many points
    (detail, size)
    for detail, least in ((_ALL, 8), (_NO_RULINGS, 7.5), (_KEY_RULES, 6.5))
    for size in (11, 10, 9, 8.5, 8, 7.5, 7, 6.5)
    if size >= least
]
_ORDER = "The order of play"
_POINT, _LETTER, _LEADING = 0.353, 0.53, 1.22  # in millimetres; and as shares of the type's size
_GUTTER, _TITLE = 5, 12  # millimetres


def aid(rules: Rules, kits: Sequence[Kit], width: float, height: float) -> str:
    """As much as fits in type that can be read. A user's own rules and changes always stay."""
    tables = [part for kit in kits for part in kit.tables]
    prose = [[*_prose(rules, kits, detail)] for detail in (_ALL, _NO_RULINGS, _KEY_RULES)]
    for detail, size in _LAYOUTS:
        columns, letter = 2 if size > 8 else 3, size * _POINT * _LETTER
        narrow = (width - _GUTTER * (columns - 1)) / columns
        lines = _lines(prose[detail], narrow / letter) / columns + _lines(tables, width / letter)
        if (lines + 3) * size * _POINT * _LEADING <= height - _TITLE:
            break
    body, foot = ("".join(part.html() for part in parts) for parts in (prose[detail], tables))
    return (
        f'<section class="aid rx-rulebook" style="font-size:{size}pt">'
        f"<h1>{escape(rules.design.title)}: player's aid</h1>"
        f'<div style="columns:{columns}">{body}</div>{foot}</section>'
    )


def _prose(rules: Rules, kits: Sequence[Kit], detail: int) -> Iterator[Part]:
    design = rules.design
    written = type(rules)(design if design.own_game else design.written or design)
    before = {(p.text, p.code) for p in paragraphs(written) if p.chapter != HOUSE_RULES}
    if changed := [*changes(written, rules)]:
        yield Heading("What has changed")
        yield Bullets(changed)
    turn = ["turn_order", *(kits[-1].turn if kits else ())]  # a hybrid's own comes last
    tabled = {name for kit in kits for name in kit.tabled}
    whole = {*turn, *(name for kit in kits for name in kit.whole)}
    key = {*whole, *(name for kit in kits for name in (*kit.turn, *kit.key))}
    chapters: dict[str, list[Paragraph]] = {_ORDER: []}
    for rule in rules.design.rules:
        told = [] if rule.name in tabled else [*paragraphs_of(rule, rules)]
        stated = [each for each in told if not each.ruling or rule.name in whole]
        kept = (told, stated or told * (rule.name in key), (stated or told) * (rule.name in key))
        for each in told:
            if each in kept[detail] or rule.source or (each.text, each.code) not in before:
                chapter = _ORDER if rule.name in turn else each.chapter
                chapters.setdefault(chapter, []).append(each)
    for chapter in sorted(chapters, key=lambda name: name == HOUSE_RULES):
        yield from [Heading(chapter)] * bool(chapters[chapter])
        for each in chapters[chapter]:
            yield Prose(each.text, ("Changed",) * ((each.text, each.code) not in before))
            yield from [Code(each.code)] * bool(each.code)
    if own_numbers := [each for each in rules.design.params.values() if each.own]:
        yield Heading("Numbers")
        yield Bullets([f"{each.title}: {shown(rules.params[each.name])}" for each in own_numbers])
    if detail != _ALL:
        yield Prose("The rulebook has the rest.")


def _lines(parts: Sequence[Part], letters: float) -> float:
    """About how many lines of text they take, at so many letters to a line."""

    def of(part: Part) -> float:
        if isinstance(part, Grid):
            longest = (sum(len(cell.text) + 3 for cell in row) for row in part.rows)
            return 1.8 + sum(0.15 + ceil(1.2 * length / letters) for length in longest)
        if isinstance(part, Prose):
            return 0.25 + ceil((len(part.text) + 10 * len(part.marks)) / letters)
        if isinstance(part, Bullets | Code):
            rows = part.items if isinstance(part, Bullets) else part.text.splitlines()
            return 0.5 + sum(ceil((len(row) + 4) / letters) for row in rows)
        return 1.9

    return sum(map(of, parts))
