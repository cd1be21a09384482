"""The smallest change of rules that meets some targets.

Optuna explores, and a pattern search then walks its best setting back towards the present rules.
The best of many noisy trials flatters itself, so the finalists play again on fresh dice, and the
figures reported come from a third seed that took no part in the choice.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf, isfinite, isnan
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.engine.drawing import draw
from explorer.engine.errors import RulesError
from explorer.engine.params import Value, whole
from explorer.engine.ruleset import RuleSet
from explorer.engine.seating import Players
from explorer.engine.words import listed
from explorer.lab.crews import Crew, crew_for
from explorer.lab.estimates import Estimate
from explorer.lab.job import Job, Metrics, checked_games, new_job
from explorer.lab.reports import Report, differences, interval, title_of
from explorer.lab.run import Run
from explorer.lab.schedule import play_lanes
from explorer.lab.scores import Metric
from explorer.lab.spans import (
    Scored,
    Span,
    Steps,
    Vary,
    checked_spans,
    drive,
    find_metrics,
    playable,
)
from explorer.lab.stores import InMemory

if TYPE_CHECKING:
    import pandas as pd

Targets = Mapping[str, float | tuple[float | None, float | None]]
Setting = dict[str, Value]

FINALISTS = 3
_EXPLORING = 0.6  # of the trials; the rest refine
_MISSED = 1e6  # outweighs any distance, so that meeting the targets always comes first


@dataclass(frozen=True)
class Target:
    """A range for a metric. A single number is a range with no width."""

    metric: Metric
    low: float
    high: float

    @property
    def tolerance(self) -> float:
        """Two points of a share, or a twentieth of any other target."""
        size = max(abs(bound) for bound in (self.low, self.high) if isfinite(bound))
        return 0.02 if self.metric.share else size / 20 or 0.05

    def miss(self, found: Estimate) -> float:
        """How many tolerances a trial is off. A number allows leeway; a range needs margin."""
        if isnan(found.value):
            return _MISSED
        noise = 0.0 if isnan(found.error) else found.error
        if self.low == self.high:
            leeway = min(max(noise, self.tolerance / 10), self.tolerance)
            low, high = self.low - leeway, self.high + leeway
        else:
            margin = min(noise, (self.high - self.low) / 4)
            low = self.low + margin * (self.low != 0)
            high = self.high - margin * (not self.metric.share or self.high < 1)
        return max(low - found.value, found.value - high, 0) / self.tolerance

    def met(self, found: Estimate) -> bool:
        if self.low < self.high:
            return self.low <= found.value <= self.high
        return abs(found.value - self.low) <= self.tolerance or found.low <= self.low <= found.high

    def __str__(self) -> str:
        low, high = (self.metric.shown(bound) for bound in (self.low, self.high))
        if isfinite(self.low) and isfinite(self.high):
            return low if self.low == self.high else f"{low} to {high}"
        return f"{low} or more" if isfinite(self.low) else f"{high} or less"


class Trial(NamedTuple):
    setting: Setting
    found: list[Estimate]  # by target
    miss: float
    distance: float

    @property
    def loss(self) -> float:
        return self.distance + (_MISSED * (1 + self.miss) if self.miss else 0)


class Tuning(Report):
    """The best rules that were found, and `run`, their games on a fresh seed."""

    def __init__(
        self, start: RuleSet, targets: list[Target], trials: list[Trial], run: Run
    ) -> None:
        self._start, self._targets, self._trials = start, targets, trials
        self.run, self.rules = run, run.rules
        self._found = [run._scores.estimate(target.metric) for target in targets]

    @property
    def changes(self) -> dict[str, Value]:
        """The parameters that were changed, with their new values."""
        return {
            n: value for n, value in self.rules.params.items() if value != self._start.params[n]
        }

    @property
    def met(self) -> bool:
        """Whether the fresh games met every target."""
        return all(map(Target.met, self._targets, self._found))

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each target: the value before, and on the fresh seed with its 95% interval."""
        import pandas as pd

        rows = {
            target.metric.name: (target.low, target.high, before.value, *found, target.met(found))
            for target, before, found in self._results()
        }
        columns = ["target_low", "target_high", "before", "value", "low", "high", "games", "met"]
        return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("metric")

    @cached_property
    def trials(self) -> pd.DataFrame:
        """A row for each setting that was tried, with its metrics and the size of its change."""
        import pandas as pd

        names = [target.metric.name for target in self._targets]
        names = [f"{name}_metric" if name in self._trials[0].setting else name for name in names]
        return pd.DataFrame(
            {**trial.setting, **{n: e.value for n, e in zip(names, trial.found, strict=True)}}
            | {"size_of_change": trial.distance, "on_target": not trial.miss}
            for trial in self._trials
        )

    def figure(self, **options: Any) -> Any:
        """The trials against the first target."""
        return draw(self, **options)

    @property
    def _runs(self) -> Sequence[Run]:
        return (self.run,)

    def _results(self) -> Iterator[tuple[Target, Estimate, Estimate]]:
        return zip(self._targets, self._trials[0].found, self._found, strict=True)

    def _sentences(self) -> list[str]:
        change = listed(differences(self._start, self.rules)) or "no change"
        finding = (
            f"The smallest change found that meets the targets: {change}."
            if self.met
            else f"No setting that was tried meets the targets. The nearest: {change}."
        )
        run = self.run
        return [
            f"{title_of(self._start)}: {len(self._trials)} settings tried",
            finding,
            f"Checked on {len(run):,} fresh games, played by {run._job.bots}, seed {run.seed}. "
            f"{run._scores.unfinished:,} unfinished.",
        ]

    def _rows(self) -> list[Sequence[str]]:
        rows: list[Sequence[str]] = [("Metric", "Target", "Before", "After", "95% interval", "Met")]
        for target, before, found in self._results():
            metric, met = target.metric, "yes" if target.met(found) else "no"
            values = metric.shown(before.value), metric.shown(found.value), interval(metric, found)
            rows.append((metric.label, str(target), *values, met))
        return rows


