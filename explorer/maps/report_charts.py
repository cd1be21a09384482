"""The map report's two pictures: where the routes run, and what the regions pay."""

from typing import NamedTuple

from explorer.core.words import counted, short
from explorer.draw.spec import BLUE, GREY, INK, Spec, Trace, chart, text
from explorer.maps.board import Board
from explorer.maps.boxes import text_box
from explorer.maps.picture import atlas

_SHADES = ("#fdf6e3", "#fbe3b0", "#f7c670", "#eea23a", "#dd7e1c")
_SIDES = {
    "top center": (0, 1),
    "bottom center": (0, -1),
    "middle left": (-1, 0),
    "middle right": (1, 0),
}
_PIXELS = 300  # about the chart's width and height in the app


class Place(NamedTuple):
    territory: str
    region: str
    neighbors: int
    traffic: float
    choke_point: bool
    cuts_off: int


class Worth(NamedTuple):
    region: str
    bonus: int
    territories: int
    border_territories: int
    borders: int
    connected: bool
    bonus_per_territory: float
    bonus_per_border_territory: float
    par: float

    @property
    def burden(self) -> int:
        return self.territories + self.border_territories


def traffic_spec(board: Board, places: list[Place]) -> Spec:
    """The map, darker where more of the shortest routes pass, with its choke points ringed."""
    sheet = atlas(board)
    busiest, darkest = max(each.traffic for each in places) or 1, len(_SHADES) - 1
    shade = {p.territory: min(int(p.traffic / busiest * len(_SHADES)), darkest) for p in places}
    edge = {"line": {"color": "rgba(51,66,77,0.35)", "width": 0.6}}
    fills = [
        sheet.fill((name for name in shade if shade[name] == level), colour) | edge
        for level, colour in enumerate(_SHADES)
    ]
    stories = {
        each.territory: f"<b>{text(each.territory)}</b>, {text(each.region)}<br>"
        f"On {each.traffic:.0%} of the shortest routes"
        + f"<br>Choke point: cuts off {counted(each.cuts_off, 'territory')}"
        * each.choke_point
        for each in places
    }
    chokes = (each.territory for each in places if each.choke_point)
    rings = sheet.outline(chokes) | {"line": {"color": INK, "width": 3}}
    names = sheet.names(_PIXELS * 1.3)
    traces = [*fills, sheet.region_borders, sheet.lanes, rings, *names, sheet.hover(stories)]
    title = {"text": "Darker: on more routes. Heavy outline: choke point", "font": {"size": 13}}
    margin = {"l": 0, "r": 0, "t": 30, "b": 0}
    return sheet.spec(traces, title=title | {"x": 0.5}, margin=margin)


def bonus_spec(regions: list[Worth]) -> Spec:
    """Each region's bonus against the work of taking and guarding it."""
    spots: dict[tuple[int, int], list[Worth]] = {}  # equal regions share a point
    for each in sorted(regions, key=lambda each: (each.burden, each.bonus)):
        spots.setdefault((each.burden, each.bonus), []).append(each)
    labels, stories = [], []
    for alike in spots.values():
        labels.append(short(alike[0].region, 16) + f" and {len(alike) - 1} more" * (len(alike) > 1))
        stories.append(
            "<br>".join(
                f"<b>{text(each.region)}</b>: {counted(each.territories, 'territory')}, "
                f"{each.border_territories} to guard, par {each.par:.1f}"
                for each in alike[:10]
            )
        )
    x, y = map(list, zip(*spots, strict=True))
    right, slope = max(x) * 1.3, regions[0].par / regions[0].burden
    par: Trace = {"type": "scatter", "mode": "lines", "x": [0, right], "y": [0, right * slope]}
    par |= {"line": {"color": GREY, "dash": "dash"}, "hoverinfo": "skip"}
    span = max(*y, right * slope, 1) - min(*y, 0)
    pixels = [(a / right * _PIXELS, b / span * _PIXELS) for a, b in zip(x, y, strict=True)]
    sides = _placed(labels, pixels)
    points = {
        "type": "scatter",
        "mode": "markers+text",
        "x": x,
        "y": y,
        "text": [text(label) if side else "" for label, side in zip(labels, sides, strict=True)],
        "textposition": [side or "top center" for side in sides],
        "hovertext": stories,
        "hoverinfo": "text",
        "marker": {"color": BLUE, "size": 11},
        "cliponaxis": False,
    }
    whole = {"dtick": 1} if max(y) - min(*y, 0) <= 12 else {}
    return chart(
        [par, points],
        "Territories, plus those to guard",
        "Bonus",
        title={"text": "Above the dashed line: pays more than par", "font": {"size": 13}, "x": 0.5},
        xaxis={"range": [0, right]},
        yaxis={"rangemode": "tozero"} | whole,
    )


def _placed(names: list[str], points: list[tuple[float, float]]) -> list[str | None]:
    """The side of its point on which each name has room, if any. Points are in pixels."""
    taken = [text_box(point, "o", 12) for point in points]
    sides: list[str | None] = []
    for name, (x, y) in zip(names, points, strict=True):
        aside = len(name) * 3.5 + 9
        boxes = {
            side: text_box((x + across * aside, y + up * 16), name, 12)
            for side, (across, up) in _SIDES.items()
        }
        inside = {side: box for side, box in boxes.items() if box.right <= _PIXELS}
        free = [side for side, box in inside.items() if not any(map(box.meets, taken))]
        sides.append(free[0] if free else None)
        taken += [boxes[side] for side in free[:1]]
    return sides


def side_by_side(left: Spec, right: Spec) -> Spec:
    layout = dict(left["layout"])
    headings = [
        {"text": title["text"], "x": x, "y": 1, "xref": "paper", "yref": "paper"}
        | {"xanchor": "center", "yanchor": "bottom", "showarrow": False, "font": {"size": 13}}
        for title, x in ((layout.pop("title"), 0.28), (right["layout"]["title"], 0.81))
    ]
    layout |= {
        "xaxis": layout["xaxis"] | {"domain": [0, 0.56]},
        "xaxis2": right["layout"]["xaxis"] | {"domain": [0.64, 1], "anchor": "y2"},
        "yaxis2": right["layout"]["yaxis"] | {"anchor": "x2"},
        "annotations": layout["annotations"] + headings,
        "margin": {"l": 4, "r": 12, "t": 34, "b": 46},
        "height": 440,
    }
    beside = [trace | {"xaxis": "x2", "yaxis": "y2"} for trace in right["data"]]
    return {"data": left["data"] + beside, "layout": layout}
