"""Every metric at each value of one parameter, or at each pair of values of two."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, product
from math import prod
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from explorer.core.errors import RulesError, unknown
from explorer.core.files import PathLike
from explorer.core.params import Param, Value
from explorer.core.seating import Players
from explorer.core.words import listed, shown
from explorer.draw.spec import BLUE, INK, SEATS, Spec, Trace, chart, text
from explorer.lab.bot_settings import UNBOUNDED, WINS, settings_in, with_settings
from explorer.lab.charts.runs import (
    band,
    described,
    error_bars,
    finite,
    ticks,
    typical_marks,
    with_method,
)
from explorer.lab.reports import interval, title_of
from explorer.lab.run import Run
from explorer.lab.running.job import Job, Metrics, checked_games, new_job
from explorer.lab.series import Means, Series
from explorer.lab.statistics.scores import Metric, named
from explorer.record.ruleset import RuleSet

if TYPE_CHECKING:
    import pandas as pd

MOST_CELLS = 1000
_COLUMNS = ("metric", "value", "low", "high", "games", "unfinished")

Grid = dict[str, list[Value]]


class Sweep(Series):
    """A run for each setting of the parameters."""

    _FILE, _FOLDERS = "sweep.csv", r"\w+=.*"

    def __init__(self, rules: RuleSet, grid: Grid, runs: Sequence[Run]) -> None:
        super().__init__(runs, rules)
        self._grid = grid

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each setting and metric: its value, its 95% interval, and its games."""
        import pandas as pd

        rows = [
            (*cell, name, *run._scores.estimate(metric), run._scores.unfinished)
            for cell, run in zip(self._cells, self._runs, strict=True)
            for name, metric in self._metrics.items()
        ]
        names = [f"{name}_param" if name in _COLUMNS else name for name in self._grid]
        return pd.DataFrame(rows, columns=[*names, *_COLUMNS])

    def run(self, **values: Value) -> Run:
        """The run at one setting: `sweep.run(army_cost=10)`."""
        wanted: Any = tuple(values.get(name) for name in self._grid)
        if values.keys() != self._grid.keys() or wanted not in self._cells:
            raise RulesError(f"This sweep has no run at {values}. It tried {self._grid}.")
        return self._runs[self._cells.index(wanted)]

    def _spec(self, metric: str | Sequence[str] = "rounds") -> Spec:
        """Lines with their bands for one parameter, and a heat map for two."""
        names: Any = metric if isinstance(metric, list | tuple) else [metric]
        metrics = [named(self._metrics, name) for name in names]
        if not metrics or (len(self._grid) == 2 and len(metrics) > 1):
            raise RulesError("Name one metric for a heat map, or one or more for lines.")
        spec = _lines(self, metrics) if len(self._grid) == 1 else _heat_map(self, metrics[0])
        what = metrics[0].label if len(metrics) == 1 else self._baseline.design.title
        title = f"{what}, by {listed(self._titles)}{' (stopped early)' * self._partial}"
        return with_method(spec, title, self._scored, self._bots)

    def _folders(self) -> list[str]:
        return _folder_names(self._grid)

    def _summary(self) -> pd.DataFrame:
        return self.table

    @cached_property
    def _cells(self) -> list[tuple[Value, ...]]:
        return list(product(*self._grid.values()))

    @property
    def _titles(self) -> list[str]:
        declared = self._baseline.design.params
        return [declared[n].title if n in declared else f"the bot's {n}" for n in self._grid]

    @property
    def _bots(self) -> str:
        """Who played, without the values of a setting that is swept."""
        bots = max((run._job.bots for run in self._runs), key=len)
        for name in self._grid.keys() - self._baseline.params.keys():
            bots = re.sub(rf"\b{name}=[^,)]+", f"{name}=…", bots)
        return bots

    def _sentences(self) -> list[str]:
        job, sizes = self._runs[0]._job, sorted({run._scores.games for run in self._runs})
        games = f"{sizes[0]:,}" if len(sizes) == 1 else f"{sizes[0]:,} to {sizes[-1]:,}"
        unfinished = sum(run._scores.unfinished for run in self._runs)
        caveat = ", which count at the round limit and as nobody's win" * bool(unfinished)
        return [
            f"{title_of(self._baseline)}, by {listed(self._titles)}",
            f"{games} games a setting, played by {self._bots}, seed {job.seed}; "
            f"{unfinished:,} unfinished{caveat}.",
            *[f"It was stopped after {self._played}."] * self._partial,
        ]

    @property
    def _partial(self) -> bool:
        return any(run._scores.games < run._store.stop for run in self._runs)

    @property
    def _played(self) -> str:
        done = sum(run._scores.games for run in self._runs)
        return f"{done:,} of {sum(run._store.stop for run in self._runs):,} games"

    def _rows(self) -> list[Sequence[str]]:
        metrics = [
            self._metrics[name] for name in ("rounds", WINS, "win_seat_0") if name in self._metrics
        ]
        headings = [text for metric in metrics for text in (metric.label, "95% interval")]
        rows: list[Sequence[str]] = [(*self._titles, *headings, "Unfinished")]
        for cell, run in zip(self._cells, self._runs, strict=True):
            found = [(metric, run._scores.estimate(metric)) for metric in metrics]
            cells = [text for m, each in found for text in (m.shown(each.value), interval(m, each))]
            rows.append((*map(shown, cell), *cells, f"{run._scores.unfinished:,}"))
        return rows


