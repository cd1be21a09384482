"""The seabed: biomes in pale shades of the author's colours, under their owners' bold tokens."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import groupby, pairwise
from math import sqrt
from textwrap import wrap
from typing import Any

from explorer.core.lazy import Later
from explorer.core.rules import Rules, remembered
from explorer.core.view import View
from explorer.core.words import counted, humanised, listed
from explorer.draw.scene import Art, Picture, Scene
from explorer.draw.spec import INK, Spec, Trace, board, look, text, tint
from explorer.maps.board import Point, Ring
from explorer.maps.picture import atlas, path, zoomable
from explorer.maps.plate import map_plate

from .bestiary import Bestiary, Stack, bestiary
from .hexes import HexBoard, hexagon
from .state import FREE, without
from .symbols import SYMBOLS, figures, powers
from .tables import short_name, spoken

_KEY_WIDTH, _HEIGHT = 5.2, 17.2  # in tiles of the stock map, which the sizes of the marks suit
_CROWDED = 1.7  # times that height, past which numbers would cover their neighbours
_HOVER_WIDTH = 48  # in letters
_NO_NAME = "<extra></extra>"  # alone, it shows no label at all
_BIOME_STRENGTH, _TOKEN_SIZE = 0.42, 0.82
_WOUND, _TARGET = "#e0001b", "#e6007e"
_INKED = {"fill": "toself", "fillcolor": INK, "line": {"width": 0}}


def draw(scene: Scene) -> Spec:
    """`scene.extra` may name the tile that a person is aiming at."""
    view, sheet = scene.view, atlas(scene.view.board)
    book = bestiary(view.rule_set)
    codes, (unit, y) = _codes(book.species), _frame(view.board)
    stacks = {tile: stack for tile, stack in view.subnautica.stacks.items() if stack}
    leaders = {tile: _leader(book, stack) for tile, stack in stacks.items()}
    symbols = [
        _symbol(species, view.board.centers[tile], len(stacks[tile]) > 1)
        for tile, species in leaders.items()
        if species in SYMBOLS
    ]
    traces = [
        *_biomes(view.board),
        *(_tokens(view, seat) for seat in view.seats),
        path(symbols) | _INKED,
        *_marks(scene),
        _signs(view, stacks, min(1 / unit, 2)),
        _counts(view, leaders if unit <= _CROWDED else {}, codes),
        _hover(scene, book),
        *_key(view.rule_set),
    ]
    x = sheet.x[0], sheet.x[1] + _KEY_WIDTH * unit
    spec = board(traces, x, y, annotations=_notes(scene), hoverdistance=round(24 / min(unit, 1)))
    return zoomable(spec) if unit > _CROWDED else spec


def _frame(map_: HexBoard) -> tuple[float, tuple[float, float]]:
    """The picture's height in stock maps, and its range. A flat map leaves room for the key."""
    (left, right), (bottom, top) = atlas(map_).x, atlas(map_).y
    spare = max((right - left) - (top - bottom), 0)
    return round((top - bottom + spare) / _HEIGHT, 2), (bottom - spare / 2, top + spare / 2)


@lru_cache(maxsize=8)
def _biomes(map_: HexBoard) -> list[Trace]:
    sheet = atlas(map_)
    edge = {"line": {"color": "rgba(255,255,255,0.7)", "width": 0.6}}
    fills = [sheet.fill(r.territories, _shade(map_, r.name)) | edge for r in map_.regions.values()]
    return [*fills, path(_borders(map_)) | {"line": {"color": "#6f7b85", "width": 0.9}}]


def _borders(map_: HexBoard) -> list[Ring]:
    """The sides of hexes that have another biome, or nothing, beyond them."""
    sides: dict[tuple[int, int], tuple[Ring, list[str]]] = {}
    for tile in map_.places.values():
        for one, other in pairwise([*tile["rings"][0], tile["rings"][0][0]]):
            middle = round((one[0] + other[0]) * 2), round((one[1] + other[1]) * 2 / sqrt(3))
            sides.setdefault(middle, ([one, other], []))[1].append(tile["region"])
    return [side for side, (biome, *beyond) in sides.values() if beyond != [biome]]


