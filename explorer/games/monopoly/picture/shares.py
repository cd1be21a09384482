"""How often each square is landed on: shaded on the board, and ranked."""

from collections.abc import Sequence

from explorer.draw.spec import GREY, Spec, chart, text

from ..board import Track
from .sheet import MIDDLE, on_the_board, patch, sheet_of, words

# A square's shade goes by its share against an even one, so that two boards can be compared.
_SHADES = (
    (0.6, "#8ebfe0"), (0.85, "#c3ddee"), (0.95, "#e4eff5"), (1.05, "#fbfaf3"), (1.15, "#fde3c0"),
    (1.4, "#fbc27f"), (float("inf"), "#f29b4b"),
)  # fmt: skip


def shares_spec(track: Track, shares: Sequence[float]) -> Spec:
    """The board, with each square's share on it."""
    sheet, size = sheet_of(track), track.size
    shaded: dict[str, list[int]] = {colour: [] for _, colour in _SHADES}
    for square, share in enumerate(shares):
        shaded[next(colour for top, colour in _SHADES if share * size < top)].append(square)
    figures = [f"<b>{share:.1%}</b>" for share in shares]
    key = (
        f"<b>Share of rolls that end<br>on each square</b><br><br>An even share is {1 / size:.1%}."
        "<br>Orange is more, blue less."
    )
    stories = [f"<b>{text(s.name)}</b><br>{shares[s.index]:.3%} of rolls" for s in track.squares]
    return on_the_board(
        [
            *sheet.ground,
            *(patch(map(sheet.outline, each), colour) for colour, each in shaded.items()),
            *sheet.bands,
            sheet.captions,
            words(
                [sheet.foot(square) for square in range(size)],
                sheet.if_legible(figures),
                sheet.font(9),
            ),
            words([(MIDDLE, MIDDLE)], [key], 13),
            sheet.hover(stories),
        ]
    )


def ranking_spec(track: Track, shares: Sequence[float], count: int = 15) -> Spec:
    """The deeds that are landed on most."""
    deeds = sorted(track.deeds.values(), key=lambda deed: -shares[deed.index])[:count]
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": [text(deed.name) for deed in deeds],
        "x": [shares[deed.index] for deed in deeds],
        "marker": {
            "color": [sheet_of(track).colours[deed.group] for deed in deeds],
            "line": {"color": GREY, "width": 1},
        },
        "texttemplate": "%{x:.2%}",
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    most = {"tickformat": ".0%", "range": [0, 1.25 * shares[deeds[0].index]], "fixedrange": True}
    ranked = {"autorange": "reversed", "dtick": 1, "fixedrange": True, "showgrid": False}
    ranked["type"] = "category"  # a name may be a number
    return chart([bars], "Share of rolls", title="Most visited deeds", xaxis=most, yaxis=ranked)
