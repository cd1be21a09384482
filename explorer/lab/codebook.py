"""The codebook of a run: what each column of its tables means, and when it is known."""

from __future__ import annotations

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from explorer.core.design import Design
from explorer.core.words import humanised
from explorer.lab.running.job import Job
from explorer.lab.running.recording import DECISIONS, EVENTS, POSITIONS
from explorer.lab.tables import MEANINGS, NAMES, RECORDED, family_of
from explorer.record.columns import Layout

if TYPE_CHECKING:
    import pandas as pd

_PARTS = {
    "question": "The words of a question of your own.",
    "answer": "An answer without named parts, as text. Several orders at once are JSON.",
    "number": "That answer, where it is a number.",
}
_PLACES = {
    "owner": "The seat that holds the territory. Missing if none does.",
    "armies": "The pieces on the territory.",
    "region": "The continent or region in which it lies.",
}


def standing_meaning(design: Design, name: str) -> str | None:
    """What a game says that one of its figures means."""
    declared = design.columns
    matches = (text for pattern, text in declared.items() if fnmatchcase(name, pattern))
    return declared.get(name) or next(matches, None)


def codebook(job: Job, tables: Mapping[str, Layout]) -> pd.DataFrame:
    import pandas as pd

    design, rows = job.rules.design, []
    for table, layout in tables.items():
        for column, (field, key, kind) in layout.sources().items():
            if table in NAMES:
                known, meaning = _explained(design, job.meanings, table, column)
            else:
                known = "at the start" if column == "game" else "in play"
                meaning = _recorded_meaning(design, table, field, key)
            rows.append((table, column, kind, known, meaning))
    return pd.DataFrame(rows, columns=["table", "column", "type", "known", "meaning"])


def _recorded_meaning(design: Design, table: str, field: str, key: int | str | None) -> str:
    if key is not None:
        item = f"Item {key + 1}" if isinstance(key, int) else f"The entry {key!r}"
        return f"{item} of {field}. Missing where it has none."
    if field in (fixed := RECORDED[family_of(table)]):
        return fixed[field]
    if table == DECISIONS:
        return _PARTS.get(field, f"The answer's part {field!r}. Missing where it has no such part.")
    if table == POSITIONS:
        theirs = f"{humanised(field)}, as game.territories() gives it."
        return theirs if design.own_game else _PLACES.get(field, theirs)
    event = design.events.get(table.removeprefix(EVENTS))
    about = event.help if event else "A rule called table.roll."
    return f"{humanised(field)}, as the event reported it. The event: {about}"


def _explained(design: Design, own: Mapping[str, str], table: str, column: str) -> tuple[str, str]:
    """When a column's value is known, and what it means."""
    during = "at the end" if table in ("games", "players") else "in play"
    if column in MEANINGS[table]:
        settled = column in ("game", "seat", "name", "bot")
        return "at the start" if settled else during, MEANINGS[table][column]
    if table == "games":
        return during, own.get(column, "A metric of your own.")
    if table == "battles":
        aid = design.support.get(column)
        return during, aid.help if aid else f"{humanised(column)}, as the battle reported it."
    if table == "players" and column.startswith("start_"):
        name = column.removeprefix("start_")
        meaning = standing_meaning(design, name) or f"{humanised(name)}."
        return "at the start", f"After the set-up: {meaning[:1].lower()}{meaning[1:]}"
    span = "so far" if table == "rounds" else "over the game"
    meaning = standing_meaning(design, column) or f"The seat's tally of {column!r} {span}."
    return during, meaning
