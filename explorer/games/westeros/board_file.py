"""A Westeros of one's own: a map's table, with columns for houses, towns, ports and citadels."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from math import dist
from typing import Any

from explorer.core.errors import suggest, warn_user
from explorer.core.sheets import Row, Sheet, heading, read_sheet
from explorer.core.words import counted, listed
from explorer.maps import rows
from explorer.maps.ahead import ahead
from explorer.maps.board import some_of
from explorer.maps.building import laid_out
from explorer.maps.draft import Draft
from explorer.maps.kinds import load_kind, stored_sheet
from explorer.maps.values import (
    MAX_TERRITORIES,
    SWITCHES,
    MapError,
    checked_choice,
    checked_coordinate,
    checked_name,
    field_of,
    folded,
    is_blank,
    quoted,
)

from .board import COLUMNS, WESTEROS, OwnWesteros, WesterosBoard
from .state import BEYOND_THE_WALL

FEWEST_HOUSES, MOST_HOUSES = 2, 7
_FIELDS = {
    "house": ("house", "houses", "owner"),
    "house_order": ("houseorder", "seat", "turnorder"),
    "town": ("town", "towns"),
    "citadel": ("citadel", "citadels"),
    "port": ("port", "ports"),
    "port_order": ("portorder", "orderofports", "portnumber"),
    "ships": ("ships", "ship"),
    "landing": ("landing", "landings", "nearestport"),
    "undead": ("undead", "wall"),
}
_SPELLINGS = {spelling: field for field, known in _FIELDS.items() for spelling in known}
_TICKS = SWITCHES | {"x": True, "✓": True, "-": False}
_NOBODY = ("neutral", "neutrals", "none", "nobody", "-")

Place = dict[str, Any]


def is_heading(cell: object) -> bool:
    return heading(cell) in _SPELLINGS or rows.is_heading(cell)


def fits(table: Sequence[Row]) -> bool:
    """Whether a table is meant for Westeros, and not for Risk."""
    for row in table[:50]:
        cells = row.cells[:50]
        own = {_SPELLINGS.get(heading(cell)) for cell in cells}
        of_a_map = {found[0] for cell in cells if (found := field_of(cell))}
        housed = "house" in map(heading, cells) and "neighbors" in of_a_map
        if {"house", "citadel", "port"} <= own or (housed and "region_bonus" not in of_a_map):
            return True
    return False


def load_board(source: Any, encoding: str | None = None) -> WesterosBoard:
    return load_kind(
        source,
        "westeros",
        "territories",
        lambda table, name: _board(read_sheet(table, is_heading, encoding), name),
        lambda data, name: _board(
            stored_sheet(data, "territories", COLUMNS, MAX_TERRITORIES), name
        ),
    )


def _board(sheet: Sheet, name: str) -> WesterosBoard:
    columns, draft = _columns(sheet.header), Draft(name, has_bonuses=False)
    written: dict[str, Place] = {}
    for territory, row, values in rows.read_territories(draft, sheet):
        where = f"Row {row.number}"
        draft.add_neighbors(where, territory, values.get("by_sea"))
        place = _features(where, {field: row.cell(at) for field, at in columns.items()})
        if written.setdefault(territory, place) | {"where": where} != place:
            earlier = written[territory]["where"].lower()
            raise MapError(f"{where}: {territory} is in {earlier} too. Rename or remove one.")
    draft.unread = [title for title in draft.unread if heading(title) not in _SPELLINGS]
    data = draft.checked()
    given = {t["name"]: (t["x"], t["y"]) for t in data["territories"] if t["x"] is not None}
    at = laid_out({t["name"]: t["region"] for t in data["territories"]}, data["borders"], given)
    places = {
        t["name"]: {"name": t["name"], "region": t["region"], **written[t["name"]]}
        | dict(zip("xy", at[t["name"]], strict=True))
        for t in data["territories"]
    }
    if draft.unread and (missing := [f for f in _FIELDS if f not in columns]):
        unread = some_of(draft.unread)
        draft.notes.append(f"It has no column {listed(missing, 'or')}. Not read: {unread}.")
    _check_names(places)
    if len(set(given.values())) < 2:
        _turn_north(places, draft.notes)
    data |= {"houses": _houses(places, draft.notes), "port_chain": _port_chain(places, draft.notes)}
    _find_landings(places, {end for line in data["lanes"] for end in line}, draft.notes)
    _launch_ships(places, draft.notes)
    data |= {"gate": _gate(places), "white_lines": data["lanes"]}
    kept = ("name", "region", "x", "y", "house", "town", "citadel", "port", "ships", "nearest_port")
    data["territories"] = [{k: place[k] for k in kept if k in place} for place in places.values()]
    board = _drawn(json.dumps(data))
    for note in draft.notes:
        warn_user(f"The map {name}: {note[0].lower()}{note[1:]}")
    return board


@lru_cache(maxsize=8)  # a saved game holds its map once for each change of rules
def _drawn(checked: str) -> WesterosBoard:
    stock, data = ahead(__package__, "outlining.drawn")(checked)
    return WesterosBoard(data | WESTEROS.scenery) if stock else OwnWesteros(data)


def _columns(header: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, cell in enumerate(header.cells):
        if (field := _SPELLINGS.get(heading(cell))) and columns.setdefault(field, at) != at:
            raise MapError(f"Row {header.number}: two columns are headed {field}. Remove one.")
    if "house" not in columns or not any(map(field_of, header.cells)):
        raise MapError(
            f"Row {header.number}: the header needs the columns territory, neighbors and house. "
            "rx.map_template('mine.csv', start_from='westeros') writes a file to start from."
        )
    return columns


def _features(where: str, cells: Mapping[str, Any]) -> Place:
    def number(field: str) -> float | None:
        cell = cells.get(field)
        return None if is_blank(cell) else checked_coordinate(where, field, cell)

    def name(field: str) -> str | None:
        return None if is_blank(cells.get(field)) else checked_name(where, field, cells[field])

    ticks = ("town", "citadel", "port", "ships", "undead")
    place = {field: bool(checked_choice(where, field, cells.get(field), _TICKS)) for field in ticks}
    if "port" not in cells:
        place["port"] = number("port_order") is not None
    house = name("house")
    return place | {
        "where": where,
        "house": None if house is None or folded(house) in _NOBODY else house,
        "house_order": number("house_order"),
        "port_order": number("port_order"),
        "landing": name("landing"),
    }


def _check_names(places: Mapping[str, Place]) -> None:
    """Pieces also stand in citadels and beyond the Wall, under names of their own."""
    taken = {folded(f"{name} citadel") for name, place in places.items() if place["citadel"]}
    taken.add(folded(BEYOND_THE_WALL))
    for name, place in places.items():
        if name == BEYOND_THE_WALL or (folded(name) in taken and name.endswith(" citadel")):
            raise MapError(f"{place['where']}: the rules use the name {name!r}. Choose another.")
        if folded(place["house"] or "") == "undead":
            raise MapError(f"{place['where']}: the undead are no house. Choose another name.")


def _houses(places: Mapping[str, Place], notes: list[str]) -> list[str]:
    """In the order of play. Those without a `house_order` follow, in the order of the rows."""
    lands: dict[str, list[Place]] = {}
    for place in places.values():
        if place["house"]:
            lands.setdefault(folded(place["house"]).rstrip("."), []).append(place)
    if len(lands) > MOST_HOUSES:
        spellings = [held[0]["house"] for held in lands.values()]
        least = min(reversed(lands.values()), key=len)[0]
        raise MapError(
            f"{least['where']}: with {least['house']} there are {len(lands)} houses, and the limit "
            f"is {MOST_HOUSES}. They are {some_of(spellings, 8)}."
        )
    if len(lands) < FEWEST_HOUSES:
        raise MapError(
            f"It has {counted(len(lands), 'house')}, and a game needs {FEWEST_HOUSES}. Under "
            "house, name the house that starts with each territory."
        )
    order = {}
    for held in lands.values():
        spellings = [place["house"] for place in held]
        house = max(dict.fromkeys(spellings), key=Counter(spellings).__getitem__)
        numbered = [place for place in held if place["house_order"] is not None]
        order[house] = numbered[0]["house_order"] if numbered else float("inf")
        larger = [each[0]["house"] for each in lands.values() if len(each) > 1]
        if len(held) == 1 and not numbered and (alike := get_close_matches(house, larger, 1, 0.8)):
            notes.append(f"{held[0]['where']} makes {house} a house. Did you mean {alike[0]}?")
        for place in held:
            place["house"] = house
            if place["house_order"] not in (None, order[house]):
                raise MapError(
                    f"{place['where']}: the house_order of {house} is {place['house_order']:g}, "
                    f"but it is {order[house]:g} in {numbered[0]['where'].lower()}. Give it one."
                )
    return sorted(order, key=order.__getitem__)


def _apart(one: Place, other: Place) -> float:
    return dist((one["x"], one["y"]), (other["x"], other["y"]))


def _port_chain(places: Mapping[str, Place], notes: list[str]) -> list[str]:
    """A port without a number goes where it lengthens the chain least."""
    ports = [place for place in places.values() if place["port"]]
    numbered: dict[float, Place] = {}
    for port in ports:
        number = port["port_order"]
        if number is not None and (other := numbered.setdefault(number, port)) is not port:
            raise MapError(
                f"{port['where']}: {port['name']} has the port_order {number:g}, as "
                f"{other['name']} has in {other['where'].lower()}. Give each port its own; "
                "a number such as 4.5 goes between two others."
            )
    chain = [numbered[number] for number in sorted(numbered)]
    loose = [port for port in ports if port["port_order"] is None]
    for port in loose:
        away = [_apart(port, each) for each in chain]
        between = [
            away[at] + away[at + 1] - _apart(*chain[at : at + 2]) for at in range(len(chain) - 1)
        ]
        detours = [*away[:1], *between, *away[-1:]] or [0]
        chain.insert(detours.index(min(detours)), port)
    if loose and len(ports) > 2:
        names = some_of(port["name"] for port in loose)
        notes.append(f"There is no port_order for {names}, so their positions gave the order.")
    return [port["name"] for port in chain]


def _find_landings(places: Mapping[str, Place], white_ends: set[str], notes: list[str]) -> None:
    """Ships put in at a landing, which is as far away as the port that it names, or the nearest."""
    known = {folded(name): place for name, place in places.items()}
    ports = [place for place in places.values() if place["port"]]
    moved = []
    for name, place in places.items():
        word = folded(place["landing"] or ("yes" if name in white_ends else "no"))
        if word not in known and word not in _TICKS:
            hint = suggest(place["landing"], [port["name"] for port in ports])
            raise MapError(
                f"{place['where']}: landing must be a port's name, yes or no, not "
                f"{quoted(place['landing'])}. {hint}"
            )
        port = known.get(word) if place["landing"] else None
        if place["port"] or not (port or _TICKS[word]):
            continue
        if port and not port["port"]:
            moved.append(name)
            port = None
        if port := port or min(ports, key=lambda each: _apart(place, each), default=None):
            place["nearest_port"] = port["name"]
    if moved and ports:
        notes.append(f"The landing of {some_of(moved)} names no port, so the nearest was taken.")


def _launch_ships(places: Mapping[str, Place], notes: list[str]) -> None:
    """A house's first ships lie in the ports that are marked, or else in its first."""
    if aground := [n for n, p in places.items() if p["ships"] and not (p["port"] and p["house"])]:
        notes.append(f"Left out the ships of {some_of(aground)}, where no house has a port.")
    for name in aground:
        places[name]["ships"] = False
    afloat = {place["house"] for place in places.values() if place["ships"]}
    for place in places.values():
        if place["port"] and place["house"] and place["house"] not in afloat:
            place["ships"] = True
            afloat.add(place["house"])


def _turn_north(places: dict[str, Place], notes: list[str]) -> None:
    """A board without positions has no north, so turn it until the undead have a way south."""
    gate = next((place for place in places.values() if place["undead"]), None)
    if gate is None:
        gate = next(iter(places.values()))
        gate["undead"] = True
        notes.append(f"It has no x and y, so the undead invade {gate['name']}, in the first row.")
    points = {name: complex(place["x"], place["y"]) for name, place in places.items()}
    outwards = points[gate["name"]] - sum(points.values()) / len(points)
    turn = 1j * abs(outwards) / outwards if outwards else 1
    for name, point in points.items():
        places[name] |= {"x": round((point * turn).real, 2), "y": round((point * turn).imag, 2)}


def _gate(places: Mapping[str, Place]) -> str:
    marked = [place for place in places.values() if place["undead"]]
    if len(marked) > 1:
        raise MapError(
            f"{marked[1]['where']}: the undead invade one territory, and {marked[0]['name']} is "
            "marked already. Keep one."
        )
    name: str = max(marked or places.values(), key=lambda place: place["y"])["name"]
    return name
