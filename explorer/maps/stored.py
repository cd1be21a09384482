"""A map as it stands in a saved game or a rule file. Anyone may have edited it."""

from collections.abc import Iterator, Mapping
from typing import Any

from explorer.core.errors import suggest
from explorer.maps.draft import Draft
from explorer.maps.values import MapError, by_field, checked_name, field_of, quoted

KEYS = ("name", "about", "regions", "territories", "borders", "lanes", "by_sea")
_TERRITORY_KEYS = ("name", "region", "neighbors", "x", "y", "card", "coast")


def read_data(data: Mapping[Any, Any]) -> Draft:
    """What `Board.to_data` gives. Outlines are never taken from it, but drawn afresh."""
    parts = {str(key).strip().casefold(): value for key, value in data.items()}
    for key in parts:
        if key not in KEYS:
            raise MapError(f"It has no use for {quoted(key)}. {suggest(key, KEYS)}")
    draft = Draft(checked_name("Its title", "map", parts.get("name", "Own map")))
    for where, region in _items(parts, "regions", "Region", Mapping):
        values = by_field(region)
        draft.add_region(where, values.get("territory"), values.get("region_bonus"))
    for where, territory in _items(parts, "territories", "Territory", Mapping):
        label = territory.get("label")
        if "rings" in territory and isinstance(label, list | tuple):  # one of our own boards
            position = dict(zip("xy", label, strict=False))
            territory = position | {k: v for k, v in territory.items() if k in _TERRITORY_KEYS}
        for key in territory:
            if not field_of(key):
                raise MapError(
                    f"{where}: it has no use for {quoted(key)}. {suggest(key, _TERRITORY_KEYS)}"
                )
        draft.add_territory(where, by_field(territory))
    lanes = "by_sea" if "by_sea" in parts else "lanes"  # a drawn map's lanes are not all asked for
    for key, word in (("borders", "Border"), (lanes, "Lane")):
        for where, ends in _items(parts, key, word, list | tuple):
            if len(ends) != 2:
                raise MapError(f"{where}: expected two territories, not {quoted(ends[:4])}.")
            draft.add_border(where, *ends)
            if key == lanes:
                draft.add_sea_lanes(*(checked_name(where, "neighbour", end) for end in ends))
    return draft


def _items(parts: Mapping[str, Any], key: str, word: str, kind: Any) -> Iterator[tuple[str, Any]]:
    items = parts.get(key, ())
    if not isinstance(items, list | tuple):
        raise MapError(f"Its {key} must be a list, not {quoted(items)}.")
    for number, item in enumerate(items, start=1):
        if not isinstance(item, kind):
            form = "named values" if kind is Mapping else "two territories"
            raise MapError(f"{word} {number}: expected {form}, not {quoted(item)}.")
        yield f"{word} {number}", item
