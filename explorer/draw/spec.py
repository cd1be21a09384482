"""A figure as a plain dict, and the look that all figures share."""

from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

Spec = dict[str, Any]  # {"data": [trace, ...], "layout": {...}}
Trace = dict[str, Any]

INK = "#1a1a1a"  # for text on a light fill; other text follows the theme
GRID = "rgba(128,128,128,0.25)"
GREY = "#9a9a9a"


class Look(NamedTuple):
    """How an owner is shown. The symbol repeats the colour for those who cannot tell it."""

    colour: str
    symbol: str
    glyph: str
    scale: float = 1.0  # makes room for a number inside the symbol


# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
SEATS = (
    Look("#3D9BD9", "circle", "●"),
    Look("#E69F00", "square", "■", 0.9),
    Look("#009E73", "diamond", "◆"),
    Look("#CC79A7", "triangle-up", "▲", 1.3),
    Look("#F0E442", "triangle-down", "▼", 1.3),
    Look("#D55E00", "pentagon", "⬟", 1.05),
    Look("#A98467", "star", "★", 1.25),  # a brown of our own, since their last colour is black
)
NOBODY = Look("#B5B5B5", "x", "✖", 1.1)
BLUE, ORANGE = SEATS[0].colour, SEATS[1].colour


def look(seat: int | None) -> Look:
    return SEATS[seat] if seat is not None and 0 <= seat < len(SEATS) else NOBODY


def text(value: object) -> str:
    """Users' text made safe for plotly, which reads tags, `%{...}` and `$...$` in labels."""
    return escape(str(value), quote=False).replace("%{", "&#37;{").replace("$", "&#36;")


def chart(traces: Sequence[Trace], x: str = "", y: str = "", **layout: Any) -> Spec:
    """A chart with titled axes. `xaxis` and `yaxis` add to the shared look."""
    axes = {
        name: {"title": {"text": title, "standoff": 6}, "gridcolor": GRID, "zeroline": False}
        | {"automargin": True, **layout.pop(name, {})}
        for name, title in (("xaxis", x), ("yaxis", y))
    }
    margin = {"l": 8, "r": 12, "t": 34 if "title" in layout else 10, "b": 8}
    if isinstance(layout.get("title"), str):
        layout["title"] = {"text": layout["title"], "font": {"size": 14}, "x": 0.5}
    legend = {"orientation": "h", "x": 0.5, "xanchor": "center", "y": 0, "yref": "container"}
    shared = {"margin": margin, "legend": legend, "showlegend": False, "hovermode": "closest"}
    return {"data": list(traces), "layout": shared | axes | layout}


def board(traces: Sequence[Trace], x: Sequence[float], y: Sequence[float], **layout: Any) -> Spec:
    """A board drawn to scale within these ranges, with no axes."""
    hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
    shared = {
        "xaxis": hidden | {"range": list(x)},
        "yaxis": hidden | {"range": list(y), "scaleanchor": "x"},
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "showlegend": False,
        "hovermode": "closest",
        "hoverlabel": {"align": "left", "bgcolor": "white", "font": {"color": INK}},
        "dragmode": False,
        "annotations": [],
        "shapes": [],
    }
    return {"data": list(traces), "layout": shared | layout}


def as_figure(spec: Spec) -> Any:
    import plotly.graph_objects as go

    # plotly.js would otherwise offer to upload the chart.
    shared = {"template": "none", "modebar": {"remove": ["sendChartToCloud"]}}
    return go.Figure(spec["data"], shared | spec["layout"])


def mixed(one: str, other: str, share: float) -> str:
    """The colour that lies this share of the way from one to the other."""
    channels = zip(*(bytes.fromhex(each.removeprefix("#")) for each in (one, other)), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def tint(colour: str, strength: float) -> str:
    return mixed("#ffffff", colour, strength)


def brightness(colour: str) -> float:
    """How light a colour looks, from 0 to 255."""
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return 0.3 * red + 0.59 * green + 0.11 * blue
