"""What `record=` keeps of a simulated game: events, decisions and the board after each round."""

from __future__ import annotations

from collections.abc import Iterable
from operator import itemgetter
from typing import Any

from explorer.core.design import Design
from explorer.core.errors import RulesError, unknown
from explorer.core.questions import Free, Question
from explorer.core.state import freeze, thaw
from explorer.core.table import Table
from explorer.record.columns import Columns, as_json, columns_of

DECISIONS, POSITIONS, OPTIONS = "decisions", "positions", "options"
ROLLED = "rolled"  # in a user's own game, which declares no events, each `table.roll`
EVENTS = "events_"  # with a kind, the name of its table
_CHANGING = frozenset({list, dict})  # fields that the rules may go on to change

Kinds = str | Iterable[str] | None


def event_fields(design: Design) -> dict[str, tuple[str, ...]]:
    """The kinds of event that can be recorded, with their fields."""
    own = {ROLLED: ("sides", "die")} if design.own_game else {}
    return own | {kind: event.fields for kind, event in design.events.items()}


def checked_record(design: Design, record: Kinds) -> tuple[str, ...]:
    """In one order, so that the same request is the same run however it was written."""
    given = () if record is None else [record] if isinstance(record, str) else record
    if not isinstance(given, Iterable):
        raise RulesError(f"record takes a list such as ['decisions', 'positions'], not {record!r}.")
    known, wanted = [DECISIONS, POSITIONS, OPTIONS, *event_fields(design)], list(given)
    for kind in wanted:
        if not isinstance(kind, str) or kind not in known:
            problem = unknown("event or table to record", kind, known)
            raise RulesError(f"{problem} rules.list_events() has every kind of event.")
    return tuple(sorted({*wanted, *[DECISIONS] * (OPTIONS in wanted)}))


def table_names(record: Iterable[str]) -> list[str]:
    return [k if k in (DECISIONS, POSITIONS) else EVENTS + k for k in record if k != OPTIONS]


class Recording:
    """Listens in at a table from before its set-up. It draws no chance and changes nothing."""

    def __init__(self, table: Table, record: tuple[str, ...]) -> None:
        self._table, self._record = table, record
        self._events: dict[str, list[tuple[int, int | None, Any]]] = {
            kind: [] for kind in record if kind not in (DECISIONS, POSITIONS, OPTIONS)
        }
        self.kinds = self._events.keys() & table.fired.keys()  # to be observed
        self._decisions: list[tuple[int, int, str, int | None, bool]] = []
        self._answers: list[dict[str, Any]] = []
        self._positions: dict[int, list[dict[str, Any]]] = {}
        if DECISIONS in record:
            self._ask, table.answers = table.answers or table.ask_bot, self._answer
        if ROLLED in self._events and ROLLED not in self.kinds:
            self._roll, vars(table)["roll"] = table.roll, self._noted_roll

    def see(self, table: Table, kind: str, seat: int | None, data: dict[str, Any]) -> None:
        if not _CHANGING.isdisjoint(map(type, data.values())):
            data = thaw(freeze(data))
        self._events[kind].append((table.core.round, seat, data))

    def note_round(self, table: Table) -> None:
        """Note the board, in place of any earlier note on this round."""
        if POSITIONS in self._record and table.core.round:
            rows = [*table.territories().values()]
            # A user's field may hold lists, which their rules go on to change.
            self._positions[table.core.round] = thaw(freeze(rows)) if table.vetting else rows

    def _noted_roll(self, sides: int = 6) -> int:
        die, table = self._roll(sides), self._table
        self.see(table, ROLLED, table.core.seat, {"sides": int(sides), "die": die})
        return die

    def _answer(self, question: Question) -> Any:
        answer, options = self._ask(question), question.option_count
        if options is None and OPTIONS in self._record and not isinstance(question, Free):
            options = len(question.options)
        passed = answer is None or answer == getattr(question, "done", None)
        parts = {} if answer is None else question.parts_of(answer) or _whole(answer)
        if question.kind == Question.kind:  # a user's own, which only its words tell apart
            parts = {"question": question.text, **parts}
        self._decisions.append(
            (self._table.core.round, question.seat, question.kind, options, passed)
        )
        self._answers.append(parts)
        return answer

    def details(self) -> dict[str, Columns]:
        """Each table's columns, but for the game's number."""
        found: dict[str, Columns] = {}
        for kind, events in self._events.items():
            head: Columns = {"round": [e[0] for e in events], "seat": [e[1] for e in events]}
            found[EVENTS + kind] = head | columns_of([e[2] for e in events]) | head
        if DECISIONS in self._record:
            names = ("round", "seat", "kind", "options", "passed")
            head = {n: [*map(itemgetter(at), self._decisions)] for at, n in enumerate(names)}
            parts = columns_of(self._answers).items()
            found[DECISIONS] = head | {f"{n}_part" if n in head else n: v for n, v in parts}
        if POSITIONS in self._record:
            boards = self._positions.items()
            rounds = [number for number, board in boards for _ in board]
            rows = [row for _, board in boards for row in board]
            places = columns_of(rows).items()
            found[POSITIONS] = {"round": rounds} | {
                f"{n}_state" if n in ("game", "round") else n: v for n, v in places
            }
        return found


def _whole(answer: Any) -> dict[str, Any]:
    """An answer that has no named parts."""
    if type(answer) in (int, float):
        return {"answer": str(answer), "number": answer}
    return {"answer": str(answer) if type(answer) in (str, bool) else as_json(answer)}
