"""A game's steps, places and advice as pandas tables. `Game` loads this when one is asked for."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from explorer.core.design import Design
from explorer.core.errors import RulesError, unknown
from explorer.core.events import Event
from explorer.core.view import View
from explorer.record.columns import typed
from explorer.record.edits import EDITED
from explorer.record.timeline import Timeline

_STEP = {"step": "int64", "round": "int64", "seat": "Int64", "kind": "str", "text": "str"}


def events(
    timeline: Timeline, viewer: int | None, event_at: Callable[[int], Event], kind: str | None
) -> pd.DataFrame:
    design = timeline.rule_changes[-1].rules.design
    declared = design.events
    if kind is not None and not (isinstance(kind, str) and kind in (*declared, EDITED)):
        raise _no_such_event(design, kind)
    rows = [
        (index, step.round, step.seat, step.kind, timeline.text(index, viewer))
        for index, step in enumerate(timeline.steps[1:], start=1)
        if kind in (None, step.kind)
    ]
    table = pd.DataFrame(rows, columns=list(_STEP)).astype(_STEP)
    if kind is None or kind not in declared:
        return table
    fields = typed([event_at(row[0]).data for row in rows], declared[kind].fields)
    return table.join(fields.drop(columns=list(_STEP), errors="ignore"))


def _no_such_event(design: Design, kind: object) -> RulesError:
    if design.own_game and kind == "rolled":
        return RulesError(
            "A table.roll is no step of a game, so only a run keeps it: "
            "rx.simulate(rules, record=['rolled']).events('rolled'). In one game, "
            "game.events('house_rule') has whatever your rules told with table.say."
        )
    if kind in ("decisions", "positions"):
        return RulesError(f"Only a run keeps {kind}: rx.simulate(rules, record=[{kind!r}]).{kind}.")
    return unknown("event", kind, design.events)


def territories(view: View) -> pd.DataFrame:
    rows = view.territories()
    table = pd.DataFrame(list(rows.values()), columns=None if rows else ["territory", "owner"])
    seats = "owner" in table and not any(isinstance(each, str) for each in table["owner"])
    return table.astype({"owner": "Int64"}) if seats else table


def advice(rows: Sequence[Any]) -> pd.DataFrame:
    table = pd.DataFrame([row[1:5] for row in rows], columns=["text", "chance", "low", "high"])
    table.insert(0, "answer", pd.Series([row[0] for row in rows], dtype=object))
    return table
