"""An empty map, coloured by region, with the names of regions and territories."""

from math import dist
from statistics import fmean
from textwrap import wrap

from explorer.core.words import short
from explorer.draw.spec import Spec, text
from explorer.maps.board import Board, some_of
from explorer.maps.lettering import Label, lettering, lines_of, zooms
from explorer.maps.picture import Atlas, atlas

# All light enough to write on. The first ten differ most.
_COLOURS = (
    "#7fbce6", "#f0bb55", "#6cc7ab", "#dfa5c5", "#f4ec7f", "#e8935f", "#c4c4c4", "#b8d98d",
    "#b3a0dc", "#f2897f", "#c9a47a", "#5fd0dd", "#ffd9b8", "#8fa8b8", "#c2c24f", "#d6f5d0",
    "#ee8fe0", "#8f9cf0", "#7fd06a", "#fbd5e6", "#a8ad85", "#fffbe0", "#c08f96", "#a5f0dc",
    "#ffd21f", "#ddd0fa", "#69a882", "#ff9f2e", "#d4f04f", "#c77fd0",
)  # fmt: skip
_WIDTH = 760  # pixels that a notebook can be relied on to give


def region_colours(board: Board) -> dict[str, str]:
    """A colour of its own for each region while they last, and unlike those of its neighbours."""
    if own := getattr(board, "colors", None):
        return dict(own)
    palette = {colour: bytes.fromhex(colour[1:]) for colour in _COLOURS[: len(board.regions)]}
    colours: dict[str, str] = {}
    free: list[str] = []
    for region in board.regions.values():
        near = {board.region_of[n] for name in region.territories for n in board.neighbors[name]}
        taken = [palette[colours[name]] for name in near if name in colours]
        free = free or list(palette)
        apart = {c: min((dist(palette[c], other) for other in taken), default=0) for c in palette}
        best = max(free, key=lambda colour: min(apart[colour], 90))
        if taken and not apart[best]:
            best = max(palette, key=apart.__getitem__)
        colours[region.name], free = best, [colour for colour in free if colour != best]
    return colours


def region_labels(board: Board, sheet: Atlas) -> list[Label]:
    """Each region's name, above that of the territory nearest to its middle. The largest first."""
    labels = []
    for region in sorted(board.regions.values(), key=lambda each: -len(each.territories)):
        middle = [fmean(sheet.labels[name][axis] for name in region.territories) for axis in (0, 1)]
        host = min(region.territories, key=lambda name: dist(sheet.labels[name], middle))
        lines = lines_of(region.name, 16)
        labels.append(Label(lines, sheet.labels[host], len(lines) + len(lines_of(host)), True))
    return labels if len(labels) > 1 else []


def map_spec(board: Board, /) -> Spec:
    sheet, colours = atlas(board), region_colours(board)
    if keyed := len(colours) == len(set(colours.values())):
        fills = [
            sheet.fill(region.territories, colours[name])
            | {"name": text(f"{short(name)} {region.bonus:+}"), "showlegend": True}
            for name, region in board.regions.items()
        ]
    else:
        fills = [
            sheet.fill((t for t, region in board.region_of.items() if colours[region] == one), one)
            for one in dict.fromkeys(colours.values())
        ]
    stories = {}
    for name, region in board.region_of.items():
        borders = wrap(f"Borders {some_of(board.neighbors[name], 15)}", 44)
        lines = [f"{region} (bonus {board.regions[region].bonus})", *borders]
        stories[name] = "<br>".join([f"<b>{text(name)}</b>", *map(text, lines)])
    across, up = sheet.x[1] - sheet.x[0], sheet.y[1] - sheet.y[0]
    scale = min(_WIDTH / across, (640 if len(board.territories) > 30 else 460) / up)
    size = 13 if sheet.width * scale > 85 else 10
    regions = region_labels(board, sheet)
    labels = [*regions, *sheet.name_labels(size, scale)]
    needed = zooms(labels, size, scale)
    names = lettering(labels, needed, size, scale)
    traces = [*fills, sheet.region_borders, sheet.lanes, *names, sheet.hover(stories)]
    below = {"orientation": "h", "x": 0.5, "xanchor": "center", "y": 0, "yanchor": "top"}
    key = 20 * (len(colours) // 5 + 2) * keyed
    return sheet.spec(
        [{"showlegend": False} | trace for trace in traces],
        height=max(round(up * scale), 200) + key,
        margin={"l": 0, "r": 0, "t": 0, "b": key},
        showlegend=keyed,
        legend=below | {"itemclick": False, "itemdoubleclick": False},
    )
