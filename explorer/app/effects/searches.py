"""Pages that play many settings of the rules: a sweep, a ranking, and a search for values."""

from collections.abc import Callable
from typing import Any, ClassVar

import ipywidgets as w

from explorer.app import kit
from explorer.app.effects.feed import Reports
from explorer.app.effects.kept import MOST_KEPT, Kept, recall, remember
from explorer.app.effects.pages import BLANK, WorkingPage, metric_options, untitled
from explorer.app.plot import Plot
from explorer.app.session import Session
from explorer.core.errors import RulesError
from explorer.core.params import Value
from explorer.core.seating import Player, checked_players
from explorer.core.words import listed
from explorer.draw.spec import Spec
from explorer.lab.charts.runs import marked_game
from explorer.lab.reports import differences, title_of
from explorer.lab.run import Run
from explorer.lab.running import live
from explorer.lab.running.executors import Executor
from explorer.lab.running.job import Job, new_job
from explorer.lab.screening import Sensitivity, all_names, screen
from explorer.lab.search import Search, checked_target
from explorer.lab.spans import Steps, checked_spans, playable
from explorer.lab.statistics.scores import Metric, Scores, all_metrics, in_order
from explorer.lab.sweeps import Sweep, grid_jobs
from explorer.lab.tuning import Tuning, tuned
from explorer.record.ruleset import RuleSet

_END = object()
_SWEEP_POINTS = (7, 4)  # a side, with one parameter and with two


