"""The map of Westeros: houses, castles, ports, ships, sieges and the undead."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from textwrap import wrap
from typing import Any

from plotly.colors import find_intermediate_color, hex_to_rgb

from explorer.core.lazy import Later
from explorer.core.view import View
from explorer.core.words import counted, listed
from explorer.draw.scene import Art, Mark, Picture, Scene
from explorer.draw.spec import INK, Look, Spec, Trace, look, text
from explorer.maps.board import Point
from explorer.maps.boxes import Box, inside, text_box
from explorer.maps.picture import path
from explorer.maps.plate import map_plate
from explorer.odds.plate import conquest_plate

from .board import WesterosBoard
from .sheet import BADGE, CITADEL, KEY_HEIGHT, LETTER, NAVY, TOWN, Sheet, sheet_of
from .state import BEYOND_THE_WALL, NEUTRAL, UNDEAD, Realm
from .words import pieces, whose

PORT, KNIGHT, CATAPULT = "⚓\ufe0e", "♞", "➹"
_SEA, _NIGHT, _SIEGE = "#bfd0d6", "#2d3a55", "#a4161a"
UNDEAD_LOOK = Look("#7183b8", "hexagram", "✶")  # paler than their land, to show on a dark page
_BORDER = {"line": {"color": "rgba(105,115,125,0.9)", "width": 0.7}}
_BOAT = ((-24, -4), (-15, -17), (15, -17), (24, -4), (2, -4), (2, 0), (18, 0), (-2, 28), (-2, -4))
# In the map's units, from a territory's label point.
_NAME_ABOVE, _ARMS_BESIDE = 24, 26
_GRID = 6  # between the points by which an area is measured


@cache
def _land_colour(owner: int, lit: bool = False) -> str:
    """An owner's colour, pale enough to read names on, and paler where it may be clicked."""
    colour = {NEUTRAL: "#dedad0", UNDEAD: _NIGHT}.get(owner, look(owner).colour)
    strength = (0.76 if owner >= 0 else 1) * (0.6 if lit else 1)
    rgb = find_intermediate_color((255, 255, 255), hex_to_rgb(colour), strength)
    return "rgb({:.0f},{:.0f},{:.0f})".format(*rgb)


@cache
def _halo(owner: int, lit: bool) -> str:
    """A rim in the land's colour, which keeps a name clear of any border that it crosses."""
    corners = ((across, up) for across in (-1, 1) for up in (-1, 1))
    return ", ".join(f"{across}px {up}px 1px {_land_colour(owner, lit)}" for across, up in corners)


def _words(uid: str, at: list[Point], words: list[str], where: str, **font: Any) -> Trace:
    """Text on the map. The app's style sheet sizes it to the map, by its `uid`."""
    style = {"mode": "text", "uid": uid, "text": words, "textposition": where}
    points = {"x": [x for x, _ in at], "y": [y for _, y in at]}
    return path([]) | style | points | {"textfont": {"size": 10, "color": INK} | font}


def draw(scene: Scene) -> Spec:
    view, sheet = scene.view, sheet_of(scene.view.board)
    realm: Realm = view.westeros
    owners = (*view.seats, NEUTRAL, UNDEAD)
    stories = {name: _story(view, name, bool(scene.marks)) for name in realm.owner}
    traces = [
        *sheet.under,
        *(sheet.fill(realm.held(owner), _land_colour(owner)) | _BORDER for owner in owners),
        sheet.region_borders,
        *sheet.over,
        sheet.outline(realm.sieges) | {"line": {"color": _SIEGE, "width": 2.5, "dash": "4px,2px"}},
        *sheet.highlight(scene.marks),
        *_harbours(view, sheet),
        *_armies(realm, sheet, scene.marks),
        _key(sheet),
        sheet.hover(stories, scene.marks),
        _port_spots(realm, sheet, stories, scene.marks),
    ]
    notes = [*_garrisons(realm, sheet), *_allies(realm, sheet), *_notes(scene, sheet)]
    spec = sheet.spec(traces, annotations=notes, meta={"drawn_for": sheet.drawn_for})
    spec["layout"]["shapes"][0]["fillcolor"] = _SEA
    return spec


