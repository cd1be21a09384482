"""What a change of rules does: each metric's difference, and a verdict in plain words."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

from explorer.core.errors import RulesError
from explorer.core.files import PathLike, as_path
from explorer.core.params import as_whole
from explorer.core.rules import checked_rules
from explorer.core.seating import THINKER, Player, Players, labels
from explorer.core.words import listed
from explorer.draw.spec import GREY, Spec, as_figure, chart, text
from explorer.lab.charts.runs import effect_dots, games_spec, with_method
from explorer.lab.pairs import SideBySide
from explorer.lab.reports import Report, censoring, differences, method, title_of
from explorer.lab.run import Run
from explorer.lab.running.executors import executor_for
from explorer.lab.running.job import Metrics, checked_games, checked_seed, new_job
from explorer.lab.simulation import open_store, play_runs
from explorer.lab.statistics.effects import Effect, Effects, effects_of, finding, identical
from explorer.lab.statistics.options import options_taken
from explorer.lab.statistics.scores import TALLIES, all_metrics, named
from explorer.lab.styles import Styles, in_style, style_of, usual_styles
from explorer.lab.variants import MOST_VARIANTS, Variants
from explorer.record.ruleset import RuleSet

if TYPE_CHECKING:
    import pandas as pd


class Comparison(Report):
    """Two runs, `a` and `b`. Every difference is b less a."""

    def __init__(self, a: Run, b: Run) -> None:
        self.a, self.b, self._baseline = a, b, a.rules
        self._styles: Styles | None = None
        self._workers: int | None = None  # these three are how more games would be played
        self._cache = self._progress = True

    @cached_property
    def effects(self) -> pd.DataFrame:
        """A row for each metric: both values, their difference and its 95% interval.

        `p` allows for the number of metrics, and `clear` is `p < 0.05`. `detectable` is the true
        change that so many games would find four times in five, and infinite if they are too few.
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
        """What changed, and how large a change could have been missed.

        After `across_styles`, it also says whether that depends on how people play.
        """
        styles = self._styles.verdict if self._styles else ""
        options = options_taken(self.b._scores.choices or self.a._scores.choices)
        sentences = finding(self._effects), styles, *options, self._reach(), censoring(self._runs)
        return " ".join(filter(None, sentences))

    def across_styles(
        self,
        styles: Player | Sequence[Player] | None = None,
        games: int | None = None,
        *,
        thinker: bool = False,
        workers: int | None = None,
        client: Any = None,
        progress: bool | None = None,
    ) -> pd.DataFrame:
        """The same comparison with each other style of bot in every seat: a row a metric and style.

        `styles` names the bots, by default all but `random` and `thinker`, which is slow. `finding`
        says whether a metric's change "holds", "depends on style" or is "not settled".
        """
        jobs = [run._job for run in self._runs]
        if len({style_of(job) for job in jobs}) > 1:
            raise RulesError(
                "These two runs differ in their bots, so no other can stand in for both."
            )
        given = usual_styles(jobs) if styles is None else styles
        chosen = [given] if isinstance(given, str) or not isinstance(given, Sequence) else given
        chosen = [*chosen, *[THINKER] * thinker]
        tried = dict(zip(labels(chosen), chosen, strict=True))
        tried.pop(style_of(jobs[0]), None)
        games = checked_games(max(min(map(len, self._runs)), 2) if games is None else games, 2)
        others = [in_style(job, style) for style in tried.values() for job in jobs]
        executor = executor_for(workers or (None if client else self._workers), client)
        stores = [open_store(job, games, None, self._cache) for job in others]
        runs = play_runs(stores, executor, self._progress if progress is None else progress)
        pairs = zip(tried, runs[::2], runs[1::2], strict=True)
        effects = {name: Comparison(a, b)._effects for name, a, b in pairs}
        self._styles = Styles({style_of(jobs[0]): self._effects, **effects})
        return self._styles.table()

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

    def _write_table(self, folder: PathLike) -> Path:
        from explorer.lab.running.exports import write_csv

        return write_csv(self.effects.reset_index(), as_path(folder) / "effects.csv").parent

    @property
    def _runs(self) -> Sequence[Run]:
        return self.a, self.b

    @cached_property
    def _effects(self) -> Effects:
        return effects_of(self.a._scores, self.b._scores)[0]

    def _reach(self) -> str:
        watched = {
            "rounds": " rounds in a game's length",
            "win_seat_0": " in the first seat's wins",
        }
        sizes = [
            e.metric.shown_size(e.detectable) + words
            for name, words in watched.items()
            if (e := self._effects.get(name)) and not e.clear and 0 < e.detectable < inf
        ]
        if not sizes or identical(self._effects):
            return ""
        return (
            f"This many games would usually detect a change of {listed(sizes, 'or of')}; "
            "a smaller one could go unseen."
        )

    def _title(self) -> str:
        changes = differences(self.a.rules, self.b.rules)
        if self.a.rules.name != self.b.rules.name:
            return changes[0]
        a, b = self.a.rules, self.b.rules
        names = title_of(a) if a.title == b.title else f"{a.title} → {b.title}"
        return f"{names}: {listed(changes) or 'the same rules on both sides'}"

    def _sentences(self) -> list[str]:
        sentences = [self._title(), method(self._runs), self.verdict]
        jobs = [run._job for run in self._runs]
        if not self._styles and usual_styles(jobs) and style_of(jobs[0]) == style_of(jobs[1]):
            sentences.append("Whether it depends on how people play: ask .across_styles().")
        return sentences

    def _shown(self) -> list[Effect]:
        """The main metrics, and any other that changed."""
        effects = [
            e for e in self._effects.values() if e.a.games or e.b.games or e.metric.name == "rounds"
        ]
        return [e for e in effects if e.metric.headline or e.metric.group == TALLIES or e.clear]

    def _rows(self) -> list[Sequence[str]]:
        rows = [(e.metric.label, e.route, e.size, e.reading) for e in self._shown()]
        return [("Metric", "a → b", "Change, 95%", "Verdict"), *rows]


