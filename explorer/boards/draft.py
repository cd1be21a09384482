"""A map as a person wrote it, and the checks that every map passes, whatever its source."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from numbers import Real
from typing import Any

import networkx as nx

from explorer.boards.board import Point, some_of
from explorer.engine.errors import RulesError, suggest
from explorer.engine.params import as_whole
from explorer.engine.words import counted, listed

MAX_TERRITORIES = 2_000
MAX_BORDERS = 20_000
MAX_BYTES = 50 * 10**6  # unpacked
MAX_NAME = 200
MAX_BONUS = 1_000
CARDS = ("infantry", "cavalry", "artillery")

_FIELDS = {
    "territory": ("territory", "territories", "territoryname", "country", "name", "label"),
    "region": ("region", "regions", "regionname", "continent"),
    "region_bonus": ("regionbonus", "continentbonus", "bonus"),
    "neighbors": ("neighbors", "neighbours", "neighbor", "neighbour", "borders", "adjacent"),
    "x": ("x",),
    "y": ("y",),
    "card": ("card",),
    "coast": ("coast", "coastal"),
}
_SPELLINGS = {
    spelling: (name, rank) for name, known in _FIELDS.items() for rank, spelling in enumerate(known)
}
_SWITCHES = {"yes": True, "y": True, "true": True, "1": True}
_SWITCHES |= {"no": False, "n": False, "false": False, "0": False}
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff\xad"))
_LOOK_ALIKES = str.maketrans("‘’“”–—−", "''\"\"---")
_SEPARATOR = re.compile(r"([;,|\r\n\t])")
_WILD_CARD = re.compile(r"Wild card #\d+")  # a hand of cards is a list of territories and these


class MapError(RulesError):
    """What is wrong with a map. The loader adds which map it is."""


def too_many(what: str, limit: int) -> MapError:
    return MapError(f"It has more than the limit of {limit:,} {what}. Use a smaller map.")


def quoted(value: object) -> str:
    """A value for a message, cut short."""
    if isinstance(value, int) and abs(value) > 10**18:
        return "so large a number"
    text = repr(value[:70] if isinstance(value, str) else value)
    return text if len(text) < 70 else f"{text[:66]}..."


def tidy(text: str) -> str:
    """Text without stray spaces or invisible marks."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def folded(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return tidy(text).translate(_LOOK_ALIKES).casefold()


def field_of(heading: object) -> tuple[str, int] | None:
    """The field that a heading stands for, and how far it is from that field's own name."""
    return _SPELLINGS.get(re.sub(r"\(.*\)|[\W_]", "", str(heading)[:MAX_NAME].casefold()))


def by_field(values: Mapping[Any, Any]) -> dict[str, Any]:
    """The values whose keys name fields. Of `territory` and `name`, say, the first wins."""
    found = [(known, value) for key, value in values.items() if (known := field_of(key))]
    return {name: value for (name, _), value in sorted(found, key=lambda each: -each[0][1])}


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return not value.translate(_INVISIBLE).strip()
    return value is None or (isinstance(value, float) and math.isnan(value))


@dataclass
class _Territory:
    where: str
    name: str
    region: str
    position: Point | None
    card: str | None
    coast: bool | None


