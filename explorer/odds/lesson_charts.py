"""Charts for the teaching tools: a sample space, a sample, a class's tallies and a path."""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from math import log10
from textwrap import wrap

import numpy as np

from explorer.core.words import counted, percent
from explorer.draw.spec import BLUE, GREY, INK, ORANGE, Spec, Trace, chart, text
from explorer.odds.checks import Check
from explorer.odds.combat.dice import Losses
from explorer.odds.paths import Path
from explorer.odds.results import attackers_gain, in_words
from explorer.odds.samples import Sample
from explorer.odds.spaces import SampleSpace, Side

_EVEN = "#e4e4e4"
_MOST_POINTS = 700
_LETTERED = 16  # cells a side that still have room for letters


def outcome_colours(outcomes: Iterable[Losses]) -> dict[Losses, str]:
    """Blue where the attacker gains, orange where the defender does, and paler if by less."""
    gains = {losses: attackers_gain(losses) for losses in outcomes}
    most = max(*map(abs, gains.values()), 1)
    return {
        losses: _mixed(_EVEN, BLUE if gain > 0 else ORANGE, abs(gain) / most)
        for losses, gain in gains.items()
    }


def _mixed(one: str, other: str, share: float) -> str:
    channels = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def letters(losses: Losses) -> str:
    """A letter for each army lost: 'D', 'AD', or a dash."""
    return "A" * losses[0] + "D" * losses[1] or "–"


def legend_entry(name: str, **marker: object) -> Trace:
    blank = {"type": "scatter", "mode": "markers", "x": [None], "y": [None], "showlegend": True}
    return blank | {"name": text(name), "marker": {"size": 13, **marker}}


def space_spec(space: SampleSpace, /) -> Spec:
    """Rows and columns are as wide as their scores are likely, so that area is chance."""
    colours = outcome_colours(space.counts)
    order = {losses: index for index, losses in enumerate(colours)}
    (down, y_axis), (across, x_axis) = _axis(space._attack), _axis(space._defense)
    size, total = max(len(space._attack), len(space._defense)), space.ways
    cells: Trace = {
        "type": "heatmap",
        "x": across,
        "y": down,
        "z": [[order[losses] for losses in row] for row in space._cells],
        "zmin": -0.5,
        "zmax": len(order) - 0.5,
        "colorscale": [
            [(index + edge) / len(order), colour]
            for index, colour in enumerate(colours.values())
            for edge in (0, 1)
        ],
        "showscale": False,
        "hoverinfo": "skip",
        **dict.fromkeys(("xgap", "ygap"), 1 if size <= 24 else 0),
    }
    if size <= 130:
        stories = iter(
            f"{_score(mine)} against {_score(theirs)}<br>{in_words(losses)}<br>"
            f"{counted(ways, 'way')} of {total:,}"
            for mine, theirs, losses, ways in space._each_cell()
        )
        cells |= {"hovertext": [[next(stories) for _ in row] for row in space._cells]}
        cells |= {"hoverinfo": "text"}
    key = [
        legend_entry(
            f"{in_words(losses)}{f' ({letters(losses)})' * (size <= _LETTERED)}: "
            f"{ways:,} of {total:,}",
            color=colours[losses],
            symbol="square",
        )
        for losses, ways in space.counts.items()
    ]
    what = "sum" if space._summed else "dice"
    return chart(
        [cells, _lettering(space, across, down), *key],
        f"Defender's {what}",
        f"Attacker's {what}",
        title=f"One roll of {space.attackers} v {space.defenders}: area is chance",
        showlegend=True,
        legend={"x": 1.02, "y": 0.5, "itemclick": False, "itemdoubleclick": False},
        xaxis=x_axis | {"range": [0, 1]},
        yaxis=y_axis | {"range": [1, 0]},
    )


def _score(scores: tuple[int, ...]) -> str:
    return " ".join(map(str, scores))


def _axis(side: Side) -> tuple[list[float], Trace]:
    """The edges of a side's cells, and ticks for as many scores as have room."""
    total = sum(side.values())
    edges = [ways / total for ways in accumulate(side.values(), initial=0)]
    ticks: dict[float, str] = {}
    for scores, (start, end) in zip(side, pairwise(edges), strict=True):
        if (middle := (start + end) / 2) - max(ticks, default=-1) >= 0.045:
            ticks[middle] = _score(scores)
    marks = {"tickvals": list(ticks), "ticktext": list(ticks.values())}
    return edges, marks | {"showgrid": False, "fixedrange": True}


