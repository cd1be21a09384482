"""Whether a change of rules does the same when people play in another way."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from math import copysign, hypot, inf
from typing import TYPE_CHECKING, Any

from explorer.core.errors import RulesError
from explorer.core.seating import HUMAN, THINKER, Player, checked_players, labels
from explorer.core.words import listed
from explorer.lab.run import Run
from explorer.lab.running.job import Job, checked_games
from explorer.lab.series import Means, Series
from explorer.lab.statistics.effects import FIGURES, Effect, Effects, settled, telling
from explorer.lab.statistics.estimates import ALPHA
from explorer.lab.statistics.evidence import p_value

if TYPE_CHECKING:
    import pandas as pd

HOLDS, DEPENDS, OPEN = "holds", "depends on style", "not settled"
_ON_REQUEST = ("random", THINKER)  # nobody plays like the one, and the other is slow
_FEWEST_GAMES = 30  # for figures that are worth showing
_MUCH_SMALLER = 1 / 3


def style_of(job: Job) -> str:
    names = set(labels(job.players))
    return names.pop() if len(names) == 1 else job.seated


def usual_styles(jobs: Sequence[Job]) -> list[Player]:
    """The other ways of playing that all of these games have."""
    return [
        name
        for name in jobs[0].rules.design.bots
        if name not in (*_ON_REQUEST, style_of(jobs[0]))
        and all(name in job.rules.design.bots for job in jobs)
    ]


def in_style(job: Job, style: Player) -> Job:
    """The same games, with this bot in every seat."""
    if style == HUMAN:
        raise RulesError("A style is a bot, such as 'aggressive', not 'human'.")
    return replace(job, players=checked_players(job.rules, [style] * len(job.players)))


class Contrast(Series):
    """Runs that are set against the first of them, which can be done again in other styles."""

    _means = Means()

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
        """The same comparison with each other style of bot in every seat.

        It has a row for each metric and style, and in a list for each version after the first.
        `styles` names the bots, by default all but `random` and `thinker`, which is slow. `finding`
        says whether a metric's change "holds", "depends on style" or is "not settled".
        """
        jobs = [run._job for run in self._runs]
        if len({style_of(job) for job in jobs}) > 1:
            raise RulesError("These runs differ in their bots, so no other can stand in for all.")
        given = usual_styles(jobs) if styles is None else styles
        chosen = [given] if isinstance(given, str) or not isinstance(given, Sequence) else given
        chosen = [*chosen, *[THINKER] * thinker]
        tried = dict(zip(labels(chosen), chosen, strict=True))
        tried.pop(style_of(jobs[0]), None)
        games = checked_games(max(min(map(len, self._runs)), 2) if games is None else games, 2)
        means = self._means if progress is None else replace(self._means, progress=progress)
        means = replace(means, workers=workers, client=client) if workers or client else means
        import_module("pandas")  # a browser lacks it, and is to hear so before the games
        others = [in_style(job, style) for style in tried.values() for job in jobs]
        runs = iter(means.play({str(at): job for at, job in enumerate(others)}, games))
        played = {style: [next(runs) for _ in jobs] for style in tried}
        return self._judge_styles({style_of(jobs[0]): self._runs, **played})

    def _judge_styles(self, played: Mapping[str, Sequence[Run]]) -> pd.DataFrame:
        raise NotImplementedError

    def _tip(self) -> list[str]:
        jobs = [run._job for run in self._runs]
        possible = usual_styles(jobs) and len({style_of(job) for job in jobs}) == 1
        return ["Whether it depends on how people play: ask .across_styles()."] * bool(possible)


class Styles:
    """One comparison's effects under each style. The first is the style that it was made with."""

    def __init__(self, effects: Mapping[str, Effects]) -> None:
        self.effects = effects
        self._main, *self._others = effects

    def mark(self, name: str) -> str:
        """Whether a metric's change holds. It is empty if no style shows one."""
        shown = self._shown_by(name)
        if shown is None or not self._others:
            return ""
        marks = {self._mark(name, shown, style) for style in self.effects if style != shown}
        return next(mark for mark in (DEPENDS, OPEN, HOLDS) if mark in marks)

    def answered(self, style: str) -> bool:
        """Whether this style has had games enough to speak on the main style's findings."""
        names = [each.metric.name for each in telling(self.effects[self._main])]
        if not names:
            return settled(self.effects[style])
        marks = [self._mark(name, self._main, style) for name in names]
        return self.effects[style]["rounds"].change.games >= _FEWEST_GAMES and OPEN not in marks

    @property
    def verdict(self) -> str:
        if not self._others:
            return f"No other style of play was there to try. The slow {THINKER} plays on request."
        main = telling(self.effects[self._main])
        others = [e for style in self._others for e in telling(self.effects[style])]
        found = [*main, *(e for e in others if e.metric.headline or not main)]
        labels = {e.metric.name: e.metric.label for e in found}
        marks = {name: self.mark(name) for name in labels}
        sentences = []
        if varying := [name for name in labels if marks[name] == DEPENDS]:
            first, rest = varying[0], listed(labels[name] for name in varying[1:])
            shown = self._shown_by(first) or self._main
            unlike = [s for s in self.effects if self._mark(first, shown, s) == DEPENDS]
            routes = [f"{self.effects[s][first].route} among {s} bots" for s in (shown, *unlike)]
            sentences.append(
                f"It depends on the style of play: {labels[first]} {routes[0]}, but "
                f"{listed(routes[1:])}." + f" {rest} too." * bool(rest)
            )
        among, named = f"among {listed(self._others)} bots", [e.metric.name for e in main] or labels
        if held := [labels[name] for name in named if marks[name] == HOLDS]:
            sentences.append(f"It holds {among} for {listed(held)}.")
        if unsure := [labels[name] for name in named if marks[name] == OPEN]:
            sentences.append(f"Other styles have not settled it for {listed(unsure)}.")
        return " ".join(sentences) or f"Nor is any change clear {among}."

    def table(self) -> pd.DataFrame:
        import pandas as pd

        rows = {}
        for name in dict.fromkeys(name for each in self.effects.values() for name in each):
            for style, effects in self.effects.items():
                if e := effects.get(name):
                    unfinished = sum(int(each.sum()) for each in effects["unfinished"].values)
                    rows[name, style] = (*e.figures, e.change.games, unfinished, self.mark(name))
        index = pd.MultiIndex.from_tuples(rows, names=["metric", "style"])
        return pd.DataFrame(
            list(rows.values()), index, [*FIGURES, "games", "unfinished", "finding"]
        )

    def _shown_by(self, name: str) -> str | None:
        """The main style if it shows this change, or else the one that shows it best."""
        p = {style: each[name].p for style, each in self.effects.items() if name in each}
        if p.get(self._main, 1) < ALPHA:
            return self._main
        clear = [style for style in p if p[style] * len(self.effects) < ALPHA]
        return min(clear, key=p.__getitem__, default=None)

    def _mark(self, name: str, shown: str, style: str) -> str:
        """How one style bears on the change that another shows."""
        other = self.effects[style].get(name)
        if other is None or other.change.games < 2:
            return OPEN
        if _falls_short(other, self.effects[shown][name]) * len(self._others) < ALPHA:
            return DEPENDS
        same_way = other.change.value * self.effects[shown][name].change.value > 0
        return HOLDS if same_way and other.change.p < ALPHA else OPEN


def _falls_short(other: Effect, shown: Effect) -> float:
    """The p of a change being the reverse of the one shown, or much smaller."""
    a, b = shown.change, other.change
    gap = abs(a.value) * _MUCH_SMALLER - b.value * copysign(1, a.value)
    error = hypot(a.error * _MUCH_SMALLER, b.error)
    return p_value(gap / error if error else inf, min(a.games, b.games)) if gap > 0 else 1.0