class SearchPage(WorkingPage[Any]):
    """Waits to be started, since its work takes a while. A report is progress, or a result.

    Its work goes on whatever becomes of the rules, and the study keeps its results.
    """

    invitation: ClassVar[str]
    hint: ClassVar[str] = ""

    def __init__(self, session: Session, games: list[int], menus: int = 0) -> None:
        super().__init__(session)
        if (key := (self.title, session.rules.name)) not in self._study.kept:
            self._study.kept[key] = recall(session, self.title)
        self._kept: list[Kept] = self._study.kept[key]
        self._shown = self._kept[-1] if self._kept else None
        self._progress, self._failure = "", ""
        self._drawn: object = None
        self._known: dict[str, Metric] = {}  # so that the menu keeps its choice between two studies
        self._rules = [
            self._input(kit.dropdown([], label=each)) for each in ("Vary", "and")[:menus]
        ]
        self._metric = kit.watch(session, w.Dropdown(description="Metric"), lambda _: self._draw())
        self._games = kit.dropdown((f"{count:,} games", count) for count in games)
        self._plot = Plot(on_click=session.action(self._open))
        self._stop = kit.button(session, "Stop", self.stop)
        self._earlier = kit.watch(session, kit.dropdown([], label="Result"), self._go_back)
        run = kit.button(session, "Run", self._run, True)
        self._inputs = kit.row(
            *self._rules, self._metric, self._games, run, self._stop, css="rx-inputs"
        )
        self._results = kit.row(kit.styled(self._earlier, "rx-kept"), css="rx-inputs")
        chart = kit.row(self._plot, css="rx-charts")
        self.widget = kit.column(self._inputs, self._results, self._note, chart)

    def update(self) -> None:
        rules = self._study.rules
        names = all_names(rules, len(self._study.bots))
        ordered = [
            name for name in dict.fromkeys([*rules.design.featured, *names]) if name in names
        ]
        options = [(rules.design.params[name].title, name) for name in ordered]
        for menu, first in zip(self._rules, ([], [("Nothing else", "")]), strict=False):
            kit.offer(menu, first + options)
        kit.offer(self._metric, metric_options(self._metrics()))
        if self._shown and self._shown.recalled:
            self._ask_again(self._shown)
        self._draw()

    def stop(self) -> None:
        self._feed.stop()
        for each in self._kept:
            each.running = False
        self._kept[:] = [each for each in self._kept if each.result or each.recalled]
        if self._shown not in self._kept:
            self._shown = next((each for each in reversed(self._kept) if each.result), None)
        if self.widget.comm:
            self._draw()

    @property
    def _result(self) -> Any:
        return self._shown and self._shown.result

    def _input(self, widget: Any) -> Any:
        return kit.watch(self._session, widget, lambda _: self._describe())

    def _metrics(self) -> dict[str, Metric]:
        runs = self._study.findings.runs if self._study.findings else []
        scores = [run._scores for run in (*runs, *getattr(self._result, "_runs", ()))]
        self._known |= all_metrics(scores or [Scores(self._study.rules.design, {})])
        return {metric.name: metric for metric in in_order(self._known.values())}

    def _run(self) -> None:
        study = self._study
        self._ask(new_job(study.rules, study.bots, live.SEED), study.sides[0])

    def _ask_again(self, kept: Kept) -> None:
        """Put an earlier app's question back in the inputs, and run it."""
        inputs = list(zip(self._fields(), kept.inputs, strict=False))
        if not all(_takes(*each) for each in inputs):  # a metric may come with the strip's games
            self._progress = f"Asked before: {kept.label}. Its metric or rule is not offered now."
            return
        for widget, value in inputs:
            with kit.quietly(widget):
                widget.value = value
        self._kept.remove(kept)
        self._shown = None
        self._ask(kept.job, kept.baseline)

    def _fields(self) -> list[Any]:
        return [each for each in self._inputs.children if hasattr(each, "value")]

    def _ask(self, job: Job, baseline: RuleSet) -> None:
        if not all_names(job.rules):
            raise RulesError(f"{job.rules.design.title} has no rule with values to try.")
        work = self._work(job)
        self.stop()
        label = f"{self._question()}, for {title_of(job.rules)}"
        inputs = [widget.value for widget in self._fields()]
        self._shown = Kept(job, baseline, self._asked(), label, inputs)
        remember(self._session, self.title, self._shown)
        self._kept[:] = [*self._kept, self._shown][-MOST_KEPT:]
        self._progress, self._failure = "Simulating…", ""
        self._draw()

        def to_the_end(executor: Executor) -> Reports[Any]:
            yield from work(executor)
            yield _END

        self._feed.start(to_the_end)

    def _show(self, report: Any) -> None:
        latest = self._kept[-1]
        if isinstance(report, str):
            self._progress = report
        elif report is _END:
            latest.running = False
        else:
            latest.result = report
        self._draw()

    def _fail(self, message: str) -> None:
        self._failure = f'<span class="rx-failure" role="alert">{kit.safe(message)}</span> '
        self.stop()

    def _go_back(self, kept: Kept) -> None:
        self._shown = kept
        self.update()

    def _draw(self) -> None:
        if self._drawn != (wanted := (self._result, self._metric.value)):
            self._drawn = wanted
            self._plot.show(untitled(self._spec()) if self._result else BLANK)
        self._describe()

    def _describe(self) -> None:
        shown, study = self._shown, self._study
        kit.offer(
            self._earlier, [(f"{n}. {each.label}", each) for n, each in enumerate(self._kept, 1)]
        )
        with kit.quietly(self._earlier):
            self._earlier.value = shown
        kit.show(self._earlier, len(self._kept) > bool(shown))
        self._stop.disabled = not (self._kept and self._kept[-1].running)
        mark, sentences = "", [self.invitation]
        if shown:
            sentences = self._sentences(shown) if shown.result else [self._progress]
            if (shown.job.rules, list(shown.job.players)) != (study.rules, self._present_bots()):
                mark = f"Made for {title_of(shown.job.rules)}, not for the game as it is now."
            elif shown.asked != self._asked():
                mark = "This answers an earlier question. Press Run for the one above."
        heading = f"<b>{kit.safe(mark)}</b> " * bool(mark)
        self._note.value = self._failure + heading + kit.safe(" ".join(sentences))

    def _present_bots(self) -> list[Player]:
        return list(checked_players(self._study.rules, self._study.bots))

    def _open(self, point: Any) -> None:
        if self._shown and self._result and (place := marked_game(point)):
            run: Run = self._result._runs[place[0]]
            news = f"This is simulated game {place[1]}, a typical one at that setting."
            self._session.watch(run.game(place[1]), news, self._shown.baseline)

    def _sentences(self, kept: Kept) -> list[str]:
        return [*kept.result._sentences()[1:], self.hint]

    def _spec(self) -> Spec:
        spec: Spec = self._result._spec()
        return spec

    def _asked(self) -> tuple[Any, ...]:
        """The inputs that a result answers."""
        return tuple(menu.value for menu in (*self._rules, self._metric))

    def _question(self) -> str:
        """The same in a few words."""
        return listed(dict.fromkeys(menu.label for menu in self._rules if menu.value))

    def _work(self, job: Job) -> Callable[[Executor], Reports[Any]]:
        raise NotImplementedError


