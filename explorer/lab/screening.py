"""Which rules matter: vary them all at once, and share out a metric's variance among them.

Every game informs every parameter, so fifty cost no more games than one. Games count by their
rank, so that a few endless ones cannot swamp the rest.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.core.errors import RulesError
from explorer.core.seating import Players
from explorer.core.words import counted, listed, percent, shown
from explorer.draw.spec import GREY, ORANGE, Spec, chart, text
from explorer.lab.charts.runs import titled
from explorer.lab.reports import Charted, title_of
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

MOST_SETTINGS = 500
FEWEST_SETTINGS = 30
_NOT_OF_THE_GAME = ("max_rounds", "shuffle_seats")
_ROWS_SHOWN = 12
_MOST_BARS = 15


class Influence(NamedTuple):
    share: float  # of the variance in the games' ranks between settings
    noise: float  # the share that a parameter without effect could reach by chance
    above_noise: bool
    from_values: str
    to_values: str
    change: float
    low: float
    high: float


class Sensitivity(Charted):
    """Parameters, ranked by their effect on one metric."""

    def __init__(
        self,
        job: Job,
        metric: Metric,
        found: dict[str, Influence],
        games: int,
        unfinished: int,
        cap: float,
    ) -> None:
        self._job, self._metric, self._games, self._unfinished = job, metric, games, unfinished
        self._cap = cap
        self._ranked = dict(sorted(found.items(), key=lambda item: -item[1].share))

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each parameter, the strongest first.

        `share` is how much of the variance in the games' ranks it explains, and `noise` how much
        chance alone could. `change` is how far the metric's mean moves from some of its values to
        others, with a 95% interval.
        """
        import pandas as pd

        return pd.DataFrame(self._ranked.values(), pd.Index(self._ranked, name="parameter"))

    def _spec(self) -> Spec:
        ranked = list(self._ranked.items())[:_MOST_BARS]
        noise = max(each.noise for _, each in ranked)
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
            "Share of the differences between settings",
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
        if self._cap < inf:
            finding += (
                f" In the changes, no game counts as more than {self._metric.shown(self._cap)}."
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
    spans = checked_spans(
        job.rules, all_names(job.rules, len(job.players)) if vary is None else vary, nearby=True
    )
    return drive(screen(job, metric, spans, games, executor_for(workers, client)), games, progress)


def all_names(rules: RuleSet, players: int | None = None) -> list[str]:
    """The rules of the game that can be varied, and that count with so many players."""
    return [
        name
        for name, param in rules.design.params.items()
        if can_vary(param)
        and name not in _NOT_OF_THE_GAME
        and (not players or param.players in (None, players))
    ]


def screen(
    job: Job, name: str, spans: dict[str, Span], games: int, executor: Executor
) -> Steps[Sensitivity]:
    from SALib.sample import latin

    (metric,) = yield from find_metrics(job, [name], executor)
    each = -(-games // MOST_SETTINGS)
    problem = {"num_vars": len(spans), "names": list(spans), "bounds": [[0, 1]] * len(spans)}
    design = latin.sample(problem, games // each, seed=job.seed + 1)
    batches: dict[int, Scored] = {}
    for index, row in enumerate(design):
        drawn = {name: span.at(at) for (name, span), at in zip(spans.items(), row, strict=True)}
        if setting := playable(job, drawn):
            # Dice of its own for each setting, so that the noise is the same for every parameter.
            batches[index] = Scored(replace(setting, seed=job.fresh_seed(f"setting {index}")), each)
        yield 0
    yield from play_batches(list(batches.values()), executor)

    values = np.full((len(design), each), np.nan)
    for index, batch in batches.items():
        values[index] = batch.scores.values(metric)
    known = ~np.isnan(values).all(axis=1)
    if known.sum() < FEWEST_SETTINGS:
        raise RulesError(
            f"Only {known.sum()} of {len(design)} settings could be played and gave a value of "
            f"{name}. Play more games, or vary other parameters."
        )
    unfinished = sum(batch.scores.unfinished for batch in batches.values())
    cap = _far_out(values) if unfinished and not metric.share else inf
    found = influences(list(spans.values()), design[known], values[known], cap)
    return Sensitivity(job, metric, found, each * len(batches), unfinished, cap)


def _far_out(values: Values) -> float:
    """Tukey's outer fence, if any game lies beyond it."""
    low, high = np.nanpercentile(values, [25, 75])
    fence = float(high + 3 * (high - low))
    return fence if high < fence < np.nanmax(values) else inf


def influences(
    spans: Sequence[Span], design: Values, games: Values, cap: float = inf
) -> dict[str, Influence]:
    """Each parameter's influence, from a row of fractions and a row of games for each setting.

    The strongest is taken out, then the next, while one is above the noise. So each is judged
    against what the others leave unexplained, and a strong one hides no weak one.
    """
    from scipy.stats import f, rankdata

    means = np.nanmean(np.minimum(games, cap), axis=1)
    ranks = rankdata(games, nan_policy="omit", axis=None).reshape(games.shape)
    order = np.nanmean(ranks, axis=1)
    total = float(np.square(order - order.mean()).sum())
    tried = [np.array([s.at(at) for at in row]) for s, row in zip(spans, design.T, strict=True)]
    curves = [_curves(span, values) for span, values in zip(spans, tried, strict=True)]
    strong: list[int] = []

    def left(values: Values, taken: Sequence[int]) -> tuple[Values, int]:
        """What some parameters leave unexplained, and its degrees of freedom."""
        columns = np.column_stack([np.ones(len(values)), *(curves[each] for each in taken)])
        weights, _, rank, _ = np.linalg.lstsq(columns, values)
        return values - columns @ weights, len(values) - int(rank)

    def judged(index: int) -> tuple[float, float]:
        """A parameter's share and the level of noise, both less what any curve would explain."""
        others = [each for each in strong if each != index]
        (before, had), (after, has) = left(order, others), left(order, [*others, index])
        if not (total and 0 < has < had):
            return 0.0, 0.0
        chance = max(float(after @ after) / total, 1e-12) / has * (had - has)
        share = float(before @ before - after @ after) / total - chance
        return max(share, 0.0), chance * (float(f.isf(ALPHA / len(spans), had - has, has)) - 1)

    while True:
        found = [judged(index) for index in range(len(spans))]
        new = [i for i, (share, noise) in enumerate(found) if share > noise and i not in strong]
        if not new:
            break
        strong.append(max(new, key=found.__getitem__))
    return {
        span.param.name: Influence(
            share,
            noise,
            share > noise,
            *_contrast(span, tried[index], left(means, [i for i in strong if i != index])[0]),
        )
        for index, (span, (share, noise)) in enumerate(zip(spans, found, strict=True))
    }


def _curves(span: Span, values: NDArray[Any]) -> Values:
    """The shapes that an effect may take: a level for each choice, or a parabola."""
    if span.choices:
        return np.column_stack([values == each for each in dict.fromkeys(span.choices)]).astype(
            float
        )
    along = (values - span.low) / (span.high - span.low or 1)
    return np.column_stack([along, along**2])


def _contrast(
    span: Span, values: NDArray[Any], means: Values
) -> tuple[str, str, float, float, float]:
    """A range's lowest third against its highest; or the present choice against the farthest."""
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