def sweep(
    rules: RuleSet,
    vary: Mapping[str, Iterable[Value]],
    games: int = 500,
    players: Players = None,
    seed: int | None = 1,
    workers: int | None = None,
    *,
    rotate: bool = False,
    metrics: Metrics = None,
    out: PathLike | None = None,
    client: Any = None,
    cache: bool = True,
    progress: bool = True,
) -> Sweep:
    """Play so many games at each setting: `sweep(rules, {"army_cost": [5, 10, 20]})`.

    A name can also be a bot's setting. It is set on the players that were given it, or else on the
    first that has it, and the metric `bot_wins` follows them. The rest is as for `simulate`.
    """
    job = new_job(rules, players, seed, rotate, metrics)
    grid, games = checked_grid(job, vary), checked_games(games)
    jobs = dict(zip(_folder_names(grid), grid_jobs(job, grid), strict=True))
    result = Sweep(job.rules, grid, Means(workers, client, cache, progress).play(jobs, games, out))
    if out is not None:
        result._write_summary(out)
    return result


def grid_jobs(job: Job, grid: Grid) -> list[Job]:
    jobs = []
    for cell in product(*grid.values()):
        values = dict(zip(grid, cell, strict=True))
        settings = {name: values.pop(name) for name in grid if name not in job.rules.params}
        jobs.append(with_settings(job.at(values), settings) if settings else job.at(values))
    return jobs


def checked_grid(job: Job, vary: Mapping[str, Iterable[Value]]) -> Grid:
    if not isinstance(vary, Mapping) or len(vary) not in (1, 2):
        raise RulesError(
            f"Sweep one or two parameters, as in {{'max_rounds': [10, 20, 40]}}, not {vary!r}."
        )
    grid = {
        name: checked_values(job.rules, name, values, settings_in(job))
        for name, values in vary.items()
    }
    if prod(map(len, grid.values())) > MOST_CELLS:
        raise RulesError(f"A sweep can have {MOST_CELLS:,} settings at most. Try fewer values.")
    return grid


