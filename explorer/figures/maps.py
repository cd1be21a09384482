"""Drawing any map of territories, in a handful of traces however many it has."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import shapely

from explorer.boards.board import Board, Point, Ring
from explorer.figures.scene import Mark
from explorer.figures.spec import GREY, INK, SEATS, Spec, Trace, board, look, spec_of, text

SEA = "#dcebf5"
_SAMPLES_ACROSS = 120


class Atlas:
    """A map's geometry, worked out once. Get it from `atlas`."""

    def __init__(self, map_: Board) -> None:
        nodes = map_.places
        self._lanes = map_.lanes
        self._regions = {name: region.territories for name, region in map_.regions.items()}
        self.labels: dict[str, Point] = {name: tuple(nodes[name]["label"]) for name in nodes}
        self.areas = {
            name: shapely.make_valid(shapely.MultiPolygon([(r, []) for r in nodes[name]["rings"]]))
            for name in nodes
        }
        left, bottom, right, top = shapely.total_bounds(list(self.areas.values())).tolist()
        self.size: float = max(right - left, top - bottom)
        pad = self.size / 70
        self.x, self.y = (left - pad, right + pad), (bottom - pad, top + pad)
        self._paths = {name: path(nodes[name]["rings"]) for name in nodes}

    def outline(self, names: Iterable[str]) -> Trace:
        """The outlines of these territories as one trace, to be styled by the caller."""
        x: list[float | None] = []
        y: list[float | None] = []
        for name in names:
            x += self._paths[name]["x"]
            y += self._paths[name]["y"]
        return path([]) | {"x": x, "y": y}

    def fill(self, names: Iterable[str], colour: str) -> Trace:
        line = {"color": "rgba(255,255,255,0.75)", "width": 0.7}
        return self.outline(names) | {"fill": "toself", "fillcolor": colour, "line": line}

    @cached_property
    def region_borders(self) -> Trace:
        gap = self.size / 2000  # closes slivers between neighbours
        regions = [
            shapely.union_all([self.areas[name].buffer(gap, 1) for name in members]).simplify(gap)
            for members in self._regions.values()
        ]
        rings = [
            np.round(part.exterior.coords, 3).tolist()
            for region in regions
            for part in shapely.get_parts(region)
            if not part.is_empty
        ]
        return path(rings) | {"line": {"color": "#33424d", "width": 1.1}}

    @cached_property
    def lanes(self) -> Trace:
        legs = [leg for one, other in self._lanes for leg in self.route(one, other)]
        return path(legs) | {"line": {"color": "#5b7385", "width": 1.2, "dash": "3px,2px"}}

    def route(self, origin: str, target: str) -> list[Ring]:
        """A line between two territories, in two legs if the short way is round the map's edge."""
        start, end = self.labels[origin], self.labels[target]
        if abs(start[0] - end[0]) < 0.7 * self.size:
            return [[start, end]]
        leave, enter = self.x if start[0] < end[0] else self.x[::-1]
        middle = (start[1] + end[1]) / 2
        return [[start, (leave, middle)], [(enter, middle), end]]

    def arrow(self, origin: str, target: str, colour: str = INK) -> dict[str, Any]:
        (tail_x, tail_y), (x, y) = self.route(origin, target)[-1]
        return {
            "x": x, "y": y, "ax": tail_x, "ay": tail_y, "axref": "x", "ayref": "y", "text": "",
            "arrowhead": 2, "arrowwidth": 2.5, "arrowsize": 0.8, "arrowcolor": colour,
            "standoff": 8, "startstandoff": 8,
        }  # fmt: skip

    def tag(self, name: str, words: str, shift: int = 17) -> dict[str, Any]:
        """A small label just above a territory's centre, or below it if `shift` is negative."""
        x, y = self.labels[name]
        return {
            "x": x, "y": y, "yshift": shift, "text": words, "showarrow": False, "borderpad": 0,
            "bgcolor": "rgba(255,255,255,0.9)", "font": {"size": 10, "color": INK},
        }  # fmt: skip

    def highlight(self, marks: Mapping[Any, Mark]) -> list[Trace]:
        """Outlines round the places that may be clicked, and heavier ones round the chosen."""
        open_ = [name for name, mark in marks.items() if name in self.areas and not mark.chosen]
        chosen = [name for name, mark in marks.items() if name in self.areas and mark.chosen]
        glow = {"fill": "toself", "fillcolor": "rgba(255,255,255,0.4)"}
        return [
            self.outline(open_) | glow | {"line": {"color": INK, "width": 1.8}},
            self.outline(chosen) | {"line": {"color": INK, "width": 3.2}},
        ]

    def badges(self, owner: Mapping[str, int], numbers: Mapping[str, int], small: bool) -> Trace:
        """Each territory's number, inside its owner's symbol."""
        shown = [name for name in self.labels if numbers.get(name)]
        base = (9 if small else 17) * min(1.0, (60 / len(self.labels)) ** 0.4)
        looks = [look(owner[name]) for name in shown]
        widths = [1 + 0.14 * (len(str(numbers[name])) - 1) ** 1.5 for name in shown]
        return {
            "type": "scatter",
            "mode": "markers" if base < 8 else "markers+text",
            "x": [self.labels[name][0] for name in shown],
            "y": [self.labels[name][1] for name in shown],
            "text": [str(numbers[name]) for name in shown],
            "textfont": {"color": INK, "size": max(base * 0.65, 1), "weight": "bold"},
            "marker": {
                "symbol": [each.symbol for each in looks],
                "size": [round(base * e.scale * w, 1) for e, w in zip(looks, widths, strict=True)],
                "color": "white",
                "opacity": 0.95,
                "line": {"color": "#33424d", "width": 0.8},
            },
            "hoverinfo": "skip",
        }

    def hover(self, stories: Mapping[str, str]) -> Trace:
        """An invisible layer that gives every spot of land its territory's story and its clicks."""
        return self._spots | {"meta": [stories[name] for name in self.labels]}

    @cached_property
    def _spots(self) -> Trace:
        # Each spot points into `meta`, so that a step sends one story per territory, not per spot.
        step = self.size / _SAMPLES_ACROSS
        spots: list[tuple[float | str, ...]] = []
        for index, (name, area) in enumerate(self.areas.items()):
            left, bottom, right, top = area.bounds
            x, y = np.meshgrid(np.arange(left, right, step), np.arange(bottom, top, step))
            inside = shapely.contains_xy(area, x, y)
            points = [self.labels[name], *np.round([x[inside], y[inside]], 3).T.tolist()]
            spots += [(*point, name, f"%{{meta[{index}]}}<extra></extra>") for point in points]
        columns = map(list, zip(*spots, strict=True))
        keys = ("x", "y", "customdata", "hovertemplate")
        invisible = {"type": "scatter", "mode": "lines", "line": {"width": 0}}
        return invisible | dict(zip(keys, columns, strict=True))

    def spec(self, traces: Iterable[Trace], **layout: Any) -> Spec:
        """These traces on the sea."""
        (x0, x1), (y0, y1) = self.x, self.y
        sea = {"type": "rect", "x0": x0, "x1": x1, "y0": y0, "y1": y1, "layer": "below"}
        shapes = [sea | {"fillcolor": SEA, "line": {"width": 0}}]
        return board(list(traces), self.x, self.y, shapes=shapes, hoverdistance=12, **layout)


