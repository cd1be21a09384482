"""Which rules matter: vary them all at once, and share out a metric's variance among them.

Every game informs every parameter, so fifty cost no more games than one. SALib draws a Latin
hypercube, and its RBD-FAST estimates each parameter's first-order share.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from explorer.core.errors import RulesError
from explorer.core.seating import Players
from explorer.core.words import counted, listed, percent, shown
from explorer.draw.spec import GREY, ORANGE, Spec, as_figure, chart, text
from explorer.lab.charts.runs import titled
from explorer.lab.reports import Report, title_of
from explorer.lab.running.executors import Executor, executor_for
from explorer.lab.running.job import Job, Metrics, checked_games, new_job
from explorer.lab.running.schedule import play_batches
from explorer.lab.spans import (
    Scored,
    Span,
    Steps,
    Vary,
    can_vary,
    checked_spans,
    drive,
    find_metrics,
    playable,
)
from explorer.lab.statistics.estimates import ALPHA, Values, difference
from explorer.lab.statistics.scores import Metric
from explorer.record.ruleset import RuleSet

if TYPE_CHECKING:
    import pandas as pd

HARMONICS = 3
MOST_SETTINGS = 250
FEWEST_SETTINGS = 30
_NOT_OF_THE_GAME = ("max_rounds", "shuffle_seats")
_ROWS_SHOWN = 12
_MOST_BARS = 15


class Influence(NamedTuple):
    share: float  # of the metric's variance between settings
    noise: float  # the share that a parameter without effect could reach by chance
    above_noise: bool
    from_values: str
    to_values: str
    change: float
    low: float
    high: float


class Sensitivity(Report):
    """Parameters, ranked by their effect on one metric."""

    def __init__(
        self, job: Job, metric: Metric, found: dict[str, Influence], games: int, unfinished: int
    ) -> None:
        self._job, self._metric, self._games, self._unfinished = job, metric, games, unfinished
        self._ranked = dict(sorted(found.items(), key=lambda item: -item[1].share))

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each parameter, the strongest first.

        `share` is how much of the metric's variance it explains, and `noise` how much chance alone
        could. `change` is how far the metric moves from some of its values to others, with a 95%
        interval.
        """
        import pandas as pd

        return pd.DataFrame(self._ranked.values(), pd.Index(self._ranked, name="parameter"))

    def figure(self, **options: Any) -> Any:
        """A bar for each parameter, with a line at the level of noise."""
        return as_figure(self._spec(**options))

    def _spec(self) -> Spec:
        ranked = list(self._ranked.items())[:_MOST_BARS]
        noise = ranked[0][1].noise
        bars = {
            "type": "bar",
            "orientation": "h",
            "x": [each.share for _, each in ranked],
            "y": list(range(len(ranked))),
            "marker": {"color": [ORANGE if each.above_noise else GREY for _, each in ranked]},
            "hovertext": [
                text(f"{e.from_values} → {e.to_values}: {self._size(e)}") for _, e in ranked
            ],
            "hoverinfo": "text",
        }
        labels = [text(self._title(name)) for name, _ in ranked]
        line = {"type": "line", "x0": noise, "x1": noise, "yref": "paper", "y0": 0, "y1": 1}
        note = {"x": noise, "yref": "paper", "y": 0, "xanchor": "left", "showarrow": False}
        spec = chart(
            [bars],
            "Share of the variance between settings",
            xaxis={"tickformat": "~%", "range": [0, max(ranked[0][1].share * 1.05, noise * 2)]},
            yaxis={"tickvals": bars["y"], "ticktext": labels, "autorange": "reversed"}
            | {"showgrid": False},
            shapes=[line | {"line": {"color": GREY, "dash": "dot"}}],
            annotations=[note | {"text": "← chance alone reaches this far"}],
        )
        return titled(spec, *self._sentences()[:2])

    def _title(self, name: str) -> str:
        return self._job.rules.design.params[name].title

    def _size(self, found: Influence) -> str:
        return self._metric.shown_change(found.change, found.high - found.change)

    def _sentences(self) -> list[str]:
        strong = [self._title(name) for name, each in self._ranked.items() if each.above_noise]
        rest = len(self._ranked) - len(strong)
        finding = f"Above the noise: {listed(strong)}." if strong else "Nothing is above the noise."
        if rest:
            finding += (
                f" For {counted(rest, 'parameter')}, any effect over the values tried is too small "
                "for this many games to show."
            )
        return [
            f"{title_of(self._job.rules)}: which rules move “{self._metric.label}”?",
            f"{self._games:,} games, played by {self._job.bots}, seed {self._job.seed}; "
            f"{self._unfinished:,} unfinished.",
            finding,
        ]

    def _rows(self) -> list[Sequence[str]]:
        rows: list[Sequence[str]] = [("Rule", "Explains", "Values", "Change, 95%", "Verdict")]
        for name, each in list(self._ranked.items())[:_ROWS_SHOWN]:
            rows.append(
                (
                    self._title(name),
                    percent(each.share),
                    f"{each.from_values} → {each.to_values}",
                    self._size(each),
                    "matters" if each.above_noise else "within noise",
                )
            )
        return rows


