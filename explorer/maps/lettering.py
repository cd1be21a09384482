"""Names on a map: those that have room at once, and from what zoom each of the others has."""

from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple

import numpy as np

from explorer.core.words import short
from explorer.draw.spec import INK, Trace, text
from explorer.maps.board import Point

LINE = 1.3  # plotly's distance between lines, in font sizes
_ZOOMS = 1.2 ** np.arange(28)
_BLANK = "\xa0"


class Label(NamedTuple):
    """Lines of text, centred `rise` half lines above a point. `least` is a zoom to wait for."""

    lines: Sequence[str]
    at: Point
    rise: int = 0
    bold: bool = False
    least: float = 1

    def extent(self, size: float) -> tuple[float, float]:
        """About how wide and high it is, in pixels."""
        widths = [sum(map(_advance, line)) for line in self.lines]
        return max(widths) * size * (1.12 if self.bold else 1), len(self.lines) * size * LINE

    def markup(self) -> str:
        """Blank lines shift it by the same pixels at any zoom."""
        lines = [f"<b>{text(line)}</b>" if self.bold else text(line) for line in self.lines]
        return "<br>".join([_BLANK] * -self.rise + lines + [_BLANK] * self.rise)


def _advance(letter: str) -> float:
    if letter >= "\u2e80":  # Chinese, Japanese, Korean and emoji
        return 1.05
    if letter in " ijlrtfI.,'":
        return 0.36
    return 0.95 if letter in "mwMW" else 0.72 if letter.isupper() else 0.62


def lines_of(name: str, across: int = 11) -> list[str]:
    return wrap(short(name, 32), across, break_long_words=False)


def zooms(
    labels: Sequence[Label],
    size: float,
    scale: float,
    badges: Sequence[Point] = (),
    badge: float = 0,
) -> list[float]:
    """For each label, the zoom from which it covers no earlier one that shows, and no badge.

    `scale` is the pixels to a unit of the map before zooming, and `badge` is in pixels.
    """
    first = len(badges)
    at = np.array([*badges, *(label.at for label in labels)], dtype=float).reshape(-1, 2) * scale
    halves = np.array([(badge, badge)] * first + [label.extent(size) for label in labels]) / 2
    shifts = np.array([(0, 0)] * first + [(0, label.rise * size * LINE / 2) for label in labels])
    shown = np.ones(len(at))
    for new, label in enumerate(labels, start=first):
        apart, shift = at[:new] - at[new], shifts[:new] - shifts[new]
        room = halves[:new] + halves[new] + (2, -1)
        near = np.flatnonzero((np.abs(apart) < room + np.abs(shift)).all(1))
        gaps = np.abs(apart[near] * _ZOOMS[:, None, None] + shift[near])
        covers = ((gaps < room[near]).all(2) & (shown[near] <= _ZOOMS[:, None] * 1.2)).any(1)
        barred = np.flatnonzero(covers | (label.least > _ZOOMS))
        shown[new] = 1.2 ** (barred[-1] + 1) if len(barred) else 1
    found: list[float] = shown[first:].tolist()
    return found


def lettering(
    labels: Sequence[Label], needed: Sequence[float], size: float, scale: float
) -> list[Trace]:
    """The labels that have room, and the rest, which appear as a person zooms in.

    A figure runs no code of ours. But under `uniformtext`, plotly hides the text of a bar until it
    fits, so each of the rest stands in an unseen bar that is large enough at its zoom.
    """
    now = [label for label, zoom in zip(labels, needed, strict=True) if zoom == 1]
    later = [(label, zoom) for label, zoom in zip(labels, needed, strict=True) if zoom > 1]
    shared = {"textfont": {"color": INK, "size": size}, "hoverinfo": "skip"}
    # The height decides, since that of text is known and its width is a guess.
    heights = [
        ((len(label.lines) + abs(label.rise)) * LINE * size + 4) / (zoom * scale)
        for label, zoom in later
    ]
    widths = [(label.extent(size)[0] * 1.1 + 8) / (zoom * scale) for label, zoom in later]
    return [
        {"type": "scatter", "mode": "text", "text": [label.markup() for label in now]}
        | {"x": [label.at[0] for label in now], "y": [label.at[1] for label in now]}
        | shared,
        {
            "type": "bar",
            "x": [label.at[0] for label, _ in later],
            "base": [round(e.at[1] - h / 2, 3) for (e, _), h in zip(later, heights, strict=True)],
            "y": [round(height, 3) for height in heights],
            "width": [round(width, 3) for width in widths],
            "text": [label.markup() for label, _ in later],
            "textposition": "inside",
            "insidetextanchor": "middle",
            "textangle": 0,
            "zorder": 1,  # or bars lie beneath the land
            "marker": {"color": "rgba(0,0,0,0)"},
        }
        | shared,
    ]
