"""A map as a person wrote it, and the checks that every map passes, whatever its source."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice, starmap
from numbers import Real
from typing import Any

import networkx as nx

from explorer.core.errors import suggest
from explorer.core.words import counted
from explorer.maps.board import Point, some_of
from explorer.maps.values import (
    CARDS,
    MAX_BORDERS,
    MAX_NAME,
    MAX_TERRITORIES,
    SWITCHES,
    MapError,
    as_text,
    checked_bonus,
    checked_choice,
    checked_coordinate,
    checked_name,
    folded,
    is_blank,
    too_many,
)

_SEPARATOR = re.compile(r"([;,|\r\n\t；，、])")
_WILD_CARD = re.compile(r"Wild card #\d+")  # a hand of cards is a list of territories and these


@dataclass(eq=False)
class _Region:
    where: str
    bonus: int | None = None
    order: float = 0
    spellings: Counter[str] = field(default_factory=Counter)

    @property
    def name(self) -> str:
        return self.spellings.most_common(1)[0][0]


@dataclass
class _Territory:
    where: str
    name: str
    region: _Region | None
    position: Point | None
    card: str | None
    coast: bool | None


@dataclass
class Draft:
    """Readers add what they find, each time saying `where`, such as "Row 4"."""

    name: str
    y_grows_south: bool = False  # as in a picture
    has_bonuses: bool = True  # whether its game has a use for them
    unread: list[str] = field(default_factory=list)  # the headings of other columns
    notes: list[str] = field(default_factory=list)  # what `checked` left out or assumed
    _territories: dict[str, _Territory] = field(default_factory=dict)
    _regions: dict[str, _Region] = field(default_factory=dict)
    _lists: list[tuple[str, str, str]] = field(default_factory=list)
    _pairs: list[tuple[str, str, str]] = field(default_factory=list)
    _by_sea: list[tuple[str, str]] = field(default_factory=list)  # a territory, and a list
    _ids: dict[str, list[_Territory]] = field(default_factory=dict)

    def add_region(self, where: str, name: object, bonus: object = None) -> str:
        """A region's bonus may be given once or many times, so long as it is the same."""
        return self._region(where, name, bonus).name

    def _region(self, where: str, name: object, bonus: object) -> _Region:
        spelling = checked_name(where, "region", name)
        region = self._regions.setdefault(folded(spelling).rstrip("."), _Region(where))
        region.spellings[spelling] += 1
        if len(self._regions) > MAX_TERRITORIES:
            raise too_many("regions", MAX_TERRITORIES)
        if not is_blank(bonus):
            armies = checked_bonus(where, bonus)
            if region.bonus is None:
                region.where, region.bonus = where, armies
            elif region.bonus != armies:
                raise MapError(
                    f"{where}: the bonus of {region.name} is {armies}, but it is {region.bonus} "
                    f"in {_lower(region.where)}. Give a region one bonus."
                )
        return region

    def add_territory(self, where: str, values: Mapping[str, Any]) -> str:
        """Add a territory from its fields."""
        if len(self._territories) == MAX_TERRITORIES:
            raise too_many("territories", MAX_TERRITORIES)
        name = checked_name(where, "territory", values.get("territory"))
        if earlier := self._territories.get(folded(name)):
            raise MapError(
                f"{where}: {name} is listed twice, first in {_lower(earlier.where)}. "
                "Rename or remove one."
            )
        if _WILD_CARD.fullmatch(name):
            raise MapError(f"{where}: {name!r} is the name of a wild card. Rename the territory.")
        region = None
        if not is_blank(values.get("region")):
            region = self._region(where, values["region"], values.get("region_bonus"))
            if not is_blank(values.get("region_order")):
                region.order = checked_coordinate(where, "region_order", values["region_order"])
        elif not is_blank(values.get("region_bonus")):
            raise _no_region(where, name)
        territory = self._territories[folded(name)] = _Territory(
            where,
            name,
            region,
            self._position(where, values.get("x"), values.get("y")),
            checked_choice(where, "card", values.get("card"), {card: card for card in CARDS}),
            checked_choice(where, "coast", values.get("coast"), SWITCHES),
        )
        if isinstance(values.get("id"), str | Real) and not is_blank(values["id"]):
            self._ids.setdefault(folded(as_text(where, "id", values["id"])), []).append(territory)
        if not is_blank(values.get("by_sea")):
            self.add_sea_lanes(name, as_text(where, "by_sea", values["by_sea"]))
        self.add_neighbors(where, name, values.get("neighbors"))
        return name

    def add_sea_lanes(self, name: str, others: str) -> None:
        """Mark some of a territory's borders as crossing water."""
        self._by_sea.append((name, others))

    def add_neighbors(self, where: str, name: str, neighbors: object) -> None:
        """`neighbors` is a list, or text that lists them."""
        if isinstance(neighbors, list | tuple | set):
            for other in neighbors:
                self.add_border(where, name, other)
        elif not is_blank(neighbors):
            self._lists.append((where, name, as_text(where, "neighbour", neighbors)))

    def add_border(self, where: str, one: object, other: object) -> None:
        """A border between territories that may be added later. It works both ways."""
        if len(self._pairs) >= 2 * MAX_BORDERS:
            raise too_many("borders", MAX_BORDERS)
        self._pairs.append(
            (where, checked_name(where, "neighbour", one), checked_name(where, "neighbour", other))
        )

    def checked(self) -> dict[str, Any]:
        """The map as plain data. Positions, cards and coasts that were not given are None."""
        territories = list(self._territories.values())
        if len(territories) < 2:
            raise MapError(f"It has {counted(len(territories), 'territory')}. A map needs two.")
        regions = self._checked_regions(territories)
        borders = self._borders()
        _check_connected({each.name: each.where for each in territories}, borders)
        return {
            "name": checked_name("Its title", "map", self.name[:MAX_NAME]),
            "regions": [{"name": region.name, "bonus": region.bonus} for region in regions],
            "territories": [
                {"name": each.name, "region": each.region and each.region.name}
                | dict(zip("xy", each.position or (None, None), strict=True))
                | {"card": each.card, "coast": each.coast}
                for each in territories
            ],
            "borders": borders,
            "lanes": self._lanes(borders),
        }

    def _checked_regions(self, territories: list[_Territory]) -> list[_Region]:
        """A map may do without regions, or without bonuses, but not in part."""
        unread = f" These columns were not read: {some_of(self.unread)}." * bool(self.unread)
        if not self._regions:
            everywhere = self._region("", "Everywhere", 0)
            for each in territories:
                each.region = everywhere
            self.notes += [f"It has no column region, so it is one region.{unread}"] * bool(unread)
        if stray := next((each for each in territories if each.region is None), None):
            raise _no_region(stray.where, stray.name)
        used = {territory.region for territory in territories}
        regions = [region for region in self._regions.values() if region in used]
        if empty := [region.name for region in self._regions.values() if region not in used]:
            self._left_out(empty, "region", "without territories")
        if not self.has_bonuses or all(region.bonus is None for region in regions):
            none = f"It gives no region_bonus, so every bonus is 0.{unread}"
            self.notes += [none] * self.has_bonuses
            for region in regions:
                region.bonus = 0
        for region in regions:
            if region.bonus is None:
                hint = suggest(region.name, [r.name for r in regions if r.bonus is not None])
                raise MapError(
                    f"{region.where}: the region {region.name} has no bonus. Give it a "
                    f"region_bonus, or 0 for none. {hint if hint.startswith('Did') else ''}".strip()
                )
        return sorted(regions, key=lambda region: region.order)

    def _left_out(self, names: list[str], what: str, why: str) -> None:
        self.notes.append(f"Left out {counted(len(names), what)} {why}: {some_of(names)}.")

    def _position(self, where: str, x: object, y: object) -> Point | None:
        if is_blank(x) and is_blank(y):
            return None
        if is_blank(x) or is_blank(y):
            raise MapError(f"{where}: it has only one of x and y. Give both, or neither.")
        east, north = checked_coordinate(where, "x", x), checked_coordinate(where, "y", y)
        return east, 0.0 - north if self.y_grows_south else north

    def _borders(self) -> list[list[str]]:
        if sum(len(text) for _, _, text in self._lists) > 2 * MAX_BORDERS * MAX_NAME:
            raise too_many("borders", MAX_BORDERS)
        known = {key: each.name for key, each in self._territories.items()}
        found = self._named(known)
        if self._ids and any(folded(other) not in known for _, _, other in found):
            # Only where names will not do, since a territory may be called by a number.
            known |= {key: each[0].name for key, each in self._ids.items() if len(each) == 1}
            found = self._named(known)
        strangers: dict[str, str] = {}
        for where, one, other in found:
            for name, among in ((one, self._territories), (other, known)):
                if folded(name) not in among:
                    strangers.setdefault(name, where)
        if strangers:
            raise MapError(" ".join(starmap(self._unknown, islice(strangers.items(), 3))))
        borders = {
            tuple(sorted((self._territories[folded(one)].name, known[folded(other)])))
            for _, one, other in found
        }
        if len(borders) > MAX_BORDERS:
            raise too_many("borders", MAX_BORDERS)
        if loops := sorted(one for one, other in borders if one == other):
            self._left_out(loops, "border", "from a territory to itself")
        return [[one, other] for one, other in sorted(borders) if one != other]

    def _named(self, known: Mapping[str, str]) -> list[tuple[str, str, str]]:
        """Each mention of a border: where, and its two ends as they are written."""
        spans = _spans(known)
        listed = (
            (where, name, checked_name(where, "neighbour", other))
            for where, name, text in self._lists
            for other in _split(text, known, spans)
        )
        found = [*self._pairs, *islice(listed, 2 * MAX_BORDERS + 1)]
        if len(found) > 2 * MAX_BORDERS:
            raise too_many("borders", MAX_BORDERS)
        return found

    def _unknown(self, name: str, where: str) -> str:
        if len(alike := self._ids.get(folded(name), [])) > 1:
            return f"{where}: {name!r} is the id of both {alike[0].name} and {alike[1].name}."
        hint = suggest(name, (each.name for each in self._territories.values()))
        return f"{where}: the neighbour {name!r} is not a territory of this map. {hint}"

    def _lanes(self, borders: list[list[str]]) -> list[list[str]]:
        known = {key: each.name for key, each in self._territories.items()}
        spans = _spans(known)
        known = {key: each[0].name for key, each in self._ids.items()} | known
        pairs = (
            tuple(sorted(known.get(folded(end), end[:MAX_NAME]) for end in (name, other)))
            for name, text in self._by_sea
            for other in _split(text, known, spans)
        )
        marked, real = set(islice(pairs, 2 * MAX_BORDERS)), set(map(tuple, borders))
        if strays := sorted(map(" – ".join, marked - real)):
            self._left_out(strays, "sea lane", "between territories that are not neighbours")
        return sorted(map(list, marked & real))


