"""A map: territories and borders as a networkx graph, with regions and outlines."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from explorer.engine.drawing import draw

Point = tuple[float, float]
Ring = list[Point]


@dataclass(frozen=True)
class Region:
    name: str
    bonus: int
    territories: tuple[str, ...]

    @cached_property
    def param(self) -> str:
        """The name of the parameter that holds its bonus."""
        return "bonus_" + re.sub(r"\W+", "_", self.name.casefold()).strip("_")


class Board:
    """A map. It never changes, so every game on it shares one.

    Each node of `graph` has a `region`, a `label` point, the `rings` of its outline (x grows east,
    y north) and whatever else its game needs. An edge is a `lane` if the outlines do not show it.
    """

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._data = dict(data)
        self.name: str = data["name"]

        # Plain tuples and dicts for the game loop, in which networkx's views would be slow.
        self.places: dict[str, Mapping[str, Any]] = {t["name"]: t for t in data["territories"]}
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
            each["name"]: Region(each["name"], each["bonus"], tuple(members[each["name"]]))
            for each in data["regions"]
        }

    @cached_property
    def graph(self) -> Any:
        import networkx as nx  # slow to load, and a worker never needs it

        graph = nx.Graph()
        graph.add_nodes_from(self.places.items())
        graph.add_edges_from(self._data["borders"], lane=False)
        graph.add_edges_from(self._data["lanes"], lane=True)
        return nx.freeze(graph)

    @property
    def lanes(self) -> list[tuple[str, str]]:
        return [(one, other) for one, other in self._data["lanes"]]

    def to_data(self) -> dict[str, Any]:
        """What `Board(...)` takes, for saving in a file."""
        return self._data

    def figure(self, **options: Any) -> Any:
        """The empty map, coloured by region."""
        return draw(self, **options)

    def __reduce__(self) -> tuple[object, ...]:
        return Board, (self._data,)

    def __repr__(self) -> str:
        return (
            f"{self.name}: {len(self.territories)} territories in {len(self.regions)} regions, "
            f"{self.graph.number_of_edges()} borders"
        )


def packaged(name: str) -> Any:
    """A JSON file of the package's own data."""
    return json.loads((files("explorer.boards") / "data" / f"{name}.json").read_text("utf-8"))


@cache
def world() -> Board:
    return Board(packaged("world"))