def _harbours(view: View, sheet: Sheet) -> list[Trace]:
    """A boat in its house's colour where ships lie, and an anchor at an empty port."""
    realm: Realm = view.westeros
    fleets = {port: at for port, at in sheet.anchorages.items() if realm.ships.get(port)}
    empty = [at for port, at in sheet.anchorages.items() if port not in fleets]
    unit = sheet.unit
    counts = {
        (x + 33 * unit, y - 6 * unit): str(realm.ships[port]) for port, (x, y) in fleets.items()
    }
    boats = []
    for seat in view.seats:
        own = [at for port, at in fleets.items() if realm.owner[port] == seat]
        shape = [(dx * unit, dy * unit) for dx, dy in (*_BOAT, _BOAT[0])]
        hulls = path([(x + dx, y + dy) for dx, dy in shape] for x, y in own)
        style = {"fillcolor": look(seat).colour, "line": {"color": NAVY, "width": 1.1}}
        boats.append(hulls | {"fill": "toself"} | style)
    return [
        *boats,
        _words("anchors", empty, [PORT] * len(empty), "middle center", color=NAVY, size=12),
        _words("fleets", [*counts], [*counts.values()], "middle center", color=NAVY, weight="bold"),
    ]


def _port_spots(
    realm: Realm, sheet: Sheet, stories: Mapping[str, str], marks: Mapping[str, Mark]
) -> Trace:
    """An invisible layer by which a boat or an anchor answers to its own port."""
    ports = [*sheet.anchorages]
    spots = [
        (x, y, port, f"%{{meta[{index}]}}<extra></extra>")
        for index, port in enumerate(ports)
        for x, y in (sheet.boats if realm.ships.get(port) else sheet.anchors)[port]
    ]
    keys = ("x", "y", "customdata", "hovertemplate")
    columns = {key: [spot[index] for spot in spots] for index, key in enumerate(keys)}
    told = ["" if port in marks and marks[port].chosen else stories[port] for port in ports]
    return {"type": "scatter", "mode": "none", "uid": "ports", "meta": told} | columns


def _arms(realm: Realm, name: str) -> str:
    counts = (KNIGHT, realm.knights[name]), (CATAPULT, realm.catapults[name])
    return "".join(f"{glyph}{number}" for glyph, number in counts if number)


def _armies(realm: Realm, sheet: Sheet, marks: Mapping[str, Mark]) -> list[Trace]:
    """Each territory's name, its troops in its owner's symbol, and its knights and catapults."""
    names = list(realm.owner)
    lit = {name for name, mark in marks.items() if not mark.chosen}
    undead = [realm.owner[name] == UNDEAD for name in names]
    badges = sheet.badges(realm.owner, realm.troops, small=False)
    marker = badges["marker"]
    badges |= {"uid": "troops", "y": [y - sheet.drop for y in badges["y"]]}
    badges["textfont"]["size"] = min(badges["textfont"]["size"], 10)
    # A number needs more white on dark land, or inside a fortification's thick outline.
    scales = [1.05 if realm.owner[n] == UNDEAD or n in realm.fortified else BADGE for n in names]
    marker["size"] = [round(size * by, 1) for size, by in zip(marker["size"], scales, strict=True)]
    marker["symbol"] = [
        "hexagram" if dead else s for dead, s in zip(undead, marker["symbol"], strict=True)
    ]
    marker["line"] = {"color": INK, "width": [2.2 if n in realm.fortified else 0.6 for n in names]}

    titles = [text(sheet.titles[name]) for name in names]
    arms = {name: words for name in names if (words := _arms(realm, name))}
    ink = {
        "color": ["white" if dead else INK for dead in undead],
        "shadow": [_halo(realm.owner[name], name in lit) for name in names],
    }
    if sheet.lettered:
        named = [
            _words("names", sheet.beside(names, 0, _NAME_ABOVE), titles, "middle center", **ink)
        ]
    else:  # the names that fit go beneath, and a castle's sign always shows
        size = round(12 * sheet.unit**0.5)
        at, castles = sheet.beside(names, -_ARMS_BESIDE, 0), [sheet.castles[n] for n in names]
        named = [*sheet.captions, _words("castles", at, castles, "middle left", size=size, **ink)]
    return [
        *named,
        badges,
        _words("arms", sheet.beside([*arms], _ARMS_BESIDE, -sheet.drop), [*arms.values()],
               "middle right", weight="bold"),
    ]  # fmt: skip


