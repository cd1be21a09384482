"""What a game needs on a real table: boards, cards and tokens. Lengths are in millimetres."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

from explorer.core.rules import Rules
from explorer.draw.printed import Part
from explorer.draw.spec import INK, look, tint

Outline = Sequence[tuple[float, float]]

ARMIES = {"1": 39, "5": 13, "10": 13}  # tokens for each seat, by what they count for


class Mat(NamedTuple):
    """A board at its true size, as SVG elements. y grows downwards."""

    title: str
    width: float
    height: float
    elements: Sequence[str]
    copies: int = 1


class Piece(NamedTuple):
    """A card or a token. A line that is a pair is set as a label and its figure."""

    title: str
    lines: Sequence[str | tuple[str, str]] = ()
    colour: str = "#ffffff"
    copies: int = 1
    symbol: Outline = ()  # within 10 of its centre across, and 7 up and down


class Tray(NamedTuple):
    """Pieces of one size."""

    title: str
    pieces: Sequence[Piece]
    width: float = 14
    height: float = 14


class Kit(NamedTuple):
    """One game's share of a kit. The aid takes its words from the rulebook."""

    turn: Sequence[str] = ()  # the rules that give the order of a turn
    key: Sequence[str] = ()  # those that stay on the aid when room is short
    tables: Sequence[Part] = ()  # for the foot of the aid
    tabled: Sequence[str] = ()  # the rules that those tables and the cards stand for
    mats: Sequence[Mat] = ()
    trays: Sequence[Tray] = ()
    whole: Sequence[str] = ()  # key rules that cannot be played without their rulings


def for_each_seat(rules: Rules, counts: Mapping[str, int]) -> list[Piece]:
    """Tokens in the colour and the shape of every seat that the game can have."""
    seats = map(look, range(max(rules.design.seat_counts)))
    return [
        Piece(title, [seat.glyph], tint(seat.colour, 0.7), copies)
        for seat in seats
        for title, copies in counts.items()
    ]


def shape(points: Iterable[Sequence[float | None]], style: str) -> str:
    """A line through points, which breaks at a point of None."""
    moves, pen = [], "M"
    for x, y in points:
        if x is not None:
            moves.append(f"{pen}{x:.1f},{y:.1f}")
        pen = "M" if x is None else "L"
    return f'<path d="{"".join(moves)}" {style}/>'


def square(x: float, y: float, width: float, height: float, colour: str) -> str:
    place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
    return f'<rect {place} fill="{colour}" stroke="{INK}" stroke-width="0.3"/>'


def words(x: float, y: float, lines: Sequence[str], size: float, kind: str = "") -> str:
    """Lines of text, centred on a point. `kind` names classes of the kit's style sheet."""
    top = y + size * (0.35 - 0.58 * (len(lines) - 1))
    spans = "".join(
        f'<tspan x="{x:.1f}" y="{top + 1.16 * size * row:.1f}">{escape(line)} </tspan>'
        for row, line in enumerate(lines)
    )
    return f'<text font-size="{size:.1f}" class="{kind}">{spans}</text>'
