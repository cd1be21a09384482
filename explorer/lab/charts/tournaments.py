"""The picture of a tournament."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from explorer.draw.spec import BLUE, INK, ORANGE, Spec, chart, text
from explorer.lab.charts.runs import error_bars, titled
from explorer.lab.statistics.estimates import Estimate, wilson

_MOST_WITH_FIGURES = 14  # entrants, beyond which a cell is too small for its number


def tournament_spec(
    names: Sequence[str],
    ratings: Sequence[Estimate],
    ahead: NDArray[np.float64],
    title: str,
    method: str,
) -> Spec:
    """`ahead` counts how often a row's entrant finished ahead of a column's."""
    labels, rows, met = [*map(text, names)], list(range(len(names))), ahead + ahead.T

    def told(a: int, b: int) -> str:
        if not met[a, b]:
            return "" if a == b else f"{labels[a]} never met {labels[b]}"
        share = wilson(ahead[a, b] / met[a, b], round(met[a, b]))
        return (
            f"{labels[a]} finished ahead of {labels[b]} in {share.value:.0%} of "
            f"{share.games:,} ({share.low:.0%} to {share.high:.0%})"
        )

    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": [each.value for each in ratings],
        "y": rows,
        "error_x": error_bars(ratings),
        "marker": {"color": BLUE, "size": 10},
        "cliponaxis": False,
        "hovertext": [
            f"{label}: {each.value:.0f} ({each.low:.0f} to {each.high:.0f})"
            for label, each in zip(labels, ratings, strict=True)
        ],
        "hoverinfo": "text",
    }
    cells = {
        "type": "heatmap",
        "z": [[float(ahead[a, b] / met[a, b]) if met[a, b] else None for b in rows] for a in rows],
        "hovertext": [[told(a, b) for b in rows] for a in rows],
        "hoverinfo": "text",
        "text": [
            [f"{ahead[a, b] / met[a, b]:.0%}" if met[a, b] else "" for b in rows] for a in rows
        ],
        "texttemplate": "%{text}" if len(rows) <= _MOST_WITH_FIGURES else "",
        "textfont": {"color": INK, "size": 12},
        "colorscale": [[0, ORANGE], [0.5, "#f2f2f2"], [1, BLUE]],
        "colorbar": {"tickformat": ".0%", "thickness": 12, "outlinewidth": 0},
        "showscale": len(rows) > _MOST_WITH_FIGURES,
        "zmin": 0,
        "zmax": 1,
        "xgap": 2,
        "ygap": 2,
        "xaxis": "x2",
    }
    named = {"tickvals": rows, "ticktext": labels, "showgrid": False, "fixedrange": True}
    spec = chart(
        [dots, cells],
        "Rating, with its 95% interval",
        xaxis={"domain": [0, 0.34], "range": [0, 100]},
        yaxis=named | {"range": [len(rows) - 0.5, -0.5]},
        height=max(360, 200 + 24 * len(rows)),
    )
    rivals = chart([], "How often the row finished ahead of this rival", xaxis=named)
    spec["layout"]["xaxis2"] = rivals["layout"]["xaxis"] | {"domain": [0.38, 1], "anchor": "y"}
    return titled(spec, title, method)
