"""What a change of rules does: each metric's difference, and a verdict in plain words."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.core.errors import RulesError
from explorer.core.files import PathLike, as_path
from explorer.core.rules import checked_rules
from explorer.core.seating import Players
from explorer.core.words import counted, listed
from explorer.draw.spec import BLUE, GREY, ORANGE, Spec, as_figure, chart, text
from explorer.lab.charts.runs import error_bars, finite, games_spec, with_method
from explorer.lab.pairs import SideBySide
from explorer.lab.reports import Report, differences, title_of
from explorer.lab.run import Run
from explorer.lab.running.executors import executor_for
from explorer.lab.running.job import Metrics, checked_games, checked_seed, new_job
from explorer.lab.simulation import open_store, play_runs
from explorer.lab.statistics.estimates import (
    ALPHA,
    Difference,
    Estimate,
    detectable,
    difference,
    holm,
    spread,
)
from explorer.lab.statistics.scores import TALLIES, Metric, all_metrics, named
from explorer.record.ruleset import RuleSet

if TYPE_CHECKING:
    import pandas as pd

_NAMED_IN_A_VERDICT = 5
# The main metrics get most of the allowance for false alarms, lest scores of others drown them.
_PARTS_OF_ALPHA = {True: 0.8, False: 0.2}


class Effect(NamedTuple):
    metric: Metric
    a: Estimate
    b: Estimate
    change: Difference
    p: float  # adjusted for the number of metrics
    detectable: float
    spread: float  # the standard deviation between games

    @property
    def scaled(self) -> Estimate:
        """The change in standard deviations, which puts all metrics on one scale."""
        value, low, high = (
            each / self.spread if self.spread else each * 0 for each in self.change[:3]
        )
        return Estimate(value, low, high, self.b.games)

    @property
    def clear(self) -> bool:
        return self.p < ALPHA

    @property
    def route(self) -> str:
        return f"{self.metric.shown(self.a.value)} → {self.metric.shown(self.b.value)}"

    @property
    def size(self) -> str:
        value, low, high = self.change[:3]
        return self.metric.shown_change(value, max(high - value, value - low))

    @property
    def reading(self) -> str:
        if not self.clear:
            return "no clear change"
        return "up" if self.change.value > 0 else "down"


class Comparison(Report):
    """Two runs, `a` and `b`. Every difference is b less a."""

    def __init__(self, a: Run, b: Run) -> None:
        self.a, self.b = a, b

    @cached_property
    def effects(self) -> pd.DataFrame:
        """A row for each metric: both values, their difference and its 95% interval.

        `p` allows for the number of metrics, and `clear` is `p < 0.05`. `detectable` is the
        smallest true change that so many games would usually show clearly.
        """
        import pandas as pd

        rows = {
            name: (
                e.a.value,
                e.b.value,
                *e.change[:3],
                e.p,
                e.clear,
                e.detectable,
                e.metric.meaning,
            )
            for name, e in self._effects.items()
        }
        columns = ["a", "b", "difference", "low", "high", "p", "clear", "detectable", "meaning"]
        return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("metric")

    @property
    def verdict(self) -> str:
        """What changed, or else how large a change could have been missed."""
        return " ".join(filter(None, (self._finding(), self._reach(), self._censoring())))

    def game(self, number: int) -> SideBySide:
        """That game under both rule sets."""
        return SideBySide(self.a.game(number), self.b.game(number))

    def figure(self, metric: str | None = None, **options: Any) -> Any:
        """The effects with their intervals; or, given a metric, each game's value of it."""
        return as_figure(self._spec(metric=metric, **options))

    def _spec(self, metric: str | None = None) -> Spec:
        scores = [run._scores for run in self._runs]
        if metric is None:
            spec = _forest(self)
        else:
            spec = games_spec(scores, "ab", named(all_metrics(scores), metric))
        return with_method(spec, self._title(), scores, self.a._job.bots)

    def save(self, folder: PathLike, *, replace: bool = False) -> Path:
        """Write `effects.csv`, and the two runs in the folders `a` and `b`.

        A folder that holds other runs is refused, unless `replace` is true.
        """
        from explorer.lab.running.folders import save

        stores = {name: run._store for name, run in zip("ab", self._runs, strict=True)}
        summary = "effects.csv", self.effects.reset_index()
        return save(stores, folder, replace=replace, summary=summary)

    @property
    def _runs(self) -> Sequence[Run]:
        return self.a, self.b

    @cached_property
    def _effects(self) -> dict[str, Effect]:
        a, b = self.a._scores, self.b._scores
        metrics, effects = all_metrics([a, b]), {}
        for headline, part in _PARTS_OF_ALPHA.items():
            family = [metric for metric in metrics.values() if metric.headline == headline]
            columns = [(a.values(metric), b.values(metric), metric.share) for metric in family]
            changes = [difference(*each) for each in columns]
            adjusted = holm([change.p / part for change in changes])
            level = ALPHA * part / max(sum(not isnan(p) for p in adjusted), 1)
            for metric, both, change, p in zip(family, columns, changes, adjusted, strict=True):
                sides = a.estimate(metric), b.estimate(metric)
                reach = detectable(change.error, level)
                effects[metric.name] = Effect(metric, *sides, change, p, reach, spread(*both))
        return effects

    def _finding(self) -> str:
        clear = [e for e in self._effects.values() if e.clear]
        if not clear:
            return f"There is no clear change in any of the {len(self._effects)} metrics."
        telling = [e for e in clear if e.metric.name != "turns"] or clear
        main = ([e for e in telling if e.metric.headline] or telling)[:_NAMED_IN_A_VERDICT]
        named = [f"{e.metric.label} {e.route} ({e.size})" for e in main]
        more = len(clear) - len(main)
        named += [f"and {counted(more, 'other metric')}"] * bool(more)
        return f"What changed clearly: {'; '.join(named)}."

    def _reach(self) -> str:
        watched = {
            "rounds": " rounds in a game's length",
            "win_seat_0": " in the first seat's wins",
        }
        sizes = [
            e.metric.shown_size(min(e.detectable, 1) if e.metric.share else e.detectable) + words
            for name, words in watched.items()
            if (e := self._effects.get(name)) and not e.clear and e.detectable > 0
        ]
        if not sizes:
            return ""
        return (
            f"This many games would usually detect a change of {listed(sizes, 'or of')}; "
            "a smaller one could go unseen."
        )

    def _censoring(self) -> str:
        counts = [run._scores.unfinished for run in self._runs]
        limits = [run.rules.params["max_rounds"] for run in self._runs]
        if not any(counts):
            return ""
        if limits[0] != limits[1]:
            return (
                f"The round limits differ ({limits[0]} and {limits[1]}) and some games reached "
                "them, so the lengths are not comparable."
            )
        return (
            f"Unfinished games count as {limits[0]} rounds and as nobody's win, "
            "so the true lengths are greater."
        )

    def _title(self) -> str:
        changes = differences(self.a.rules, self.b.rules)
        if self.a.rules.name != self.b.rules.name:
            return changes[0]
        return f"{title_of(self.a.rules)}: {listed(changes) or 'the same rules on both sides'}"

    def _sentences(self) -> list[str]:
        def both(a: object, b: object) -> str:
            return str(a) if a == b else f"{a} against {b}"

        a, b = self._runs
        games = f"{len(a):,} games each" if len(a) == len(b) else f"{len(a):,} and {len(b):,} games"
        method = (
            f"{games}, played by {both(a._job.bots, b._job.bots)}, seed {both(a.seed, b.seed)}. "
            f"Unfinished: {a._scores.unfinished:,} and {b._scores.unfinished:,}."
        )
        return [self._title(), method, self.verdict]

    def _shown(self) -> list[Effect]:
        """The main metrics, and any other that changed."""
        effects = self._effects.values()
        return [e for e in effects if e.metric.headline or e.metric.group == TALLIES or e.clear]

    def _rows(self) -> list[Sequence[str]]:
        rows = [(e.metric.label, e.route, e.size, e.reading) for e in self._shown()]
        return [("Metric", "a → b", "Change, 95%", "Verdict"), *rows]


