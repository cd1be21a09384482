"""The first page: every metric before and after, and a dot for each game."""

from collections.abc import Iterable
from html import escape
from math import isnan

import ipywidgets as w

from explorer.app import kit
from explorer.app.effects.pages import BLANK, Page, metric_options
from explorer.app.effects.study import method
from explorer.app.plot import Plot
from explorer.app.session import Session
from explorer.lab.charts.runs import games_spec, marked_game
from explorer.lab.comparison import Comparison
from explorer.lab.reports import differences, interval
from explorer.lab.run import Run
from explorer.lab.statistics.effects import Effect
from explorer.lab.statistics.scores import EVENTS, OPTIONS, Metric, all_metrics
from explorer.lab.styles import DEPENDS, Styles

_GROUP_NOTES = {EVENTS: "How often each rule fires", OPTIONS: "How often each option is taken"}


class ChangesPage(Page):
    title = "Changes"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._verdict = kit.html(css="rx-note rx-verdict")
        self._table = kit.html(css="rx-scroll rx-effects")
        self._metric = kit.watch(session, w.Dropdown(), lambda _: self._draw())
        self._more = kit.button(session, "More games", self._study.play_more)
        self._plot = Plot(on_click=session.action(self._open))
        hint = kit.html(
            "Each dot is a game, marked by its winner. Click one to watch it.", "rx-help"
        )
        menu = kit.row(self._metric, self._more, css="rx-inputs")
        games = kit.column(menu, kit.styled(self._plot, "rx-games"), hint, css="rx-side")
        self.widget = kit.column(self._verdict, kit.row(self._table, games, css="rx-charts"))

    def update(self) -> None:
        study = self._study
        found, changes = study.findings, "; ".join(differences(study.sides[0], study.rules))
        self._more.disabled = not study.can_play_more
        verdict = study.error or ("" if found else method(study)[0])
        if found and found.comparison:
            verdict, self._table.value = found.comparison.verdict, _effects(found.comparison)
            verdict += found.remark + " Trying other styles of play…" * bool(found.trying)
        elif found:
            verdict = "Move a rule on the left to see what it does to these figures."
            self._table.value = _levels(found.runs[0])
        else:
            self._table.value = ""
        heading = kit.safe(changes or "No rule is changed yet")
        self._verdict.value = f"<b>{heading}.</b> {kit.safe(verdict)}"
        self._draw()

    def _open(self, point: object) -> None:
        if place := marked_game(point):
            self._study.open_game(*place)

    def _draw(self) -> None:
        if not self._study.findings:
            self._plot.show(BLANK)
            return
        runs = self._study.findings.runs
        metrics = all_metrics(run._scores for run in runs)
        kit.offer(self._metric, metric_options({n: m for n, m in metrics.items() if not m.share}))
        labels = ["Original", "Changed"] if len(runs) == 2 else [""]
        self._plot.show(
            games_spec([run._scores for run in runs], labels, metrics[self._metric.value])
        )


def _table(headings: Iterable[str], rows: Iterable[tuple[Metric, str, list[str]]]) -> str:
    """Rows of a metric, a style and cells of HTML, under the headings of their groups."""
    lines: list[str] = []
    group = ""
    for metric, css, cells in rows:
        if metric.group != group:
            group = metric.group
            titles = [*headings] if not lines else [""] * len(cells)
            titles.insert(0, _GROUP_NOTES.get(group, group))
            lines.append(f"<tr>{''.join(f'<th>{title}</th>' for title in titles)}</tr>")
        meaning = escape(metric.meaning)
        content = "".join(f"<td>{cell}</td>" for cell in [kit.safe(metric.label), *cells])
        lines.append(f'<tr class="{css}" title="{meaning}">{content}</tr>')
    return f"<table>{''.join(lines)}</table>"


def _levels(run: Run) -> str:
    rows = []
    for metric in run._scores.metrics.values():
        found = run._scores.estimate(metric)
        dead = metric.group in (EVENTS, OPTIONS) and not found.value
        spread = "never" if dead else interval(metric, found)
        rows.append(
            (metric, "rx-dead" * dead, [*map(kit.safe, (metric.shown(found.value), spread))])
        )
    return _table(("Value", "95% interval"), rows)


def _effects(comparison: Comparison) -> str:
    rows = []
    for effect in comparison._effects.values():
        dead = effect.metric.group in (EVENTS, OPTIONS) and not effect.b.value
        css = "rx-clear" if effect.clear else "rx-dead" * dead
        size = effect.size.replace(" points", "")
        mark = {"up": "▲", "down": "▼"}.get(effect.reading, "")
        cells = [kit.safe(effect.route), f"{mark} {kit.safe(size)}"]
        cells += [_across(comparison._styles, effect.metric.name)] if comparison._styles else []
        cells.append(_bar(effect))
        rows.append((effect.metric, css, cells))
    styles = ["Other styles"] * bool(comparison._styles)
    return _table(("Before → after", "Change, 95%", *styles, ""), rows)


def _across(styles: Styles, name: str) -> str:
    """Whether a change holds, with each style's figures as its tooltip."""
    lines = [
        f"{style}: {each[name].route} ({each[name].size}), {each[name].change.games:,} games"
        for style, each in styles.effects.items()
        if name in each
    ]
    mark = styles.mark(name).replace(DEPENDS, "depends")
    return f'<span title="{escape(chr(10).join(lines))}">{mark}</span>'


def _bar(effect: Effect) -> str:
    """The interval about a line of no change, out to a standard deviation and a half each way."""
    if isnan(effect.scaled.low):
        return ""
    left, right = (min(max(50 + edge * 33, 0), 98) for edge in effect.scaled[1:3])
    style = f"left:{left:.0f}%;width:{max(right - left, 2):.0f}%"
    return f'<div class="rx-bar" title="{effect.reading}"><i style="{style}"></i></div>'