def _garrisons(realm: Realm, sheet: Sheet) -> list[dict[str, Any]]:
    """A plate for each besieged garrison, and for the undead at the Wall."""
    plates = []
    for name, (owner, _) in realm.sieges.items():
        words = f"{CITADEL}{look(owner).glyph}{realm.garrison(name)}"
        ((x, y),) = sheet.beside([name], -_ARMS_BESIDE, -sheet.drop)
        style = {"bgcolor": _land_colour(owner), "bordercolor": _SIEGE, "xanchor": "right"}
        plates.append(sheet.tag(name, words, 0) | style | {"x": x, "y": y})
    if waiting := realm.troops.get(BEYOND_THE_WALL):
        x, y = sheet.beyond
        plates.append(_plate(f"✶ {waiting} undead", x, y))
    return plates


def _plate(words: str, x: float, y: float) -> dict[str, Any]:
    style = {"bgcolor": "rgba(255,255,255,0.92)", "font": {"size": 10, "color": INK}}
    return {"text": words, "x": x, "y": y, "showarrow": False, "borderpad": 0} | style


def _key(sheet: Sheet) -> Trace:
    """One line beneath the map, which leaves the land all the width that there is."""
    signs = [f"{TOWN} town", f"{CITADEL} citadel", f"{PORT} port", f"{KNIGHT} knights"]
    signs += [f"{CATAPULT} catapults", "<b>◯</b> fortified", "✖ neutral", "✶ undead"]
    at: list[Point] = [(sum(sheet.x) / 2, sheet.y[0] + KEY_HEIGHT / 2), sheet.beyond]
    return _words("key", at, ["  ".join(signs), "<i>The Wall</i>"], "middle center", color=NAVY)


def _allies(realm: Realm, sheet: Sheet) -> list[dict[str, Any]]:
    """A plate in the corner, with a line for each league."""
    lines = [
        "".join(
            f'<span style="color:{each.colour}">{each.glyph}</span>' for each in map(look, band)
        )
        for band in _leagues({frozenset(pact) for pact in realm.alliances})
    ]
    plate = _plate("<br>".join(["<b>Allies</b>", *lines]), sheet.x[0] + 8, sheet.y[1] - 8)
    corner = {"xanchor": "left", "yanchor": "top", "align": "left", "borderpad": 2}
    return [plate | corner | {"font": {"size": 11, "color": INK}}] if lines else []


def _leagues(pacts: set[frozenset[int]]) -> list[tuple[int, ...]]:
    """The largest groups of houses that are all allied with one another."""
    houses = sorted({house for pact in pacts for house in pact})
    leagues: list[tuple[int, ...]] = []
    for size in range(len(houses), 1, -1):
        for group in combinations(houses, size):
            allied = all(frozenset(pair) in pacts for pair in combinations(group, 2))
            if allied and not any({*group} < {*larger} for larger in leagues):
                leagues.append(group)
    return leagues


