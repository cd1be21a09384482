"""Charts of duels between stacks of creatures."""

from collections.abc import Mapping, Sequence
from typing import Any

from explorer.core.words import humanised
from explorer.draw.spec import BLUE, INK, ORANGE, Spec, chart, text


def duel_spec(rows: Sequence[Mapping[str, Any]]) -> Spec:
    """Each side's hit points, exchange by exchange."""
    bars = [
        {
            "type": "bar",
            "name": humanised(side),
            "x": [str(row["exchange"] or "Start") for row in rows],
            "y": [row[f"{side}_hit_points"] for row in rows],
            "hovertext": [text(row[f"{side}s"]) for row in rows],
            "hovertemplate": "%{hovertext}<extra></extra>",
            "texttemplate": "%{y}",
            "textposition": "outside",
            "cliponaxis": False,
            "marker": {"color": colour},
        }
        for side, colour in (("attacker", BLUE), ("defender", ORANGE))
    ]
    return chart(
        bars,
        y="Hit points",
        title="Left after each exchange",
        showlegend=True,
        xaxis={"type": "category", "showgrid": False},
    )


def matchups_spec(species: Sequence[str], duels: Sequence[Sequence[Any]]) -> Spec:
    """Who beats whom, with attackers down and defenders across."""
    names = [text(humanised(name)) for name in species]
    margins = [[round(each.margin, 2) for each in row] for row in duels]
    cells = {
        "type": "heatmap",
        "x": names,
        "y": names,
        "z": margins,
        "zmin": -1,
        "zmax": 1,
        "colorscale": [[0, ORANGE], [0.5, "#f7f7f7"], [1, BLUE]],
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
        "text": [[f"{margin:+.0%}" if margin else "0" for margin in row] for row in margins],
        "texttemplate": "%{text}",
        "textfont": {"color": INK, "size": 11},
        "hovertext": [[text(each).replace(". ", ".<br>") for each in row] for row in duels],
        "hovertemplate": "%{hovertext}<extra></extra>",
    }
    plain = {"showgrid": False, "fixedrange": True, "dtick": 1}
    across = {"tickvals": names, "ticktext": [name.replace(" ", "<br>") for name in names]}
    return chart(
        [cells],
        "Defender",
        "Attacker",
        xaxis=plain | across | {"tickfont": {"size": 10}},
        yaxis=plain | {"autorange": "reversed"},
    )
