"""Charts within one game: chances of winning, luck, and two variants side by side."""

from itertools import accumulate
from textwrap import wrap
from typing import Any

from explorer.core.errors import unknown
from explorer.draw.position import together
from explorer.draw.scene import Pictures, Scene
from explorer.draw.spec import GREY, Spec, Trace, chart, look, text
from explorer.lab.charts.runs import band, titled
from explorer.lab.fortune import Luck
from explorer.lab.pairs import SideBySide
from explorer.lab.playouts import WinChances
from explorer.record.game import Game


def _line(seat: int, name: str, steps: list[int], values: list[float], form: str) -> Trace:
    """A click on it reports the step."""
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "name": text(name),
        "x": steps,
        "y": values,
        "customdata": steps,
        "line": {"color": look(seat).colour, "width": 2},
        "marker": {"symbol": look(seat).symbol, "size": 8, "maxdisplayed": 16},
        "hovertemplate": f"Step %{{x}}: %{{y:{form}}}",
    }


def chances_spec(chances: WinChances, /) -> Spec:
    steps, bands, lines = [start.step for start in chances._starts], [], []
    for seat, name in enumerate(chances._seating.names):
        found = [chances._chance(index, seat) for index in range(len(steps))]
        bands.append(band(steps, found, look(seat).colour))
        lines.append(_line(seat, name, steps, [each.value for each in found], ".0%"))
    axis = {"tickformat": "~%", "range": [-0.03, 1.03]}
    spec = chart([*bands, *lines], "Step", "Chance of winning", showlegend=True, yaxis=axis)
    return titled(spec, *chances._sentences())


def luck_spec(luck: Luck, /) -> Spec:
    lines = []
    for seat, name in enumerate(luck._names):
        rolls = [roll for roll in luck._rolls if roll.seat == seat]
        totals = [round(total, 2) for total in accumulate((r.luck for r in rolls), initial=0.0)]
        lines.append(_line(seat, name, [0, *(roll.step for roll in rolls)], totals, "+.1f"))
    axis = {"zeroline": True, "zerolinecolor": GREY}
    spec = chart(lines, "Step", "Luck, in armies", showlegend=True, yaxis=axis)
    return titled(spec, *luck._sentences())


def board_spec(game: Game, board: str | None = None) -> Spec:
    """One board at a game's cursor: the one that is named, or else the one in play."""
    pictures, view = Pictures(game.rules), game.view()
    if board is not None and board not in pictures:
        raise unknown("board", board, pictures)
    return pictures.draw(board or pictures.active(view), Scene(view, game.event()))


def pair_spec(pair: SideBySide, /, board: str | None = None) -> Spec:
    games = pair.a, pair.b
    spec = together([board_spec(game, board) for game in games])
    layout = spec["layout"]
    for name, suffix, left, game in zip("ab", ("", "2"), (0, 0.51), games, strict=True):
        layout[f"xaxis{suffix}"]["domain"] = [left, left + 0.49]
        layout[f"yaxis{suffix}"]["domain"] = [0.14, 1]
        sentence = game.text()
        lines = wrap(f"{name}, step {game.position}: {sentence}", 60)
        place: dict[str, Any] = {"xref": "paper", "yref": "paper", "x": left + 0.245, "y": 0.13}
        layout["annotations"].append(
            place
            | {"text": "<br>".join(map(text, lines)), "showarrow": False}
            | {"xanchor": "center", "yanchor": "top"}
        )
    layout["height"] = 480
    return titled(spec, *pair._sentences())