@dataclass
class _Region:
    where: str
    name: str
    bonus: int | None = None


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
        spelling = checked_name(where, "region", name)
        region = self._regions.setdefault(folded(spelling), _Region(where, spelling))
        if len(self._regions) > MAX_TERRITORIES:
            raise too_many("regions", MAX_TERRITORIES)
        if not is_blank(bonus):
            armies = _bonus(where, bonus)
            if region.bonus is None:
                region.where, region.bonus = where, armies
            elif region.bonus != armies:
                raise MapError(
                    f"{where}: the bonus of {region.name} is {armies}, but it is {region.bonus} "
                    f"in {_lower(region.where)}. Give a region one bonus."
                )
        return region.name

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
            self.add_region(where, values["region"], values.get("region_bonus")),
            self._position(where, values.get("x"), values.get("y")),
            _choice(where, "card", values.get("card"), {card: card for card in CARDS}),
            _choice(where, "coast", values.get("coast"), _SWITCHES),
        )
        neighbors = values.get("neighbors")
        if isinstance(neighbors, list | tuple | set):
            for other in neighbors:
                self.add_border(where, name, other)
        elif not is_blank(neighbors):
            text = neighbors if isinstance(neighbors, str) else _text(where, "neighbour", neighbors)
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
        regions = [region for region in self._regions.values() if region.name in used]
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
                {"name": each.name, "region": each.region}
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
        east, north = _coordinate(where, "x", x), _coordinate(where, "y", y)
        return east, 0.0 - north if self.y_grows_south else north

    def _borders(self) -> list[list[str]]:
        known = self._territories
        if sum(len(text) for _, _, text in self._lists) > 2 * MAX_BORDERS * MAX_NAME:
            raise too_many("borders", MAX_BORDERS)
        spans = 1 + max(len(_SEPARATOR.findall(name)) for name in known)
        for where, name, text in self._lists:
            for other in self._split(text, min(spans, 8)):
                self.add_border(where, name, other)
        strangers = (
            f"{where}: the neighbour {name!r} is not a territory of this map. "
            + suggest(name, (each.name for each in known.values()))
            for where, *ends in self._pairs
            for name in ends
            if folded(name) not in known
        )
        if first_few := list(islice(strangers, 3)):
            raise MapError(" ".join(first_few))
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


def checked_name(where: str, what: str, value: object) -> str:
    if is_blank(value):
        raise MapError(f"{where}: the {what} has no name. Give it one.")
    text = _text(where, what, value)
    name = tidy(text[: 20 * MAX_NAME])
    if len(name) > MAX_NAME or not name:
        raise MapError(
            f"{where}: the {what} {quoted(name)} is longer than the limit of {MAX_NAME} "
            "characters. Shorten it."
        )
    if any(unicodedata.category(each) in ("Cc", "Cs") or each in "\ufffe\uffff" for each in name):
        raise MapError(f"{where}: the {what} {quoted(name)} holds a control character. Retype it.")
    return name


def _text(where: str, what: str, value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Real) and abs(value) < 1e18:  # type: ignore[operator]
        whole = as_whole(value)
        return str(value if whole is None else whole)
    raise MapError(f"{where}: the {what} must be text, not {quoted(value)}. Write it as text.")


def _lower(where: str) -> str:
    return where[:1].lower() + where[1:]


def _bonus(where: str, value: object) -> int:
    written = isinstance(value, str) and re.fullmatch(
        r"([+-]?\d{1,9})([.,]00?)?", folded(value[:MAX_NAME]).replace(" ", "")
    )
    armies = int(written[1]) if written else as_whole(value)
    if armies is None or abs(armies) > MAX_BONUS:
        raise MapError(
            f"{where}: region_bonus must be a whole number from {-MAX_BONUS:,} to {MAX_BONUS:,}, "
            f"not {quoted(value)}."
        )
    return armies


def _coordinate(where: str, axis: str, value: Any) -> float:
    try:
        number = float(folded(value).replace(",", ".") if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if isinstance(value, bool) or not abs(number) <= 1e12:
        raise MapError(
            f"{where}: {axis} must be a plain number, such as 1250.5, not {quoted(value)}."
        )
    return number


def _choice(where: str, what: str, value: object, meanings: Mapping[str, Any]) -> Any:
    if is_blank(value):
        return None
    word = folded(_text(where, what, value))
    if word not in meanings:
        allowed = listed(CARDS if what == "card" else ("yes", "no"), "or")
        raise MapError(f"{where}: {what} must be {allowed}, not {quoted(value)}.")
    return meanings[word]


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
