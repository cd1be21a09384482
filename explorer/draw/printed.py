"""The parts of a printed page. Each writes itself as HTML and as Markdown, and text stays text."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

STYLE = """
.rx-rulebook { line-height: 1.5; max-width: 52em; print-color-adjust: exact; }
.rx-rulebook p, .rx-rulebook ul { margin: 0.4em 0; overflow-wrap: anywhere; }
.rx-rulebook h2 { break-after: avoid; font-size: 1.2em; margin: 1em 0 0.2em; }
.rx-rulebook small { font-size: 0.7em; opacity: 0.6; }
.rx-rulebook pre { font-size: 0.85em; margin: 0.3em 0 0.3em 1em; white-space: pre-wrap; }
.rx-rulebook p, .rx-rulebook tr, .rx-rulebook svg { break-inside: avoid; }
.rx-rulebook svg { display: block; height: auto; max-height: 44em; width: 100%; }
.rx-rulebook table { border-collapse: collapse; font-size: 0.85em; margin: 0.5em 0;
  table-layout: auto; }
.rx-rulebook th, .rx-rulebook td { border: 1px solid #9996; padding: 0.1em 0.5em;
  text-align: left; vertical-align: top; }
.rx-rulebook .rx-numbers { break-inside: avoid; }
.rx-rulebook .rx-numbers :is(th, td) { text-align: right; }
.rx-rulebook .rx-mark { border: 1px solid; border-radius: 3px; font-size: 0.75em;
  opacity: 0.8; padding: 0 0.3em; margin-right: 0.2em; }
.rx-rulebook .rx-changed { background: rgba(230, 159, 0, 0.2); border-left: 3px solid #e69f00;
  padding-left: 0.5em; }
"""
_PAGE_STYLE = """
body { background: white; color: #1a1a1a; font-family: sans-serif; margin: 2em auto;
  max-width: 52em; padding: 0 1em; }
@page { margin: 16mm; }
@media print { body { font-size: 10pt; margin: 0; max-width: none; padding: 0; }
  .rx-rulebook { line-height: 1.35; max-width: none; } }
"""
_MARKUP = re.compile(r"[\\`*_\[\]|$~]|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def _markdown(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", escape(" ".join(text.split()), quote=False))


class Heading(NamedTuple):
    text: str
    level: int = 2

    def html(self) -> str:
        return f"<h{self.level}>{escape(self.text)}</h{self.level}>"

    def markdown(self) -> str:
        return f"{'#' * self.level} {_markdown(self.text)}"


class Prose(NamedTuple):
    text: str
    marks: tuple[str, ...] = ()  # words in front, so that a page in black and white shows them
    clause: str = ""  # as the games' refusals cite it

    def html(self) -> str:
        marks = "".join(f'<span class="rx-mark">{mark}</span> ' for mark in self.marks)
        lit = ' class="rx-changed"' if {"Changed", "Warning"} & {*self.marks} else ""
        clause = f" <small>{escape(self.clause)}</small>" if self.clause else ""
        return f"<p{lit}>{marks}{escape(self.text, quote=False)}{clause}</p>"

    def markdown(self) -> str:
        text = f"{self.text} ({self.clause})" if self.clause else self.text
        return "".join(f"**{mark}:** " for mark in self.marks) + _markdown(text)


class Bullets(NamedTuple):
    items: Sequence[str]

    def html(self) -> str:
        return f"<ul>{''.join(f'<li>{escape(item)}</li>' for item in self.items)}</ul>"

    def markdown(self) -> str:
        return "\n".join(f"- {_markdown(item)}" for item in self.items)


class Code(NamedTuple):
    text: str

    def html(self) -> str:
        return f"<pre>{escape(self.text)}</pre>"

    def markdown(self) -> str:
        fence = max(["``", *re.findall("`+", self.text)], key=len) + "`"
        return f"{fence}python\n{self.text}\n{fence}"


class Cell(NamedTuple):
    text: str
    colour: str = ""  # of its background


class Grid(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    numbers: bool = False

    def html(self) -> str:
        def cell(each: Cell) -> str:
            fill = f' style="background:{each.colour};color:#1a1a1a"' if each.colour else ""
            return f"<td{fill}>{escape(each.text)}</td>"

        header = "".join(f"<th>{escape(title)}</th>" for title in self.header)
        rows = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in self.rows)
        kind = ' class="rx-numbers"' if self.numbers else ""
        return f"<table{kind}><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>"

    def markdown(self) -> str:
        def line(cells: Iterable[str]) -> str:
            return f"| {' | '.join(cells)} |"

        rule = line(["--:" if self.numbers else "---"] * len(self.header))
        rows = (line(_markdown(cell.text) for cell in row) for row in self.rows)
        return "\n".join([line(map(_markdown, self.header)), rule, *rows])


class Drawing(NamedTuple):
    title: str
    svg: str

    def html(self) -> str:
        return self.svg

    def markdown(self) -> str:
        data = b64encode(self.svg.encode("utf-8", "replace")).decode()
        return f"![{_markdown(self.title)}](data:image/svg+xml;base64,{data})"


Part = Heading | Prose | Bullets | Code | Grid | Drawing


def as_markdown(parts: Iterable[Part]) -> str:
    return "\n\n".join(part.markdown() for part in parts) + "\n"


def as_fragment(parts: Iterable[Part]) -> str:
    """HTML for a notebook, whose MathJax must leave sums of dollars alone."""
    body = "\n".join(part.html() for part in parts)
    classes = "rx-rulebook tex2jax_ignore mathjax_ignore"
    return f'<style>{STYLE}</style><div class="{classes}">{body}</div>'


def as_page(title: str, parts: Iterable[Part]) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title></head>\n"
        f"<body>{as_fragment(parts)}<style>{_PAGE_STYLE}</style></body></html>\n"
    )
