"""Play one game without a timeline, and keep only what the tables and metrics need."""

from __future__ import annotations

import gzip
import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from numbers import Integral, Real
from operator import itemgetter
from typing import Any, NamedTuple, cast

from pydantic_core import to_json

from explorer.combat.rules import combat
from explorer.engine.book import Rule, functions
from explorer.engine.errors import RuleFailed, unknown
from explorer.engine.events import Event
from explorer.engine.ruleset import RuleSet
from explorer.engine.seating import Seating
from explorer.engine.state import Section
from explorer.engine.table import UNFINISHED, Table, play_out, play_segment

Row = dict[str, Any]
Columns = dict[str, list[Any]]
Strengths = list[tuple[bool, Any]]  # by seat: whether it still plays, then the rule `strength`

GAME_COLUMNS = {
    "game": "The game's number. With the seed it fixes every die.",
    "winner": "The winner's seat. Missing if nobody won, or if the win was shared.",
    "outcome": "How the game ended. 'unfinished' means that it reached the round limit.",
    "rounds": "Rounds played. An unfinished game would have run longer.",
    "turns": "Turns played, counting one player's turn on one board as one.",
    "unfinished": "Whether the game reached the round limit without ending.",
    "leader": "The seat that led at the end, which in an unfinished game is no winner.",
    "lead_changes": "How often the lead changed hands between the ends of two rounds.",
    "comeback": "Whether the winner was behind at the halfway round. Missing without a winner.",
    "decided_round": "The round from whose end the winner led for good. Missing without a winner.",
    "first_elimination": "The round in which a player first dropped out. Missing if none did.",
}


class Record(NamedTuple):
    """One game, as plain data. The long tables stay packed until someone reads them."""

    head: dict[str, Any]
    packed: bytes

    def details(self) -> dict[str, Columns]:
        details: dict[str, Columns] = json.loads(gzip.decompress(self.packed))
        return details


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
            self.rules = functions(map(self._counting, rules.design.rules))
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
        supports = [each.get("support") for each in fields]
        if any(supports):
            fields = [{**each, **(aid or {})} for each, aid in zip(fields, supports, strict=True)]
        columns = {"round": rounds, "attacker": attackers, **_columns(fields)}
        columns.pop("support", None)
        seats, defenders = self.seats, columns.get("defender") or [None] * len(rounds)
        columns["defender"] = [seat if seat in seats else None for seat in defenders]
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
    start = _plain_columns(starts)
    play_out(table)
    table.note_round()

    final = _plain_columns([table.standing(seat) for seat in seats])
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
    rounds = {"in_play": playing, **_columns(table.standings)}
    # Several times as fast as json.dumps, which would take a tenth of a short game's time.
    details = to_json({"rounds": rounds, "battles": table.battle_columns()}, fallback=_plain)
    return Record(head, gzip.compress(details + b"\n", 1, mtime=0))


def story(strengths: Sequence[Strengths], winner: int | None) -> dict[str, Any]:
    """How the lead moved, from the strengths at the set-up and after each round."""
    last = len(strengths) - 1
    leaders: list[int | None] = []
    for after in strengths[1:]:
        best = max(after)
        held = leaders[-1] if leaders else None
        if after.count(best) == 1:
            leaders.append(after.index(best))
        else:  # a leader who is only caught up with keeps the lead
            leaders.append(held if held is not None and after[held] == best else None)
    if winner is not None and leaders:
        leaders[-1] = winner
    known = [seat for seat in leaders if seat is not None]
    comeback = decided = None
    if winner is not None:
        halfway = strengths[last // 2]
        comeback = halfway[winner] < max(halfway)
        behind = [round for round, seat in enumerate(leaders, start=1) if seat != winner]
        decided = min(max(behind, default=0) + 1, last)
    dropouts = (
        round
        for round in range(1, last + 1)
        for before, after in zip(strengths[round - 1], strengths[round], strict=True)
        if before[0] and not after[0]
    )
    return {
        "lead_changes": sum(known[index] != known[index - 1] for index in range(1, len(known))),
        "comeback": comeback,
        "decided_round": decided,
        "first_elimination": next(dropouts, None),
    }


_SCALARS = {bool, int, float, str, type(None)}


def _columns(rows: Sequence[Row]) -> Columns:
    """Rows as columns, without nested fields. A count that a row lacks is 0."""
    last = rows[-1] if rows else {}
    try:  # rows are usually alike, and then no loop in Python need touch them
        if sum(map(len, rows)) == len(last) * len(rows):
            return {name: [*map(itemgetter(name), rows)] for name in last if _is_flat(last[name])}
    except KeyError:
        pass
    examples: Row = {}
    for row in rows:
        examples |= row
    columns = {}
    for name, example in examples.items():
        if _is_flat(example):
            absent = type(example)() if isinstance(example, int | float) else None
            columns[name] = [row.get(name, absent) for row in rows]
    return columns


def _is_flat(value: object) -> bool:
    return not isinstance(value, (dict, list, tuple))


def _plain_columns(rows: Sequence[Row]) -> Columns:
    return {name: [*map(_plain, values)] for name, values in _columns(rows).items()}


def _plain(value: Any) -> Any:
    if type(value) in _SCALARS:
        return value
    if type(value).__name__ == "bool":  # numpy's
        return bool(value)
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    return str(value)


def _own_metric(name: str, metric: Callable[[Table], Any], table: Table) -> Any:
    try:
        given = metric(table)
    except Exception as error:
        raise RuleFailed(f"Your metric {name!r} failed: {type(error).__name__}: {error}") from error
    value = _plain(given)
    if isinstance(value, str):
        raise RuleFailed(
            f"Your metric {name!r} must return a number, True, False or None, not {given!r}."
        )
    return None if isinstance(value, float) and not math.isfinite(value) else value