def checked_values(
    rules: RuleSet, name: str, values: Iterable[Value], settings: Mapping[str, Param] | None = None
) -> list[Value]:
    declared = {**rules.design.params, **(settings or {})}
    if name not in declared:
        raise unknown("parameter", name, declared)
    many = isinstance(values, Iterable) and not isinstance(values, str)
    given = list(islice(values, MOST_CELLS + 1)) if many else []
    if not given:
        raise RulesError(f"{name} needs a list of values to try, not {values!r}.")
    param = declared[name]
    if param.high == UNBOUNDED and type(param.default) is int and float in map(type, given):
        param = replace(param, default=0.0)  # an attribute that merely began as a whole number
    return list(dict.fromkeys(map(param.check, given)))


def _folder_names(grid: Grid) -> list[str]:
    parts = ([f"{name}={quote(str(value), safe='')}" for value in grid[name]] for name in grid)
    return [*map(",".join, product(*parts))]


def _hover(sweep: Sweep, cell: int, metric: Metric) -> str:
    scores = sweep._runs[cell]._scores
    setting = map("{} {}".format, sweep._titles, map(shown, sweep._cells[cell]))
    return (
        f"{text(', '.join(setting))}<br>{described(metric, scores.estimate(metric))}<br>"
        f"{scores.games:,} games, {scores.unfinished:,} unfinished"
    )


def _lines(sweep: Sweep, metrics: Sequence[Metric]) -> Spec:
    values: list[Any] = next(iter(sweep._grid.values()))
    numeric = not isinstance(values[0], bool | str)
    cells = sorted(range(len(values)), key=values.__getitem__ if numeric else int)
    x = [values[cell] if numeric else text(shown(values[cell])) for cell in cells]
    scored, traces = sweep._scored, list[Trace]()
    for index, metric in enumerate(metrics):
        style = SEATS[index % len(SEATS)]
        found = [scored[cell].estimate(metric) for cell in cells]
        marks = typical_marks(scored, metric)
        line = {
            "type": "scatter",
            "mode": "lines+markers" if numeric else "markers",
            "name": text(metric.label),
            "x": x,
            "y": finite([each.value for each in found]),
            "customdata": [marks[cell] for cell in cells],
            "marker": {"color": style.colour, "symbol": style.symbol, "size": 10},
            "hovertext": [_hover(sweep, cell, metric) for cell in cells],
            "hoverinfo": "text",
        }
        if numeric:
            traces += [band(x, found, style.colour), line]
        else:  # nothing lies between two choices, so no line joins them
            traces.append(line | {"error_y": error_bars(found, style.colour)})
    spacing = {"tickvals": x} if len(x) <= 12 else {}
    return chart(
        traces,
        text(sweep._titles[0]),
        text(metrics[0].label) if len(metrics) == 1 else "",
        showlegend=len(metrics) > 1,
        xaxis=spacing if numeric else {"type": "category"},
        yaxis=ticks(metrics[0]) if all(each.share for each in metrics) else {},
    )


def _heat_map(sweep: Sweep, metric: Metric) -> Spec:
    across, up = ([text(shown(value)) for value in values] for values in sweep._grid.values())
    rows = [range(row, len(sweep._cells), len(up)) for row in range(len(up))]
    means = [run._scores.estimate(metric).value for run in sweep._runs]
    marks = typical_marks(sweep._scored, metric)
    cells = {
        "type": "heatmap",
        "x": across,
        "y": up,
        "z": [finite([means[cell] for cell in row]) for row in rows],
        "text": [[text(metric.shown(means[cell])) for cell in row] for row in rows],
        "texttemplate": "%{text}" if max(len(across), len(up)) <= 15 else "",
        "textfont": {"color": INK},
        "customdata": [[marks[cell] for cell in row] for row in rows],
        "hovertext": [[_hover(sweep, cell, metric) for cell in row] for row in rows],
        "hoverinfo": "text",
        "colorscale": [[0, "#f2f7fb"], [1, BLUE]],
        "colorbar": {"thickness": 12} | ticks(metric),
    }
    axis = {"type": "category", "showgrid": False}
    return chart([cells], text(sweep._titles[0]), text(sweep._titles[1]), xaxis=axis, yaxis=axis)
