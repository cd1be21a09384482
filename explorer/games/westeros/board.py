"""The map of Westeros, with the look-ups that its rules need."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

from explorer.core.params import as_whole
from explorer.maps.board import Board, packaged

THE_GIFT, ISLANDERS = "The Gift", "Iron Islanders"
COLUMNS = (
    "territory", "region", "house", "house_order", "town", "citadel", "port", "port_order",
    "ships", "landing", "undead", "x", "y", "white_lines", "neighbors",
)  # fmt: skip
_TOP = 1_500  # the latitude, which grows south, at y = 0


class House(NamedTuple):
    name: str
    citadels: tuple[str, ...]
    ships: tuple[str, ...]  # the ports in which its first ships lie


class WesterosBoard(Board):
    """`neighbors` counts the white lines, and `by_land` does not."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        places = self.places

        def having(feature: str, house: str | None) -> tuple[str, ...]:
            return tuple(
                n for n, each in places.items() if each[feature] and each["house"] == house
            )

        self.houses = tuple(
            House(house, tuple(sorted(having("citadel", house))), having("ships", house))
            for house in data["houses"]
        )
        self.towns = tuple(name for name, each in places.items() if each["town"])
        # The board's own object for each name, which speeds up lookups.
        self.ports: tuple[str, ...] = tuple(places[name]["name"] for name in data["port_chain"])
        self.gate: str = places[data["gate"]]["name"]  # which the undead invade
        self.latitude: dict[str, float] = {
            name: _TOP - 2 * each["y"] for name, each in places.items()
        }
        # A besieged garrison stands in a place of its own, apart from the besiegers.
        seats = [*(name for h in self.houses for name in h.citadels), *having("citadel", None)]
        self.citadels: dict[str, str] = {name: f"{name} citadel" for name in seats}
        self.at_towns, self.at_ports = _picker(self.towns), _picker(self.ports)
        self.at_citadels = _picker(seats)
        self.scenery = {key: data[key] for key in ("wall", "beyond_the_wall") if key in data}

        self.white_lines: Sequence[Sequence[str]] = data["white_lines"]
        white = {frozenset(line) for line in self.white_lines}
        self.by_land = {
            name: tuple(other for other in around if frozenset((name, other)) not in white)
            for name, around in self.neighbors.items()
        }
        # Each territory that ships can reach, and how far along the chain of ports it lies.
        along = {port: index for index, port in enumerate(self.ports)}
        self.shores: dict[str, int] = {
            name: along[each.get("nearest_port", name)]
            for name, each in places.items()
            if each["port"] or "nearest_port" in each
        }

    def leagues(self, one: str, other: str) -> int:
        """How many ports apart two shores are."""
        return abs(self.shores[one] - self.shores[other])

    def rows(self) -> list[Sequence[Any]]:
        """The board as a table that reads back as the same board."""
        seats = {house.name: number for number, house in enumerate(self.houses, start=1)}
        table: list[Sequence[Any]] = [COLUMNS]
        for name, place in self.places.items():
            white = [each for each in self.neighbors[name] if each not in self.by_land[name]]
            barred = "no" if white and name not in self.shores else None
            cells = {
                "territory": name,
                "region": place["region"],
                "house": place["house"],
                "house_order": seats.pop(place["house"], None),
                **{key: "yes" for key in ("town", "citadel", "port", "ships") if place[key]},
                "port_order": self.shores[name] + 1 if place["port"] else None,
                "landing": place.get("nearest_port", barred),
                "undead": "yes" if name == self.gate else None,
                **{axis: as_whole(place[axis]) or place[axis] for axis in "xy"},
                "white_lines": "; ".join(white) or None,
                "neighbors": "; ".join(self.neighbors[name]),
            }
            table.append([cells.get(column) for column in COLUMNS])
        return table

    def to_data(self) -> dict[str, Any]:
        """The rows of its table, without the outlines. `rules.with_map` takes it back."""
        rows = [zip(COLUMNS, row, strict=True) for row in self.rows()[1:]]
        places = [{key: cell for key, cell in row if cell is not None} for row in rows]
        return {"name": self.name, "territories": places}


class OwnWesteros(WesterosBoard):
    """A board whose outlines were generated from its positions."""

    generated = True


def _picker(names: Sequence[str]) -> Callable[[Mapping[str, int]], tuple[int, ...]]:
    """It picks these territories' values out of a mapping, all at once."""
    return itemgetter(*names) if len(names) > 1 else partial(_pick, tuple(names))


def _pick(names: Sequence[str], values: Mapping[str, int]) -> tuple[int, ...]:
    return tuple(values[name] for name in names)


def _stock() -> WesterosBoard:
    """Each house holds a region. Positions are flattened like the drawing, and y grows north."""
    data = packaged(__package__)
    homes = {house["region"]: house for house in data["houses"]}
    for place in data["territories"]:
        house = homes.get(place["region"], {"name": None, "citadels": (), "ships": ()})
        place["house"], place["y"] = house["name"], (_TOP - place["y"]) / 2
        place["citadel"] = place["name"] in house["citadels"]
        place["ships"] = place["name"] in house["ships"]
    return WesterosBoard(data | {"houses": [h["name"] for h in data["houses"]], "gate": THE_GIFT})


WESTEROS = _stock()