def _shade(map_: HexBoard, biome: str) -> str:
    return tint(map_.colors[biome], _BIOME_STRENGTH)


@cache
def _codes(species: tuple[str, ...]) -> dict[str, str]:
    """Two letters for a species without a symbol, different for as long as its name allows."""
    codes: dict[str, str] = {}
    for name in species:
        first, *later = name.split("_")
        initials = [word[:1].upper() for word in later]
        seconds = [*initials, *first[1:].replace("l", "")]  # l reads as i
        candidates = [first[:1].upper() + second for second in seconds]
        codes[name] = next((code for code in candidates if code not in codes.values()), name[:3])
    return codes


def _tokens(view: View, seat: int) -> Trace:
    rings = [_token(view.board.centers[tile]) for tile in view.subnautica.held(seat)]
    edge = {"color": "#33424d", "width": 0.8}
    return path(rings) | {"fill": "toself", "fillcolor": look(seat).colour, "line": edge}


@cache
def _token(center: Point) -> Ring:
    corners = [(round(x, 2), round(y, 2)) for x, y in hexagon(center, _TOKEN_SIZE)]
    return [*corners, corners[0]]


@cache
def _symbol(species: str, center: Point, above_a_count: bool = False) -> Ring:
    """An outline and not a marker, so that it grows and shrinks with the map."""
    (x, y), (scale, up) = center, (0.03, 0.1) if above_a_count else (0.035, -0.04)
    return [(round(x + a * scale, 2), round(y + up + b * scale, 2)) for a, b in SYMBOLS[species]]


def _leader(book: Bestiary, stack: Stack) -> str:
    """The species that makes most of a stack's strength."""
    strength: Counter[str] = Counter()
    for creature in stack:
        strength[creature[0]] += book.strength(creature)[0]
    return strength.most_common(1)[0][0]


def _counts(view: View, leaders: Mapping[str, str], codes: Mapping[str, str]) -> Trace:
    """How many there are of the species shown, plus how many others."""
    labels = {}
    for tile, species in leaders.items():
        (x, y), stack = view.board.centers[tile], view.subnautica.stacks[tile]
        alike = sum(each[0] == species for each in stack)
        if species not in SYMBOLS:
            labels[x, y + 0.12 * (len(stack) > 1)] = text(codes[species])
        if others := len(stack) - alike:
            labels[x, y - 0.29] = f"{alike}+{others}"
        elif alike > 1:
            labels[x, y - 0.29] = str(alike)
    words = {"mode": "text", "text": [*labels.values()], "hoverinfo": "skip", "uid": "stacks"}
    return _points(labels) | words | {"textfont": {"color": "black", "size": 10, "weight": "bold"}}


def _signs(view: View, stacks: Mapping[str, Stack], scale: float) -> Trace:
    """Each owner's shape, for those who cannot tell colours, and a cross for wounds."""
    centers, owner = view.board.centers, view.subnautica.owner
    hurt = [tile for tile, stack in stacks.items() if any(wounds for _, wounds in stack)]
    places = [(centers[tile][0], round(centers[tile][1] + 0.42, 2)) for tile in stacks]
    places += [(centers[tile][0] + 0.29, round(centers[tile][1] + 0.24, 2)) for tile in hurt]
    marker = {
        "symbol": [look(owner[tile]).symbol for tile in stacks] + ["cross"] * len(hurt),
        "color": ["white"] * len(stacks) + [_WOUND] * len(hurt),
        "size": [5 * scale] * len(stacks) + [8 * scale] * len(hurt),
        "line": {"color": [INK] * len(stacks) + ["white"] * len(hurt), "width": 0.7},
        "opacity": 1,
    }
    return _points(places) | {
        "mode": "markers",
        "marker": marker,
        "hoverinfo": "skip",
        "uid": "signs",
    }


