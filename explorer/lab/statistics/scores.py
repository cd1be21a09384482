"""The metrics. Each is one number a game, so that all share the same statistics."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping
from copy import copy, deepcopy
from dataclasses import dataclass
from math import inf, isnan, nan
from typing import Any

import numpy as np

from explorer.core.choices import FEW, Counts
from explorer.core.design import Design
from explorer.core.errors import unknown
from explorer.core.table import UNFINISHED
from explorer.core.words import humanised, percent
from explorer.lab.codebook import standing_meaning
from explorer.lab.running.records import Record
from explorer.lab.statistics.estimates import Estimate, Values, estimate
from explorer.lab.statistics.options import add_up

GROUPS = ("Length", "Winning", "Drama", "Your own", "Options", "Tallies", "At the end", "Events")
LENGTH, WINNING, DRAMA, OWN, OPTIONS, TALLIES, FINAL, EVENTS = GROUPS
_MOST_OPTIONS = 60  # that are metrics; `run.fired()` has them all
_CLOCKWORK = ("game_", "round_", "turn_")  # events that only repeat the length


@dataclass(frozen=True)
class Metric:
    name: str
    label: str
    meaning: str
    group: str
    share: bool = False
    absent: float = 0.0  # its value in a game that does not mention it

    @property
    def headline(self) -> bool:
        return self.group in (LENGTH, WINNING, DRAMA, OWN)

    @property
    def in_percent(self) -> bool:
        return self.share or self.group == OPTIONS

    @property
    def least(self) -> float:
        """What it can never be below."""
        if self.name in ("rounds", "turns"):
            return 1
        return 0 if self.in_percent or self.stretches else -inf

    @property
    def stretches(self) -> bool:
        """Lengths and counts, which vary more between games as they grow."""
        return self.group in (LENGTH, DRAMA, EVENTS)

    def shown(self, value: float) -> str:
        if isnan(value):
            return "–"
        return percent(value) if self.in_percent else f"{value:z,.{_digits(value)}f}"

    def shown_size(self, size: float) -> str:
        """A share changes by percentage points."""
        return f"{size * 100:.1f} points" if self.in_percent else self.shown(size)

    def shown_change(self, change: float, margin: float) -> str:
        """'+6.0 ± 1.0'."""
        if isnan(change + margin):
            return "too few games"
        if change == margin == 0:
            return "none"
        if self.in_percent:
            return f"{change * 100:+z.1f} ± {self.shown_size(margin)}"
        digits = _digits(margin or change)
        return f"{change:+z,.{digits}f} ± {margin:,.{digits}f}"


def _digits(value: float) -> int:
    size = abs(value)
    return 0 if size >= 100 or not size else 1 if size >= 1 else 2


# fmt: off
_COMMON = (
    Metric("rounds", "Rounds", "Mean rounds a game, with an unfinished game counted at the round "
           "limit.", LENGTH),
    Metric("turns", "Turns", "Mean turns a game, counting one player's turn on one board.", LENGTH),
    Metric("unfinished", "Unfinished", "Share of games that reached the round limit.", LENGTH,
           share=True),
    Metric("lead_changes", "Lead changes", "Mean times that the lead changed hands between the "
           "ends of two rounds.", DRAMA),
    Metric("comeback", "Comebacks", "Share of games with one winner in which the winner was behind "
           "at the halfway round.", DRAMA, share=True, absent=nan),
    Metric("decided_round", "Leads for good from round", "Mean round from whose end the winner "
           "kept the lead, in games with one winner.", DRAMA, absent=nan),
    Metric("first_elimination", "First player out in round", "Mean round in which a player first "
           "dropped out, in games where one did.", DRAMA, absent=nan),
)
# fmt: on


class Scores:
    """Every metric's value in each game of a run, in a few bytes a value."""

    def __init__(
        self, design: Design, own: Mapping[str, str], records: Iterable[Record] = ()
    ) -> None:
        self._design, self._own = design, own
        self._found: dict[tuple[str, str], Metric] = {}
        self._columns: dict[str, array[float]] = {}
        self._not_yes_or_no: set[str] = set()
        self.winners = array("b")  # by game; -1 if nobody won alone
        self.names: list[str] = []
        self.choices: Counts = {}  # over all games
        for metric in _COMMON:
            self._found["game", metric.name] = metric
            self._columns[metric.name] = array("d")
        for name in own:
            self._register("own", name, {})
        for outcome in design.outcomes:
            self._register("outcome", outcome, {})
        for kind in design.events:
            if not kind.startswith(_CLOCKWORK):
                self._register("event", kind, {})
        self.extend(records)

    def extend(self, records: Iterable[Record]) -> None:
        for record in records:
            values = {}
            add_up(self.choices, record.head.get("choices", {}))
            for kind, key, value in _readings(record.head):
                if (
                    kind == "option"
                    and (kind, key) not in self._found
                    and self._has_enough_options()
                ):
                    continue
                metric = self._found.get((kind, key)) or self._register(kind, key, record.head)
                values[metric.name] = nan if value is None else value
                if kind == "own" and not isinstance(value, bool | None):
                    self._not_yes_or_no.add(key)
            for metric in self._found.values():
                self._columns[metric.name].append(values.get(metric.name, metric.absent))
            winner = record.head["game"]["winner"]
            self.winners.append(-1 if winner is None else winner)
            self.names = record.head["names"]

    def _has_enough_options(self) -> bool:
        return sum(kind == "option" for kind, _ in self._found) >= _MOST_OPTIONS

    def expect(self, name: object) -> None:
        """Admit a way of winning, or a declared tally, that no game has shown yet."""
        if isinstance(name, str) and name not in self._columns:
            if name.startswith("outcome_"):
                self._register("outcome", name.removeprefix("outcome_"), {})
            elif standing_meaning(self._design, name) and f"final_{name}" not in self._columns:
                self._register("tally", name, {})

    def copy(self) -> Scores:
        twin = copy(self)
        twin._found, twin._not_yes_or_no = dict(self._found), set(self._not_yes_or_no)
        twin._columns = {name: column[:] for name, column in self._columns.items()}
        twin.winners, twin.choices = self.winners[:], deepcopy(self.choices)
        return twin

    @property
    def games(self) -> int:
        return len(self.winners)

    @property
    def metrics(self) -> dict[str, Metric]:
        found = [
            Metric(m.name, m.label, m.meaning, OWN, key not in self._not_yes_or_no, nan)
            if kind == "own"
            else m
            for (kind, key), m in self._found.items()
        ]
        return {metric.name: metric for metric in in_order(found)}

    def values(self, metric: Metric) -> Values:
        """A metric in each game. It may be one that only another run has met."""
        column = self._columns.get(metric.name)
        return np.full(self.games, metric.absent) if column is None else np.array(column)

    def estimate(self, metric: Metric) -> Estimate:
        return estimate(self.values(metric), metric.share)

    @property
    def unfinished(self) -> int:
        return int(sum(self._columns["unfinished"]))

    def _register(self, kind: str, key: str, head: Mapping[str, Any]) -> Metric:
        name, *rest = self._described(kind, key, head)
        while name in self._columns:
            name += f"_{kind}"
        metric = self._found[kind, key] = Metric(name, *rest)
        self._columns[name] = array("d", [metric.absent]) * self.games
        return metric

    def _described(self, kind: str, key: str, head: Mapping[str, Any]) -> tuple[Any, ...]:
        words = key.replace("_", " ")
        match kind:
            case "seat":
                who = f"{head['names'][int(key)]} (seat {key})"
                meaning = f"Share of all games that seat {key} won, alone or with allies."
                return f"win_seat_{key}", f"{who} wins", meaning, WINNING, True
            case "bot":
                meaning = f"Share of all games won by any seat that the bot {key} played."
                return f"win_bot_{key}", f"Bot {key} wins", meaning, WINNING, True
            case "outcome":
                meaning = f"Share of all games that ended by {words}."
                return f"outcome_{key}", f"Ends by {words}", meaning, WINNING, True
            case "shared":
                meaning = "Share of all games with more than one winner."
                return "shared_win", "Shared wins", meaning, WINNING, True
            case "own":
                return key, humanised(key), self._own.get(key, ""), OWN, False, nan
            case "option":
                about, option = key.split("\0", 1)
                name = re.sub(r"\W+", "_", f"takes {option} at {about}".lower()).strip("_")
                meaning = f"Mean share of the times offered that “{about}” was answered “{option}”."
                return name, f"“{option}” taken", meaning, OPTIONS, False, nan
            case "tally":
                meaning = f"Mean tally of {words} a game, over all players together."
                return key, humanised(key), meaning, TALLIES
            case "final":
                meaning = standing_meaning(self._design, key) or f"{humanised(key)}."
                label = f"{humanised(key)} at the end"
                return f"final_{key}", label, f"{meaning} Mean a player.", FINAL, False, nan
        declared = self._design.events.get(key)
        meaning = f"Mean times a game: {declared.help if declared else words}"
        return f"times_{key}", f"“{humanised(key)}” a game", meaning, EVENTS