def path(rings: Iterable[Ring]) -> Trace:
    """Lines or rings as one trace, with gaps between them."""
    points = [point for ring in rings for point in (*ring, (None, None))]
    x, y = [point[0] for point in points], [point[1] for point in points]
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "hoverinfo": "skip"}


_atlases: WeakKeyDictionary[Board, Atlas] = WeakKeyDictionary()


def atlas(map_: Board) -> Atlas:
    if map_ not in _atlases:
        _atlases[map_] = Atlas(map_)
    return _atlases[map_]


@spec_of.register
def map_spec(map_: Board, /) -> Spec:
    """An empty map, coloured by region."""
    sheet, colours = atlas(map_), [*(each.colour for each in SEATS), GREY]
    fills = [
        sheet.fill(region.territories, colours[index % len(colours)])
        | {"name": text(f"{region.name} +{region.bonus}"), "showlegend": True}
        for index, region in enumerate(map_.regions.values())
    ]
    stories = {
        name: f"<b>{text(name)}</b>, {text(map_.region_of[name])}<br>"
        f"Borders {text(', '.join(map_.neighbors[name]))}"
        for name in map_.territories
    }
    lines = [sheet.region_borders, sheet.hover(stories)]
    traces = [{"showlegend": False} | trace for trace in (sheet.lanes, *fills, *lines)]
    return sheet.spec(traces, height=480, showlegend=len(fills) <= 20, legend={"orientation": "h"})
