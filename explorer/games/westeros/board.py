"""The map of Westeros, with the look-ups that its rules need."""

from collections.abc import Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from explorer.maps.board import Board, packaged

THE_GIFT = "The Gift"


class House(NamedTuple):
    name: str
    region: str
    citadels: tuple[str, ...]
    ships: tuple[str, ...]  # the ports in which its first ships lie


class WesterosBoard(Board):
    """`neighbors` counts the white lines, and `by_land` does not."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        places = self.places
        self.houses = tuple(House(**house) for house in self._data["houses"])
        self.towns = tuple(name for name, each in places.items() if each["town"])
        # The board's own object for each name, which speeds up lookups.
        self.ports: tuple[str, ...] = tuple(places[name]["name"] for name in data["port_chain"])
        self.latitude: dict[str, int] = {name: each["y"] for name, each in places.items()}
        # A besieged garrison stands in a place of its own, apart from the besiegers.
        seats = [places[name]["name"] for house in self.houses for name in house.citadels]
        self.citadels: dict[str, str] = {name: f"{name} citadel" for name in seats}
        # Each picks those territories' values out of a mapping, all at once.
        self.at_towns, self.at_ports = itemgetter(*self.towns), itemgetter(*self.ports)
        self.at_citadels = itemgetter(*self.citadels)

        white = [{*line} for line in data["white_lines"]]
        self.by_land = {
            name: tuple(other for other in around if {name, other} not in white)
            for name, around in self.neighbors.items()
        }
        # Each territory that ships can reach, and how far along the chain of ports it lies.
        self.shores: dict[str, int] = {
            name: self.ports.index(each.get("nearest_port", name))
            for name, each in places.items()
            if each["port"] or "nearest_port" in each
        }

    def leagues(self, one: str, other: str) -> int:
        """How many ports apart two shores are."""
        return abs(self.shores[one] - self.shores[other])


WESTEROS = WesterosBoard(packaged(__package__))
