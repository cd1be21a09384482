"""Play one game without a timeline, and keep only what the tables and metrics need."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, cast

from explorer.core.book import Rule, functions
from explorer.core.errors import RuleFailed, unknown
from explorer.core.events import Event
from explorer.core.seating import Seating
from explorer.core.state import Section
from explorer.core.table import UNFINISHED, Table, play_out, play_segment
from explorer.lab.running.records import Columns, Record, Row, as_columns, plain, plain_columns
from explorer.lab.running.story import Strengths, story
from explorer.odds.combat.rules import combat
from explorer.record.ruleset import RuleSet


class Measured(Table):
    """A table that counts its events, and notes its battles and the standings after each round."""

    def __init__(self, rules: RuleSet, seating: Seating) -> None:
        super().__init__(rules, seating)
        self.fired = dict.fromkeys(rules.design.events, 0)
        self.standings: list[Row] = []  # by round from the first, then by seat
        self.strengths: list[Strengths] = []  # by round, from the set-up
        self.battles: list[tuple[int, int | None, Row]] = []  # round, attacker, the event's fields
        self._noted: list[Row] = []
        self._boards = [
            each
            for each in self.sections.values()
            if each is not self.core and type(each).standing is not Section.standing
        ]
        self.calls = {rule.name: 0 for rule in rules.design.own_rules if is_counted(rule)}
        if self.calls:
            self.rules = functions(map(self._counting, rules.design.rules), guarded=True)
        self.watch("round_ended", _note_round)
        self._listeners.setdefault("battle", ())

    def emit(self, kind: str, seat: int | None = None, /, **data: Any) -> None:
        try:
            self.fired[kind] += 1
        except KeyError:
            raise unknown("event", kind, self.fired) from None
        if kind in self._listeners:  # as Table.emit, whose call would cost as much again
            if kind == "battle":
                self.battles.append((self.core.round, seat, data))
            if listeners := self._listeners[kind]:
                event = Event(kind, seat, data)
                for listener in listeners:
                    listener(self, event)

    def heeds(self, kind: str) -> bool:
        if kind in self._listeners:
            return True
        self.fired[kind] += 1
        return False

    def standing(self, seat: int) -> Row:
        return self._noted[seat] if self._noted else super().standing(seat)

    def note_round(self) -> None:
        """Note how things stand, in place of any earlier note on this round."""
        core, seats, strength = self.core, self.seats, self.rules.strength
        first, *others = [*self._boards, core] if core.tallies or not self._boards else self._boards
        noted = first.standings(seats)
        for section in others:
            for row, more in zip(noted, section.standings(seats), strict=True):
                row.update(more)
        self._noted = noted  # `strength` asks for them again
        self.strengths[core.round :] = [[(self.in_play(s), strength(self, s)) for s in seats]]
        if core.round:
            self.standings[(core.round - 1) * len(seats) :] = noted
        self._noted = []

    def battle_columns(self) -> Columns:
        if not self.battles:
            return {}
        rounds, attackers, fields = map(list, zip(*self.battles, strict=True))
        supports = [each.get("support") or {} for each in fields]
        columns = {"round": rounds, "attacker": attackers, **as_columns(fields)}
        columns.pop("support", None)
        if any(supports):
            columns |= as_columns(supports)
        seat_or_none = {seat: seat for seat in self.seats}.get
        columns["defender"] = [*map(seat_or_none, columns.get("defender") or [None] * len(rounds))]
        return columns

    def _counting(self, rule: Rule) -> Rule:
        def counted(*args: Any, **kwargs: Any) -> Any:
            self.calls[rule.name] += 1
            return rule.function(*args, **kwargs)

        return replace(rule, function=counted) if is_counted(rule) else rule


def _note_round(table: Table, event: Event) -> None:
    cast("Measured", table).note_round()


def is_counted(rule: Rule) -> bool:
    """A user's rule that the table calls. Combat is tabulated once, so it has no count."""
    tabulated = any(rule.target == each.target for each in combat)
    return rule.own and rule.how != "on" and not tabulated


def measure(
    rules: RuleSet, seating: Seating, metrics: Mapping[str, Callable[[Table], Any]]
) -> Record:
    table = Measured(rules, seating)
    play_segment(table)
    table.note_round()
    sections, seats, core = table.sections.values(), table.seats, table.core
    starts = [{k: v for each in sections for k, v in each.start(seat).items()} for seat in seats]
    start = plain_columns(starts)
    play_out(table)
    table.note_round()

    final = plain_columns([table.standing(seat) for seat in seats])
    winner = core.winners[0] if len(core.winners) == 1 else None
    head = {
        "game": {
            "game": seating.number,
            "winner": winner,
            "outcome": core.outcome,
            "rounds": core.round,
            "turns": core.turns,
            "unfinished": core.outcome == UNFINISHED,
            "leader": core.leader,
            **story(table.strengths, winner),
        },
        "own": {name: _own_metric(name, metric, table) for name, metric in metrics.items()},
        "winners": list(core.winners),
        "names": list(seating.names),
        "bots": seating.labels,
        "start": start,
        "final": {name: values for name, values in final.items() if name not in core.tallies},
        "tallies": core.tallies,
        "events": {kind: count for kind, count in table.fired.items() if count},
        "calls": table.calls,
    }
    playing = [bool(plays) for after in table.strengths[1:] for plays, _ in after]
    rounds = {"in_play": playing, **as_columns(table.standings)}
    return Record.of(head, {"rounds": rounds, "battles": table.battle_columns()})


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
