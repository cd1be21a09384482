"""A game's position as one figure."""

from textwrap import wrap
from typing import Any

from explorer.core.errors import unknown
from explorer.core.view import View
from explorer.draw.scene import Pictures, Scene
from explorer.draw.spec import Spec, Trace, look, text

Cell = tuple[list[float], list[float]]  # x and y domains


def position_spec(scene: Scene, sentence: str, board: str | None = None) -> Spec:
    """Every board, or the one that is named."""
    pictures = Pictures(scene.view.rule_set)
    if board is not None and board not in pictures:
        raise unknown("board", board, pictures)
    names = [board] if board else sorted(pictures, key=lambda name: not pictures[name].wide)
    spec = together([pictures.draw(name, scene) for name in names])
    spec["data"] += _legend(scene.view)
    spec["layout"] |= {
        "title": {"text": "<br>".join(map(text, wrap(sentence, 100))), "font": {"size": 14}},
        "height": 920 if len(names) > 1 else 520 if pictures[names[0]].wide else 620,
        "margin": {"l": 4, "r": 4, "t": 56, "b": 30},
        "showlegend": True,
        "legend": {"orientation": "h", "x": 0.5, "xanchor": "center", "y": 0, "yanchor": "top"},
    }
    return spec


def together(specs: list[Spec]) -> Spec:
    """Boards in one figure: the first on top, and the others in a row beneath it."""
    below = len(specs) - 1
    if not below:  # it may be a user's, and not drawn to scale
        traces = [{"showlegend": False} | trace for trace in specs[0]["data"]]
        return {"data": traces, "layout": {**specs[0]["layout"]}}
    cells: list[Cell] = [([0, 1], [0.52, 1])]
    cells += [([index / below, (index + 0.98) / below], [0, 0.5]) for index in range(below)]
    data: list[Trace] = []
    layout = {**specs[0]["layout"], "annotations": [], "shapes": []}
    for number, (spec, cell) in enumerate(zip(specs, cells, strict=True), start=1):
        suffix = str(number) if number > 1 else ""
        x, y = f"x{suffix}", f"y{suffix}"
        own = spec["layout"]
        data += [trace | {"xaxis": x, "yaxis": y, "showlegend": False} for trace in spec["data"]]
        layout[f"xaxis{suffix}"] = own["xaxis"] | {"domain": cell[0], "anchor": y}
        layout[f"yaxis{suffix}"] = own["yaxis"] | {"domain": cell[1], "anchor": x, "scaleanchor": x}
        for kind in ("annotations", "shapes"):
            layout[kind] += [_on_axes(item, x, y) for item in own.get(kind, ())]
    return {"data": data, "layout": layout}


def _on_axes(item: dict[str, Any], x: str, y: str) -> dict[str, Any]:
    moved = dict(item)
    for axis, name in (("x", x), ("y", y)):
        moved[f"{axis}ref"] = f"{name} domain" if item.get(f"{axis}ref") == "paper" else name
        if item.get(f"a{axis}ref") == axis:
            moved[f"a{axis}ref"] = name
    return moved


def _legend(view: View) -> list[Trace]:
    return [
        {"type": "scatter", "x": [None], "y": [None], "mode": "markers"}
        | {"name": text(view.name(seat)), "showlegend": True}
        | {"marker": {"color": look(seat).colour, "symbol": look(seat).symbol, "size": 12}}
        for seat in view.seats
    ]
