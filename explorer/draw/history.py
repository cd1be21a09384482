"""How the players of one game stood, round by round."""

from collections.abc import Sequence

from explorer.draw.spec import GREY, Look, Spec, chart, look, text


def history_spec(
    title: str,
    names: Sequence[str],
    by_round: Sequence[Sequence[float | None]],
    now: int,
    others: Sequence[Look] = (),
) -> Spec:
    """A line for each seat, from round 0, with a rule at the round on the board.

    `others` are the looks of the last names, which belong to no seat.
    """
    looks = [*map(look, range(len(names) - len(others))), *others]
    rounds, last = list(range(len(by_round))), len(by_round) - 1
    lines = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": text(name),
            "x": rounds,
            "y": [values[seat] for values in by_round],
            "customdata": rounds,
            "line": {"color": looks[seat].colour, "width": 2},
            "marker": {"symbol": looks[seat].symbol, "size": 7, "maxdisplayed": 6},
        }
        for seat, name in enumerate(names)
    ]
    rule = {"type": "line", "x0": now, "x1": now, "yref": "paper", "y0": 0, "y1": 1}
    return chart(
        lines,
        margin={"l": 4, "r": 8, "t": 20, "b": 4},
        font={"size": 10},
        title={
            "text": f"{text(title)} by round",
            "font": {"size": 11},
            "x": 0.5,
            "y": 1,
            "pad": {"t": 4},
        },
        shapes=[rule | {"line": {"color": GREY, "width": 1.5, "dash": "dot"}}],
        xaxis={"fixedrange": True, "range": [-0.3, max(last, now, 5) + 0.3], "showgrid": False},
        yaxis={"fixedrange": True, "rangemode": "tozero", "nticks": 4},
        hovermode="x",
    )
