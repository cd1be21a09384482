"""The seabed: biomes in the author's colours, and on each tile its owner's token."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import groupby
from math import cos, pi, sin
from textwrap import wrap
from typing import Any

from explorer.core.view import View
from explorer.core.words import counted, humanised, listed
from explorer.draw.scene import Art, Picture, Scene
from explorer.draw.spec import INK, Spec, Trace, board, look, text
from explorer.maps.board import Ring
from explorer.maps.picture import atlas, path
from explorer.maps.plate import map_plate

from .bestiary import NO_LIMIT, Bestiary, Stack, bestiary
from .hexes import HexBoard
from .state import FREE, without
from .tables import short_name, spoken

_KEY_WIDTH = 4.6  # in tiles
_HOVER_WIDTH = 48  # in letters
_NO_NAME = "<extra></extra>"  # alone, it shows no label at all
_LONE = 0.78  # a single creature's token is smaller, so that stacks stand out


def _polygon(corners: int, radii: tuple[float, ...], turn: float = 0.25) -> Ring:
    angles = [2 * pi * (turn + corner / corners) for corner in range(corners)]
    reach = radii * corners
    return [(r * cos(angle), r * sin(angle)) for r, angle in zip(reach, angles, strict=False)]


# Tokens are outlines and not markers, so that they grow and shrink with the map.
_TOKENS = {
    "circle": _polygon(14, (0.44,)),
    "square": _polygon(4, (0.53,), 0.125),
    "diamond": _polygon(4, (0.54,)),
    "triangle-up": _polygon(3, (0.62,)),
    "triangle-down": _polygon(3, (0.62,), 0.75),
    "pentagon": _polygon(5, (0.5,)),
}


def draw(scene: Scene) -> Spec:
    view, sheet = scene.view, atlas(scene.view.board)
    book = bestiary(view.rule_set)
    codes = _codes(book.species)
    lit, chosen = sheet.highlight(scene.marks)
    traces = [
        *_biomes(view.board),
        lit | {"fillcolor": "rgba(255,255,255,0.55)"},
        *(_tokens(view, seat) for seat in view.seats),
        chosen,
        _labels(view, book, codes),
        _hover(scene, book),
        *_key(view, book, codes),
    ]
    x = sheet.x[0], sheet.x[1] + _KEY_WIDTH
    return board(traces, x, sheet.y, annotations=_notes(scene), hoverdistance=24)


@cache
def _biomes(map_: HexBoard) -> list[Trace]:
    sheet = atlas(map_)
    edge = {"line": {"color": "rgba(255,255,255,0.3)", "width": 0.6}}
    fills = [sheet.fill(r.territories, map_.colors[r.name]) | edge for r in map_.regions.values()]
    return [*fills, sheet.region_borders]


@cache
def _codes(species: tuple[str, ...]) -> dict[str, str]:
    """Two letters for each species, different for as long as its name allows."""
    codes: dict[str, str] = {}
    for name in species:
        first, *later = name.split("_")
        seconds = [
            *(word[:1].upper() for word in later),
            *first[1:].replace("l", ""),
        ]  # l reads as i
        candidates = [first[:1].upper() + second for second in seconds]
        codes[name] = next((code for code in candidates if code not in codes.values()), name[:3])
    return codes


def _tokens(view: View, seat: int) -> Trace:
    sea, (colour, symbol, *_) = view.subnautica, look(seat)
    rings = [
        _token(view.board.centers[tile], symbol, _LONE if len(sea.stacks[tile]) == 1 else 1)
        for tile in sea.held(seat)
    ]
    style = {"fill": "toself", "fillcolor": colour, "line": {"color": "white", "width": 1.1}}
    return path(rings) | style


@cache
def _token(center: tuple[float, float], symbol: str, scale: float) -> Ring:
    x, y = center
    return [(round(x + dx * scale, 2), round(y + dy * scale, 2)) for dx, dy in _TOKENS[symbol]]


def _labels(view: View, book: Bestiary, codes: Mapping[str, str]) -> Trace:
    """How many stand on each tile, and the species that makes most of their strength."""
    stacks = {tile: stack for tile, stack in view.subnautica.stacks.items() if stack}

    def label(stack: Stack) -> str:
        if len(stack) == 1:
            return codes[stack[0][0]]
        if len(stack) > 9:  # there is no room for letters too
            return f"<b>{len(stack)}</b>"
        strength: Counter[str] = Counter()
        for creature in stack:
            strength[creature[0]] += book.strength(creature)[0]
        return f"<b>{len(stack)}{codes[strength.most_common(1)[0][0]]}</b>"

    words = {"mode": "text", "text": [*map(label, stacks.values())], "hoverinfo": "skip"}
    style = {"uid": "stacks", "textfont": {"color": "black", "size": 10}}
    return _points(view.board.centers[tile] for tile in stacks) | words | style


def _hover(scene: Scene, book: Bestiary) -> Trace:
    """What never changes is in the templates, so that a step sends only the occupants."""
    view, region_of = scene.view, scene.view.board.region_of
    chosen = [tile for tile, mark in scene.marks.items() if mark.chosen]
    frames = {
        biome: f"{text(short_name(biome))}: %{{hovertext}}<br><i>{_yields(book, biome)}</i>"
        for biome in view.board.regions
    }
    tiles = view.board.territories
    return _points(view.board.centers.values()) | {
        "mode": "lines",  # one path, where markers would be an element each
        "line": {"width": 0},
        "customdata": list(tiles),
        "hovertext": [_occupants(view, book, tile) for tile in tiles],
        # The story of a tile that was just clicked would cover its targets.
        "hovertemplate": [
            ("" if tile in chosen else f"<b>{tile}</b>, {frames[region_of[tile]]}") + _NO_NAME
            for tile in tiles
        ],
    }


def _occupants(view: View, book: Bestiary, tile: str) -> str:
    sea = view.subnautica
    if sea.owner[tile] == FREE:
        return "free"
    lines = [text(view.name(sea.owner[tile]))]
    for species, members in groupby(sea.stacks[tile], key=lambda each: each[0]):
        points = listed(map(book.left, members))
        lines += _folded(f"{humanised(species)}: {points} of {book.hp[species]} hp")
    if acted := without(sea.stacks[tile], sea.ready(tile)):
        lines += _folded(f"Done this turn: {book.describe(acted)}")
    return "<br>".join(lines)


def _folded(line: str) -> list[str]:
    return wrap(line, _HOVER_WIDTH) if len(line) > _HOVER_WIDTH else [line]  # `wrap` is slow


def _yields(book: Bestiary, biome: str) -> str:
    rates = [(name, tiles) for name, tiles in book.rates[biome].items() if tiles]
    lines = [f"1 {spoken(name)} per {counted(tiles, 'tile')}" for name, tiles in rates]
    return "<br>".join(lines) or "Yields nothing"


def _key(view: View, book: Bestiary, codes: Mapping[str, str]) -> list[Trace]:
    """Beside the map: the biomes' colours, then the creatures' letters."""
    sheet, biomes = atlas(view.board), list(view.board.regions)
    (bottom, top), x = sheet.y, sheet.x[1] + 0.3
    step = (top - bottom) / (len(biomes) + len(codes) + 2.5)
    rows = [(x, round(top - step * (row + 0.8), 2)) for row in range(len(biomes) + len(codes) + 2)]
    shared = {"textposition": "middle right", "textfont": {"size": 10}, "hoverinfo": "text"}
    colours = [view.board.colors[biome] for biome in biomes]
    swatches = {
        "mode": "markers+text",
        "marker": {"symbol": "hexagon", "size": 11, "color": colours}
        | {"line": {"color": "#808080", "width": 0.7}},
        "text": [short_name(biome) for biome in biomes],
        "hovertext": [f"<b>{text(biome)}</b><br>{_yields(book, biome)}" for biome in biomes],
    }
    stacked = f"<b>3{codes[book.species[0]]}</b> A stack of 3"
    letters = {
        "mode": "text",
        "text": [*(f"<b>{code}</b> {humanised(name)}" for name, code in codes.items()), stacked],
        "hovertext": [
            *(_statistics(book, name) for name in codes),
            "Its strongest species is shown.",
        ],
    }
    beneath = [(x - 0.2, y) for _, y in rows[len(biomes) + 1 :]]
    unclipped = shared | {"cliponaxis": False}
    return [
        _points(rows[: len(biomes)]) | unclipped | swatches,
        _points(beneath) | unclipped | letters,
    ]


def _statistics(book: Bestiary, species: str) -> str:
    limit = book.limit[species]
    room = "any number" if limit == NO_LIMIT else f"at most {limit}"
    figures = f"{book.hp[species]} hp, {book.damage[species]} damage, {room} on a tile"
    return f"<b>{humanised(species)}</b><br>{figures}"


def _points(points: Iterable[tuple[float, float]]) -> Trace:
    places = list(points)
    return {"type": "scatter", "x": [x for x, _ in places], "y": [y for _, y in places]}


def _notes(scene: Scene) -> list[dict[str, Any]]:
    """What a person's targets promise, or else what this step is about."""
    sheet = atlas(scene.view.board)
    if scene.marks:
        return [sheet.tag(tile, text(m.label), 11) for tile, m in scene.marks.items() if m.label]
    data = scene.event.data if scene.event else {}
    if "placements" in data:
        placed: Counter[str] = Counter()
        for tile, _, count in data["placements"]:
            placed[tile] += count
        return [sheet.tag(tile, f"+{count}", 12) for tile, count in placed.most_common(12)]
    if "territory" in data:
        return [sheet.tag(data["territory"], data["territory"])]
    if "origin" not in data:
        return []
    tail, head = (
        (data["target"], data["into"]) if "into" in data else (data["origin"], data["target"])
    )
    above = 18 if sheet.labels[head][1] >= sheet.labels[tail][1] else -18
    short = {"standoff": 3, "startstandoff": 3}
    halo = sheet.arrow(tail, head, "white") | short | {"arrowwidth": 4.5, "arrowsize": 0.7}
    arrow = sheet.arrow(tail, head, INK) | short | {"standoff": 5}
    return [halo, arrow, sheet.tag(head, head, above), sheet.tag(tail, tail, -above)]


ART = Art(
    {"subnautica": Picture("Subnautica", draw, ("territories", "armies", "creature_yield"))},
    plates=(map_plate,),
)
