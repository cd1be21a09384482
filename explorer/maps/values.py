"""The limits of a map, and its headings, names and numbers as people write them."""

import math
import re
import reprlib
import unicodedata
from collections.abc import Mapping
from numbers import Real
from typing import Any

from explorer.core.errors import RulesError
from explorer.core.params import as_whole
from explorer.core.sheets import heading
from explorer.core.words import listed

MAX_TERRITORIES = 2_000
MAX_BORDERS = 20_000
MAX_NAME = 200
MAX_BONUS = 1_000
CARDS = ("infantry", "cavalry", "artillery")

_FIELDS = {
    "territory": ("territory", "territories", "territoryname", "country", "name", "label"),
    "region": ("region", "regions", "regionname", "continent"),
    "region_bonus": ("regionbonus", "continentbonus", "bonus"),
    "neighbors": (
        "neighbors",
        "neighbours",
        "neighbor",
        "neighbour",
        "borders",
        "adjacent",
        "adjacentto",
        "adjacencies",
        "connections",
    ),
    "x": ("x",),
    "y": ("y",),
    "card": ("card",),
    "coast": ("coast", "coastal"),
    "by_sea": ("bysea", "sealanes", "lanes", "whitelines", "whiteline"),
    "region_order": ("regionorder",),
    "id": ("id", "territoryid", "countryid", "number", "no", "nr", "code", "#"),
}
_SPELLINGS = {
    spelling: (name, rank) for name, known in _FIELDS.items() for rank, spelling in enumerate(known)
}
SWITCHES = {"yes": True, "y": True, "true": True, "1": True}
SWITCHES |= {"no": False, "n": False, "false": False, "0": False}
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff\xad"))
_LOOK_ALIKES = str.maketrans("‘’“”–—−", "''\"\"---")
_BONUS = re.compile(r"[+-]?\d+([.,]\d\d?|([.,]\d+)?e[+-]?\d+)?")  # 1,000 and 1.000 are in doubt


class MapError(RulesError):
    """What is wrong with a map. The loader adds which map it is."""


def too_many(what: str, limit: int) -> MapError:
    return MapError(f"It has more than the limit of {limit:,} {what}. Use a smaller map.")


def quoted(value: object) -> str:
    """A value for a message, cut short."""
    try:
        text = repr(value[:70]) if isinstance(value, str) else reprlib.repr(value)
    except ValueError:  # Python refuses to write out thousands of digits
        return "so large a number"
    return text if len(text) < 70 else f"{text[:66]}..."


def tidy(text: str) -> str:
    """Text without stray spaces or invisible marks."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def folded(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return tidy(unicodedata.normalize("NFKC", text)).translate(_LOOK_ALIKES).casefold()


def field_of(title: object) -> tuple[str, int] | None:
    """The field that a heading stands for, and how far it is from that field's own name."""
    return _SPELLINGS.get(heading(title) or str(title).strip())


def by_field(values: Mapping[Any, Any]) -> dict[str, Any]:
    """The values whose keys name fields. Of `territory` and `name`, say, the first wins."""
    found = [(known, value) for key, value in values.items() if (known := field_of(key))]
    return {name: value for (name, _), value in sorted(found, key=lambda each: -each[0][1])}


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return not value.translate(_INVISIBLE).strip()
    return value is None or (isinstance(value, float) and math.isnan(value))


def checked_name(where: str, what: str, value: object) -> str:
    if is_blank(value):
        raise MapError(f"{where}: the {what} has no name. Give it one.")
    text = as_text(where, what, value)
    name = tidy(text[: 20 * MAX_NAME])
    if len(name) > MAX_NAME or not name:
        raise MapError(
            f"{where}: the {what} {quoted(name)} is longer than the limit of {MAX_NAME} "
            "characters. Shorten it."
        )
    if any(unicodedata.category(each) in ("Cc", "Cs") or each in "\ufffe\uffff" for each in name):
        raise MapError(f"{where}: the {what} {quoted(name)} holds a control character. Retype it.")
    return name


def as_text(where: str, what: str, value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Real) and abs(value) < 1e18:  # type: ignore[operator]
        whole = as_whole(value)
        return str(value if whole is None else whole)
    raise MapError(f"{where}: the {what} must be text, not {quoted(value)}. Write it as text.")


def checked_bonus(where: str, value: object) -> int:
    number = value
    if isinstance(value, str):
        text = folded(value[:MAX_NAME]).replace("+ ", "+")
        number = float(text.replace(",", ".")) if _BONUS.fullmatch(text) else None
    armies = as_whole(number)
    if armies is None or abs(armies) > MAX_BONUS:
        raise MapError(
            f"{where}: region_bonus must be a whole number from {-MAX_BONUS:,} to {MAX_BONUS:,}, "
            f"not {quoted(value)}."
        )
    return armies


def checked_coordinate(where: str, axis: str, value: Any) -> float:
    try:
        number = float(folded(value).replace(",", ".") if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if isinstance(value, bool) or not abs(number) <= 1e12:
        raise MapError(
            f"{where}: {axis} must be a plain number, such as 1250.5, not {quoted(value)}."
        )
    return number


def checked_choice(where: str, what: str, value: object, meanings: Mapping[str, Any]) -> Any:
    if is_blank(value):
        return None
    word = folded(as_text(where, what, value))
    if word not in meanings:
        allowed = listed(CARDS if what == "card" else ("yes", "no"), "or")
        raise MapError(f"{where}: {what} must be {allowed}, not {quoted(value)}.")
    return meanings[word]
