"""From a checked draft to a map that can be played: positions, outlines, cards and coasts."""

import json
from collections import Counter
from functools import lru_cache
from typing import Any

from explorer.core.errors import warn_user
from explorer.maps.ahead import ahead
from explorer.maps.board import OwnMap, WorldCopy, world
from explorer.maps.draft import Draft
from explorer.maps.values import CARDS

_WIDTH = 300  # of every map as it is drawn, whatever the unit of its positions

laid_out = ahead(__package__, "layout.laid_out")
_drawn = ahead(__package__, "land.with_coasts")


def built(draft: Draft) -> OwnMap:
    board = _built(json.dumps(draft.checked()))
    for note in draft.notes:
        warn_user(f"The map {board.name}: {note[0].lower()}{note[1:]}")
    return board


@lru_cache(maxsize=8)  # a saved game holds its map once for each change of rules
def _built(checked: str) -> OwnMap:
    data = json.loads(checked)
    places = {place["name"]: place for place in data["territories"]}
    given = {name: (each["x"], each["y"]) for name, each in places.items() if each["x"] is not None}
    regions = {name: place["region"] for name, place in places.items()}
    positions = laid_out(regions, data["borders"], given)
    for name, place in places.items():
        place["x"], place["y"] = positions[name]
    _deal_symbols(list(places.values()))
    data["by_sea"] = data["lanes"]
    return _as_the_world(data) or OwnMap(_drawn(data, _WIDTH))


def _as_the_world(data: dict[str, Any]) -> OwnMap | None:
    """The map in the world's outlines, if nothing has moved and all that touch are neighbours."""
    known, places = world().places, data["territories"]
    if {each["name"]: (each["x"], each["y"]) for each in places} != {
        name: each["label"] for name, each in known.items()
    }:
        return None
    touching = {tuple(sorted(ends)) for *ends, lane in world().graph.edges(data="lane") if not lane}
    if not touching <= set(map(tuple, data["borders"])) - set(map(tuple, data["lanes"])):
        return None
    for place in places:
        drawn = known[place["name"]]
        place.update(label=drawn["label"], rings=drawn["rings"])
        place["coast"] = drawn["coast"] if place["coast"] is None else place["coast"]
    return WorldCopy(data | {"lanes": [e for e in data["borders"] if tuple(e) not in touching]})


def _deal_symbols(places: list[dict[str, Any]]) -> None:
    """Give each card without a symbol the rarest so far, so that regions and the deck are even."""
    dealt = Counter(place["card"] for place in places)
    for place in sorted(places, key=lambda place: (place["region"], place["name"])):
        if place["card"] is None:
            place["card"] = min(CARDS, key=dealt.__getitem__)
            dealt[place["card"]] += 1
