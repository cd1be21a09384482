"""The smallest change of rules that meets some targets."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import isfinite
from typing import TYPE_CHECKING, Any

from explorer.core.params import Value
from explorer.core.seating import Players
from explorer.core.words import counted, listed, shown
from explorer.draw.spec import BLUE, GREY, ORANGE, Spec, chart, text
from explorer.lab.charts.runs import described, error_bars, finite, ticks, titled, typical_marks
from explorer.lab.reports import Charted, differences, interval, title_of
from explorer.lab.run import Run
from explorer.lab.running.executors import Executor, executor_for
from explorer.lab.running.job import Metrics, checked_games, new_job
from explorer.lab.search import Search, Target, Targets, Trial, all_met
from explorer.lab.spans import Steps, Vary, checked_spans, drive
from explorer.lab.statistics.estimates import Estimate
from explorer.record.ruleset import RuleSet

if TYPE_CHECKING:
    import pandas as pd


class Tuning(Charted):
    """The best rules that were found, and `run`, their games on a fresh seed."""

    def __init__(
        self, start: RuleSet, targets: list[Target], trials: list[Trial], run: Run
    ) -> None:
        self._baseline, self._targets, self._trials = start, targets, trials
        self.run, self.rules = run, run.rules
        self._found = [run._scores.estimate(target.metric) for target in targets]

    @property
    def changes(self) -> dict[str, Value]:
        """The parameters that were changed, with their new values."""
        return {
            n: value for n, value in self.rules.params.items() if value != self._baseline.params[n]
        }

    @property
    def met(self) -> bool:
        """Whether the fresh games met every target."""
        return all_met(self._targets, self._found)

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
            | {"size_of_change": trial.distance, "on_target": all_met(self._targets, trial.found)}
            for trial in self._trials
        )

    def _spec(self) -> Spec:
        """Against the parameter if there is one number to vary, or else the size of change."""
        target, trials = self._targets[0], self._trials
        declared = [self.rules.design.params[name] for name in trials[0].setting]
        single = len(declared) == 1 and not isinstance(declared[0].default, bool | str)
        chosen = {param.name: self.rules.params[param.name] for param in declared}
        x = [each.setting[declared[0].name] if single else each.distance for each in trials]
        tried = {
            "type": "scatter",
            "mode": "markers",
            "name": "Tried",
            "x": x,
            "y": finite([each.found[0].value for each in trials]),
            "marker": {"color": BLUE, "size": 8},
            "hovertext": [
                "<br>".join(text(f"{p.title} {shown(each.setting[p.name])}") for p in declared)
                + f"<br>{described(target.metric, each.found[0])}"
                for each in trials
            ],
            "hoverinfo": "text",
        }
        confirmed = {
            "type": "scatter",
            "mode": "markers",
            "name": "Chosen, on fresh games",
            "x": [at for at, each in zip(x, trials, strict=True) if each.setting == chosen][:1],
            "y": finite([self._found[0].value]),
            "error_y": error_bars(self._found[:1], ORANGE),
            "customdata": typical_marks([self.run._scores], target.metric),
            "marker": {"color": ORANGE, "symbol": "diamond", "size": 13},
            "hovertext": [described(target.metric, self._found[0])],
            "hoverinfo": "text",
        }
        line = {"type": "line", "xref": "paper", "x0": 0, "x1": 1}
        bounds = [bound for bound in sorted({target.low, target.high}) if isfinite(bound)]
        heights = [y for y in (*bounds, *(each.found[0].value for each in trials)) if isfinite(y)]
        wide = not target.metric.share and 0 < 20 * min(heights) < max(heights)
        spec = chart(
            [tried, confirmed],
            text(declared[0].title) if single else "Size of the change",
            text(target.metric.label),
            showlegend=True,
            yaxis={"type": "log"} if wide else ticks(target.metric),
            shapes=[
                line | {"y0": y, "y1": y, "line": {"color": GREY, "dash": "dot"}} for y in bounds
            ],
        )
        return titled(spec, f"{target.metric.label}: aiming at {target}", self._sentences()[-1])

    @property
    def _runs(self) -> Sequence[Run]:
        return (self.run,)

    def _results(self) -> Iterator[tuple[Target, Estimate, Estimate]]:
        return zip(self._targets, self._trials[0].found, self._found, strict=True)

    def _sentences(self) -> list[str]:
        change = listed(differences(self._baseline, self.rules)) or "no change"
        hopeful = sum(all_met(self._targets, trial.found) for trial in self._trials)
        aim = "the targets" if len(self._targets) > 1 else "the target"
        if self.met:
            finding = f"The smallest change found that meets {aim}: {change}."
        elif hopeful:
            finding = (
                f"{counted(hopeful, 'setting')} seemed to meet {aim}, but the best missed "
                f"on fresh games: {change}. More games a setting would judge them better."
            )
        else:
            finding = f"No setting that was tried meets {aim}. The nearest: {change}."
        run = self.run
        return [
            f"{title_of(self._baseline)}: {len(self._trials)} settings tried",
            finding,
            self._reached(),
            f"Checked on {len(run):,} fresh games, played by {run._job.bots}, seed {run.seed}; "
            f"{run._scores.unfinished:,} unfinished.",
        ]

    def _reached(self) -> str:
        return " ".join(
            f"{t.metric.label}: aiming at {t}, it went from {t.metric.shown(before.value)} to "
            f"{t.metric.shown(found.value)} ({interval(t.metric, found)})."
            for t, before, found in self._results()
        )

    def _rows(self) -> list[Sequence[str]]:
        rows: list[Sequence[str]] = [("Metric", "Target", "Before", "After", "95% interval", "Met")]
        for target, before, found in self._results():
            metric, met = target.metric, "yes" if target.met(found) else "no"
            values = metric.shown(before.value), metric.shown(found.value), interval(metric, found)
            rows.append((metric.label, str(target), *values, met))
        return rows


def tune(
    rules: RuleSet,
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
    return drive(tuned(search, targets, executor_for(workers, client)), search.most_games, progress)


def tuned(search: Search, targets: Targets, executor: Executor) -> Steps[Tuning]:
    run = yield from search.run(targets, executor)
    return Tuning(search.job.rules, search.targets, search.trials, run)