Side = RuleSet | Run


def compare(
    a: Side | Sequence[Side],
    b: Side | int | None = None,
    games: int = 1000,
    players: Players = None,
    seed: int | Sequence[int] | None = 1,
    workers: int | None = None,
    *,
    rotate: bool = False,
    metrics: Metrics = None,
    out: PathLike | None = None,
    client: Any = None,
    cache: bool = True,
    progress: bool = True,
) -> Any:
    """Play so many games under each of two rule sets, or take two finished runs, and compare.

    Given a list, it compares each version with the first: `compare([a, b, c], games=200)`.
    `seed` may have one for each side. The other arguments are those of `simulate`.
    """
    several = isinstance(a, list | tuple)
    if several and (count := as_whole(b)):
        games, b = count, None
    if several != (b is None) or isinstance(games, RuleSet | Run):
        raise RulesError("Compare two rule sets, compare(a, b), or a list, compare([a, b, c]).")
    sides: list[Any] = list(a) if isinstance(a, list | tuple) else [a, b]
    if not 2 <= len(sides) <= MOST_VARIANTS:
        raise RulesError(f"Compare 2 to {MOST_VARIANTS} versions, not {len(sides)}.")
    played = {isinstance(side, Run) for side in sides}
    if len(played) > 1:
        raise RulesError("Compare rule sets or runs, not some of each.")
    if played == {False}:
        seeds = seed if isinstance(seed, Sequence) else [checked_seed(seed)] * len(sides)
        if len(seeds) != len(sides):
            raise RulesError(f"seed must be a number, or one for each side, not {seed!r}.")
        players = checked_rules(sides[0]).design.default_seats if players is None else players
        metrics = new_job(sides[0], players, seeds[0], rotate, metrics).metrics
        jobs = [new_job(r, players, s, rotate, metrics) for r, s in zip(sides, seeds, strict=True)]
        games, executor = checked_games(games, 2), executor_for(workers, client)
        folders = map(str, range(1, len(sides) + 1)) if several else "ab"
        stores = [
            open_store(job, games, None if out is None else as_path(out) / name, cache)
            for name, job in zip(folders, jobs, strict=True)
        ]
        sides = play_runs(stores, executor, progress)
    result = Variants(sides) if several else Comparison(*sides)
    if isinstance(result, Comparison):
        result._workers, result._cache, result._progress = workers, cache, progress
    if out is not None and played == {False}:
        result._write_table(out)
    return result


def _forest(comparison: Comparison) -> Spec:
    """The metrics have different units, so each change is drawn against its own spread."""
    effects = comparison._shown()
    sizes = [text(each.size) for each in effects]
    traces = effect_dots([each.scaled for each in effects], effects, hovertext=sizes)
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
