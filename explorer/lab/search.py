"""The search behind `tune`.

Optuna explores, and a pattern search then walks its best setting back towards the present rules.
The best of many noisy trials flatters itself, so the size of its change is settled on fresh dice,
and the figures reported come from yet another seed. If those miss, it aims again.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from math import hypot, inf, isfinite, isnan, sqrt
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from explorer.core.errors import RulesError
from explorer.core.params import Value, whole
from explorer.lab.run import Run
from explorer.lab.running.executors import Executor
from explorer.lab.running.job import Job
from explorer.lab.running.schedule import play_batches
from explorer.lab.running.stores import InMemory
from explorer.lab.spans import Scored, Span, Steps, find_metrics, playable
from explorer.lab.statistics.estimates import Estimate, Z
from explorer.lab.statistics.scores import Metric

Targets = Mapping[str, float | tuple[float | None, float | None]]
Setting = dict[str, Any]

_AMOUNTS = (0.75, 1.0, 1.25)
_ATTEMPTS = 3  # at settling and confirming a change
_STALLS = 0.05  # of games: how many more may be left unfinished on the way to a length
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

    def miss(self, found: Estimate, caution: float) -> float:
        """How many tolerances a trial is off.

        A number allows leeway. A range needs a margin, of `caution` standard errors.
        """
        if isnan(found.value):
            return _MISSED
        noise = 0.0 if isnan(found.error) else found.error
        if self.low == self.high:
            leeway = min(max(noise, self.tolerance / 10), self.tolerance)
            low, high = self.low - leeway, self.high + leeway
        else:
            margin = min(caution * noise, (self.high - self.low) * 0.45)
            low = self.low + margin * (self.low != 0)
            high = self.high - margin * (not self.metric.share or self.high < 1)
        return max(low - found.value, found.value - high, 0) / self.tolerance

    def met(self, found: Estimate) -> bool:
        if self.low < self.high:
            return self.low <= found.value <= self.high
        return abs(found.value - self.low) <= hypot(self.tolerance, Z * np.nan_to_num(found.error))

    def __str__(self) -> str:
        low, high = (self.metric.shown(bound) for bound in (self.low, self.high))
        if isfinite(self.low) and isfinite(self.high):
            return low if self.low == self.high else f"{low} to {high}"
        return f"{low} or more" if isfinite(self.low) else f"{high} or less"


def all_met(targets: Iterable[Target], found: Iterable[Estimate]) -> bool:
    return all(map(Target.met, targets, found))


class Trial(NamedTuple):
    setting: Setting
    found: list[Estimate]  # by target
    miss: float
    distance: float

    @property
    def loss(self) -> float:
        return self.distance + (_MISSED * (1 + self.miss) if self.miss else 0)


class Search:
    def __init__(self, job: Job, spans: dict[str, Span], games: int, trials: int) -> None:
        self.job, self._spans, self._games = job, spans, games
        self._budget = whole("trials", trials, 2, 10_000)
        self.most_games = games * (self._budget + 4 + _ATTEMPTS * (2 * len(_AMOUNTS) + 4))
        self._tried: dict[tuple[Value, ...], Trial | None] = {}

    def run(self, wanted: Targets, executor: Executor) -> Steps[Run]:
        bounds = _checked_bounds(wanted)
        metrics = yield from find_metrics(self.job, list(bounds), executor)
        self._executor = executor
        self.targets = [checked_target(metric, *bounds[metric.name]) for metric in metrics]
        run = yield from self._search()
        stalls, lengths = run._scores.metrics["unfinished"], {"rounds", "turns"} & bounds.keys()
        if not lengths or stalls.name in bounds or "max_rounds" in self._spans:
            return run
        most = min(self._before.estimate(stalls).value + _STALLS, 1)
        if run._scores.estimate(stalls).value <= most:
            return run
        # Games that never end count at the round limit, and so can fake any length.
        self.targets, self._tried = [*self.targets, Target(stalls, -inf, most)], {}
        return (yield from self._search())

    def _search(self) -> Steps[Run]:
        now = {name: span.now for name, span in self._spans.items()}
        start = self._tried[tuple(now.values())] = yield from self._play(self.job, self._games)
        if not start.miss or all(
            t.low <= e.value <= t.high for t, e in zip(self.targets, start.found, strict=True)
        ):
            run, met = yield from self._confirm(now, "as it is")
            if met:
                return run
        yield from self._explore()
        yield from self._refine()
        for attempt in range(_ATTEMPTS):
            best = yield from self._centre(self._best, attempt)
            run, met = yield from self._confirm(best.setting, f"attempt {attempt}")
            if met or not any(all_met(self.targets, trial.found) for trial in self.trials):
                break
        return run

    def _confirm(self, setting: Setting, occasion: str) -> Steps[tuple[Run, bool]]:
        """Play fresh games, which from now on stand for this setting."""
        fresh = replace(self.job, seed=self.job.fresh_seed(f"confirmation {occasion}"))
        store = InMemory(fresh.at(setting), 4 * self._games, cached=False)
        yield from play_batches([store], self._executor)
        run = Run(store)
        found = [run._scores.estimate(target.metric) for target in self.targets]
        self._tried[tuple(setting.values())] = self._trial(setting, found)
        return run, all_met(self.targets, found)

    @property
    def trials(self) -> list[Trial]:
        """The first is the rules as they are."""
        return [trial for trial in self._tried.values() if trial]

    @property
    def _best(self) -> Trial:
        return min(self.trials, key=lambda trial: trial.loss)

    def _centre(self, best: Trial, attempt: int) -> Steps[Trial]:
        """Play somewhat less and more of the best change, and read the right amount off a line."""
        if not (best.distance and any(each.error > 0 for each in best.found)):
            return best
        played = []
        for amount in _AMOUNTS:
            job = replace(self.job, seed=self.job.fresh_seed(f"centring {amount} {attempt}"))
            if setting := playable(job, self._scaled(best.setting, amount)):
                played.append((yield from self._play(setting, 2 * self._games, caution=2)))
        candidates = list(played)
        if len({trial.distance for trial in played}) == len(_AMOUNTS):
            settings = (self._scaled(best.setting, each) for each in np.linspace(0.6, 1.4, 41))
            read_off = [self._read_off(setting, played) for setting in settings]
            candidates = [t for t in read_off if t and playable(self.job, t.setting)] or played
        return min(candidates, key=lambda trial: trial.loss, default=best)

    def _scaled(self, setting: Setting, amount: float) -> Setting:
        return {
            name: value if span.choices else span.nearest(span.now + amount * (value - span.now))
            for (name, span), value in zip(self._spans.items(), setting.values(), strict=True)
        }

    def _read_off(self, setting: Setting, played: list[Trial]) -> Trial | None:
        """What lines through some trials predict, unless the trials lie too far from any line."""
        sizes, found = [trial.distance for trial in played], []
        for estimates in zip(*(trial.found for trial in played), strict=True):
            values, error = [each.value for each in estimates], max(e.error for e in estimates)
            if not isfinite(sum(values) + error):
                return None
            line = np.polynomial.Polynomial.fit(sizes, values, 1)
            if np.abs(line(np.array(sizes)) - values).max() > 2 * error + 1e-9:
                return None
            value, margin = float(line(self._distance(setting))), Z * error / sqrt(len(played))
            found.append(Estimate(value, value - margin, value + margin, 0))
        # Three of this error are two of it and the confirmation's together.
        return self._trial(setting, found, caution=3)

    def _explore(self) -> Steps[None]:
        import optuna

        sampler = optuna.samplers.TPESampler(seed=self.job.seed % 2**32, n_startup_trials=6)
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
            best = self._best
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
            job = playable(self.job, setting)
            self._tried[key] = (yield from self._play(job, self._games)) if job else None
        return self._tried[key]

    def _play(self, job: Job, games: int, caution: float = 1) -> Steps[Trial]:
        batch = Scored(job, games)
        yield from play_batches([batch], self._executor)
        if job is self.job:
            self._before = batch.scores
        setting = {name: job.rules.params[name] for name in self._spans}
        found = [batch.scores.estimate(target.metric) for target in self.targets]
        return self._trial(setting, found, caution)

    def _trial(self, setting: Setting, found: list[Estimate], caution: float = 1) -> Trial:
        miss = sum(t.miss(each, caution) for t, each in zip(self.targets, found, strict=True))
        return Trial(setting, found, miss, self._distance(setting))

    def _distance(self, setting: Setting) -> float:
        return sum(span.distance(setting[name]) for name, span in self._spans.items())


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


def checked_target(metric: Metric, low: float, high: float) -> Target:
    if metric.share and any(isfinite(bound) and not 0 <= bound <= 1 for bound in (low, high)):
        raise RulesError(f"{metric.name} is a share, so its target lies from 0 to 1: 25% is 0.25.")
    if high < metric.least:
        raise RulesError(
            f"“{metric.label}” is never below {metric.least:g}, so no rules can make it {high:g}."
        )
    return Target(metric, low, high)
