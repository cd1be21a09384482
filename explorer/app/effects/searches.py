"""Pages that play many settings of the rules: a sweep, a ranking, and a search for values."""

from collections.abc import Callable
from typing import Any, ClassVar

import ipywidgets as w

from explorer.app import kit
from explorer.app.effects.feed import Reports
from explorer.app.effects.pages import BLANK, WorkingPage, metric_options, offer, untitled
from explorer.app.plot import Plot
from explorer.app.session import Session
from explorer.core.errors import RulesError
from explorer.core.params import Value
from explorer.lab.charts.runs import marked_game
from explorer.lab.run import Run
from explorer.lab.running import live
from explorer.lab.running.executors import Executor
from explorer.lab.running.job import Job, new_job
from explorer.lab.screening import Sensitivity, all_names, screen
from explorer.lab.search import Search
from explorer.lab.spans import Steps, checked_spans, playable
from explorer.lab.statistics.scores import Metric, Scores, all_metrics
from explorer.lab.sweeps import Sweep, grid_jobs
from explorer.lab.tuning import Tuning, tuned
from explorer.record.ruleset import RuleSet

_SWEEP_POINTS = (7, 4)  # a side, with one parameter and with two


class SearchPage(WorkingPage[Any]):
    """Waits to be started, since its work takes a while. A report is progress, or a result."""

    invitation: ClassVar[str]
    hint: ClassVar[str] = ""

    def __init__(self, session: Session, games: list[int], *inputs: Any) -> None:
        super().__init__(session)
        self._result: Any = None
        self._metric = kit.watch(session, w.Dropdown(description="Metric"), self._metric_chosen)
        self._games = kit.dropdown((f"{count:,} games", count) for count in games)
        self._plot = Plot(on_click=session.action(self._open))
        buttons = (
            kit.button(session, "Run", self._run, True),
            kit.button(session, "Stop", self._halt),
        )
        self._inputs = kit.row(*inputs, self._metric, self._games, *buttons, css="rx-inputs")
        self.widget = kit.column(self._inputs, self._note, kit.row(self._plot, css="rx-charts"))
        self._clear()

    def update(self) -> None:
        offer(self._metric, metric_options(self._metrics()))

    def _metrics(self) -> dict[str, Metric]:
        runs = self._study.findings.runs if self._study.findings else []
        scores = [run._scores for run in (*runs, *getattr(self._result, "_runs", ()))]
        return all_metrics(scores or [Scores(self._study.rules.design, {})])

    def _subject(self) -> object:
        return self._study.rules, self._study.bots

    def _run(self) -> None:
        self._start(self._work(new_job(self._study.rules, self._study.bots, live.SEED)))

    def _work(self, job: Job) -> Callable[[Executor], Reports[Any]]:
        raise NotImplementedError

    def _halt(self) -> None:
        self._feed.stop()
        if self._result is None:
            self._clear()

    def _clear(self) -> None:
        self._result = None
        self._say(self.invitation)
        self._plot.show(BLANK)

    def _show(self, report: Any) -> None:
        if isinstance(report, str):
            self._say(report)
        else:
            self._result = report
            self._say(*report._sentences()[1:], self.hint)
            self._draw()

    def _draw(self) -> None:
        raise NotImplementedError

    def _metric_chosen(self, name: str) -> None:
        self.stop()
        self._clear()

    def _open(self, point: Any) -> None:
        if self._result and (place := marked_game(point)):
            run: Run = self._result._runs[place[0]]
            self._session.open(run.game(place[1]), self._session.baseline)
            self._session.publish("board")
            self._session.say(f"This is simulated game {place[1]}, a typical one at that setting.")


def _with_progress(steps: Steps[Any], most: int) -> Reports[Any]:
    result = []

    def counted() -> Steps[None]:
        result.append((yield from steps))

    for played in live.paced(counted()):
        yield None if played is None else f"Played {played:,} of at most {most:,} games…"
    yield result[0]


def _rule_menu(rules: RuleSet, label: str, optional: bool = False) -> Any:
    declared = rules.design.params
    names = dict.fromkeys([*rules.design.featured, *all_names(rules)])
    options = [(declared[name].title, name) for name in names if name in all_names(rules)]
    return kit.dropdown([("Nothing else", "")] * optional + options, label=label)