def _takes(widget: Any, value: object) -> bool:
    if isinstance(widget, w.Dropdown):
        return any(value == option for _, option in widget.options)
    return isinstance(value, int | float)


def _with_progress(steps: Steps[Any], most: int) -> Reports[Any]:
    result = []

    def counted() -> Steps[None]:
        result.append((yield from steps))

    for played in live.paced(counted()):
        yield None if played is None else f"Played {played:,} of at most {most:,} games…"
    yield result[0]


class SweepPage(SearchPage):
    title = "Sweep"
    hint = "Click a point to watch a typical game."
    invitation = (
        "Run plays the rules at several values of one rule, or of two, and charts a metric."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session, [50, 200, 1000], menus=2)

    def _work(self, job: Job) -> Callable[[Executor], Reports[Any]]:
        names = list(dict.fromkeys(menu.value for menu in self._rules if menu.value))
        grid = {name: _around(job, name, _SWEEP_POINTS[len(names) - 1]) for name in names}
        jobs, games = grid_jobs(job, grid), self._games.value

        def work(executor: Executor) -> Reports[Sweep]:
            stores = [live.LiveStore(each, games) for each in jobs]
            for runs in live.stream(stores, executor, float("inf")):
                yield Sweep(job.rules, grid, runs) if runs else None

        return work

    def _spec(self) -> Spec:
        name = self._metric.value if self._metric.value in self._result._metrics else "rounds"
        spec: Spec = self._result._spec(metric=name)
        return spec

    def _asked(self) -> tuple[Any, ...]:
        return super()._asked()[:-1]  # a sweep has every metric

    def _sentences(self, kept: Kept) -> list[str]:
        sweep = kept.result
        state = "Playing: {} so far." if kept.running else "Stopped after {}." * sweep._partial
        return [state.format(sweep._played), sweep._sentences()[1], self.hint]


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

    def _question(self) -> str:
        return str(self._metric.label)


class TuningPage(SearchPage):
    title = "Find values"
    invitation = (
        "Run looks for the smallest change that brings a metric to your target. "
        "Give a share in per cent."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session, [40, 100, 400], menus=2)
        self._target = kit.styled(self._input(w.FloatText(15, description="Target")), "rx-target")
        self._use = kit.button(session, "Use these values", self._apply, True)
        *before, games, run, stop = self._inputs.children
        self._inputs.children = (*before, self._target, games, run, stop)
        self._results.children += (self._use,)

    def _work(self, job: Job) -> Callable[[Executor], Reports[Tuning]]:
        metric, target = self._metrics()[self._metric.value], self._target.value
        if metric.share and not 0 <= target <= 100:
            raise RulesError(f"“{metric.label}” is a share, so its target lies from 0 to 100.")
        target /= 100 if metric.share else 1
        checked_target(metric, target, target)
        names = [menu.value for menu in self._rules if menu.value]
        search = Search(job, checked_spans(job.rules, names, nearby=False), self._games.value, 20)
        targets = {metric.name: target}
        return lambda executor: _with_progress(tuned(search, targets, executor), search.most_games)

    def _asked(self) -> tuple[Any, ...]:
        return *super()._asked(), self._target.value

    def _question(self) -> str:
        return f"{self._metric.label} {self._target.value:g} by {super()._question()}"

    def _sentences(self, kept: Kept) -> list[str]:
        sentences = super()._sentences(kept)
        if kept.asked != self._asked():  # it may not meet the target that is now above it
            change = listed(differences(kept.job.rules, kept.result.rules)) or "no change"
            sentences[0] = f"It found {change}."
        return sentences

    def _describe(self) -> None:
        super()._describe()
        changes, now = self._result.changes if self._result else {}, self._study.rules.params
        kit.show(self._use, bool(changes))
        self._use.disabled = all(now.get(name) == value for name, value in changes.items())

    def _apply(self) -> None:
        """Only what the search changed, so that a person's later changes stay."""
        self._session.set_rules(self._study.rules.tweak(None, **self._result.changes))
