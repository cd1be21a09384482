"""A map as a person wrote it, and the checks that every map passes, whatever its source."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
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
    spellings: Counter[str] = field(default_factory=Counter)

    @property
    def name(self) -> str:
        return self.spellings.most_common(1)[0][0]


@dataclass
class _Territory:
    where: str
    name: str
    region: _Region
    position: Point | None
    card: str | None
    coast: bool | None


@dataclass
class Draft:
    """Readers add what they find, each time saying `where`, such as "Row 4"."""

    name: str
    y_grows_south: bool = False  # as in a picture
    _territories: dict[str, _Territory] = field(default_factory=dict)
    _regions: dict[str, _Region] = field(default_factory=dict)
    _lists: list[tuple[str, str, str]] = field(default_factory=list)
    _pairs: list[tuple[str, str, str]] = field(default_factory=list)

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
        """Add a territory from its fields. `neighbors` is a list, or text that lists them."""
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
        if is_blank(values.get("region")):
            raise MapError(f"{where}: {name} has no region. Give every territory its region.")
        self._territories[folded(name)] = _Territory(
            where,
            name,
            self._region(where, values["region"], values.get("region_bonus")),
            self._position(where, values.get("x"), values.get("y")),
            checked_choice(where, "card", values.get("card"), {card: card for card in CARDS}),
            checked_choice(where, "coast", values.get("coast"), SWITCHES),
        )
        neighbors = values.get("neighbors")
        if isinstance(neighbors, list | tuple | set):
            for other in neighbors:
                self.add_border(where, name, other)
        elif not is_blank(neighbors):
            text = (
                neighbors if isinstance(neighbors, str) else as_text(where, "neighbour", neighbors)
            )
            self._lists.append((where, name, text))
        return name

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
        used = {territory.region for territory in territories}
        regions = [region for region in self._regions.values() if region in used]
        for region in regions:
            if region.bonus is None:
                others = [each.name for each in regions if each.bonus is not None]
                hint = suggest(region.name, others)
                raise MapError(
                    f"{region.where}: the region {region.name} has no bonus. Give it a "
                    f"region_bonus, or 0 for none. {hint if hint.startswith('Did') else ''}".strip()
                )
        borders = self._borders()
        _check_connected([territory.name for territory in territories], borders)
        return {
            "name": checked_name("Its title", "map", self.name[:MAX_NAME]),
            "regions": [{"name": region.name, "bonus": region.bonus} for region in regions],
            "territories": [
                {"name": each.name, "region": each.region.name}
                | dict(zip("xy", each.position or (None, None), strict=True))
                | {"card": each.card, "coast": each.coast}
                for each in territories
            ],
            "borders": borders,
        }

    def _position(self, where: str, x: object, y: object) -> Point | None:
        if is_blank(x) and is_blank(y):
            return None
        if is_blank(x) or is_blank(y):
            raise MapError(f"{where}: it has only one of x and y. Give both, or neither.")
        east, north = checked_coordinate(where, "x", x), checked_coordinate(where, "y", y)
        return east, 0.0 - north if self.y_grows_south else north

    def _borders(self) -> list[list[str]]:
        known = self._territories
        if sum(len(text) for _, _, text in self._lists) > 2 * MAX_BORDERS * MAX_NAME:
            raise too_many("borders", MAX_BORDERS)
        spans = 1 + max(len(_SEPARATOR.findall(name)) for name in known)
        for where, name, text in self._lists:
            for other in self._split(text, min(spans, 8)):
                self.add_border(where, name, other)
        strangers: dict[str, str] = {}
        for where, *ends in self._pairs:
            for name in ends:
                if folded(name) not in known:
                    strangers.setdefault(name, where)
        if strangers:
            raise MapError(
                " ".join(
                    f"{where}: the neighbour {name!r} is not a territory of this map. "
                    + suggest(name, (each.name for each in known.values()))
                    for name, where in islice(strangers.items(), 3)
                )
            )
        borders = {
            tuple(sorted(known[folded(name)].name for name in ends)) for _, *ends in self._pairs
        }
        if len(borders) > MAX_BORDERS:
            raise too_many("borders", MAX_BORDERS)
        return [[one, other] for one, other in sorted(borders) if one != other]

    def _split(self, text: str, spans: int) -> Iterator[str]:
        """The names in a list. A name may itself hold separators, so the longest match wins."""
        pieces, start = _SEPARATOR.split(text), 0  # the separators are at the odd places
        while start < len(pieces):
            if not is_blank(pieces[start]):
                for end in range(start + 2 * spans - 1, start, -2):
                    if folded(name := "".join(pieces[start:end])) in self._territories:
                        yield name
                        start = end - 1
                        break
                else:
                    yield from self._loosely(pieces[start])
            start += 2

    def _loosely(self, text: str) -> list[str]:
        """Read "['A'", "A / B" or "A B" as names, but only if all of them then exist."""
        bare = text.strip(" []{}'\"")
        if bare in ("", "-", "–"):
            return []
        for names in ([bare], bare.split("/"), re.split(r" (?:and|&) ", bare), bare.split()):
            if all(folded(name) in self._territories for name in names):
                return names
        return [text]


def _lower(where: str) -> str:
    return where[:1].lower() + where[1:]


def _check_connected(names: list[str], borders: list[list[str]]) -> None:
    graph = nx.Graph()
    graph.add_nodes_from(names)
    graph.add_edges_from(borders)
    parts = sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True)
    if len(parts) > 1:
        shown = [f"({n}) {some_of(part)}" for n, part in enumerate(parts[:8], start=1)]
        raise MapError(
            f"It is not connected: no border joins these {len(parts):,} parts. "
            f"{'; '.join(shown)}{'; ...' if len(parts) > 8 else '.'} Add borders between them."
        )
