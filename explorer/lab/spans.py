"""The values that a search may give a parameter, and the metric that it watches."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from explorer.core.errors import RulesError, unknown
from explorer.core.params import Param, Value
from explorer.core.progress import progress_bar
from explorer.core.seating import seat_players
from explorer.core.table import Table, play_segment
from explorer.lab.running.executors import Executor
from explorer.lab.running.job import Job
from explorer.lab.running.records import Record
from explorer.lab.running.schedule import Batch, play_batches
from explorer.lab.statistics.scores import Metric, Scores, named
from explorer.lab.sweeps import checked_values
from explorer.record.ruleset import RuleSet

T = TypeVar("T")
Steps = Generator[int, None, T]  # yields counts of games played, then returns its result
Vary = Sequence[str] | Mapping[str, Iterable[Value] | None] | str

_NEARBY = 0.25
_PILOTS = (2, 40)


@dataclass(frozen=True)
class Span:
    """Either some `choices`, or the numbers from `low` to `high`."""

    param: Param
    now: Any
    choices: tuple[Value, ...] = ()
    low: float = 0
    high: float = 0

    @property
    def whole(self) -> bool:
        return isinstance(self.param.default, int)

    def at(self, fraction: float) -> Value:
        """The value so far along, from 0 up to 1."""
        if self.choices:
            return self.choices[min(int(fraction * len(self.choices)), len(self.choices) - 1)]
        if self.whole:
            return self.nearest(self.low - 0.5 + fraction * (self.high - self.low + 1))
        return self.nearest(self.low + fraction * (self.high - self.low))

    def nearest(self, number: float) -> Value:
        """A tidy value within the span."""
        tidy = round(number) if self.whole else float(f"{number:.3g}")
        return self.param.check(min(max(tidy, self.low), self.high))

    def distance(self, value: Any) -> float:
        """How large a change is: 1 is another choice, or a number doubled."""
        if isinstance(value, bool | str):
            return float(value != self.now)
        reach = (self.param.high or 0) - (self.param.low or 0)
        return float(abs(value - self.now) / (abs(self.now) or reach / 10 or 1))


def can_vary(param: Param) -> bool:
    """Free text has no values to try."""
    return bool(param.choices) or not isinstance(param.default, str)


def checked_spans(rules: RuleSet, vary: Vary, nearby: bool) -> dict[str, Span]:
    """Names alone get their whole range, or a `nearby` part. A tuple is a range; a list, values."""
    names = [vary] if isinstance(vary, str) else vary
    if not isinstance(names, Iterable) or not (given := list(names)):
        raise RulesError(f"vary must list parameters, such as ['max_rounds'], not {vary!r}.")
    spans = {}
    for name in given:
        if not isinstance(name, str) or name not in rules.params:
            raise unknown("parameter", name, rules.params)
        values = vary[name] if isinstance(vary, Mapping) else None
        spans[name] = _span(rules, name, values, nearby)
    return spans


def _span(rules: RuleSet, name: str, values: Iterable[Value] | None, nearby: bool) -> Span:
    param, now = rules.design.params[name], rules.params[name]
    listing = param.choices or ((False, True) if isinstance(now, bool) else ())
    if values is not None:
        tried: list[Any] = checked_values(rules, name, values)
        is_range = isinstance(values, tuple) and len(values) == 2
        if is_range and not listing and not isinstance(now, str):
            return Span(param, now, (), min(tried), max(tried))
        return Span(param, now, tuple(tried))
    if not can_vary(param):
        raise RulesError(f"{name} is free text. List the values to try: vary={{{name!r}: [...]}}.")
    if listing:
        # Near the present rules, a choice is as it is three times in four. Otherwise one switch
        # would mute all the rules that it turns off in half of the games.
        return Span(param, now, (*listing, *[now] * (3 * len(listing) - 4) * nearby))
    low, high = param.low or 0, param.high or 0
    if nearby:
        reach = abs(now) * _NEARBY or (high - low) / 20
        reach = max(int(reach), 1) if isinstance(now, int) else reach
        low, high = max(low, now - reach), min(high, now + reach)
    return Span(param, now, (), low, high)


def playable(job: Job, values: Mapping[str, Value]) -> Job | None:
    """The job at these values, unless the rules refuse them together or for these players."""
    try:
        changed = job.at(values)
        if not job.own_code:  # an error in a user's code is reported from the games themselves
            play_segment(Table(changed.rules, seat_players(changed.rules, job.players, job.seed)))
            changed.rules.memo.clear()
    except RulesError:
        return None
    return changed


class Scored(Batch):
    """A batch that keeps only its games' metrics."""

    def __init__(self, job: Job, games: int) -> None:
        super().__init__(job, games)
        self.scores = Scores(job.rules.design, job.meanings)

    def take(self, results: list[Record]) -> None:
        self.scores.extend(results)


def find_metrics(job: Job, names: Sequence[str], executor: Executor) -> Steps[list[Metric]]:
    """Some metrics exist only once a game has them, so a few are played to find out."""
    pilot = Scored(job, 0)
    for pilot.stop in (0, *_PILOTS):
        for _ in play_batches([pilot], executor):
            yield 0
        if all(isinstance(name, str) and name in pilot.scores.metrics for name in names):
            break
    for name in names:
        pilot.scores.expect(name)
    return [named(pilot.scores.metrics, name) for name in names]


def drive(steps: Steps[T], games: int, progress: bool) -> T:
    with progress_bar(progress, games) as bar:
        while True:
            try:
                bar.update(next(steps))
            except StopIteration as stop:
                result: T = stop.value
                return result
