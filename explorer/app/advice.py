"""Errors are written for a person at a code cell. In the app, the advice names its buttons."""

import re

from explorer.core.errors import RuleFailed

_CALL = re.compile(r"\b(?:rx|game|rules)\.(?:\w+\.)*(\w+)\(|\bgame\.(question)\b|\bset (\w+)=")
_INSTEAD = {
    "goto": "Step back, and go on from there.",
    "play": "Press Go on.",
    "hand_over": "Give that seat to another player, under Seats.",
    "map_template": "Save a copy to edit gives a file to start from.",
    "with_map": "Choose the map under Map.",
    "tweak": "Set that rule in the panel on the left.",
    "save": "Choose a file that Save or Export wrote.",
}
# What only code can mend keeps its advice.
_OWN_CODE = re.compile(r"\byour (own )?(rule|code|game)|\brules=", re.IGNORECASE)


def for_the_app(error: Exception) -> str:
    message = str(error)
    if isinstance(error, RuleFailed) or _OWN_CODE.search(message):
        return message
    first, *rest = re.split(r"(?<=[.?])\s+", message)
    return " ".join(filter(None, [first, *map(_reworded, rest)]))


def _reworded(sentence: str) -> str:
    found = _CALL.search(sentence)
    if found and found[3]:
        return re.sub(r"\bset (\w+)=\w+", lambda it: f"change {it[1].replace('_', ' ')}", sentence)
    return _INSTEAD.get(found[1], "") if found else sentence
