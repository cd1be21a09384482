"""What a change of rules does: each metric's difference, and a verdict in plain words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Any

from explorer.core.errors import RulesError
from explorer.core.files import PathLike
from explorer.core.params import as_whole
from explorer.core.rules import checked_rules
from explorer.core.seating import Players
from explorer.core.words import listed
from explorer.draw.spec import GREY, Spec, chart, text
from explorer.lab.charts.runs import effect_dots, games_spec, with_method
from explorer.lab.pairs import SideBySide
from explorer.lab.reports import differences, title_of
from explorer.lab.run import Run
from explorer.lab.running.job import Metrics, checked_games, checked_seed, new_job
from explorer.lab.series import Means
from explorer.lab.statistics.effects import FIGURES, Effect, Effects, effects_of, finding, identical
from explorer.lab.statistics.scores import TALLIES, named
from explorer.lab.styles import Contrast, Styles
from explorer.lab.variants import MOST_VARIANTS, Variants, numbered
from explorer.record.ruleset import RuleSet

if TYPE_CHECKING:
    import pandas as pd


class Comparison(Contrast):
    """Two runs, `a` and `b`. Every difference is b less a."""

    _FILE = "effects.csv"

    def __init__(self, a: Run, b: Run) -> None:
        super().__init__([a, b], a.rules)
        self.a, self.b = a, b
        self._styles: Styles | None = None

    @cached_property
    def effects(self) -> pd.DataFrame:
        """A row for each metric: both values, their difference and its 95% interval.

        `p` allows for the number of metrics, and `clear` is `p < 0.05`. `detectable` is the true
        change that so many games would find four times in five, and infinite if they are too few.
        """
        import pandas as pd

        rows = {
            name: (*e.figures, e.detectable, e.metric.meaning) for name, e in self._effects.items()
        }
        columns = [*FIGURES, "detectable", "meaning"]
        return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("metric")

    @property
    def verdict(self) -> str:
        """What changed, and how large a change could have been missed.

        After `across_styles`, it also says whether that depends on how people play.
        """
        styles = self._styles.verdict if self._styles else ""
        options = self.b._options_taken() or self.a._options_taken()
        sentences = finding(self._effects), styles, *options, self._reach(), self._censoring()
        return " ".join(filter(None, sentences))

    def _judge_styles(self, played: Mapping[str, Sequence[Run]]) -> pd.DataFrame:
        self._styles = Styles({style: Comparison(*runs)._effects for style, runs in played.items()})
        return self._styles.table()

    def game(self, number: int) -> SideBySide:
        """That game under both rule sets."""
        return SideBySide(self.a.game(number), self.b.game(number))

    def _spec(self, metric: str | None = None) -> Spec:
        """The effects with their intervals; or, given a metric, each game's value of it."""
        if metric is None:
            spec = _forest(self)
        else:
            spec = games_spec(self._scored, "ab", named(self._metrics, metric))
        return with_method(spec, self._title(), self._scored, self.a._job.bots)

    def _folders(self) -> str:
        return "ab"

    def _summary(self) -> pd.DataFrame:
        return self.effects.reset_index()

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
        return [self._title(), self._method(), self.verdict, *([] if self._styles else self._tip())]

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
    played = isinstance(sides[0], Run)
    if any(isinstance(side, Run) != played for side in sides):
        raise RulesError("Compare rule sets or runs, not some of each.")
    if not played:
        seeds = seed if isinstance(seed, Sequence) else [checked_seed(seed)] * len(sides)
        if len(seeds) != len(sides):
            raise RulesError(f"seed must be a number, or one for each side, not {seed!r}.")
        players = checked_rules(sides[0]).design.default_seats if players is None else players
        metrics = new_job(sides[0], players, seeds[0], rotate, metrics).metrics
        jobs = [new_job(r, players, s, rotate, metrics) for r, s in zip(sides, seeds, strict=True)]
        folders = numbered(sides) if several else "ab"
        means = Means(workers, client, cache, progress)
        sides = means.play(dict(zip(folders, jobs, strict=True)), checked_games(games, 2), out)
    result = Variants(sides) if several else Comparison(*sides)
    result._means = Means(workers, None, cache, progress)  # a cluster may have closed by then
    if out is not None:
        (result.save if played else result._write_summary)(out)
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