def tune(
    rules: RuleSet | str,
    vary: Vary,
    targets: Targets,
    games: int = 100,
    players: Players = None,
    seed: int | None = 1,
    workers: int | None = None,
    *,
    trials: int = 30,
    rotate: bool = False,
    metrics: Metrics = None,
    client: Any = None,
    progress: bool = True,
) -> Tuning:
    """Find the smallest change that meets the targets, trying so many settings of so many games.

    `vary` names parameters, or gives each a range or a list: `{"army_cost": (5, 40)}`. A target is
    a number or a range, which may be open: `{"rounds": 15, "unfinished": (None, 0.05)}`.
    """
    job, games = new_job(rules, players, seed, rotate, metrics), checked_games(games, 2)
    search = Search(job, checked_spans(job.rules, vary, nearby=False), games, trials)
    return drive(search.run(targets, crew_for(workers, client)), search.most_games, progress)


class Search:
    def __init__(self, job: Job, spans: dict[str, Span], games: int, trials: int) -> None:
        self._job, self._spans, self._games = job, spans, games
        self._budget = whole("trials", trials, 2, 10_000)
        self.most_games = games * (self._budget + 2 * FINALISTS + 4)
        self._tried: dict[tuple[Value, ...], Trial | None] = {}

    def run(self, wanted: Targets, crew: Crew) -> Steps[Tuning]:
        bounds = _checked_bounds(wanted)
        metrics = yield from find_metrics(self._job, list(bounds), crew)
        self._crew, self._targets = crew, [_target(m, *bounds[m.name]) for m in metrics]
        now = {name: span.now for name, span in self._spans.items()}
        best = self._tried[tuple(now.values())] = yield from self._play(self._job, self._games)
        if best.miss:
            yield from self._explore()
            yield from self._refine()
            second = replace(self._job, seed=self._job.fresh_seed("finalists"))
            finalists = []
            for trial in self._ranked()[:FINALISTS]:
                finalists.append((yield from self._play(second.at(trial.setting), 2 * self._games)))
            best = min(finalists, key=lambda trial: trial.loss)
        third = replace(self._job, seed=self._job.fresh_seed("confirmation"))
        store = InMemory(third.at(best.setting), 4 * self._games, cached=False)
        yield from play_lanes([store], crew)
        trials = [trial for trial in self._tried.values() if trial]
        return Tuning(self._job.rules, self._targets, trials, Run(store))

    def _ranked(self) -> list[Trial]:
        return sorted(filter(None, self._tried.values()), key=lambda trial: trial.loss)

    def _explore(self) -> Steps[None]:
        import optuna

        sampler = optuna.samplers.TPESampler(seed=self._job.seed % 2**32, n_startup_trials=6)
        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        try:
            study = optuna.create_study(sampler=sampler)
            for _ in range(3 * self._budget):  # a setting that comes up again costs no games
                if len(self._tried) >= max(self._budget * _EXPLORING, 2):
                    break
                asked = study.ask()
                setting = {name: _suggested(asked, span) for name, span in self._spans.items()}
                trial = yield from self._try(setting)
                study.tell(asked, trial.loss if trial else inf)
        finally:
            optuna.logging.set_verbosity(verbosity)

    def _refine(self) -> Steps[None]:
        """Undo each change, then take ever smaller steps either way while they help."""
        stride = 0.5
        while stride > 0.002:
            best = self._ranked()[0]
            for setting in self._neighbours(best, stride):
                if len(self._tried) >= self._budget:
                    return
                trial = yield from self._try(setting)
                if trial and trial.loss < best.loss:
                    break
            else:
                stride /= 2

    def _neighbours(self, best: Trial, stride: float) -> Iterator[Setting]:
        for name, span in self._spans.items():
            if span.now in span.choices or (not span.choices and span.low <= span.now <= span.high):
                yield best.setting | {name: span.now}
        for name, span in self._spans.items():
            value: Any = best.setting[name]
            if not span.choices:
                step = (span.now - value or (span.high - span.low) / 4) * stride
                for sign in (1, -1) if best.miss else (1,) * (value != span.now):
                    yield best.setting | {name: span.nearest(value + sign * step)}

    def _try(self, setting: Setting) -> Steps[Trial | None]:
        key = tuple(setting.values())
        if key not in self._tried:
            job = playable(self._job, setting)
            self._tried[key] = (yield from self._play(job, self._games)) if job else None
        return self._tried[key]

    def _play(self, job: Job, games: int) -> Steps[Trial]:
        lane = Scored(job, games)
        yield from play_lanes([lane], self._crew)
        setting = {name: job.rules.params[name] for name in self._spans}
        found = [lane.scores.estimate(target.metric) for target in self._targets]
        distance = sum(span.distance(setting[name]) for name, span in self._spans.items())
        return Trial(setting, found, sum(map(Target.miss, self._targets, found)), distance)


