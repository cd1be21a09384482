"""Several versions of a game in one table and one picture."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Sized
from functools import cached_property
from math import isfinite, nan
from textwrap import wrap
from typing import TYPE_CHECKING

import numpy as np

from explorer.core.errors import unknown
from explorer.core.words import listed
from explorer.draw.spec import GREY, Spec, chart, text
from explorer.lab.charts.runs import described, effect_dots, ticks, typical_marks, with_method
from explorer.lab.reports import differences, interval, title_of
from explorer.lab.run import Run
from explorer.lab.statistics.effects import WATCHED, Effects, effects_of, finding
from explorer.lab.statistics.scores import DRAMA, OWN, Metric, named
from explorer.lab.styles import Contrast, Styles

if TYPE_CHECKING:
    import pandas as pd

MOST_VARIANTS = 50
_PANELS = 4


def numbered(versions: Sized) -> list[str]:
    """The names of their folders."""
    return [str(number + 1) for number in range(len(versions))]


class Variants(Contrast):
    """A run for each version. Every difference is from the first."""

    _FILE, _FOLDERS = "variants.csv", r"\d{1,3}"

    def __init__(self, runs: Sequence[Run]) -> None:
        super().__init__(runs, runs[0].rules)
        self.titles = _titles(runs)
        self._styles: dict[str, Styles] = {}  # by title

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

    def _folders(self) -> list[str]:
        return numbered(self._runs)

    def _summary(self) -> pd.DataFrame:
        return self.table.reset_index()

    def _judge_styles(self, played: Mapping[str, Sequence[Run]]) -> pd.DataFrame:
        import pandas as pd

        effects = {style: Variants(runs)._effects for style, runs in played.items()}
        self._styles = {
            title: Styles({style: each[row] for style, each in effects.items()})
            for row, title in enumerate(self.titles[1:], 1)
        }
        tables = {title: styles.table() for title, styles in self._styles.items()}
        table = pd.concat(tables, names=["title"]).swaplevel("title", "metric")
        return table.loc[table.index.unique("metric")]

    @cached_property
    def _effects(self) -> list[Effects]:
        return [{}, *effects_of(*self._scored)]

    def _clear(self, row: int, metric: Metric) -> bool:
        return row > 0 and self._effects[row][metric.name].clear

    def _shown(self) -> list[Metric]:
        """The main metrics that vary at all, and any other in which the versions differ."""

        def varies(metric: Metric) -> bool:
            values = np.concatenate([scores.values(metric) for scores in self._scored])
            return len(np.unique(values[~np.isnan(values)])) > 1

        return [
            metric
            for metric in self._metrics.values()
            if metric.name in WATCHED
            or (metric.headline and varies(metric))
            or any(self._clear(row, metric) for row in range(len(self._runs)))
        ]

    def _findings(self) -> list[str]:
        found = [f"Each is set against {self.titles[0]}."]
        for title, effects in zip(self.titles[1:], self._effects[1:], strict=True):
            styles = f" {self._styles[title].verdict}" if self._styles else ""
            found.append(f"{title}. {finding(effects)}{styles}")
        taken: dict[str, list[str]] = {}  # versions that are played alike share a sentence
        for title, run in zip(self.titles, self._runs, strict=True):
            for sentence in run._options_taken():
                taken.setdefault(sentence, []).append(title)
        for sentence, titles in taken.items():
            where = "every version" if titles == self.titles else listed(titles)
            found.append(f"In {where}: {sentence}")
        return [*found, *filter(None, [self._censoring()])]

    def _sentences(self) -> list[str]:
        first, *rest = self._findings()
        key = "▲ and ▼ mark a clear difference, allowing for all these tests together."
        return [self._title(), self._method(), f"{first} {key}", *rest]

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
        """A panel for each metric, with a row for each version."""
        names = [metric] if isinstance(metric, str) else metric or ()
        metrics = [named(self._metrics, name) for name in names] or self._panels()
        scores, count = self._scored, len(self._runs)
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
        copies = (f"{title} ({number})" for number in range(2, len(titles) + 2))
        unique[next(each for each in (title, *copies) if each not in unique)] = None
    return list(unique)