def sensitivity(
    rules: RuleSet,
    metric: str = "rounds",
    vary: Vary | None = None,
    games: int = 1000,
    players: Players = None,
    seed: int | None = 1,
    workers: int | None = None,
    *,
    rotate: bool = False,
    metrics: Metrics = None,
    client: Any = None,
    progress: bool = True,
) -> Sensitivity:
    """Rank parameters by their effect on a metric, from so many games in all.

    `vary` names the parameters, by default all. Each moves within a quarter of its value, unless
    you give it a range or a list: `{"army_cost": (5, 40), "ties": ["defender", "attacker"]}`.
    """
    job, games = new_job(rules, players, seed, rotate, metrics), checked_games(games, 40)
    spans = checked_spans(job.rules, all_names(job.rules) if vary is None else vary, nearby=True)
    return drive(screen(job, metric, spans, games, executor_for(workers, client)), games, progress)


def all_names(rules: RuleSet) -> list[str]:
    declared = rules.design.params.items()
    return [name for name, param in declared if can_vary(param) and name not in _NOT_OF_THE_GAME]


def screen(
    job: Job, name: str, spans: dict[str, Span], games: int, executor: Executor
) -> Steps[Sensitivity]:
    from SALib.sample import latin

    (metric,) = yield from find_metrics(job, [name], executor)
    each = -(-games // MOST_SETTINGS)
    design = latin.sample(_problem(len(spans)), games // each, seed=job.seed + 1)
    batches: dict[int, Scored] = {}
    for index, row in enumerate(design):
        values = {name: span.at(at) for (name, span), at in zip(spans.items(), row, strict=True)}
        if setting := playable(job, values):
            # Dice of its own for each setting, so that the noise is the same for every parameter.
            batches[index] = Scored(replace(setting, seed=job.fresh_seed(f"setting {index}")), each)
        yield 0
    yield from play_batches(list(batches.values()), executor)

    means = np.full(len(design), np.nan)
    for index, batch in batches.items():
        means[index] = batch.scores.estimate(metric).value
    known = ~np.isnan(means)
    if known.sum() < FEWEST_SETTINGS:
        raise RulesError(
            f"Only {known.sum()} of {len(design)} settings could be played and gave a value of "
            f"{name}. Play more games, or vary other parameters."
        )
    found = influences(list(spans.values()), design[known], means[known])
    unfinished = sum(batch.scores.unfinished for batch in batches.values())
    return Sensitivity(job, metric, found, each * len(batches), unfinished)


def _problem(count: int) -> dict[str, Any]:
    return {"num_vars": count, "names": list(map(str, range(count))), "bounds": [[0, 1]] * count}


def influences(spans: Sequence[Span], design: Values, means: Values) -> dict[str, Influence]:
    """Each parameter's influence, from the metric's mean at each row of fractions."""
    from SALib.analyze import rbd_fast
    from scipy.stats import beta

    count = len(means)
    # Without an effect, the first harmonics hold a Beta-distributed share of the spectrum. The
    # level allows for the number of parameters, and is corrected for bias as SALib's shares are.
    by_chance = beta.isf(ALPHA / len(spans), HARMONICS, (count - 1) / 2 - HARMONICS)
    bias = 2 * HARMONICS / count
    noise = float((by_chance - bias) / (1 - bias))
    shares = [0.0] * len(spans)
    if np.ptp(means) > 1e-12 * np.abs(means).max():
        with np.errstate(invalid="ignore"):  # its own intervals, which are not used, can be 0 / 0
            shares = rbd_fast.analyze(_problem(len(spans)), design, means, HARMONICS, 2, seed=1)[
                "S1"
            ]
    return {
        span.param.name: Influence(
            max(float(share), 0.0), noise, bool(share > noise), *_contrast(span, column, means)
        )
        for span, share, column in zip(spans, shares, design.T, strict=True)
    }


def _contrast(span: Span, fractions: Values, means: Values) -> tuple[str, str, float, float, float]:
    """A range's lowest third against its highest; or the present choice against the farthest."""
    values = np.array([span.at(fraction) for fraction in fractions])
    if span.choices:
        tried = [each for each in span.choices if (values == each).any()]
        first = span.now if span.now in tried else tried[0]
        start = means[values == first].mean()
        others = [each for each in tried if each != first] or tried
        last = max(others, key=lambda each: abs(means[values == each].mean() - start))
        sides = values == first, values == last
    else:
        sides = values <= span.at(0.3), values >= span.at(0.7)
    tried_on = [sorted(set(values[side].tolist())) for side in sides]
    a, b = ("–".join(dict.fromkeys(map(shown, [*each[:1], *each[-1:]]))) for each in tried_on)
    change = difference(np.where(sides[0], means, np.nan), np.where(sides[1], means, np.nan), False)
    return a, b, change.value, change.low, change.high