def _marks(scene: Scene) -> list[Trace]:
    """A veil falls over all that cannot be clicked, and thickens once a tile is chosen."""
    sheet, marks = atlas(scene.view.board), scene.marks
    chosen = [tile for tile, mark in marks.items() if mark.chosen]
    veiled = [tile for tile in sheet.labels if tile not in marks] if marks else []
    white = f"rgba(255,255,255,{0.5 if chosen else 0.25})"
    veil = {"fill": "toself", "fillcolor": white, "line": {"width": 0}}
    return [
        sheet.outline(veiled) | veil,
        _rings(scene.view, (tile for tile in marks if tile not in chosen), INK, 2.6),
        _rings(scene.view, chosen, INK, 4),
        _rings(scene.view, [scene.extra] if scene.extra else [], _TARGET, 5),
    ]


def _rings(view: View, tiles: Iterable[str], colour: str, width: float) -> Trace:
    rings = (hexagon(view.board.centers[tile]) for tile in tiles)
    return path([*ring, *ring[:2]] for ring in rings) | {"line": {"color": colour, "width": width}}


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


@remembered
def _key(rules: Rules) -> list[Trace]:
    """Beside the map: the biomes' colours, then the creatures, whose cards show on pointing."""
    map_, book = rules.design.board, bestiary(rules)
    sheet, codes = atlas(map_), _codes(book.species)
    entries = {short_name(b): f"<b>{text(b)}</b><br>{_yields(book, b)}" for b in map_.regions}
    lines = [(text(name), story) for name, story in entries.items()]
    for name in book.species:
        card = [figures(rules, name), *powers(rules, name)]
        story = [f"<b>{text(humanised(name))}</b>", *(text(a) for b in card for a in _folded(b))]
        code = "" if name in SYMBOLS else f"<b>{text(codes[name])}</b> "
        lines.append((code + text(humanised(name)), "<br>".join(story)))
    lines.append(("Wounded", "Point at the tile for each creature's hit points."))
    lines.append(("<b>2+3</b> 2, and 3 others", "Two of the species shown, and three of others."))
    unit, (bottom, top) = _frame(map_)
    x = sheet.x[1] + 0.4 * unit
    rows = [(x, round(top - (top - bottom) * (n + 0.5) / len(lines), 2)) for n in range(len(lines))]
    creatures = zip(book.species, rows[len(entries) :], strict=False)
    symbols = [
        [(round(x + a * unit, 3), round(y + b * unit, 3)) for a, b in _symbol(name, (0, 0.04))]
        for name, (x, y) in creatures
        if name in SYMBOLS
    ]
    shades, plain = [_shade(map_, biome) for biome in map_.regions], len(book.species)
    swatches = {
        "symbol": ["hexagon"] * (len(shades) + plain) + ["cross", "hexagon"],
        "color": [*shades, *["grey"] * plain, _WOUND, "grey"],
        "opacity": [1] * len(shades) + [0] * plain + [1, 0],
        "size": 12,
        "line": {"color": "#808080", "width": 0.7},
    }
    words = {"text": [f"  {name}" for name, _ in lines], "hovertext": [story for _, story in lines]}
    style = {"textposition": "middle right", "textfont": {"size": 10}, "cliponaxis": False}
    return [
        path(symbols) | _INKED | {"fillcolor": "#7d8791"},  # seen on a light page and a dark one
        _points(rows)
        | words
        | style
        | {"mode": "markers+text", "marker": swatches, "hoverinfo": "text"},
    ]


def _points(points: Iterable[tuple[float, float]]) -> Trace:
    places = list(points)
    return {"type": "scatter", "x": [x for x, _ in places], "y": [y for _, y in places]}


def _notes(scene: Scene) -> list[dict[str, Any]]:
    """What a person's targets promise, or else what this step is about."""
    sheet = atlas(scene.view.board)
    if scene.marks:
        return [sheet.tag(tile, text(m.label), 13) for tile, m in scene.marks.items() if m.label]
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
    kit=Later(__package__, "kit.kit"),
)