class SweepPage(SearchPage):
    title = "Sweep"
    hint = "Click a point to watch a typical game."
    invitation = (
        "Run plays the rules at several values of one rule, or of two, and charts a metric."
    )

    def __init__(self, session: Session) -> None:
        self._rules = _rule_menu(session.rules, "Vary"), _rule_menu(session.rules, "and", True)
        super().__init__(session, [50, 200, 1000], *self._rules)

    def _work(self, job: Job) -> Callable[[Executor], Reports[Any]]:
        names = list(dict.fromkeys(menu.value for menu in self._rules if menu.value))
        grid = {name: _around(job, name, _SWEEP_POINTS[len(names) - 1]) for name in names}
        jobs, games = grid_jobs(job, grid), self._games.value

        def work(executor: Executor) -> Reports[Sweep]:
            stores = [live.LiveStore(each, games) for each in jobs]
            for runs in live.stream(stores, executor, float("inf")):
                yield Sweep(job.rules, grid, runs) if runs else None

        return work

    def _draw(self) -> None:
        name = self._metric.value if self._metric.value in self._result._metrics else "rounds"
        self._plot.show(untitled(self._result._spec(metric=name)))

    def _metric_chosen(self, name: str) -> None:
        if self._result:  # a sweep has every metric already
            self._draw()


def _around(job: Job, name: str, points: int) -> list[Value]:
    """Every choice, or values from half to double the present one."""
    span = checked_spans(job.rules, [name], nearby=False)[name]
    values = list(span.choices)
    if not values:
        size = abs(span.now) or (span.high - span.low) / 10
        low, high = max(span.low, span.now - size / 2), min(span.high, span.now + size)
        inner = (span.nearest(low + (high - low) * i / (points - 1)) for i in range(points))
        values = sorted({span.now, *inner})
    return [value for value in values if playable(job, {name: value})]


class RankingPage(SearchPage):
    title = "What matters"
    invitation = "Run varies every rule at once, and ranks the rules by their effect on a metric."

    def __init__(self, session: Session) -> None:
        super().__init__(session, [1000, 4000, 16000])

    def _work(self, job: Job) -> Callable[[Executor], Reports[Sensitivity]]:
        spans = checked_spans(job.rules, all_names(job.rules, len(job.players)), nearby=True)
        metric, games = self._metric.value, self._games.value
        return lambda executor: _with_progress(screen(job, metric, spans, games, executor), games)

    def _draw(self) -> None:
        self._plot.show(untitled(self._result._spec()))


class TuningPage(SearchPage):
    title = "Find values"
    invitation = (
        "Run looks for the smallest change that brings a metric to your target. "
        "Give a share in per cent."
    )

    def __init__(self, session: Session) -> None:
        self._rules = _rule_menu(session.rules, "Vary"), _rule_menu(session.rules, "and", True)
        self._target = kit.styled(w.FloatText(15, description="Target"), "rx-target")
        self._use = kit.button(session, "Use these values", self._apply, True)
        super().__init__(session, [40, 100, 400], *self._rules)
        *before, games, run, stop = self._inputs.children
        self._inputs.children = (*before, self._target, games, run, stop, self._use)

    def _work(self, job: Job) -> Callable[[Executor], Reports[Tuning]]:
        metric, target = self._metrics()[self._metric.value], self._target.value
        if metric.share and not 0 <= target <= 100:
            raise RulesError(f"“{metric.label}” is a share, so its target lies from 0 to 100.")
        names = [menu.value for menu in self._rules if menu.value]
        search = Search(job, checked_spans(job.rules, names, nearby=False), self._games.value, 20)
        targets = {metric.name: target / 100 if metric.share else target}
        return lambda executor: _with_progress(tuned(search, targets, executor), search.most_games)

    def _draw(self) -> None:
        self._plot.show(untitled(self._result._spec()))
        kit.show(self._use, bool(self._result.changes))

    def _clear(self) -> None:
        super()._clear()
        kit.show(self._use, False)

    def _apply(self) -> None:
        self._session.set_rules(self._result.rules)
