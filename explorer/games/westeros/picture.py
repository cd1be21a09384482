"""The map of Westeros: houses, castles, ports, ships, sieges and the undead."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from textwrap import wrap
from typing import Any

import shapely
from plotly.colors import find_intermediate_color, hex_to_rgb

from explorer.core.view import View
from explorer.core.words import counted, listed
from explorer.draw.scene import Art, Mark, Picture, Scene
from explorer.draw.spec import INK, Look, Spec, Trace, look, text
from explorer.maps.board import Point
from explorer.maps.picture import Atlas, path
from explorer.maps.plate import map_plate
from explorer.odds.plate import conquest_plate

from .board import THE_GIFT, WESTEROS
from .state import BEYOND_THE_WALL, NEUTRAL, UNDEAD, Realm
from .words import pieces, whose

TOWN, CITADEL, PORT, KNIGHT, CATAPULT = "⌂", "♜", "⚓\ufe0e", "♞", "➹"
_SEA, _NAVY, _NIGHT, _SIEGE = "#bfd0d6", "#17344d", "#2d3a55", "#a4161a"
UNDEAD_LOOK = Look("#7183b8", "hexagram", "✶")  # paler than their land, to show on a dark page
_SHORT_NAMES = {
    "Mountains of the Moon": "Mts of the Moon",
    "Crackclaw Point": "Crackclaw",
    "Searoad Marshes": "Searoad",
    "Golden Tooth": "G. Tooth",
}
_BORDER = {"line": {"color": "rgba(105,115,125,0.9)", "width": 0.7}}
_BOAT = ((-24, -4), (-15, -17), (15, -17), (24, -4), (2, -4), (2, 0), (18, 0), (-2, 28), (-2, -4))
# In the map's units, from a territory's label point.
_NAME_ABOVE, _BADGE_BELOW, _ARMS_BESIDE = 24, 12, 26
_KEY_LEFT, _RIGHT_EDGE = 1480, 1730
_PIXELS = [590, 445]  # the room that the sizes of symbols and plates suit


class Sheet(Atlas):
    """The parts of the map that never change."""

    def __init__(self) -> None:
        super().__init__(WESTEROS)
        data, places = WESTEROS.to_data(), WESTEROS.places
        self.anchorages: dict[str, Point] = {
            p: tuple(places[p]["anchorage"]) for p in WESTEROS.ports
        }
        self.x, self.y = (95, _RIGHT_EDGE), (self.y[0], 4)
        self.beyond = tuple(shapely.Polygon(data["beyond_the_wall"]).centroid.coords[0])
        crossings = [self._between(self.areas[a], self.areas[b]) for a, b in data["white_lines"]]
        piers = [
            self._between(self.areas[p], shapely.Point(at)) for p, at in self.anchorages.items()
        ]
        ice = {"fill": "toself", "fillcolor": "#f4f8fb", "line": {"color": "#8aa3b5", "width": 1}}
        self.under = [
            path(crossings) | {"line": {"color": "white", "width": 2.5}},
            path(piers) | {"line": {"color": _NAVY, "width": 0.8, "dash": "2px,2px"}},
            path([data["beyond_the_wall"]]) | ice,
        ]
        self.wall = path([data["wall"]]) | {"line": {"color": _NAVY, "width": 3}}

    @staticmethod
    def _between(one: Any, other: Any) -> list[Point]:
        return list(shapely.shortest_line(one, other).coords)

    def beside(self, names: list[str], across: float, up: float) -> list[Point]:
        return [(self.labels[name][0] + across, self.labels[name][1] + up) for name in names]


@cache
def _sheet() -> Sheet:
    return Sheet()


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
    view, sheet = scene.view, _sheet()
    realm: Realm = view.westeros
    owners = (*view.seats, NEUTRAL, UNDEAD)
    stories = {name: _story(view, name, bool(scene.marks)) for name in WESTEROS.territories}
    traces = [
        *sheet.under,
        *(sheet.fill(realm.held(owner), _land_colour(owner)) | _BORDER for owner in owners),
        sheet.region_borders,
        sheet.wall,
        sheet.outline(realm.sieges) | {"line": {"color": _SIEGE, "width": 2.5, "dash": "4px,2px"}},
        *sheet.highlight(scene.marks),
        *_harbours(realm, sheet),
        *_armies(realm, sheet, scene.marks),
        _key(view, sheet),
        sheet.hover(stories, scene.marks),
    ]
    notes = [*_garrisons(realm, sheet), *_notes(scene, sheet)]
    spec = sheet.spec(traces, annotations=notes, meta={"drawn_for": _PIXELS})
    spec["layout"]["shapes"][0]["fillcolor"] = _SEA
    return spec


def _harbours(realm: Realm, sheet: Sheet) -> list[Trace]:
    """A boat and a count where ships lie, and an anchor at an empty port."""
    fleets = {sheet.anchorages[port]: ships for port, ships in realm.ships.items() if ships}
    empty = [at for at in sheet.anchorages.values() if at not in fleets]
    boats = path([[(x + across, y + up) for across, up in _BOAT] for x, y in fleets])
    counts = {(x + 24, y + 14): str(ships) for (x, y), ships in fleets.items() if ships > 1}
    return [
        boats | {"fill": "toself", "fillcolor": _NAVY, "line": {"color": _NAVY, "width": 0.7}},
        _words("anchors", empty, [PORT] * len(empty), "middle center", color=_NAVY, size=12),
        _words(
            "fleets", [*counts], [*counts.values()], "middle center", color=_NAVY, weight="bold"
        ),
    ]


def _armies(realm: Realm, sheet: Sheet, marks: Mapping[str, Mark]) -> list[Trace]:
    """Each territory's name, its troops in its owner's symbol, and its knights and catapults."""
    names = list(realm.owner)
    tagged = {name for name, mark in marks.items() if mark.label}
    lit = {name for name, mark in marks.items() if not mark.chosen}
    undead = [realm.owner[name] == UNDEAD for name in names]
    badges = sheet.badges(realm.owner, realm.troops, small=False)
    marker = badges["marker"]
    badges |= {"uid": "troops", "y": [y - _BADGE_BELOW for y in badges["y"]]}
    badges["textfont"]["size"] = 10
    # A number needs more white on dark land, or inside a fortification's thick outline.
    scales = [1.05 if realm.owner[n] == UNDEAD or n in realm.fortified else 0.8 for n in names]
    marker["size"] = [round(size * by, 1) for size, by in zip(marker["size"], scales, strict=True)]
    marker["symbol"] = [
        "hexagram" if dead else s for dead, s in zip(undead, marker["symbol"], strict=True)
    ]
    marker["line"] = {"color": INK, "width": [2.2 if n in realm.fortified else 0.6 for n in names]}

    def titled(name: str) -> str:
        castle = CITADEL if name in WESTEROS.citadels else TOWN if name in WESTEROS.towns else ""
        return "" if name in tagged else castle + _SHORT_NAMES.get(name, name)

    def arms(name: str) -> str:
        counts = (KNIGHT, realm.knights[name]), (CATAPULT, realm.catapults[name])
        return "".join(f"{glyph}{number}" for glyph, number in counts if number)

    armed = [name for name in names if arms(name)]
    return [
        _words("names", sheet.beside(names, 0, _NAME_ABOVE), [*map(titled, names)], "middle center",
               color=["white" if dead else INK for dead in undead],
               shadow=[_halo(realm.owner[name], name in lit) for name in names]),
        badges,
        _words("arms", sheet.beside(armed, _ARMS_BESIDE, -_BADGE_BELOW), [*map(arms, armed)],
               "middle right", weight="bold"),
    ]  # fmt: skip


def _garrisons(realm: Realm, sheet: Sheet) -> list[dict[str, Any]]:
    """A plate for each besieged garrison, and for the undead at the Wall."""
    plates = []
    for name, (owner, _) in realm.sieges.items():
        words = f"{CITADEL}{look(owner).glyph}{realm.troops[WESTEROS.citadels[name]]}"
        ((x, y),) = sheet.beside([name], -_ARMS_BESIDE, -_BADGE_BELOW)
        style = {"bgcolor": _land_colour(owner), "bordercolor": _SIEGE, "xanchor": "right"}
        plates.append(sheet.tag(name, words, 0) | style | {"x": x, "y": y})
    if waiting := realm.troops.get(BEYOND_THE_WALL):
        x, y = sheet.beyond
        plates.append(sheet.tag(THE_GIFT, f"✶ {waiting} undead", 0) | {"x": x, "y": y})
    return plates


def _key(view: View, sheet: Sheet) -> Trace:
    realm: Realm = view.westeros
    lines = [f"{TOWN} town", f"{CITADEL} citadel", f"{PORT} port", f"{KNIGHT} knights"]
    lines += [f"{CATAPULT} catapults", "<b>◯</b> fortified", "✖ neutral", "✶ undead"]
    leagues = _leagues({frozenset(pact) for pact in realm.alliances})
    bonds = [" ".join(look(seat).glyph for seat in league) for league in leagues]
    bonds = ["<b>Allies</b>", *bonds] if bonds else []
    at: list[Point] = [(_KEY_LEFT, -60 - 40 * line) for line in range(len(lines))]
    at += [(_KEY_LEFT, -760 - 40 * line) for line in range(len(bonds))]
    at.append((sheet.beyond[0] - 50, sheet.beyond[1]))
    return _words("key", at, [*lines, *bonds, "<i>The Wall</i>"], "middle right", color=_NAVY)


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
    fortified = ", fortified" if name in realm.fortified else ""
    ships = f"; {counted(realm.ships[name], 'ship')}" if realm.ships.get(name) else ""
    lines = [f"{view.name(realm.owner[name])}: {pieces(realm.force(name))}{fortified}{ships}"]
    if name in realm.sieges:
        owner, turns = realm.sieges[name]
        inside = pieces(realm.force(WESTEROS.citadels[name]))
        left = counted(max(view.params.siege_turns - turns, 1), "more turn")
        lines += wrap(f"Besieged: {whose(view, owner)} {inside}, for {left}", 50)
    if not brief:
        has = ("town", WESTEROS.towns), ("port", WESTEROS.ports), ("citadel", WESTEROS.citadels)
        features = listed(feature for feature, places in has if name in places)
        lines.append(WESTEROS.region_of[name] + (f"; {features}" if features else ""))
        lines.append(f"Yields {counted(view.rules.troop_yield(view, name), 'troop')} a turn")
        if name in WESTEROS.shores and name not in WESTEROS.ports:
            lines.append(f"Ships can land; as far as {WESTEROS.ports[WESTEROS.shores[name]]}")
        lines += wrap(f"Borders {', '.join(realm.adjacent[name]) or 'nothing by land'}", 50)
    return "<br>".join([f"<b>{text(name)}</b>", *map(text, lines)])


def _notes(scene: Scene, sheet: Sheet) -> list[dict[str, Any]]:
    """The odds of a person's targets, or else an arrow for this step's march, voyage or attack."""
    if scene.marks:
        return [sheet.tag(name, text(m.label), 9) for name, m in scene.marks.items() if m.label]
    data = scene.event.data if scene.event else {}
    origin, target = data.get("origin"), data.get("target", data.get("territory"))
    if target not in WESTEROS.neighbors:
        return []
    if origin == target or origin not in (*WESTEROS.neighbors, BEYOND_THE_WALL):
        return [sheet.tag(target, f"<b>{text(target)}</b>", 9)]
    x, y = sheet.beyond if origin == BEYOND_THE_WALL else sheet.labels[origin]
    arrow = sheet.arrow(target, target, _SIEGE if "defender" in data else INK)
    return [arrow | {"ax": x, "ay": y - _BADGE_BELOW, "y": arrow["y"] - _BADGE_BELOW}]


ART = Art(
    {"westeros": Picture("Westeros", draw, ("territories", "armies", "gold"))},
    plates=(map_plate, conquest_plate),
)
