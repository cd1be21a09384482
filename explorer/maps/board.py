"""A map: territories and borders as a networkx graph, with regions and outlines."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from html import escape
from importlib.resources import files
from itertools import count
from typing import TYPE_CHECKING, Any

from explorer.core.fixed import Fixed, FixedDict, fixed, loose
from explorer.core.lazy import Later
from explorer.core.words import counted, listed
from explorer.draw.spec import Spec, as_figure

if TYPE_CHECKING:
    from explorer.core.rules import Rules

Point = tuple[float, float]
Ring = list[Point]

NO_MATHS = "tex2jax_ignore mathjax_ignore"  # or a notebook sets $this$ as a formula


@dataclass(unsafe_hash=True)
class Region(Fixed):
    name: str
    bonus: int
    territories: tuple[str, ...]
    param: str  # the name of the parameter that holds its bonus


class Board(Fixed):
    """A map. It never changes, so every game on it shares one.

    Each node of `graph` has a `region`, a `label` point, the `rings` of its outline (x grows east,
    y north) and whatever else its game needs. An edge is a `lane` if the outlines do not show it.
    """

    generated = False  # whether its outlines were worked out from rough positions

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._data = data = fixed(dict(data))
        self.name: str = data["name"]

        # Plain tuples and dicts for the game loop, in which networkx's views would be slow.
        self.places: Mapping[str, Mapping[str, Any]] = {t["name"]: t for t in data["territories"]}
        self.territories = tuple(self.places)
        own_name = {name: name for name in self.places}  # one object per name speeds up lookups
        near: dict[str, set[str]] = {name: set() for name in self.places}
        for one, other in (*data["borders"], *data["lanes"]):
            near[one].add(own_name[other])
            near[other].add(own_name[one])
        self.neighbors = {name: tuple(sorted(others)) for name, others in near.items()}
        self.region_of: dict[str, str] = {name: t["region"] for name, t in self.places.items()}
        members: dict[str, list[str]] = {region["name"]: [] for region in data["regions"]}
        for name, region in self.region_of.items():
            members[region].append(name)
        self.regions = {
            each["name"]: Region(each["name"], each["bonus"], tuple(members[each["name"]]), param)
            for each, param in zip(data["regions"], _bonus_params(members), strict=True)
        }

    @cached_property
    def graph(self) -> Any:
        import networkx as nx  # slow to load, and a worker never needs it

        edges: dict[str, dict[str, Any]] = {name: {} for name in self.places}
        for kind in ("borders", "lanes"):
            for one, other in self._data[kind]:
                edges[one][other] = edges[other][one] = FixedDict(lane=kind == "lanes")
        # nx.freeze would leave the attributes of nodes and edges open.
        graph = nx.Graph()
        graph._node, graph._adj, graph.graph = self.places, fixed(edges), FixedDict()
        graph.frozen = True
        return graph

    @property
    def lanes(self) -> list[tuple[str, str]]:
        return [(one, other) for one, other in self._data["lanes"]]

    @property
    def sea_lanes(self) -> list[tuple[str, str]]:
        """The lanes that the map's author asked for, and not those that only the outlines need."""
        return [(one, other) for one, other in self._data.get("by_sea", self.lanes)]

    def to_data(self) -> dict[str, Any]:
        """A copy of the map as plain data, to edit or to save. `rules.with_map` takes it back."""
        data: dict[str, Any] = loose(self._data)
        return data

    def figure(self, **options: Any) -> Any:
        """The empty map, coloured by region."""
        return as_figure(self._spec(**options))

    def _spec(self, **options: Any) -> Spec:
        spec: Spec = Later("explorer.maps", "overview.map_spec")()(self, **options)
        return spec

    def report(self, rules: Rules | None = None) -> Any:
        """The map's choke points, and each region's bonus against its size and borders.

        The bonuses are the map's own, or those of `rules` that are played on it.
        """
        return Later("explorer.maps", "report.MapReport")()(self, rules)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (loose(self._data),)

    def __repr__(self) -> str:
        borders = sum(map(len, self.neighbors.values())) // 2
        return (
            f"{self.name}: {counted(len(self.territories), 'territory')} in "
            f"{counted(len(self.regions), 'region')}, {counted(borders, 'border')}"
        )

    def _repr_html_(self) -> str:
        regions = list(self.regions.values())
        items = [
            f"<b>{escape(each.name)}</b> ({each.bonus:+}): {escape(some_of(each.territories, 12))}"
            for each in regions[:20]
        ] + [f"and {len(regions) - 20:,} more"] * (len(regions) > 20)
        listing = "".join(f"<li>{item}</li>" for item in items)
        return f'<div class="{NO_MATHS}"><p>{escape(repr(self))}</p><ul>{listing}</ul></div>'


class OwnMap(Board):
    """A map that has passed the checks, and whose outlines were generated from its positions."""

    generated = True

    def to_data(self) -> dict[str, Any]:
        """Without the outlines, which keeps files small, and fit to be edited by hand."""
        territories = [
            {key: value for key, value in place.items() if key not in ("label", "rings")}
            for place in self.places.values()
        ]
        return {
            "name": self.name,
            "regions": [dict(region) for region in self._data["regions"]],
            "territories": territories,
            "borders": [list(border) for border in self._data["borders"]],
        } | ({"lanes": loose(self.sea_lanes)} if self.sea_lanes else {})


class WorldCopy(OwnMap):
    """A user's map to which the world's own outlines still fit."""

    generated = False


class GridRows(list[list[str]]):
    """A grid of marks as a table to edit, with remarks beneath. `text` draws it for a text file."""

    def __init__(self, grid: Sequence[Sequence[str]], remarks: list[str], shifted: bool) -> None:
        beneath = [f"# {remark}" for remark in remarks]
        super().__init__([*map(list, grid), *([remark] for remark in beneath)])
        width = max(len(mark) for row in grid for mark in row)
        lines = [
            " " * (shifted and number % 2) + " ".join(mark.ljust(width) for mark in row).rstrip()
            for number, row in enumerate(grid)
        ]
        self.text = "\n".join([*lines, *beneath, ""])


def some_of(names: Iterable[str], most: int = 6) -> str:
    """'a, b, c and 4 more'."""
    all_ = list(names)
    return listed(all_ if len(all_) <= most + 1 else [*all_[:most], f"{len(all_) - most:,} more"])


def _bonus_params(regions: Iterable[str]) -> list[str]:
    """A name for each bonus that Python takes as a keyword, numbered if two would be alike."""
    plain = []
    for region in regions:
        letters = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", region).casefold())
        words = "".join(each if f"a{each}".isidentifier() else "_" for each in letters)
        plain.append(f"bonus_{re.sub('_+', '_', words).strip('_') or 'region'}")
    params: dict[str, None] = {}
    reserved = set(plain)
    for name in plain:
        numbered = (f"{name}_{number}" for number in count(2))
        if name in params:
            name = next(each for each in numbered if each not in params and each not in reserved)
        params[name] = None
    return list(params)


def packaged(package: str, name: str = "board") -> Any:
    """A JSON file in a package's folder `data`."""
    return json.loads((files(package) / "data" / f"{name}.json").read_text("utf-8"))


@cache
def world() -> Board:
    return Board(packaged(__package__, "world"))
