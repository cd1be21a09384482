"""Charts of simulated games. A point that stands for a game has it in its `customdata`."""

from collections.abc import Sequence
from math import isfinite, sqrt
from typing import Any

import numpy as np

from explorer.core.words import counted
from explorer.draw.spec import BLUE, GREY, ORANGE, Spec, Trace, chart, look, text
from explorer.lab.reports import interval
from explorer.lab.statistics.effects import Effect
from explorer.lab.statistics.estimates import Estimate
from explorer.lab.statistics.scores import Metric, Scores, named

MOST_DOTS = 2000
_CLARITY = (
    ("No clear change", BLUE, "circle"),
    ("Not yet clear", GREY, "diamond-open"),
    ("Clear change", ORANGE, "diamond"),
)
_GOLDEN = (sqrt(5) - 1) / 2  # its multiples spread evenly, which keeps the dots apart


def game_mark(run: int, game: int) -> list[Any]:
    return ["game", run, game]


def marked_game(point: Any) -> tuple[int, int] | None:
    """Which of a result's runs, and which game, a click was on."""
    marked = isinstance(point, tuple) and len(point) == 3 and point[0] == "game"
    return (point[1], point[2]) if marked else None


def finite(values: Sequence[float]) -> list[float | None]:
    return [value if isfinite(value) else None for value in values]


def error_bars(found: Sequence[Estimate], colour: str = GREY) -> dict[str, Any]:
    return {
        "array": finite([each.high - each.value for each in found]),
        "arrayminus": finite([each.value - each.low for each in found]),
        "color": colour,
    }


def band(x: Sequence[Any], found: Sequence[Estimate], colour: str) -> Trace:
    """The 95% intervals along a line."""
    known = [(at, each) for at, each in zip(x, found, strict=True) if isfinite(each.low)]
    return {
        "type": "scatter",
        "x": [at for at, _ in known + known[::-1]],
        "y": [each.high for _, each in known] + [each.low for _, each in known[::-1]],
        "mode": "none",
        "fill": "toself",
        "fillcolor": f"{colour}30",
        "hoverinfo": "skip",
        "showlegend": False,
    }


def described(metric: Metric, found: Estimate) -> str:
    return text(f"{metric.label}: {metric.shown(found.value)} ({interval(metric, found)})")


def ticks(metric: Metric) -> dict[str, Any]:
    return {"tickformat": "~%"} if metric.share else {}


def with_method(spec: Spec, title: str, runs: Sequence[Scores], bots: str) -> Spec:
    """Title a figure that stands alone, and say what it rests on."""
    games = sum(run.games for run in runs)
    unfinished = sum(run.unfinished for run in runs)
    method = f"{counted(games, 'game')} by {bots}; {unfinished:,} unfinished"
    return titled(spec, title, f"{method}; 95% intervals")


def titled(spec: Spec, title: str, subtitle: str) -> Spec:
    heading = {"text": text(title), "font": {"size": 14}, "x": 0.5}
    heading["subtitle"] = {"text": text(subtitle), "font": {"size": 11}}
    spec["layout"] |= {"title": heading, "margin": spec["layout"]["margin"] | {"t": 60}}
    return spec


