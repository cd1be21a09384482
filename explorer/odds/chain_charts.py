"""Markov chains: a battle's states with their arrows, and any chain's matrix."""

from collections.abc import Mapping, Sequence
from math import hypot

import numpy as np

from explorer.core.words import percent
from explorer.draw.spec import BLUE, GREY, INK, ORANGE, Spec, Trace, chart, text
from explorer.odds.combat.chain import Grid
from explorer.odds.lesson_charts import legend_entry

State = tuple[int, int]
_GOING = "#e4e4e4"
_NAMED = 5  # armies a side that leave room for words in the states
_LABELLED = 4  # and for chances on the arrows
HEIGHT = 500  # pixels, outside a widget
_POINTS = 9  # along an arrow
_HEAD = 5  # the point that carries its head and its label


def states_spec(
    states: Sequence[State],
    names: Sequence[str],
    matrix: Grid,
    chances: Sequence[float] | None,
    title: str,
) -> Spec:
    """Each state of a battle with its chance, or else its name."""
    attackers, defenders = states[0]
    size = max(attackers, defenders)
    if chances is None:
        labels, opacity = list(names), [1.0] * len(names)
    else:
        labels = [text(percent(chance)) if chance else "" for chance in chances]
        opacity = [0.6 + 0.4 * chance / max(chances) if chance else 0.15 for chance in chances]
    dots = {
        "type": "scatter",
        "mode": "markers+text" if size <= _NAMED else "markers",
        "x": [d for _, d in states],
        "y": [a for a, _ in states],
        "text": labels,
        "textfont": {"color": INK, "size": 11 if size <= 3 else 9},
        "customdata": list(names),
        "marker": {
            "size": min(42, 165 / (size + 0.5)),
            "color": [_GOING if a and d else BLUE if a else ORANGE for a, d in states],
            "symbol": ["circle" if a and d else "square" for a, d in states],
            "opacity": opacity,
            "line": {"color": GREY, "width": 1},
        },
        "hovertemplate": f"%{{customdata}}{' %{text}' if chances else ''}<extra></extra>",
        "showlegend": False,
    }
    key = [
        legend_entry("Going on", color=_GOING, line={"color": GREY, "width": 1}),
        legend_entry("Attacker has won", color=BLUE, symbol="square"),
        legend_entry("Defender has won", color=ORANGE, symbol="square"),
    ]
    whole = {"dtick": 1 if size <= 15 else 5, "showgrid": False, "fixedrange": True}
    return chart(
        [*_arrows(states, matrix, size), dots, *key],
        "Defenders left",
        "Attackers left",
        height=HEIGHT,
        title=title,
        showlegend=True,
        xaxis=whole | {"range": [defenders + 0.5, -0.5]},
        yaxis=whole | {"range": [-0.5, attackers + 0.75]},
    )


def _arrows(states: Sequence[State], matrix: Grid, size: int) -> list[Trace]:
    """All the arrows as one trace, and their chances as another."""
    moves = [
        (_curve(states[row], states[column]), float(matrix[row, column]))
        for row, column in np.argwhere(matrix)
        if all(states[row])
    ]
    points = [point for curve, _ in moves for point in (*curve, (None, None))]
    head = [(11 if size <= 10 else 0) * (at == _HEAD) for at in range(_POINTS + 1)]
    lines = {
        "mode": "lines+markers",
        "x": [x for x, _ in points],
        "y": [y for _, y in points],
        "line": {"color": GREY, "width": 1.4, "shape": "spline"},
        "marker": {"symbol": "arrow", "angleref": "previous", "size": head * len(moves)}
        | {"color": GREY, "opacity": 1, "line": {"width": 0}},
        "hoverinfo": "skip",
    }
    chances = {
        "mode": "markers+text",
        "marker": {"size": 7, "opacity": 0},  # keeps the words off the arrow
        "x": [curve[_HEAD - 1][0] for curve, _ in moves],
        "y": [curve[_HEAD - 1][1] for curve, _ in moves],
        "text": [f"{chance:.0%}" if size <= _LABELLED else "" for _, chance in moves],
        "textposition": [_beside(curve) for curve, _ in moves],
        "textfont": {"size": 11},
        "hovertext": [text(percent(chance)) for _, chance in moves],
        "hoverinfo": "text",
    }
    return [{"type": "scatter", "showlegend": False} | trace for trace in (lines, chances)]


def _beside(curve: Sequence[tuple[float, float]]) -> str:
    """Where an arrow's label is clear of the arrow, and of the states at its ends."""
    (x, y), (end_x, end_y) = curve[0], curve[-1]
    return "top center" if y == end_y else "middle right" if x == end_x else "top right"


def _curve(start: State, end: State) -> list[tuple[float, float]]:
    """Points from one state to another, bent round any state between. A repeat is a loop."""
    (y, x), down, across = start, end[0] - start[0], end[1] - start[1]
    along = np.linspace(0, 1, _POINTS)
    if start == end:
        turn = np.pi * (1.25 + 2 * along)
        xs, ys = x - 0.14 - 0.2 * np.cos(turn), y + 0.14 + 0.2 * np.sin(turn)
    else:
        skips = np.gcd(down, across) > 1
        bend = skips * 1.4 * along * (1 - along) / hypot(down, across)
        xs, ys = x + across * along - down * bend, y + down * along - across * bend
    return list(zip(xs.round(3).tolist(), ys.round(3).tolist(), strict=True))


def matrix_spec(
    names: Sequence[str], rows: Sequence[Sequence[float]], ticks: Mapping[int, str], what: str
) -> Spec:
    """The chance that one roll leads from each row's state to each column's."""
    labels = [text(name) for name in names]
    cells = {
        "type": "heatmap",
        "x": labels,
        "y": labels,
        "z": [[round(chance, 5) or None for chance in row] for row in rows],
        "zmin": 0,
        "colorscale": [[0, "#d5e8f6"], [1, BLUE]],
        "showscale": False,
        "hoverongaps": False,
        "texttemplate": "%{z:.2f}" if len(names) <= 12 else "",
        "textfont": {"color": INK},
        "hovertemplate": "From %{y} to %{x}: %{z:.2%}<extra></extra>",
    }
    axis: Trace = {"type": "category", "tickvals": list(ticks), "ticktext": list(ticks.values())}
    axis |= {"tickfont": {"size": 11}, "constrain": "domain", "fixedrange": True}
    return chart(
        [cells],
        f"To {what}",
        f"From {what}",
        height=HEIGHT,
        title="The transition matrix",
        xaxis=axis | {"tickangle": -90 if what == "state" else 0},
        yaxis=axis | {"autorange": "reversed", "scaleanchor": "x"},
    )
