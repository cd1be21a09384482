"""Play one game without a timeline, and keep only what the tables and metrics need."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from itertools import repeat
from typing import Any

from explorer.core.book import Rule
from explorer.core.errors import RuleFailed
from explorer.core.table import UNFINISHED, Afterwards, Table, play_out, play_segment
from explorer.lab.running.recording import Recording
from explorer.lab.running.records import Record, Row, as_columns, plain, plain_columns
from explorer.lab.running.story import Strengths, places, story
from explorer.odds.combat.rules import combat
from explorer.record.columns import Columns

# After these a seat may be out. Looking after every turn instead would slow all games down.
_OUSTING = {"defeated", "bankrupt", "fleet_lost"}


class Notes:
    """Observes a table, and notes its battles and the standings after each round.

    `brief` notes are only of who is in play and who leads, and need the built-in rules.
    """

    def __init__(self, table: Table, recording: Recording | None, brief: bool) -> None:
        drops_out = any(rule.target == "plays" for rule in table.rule_set.design.own_rules)
        own = {"turn_ended"} if drops_out and len(table.seats) > 2 else set()
        self._kinds = {"round_ended", *_OUSTING, *own, *(() if brief else ("battle",))}
        self._recording, self._brief = recording, brief
        self.lasted = [0] * len(table.seats)  # the last look at which each seat was in play
        self._looks = 0
        self.standings: list[Row] = []  # by round from the first, then by seat
        self.strengths: list[Strengths] = []  # by round, from the set-up
        self.battles: list[tuple[int, int | None, Row]] = []  # round, attacker, the event's fields
        self._seats = table.seats
        self._boards = [
            each for each in table.sections.values() if each is not table.core and each.standing(0)
        ]
        self._leads = self._boards[0].leads if brief and len(self._boards) == 1 else None
        if recording:
            table.observe(self._see_and_record, self._kinds | recording.kinds)
        else:
            table.observe(self._see, self._kinds)

    def _see(self, table: Table, kind: str, seat: int | None, data: Row) -> Afterwards | None:
        if kind == "battle":
            self.battles.append((table.core.round, seat, data))
            return None
        if kind == "round_ended":
            return self.note_round
        self._looks += 1
        for each in filter(table.in_play, table.seats):
            self.lasted[each] = self._looks
        return None

    def _see_and_record(
        self, table: Table, kind: str, seat: int | None, data: Row
    ) -> Afterwards | None:
        if self._recording and kind in self._recording.kinds:
            self._recording.see(table, kind, seat, data)
        return self._see(table, kind, seat, data) if kind in self._kinds else None

    def note_round(self, table: Table) -> None:
        """Note how things stand, in place of any earlier note on this round."""
        round = table.core.round
        self._looks += 1
        if not (strengths := self._leads and self._leads()):
            noted = self.how_it_stands(table)
            strengths = [*zip(map(table.in_play, table.seats), table.strengths(noted), strict=True)]
            if round and not self._brief:
                self.standings[(round - 1) * len(noted) :] = noted
        self.strengths[round:] = [strengths]
        for seat, (plays, _) in enumerate(strengths):
            if plays:
                self.lasted[seat] = self._looks
        if self._recording:
            self._recording.note_round(table)

    def how_it_stands(self, table: Table) -> list[Row]:
        core, seats = table.core, table.seats
        first, *more = [*self._boards, core] if core.tallies or not self._boards else self._boards
        noted = first.standings(seats)
        for board in more:
            for seat, figures in enumerate(board.standings(seats)):
                noted[seat].update(figures)
        return noted

    def battle_columns(self) -> Columns:
        if not self.battles:
            return {}
        rounds, attackers, fields = map(list, zip(*self.battles, strict=True))
        columns = {"round": rounds, "attacker": attackers, **as_columns(fields)}
        columns.pop("support", None)
        if any(map(dict.get, fields, repeat("support"))):
            columns |= as_columns([each.get("support") or {} for each in fields])
        seat_or_none = {seat: seat for seat in self._seats}.get
        columns["defender"] = [*map(seat_or_none, columns.get("defender") or [None] * len(rounds))]
        return columns


def is_counted(rule: Rule) -> bool:
    """A user's rule that the table calls. Combat is tabulated once, so it has no count."""
    tabulated = any(rule.target == each.target for each in combat)
    return rule.own and rule.how != "on" and not tabulated


def measure(
    table: Table,
    metrics: Mapping[str, Callable[[Table], Any]],
    record: tuple[str, ...] = (),
    brief: bool = False,
) -> Record:
    """Play a new table's game. A `brief` record has no long tables."""
    rules, seating = table.rule_set, table.seating
    if recording := Recording(table, record) if record else None:
        table.observe(recording.see, recording.kinds)
    table.chosen = {}
    play_segment(table)
    notes = Notes(table, recording, brief)
    notes.note_round(table)
    sections, seats, core = table.sections.values(), table.seats, table.core
    starts = [{k: v for each in sections for k, v in each.start(seat).items()} for seat in seats]
    start = plain_columns(starts)
    play_out(table)
    notes.note_round(table)

    final = plain_columns(notes.how_it_stands(table))
    winner = core.winners[0] if len(core.winners) == 1 else None
    calls = table.vetting.calls if table.vetting else {}
    head = {
        "game": {
            "game": seating.number,
            "winner": winner,
            "outcome": core.outcome,
            "rounds": core.round,
            "turns": core.turns,
            "unfinished": core.outcome == UNFINISHED,
            "leader": core.leader,
            **story(notes.strengths, winner),
        },
        "own": {name: _own_metric(name, metric, table) for name, metric in metrics.items()},
        "winners": list(core.winners),
        "places": places(notes.strengths[-1], notes.lasted, core.winners, core.outcome),
        "names": list(seating.names),
        "bots": seating.labels,
        "start": start,
        "final": {name: values for name, values in final.items() if name not in core.tallies},
        "tallies": core.tallies,
        "events": {kind: count for kind, count in table.fired.items() if count},
        "calls": {
            rule.name: calls[rule.name] for rule in rules.design.own_rules if is_counted(rule)
        },
    }
    if table.chosen:
        head["choices"] = table.chosen
    if ways := sorted({way for bot in table.bots for way in bot.ways}):
        head["ways"] = ways
    if brief:
        return Record(head, b"")
    playing = [bool(plays) for after in notes.strengths[1:] for plays, _ in after]
    rounds = {"in_play": playing, **as_columns(notes.standings)}
    details = {"rounds": rounds, "battles": notes.battle_columns()}
    return Record.of(head, details | recording.details() if recording else details)


def _own_metric(name: str, metric: Callable[[Table], Any], table: Table) -> Any:
    try:
        given = metric(table)
    except Exception as error:
        raise RuleFailed(f"Your metric {name!r} failed: {type(error).__name__}: {error}") from error
    value = plain(given)
    if isinstance(value, str):
        raise RuleFailed(
            f"Your metric {name!r} must return a number, True, False or None, not {given!r}."
        )
    return None if isinstance(value, float) and not math.isfinite(value) else value