def _lettering(space: SampleSpace, across: list[float], down: list[float]) -> Trace:
    roomy = [
        ((left + right) / 2, (top + bottom) / 2, letters(losses))
        for (top, bottom), row in zip(pairwise(down), space._cells, strict=True)
        for (left, right), losses in zip(pairwise(across), row, strict=True)
        if min(right - left, bottom - top) > 0.04 and max(len(down), len(across)) <= _LETTERED + 1
    ]
    columns = {key: [each[at] for each in roomy] for at, key in enumerate(("x", "y", "text"))}
    style = {"textfont": {"color": INK}, "hoverinfo": "skip", "showlegend": False}
    return {"type": "scatter", "mode": "text", **columns, **style}


def sample_spec(sample: Sample, /, log: bool = True) -> Spec:
    """The running share closing on the exact chance. `log=False` spaces the rolls evenly."""
    count = len(sample.running)
    reach = max(count, 10)  # so that the first rolls have a band to head into
    spaced = (np.geomspace if log else np.linspace)(1, reach, _MOST_POINTS)
    sizes = np.unique(spaced.round().astype(int))
    low, high = sample._band(sizes)
    rolls = sizes[sizes <= count].tolist()
    band = {
        "type": "scatter",
        "mode": "lines",
        "name": "95% band",
        "x": [*sizes.tolist(), *sizes[::-1].tolist()],
        "y": [*high.round(5).tolist(), *low[::-1].round(5).tolist()],
        "fill": "toself",
        "fillcolor": "rgba(230,159,0,0.22)",
        "line": {"width": 0},
        "hoverinfo": "skip",
    }
    exact = {
        "type": "scatter",
        "mode": "lines",
        "name": text(f"Exact: {percent(sample.exact)}"),
        "x": [1, reach],
        "y": [sample.exact] * 2,
        "line": {"color": ORANGE, "dash": "dash", "width": 2},
        "hoverinfo": "skip",
    }
    share = {
        "type": "scatter",
        "mode": "lines+markers" if count <= 40 else "lines",
        "name": text(f"Share so far: {percent(sample.share)}"),
        "x": rolls,
        "y": sample.running.share.loc[rolls].round(5).tolist(),
        "line": {"color": BLUE, "width": 2.5},
        "hovertemplate": "After %{x:,} rolls: %{y:.1%}<extra></extra>",
    }
    by_tens = {"type": "log", "dtick": 1, "range": [-0.02, log10(reach) + 0.08]}
    return chart(
        [band, exact, share],
        "Rolls",
        "Share of the rolls",
        title=f"{sample.attackers} v {sample.defenders}: {in_words(sample.outcome).lower()}",
        showlegend=True,
        xaxis={"tickformat": ",d"} | (by_tens if log else {}),
        yaxis={"tickformat": "~%", "range": [-0.03, 1.03]},
    )


def check_spec(check: Check, /) -> Spec:
    """The tallies beside what the exact odds expect, give or take two standard deviations."""
    table = check.table
    spread = 2 * np.sqrt(table.expected * (1 - table.expected / check.rolls))
    names = [
        f"{name}<br>{observed:,} against {expected:,.1f}"
        for name, observed, expected in zip(
            table.index, table.observed, table.expected, strict=True
        )
    ]
    bars: Trace = {"type": "bar", "x": names, "hoverinfo": "skip"}
    observed = {"name": "Observed", "y": table.observed.tolist(), "marker": {"color": BLUE}}
    expected = {
        "name": "Expected, ± 2 standard deviations",
        "y": table.expected.tolist(),
        "marker": {"color": ORANGE},
        "error_y": {"array": spread.tolist(), "color": GREY, "thickness": 2.5, "width": 8},
    }
    return chart(
        [bars | observed, bars | expected],
        y="Rolls",
        title=f"{counted(check.rolls, 'roll')} of {check.attackers} v {check.defenders}",
        showlegend=True,
        xaxis={"type": "category", "showgrid": False},
    )


def path_spec(path: Path, /) -> Spec:
    """The chance of getting as far as each territory."""
    legs = path._legs
    names = ["<br>".join(map(text, wrap(leg.territory, 14))) for leg in legs]
    bars = {
        "type": "bar",
        "x": list(range(len(legs))),
        "y": [leg.taken for leg in legs],
        "text": [text(percent(leg.taken)) for leg in legs],
        "textposition": "outside",
        "cliponaxis": False,
        "customdata": [leg.armies_left for leg in legs],
        "marker": {"color": BLUE},
        "hovertemplate": "%{y:.1%}, with %{customdata:.1f} armies left on average<extra></extra>",
    }
    ticks = [
        f"{name}<br>{counted(leg.defenders, 'defender')}"
        for name, leg in zip(names, legs, strict=True)
    ]
    return chart(
        [bars],
        y="Chance of taking it",
        title=f"How far {counted(path.attackers, 'attacker')} can get",
        xaxis={"tickvals": bars["x"], "ticktext": ticks, "showgrid": False},
        yaxis={"tickformat": "~%", "range": [0, 1.08]},
    )
