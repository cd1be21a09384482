"""Charts of sweeps, of which rules matter, and of a search for values."""

from collections.abc import Sequence
from math import isfinite
from typing import Any

from explorer.core.errors import RulesError
from explorer.core.words import listed, shown
from explorer.draw.spec import BLUE, GREY, INK, ORANGE, SEATS, Spec, Trace, chart, text
from explorer.lab.charts.runs import (
    band,
    described,
    error_bars,
    finite,
    game_mark,
    ticks,
    titled,
    typical_game,
    with_method,
)
from explorer.lab.run import Run
from explorer.lab.screening import Sensitivity
from explorer.lab.statistics.scores import Metric, named
from explorer.lab.sweeps import Sweep
from explorer.lab.tuning import Tuning

_MOST_BARS = 15


def sweep_spec(sweep: Sweep, /, metric: str | Sequence[str] = "rounds") -> Spec:
    names: Any = metric if isinstance(metric, list | tuple) else [metric]
    metrics = [named(sweep._metrics, name) for name in names]
    if not metrics or (len(sweep._grid) == 2 and len(metrics) > 1):
        raise RulesError("Name one metric for a heat map, or one or more for lines.")
    spec = _lines(sweep, metrics) if len(sweep._grid) == 1 else _heat_map(sweep, metrics[0])
    what = metrics[0].label if len(metrics) == 1 else sweep._rules.design.title
    return with_method(spec, f"{what}, by {listed(sweep._titles)}", sweep._runs)


def _marks(runs: Sequence[Run], metric: Metric) -> list[list[Any]]:
    """A point that stands for a whole run opens its most typical game."""
    return [game_mark(index, typical_game(run, metric)) for index, run in enumerate(runs)]


def _hover(sweep: Sweep, cell: int, metric: Metric) -> str:
    scores = sweep._runs[cell]._scores
    setting = map("{} {}".format, sweep._titles, map(shown, sweep._cells[cell]))
    return (
        f"{text(', '.join(setting))}<br>{described(metric, scores.estimate(metric))}<br>"
        f"{scores.games:,} games, {scores.unfinished:,} unfinished"
    )


def _lines(sweep: Sweep, metrics: Sequence[Metric]) -> Spec:
    values: list[Any] = next(iter(sweep._grid.values()))
    numeric = not isinstance(values[0], bool | str)
    cells = sorted(range(len(values)), key=values.__getitem__ if numeric else int)
    x = [values[cell] if numeric else text(shown(values[cell])) for cell in cells]
    traces: list[Trace] = []
    for index, metric in enumerate(metrics):
        style = SEATS[index % len(SEATS)]
        found = [sweep._runs[cell]._scores.estimate(metric) for cell in cells]
        marks = _marks(sweep._runs, metric)
        line = {
            "type": "scatter",
            "mode": "lines+markers" if numeric else "markers",
            "name": text(metric.label),
            "x": x,
            "y": finite([each.value for each in found]),
            "customdata": [marks[cell] for cell in cells],
            "marker": {"color": style.colour, "symbol": style.symbol, "size": 10},
            "hovertext": [_hover(sweep, cell, metric) for cell in cells],
            "hoverinfo": "text",
        }
        if numeric:
            traces += [band(x, found, style.colour), line]
        else:  # nothing lies between two choices, so no line joins them
            traces.append(line | {"error_y": error_bars(found, style.colour)})
    spacing = {"tickvals": x} if len(x) <= 12 else {}
    return chart(
        traces,
        text(sweep._titles[0]),
        text(metrics[0].label) if len(metrics) == 1 else "",
        showlegend=len(metrics) > 1,
        xaxis=spacing if numeric else {"type": "category"},
        yaxis=ticks(metrics[0]) if all(each.share for each in metrics) else {},
    )


