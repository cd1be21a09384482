"""A game's story so far, round by round, with the player's notes."""

from __future__ import annotations

import re
from bisect import bisect_left
from html import escape
from pathlib import Path
from typing import NamedTuple

from explorer.core.files import PathLike, write_atomically
from explorer.record.timeline import Timeline

# Headings stand for the first three, and a battle's last sentence sums up its dice.
_UNTOLD = ("round_started", "round_ended", "turn_ended", "attacked", "rolled", "rolled_at_sea")
_ENDS_A_PARAGRAPH = ("round_started", "round_ended", "turn_ended", "turn_started", "game_over")

_MARKUP = re.compile(r"[\\`*_\[\]#|~${}]|:(?=//)|^[-+=]|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


class Passage(NamedTuple):
    """A paragraph: a turn's `heading` and sentences, or the lines of a note."""

    heading: str
    lines: list[str]
    note: bool = False


class Chronicle:
    """The story of a game up to its present position. It keeps the secrets that the game keeps."""

    def __init__(self, timeline: Timeline, position: int, viewer: int | None) -> None:
        self._timeline, self._position, self._viewer = timeline, position, viewer
        self._title = f"A chronicle of {timeline.rules_after(position).design.title}"
        self._rounds = range(timeline.steps[position].round + 1)

    @property
    def markdown(self) -> str:
        blocks = [f"# {_as_markdown(self._title)}"]
        for number in self._rounds:
            if passages := self._passages(number):
                blocks += [f"## {_heading(number)}", *map(_passage_markdown, passages)]
        return "\n\n".join(blocks) + "\n"

    def save(self, path: PathLike) -> Path:
        """Write it as Markdown."""
        return write_atomically(path, self.markdown.encode("utf-8", "replace"))

    def _passages(self, number: int) -> list[Passage]:
        timeline, notes = self._timeline, self._timeline.notes
        passages: list[Passage] = []
        open_: Passage | None = None
        first, end = (
            bisect_left(timeline.steps, each, hi=self._position + 1, key=lambda step: step.round)
            for each in (number, number + 1)
        )
        for index, step in enumerate(timeline.steps[first:end], start=first):
            if step.kind in _ENDS_A_PARAGRAPH:
                open_ = None
            if step.kind == "turn_started":
                passages.append(open_ := Passage(timeline.text(index, self._viewer), []))
            elif step.kind not in _UNTOLD:
                if open_ is None:
                    passages.append(open_ := Passage("", []))
                open_.lines.append(timeline.text(index, self._viewer))
            for text in (text for at, text in notes if at == index and text.strip()):
                passages.append(Passage("", text.strip().splitlines(), note=True))
                open_ = None
        return passages

    def _round_html(self, number: int) -> str:
        passages = "".join(map(_passage_html, self._passages(number)))
        return f"<h3>{_heading(number)}</h3>{passages}" if passages else ""

    def _repr_markdown_(self) -> str:
        return self.markdown

    def _repr_html_(self) -> str:
        rounds = "".join(map(self._round_html, self._rounds))
        return (
            '<div style="max-height: 30em; max-width: 52em; overflow-y: auto">'
            f"<h2>{_as_html(self._title)}</h2>{rounds}</div>"
        )

    def __str__(self) -> str:
        return self.markdown

    def __repr__(self) -> str:
        return f"{self._title}, to round {self._rounds[-1]}"


def _heading(number: int) -> str:
    return f"Round {number}" if number else "The beginning"


def _as_markdown(text: str) -> str:
    """One line that shows as it was typed, whatever it holds."""
    plain = _MARKUP.sub(r"\\\g<0>", escape(" ".join(text.split()), quote=False))
    return _LIST_NUMBER.sub(r"\1\\\2", plain)


def _passage_markdown(passage: Passage) -> str:
    if passage.note:
        return "\n>\n".join(f"> {_as_markdown(line)}" for line in passage.lines if line.strip())
    heading = f"**{_as_markdown(passage.heading)}** " if passage.heading else ""
    return (heading + _as_markdown(" ".join(passage.lines))).strip()


def _as_html(text: str) -> str:
    # A dollar sign gets a span of its own, so that MathJax never pairs two.
    return escape(text).replace("$", "<span>$</span>")


def _passage_html(passage: Passage) -> str:
    if passage.note:
        return f"<blockquote>{'<br>'.join(map(_as_html, passage.lines))}</blockquote>"
    return f"<p><b>{_as_html(passage.heading)}</b> {_as_html(' '.join(passage.lines))}</p>"