def _suggested(trial: Any, span: Span) -> Value:
    name = span.param.name
    if span.choices:
        choice: Value = trial.suggest_categorical(name, span.choices)
        return choice
    wide = span.low > 0 and span.high >= 50 * span.low
    if span.whole:
        return span.nearest(trial.suggest_int(name, int(span.low), int(span.high), log=wide))
    return span.nearest(trial.suggest_float(name, span.low, span.high, log=wide))


def _checked_bounds(targets: Targets) -> dict[str, tuple[float, float]]:
    if not isinstance(targets, Mapping) or not targets:
        raise RulesError(f"targets must be like {{'rounds': 15}}, not {targets!r}.")
    bounds = {}
    for name, wanted in targets.items():
        pair: Any = wanted if isinstance(wanted, tuple | list) else (wanted, wanted)
        if len(pair) == 2 and all(each is None or isinstance(each, Real) for each in pair):
            low, high = -inf if pair[0] is None else pair[0], inf if pair[1] is None else pair[1]
            if low <= high and (isfinite(low) or isfinite(high)):
                bounds[name] = float(low), float(high)
                continue
        raise RulesError(f"The target for {name} must be a number or (low, high), not {wanted!r}.")
    return bounds


def _target(metric: Metric, low: float, high: float) -> Target:
    if metric.share and any(isfinite(bound) and not 0 <= bound <= 1 for bound in (low, high)):
        raise RulesError(f"{metric.name} is a share, so its target lies from 0 to 1: 25% is 0.25.")
    return Target(metric, low, high)