def _heat_map(sweep: Sweep, metric: Metric) -> Spec:
    across, up = ([text(shown(value)) for value in values] for values in sweep._grid.values())
    rows = [range(row, len(sweep._cells), len(up)) for row in range(len(up))]
    means = [run._scores.estimate(metric).value for run in sweep._runs]
    marks = _marks(sweep._runs, metric)
    cells = {
        "type": "heatmap",
        "x": across,
        "y": up,
        "z": [finite([means[cell] for cell in row]) for row in rows],
        "text": [[text(metric.shown(means[cell])) for cell in row] for row in rows],
        "texttemplate": "%{text}" if max(len(across), len(up)) <= 15 else "",
        "textfont": {"color": INK},
        "customdata": [[marks[cell] for cell in row] for row in rows],
        "hovertext": [[_hover(sweep, cell, metric) for cell in row] for row in rows],
        "hoverinfo": "text",
        "colorscale": [[0, "#f2f7fb"], [1, BLUE]],
        "colorbar": {"thickness": 12} | ticks(metric),
    }
    axis = {"type": "category", "showgrid": False}
    return chart([cells], text(sweep._titles[0]), text(sweep._titles[1]), xaxis=axis, yaxis=axis)


def sensitivity_spec(result: Sensitivity, /) -> Spec:
    ranked = list(result._ranked.items())[:_MOST_BARS]
    noise = ranked[0][1].noise
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": [each.share for _, each in ranked],
        "y": list(range(len(ranked))),
        "marker": {"color": [ORANGE if each.above_noise else GREY for _, each in ranked]},
        "hovertext": [
            text(f"{e.from_values} → {e.to_values}: {result._size(e)}") for _, e in ranked
        ],
        "hoverinfo": "text",
    }
    labels = [text(result._title(name)) for name, _ in ranked]
    line = {"type": "line", "x0": noise, "x1": noise, "yref": "paper", "y0": 0, "y1": 1}
    note = {"x": noise, "yref": "paper", "y": 0, "xanchor": "left", "showarrow": False}
    spec = chart(
        [bars],
        "Share of the variance between settings",
        xaxis={"tickformat": "~%", "range": [0, max(ranked[0][1].share * 1.05, noise * 2)]},
        yaxis={"tickvals": bars["y"], "ticktext": labels, "autorange": "reversed"}
        | {"showgrid": False},
        shapes=[line | {"line": {"color": GREY, "dash": "dot"}}],
        annotations=[note | {"text": "← chance alone reaches this far"}],
    )
    return titled(spec, *result._sentences()[:2])


def tuning_spec(result: Tuning, /) -> Spec:
    """Against the parameter itself if there is one number to vary, or else the size of change."""
    target, trials = result._targets[0], result._trials
    declared = [result.rules.design.params[name] for name in trials[0].setting]
    single = len(declared) == 1 and not isinstance(declared[0].default, bool | str)
    chosen = {param.name: result.rules.params[param.name] for param in declared}
    x = [each.setting[declared[0].name] if single else each.distance for each in trials]
    tried = {
        "type": "scatter",
        "mode": "markers",
        "name": "Tried",
        "x": x,
        "y": finite([each.found[0].value for each in trials]),
        "marker": {"color": BLUE, "size": 8},
        "hovertext": [
            "<br>".join(text(f"{p.title} {shown(each.setting[p.name])}") for p in declared)
            + f"<br>{described(target.metric, each.found[0])}"
            for each in trials
        ],
        "hoverinfo": "text",
    }
    confirmed = {
        "type": "scatter",
        "mode": "markers",
        "name": "Chosen, on fresh games",
        "x": [at for at, each in zip(x, trials, strict=True) if each.setting == chosen][:1],
        "y": finite([result._found[0].value]),
        "error_y": error_bars(result._found[:1], ORANGE),
        "customdata": _marks([result.run], target.metric),
        "marker": {"color": ORANGE, "symbol": "diamond", "size": 13},
        "hovertext": [described(target.metric, result._found[0])],
        "hoverinfo": "text",
    }
    line = {"type": "line", "xref": "paper", "x0": 0, "x1": 1}
    bounds = [bound for bound in sorted({target.low, target.high}) if isfinite(bound)]
    heights = [y for y in (*bounds, *(each.found[0].value for each in trials)) if isfinite(y)]
    wide = not target.metric.share and 0 < 20 * min(heights) < max(heights)
    spec = chart(
        [tried, confirmed],
        text(declared[0].title) if single else "Size of the change",
        text(target.metric.label),
        showlegend=True,
        yaxis={"type": "log"} if wide else ticks(target.metric),
        shapes=[line | {"y0": y, "y1": y, "line": {"color": GREY, "dash": "dot"}} for y in bounds],
    )
    return titled(spec, f"{target.metric.label}: aiming at {target}", result._sentences()[-1])
