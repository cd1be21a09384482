"""Several versions of a game in one table and one picture."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from math import isfinite, nan
from pathlib import Path
from textwrap import wrap
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.core.errors import unknown
from explorer.core.files import PathLike, as_path
from explorer.core.words import listed
from explorer.draw.spec import GREY, Spec, as_figure, chart, text
from explorer.lab.charts.runs import described, effect_dots, ticks, typical_marks, with_method
from explorer.lab.reports import Report, censoring, differences, interval, method, title_of
from explorer.lab.run import Run
from explorer.lab.statistics.effects import WATCHED, Effects, effects_of, finding
from explorer.lab.statistics.options import options_taken
from explorer.lab.statistics.scores import DRAMA, OWN, Metric, all_metrics, named

if TYPE_CHECKING:
    import pandas as pd

MOST_VARIANTS = 50
_PANELS = 4


class Variants(Report):
    """A run for each version. Every difference is from the first."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self._runs, self._baseline = runs, runs[0].rules
        self.titles = _titles(runs)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each metric and title: its value, and its difference from the first version.

        Both have 95% intervals. `p` allows for the number of metrics and of versions together,
        and `clear` is `p < 0.05`.
        """
        import pandas as pd

        rows = {}
        for name, metric in self._metrics.items():
            for title, run, effects in zip(self.titles, self._runs, self._effects, strict=True):
                e = effects.get(name)
                change = (*e.change[:3], e.p, e.clear) if e else (nan, nan, nan, nan, False)
                rows[name, title] = (*run._scores.estimate(metric), run._scores.unfinished, *change)
        columns = ["value", "low", "high", "games", "unfinished", "difference"]
        columns += ["difference_low", "difference_high", "p", "clear"]
        index = pd.MultiIndex.from_tuples(rows, names=["metric", "title"])
        return pd.DataFrame(list(rows.values()), index, columns)

    @property
    def verdict(self) -> str:
        """How each version differs from the first."""
        return " ".join(self._findings())

    def run(self, title: str) -> Run:
        """The games of one version."""
        if title not in self.titles:
            raise unknown("version", title, self.titles)
        return self._runs[self.titles.index(title)]

    def figure(self, metric: str | Sequence[str] | None = None, **options: Any) -> Any:
        """A panel for each metric, with a row for each version."""
        return as_figure(self._spec(metric=metric, **options))

    def save(self, folder: PathLike, *, replace: bool = False) -> Path:
        """Write `variants.csv`, and the runs in the folders `1`, `2` and so on.

        A folder that holds other runs is refused, unless `replace` is true.
        """
        from explorer.lab.running.folders import save

        stores = {str(number): run._store for number, run in enumerate(self._runs, 1)}
        summary = "variants.csv", self.table.reset_index()
        return save(stores, folder, replace=replace, summary=summary, kin=r"\d{1,3}")

    def _write_table(self, folder: PathLike) -> Path:
        from explorer.lab.running.exports import write_csv

        return write_csv(self.table.reset_index(), as_path(folder) / "variants.csv").parent

    @cached_property
    def _metrics(self) -> dict[str, Metric]:
        return all_metrics(run._scores for run in self._runs)

    @cached_property
    def _effects(self) -> list[Effects]:
        return [{}, *effects_of(*(run._scores for run in self._runs))]

    def _clear(self, row: int, metric: Metric) -> bool:
        return row > 0 and self._effects[row][metric.name].clear

    def _shown(self) -> list[Metric]:
        """The main metrics that vary at all, and any other in which the versions differ."""

        def varies(metric: Metric) -> bool:
            values = np.concatenate([run._scores.values(metric) for run in self._runs])
            return len(np.unique(values[~np.isnan(values)])) > 1

        return [
            metric
            for metric in self._metrics.values()
            if metric.name in WATCHED
            or (metric.headline and varies(metric))
            or any(self._clear(row, metric) for row in range(len(self._runs)))
        ]

    def _findings(self) -> list[str]:
        others = zip(self.titles[1:], self._effects[1:], strict=True)
        found = [f"{title}. {finding(each)}" for title, each in others]
        taken: dict[str, list[str]] = {}  # versions that are played alike share a sentence
        for title, run in zip(self.titles, self._runs, strict=True):
            for sentence in options_taken(run._scores.choices):
                taken.setdefault(sentence, []).append(title)
        for sentence, titles in taken.items():
            where = "every version" if titles == self.titles else listed(titles)
            found.append(f"In {where}: {sentence}")
        return [
            f"Each is set against {self.titles[0]}.",
            *found,
            *filter(None, [censoring(self._runs)]),
        ]

    def _sentences(self) -> list[str]:
        first, *rest = self._findings()
        key = "▲ and ▼ mark a clear difference, allowing for all these tests together."
        return [self._title(), method(self._runs), f"{first} {key}", *rest]

    def _title(self) -> str:
        games = dict.fromkeys(run.rules.design.title for run in self._runs)
        return f"{len(self._runs)} versions of {listed(games)}"

    def _rows(self) -> list[Sequence[str]]:
        def cell(row: int, metric: Metric) -> str:
            found = self._runs[row]._scores.estimate(metric)
            reading = self._effects[row][metric.name].reading if row else ""
            mark = {"up": "▲ ", "down": "▼ "}.get(reading, "")
            return (
                mark
                + metric.shown(found.value)
                + f" ({interval(metric, found)})" * (found.games > 1)
            )

        rows = range(len(self._runs))
        body = [(metric.label, *(cell(row, metric) for row in rows)) for metric in self._shown()]
        return [("Metric, with 95% interval", *self.titles), *body]

    def _panels(self) -> list[Metric]:
        """Length and the first seat, the user's own metrics, and what differs most."""

        def interest(metric: Metric) -> tuple[bool, bool, float, bool]:
            effects = [each[metric.name] for each in self._effects[1:]]
            size = max((abs(each.scaled.value) for each in effects if each.clear), default=0)
            return metric.name in WATCHED, metric.group == OWN, size, metric.group == DRAMA

        main = [m for m in self._shown() if m.headline and m.name != "turns"]
        chosen = sorted(main, key=interest, reverse=True)[:_PANELS]
        return [metric for metric in main if metric in chosen]

    def _spec(self, metric: str | Sequence[str] | None = None) -> Spec:
        names = [metric] if isinstance(metric, str) else metric or ()
        metrics = [named(self._metrics, name) for name in names] or self._panels()
        scores, count = [run._scores for run in self._runs], len(self._runs)
        labels = [[text(line) for line in wrap(title, 28)] for title in self.titles]
        rows = {"tickvals": [*range(count)], "ticktext": [*map("<br>".join, labels)]}
        height = 170 + count * (14 + 16 * max(map(len, labels)))
        yaxis = rows | {"range": [count - 0.5, -0.5], "fixedrange": True}
        spec = chart([], showlegend=True, height=height, yaxis=yaxis, shapes=[])
        shared = spec["layout"]["xaxis"]
        for panel, each in enumerate(metrics):
            found, marks = [run.estimate(each) for run in scores], typical_marks(scores, each)
            axis = str(panel + 1) if panel else ""
            title = {"text": "<br>".join(map(text, wrap(each.label, 22))), "standoff": 6}
            domain = [(panel + 0.06) / len(metrics), (panel + 0.94) / len(metrics)]
            place = {"title": title, "domain": domain, "anchor": "y", "nticks": 5}
            spec["layout"][f"xaxis{axis}"] = shared | place | ticks(each)
            if isfinite(start := found[0].value):
                line = {"type": "line", "xref": f"x{axis}", "x0": start, "x1": start}
                line |= {"yref": "paper", "y0": 0, "y1": 1, "line": {"color": GREY, "dash": "dot"}}
                spec["layout"]["shapes"].append(line)
            effects = [changes.get(each.name) for changes in self._effects]
            hover = [described(each, value) for value in found]
            for trace in effect_dots(found, effects, customdata=marks, hovertext=hover):
                new = all(other["name"] != trace["name"] for other in spec["data"])
                spec["data"].append(trace | {"xaxis": f"x{axis}", "showlegend": new})
        return with_method(spec, self._title(), scores, self._runs[0]._job.bots)


def _titles(runs: Sequence[Run]) -> list[str]:
    """Each version's own title. Those that share one also say how they differ."""
    titles = [run.rules.label.title or title_of(run.rules) for run in runs]
    firsts = [runs[titles.index(title)] for title in titles]
    for index, (first, run) in enumerate(zip(firsts, runs, strict=True)):
        unlike = differences(first.rules, run.rules)
        unlike += [run._job.seated] * (run._job.seated != first._job.seated)
        titles[index] += f" ({listed(unlike)})" if unlike else ""
    unique: dict[str, None] = {}
    for title in titles:
        numbered = (f"{title} ({number})" for number in range(2, len(titles) + 2))
        unique[next(each for each in (title, *numbered) if each not in unique)] = None
    return list(unique)
