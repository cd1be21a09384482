"""Charts of exact battle odds."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from math import fsum

from explorer.core.words import percent
from explorer.draw.spec import BLUE, INK, ORANGE, Spec, chart

_VISIBLE = 1e-4  # of the tallest bar; the tails beyond would squeeze the rest of a large battle
_VANISHING = 1e-280  # beside such an ending, a still rarer one may have been rounded to 0


def chance_of(endings: Collection[float], others: Collection[float]) -> str:
    """Some endings' chance as a percentage: never 0% or 100% while it could go either way."""
    chance = min(fsum(endings), 1.0)
    in_doubt = (any(endings) and any(others)) or any(
        0 < p < _VANISHING for p in (*endings, *others)
    )
    return percent(min(max(chance, 1e-9), 1 - 1e-9) if in_doubt else chance)


def endings_spec(
    title: str, names: tuple[str, str], defeats: Mapping[int, float], wins: Mapping[int, float]
) -> Spec:
    """How a battle ends: defenders left on the left, attackers left on the right."""
    tallest = max(0, *wins.values(), *defeats.values())
    sides = (names[0], "defenders", ORANGE, -1, defeats), (names[1], "attackers", BLUE, 1, wins)
    bars, places = [], list[int]()
    for name, who, colour, sign, chances in sides:
        left = sorted(n for n, chance in chances.items() if chance >= tallest * _VISIBLE)
        total = chance_of(chances.values(), (defeats if sign > 0 else wins).values())
        places += [sign * n for n in left]
        bars.append(
            {
                "type": "bar",
                "name": f"{name}: {total.replace('<', '&lt;')}",
                "x": [sign * n for n in left],
                "y": [chances[n] for n in left],
                "customdata": left,
                "marker": {"color": colour},
                "hovertemplate": f"%{{customdata}} {who} left: %{{y:.2%}}<extra></extra>",
            }
        )
    low, high = min(places), max(places)
    step = next(size for size in (1, 2, 5, 10, 20, 50, 100, 200, 500) if high - low <= size * 12)
    ticks = [n for n in range(low, high + 1) if n and n % step == 0]
    return chart(
        bars,
        "← defenders left · attackers left →",
        "Chance",
        title=title,
        showlegend=True,
        barmode="overlay",
        xaxis={"tickvals": ticks, "ticktext": [str(abs(n)) for n in ticks], "showgrid": False},
        yaxis={"tickformat": "~%"},
    )


def roll_spec(chances: Mapping[tuple[int, int], Fraction]) -> Spec:
    """What one roll costs each side."""
    bars = {
        "type": "bar",
        "x": [f"{lost} : {killed}" for lost, killed in chances],
        "y": [float(chance) for chance in chances.values()],
        "hovertext": [str(chance) for chance in chances.values()],
        "texttemplate": "%{y:.1%}",
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": BLUE},
        "hovertemplate": "%{y:.2%}, exactly %{hovertext}<extra></extra>",
    }
    top = float(max(chances.values())) * 1.15
    return chart(
        [bars],
        "Attacker's losses : defender's",
        title="One roll",
        xaxis={"type": "category", "showgrid": False},
        yaxis={"tickformat": "~%", "range": [0, top]},
    )


def _rounded(chance: float) -> str:
    """Whole percents, without rounding a doubt away."""
    if 0 < chance < 0.005:
        return "&lt;1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def conquest_spec(rows: Sequence[Sequence[float]]) -> Spec:
    """The chance of conquest, with attackers down and defenders across."""
    cells = {
        "type": "heatmap",
        "z": [[round(chance, 4) for chance in row] for row in rows],
        "x": list(range(1, len(rows[0]) + 1)),
        "y": list(range(1, len(rows) + 1)),
        "zmin": 0,
        "zmax": 1,
        "colorscale": [[0, ORANGE], [0.5, "#f7f7f7"], [1, BLUE]],
        "showscale": False,
        "text": [[_rounded(chance) for chance in row] for row in rows],
        "texttemplate": "%{text}" if max(len(rows), len(rows[0])) <= 15 else "",
        "textfont": {"color": INK, "size": 10},
        "hovertemplate": "%{y} v %{x}: %{z:.1%}<extra></extra>",
    }
    whole = {"dtick": max(len(rows) // 10, 1), "showgrid": False}
    return chart(
        [cells],
        "Defenders",
        "Attackers",
        title="Chance of conquest",
        xaxis=whole,
        yaxis=whole | {"autorange": "reversed"},
    )
