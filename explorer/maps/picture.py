"""Drawing any map of territories, in a handful of traces however many it has."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from math import ceil, sqrt
from statistics import median
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from explorer.draw.scene import Mark
from explorer.draw.spec import INK, Spec, Trace, board, look
from explorer.maps.ahead import ahead
from explorer.maps.board import Board, Point, Ring
from explorer.maps.boxes import area, bounds, inside
from explorer.maps.lettering import LINE, Label, lettering, lines_of, zooms

SEA = "#dcebf5"
_SAMPLES_ACROSS = 120
_PIXELS = (590, 440)
_CROWDED = 30  # pixels across a territory
_NAME = 10  # pixels
_MOST_BENT = 300  # lanes

_region_borders = ahead(__package__, "geometry.region_borders")
_lanes = ahead(__package__, "geometry.lanes")


class Atlas:
    """A map's geometry, worked out once. Get it from `atlas`."""

    def __init__(self, map_: Board) -> None:
        nodes = map_.places
        self._lanes = map_.lanes
        self._regions = [region.territories for region in map_.regions.values()]
        self.labels: dict[str, Point] = {name: tuple(nodes[name]["label"]) for name in nodes}
        self.land: dict[str, list[Ring]] = {name: nodes[name]["rings"] for name in nodes}
        self.areas = {name: area(rings) for name, rings in self.land.items()}
        self._bounds = {name: bounds(rings) for name, rings in self.land.items()}
        left, bottom, right, top = bounds([ring for rings in self.land.values() for ring in rings])
        self.size = max(right - left, top - bottom)
        self.width = sqrt(median(self.areas.values()))  # of a territory
        self._generated = map_.generated
        # Ships need some sea, and so do lanes that go round the land.
        pad = max(self.size / 30, self.width * 0.4) if map_.generated else self.size / 70
        self.x, self.y = (left - pad, right + pad), (bottom - pad, top + pad)
        self._paths = {name: path(rings) for name, rings in self.land.items()}
        # About how many pixels across a territory is in the app, for sizing what stands on it.
        scale = min(_PIXELS[0] / (self.x[1] - self.x[0]), _PIXELS[1] / (self.y[1] - self.y[0]))
        self._scale = scale
        self.drawn_for = [round((high - low) * scale) for low, high in (self.x, self.y)]
        self.room: float = scale * self.width
        self._crowded = map_.generated and self.room < _CROWDED
        self._badge = 14 if self._crowded else min(max(self.room * 0.3, 17), 26)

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
        rings = _region_borders(self.land, self._regions, self.size / 2000)
        return path(rings) | {"line": {"color": "#33424d", "width": 1.1}}

    @cached_property
    def lanes(self) -> Trace:
        """Dashed lines from shore to shore, with a dot at each end. Draw them above the land."""
        routes = [(one, other, self.route(one, other)) for one, other in self._lanes]
        frame = (self.x, self.y) if self._generated and len(routes) <= _MOST_BENT else None
        legs = _lanes(self.land, routes, self.width / 14, frame) if routes else []
        line = {"color": "#33424d", "width": 1.2, "dash": "3px,2px"}
        ends = [4 * (at in (0, len(leg) - 1)) for leg in legs for at in range(len(leg) + 1)]
        dots = {"color": "#33424d", "size": ends, "opacity": 1, "line": {"width": 0}}
        return path(legs) | {"mode": "lines+markers", "line": line, "marker": dots}

    def route(self, origin: str, target: str) -> list[Ring]:
        """A line between two territories, in two legs if the short way is round the map's edge."""
        start, end = self.labels[origin], self.labels[target]
        wide = abs(start[0] - end[0]) >= 0.7 * self.size
        if not wide or self._bounds[origin].meets(self._bounds[target]):
            return [[start, end]]
        leave, enter = self.x if start[0] < end[0] else self.x[::-1]
        middle = (start[1] + end[1]) / 2
        return [[start, (leave, middle)], [(enter, middle), end]]

    def arrow(self, origin: str, target: str, colour: str = INK) -> dict[str, Any]:
        (tail_x, tail_y), (x, y) = self.route(origin, target)[-1]
        return {
            "x": x, "y": y, "ax": tail_x, "ay": tail_y, "axref": "x", "ayref": "y", "text": "",
            "arrowhead": 2, "arrowwidth": 2.5, "arrowsize": 0.8, "arrowcolor": colour,
            "standoff": self._badge // 2, "startstandoff": self._badge // 2,
        }  # fmt: skip

    def tag(self, name: str, words: str, shift: int = 17) -> dict[str, Any]:
        """A small label just above a territory's centre, or below it if `shift` is negative."""
        (x, y), clear = self.labels[name], round(shift * max(self._badge / 17, 1))
        return {
            "x": x, "y": y, "yshift": clear, "text": words, "showarrow": False, "borderpad": 0,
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
        """Each territory's number, inside its owner's symbol.

        On a crowded map a 1 is a small symbol alone, so that the stacks stand out.
        """
        shown = [name for name in self.labels if numbers.get(name)]
        base = self._badge * (5 / 17 if small else 1)  # a thumbnail has room for symbols only
        looks = [look(owner[name]) for name in shown]
        words = ["" if self._crowded and numbers[n] == 1 else str(numbers[n]) for n in shown]
        dot = self.room * 0.3 / self._badge
        widths = [1 + 0.14 * (len(each) - 1) ** 1.5 if each else dot for each in words]
        return {
            "type": "scatter",
            "mode": "markers" if base < 8 else "markers+text",
            "x": [self.labels[name][0] for name in shown],
            "y": [self.labels[name][1] for name in shown],
            "text": words,
            "textfont": {"color": INK, "size": base * 0.65, "weight": "bold"},
            "marker": {
                "symbol": [each.symbol for each in looks],
                "size": [round(base * e.scale * w, 1) for e, w in zip(looks, widths, strict=True)],
                "color": "white",
                "opacity": 0.95,
                "line": {"color": "#33424d", "width": 0.8},
            },
            "hoverinfo": "skip",
        }

    def name_labels(self, size: float, scale: float, drop: int = 0) -> list[Label]:
        """The territories' names, the largest land first. None is much wider than its land.

        With `drop`, each starts so many half lines below its territory's centre.
        """
        labels = []
        for name in sorted(self.areas, key=lambda name: -self.areas[name]):
            lines = lines_of(name, 14 if drop else 11)
            label = Label(lines, self.labels[name], -len(lines) - drop if drop else 0)
            land = (self._bounds[name].right - self._bounds[name].left) * scale
            labels.append(label._replace(least=label.extent(size)[0] / (2 * land + 12)))
        return labels

    def names(self, pixels: float) -> list[Trace]:
        """The names that fit in a plot so wide, and the others on zooming."""
        scale = self._scale * pixels / _PIXELS[0]
        labels = self.name_labels(_NAME, scale)
        return lettering(labels, zooms(labels, _NAME, scale), _NAME, scale)

    @cached_property
    def captions(self) -> list[Trace]:
        """The same beneath the badges, for a map that people cannot know by its shapes."""
        if not self._generated:
            return []
        labels = self.name_labels(_NAME, self._scale, ceil(self._badge * 1.1 / (_NAME * LINE)))
        needed = zooms(labels, _NAME, self._scale, list(self.labels.values()), self._badge)
        return lettering(labels, needed, _NAME, self._scale)

    def hover(self, stories: Mapping[str, str], marks: Mapping[Any, Mark] | None = None) -> Trace:
        """An invisible layer that gives every spot of land its territory's story and its clicks."""
        if marks and any(mark.label for mark in marks.values()):
            # The story of a territory that was just clicked would cover its targets' odds.
            stories = {**stories, **{name: "" for name, mark in marks.items() if mark.chosen}}
        return self._spots | {"meta": [stories[name] for name in self.labels]}

    @cached_property
    def _spots(self) -> Trace:
        # Each spot points into `meta`, so that a step sends one story per territory, not per spot.
        step = self.size / _SAMPLES_ACROSS
        spots: list[tuple[float | str, ...]] = []
        for index, (name, rings) in enumerate(self.land.items()):
            x, y = self._bounds[name].grid(step)
            within = inside(rings, x, y)
            points = [self.labels[name], *np.round([x[within], y[within]], 3).T.tolist()]
            spots += [(*point, name, f"%{{meta[{index}]}}<extra></extra>") for point in points]
        columns = map(list, zip(*spots, strict=True))
        keys = ("x", "y", "customdata", "hovertemplate")
        invisible = {"type": "scatter", "mode": "none"}
        return invisible | dict(zip(keys, columns, strict=True))

    def spec(self, traces: Iterable[Trace], **layout: Any) -> Spec:
        """These traces on the sea. Dragging a box zooms in, if there is more to see."""
        traces = list(traces)
        (x0, x1), (y0, y1) = self.x, self.y
        sea = {"type": "rect", "x0": x0, "x1": x1, "y0": y0, "y1": y1, "layer": "below"}
        shapes = [sea | {"fillcolor": SEA, "line": {"width": 0}}]
        spec = board(traces, self.x, self.y, shapes=shapes, hoverdistance=12, **layout)
        waiting = [each for each in traces if each.get("insidetextanchor") and each["text"]]
        if waiting:
            least = waiting[0]["textfont"]["size"]
            spec["layout"] |= {
                "uniformtext": {"mode": "hide", "minsize": least},
                "barmode": "overlay",
            }
        return zoomable(spec) if self._crowded or waiting else spec


def zoomable(spec: Spec) -> Spec:
    """A board on which dragging a box zooms in."""
    layout = spec["layout"]
    whole = {f"{axis}.range": layout[axis]["range"] for axis in ("xaxis", "yaxis")}
    button = {"label": "Zoom out", "method": "relayout", "args": [whole]}
    corner = {"x": 1, "y": 0, "xanchor": "right", "yanchor": "bottom"}
    style = {"showactive": False, "bgcolor": "white", "font": {"size": 10, "color": INK}}
    layout |= {
        "dragmode": "zoom",
        "uirevision": str(whole),  # a step keeps the zoom, and another map does not
        "updatemenus": [{"type": "buttons", "buttons": [button]} | corner | style],
    }
    for axis in ("xaxis", "yaxis"):
        layout[axis]["fixedrange"] = False
    return spec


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
