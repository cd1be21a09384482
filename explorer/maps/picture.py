"""Drawing any map of territories, in a handful of traces however many it has."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from statistics import median
from textwrap import wrap
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import shapely

from explorer.core.words import short
from explorer.draw.scene import Mark
from explorer.draw.spec import GREY, INK, SEATS, Spec, Trace, board, look, text
from explorer.maps.board import Board, OwnMap, Point, Ring, some_of

SEA = "#dcebf5"
_SAMPLES_ACROSS = 120
_PIXELS = (590, 440)
_CROWDED = 30  # pixels across a territory
_MOST_IN_LEGEND = 18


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
        pad = self.size / (30 if isinstance(map_, OwnMap) else 70)  # ships need some sea
        self.x, self.y = (left - pad, right + pad), (bottom - pad, top + pad)
        self._paths = {name: path(nodes[name]["rings"]) for name in nodes}
        # About how many pixels across a territory is in the app, for sizing what stands on it.
        scale = min(_PIXELS[0] / (self.x[1] - self.x[0]), _PIXELS[1] / (self.y[1] - self.y[0]))
        self._scale = scale
        self.drawn_for = [round((high - low) * scale) for low, high in (self.x, self.y)]
        self.room: float = scale * median(each.area for each in self.areas.values()) ** 0.5
        self._crowded = isinstance(map_, OwnMap) and self.room < _CROWDED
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
        gap = self.size / 2000  # closes slivers between neighbours
        regions = [
            shapely.union_all(
                [self.areas[name].buffer(gap, quad_segs=1) for name in members]
            ).simplify(gap)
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
        wide = abs(start[0] - end[0]) >= 0.7 * self.size
        if not wide or self.areas[origin].intersects(self.areas[target]):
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

    def names(self, shown: Iterable[str], size: int = 11) -> Trace:
        """These territories' names, on their land, but for any that would cover an earlier one."""
        lines = {name: wrap(short(name), 11, break_long_words=False) for name in shown}
        places = {name: np.multiply(self.labels[name], self._scale).tolist() for name in lines}
        names = apart({name: text_box(places[name], lines[name], size) for name in lines})
        return {
            "type": "scatter",
            "mode": "text",
            "x": [self.labels[name][0] for name in names],
            "y": [self.labels[name][1] for name in names],
            "text": ["<br>".join(map(text, lines[name])) for name in names],
            "textfont": {"color": INK, "size": size},
            "hoverinfo": "skip",
        }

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
        for index, (name, area) in enumerate(self.areas.items()):
            left, bottom, right, top = area.bounds
            x, y = np.meshgrid(np.arange(left, right, step), np.arange(bottom, top, step))
            inside = shapely.contains_xy(area, x, y)
            points = [self.labels[name], *np.round([x[inside], y[inside]], 3).T.tolist()]
            spots += [(*point, name, f"%{{meta[{index}]}}<extra></extra>") for point in points]
        columns = map(list, zip(*spots, strict=True))
        keys = ("x", "y", "customdata", "hovertemplate")
        invisible = {"type": "scatter", "mode": "none"}
        return invisible | dict(zip(keys, columns, strict=True))

    def spec(self, traces: Iterable[Trace], **layout: Any) -> Spec:
        """These traces on the sea. Dragging a box over a crowded map zooms in."""
        (x0, x1), (y0, y1) = self.x, self.y
        sea = {"type": "rect", "x0": x0, "x1": x1, "y0": y0, "y1": y1, "layer": "below"}
        shapes = [sea | {"fillcolor": SEA, "line": {"width": 0}}]
        spec = board(list(traces), self.x, self.y, shapes=shapes, hoverdistance=12, **layout)
        if self._crowded:
            whole = {"xaxis.range": [x0, x1], "yaxis.range": [y0, y1]}
            button = {"label": "Zoom out", "method": "relayout", "args": [whole]}
            corner = {"x": 1, "y": 0, "xanchor": "right", "yanchor": "bottom"}
            style = {"showactive": False, "bgcolor": "white", "font": {"size": 10, "color": INK}}
            spec["layout"] |= {
                "dragmode": "zoom",
                # A step keeps the zoom, and another map does not.
                "uirevision": f"{len(self.labels)} {self.x} {self.y}",
                "updatemenus": [{"type": "buttons", "buttons": [button]} | corner | style],
            }
            for axis in ("xaxis", "yaxis"):
                spec["layout"][axis]["fixedrange"] = False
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


def text_box(centre: Sequence[float], lines: Sequence[str], size: int) -> Any:
    """About where centred text stands, in pixels."""
    (x, y), across, up = centre, max(map(len, lines)) * size * 0.29, len(lines) * size * 0.6
    return shapely.box(x - across, y - up, x + across, y + up)


def apart(boxes: Mapping[str, Any]) -> list[str]:
    """The names of those boxes that overlap no earlier one that was kept."""
    kept: list[str] = []
    for name, box in boxes.items():
        if not any(box.intersects(boxes[other]) for other in kept):
            kept.append(name)
    return kept


def _region_colours(map_: Board) -> dict[str, str]:
    """A colour for each region. When they must repeat, it is one that no neighbour has yet."""
    palette = [*(each.colour for each in SEATS), GREY, "#b8d98d", "#c3b1e1"]
    colours: dict[str, str] = {}
    for index, region in enumerate(map_.regions.values()):
        near = [map_.region_of[n] for name in region.territories for n in map_.neighbors[name]]
        taken, start = set(map(colours.get, near)), index % len(palette)
        colours[region.name] = min(palette[start:] + palette[:start], key=taken.__contains__)
    return colours


def map_spec(map_: Board, /) -> Spec:
    """An empty map, coloured by region, with the territories' names if there is room."""
    sheet, colours = atlas(map_), _region_colours(map_)
    if keyed := len(colours) <= _MOST_IN_LEGEND:
        fills = [
            sheet.fill(region.territories, colours[name])
            | {"name": text(f"{short(name)} {region.bonus:+}"), "showlegend": True}
            for name, region in map_.regions.items()
        ]
    else:
        fills = [
            sheet.fill((t for t, region in map_.region_of.items() if colours[region] == one), one)
            for one in dict.fromkeys(colours.values())
        ]
    stories = {}
    for name, region in map_.region_of.items():
        borders = wrap(f"Borders {some_of(map_.neighbors[name], 15)}", 44)
        lines = [f"{region} (bonus {map_.regions[region].bonus})", *borders]
        stories[name] = "<br>".join([f"<b>{text(name)}</b>", *map(text, lines)])
    names = sheet.names(map_.territories if sheet.room > 45 else (), 14 if sheet.room > 80 else 11)
    traces = [sheet.lanes, *fills, sheet.region_borders, names, sheet.hover(stories)]
    below = {"orientation": "h", "x": 0.5, "xanchor": "center", "y": 0, "yanchor": "top"}
    return sheet.spec(
        [{"showlegend": False} | trace for trace in traces],
        height=640 if len(map_.territories) > 100 else 500,
        showlegend=keyed,
        legend=below | {"itemclick": False, "itemdoubleclick": False},
    )
