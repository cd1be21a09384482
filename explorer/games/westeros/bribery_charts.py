"""Charts of the exact odds of treachery."""

from explorer.draw.spec import BLUE, ORANGE, Spec, chart

from .bribery import Treachery


def _bars(result: Treachery, column: str, reading: str) -> dict[str, object]:
    """A bar for each purse. The purse of this result stands out."""
    purses = result.purses[result.purses["probability"] > 0]
    chosen = [gold == result.cost for gold in purses["gold"]]
    return {
        "type": "bar",
        "x": purses["gold"].tolist(),
        "y": purses[column].clip(upper=1e300).tolist(),
        "customdata": purses["gold"].tolist(),
        "hovertext": purses["bribes"].tolist(),
        "texttemplate": reading if len(purses) <= 11 else "",
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {
            "color": [ORANGE if each else BLUE for each in chosen],
            "pattern": {"shape": ["/" if each else "" for each in chosen], "fillmode": "overlay"},
        },
        "hovertemplate": f"%{{x}} gold, as %{{hovertext}}: {reading}<extra></extra>",
    }


def _gold_axis(result: Treachery) -> dict[str, object]:
    return {"showgrid": False, "dtick": max(len(result.purses) // 12, 1)}


def treachery_spec(result: Treachery, /) -> Spec:
    """The best chance that each purse can buy."""
    return chart(
        [_bars(result, "probability", "%{y:.0%}")],
        "Gold spent",
        title=f"Best chance of turning a garrison of {result.pieces}",
        xaxis=_gold_axis(result),
        yaxis={"tickformat": "~%"},
    )


def value_spec(result: Treachery) -> Spec:
    """What each offer costs in all, if it is made again until it works."""
    costs = result.purses["gold_per_success"]
    steep = costs.max() > 30 * costs.min()
    return chart(
        [_bars(result, "gold_per_success", "%{y:,.0f}")],
        "Gold spent on each try",
        title="Expected gold until it works",
        xaxis=_gold_axis(result),
        yaxis={"type": "log", "dtick": 1} if steep else {"type": "linear"},
    )