def _story(view: View, name: str, brief: bool) -> str:
    """What hovering tells. It is brief while a person picks, so as not to cover their targets."""
    realm: Realm = view.westeros
    board: WesterosBoard = view.board
    fortified = ", fortified" if name in realm.fortified else ""
    ships = f"; {counted(realm.ships[name], 'ship')}" if realm.ships.get(name) else ""
    lines = [f"{view.name(realm.owner[name])}: {pieces(realm.force(name))}{fortified}{ships}"]
    if name in realm.sieges:
        owner, turns = realm.sieges[name]
        inside = pieces(realm.force(board.citadels[name]))
        left = counted(max(view.params.siege_turns - turns, 1), "more turn")
        lines += wrap(f"Besieged: {whose(view, owner)} {inside}, for {left}", 50)
    if not brief:
        has = ("town", board.towns), ("port", board.ports), ("citadel", board.citadels)
        features = listed(feature for feature, places in has if name in places)
        lines.append(board.region_of[name] + (f"; {features}" if features else ""))
        lines.append(f"Yields {counted(view.rules.troop_yield(view, name), 'troop')} a turn")
        if name in board.shores and name not in board.ports:
            lines.append(f"Ships can land; as far as {board.ports[board.shores[name]]}")
        lines += wrap(f"Borders {', '.join(realm.adjacent[name]) or 'nothing by land'}", 50)
    return "<br>".join([f"<b>{text(name)}</b>", *map(text, lines)])


def _odds(scene: Scene, sheet: Sheet) -> list[dict[str, Any]]:
    """Each target's label, beside its troops wherever it covers least of what is written."""
    labels = {name: mark.label for name, mark in scene.marks.items() if mark.label}
    if not labels:
        return []
    realm: Realm = scene.view.westeros
    boats = (sheet.anchorages[port] for port, ships in realm.ships.items() if ships)
    taken = [Box(x - 24, y - 22, x + 24, y + 22) for x, y in boats]
    for name, (x, y) in sheet.labels.items():
        left = _ARMS_BESIDE + 80 * (name in realm.sieges)
        right = _ARMS_BESIDE + 0.7 * LETTER * len(_arms(realm, name))
        taken.append(Box(x - left, y - sheet.drop - 20, x + right, y + 6))
        taken.append(text_box((x, y + _NAME_ABOVE), sheet.titles[name], LETTER))
    plates = []
    for name, label in labels.items():
        (x, y), aside = sheet.labels[name], _ARMS_BESIDE + 0.31 * LETTER * len(label)
        ways = [(side * aside, down) for down in (14, 26, 40) for side in (-1, 1)]
        ways += [(side * aside / 2, 48) for side in (0, -1, 1)]
        boxes = {at: text_box(at, label, LETTER) for at in ((x + a, y - b) for a, b in ways)}
        # Straying onto other land costs a little, since the label could be taken for that land's.
        costs = {
            at: sum(map(box.overlap, taken))
            + 0.1 * _GRID**2 * (~inside(sheet.land[name], *box.grid(_GRID))).sum()
            for at, box in boxes.items()
        }
        best = min(costs, key=costs.__getitem__)
        taken.append(boxes[best])
        plates.append(_plate(text(label), *best))
    return plates


def _notes(scene: Scene, sheet: Sheet) -> list[dict[str, Any]]:
    """The odds of a person's targets, or else an arrow for this step's march, voyage or attack."""
    if scene.marks:
        return _odds(scene, sheet)
    data = scene.event.data if scene.event else {}
    origin, target = data.get("origin"), data.get("target", data.get("territory"))
    if target not in sheet.labels:
        return []
    if origin == target or origin not in (*sheet.labels, BEYOND_THE_WALL):
        return [sheet.tag(target, f"<b>{text(sheet.titles[target])}</b>", 9)]
    x, y = sheet.beyond if origin == BEYOND_THE_WALL else sheet.labels[origin]
    arrow = sheet.arrow(target, target, _SIEGE if "defender" in data else INK)
    return [arrow | {"ax": x, "ay": y - sheet.drop, "y": arrow["y"] - sheet.drop}]


ART = Art(
    {"westeros": Picture("Westeros", draw, ("territories", "armies", "gold"))},
    plates=(map_plate, conquest_plate),
    kit=Later(__package__, "kit.kit"),
)