def compare(
    a: RuleSet | Run,
    b: RuleSet | Run,
    games: int = 1000,
    players: Players = None,
    seed: int | tuple[int, int] | None = 1,
    workers: int | None = None,
    *,
    rotate: bool = False,
    metrics: Metrics = None,
    out: PathLike | None = None,
    client: Any = None,
    cache: bool = True,
    progress: bool = True,
) -> Comparison:
    """Play so many games under each of two rule sets, or take two finished runs, and compare.

    `seed` may be a pair, one for each side. The other arguments are those of `simulate`.
    """
    if isinstance(a, Run) and isinstance(b, Run):
        return Comparison(a, b)
    if isinstance(a, Run) or isinstance(b, Run):
        raise RulesError("Compare two rule sets or two runs, not one of each.")
    seeds = seed if isinstance(seed, tuple | list) else [checked_seed(seed)] * 2
    if len(seeds) != 2:
        raise RulesError(f"seed must be a number, or a pair of them, not {seed!r}.")
    players = checked_rules(a).design.default_seats if players is None else players
    first = new_job(a, players, seeds[0], rotate, metrics)
    jobs = first, new_job(b, players, seeds[1], rotate, first.metrics)
    games, executor = checked_games(games, 2), executor_for(workers, client)
    stores = [
        open_store(job, games, None if out is None else as_path(out) / name, cache)
        for name, job in zip("ab", jobs, strict=True)
    ]
    comparison = Comparison(*play_runs(stores, executor, progress))
    if out is not None:
        from explorer.lab.running.folders import write_csv

        write_csv(comparison.effects.reset_index(), as_path(out) / "effects.csv")
    return comparison


def _forest(comparison: Comparison) -> Spec:
    """The metrics have different units, so each change is drawn against its own spread."""
    effects = comparison._shown()
    traces = []
    kinds = ((True, "Clear change", ORANGE, "diamond"), (False, "No clear change", BLUE, "circle"))
    for clear, name, colour, symbol in kinds:
        rows = [row for row, effect in enumerate(effects) if effect.clear == clear]
        scaled = [effects[row].scaled for row in rows]
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": name,
                "x": finite([each.value for each in scaled]),
                "y": rows,
                "error_x": error_bars(scaled, colour),
                "marker": {"color": colour, "symbol": symbol, "size": 10},
                "hovertext": [text(effects[row].size) for row in rows],
                "hoverinfo": "text",
            }
        )
    labels = [f"{text(each.metric.label)}   <b>{text(each.route)}</b>" for each in effects]
    return chart(
        traces,
        "Change, in standard deviations between games",
        showlegend=True,
        height=170 + 22 * len(effects),
        xaxis={"zeroline": True, "zerolinecolor": GREY},
        yaxis={"tickvals": list(range(len(effects))), "ticktext": labels}
        | {"range": [len(effects) - 0.5, -0.5]},
    )