def _readings(head: Mapping[str, Any]) -> Iterator[tuple[str, str, Any]]:
    """What one game says, as a kind of metric, which one of that kind, and its value."""
    game, winners, bots = head["game"], head["winners"], head["bots"]
    for metric in _COMMON:
        yield "game", metric.name, game[metric.name]
    for seat in range(len(bots)):
        yield "seat", str(seat), seat in winners
    if len(set(bots)) > 1:
        for bot in sorted(set(bots)):
            yield "bot", bot, any(bots[seat] == bot for seat in winners)
    if game["outcome"] != UNFINISHED:
        yield "outcome", game["outcome"], True
    if len(winners) > 1:
        yield "shared", "", True
    for name, value in head["own"].items():
        yield "own", name, value
    for about, fared in head.get("choices", {}).items():
        for option, (offered, taken) in sorted(fared.items()) if len(fared) <= FEW else ():
            yield "option", f"{about}\0{option}", taken / offered
    for name, counts in head["tallies"].items():
        yield "tally", name, sum(counts)
    for name, values in head["final"].items():
        if all(isinstance(value, int | float) for value in values):
            yield "final", name, sum(values) / len(values)
    for kind, count in head["events"].items():
        if not kind.startswith(_CLOCKWORK):
            yield "event", kind, count


def in_order(metrics: Iterable[Metric]) -> list[Metric]:
    return sorted(metrics, key=lambda metric: GROUPS.index(metric.group))


def all_metrics(scores: Iterable[Scores]) -> dict[str, Metric]:
    """The metrics that any of several runs has."""
    found: dict[str, Metric] = {}
    for each in scores:
        for name, metric in each.metrics.items():
            if name not in found or found[name].share:
                found[name] = metric
    return {metric.name: metric for metric in in_order(found.values())}


def named(metrics: Mapping[str, Metric], name: str) -> Metric:
    if not isinstance(name, str) or name not in metrics:
        raise unknown("metric", name, metrics)
    return metrics[name]
