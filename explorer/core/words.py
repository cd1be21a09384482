"""Small helpers for sentences that people read."""

from collections.abc import Iterable


def counted(number: int, one: str, many: str = "") -> str:
    """'1 army', '3 armies'."""
    plural = many or (f"{one[:-1]}ies" if one.endswith("y") else f"{one}s")
    return f"{number:,} {one if number == 1 else plural}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """'a', 'a and b', 'a, b and c'."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def few(words: list[str], most: int, rest: str = "more") -> list[str]:
    """So many at most, of which the last counts any that are left out: 'a', 'b', '5 more'."""
    return words if len(words) <= most else [*words[: most - 1], f"{len(words) - most + 1} {rest}"]


def humanised(name: str) -> str:
    """'army_cost' becomes 'Army cost'."""
    spaced = name.replace("_", " ")
    return spaced[:1].upper() + spaced[1:]


def shown(value: object) -> str:
    """A parameter's value as a reader would say it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, float):
        return f"{value:g}"
    return str(value).replace("_", " ")


def percent(chance: float) -> str:
    """One decimal, without rounding a doubt up to certainty or down to nothing."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    if 0.9995 <= chance < 1 - 1e-12:
        return ">99.9%"
    return f"{chance:.1%}"


def short(name: str, most: int = 24) -> str:
    return name if len(name) <= most else f"{name[: most - 1]}…"