def _spans(known: Mapping[str, str]) -> int:
    """Into how many pieces the separators within a name may cut it."""
    return min(1 + max(len(_SEPARATOR.findall(name)) for name in known), 8)


def _split(text: str, known: Mapping[str, str], spans: int) -> Iterator[str]:
    """The names in a list. A name may itself hold separators, so the longest match wins."""
    pieces, start = _SEPARATOR.split(text), 0  # the separators are at the odd places
    while start < len(pieces):
        if not is_blank(pieces[start]):
            for end in range(start + 2 * spans - 1, start, -2):
                if folded(name := "".join(pieces[start:end])) in known:
                    yield name
                    start = end - 1
                    break
            else:
                yield from _loosely(pieces[start], known)
        start += 2


def _loosely(text: str, known: Mapping[str, str]) -> list[str]:
    """Read "['A'", "A / B" or "A B" as names, but only if all of them then exist."""
    bare = text.strip(" []{}'\"")
    if bare in ("", "-", "–"):
        return []
    for names in ([bare], bare.split("/"), re.split(r" (?:and|&) ", bare), bare.split()):
        if all(folded(name) in known for name in names):
            return names
    return [text]


def _no_region(where: str, name: str) -> MapError:
    return MapError(f"{where}: {name} has no region. Give every territory its region.")


def _lower(where: str) -> str:
    return where[:1].lower() + where[1:]


def _check_connected(wheres: Mapping[str, str], borders: list[list[str]]) -> None:
    graph = nx.Graph()
    graph.add_nodes_from(wheres)
    graph.add_edges_from(borders)
    parts = sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True)
    if len(parts) > 1:
        shown = [f"({n}) {some_of(part)}" for n, part in enumerate(parts[:8], start=1)]
        raise MapError(
            f"It is not connected: no border joins these {len(parts):,} parts. "
            f"{'; '.join(shown)}{'; ...' if len(parts) > 8 else '.'} Add borders between them, "
            f"as for {parts[-1][0]} in {_lower(wheres[parts[-1][0]])}."
        )