def games_spec(runs: Sequence[Scores], labels: Sequence[str], metric: Metric) -> Spec:
    """A dot for each game, in a row for each run, marked by its winner."""
    names = max((run.names for run in runs), key=len)
    dots: dict[int, list[tuple[float, float, int, int]]] = {s: [] for s in (*range(len(names)), -1)}
    for row, run in enumerate(runs):
        values = run.values(metric)[:MOST_DOTS].tolist()
        for game, (value, winner) in enumerate(zip(values, run.winners, strict=False)):
            if isfinite(value):
                height = round(row + (game * _GOLDEN % 1 - 0.5) * 0.64, 3)
                dots[winner].append((value, height, row, game))
    traces: list[Trace] = []
    for seat, points in dots.items():
        who = text(names[seat]) if seat >= 0 else "No one winner"
        marker = {"color": look(seat).colour, "symbol": look(seat).symbol, "size": 7}
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": who,
                "x": [point[0] for point in points],
                "y": [point[1] for point in points],
                "customdata": [game_mark(*point[2:]) for point in points],
                "marker": marker | {"opacity": 0.75},
                "hovertemplate": f"Game %{{customdata[2]}}: %{{x:,.4~r}}<br>"
                f"{'Won by ' * (seat >= 0)}{who}<extra></extra>",
            }
        )
    found = [run.estimate(metric) for run in runs]
    traces.append(
        {
            "type": "scatter",
            "mode": "markers+text",
            "x": finite([each.value for each in found]),
            "y": [row - 0.39 for row in range(len(runs))],
            "error_x": error_bars(found),
            "marker": {"color": GREY, "size": 7},
            "text": [f"mean {text(metric.shown(each.value))}" for each in found],
            "textposition": "top center",
            "cliponaxis": False,
            "hoverinfo": "skip",
            "showlegend": False,
        }
    )
    rows = {"tickvals": list(range(len(runs))), "ticktext": list(map(text, labels))}
    rows |= {"range": [len(runs) - 0.6, -0.6]}
    return chart(
        traces,
        text(metric.label),
        showlegend=True,
        yaxis=rows | {"showgrid": False, "fixedrange": True, "tickangle": -90},
    )


def run_spec(scores: Scores, metric: str | None) -> Spec:
    """Who won and how long it took; or each game's value of a metric."""
    metrics = scores.metrics
    spec = games_spec([scores], [""], named(metrics, metric or "rounds"))
    if metric is None:
        seats = range(len(scores.names))
        found = [scores.estimate(metrics[f"win_seat_{seat}"]) for seat in seats]
        bars = {
            "type": "bar",
            "x": list(map(text, scores.names)),
            "y": [each.value for each in found],
            "error_y": error_bars(found, "#707070"),
            "marker": {"color": [look(seat).colour for seat in seats]},
            "hovertext": [described(metrics[f"win_seat_{s}"], found[s]) for s in seats],
            "hoverinfo": "text",
            "showlegend": False,
        }
        shares = chart([], "Seats in order of play", "Games won", yaxis={"tickformat": "~%"})
        spec["data"].append(bars | {"xaxis": "x2", "yaxis": "y2"})
        layout = spec["layout"]
        layout["xaxis"]["domain"] = [0.42, 1]
        layout["xaxis2"] = shares["layout"]["xaxis"] | {"domain": [0, 0.38], "anchor": "y2"}
        layout["yaxis2"] = shares["layout"]["yaxis"] | {"anchor": "x2"}
    return spec


def typical_game(run: Scores, metric: Metric) -> int:
    """The game that comes nearest to a run's mean."""
    values = run.values(metric)
    known = np.flatnonzero(~np.isnan(values))
    return int(known[np.abs(values[known] - values[known].mean()).argmin()]) if len(known) else 0


def typical_marks(runs: Sequence[Scores], metric: Metric) -> list[list[Any]]:
    """A point that stands for a whole run opens its most typical game."""
    return [game_mark(index, typical_game(run, metric)) for index, run in enumerate(runs)]


def effect_dots(
    found: Sequence[Estimate], effects: Sequence[Effect | None], **by_row: Sequence[Any]
) -> list[Trace]:
    """A row for each estimate and its interval, marked by how clear its change is."""
    kinds = [2 if e and e.clear else 1 if e and e.leaning else 0 for e in effects]
    traces = []
    for kind, (name, colour, symbol) in enumerate(_CLARITY):
        if rows := [row for row in range(len(found)) if kinds[row] == kind]:
            traces.append(
                {
                    "type": "scatter",
                    "mode": "markers",
                    "name": name,
                    "legendgroup": name,
                    "x": finite([found[row].value for row in rows]),
                    "y": rows,
                    "error_x": error_bars([found[row] for row in rows], colour),
                    "marker": {"color": colour, "symbol": symbol, "size": 10},
                    "hoverinfo": "text",
                }
                | {key: [values[row] for row in rows] for key, values in by_row.items()}
            )
    return traces
